"""Regular expressions for Mermaid's flowchart syntax, based on its grammar file `flow.jison`."""

import re

_SEPARATORS = r"(?:[\s;]+|%%\{(?s:.*?)\}%%|%%[^\n]*)*+"
_FRONT_MATTER = r"(?:\s*---\n(?s:.*?)\n\s*---[^\S\n]*\n)?"
_SPACE = r"[^\S\n]"
_STATEMENT_END = rf"{_SPACE}*+(?=[;\n]|%%|\Z)"
# Punctuation is part of an id unless it starts a link, a comment or `:::`.
_ID_CHARACTER = r"""(?:[^\s\[\](){}<>|&;:"@=~%.-]|-(?![-.>])|\.(?!\.{0,20}-)|:(?!::)|%(?!%))"""
_ID = rf"{_ID_CHARACTER}(?:&?{_ID_CHARACTER})*+"
_ID_LIST = rf"{_ID}(?:(?:(?<=,)|{_SPACE}+,){_SPACE}*{_ID})*"
_STRING = r'\s*+"[^"]*+"'
# The delimiters of each shape, the longest first.
_SHAPES = (
    *("((( )))", "(( ))", "([ ])", "[[ ]]", "[( )]", "{{ }}", "(- -)"),
    *("[/ /]", r"[/ \]", r"[\ \]", r"[\ /]", "[ ]", "( )", "{ }", "> ]"),
)
# Unquoted text that spans lines has no delimiter in it, so an unclosed label cannot absorb the next node.
_TEXT = r'[^\[\](){}|"]{0,2000}?'
_PROPERTY = r"(?:\|\w+:\w+\|)?"  # as in `a[|borders:lt|Text]`
_LABEL = "|".join(
    rf"{re.escape(opening)}{_PROPERTY}({_STRING}{_TEXT}|[^\n\[\]]{{0,2000}}?|{_TEXT}){re.escape(closing)}"
    for opening, closing in map(str.split, _SHAPES)
)
_METADATA = r'(?:"[^"]*+"|[^"}])*+'
# A keyword that is followed by a link or `&` is a node id, as in `Class --- Hall`.
_ARGUMENTS = rf"{_SPACE}++(?!&|(?:{_ID}@)?[<ox]?(?:--|==|-\.|\.+-|~~~))"

HEADER = re.compile(
    rf"{_FRONT_MATTER}{_SEPARATORS}(?:flowchart(?:-elk)?|graph|swimlane-beta)"
    rf"(?:{_SPACE}+(?:(?:TB|TD|BT|BR|RL|LR|v)\b|[<>^])|{_STATEMENT_END})",
    re.IGNORECASE,
)
COMMENT_LINE = re.compile(rf"^{_SPACE}*+%%(?!\{{).*", re.MULTILINE)
SEPARATORS = re.compile(_SEPARATORS)
STATEMENT_END = re.compile(_STATEMENT_END)
NODE = re.compile(rf"{_SPACE}*({_ID})(?:{_SPACE}*(?:{_LABEL}))?")
NODE_SUFFIX = re.compile(rf"@\{{(?P<metadata>{_METADATA})\}}|:::(?P<classes>{_ID})")
AMPERSAND = re.compile(rf"{_SPACE}*&")
LINK = re.compile(
    rf"""\s*+(?:(?P<id>{_ID})@)?(?P<tail>[<ox])?
    (?: -{{2,}}(?=[>ox]) | -{{3,}} | ={{2,}}(?=[>ox]) | ={{3,}} | -?\.+- | (?P<invisible>~{{3,}})
      | --(?P<normal>{_STRING}\s*|(?:[^-]|-(?!-)){{1,2000}}+)(?:-{{2,}}(?=[>ox])|-{{3,}})
      | ==(?P<thick>{_STRING}\s*|(?:[^=]|=(?!=)){{1,2000}}+)(?:={{2,}}(?=[>ox])|={{3,}})
      | -\.(?P<dotted>{_STRING}\s*|(?:[^-.]|-(?![-.])|\.(?!\.{{0,20}}-)){{1,2000}}+)-?\.+- )
    (?P<head>[>ox])?(?:\s*\|(?P<piped>{_STRING}\s*|[^|]*+)\|)?(?:\s*(?=\S))?""",
    re.VERBOSE,
)
SUBGRAPH = re.compile(
    rf"""(?P<keyword>(?-i:subgraph)(?={_STATEMENT_END})|subgraph(?={_ARGUMENTS}[^\s;]|")){_SPACE}*
    (?: (?P<id>(?:"[^"]*+"|[^\n;\["])++)\[(?P<title>{_STRING}\s*|[^\[\]]*+)\]
      | (?P<id_and_title>(?:"[^"]*+"|\#\w+;|(?!%%)[^\n;])*+) )""",
    re.IGNORECASE | re.VERBOSE,
)
END = re.compile(rf"(end){_STATEMENT_END}", re.IGNORECASE)
LINK_STYLE = re.compile(rf"linkStyle{_ARGUMENTS}(default|\d[\d, ]*)([^\n;]*)", re.IGNORECASE)
CLASS_DEFINITION = re.compile(rf"classDef{_ARGUMENTS}({_ID}){_SPACE}+([^\n;]*)", re.IGNORECASE)
CLASS_ASSIGNMENT = re.compile(rf"class{_ARGUMENTS}({_ID_LIST}){_SPACE}++({_ID}){_STATEMENT_END}", re.IGNORECASE)
IGNORED_STATEMENT = re.compile(
    rf"""(?:style|click){_ARGUMENTS}{_ID}{_SPACE}+(?:"[^"\n]*"|[^\n;])*
    |direction{_ARGUMENTS}\w\w|acc(?:Title|Descr){_SPACE}*(?::[^\n]*|\{{[^}}]*\}})""",
    re.IGNORECASE | re.VERBOSE,
)

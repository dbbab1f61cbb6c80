"""Parses inline markup into styled spans: emphasis, HTML tags, entities, line breaks and icons.

This is not Markdown, which would parse `2*N` as italics and would miss `**Use:**draw`.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from boardgen.model.colors import PATROL_COLORS, PATROL_SYMBOLS
from boardgen.model.font_face import FontStack
from boardgen.model.game import Game
from boardgen.model.map import Patrol
from boardgen.typography.fonts.text_metrics import SOFT_HYPHEN, find_unprintable_characters
from boardgen.typography.html_entities import decode_entities
from boardgen.typography.spans import Span, split_by_direction

_ICON_PATTERN = re.compile(r"(?<!\{)\{([^{}\n]+)\}(?!\})")
_STYLE_TAGS = "b|strong|i|em|sup|sub|u|ins|s|strike|del"
_STYLE_TAG_PATTERN = re.compile(rf"<(/?)({_STYLE_TAGS})>", re.IGNORECASE)
_ATTRIBUTE = r""" +[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)"""
_HTML_TAG = re.compile(rf"<(/?)({_STYLE_TAGS}|p|div|ul|ol|li|h[1-6]|a|span|font)(?:{_ATTRIBUTE})* *>", re.I)
_TAG_ALIASES = {"strong": "b", "em": "i", "ins": "u", "strike": "s", "del": "s"}
_BLOCK_TAGS = ("p", "div", "ul", "ol", "li")
_BLOCK_BOUNDARY = "\x05"
_BASELINE_SHIFTS = {"sup": 0.36, "sub": -0.14}
_MARKUP_CHARACTERS = re.compile(r"[*_<\\{&\x01-\x04]")
_LINE_BREAK = re.compile(r"\\n|<[bB][rR] */?>|(?:&#13;)?&#(?:10|[xX]0?[aA]);")
# Literal markup characters are replaced during parsing by control characters, which card text cannot contain.
_ESCAPE_PLACEHOLDERS = {"*": "\x01", "_": "\x02", "<": "\x03", "\\n": "\x04"}
_ESCAPE_SEQUENCE = re.compile(r"\\([*_<]|\\n)")
_MULTIPLICATION_SIGN = re.compile(
    r"(?<=[\d)}])\*(?=[A-Za-z\d({])"  # 2*N
    r"|(?<=[A-Za-z])\*(?=[\d(])"  # level*2
    r"|(?<=\b[A-Za-z])\*(?=[A-Za-z]\b)"  # x*y
)
_EMPHASIS_PATTERNS = (
    (re.compile(r"\*\*(?=\*?[^\s*])(.+?)\*\*(?!\*)"), "b"),
    (re.compile(r"(?<!\w)__(?=_?[^\s_])(.+?)(?<=\S)__(?!\w)"), "b"),
    (re.compile(r"(?<!\*)\*(?=[^\s*])([^*]+)(?<=\S)\*(?!\*)"), "i"),
    (re.compile(r"(?<!\w)_(?=[^\s_])(.+?)(?<=[^\s_])_(?!\w)"), "i"),
)


def find_icon_span(game: Game, name: str) -> Span | None:
    """Return the span for `{name}`: a custom icon, else a patrol's color, else a built-in color."""
    key = name.strip().casefold()
    if key in game.custom.icons:
        return Span("", icon=game.custom.icons[key])
    patrols = list(game.map.patrols_by_color.values())
    patrols += [
        replace(patrol, name=color_name)
        for patrol in patrols
        for color_name, color in PATROL_COLORS.items()
        if color == patrol.color
    ]
    patrols += [
        Patrol(color_name, color, symbol, "destination", (), 0, game.location)
        for (color_name, color), symbol in zip(PATROL_COLORS.items(), PATROL_SYMBOLS)
    ]
    return next((Span("", swatch_patrol=patrol) for patrol in patrols if patrol.name.casefold() == key), None)


def find_unknown_icons(game: Game, text: str) -> list[str]:
    double_braced_names = re.findall(r"\{\{[^{}\n]*\}\}", text)
    return double_braced_names + [
        match[0] for match in _ICON_PATTERN.finditer(text) if not find_icon_span(game, match[1])
    ]


def _normalize_tag_name(name: str) -> str:
    return _TAG_ALIASES.get(name.lower(), name.lower())


def _find_paired_tags(text: str) -> set[int]:
    """Return the offset in `text` of each tag that has a matching opening or closing tag."""
    open_offsets_by_tag: dict[str, list[int]] = defaultdict(list)
    paired_offsets = set()
    for tag in _HTML_TAG.finditer(text):
        stack = open_offsets_by_tag[_normalize_tag_name(tag[2])]
        if not tag[1]:
            stack.append(tag.start())
        elif stack:
            paired_offsets |= {stack.pop(), tag.start()}
    return paired_offsets


def _normalize_tags(text: str) -> str:
    """Reduce paired tags to bare style tags and line breaks. An unpaired tag prints as typed."""
    paired_offsets = _find_paired_tags(text)
    item_number: int | None = None  # of the last item, inside an <ol>

    def replace_tag(tag: re.Match[str]) -> str:
        nonlocal item_number
        is_closing, name = bool(tag[1]), _normalize_tag_name(tag[2])
        if tag.start() not in paired_offsets:
            return _ESCAPE_PLACEHOLDERS["<"] + tag[0][1:]
        if re.fullmatch(r"h\d", name):
            return f"</b>{_BLOCK_BOUNDARY}" if is_closing else f"{_BLOCK_BOUNDARY}<b>"
        if name not in _BLOCK_TAGS:
            return "" if name in ("a", "span", "font") else f"<{tag[1]}{name}>"
        if name in ("ol", "ul"):
            item_number = 0 if name == "ol" and not is_closing else None
        if name != "li" or is_closing:
            return _BLOCK_BOUNDARY
        if item_number is None:
            return f"{_BLOCK_BOUNDARY}- "
        item_number += 1
        return f"{_BLOCK_BOUNDARY}{item_number}. "

    blocks = _HTML_TAG.sub(replace_tag, text).split(_BLOCK_BOUNDARY)
    return blocks[0] if len(blocks) == 1 else "\n".join(filter(None, map(str.strip, blocks)))


def _split_lines(text: str) -> list[str]:
    if not _MARKUP_CHARACTERS.search(text):
        return text.splitlines()
    text = _ESCAPE_SEQUENCE.sub(lambda match: _ESCAPE_PLACEHOLDERS[match[1]], text)
    return _LINE_BREAK.sub("\n", _normalize_tags(text)).splitlines()


def _decode_printable_entities(text: str) -> str:
    """Decode the entities of `text`, unless no font has their characters. The result is not markup."""
    decoded_text = decode_entities(text)
    return text if decoded_text != text and find_unprintable_characters(decoded_text) else decoded_text


def _convert_emphasis_to_tags(line: str) -> str:
    """Return `line` with each pair of asterisks or underscores replaced by a pair of tags."""
    line = _MULTIPLICATION_SIGN.sub(_ESCAPE_PLACEHOLDERS["*"], line)
    for pattern, tag in _EMPHASIS_PATTERNS:
        line = pattern.sub(rf"<{tag}>\1</{tag}>", line)
    return line


def _parse_icons(game: Game, text: str, style: Span) -> list[Span]:
    for literal, placeholder in _ESCAPE_PLACEHOLDERS.items():
        text = text.replace(placeholder, literal)
    spans = []
    for index, segment in enumerate(_ICON_PATTERN.split(text)):
        in_braces = index % 2 == 1
        icon = find_icon_span(game, segment) if in_braces else None
        literal = f"{{{segment}}}" if in_braces else segment
        if icon:
            spans.append(icon)
        elif literal:
            spans.append(style.with_text(_decode_printable_entities(literal)))
    return spans


def _parse_line(game: Game, line: str, base_style: Span, open_tags: Counter[str]) -> list[Span]:
    """Return the spans of `line`, and update `open_tags`, since a tag may close on a later line."""
    if not open_tags.total() and not _MARKUP_CHARACTERS.search(line):
        return [base_style.with_text(line)] if line else []
    parts = _STYLE_TAG_PATTERN.split(_convert_emphasis_to_tags(line))
    spans = []
    for slash, name, text in zip(["", *parts[1::3]], ["", *parts[2::3]], parts[::3]):
        if name:
            open_tags[_normalize_tag_name(name)] += -1 if slash else 1
        style = base_style._replace(
            bold=base_style.bold or open_tags["b"] > 0,
            italic=base_style.italic or open_tags["i"] > 0,
            underline=open_tags["u"] > 0,
            strikethrough=open_tags["s"] > 0,
            baseline_shift=next((shift for tag, shift in _BASELINE_SHIFTS.items() if open_tags[tag]), 0),
        )
        spans += _parse_icons(game, text, style)
    return spans


def parse_paragraphs(
    game: Game, text: str, faces: FontStack = (), bold: bool = False, italic: bool = False
) -> list[list[Span]]:
    """Return the spans of each line of `text`. Anything that is not valid markup is kept literally."""
    base_style = Span("", bold, italic=italic, faces=faces)
    open_tags: Counter[str] = Counter()
    return [split_by_direction(_parse_line(game, line, base_style, open_tags)) for line in _split_lines(text)]


def prepend_label(label: Span, lines: list[list[Span]]) -> list[list[Span]]:
    """Return `lines` with `label` before the first, or on a line of its own above a list."""
    first_line, *other_lines = lines or [[]]
    if other_lines and first_line and first_line[0].text.startswith(("- ", "• ")):
        return [split_by_direction([label]), *lines]
    return [split_by_direction([label, *first_line]), *other_lines]


def parse_inline_markup(
    game: Game, text: str, faces: FontStack = (), bold: bool = False, italic: bool = False
) -> list[Span]:
    """Return the spans of `text` as one paragraph, with line breaks replaced by spaces."""
    base_style = Span("", bold, italic=italic, faces=faces)
    return split_by_direction(_parse_line(game, " ".join(_split_lines(text)), base_style, Counter()))


def strip_markup(game: Game, text: str) -> str:
    """Return `text` without markup, and with each icon replaced by its name."""
    base_style = Span("")
    lines = (_parse_line(game, _ICON_PATTERN.sub(r"\1", line), base_style, Counter()) for line in _split_lines(text))
    return "\n".join("".join(span.text for span in line) for line in lines).replace(SOFT_HYPHEN, "")

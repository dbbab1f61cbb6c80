"""Parses a .po file with Babel, and rejects with a line number any syntax that Babel would misread."""

import codecs
import io
import re
import unicodedata
from dataclasses import dataclass

from babel.messages.catalog import Catalog
from babel.messages.catalog import Message as Entry
from babel.messages.pofile import PoFileError, read_po

from boardgen.diagnostics.errors import Problem, SourceLocation, SpecError, make_spec_error
from boardgen.files.encodings import DecodedText, decode_text
from boardgen.i18n.plurals import PluralRule, get_default_plural_rule, parse_plural_rule
from boardgen.model.locale import Message

_LINE_PATTERN = re.compile(r'(?:(msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\])\s+|(?="))(.*)')
_STRING_PATTERN = re.compile(r'"(?:[^"\\]|\\.)*"')
_HEADER_PATTERN = re.compile(r'(?m)^\s*msgid\s+""\s*^\s*msgstr\s+((?:".*"[ \t]*(?:\n|\Z))+)')
_NEXT_KEYWORDS = {
    "": ("msgctxt", "msgid"),
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[0]",),
    "msgstr": ("msgctxt", "msgid"),
}
_MO_MAGIC_NUMBERS = (b"\xde\x12\x04\x95", b"\x95\x04\x12\xde")
CHARSET_PATTERN = re.compile(r'(?im)^(\s*"Content-Type:.*charset=)([\w-]+)')


@dataclass(frozen=True)
class PoFile:
    name: str
    source: DecodedText
    entries: list[Entry]
    obsolete_entries: list[Entry]
    language: str  # from the header, or empty
    language_location: SourceLocation
    plural_rule: PluralRule
    msgstr_locations: dict[int, list[SourceLocation]]  # keyed by the msgid's line number


def _find_declared_encoding(text: str) -> str | None:
    match = CHARSET_PATTERN.search(text)
    try:
        encoding = codecs.lookup(match[2]).name if match else None
        return encoding if encoding and not encoding.startswith("utf") and b"a".decode(encoding) == "a" else None
    except LookupError, ValueError:
        return None


def parse_po_file(data: bytes, file_name: str, language: str) -> PoFile:
    """Parse `data`. `language` sets the default plural rule. Raises SpecError for invalid syntax."""
    if data.startswith(_MO_MAGIC_NUMBERS):
        raise make_spec_error(
            SourceLocation(file_name), "this is a compiled .mo file; name the .po file that it was made from"
        )
    source = decode_text(data, file_name, _find_declared_encoding(data.decode("latin-1")))
    lines = [line.strip() for line in source.text.split("\n")]
    msgstr_locations = _validate_syntax(lines, file_name)
    header_match = _HEADER_PATTERN.search(source.text)
    header_language, language_location = _find_header_field(header_match, "Language", file_name)
    rule, rule_location = _find_header_field(header_match, "Plural-Forms", file_name)
    plural_rule = (
        parse_plural_rule(rule, rule_location) if rule else get_default_plural_rule(header_language or language)
    )
    header_line = (
        source.text.count("\n", 0, header_match.start() + header_match[0].index("msgid")) + 1 if header_match else 0
    )
    msgstr_locations.pop(header_line, None)
    for locations in msgstr_locations.values():
        if len(locations) > plural_rule.form_count:
            raise make_spec_error(
                locations[-1],
                f"this has {len(locations)} plural forms, but the file has {plural_rule.form_count}; "
                "remove some, or correct Plural-Forms in the header",
            )
    if header_match:  # Babel rejects some headers for irrelevant fields, such as a date
        last_line = source.text.count("\n", 0, header_match.end() - 1) + 1
        lines[:last_line] = [line if line.startswith("#~") else "" for line in lines[:last_line]]
    catalog = _parse_with_babel(lines, file_name, plural_rule.form_count)
    entries = [entry for entry in catalog if entry.id]
    if duplicate_lines := sorted(msgstr_locations.keys() - {entry.lineno for entry in entries}):
        message = "this msgid is empty, or is in the file already; keep one entry for each"
        raise SpecError(Problem(file_name, line, 1, message) for line in duplicate_lines)
    obsolete_entries = list(catalog.obsolete.values())
    return PoFile(
        file_name, source, entries, obsolete_entries, header_language, language_location, plural_rule, msgstr_locations
    )


def _parse_with_babel(lines: list[str], file_name: str, form_count: int) -> Catalog:
    header = ['msgid ""', f'msgstr "Plural-Forms: nplurals={form_count}; plural=0;\\n"']
    # Babel takes one space after a keyword, and no tab. It misreads the previous msgid of an obsolete entry.
    body = [re.sub(r'^((?:#~ )?msg\S+)\s+"', r'\1 "', line) for line in lines]
    body = ["" if line.startswith("#~|") else line for line in body]
    try:
        catalog = read_po(io.StringIO("\n".join([*header, *body])), abort_invalid=True)
    except PoFileError as error:
        location = SourceLocation(file_name, max(1, error.lineno + 1 - len(header)))
        raise make_spec_error(location, "cannot read this entry; correct it, or remove it") from None
    except ValueError, IndexError:
        raise make_spec_error(
            SourceLocation(file_name), "cannot read an entry that begins with #~; remove it"
        ) from None
    for entry in (*catalog, *catalog.obsolete.values()):
        entry.lineno = (entry.lineno or 0) - len(header)
    return catalog


def _find_header_field(header_match: re.Match[str] | None, field: str, file_name: str) -> tuple[str, SourceLocation]:
    if not header_match:
        return "", SourceLocation(file_name)
    text = "".join(string[1:-1] for string in _STRING_PATTERN.findall(header_match[1]))
    match = re.search(rf"(?i)(?:^|\\n){field}:(.*?)(?:\\n|$)", text)
    preceding_text = header_match.string[
        : header_match.start() + max(0, header_match[0].lower().find(f"{field.lower()}:"))
    ]
    return match[1].strip() if match else "", SourceLocation(file_name, preceding_text.count("\n") + 1)


def _validate_syntax(lines: list[str], file_name: str) -> dict[int, list[SourceLocation]]:
    """Return the msgstr locations for each msgid line. Raises SpecError at the first invalid line."""
    msgstr_locations: dict[int, list[SourceLocation]] = {}
    previous_keyword = ""
    location = SourceLocation(file_name)
    entry_locations: list[SourceLocation] = []
    is_after_comment = False
    for line_number, line in enumerate(lines, 1):
        if not line or line.startswith("#"):
            is_after_comment = is_after_comment or bool(line)
            continue
        location = SourceLocation(file_name, line_number)
        match = _LINE_PATTERN.fullmatch(line)
        if not match:
            raise make_spec_error(location, f"cannot read '{line[:40]}'; a line begins with msgid, msgstr, \" or #")
        keyword, string = match.groups()
        if not _STRING_PATTERN.fullmatch(string):
            raise make_spec_error(location, 'this text needs a straight " at each end, and \\" for any inside it')
        expected_keywords = _NEXT_KEYWORDS.get(previous_keyword) or (
            f"msgstr[{len(entry_locations)}]",
            "msgctxt",
            "msgid",
        )
        if is_after_comment and previous_keyword and keyword not in _NEXT_KEYWORDS[""]:
            raise make_spec_error(
                location, "a comment parts this line from its entry; move the comment above the entry"
            )
        if keyword not in expected_keywords and (keyword or not previous_keyword):
            raise make_spec_error(location, f"this line must begin with {' or '.join(expected_keywords)}")
        if keyword == "msgid":
            entry_locations = msgstr_locations[line_number] = []
        elif keyword and keyword.startswith("msgstr"):
            entry_locations.append(location)
        previous_keyword = keyword or previous_keyword
        is_after_comment = False
    if previous_keyword and not previous_keyword.startswith("msgstr"):
        raise make_spec_error(location, "the file ends before this entry's msgstr")
    return msgstr_locations


def entry_to_message(entry: Entry) -> Message:
    texts = [entry.id] if isinstance(entry.id, str) else entry.id
    return Message(entry.context, *(unicodedata.normalize("NFC", text) for text in texts))

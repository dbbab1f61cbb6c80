"""Converts the entries of a .po file to a message catalog, and validates placeholders and markup."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from babel.messages.catalog import Message as Entry

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, format_list
from boardgen.i18n.placeholders import PLACEHOLDER_PATTERN
from boardgen.i18n.po_parser import PoFile, entry_to_message, parse_po_file
from boardgen.model.locale import SPEC_TEXT_CONTEXT, Catalog, Message
from boardgen.spec.schema.reader import SpecReader, find_closest_match
from boardgen.typography.fonts.text_metrics import find_unprintable_characters, format_unprintable_error

_MAX_TRANSLATION_LENGTH = 2000  # characters, for a built-in message
_MAX_LENGTH_RATIO = 3  # of a custom text's translation to its original
_MAX_LINES = 5  # for a message with explicit line breaks
_COUNT_PLACEHOLDERS = ("{count}", "{lives}")  # their value selects the plural form


def _is_visible(text: str) -> bool:
    return any(not char.isspace() and unicodedata.category(char) != "Cf" for char in text)


def _normalize_forms(entry: Entry, message: Message) -> tuple[str, ...]:
    raw_forms = [entry.string or ""] if isinstance(entry.string, str | None) else entry.string
    forms = [unicodedata.normalize("NFC", form).strip() for form in raw_forms]
    # Line breaks are kept only if the source message has one, or if it is a custom text.
    whitespace_pattern = r"[ \t]+" if "\n" in message.text or message.context == SPEC_TEXT_CONTEXT else r"[ \t\n]+"
    return tuple(re.sub(whitespace_pattern, " ", form) if _is_visible(form) else "" for form in forms)


@cache
def load_bundled_catalog(language: str) -> Catalog:
    """Load the bundled catalog for `language` without validation, which the tests perform."""
    name = f"{language}.po"
    po_file = parse_po_file((files("boardgen.i18n") / name).read_bytes(), name, language)
    forms_by_message = {
        entry_to_message(entry): _normalize_forms(entry, entry_to_message(entry)) for entry in po_file.entries
    }
    return Catalog(name, forms_by_message, po_file.plural_rule.select_form)


def build_validated_catalog(reader: SpecReader, po_file: PoFile) -> Catalog:
    """Build a catalog from `po_file`, and report each error at the line of its msgstr."""
    forms_by_message = {}
    fuzzy_messages = set()
    if po_file.source.warning:
        reader.add_warning("encoding", SourceLocation(po_file.name), po_file.name, po_file.source.warning)
    for entry in po_file.entries:
        message = entry_to_message(entry)
        forms = _normalize_forms(entry, message)
        locations = po_file.msgstr_locations[entry.lineno or 0]
        if not any(forms):
            continue
        if entry.fuzzy:
            fuzzy_messages.add(message)
        elif not all(forms):
            missing_form = f"msgstr[{forms.index('')}]"
            reader.add_error(locations[0], f"this entry has no {missing_form}; fill in all {len(forms)} plural forms")
        else:
            forms_by_message[message] = forms
            for index, (form, location) in enumerate(zip(forms, locations)):
                is_single_number_form = bool(message.plural) and len(po_file.plural_rule.list_numbers(index)) <= 1
                _validate_form(reader, message, form, location, _COUNT_PLACEHOLDERS if is_single_number_form else ())
    return Catalog(po_file.name, forms_by_message, po_file.plural_rule.select_form, frozenset(fuzzy_messages))


def warn_unknown_messages(reader: SpecReader, po_file: PoFile, reference_catalog: Catalog) -> None:
    """Warn about each translated entry that is not in `reference_catalog`, which has every message."""
    messages = [(entry, entry_to_message(entry)) for entry in po_file.entries]
    unknown_entries = [
        (entry, message)
        for entry, message in messages
        if message.context != SPEC_TEXT_CONTEXT
        and message not in reference_catalog.messages
        and any(_normalize_forms(entry, message))
    ]
    for index, (entry, message) in enumerate(unknown_entries):
        hint = "" if index else _suggest_message(message, reference_catalog)  # only the first is shown in full
        quoted_text = f"'{message.text[:40]}'"
        warning = f"boardgen has no message {quoted_text}, so this entry is not used; {hint}"
        reader.add_warning("msgid", SourceLocation(po_file.name, entry.lineno or 1), quoted_text, warning)


def _suggest_message(message: Message, reference_catalog: Catalog) -> str:
    if any(candidate.text == message.text for candidate in reference_catalog.messages):
        return "give it the msgctxt and msgid_plural that `boardgen wording` writes"
    closest_text = find_closest_match(
        message.text[:_MAX_TRANSLATION_LENGTH], [candidate.text for candidate in reference_catalog.messages]
    )
    return (
        f"did you mean {closest_text!r}?"
        if closest_text
        else f'for a text of your own, add msgctxt "{SPEC_TEXT_CONTEXT}"'
    )


def _validate_form(
    reader: SpecReader, message: Message, form: str, location: SourceLocation, optional_placeholders: tuple[str, ...]
) -> None:
    is_custom_text = message.context == SPEC_TEXT_CONTEXT
    max_length = (
        max(limits.LINE_CHARS, _MAX_LENGTH_RATIO * len(message.text)) if is_custom_text else _MAX_TRANSLATION_LENGTH
    )
    if len(form) > max_length:
        reader.add_error(location, f"this text has {len(form):,} characters; the limit is {max_length:,}")
    elif unprintable_chars := find_unprintable_characters(form):
        reader.add_error(location, format_unprintable_error(unprintable_chars))
    if is_custom_text:  # a custom text has no placeholders
        return
    if form.count("\n") >= _MAX_LINES:
        reader.add_error(location, f"this text has too many lines; the limit is {_MAX_LINES}")
    if form.count("*") % 2 or ("**" in message.text and form.count("**") % 2):
        bold_marker = "**" if "**" in message.text else "*"
        reader.add_error(location, f"a star has no partner; bold words need {bold_marker} on both sides")
    _validate_placeholders(reader, message, form, location, optional_placeholders)


def _validate_placeholders(
    reader: SpecReader, message: Message, form: str, location: SourceLocation, optional_placeholders: tuple[str, ...]
) -> None:
    expected_placeholders = [
        f"{{{name}}}" for name in dict.fromkeys(PLACEHOLDER_PATTERN.findall(f"{message.text} {message.plural}"))
    ]
    used_placeholders = [placeholder[0] for placeholder in PLACEHOLDER_PATTERN.finditer(form)]
    hint = (
        f"this message has {format_list(expected_placeholders)}"
        if expected_placeholders
        else "this message has no slots"
    )
    if malformed_match := re.search(
        r"\{[^{}]{0,30}\}|\{[^{}\s]{0,30}|[^{}\s]{0,30}\}", PLACEHOLDER_PATTERN.sub(" ", form)
    ):
        reader.add_error(
            location, f"'{malformed_match[0]}' is a broken slot, since a slot is one name in braces; {hint}"
        )
    elif unknown_placeholders := [
        placeholder for placeholder in used_placeholders if placeholder not in expected_placeholders
    ]:
        reader.add_error(
            location,
            (
                f"unknown slot {unknown_placeholders[0]}; "
                f"{reader.suggest_fix(unknown_placeholders[0], expected_placeholders, hint)}"
            ),
        )
    elif missing_placeholders := [
        placeholder
        for placeholder in expected_placeholders
        if placeholder not in (*used_placeholders, *optional_placeholders)
    ]:
        reader.add_error(
            location, f"this text leaves out {format_list(missing_placeholders)}, which boardgen fills in; put it back"
        )

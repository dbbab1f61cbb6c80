"""Writes a kit's messages as a .po file. An existing file keeps its lines and gains new entries."""

import io
import re
from collections.abc import Collection
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from boardgen.i18n.plurals import PluralRule, get_default_plural_rule
from boardgen.i18n.po_parser import CHARSET_PATTERN, PoFile, entry_to_message
from boardgen.i18n.translator_comments import make_translator_comments
from boardgen.model.locale import SPEC_TEXT_CONTEXT, Locale, Message, get_base_language

_LINE_WIDTH = 100
_SAMPLE_LIMIT = 200
_HEADER_TEMPLATE = """\
# The words of a kit. Change any msgstr, and leave each msgid as it is.
# Keep the slots in braces, which boardgen fills in. Stars make *bold*.
{credit}msgid ""
msgstr ""
"Language: {language}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"Plural-Forms: {plurals}\\n"
"""
_MACHINE_TRANSLATION_NOTICE = "# The translations that boardgen filled in are model-translated.\n"


class PoUpdate(NamedTuple):
    text: str
    added_count: int


def build_po_text(messages: Collection[Message], locale: Locale, existing_file: PoFile | None) -> PoUpdate:
    plural_rule = existing_file.plural_rule if existing_file else get_default_plural_rule(locale.language)
    if existing_file:
        text, existing_keys = _restore_obsolete_entries(existing_file, messages)
    else:
        notice = _MACHINE_TRANSLATION_NOTICE if locale.bundled_catalog else ""
        text = _HEADER_TEMPLATE.format(
            credit=notice, language=locale.language.replace("-", "_"), plurals=plural_rule.header_value
        )
        existing_keys = set()
    new_messages = [message for message in messages if message[:2] not in existing_keys]
    new_messages.sort(key=lambda message: message.context != SPEC_TEXT_CONTEXT)
    if new_messages:
        text = f"{text.rstrip()}\n\n{_format_entries(new_messages, locale, plural_rule).rstrip()}\n"
    return PoUpdate(text, len(new_messages))


def _restore_obsolete_entries(
    po_file: PoFile, messages: Collection[Message]
) -> tuple[str, set[tuple[str | None, str]]]:
    """Uncomment the obsolete entries in `messages`, and return the text and its (context, msgid) keys."""
    existing_keys = {entry_to_message(entry)[:2] for entry in po_file.entries}
    lines = CHARSET_PATTERN.sub(r"\g<1>UTF-8", po_file.source.text, 1).split("\n")
    for entry in po_file.obsolete_entries:
        message = entry_to_message(entry)
        if message in messages and message[:2] not in existing_keys:
            existing_keys.add(message[:2])
            for index in _find_obsolete_entry_lines(lines, (entry.lineno or 1) - 1):
                lines[index] = re.sub(r"^#~\s*", "", lines[index].strip().replace("#~|", "#|", 1))
    return "\n".join(lines), existing_keys


def _find_obsolete_entry_lines(lines: list[str], msgid_index: int) -> range:
    start = msgid_index
    while start and re.match(r'\s*#~\s*"', lines[start - 1]):
        start -= 1
    start = start - 1 if start and re.match(r"\s*#~\s*msgctxt", lines[start - 1]) else msgid_index
    while start and lines[start - 1].lstrip().startswith("#~|"):  # the previous msgid, from msgmerge
        start -= 1
    end = msgid_index + 1
    while end < len(lines) and re.match(r'\s*#~\s*("|msgstr|msgid_plural)', lines[end]):
        end += 1
    return range(start, end)


def _format_entries(messages: list[Message], locale: Locale, plural_rule: PluralRule) -> str:
    catalog = Catalog(locale="en")
    catalog.mime_headers = [("Plural-Forms", plural_rule.header_value)]
    for message in messages:
        forms = _get_initial_translations(message, locale, plural_rule)
        entry = catalog.add(
            (message.text, message.plural) if message.plural else message.text,
            forms if message.plural else forms[0],
            auto_comments=make_translator_comments(message),
            context=message.context,
        )
        entry.flags.clear()  # Babel takes "100% (" for a Python format
    buffer = io.BytesIO()
    write_po(buffer, catalog, _LINE_WIDTH, omit_header=True)
    return buffer.getvalue().decode()


def _get_initial_translations(message: Message, locale: Locale, plural_rule: PluralRule) -> tuple[str, ...]:
    """Return the current text of `message` in each plural form, or empty strings if untranslated."""
    catalog = locale.find_catalog(message)
    is_english = get_base_language(locale.language) == "en" and message.context != SPEC_TEXT_CONTEXT
    if not message.plural:
        return catalog.messages[message] if catalog else (message.text if is_english else "",)
    number_by_form = {plural_rule.select_form(number): number for number in range(_SAMPLE_LIMIT, 0, -1)}
    numbers = [number_by_form.get(form, 0) for form in range(plural_rule.form_count)]
    if catalog:
        return tuple(catalog.messages[message][catalog.get_plural_index(number)] for number in numbers)
    return tuple((message.text if number == 1 else message.plural) if is_english else "" for number in numbers)

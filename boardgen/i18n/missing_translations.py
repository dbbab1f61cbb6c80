"""Warns about messages that a kit prints and that the designer's catalog does not translate."""

from collections.abc import Iterable

from boardgen.model.locale import SPEC_TEXT_CONTEXT, Locale, Message

_MAX_QUOTED_MESSAGES = 3
_MAX_QUOTE_LENGTH = 40


def _quote_message(message: Message) -> str:
    text = " ".join(message.text.split())
    return f"'{text}'" if len(text) <= _MAX_QUOTE_LENGTH else f"'{text[:_MAX_QUOTE_LENGTH].rstrip()}…'"


def _is_untranslated(locale: Locale, message: Message) -> bool:
    if locale.custom_catalog and message in locale.custom_catalog.fuzzy_messages:
        return True
    if message.context == SPEC_TEXT_CONTEXT and not locale.is_translation:
        return False
    return not locale.find_catalog(message)


def format_untranslated_warnings(locale: Locale, printed_messages: Iterable[Message]) -> tuple[str, ...]:
    """Return one warning that lists the untranslated `printed_messages`, or an empty tuple."""
    custom_catalog = locale.custom_catalog
    untranslated_messages = [message for message in printed_messages if _is_untranslated(locale, message)]
    if not custom_catalog or not untranslated_messages:
        return ()
    quotes = ", ".join(map(_quote_message, untranslated_messages[:_MAX_QUOTED_MESSAGES]))
    if len(untranslated_messages) > _MAX_QUOTED_MESSAGES:
        quotes += f" and {len(untranslated_messages) - _MAX_QUOTED_MESSAGES} more"
    hint = "`boardgen wording` adds any that have no entry"
    if fuzzy_count := len(custom_catalog.fuzzy_messages.intersection(untranslated_messages)):
        hint = f"that counts {fuzzy_count} marked fuzzy (“Needs work” in Poedit), and {hint}"
    return (
        (
            f"{custom_catalog.file} lacks {len(untranslated_messages)} of this "
            f"kit's messages, which print unchanged: {quotes}; {hint}"
        ),
    )

"""Translates every message that a player reads, through functions with gettext's standard names.

A message is a whole sentence or label with `{name}` placeholders, which the caller fills in.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from boardgen.i18n.noun_substitution import substitute_nouns
from boardgen.model.game import Game
from boardgen.model.locale import ENGLISH_LOCALE, SPEC_TEXT_CONTEXT, Locale, Message
from boardgen.typography.fonts import text_metrics

_CURRENT_LOCALE: ContextVar[Locale] = ContextVar("locale", default=ENGLISH_LOCALE)
_RECORDED_MESSAGES: ContextVar[dict[Message, None] | None] = ContextVar("recorded_messages", default=None)


class _TranslatedString(str):
    """A string that is already translated, and that later lookups return unchanged."""


@contextmanager
def use_locale(game: Game) -> Iterator[None]:
    """Use the locale, fonts and language of `game` for all text measured or drawn in this context."""
    with (
        _CURRENT_LOCALE.set(game.locale),
        text_metrics.use_fonts(game.custom.fonts),
        text_metrics.use_language(game.locale.language),
    ):
        yield


@contextmanager
def record_messages() -> Iterator[dict[Message, None]]:
    """Yield a dict whose keys are the messages looked up in this context, in order."""
    recorded_messages: dict[Message, None] = {}
    with _RECORDED_MESSAGES.set(recorded_messages):
        yield recorded_messages


def get_current_language() -> str:
    return _CURRENT_LOCALE.get().language


def _translate(message: Message, count: int = 1) -> str:
    if isinstance(message.text, _TranslatedString):
        return message.text
    if (recorded_messages := _RECORDED_MESSAGES.get()) is not None:
        recorded_messages[message] = None
    locale = _CURRENT_LOCALE.get()
    if catalog := locale.find_catalog(message):
        text = catalog.messages[message][catalog.get_plural_index(count) if message.plural else 0]
    else:
        text = message.plural if message.plural and count != 1 else message.text
    if locale.nouns and message.context != SPEC_TEXT_CONTEXT:
        text = substitute_nouns(text, message.context, locale.nouns)
    return _TranslatedString(text)


def _(message: str) -> str:
    return _translate(Message(None, message))


def pgettext(context: str | None, message: str) -> str:
    """Translate a short `message`, whose `context` tells the translator where it is printed."""
    return _translate(Message(context, message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translate(Message(None, singular, plural), count)


def mark_translated(text: str) -> str:
    """Mark `text` as already translated, so that no later lookup changes it."""
    return _TranslatedString(text)


def N_(message: str) -> str:
    """Mark a constant for extraction into the catalog. Pass it through `_` where it is printed."""
    return message


def NP_(context: str, message: str) -> tuple[str, str]:
    """Mark a constant with a `context` for extraction. Pass it through `pgettext` to print it."""
    return context, message


def translate_custom_text(text: str) -> str:
    """Translate a designer's text, such as a title or a briefing, with the designer's catalog."""
    return pgettext(SPEC_TEXT_CONTEXT, text) if any(map(str.isalpha, text)) else text


def format_localized_list(names: list[str]) -> str:
    """Join `names` as in "A, B and C", in the current language."""
    if len(names) < 2:
        return "".join(names)
    return _("{others} and {last}").format(others=", ".join(names[:-1]), last=names[-1])

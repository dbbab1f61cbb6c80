"""A kit's locale: its language, message catalogs and renamed nouns."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

SPEC_TEXT_CONTEXT = "spec"  # the msgctxt of texts that come from a spec
BUNDLED_LANGUAGES = ("de",)  # the languages with a bundled .po file
_CODE_BY_LANGUAGE_NAME = {"english": "en", "german": "de", "deutsch": "de"}


def parse_language(text: str) -> str:
    """Validate the language code in `text`, and normalize its case, as in "de" or "pt-BR"."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?", text.strip().lower())
    if not match:
        code = _CODE_BY_LANGUAGE_NAME.get(text.strip().lower())
        suggestion = f"write {code}" if code else "use one like en, de, fr or pt-BR"
        raise ValueError(f"'{text}' is not a language's code; {suggestion}")
    base, script, region = match.groups("")
    return "-".join(filter(None, (base, script.title(), region.upper())))


def get_base_language(code: str) -> str:
    """Return `code` without its script and region."""
    return re.split("[-_@.]", code.lower())[0]


class Message(NamedTuple):
    """A catalog lookup key. `text` is in English, or in the spec's source language."""

    context: str | None
    text: str
    plural: str | None = None


class Noun(NamedTuple):
    """A designer's replacement for one of boardgen's nouns."""

    singular: str
    plural: str
    article: str


def _get_english_plural_index(count: int) -> int:
    return int(count != 1)


@dataclass(frozen=True, eq=False)
class Catalog:
    """The entries of one .po file."""

    file: str
    messages: Mapping[Message, tuple[str, ...]]  # one translation for each plural form
    get_plural_index: Callable[[int], int] = _get_english_plural_index
    fuzzy_messages: frozenset[Message] = frozenset()  # excluded from `messages`


@dataclass(frozen=True, eq=False)
class Locale:
    language: str = "en"
    catalog_file: str = ""  # named by the spec; it may not exist yet
    custom_catalog: Catalog | None = None  # takes precedence over `bundled_catalog`
    bundled_catalog: Catalog | None = None
    nouns: Mapping[str, Noun] = field(default_factory=dict)
    is_translation: bool = False  # whether the spec is written in another language

    def find_catalog(self, message: Message) -> Catalog | None:
        return next(
            (
                catalog
                for catalog in (self.custom_catalog, self.bundled_catalog)
                if catalog and message in catalog.messages
            ),
            None,
        )


ENGLISH_LOCALE = Locale()

"""Reads the spec's `language`, `wording` and `words`. Babel is imported only to read a catalog."""

import contextlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from boardgen.diagnostics.errors import SourceLocation, SpecError
from boardgen.files.file_resolver import FileResolver
from boardgen.i18n.noun_substitution import infer_article, infer_plural
from boardgen.model.locale import BUNDLED_LANGUAGES, ENGLISH_LOCALE, Locale, Noun, get_base_language, parse_language
from boardgen.spec.schema.key_reader import read_key, read_section, read_section_or_shorthand
from boardgen.spec.schema.keys import LOCALE_KEYS, NOUN, WORDS
from boardgen.spec.schema.reader import SpecReader, is_empty
from boardgen.spec.sections.images import read_file_name
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, SequenceNode, YamlNode

if TYPE_CHECKING:
    from boardgen.i18n.po_parser import PoFile


@dataclass(frozen=True)
class LocaleOptions:
    """The command's locale options, which override the spec."""

    language: str | None = None
    is_writing_catalog: bool = False  # if so, the catalog file need not exist yet


DEFAULT_LOCALE_OPTIONS = LocaleOptions()


def read_locale(
    reader: SpecReader,
    top_fields: dict[str, YamlNode],
    resolver: FileResolver,
    file_location: SourceLocation,
    options: LocaleOptions,
) -> Locale:
    fields = {key.name: value for key in LOCALE_KEYS if (value := top_fields.get(key.name)) and not is_empty(value)}
    if not fields and not options.language:
        return ENGLISH_LOCALE
    error_count = len(reader.problems)
    nouns = _read_nouns(reader, fields.get("words"))
    declared_language = reader.read_with_parser(fields.get("language"), "language", parse_language)
    catalog_value = fields.get("wording")
    if isinstance(catalog_value, MappingNode):
        spec_language = declared_language or "en"
        language = options.language or spec_language
        entry = _find_catalog_entry(reader, catalog_value, language)
        po_file = _read_catalog_file(reader, entry, resolver, language, options)
    else:
        entry = catalog_value
        po_file = _read_catalog_file(reader, entry, resolver, declared_language or options.language or "en", options)
        spec_language = declared_language or _get_catalog_language(po_file) or "en"
        language = options.language or spec_language
        # A single catalog is for the spec's language, unless its header names the requested language.
        matches_language = get_base_language(_get_catalog_language(po_file) or spec_language) == get_base_language(
            language
        )
        if entry and language != spec_language and not matches_language:
            _warn_unused_catalog(reader, entry, language, options)
            entry = po_file = None
    path = str(resolver.base_directory / entry.text) if isinstance(entry, ScalarNode) else ""
    locale = Locale(language, path, is_translation=language != spec_language)
    locale = _attach_catalogs(reader, po_file, locale)
    if get_base_language(language) == "en":
        return replace(locale, nouns=nouns)
    if not (po_file or options.is_writing_catalog or len(reader.problems) > error_count):
        command = f"`boardgen wording SPEC --language {language} -o {language}.po`"
        if not locale.bundled_catalog:
            location = fields["language"].location if language == declared_language else file_location
            reader.add_error(
                location,
                f"boardgen has no words in '{language}', only in en and {', '.join(BUNDLED_LANGUAGES)}; run {command}, "
                "translate that file, and name it in `wording:`",
            )
        elif nouns:
            reader.add_error(
                fields["words"].location,
                f"`words` changes only English, since a noun in '{language}' changes the words round it; "
                f"run {command}, change the nouns in that file, and name it in `wording:`",
            )
    return locale


def _warn_unused_catalog(reader: SpecReader, entry: YamlNode, language: str, options: LocaleOptions) -> None:
    if not options.is_writing_catalog:
        hint = f"give each language its own, like `wording: {{{language}: {language}.po}}`"
        message = f"this catalogue is not for '{language}', so it is not used; {hint}"
        reader.add_warning("wording", entry.location, "wording", message)


def _get_catalog_language(po_file: PoFile | None) -> str | None:
    with contextlib.suppress(ValueError):
        return parse_language(po_file.language) if po_file else None
    return None


def _find_catalog_entry(reader: SpecReader, files: MappingNode, language: str) -> YamlNode | None:
    """Return the entry of `files` for `language`, or else for its base language, such as pt for pt-BR."""
    entries_by_language = {}
    for name, location, value in reader.read_entries(files, "wording", "de: german.po"):
        try:
            entries_by_language[parse_language(name)] = value
        except ValueError as error:
            reader.add_error(location, str(error))
    return entries_by_language.get(language) or entries_by_language.get(get_base_language(language))


def _read_catalog_file(
    reader: SpecReader, entry: YamlNode | None, resolver: FileResolver, language: str, options: LocaleOptions
) -> PoFile | None:
    if entry is None:
        return None
    from boardgen.i18n.po_parser import parse_po_file

    try:
        name = read_file_name(entry, "wording")
        return parse_po_file(resolver.resolve(name).read_bytes(), str(resolver.base_directory / name), language)
    except SpecError as error:
        reader.problems += error.problems
    except OSError as error:
        reader.add_error(entry.location, f"cannot read this file: {error.strerror}")
    except ValueError as error:
        if not (options.is_writing_catalog and str(error).startswith("no file")):
            reader.add_error(entry.location, str(error))
    return None


def _attach_catalogs(reader: SpecReader, po_file: PoFile | None, locale: Locale) -> Locale:
    language_code = get_base_language(locale.language)
    if not po_file and language_code not in BUNDLED_LANGUAGES:
        return locale
    from boardgen.spec.sections.catalogs import build_validated_catalog, load_bundled_catalog, warn_unknown_messages

    if language_code in BUNDLED_LANGUAGES:
        locale = replace(locale, bundled_catalog=load_bundled_catalog(language_code))
    if not po_file:
        return locale
    if get_base_language(_get_catalog_language(po_file) or language_code) != language_code:
        reader.add_error(
            po_file.language_location,
            f"this catalogue is in '{po_file.language}', but the kit is in '{locale.language}'; correct this "
            f"line, or write a new file with `boardgen wording SPEC --language {locale.language}`",
        )
    warn_unknown_messages(reader, po_file, load_bundled_catalog(BUNDLED_LANGUAGES[0]))
    return replace(locale, custom_catalog=build_validated_catalog(reader, po_file))


def _read_nouns(reader: SpecReader, value: YamlNode | None) -> dict[str, Noun]:
    noun_by_key = {}
    for key, noun_value in read_section(reader, WORDS, value).items():
        fields = read_section_or_shorthand(reader, NOUN, noun_value, f"the word for {key}")
        if "one" not in fields:
            reader.add_error(noun_value.location, f"the word for {key} needs `one`, like `{{one: wolf, many: wolves}}`")
            continue
        singular = _read_noun(reader, fields["one"], key)
        plural = _read_noun(reader, fields["many"], key) if "many" in fields else None
        article = read_key(reader, NOUN, fields, "article")
        if singular:
            noun_by_key[key] = Noun(singular, plural or infer_plural(singular), article or infer_article(singular))
    return noun_by_key


def _read_noun(reader: SpecReader, value: YamlNode, key: str) -> str | None:
    if isinstance(value, SequenceNode):
        reader.add_error(value.location, "give a plural like this: `{one: wolf, many: wolves}`")
        return None
    noun = reader.read_name(value, f"the word for {key}")
    if noun and set(noun) & set("{}*"):
        reader.add_error(value.location, f"the word for {key} cannot hold a brace or a star; remove it")
    elif noun and noun.lower().startswith(("a ", "an ", "the ")):
        reader.add_error(value.location, f"the rules add their own articles; write just '{noun.split(' ', 1)[1]}'")
    return noun

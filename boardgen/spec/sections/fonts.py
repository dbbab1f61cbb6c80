"""Reads the `font:` key of a spec or of a template's box."""

from pathlib import Path
from typing import NamedTuple

from boardgen.files.file_resolver import FileResolver
from boardgen.model.card_templates import FONT
from boardgen.model.font_face import FontStack
from boardgen.spec.schema import card_keys
from boardgen.spec.schema.key_reader import read_key, read_section, read_section_or_shorthand
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.images import read_file_name
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, YamlNode


class CardFonts(NamedTuple):
    title: FontStack
    body: FontStack


def read_card_fonts(reader: SpecReader, value: YamlNode | None, resolver: FileResolver) -> CardFonts:
    key_names = (
        [key.text for key, _ in value.pairs if isinstance(key, ScalarNode)] if isinstance(value, MappingNode) else []
    )
    if not key_names or "file" in key_names:
        return CardFonts((), read_fonts(reader, value, resolver))
    fields = read_section(reader, card_keys.FONTS, value)
    title_faces = read_fonts(reader, fields.get("title"), resolver)
    return CardFonts(title_faces, read_fonts(reader, fields.get("body"), resolver))


def read_fonts(
    reader: SpecReader, value: YamlNode | None, resolver: FileResolver, *search_directories: Path
) -> FontStack:
    """Read one font or a list, from `search_directories` or else from the spec's directory."""
    faces: FontStack = ()
    for item in reader.read_one_or_many(value):
        from boardgen.typography.fonts.font_files import read_faces  # fontTools is slow to import

        fields = read_section_or_shorthand(reader, FONT, item, "a font")
        style = read_key(reader, FONT, fields, "style") or ""
        try:
            name = read_file_name(fields.get("file", item), "a font")
            faces += read_faces(resolver.resolve(name, *search_directories), style)
        except ValueError as error:
            is_bare_name = isinstance(item, ScalarNode) and "." not in item.text
            hint = "; a font that is installed cannot be named, so copy its file in" if is_bare_name else ""
            reader.add_error(item.location, f"{error}{hint}")
    return tuple(dict.fromkeys(faces))

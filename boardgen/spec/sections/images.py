"""Loads the images that a spec or a table names, and caches them so that each file is read once."""

from pathlib import Path

from boardgen.diagnostics.errors import SourceLocation
from boardgen.files.file_resolver import FileResolver
from boardgen.graphics.images.loader import load_image, make_icon_bitmap
from boardgen.model.images import SourceImage
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.yaml.parser import ScalarNode, YamlNode


def read_file_name(value: YamlNode, description: str) -> str:
    """Return `value` as a file name. Unlike `SpecReader.read_text`, it need not be printable."""
    if isinstance(value, ScalarNode) and value.text.strip():
        return value.text.strip()
    raise ValueError(f"{description} must be a file's name")


def resolve_image(
    reader: SpecReader, resolver: FileResolver, name: str, location: SourceLocation, *search_directories: Path
) -> SourceImage:
    """Load `name` from `search_directories` or the spec's directory. Raises ValueError if unreadable."""
    cache_key = (name, search_directories)
    if cache_key not in reader.image_cache:
        image = reader.image_cache[cache_key] = load_image(resolver.resolve(name, *search_directories), name)
        if image.warning:
            reader.add_warning(image.warning, location, f"'{name}'", f"'{name}' {image.warning}")
    return reader.image_cache[cache_key]


def read_validated_image(
    reader: SpecReader, value: YamlNode, resolver: FileResolver, description: str
) -> SourceImage | None:
    """Load an image and decode its pixels, so that a corrupt file is reported with its line."""
    try:
        image = resolve_image(reader, resolver, read_file_name(value, "it"), value.location)
        make_icon_bitmap(image)
    except ValueError as error:
        reader.add_error(value.location, f"{description}: {error}")
        return None
    return image

"""Reads the spec's `background:`, an image that is drawn under an exact layout."""

from boardgen.files.file_resolver import FileResolver
from boardgen.model.map import Background
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes, read_section_or_shorthand
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.images import read_validated_image
from boardgen.spec.yaml.parser import YamlNode


def read_background(reader: SpecReader, value: YamlNode | None, resolver: FileResolver) -> Background | None:
    if value is None:
        return None
    fields = read_section_or_shorthand(reader, keys.BACKGROUND, value)
    attributes = read_attributes(reader, keys.BACKGROUND, fields, "image")
    if "image" not in fields:
        reader.add_error(value.location, "the background has no picture; add `image: plan.png`")
        return None
    image = read_validated_image(reader, fields["image"], resolver, "background")
    if image is None:
        return None
    width = attributes.pop("size", image.width)
    return Background(image=image, size=(width, width / image.aspect_ratio), **attributes)

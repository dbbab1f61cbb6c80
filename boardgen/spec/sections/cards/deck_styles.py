"""Reads a custom deck's card size, color and back."""

from dataclasses import replace
from functools import cache

from boardgen.diagnostics.errors import SourceLocation
from boardgen.model.card_templates import Template
from boardgen.model.custom_content import DeckStyle
from boardgen.model.print_settings import is_landscape_size
from boardgen.spec.schema import card_keys
from boardgen.spec.schema.key_reader import read_attributes, read_key, read_section_or_shorthand
from boardgen.spec.schema.reader import SpecReader, is_empty, parse_color
from boardgen.spec.sections.cards.column_roles import IMAGE_FILE_PATTERN
from boardgen.spec.sections.cards.templates import load_built_in_template
from boardgen.spec.yaml.parser import ScalarNode, YamlNode
from boardgen.tables.table_reader import Cell


def read_deck_style(reader: SpecReader, fields: dict[str, YamlNode], default_landscape: bool) -> DeckStyle:
    """Read a deck's card size, orientation and color. The back is read separately."""
    style = DeckStyle(**read_attributes(reader, card_keys.CUSTOM_DECK, fields))
    if "landscape" not in fields:
        is_wide = bool(style.size_override and is_landscape_size(reader.read_text(fields["card"], "card") or ""))
        style = replace(style, landscape=default_landscape or is_wide)
    return replace(style, location=fields["card"].location) if style.size_override else style


def read_back_fields(reader: SpecReader, value: YamlNode | None) -> dict[str, YamlNode]:
    """Return the fields of `back:`. A scalar is shorthand for its `color` or its `image`."""
    if value is None:
        return {}
    if is_empty(value):
        reader.add_error(value.location, 'the back is empty; name a picture, or put a hex colour in quotes: "#0072B2"')
        return {}
    if isinstance(value, ScalarNode) and parse_color(value.text):
        return {"color": value}
    fields = read_section_or_shorthand(reader, card_keys.BACK, value, "the back")
    if "template" in fields and len(fields) > 1:
        reader.add_error(value.location, "a back with a `template` takes no other key; put the rest in its boxes")
    return fields


def read_back_cells(reader: SpecReader, fields: dict[str, YamlNode]) -> dict[str, Cell]:
    """Return the back's image, color and text as cells for a built-in back template."""
    cells = {}
    for key in fields.keys() & {"color", "text"}:
        cells[key] = Cell(read_key(reader, card_keys.BACK, fields, key) or "", fields[key].location)
    if isinstance(image := fields.get("image"), ScalarNode):
        cells["image"] = Cell(image.text.strip(), image.location)
    elif image:
        reader.add_error(image.location, "the back's image must be a file's name")
    return cells


def make_card_back_cells(cell: Cell, deck_cells: dict[str, Cell]) -> dict[str, Cell]:
    """Return one card's back cells. An image replaces `deck_cells`; a text or color overrides one."""
    if IMAGE_FILE_PATTERN.fullmatch(cell.text):
        return {"image": cell}
    is_hex_color = cell.text.startswith("#") and parse_color(cell.text)
    return deck_cells | {"color" if is_hex_color else "text": cell}


def select_back_template(cells: dict[str, Cell], bleed: float) -> Template:
    """Return the full-image template if `cells` has an image and no color, or else the emblem one."""
    if "image" not in cells or "color" in cells:
        return load_built_in_template("backs/emblem")
    return _make_image_back_template(bleed)


@cache
def _make_image_back_template(bleed: float) -> Template:
    template = load_built_in_template("backs/picture")
    return replace(template, boxes=tuple(replace(box, bleed=bleed) if box.image else box for box in template.boxes))


def fill_missing_back_cells(cells: dict[str, Cell], location: SourceLocation) -> dict[str, Cell]:
    return {"image": Cell("", location), "text": Cell("", location)} | cells

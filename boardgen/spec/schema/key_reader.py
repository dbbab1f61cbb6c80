"""Reads the keys of any section as their declarations describe them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from boardgen.diagnostics import limits
from boardgen.model import print_settings
from boardgen.model import value_types as types
from boardgen.model.declarations import Section
from boardgen.spec.schema.keys import find_misplaced_key_hint
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, SequenceNode, YamlNode


def read_section(
    reader: SpecReader, section: Section, value: YamlNode | None, description: str = ""
) -> dict[str, YamlNode]:
    """Return the fields of the mapping `value`, and report its unknown and misplaced keys."""
    find_hint = partial(find_misplaced_key_hint, section)
    return reader.read_fields(value, description or section.name, section.key_names, find_hint)


def read_section_or_shorthand(
    reader: SpecReader, section: Section, value: YamlNode, description: str = ""
) -> dict[str, YamlNode]:
    """Like `read_section`, but a value that is not a mapping is shorthand for the first key."""
    if isinstance(value, MappingNode):
        return read_section(reader, section, value, description)
    return {section.keys[0].name: value}


def read_key(reader: SpecReader, section: Section, fields: Mapping[str, YamlNode], name: str) -> Any:
    """Return the value of the key `name` in `fields`, or None if it is missing or invalid."""
    key = section.get_key(name)
    return read_value(reader, key.value_type, fields.get(name), key.label or name)


def read_attributes(
    reader: SpecReader, section: Section, fields: Mapping[str, YamlNode], *excluded_names: str
) -> dict[str, Any]:
    """Return keyword arguments for the section's dataclass, from each of its keys that has a `SimpleType`.

    A key that is missing, empty or invalid is omitted, so that the dataclass supplies its default.
    """
    attributes = {}
    for key in section.keys:
        is_simple = key.attribute and isinstance(key.value_type, types.SimpleType)
        if is_simple and key.name in fields and key.name not in excluded_names:
            value = read_value(reader, key.value_type, fields[key.name], key.label or key.name)
            if value not in (None, ""):
                attributes[key.attribute] = value
    return attributes


def read_features(reader: SpecReader, section: Section, fields: Mapping[str, YamlNode]) -> dict[str, object]:
    """Return the feature keys in `fields` that are neither false nor empty. The number 0 is kept."""
    names = [key.name for key in section.keys if key.is_feature and key.name in fields]
    values = {name: read_key(reader, section, fields, name) for name in names}
    return {name: value for name, value in values.items() if value is not False and value not in (None, "", ())}


def read_value(reader: SpecReader, value_type: types.ValueType, value: YamlNode | None, description: str) -> Any:
    """Read `value`, or return None if it is missing or invalid. `description` names it in errors."""
    if value is None:
        return None
    match value_type:
        case types.IntegerType(minimum, maximum):
            integer = reader.read_integer(value, description, minimum, maximum)
            return integer / 100 if integer is not None and isinstance(value_type, types.PercentType) else integer
        case types.PositiveNumberType():
            number = reader.read_number(value, description)
            if number is None or number > 0:
                return number
            reader.add_error(value.location, f"{description} must be more than 0")
            return None
        case types.BooleanType():
            return reader.read_boolean(value, description)
        case types.EnumType(options, is_numeric):
            option = reader.read_choice(value, description, options)
            return int(option) if option and is_numeric else option
        case types.ItemNameType():
            return _read_item_name(reader, value, description)
        case types.TemplateTextType():
            return _read_template_text(reader, value, description)
        case types.TextType(max_length):
            return reader.read_text(value, description, max_length)
        case types.SentencesType():
            return _read_sentences(reader, value, description)
        case types.NameListType():
            items = reader.read_list(value, description, "[A, B, C]")
            return tuple(name for item in items if (name := reader.read_name(item, f"a name in {description}")))
        case types.PointType():
            return reader.read_point(value, description)
        case types.ColorType():
            return reader.read_color(value, description)
    return reader.read_with_parser(value, description, partial(_parse_measurement, value_type))


def _parse_measurement(value_type: types.ValueType, text: str) -> float | print_settings.Size:
    match value_type:
        case types.PositiveLengthType(minimum, maximum, range_template):
            length = print_settings.parse_length(text)
            if not minimum <= length <= maximum:
                raise ValueError(f"'{text}' must be from {range_template.format(minimum=minimum, maximum=maximum)}")
            return length
        case types.LengthType(minimum, maximum):
            return print_settings.parse_bounded_length(text, minimum, maximum)
        case types.FontSizeType():
            return print_settings.parse_font_size(text)
        case types.CardSizeType():
            return print_settings.parse_card_size(text)
        case types.BoardSizeType():
            return print_settings.parse_board_size(text)
        case types.PaperSizeType():
            return print_settings.parse_paper_size(text)
    raise TypeError(f"value_type must be a SimpleType, not {type(value_type).__name__}")


def _read_item_name(reader: SpecReader, value: YamlNode, key_name: str) -> str | None:
    if isinstance(value, SequenceNode):
        reader.add_error(value.location, f"`{key_name}` takes one item; for two, use two nodes or two paths in a row")
        return None
    item = reader.read_text(value, key_name, limits.TOKEN_CHARS)
    if item and item.lower() in ("true", "yes"):
        reader.add_error(value.location, f"`{key_name}` takes the name of an item, like `{key_name}: brass key`")
    elif item and item.lower() not in ("false", "no"):
        return item
    return None


def _read_template_text(reader: SpecReader, value: YamlNode, description: str) -> str | None:
    if isinstance(value, MappingNode):
        reader.add_error(
            value.location, f'put {description} in quotes, like "{{name}}", or YAML reads its braces as a mapping'
        )
    elif isinstance(value, SequenceNode):
        reader.add_error(value.location, f"{description} must be text, not a list; put it in quotes")
    elif not value.text.strip():
        hint = 'a hex colour goes in quotes, like "#0072B2"'
        reader.add_error(value.location, f"{description} is empty; give it a value, or remove it ({hint})")
    else:
        reader.report_ambiguous_comment(value)
        return value.text.strip()
    return None


def _read_sentences(reader: SpecReader, value: YamlNode, description: str) -> tuple[str, ...]:
    sentences = []
    for item in reader.read_one_or_many(value):
        if text := reader.read_text(_restore_sentence(item), f"a line of {description}", limits.CARD_CHARS):
            sentences.append(" ".join(text.split()))
    if not sentences:
        reader.add_error(value.location, f"{description} is empty; list its lines, or remove it")
    return tuple(sentences)


def _restore_sentence(item: YamlNode) -> YamlNode:
    """Convert `item` back to a scalar if YAML parsed a sentence like `Last: trim it` as a mapping."""
    match item:
        case MappingNode(pairs=[(ScalarNode() as key, ScalarNode() as value)]):
            return ScalarNode(item.location, f"{key.text}: {value.text}", True)
    return item

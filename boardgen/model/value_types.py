"""The types of the values of spec keys. They are plain data, which `spec.schema` interprets."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from boardgen.diagnostics import limits


class ValueType:
    """The syntax of a key's value."""


class SimpleType(ValueType):
    """A type whose values are read without any other part of the spec. Other types need a reader."""


class BooleanType(SimpleType): ...


class PositiveNumberType(SimpleType): ...


class ColorType(SimpleType): ...


class CardSizeType(SimpleType): ...


class PaperSizeType(SimpleType): ...


class BoardSizeType(PaperSizeType): ...


class FontSizeType(SimpleType):
    """A font size, read as millimeters. A number with no unit is in points."""


class NameListType(SimpleType):
    """A list of names, such as [A, B, C]."""


class SentencesType(SimpleType):
    """One sentence, or a list of at least one."""


class NullType(ValueType): ...


@dataclass(eq=False)
class IntegerType(SimpleType):
    minimum: int
    maximum: int


class PercentType(IntegerType):
    """An integer percentage, read as a fraction."""


@dataclass(eq=False)
class EnumType(SimpleType):
    options: Collection[str]
    is_numeric: bool = False  # if so, the value is read as an integer


@dataclass(eq=False)
class TextType(SimpleType):
    max_length: int = limits.LINE_CHARS


class ItemNameType(TextType):
    """The name of an item. The value `false` is the same as omitting the key."""


class TemplateTextType(TextType):
    """Text that may contain slots. It is not checked for printability, since a box may have its own font."""


@dataclass(eq=False)
class PointType(SimpleType):
    is_nullable: bool = False


@dataclass(eq=False)
class LengthType(SimpleType):
    """A length in millimeters. It may be zero, or negative if `minimum` is."""

    minimum: float
    maximum: float


@dataclass(eq=False)
class PositiveLengthType(LengthType):
    """A length that is greater than zero. `range_template` describes its range in error messages."""

    minimum: float = 0
    maximum: float = math.inf
    range_template: str = "{minimum}mm to {maximum}mm"


@dataclass(eq=False)
class ListType(ValueType):
    item_type: ValueType
    min_items: int = 0
    max_items: int | None = None


@dataclass(eq=False)
class TupleType(ValueType):
    """A list in which each position has its own type, such as [A, B, 2]."""

    item_types: tuple[ValueType, ...]
    min_items: int


class UnionType(ValueType):
    def __init__(self, *options: ValueType) -> None:
        self.options = options


@dataclass(eq=False)
class MappingType(ValueType):
    """A mapping with arbitrary keys. `overrides` holds the keys that have another value type."""

    value_type: ValueType
    overrides: Mapping[str, ValueType] = field(default_factory=dict)


TEXT_OR_LIST = UnionType(TextType(), ListType(TextType()))

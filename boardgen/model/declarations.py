"""Plain data that declares the spec's keys.

A dataclass field declares its key as `Annotated[int, Key(...)]`. The field's default is the key's default,
and the string below the field is its description; a field with no string shares that of the next field.
The spec reader, the JSON Schema, the studio's settings and the manual's tables all derive from that.
"""

import re
from dataclasses import KW_ONLY, MISSING, dataclass, fields, replace
from typing import Any

from boardgen.model.value_types import SimpleType, ValueType


@dataclass(frozen=True, eq=False)
class Key:
    name: str
    value_type: ValueType
    description: str = ""  # Markdown, in which $minimum, $maximum and $options are filled from `value_type`
    _: KW_ONLY
    label: str = ""  # what error messages call the value, if not `name`
    required: bool = False  # for the JSON Schema only; each reader reports missing keys itself
    is_feature: bool = False  # if so, a node's value is stored in `Node.features`
    often_misplaced_in: tuple[str, ...] | None = None  # overrides the section's value
    default_text: str | None = None  # overrides `default` in the manual and the studio
    # `list_keys` sets these from the dataclass field that stores the value.
    model: type | None = None
    attribute: str = ""
    default: Any = None

    def __post_init__(self) -> None:
        if self.is_feature and not isinstance(self.value_type, SimpleType):
            raise TypeError(f"feature key {self.name!r} needs a SimpleType, not {type(self.value_type).__name__}")


class Section(ValueType):
    """A mapping with fixed `keys`. A shorthand (non-mapping) value sets the first key."""

    def __init__(self, name: str, *keys: Key, often_misplaced_in: tuple[str, ...] = ()) -> None:
        self.name = name
        self.keys = keys
        self.often_misplaced_in = often_misplaced_in  # sections in which these keys are put by mistake

    @property
    def key_names(self) -> tuple[str, ...]:
        return tuple(key.name for key in self.keys)

    def get_key(self, name: str) -> Key:
        return next(key for key in self.keys if key.name == name)

    def list_names_except(self, *excluded_names: str) -> tuple[str, ...]:
        return tuple(name for name in self.key_names if name not in excluded_names)


def list_keys(model: type[Any]) -> tuple[Key, ...]:
    """Return the keys that the fields of the dataclass `model` declare."""
    return tuple(
        replace(key, model=model, attribute=field.name, default=None if field.default is MISSING else field.default)
        for field in fields(model)
        for key in getattr(field.type, "__metadata__", ())
    )


def remove_links(markdown: str) -> str:
    """Replace each link in `markdown` with its text, for display outside the manual."""
    return re.sub(r"\[([^][]*)\]\([^)]*\)", r"\1", markdown)

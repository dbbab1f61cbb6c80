"""Type-checked access to the JSON body of a request."""

import unicodedata
from collections.abc import Collection
from typing import Any

_MAX_COORDINATE = 1e6  # on the canvas or the board


class BadRequest(Exception):
    pass


class RequestBody:
    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise BadRequest("send a JSON object")
        self._fields: dict[str, Any] = fields

    def has_key(self, key: str) -> bool:
        return self._fields.get(key) is not None

    def _get_typed[T](self, key: str, expected_type: type[T]) -> T:
        value = self._fields.get(key)
        if not isinstance(value, expected_type):
            raise BadRequest(f"`{key}` must be of type {expected_type.__name__}")
        return value

    def get_string(self, key: str) -> str:
        return self._get_typed(key, str)

    def get_name(self, key: str) -> str:
        """Return the string with Unicode and whitespace normalized, as the spec reader does."""
        return " ".join(unicodedata.normalize("NFC", self.get_string(key)).split())

    def get_choice(self, key: str, options: Collection[str]) -> str:
        if self.get_string(key) not in options:
            raise BadRequest(f"`{key}` must be one of {', '.join(options)}")
        return self.get_string(key)

    def get_int(self, key: str) -> int:
        return self._get_typed(key, int)

    def get_bool(self, key: str) -> bool:
        return self.has_key(key) and self._get_typed(key, bool)

    def get_spec_value(self) -> str | int | bool | None:
        """Return the `value` field, which the spec reader validates later. None removes the key."""
        value = self._fields.get("value")
        if isinstance(value, str):
            return value.strip() or None
        if value is None or isinstance(value, int):
            return None if value is False else value
        raise BadRequest("`value` must be text, a whole number, true or false")

    def get_point(self, key: str) -> complex:
        match self._fields.get(key):
            case [int(x) | float(x), int(y) | float(y)] if abs(x) < _MAX_COORDINATE and abs(y) < _MAX_COORDINATE:
                return complex(x, y)
        raise BadRequest(f"`{key}` must be two numbers")

    def get_strings(self, key: str) -> list[str]:
        return [RequestBody({key: item}).get_string(key) for item in self._get_typed(key, list)]

    def get_string_lists(self, key: str) -> list[list[str]]:
        return [RequestBody({key: item}).get_strings(key) for item in self._get_typed(key, list)]

    def get_objects(self, key: str) -> list[RequestBody]:
        return list(map(RequestBody, self._get_typed(key, list)))

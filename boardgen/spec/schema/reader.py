"""Reads typed values from YAML nodes, and collects errors so that one run reports all of them."""

import difflib
import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import ImageColor

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import Problem, SourceLocation, SpecError, SpecWarning, format_list
from boardgen.model.colors import PATROL_COLORS
from boardgen.model.font_face import FontStack
from boardgen.model.images import SourceImage
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, SequenceNode, YamlNode, describe_ignored_comment
from boardgen.typography.fonts.text_metrics import find_unprintable_characters, format_unprintable_error

type MissingPart = Literal["paths", "ways", "items", "goals"]
_MAX_SUGGESTIONS = 200  # each one scans every name, which is slow in a large invalid spec


def is_empty(value: YamlNode) -> bool:
    return isinstance(value, ScalarNode) and not value.is_quoted and value.text in ("", "~", "null")


def describe_value(value: YamlNode) -> str:
    if isinstance(value, ScalarNode):
        return f"'{value.text[:40]}'" if value.text else "nothing"
    return "a list" if isinstance(value, SequenceNode) else "a mapping"


def parse_color(text: str) -> str | None:
    """Return the hex color for a palette name, a CSS name or a hex value, or None if it is invalid."""
    name = text.lower().replace(" ", "")
    if palette_color := PATROL_COLORS.get("grey" if name == "gray" else name):
        return palette_color
    if name in ImageColor.colormap or re.fullmatch(r"#([0-9a-f]{3}){1,2}", name):
        return "#{:02X}{:02X}{:02X}".format(*ImageColor.getrgb(name))
    return None


def find_closest_match(word: str, candidates: Iterable[str]) -> str | None:
    names_by_casefold = {name.casefold(): name for name in candidates}
    matches = difflib.get_close_matches(word.casefold(), names_by_casefold, n=1)
    return names_by_casefold[matches[0]] if matches else None


class WorksheetUse(NamedTuple):
    location: SourceLocation
    path: Path
    sheet_name: str
    skipped_sheets: tuple[str, ...]  # the workbook's other sheets, if the spec named none


class SpecReader:
    """Collects errors and warnings. An invalid value is reported and then read as None or empty."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.incomplete_errors: dict[Problem, MissingPart] = {}
        self.warnings: list[SpecWarning] = []
        self.used_worksheets: list[WorksheetUse] = []
        self.template_fonts: FontStack = ()
        self.image_cache: dict[tuple[str, tuple[Path, ...]], SourceImage] = {}  # by name and search directories

    def add_warning(self, kind: str, location: SourceLocation, subject: str, message: str) -> None:
        self.warnings.append(SpecWarning(kind, location, subject, message))

    def add_error(self, location: SourceLocation, message: str) -> None:
        self.problems.append(Problem.from_location(location, message))

    def add_incomplete_error(self, missing_part: MissingPart, location: SourceLocation, message: str) -> None:
        """Add an error that is expected while a map is still being drawn."""
        self.add_error(location, message)
        self.incomplete_errors[self.problems[-1]] = missing_part

    def enforce_limit(self, location: SourceLocation, count: int, limit: int, unit: str) -> None:
        """Raise SpecError, with all errors so far, if `count` exceeds `limit`."""
        if count > limit:
            self.add_error(location, f"{count:,} {unit} are over the limit of {limit:,}")
            raise SpecError(self.problems)

    def suggest_fix(self, word: str, candidates: Iterable[str], default_hint: str) -> str:
        """Return a "did you mean" hint for `word` from `candidates`, or else `default_hint`."""
        if len(self.problems) > _MAX_SUGGESTIONS:
            return default_hint
        closest_match = find_closest_match(word, candidates)
        return f"did you mean '{closest_match}'?" if closest_match else default_hint

    def read_entries(
        self, value: YamlNode | None, description: str, example: str
    ) -> list[tuple[str, SourceLocation, YamlNode]]:
        """Return the (name, location, value) entries of the mapping `value`, in order."""
        if value is None or is_empty(value):
            return []
        if not isinstance(value, MappingNode):
            self.add_error(
                value.location, f"{description} must be a mapping like `{example}`, not {describe_value(value)}"
            )
            return []
        entries_by_name: dict[str, tuple[str, SourceLocation, YamlNode]] = {}
        for key, item in value.pairs:
            name = self.read_name(key, f"a key in {description}")
            if name in entries_by_name:
                self.add_error(
                    key.location, f"'{name}' is already on line {entries_by_name[name][1].line}; remove or rename one"
                )
            elif name is not None:
                entries_by_name[name] = name, key.location, item
        return list(entries_by_name.values())

    def read_fields(
        self,
        value: YamlNode | None,
        description: str,
        keys: Collection[str],
        find_misplaced_hint: Callable[[str], str | None] | None = None,
    ) -> dict[str, YamlNode]:
        """Read a mapping with known `keys`. `find_misplaced_hint` returns where another key belongs."""
        fields = {}
        for name, location, item in self.read_entries(value, description, f"{next(iter(keys))}: ..."):
            if name in keys:
                fields[name] = item
            elif name.split(":")[0] in keys:
                self.add_error(location, f"'{name}' needs a space after its colon")
            elif find_misplaced_hint and (hint := find_misplaced_hint(name)):
                self.add_error(location, f"'{name}' is not a key of {description}; put it {hint}")
            else:
                if is_empty(item) and name[0].isdigit():
                    default_hint = "write a decimal with a point"
                elif is_empty(item) and fields.keys() & {"label", "brief"}:
                    default_hint = "put text that holds a comma in quotes"
                else:
                    default_hint = f"use {format_list(list(keys), 20, 'or')}"
                hint = self.suggest_fix(name, keys, default_hint)
                self.add_error(location, f"unknown key '{name}' in {description}; {hint}")
        return fields

    def read_list(self, value: YamlNode | None, description: str, example: str) -> list[YamlNode]:
        if isinstance(value, SequenceNode):
            return value.items
        if value is not None and not is_empty(value):
            self.add_error(
                value.location, f"{description} must be a list like `{example}`, not {describe_value(value)}"
            )
        return []

    def read_one_or_many(self, value: YamlNode | None) -> list[YamlNode]:
        """Return the items of a list, or a single `value` as a list of one."""
        if value is None or is_empty(value):
            return []
        return value.items if isinstance(value, SequenceNode) else [value]

    def read_text(
        self, value: YamlNode | None, description: str, max_length: int = limits.LINE_CHARS, is_name: bool = False
    ) -> str | None:
        """Read printable text. Line breaks are kept only if `max_length` exceeds the one-line limit."""
        if value is None:
            return None
        if not isinstance(value, ScalarNode):
            self.add_error(value.location, f"{description} must be text, not {describe_value(value)}; put it in quotes")
            return None
        self.report_ambiguous_comment(value)
        text = unicodedata.normalize("NFC", value.text).strip()
        if is_empty(value) and not is_name:
            text = ""
        if max_length <= limits.LINE_CHARS:
            text = " ".join(text.split())
        if len(text) > max_length:
            self.add_error(value.location, f"{description} has {len(text):,} characters; the limit is {max_length:,}")
            return None
        if unprintable_chars := find_unprintable_characters(text):
            self.add_error(value.location, format_unprintable_error(unprintable_chars))
        return text

    def report_ambiguous_comment(self, value: ScalarNode) -> None:
        """Report a trailing comment that may be part of `value`: `#7` is an error, `#todo` a warning."""
        if not value.comment:
            return
        message = f"{describe_ignored_comment(value.comment)}, or put two spaces before a comment"
        if value.comment[1].isdecimal():
            self.add_error(value.location, message)
        else:
            self.add_warning("comment", value.location, f"'{value.comment}'", message)

    def read_name(self, value: YamlNode, description: str) -> str | None:
        text = self.read_text(value, description, limits.NAME_CHARS, is_name=True)
        if isinstance(value, ScalarNode) and not value.is_quoted and re.fullmatch("[“„‘].*[”“’]", text or ""):
            message = f"the curly quotes in {text} are part of the name; retype them as straight ones"
            self.add_warning("curly name", value.location, str(text), message)
        if text == "":
            self.add_error(value.location, f"{description} is empty; give it a name")
        return text or None

    def read_integer(self, value: YamlNode | None, description: str, minimum: int, maximum: int) -> int | None:
        if value is None:
            return None
        text = value.text.strip() if isinstance(value, ScalarNode) else ""
        match = re.fullmatch(r"\+?([0-9]{1,9})(\.0*)?", text)
        if match and minimum <= int(match[1]) <= maximum:
            return int(match[1])
        self.add_error(
            value.location,
            f"{description} must be a whole number from {minimum} to {maximum:,}, not {describe_value(value)}",
        )
        return None

    def read_number(self, value: YamlNode, description: str) -> float | None:
        try:
            number = float(value.text.replace("−", "-")) if isinstance(value, ScalarNode) else math.nan
        except ValueError:
            number = math.nan
        if abs(number) < 1e12:
            return number
        self.add_error(value.location, f"{description} must be a number like 120 or 2.5, not {describe_value(value)}")
        return None

    def read_point(self, value: YamlNode | None, description: str) -> complex | None:
        if value is None or is_empty(value):
            return None
        if not isinstance(value, SequenceNode) or len(value.items) != 2:
            self.add_error(value.location, f"{description} must be two numbers, like [120, 40]")
            return None
        x, y = (self.read_number(item, description) for item in value.items)
        return None if x is None or y is None else complex(x, y)

    def read_choice[Word: str](
        self, value: YamlNode | None, description: str, options: Collection[Word]
    ) -> Word | None:
        if value is None:
            return None
        text = value.text.strip().lower() if isinstance(value, ScalarNode) else ""
        for option in options:
            if option == text:
                return option
        hint = self.suggest_fix(text, options, f"use {format_list(list(options), conjunction='or')}")
        self.add_error(value.location, f"{description} cannot be {describe_value(value)}; {hint}")
        return None

    def read_boolean(self, value: YamlNode | None, description: str) -> bool:
        return self.read_choice(value, description, ("true", "false", "yes", "no")) in ("true", "yes")

    def read_with_parser[T](self, value: YamlNode | None, description: str, parse: Callable[[str], T]) -> T | None:
        """Read text and convert it with `parse`, whose ValueError is reported as a spec error."""
        # A size or a color never has `#` after a space, so a trailing comment is not ambiguous.
        text = self.read_text(replace(value, comment="") if isinstance(value, ScalarNode) else value, description)
        if value is None or text is None:
            return None
        try:
            return parse(text)
        except ValueError as error:
            self.add_error(value.location, f"{description}: {error}")
            return None

    def read_color(self, value: YamlNode | None, description: str) -> str | None:
        def parse(text: str) -> str:
            if not text:
                raise ValueError('no value; # starts a comment, so put hex in quotes: "#0072B2"')
            if color := parse_color(text):
                return color
            hint = self.suggest_fix(text, ImageColor.colormap, 'use a CSS name, or hex like "#0072B2"')
            raise ValueError(f"no colour '{text}'; {hint}")

        return self.read_with_parser(value, description, parse)

"""Spec errors and warnings, their source locations, and helpers that format their messages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from boardgen.diagnostics import limits


@dataclass(frozen=True, order=True)
class SourceLocation:
    file: str
    line: int = 1
    column: int = 1


def get_location_after(preceding_text: str, file: str) -> SourceLocation:
    return SourceLocation(file, preceding_text.count("\n") + 1, len(preceding_text) - preceding_text.rfind("\n"))


@dataclass(frozen=True, order=True)
class Problem:
    file: str
    line: int
    column: int
    message: str

    @classmethod
    def from_location(cls, location: SourceLocation, message: str) -> Problem:
        return cls(location.file, location.line, location.column, message)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


@dataclass(frozen=True)
class SpecWarning:
    """A warning about input that may have been interpreted differently than intended."""

    kind: str
    location: SourceLocation
    subject: str  # a short label, used when warnings of one kind are merged
    message: str


def merge_warnings(warnings: Iterable[SpecWarning]) -> tuple[str, ...]:
    """Return one line for each kind of warning: the first message, then the others' locations."""
    warnings_by_kind: dict[str, list[SpecWarning]] = {}
    for warning in dict.fromkeys(warnings):
        warnings_by_kind.setdefault(warning.kind, []).append(warning)
    lines = []
    for first_warning, *other_warnings in warnings_by_kind.values():
        references = []
        for other_warning in other_warnings:
            reference = f"{other_warning.subject} on line {other_warning.location.line}"
            if other_warning.location.file != first_warning.location.file:
                reference += f" of {other_warning.location.file}"
            references.append(reference)
        lines.append(
            str(Problem.from_location(first_warning.location, first_warning.message))
            + format_other_occurrences(references)
        )
    return tuple(lines)


class SpecError(Exception):
    """Raised when a spec is invalid. `problems` holds every error, in file order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(set(problems)))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def make_spec_error(location: SourceLocation, message: str) -> SpecError:
    return SpecError([Problem.from_location(location, message)])


def format_list(names: Sequence[str], max_items: int = 12, conjunction: str = "and") -> str:
    """Join `names` as "A, B and C", abbreviating those after the first `max_items` to a count."""
    if len(names) > max_items + 1:  # a single extra name is no longer than "1 more"
        return f"{', '.join(names[:max_items])} and {len(names) - max_items} more"
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)


def format_other_occurrences(occurrences: Sequence[str], max_items: int = 12) -> str:
    """Return a " (likewise ...)" suffix that lists `occurrences`, or "" if there are none."""
    if not occurrences:
        return ""
    overflow = [f"{len(occurrences) - max_items} more"] if len(occurrences) > max_items else []
    return f" (likewise {'; '.join([*occurrences[:max_items], *overflow])})"


def format_count(count: int, noun: str, plural: str = "") -> str:
    if count == 1:
        return f"{count} {noun}"
    return f"{count} {plural or noun + 's'}"


def validate_board_side(location: SourceLocation, side_length: float, suggestion: str) -> None:
    if side_length > limits.BOARD_SIDE:
        raise make_spec_error(
            location, f"the board would be {side_length / 1000:.1f} m long, over the limit of 5 m a side; {suggestion}"
        )

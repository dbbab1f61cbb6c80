"""Undo and redo history, stored as the bytes of a file before and after each edit."""

import re
from pathlib import Path
from typing import NamedTuple

from boardgen.diagnostics.errors import Problem, SpecError
from boardgen.files.encodings import detect_spec_encoding
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.studio.merge.sequences import map_line_number
from boardgen.studio.merge.specs import MergeConflict, merge_specs
from boardgen.studio.spec_sources import SpecSource

_MAX_STEPS = 1000
_BYTE_ORDER_MARK = "\ufeff"
_NEWLINE = re.compile(r"\r\n?|\n")


class HistoryStep(NamedTuple):
    path: Path
    before: bytes
    after: bytes

    def invert(self) -> HistoryStep:
        return HistoryStep(self.path, self.after, self.before)


def rebase_step(step: HistoryStep, raw: bytes, source: SpecSource) -> HistoryStep:
    """Return a step that applies the change of `step` to `raw`, the current bytes of `source`.

    External changes, encoding and line endings of `raw` are kept. Raise MergeConflict if an external
    change contradicts `step` or depends on what it removes, and YamlEditError if `raw` is unparsable.
    """
    if raw == step.before:
        return step
    try:
        old_problems = source.parse_bytes(raw).errors if step.before.strip() else ()
    except SpecError as error:
        raise _make_unreadable_error(error.problems[0]) from None

    encoding = detect_spec_encoding(raw)
    text = raw.decode(encoding, "replace")
    current_text = text.removeprefix(_BYTE_ORDER_MARK)
    newline = match[0] if (match := _NEWLINE.search(current_text)) else "\n"
    try:
        merged_text = merge_specs(_decode_text(step.before, newline), _decode_text(step.after, newline), current_text)
    except YamlEditError as error:
        raise _make_unreadable_error(old_problems[0]) if old_problems else error from None
    if not merged_text.strip():
        return HistoryStep(step.path, raw, step.after)
    try:
        merged_raw = (text.removesuffix(current_text) + merged_text).encode(encoding)
    except UnicodeError:
        raise YamlEditError(f"save {step.path.name} as UTF-8 first: {encoding} cannot hold that text") from None

    problems = _find_problems(source, merged_raw)
    if len(problems) > len(old_problems):
        old_messages = {problem.message for problem in old_problems}
        problem = min(problems, key=lambda problem: problem.message in old_messages)
        line_number = map_line_number(merged_text, current_text, problem.line)
        raise MergeConflict(line_number, f"depends on this edit ({problem.message})")
    return HistoryStep(step.path, raw, merged_raw)


def _make_unreadable_error(problem: Problem) -> YamlEditError:
    return YamlEditError(f"fix line {problem.line} of {Path(problem.file).name} first: {problem.message}")


def _decode_text(raw: bytes, newline: str) -> str:
    """Return the text of `raw` without a byte order mark, and with each line ended by `newline`."""
    return _NEWLINE.sub(newline, raw.decode(detect_spec_encoding(raw)).removeprefix(_BYTE_ORDER_MARK))


def _find_problems(source: SpecSource, raw: bytes) -> tuple[Problem, ...]:
    try:
        return source.parse_bytes(raw).errors
    except SpecError as error:
        return error.problems


class History:
    """The undo and redo stacks. The last step of each is applied next."""

    def __init__(self) -> None:
        self.undo_stack: list[HistoryStep] = []
        self.redo_stack: list[HistoryStep] = []
        self.last_conflict: tuple[HistoryStep, bytes] | None = None  # the rejected step, and its file's bytes

    def record_step(self, step: HistoryStep) -> None:
        self.undo_stack = [*self.undo_stack[1 - _MAX_STEPS :], step.invert()]
        self.redo_stack = []
        self.last_conflict = None

    def pop_conflicting_step(self, steps: list[HistoryStep], raw: bytes) -> HistoryStep | None:
        """Pop the last of `steps` if the previous request failed on that step with the same content `raw`."""
        is_repeated = self.last_conflict == (steps[-1], raw)
        self.last_conflict = None
        return steps.pop() if is_repeated else None

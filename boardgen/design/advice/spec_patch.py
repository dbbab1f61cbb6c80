"""Converts advice to a line patch that is stored in the report, and applies it to the spec."""

import difflib
import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from boardgen.design.advice.changes import Candidate
from boardgen.diagnostics.errors import SpecError, format_count
from boardgen.files.atomic_writes import replace_file
from boardgen.files.encodings import decode_spec_lines, detect_spec_encoding
from boardgen.model.game import Game
from boardgen.spec.rewriting import compute_fingerprint, encode_and_verify, rewrite_spec_text
from boardgen.spec.yaml.parser import read_spec_bytes
from boardgen.spec.yaml.patching import YamlEditError


def _compute_digest(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()[:16]


def make_patch(candidate: Candidate) -> dict[str, Any] | None:
    """Return the patch for `candidate`, or None if the spec is missing or cannot be rewritten."""
    try:
        raw = read_spec_bytes(Path(candidate.original.location.file))
        old_lines = decode_spec_lines(raw)
        new_lines = rewrite_spec_text("".join(old_lines), candidate.original, candidate.game).splitlines(keepends=True)
    except YamlEditError, SpecError, UnicodeError:
        return None
    opcodes = difflib.SequenceMatcher(None, old_lines, new_lines, autojunk=False).get_opcodes()
    hunks = [
        [start, end, new_lines[new_start:new_end]] for tag, start, end, new_start, new_end in opcodes if tag != "equal"
    ]
    return {"before": _compute_digest(raw), "after": compute_fingerprint(candidate.game), "lines": hunks}


def apply_patch(spec_path: Path, report_path: Path, advice_number: int, load: Callable[[bytes], Game]) -> list[str]:
    """Apply advice `advice_number` and return the diff. Raise YamlEditError if it is missing or stale."""
    raw = read_spec_bytes(spec_path)
    lines = decode_spec_lines(raw)
    diff_lines: list[str] = []
    try:
        patch = _read_patch(report_path, advice_number)
        if patch["before"] != _compute_digest(raw):
            raise YamlEditError(f"{spec_path.name} is not as it was at that playtest; run `boardgen playtest` again")
        for start, end, new_lines in reversed(patch["lines"]):
            diff_lines[:0] = [*(f"-{line}" for line in lines[start:end]), *(f"+{line}" for line in new_lines)]
            lines[start:end] = new_lines
        patched_bytes = encode_and_verify("".join(lines), detect_spec_encoding(raw), patch["after"], load)
    except LookupError, TypeError, ValueError:
        raise YamlEditError(f"{report_path} is not a playtest of this version; run `boardgen playtest` again") from None
    if not replace_file(spec_path, raw, patched_bytes):
        raise YamlEditError(f"{spec_path.name} changed just now; run `boardgen playtest` again")
    return [line.rstrip() for line in diff_lines]


def _read_patch(report_path: Path, advice_number: int) -> dict[str, Any]:
    if not report_path.is_file():
        raise YamlEditError(
            f"there is no {report_path}; run `boardgen playtest` first, or name its folder with --report"
        )
    data = json.loads(report_path.read_bytes())
    if "missions" in data:
        raise YamlEditError("that is the playtest of a campaign; name a mission's file, and its folder with --report")
    advice = data["advice"]
    if advice_number > len(advice):
        raise YamlEditError(f"the playtest has {format_count(len(advice), 'piece')} of advice")
    patch: dict[str, Any] | None = advice[advice_number - 1]["edit"]
    if not patch:
        raise YamlEditError("the spec is written in a way that cannot be changed alone; paste the lines instead")
    return patch

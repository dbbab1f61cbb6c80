"""Loads the current contents of the spec's file, and of each mission file of a campaign."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from boardgen.diagnostics.errors import Problem, SpecError
from boardgen.files.file_resolver import FileResolver
from boardgen.loading import PartialSpec, load_partial_spec
from boardgen.model.map import Patrol
from boardgen.spec.sections.campaign import make_mission_resolver
from boardgen.spec.yaml.parser import read_spec_bytes
from boardgen.studio.boards import make_editable_board
from boardgen.studio.canvas.transform import CanvasTransform


def compute_digest(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()


def make_internal_error_problem(path: Path, reason: str) -> Problem:
    return Problem(str(path), 1, 1, f"boardgen failed on this spec: {reason}")


@dataclass(frozen=True)
class SpecSource:
    """One spec file. While it has errors, `parsed` keeps its last error-free version."""

    path: Path
    resolver: FileResolver
    campaign: PartialSpec | None = None
    raw: bytes = b""
    parsed: PartialSpec | None = None
    errors: tuple[Problem, ...] = ()
    transform: CanvasTransform = field(default_factory=CanvasTransform)

    @property
    def is_complete(self) -> bool:
        """Whether the spec has no errors and no missing parts, so that it would load."""
        return bool(self.parsed and not self.errors and not self.parsed.incomplete_errors)

    @property
    def has_canvas(self) -> bool:
        """Whether the spec has a map to draw on, even an empty one."""
        parsed = self.parsed
        return parsed is not None and make_editable_board(parsed.game.map).has_canvas(bool(parsed.incomplete_errors))

    def parse_bytes(self, raw: bytes, known_patrols: Sequence[Patrol] = ()) -> PartialSpec:
        return load_partial_spec(self.path, raw, self.resolver, self.campaign, known_patrols)

    def parse_strictly(self, raw: bytes) -> PartialSpec:
        """Parse `raw`, and raise SpecError for any error other than an incomplete map."""
        parsed = self.parse_bytes(raw)
        if parsed.errors:
            raise SpecError(parsed.errors)
        return parsed

    def with_content(self, raw: bytes, parsed: PartialSpec, may_rescale: bool = False) -> SpecSource:
        source = replace(self, raw=raw, parsed=parsed, errors=())
        board = make_editable_board(parsed.game.map)
        if board.can_reuse_transform(self.transform, may_rescale):
            return source
        return replace(source, transform=board.make_transform(parsed.game, source.is_complete))

    def reload_file(self, may_rescale: bool) -> SpecSource:
        raw = b""
        try:
            raw = read_spec_bytes(self.path)
            source = self.with_content(raw, self.parse_strictly(raw), may_rescale)
        except SpecError as error:
            return replace(self, raw=raw, errors=error.problems)
        except Exception as error:  # keep the studio running, since the next save may fix the error
            return replace(self, raw=raw, errors=(make_internal_error_problem(self.path, repr(error)),))
        if source.parsed and not (self.parsed and self.parsed.game.nodes) and not source.transform.inferred_positions:
            # The first load of a map sets the scale of its canvas.
            game = source.parsed.game
            return replace(source, transform=make_editable_board(game.map).make_transform(game, source.is_complete))
        return source


def read_sources(
    spec_path: Path, allowed_directories: Iterable[Path], previous_sources: dict[str, SpecSource], may_rescale: bool
) -> dict[str, SpecSource]:
    """Return the sources by mission name. The root spec comes first, with the key ""."""
    resolver = FileResolver(spec_path.parent, tuple(allowed_directories))
    root_source = replace(previous_sources.get("", SpecSource(spec_path, resolver)), resolver=resolver).reload_file(
        may_rescale
    )
    sources = {"": root_source}
    for name, path in (
        root_source.parsed.mission_paths if root_source.parsed and root_source.raw.strip() else {}
    ).items():
        mission_resolver = make_mission_resolver(path, resolver)
        source = replace(
            previous_sources.get(name, SpecSource(path, mission_resolver)),
            path=path,
            resolver=mission_resolver,
            campaign=root_source.parsed,
        )
        sources[name] = source.reload_file(may_rescale)
    return sources

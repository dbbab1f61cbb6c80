"""The generator's options, their validation, and its result and error types."""

from dataclasses import dataclass
from pathlib import Path

from boardgen.diagnostics.errors import format_list
from boardgen.model.mission import Difficulty
from boardgen.model.theme import THEMES
from boardgen.simulation.difficulty import DIFFICULTY_RANGES

MECHANICS = ("keys", "hides", "cameras", "vents", "dogs", "coins")  # in campaign order
MIN_NODES = 8
MAX_NODES = 72
MAX_MISSIONS = 8


class GenerationError(Exception):
    """The options cannot be satisfied. The message names the option, and suggests an alternative."""


@dataclass(frozen=True)
class GeneratorOptions:
    seed: int = 1
    node_count: int = 24
    difficulty: Difficulty = "normal"
    mechanics: tuple[str, ...] = ("keys", "hides")
    theme: str | None = None  # None selects a theme by the seed
    mission_count: int | None = None  # None for a single mission
    source: Path | None = None  # an existing map to add guards and mechanics to

    @property
    def cli_flags(self) -> str:
        """The `boardgen generate` flags that reproduce these options."""
        flags = [f"--seed {self.seed}"]
        if not self.source:
            flags.append(f"--nodes {self.node_count}")
        flags.append(f"--difficulty {self.difficulty}")
        flags.append(f"--with {','.join(self.mechanics) or 'none'}")
        if self.theme:
            flags.append(f"--theme {self.theme}")
        if self.mission_count:
            flags.append(f"--missions {self.mission_count}")
        return " ".join(flags)


@dataclass(frozen=True)
class GeneratorResult:
    files: dict[str, str]  # text by path relative to the spec's directory; the spec is first
    summaries: tuple[str, ...]  # a line for each mission
    warnings: tuple[str, ...] = ()


def compute_min_node_count(mechanics: tuple[str, ...]) -> int:
    """Return the smallest node count at which all `mechanics` can affect the solution."""
    return max(MIN_NODES, 2 * len(mechanics) + 4)


def validate_options(options: GeneratorOptions) -> None:
    if unknown_mechanics := [f"'{name}'" for name in options.mechanics if name not in MECHANICS]:
        raise GenerationError(
            f"there is no mechanic {format_list(unknown_mechanics, conjunction='or')}; "
            f"choose from {format_list(MECHANICS)}"
        )
    if options.difficulty not in DIFFICULTY_RANGES:
        raise GenerationError(
            f"the difficulty is {format_list(list(DIFFICULTY_RANGES), conjunction='or')}, not '{options.difficulty}'"
        )
    if options.theme is not None and options.theme not in THEMES:
        raise GenerationError(
            f"there is no theme '{options.theme}'; choose {format_list(list(THEMES), conjunction='or')}"
        )
    if options.source:
        if options.mission_count is not None:
            raise GenerationError("a map of your own makes one mission; leave out --missions")
        if options.theme:
            raise GenerationError("a map of your own keeps its theme; leave out --theme")
        return
    if not MIN_NODES <= options.node_count <= MAX_NODES:
        raise GenerationError(f"a mission can have {MIN_NODES} to {MAX_NODES} nodes, not {options.node_count}")
    if options.node_count < (min_node_count := compute_min_node_count(options.mechanics)):
        raise GenerationError(
            f"{format_list(options.mechanics)} cannot all matter on {options.node_count} nodes; "
            f"ask for {min_node_count} nodes or more, or for fewer mechanics"
        )
    if options.mission_count is not None and not 2 <= options.mission_count <= MAX_MISSIONS:
        raise GenerationError(f"a campaign can have 2 to {MAX_MISSIONS} missions, not {options.mission_count}")

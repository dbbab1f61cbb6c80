"""Proves whether a mission can be won unseen, in each of its set-ups."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from boardgen.diagnostics.errors import format_count, format_list
from boardgen.engine.stars import compute_par_rounds
from boardgen.model.mission import Difficulty, Mission
from boardgen.routing.mission_queries import ParBySetup
from boardgen.solver.explanations import explain_always_seen, explain_unwinnable
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.result import SearchResult, Solution
from boardgen.solver.solve import find_unseen_win

type ProofStatus = Literal["no way", "by cards", "always seen", "unknown", "unseen win"]
CARD_MODE_MESSAGE = "cards make each game differ, so the mission has no proof, par or solution"


@dataclass(frozen=True)
class Proof:
    status: ProofStatus
    message: str  # without an initial capital or a final period
    solution: Solution | None = None
    par: int | None = None  # in rounds; None if there is no `solution`

    @property
    def is_warning(self) -> bool:
        return self.status in ("no way", "always seen", "unknown")


@dataclass(frozen=True)
class MissionProofs:
    """The proofs of all set-ups of a mission. `solution` and `par` are those of the normal set-up."""

    by_setup: Mapping[Difficulty, Proof]  # "normal" is first; empty if the mission has no mission page

    @property
    def solution(self) -> Solution | None:
        return self.by_setup["normal"].solution if self.by_setup else None

    @property
    def par(self) -> int | None:
        return self.par_by_difficulty.get("normal")

    @property
    def par_by_difficulty(self) -> ParBySetup:
        return {difficulty: proof.par for difficulty, proof in self.by_setup.items() if proof.par}

    def format_message(self, difficulty: Difficulty) -> str:
        """Return the message of the proof for `difficulty`, naming the set-up unless it is the normal one."""
        message = self.by_setup[difficulty].message
        return message if difficulty == "normal" else f"in the {difficulty} set-up, {message}"


def prove_all_setups(mission: Mission) -> MissionProofs:
    if not mission.has_mission_page:
        return MissionProofs({})
    variants: dict[Difficulty, Mission] = {"normal": mission, **mission.alternate_setups}
    return MissionProofs({difficulty: prove_mission(variant) for difficulty, variant in variants.items()})


def prove_mission(mission: Mission, result: SearchResult | None = None) -> Proof:
    """Return the proof for `mission`. Pass `result` to reuse an earlier search."""
    player_graph = PlayerGraph(mission)
    if reason := explain_unwinnable(mission, player_graph):
        return Proof("no way", f"the mission cannot be won: {reason}")
    if mission.map.patrols and not mission.has_arrow_mode:
        return Proof("by cards", format_card_mode_message(mission))
    result = result or find_unseen_win(mission, player_graph=player_graph)
    if result.winning_path:
        solution = Solution(result.winning_path, tuple(result.throws.items()), result.is_complete)
        par = compute_par_rounds(solution.round_count, mission.round_limit)
        return Proof("unseen win", format_solution_message(solution), solution, par)
    if result.is_complete:
        return Proof(
            "always seen", f"the mission cannot be won unseen: {explain_always_seen(mission, result, player_graph)}"
        )
    return Proof(
        "unknown",
        "the search for an unseen win was cut short before it found one, so there is no proof either way; "
        "use fewer items, goals or noises, or patrols whose lengths share factors",
    )


def format_card_mode_message(mission: Mission) -> str:
    return f"{CARD_MODE_MESSAGE}; with {format_arrow_mode_settings(mission)}, boardgen looks for them"


def format_arrow_mode_settings(mission: Mission) -> str:
    """Return the spec settings that would enable arrow mode in `mission`, which has only card mode."""
    is_missing_by_setting = {
        "`arrows: true`": not mission.map.has_arrows,
        "`play: both`": mission.rules.play == "cards",
    }
    return format_list([setting for setting, is_missing in is_missing_by_setting.items() if is_missing])


def format_solution_message(solution: Solution) -> str:
    message = f"the mission can be won unseen in {format_count(solution.round_count, 'round')}"
    if solution.is_shortest:
        return f"{message}, and in no fewer"
    return f"{message}; the search for a shorter win was cut short"

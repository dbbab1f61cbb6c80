"""The template of every sentence in a playtest's findings, by code. `formatting` describes the syntax."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, unique
from typing import Any

from boardgen.report.findings.formatting import expand_template, format_sentence
from boardgen.solver.proof import CARD_MODE_MESSAGE

_MODE = "{play_mode:?with {play_mode}, }"  # `play_mode` is None if the kit has only one
_NEXT = "next: {is_for_cards:?for play with cards, }"
_NO_ADVICE = "{has_tried_changes:?; none of the small changes that were tried helps}"
_NO_WIN = "{is_proven:?cannot be won{is_winnable:? unseen}|may have no unseen win}"
_WIN_RATES = "a careful player wins {careful:percent} and a careless one {careless:percent}"


@unique
class Code(Enum):
    """A sentence's template, without its initial capital and final period. Member names are public: see `slug`."""

    # Verdicts
    WORKS = "this mission works{is_arrows_only:? with arrows}"
    UNWINNABLE = "this mission cannot be won"
    UNWINNABLE_WITH_ARROWS = "this mission cannot be won with arrows"
    NEVER_SEEN = _MODE + "this mission is trivial: one of the shortest ways to win is never seen"
    TRIVIAL = _MODE + "this mission is trivial: a player who ignores the guards mostly wins"
    TOO_HARD = _MODE + "this mission is very hard, even for a careful player"
    WIN_ALWAYS_SEEN = _MODE + "this mission cannot be won unseen"
    WIN_UNKNOWN = _MODE + "this mission may have no unseen win"
    TARGET_MISSED = _MODE + "this mission is {difficulty}, not {target}"
    DULL = "this mission can be won, but it is dull: {reasons}"
    DULLNESS_REASONS = (
        "{has_one_route:?there is only one route, so the player has no choice to make, and }"
        "{has_short_detour:?staying unseen costs only {added_rounds:#round}, and }"
        "{part:?nothing but {part}|no one part} matters"
    )
    WORKS_EXCEPT_SETUP_WIN = "this mission works, but its {setup} set-up " + _NO_WIN
    WORKS_EXCEPT_SETUP_DIFFICULTY = (
        "this mission works, but its {setup} set-up is not clearly {should_be_harder:?harder|easier}"
    )
    NO_GUARDS = "no games were played, since the mission has no guards"
    NO_OBJECTIVE = "no games were played, since the map lacks a start or a goal"
    NOTHING_TO_PLAY = "there is nothing to play"
    PLAYTEST_REQUIREMENTS = "a playtest needs `patrols`, or an automa with a `queue`"
    SEARCH_EXHAUSTED = "every line of play was searched"
    WIN_FOUND = "a search found a win in {rounds:#round}"
    WIN_RATES = _WIN_RATES
    CURRENT_DIFFICULTY = "as it stands, with {play_mode}, " + _WIN_RATES + ", which counts as {difficulty}"

    # Next steps
    NEXT_PRINT = "next: print it, and play it with people"
    NEXT_CHANGE = (
        _NEXT + "{changes}{is_insufficient:?; that is not enough, but it is the best that was found}"
        "{is_dull:?; that cures it, but leaves it dull}"
    )
    NEXT_MAKE_HARDER = _NEXT + "add a patrol, or lead one across the way" + _NO_ADVICE
    NEXT_MAKE_EASIER = _NEXT + "add a way round the guards" + _NO_ADVICE
    NEXT_ADD_ROUTE = "next: add a second way to the goal, with a patrol of its own, or a key that has to be fetched"
    NEXT_ADD_DETOUR = "next: lead a patrol across the shortest way, or add a key that has to be fetched"
    NEXT_SIMPLIFY = (
        "next: use fewer items, goals or noises, or patrols whose lengths share factors, so that the search can end"
    )
    NEXT_RAISE_ROUNDS = "next: raise `rounds`"
    NEXT_OPEN_ROUTE = "next: open a way to the goal and out again"
    NEXT_MOVE_CAMERA = "next: move a camera, or add a way round it"
    NEXT_ADD_PATROLS = "next: add `patrols`"
    NEXT_ADD_ROLES = "next: give one {space_type} `role: start` and one `role: goal`"
    NEXT_CHANGE_SETUP = "next: change that set-up"
    NEXT_SWAP_MISSIONS = "next: swap them, unless you want a rest there"

    # The scope of the results
    ARROWS_BY_DEFAULT = "a finding is for play with arrows, unless it names cards"
    PARTIAL_RESULTS = "the exact results are partial"
    TOO_MANY_STATES = "the mission has too many states to search them all"
    PERIOD_TOO_LONG = "the patrols repeat only every {rounds:,} rounds, which is too long to search"
    NO_PROOF_WITH_CARDS = CARD_MODE_MESSAGE
    RESULT_WITH_ARROWS = (
        "with {settings}, where guards see all round, "
        "{rounds:?an unseen win would take {rounds:#round}|the search finds no unseen win}"
    )

    # A mission's proof. The solver writes `reason` and `explanation`, which `check` also prints.
    PROOF_UNWINNABLE = "the mission cannot be won: {reason}"
    PROOF_ALWAYS_SEEN = "the mission cannot be won unseen: {reason}"
    PROOF_UNKNOWN = "{explanation}"
    PROOF_WIN = (
        "the mission can be won unseen in {rounds:#round}"
        "{is_shortest:?, and in no fewer|; the search for a shorter win was cut short}"
    )
    COINS_THROWN = "the printed solution throws {count:#coin}"
    PAR = "par is {par}"
    UNGUARDED_WIN = "with no guards or cameras, {rounds:#round} would do"

    # Solution metrics
    ADDED_ROUNDS = "staying unseen adds {added_rounds:#round} to the {unguarded_rounds} that a win takes at least"
    TOO_MANY_WINS = "the unseen wins were too many to compare"
    ONE_ROUTE = "the unseen wins of up to {max_rounds} rounds take {is_complete:?only|at least} one route"
    SEVERAL_ROUTES = (
        "the unseen wins of up to {max_rounds} rounds take {is_complete:?|at least }{count} different routes"
    )
    ROUTE_NODES = "route {number} goes {route:spaced}"
    STEPS_BACK = "a shortest unseen win needs {count:?at least {count:#step}|no step} back"
    WAITS = "the plainest one waits for {count:#round}"
    CLOSE_PASSES = "in every shortest unseen win, at least {count:#round ends/rounds end} within one step of a guard"
    TIGHTEST_MOMENT = (
        "the {is_tied:?first of the tightest moments|tightest moment} is round {round_number}, "
        "when a player on {node} {slack:?can spare only {slack:#round}|cannot spare a round}"
    )
    TIGHT_MOVES = "of the {move_count} moves, {count} are just as tight"
    MAP_USAGE = "wins of up to {max_rounds} rounds use {count} of the {node_count} {is_hex:?hexes|nodes}"
    UNUSED_NODES = "none of them goes to {nodes:or 8}"
    REDUNDANT_PARTS = "the shortest unseen win is just as long without {parts:or}"
    SIGNIFICANT_PARTS = "without {parts:or}, the shortest unseen win takes {rounds:#round}"
    REQUIRED_PARTS = "without {parts:or}, there is no {is_winnable:?unseen win|win at all}"
    UNDECIDED_PARTS = "the search could not tell what happens without {parts:or}"
    PARTS_TESTED_SEPARATELY = "each was taken away alone"
    UNUSED_ITEM = "the {item} opens no lock and switches off no camera"

    # Set-ups
    SETUP_WIN = "the {setup} set-up has an unseen win in {rounds:#round}"
    SETUP_NO_WIN = "the {setup} set-up " + _NO_WIN
    SETUP_DIFFICULTY = "its difficulty is {score:percent}, against {normal_score:percent} for the normal one"
    SETUP_DIFFERS = "it is {is_harder:?harder|easier}, {is_intended:?as it should be|so change it}"
    SETUP_TIED = "these games show no clear difference, so change it, or play more games"
    FOLLOW_NORMAL_SETUP = "make it more like the normal one, which has an unseen win"
    FIX_NORMAL_SETUP = "mend the normal one first"

    # Coverage, alerts and catches
    BLIND_SPOTS = "no patrolling guard {has_cameras:?or camera }ever sees {nodes:or 8}"
    BLIND_SPOTS_WITH_CARDS = "none of {rounds:,} calm rounds ended with {nodes:or 8} in sight"
    MOST_WATCHED = "most watched, at the end of {coverage:percent} of calm rounds: {nodes:and 8}"
    UNANSWERED_ALERTS = "no guard ever comes to a camera's alert on {nodes:or 8}"
    EXTEND_PATROL = "lead a patrol through there, so that being seen there is a danger"
    EXPIRING_ALERTS = "a camera's alert can run out before a guard comes to {nodes:and 8}"
    SUFFICIENT_COUNTDOWN = "`countdown: {countdown}` would be long enough there"
    MOST_CAUGHT = "with {play_mode}, a careful player is caught most on {nodes:and 8}"
    CATCH_FRACTION = "that is {fraction:percent} of {count:#catch/catches}"

    # An automa's queue
    QUEUE_NOT_PLAYED = "the queue was not played"
    ADD_CHANCE_COLUMN = "give its cards a `chance` column: how likely each trigger is in one turn, like 30%"
    EVICTION_RATE = "{rate:percent} of {pile} cards are pushed out of the queue unplayed"
    EVICTION_RATE_WITH_LIMIT = "with `limit: {limit}`, {rate:percent} would be"
    MEAN_WAIT = "the rest wait {turns:.1f} turns on average"
    INCONSISTENT_CHANCES = "cards with one trigger have different chances: {triggers:and 8}"
    OFTEN_EVICTED = "pushed out at least as often as played: {cards:and 8}"

    # Campaigns
    CAMPAIGN_WORKS = "no mission has a fault"
    MISSION_PROBLEM = "mission {number}: {problem:capitalized}"
    MISSION_EASIER = "mission {later} is easier than mission {earlier}"
    MISSION_DIFFICULTY = "its difficulty is {score:percent}, against {earlier_score:percent}"
    MISSIONS_TIED = "these games show no clear difference between missions {pairs:pairs}"
    MISSIONS_INCOMPARABLE = (
        "missions {pairs:pairs} cannot be compared, since one is judged with arrows and the other with cards"
    )
    DIFFICULTY_INCREASES = "each mission is harder than the one before"
    ALL_MISSIONS_SOLVED = "every mission has an unseen win"
    UNSOLVED_MISSIONS = "the kit prints no solution for {is_plural:?missions|mission} {numbers:and}"

    @property
    def slug(self) -> str:
        """The `code` in playtest.json, such as "too-hard"."""
        return self.name.lower().replace("_", "-")

    def bind(self, **values: Any) -> Message:
        return Message(self, values)


@dataclass(frozen=True)
class Message:
    """A code and the values of its template. As a value of another message, it is formatted as a clause."""

    code: Code
    values: Mapping[str, Any]

    def __format__(self, format_spec: str) -> str:
        return expand_template(self.code.value, self.values)

    @property
    def sentence(self) -> str:
        return format_sentence(format(self))

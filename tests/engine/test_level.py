"""Tests that a level is plain data, and that the engine plays it with only the standard library."""

import ast
import random
import subprocess
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from boardgen.engine import Level, apply_move, create_initial_state, get_legal_moves, load_level
from boardgen.engine.events import GuardsTurnEnded, PlayerTurnEnded, RoundEnded
from boardgen.simulation.dealer import make_dealer
from tests.support.levels import SEEDS, build_test_level, make_spec_strategy
from tests.support.mixed_missions import generate_mixed_hex_mission, generate_mixed_mission
from tests.support.project_files import BANK_PATH, ROOT

PHASE_TYPES = (PlayerTurnEnded, GuardsTurnEnded, RoundEnded)
STANDALONE_SCRIPT = """
import sys
sys.path.insert(0, sys.argv[1])
from boardgen.engine import Level, apply_move, create_initial_state, load_level
level = load_level(Level.from_json(sys.stdin.read()))
print(apply_move(level, create_initial_state(level), level.start, lambda deck: level.decks[deck][0])[1])
print([name for name in sys.modules if name.startswith("boardgen.") and not name.startswith("boardgen.engine")])
"""


def play_random_game(level, seed, report_phases=False):
    """Return the state and the typed events of each round of a game with random moves."""
    rng, dealer = random.Random(seed), make_dealer(level, seed)
    state = create_initial_state(level)._replace(lives=9)
    rounds = []
    while not state.outcome and len(rounds) < 60:
        move = rng.choice(get_legal_moves(level, state))
        state, events = apply_move(level, state, move, dealer.draw_card, report_phases)
        rounds.append((state, [(type(event), event) for event in events]))
    return rounds


@settings(max_examples=16)
@given(spec=make_spec_strategy(generate_mixed_mission) | make_spec_strategy(generate_mixed_hex_mission), seed=SEEDS)
def test_level_from_json_is_equal_and_gives_same_events(spec, seed):
    for play_mode in ("arrows", "cards"):
        level = build_test_level(spec, play_mode)
        decoded_level = Level.from_json(level.data.to_json())
        assert decoded_level == level.data
        assert play_random_game(load_level(decoded_level), seed) == play_random_game(level, seed)


@given(play_mode=st.sampled_from(["arrows", "cards"]), seed=SEEDS)
def test_phase_events_hold_states_and_change_nothing_else(play_mode, seed):
    level = build_test_level(BANK_PATH.read_text("utf-8"), play_mode)
    for expected, (state, events) in zip(
        play_random_game(level, seed), play_random_game(level, seed, True), strict=True
    ):
        assert (state, [entry for entry in events if entry[0] not in PHASE_TYPES]) == expected
        assert tuple(kind for kind, _ in events if kind in PHASE_TYPES) in (PHASE_TYPES, PHASE_TYPES[:1])
        assert events[-1][1].state == state


def test_engine_plays_level_without_site_packages():
    level = build_test_level(BANK_PATH.read_text("utf-8"), "cards")
    _, events = apply_move(level, create_initial_state(level), level.start, lambda deck: level.decks[deck][0])
    command = [sys.executable, "-I", "-S", "-c", STANDALONE_SCRIPT, ROOT]
    result = subprocess.run(command, input=level.data.to_json(), capture_output=True, text=True, check=True)
    assert result.stdout.splitlines() == [str(events), "[]"]


def test_engine_imports_only_standard_library_and_itself():
    modules = set()
    for file_path in ROOT.glob("boardgen/engine/**/*.py"):
        for node in ast.walk(ast.parse(file_path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module)
    external_modules = {name.partition(".")[0] for name in modules if not name.startswith("boardgen.engine")}
    assert set() < external_modules <= sys.stdlib_module_names

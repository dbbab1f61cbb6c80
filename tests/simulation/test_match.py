"""Test playing a game through the public `Match` API."""

import gc
import weakref
from unittest.mock import Mock

import pytest

import boardgen
from boardgen.engine import apply_move, create_initial_state
from boardgen.routing.arrows import Arrow, compute_routing
from boardgen.routing.level_compiler import build_arrow_level
from boardgen.simulation import levels
from boardgen.simulation.dealer import make_dealer
from tests.support.project_files import MUSEUM_PATH
from tests.support.rulebook_specs import ARROWS_ONLY, CAMERAS_ONLY, HEX_FLOOR, YARD_SPEC

HALL_SPEC = """
nodes: {S: {role: start}, A: , B: , C: , D: , G: {role: goal}}
paths: [[S, A, 3], [A, B, 1], [B, C, 1], [C, D, 3], [D, G, 3]]
patrols: {red: [C]}
rules: {vision: 2, countdown: 2, lives: 2}
"""
CROSS_SPEC = """
layout: exact
nodes: {X: [0, 0], N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0], F: [2, 0]}
paths: [[X, N, 1], [X, E, 1], [X, S, 1], [X, W, 2], [E, F, 1]]
patrols: {red: {beat: [W, X, E]}, blue: {beat: [N, X, S]}}
rules: {vision: 3}
"""


def test_match_reports_sighting_chase_catch_and_head_start(write_file):
    match = boardgen.Match(write_file(HALL_SPEC))
    first_round = match.play("A")
    assert (first_round.seen, first_round.curiosity, first_round.guards[0].node, first_round.caught) == (
        True,
        "A",
        "B",
        False,
    )
    catch_round = match.play()
    assert (catch_round.caught, catch_round.lives, catch_round.alert, catch_round.countdown) == (True, 1, "A", 2)
    head_start_rounds = [match.play(), match.play("B")]
    assert [(result.guards[0].node, result.caught, result.head_start) for result in head_start_rounds] == [
        ("A", False, 1),
        ("A", False, 0),
    ]
    assert match.play("C").guards[0].node == "B"
    escape_rounds = [match.play("D"), match.play("G")]
    assert [(result.alert, result.countdown) for result in escape_rounds] == [("C", 1), (None, 0)]
    assert escape_rounds[-1].loot
    match.play("D")
    assert (match.play("C").outcome, match.moves) == ("lost", ())
    with pytest.raises(ValueError, match="over"):
        match.play()


@pytest.mark.slow
def test_reported_unseen_round_trip_wins_match(tmp_path):
    spec = MUSEUM_PATH.with_name("tiny.yaml")
    trip, match = boardgen.playtest(spec, tmp_path, games=1).facts["unseen_round_trip"], boardgen.Match(spec)
    rounds = [match.play(destination) for destination in trip[1:]]
    assert [result.outcome for result in rounds] == [None] * (len(trip) - 2) + ["won"]
    assert not any(result.seen for result in rounds)


@pytest.mark.slow
def test_match_is_deterministic_for_seed():
    game = boardgen.load(MUSEUM_PATH)

    def play_match(seed):
        match = boardgen.Match(game, "cards", seed=seed)
        return [match.play() for _ in range(20)]

    assert play_match(1) == play_match(1) != play_match(2)
    assert any(guard.card for result in play_match(1) for guard in result.guards)


def test_match_supports_coin_throws_and_reports_inventory(write_file):
    match = boardgen.Match(write_file(YARD_SPEC))
    assert (match.moves, match.throws, match.round.coins) == (("S", "A", "K"), ("A",), 3)
    with pytest.raises(ValueError, match="cannot throw to 'K'; use A"):
        match.play(throw="K")
    with pytest.raises(ValueError, match="who throws a coin stays"):
        match.play("A", throw="A")
    result = match.play(throw="A")
    assert (result.player, result.coins, result.noise, result.guards[0].node) == ("S", 2, "A", "N")
    match.play(throw="A")
    match.play(throw="A")
    assert match.throws == ()
    with pytest.raises(ValueError, match="no coin"):
        match.play(throw="A")
    match = boardgen.Match(write_file(CAMERAS_ONLY))
    assert match.round.items == {"pass"}
    rounds = [match.play(destination) for destination in "KHKGKS"]
    assert (rounds[0].items, rounds[-1].goals) == ({"pass", "fuse"}, ("H", "G"))
    assert [result.loot for result in rounds] == [False] * 3 + [True] * 3


def test_match_rejects_illegal_move_mode_and_missing_start(write_file):
    with pytest.raises(ValueError, match="cannot move to 'S'; use R, E or Q"):
        boardgen.Match(MUSEUM_PATH).play("S")
    with pytest.raises(ValueError, match="played with cards"):
        boardgen.Match(write_file(HEX_FLOOR.replace("arrows: true", "arrows: false")), "arrows")
    with pytest.raises(ValueError, match="played with arrows"):
        boardgen.Match(write_file(ARROWS_ONLY), "cards")
    with pytest.raises(boardgen.SpecError, match="role: start"):
        boardgen.Match(write_file(CROSS_SPEC))


def test_guard_follows_printed_arrow_instead_of_routing_table():
    game = boardgen.load(MUSEUM_PATH)
    routing = compute_routing(game.mission)
    arrows = tuple(
        Arrow("D", "E", "purple") if arrow == Arrow("D", "C", "purple") else arrow for arrow in routing.arrows
    )
    level = build_arrow_level(game.mission, type(routing)(routing.table, arrows, routing.pips))
    assert apply_move(level, create_initial_state(level), "R", make_dealer(level, 0).draw_card)[0].guards[0].node == "E"


def test_layout_and_proof_are_cached_until_game_is_freed(write_file, monkeypatch):
    monkeypatch.setattr(levels, "lay_out_map", Mock(wraps=levels.lay_out_map))
    monkeypatch.setattr(levels, "prove_mission", Mock(wraps=levels.prove_mission))
    game = boardgen.load(write_file(YARD_SPEC))
    assert boardgen.Match(game, "cards").play() == boardgen.Match(game, "cards").play()
    assert levels.get_cached_par(game) == levels.get_cached_par(game)
    assert (levels.lay_out_map.call_count, levels.prove_mission.call_count) == (1, 1)
    level_reference = weakref.ref(levels.get_cached_level(game, "cards"))
    levels.lay_out_map.reset_mock()  # its call history refers to `game`
    del game
    gc.collect()
    assert level_reference() is None


def test_match_reads_changed_spec_file_again(write_file):
    assert boardgen.Match(write_file(HALL_SPEC)).round.lives == 2
    assert boardgen.Match(write_file(HALL_SPEC.replace("lives: 2", "lives: 3"))).round.lives == 3

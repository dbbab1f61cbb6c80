"""Tests that a game played in the studio matches the engine and explains each guard's move."""

import random

import pytest
from playwright.sync_api import expect

import boardgen
from boardgen.simulation.levels import build_level, get_cached_level
from boardgen.solver.proof import MissionProofs, prove_all_setups
from boardgen.studio.preview.interactive_game import replay_moves
from boardgen.studio.request_body import BadRequest, RequestBody
from tests.support.project_files import BANK_PATH, MUSEUM_PATH

NIGHT_MARKET = MUSEUM_PATH.with_stem("night-market")
NO_PROOFS = MissionProofs({})


def get_game_state(game, level, moves, proofs=NO_PROOFS, **request_fields):
    return replay_moves(game, proofs, level, RequestBody({"seed": "7", "moves": moves, **request_fields}))


@pytest.mark.slow
@pytest.mark.parametrize("play_mode", ["arrows", "cards"])
@pytest.mark.parametrize("name", ["night-market", "ice-station", "foundry"])
def test_random_game_matches_engine_and_explains_every_guard(name, play_mode):
    game = boardgen.load(MUSEUM_PATH.with_stem(name))
    level = get_cached_level(game, play_mode)
    match = boardgen.Match(game, play_mode, seed=7)
    rng = random.Random(name)
    moves = []
    game_state = get_game_state(game, level, moves)
    while game_state["moves"] and len(moves) < 30:
        assert [move["to"] for move in game_state["moves"]] == [*match.moves, *match.throws]
        moves.append(move := rng.choice(game_state["moves"]))
        previous_round = match.round
        current_round = match.play(throw=move["to"]) if move["throw"] else match.play(move["to"])
        game_state = get_game_state(game, level, moves)
        assert [guard["node"] for guard in game_state["frames"][-1]["guards"]] == [
            guard_view.node for guard_view in current_round.guards
        ]
        for previous_guard, current_guard in (
            zip(previous_round.guards, current_round.guards) if not current_round.outcome else ()
        ):
            narration = " ".join(
                line["words"] for line in game_state["rounds"][-1] if line["guard"] == current_guard.number
            )
            assert f"Guard {current_guard.number} " in narration
            assert previous_guard.node == current_guard.node or game.map.node_codes[current_guard.node] in narration
    assert game_state["outcome"] == match.round.outcome


def test_hint_finds_unseen_win_off_solution_and_illegal_move_is_rejected():
    game = boardgen.load(BANK_PATH)
    level = build_level(game, "arrows")
    moves = [{"to": "ST"}] * 2
    hint = get_game_state(game, level, moves, prove_all_setups(game.mission), hint=True)["hint"]
    assert hint["words"].endswith("and nothing need see you.")
    with pytest.raises(BadRequest, match="do not allow"):
        get_game_state(game, level, [{"to": "VN"}])


@pytest.mark.slow
def test_following_hints_wins_in_predicted_round():
    game = boardgen.load(MUSEUM_PATH.with_stem("quillon"))
    level = build_level(game, "arrows")
    moves = [{"to": level.start}]
    predicted_rounds = set()
    while hint := (game_state := get_game_state(game, level, moves, hint=True))["hint"]:
        predicted_rounds.add(len(moves) + int(hint["words"].split(" win in ")[1].split()[0]))
        moves.append(hint)
    assert (game_state["outcome"], game_state["was_seen"], predicted_rounds) == ("won", False, {len(moves)})


def test_play_tab_supports_move_throw_and_undo(open_studio, write_file):
    spec_path = write_file(NIGHT_MARKET.read_text())
    driver = open_studio(spec_path, jobs=["build"])
    page = driver.page
    match = boardgen.Match(spec_path)
    driver.click_button("Play")
    driver.expect_text("#turn", "Round 1")
    page.mouse.click(*driver.get_node_center(destination := match.moves[1], "#stage"))
    match.play(destination)
    driver.expect_text("#story", "Guard 1 is on")
    driver.click_button("Throw a coin")
    page.mouse.click(*driver.get_node_center(match.throws[0], "#stage"))
    driver.expect_text("#story", "You stay, and throw a coin to")
    driver.click_button("Take back")
    driver.expect_text("#turn", "Round 2")
    expect(page.locator("#story")).not_to_contain_text("throw")
    driver.click_button("With cards")
    driver.expect_text("#guard-states", "Patrol")
    driver.click_button("Hint")
    driver.expect_text("#turn", "nothing is certain")
    driver.click_button("Wait")
    driver.expect_text("#turn", "Round 2")
    spec_path.write_text(spec_path.read_text() + "# changed\n")
    driver.expect_text("#turn", "Round 1")

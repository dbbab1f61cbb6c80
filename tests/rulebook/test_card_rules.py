"""Test that the engine follows the printed rules for play with cards."""

import random

import pytest

from boardgen.simulation.dealer import Dealer
from tests.support.rulebook_quotes import verify_rulebook_quotes
from tests.support.rulebook_specs import (
    CROSS_SPEC,
    HALL_SPEC,
    HEX_FLOOR,
    LINE_SPEC,
    PLAIN_HEX_FLOOR,
    RING_SPEC,
    ZERO_VISION_SPEC,
)
from tests.support.scenarios import Scenario, make_conditional_card, make_patrol_card

ROTATE_CARD = make_conditional_card(0, "rotate", "rotate")


@verify_rulebook_quotes(
    CROSS_SPEC,
    "Shuffle each deck and put it face down. Discard each card after use, and reshuffle a deck that runs out.",
    "A guard's marker on the state track says how it moves, and starts on Patrol. The tokens of the arrow "
    "game are not used.",
)
def test_guards_start_on_patrol_and_empty_deck_is_reshuffled():
    scenario = Scenario(CROSS_SPEC, "cards", player="F")
    assert scenario.guard_modes == ["patrol", "patrol"]
    dealer = Dealer(scenario.level.decks, random.Random(0))
    deck = scenario.level.decks["search"]
    first_pass, second_pass = ([dealer.draw_card("search") for _ in deck] for _ in range(2))
    assert first_pass != second_pass
    assert set(first_pass) == set(second_pass) == set(deck)
    scenario.play_rounds(cards=[make_patrol_card("red blue"), ROTATE_CARD])
    assert (scenario.state.seen, scenario.state.curiosity, scenario.state.alert) == (True, None, None)


@verify_rulebook_quotes(
    CROSS_SPEC,
    "A guard always faces one of its node's paths; turn its front that way. Its cone is its own node, and "
    "every node within 3 by a way that starts along that path.",
)
@verify_rulebook_quotes(
    HEX_FLOOR,
    "A guard always faces one side of its hex, as the arrow on its token shows. Its cone is its own hex, and "
    "the wedge of hexes ahead that is shaded below, out to 3. A hex in the wedge counts only if the line to "
    "it is clear. The dark hex is a wall.",
    "Cone: this wedge, but out to 3, where the line is clear.",
)
def test_cone_covers_nodes_ahead_within_vision():
    assert Scenario(CROSS_SPEC, "cards", "X E").first_guard_view == {"X": 0, "E": 1, "F": 2}
    assert Scenario(CROSS_SPEC, "cards", "W X").first_guard_view == {"W": 0, "X": 2, "N": 3, "E": 3, "S": 3}
    view = Scenario(HEX_FLOOR, "cards", "A3 B3").first_guard_view
    assert {name for name, distance in view.items() if distance <= 1} == {"A3", "A2", "B3", "A4"}
    assert ("C2" in view, "E3" in view, "C5" in view) == (True, False, False)


@verify_rulebook_quotes(
    CROSS_SPEC,
    "At each Look, every guard with you in its cone sees you, and goes to Pursuit.",
    "In its cone, within 3: Pursuit.",
)
@verify_rulebook_quotes(
    ZERO_VISION_SPEC,
    "At each Look, every guard with you in its cone sees you, and goes to Search 4.",
    "In its cone, within 0: Search 4.",
)
def test_sighting_starts_pursuit_or_search():
    assert (
        Scenario(CROSS_SPEC, "cards", "X E", "N X", player="F")
        .play_rounds(cards=[ROTATE_CARD, ROTATE_CARD])
        .guard_modes
        == ["pursuit"] * 2
    )
    assert Scenario(CROSS_SPEC, "cards", "E X", player="F").play_rounds(
        cards=[make_patrol_card("red")]
    ).guard_modes == ["patrol"]
    assert Scenario(ZERO_VISION_SPEC, "cards", player="B").play_rounds("C").guard_modes == ["search 4"]


@verify_rulebook_quotes(
    LINE_SPEC,
    "The guard steps the way that it faces. Then it faces the coloured line that leads on, of any colour, "
    "but not the way that it came. Only at the end of a line does it face back. It ignores the arrows. A "
    "sentry on Patrol stays as it is.",
    "Patrol: step ahead, then face the line onward. Sentries stay.",
)
def test_patrolling_guard_steps_forward_and_faces_next_line():
    assert Scenario(LINE_SPEC, "cards", "C D").play_rounds().narration == "It steps to D. It faces E."
    assert Scenario(LINE_SPEC, "cards", "D E").play_rounds().guard_positions == ["E D"]
    assert Scenario(RING_SPEC, "cards", "B A").play_rounds().guard_positions == ["A D"]
    assert Scenario(CROSS_SPEC, "cards", "X N").play_rounds().guard_positions == ["N X"]
    assert Scenario(LINE_SPEC, "cards", "", "", "F E").play_rounds().guard_positions == ["F E"]


@verify_rulebook_quotes(
    CROSS_SPEC,
    "Junctions. Where two lines or more lead on, as at X, it draws a Patrol card. It faces the line whose "
    "colour is first on the card. If two have that colour, go round from the way that it came: left is the "
    "first one clockwise, and right is the first one anticlockwise.",
    "Draw at a junction.",
)
@verify_rulebook_quotes(HEX_FLOOR, "Junctions. Where two lines or more lead on, it draws a Patrol card.")
@pytest.mark.parametrize(
    ("spec", "guard", "order", "turn", "expected_position"),
    [
        (CROSS_SPEC, "W X", "red blue", "left", "X E"),
        (CROSS_SPEC, "W X", "blue red", "left", "X N"),
        (CROSS_SPEC, "W X", "blue red", "right", "X S"),
        (CROSS_SPEC, "E X", "blue red", "left", "X S"),
        (HEX_FLOOR, "B2 B1", "blue red", "left", "B1 A1"),
        (HEX_FLOOR, "B2 B1", "blue red", "right", "B1 C1"),
    ],
    ids=lambda value: value[:9],
)
def test_patrol_card_selects_exit_at_junction(spec, guard, order, turn, expected_position):
    assert Scenario(spec, "cards", guard, player=None).play_rounds(
        cards=[make_patrol_card(order, turn)]
    ).guard_positions == [expected_position]


@verify_rulebook_quotes(
    LINE_SPEC,
    "Clashes. Look for these before any guard moves. If guards on Patrol share a node and a facing, only the "
    "lowest number goes.",
    "Same node and facing: only the lowest goes.",
)
def test_only_lowest_numbered_guard_moves_in_clash():
    scenario = Scenario(LINE_SPEC, "cards", "B C", "B C").play_rounds()
    assert (scenario.guard_positions, scenario.narration.endswith("Guard 2 waits.")) == (["C D", "B C"], True)
    assert scenario.play_rounds().guard_positions == ["D E", "C D"]
    assert Scenario(LINE_SPEC, "cards", "B C", "B A").play_rounds().guard_positions == ["C D", "A B"]
    assert Scenario(LINE_SPEC, "cards", "B C", "D C").play_rounds().guard_positions == ["C D", "C B"]
    assert Scenario(LINE_SPEC, "cards", "F E", "F E", mode="return").play_rounds().guard_positions == ["E D", "E D"]


@verify_rulebook_quotes(
    CROSS_SPEC,
    "If the whole IF of a card is true, do its THEN; otherwise do its ELSE.",
    "Forward: one step of the shortest way to you. Forward twice: two steps, or one if that reaches you. "
    "Strafe: as Forward, but never onto your node; it stays put instead. Rotate: it turns, but takes no "
    "step. After every card, the guard faces you. On your node, it faces back the way that it came.",
    "To face you, a guard turns to the first step of its shortest way to you.",
)
@verify_rulebook_quotes(
    HEX_FLOOR, "Strafe: a step toward you, but never onto your hex.", "That way leads round a pit, not over it."
)
@pytest.mark.parametrize(
    ("spec", "guard", "card", "player", "expected_position", "expected_narration"),
    [
        (
            CROSS_SPEC,
            "N X",
            (2, "forward", "rotate"),
            "F",
            "X E",
            "in its cone and farther than 2, so it does the THEN",
        ),
        (CROSS_SPEC, "N X", (3, "forward", "rotate"), "F", "N X", "no farther than 3, so it does the ELSE: Rotate"),
        (CROSS_SPEC, "X W", (0, "forward", "rotate"), "F", "X E", "outside its cone, so it does the ELSE"),
        (CROSS_SPEC, "N X", (0, "forward-twice", "rotate"), "F", "E F", "Forward twice. It steps to X. It steps to E."),
        (CROSS_SPEC, "X E", (0, "forward-twice", "rotate"), "E", "E X", "catches you"),
        (CROSS_SPEC, "X S", (0, "forward", "strafe"), "F", "E F", "ELSE: Strafe"),
        (CROSS_SPEC, "X S", (0, "forward", "strafe"), "E", "X E", "ELSE: Strafe. It faces E."),
        (HEX_FLOOR, "C3 B3", (0, "forward", "strafe"), "E3", "C2 D2", "ELSE"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_pursuit_card_condition_selects_action(spec, guard, card, player, expected_position, expected_narration):
    scenario = Scenario(spec, "cards", guard, mode="pursuit", player=player).play_rounds(
        cards=[make_conditional_card(*card)]
    )
    assert (scenario.guard_positions, expected_narration in scenario.narration) == ([expected_position], True)


@verify_rulebook_quotes(
    RING_SPEC,
    "A guard with no way to you neither steps nor turns. At the end of every round, a guard in Pursuit who "
    "cannot see you goes to Search 4.",
    "That way never goes against a one-way path.",
    "Pursuit: draw, then face you. If it cannot see you as the round ends: Search 4.",
)
def test_pursuer_that_loses_sight_starts_search():
    scenario = Scenario(RING_SPEC, "cards", "C B", mode="pursuit", player="P").play_rounds(
        cards=[make_conditional_card(0, "forward", "strafe")]
    )
    assert (scenario.guard_positions, scenario.guard_modes) == (["C B"], ["search 4"])
    assert scenario.narration.endswith("It cannot see you, so it goes to Search 4.")
    assert Scenario(RING_SPEC, "cards", "C D", mode="pursuit", player="B").play_rounds(
        cards=[ROTATE_CARD]
    ).guard_modes == ["pursuit"]
    assert Scenario(RING_SPEC, "cards", "C D", mode="pursuit", player="C", head_start=2).play_rounds(
        "B"
    ).guard_modes == ["search 4"]


@verify_rulebook_quotes(
    RING_SPEC,
    "The end of the faced path is as far away as that path's length. A one-way path that the guard may not "
    "enter counts as 0, and gives no step. Forward: step along the faced path. Then face the first path "
    "clockwise from the way that it came. Rotate right or left: face the next path clockwise, or "
    "anticlockwise. With no other path, do Forward. Reverse: face the next path clockwise, and then do "
    "Forward. Pause: it listens, and faces you without a step.",
)
@verify_rulebook_quotes(
    HEX_FLOOR,
    "The obstacle is the first place straight ahead that the guard could not step to. If it cannot take even "
    "one step, the obstacle is at 1. Forward: one hex straight ahead, if it can. Rotate right or left: turn "
    "by one side, clockwise or anticlockwise. Reverse: turn by 3 sides, and then do Forward.",
    "Rotate right or left: by one side of the hex.",
)
@pytest.mark.parametrize(
    ("spec", "guard", "card", "expected_position"),
    [
        (CROSS_SPEC, "W X", (1, "forward", "left"), "X N"),
        (CROSS_SPEC, "X W", (1, "forward", "left"), "W X"),
        (CROSS_SPEC, "X W", (2, "forward", "left"), "X S"),
        (CROSS_SPEC, "X W", (2, "forward", "right"), "X N"),
        (CROSS_SPEC, "X W", (2, "forward", "reverse"), "N X"),
        (CROSS_SPEC, "N X", (1, "pause", "left"), "X E"),
        (RING_SPEC, "C P", (0, "forward", "right"), "C D"),
        (RING_SPEC, "C B", (1, "forward", "reverse"), "C P"),
        (HEX_FLOOR, "B3 C3", (1, "forward", "left"), "C3 None"),
        (HEX_FLOOR, "B3 C3", (2, "forward", "left"), "B3 B2"),
        (HEX_FLOOR, "B3 B2", (9, "forward", "right"), "B3 C3"),
        (HEX_FLOOR, "C3 B3", (9, "forward", "reverse"), "C3 None"),
        (HEX_FLOOR, "B3 C3", (2, "forward", "reverse"), "A3 None"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_search_card_condition_selects_action(spec, guard, card, expected_position):
    assert Scenario(spec, "cards", guard, mode="search", player=None).play_rounds(
        cards=[make_conditional_card(*card)]
    ).guard_positions == [expected_position]


@verify_rulebook_quotes(
    HALL_SPEC,
    "After the card, lower its marker by one, and from Search 1 to Return.",
    "Search: draw, and count down. Then Return to its own colour.",
)
def test_searching_guard_pauses_and_counts_down_to_return():
    pause = make_conditional_card(0, "pause", "left")
    scenario = Scenario(HALL_SPEC, "cards", "C B", mode="search", player="G").play_rounds(cards=[pause])
    assert (scenario.guard_positions, scenario.guard_modes) == (["C D"], ["search 1"])
    assert "The way ahead ends at 1, farther than 0, so it does the THEN: Pause." in scenario.narration
    assert scenario.play_rounds(cards=[make_conditional_card(3, "pause", "left")]).guard_modes == ["return"]
    assert "The way ahead ends at 3, not past 3, so it does the ELSE: Rotate left." in scenario.narration


@verify_rulebook_quotes(
    LINE_SPEC,
    "Unless its node's ring has its own colour, the guard steps by the arrow of that colour. Then it faces "
    "the arrow that it would follow next. On a beat, that is the solid one if there is one. On its own "
    "colour it is on Patrol again. A sentry on its post faces as it did at the start.",
)
@verify_rulebook_quotes(
    HEX_FLOOR,
    "Unless its hex has its own colour, the guard takes one step of the shortest way to one that has. Then "
    "it faces its next step. On its own colour it is on Patrol again, and faces along that line, toward the "
    "hex whose name comes first.",
)
@verify_rulebook_quotes(PLAIN_HEX_FLOOR, "On its own colour it is on Patrol again.")
@pytest.mark.parametrize(
    ("spec", "guards", "expected_position", "expected_mode"),
    [
        (LINE_SPEC, ["F E"], "E D", "patrol"),
        (LINE_SPEC, ["C B"], "C D", "patrol"),
        (LINE_SPEC, ["", "", "C B"], "D E", "return"),
        (LINE_SPEC, ["", "", "E D"], "F E", "patrol"),
        (HEX_FLOOR, ["A3 B3"], "A2 A1", "return"),
        (HEX_FLOOR, ["A2 A3"], "A1 B1", "patrol"),
        (HEX_FLOOR, ["B1 B2"], "B1 A1", "patrol"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_returning_guard_moves_toward_own_patrol(spec, guards, expected_position, expected_mode):
    scenario = Scenario(spec, "cards", *guards, mode="return", player=None).play_rounds()
    assert (scenario.guard_positions, scenario.guard_modes) == ([expected_position], [expected_mode])


def test_step_toward_pit_is_narrated_as_facing_obstacle():
    scenario = Scenario(HEX_FLOOR, "cards", "B3 C3", mode="search", player=None)
    assert scenario.play_rounds(cards=[make_conditional_card(1, "forward", "left")]).narration.endswith(
        "to C3. It faces an obstacle."
    )


@verify_rulebook_quotes(
    CROSS_SPEC, "the guard steps by the arrow of that colour. With no such arrow, it takes the white one."
)
def test_returning_guard_falls_back_to_white_arrow():
    scenario = Scenario(CROSS_SPEC, "cards", "", "F E", mode="return", player=None)
    assert scenario.level.data.arrow_table.uses_white_arrow("F", "blue")
    assert scenario.play_rounds().guard_positions == ["E X"]

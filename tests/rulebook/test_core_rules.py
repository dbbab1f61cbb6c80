"""Test that the engine follows the printed rules for winning, rounds, catches and board marks."""

from boardgen.kit.components.required_pieces import draw_markers
from boardgen.routing.sight import find_junctions, make_sight
from tests.support.rulebook_quotes import verify_rulebook_quotes
from tests.support.rulebook_specs import (
    CROSS_SPEC,
    HALL_SPEC,
    HEX_FLOOR,
    LINE_SPEC,
    ONE_LIFE_SPEC,
    PLAIN_HEX_FLOOR,
    RING_SPEC,
    TILE_SET,
)
from tests.support.scenarios import Scenario, compute_layout, make_conditional_card

_HEX_TIE_BREAK_TEXT = "If two ways are equally good for a guard, it takes the hex whose printed name comes first:"


def count_loot_markers(scenario):
    return [name for name, _ in draw_markers(scenario.game, {})].count("loot")


@verify_rulebook_quotes(
    HALL_SPEC,
    "You are the intruder. Sneak from S to G, where you take the loot as you arrive. You win the moment that "
    "you step back onto your start with it, before any Look.",
    "Stand your piece on S. Put the loot marker on G.",
)
def test_returning_to_start_with_loot_wins():
    scenario = Scenario(HALL_SPEC, "arrows")
    assert (scenario.state.player, scenario.state.loot, count_loot_markers(scenario)) == ("S", False, 1)
    assert Scenario(HALL_SPEC, "arrows", player="D").play_rounds("G").state.loot
    assert Scenario(HALL_SPEC, "arrows", player="A").play_rounds("S").state.outcome is None
    assert Scenario(HALL_SPEC, "arrows", "S", player="A", loot=True, lives=1).play_rounds("S").state.outcome == "won"


@verify_rulebook_quotes(
    RING_SPEC, "Stand your piece on the start. Put a loot marker on each goal; any one of them will do."
)
def test_any_goal_gives_loot():
    assert [Scenario(RING_SPEC, "arrows", player=None).play_rounds(goal).state.loot for goal in "QRP"] == [
        True,
        True,
        False,
    ]
    assert count_loot_markers(Scenario(RING_SPEC, "arrows")) == 2


@verify_rulebook_quotes(
    CROSS_SPEC,
    "Put the loot marker on the goal.",
    "Guard 2, blue, starts on N, facing X. Its disc shows the solid side.",
)
@verify_rulebook_quotes(LINE_SPEC, "Guard 2, red, starts on E, facing D. Its disc shows the hollow side.")
@verify_rulebook_quotes(
    LINE_SPEC,
    "Guard 3, blue, is a sentry on F, facing E. Facing matters only when you play with cards. Keep the other "
    "guards' discs for when an alert sends them along a beat.",
)
def test_guards_start_at_printed_positions():
    assert Scenario(CROSS_SPEC, "cards").guard_positions == ["W X", "N X"]
    assert Scenario(LINE_SPEC, "cards").guard_positions == ["A B", "E D", "F E"]
    assert [guard.reversed_beat for guard in Scenario(LINE_SPEC, "arrows").state.guards] == ["", "red", ""]
    assert (
        Scenario(LINE_SPEC, "arrows", "", "", "E", alert="A", countdown=4).play_rounds().state.guards[0].reversed_beat
        == "red"
    )


@verify_rulebook_quotes(
    HALL_SPEC,
    "You move the guards too, but you decide nothing for them. Pick one way to play: with arrows, where you "
    "can work out every move ahead, or with cards, where guards see only ahead and can surprise you. Start "
    "with arrows.",
)
@verify_rulebook_quotes(PLAIN_HEX_FLOOR, "you decide nothing for them. The lines on the board and the cards do that.")
def test_guard_sees_all_directions_with_arrows_and_ahead_with_cards():
    assert Scenario(CROSS_SPEC, "arrows", "E").first_guard_view.keys() == set("XNESWF")
    assert Scenario(CROSS_SPEC, "cards", "E F").first_guard_view.keys() == set("EF")


@verify_rulebook_quotes(
    HALL_SPEC,
    "You move along one path, or stay. The colours do not bind you. Waiting for a gap is often best. Look: "
    "check whether a guard catches or sees you. The guards move. Look again.",
    "Round: you, Look, guards, Look.",
    "Any path takes one move, whatever its length. “Within”, “farther” and “shortest” always mean lengths "
    "added up, not moves.",
)
def test_round_order_is_player_look_guards_look():
    scenario = Scenario(HALL_SPEC, "arrows")
    assert scenario.available_moves == {"S", "A"}
    assert scenario.play_rounds("A").narration == (
        "You move to A. Guard 1 sees you, 2 away. The curiosity token goes on your node. The guard chases "
        "the curiosity token to B. Guard 1 sees you, 1 away."
    )
    assert scenario.play_rounds().narration.startswith("You stay on A.")
    assert scenario.state.caught
    assert Scenario(HALL_SPEC, "arrows", player="B").play_rounds("C").state.caught


@verify_rulebook_quotes(
    RING_SPEC,
    "The colours do not bind you. One-way paths do.",
    "A one-way path is walked only the way that its chevrons point, which is toward the no-entry sign. Sight "
    "runs both ways.",
)
def test_one_way_edge_restricts_movement_but_not_sight():
    assert Scenario(RING_SPEC, "arrows", player="C").available_moves == {"B", "C", "D"}
    assert Scenario(RING_SPEC, "arrows", player="P").available_moves == {"P", "C", "Q"}
    assert "P" in Scenario(RING_SPEC, "arrows", "C").first_guard_view


@verify_rulebook_quotes(CROSS_SPEC, "They go in number order, and may share a node or pass each other.")
def test_guards_can_share_node_and_pass_each_other():
    assert Scenario(CROSS_SPEC, "arrows").play_rounds().guard_positions == ["X", "X"]
    assert Scenario(LINE_SPEC, "cards", "B C", "C B").play_rounds().guard_positions == ["C D", "B A"]
    cards = [make_conditional_card(0, "pause", "left"), make_conditional_card(0, "forward", "left")]
    scenario = Scenario(CROSS_SPEC, "cards", "X E", "X E", mode="search", player=None).play_rounds(cards=cards)
    assert scenario.guard_positions == ["X E", "E F"]


@verify_rulebook_quotes(
    HALL_SPEC,
    "You have 5 lives, and you lose if the guards take the last.",
    "Put the lives marker on 5.",
    "At a Look, a guard on your node catches you. Lose one life, however many guards are there. Stay where "
    "you are, and keep all that you hold. Put the head-start marker on 3. While that marker is on its track, skip the "
    "guards' move. They cannot catch you, but they do see. At the end of each round, this one too, move it "
    "down one, or off from 1.",
    "Caught: lose a life; head start 3.",
)
def test_catch_costs_one_life_and_gives_head_start():
    scenario = Scenario(HALL_SPEC, "arrows", player="D", loot=True).play_rounds("C")
    assert (scenario.state.player, scenario.state.lives, scenario.state.loot, scenario.state.head_start) == (
        "C",
        4,
        True,
        2,
    )
    assert "Guard 1 catches you." in scenario.narration
    assert (scenario.play_rounds().state.lives, scenario.state.seen, scenario.state.head_start) == (4, True, 1)
    assert (scenario.play_rounds("B").guard_positions, scenario.state.head_start) == (["C"], 0)
    assert scenario.play_rounds().state.lives == 3
    assert Scenario(HALL_SPEC, "arrows", player="D", lives=1).play_rounds("C").state.outcome == "lost"
    assert Scenario(CROSS_SPEC, "arrows", "X", "X", player="E").play_rounds("X").state.lives == 4


@verify_rulebook_quotes(ONE_LIFE_SPEC, "At a Look, a guard on your node catches you. That is the end of the game.")
def test_catch_with_one_life_ends_game():
    scenario = Scenario(ONE_LIFE_SPEC, "arrows", player="D").play_rounds("C")
    assert (scenario.state.outcome, scenario.available_moves) == ("lost", set())


@verify_rulebook_quotes(
    RING_SPEC,
    "If two ways are equally good for a guard, it takes the node whose printed name comes first: numbers "
    "before letters, 2 before 10, A before B.",
)
@verify_rulebook_quotes(
    HEX_FLOOR, f"{_HEX_TIE_BREAK_TEXT} by letter, then by number, so A2 before B1, and B1 before B2."
)
@verify_rulebook_quotes(TILE_SET, f"{_HEX_TIE_BREAK_TEXT} the lower number.")
def test_tie_is_broken_by_node_name_order():
    assert Scenario(RING_SPEC, "arrows", "A", curiosity="C", player=None).play_rounds().guard_positions == ["B"]
    for first, second in (("2", "10"), ("10", "A")):
        edges = [[end, middle] for end in "XY" for middle in (second, first)]
        scenario = Scenario({"paths": edges, "patrols": {"red": ["X"]}}, "arrows", curiosity="Y")
        assert scenario.play_rounds().guard_positions == [first]
    assert Scenario(HEX_FLOOR, "arrows", "B1", curiosity="B3", player=None).play_rounds().guard_positions == ["A2"]


@verify_rulebook_quotes(
    RING_SPEC,
    "Pieces stand on nodes. A node's ring shows its colours, and each colour has a symbol. A path's line has "
    "the colours of the patrols that walk it. A coloured arrow shows where that colour leads from the node "
    "behind its tail: round its patrol, or by the shortest way to it. A white arrow stands for every colour "
    "that has no arrow at that node, except the node's own.",
    "A node on no patrol has a pip: the colour of the nearest patrol.",
    "blue marks a place, and no guard follows it. Its arrows show the way there. A node marked SPAWN is an "
    "ordinary node in these rules.",
)
@verify_rulebook_quotes(
    CROSS_SPEC, "A beat is a patrol that goes there and back: out by solid arrows, back by hollow ones."
)
def test_guards_follow_arrows_and_pips_show_nearest_patrol():
    assert [Scenario(RING_SPEC, "arrows", node).play_rounds().guard_positions[0] for node in "ABCDQP"] == list("BCDAPC")
    assert compute_layout(RING_SPEC).routing.pips == dict.fromkeys("PQR", "red")
    assert [guard.patrol.name for guard in compute_layout(RING_SPEC).game.map.guards] == ["red", "red"]
    scenario = Scenario(CROSS_SPEC, "arrows")
    guard_states = [scenario.play_rounds().state.guards[0] for _ in range(4)]
    assert [(guard_state.node, guard_state.reversed_beat) for guard_state in guard_states] == [
        ("X", ""),
        ("E", ""),
        ("X", "red"),
        ("W", "red"),
    ]


@verify_rulebook_quotes(
    HEX_FLOOR,
    "Pieces stand on floor hexes. Coloured lines are the patrols. Each colour has its own symbol. A junction "
    "is a hex that lines leave by three sides or more. Lines side by side count once. A guard starts here, "
    "facing the side with the black point. A wall blocks moves and sight. So does the edge of the board. A "
    "pit blocks moves, but not sight. A thin wall blocks moves and sight across one side. A door blocks "
    "sight across one side, but anyone may step through it. A white arrow stands for every colour that has "
    "no arrow on that hex, except the hex's own.",
    "A hex on no patrol has a pip: the colour of the nearest patrol. A coloured arrow shows where that "
    "colour leads from its hex: round its patrol, or back to it.",
    "You move to a neighbouring floor hex, or stay.",
)
@verify_rulebook_quotes("hex: {grid: '..'}", "Pieces stand on floor hexes.")
def test_hex_terrain_blocks_movement_and_sight_as_printed():
    sight = make_sight(compute_layout(HEX_FLOOR).game.mission)
    cases = {
        "wall": ("A4", "B4", "C4"),
        "pit": ("C3", "D3", "E3"),
        "thin": ("D5", "E5", "E5"),
        "door": ("A5", "B5", "B5"),
    }
    actual = {
        kind: (
            adjacent_node in Scenario(HEX_FLOOR, "arrows", player=start_node).available_moves,
            sight.has_line_of_sight(start_node, far_node),
        )
        for kind, (start_node, adjacent_node, far_node) in cases.items()
    }
    assert actual == {"wall": (False, False), "pit": (False, True), "thin": (False, False), "door": (True, False)}
    assert find_junctions(compute_layout(HEX_FLOOR).game.mission) == ["B1"]


@verify_rulebook_quotes(
    HEX_FLOOR,
    "Sight runs straight from the dot in the middle of the guard's hex to the dot in yours. The line is "
    "clear unless it leaves the board or crosses a wall, a thin wall or a door. Pieces never block it. If in "
    "doubt, lay a card's edge along it. Count the distance in hexes, as the crow flies: a neighbour is at 1. "
    "If the line runs along a hex's edge, or through a corner, slide it a hair to each side in turn. It is "
    "clear if either of the two is.",
)
@verify_rulebook_quotes(PLAIN_HEX_FLOOR, "The line is clear unless it leaves the board.")
def test_hex_sight_along_edge_needs_one_clear_side():
    assert Scenario(HEX_FLOOR, "arrows", "C3").first_guard_view["E3"] == 2
    assert Scenario(HEX_FLOOR, "arrows", "A1", "B1", player="D1").play_rounds().events[1].guard == 1

    def can_see_past_row(middle_row):
        spec = {"hex": {"grid": [". . .", middle_row, ". . ."]}, "patrols": {"red": ["B1"]}}
        return "B3" in Scenario(spec, "arrows").first_guard_view

    assert [can_see_past_row(row) for row in ("# . .", ". # .", "# # .", "- - .")] == [True, True, False, False]


@verify_rulebook_quotes(
    TILE_SET,
    "Lay the tiles first: see “Laying an arena”. For the arena shown there, put the start marker on #1 and "
    "the goal marker on #7.",
    "Sneak from the start marker to the goal marker, where you take the loot as you arrive.",
    "The numbered tiles make an arena of your own. Turn them any way that you like: every line ends in the "
    "middle of a side, so any two meet. The arena below uses every tile once. Close a loop for each guard's "
    "colour, and let the loops meet at forks and crossings. A line may change colour from one tile to the "
    "next. A guard follows it all the same. A line that meets a blank side, a wall or the edge ends there, "
    "and does not lead on. Put the start and goal markers far apart, and each guard on a line of its colour, "
    "facing along it. Leave out a guard whose colour has no line.",
)
def test_tile_set_arena_has_loops_and_junctions():
    game = compute_layout(TILE_SET).game
    assert len(game.map.hex_map.cells) == 12
    assert [patrol.kind for patrol in game.map.patrols] == ["loop", "loop"]
    assert find_junctions(game.mission)


@verify_rulebook_quotes(
    HEX_FLOOR.replace("arrows: true", "arrows: false"), "A beat is a patrol that goes there and back."
)
def test_guard_reverses_at_end_of_hex_beat():
    scenario = Scenario(HEX_FLOOR, "cards", "B1 C1", player=None)
    assert scenario.play_rounds().guard_positions == ["C1 B1"]


@verify_rulebook_quotes(
    HALL_SPEC + "floors: {Cellar: [C, D, G]}",
    "A path to another floor stops at a lettered square, and goes on from the other square with that "
    "letter. The "
    "squares are not nodes: it is one path, and its length counts once.",
)
def test_edge_between_floors_counts_as_one_edge():
    scenario = Scenario(HALL_SPEC + "floors: {Cellar: [C, D, G]}", "cards", "C B", player="B")
    assert (scenario.available_moves, scenario.first_guard_view) == (set("ABC"), {"C": 0, "B": 1, "A": 2})

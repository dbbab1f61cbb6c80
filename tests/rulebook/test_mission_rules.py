"""Test that the engine follows the printed rules for each mission mechanic."""

from dataclasses import replace

import boardgen
from boardgen.artwork.tokens.mission_pieces import draw_mission_counters
from boardgen.engine import Throw
from boardgen.i18n.display_names import format_role_badge
from boardgen.kit.components.required_pieces import draw_markers, list_circular_token_kinds
from boardgen.routing.level_compiler import build_arrow_level
from boardgen.rulebook.solution_text import build_solution_text
from tests.support.rulebook_quotes import verify_rulebook_quotes
from tests.support.rulebook_specs import ARROWS_ONLY, CAMERAS_ONLY, FAST_PATROL, HEX_STAIRS, HOUSE_SPEC, YARD_SPEC
from tests.support.scenarios import Scenario, compute_layout, compute_proofs, format_sentences, make_conditional_card

ORDERED_GOALS = CAMERAS_ONLY.replace("goals: all", "goals: [G, H]")
TWO_OF_THREE_GOALS = CAMERAS_ONLY.replace("goals: all", "goals: 2").replace("{item: fuse}", "{item: fuse, role: goal}")
ONE_LIFE_YARD = YARD_SPEC.replace("lives: 5", "lives: 1")
ONE_WAY_EXIT = YARD_SPEC.replace("[H, X, 1]", "{from: X, to: H, length: 1, one_way: true}")
DISCONNECTED_PATROLS = HOUSE_SPEC.replace("red: [P]", "red: [P], blue: [K]")
ROTATE_CARD = make_conditional_card(9, "strafe", "rotate")


def get_marker_names(spec):
    return [name for name, _ in draw_markers(compute_layout(spec).game, compute_proofs(spec).par_by_difficulty)]


@verify_rulebook_quotes(
    HOUSE_SPEC,
    "The mission's page tells you how to set up, and how to win.",
    "Briefing In and out. No *fuss*.",
    "You win the moment that you step onto X with that loot, before any Look.",
)
@verify_rulebook_quotes(YARD_SPEC, "Get out: you win the moment that you step onto X, before any Look.")
def test_reaching_exit_with_loot_wins():
    assert Scenario(HOUSE_SPEC, "arrows", "X", player="G", loot=True, lives=1).play_rounds("X").state.outcome == "won"
    assert Scenario(HOUSE_SPEC, "arrows", player="G").play_rounds("X").state.outcome is None
    assert Scenario(HOUSE_SPEC, "arrows", player="A", loot=True).play_rounds("S").state.outcome is None
    assert Scenario(YARD_SPEC, "arrows", player="H").play_rounds("X").state.outcome == "won"
    assert "loot" not in get_marker_names(YARD_SPEC)


@verify_rulebook_quotes(
    CAMERAS_ONLY,
    "Sneak from S to G and H, in any order. Take the loot from each as you arrive.",
    "Put a loot marker on each of G and H.",
)
@verify_rulebook_quotes(
    ORDERED_GOALS,
    "Sneak from S to G and H, in that order. Take the loot from each as you arrive, but leave any that is out of turn.",
)
@verify_rulebook_quotes(TWO_OF_THREE_GOALS, "Sneak from S to any 2 of K, G and H.")
def test_loot_follows_all_ordered_or_count_goal_setting():
    def has_loot_after(spec, moves):
        return Scenario(spec, "arrows").play_rounds(*moves).state.loot

    assert [has_loot_after(CAMERAS_ONLY, moves) for moves in ("KG", "KGKG", "KHKG", "KGKH")] == [
        False,
        False,
        True,
        True,
    ]
    assert [has_loot_after(ORDERED_GOALS, moves) for moves in ("KHKG", "KGKH", "KHKGKH")] == [False, True, True]
    assert [has_loot_after(TWO_OF_THREE_GOALS, moves) for moves in ("KSK", "KG")] == [False, True]
    assert get_marker_names(CAMERAS_ONLY).count("loot") == 2
    assert format_role_badge(compute_layout(ORDERED_GOALS).game, "H") == "GOAL 2"


@verify_rulebook_quotes(
    HOUSE_SPEC,
    "You lose if round 30 ends before you have won.",
    "Put the round marker on 1.",
    "Move the round marker on by one.",
)
def test_game_is_lost_when_round_limit_ends():
    scenario = Scenario(HOUSE_SPEC, "arrows").play_rounds(*"S" * 29)
    assert scenario.state.outcome is None
    assert scenario.play_rounds().state.outcome == "lost"
    assert Scenario(HOUSE_SPEC, "arrows", player="G", loot=True, round_count=29).play_rounds("X").state.outcome == "won"


@verify_rulebook_quotes(
    HOUSE_SPEC,
    "Put the key token on K.",
    "Stay where you are, and keep all that you hold.",
    "Take an item as you arrive on its node, before the Look. You keep it for the rest of the game. You "
    "pass a "
    "padlock only if you hold the item with its letter. Padlocks never stop guards.",
)
@verify_rulebook_quotes(CAMERAS_ONLY, "Take the pass token: you start with it.")
def test_lock_blocks_player_without_item_but_not_guards():
    assert Scenario(HOUSE_SPEC, "arrows").play_rounds("K", "S").state.items == {"key"}
    assert Scenario(HOUSE_SPEC, "arrows", player="C").available_moves == {"C", "P"}
    assert Scenario(HOUSE_SPEC, "arrows", player="G").available_moves == {"G", "X"}
    assert Scenario(HOUSE_SPEC, "arrows", player="C", items=frozenset(["key"])).available_moves == {"C", "P", "G"}
    assert Scenario(HOUSE_SPEC, "arrows", "G").play_rounds().guard_positions == ["C"]
    assert Scenario(HOUSE_SPEC, "arrows", player="B", items=frozenset(["key"])).play_rounds("P").state.items == {"key"}
    assert Scenario(CAMERAS_ONLY, "arrows").available_moves == {"S", "K"}
    assert [name for name, *_ in draw_mission_counters(compute_layout(CAMERAS_ONLY).game.mission)] == ["pass", "fuse"]


@verify_rulebook_quotes(
    HOUSE_SPEC,
    "A door stops sight. You and the guards pass. Stairs stop sight. You and the guards pass. A vent is for "
    "you "
    "alone. It stops guards and sight. A window lets sight through. Nobody passes. Each of these is still a "
    "path, which a guard can face.",
    "Add up the lengths along the shortest way. Count only ways that let sight through.",
    "Count only ways that a guard can walk.",
    "It must be a way that a guard can walk.",
    "A path that the guard may not enter counts as 0, and gives no step.",
)
def test_edge_kind_controls_sight_and_movement():
    assert Scenario(HOUSE_SPEC, "arrows").first_guard_view.keys() == set("PBW")
    assert Scenario(HOUSE_SPEC, "arrows", "S").first_guard_view.keys() == {"S"}
    assert [Scenario(HOUSE_SPEC, "cards", f"P {destination}").first_guard_view.keys() for destination in "BWC"] == [
        set("PB"),
        set("PW"),
        {"P"},
    ]
    assert [Scenario(HOUSE_SPEC, "arrows", player=node).available_moves for node in "SPB"] == [
        set("SAWK"),
        set("PBC"),
        set("BAP"),
    ]
    assert [
        Scenario(HOUSE_SPEC, "arrows", curiosity=node, player="X").play_rounds().guard_positions for node in "ACW"
    ] == [["B"], ["C"], ["P"]]
    assert Scenario(HOUSE_SPEC, "arrows", "S", curiosity="K", player="X").play_rounds().guard_positions == ["A"]
    assert Scenario(HOUSE_SPEC, "cards", "P W", player="W").play_rounds(cards=[ROTATE_CARD]).guard_positions == ["P B"]
    scenario = Scenario(HOUSE_SPEC, "cards", "P W", mode="search", player="X").play_rounds(
        cards=[make_conditional_card(0, "forward", "left")]
    )
    assert "ends at 0" in scenario.narration and scenario.state.guards[0].node == "P"


@verify_rulebook_quotes(DISCONNECTED_PATROLS, "The guards of red have no way to blue, and keep to their own colour.")
def test_guard_without_route_to_alert_keeps_own_patrol():
    assert Scenario(
        DISCONNECTED_PATROLS, "arrows", alert="K", countdown=4, player="X"
    ).play_rounds().guard_positions == ["P", "K"]


@verify_rulebook_quotes(
    HEX_STAIRS,
    "A sign “to E1” makes that hex a neighbour, one step away. An arrow, a line or a guard that points at "
    "the side with the stairs points there.",
    "Stairs to a far hex are an obstacle too.",
    "A guard hears the token if its walk there, counted in steps, is 2 or less.",
)
def test_stairs_make_distant_hexes_adjacent():
    assert "E1" in Scenario(HEX_STAIRS, "arrows", player="C1").available_moves
    assert [Scenario(HEX_STAIRS, "arrows", noise=node).play_rounds().guard_positions for node in ("B1", "A1")] == [
        ["C1"],
        ["E1"],
    ]
    cards = [make_conditional_card(0, "forward", "left")]
    assert Scenario(HEX_STAIRS, "cards", "E1 C1", mode="search").play_rounds(cards=cards).guard_positions == ["E1 C1"]


@verify_rulebook_quotes(
    YARD_SPEC,
    "On a hiding place, nothing sees you. With arrows: A guard on it catches you only in an alert. With "
    "cards: You "
    "are in no cone. A guard on it catches you unless it is on Patrol or Return.",
)
@verify_rulebook_quotes(ONE_LIFE_YARD, "With arrows: A guard on it does not catch you.")
def test_hidden_player_is_unseen_and_caught_only_by_alerted_guard():
    without_alert = Scenario(YARD_SPEC, "arrows", "X", player="H").play_rounds()
    assert (without_alert.guard_positions, without_alert.state.seen, without_alert.state.caught) == (
        ["H"],
        False,
        False,
    )
    with_alert = Scenario(YARD_SPEC, "arrows", "X", player="H", alert="P", countdown=2).play_rounds()
    assert (with_alert.state.seen, with_alert.state.caught, with_alert.state.alert, with_alert.state.countdown) == (
        False,
        True,
        "H",
        3,
    )
    assert Scenario(YARD_SPEC, "cards", "P H").first_guard_view.keys() == set("PX")
    modes = ("patrol", "return", "search", "pursuit")
    assert [
        Scenario(YARD_SPEC, "cards", "H P", mode=mode, player="H").play_rounds().state.caught for mode in modes
    ] == [*(False, False, True, True)]


@verify_rulebook_quotes(
    FAST_PATROL,
    "Put each camera's marker on step 1 of its track.",
    "As part of this, move each camera's marker to its next step. In a head start, cameras stand still too.",
    "A camera sees you on a node that shows its letter. It does so only while its marker is on one of the "
    "steps "
    "that are listed there. At each Look, check the cameras before the guards. If one sees you, it raises "
    "the alarm. "
    "With arrows: Put the alert token on your node, and the countdown on 4. With cards: Every guard who is "
    "not in Pursuit faces you, and goes to Search 4.",
    "Camera: alert token on you; countdown 4.",
    "Camera: all face you; Search 4.",
)
@verify_rulebook_quotes(ARROWS_ONLY, "While a camera's alert token is on the board, there is an alert.")
def test_camera_sighting_starts_alert_or_search():
    state = Scenario(FAST_PATROL, "arrows", "G", "A", player="G", head_start=2).play_rounds().state
    assert (state.seen, state.alert, state.countdown, state.curiosity, state.camera_tick) == (True, "G", 4, None, 0)
    assert (
        not Scenario(FAST_PATROL, "arrows", "A", "A", player="G", head_start=2, camera_tick=1).play_rounds().state.seen
    )
    assert Scenario(FAST_PATROL, "arrows", "A", "A", player="G", camera_tick=1).play_rounds().state.alert == "G"
    scenario = Scenario(FAST_PATROL, "cards", "B A", "A S", player="G", head_start=2).play_rounds()
    assert (scenario.guard_positions, scenario.guard_modes) == (["B C", "A B"], ["search 4", "search 4"])
    assert "alert" in list_circular_token_kinds(compute_layout(ARROWS_ONLY).game)


@verify_rulebook_quotes(
    CAMERAS_ONLY,
    "Look: check whether a camera sees you. Move each camera's marker to its next step, and Look again.",
    "A camera with no track is always on step 1.",
    "Camera R is off from the moment that you hold the fuse.",
)
def test_cameras_cycle_and_switch_off_without_guards():
    assert [
        Scenario(CAMERAS_ONLY, "arrows", player="G", camera_tick=camera_step).play_rounds().state.seen
        for camera_step in range(3)
    ] == [*(True, True, False)]
    assert not Scenario(CAMERAS_ONLY, "arrows").play_rounds("K").state.seen
    assert Scenario(CAMERAS_ONLY.replace(", off_with: fuse", ""), "arrows").play_rounds("S", "K").state.seen
    assert [name for name in get_marker_names(CAMERAS_ONLY) if "camera" in name] == ["camera V"]


@verify_rulebook_quotes(
    YARD_SPEC,
    "Take 3 coins.",
    "If you stay, you may throw a coin.",
    "To throw a coin, give it up and put the noise token on a neighbouring node. What stops sight stops a "
    "coin. "
    "When you step onto noisy ground, put the noise token there. Staying makes no noise. A guard hears the "
    "token if "
    "its shortest walk there has a length of 6 or less. A new noise moves the token. At each Look, take the "
    "token off if a guard stands "
    "on it, "
    "or if no guard hears it.",
    "Noise. If it hears the noise token, it takes one step of the shortest way there. So does a sentry.",
    "Step toward a noise within 6.",
)
@verify_rulebook_quotes(FAST_PATROL, "Its disc turns to solid.")
def test_noise_attracts_guards_within_hearing_with_arrows():
    scenario = Scenario(YARD_SPEC, "arrows")
    assert scenario.available_moves == {"S", "A", "K", Throw("A")}
    assert (scenario.play_rounds(Throw("A")).guard_positions, scenario.state.coins, scenario.state.noise) == (
        ["N"],
        2,
        "A",
    )
    assert (scenario.play_rounds().guard_positions, scenario.state.noise) == (["A"], None)
    assert [scenario.play_rounds().guard_positions[0] for _ in range(3)] == list("NPP")
    assert Scenario(YARD_SPEC, "arrows", player="A").play_rounds(Throw("S")).guard_positions == ["P"]
    assert Scenario(YARD_SPEC, "arrows", "N", player="A").play_rounds(Throw("N")).guard_positions == ["P"]
    assert Scenario(YARD_SPEC, "arrows", player="A").play_rounds("N").state.caught
    assert Scenario(YARD_SPEC, "arrows", player="N").play_rounds().guard_positions == ["P"]
    assert Scenario(YARD_SPEC, "arrows", coins=0).available_moves == {"S", "A", "K"}
    assert Scenario(YARD_SPEC, "arrows", noise="N", curiosity="X").play_rounds().guard_positions == ["H"]
    assert Scenario(YARD_SPEC, "arrows", "N", noise="A", alert="X", countdown=4).play_rounds().guard_positions == ["A"]
    scenario = Scenario(FAST_PATROL, "arrows").play_rounds("S", "S", "S")
    assert scenario.state.guards[0].reversed_beat
    scenario.state = scenario.state._replace(noise="C")
    assert scenario.play_rounds().state.guards[0][1:3] == ("C", "")


@verify_rulebook_quotes(
    YARD_SPEC,
    "The noise token is used, but no other token of the arrow game.",
    "Unless it is chasing you in Pursuit, it does this in place of its move, and draws no card. It takes "
    "one step "
    "of the shortest way to the noise token, and goes to Return. Then it faces its next step toward the "
    "token or, "
    "on the token, back the way that it came. Even on its own colour, it is in Return for its next move.",
    "Noise within 6, unless in Pursuit: step to it; Return.",
)
def test_noise_attracts_guards_unless_in_pursuit_with_cards():
    for mode in ("patrol", "search", "return"):
        scenario = Scenario(YARD_SPEC, "cards", "P H", mode=mode).play_rounds(Throw("A"))
        assert (scenario.guard_positions, scenario.guard_modes) == (["N A"], ["return"])
    assert scenario.play_rounds().guard_positions == ["A N"]
    assert Scenario(YARD_SPEC, "cards", "P H", player="X", noise="A", loot=False).play_rounds(
        cards=[ROTATE_CARD]
    ).guard_positions == ["P H"]
    assert list_circular_token_kinds(compute_layout(YARD_SPEC.replace("coins", "play: cards, coins")).game) == ["noise"]


@verify_rulebook_quotes(
    FAST_PATROL,
    "Guards differ in how far they see and chase. Where these rules say 2 (red 1), a colour in the brackets "
    "uses its "
    "own number.",
)
def test_patrol_vision_overrides_default():
    assert [Scenario(FAST_PATROL, "arrows", *guards).first_guard_view.keys() for guards in (["C"], ["", "C"])] == [
        set("BCD"),
        {"C"},
    ]
    assert [Scenario(FAST_PATROL, "cards", *guards).first_guard_view.keys() for guards in (["C D"], ["", "C D"])] == [
        set("CD"),
        {"C"},
    ]
    assert Scenario(FAST_PATROL, "arrows", "B", "B", curiosity="A").play_rounds().guard_positions == ["A", "D"]


@verify_rulebook_quotes(
    FAST_PATROL,
    "Fast guards move again, and you Look a third time.",
    "The guards of red are fast. Each moves twice a round, by the same rules each time. A head start stops both moves.",
    "Then red again, Look.",
    "A fast guard never clashes with a slow one.",
)
def test_fast_guard_moves_twice_per_round():
    assert Scenario(FAST_PATROL, "arrows").play_rounds().guard_positions == ["D", "C"]
    assert Scenario(FAST_PATROL, "arrows", head_start=2).play_rounds().guard_positions == ["E", "A"]
    for node, expected_node in (("B", "B"), ("C", "C")):
        scenario = Scenario(FAST_PATROL, "arrows", "", "A", player=node).play_rounds()
        assert (scenario.state.caught, scenario.guard_positions) == (True, [expected_node])
    assert Scenario(FAST_PATROL, "cards", "B C", "B C").play_rounds().guard_positions == ["C D", "D E"]
    cards = [make_conditional_card(0, "forward", "left")] * 2
    assert Scenario(FAST_PATROL, "cards", "", "A B", mode="search").play_rounds(cards=cards).guard_modes == ["return"]


@verify_rulebook_quotes(ARROWS_ONLY, "The arrows on the board do that.", "Guard 1, blue, starts on E.")
def test_arrows_only_kit_omits_card_markers():
    assert compute_layout(ARROWS_ONLY).game.mission.play_modes == ["arrows"]
    assert get_marker_names(ARROWS_ONLY) == ["count down", "loot", "camera T", "unseen"]


ONE_SENTRY = ARROWS_ONLY.replace("{beat: [E, D, C]}", "[E]")


@verify_rulebook_quotes(ONE_SENTRY, "Guard 1, blue, is a sentry on E.")
def test_sentry_stays_on_post_in_arrows_only_game():
    assert Scenario(ONE_SENTRY, "arrows").play_rounds().guard_positions[0] == "E"


@verify_rulebook_quotes(
    YARD_SPEC,
    "Win. Win without ever being seen. Win unseen within par: in round 7 or sooner.",
    "Take the unseen marker. Give it up when anything first sees you.",
    "Past the end of the track, take it off and play on.",
)
def test_win_unseen_win_and_par_each_earn_one_star():
    def get_stars_of_last_two_rounds(spec, moves):
        match = boardgen.Match(compute_layout(spec).game)
        return [match.play(destination).stars for destination in moves][-2:]

    assert compute_proofs(CAMERAS_ONLY).par == 10
    route = compute_proofs(CAMERAS_ONLY).solution.path[1:]
    assert get_stars_of_last_two_rounds(CAMERAS_ONLY, route) == [0, 3]
    assert get_stars_of_last_two_rounds(CAMERAS_ONLY, [*route[:-1], "K", "K", "S"]) == [0, 3]
    assert get_stars_of_last_two_rounds(CAMERAS_ONLY, [*route[:-1], "K", "K", "K", "S"]) == [0, 2]
    assert get_stars_of_last_two_rounds(CAMERAS_ONLY, "KGKHKS") == [0, 1]
    assert compute_proofs(CAMERAS_ONLY.replace("goals: all", "goals: all, rounds: 8")).par == 8


@verify_rulebook_quotes(
    YARD_SPEC,
    "These moves win in 5 rounds, and nothing sees you. No unseen win is shorter. They are for play with "
    "arrows. In "
    "brackets is where the guards stand as the round ends, in number order. You stay, and throw a coin to "
    "A. [N]",
)
def test_unproven_solution_mentions_possible_shorter_route():
    layout = compute_layout(YARD_SPEC)
    unproven_solution = replace(compute_proofs(YARD_SPEC).solution, is_shortest=False)
    rulebook = build_solution_text(build_arrow_level(layout.game.mission, layout.routing), unproven_solution)
    assert "There may be a shorter way." in format_sentences(layout.game, rulebook.paragraphs[1].sentences)


@verify_rulebook_quotes(ONE_WAY_EXIT, "It may go against a one-way path.")
def test_coin_can_be_thrown_against_one_way_edge():
    assert Scenario(ONE_WAY_EXIT, "arrows", player="H").available_moves == {"H", "P", Throw("P"), Throw("X")}


@verify_rulebook_quotes(
    HOUSE_SPEC, "The round ends: see to any head start, any alert's countdown and any guard who has lost sight of you."
)
def test_round_end_updates_head_start_countdown_and_pursuit():
    state = Scenario(HOUSE_SPEC, "arrows", head_start=2, alert="X", countdown=3).play_rounds().state
    assert (state.head_start, state.countdown) == (1, 2)
    assert Scenario(HOUSE_SPEC, "cards", "P B", mode="pursuit", head_start=2).play_rounds().guard_modes == ["search 4"]

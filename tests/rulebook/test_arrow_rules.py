"""Test that the engine follows the printed rules for play with arrows."""

from tests.support.project_files import MUSEUM_PATH
from tests.support.rulebook_quotes import verify_rulebook_quotes
from tests.support.rulebook_specs import CROSS_SPEC, HALL_SPEC, HEX_FLOOR, LINE_SPEC, ONE_LIFE_SPEC, RING_SPEC
from tests.support.scenarios import Scenario

MUSEUM_SPEC = MUSEUM_PATH.read_text("utf-8")


@verify_rulebook_quotes(
    HALL_SPEC,
    "A guard sees its own node, and in all directions every node within 2. Add up the lengths along the shortest way.",
)
@verify_rulebook_quotes(
    HEX_FLOOR, "A guard sees its own hex, and in all directions every hex within 3 with a clear line."
)
def test_guard_sees_all_directions_within_vision():
    assert Scenario(HALL_SPEC, "arrows", "B").first_guard_view == {"A": 1, "B": 0, "C": 1}
    assert Scenario(HALL_SPEC, "arrows").first_guard_view == {"A": 2, "B": 1, "C": 0}
    view = Scenario(HEX_FLOOR, "arrows", "A1").first_guard_view
    assert (view["D1"], "E1" in view) == (3, False)


@verify_rulebook_quotes(
    HALL_SPEC,
    "Caught: put the alert token on your node, and the countdown on 4. While that token is on the board, "
    "there is an alert. Only seen: put the curiosity token on your node. In an alert, move the alert token "
    "there instead, and put the countdown back on 4.",
    "Seen, within 2: curiosity token on you. Caught, or seen in an alert: alert token on you; countdown 4.",
)
def test_look_places_alert_or_curiosity_token():
    def get_tokens(scenario):
        return scenario.state.alert, scenario.state.countdown, scenario.state.curiosity

    assert get_tokens(Scenario(HALL_SPEC, "arrows", player="D").play_rounds("C")) == ("C", 4, None)
    assert get_tokens(Scenario(HALL_SPEC, "arrows").play_rounds("A")) == (None, 0, "A")
    assert get_tokens(Scenario(HALL_SPEC, "arrows", alert="G", countdown=1).play_rounds("A")) == ("A", 4, None)


@verify_rulebook_quotes(
    HALL_SPEC, "Take the curiosity token off if a guard stands on it and you do not, or if no guard can chase it."
)
def test_curiosity_token_is_removed_when_reached_or_out_of_range():
    assert Scenario(HALL_SPEC, "arrows", curiosity="B").play_rounds().state.curiosity is None
    assert Scenario(HALL_SPEC, "arrows", curiosity="G").play_rounds().state.curiosity is None
    assert Scenario(HALL_SPEC, "arrows", curiosity="A").play_rounds().state.curiosity == "A"
    assert Scenario(HALL_SPEC, "arrows", player="B", curiosity="B").play_rounds().state.curiosity == "B"


@verify_rulebook_quotes(
    HALL_SPEC,
    "At the end of a round in which nothing saw you, lower the countdown by one. At 0, take the alert token off.",
)
def test_countdown_decrements_and_ends_alert_at_zero():
    scenario = Scenario(HALL_SPEC, "arrows", alert="G", countdown=2)
    assert (scenario.play_rounds().state.alert, scenario.state.countdown) == ("G", 1)
    assert (scenario.play_rounds().state.alert, scenario.state.countdown) == (None, 0)


@verify_rulebook_quotes(
    RING_SPEC,
    "Each guard takes one step, by the first rule that applies. Chase. A guard can chase a token if the "
    "lengths to it add up to 2 or less. It never goes against a one-way path. It chases the alert token if "
    "it can, or else the curiosity token. It takes one step of the shortest way, or stays if it is on the "
    "token. Answer an alert. It follows the arrow of the colour under the alert token. If that node is on no "
    "patrol, use its pip. Patrol. It follows the arrow of its own colour: round its patrol, or back to it.",
    "A guard does the first that it can: Chase a token within 2, the alert token first. In an alert, follow "
    "the colour under that token. Follow its own colour.",
)
@verify_rulebook_quotes(
    HEX_FLOOR, "Chase. A guard can chase a token if its walk there, counted in steps, is 3 or less."
)
@verify_rulebook_quotes(
    ONE_LIFE_SPEC, "A guard does the first that it can: Chase the token within 2. Follow its own colour."
)
def test_guard_prefers_chase_then_alert_then_patrol():
    def get_next_node(spec, node, **tokens):
        return Scenario(spec, "arrows", node, player=None, countdown=4, **tokens).play_rounds().guard_positions[0]

    assert [get_next_node(HALL_SPEC, "C", curiosity=token) for token in "AD"] == ["B", "C"]
    assert get_next_node(RING_SPEC, "C", curiosity="P") == "D"
    assert get_next_node(CROSS_SPEC, "X", alert="N", curiosity="S") == "N"
    assert get_next_node(CROSS_SPEC, "N", alert="N") == "N"
    assert get_next_node(MUSEUM_SPEC, "D", alert="O", curiosity="E") == "E"
    assert [get_next_node(MUSEUM_SPEC, "D", alert=token) for token in ("O", "S", None)] == ["N", "N", "C"]
    narrations = [
        Scenario(HEX_FLOOR, "arrows", "A1", curiosity=token, player=None).play_rounds().narration
        for token in ("D1", "E1")
    ]
    assert ["chases" in narration for narration in narrations] == [True, False]


@verify_rulebook_quotes(
    MUSEUM_SPEC,
    "Of several colours, it takes its own if that is one, or else the one whose guard has the lowest number.",
    "If the guard's node has no arrow of that colour, it follows the white one.",
)
def test_alerted_guard_follows_own_or_lowest_numbered_color():
    def get_narration(*guards):
        return Scenario(MUSEUM_SPEC, "arrows", *guards, player=None, alert="C", countdown=4).play_rounds().narration

    assert get_narration("", "", "K") == (
        "It is too far off to chase, and the colour under the token is green. It follows the green arrow to N."
    )
    assert get_narration("", "", "", "P").endswith(
        "is purple. With no arrow of that colour, it follows the white one to O."
    )


@verify_rulebook_quotes(
    HALL_SPEC, "A sentry's post has its colour but no arrow of it. A guard who follows that colour stays there."
)
def test_guard_stays_on_sentry_post():
    assert Scenario(HALL_SPEC, "arrows").play_rounds().guard_positions == ["C"]
    assert Scenario(LINE_SPEC, "arrows", "E", alert="F", countdown=4).play_rounds(None, None).guard_positions == ["F"]


@verify_rulebook_quotes(
    CROSS_SPEC,
    "On a beat, a guard's disc shows which arrows it follows, solid or hollow. Before it leaves a node of "
    "the beat, flip the disc if there is no arrow of that kind and colour. Turn the disc to solid after any "
    "chase, and whenever an alert, or its end, gives the guard another colour to follow.",
)
def test_disc_flips_at_beat_end_and_resets_after_chase_or_alert():
    def make_returning_scenario():
        return Scenario(CROSS_SPEC, "arrows", "E").play_rounds()

    assert make_returning_scenario().state.guards[0].reversed_beat == "red"
    assert make_returning_scenario().play_rounds().guard_positions == ["W"]
    chase_scenario = make_returning_scenario()
    chase_scenario.state = chase_scenario.state._replace(curiosity="E")
    assert chase_scenario.play_rounds().state.guards[0].reversed_beat == ""
    alert_scenario = Scenario(LINE_SPEC, "arrows", "E").play_rounds()
    alert_scenario.state = alert_scenario.state._replace(alert="F", countdown=4)
    assert (alert_scenario.play_rounds().guard_positions, alert_scenario.state.guards[0].reversed_beat) == (["E"], "")


@verify_rulebook_quotes(
    RING_SPEC,
    "Guards of one colour keep apart. Under the Patrol rule, a guard stays put if it would land on a "
    "lower-numbered guard of its colour.",
)
@verify_rulebook_quotes(
    LINE_SPEC,
    "Under the Patrol rule, a guard stays put if it would land on a lower-numbered guard of its colour whose "
    "disc shows the same side.",
)
def test_patrolling_guard_waits_for_same_color_guard():
    assert Scenario(RING_SPEC, "arrows", "A", "A").play_rounds().guard_positions == ["B", "A"]
    assert Scenario(RING_SPEC, "arrows", "A", "A", alert="Q", countdown=4).play_rounds().guard_positions == ["B", "B"]
    assert Scenario(LINE_SPEC, "arrows").play_rounds(None, None).guard_positions[:2] == ["C", "C"]

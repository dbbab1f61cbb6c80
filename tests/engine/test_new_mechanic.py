"""Tests that two classes, one spec key and one icon make a mechanic solvable, playable and printable."""

import pytest

import boardgen
from boardgen.artwork.board import feature_icons
from boardgen.engine import mechanics
from boardgen.engine.mechanic import Mechanic
from boardgen.graphics.shapes import Circle
from boardgen.model.declarations import Key
from boardgen.model.value_types import BooleanType
from boardgen.rulebook import mechanics as rulebook_mechanics
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.spec.schema import keys
from tests.support.output_readers import make_color_mask, read_page_texts, render_pdf_page

MUD_COLOR = "#FF00FE"
NODE_SPEC = {
    "nodes": {"S": {"role": "start"}, "A": {"mud": True}, "G": {"role": "goal"}, "P": None},
    "paths": [["S", "A", 3], ["A", "G", 3], ["G", "P", 3]],
    "patrols": {"red": ["P"]},
}
HEX_SPEC = {
    "hex": {"grid": ["......"], "arrows": True},
    "nodes": {"A1": {"role": "start"}, "B1": {"mud": True}, "C1": {"role": "goal"}},
    "patrols": {"red": ["F1"]},
    "rules": {"vision": 1},
}


class Mud(Mechanic):
    """A mechanic that holds the player for one round after they enter a mud node."""

    @staticmethod
    def is_enabled(level):
        return bool(level.get_nodes_with_feature("mud"))

    def filter_moves(self, state, moves):
        return moves[:1] if "stuck" in state.flags else moves

    def on_arrival(self, state, events):
        if state.moved and state.player in self.level.get_nodes_with_feature("mud"):
            return state._replace(flags=state.flags | {"stuck"})
        return state._replace(flags=state.flags - {"stuck"})


class MudText(MechanicText):
    @staticmethod
    def is_enabled(mission):
        return bool(mission.map.get_nodes_with_feature("mud"))

    def write_rules(self, writer):
        writer.add_paragraph("After you step into *mud*, stay for a round.", "mud")


@pytest.fixture(params=[NODE_SPEC, HEX_SPEC], ids=["nodes", "hexes"])
def mud_spec(request, write_file, monkeypatch):
    monkeypatch.setattr(mechanics, "MECHANICS", (*mechanics.MECHANICS, Mud))
    monkeypatch.setattr(rulebook_mechanics, "MECHANIC_TEXTS", (*rulebook_mechanics.MECHANIC_TEXTS, MudText))
    monkeypatch.setattr(keys.NODE, "keys", (*keys.NODE.keys, Key("mud", BooleanType(), "Slows.", is_feature=True)))
    monkeypatch.setitem(feature_icons.ICON_FACTORY_BY_FEATURE, "mud", lambda _: [Circle(0j, 3, MUD_COLOR)])
    return write_file(request.param)


@pytest.mark.slow
def test_solver_applies_new_mechanic(mud_spec, tmp_path):
    start_node, mud_node, goal_node = list(boardgen.load(mud_spec).nodes)[:3]
    playtest_data = boardgen.playtest(mud_spec, tmp_path, games=5).facts
    assert playtest_data["unseen_round_trip"] == [
        start_node,
        mud_node,
        mud_node,
        goal_node,
        mud_node,
        mud_node,
        start_node,
    ]
    assert min(series["rounds"]["p10"] for series in playtest_data["games"]) == 6


@pytest.mark.parametrize("play_mode", ["arrows", "cards"])
def test_match_applies_new_mechanic(mud_spec, play_mode):
    match = boardgen.Match(mud_spec, play_mode)
    mud_node = match.play(match.moves[1]).player
    assert match.moves == (mud_node,)
    match.play()
    assert len(match.moves) == 3


@pytest.mark.slow
def test_kit_prints_new_mechanic_rule_and_icon(mud_spec, tmp_path):
    result = boardgen.build(mud_spec, tmp_path)
    assert "After you step into mud, stay for a round." in " ".join(read_page_texts(result.files[0]))
    assert "mud" in read_page_texts(result.folder / "board.pdf")[0]
    legend_icon_area = 3.2 * (3 * 3.4 / 5 * 0.8) ** 2
    assert make_color_mask(render_pdf_page(result.folder / "board.pdf"), MUD_COLOR).sum() / 16 > 1.5 * legend_icon_area
    assert make_color_mask(render_pdf_page(result.files[0], 1), MUD_COLOR).any()

"""Test a horde's hunger rule, its Move and Spawn priority lists, and the rules for its cards."""

import json
import re

import pytest
import yaml

import boardgen
from tests.support.kit_json import compute_kit_json
from tests.support.output_readers import read_output_json, read_page_texts
from tests.support.project_files import ROOT

HORDE_SPEC_PATH = ROOT / "tests/specs/format-1-horde.yaml"
# By length, X is the nearest to the goal. By steps, it is the farthest.
TOWN_MAP = {
    "nodes": {name: {"role": "spawn"} for name in "WXYZ"} | {"G": {"role": "goal"}} | dict.fromkeys("BCM"),
    "paths": [
        *(["G", "W", 9], ["G", "Y", 9], ["G", "Z", 9], ["G", "M", 1], ["M", "C", 1], ["C", "X", 1]),
        *(["Z", "C", 9], ["C", "B", 1], {"from": "M", "to": "B", "length": 1, "kind": "window"}),
    ],
    "rooms": {"Square": {"nodes": ["C"], "outdoor": True}, "Dock": {"nodes": ["W", "Y"], "outdoor": True}}
    | {"Barn": ["B"], "Crypt": ["Z"]},
}


def make_town_spec(**automa_keys):
    return TOWN_MAP | {"automa": {"cards": ["Snap"], **automa_keys}}


def read_pdf_text(pdf_path, page_filter=""):
    return " ".join(page for page in read_page_texts(pdf_path) if page_filter in page)


def read_rules_text(result):
    return read_pdf_text(result.files[0], "Rules · page")


def test_every_horde_key_prints_in_rules_cards_and_mat(tmp_path):
    result = boardgen.build(HORDE_SPEC_PATH, tmp_path)
    phrases = [
        "within 2 steps",
        "both in this zone: Square and Barn",
        "The slowest hero",
        "An objective in its own area",
        "into a building with a hero inside",
        "in the central zone (Square)",
        "A Shamble card goes to the monster that is farthest",
        "While 2 or more are left to place, put one on every spawn point",
        "Nearest to an objective: F > A",
        "A lamp",
        "draw from Noise and play the card",
        "shuffle it back into its pile",
        "those of all its piles count as one",
        "Do what the heroes would like least",
        "lowest score is the arbiter",
        "Score = 3 * items - 2 * wounds",
    ]
    for printed_text in (
        read_rules_text(result),
        read_pdf_text(tmp_path / "cards.pdf"),
        read_pdf_text(tmp_path / "mat.pdf"),
    ):
        assert [phrase for phrase in phrases if phrase not in printed_text] == []
    assert "Move each monster one step" in read_rules_text(result)
    assert "you choose nothing" not in read_rules_text(result)


def test_disabled_horde_rules_are_not_printed(build_kit):
    result = build_kit(make_town_spec(move=False, overriding_rule=False, discards="separate"))
    assert not re.search("monster|arbiter|doorway|count as one", read_pdf_text(result.files[0]))


@pytest.fixture(scope="module")
def town_kit(tmp_path_factory):
    spec_path = tmp_path_factory.mktemp("town") / "spec.yaml"
    spec_path.write_text(json.dumps(make_town_spec(hunger=1, centre="Square", spawn=True, move=True)))
    return boardgen.build(spec_path, spec_path.with_name("out"))


def test_spawn_ranks_count_steps_and_ties_share_rank(town_kit):
    rules = read_rules_text(town_kit)
    for order in ("fewer spawn points: X/Z > W/Y", "an objective: W/Y/Z > X", "the centre: X/Z > W/Y"):
        assert order in rules
    assert "stands for entries 4 and 5" in rules
    assert [read_output_json(town_kit)["nodes"][name]["spawn_rank"] for name in "ZWYX"] == [1, 2, 2, 3]
    assert read_pdf_text(town_kit.folder / "board.pdf").count("SPAWN 2") == 2


@pytest.mark.parametrize(
    ("priorities", "expected_ranks"),
    [(["centre", "objective"], [1, 2, 3, 3]), (["objective", "empty", "die"], [None] * 4)],
)
@pytest.mark.slow
def test_spawn_rank_follows_configured_priority_order(build_kit, priorities, expected_ranks):
    result = build_kit(make_town_spec(centre="Square", spawn=priorities))
    assert [read_output_json(result)["nodes"][name].get("spawn_rank") for name in "ZXWY"] == expected_ranks
    assert ("stands for" in read_rules_text(result)) == bool(expected_ranks[0])


def test_rules_list_areas_and_exclude_windows_from_doorways(town_kit):
    rules = read_rules_text(town_kit)
    assert "Dock: W, Y." in rules
    assert "Barn, a building: B. Its doorway is C–B." in rules
    assert "Crypt, a building: Z. Its doorways are C–Z and G–Z." in rules
    assert "no other area counts as one more" in rules
    assert "No step goes through a vent or a window" in rules


@pytest.mark.parametrize("extra_keys", [{}, {"destinations": {"lair": ["W"]}}])
def test_arrows_lead_to_central_zone(write_file, extra_keys):
    board = compute_kit_json(write_file(make_town_spec(centre="Dock", move=["centre"]) | extra_keys))
    assert board["colors"]["centre"]["nodes"] == ["W", "Y"]
    assert ("C", "M") in {(arrow["node"], arrow["to"]) for arrow in board["arrows"]}


def test_horde_rules_print_on_hexes_and_without_map(build_kit):
    hexes = {"hex": {"grid": ["...."] * 2}, "rooms": {"Hut": ["A1"], "Green": {"nodes": ["C1"], "outdoor": True}}}
    hexes["nodes"] = {"D2": {"role": "goal"}, "A2": {"role": "spawn"}}
    automa = {"cards": ["Snap"], "hunger": 1}
    rules = read_rules_text(build_kit(hexes | {"automa": automa | {"centre": "Green", "move": True, "spawn": True}}))
    assert "neighbouring hex" in rules
    assert "Put every new monster on the only spawn point" in rules
    assert "within 1 step." in read_rules_text(build_kit({"automa": automa}))


@pytest.mark.parametrize(
    ("old", "new", "line_marker", "expected_message"),
    [
        ("centre: Square", "centre: Sqare", "Sqare", "no room 'Sqare'; did you mean 'Square'"),
        ("[Square, Barn]", "[Moon]", "Moon", "no room 'Moon'; the rooms are Square, Farm and Barn"),
        ("  centre: Square\n", "", "move:", "`hero` needs a central zone"),
        ("range: 2, ", "", "hunger:", "hunger has no range"),
        ("range: 2", "range: 0", "hunger:", "from 1 to 20"),
        ("  hunger:", "  #", "spawn: [", "`hunger` needs a range"),
        ("move: true", "move: [dorway]", "move:", "did you mean 'doorway'"),
        ("move: true", "move: [hero, hero]", "move:", "twice"),
        ("move: true", "move: []", "move:", "no ranks"),
        ("centre, die]", "die, centre]", "spawn: [", "put it last"),
        ("move_pile: Shamble", "move_pile: Shambl", "move_pile", "did you mean 'Shamble'"),
        ("extra_draws: Noise", "extra_draws: Fate", "extra_draws", "no pile 'Fate'"),
        ("unplayable: shuffle", "unplayable: burn", "unplayable", "cannot be 'burn'"),
        ("3 * items - 2 * wounds", "true", "arbiter", "needs the formula"),
        ("Barn: [E]", "Barn: {nodes: [E], outdoor: true}", "move:", "`doorway` needs a building"),
        (", role: goal", "", "move:", "`objective` needs an objective"),
        (", role: spawn", "", "spawn: [", "needs spawn points"),
        ("title: Horde", "destinations: {centre: [D]}", "destinations", "D outside the central zone"),
        ("  items:", "  priorities: {Move: [Up]}\n  items:", "priorities", "already prints a list"),
    ],
)
def test_horde_error_has_message_and_line(write_file, old, new, line_marker, expected_message):
    text = HORDE_SPEC_PATH.read_text("utf-8").replace(old, new)
    line = text[: text.index(line_marker)].count("\n") + 1
    with pytest.raises(boardgen.SpecError, match=rf"spec.yaml:{line}:\d+: .*{re.escape(expected_message)}"):
        boardgen.load(write_file(text))


def test_move_list_without_map_is_rejected(write_file):
    with pytest.raises(boardgen.SpecError, match="`move` needs a fixed map"):
        boardgen.load(write_file({"automa": {"cards": ["Snap"], "move": ["centre"]}}))


def test_catalog_translates_priority_lists_and_spec_text(write_file, tmp_path):
    write_file(
        'msgid "An **objective** in its own area."\nmsgstr "Ein **Ziel** im eigenen Gebiet."\n'
        'msgctxt "spec"\nmsgid "A lamp"\nmsgstr "Eine Lampe"\n'
        'msgctxt "spec"\nmsgid "Square"\nmsgstr "Platz"\n',
        "ours.po",
    )
    result = boardgen.build(write_file(f"{HORDE_SPEC_PATH.read_text('utf-8')}\nwording: ours.po"), tmp_path)
    for printed_text in (
        read_rules_text(result),
        read_pdf_text(tmp_path / "cards.pdf"),
        read_pdf_text(tmp_path / "mat.pdf"),
    ):
        assert all(phrase in printed_text for phrase in ("Ein Ziel im eigenen Gebiet", "Eine Lampe", "(Platz)"))


def test_example_uses_every_horde_key():
    example = yaml.safe_load((ROOT / "layouts/drowned-bell.yaml").read_text("utf-8"))["automa"]
    assert yaml.safe_load(HORDE_SPEC_PATH.read_text("utf-8"))["automa"].keys() <= example.keys()

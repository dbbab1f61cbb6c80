"""Test that the kit prints every rule, no untested sentence, and no rule that the map cannot use."""

import ast
import re

import pytest

import boardgen
from boardgen.cards.guard_decks.builder import build_guard_decks
from boardgen.engine import apply_move
from boardgen.graphics.paragraphs import typeset_paragraph
from boardgen.kit.imposition.pagination import compute_column_width
from boardgen.kit.rulebook.column import ColumnBuilder
from boardgen.model.colors import DARK
from boardgen.rulebook import board_sections, round_rules
from boardgen.rulebook.mechanics import goals
from boardgen.rulebook.worked_examples import WorkedExample
from tests.support.message_extraction import list_rulebook_text_files
from tests.support.output_readers import make_color_mask, read_output_json, read_page_texts, render_pdf_page
from tests.support.project_files import MUSEUM_PATH
from tests.support.rulebook_quotes import collect_quotes
from tests.support.rulebook_specs import (
    ARROWS_ONLY,
    CAMERAS_ONLY,
    CROSS_SPEC,
    HALL_SPEC,
    HEX_FLOOR,
    HOUSE_SPEC,
    LINE_SPEC,
    ONE_LIFE_SPEC,
    PLAIN_HEX_FLOOR,
    RING_SPEC,
    YARD_SPEC,
    ZERO_VISION_SPEC,
)
from tests.support.scenarios import Scenario, build_rulebooks, compute_layout, format_sentences, get_rulebook_text

MUSEUM_SPEC = MUSEUM_PATH.read_text("utf-8")


def iter_source_templates():
    """Yield the variants of each sentence that states a rule, excluding events, examples and lessons."""
    for file_path in list_rulebook_text_files():
        for function in ast.walk(ast.parse(file_path.read_text("utf-8"))):
            if file_path.stem in ("events", "worked_examples", "campaign_lessons") or not isinstance(
                function, ast.FunctionDef
            ):
                continue
            for call in ast.walk(function):
                match call:
                    case ast.Call(
                        ast.Attribute(attr="add_paragraph" | "add_sentence" | "add_bullet" | "add_step"),
                        [ast.Constant(str(text)), *_],
                    ):
                        yield frozenset([text])
                    case ast.Call(ast.Attribute(attr="select_text"), arguments):
                        yield frozenset(argument.args[0].value for argument in arguments)


@pytest.mark.slow
def test_every_rule_sentence_is_quoted_by_a_test():
    quoted_templates = set()
    for spec, quote in collect_quotes():
        for rulebook in build_rulebooks(spec):
            for sentence in (entry for rule_paragraph in rulebook.paragraphs for entry in rule_paragraph.sentences):
                text = format_sentences(rulebook.mission, [sentence])
                if text in quote:
                    quoted_templates.add(sentence.template)
    legend_texts = [*board_sections._NODE_LEGEND_TEXTS.values(), *board_sections._HEX_LEGEND_TEXTS.values()]
    tables = [goals._SINGLE_GOAL_TEXTS, goals._MULTI_GOAL_TEXTS, round_rules._END_OF_ROUND_TEXTS]
    templates = {*iter_source_templates(), *(frozenset([text]) for text in legend_texts)}
    templates |= {frozenset(table.values()) for table in tables}  # Each table holds one sentence's variants.
    assert len(templates) > 120
    # No small map is too large to search, so test_mission_rules.py checks the remaining sentence directly.
    unquoted_templates = {text for variants in templates if not variants & quoted_templates for text in variants}
    # Sentences about other setups state no rule, and the setup tests cover them.
    assert {text for text in unquoted_templates if not re.search("set-up|as above", text)} == {
        "There may be a shorter way."
    }


@pytest.mark.parametrize("spec", [MUSEUM_SPEC, HEX_FLOOR, YARD_SPEC], ids=["nodes", "hexes", "mission"])
@pytest.mark.slow
def test_every_paragraph_is_printed_in_pdf(build_kit, spec):
    pages = read_page_texts(build_kit(spec).files[0])
    # A paragraph may continue on the next page, after the footer.
    printed_text = "".join(
        re.sub(r"Spoiler: the solution.*\n.*|spec · version.*|Night at the Museum · version.*|\s", "", page)
        for page in pages
    )
    paragraphs = [
        format_sentences(rulebook.mission, entry.sentences)
        for rulebook in build_rulebooks(spec)
        for entry in rulebook.paragraphs
    ]
    assert len(paragraphs) > 80
    assert [text for text in paragraphs if "".join(text.split()) not in printed_text] == []


def test_museum_worked_examples_match_expected_text():
    for example in (
        "A quiet move. Guard 1 is on D. It follows the purple arrow to C.",
        "Seen. Guard 1 is on D. You move to E. Guard 1 sees you, 2 away. The curiosity token goes on your "
        "node. The guard chases the curiosity token to E.",
        "An alert. The alert token is on O. Guard 1 is on D. It is too far off to chase, and the colour "
        "under the token is red. With no arrow of that colour, it follows the white one to N.",
        "At a junction. Guard 1, on D, faces C. It steps to C. It draws PA04. The first colour on the card "
        "that leads on is purple. It faces B.",
        "In pursuit. Guard 1, on C, faces B. You move to B. Guard 1 sees you, 2 away. It goes to Pursuit. It "
        "draws PU04. You are in its cone and farther than 1, so it does the THEN: Forward. It steps to B. It "
        "faces C.",
        "Searching. Guard 1, on D, faces C. It draws SE05. The way ahead ends at 3, farther than 1, so it "
        "does the THEN: Forward. It steps to C. It faces B.",
    ):
        assert example in get_rulebook_text(MUSEUM_SPEC)


@pytest.mark.parametrize(
    "spec", [MUSEUM_SPEC, HEX_FLOOR, CROSS_SPEC, RING_SPEC], ids=["museum", "hexes", "cross", "ring"]
)
def test_worked_examples_replay_in_engine(spec):
    examples = [
        entry.figure for entry in build_rulebooks(spec)[0].paragraphs if isinstance(entry.figure, WorkedExample)
    ]
    assert examples
    for example in examples:
        level = Scenario(spec, "cards" if example.card else "arrows").level
        actual = apply_move(level, example.before, example.after.player, lambda _, card=example.card: card)
        assert actual == (example.after, example.events)


def test_sighting_example_shows_chase():
    text = get_rulebook_text(MUSEUM_PATH.with_stem("ice-station").read_text("utf-8"))
    assert "The guard chases" in text.partition("Seen. ")[2].partition("An alert.")[0]


@pytest.mark.slow
def test_guard_cards_print_expected_phrases(museum_kit):
    printed_text = " ".join(read_page_texts(museum_kit.folder / "cards.pdf"))
    for phrase in (
        "Face the first colour that leads on",
        "Two such lines? LEFT first clockwise from behind it",
        "Two such lines? RIGHT first anticlockwise from behind it",
        "IF you are in its cone AND farther than 1",
        "IF the end of the faced path is farther than 2",
        *("Forward toward you", "Forward twice toward you", "Strafe but not onto you", "Rotate to face you"),
        *("Pause and face you", "Rotate left anticlockwise", "Rotate right clockwise", "Reverse right, then step"),
    ):
        assert phrase in printed_text


@pytest.mark.parametrize(
    ("spec", "forbidden_pattern"),
    [
        (HALL_SPEC, "Patrol card|unction|Clash|one-way|beat|disc |number order|hex|the white"),
        (ONE_LIFE_SPEC, "lert|head.start|countdown|lives marker"),
        (ZERO_VISION_SPEC, "Pursuit|Strafe"),
        (CROSS_SPEC, "entry|one-way|keep apart"),
        (LINE_SPEC, "unction|Patrol card|pip"),
        (RING_SPEC, "sentry|beat|end of a line"),
        (PLAIN_HEX_FLOOR, "wall|pit|door|node|urio|lert|unction|steps the way"),
        (HALL_SPEC, "item|padlock|vent|window|iding|amera|oise|coin|ast guard"),
        (HOUSE_SPEC, "iding|amera|oise|coin|ast guard|brackets"),
        (YARD_SPEC, "loot|item|padlock|door|window|tairs|amera|ast guard"),
        (ARROWS_ONLY, "cone|Pursuit|Search|facing|head.start|deck|With cards"),
        (CAMERAS_ONLY, "lives|lert|urio|atrol|caught|Ties"),
    ],
    ids=[
        "hall",
        "one life",
        "blind",
        "cross",
        "line",
        "ring",
        "bare floor",
        "no mechanics",
        "house",
        "yard",
        "arrows only",
        "no guards",
    ],
)
@pytest.mark.slow
def test_kit_omits_rules_and_pieces_for_unused_features(build_kit, spec, forbidden_pattern):
    assert re.findall(forbidden_pattern, " ".join(read_page_texts(build_kit(spec).files[0]))) == []


def test_map_without_junction_has_no_patrol_deck(build_kit):
    result = build_kit(LINE_SPEC)
    assert read_output_json(result, "cards")["decks"]["patrol"] == []
    assert "PATROL" not in " ".join(read_page_texts(result.files[0]))
    assert any("no Patrol deck" in warning for warning in result.warnings)


def test_patrol_cards_omit_colors_without_junction(build_kit):
    result = build_kit(CROSS_SPEC.replace("patrols: {", "patrols: {green: [F], "))
    printed_text = " ".join(read_page_texts(result.folder / "cards.pdf"))
    assert [printed_text.split().count(color) for color in ("red", "blue", "green")] == [12, 12, 0]


def test_fork_after_one_way_edge_is_junction(write_file):
    edges = [{"from": "A", "to": "B", "one_way": True}, ["B", "C"], ["C", "A"], ["B", "D"]]
    spec = {"paths": edges, "patrols": {"red": ["A", "B", "C"], "blue": {"beat": ["B", "D"]}}}
    assert build_guard_decks(boardgen.load(write_file(spec)))["patrol"]


@pytest.mark.parametrize(
    ("spec", "expected_names"),
    [(CROSS_SPEC, ["With arrows", "With cards"]), (HEX_FLOOR, ["Cone and moves", "Guard states", "With arrows"])],
    ids=["nodes", "hexes"],
)
@pytest.mark.slow
def test_each_play_mode_has_reference_card(build_kit, spec, expected_names):
    assert [card["name"] for card in read_output_json(build_kit(spec), "cards")["decks"]["reference"]] == expected_names


def test_clash_rule_fits_in_three_lines():
    [clash_paragraph] = [
        paragraph
        for paragraph in build_rulebooks(MUSEUM_SPEC)[0].paragraphs
        if "Clashes" in "".join(template for template, _ in paragraph.sentences)
    ]
    game = compute_layout(MUSEUM_SPEC).game
    width = compute_column_width(game.print_settings.sheet, 2)
    assert (
        len(typeset_paragraph(ColumnBuilder(game, width).format_sentences(clash_paragraph.sentences), width, "•")) <= 3
    )


@pytest.mark.slow
def test_every_floor_hex_has_center_dot(build_kit):
    result = build_kit(HEX_FLOOR)
    image = render_pdf_page(result.folder / "board.pdf", pixels_per_mm=8)
    for name in compute_layout(HEX_FLOOR).game.nodes:
        x, y = (round(8 * coordinate) for coordinate in read_output_json(result)["cells"][name]["at"])
        assert make_color_mask(image[y - 2 : y + 3, x - 2 : x + 3], DARK).all(), name
        assert image[y, x + 7].min() > 200, name

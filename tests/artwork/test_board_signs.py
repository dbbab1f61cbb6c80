"""Test how a board prints items, cameras and signs (the icons of doors, stairs, vents, windows and locks)."""

import json
import random
import xml.etree.ElementTree as ET
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pypdfium2
import pytest
import shapely
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

import boardgen
from boardgen.artwork.board.feature_icons import BRASS, ICON_FACTORY_BY_FEATURE
from boardgen.artwork.board.node_board import draw_legend_icon
from boardgen.artwork.board.signs import GLASS, STEEL, WOOD
from boardgen.artwork.hexes.hex_board import draw_hex_legend_icon
from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.backends.svg import render_svg
from boardgen.graphics.shapes import Group, compute_bounds
from boardgen.kit.assembly import make_postprocessor
from boardgen.kit.components.boards import draw_map
from boardgen.kit.imposition.hex_sheets import impose_hexes
from boardgen.kit.imposition.sheet import render_numbered_pages
from boardgen.kit.json_export import make_board_json
from boardgen.kit.pipeline import plan_kit
from boardgen.layout.map_layout import lay_out_map
from boardgen.layout.page.heading_and_legend import build_legend_entries
from boardgen.model.colors import DARK
from boardgen.routing.arrows import compute_routing
from tests.support.kit_cache import lay_out_example, lay_out_spec, load_spec
from tests.support.map_generators import MAP_GENERATORS, generate_hex_spec, generate_map_spec
from tests.support.output_readers import (
    POINTS_PER_MM,
    make_color_mask,
    read_output_json,
    read_page_texts,
    render_pdf_page,
)
from tests.support.project_files import SQUARE_SPEC
from tests.support.seeded_examples import SEEDS, limit_examples

PIXELS_PER_MM = 8
SIGN_COLORS = {"door": WOOD, "stairs": DARK, "vent": STEEL, "window": GLASS, "lock": BRASS}
NODE_SPEC = {
    "title": "Row",
    "nodes": {
        "A": {"at": [0, 0], "role": "start", "item": "brass key"},
        "B": {"at": [1, 0], "hide": True},
        "C": {"at": [2, 0], "noisy": True},
        "D": {"at": [2, 1], "role": "goal"},
        "E": {"at": [1, 1], "role": "exit"},
        "F": [0, 1],
    },
    "paths": [
        {"from": "A", "to": "B", "length": 1, "locked": "brass key"},
        {"from": "B", "to": "C", "length": 2, "kind": "stairs"},
        {"from": "C", "to": "D", "length": 3, "kind": "vent", "locked": "brass key"},
        {"from": "D", "to": "E", "length": 4, "kind": "vent"},
        {"from": "E", "to": "F", "length": 5},
        {"from": "F", "to": "A", "length": 6, "kind": "door"},
        {"from": "B", "to": "E", "length": 7, "kind": "window"},
    ],
    "patrols": {"red": {"beat": ["B", "C"], "vision": 1, "speed": 2}, "blue": ["F"]},
    "cameras": {
        "vault": {"watches": [["D"], ["D", "C"], ["D"], [], ["D"]], "off_with": "brass key"},
        "hall": {"watches": [[], ["D"]]},
    },
    "mission": {"rounds": 30, "brief": "Get in."},
}
HEX_SPEC = yaml.safe_load("""
title: Embassy
hex:
  size: 42mm
  arrows: true
  grid: |
    . . . . # . . .
     . . . . # . . .
    . . . . # . . .
     . ~ . . # # # #
    . . . . . . . .
  walls: [[G2, H2], [G5, H5]]
  doors: [[A2, A3]]
nodes:
  A5: {role: start}
  A1: {item: key}
  B1: {hide: true}
  C5: {noisy: true}
  H1: {role: goal}
  H5: {role: exit}
paths:
  - {from: B2, to: C2, kind: window}
  - {from: B1, to: C1, kind: vent}
  - {from: B2, to: B3, locked: key}
  - {from: D5, to: E5, kind: stairs}
  - {from: D2, to: F2, kind: stairs}
  - {from: G2, to: A3, kind: stairs}
  - {from: H3, to: H5, kind: vent, locked: key}
patrols:
  red: {beat: [C3, D3, D2, F2, G1]}
  blue: {beat: [D1, D2, F2, F3], vision: 2}
cameras:
  safe: {watches: [[H1], [G1], [H1]]}
""")


def build_board_files(spec, directory):
    """Write only the board's files to `directory`, which is faster than building a kit."""
    (directory / "spec.yaml").write_text(json.dumps(spec))
    game = boardgen.load(directory / "spec.yaml")
    layout = plan_kit(game).with_print_settings(game.print_settings).map
    drawing = make_postprocessor(game)(draw_map(layout))
    (directory / "board.pdf").write_bytes(render_pdf([drawing], game.title, ""))
    (directory / "board.svg").write_bytes(render_svg(drawing, game.title))
    (directory / "board.json").write_bytes(make_board_json(layout))
    return SimpleNamespace(folder=directory, layout=layout)


@pytest.fixture(scope="module")
def node_board(tmp_path_factory):
    return build_board_files(NODE_SPEC, tmp_path_factory.mktemp("row"))


@pytest.fixture(scope="module")
def hex_board(tmp_path_factory):
    return build_board_files(HEX_SPEC, tmp_path_factory.mktemp("embassy"))


def make_square_box(center, half_width):
    return center[0] - half_width, center[1] - half_width, center[0] + half_width, center[1] + half_width


def read_text_in_box(result, box):
    with pypdfium2.PdfDocument(result.folder / "board.pdf") as document:
        left, _, _, top = document[0].get_trimbox()
        x0, y0, x1, y1 = (bound * POINTS_PER_MM for bound in box)
        text = document[0].get_textpage().get_text_bounded(left + x0, top - y1, left + x1, top - y0)
        return " ".join(text.split())


def render_board(result):
    return render_pdf_page(result.folder / "board.pdf", pixels_per_mm=PIXELS_PER_MM)


def crop_image(image, box):
    left, top, right, bottom = (round(bound * PIXELS_PER_MM) for bound in box)
    return image[top:bottom, left:right]


def get_signs(board):
    return [sign for edge in board["paths"] for sign in edge.get("signs", ())]


def get_hex_midpoint(board, name_a, name_b):
    return np.add(board["cells"][name_a]["at"], board["cells"][name_b]["at"]) / 2


def load_legend_entries(spec_path):
    game = boardgen.load(spec_path)
    return build_legend_entries(game, compute_routing(game.mission))


def test_each_edge_prints_signs_and_length(node_board):
    board = read_output_json(node_board)
    image = render_board(node_board)
    kinds = [[sign["kind"] for sign in edge.get("signs", ())] for edge in board["paths"]]
    assert kinds == [["door", "lock"], ["stairs"], ["vent", "lock"], ["vent"], [], ["door"], ["window"]]
    for sign in get_signs(board):
        assert (
            make_color_mask(crop_image(image, make_square_box(sign["at"], 2.5)), SIGN_COLORS[sign["kind"]], 12).mean()
            > 0.25
        ), sign
        assert read_text_in_box(node_board, make_square_box(sign["at"], 2.5)) == ("K" if sign["kind"] == "lock" else "")
    for edge in board["paths"]:
        assert read_text_in_box(node_board, make_square_box(edge["number"]["at"], 2)) == str(edge["length"])


def test_only_vents_and_windows_are_dashed(node_board):
    board = read_output_json(node_board)
    image = render_board(node_board)
    dashed_edges = [edge for edge in board["paths"] if edge["kind"] in ("vent", "window")]
    assert len(dashed_edges) == 3
    for edge in dashed_edges:
        line = shapely.LineString(edge["line"])
        offsets = np.arange(9.3, 14.3, 0.1)
        sample_points = shapely.get_coordinates(line.interpolate([*offsets, *-offsets])) * PIXELS_PER_MM
        blank_mask = make_color_mask(image[sample_points[:, 1].astype(int), sample_points[:, 0].astype(int)], "#FFFFFF")
        assert 0.1 < blank_mask.mean() < 0.6, edge
    open_edge = next(edge for edge in board["paths"] if edge["kind"] == "open")
    probe_point = shapely.LineString(open_edge["line"]).interpolate(-9.4)
    assert not make_color_mask(crop_image(image, make_square_box((probe_point.x, probe_point.y), 0.2)), "#FFFFFF").any()


def test_one_way_vent_shows_chevrons_and_dashes(tmp_path):
    vent = {"from": "A", "to": "C", "length": 1, "kind": "vent", "one_way": True}
    result = build_board_files(SQUARE_SPEC | {"paths": [*SQUARE_SPEC["paths"], vent]}, tmp_path)
    edge = read_output_json(result)["paths"][-1]
    line = shapely.LineString(edge["line"])
    marked_area = shapely.Point(edge["number"]["at"]).union(shapely.Point(edge["signs"][0]["at"])).buffer(5)
    unmarked_line = line.difference(marked_area).difference(line.boundary.buffer(15))
    sample_points = (shapely.get_coordinates(unmarked_line.segmentize(0.1)) * PIXELS_PER_MM).astype(int)
    line_pixels = render_board(result)[sample_points[:, 1], sample_points[:, 0]]
    assert make_color_mask(line_pixels, DARK, 12).any()
    assert make_color_mask(line_pixels, STEEL, 16).mean() > 0.15


@pytest.mark.parametrize("style", ["low ink", "blueprint", "background"])
@pytest.mark.slow
def test_signs_are_distinct_in_grayscale_in_every_style(style, tmp_path):
    Image.effect_noise((60, 40), 90).convert("RGB").save(tmp_path / "art.png")
    settings = {
        "low ink": {"print": {"low_ink": True}},
        "blueprint": {"theme": "blueprint"},
        "background": {"background": {"image": "art.png", "at": [-0.5, -0.5], "width": 3, "fade": 0}},
    }
    result = build_board_files(NODE_SPEC | settings[style], tmp_path)
    grayscale = render_board(result).mean(axis=2)
    crop_by_kind = {}
    for sign in get_signs(read_output_json(result)):
        crop_by_kind[sign["kind"]] = crop_image(grayscale, make_square_box(sign["at"], 2.5))[:38, :38]
    for kind, crop in crop_by_kind.items():
        assert np.ptp(crop) > 80, kind
    for kind_a, kind_b in combinations(crop_by_kind, 2):
        assert np.corrcoef(crop_by_kind[kind_a].ravel(), crop_by_kind[kind_b].ravel())[0, 1] < 0.6, (kind_a, kind_b)


def test_node_label_shows_item_role_and_camera_steps(node_board):
    label_by_node = {
        name: read_text_in_box(node_board, node["label_box"])
        for name, node in read_output_json(node_board)["nodes"].items()
    }
    assert label_by_node["A"] == "START K brass key"
    assert label_by_node["C"] == "V 2"
    assert label_by_node["D"] == "GOAL V 1–3, 5 H 2"
    assert label_by_node["E"] == "EXIT"


def test_svg_contains_labels_and_sign_colors(node_board):
    elements = list(ET.parse(node_board.folder / "board.svg").iter())
    assert {"brass key", "1–3, 5", "EXIT"} <= {element.text for element in elements}
    assert set(SIGN_COLORS.values()) <= {element.get("fill") for element in elements}


@pytest.mark.parametrize("feature", sorted(ICON_FACTORY_BY_FEATURE))
def test_feature_mark_uses_given_color_and_fits_circle(feature):
    shapes = ICON_FACTORY_BY_FEATURE[feature]("#123456")
    assert {shape.fill for shape in shapes} == {"#123456"}
    assert 3 < max(abs(point) for shape in shapes for point in shape.points) <= 4


def test_legend_explains_each_mark(node_board):
    legend = read_text_in_box(node_board, read_output_json(node_board)["legend_box"])
    for text in (
        "red (beat, sees 1, speed 2)",
        "blue (sentry)",
        "length; guards see 2 unless noted",
        "door: blocks sight",
        "stairs: block sight",
        "vent: only you",
        "window: sight only",
        "lock: you need K",
        "K: brass key",
        "hiding place: nothing sees you",
        "noisy ground: guards hear you",
        "camera V, at these steps; off with K",
        "camera H, at these steps",
    ):
        assert text in legend


def test_legend_omits_unused_marks(write_file):
    base_kinds = {entry.kind for entry in load_legend_entries(write_file(SQUARE_SPEC))}
    vent_spec = SQUARE_SPEC | {"paths": [*SQUARE_SPEC["paths"], {"from": "A", "to": "C", "length": 1, "kind": "vent"}]}
    assert base_kinds == {"color", "length"}
    assert {entry.kind for entry in load_legend_entries(write_file(vent_spec))} == base_kinds | {"vent"}


def test_legend_omits_unused_default_vision(write_file):
    spec = SQUARE_SPEC | {"patrols": {"red": {"loop": ["A", "B", "C", "D"], "vision": 5}}}
    assert [entry.text for entry in load_legend_entries(write_file(spec))] == ["red (loop, sees 5)", "length"]


@pytest.mark.parametrize(
    ("spec", "draw_icon"), [(NODE_SPEC, draw_legend_icon), (HEX_SPEC, draw_hex_legend_icon)], ids=["nodes", "hexes"]
)
def test_each_mark_kind_has_legend_sized_icon(spec, draw_icon, write_file):
    spec_path = write_file(spec)
    kinds = {"door", "stairs", "vent", "window", "lock", "item", "camera", "exit", "feature"}
    entries = [entry for entry in load_legend_entries(spec_path) if entry.kind in kinds]
    assert {entry.kind for entry in entries} == kinds
    theme = boardgen.load(spec_path).theme
    for entry in entries:
        box = compute_bounds(Group(draw_icon(entry, theme)))
        assert 5 < box.width < 13, entry
        assert box.height < 8.5, entry


def test_sign_without_space_gives_warning(write_file):
    base_spec = {
        "nodes": {"A": [0, 0], "B": [38, 0]},
        "paths": [["A", "B", 1]],
        "patrols": {"red": ["A"]},
        "layout": "exact",
        "scale": "1mm",
    }
    door_spec = base_spec | {"paths": [{"from": "A", "to": "B", "length": 1, "kind": "door"}]}
    assert lay_out_map(boardgen.load(write_file(base_spec))).board.warnings == ()
    (warning,) = lay_out_map(boardgen.load(write_file(door_spec))).board.warnings
    assert "the door on A–B" in warning
    assert "raise `scale`" in warning


def test_json_contains_mission_features(node_board):
    board = read_output_json(node_board)
    assert [edge["kind"] for edge in board["paths"]][:5] == ["door", "stairs", "vent", "vent", "open"]
    assert [edge.get("locked") for edge in board["paths"]][:3] == ["brass key", None, "brass key"]
    features = {
        name: {key: node[key] for key in ("item", "hide", "noisy") if key in node}
        for name, node in board["nodes"].items()
    }
    assert features == {"A": {"item": "brass key"}, "B": {"hide": True}, "C": {"noisy": True}} | {
        name: {} for name in "DEF"
    }
    assert board["items"] == {"brass key": "K"}
    assert board["cameras"]["vault"] == {"letter": "V", **NODE_SPEC["cameras"]["vault"]}
    assert board["cameras"]["hall"] == {"letter": "H", "watches": [[], ["D"]]}
    assert board["mission"] == {"goals_needed": 1, "order": [], "rounds": 30, "brief": "Get in."}
    assert (board["colors"]["red"]["vision"], board["colors"]["red"]["speed"]) == (1, 2)
    assert not board["colors"]["blue"].keys() & {"vision", "speed"}


def test_json_of_game_without_mechanics_has_default_mission(museum_kit):
    board = read_output_json(museum_kit)
    assert not board.keys() & {"items", "cameras"}
    assert board["mission"] == {"goals_needed": 1, "order": [], "rounds": None, "brief": ""}
    assert {edge["kind"] for edge in board["paths"]} == {"open"}
    assert get_signs(board) == []


def test_hex_json_lists_only_special_edges(hex_board):
    board = read_output_json(hex_board)
    actual = {(edge["from"], edge["to"]): (edge["kind"], edge.get("locked")) for edge in board["paths"]}
    expected = {
        (edge["from"], edge["to"]): (edge.get("kind", "door"), edge.get("locked")) for edge in HEX_SPEC["paths"]
    }
    assert actual == expected | {("A2", "A3"): ("door", None)}
    cells = board["cells"]
    assert (cells["A1"]["item"], cells["B1"]["hide"], cells["C5"]["noisy"]) == ("key", True, True)


@pytest.mark.slow
def test_sign_is_centered_on_shared_hex_side(hex_board):
    board = read_output_json(hex_board)
    image = render_board(hex_board)
    for kind, endpoints in {"window": "B2 C2", "vent": "B1 C1", "lock": "B2 B3", "stairs": "D5 E5"}.items():
        sign_box = make_square_box(get_hex_midpoint(board, *endpoints.split()), 2.5)
        assert make_color_mask(crop_image(image, sign_box), SIGN_COLORS[kind], 12).mean() > 0.25, kind
        assert read_text_in_box(hex_board, sign_box) == ("K" if kind == "lock" else "")


def test_hex_label_shows_item_cameras_and_link_destination(hex_board):
    cells = read_output_json(hex_board)["cells"]
    for name, text in {
        "A1": "K key",
        "H1": "S 1, 3",
        "D2": "to F2",
        "F2": "to D2",
        "H3": "K to H5",
        "H5": "K to H3",
    }.items():
        assert text in read_text_in_box(hex_board, make_square_box(cells[name]["at"], 19)), name


@pytest.mark.slow
def test_arrows_and_lines_exit_through_side_with_stairs(hex_board):
    board = read_output_json(hex_board)
    image = render_board(hex_board)
    for name, destination in (("D2", "F2"), ("F2", "D2")):
        center = complex(*board["cells"][name]["at"])
        side_vector = complex(*get_hex_midpoint(board, name, "E2")) - center
        arrows = [arrow for arrow in board["arrows"] if (arrow["node"], arrow["to"]) == (name, destination)]
        assert arrows
        for arrow in arrows:
            assert all(((complex(*point) - center) / side_vector).real > 0.3 for point in arrow["outline"])
        probe_point = center + 0.79 * side_vector
        for color in board["colors"].values():
            assert make_color_mask(
                crop_image(image, make_square_box((probe_point.real, probe_point.imag), 2)), color["ink"]
            ).any()


@pytest.mark.parametrize(("size", "should_fit"), [("38mm", True), ("15mm", False)])
def test_long_label_shrinks_to_fit_hex_or_gives_warning(size, should_fit, write_file):
    spec = {
        "hex": {"grid": ["...."], "size": size},
        "nodes": {"B1": {"item": "Schliessfachschluessel"}},
        "patrols": {"red": ["D1"]},
    }
    board = lay_out_map(boardgen.load(write_file(spec))).board
    (label_box,) = [badge.box for badge in board.cells["B1"].badges if badge.plate]
    assert (label_box.width < 36 and abs(label_box.clamp_point(0j)) > 1) == should_fit
    assert any("collide on B1" in warning for warning in board.warnings) != should_fit


def test_both_tiles_of_locked_side_print_complete_padlock(hex_board):
    game = hex_board.layout.game
    pages = render_numbered_pages(impose_hexes(game, hex_board.layout.board), game.print_settings.sheet, game.title, "")
    (hex_board.folder / "tiles.pdf").write_bytes(render_pdf(pages, game.title, ""))
    tile_words = " ".join(read_page_texts(hex_board.folder / "tiles.pdf")).split()
    item_count, vent_count, side_count = 1, 2, 2
    assert tile_words.count("K") == item_count + vent_count + side_count


@pytest.mark.parametrize("spec", [NODE_SPEC, HEX_SPEC], ids=["nodes", "hexes"])
def test_map_with_cameras_builds_without_patrols(spec, build_kit):
    result = build_kit({key: value for key, value in spec.items() if key != "patrols"})
    board = read_output_json(result)
    legend = read_text_in_box(result, board["legend_box"])
    assert board["arrows"] == []
    assert "at these steps" in legend
    assert "guards see" not in legend


def add_random_features(rng, spec, names):
    """Add an item, a hiding place, noisy ground and a camera to random nodes of `names`."""
    for name, features in zip(rng.sample(names, 3), ({"item": "key"}, {"hide": True}, {"noisy": True})):
        node = spec["nodes"].get(name)
        spec["nodes"][name] = ({"at": node} if isinstance(node, list) else node or {}) | features
    spec["cameras"] = {"dome": {"watches": [rng.sample(names, 2) for _ in range(3)]}}
    return spec


def choose_edge_kind(rng, must_be_walkable):
    kind = rng.choice(["door", "stairs"] if must_be_walkable else ["door", "stairs", "vent", "window"])
    return {"kind": kind, "locked": "key"} if kind != "window" and rng.random() < 0.4 else {"kind": kind}


def make_random_mission(kind, seed):
    rng = random.Random(seed)
    spec = generate_map_spec(kind, 14, seed, positioned_fraction=seed % 2, patrol_count=3)
    game = load_spec(spec)
    # Only edges outside a spanning tree become vents or windows, so the map stays connected.
    visited_nodes = {game.map.edges[0].start}
    spanning_edges = set()
    while len(visited_nodes) < len(game.nodes):
        edge = next(edge for edge in game.map.edges if (edge.start in visited_nodes) != (edge.end in visited_nodes))
        visited_nodes |= {edge.start, edge.end}
        spanning_edges.add(edge)
    spec["paths"] = []
    for edge in game.map.edges:
        entry = {"from": edge.start, "to": edge.end, "length": edge.length}
        if rng.random() < 0.6:
            entry |= choose_edge_kind(rng, edge in spanning_edges or bool(game.map.patrols_by_edge[edge]))
        spec["paths"].append(entry)
    return add_random_features(rng, spec, list(game.nodes))


def assert_no_overlap(shapes):
    for shape, other_shape in combinations(shapes, 2):
        assert shape.intersection(other_shape).area < 0.02, (shape.centroid, other_shape.centroid)


def assert_no_sign_collides(layout):
    board = json.loads(make_board_json(layout))
    assert layout.board.warnings == ()
    assert get_signs(board)
    discs = [*board["nodes"].values(), *get_signs(board), *(edge["number"] for edge in board["paths"])]
    boxes = [node["label_box"] for node in board["nodes"].values() if "label_box" in node]
    assert_no_overlap(
        [
            *(shapely.Point(disc["at"]).buffer(disc["radius"]) for disc in discs),
            *(shapely.box(*box) for box in (*boxes, board["legend_box"], board["title_box"])),
            *(shapely.Polygon(arrow["outline"]) for arrow in board["arrows"]),
        ]
    )
    for edge in board["paths"]:
        for sign in edge.get("signs", ()):
            for other_edge in board["paths"]:
                distance = shapely.LineString(other_edge["line"]).distance(shapely.Point(sign["at"]))
                assert distance < 0.05 if other_edge is edge else distance > sign["radius"]


def test_signs_do_not_collide_in_bank_example():
    assert_no_sign_collides(lay_out_example("bank"))


@limit_examples(2)
@given(kind=st.sampled_from(list(MAP_GENERATORS)), seed=SEEDS)
@example(kind="grid", seed=1)
@example(kind="crossed", seed=2)
@example(kind="hubs", seed=3)
@example(kind="caves", seed=4)
@example(kind="transit", seed=5)
@pytest.mark.slow
def test_signs_do_not_collide_in_random_mission(kind, seed):
    assert_no_sign_collides(lay_out_spec(make_random_mission(kind, seed)))


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@limit_examples(2)
@given(seed=SEEDS)
def test_signs_do_not_collide_on_random_hex_board(write_file, orientation, seed):
    rng = random.Random(seed)
    spec = generate_hex_spec(6, 5, orientation, seed, patrol_count=2, arrows=True)
    game = boardgen.load(write_file(spec))
    spec["patrols"] = {patrol.name: {patrol.kind: patrol.nodes} for patrol in game.map.patrols}
    spec["paths"] = [
        {"from": edge.start, "to": edge.end, **choose_edge_kind(rng, bool(game.map.patrols_by_edge[edge]))}
        for edge in rng.sample(game.map.edges, 10)
    ]
    board = lay_out_map(boardgen.load(write_file(add_random_features(rng, spec, list(game.nodes))))).board

    def translate_to_cell(shape, cell):
        return shapely.transform(shape, lambda points: np.add(points, (cell.position.real, cell.position.imag)))

    def make_disc(center, radius):
        return shapely.Point(center.real, center.imag).buffer(radius)

    marks = []
    for cell in board.cells.values():
        shapes = [shapely.Polygon([(p.real, p.imag) for p in arrow.outline]) for arrow in cell.arrows]
        for badge in cell.badges:
            box = badge.box
            shapes.append(make_disc(box.center, box.width / 2 - 0.3) if badge.patrol else shapely.box(*box.bounds))
        marks += [translate_to_cell(shape, cell) for shape in shapes]
    signs = [
        make_disc(cell.position + sign.position, sign.radius) for cell in board.cells.values() for sign in cell.signs
    ]
    assert len(signs) > 4
    assert_no_overlap([*signs, shapely.union_all(marks)])

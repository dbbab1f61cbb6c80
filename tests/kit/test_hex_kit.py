"""Test hex kits by measuring their output files."""

import cmath
import json
import math
import re
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pypdfium2
import pytest
import shapely

import boardgen
from boardgen.kit.pipeline import plan_kit
from boardgen.routing.hex_sight import HexSight
from boardgen.spec.sections.map.arena_generator import generate_arena
from tests.support.kit_cache import render_example
from tests.support.map_generators import generate_hex_spec
from tests.support.output_readers import (
    POINTS_PER_MM,
    make_color_mask,
    read_output_json,
    read_page_texts,
    render_pdf_page,
)
from tests.support.project_files import ROOT

BOARD_PARAMETERS = [(20, 20, "pointy"), (20, 20, "flat"), (5, 4, "pointy"), (5, 4, "flat")]


@pytest.fixture(scope="module", params=BOARD_PARAMETERS, ids=str)
def hex_kit(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("hexes")
    (directory / "spec.json").write_text(
        json.dumps(generate_hex_spec(*request.param, arrows=request.param[2] == "flat"))
    )
    return boardgen.build(directory / "spec.json", directory)


def extract_hexagons(pdf_path, page):
    """Return the corners, in millimetres, of each regular hexagon over 30 mm wide on `page`."""
    corners_by_center = {}
    with pypdfium2.PdfDocument(pdf_path) as document:
        pdf_page, pdfium = document[page], pypdfium2.raw
        for shape in pdf_page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]):
            if pdfium.FPDFPath_CountSegments(shape) != 7:
                continue
            corners, matrix = [], shape.get_matrix()
            for index in range(6):
                x, y = pdfium.c_float(), pdfium.c_float()
                pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFPath_GetPathSegment(shape, index), x, y)
                x, y = matrix.on_point(x.value, y.value)
                corners.append(complex(x - pdf_page.get_trimbox()[0], pdf_page.get_trimbox()[3] - y) / POINTS_PER_MM)
            center = sum(corners) / 6
            key, radius = (round(center.real + 0.123), round(center.imag + 0.123)), abs(corners[0] - center)
            if radius > max(17, abs(corners_by_center[key][0] - center) if key in corners_by_center else 0):
                corners_by_center[key] = corners
    return list(corners_by_center.values())


def measure_hex_widths(corners):
    midpoints = [(a + b) / 2 for a, b in pairwise([*corners, corners[0]])]
    return [abs(midpoints[index] - midpoints[index + 3]) for index in range(3)]


@pytest.mark.slow
def test_board_hexes_are_38_mm_at_json_positions(hex_kit):
    cells, hexagons = read_output_json(hex_kit)["cells"], extract_hexagons(hex_kit.folder / "board.pdf", 0)
    assert len(hexagons) == len(cells)
    assert np.allclose([measure_hex_widths(corners) for corners in hexagons], 38, atol=0.03)
    centers = np.array([sum(corners) / 6 for corners in hexagons])
    assert all(np.abs(centers - complex(*cell["at"])).min() < 0.03 for cell in cells.values())
    is_pointy = min(abs((corner - centers[0]).real) for corner in hexagons[0]) < 0.03
    assert is_pointy == (read_output_json(hex_kit)["hex"]["orientation"] == "pointy")


@pytest.mark.slow
def test_tiles_are_38_mm_and_cut_lines_avoid_them(hex_kit):
    pdf_path = hex_kit.folder / "tiles.pdf"
    word_counts = Counter(" ".join(read_page_texts(pdf_path)).split())
    assert {word_counts[name] for name in read_output_json(hex_kit)["cells"]} == {1}
    hexagons = extract_hexagons(pdf_path, 0)
    assert len(hexagons) == min(25, len(read_output_json(hex_kit)["cells"]))
    assert np.allclose([measure_hex_widths(corners) for corners in hexagons], 38, atol=0.03)
    interiors = shapely.MultiPolygon(
        [shapely.Polygon([(p.real, p.imag) for p in hexagon]).buffer(-0.3) for hexagon in hexagons]
    )
    for a, b in (side for corners in hexagons for side in pairwise(corners)):
        assert not interiors.intersects(
            shapely.LineString([(p.real, p.imag) for p in (a - 9 * (b - a), b + 9 * (b - a))])
        )


@pytest.mark.slow
def test_tiled_pages_show_each_hex_once_at_true_size(hex_kit):
    pdf_path = hex_kit.folder / "print-and-play.pdf"
    pages = {index: text for index, text in enumerate(read_page_texts(pdf_path)) if "Board tile" in text}
    word_counts = Counter(" ".join(pages.values()).split())
    assert len(pages) == hex_kit.tiles
    assert {name: word_counts[name] for name in read_output_json(hex_kit)["cells"]} == dict.fromkeys(
        read_output_json(hex_kit)["cells"], 1
    )
    assert np.allclose(
        [measure_hex_widths(corners) for corners in extract_hexagons(pdf_path, max(pages))], 38, atol=0.03
    )


@pytest.mark.slow
def test_patrol_line_crosses_every_side_on_its_route(hex_kit):
    board, image = read_output_json(hex_kit), render_pdf_page(hex_kit.folder / "board.pdf", pixels_per_mm=3)
    for color in board["colors"].values():
        color_mask = make_color_mask(image, color["ink"], 40)
        for a, b in pairwise(color["nodes"] + color["nodes"][:1] * (color["kind"] == "loop")):
            x, y = ((np.array(board["cells"][a]["at"]) + board["cells"][b]["at"]) / 2 * 3).astype(int)
            assert color_mask[y - 16 : y + 17, x - 16 : x + 17].sum() > 10, (a, b)


def test_junction_has_at_least_three_patrol_exits(hex_kit):
    board = read_output_json(hex_kit)
    exits_by_cell = {name: set() for name in board["cells"]}
    for color in board["colors"].values():
        for a, b in pairwise(color["nodes"] + color["nodes"][:1] * (color["kind"] == "loop")):
            exits_by_cell[a].add(b)
            exits_by_cell[b].add(a)
    assert {name: cell["junction"] for name, cell in board["cells"].items()} == {
        name: len(neighbors) > 2 for name, neighbors in exits_by_cell.items()
    }


def test_arrows_fit_in_hex_without_overlap_and_point_to_target(hex_kit):
    board = read_output_json(hex_kit)
    assert bool(board["arrows"]) == (board["hex"]["orientation"] == "flat")
    positions = {name: complex(*cell["at"]) for name, cell in board["cells"].items()}
    outlines = [shapely.Polygon(arrow["outline"]) for arrow in board["arrows"]]
    if outlines:
        assert shapely.STRtree(outlines).query(outlines, "intersects").shape[1] == len(outlines)
        assert np.median(shapely.area(outlines)) >= 18
    for arrow in board["arrows"]:
        direction = (positions[arrow["to"]] - positions[arrow["node"]]) / 38
        points = [(complex(*point) - positions[arrow["node"]]) / direction for point in arrow["outline"]]
        assert all(point.real < 19 and abs(cmath.phase(point)) < math.pi / 6 for point in points)
        assert points[4].real == max(point.real for point in points)


def test_card_ranges_fit_sight_lines_and_reference_is_printed(build_kit, write_file):
    spec = {"hex": {"grid": ["...#..", "..#...", "...#.."], "doors": [["B3", "C3"]]}, "patrols": {"red": ["A1"]}}
    spec["hex"]["grid"].append("##..##")
    spec["rules"] = {"vision": 12}
    result = build_kit(spec)
    decks, game = read_output_json(result, "cards")["decks"], boardgen.load(write_file(spec))
    max_distance = max(max(HexSight(game.map.hex_map, 12).find_visible_nodes([name]).values()) for name in game.nodes)
    assert all(card["range"] < max_distance < 12 for card in decks["pursuit"])
    assert all(1 <= card["range"] < 4 for card in decks["search"])
    printed_text = " ".join(read_page_texts(result.folder / "cards.pdf"))
    assert all(printed_text.count(card["id"]) == 1 for cards in decks.values() for card in cards)
    assert all(
        word in printed_text for word in ("Cone:", "Strafe:", "Rotate right or left:", "Return to its own colour")
    )


@pytest.mark.slow
def test_hex_rulebook_never_mentions_nodes(build_kit):
    text = (ROOT / "layouts/foundry.yaml").read_text("utf-8")
    for has_arrows, pdf in (
        (False, build_kit(text.replace("arrows: true", "arrows: false")).files[0]),
        (True, render_example("foundry")["print-and-play.pdf"]),
    ):
        printed_text = " ".join(read_page_texts(pdf))
        assert not re.search(r"\bnodes?\b|[{}]", printed_text)
        assert "runs along a hex's edge" in printed_text
        assert ("curiosity" in printed_text) == has_arrows


def test_parallel_lanes_never_swap_sides(write_file):
    ring = ["B2", "C2", "D2", "E3", "D4", "C4", "B4", "B3"]
    patrols = {"red": ring, "blue": ring[::-1], "green": {"beat": ["A2", *ring[:4], "F3"]}}
    plan = plan_kit(boardgen.load(write_file({"hex": {"grid": ["......"] * 5}, "patrols": patrols})))
    for cell in plan.map.board.cells.values():
        lines = [shapely.LineString([(p.real, p.imag) for p in strand.polyline]) for strand in cell.strands]
        assert cell.is_junction or all(
            a.distance(b) > 0.9 * plan.map.board.lane_width for a, b in combinations(lines, 2)
        )


@pytest.mark.parametrize(("tile_count", "color_count"), [(12, 2), (24, 2), (24, 3), (37, 3), (80, 5)])
@pytest.mark.slow
def test_tile_set_contains_every_tile_kind(tile_count, color_count):
    arena = generate_arena(tile_count, color_count)
    assert len(arena.cells) == tile_count
    assert len(arena.loops) == color_count
    assert arena.find_missing_kinds() == ()


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.slow
def test_modular_tiles_meet_at_mid_side_and_close_a_loop(build_kit, orientation):
    result = build_kit({"tiles": {"count": 24}, "hex": {"orientation": orientation}})
    board, pdf_path = read_output_json(result), result.folder / "tiles.pdf"
    hexagons, image = extract_hexagons(pdf_path, 0), render_pdf_page(pdf_path, pixels_per_mm=6)
    assert len(hexagons) == len(board["cells"]) == 24
    color_mask = np.any([make_color_mask(image, color["ink"], 40) for color in board["colors"].values()], axis=0)
    side_patterns = Counter()
    for corners in hexagons:
        for a, b in pairwise([*corners, corners[0]]):
            inward = (sum(corners) / 6 - (a + b) / 2) / 19
            probes = [(a + (b - a) * fraction + 0.6 * inward) * 6 for fraction in (0.3, 0.45, 0.55, 0.7)]
            side_patterns[tuple(bool(color_mask[int(p.imag), int(p.real)]) for p in probes)] += 1
    assert side_patterns.keys() == {(False,) * 4, (False, True, True, False)}
    for color in board["colors"].values():
        loop = [complex(*board["cells"][name]["at"]) for name in color["nodes"]]
        assert len(loop) > 2
        assert np.allclose(np.abs(np.diff([*loop, loop[0]])), 38, atol=0.03)
    assert "Laying an arena" in " ".join(read_page_texts(result.files[0]))


@pytest.mark.slow
def test_grid_and_tile_set_print_together(build_kit):
    result = build_kit(generate_hex_spec(4, 4) | {"tiles": {"count": 14}})
    printed_text = " ".join(read_page_texts(result.folder / "tiles.pdf")).split()
    assert {"A1", "D4", "#1", "#14"} <= set(printed_text)


@pytest.mark.slow
def test_tile_set_too_small_for_its_colors_is_rejected(write_file):
    with pytest.raises(boardgen.SpecError, match="raise `count`"):
        boardgen.load(write_file("tiles: 6\npatrols: [red, green, blue, pink]"))


def test_tile_set_without_patrols_is_rejected(write_file):
    with pytest.raises(boardgen.SpecError, match="takes its colours from the patrols"):
        boardgen.load(write_file({"hex": {"grid": ["..."]}, "tiles": 12, "automa": {"cards": ["X"]}}))

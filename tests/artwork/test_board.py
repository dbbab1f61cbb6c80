"""Test the rendered board in PDF and SVG against board.json."""

import xml.etree.ElementTree as ET
from itertools import pairwise

import numpy as np
import pypdf
import pypdfium2
import pytest
import shapely
from PIL import Image

from tests.support.output_readers import (
    POINTS_PER_MM,
    make_color_mask,
    read_output_json,
    read_page_texts,
    render_pdf_page,
)
from tests.support.project_files import PLAIN_MUSEUM_YAML, SQUARE_SPEC

SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"


def get_pixels_in_shape(image, shape, pixels_per_mm=4):
    left, top, right, bottom = (int(bound * pixels_per_mm) for bound in shape.bounds)
    rows, columns = np.mgrid[top : bottom + 1, left : right + 1]
    return image[rows, columns][
        shapely.contains_xy(shape, (columns + 0.5) / pixels_per_mm, (rows + 0.5) / pixels_per_mm)
    ]


def test_arrow_position_and_color_match_json(museum_kit):
    board, image = read_output_json(museum_kit), render_pdf_page(museum_kit.folder / "board.pdf")
    colors = {name: color["ink"] for name, color in board["colors"].items()} | {"white": "#FFFFFF"}
    for arrow in board["arrows"]:
        shape = shapely.Polygon(arrow["outline"])
        assert make_color_mask(get_pixels_in_shape(image, shape), colors[arrow["color"]]).mean() > 0.5
        if arrow["color"] == "white":
            assert get_pixels_in_shape(image, shape.exterior.buffer(0.1)).mean() < 130


def test_arrow_points_along_edge_away_from_node(museum_kit):
    board = read_output_json(museum_kit)
    for arrow in board["arrows"]:
        start, end = (complex(*board["nodes"][arrow[key]]["at"]) for key in ("node", "to"))
        projected_points = sorted(
            ((complex(*point) - start) / (end - start) for point in arrow["outline"]), key=lambda p: p.real
        )
        assert abs(projected_points[-1].imag) < 0.005, "the tip is on the path"
        assert projected_points[-1].real - projected_points[-2].real > 0.05, "and stands alone"


def test_node_shows_all_its_colors(museum_kit):
    board, image = read_output_json(museum_kit), render_pdf_page(museum_kit.folder / "board.pdf")
    for node in board["nodes"].values():
        disc = get_pixels_in_shape(image, shapely.Point(node["at"]).buffer(node["radius"]))
        visible_colors = {
            name for name, color in board["colors"].items() if make_color_mask(disc, color["ink"]).mean() > 0.01
        }
        assert visible_colors == set(node["colors"] or [node["pip"]])


def test_page_has_true_size_and_edge_lengths_are_text(museum_kit):
    board = read_output_json(museum_kit)
    with pypdfium2.PdfDocument(museum_kit.folder / "board.pdf") as document:
        left, bottom, right, top = (bound / POINTS_PER_MM for bound in document[0].get_trimbox())
        assert [right - left, top - bottom] == pytest.approx(board["size"], abs=0.01)
        text_page = document[0].get_textpage()
        for edge in board["paths"]:
            x, y = left + edge["number"]["at"][0], top - edge["number"]["at"][1]
            assert text_page.get_text_bounded(
                *(POINTS_PER_MM * coordinate for coordinate in (x - 2, y - 2, x + 2, y + 2))
            ).strip() == str(edge["length"])


def test_board_prints_title_labels_and_legend(museum_kit):
    (text,) = read_page_texts(museum_kit.folder / "board.pdf")
    for phrase in ("Night at the Museum", "Entrance", "START", "GOAL", "Guard 4", "purple (loop)", "one way"):
        assert phrase in text


def test_svg_size_and_arrows_match_json(museum_kit):
    board, root = read_output_json(museum_kit), ET.parse(museum_kit.folder / "board.svg").getroot()
    assert [root.get("width"), root.get("height")] == [f"{side:g}mm" for side in board["size"]]
    polygons = {polygon.get("points") for polygon in root.iter(f"{SVG_NAMESPACE}polygon")}
    assert all(" ".join(f"{x},{y}" for x, y in arrow["outline"]) in polygons for arrow in board["arrows"])


def test_user_text_is_printed_literally_in_embedded_fonts(build_kit):
    title = "<b>&(Łódź) *{lives}* ★ Жук"
    result = build_kit(SQUARE_SPEC | {"title": title, "intro": title * 30, "patrols": {"*{x}*": ["A"]}})
    assert title in " ".join(text.text for text in ET.parse(result.folder / "board.svg").iter(f"{SVG_NAMESPACE}text"))
    cover, rules, *_ = read_page_texts(result.files[0])
    assert title in cover
    assert "*{lives}*" in rules
    for name in ("print-and-play", "board", "cards"):
        for page in pypdf.PdfReader(result.folder / f"{name}.pdf").pages:
            for font in page["/Resources"]["/Font"].values():
                assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]


def test_crossing_leaves_gap_in_lower_edge(build_kit):
    nodes = {"A": [0, 50], "B": [100, 50], "C": [50, 0], "D": [50, 100]}
    spec = {"nodes": nodes, "paths": [list("AB"), list("CD"), list("AC")], "layout": "exact", "scale": "1.5mm"}
    result = build_kit(spec | {"patrols": {"red": {"beat": list("AB")}, "blue": {"beat": list("CD")}}})
    board, image = read_output_json(result), render_pdf_page(result.folder / "board.pdf", pixels_per_mm=10)
    x, y = round(10 * board["nodes"]["C"]["at"][0]), round(10 * board["nodes"]["A"]["at"][1])
    assert make_color_mask(image[y - 30 : y + 30, x], board["colors"]["blue"]["ink"]).all()
    assert make_color_mask(image[y, x + 15 : x + 19], "#FFFFFF").any()
    assert make_color_mask(image[y + 9, x + 40 : x + 140], board["colors"]["red"]["ink"]).mean() > 0.5


def test_patrolled_edge_shows_color_beside_arrows(build_kit):
    result = build_kit(PLAIN_MUSEUM_YAML)
    board, image = read_output_json(result), render_pdf_page(result.folder / "board.pdf")
    patrolled_edges = {
        frozenset(pair) for color in board["colors"].values() for pair in pairwise(color["nodes"] + color["nodes"][:1])
    }
    for edge in board["paths"]:
        probe_point = shapely.LineString(edge["line"]).offset_curve(4.2).interpolate(0.5, normalized=True)
        is_blank = make_color_mask(image[int(4 * probe_point.y), int(4 * probe_point.x)], "#FFFFFF", 4)
        assert is_blank == (frozenset((edge["from"], edge["to"])) not in patrolled_edges)


def test_theme_sets_board_color(build_kit):
    result = build_kit(PLAIN_MUSEUM_YAML + "theme: {base: blueprint, paper: navy}")
    assert make_color_mask(render_pdf_page(result.folder / "board.pdf", pixels_per_mm=1), "#000080").mean() > 0.5


def test_background_pixels_align_with_node_positions(build_kit, tmp_path):
    background = Image.new("RGB", (200, 200), "#00FFFF")
    background.paste("#FF00FF", (0, 0, 50, 50))
    background.save(tmp_path / "plan.png")
    nodes = {"A": [50, 50], "B": [150, 50], "C": [150, 150], "D": [50, 150]}
    result = build_kit(SQUARE_SPEC | {"nodes": nodes, "background": "plan.png", "scale": "1mm"})
    image = render_pdf_page(result.folder / "board.pdf", pixels_per_mm=1)
    rows, columns = np.nonzero(make_color_mask(image, "#FF00FF"))
    x, y = read_output_json(result)["nodes"]["A"]["at"]
    assert (columns.min(), rows.min(), columns.max(), rows.max()) == pytest.approx((x - 50, y - 50, x, y), abs=2)
    assert b"data:image/png" in (result.folder / "board.svg").read_bytes()

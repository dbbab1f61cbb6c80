"""Tests for floors, walls and furniture, measured on the rasterized board.

A mark is a printed element of play, such as a node, an arrow or a length disc.
"""

import io
from functools import cache, reduce
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

import boardgen
from boardgen.artwork.scenery import frames, textures, walls
from boardgen.artwork.scenery.furnishing import draw_furniture_piece
from boardgen.artwork.scenery.furniture.catalog import FURNITURE_BY_NAME
from boardgen.geometry.polylines import to_linestring, to_xy_array
from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.shapes import Drawing
from boardgen.kit.imposition.hex_sheets import impose_hexes
from boardgen.kit.pipeline import plan_kit
from boardgen.layout.hexes.marks import compute_hexagon_corners
from boardgen.layout.map_layout import lay_out_map
from boardgen.model import theme as themes
from boardgen.model.colors import WHITE
from tests.support.kit_cache import (
    lay_out_example,
    lay_out_spec,
    load_spec,
    plan_example,
    render_board_pdf,
    restyle_plan,
)
from tests.support.output_readers import make_color_mask, read_page_texts, render_pdf_page, to_grayscale
from tests.support.project_files import ROOT, SQUARE_SPEC

PIXELS_PER_MM = 6
SCENIC_THEMES = ["manor", "bank", "station", "dungeon"]
ONE_ROOM_SPEC = SQUARE_SPEC | {"rooms": {"Hall": ["A", "B", "C", "D"]}}
HEX_SPEC = {
    "hex": {"grid": [". . . # . . .", ". . . . . . ~", ". . . # . . ~"], "doors": [["C2", "D2"]]},
    "patrols": {"red": {"beat": ["A1", "B1", "C1"]}},
}
WEST_HEXES = ["A1", "B1", "C1", "A2", "B2", "C2", "A3", "B3", "C3"]


def render_board(spec):
    """Return the board layout of `spec` and its rasterized board."""
    plan = plan_kit(load_spec(spec))
    return plan.map.board, render_pdf_page(render_board_pdf(plan), pixels_per_mm=PIXELS_PER_MM)


@pytest.fixture
def build_board(build_kit):
    """Return a function like `render_board`, which also writes the whole kit to the directory "out"."""
    return lambda spec: (
        lay_out_spec(spec).board,
        render_pdf_page(build_kit(spec).folder / "board.pdf", pixels_per_mm=PIXELS_PER_MM),
    )


def render_bank(theme, low_ink=False):
    """Return the bank example rasterized in `theme`. The layout is reused, as it does not depend on `theme`."""
    plan = restyle_plan(plan_example("bank"), theme, low_ink=low_ink)
    return render_pdf_page(render_board_pdf(plan), pixels_per_mm=PIXELS_PER_MM)


@cache
def make_bank_masks(image_shape):
    """Return the masks of the bank's bare floor and of its solid marks."""
    board = lay_out_example("bank").board
    areas = compute_bare_floor_area(board), shapely.union_all(get_solid_mark_shapes(board))
    return [make_area_mask(np.empty(image_shape, bool), area) for area in areas]


def make_area_mask(image, area):
    """Return a mask of the pixels of `image` that lie in `area`, a polygonal geometry in millimeters."""
    mask = Image.new("1", image.shape[1::-1])
    polygons = shapely.get_parts(shapely.transform(area, lambda points: points * PIXELS_PER_MM))
    # A polygon may lie in the hole of a larger one, so it is drawn later.
    for polygon in sorted(polygons, key=lambda polygon: -polygon.envelope.area):
        for index, ring in enumerate(shapely.get_rings(polygon)):
            ImageDraw.Draw(mask).polygon(list(ring.coords), fill=index == 0)
    return np.array(mask)


def crop_square(image, center, radius):
    x, y, radius = (round(length * PIXELS_PER_MM) for length in (center.real, center.imag, radius))
    return image[y - radius : y + radius, x - radius : x + radius]


def compute_local_contrast(image):
    """Return, for each pixel, the range of gray levels within a third of a millimeter."""
    lightest = darkest = to_grayscale(image)
    for axis in (0, 1):
        lightest = reduce(np.maximum, (np.roll(lightest, shift, axis) for shift in (-2, 0, 2)))
        darkest = reduce(np.minimum, (np.roll(darkest, shift, axis) for shift in (-2, 0, 2)))
    return lightest - darkest


def make_disc(center, radius):
    return shapely.Point(center.real, center.imag).buffer(radius)


def get_solid_mark_shapes(board):
    marks = [shapely.Polygon(to_xy_array(arrow.outline)) for arrow in board.marks.arrows]
    marks += [make_disc(node.position, node.radius) for node in board.marks.nodes.values()]
    return marks + [
        make_disc(map_edge.number_position, map_edge.number_radius) for map_edge in board.marks.edges.values()
    ]


def compute_bare_floor_area(board):
    """Return the area of the rooms, including furniture, minus all marks, text and walls."""
    plan = board.floor_plan
    boxes = [board.heading.box, board.legend.box, *(room.label.box for room in plan.rooms if room.label)]
    boxes += [node.tag.box for node in board.marks.nodes.values() if node.tag]
    occupied_shapes = [shapely.box(*box.bounds).buffer(4) for box in boxes]
    occupied_shapes += [mark.buffer(1.5) for mark in get_solid_mark_shapes(board)]
    occupied_shapes += [to_linestring(map_edge.polyline).buffer(5.5) for map_edge in board.marks.edges.values()]
    floor_polygons = [
        shapely.Polygon(to_xy_array(room.outline), [*map(to_xy_array, room.holes)]).buffer(-3) for room in plan.rooms
    ]
    return shapely.union_all(floor_polygons) - shapely.union_all(occupied_shapes)


@pytest.mark.slow
@pytest.mark.parametrize(("theme", "low_ink"), [*((name, False) for name in themes.THEMES), ("dungeon", True)])
def test_marks_have_higher_contrast_and_saturation_than_scenery(theme, low_ink):
    board, image = lay_out_example("bank").board, render_bank(themes.THEMES[theme], low_ink)
    floor_mask, mark_mask = make_bank_masks(image.shape[:2])
    contrast = compute_local_contrast(image)
    floor_contrast = contrast[floor_mask]
    min_mark_contrast = 255
    for mark in get_solid_mark_shapes(board):
        left, top, right, bottom = (round(edge * PIXELS_PER_MM) for edge in mark.bounds)
        min_mark_contrast = min(min_mark_contrast, np.percentile(contrast[top:bottom, left:right], 90))
    assert min_mark_contrast > np.percentile(floor_contrast, 99)
    assert min_mark_contrast > 3 * np.percentile(floor_contrast, 85)
    if theme in SCENIC_THEMES and not low_ink:
        chroma = np.ptp(image, axis=-1)
        assert np.percentile(chroma[mark_mask], 80) > 1.4 * np.percentile(chroma[floor_mask], 99.5)
        assert np.median(to_grayscale(image)[floor_mask]) > 205


def test_nodes_outside_rooms_have_light_ground_on_dark_backdrop():
    board, image = render_board(SQUARE_SPEC | {"theme": {"base": "station", "outside": "stars"}})
    for node in board.marks.nodes.values():
        rim = make_disc(node.position, node.radius + 2) - make_disc(node.position, node.radius + 1)
        assert np.median(to_grayscale(image)[make_area_mask(image, rim)]) > 205
    assert np.percentile(to_grayscale(image), 20) < 60


def test_low_ink_draws_outlined_walls_and_white_floors():
    board, image = render_board(ONE_ROOM_SPEC | {"theme": "dungeon", "print": {"low_ink": True}})
    wall_lines = shapely.union_all([to_linestring(wall) for wall in board.floor_plan.walls])
    assert to_grayscale(image)[make_area_mask(image, wall_lines.buffer(0.6))].mean() > 245
    assert to_grayscale(image)[make_area_mask(image, wall_lines.buffer(1.2).boundary.buffer(0.1))].mean() < 220
    assert to_grayscale(image)[make_area_mask(image, compute_bare_floor_area(board))].mean() > 250
    assert to_grayscale(image).mean() > 240


def test_custom_theme_sets_wall_ground_and_outdoor_colors():
    colors = {"tiles": "#FFE0F0", "lawn": "#3070B0"}
    theme = {"base": "manor", "wall": "#006040", "wall_style": "solid", "indoors": "tiles", "grounds": colors}
    board, image = render_board(ONE_ROOM_SPEC | {"theme": theme | {"furniture": "none"}})
    wall = to_linestring(board.floor_plan.walls[0]).buffer(0.8, cap_style="flat")
    assert make_color_mask(image, "#006040")[make_area_mask(image, wall)].mean() > 0.95
    assert (
        make_color_mask(image, colors["tiles"], 12)[make_area_mask(image, compute_bare_floor_area(board))].mean() > 0.6
    )
    assert make_color_mask(image, colors["lawn"]).mean() > 0.01


def test_room_ground_overrides_theme():
    rooms = {"Vault": {"nodes": ["A", "B", "C", "D"], "ground": "grass"}}
    board, image = render_board(SQUARE_SPEC | {"rooms": rooms, "theme": {"base": "bank", "furniture": "none"}})
    grass = themes.THEMES["bank"].get_ground_color("grass")
    assert make_color_mask(image, grass, 8)[make_area_mask(image, compute_bare_floor_area(board))].mean() > 0.6


@pytest.mark.slow
def test_furniture_stays_in_reserved_areas():
    board, furnished_image = lay_out_example("bank").board, render_bank(themes.THEMES["manor"])
    unfurnished_image = render_bank(load_spec(ONE_ROOM_SPEC | {"theme": {"base": "manor", "furniture": "none"}}).theme)
    slots = [
        *board.floor_plan.furniture_slots,
        *(slot for room in board.floor_plan.rooms for slot in room.furniture_slots),
    ]
    allowed_area = shapely.union_all([shapely.box(*slot.box.expand(1.4).bounds) for slot in slots])
    difference_mask = np.abs(furnished_image - unfurnished_image).max(axis=-1) > 8
    assert difference_mask.mean() > 0.01
    assert not difference_mask[~make_area_mask(unfurnished_image, allowed_area)].any()


@pytest.mark.parametrize("name", themes.FURNITURE)
def test_furniture_piece_fits_its_declared_size(name):
    piece = FURNITURE_BY_NAME[name]
    drawing = Drawing((40, 40), draw_furniture_piece(piece, 20 + 20j, -1j, 1, WHITE, themes.LOW_INK_THEME))
    image = render_pdf_page(render_pdf([drawing], "", ""), pixels_per_mm=PIXELS_PER_MM)
    rows, columns = np.nonzero(to_grayscale(image) < 250)
    for coordinates, side in ((columns, piece.width), (rows, piece.depth)):
        extent = np.abs((coordinates + 0.5) / PIXELS_PER_MM - 20).max()
        assert 0.3 * side < extent < side / 2 + 0.5


def test_every_scenery_name_is_drawable_and_documented():
    assert set(FURNITURE_BY_NAME) == set(themes.FURNITURE)
    assert set(textures.TEXTURE_FACTORIES) >= {*themes.GROUNDS, *themes.BACKDROPS}
    assert set(walls.WALL_FACTORIES) == set(themes.WALL_STYLES)
    assert {"line", *frames.ORNAMENT_FACTORIES} == set(themes.BORDER_STYLES)
    page = (ROOT / "docs/layout.md").read_text("utf-8")
    names = [
        *themes.FURNITURE,
        *themes.EXTERIOR_TEXTURES,
        *themes.WALL_STYLES,
        *themes.BORDER_STYLES,
        *themes.PIT_STYLES,
    ]
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize("base", themes.THEMES)
def test_each_builtin_theme_passes_custom_theme_validation(write_file, base):
    theme = boardgen.load(write_file(ONE_ROOM_SPEC | {"theme": {"base": base, "pit": "ice"}})).theme
    assert (theme.pit, theme.wall) == ("ice", themes.THEMES[base].wall)


@pytest.mark.parametrize(
    ("theme", "message"),
    [
        ({"grounds": {"carpet": "maroon"}}, "`carpet` would drown the arrows"),
        ({"runner": "navy"}, "`runner` would drown the arrows"),
        ({"base": "manor", "wall": "wheat"}, "`wall` would not show on its `parquet`"),
        ({"grounds": {"marbel": "white"}}, "did you mean 'marble'"),
        ({"indoors": ["stars"]}, "a ground in indoors cannot be 'stars'"),
        ({"outdoors": []}, "outdoors is empty"),
        ({"furniture": ["pianno"]}, "did you mean 'piano'"),
        ({"wall_style": "bricks"}, "did you mean 'brick'"),
    ],
)
def test_invalid_theme_reports_error(write_file, theme, message):
    with pytest.raises(boardgen.SpecError, match=message):
        boardgen.load(write_file(ONE_ROOM_SPEC | {"theme": theme}))


@pytest.mark.slow
def test_scenery_output_is_reproducible(tmp_path):
    for directory in ("first", "second"):
        boardgen.build(ROOT / "tests/specs/format-1-scenery.yaml", tmp_path / directory)
    for name in ("board.pdf", "board.svg", "print-and-play.pdf"):
        assert (tmp_path / "first" / name).read_bytes() == (tmp_path / "second" / name).read_bytes()


def test_board_svg_matches_board_pdf(build_board, tmp_path, page):
    _, image = build_board(ONE_ROOM_SPEC | {"theme": "manor"})
    height, width, _ = image.shape
    svg = ElementTree.parse(tmp_path / "out/board.svg")
    svg.getroot().attrib.update(width=str(width), height=str(height))
    svg.write(tmp_path / "sized.svg")
    page.set_viewport_size({"width": width, "height": height})
    page.goto((tmp_path / "sized.svg").as_uri())
    screenshot = np.array(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), int)
    assert np.abs(screenshot - image).mean() < 6


def test_auto_rooms_split_hexes_at_door(write_file):
    board = lay_out_map(boardgen.load(write_file(HEX_SPEC | {"rooms": "auto"}))).board
    assert len({board.cells[name].room_index for name in WEST_HEXES}) == 1
    assert board.cells["C2"].room_index != board.cells["D2"].room_index == board.cells["F2"].room_index
    assert board.cells["D1"].room_index is None


def test_hex_room_shows_its_ground_and_name(build_board, tmp_path):
    board, image = build_board(HEX_SPEC | {"rooms": {"Great hall": {"nodes": WEST_HEXES, "ground": "carpet"}}})
    theme = themes.THEMES["clean"]
    assert (
        make_color_mask(crop_square(image, board.cells["A3"].position, 12), theme.get_ground_color("carpet"), 8).mean()
        > 0.6
    )
    assert (
        make_color_mask(crop_square(image, board.cells["F2"].position, 12), theme.get_ground_color("grass"), 8).mean()
        > 0.6
    )
    assert "GREAT HALL" in read_page_texts(tmp_path / "out/board.pdf")[0]


@pytest.mark.parametrize("theme", SCENIC_THEMES)
@pytest.mark.slow
def test_hex_grid_is_visible_and_tiles_match_board(build_board, write_file, tmp_path, theme):
    board, image = build_board(HEX_SPEC | {"theme": theme})
    floor_gray = np.median(to_grayscale(crop_square(image, board.cells["B3"].position, 12)))
    for corner, next_corner in zip(corners := compute_hexagon_corners(board.cells["B3"].position, 38), corners[1:]):
        assert to_grayscale(crop_square(image, (corner + next_corner) / 2, 0.5)).min() < floor_gray - 60
    for name in ("D1", "G2"):
        assert np.median(to_grayscale(crop_square(image, board.cells[name].position, 12))) < floor_gray - 30

    # A tile may be rotated by 90 degrees on its sheet, which does not change its mean color.
    sheet = impose_hexes(boardgen.load(write_file(HEX_SPEC | {"theme": theme})), board)[0]
    tiles = render_pdf_page(tmp_path / "out/tiles.pdf", pixels_per_mm=PIXELS_PER_MM)
    for cell, tile in zip(board.cells.values(), sheet.shapes[:7]):
        board_color = crop_square(image, cell.position, 11).mean(axis=(0, 1))
        assert np.abs(crop_square(tiles, tile.position, 11).mean(axis=(0, 1)) - board_color).max() < 4

"""Tests that the seams between board tiles avoid the title, the legend and room names.

A tile is the part of a large board that is printed on one sheet. A seam is the boundary of two tiles.
"""

from dataclasses import replace
from functools import cache
from itertools import combinations
from unittest.mock import patch

import pytest
import shapely

import boardgen
from boardgen.geometry.boxes import Box
from boardgen.layout import node_board
from boardgen.layout.map_layout import lay_out_map
from boardgen.layout.page.heading_and_legend import build_legend_variants, get_entry_boxes, iter_split_legends
from boardgen.layout.page.printable_area import get_max_tile_size
from boardgen.layout.page.tiling import TILE_OVERLAP, plan_tiles
from boardgen.layout.placement.collision_detection import build_colliders, widen_patrol_edge_colliders
from boardgen.model.print_settings import PrintSettings
from boardgen.routing.arrows import compute_routing
from tests.support.kit_cache import lay_out_example, lay_out_spec, load_spec, plan_example, render_example
from tests.support.map_generators import generate_map_spec
from tests.support.mixed_missions import generate_mixed_hex_mission, generate_mixed_mission
from tests.support.output_readers import make_color_mask, read_page_texts, render_pdf_page
from tests.support.project_files import BANK_PATH

LONG_TITLE = "The Very Long and Unfortunate Night of the Duchess"
ROOM_SETTINGS = {"rooms": "auto", "theme": "manor"}
SAVINGS_BANK = "stolen-hour/4-savings-bank"


def make_crowded_spec(kind, node_count):
    return generate_map_spec(kind, node_count, 2, positioned_fraction=node_count % 2, patrol_count=8) | {
        "title": LONG_TITLE
    }


SPEC_BY_NAME = {
    **{
        f"{kind} {count}": make_crowded_spec(kind, count)
        for kind, count in (("grid", 30), ("world", 30), ("grid", 45), ("towns", 45))
    },
    **{f"{kind} with rooms": make_crowded_spec(kind, 30) | ROOM_SETTINGS for kind in ("caves", "building", "grid")},
    "on A5": make_crowded_spec("caves", 30) | {"print": {"paper": "a5"}},
    "on A3": make_crowded_spec("grid", 80) | {"print": {"paper": "a3"}},
    "a mission": generate_mixed_mission(34, 34) | {"rooms": "auto", "title": "A Heist in the Old Harbour"},
    "hexes": generate_mixed_hex_mission(8) | {"title": "Deep in the Foundry of Bells"},
}


@cache
def lay_out_and_record_unmoved_board(name):
    """Return the layout of `SPECS[name]`, and for a node map the board before and after its heading moves."""
    move_off_seams, boards = node_board.move_heading_and_legend_off_seams, []

    def record_call(game, routing, board, occupied_boxes):
        boards.extend((board, move_off_seams(game, routing, board, occupied_boxes)))
        return boards[-1]

    with patch.object(node_board, "move_heading_and_legend_off_seams", record_call):
        return lay_out_map(load_spec(SPEC_BY_NAME[name])), boards


def is_within_one_tile(layout, box):
    tile_boxes = plan_tiles(layout.board, get_max_tile_size(layout.game.print_settings.sheet)).cells.values()
    assert len(tile_boxes) > 1
    return any(tile_box.union(box.expand(1)) == tile_box for tile_box in tile_boxes)


def get_title_and_legend_boxes(board):
    return [board.heading.box, *board.legend.panels]


@pytest.mark.slow
@pytest.mark.parametrize("name", SPEC_BY_NAME)
def test_title_and_each_legend_panel_lie_on_one_tile(name):
    layout, _ = lay_out_and_record_unmoved_board(name)
    inner_box = Box(0, 0, *layout.board.size).expand(-6.9)
    assert all(
        is_within_one_tile(layout, box) and inner_box.union(box) == inner_box
        for box in get_title_and_legend_boxes(layout.board)
    )
    assert not any(
        box_a.intersects(box_b) for box_a, box_b in combinations(get_title_and_legend_boxes(layout.board), 2)
    )


@pytest.mark.slow
def test_no_seam_crosses_text_on_example_boards():
    layouts = [lay_out_example(name) for name in ("bank", "ice-station", "foundry")]
    layouts += [mission.map for mission in plan_example("stolen-hour").missions.values()][2:]
    for layout in layouts:
        game = layout.game
        rooms = () if game.map.hex_map else layout.board.floor_plan.rooms
        name_boxes = [room.label.box for room in rooms if room.label]
        assert all(
            is_within_one_tile(layout, box) for box in (*get_title_and_legend_boxes(layout.board), *name_boxes)
        ), game.title


@pytest.mark.slow
def test_moving_title_adds_no_tiles_and_leaves_map_unchanged():
    # Which sample needs its title moved depends on font metrics, so the test uses the first that does.
    game, (original_board, adjusted_board) = next(
        (layout.game, boards)
        for layout, boards in map(lay_out_and_record_unmoved_board, SPEC_BY_NAME)
        if boards and boards[0].heading != boards[1].heading
    )
    max_tile_size = get_max_tile_size(game.print_settings.sheet)
    assert replace(adjusted_board, heading=original_board.heading, legend=original_board.legend) == original_board
    assert len(plan_tiles(adjusted_board, max_tile_size).cells) <= len(plan_tiles(original_board, max_tile_size).cells)
    node_boxes = [
        Box.from_center(node.position, 0, 0).expand(node.radius) for node in adjusted_board.marks.nodes.values()
    ]
    assert not any(
        text_box.intersects(node_box)
        for text_box in get_title_and_legend_boxes(adjusted_board)
        for node_box in node_boxes
    )


@pytest.mark.slow
def test_seams_avoid_nodes_and_title_when_legend_cannot_move():
    layout = lay_out_spec(make_crowded_spec("towns", 30))
    board = layout.board
    nodes = [Box.from_center(node.position, 0, 0).expand(node.radius) for node in board.marks.nodes.values()]
    seams = plan_tiles(board, get_max_tile_size(layout.game.print_settings.sheet)).seams
    assert seams
    assert not any(seam.intersects(box) for seam in seams for box in (*nodes, board.heading.box))


@pytest.mark.parametrize("offset", range(6))
def test_unavoidable_seam_passes_between_legend_rows(offset):
    nodes = {"A": [0, 0], "B": [0, 100], "C": [0, 400]}
    board = lay_out_spec(L_SHAPED_SPEC | {"nodes": nodes, "patrols": {"red": ["A"], "blue": ["C"]}}).board
    middle = board.size[1] / 2
    legend_box = board.legend.box.translate(1j * (middle - offset - board.legend.box.center.imag))
    board = replace(board, legend=replace(board.legend, box=legend_box))
    # Two tiles of this size leave a range of `TILE_OVERLAP` for the seam, all of it inside the legend.
    [seam] = plan_tiles(board, (middle + TILE_OVERLAP, middle + TILE_OVERLAP)).seams
    assert seam.intersects(legend_box)
    assert not any(seam.intersects(box) for box in get_entry_boxes(board.legend))


def test_split_legend_keeps_each_entry_on_one_panel():
    game = boardgen.load(BANK_PATH)
    for unsplit_legend in build_legend_variants(game, compute_routing(game.mission)):
        for legend in iter_split_legends(unsplit_legend, 4):
            first_panel, second_panel = legend.panels
            assert not first_panel.expand(3.99).intersects(second_panel)
            assert [entry.text for entry in legend.entries] == [entry.text for entry in unsplit_legend.entries]
            max_bottom = max(box.bottom for box in get_entry_boxes(legend) if box.intersects(second_panel))
            assert second_panel.bottom - max_bottom < 4
            for box in get_entry_boxes(legend):
                assert first_panel.union(box) == first_panel or second_panel.union(box) == second_panel


@pytest.mark.slow
def test_split_legend_prints_each_entry_on_one_tile():
    files, layout = render_example(SAVINGS_BANK), plan_example(SAVINGS_BANK).map
    game, legend = layout.game, layout.board.legend
    first_panel, second_panel = legend.panels
    panel_mask = make_color_mask(render_pdf_page(files["board.pdf"]), game.theme.panel, 6)[
        round(4 * (first_panel.top + 1.2))
    ]
    assert panel_mask[round(4 * first_panel.center.real)] and panel_mask[round(4 * second_panel.center.real)]
    assert not panel_mask[round(2 * (first_panel.right + second_panel.left))]
    tile_texts = [page for page in read_page_texts(files["print-and-play.pdf"]) if "Board tile" in page]
    assert all(sum(entry.text in tile_text for tile_text in tile_texts) == 1 for entry in legend.entries)


L_SHAPED_SPEC = {
    "layout": "exact",
    "scale": "1mm",
    "nodes": {"A": [0, 0], "B": [0, 400], "C": [420, 400]},
    "paths": [["A", "B"], ["B", "C"]],
    "patrols": {"red": ["A"]},
}


@pytest.mark.parametrize(
    ("style_keys", "is_fully_printed"), [({}, False), ({"theme": "manor"}, True), (ROOM_SETTINGS, True)]
)
def test_only_plain_board_omits_empty_tiles(write_file, style_keys, is_fully_printed):
    layout = lay_out_map(boardgen.load(write_file(L_SHAPED_SPEC | style_keys)))
    tile_boxes = plan_tiles(layout.board, get_max_tile_size(layout.game.print_settings.sheet)).cells.values()
    printed_area = sum(tile_box.width * tile_box.height for tile_box in tile_boxes)
    assert (printed_area == layout.board.area) == is_fully_printed


@pytest.mark.slow
def test_background_is_visible_between_title_panel_and_frame():
    title_box = plan_example(SAVINGS_BANK).map.board.heading.box
    board_pdf = render_example(SAVINGS_BANK)["board.pdf"]
    pixel_column = render_pdf_page(board_pdf, pixels_per_mm=8)[:, round(8 * title_box.center.real)]
    assert title_box.top < 9
    assert pixel_column[8 * 5 : round(8 * title_box.top)].min(axis=1).max() > 100  # frame and panel are dark


@pytest.mark.parametrize("kind", ["corner", "wings", "corridors", "world"])
@pytest.mark.slow
def test_printed_tiles_cover_all_board_elements(kind):
    # An exact layout keeps the empty corners of a map, which compaction would fill.
    spec = L_SHAPED_SPEC if kind == "corner" else generate_map_spec(kind, 40, use_long_names=True)
    board = lay_out_spec(spec | {"layout": "exact", "scale": "1mm"}).board
    tile_boxes = plan_tiles(board, get_max_tile_size(PrintSettings().sheet)).cells.values()
    has_skipped_tiles = sum(tile_box.width * tile_box.height for tile_box in tile_boxes) < board.area
    assert has_skipped_tiles or kind == "world"  # Its marks reach every tile.
    printed_area = shapely.union_all(
        [
            shapely.box(tile_box.left, tile_box.top, tile_box.right + TILE_OVERLAP, tile_box.bottom + TILE_OVERLAP)
            for tile_box in tile_boxes
        ]
    )
    for collider in widen_patrol_edge_colliders(build_colliders(board.marks), board.marks):
        assert printed_area.contains(collider.shape.buffer(collider.padding)), collider.name
    assert printed_area.contains(shapely.box(*board.legend.box.bounds))

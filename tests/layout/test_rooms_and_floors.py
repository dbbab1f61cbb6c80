"""Tests for the layout of rooms, walls and floors, read from board.json and the printed board."""

import random
from itertools import combinations, pairwise

import networkx as nx
import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon

import boardgen
from boardgen.geometry.boxes import Box
from boardgen.kit.pipeline import plan_kit
from boardgen.layout.map_layout import lay_out_map
from boardgen.layout.page import framing
from boardgen.layout.page.printable_area import get_max_tile_size
from boardgen.layout.page.tiling import plan_tiles
from boardgen.layout.placement.mark_sizes import TIGHTER_SPACINGS, SpaceRequirements
from boardgen.routing.arrows import compute_routing
from boardgen.solver.proof import prove_all_setups
from tests.support import map_generators
from tests.support.board_checks import compute_cm2_per_node, to_board_data
from tests.support.floor_plan_checks import find_floor_plan_violations, iter_mark_shapes
from tests.support.kit_cache import lay_out_example, lay_out_spec, render_board_pdf
from tests.support.mixed_missions import generate_mixed_mission
from tests.support.output_readers import read_output_json, read_page_texts, render_pdf_page
from tests.support.project_files import BANK_PATH, MUSEUM_PATH, ROOT, SQUARE_SPEC
from tests.support.seeded_examples import SEEDS, limit_examples

MILL_PATH = ROOT / "tests/specs/format-1-places.yaml"
EXAMPLES_WITH_ROOMS = ["bank", "drowned-bell", "ice-station", "museum", "night-market", "tiny"]


def unpack_layout(layout):
    """Return the board.json data and the board of the `MapLayout` `layout`."""
    return to_board_data(layout), layout.board


def lay_out_board(spec_path):
    return unpack_layout(lay_out_map(boardgen.load(spec_path)))


def make_random_rooms(spec, seed):
    """Return rooms made from Voronoi cells of the graph; some are outdoor, and some cells are dropped."""
    rng = random.Random(seed)
    graph = nx.Graph((edge["from"], edge["to"]) if "from" in edge else edge[:2] for edge in spec["paths"])
    cells = nx.voronoi_cells(graph, rng.sample(sorted(graph), len(graph) // 4), weight=lambda *_: 1)
    room_nodes = [sorted(cells[center]) for center in sorted(cells) if rng.random() < 0.9]
    return {f"R{index}": {"nodes": nodes, "outdoor": rng.random() < 0.15} for index, nodes in enumerate(room_nodes)}


@pytest.mark.parametrize("name", EXAMPLES_WITH_ROOMS)
@pytest.mark.slow
def test_each_example_has_valid_floor_plan_with_all_room_names(name):
    board, layout = unpack_layout(lay_out_example(name))
    assert (find_floor_plan_violations(board), layout.warnings) == ([], ())
    assert all(room_layout.label for room_layout in layout.floor_plan.rooms if room_layout.room.is_named)


@pytest.mark.parametrize("name", ["quillon", "stolen-hour/3-catacombs", "stolen-hour/5-observatory"])
@pytest.mark.slow
def test_example_with_fixed_positions_has_valid_compact_floor_plan(name):
    board, layout = unpack_layout(lay_out_example(name))
    assert (find_floor_plan_violations(board), layout.warnings) == ([], ())
    assert compute_cm2_per_node(board) <= 38


@pytest.mark.parametrize("kind", map_generators.MAP_GENERATORS)
@pytest.mark.parametrize("is_auto", [True, False], ids=["auto", "given"])
@pytest.mark.slow
def test_generated_map_has_valid_compact_floor_plan(write_file, kind, is_auto):
    spec = map_generators.generate_map_spec(kind, 32, seed=is_auto, positioned_fraction=is_auto)
    board, _ = lay_out_board(write_file(spec | {"rooms": "auto" if is_auto else make_random_rooms(spec, 0)}))
    assert find_floor_plan_violations(board) == []
    assert compute_cm2_per_node(board) <= 36


@pytest.mark.parametrize("is_auto", [True, False], ids=["auto", "given"])
@limit_examples(4)
@given(seed=SEEDS)
@pytest.mark.slow
def test_random_mission_has_valid_floor_plan(write_file, is_auto, seed):
    spec = generate_mixed_mission(seed)
    board, _ = lay_out_board(write_file(spec | {"rooms": "auto" if is_auto else make_random_rooms(spec, seed)}))
    assert find_floor_plan_violations(board) == []


@pytest.mark.parametrize(
    "spec",
    [
        map_generators.generate_map_spec("crossed", 30, 1, 0),
        map_generators.generate_map_spec("machine", 30, 8, patrol_count=6, use_long_names=True),
        map_generators.generate_map_spec("regions", 30, 5, 0, patrol_count=6, use_long_names=True),
        map_generators.generate_map_spec("machine", 30, 2, use_long_names=True),
        map_generators.generate_map_spec("machine", 30, 3, patrol_count=6, use_long_names=True),
    ],
    ids=[
        "a tag by a number",
        "a tag with no other position",
        "a tag by a doorway",
        "a tag past a slanting cut",
        "arrows two abreast",
    ],
)
@pytest.mark.slow
def test_crowded_marks_do_not_overlap_walls(write_file, spec):
    board, layout = lay_out_board(write_file(spec | {"rooms": "auto"}))
    assert (find_floor_plan_violations(board), layout.warnings) == ([], ())


def test_floor_plan_validator_detects_errors():
    board, _ = unpack_layout(lay_out_example("bank"))
    board["plan"]["walls"][0] = [node["at"] for node in list(board["nodes"].values())[:2]]
    board["plan"]["openings"] = []
    errors = " ".join(find_floor_plan_violations(board))
    assert all(
        expected_text in errors
        for expected_text in ("runs through node", "a wall crosses", "gap where no path", "in no wall")
    )


@pytest.mark.parametrize("name", ["bank", "museum"])
def test_axis_aligned_map_has_axis_aligned_walls(name):
    board = to_board_data(lay_out_example(name))
    segments = [complex(*b) - complex(*a) for wall in board["plan"]["walls"] for a, b in pairwise(wall)]
    diagonal_length = sum(abs(segment) for segment in segments if min(abs(segment.real), abs(segment.imag)) > 0.1)
    assert diagonal_length < 0.02 * sum(map(abs, segments))
    assert compute_cm2_per_node(board) <= 38


def test_bank_door_signs_lie_on_room_boundaries():
    board, _ = unpack_layout(lay_out_example("bank"))
    boundaries = [Polygon(room["outline"]).boundary for room in board["plan"]["rooms"].values() if not room["outdoor"]]
    signs = [map_edge["signs"][0] for map_edge in board["paths"] if map_edge["kind"] != "open"]
    assert len(signs) == 10
    assert max(min(boundary.distance(Point(sign["at"])) for boundary in boundaries) for sign in signs) < 3.3


def test_room_names_and_furniture_overlap_no_marks():
    board, layout = unpack_layout(lay_out_example("bank"))
    shapes = [shape for _, shape in iter_mark_shapes(board)] + [LineString(edge["line"]) for edge in board["paths"]]
    boxes = [slot.box for room in layout.floor_plan.rooms for slot in room.furniture_slots] + [
        slot.box for slot in layout.floor_plan.furniture_slots
    ]
    boxes += [room.label.box for room in layout.floor_plan.rooms if room.label]
    assert len(boxes) > 20
    for box in boxes:
        outline = Polygon([(x, y) for x, y in (box[:2], (box.right, box.top), box[2:], (box.left, box.bottom))])
        assert not any(outline.intersects(shape) for shape in shapes)


def test_auto_rooms_follow_museum_patrol_loops(write_file):
    board, _ = lay_out_board(write_file(yaml.safe_load(MUSEUM_PATH.read_text("utf-8")) | {"rooms": "auto"}))
    rooms = sorted("".join(sorted(room["nodes"])) for room in board["plan"]["rooms"].values())
    assert rooms == ["ABCDEF", "GHIJKL", "M", "NOPQ", "R", "S"]


def test_room_can_enclose_another_room(write_file):
    ring = {"A": [0, 0], "B": [2, 0], "C": [4, 0], "D": [4, 4], "E": [0, 4]}
    edges = [*zip("ABCDE", "BCDEA"), "BV"]
    spec = {"nodes": ring | {"V": [2, 2]}, "paths": [list(ends) for ends in edges], "patrols": {}}
    board, _ = lay_out_board(write_file(spec | {"rooms": {"Ring": list(ring), "Vault": ["V"]}}))
    assert find_floor_plan_violations(board) == []
    assert Polygon(board["plan"]["rooms"]["Ring"]["outline"]).convex_hull.contains(Point(board["nodes"]["V"]["at"]))


def test_layout_keeps_disconnected_room_contiguous(write_file):
    edges = [[f"C{index}", f"C{index + 1}"] for index in range(4)]
    edges += [[f"C{index}", f"{side}{index}"] for index in range(5) for side in ("NS", "SN")[index % 2]]
    rooms = {name: [f"{name[0]}{index}" for index in range(5)] for name in ("Corridor", "North", "South")}
    board, layout = lay_out_board(write_file({"paths": edges, "patrols": {}, "rooms": rooms}))
    assert (set(board["plan"]["rooms"]), find_floor_plan_violations(board), layout.warnings) == (set(rooms), [], ())


def test_split_room_warning_names_its_nodes(write_file):
    nodes = {"W": [0, 1], "X": [1, 1], "E": [2, 1], "N": [1, 0], "S": [1, 2], "P": [0, 0], "Q": [-1, 1], "R": [0, 2]}
    edges = [list(ends) for ends in ("WX", "XE", "NX", "XS", "NP", "PQ", "QR", "RS")]
    spec = {"nodes": nodes, "paths": edges, "patrols": {}, "rooms": {"Wings": ["W", "E"], "Hall": list("XNSPQR")}}
    [warning] = boardgen.check(write_file(spec))
    assert "room 'Wings' is drawn in 2 parts" in warning and {"W", "E"} <= set(warning.replace(";", " ").split())
    assert find_floor_plan_violations(lay_out_board(write_file(spec))[0]) == []


@pytest.mark.slow
def test_rooms_and_floors_do_not_affect_routing_or_solution(write_file):
    spec = yaml.safe_load(BANK_PATH.read_text("utf-8"))
    with_floors = write_file(spec | {"floors": {"Cellar": ["Vault"]}}, "floors.yaml")
    without_rooms = write_file(spec | {"rooms": {}})
    assert boardgen.route(with_floors) == boardgen.route(without_rooms)
    assert "plan" not in lay_out_board(without_rooms)[0]
    first, second = (
        prove_all_setups(boardgen.load(file_path).mission).by_setup["normal"].solution
        for file_path in (with_floors, without_rooms)
    )
    assert first is not None
    assert first == second


@pytest.mark.slow
def test_format_1_spec_with_floors_prints_paired_stubs(tmp_path):
    result = boardgen.build(MILL_PATH, tmp_path)
    board = read_output_json(result)
    assert (find_floor_plan_violations(board), result.warnings) == ([], ())
    assert {name: node["floor"] for name, node in board["nodes"].items() if "floor" in node} == {
        "F": "Cellar",
        "G": "Cellar",
        "H": "Loft",
    }
    assert {arrow["to"] for arrow in board["arrows"]} <= set(board["nodes"])
    text = read_page_texts(result.folder / "board.pdf")[0]
    assert all(
        expected_text in text for expected_text in ("CELLAR", "LOFT", "to F, Cellar", "to E", "to H, Loft", "to C")
    )
    image = render_pdf_page(result.folder / "board.pdf")
    cross_floor_edges = [edge for edge in board["paths"] if "stubs" in edge]
    assert [edge["letter"] for edge in cross_floor_edges] == ["I", "J"]
    for edge in cross_floor_edges:
        first, second = edge["stubs"]
        assert (first[0], second[-1]) == (board["nodes"][edge["from"]]["at"], board["nodes"][edge["to"]]["at"])
        for x, y in (first[-1], second[0]):
            assert image[round(4 * (y - 5)), round(4 * (x - 5))].max() < 60
    outlines = {name: Polygon(room["outline"]) for name, room in board["plan"]["rooms"].items()}
    assert outlines["Store"].distance(outlines["Mill"]) > 5


@limit_examples(2)
@given(seed=SEEDS, positions=st.just("given"))
@example(seed=1, positions="missing")
@example(seed=2, positions="exact")
@pytest.mark.slow
def test_random_nodes_on_another_floor_give_valid_floor_plan(seed, positions):
    spec = generate_mixed_mission(seed, 9)
    spec["floors"] = {"Attic": random.Random(seed).sample(sorted(spec["nodes"]), 4)}
    if positions == "missing":
        spec["nodes"] = {name: node | {"at": None} for name, node in spec["nodes"].items()}
    if positions == "exact":
        spec["layout"] = "exact"
    board = to_board_data(lay_out_spec(spec | {"rooms": "auto"}))
    assert find_floor_plan_violations(board) == []
    assert len(board["paths"]) == len(spec["paths"])


@pytest.mark.parametrize("floors", [{}, {"Cellar": ["Vault"]}])
@pytest.mark.slow
def test_floor_plan_fits_board_size_suggested_by_error(write_file, floors):
    rooms = {"Hall": ["A", "B", "C"], "Vault": ["D"]}
    spec = SQUARE_SPEC | {"rooms": rooms, "floors": floors}
    with pytest.raises(boardgen.SpecError) as error:
        lay_out_board(write_file(spec | {"print": {"board": "80mm x 80mm"}}))
    size = str(error.value).split("`board: ")[1].split("`")[0]
    board, _ = lay_out_board(write_file(spec | {"print": {"board": size}}))
    assert ("{:.0f}mm x {:.0f}mm".format(*board["size"]), find_floor_plan_violations(board)) == (size, [])


@pytest.mark.parametrize(
    ("overrides", "expected_text"),
    [
        ({"rooms": "yes"}, "rooms are `auto`, or lines like"),
        ({"rooms": {"Hall": ["A", "Z"]}}, "no node 'Z'"),
        ({"rooms": {"Hall": ["A"], "Den": ["A"]}}, "'A' is already in room 'Hall'"),
        ({"rooms": {"Hall": {"nodes": ["A"], "ground": "tile"}}}, "tiles"),
        ({"rooms": {"Hall": ["A", "B"]}, "floors": {"Up": ["A"]}}, "room 'Hall' has B on another floor than A"),
        ({"rooms": {"Hall": ["A"]}, "floors": {"Up": ["Hal"]}}, "did you mean 'Hall'"),
        ({"floors": {"Up": ["A"], "Down": ["A"]}}, "'A' is already on floor 'Up'"),
    ],
)
def test_room_or_floor_error_suggests_fix(write_file, overrides, expected_text):
    with pytest.raises(boardgen.SpecError) as error:
        boardgen.load(write_file(SQUARE_SPEC | overrides))
    assert expected_text in str(error.value)


def test_background_image_disables_floor_plan(write_file):
    write_file((ROOT / "tests/specs/plan.png").read_bytes(), "plan.png")
    file_path = write_file(SQUARE_SPEC | {"rooms": "auto", "background": {"image": "plan.png", "width": 2}})
    assert "plan" not in lay_out_board(file_path)[0]
    assert "would hide the `background`" in boardgen.check(file_path)[0]


def test_coincident_nodes_warning_suggests_floors(write_file):
    spec = yaml.safe_load(MILL_PATH.read_text("utf-8")) | {"floors": {}}
    assert any("B and F have one position" in warning for warning in boardgen.check(write_file(spec)))


def test_adjacent_room_labels_do_not_overlap(write_file):
    nodes = {"A": [0, 0], "B": [0, 58], "C": [48, 58], "D": [0, -58]}
    for name in ("Bathroom", "Linen cupboard", "Conservatory"):
        spec = {
            "nodes": nodes | {"C": {"at": nodes["C"], "role": "exit", "label": "Ladder"}},
            "paths": [["D", "A", 2], ["A", "B", 2], {"from": "B", "to": "C", "length": 2, "kind": "door"}],
            "patrols": {"red": {"beat": ["D", "A"]}},
            "rooms": {"Orchard": {"nodes": ["C"], "outdoor": True}, "Hall": ["D", "A"], name: ["B"]},
            "layout": "exact",
            "scale": "1mm",
        }
        rooms = lay_out_map(boardgen.load(write_file(spec))).board.floor_plan.rooms
        labels = [room.label for room in rooms if room.label]
        assert len(labels) == 3
        assert not any(first.box.intersects(second.box) for first, second in combinations(labels, 2))


@pytest.mark.parametrize(("kind", "seed"), [("corridors", 1), ("transit", 1), ("caves", 3)])
@pytest.mark.slow
def test_small_floor_plan_stays_compact_when_walls_displace_legend(write_file, kind, seed):
    board, layout = lay_out_board(write_file(map_generators.generate_map_spec(kind, 12, seed) | {"rooms": "auto"}))
    assert (find_floor_plan_violations(board), layout.warnings) == ([], ())
    assert compute_cm2_per_node(board) <= 38


@limit_examples(3)
@given(seed=SEEDS)
@example(seed=4)
@pytest.mark.slow
def test_room_labels_stay_inside_board_frame(seed):
    """Each node is its own narrow room, so a label at the board's edge must extend over a wall."""
    spec = map_generators.generate_map_spec("grid", 9, seed, use_long_names=True)
    rooms = {f"Scullery{number}": [name] for number, name in enumerate(spec["nodes"])}
    board = lay_out_spec(spec | {"rooms": rooms}).board
    inner_box = Box(0, 0, *board.size).expand(-5)
    assert all(inner_box.union(room.label.box) == inner_box for room in board.floor_plan.rooms if room.label)


@pytest.mark.slow
def test_legend_placement_keeps_small_floor_plan_on_one_sheet(write_file):
    """The minimum-area board for these nodes is slightly too wide for one sheet."""
    nodes = {f"n{index}": [index % 4, index // 4] for index in range(12)}
    edges = [[f"n{index}", f"n{index + 1}", 1] for index in range(11) if index % 4 < 3]
    edges += [[f"n{index}", f"n{index + 4}", 1] for index in range(8)]
    spec = {"title": "Z", "nodes": nodes, "paths": edges, "patrols": {"red": ["n0", "n1", "n5", "n4"]}}
    file_path = write_file(spec | {"rooms": "auto", "layout": "exact", "scale": "68mm"})
    height, width = get_max_tile_size(boardgen.load(file_path).print_settings.sheet)
    _, board = lay_out_board(file_path)
    assert board.size[0] <= width and board.size[1] <= height


def write_crowded_spec(write_file, seed, node_count):
    return write_file(generate_mixed_mission(seed, node_count) | {"rooms": "auto", "theme": "bank"})


@pytest.mark.slow
def test_long_legend_is_scaled_down_to_meet_area_target(write_file):
    plan = plan_kit(boardgen.load(write_crowded_spec(write_file, 2, 7)))
    board, layout = unpack_layout(plan.map)
    assert layout.legend.scale < 1 and compute_cm2_per_node(board) <= 38 and find_floor_plan_violations(board) == []
    dark_mask = render_pdf_page(render_board_pdf(plan)).max(axis=2) < 110
    left, top, right, bottom = (round(4 * edge) for edge in layout.legend.box.expand(-1).bounds)
    columns = dark_mask[top:bottom, left:right].any(axis=0).nonzero()[0]
    assert 4 < right - left - columns[-1] < 16  # the text ends just inside the panel


@pytest.mark.slow
def test_large_board_keeps_full_size_legend(write_file):
    board, layout = lay_out_board(
        write_file(map_generators.generate_map_spec("grid", 40) | {"rooms": "auto", "layout": "exact", "scale": "1mm"})
    )
    assert compute_cm2_per_node(board) > 36 and layout.legend.scale == 1


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "node_count"), [(18, 7), (19, 8)])
def test_floor_plan_over_area_target_fits_one_sheet(write_file, seed, node_count):
    file_path = write_crowded_spec(write_file, seed, node_count)
    board, layout = lay_out_board(file_path)
    assert compute_cm2_per_node(board) > 38
    assert len(plan_tiles(layout, get_max_tile_size(boardgen.load(file_path).print_settings.sheet)).cells) == 1


def test_tighter_layout_options_exclude_longer_arrows():
    game = boardgen.load(BANK_PATH)
    requirements = SpaceRequirements(game, compute_routing(game.mission), TIGHTER_SPACINGS[1])
    assert requirements.tighter_spacings == TIGHTER_SPACINGS[2:]


@pytest.mark.slow
def test_large_floor_plan_is_framed_once(write_file, monkeypatch):
    calls = []
    compute_frame = framing.compute_frame

    def record_call(*arguments):
        calls.append(arguments)
        return compute_frame(*arguments)

    monkeypatch.setattr(framing, "compute_frame", record_call)
    board, _ = lay_out_board(write_file(map_generators.generate_map_spec("grid", 100) | {"rooms": "auto"}))
    assert (find_floor_plan_violations(board), len(calls)) == ([], 1)

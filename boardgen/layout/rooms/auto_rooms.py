"""Groups nodes into rooms for `rooms: auto`: halls around the map's loops, and corridors between."""

from collections.abc import Iterator

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import measure_length, to_linestrings, to_xy_array
from boardgen.layout.marks import MapMarks
from boardgen.layout.rooms.building_footprint import COLLINEAR_TOLERANCE
from boardgen.layout.rooms.claims import select_non_crossing_edges
from boardgen.layout.rooms.shapely_conversion import extract_polygons, to_polyline
from boardgen.lazy_imports import np, shapely
from boardgen.model.map import Edge, Map

_MAX_HALL_NODES = 8
_MAX_MERGED_ROOM_NODES = 9
_MAX_ROOM_NODES = 4
_MAX_CORRIDOR_NODES = 6
_MIN_HALL_FILL_RATIO = 0.42  # of the loop's bounding box


def group_nodes_into_rooms(game_map: Map, marks: MapMarks) -> list[list[str]]:
    """Partition the nodes. Doors, vents, windows and stairs separate two groups wherever possible."""
    sorted_edges = sorted(marks.edges, key=lambda edge: (edge.length, measure_length(marks.edges[edge].polyline)))
    joinable_edges = select_non_crossing_edges(marks, [edge for edge in sorted_edges if not marks.edges[edge].signs])
    group_by_node = {name: [name] for name in marks.nodes}

    def merge_groups(first_node: str, second_node: str) -> None:
        merged_group = group_by_node[first_node] + group_by_node[second_node]
        group_by_node.update(dict.fromkeys(merged_group, merged_group))

    def can_merge(first_node: str, second_node: str) -> bool:
        if group_by_node[first_node] is group_by_node[second_node]:
            return False
        second_group = set(group_by_node[second_node])
        edges = (
            edge
            for name in group_by_node[first_node]
            for neighbor, edge in game_map.adjacency[name].items()
            if neighbor in second_group
        )
        return not any(edge.kind != "open" or edge.required_item for edge in edges)

    hall_nodes: set[str] = set()
    for hall in _find_halls(game_map, marks, joinable_edges):
        if hall_nodes.isdisjoint(hall):
            hall_nodes.update(hall)
            group_by_node.update(dict.fromkeys(hall, hall))
    standalone_nodes = {name for name in marks.nodes if _needs_own_room(game_map, name)}
    mergeable_edges = [edge for edge in joinable_edges if standalone_nodes.isdisjoint((edge.start, edge.end))]
    non_hall_edges = [edge for edge in mergeable_edges if hall_nodes.isdisjoint((edge.start, edge.end))]
    for is_valid_group in (_can_form_corridor, _can_form_room):
        for edge in non_hall_edges:
            if can_merge(edge.start, edge.end) and is_valid_group(
                marks, group_by_node[edge.start] + group_by_node[edge.end]
            ):
                merge_groups(edge.start, edge.end)
    for edge in mergeable_edges:
        sizes = sorted(len(group_by_node[end]) for end in (edge.start, edge.end))
        is_passage = all(len(game_map.adjacency[end]) > 1 for end in (edge.start, edge.end))
        if sizes[0] == 1 and sizes[1] < _MAX_ROOM_NODES and is_passage and can_merge(edge.start, edge.end):
            merge_groups(edge.start, edge.end)
    # Merge two groups if the wall between them would have too many openings.
    for edge in mergeable_edges:
        first_group = group_by_node[edge.start]
        second_group = set(group_by_node[edge.end])
        opening_count = sum(neighbor in second_group for name in first_group for neighbor in game_map.adjacency[name])
        has_many_openings = opening_count > min(2, len(first_group), len(second_group))
        if (
            has_many_openings
            and len(first_group) + len(second_group) <= _MAX_MERGED_ROOM_NODES
            and can_merge(edge.start, edge.end)
        ):
            merge_groups(edge.start, edge.end)
    return list({id(group): group for group in group_by_node.values()}.values())


def _needs_own_room(game_map: Map, name: str) -> bool:
    """Return whether node `name` is a goal, or a dead end with a label, a role or a feature."""
    node = game_map.nodes[name]
    return node.role == "goal" or (
        len(game_map.adjacency[name]) == 1 and bool(node.label or node.role or node.features)
    )


def _find_halls(game_map: Map, marks: MapMarks, joinable_edges: list[Edge]) -> Iterator[list[str]]:
    """Return the small cycles with no node inside, starting with those that are patrol loops."""
    node_by_position = {node.position: name for name, node in marks.nodes.items()}
    faces = extract_polygons(
        shapely.polygonize(to_linestrings([marks.edges[edge].polyline for edge in joinable_edges]))
    )
    node_tree = shapely.STRtree(shapely.points(to_xy_array(list(node_by_position))))
    loops = [set(patrol.nodes) for patrol in game_map.patrols if patrol.kind == "loop"]
    candidates = []
    faces_containing_nodes = set(node_tree.query(np.array(faces, object), predicate="contains_properly")[0].tolist())
    for index, face in enumerate(faces):
        corners = to_polyline(face)[:-1]
        hall = list(dict.fromkeys(node_by_position[point] for point in corners if point in node_by_position))
        box = Box.from_points(corners)
        fill_ratio = face.area / (box.width * box.height)
        if len(hall) <= _MAX_HALL_NODES and fill_ratio >= _MIN_HALL_FILL_RATIO and index not in faces_containing_nodes:
            candidates.append((set(hall) not in loops, -round(fill_ratio, 1), -len(hall), box, hall))
    return (hall for *_, hall in sorted(candidates))


def _can_form_corridor(marks: MapMarks, nodes: list[str]) -> bool:
    box = Box.from_points([marks.nodes[name].position for name in nodes])
    return len(nodes) <= _MAX_CORRIDOR_NODES and min(box.width, box.height) < COLLINEAR_TOLERANCE


def _can_form_room(marks: MapMarks, nodes: list[str]) -> bool:
    return len(nodes) <= _MAX_ROOM_NODES

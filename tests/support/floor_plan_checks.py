"""Check the invariants of a floor plan, using only board.json."""

from itertools import combinations

import shapely
from shapely import LineString, MultiLineString, Point, Polygon

TOLERANCE = 0.05


def iter_mark_shapes(board):
    """Yield a description and a shape for each node, label, length disc and arrow of `board`."""
    for name, node in board["nodes"].items():
        yield f"node {name}", Point(node["at"]).buffer(node["radius"])
        if "label_box" in node:
            yield f"the label of {name}", shapely.box(*node["label_box"])
    for edge in board["paths"]:
        yield (
            f"the number of {edge['from']}-{edge['to']}",
            Point(edge["number"]["at"]).buffer(edge["number"]["radius"]),
        )
    for arrow in board["arrows"]:
        yield f"an arrow from {arrow['node']}", Polygon(arrow["outline"])


def get_edge_lines(edge):
    return MultiLineString(edge.get("stubs", [edge["line"]]))


def find_floor_plan_violations(board):
    plan = board["plan"]
    polygon_by_room = {name: Polygon(room["outline"]) for name, room in plan["rooms"].items()}
    walls = MultiLineString(plan["walls"])
    shapely.prepare(walls)
    violations = [f"{name} is no simple shape" for name, shape in polygon_by_room.items() if not shape.is_valid]
    if violations:
        return violations
    if sorted(node for room in plan["rooms"].values() for node in room["nodes"]) != sorted(board["nodes"]):
        violations.append("not every node is in one room")
    for name, room in plan["rooms"].items():
        if not shapely.box(0, 0, *board["size"]).contains(polygon_by_room[name]):
            violations.append(f"{name} leaves the board")
        for node in room["nodes"]:
            disc = Point(board["nodes"][node]["at"]).buffer(board["nodes"][node]["radius"] - TOLERANCE)
            if not polygon_by_room[name].contains(disc):
                violations.append(f"{node} is not inside {name}")
    for room_name, other_name in combinations(polygon_by_room, 2):
        if (
            polygon_by_room[room_name].intersects(polygon_by_room[other_name])
            and (polygon_by_room[room_name] & polygon_by_room[other_name]).area > 1
        ):
            violations.append(f"{room_name} overlaps {other_name}")
    violations += [
        f"a wall runs through {name}"
        for name, shape in iter_mark_shapes(board)
        if walls.intersects(shape.buffer(-TOLERANCE))
    ]
    violations += [
        f"a wall crosses {edge['from']}-{edge['to']}"
        for edge in board["paths"]
        if walls.intersects(get_edge_lines(edge))
    ]
    return violations + _find_wall_gaps(board, polygon_by_room, walls) + _find_signs_outside_walls(board)


def _find_wall_gaps(board, polygon_by_room, walls):
    """Report each indoor room whose boundary has a part that is neither a wall nor a doorway."""
    lines = [get_edge_lines(edge) for edge in board["paths"]]
    # An edge that runs close to a wall covers the wall with its stroke or its length disc.
    covered_area = walls.buffer(0.2) | shapely.union_all(lines).buffer(3.2)
    violations = []
    for name, shape in polygon_by_room.items():
        # The buffer closes the slit in the outline of a room that surrounds another.
        boundary = shape.buffer(0.05, join_style="mitre").boundary
        doorways = shapely.union_all([line for line in lines if line.intersects(boundary)]).buffer(9)
        if not board["plan"]["rooms"][name]["outdoor"] and (boundary - covered_area - doorways).length > 1:
            violations.append(f"the wall of {name} has a gap where no path is")
    return violations


def _find_signs_outside_walls(board):
    violations = []
    for edge in board["paths"]:
        if edge["kind"] in ("door", "vent", "window"):
            openings = [opening["line"] for opening in board["plan"]["openings"] if opening["kind"] == edge["kind"]]
            sign = edge["signs"][0]
            if not any(LineString(line).distance(Point(sign["at"])) <= sign["radius"] for line in openings):
                violations.append(f"the {edge['kind']} of {edge['from']}-{edge['to']} is in no wall")
    return violations

"""Measure a node board, using only the data of board.json.

A mark is a printed element that needs its own space: a node, label, length disc, arrow, title or legend.
"""

import cmath
import json
import math

import numpy as np
import shapely

from boardgen.kit.json_export import make_board_json
from tests.support.kit_cache import lay_out_spec


def to_board_data(layout):
    """Return the board.json data of the `MapLayout` `layout`, with its warnings added."""
    return json.loads(make_board_json(layout)) | {"warnings": layout.board.warnings}


def lay_out_board(spec):
    return to_board_data(lay_out_spec(spec))


def find_overlaps(board):
    """Return the overlapping marks of `board`, independently of the layout's own collision code."""
    marks = [("title", shapely.box(*board["title_box"]), None), ("legend", shapely.box(*board["legend_box"]), None)]
    for name, node in board["nodes"].items():
        marks.append((f"node {name}", shapely.Point(node["at"]).buffer(node["radius"]), {name}))
        if "label_box" in node:
            marks.append((f"label {name}", shapely.box(*node["label_box"]), None))
    for edge in board["paths"]:
        disc = shapely.Point(edge["number"]["at"]).buffer(edge["number"]["radius"])
        marks.append(("number", disc, {edge["from"], edge["to"]}))
    marks += [("arrow", shapely.Polygon(arrow["outline"]), {arrow["node"], arrow["to"]}) for arrow in board["arrows"]]
    tree, board_box = shapely.STRtree([shape for _, shape, _ in marks]), shapely.box(0, 0, *board["size"])
    overlapping_pairs = [(marks[i][0], marks[j][0]) for i, j in tree.query(tree.geometries, "intersects").T if i < j]
    overlapping_pairs += [(name, "edge") for name, shape, _ in marks if not board_box.contains(shape)]
    for edge in board["paths"]:
        endpoints, edge_line = {edge["from"], edge["to"]}, shapely.LineString(edge["line"])
        intersecting_marks = [marks[index] for index in tree.query(edge_line, "intersects")]
        overlapping_pairs += [
            (endpoints, name)
            for name, _, owner_nodes in intersecting_marks
            if not (owner_nodes and owner_nodes <= endpoints)
        ]
    return overlapping_pairs


def count_crossings(endpoint_pairs, lines):
    tree = shapely.STRtree([shapely.LineString(line) for line in lines])
    return sum(
        i < j and not set(endpoint_pairs[i]) & set(endpoint_pairs[j])
        for i, j in tree.query(tree.geometries, "intersects").T
    )


def count_board_crossings(board):
    return count_crossings(
        [(edge["from"], edge["to"]) for edge in board["paths"]], [edge["line"] for edge in board["paths"]]
    )


def get_node_position(board, name):
    return complex(*board["nodes"][name]["at"])


def compute_preserved_direction_ratio(spec, board):
    """Return the fraction of edges whose direction on `board` is within 30 degrees of that in `spec`."""
    spec_positions = {name: complex(*position) for name, position in spec["nodes"].items() if position}
    rotations = [
        (get_node_position(board, b) - get_node_position(board, a)) / (spec_positions[b] - spec_positions[a])
        for a, b, *_ in spec["paths"]
        if a in spec_positions and b in spec_positions
    ]
    return np.mean([abs(cmath.phase(rotation)) <= math.radians(30) for rotation in rotations])


def compute_cm2_per_node(board):
    return math.prod(board["size"]) / 100 / len(board["nodes"])


def assert_no_overlaps_or_warnings(board):
    overlaps = find_overlaps(board)
    assert not overlaps, f"overlapping marks: {overlaps}"
    assert not board["warnings"], f"layout warnings: {board['warnings']}"


def find_unnecessary_bends(board):
    """Return the bent edges whose chord is long enough and well clear of every obstacle."""
    nodes = board["nodes"]
    bent_edges = []
    for edge in board["paths"]:
        endpoints = edge["from"], edge["to"]
        chord = shapely.LineString([nodes[end]["at"] for end in endpoints])
        obstacles = [shapely.LineString(other_edge["line"]) for other_edge in board["paths"] if other_edge is not edge]
        obstacles += [shapely.box(*node["label_box"]) for node in nodes.values() if "label_box" in node]
        obstacles += [
            shapely.Point(node["at"]).buffer(node["radius"]) for name, node in nodes.items() if name not in endpoints
        ]
        # Ignore the area near the endpoints, where the edges of one node converge.
        chord_interior = chord.difference(shapely.MultiPoint(chord.coords).buffer(14))
        is_clear = chord.length > 50 and not shapely.dwithin(obstacles, chord_interior, 8).any()
        if is_clear and len(edge["line"]) > 2:
            bent_edges.append(endpoints)
    return bent_edges

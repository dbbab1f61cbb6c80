"""Finds positions for the pieces of a worked example that cover as little of the board as possible."""

from collections.abc import Iterable, Sequence

from boardgen.geometry.boxes import Box
from boardgen.layout.marks import MapMarks

type Obstacle = tuple[Box, float]  # a box that should stay visible, and its weight
_TEXT_WEIGHT = 10.0
_ARROW_WEIGHT = 3.0


def find_obstacles(marks: MapMarks, search_box: Box) -> list[Obstacle]:
    """Return the nodes, node labels, length badges, signs and arrows that intersect `search_box`."""
    obstacles = []
    for node_mark in marks.nodes.values():
        obstacles.append(
            (Box.from_center(node_mark.position, 1.5 * node_mark.radius, 1.5 * node_mark.radius), _TEXT_WEIGHT)
        )
        if node_mark.tag:
            obstacles.append((node_mark.tag.box, _TEXT_WEIGHT))
    for edge_mark in marks.edges.values():
        discs = [
            (edge_mark.number_position, edge_mark.number_radius),
            *((sign.position, sign.radius) for sign in edge_mark.signs),
        ]
        obstacles += [(Box.from_center(position, 2 * radius, 2 * radius), _TEXT_WEIGHT) for position, radius in discs]
    obstacles += [(Box.from_center(arrow.symbol_position, 7, 7), _ARROW_WEIGHT) for arrow in marks.arrows]
    return [(box, weight) for box, weight in obstacles if box.intersects(search_box)]


def compute_overlap_cost(centers: Iterable[complex], radius: float, obstacles: Sequence[Obstacle]) -> float:
    """Return the weighted sum of how deeply discs of `radius` at `centers` penetrate `obstacles`."""
    cost = 0.0
    for center in centers:
        left, top, right, bottom = Box.from_center(center, 2 * radius, 2 * radius)
        for box, weight in obstacles:
            # Most boxes are distant, and this intersection test is much faster than computing the distance.
            if box.left < right and left < box.right and box.top < bottom and top < box.bottom:
                cost += weight * max(0, radius - abs(box.clamp_point(center) - center))
    return cost


def choose_min_overlap_position(
    candidates: Iterable[complex], radius: float, obstacles: Sequence[Obstacle], target: complex
) -> complex:
    """Return the candidate with the lowest overlap cost, preferring those near `target`."""
    return min(
        candidates,
        key=lambda position: compute_overlap_cost([position], radius, obstacles) + 0.05 * abs(position - target),
    )

"""The editable board of nodes that the designer positions and joins by edges."""

from collections.abc import Sequence

from boardgen.lazy_imports import nx
from boardgen.model.game import Game
from boardgen.spec.sections.map.waypoints import connect_node_waypoints
from boardgen.studio.boards.base import CanvasGeometry, EditableBoard, Route
from boardgen.studio.canvas.overlaps import iter_overlap_warnings
from boardgen.studio.canvas.room_outlines import compute_room_outlines
from boardgen.studio.canvas.transform import CanvasTransform, fit_transform

_NODE_RADIUS = 10


class EditableNodeBoard(EditableBoard):
    missing_node_message = "the spec has no such node"
    connecting_tool = "path"
    has_explicit_graph = True

    def has_canvas(self, is_incomplete: bool) -> bool:
        return bool(self.map.nodes) or is_incomplete

    def normalize_name(self, name: str) -> str:
        return " ".join(name.split())

    def can_reuse_transform(self, transform: CanvasTransform, may_rescale: bool) -> bool:
        return transform.is_valid_for(self.map) if may_rescale else transform.has_all_positions(self.map)

    def make_transform(self, game: Game, is_complete: bool) -> CanvasTransform:
        return fit_transform(game, is_complete)

    def compute_geometry(self, transform: CanvasTransform) -> CanvasGeometry:
        positions = transform.get_canvas_positions(self.map)
        outlines = compute_room_outlines(self.map.rooms, positions)
        return CanvasGeometry("nodes", _NODE_RADIUS, positions, self.map.edges, outlines)

    def find_overlaps(self, transform: CanvasTransform) -> list[str]:
        return list(iter_overlap_warnings(self.map, transform.get_canvas_positions(self.map)))

    def connect_waypoints(self, graph: nx.DiGraph, waypoints: Sequence[str], allow_loop: bool) -> Route | None:
        return connect_node_waypoints(graph, waypoints, allow_loop)

"""The editable board of hexes, whose grid determines their names, positions and edges."""

from collections.abc import Sequence
from dataclasses import replace

from boardgen.geometry.hexes import format_cell_name, offset_to_axial, parse_cell_name
from boardgen.layout.hexes.marks import compute_hexagon_corners
from boardgen.lazy_imports import nx
from boardgen.model.game import Game
from boardgen.model.map import Map
from boardgen.model.topology import HexMap
from boardgen.report.overlays import serialize_point
from boardgen.spec.sections.map.waypoints import connect_hex_waypoints
from boardgen.studio import messages
from boardgen.studio.boards.base import CanvasGeometry, EditableBoard, Route
from boardgen.studio.canvas.transform import CanvasTransform

_HEX_SIZE = 44
_GRID_PADDING = 2  # extra columns and rows, for extending the grid by painting


class EditableHexBoard(EditableBoard):
    missing_node_message = "'{name}' is no floor hex"
    connecting_tool = "floor"
    has_explicit_graph = False

    def __init__(self, game_map: Map, grid: HexMap) -> None:
        super().__init__(game_map)
        self.grid = grid

    def has_canvas(self, is_incomplete: bool) -> bool:
        return not self.grid.is_modular

    def normalize_name(self, name: str) -> str:
        return " ".join(name.split()).upper()

    def can_reuse_transform(self, transform: CanvasTransform, may_rescale: bool) -> bool:
        return True

    def make_transform(self, game: Game, is_complete: bool) -> CanvasTransform:
        return CanvasTransform()

    def compute_geometry(self, transform: CanvasTransform) -> CanvasGeometry:
        grid = replace(self.grid, size=_HEX_SIZE)
        return CanvasGeometry(
            style=grid.orientation,
            radius=_HEX_SIZE / 2,
            positions={name: grid.get_center(name) for name in self.map.nodes},
            edges=[edge for edge in self.map.edges if edge.kind != "open" or edge.required_item],
            room_outlines={},
            hexagon=list(map(serialize_point, compute_hexagon_corners(0j, grid.size, grid.get_side_direction(0)))),
            cells=_serialize_cells(grid),
        )

    def find_overlaps(self, transform: CanvasTransform) -> list[str]:
        return []

    def connect_waypoints(self, graph: nx.DiGraph, waypoints: Sequence[str], allow_loop: bool) -> Route | None:
        return connect_hex_waypoints(self.grid, graph, waypoints, allow_loop)

    def get_labels(self) -> dict[str, str]:
        return super().get_labels() | dict(self.grid.labels)

    def list_thin_walls(self) -> list[frozenset[str]]:
        return [ends for ends, barrier in self.grid.barriers.items() if barrier == "wall"]


def _serialize_cells(grid: HexMap) -> list[messages.Cell]:
    """Serialize every cell of the padded grid, including those that have no hex yet."""
    coordinates = [parse_cell_name(name) for name in grid.cells] or [(0, 0)]
    column_count, row_count = (max(axis_values) + 1 + _GRID_PADDING for axis_values in zip(*coordinates))
    axial_by_name = {
        format_cell_name(column, row): offset_to_axial(column, row, grid.orientation)
        for row in range(row_count)
        for column in range(column_count)
    }
    padded_grid = replace(grid, cells=axial_by_name)
    return [
        {"name": name, "at": serialize_point(padded_grid.get_center(name)), "terrain": grid.terrain.get(name)}
        for name in axial_by_name
    ]

"""Maps node positions between the spec's coordinates and the studio's canvas."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from statistics import quantiles

from boardgen.diagnostics.errors import SpecError
from boardgen.geometry.boxes import Box
from boardgen.i18n.translation import use_locale
from boardgen.layout.map_layout import lay_out_map
from boardgen.layout.marks import NodeBoard
from boardgen.model.game import Game
from boardgen.model.map import Map
from boardgen.studio.canvas.board_to_spec import convert_to_spec_positions

EDGE_SPACING = 60.0  # a short edge's length in canvas units, each about 1 mm in print
_DEFAULT_SCALE = EDGE_SPACING / 100
_MAX_ROUNDING_STEP = 0.6  # in canvas units
_MAX_SCALE_DRIFT = 3  # the factor by which a drawing may grow or shrink before it is rescaled
_FALLBACK_COLUMNS = 8
_FLOOR_Y_OFFSET = 1.4 * EDGE_SPACING


@dataclass(frozen=True)
class CanvasTransform:
    """Maps spec to canvas coordinates. It persists across edits, so that unedited nodes stay fixed."""

    scale: float = _DEFAULT_SCALE  # canvas units per spec unit
    floor_offsets: Mapping[str, complex] = field(default_factory=dict)  # to show floors side by side
    inferred_positions: Mapping[str, complex] = field(default_factory=dict)  # if the spec has none

    def get_spec_position(self, game_map: Map, name: str) -> complex:
        position = game_map.nodes[name].position
        return self.inferred_positions[name] if position is None else position

    def get_canvas_position(self, game_map: Map, name: str) -> complex:
        offset = self.floor_offsets.get(game_map.floor_by_node[name], 0)
        return self.get_spec_position(game_map, name) * self.scale + offset

    def get_canvas_positions(self, game_map: Map) -> dict[str, complex]:
        return {name: self.get_canvas_position(game_map, name) for name in game_map.nodes}

    def to_spec_position(self, point: complex, floor: str) -> complex:
        return (point - self.floor_offsets.get(floor, 0)) / self.scale

    def round_position(self, position: complex) -> list[float]:
        """Return [x, y] with only as many decimals as are visible on the canvas."""
        decimals = max(0, math.ceil(math.log10(self.scale / _MAX_ROUNDING_STEP)))
        rounded = [round(coordinate, decimals) for coordinate in (position.real, position.imag)]
        return [int(coordinate) if coordinate == int(coordinate) else coordinate for coordinate in rounded]

    def has_all_positions(self, game_map: Map) -> bool:
        return all(
            node.position is not None or name in self.inferred_positions for name, node in game_map.nodes.items()
        )

    def is_valid_for(self, game_map: Map) -> bool:
        if not self.has_all_positions(game_map) or set(self.floor_offsets) != {floor.name for floor in game_map.floors}:
            return False
        return 1 / _MAX_SCALE_DRIFT < _compute_scale(game_map, self) / self.scale < _MAX_SCALE_DRIFT


def fit_transform(game: Game, is_complete: bool) -> CanvasTransform:
    """Return a transform for a node board. Missing positions come from the layout only if `is_complete`."""
    transform = CanvasTransform(inferred_positions=_infer_positions(game, is_complete))
    transform = replace(transform, scale=_compute_scale(game.map, transform))
    return replace(transform, floor_offsets=_compute_floor_offsets(game.map, transform))


def _infer_positions(game: Game, is_complete: bool) -> dict[str, complex]:
    unpositioned_nodes = [name for name, node in game.nodes.items() if node.position is None]
    if not unpositioned_nodes:
        return {}
    try:
        with use_locale(game):
            board = lay_out_map(game).board if is_complete else None
    except SpecError:
        board = None
    if isinstance(board, NodeBoard):
        return convert_to_spec_positions(
            game.map, board.marks, {name: board.marks.nodes[name].position for name in unpositioned_nodes}
        )
    bounds = Box.from_points([node.position for node in game.nodes.values() if node.position is not None] or [0j])
    spacing = max(bounds.width, bounds.height) / _FALLBACK_COLUMNS or 100
    cells = (divmod(index, _FALLBACK_COLUMNS) for index in range(len(unpositioned_nodes)))
    origin = complex(bounds.left, bounds.bottom + spacing)
    return {name: origin + spacing * complex(column, row) for name, (row, column) in zip(unpositioned_nodes, cells)}


def _compute_scale(game_map: Map, transform: CanvasTransform) -> float:
    if game_map.has_exact_layout and game_map.scale:
        return game_map.scale
    edges = (edge for edge in game_map.edges if edge not in game_map.inter_floor_edges)
    lengths = [
        abs(transform.get_spec_position(game_map, edge.start) - transform.get_spec_position(game_map, edge.end))
        for edge in edges
    ]
    lengths = [length for length in lengths if length]
    if not lengths:
        return transform.scale
    return EDGE_SPACING / quantiles([*lengths, *lengths], n=4)[0]  # doubled, because `quantiles` needs two values


def _compute_floor_offsets(game_map: Map, transform: CanvasTransform) -> dict[str, complex]:
    offsets = {}
    left = 0.0
    for index, floor in enumerate(game_map.floors):
        box = Box.from_points([transform.get_canvas_position(game_map, name) for name in floor.nodes])
        # Each floor is offset downward, so that no edge between floors runs along a row of nodes.
        offsets[floor.name] = complex(left, index * _FLOOR_Y_OFFSET) - box.top_left
        left += box.width + 2 * EDGE_SPACING
    return offsets

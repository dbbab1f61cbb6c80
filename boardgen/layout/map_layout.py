"""Lays out a map as a board of nodes or of hexes."""

from dataclasses import dataclass

from boardgen.layout.graph.crossing_limit import reject_excessive_crossings
from boardgen.layout.hexes.hex_board import lay_out_hex_board
from boardgen.layout.hexes.marks import HexBoard
from boardgen.layout.marks import NodeBoard
from boardgen.layout.node_board import lay_out_node_board
from boardgen.model.game import Game
from boardgen.routing.arrows import Routing, compute_routing


@dataclass(frozen=True)
class MapLayout:
    game: Game
    routing: Routing
    board: NodeBoard | HexBoard

    @property
    def exit_directions(self) -> dict[str, dict[str, complex]]:
        """The printed direction in which each edge leaves each node. It is empty for a hex board."""
        if isinstance(self.board, HexBoard):
            return {}
        marks = self.board.marks
        directions: dict[str, dict[str, complex]] = {name: {} for name in self.game.nodes}
        for edge in self.game.map.edges:
            directions[edge.start][edge.end] = marks.get_exit_direction(edge.start, edge)
            directions[edge.end][edge.start] = marks.get_exit_direction(edge.end, edge)
        return directions


def lay_out_map(game: Game) -> MapLayout:
    if game.map.hex_map:
        routing = compute_routing(game.mission)
        return MapLayout(game, routing, lay_out_hex_board(game, game.map.hex_map, routing))
    reject_excessive_crossings(game.map)
    routing = compute_routing(game.mission)
    return MapLayout(game, routing, lay_out_node_board(game, routing))

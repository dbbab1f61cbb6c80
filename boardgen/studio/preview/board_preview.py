"""The preview of one built board: the spec's own, or that of one mission of a campaign."""

from functools import cached_property

from boardgen.kit.plan import KitPlan
from boardgen.layout.hexes.marks import HexBoard
from boardgen.report.overlays import make_coverage_layer, serialize_board_geometry, serialize_point
from boardgen.report.page.messages import HeatLayer
from boardgen.routing.level_compiler import AnyLevel, build_card_level
from boardgen.routing.mission_queries import exclude_hiding_places
from boardgen.routing.sight import make_sight
from boardgen.simulation.balance import build_levels
from boardgen.simulation.coverage import compute_arrow_coverage, estimate_card_coverage
from boardgen.solver.proof import format_solution_message
from boardgen.solver.visibility import VisibilityCache
from boardgen.spec.serialization import format_patrols_section
from boardgen.studio import messages
from boardgen.studio.spec_sources import compute_digest


class BoardPreview:
    def __init__(self, plan: KitPlan, raw: bytes, svg: bytes) -> None:
        """`raw` is the content of the file that the map was read from."""
        self.plan = plan
        self.game = plan.game
        self.digest = compute_digest(raw)
        self.svg = svg

    @cached_property
    def levels(self) -> dict[str, AnyLevel]:
        """The level for each printed play mode. Empty if the board is not a stealth game."""
        if not (self.plan.map and self.game.mission.is_stealth and self.game.map.has_objective):
            return {}
        return {level.play_mode: level for level in build_levels(self.plan.map, self.plan.decks)}

    def _serialize_adjacency(self) -> dict[str, list[tuple[str, int]]]:
        if self.game.map.hex_map:
            return {}
        return {
            node: [(neighbor, edge.length) for neighbor, edge in edges.items()]
            for node, edges in self.game.map.adjacency.items()
        }

    def to_json(self) -> messages.MapPreview:
        game = self.game
        layout = self.plan.map
        solution = self.plan.proofs.solution
        return {
            "digest": self.digest,
            "proof": format_solution_message(solution) if solution else None,
            "proposal": "\n".join(format_patrols_section(game)) if game.map.has_proposed_patrols else "",
            "board": serialize_board_geometry(layout) if layout else None,
            "colors": [{"name": patrol.name, "ink": patrol.color} for patrol in game.map.patrols_by_color.values()],
            "links": self._serialize_adjacency(),
            "exact": game.map.has_exact_layout,
            "unplaced": 0 if game.map.hex_map else sum(node.position is None for node in game.nodes.values()),
        }

    def find_visible_nodes(self, node: str) -> dict[str, int]:
        """Return the nodes visible from `node`, with the longest vision of its patrols or else the default."""
        game = self.game
        vision_ranges = [
            game.mission.get_vision(patrol) for patrol in game.map.patrols_by_node[node] if patrol.guard_count
        ]
        return exclude_hiding_places(
            game.mission,
            make_sight(game.mission, max(vision_ranges, default=game.rules.vision)).find_visible_nodes([node]),
        )

    def serialize_routes(self, color_name: str) -> list[messages.RouteStep]:
        """Return each node's next step toward `color_name`, with its polyline on the board."""
        if not self.plan.map:
            return []
        routes: list[messages.RouteStep] = []
        for node, row in self.plan.map.routing.table.items():
            route = row[color_name]
            polyline = list(map(serialize_point, self._get_polyline(node, route.to))) if route.to else []
            routes.append({"node": node, "to": route.to, "distance": route.distance, "line": polyline})
        return routes

    def _get_polyline(self, start: str, end: str) -> tuple[complex, ...]:
        assert self.plan.map
        board = self.plan.map.board
        edge = self.game.map.adjacency[start][end]
        if isinstance(board, HexBoard):
            return board.cells[start].position, board.cells[end].position
        polyline = board.marks.get_edge_mark(start, edge).polyline
        return polyline if edge.start == start else polyline[::-1]

    @cached_property
    def coverage_layer(self) -> HeatLayer:
        if not self.game.mission.has_card_mode or self.game.mission.has_arrow_mode or not self.plan.map:
            return make_coverage_layer(
                "Watched, with arrows", compute_arrow_coverage(self.game.mission, VisibilityCache(self.game.mission))[0]
            )
        level = build_card_level(
            self.game.mission, self.plan.map.routing, self.plan.decks, self.plan.map.exit_directions
        )
        return make_coverage_layer("Watched, with cards", estimate_card_coverage(level, 0))

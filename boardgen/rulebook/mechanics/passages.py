"""The rulebook text of doors, stairs, vents and windows, whose behavior is defined in model/edge_kinds.py."""

from boardgen.model.map import Edge
from boardgen.model.mission import Mission
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import BoardExcerpt, RulebookWriter


def _find_sample_edges(mission: Mission) -> dict[str, Edge]:
    """Return one edge of each kind, preferably unlocked. Hex doors are left to the board's legend."""
    edge_by_kind: dict[str, Edge] = {}
    for edge in sorted(mission.map.edges, key=lambda edge: bool(edge.required_item)):
        if edge.kind not in mission.map.topology.basic_edge_kinds:
            edge_by_kind.setdefault(edge.kind, edge)
    return edge_by_kind


class PassagesText(MechanicText):
    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return bool(_find_sample_edges(mission))

    def write_rules(self, writer: RulebookWriter) -> None:
        excerpt_by_kind = {
            kind: BoardExcerpt(edge.start, edge.end) for kind, edge in _find_sample_edges(self.mission).items()
        }
        writer.add_section("Ways through")
        if "door" in excerpt_by_kind:
            writer.add_paragraph("A *door* stops sight. You and the guards pass.", excerpt_by_kind["door"])
        if "stairs" in excerpt_by_kind:
            writer.add_paragraph("*Stairs* stop sight. You and the guards pass.", excerpt_by_kind["stairs"])
        if "vent" in excerpt_by_kind:
            writer.add_paragraph("A *vent* is for you alone. It stops guards and sight.", excerpt_by_kind["vent"])
        if "window" in excerpt_by_kind:
            writer.add_paragraph("A *window* lets sight through. Nobody passes.", excerpt_by_kind["window"])
        grid = self.mission.map.hex_map
        if self.mission.has_card_mode and not grid and excerpt_by_kind.keys() & {"vent", "window"}:
            writer.add_paragraph("Each of these is still a path, which a guard can face.")
        non_adjacent_edges = [
            edge for edge in self.mission.map.edges if grid and not grid.are_adjacent(edge.start, edge.end)
        ]
        if non_adjacent_edges:
            writer.add_paragraph(
                "A sign “to {hex}” makes that hex a neighbour, one step away.", hex=non_adjacent_edges[0].end
            )
        if grid and grid.stair_sides:
            writer.add_sentence("An arrow, a line or a guard that points at the side with the stairs points there.")

"""The rulebook text of patrols whose vision range differs from the default."""

from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import exclude_hiding_places
from boardgen.routing.sight import make_sight
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import BoardExcerpt, RulebookWriter


class VisionText(MechanicText):
    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return len(mission.vision_ranges) > 1

    def write_rules(self, writer: RulebookWriter) -> None:
        mission = self.mission
        custom_patrols = [
            patrol for patrol in mission.map.patrols if mission.get_vision(patrol) != mission.rules.vision
        ]
        writer.add_section("Vision")
        sight = make_sight(mission, mission.get_vision(custom_patrols[0]))
        guard_node = max(custom_patrols[0].nodes, key=lambda node: len(sight.find_visible_nodes([node])))
        markers = tuple(
            (node, "seen")
            for node in exclude_hiding_places(mission, sight.find_visible_nodes([guard_node]))
            if node != guard_node
        )
        writer.add_paragraph(
            "Guards differ in how far they see and chase.",
            BoardExcerpt(guard_node, pieces=markers, guard=custom_patrols[0]),
        )
        writer.add_sentence("Where these rules say *{vision}*, a colour in the brackets uses its own number.")

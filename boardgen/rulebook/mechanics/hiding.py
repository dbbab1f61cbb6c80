"""The rulebook text of hiding places."""

from boardgen.model.mission import Mission
from boardgen.routing.map_features import has_alerts
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import BoardExcerpt, RulebookWriter


class HidingText(MechanicText):
    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return bool(mission.map.get_nodes_with_feature("hide"))

    def write_rules(self, writer: RulebookWriter) -> None:
        writer.add_section("Hiding")
        writer.add_paragraph(
            "On a *hiding place,* nothing sees you.", BoardExcerpt(self.mission.map.get_nodes_with_feature("hide")[0])
        )
        if writer.begin_play_mode("arrows"):
            if has_alerts(self.mission):
                writer.add_sentence("A guard on it catches you only in an alert.")
            else:
                writer.add_sentence("A guard on it does not catch you.")
        if writer.begin_play_mode("cards"):
            writer.add_sentence("You are in no cone. A guard on it catches you unless it is on Patrol or Return.")

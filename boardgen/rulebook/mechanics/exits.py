"""The rulebook text of the win condition."""

from boardgen.routing.mission_queries import is_escape_mission
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import ListValue, NodeName, RulebookWriter


class ExitsText(MechanicText):
    def write_objective(self, writer: RulebookWriter) -> None:
        exit_list = ListValue([NodeName(name) for name in self.mission.map.get_nodes_with_role("exit")], "or")
        if not exit_list.items:
            writer.add_sentence("You *win* the moment that you step back onto your start with it, before any Look.")
        elif is_escape_mission(self.mission):
            writer.add_sentence(
                "Get out: you *win* the moment that you step onto {exits}, before any Look.", exits=exit_list
            )
        else:
            writer.add_sentence(
                "You *win* the moment that you step onto {exits} with that loot, before any Look.", exits=exit_list
            )

"""The rulebook text of items and locks."""

from boardgen.i18n.translation import N_, translate_custom_text
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import get_item_by_node
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import BoardExcerpt, NodeName, RulebookWriter


class ItemsText(MechanicText):
    def __init__(self, mission: Mission) -> None:
        super().__init__(mission)
        self.item_by_node = get_item_by_node(mission)

    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return bool(mission.map.item_letters)

    def write_setup(self, writer: RulebookWriter) -> None:
        for node, item in self.item_by_node.items():
            if self.mission.map.nodes[node].role == "start":
                writer.add_bullet("Take the *{item}* token: you start with it.", item=translate_custom_text(item))
            else:
                writer.add_bullet(
                    "Put the *{item}* token on {node}.", item=translate_custom_text(item), node=NodeName(node)
                )

    def write_rules(self, writer: RulebookWriter) -> None:
        writer.add_section("Items")
        writer.add_paragraph(
            writer.select_text(
                N_("Take an *item* as you arrive on its node, before the Look."),
                N_("Take an *item* as you arrive on its hex, before the Look."),
            ),
            BoardExcerpt(next(iter(self.item_by_node))),
        )
        writer.add_sentence("You keep it for the rest of the game.")
        locked_edge = next((edge for edge in self.mission.map.edges if edge.required_item), None)
        if locked_edge:
            writer.add_paragraph(
                "You pass a *padlock* only if you hold the item with its letter.",
                BoardExcerpt(locked_edge.start, locked_edge.end),
            )
            if self.mission.map.patrols:
                writer.add_sentence("Padlocks never stop guards.")

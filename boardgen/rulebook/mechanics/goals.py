"""The rulebook text of the goals and their loot."""

from boardgen.i18n.translation import N_
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import get_goal_nodes, is_escape_mission
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import ListValue, NodeName, RulebookWriter

# Keyed by whether the map has a start, and whether it has a goal.
_SINGLE_GOAL_TEXTS = {
    (True, True): N_("Sneak from {start} to {goal}, where you take the loot as you arrive."),
    (True, False): N_("Sneak from {start} to a far-off goal of your choice, where you take the loot as you arrive."),
    (False, True): N_("Sneak from a start of your choice to {goal}, where you take the loot as you arrive."),
    (False, False): N_(
        "Sneak from a start of your choice to a far-off goal of your choice, where you take the loot as you arrive."
    ),
}
_MULTI_GOAL_TEXTS = {
    (True, "in order"): N_("Sneak from {start} to {goals}, *in that order*."),
    (True, "all"): N_("Sneak from {start} to {goals}, in any order."),
    (True, "some"): N_("Sneak from {start} to *any {count}* of {goals}."),
    (False, "in order"): N_("Sneak from a start of your choice to {goals}, *in that order*."),
    (False, "all"): N_("Sneak from a start of your choice to {goals}, in any order."),
    (False, "some"): N_("Sneak from a start of your choice to *any {count}* of {goals}."),
}


class GoalsText(MechanicText):
    def __init__(self, mission: Mission) -> None:
        super().__init__(mission)
        self.settings = mission.settings
        self.starts = mission.map.get_nodes_with_role("start")
        self.goals = get_goal_nodes(mission)
        self._is_escape = is_escape_mission(mission)
        self._is_modular = mission.map.topology.is_modular

    def write_objective(self, writer: RulebookWriter) -> None:
        if self._is_escape:
            return
        if self._is_modular:
            writer.add_sentence(
                "Sneak from the start marker to the goal marker, where you take the loot as you arrive."
            )
        elif self.settings.goals_needed == 1:
            self._write_single_goal(writer)
        else:
            self._write_multiple_goals(writer)

    def _write_single_goal(self, writer: RulebookWriter) -> None:
        values: dict[str, object] = {"goal": ListValue(list(map(NodeName, self.goals)), "or")}
        if self.starts:
            values["start"] = NodeName(self.starts[0])
        writer.add_sentence(_SINGLE_GOAL_TEXTS[bool(self.starts), bool(self.goals)], **values)

    def _write_multiple_goals(self, writer: RulebookWriter) -> None:
        required_count = self.settings.goals_needed
        goal_list = ListValue(list(map(NodeName, self.goals)))
        values: dict[str, object] = {"goals": goal_list, "count": required_count}
        if self.starts:
            values["start"] = NodeName(self.starts[0])
        kind = "in order" if self.settings.goal_order else "all" if required_count == len(self.goals) else "some"
        writer.add_sentence(_MULTI_GOAL_TEXTS[bool(self.starts), kind], **values)
        if self.settings.goal_order:
            writer.add_sentence("Take the loot from each as you arrive, but leave any that is out of turn.")
        else:
            writer.add_sentence("Take the loot from each as you arrive.")

    def write_setup(self, writer: RulebookWriter) -> None:
        if self.starts and not self._is_modular:
            writer.add_bullet("Stand your piece on {start}.", start=NodeName(self.starts[0]))
        else:
            writer.add_bullet("Stand your piece on the start.")
        if self._is_escape:
            return
        if self._is_modular or not self.goals:
            writer.add_sentence("Put the loot marker on the goal.")
        elif len(self.goals) == 1:
            writer.add_sentence("Put the loot marker on {goal}.", goal=NodeName(self.goals[0]))
        elif self.settings.goals_needed == 1:
            writer.add_sentence("Put a loot marker on each goal; any one of them will do.")
        else:
            writer.add_sentence(
                "Put a loot marker on each of {goals}.", goals=ListValue(list(map(NodeName, self.goals)))
            )

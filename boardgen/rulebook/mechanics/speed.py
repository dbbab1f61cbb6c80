"""The rulebook text of fast guards."""

from boardgen.model.map import Patrol
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_survive_catch
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import BoardExcerpt, ListValue, RulebookWriter


def get_fast_patrols(mission: Mission) -> list[Patrol]:
    return [patrol for patrol in mission.map.patrols if patrol.speed > 1]


class SpeedText(MechanicText):
    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return bool(get_fast_patrols(mission))

    def write_final_steps(self, writer: RulebookWriter) -> None:
        writer.add_step("*Fast guards move again,* and you *Look* a third time.")

    def write_rules(self, writer: RulebookWriter) -> None:
        fast_patrols = get_fast_patrols(self.mission)
        writer.add_section("Fast guards")
        step_markers = tuple((step.end, str(number)) for number, step in enumerate(fast_patrols[0].walk[:2], 1))
        excerpt = BoardExcerpt(fast_patrols[0].nodes[0], pieces=step_markers, guard=fast_patrols[0])
        writer.add_paragraph("The guards of {patrols} are *fast*.", excerpt, patrols=ListValue(fast_patrols))
        writer.add_sentence("Each moves twice a round, by the same rules each time.")
        if can_survive_catch(self.mission):
            writer.add_sentence("A head start stops both moves.")


def write_speed_reminder(writer: RulebookWriter) -> None:
    if patrols := get_fast_patrols(writer.mission):
        writer.add_sentence("Then {patrols} again, Look.", patrols=ListValue(patrols))

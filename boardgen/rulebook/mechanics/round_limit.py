"""The rulebook text of the round limit."""

from boardgen.model.mission import Mission
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import RulebookWriter


class RoundLimitText(MechanicText):
    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return mission.round_limit is not None

    def write_objective(self, writer: RulebookWriter) -> None:
        writer.add_sentence("You *lose* if round *{last}* ends before you have won.", last=self.mission.round_limit)

"""`MechanicText`, the base class of the rulebook text of one mechanic."""

from boardgen.model.mission import Mission
from boardgen.rulebook.writer import RulebookWriter


class MechanicText:
    """Each method writes one part of the rulebook, and writes nothing by default."""

    def __init__(self, mission: Mission) -> None:
        self.mission = mission

    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return True

    def write_objective(self, writer: RulebookWriter) -> None:
        """Write this mechanic's sentences in the rulebook's first paragraph."""

    def write_setup(self, writer: RulebookWriter) -> None:
        """Write this mechanic's bullets under "Setting up"."""

    def write_player_move(self, writer: RulebookWriter) -> None:
        """Write this mechanic's sentences in the first step of a round."""

    def write_guards_move(self, writer: RulebookWriter) -> None:
        """Write this mechanic's sentences in the step in which the guards move."""

    def write_final_steps(self, writer: RulebookWriter) -> None:
        """Write the steps that this mechanic adds after the second Look."""

    def write_rules(self, writer: RulebookWriter) -> None:
        """Write this mechanic's own section of the rulebook."""

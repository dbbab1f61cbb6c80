"""The rulebook text of catches, lives and the head start."""

from boardgen.engine.mechanics.catching import HEAD_START_ROUNDS
from boardgen.i18n.translation import N_, ngettext
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_survive_catch
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import RulebookWriter


class CatchingText(MechanicText):
    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return bool(mission.map.patrols)

    def write_objective(self, writer: RulebookWriter) -> None:
        writer.add_sentence(
            ngettext(
                "You have {lives} life, and you *lose* if the guards take the last.",
                "You have {lives} lives, and you *lose* if the guards take the last.",
                self.mission.rules.lives,
            )
        )

    def write_setup(self, writer: RulebookWriter) -> None:
        if can_survive_catch(self.mission):
            writer.add_bullet("Put the lives marker on *{lives}*.")

    def write_rules(self, writer: RulebookWriter) -> None:
        writer.add_section("Being caught")
        writer.add_paragraph(
            writer.select_text(
                N_("At a Look, a guard on your node *catches* you."),
                N_("At a Look, a guard on your hex *catches* you."),
            )
        )
        if not can_survive_catch(self.mission):
            writer.add_sentence("That is the end of the game.")
            return
        writer.add_sentence("Lose one life, however many guards are there.")
        writer.add_sentence("Stay where you are, and keep all that you hold.")
        writer.add_sentence("Put the head-start marker on *{rounds}*.", rounds=HEAD_START_ROUNDS)
        writer.add_paragraph(
            "While that marker is on its track, skip the guards' move. They cannot catch you, but they do see."
        )
        writer.add_sentence("At the end of each round, this one too, move it down one, or off from 1.")


def write_catch_reminder(writer: RulebookWriter) -> None:
    if can_survive_catch(writer.mission):
        writer.add_paragraph("*Caught:* lose a life; head start {rounds}.", rounds=HEAD_START_ROUNDS)

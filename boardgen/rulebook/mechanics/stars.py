"""The rulebook text of stars, par and the round track."""

from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import get_round_track_length, has_guards_or_cameras
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import RulebookWriter

STAR_ICONS = ("one star", "two stars", "three stars")


class StarsText(MechanicText):
    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return mission.has_mission_page or bool(mission.round_limit)

    def write_setup(self, writer: RulebookWriter) -> None:
        if get_round_track_length(self.mission, writer.par_by_difficulty):
            writer.add_bullet("Put the round marker on *1*.")
        if self.mission.has_mission_page and has_guards_or_cameras(self.mission):
            writer.add_bullet("Take the *unseen* marker. Give it up when anything first sees you.")

    def write_final_steps(self, writer: RulebookWriter) -> None:
        if not get_round_track_length(self.mission, writer.par_by_difficulty):
            return
        writer.add_step("Move the *round marker* on by one.")
        if not self.mission.round_limit:
            writer.add_sentence("Past the end of the track, take it off and play on.")


def write_star_rules(writer: RulebookWriter) -> None:
    one_star, two_stars, three_stars = STAR_ICONS
    writer.add_chapter("Stars")
    writer.add_paragraph("Win.", one_star)
    writer.add_paragraph("Win without ever being seen.", two_stars)
    if par := writer.par_by_difficulty.get("normal"):
        writer.add_paragraph("Win unseen within *par:* in round *{par}* or sooner.", three_stars, par=par)

"""The rulebook text of cameras."""

from boardgen.i18n.translation import N_, translate_custom_text
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_survive_catch, get_rotating_cameras
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import BoardExcerpt, RulebookWriter


class CamerasText(MechanicText):
    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return bool(mission.map.cameras)

    def write_setup(self, writer: RulebookWriter) -> None:
        if get_rotating_cameras(self.mission):
            writer.add_bullet("Put each camera's marker on step *1* of its track.")

    def write_guards_move(self, writer: RulebookWriter) -> None:
        if get_rotating_cameras(self.mission):
            writer.add_sentence("As part of this, move each *camera's marker* to its next step.")
            if can_survive_catch(self.mission):
                writer.add_sentence("In a head start, cameras stand still too.")

    def write_final_steps(self, writer: RulebookWriter) -> None:
        if self.mission.map.patrols:
            return
        writer.add_step("*Look:* check whether a camera sees you.")
        if get_rotating_cameras(self.mission):
            writer.add_step("Move each *camera's marker* to its next step, and *Look* again.")

    def write_rules(self, writer: RulebookWriter) -> None:
        mission = self.mission
        writer.add_section("Cameras")
        excerpt = BoardExcerpt(
            next(node for step_nodes in mission.map.cameras[0].watched_nodes_by_step for node in step_nodes)
        )
        writer.add_paragraph(
            writer.select_text(
                N_("A *camera* sees you on a node that shows its letter."),
                N_("A *camera* sees you on a hex that shows its letter."),
            ),
            excerpt,
        )
        if get_rotating_cameras(mission):
            writer.add_sentence("It does so only while its marker is on one of the steps that are listed there.")
        if 0 < len(get_rotating_cameras(mission)) < len(mission.map.cameras):
            writer.add_sentence("A camera with no track is always on step 1.")
        if mission.map.patrols:
            writer.add_paragraph(
                "At each Look, check the cameras before the guards. If one sees you, it raises the alarm."
            )
        if writer.begin_play_mode("arrows"):
            writer.add_sentence(
                writer.select_text(
                    N_("Put the alert token on your node, and the countdown on *{countdown}*."),
                    N_("Put the alert token on your hex, and the countdown on *{countdown}*."),
                )
            )
        if writer.begin_play_mode("cards"):
            writer.add_sentence("Every guard who is not in Pursuit faces you, and goes to *Search {countdown}*.")
        for camera in mission.map.cameras:
            if camera.disabled_by:
                writer.add_bullet(
                    "Camera *{letter}* is off from the moment that you hold the *{item}*.",
                    letter=mission.map.camera_letters[camera.name],
                    item=translate_custom_text(camera.disabled_by),
                )


def write_camera_reminder(writer: RulebookWriter, play_mode: str) -> None:
    if writer.mission.map.cameras and play_mode == "arrows":
        writer.add_paragraph("*Camera:* alert token on you; countdown {countdown}.")
    elif writer.mission.map.cameras:
        writer.add_paragraph("*Camera:* all face you; Search {countdown}.")

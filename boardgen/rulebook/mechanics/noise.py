"""The rulebook text of coins and noisy ground."""

from boardgen.i18n.translation import N_, ngettext
from boardgen.model.map import Edge
from boardgen.model.mission import Mission
from boardgen.routing.map_features import has_beats, has_one_way_edges, has_sentries
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.rulebook.mechanic_text import MechanicText
from boardgen.rulebook.writer import BoardExcerpt, RulebookWriter


def _make_throw_excerpt(edge: Edge) -> BoardExcerpt:
    return BoardExcerpt(edge.start, pieces=((edge.start, "you"), (edge.end, "noise")))


class NoiseText(MechanicText):
    @staticmethod
    def is_enabled(mission: Mission) -> bool:
        return can_lure_guards(mission)

    def write_setup(self, writer: RulebookWriter) -> None:
        if coin_count := self.mission.rules.coins:
            writer.add_bullet(ngettext("Take *{count} coin*.", "Take *{count} coins*.", coin_count), count=coin_count)

    def write_player_move(self, writer: RulebookWriter) -> None:
        if self.mission.rules.coins:
            writer.add_sentence("If you stay, you may *throw a coin*.")

    def write_rules(self, writer: RulebookWriter) -> None:
        mission = self.mission
        writer.add_section("Noise")
        transparent_edges = [edge for edge in mission.map.edges if edge.passability.sight]
        if mission.rules.coins:
            writer.add_paragraph(
                writer.select_text(
                    N_("To *throw a coin,* give it up and put the noise token on a neighbouring node."),
                    N_("To *throw a coin,* give it up and put the noise token on a neighbouring hex."),
                ),
                _make_throw_excerpt(transparent_edges[0]) if transparent_edges else "",
            )
            if len(transparent_edges) < len(mission.map.edges) or (
                mission.map.hex_map and mission.map.hex_map.barriers
            ):
                writer.add_sentence("What stops sight stops a coin.")
            if has_one_way_edges(mission):
                writer.add_sentence("It may go against a one-way path.")
        if noisy_nodes := mission.map.get_nodes_with_feature("noisy"):
            writer.add_paragraph(
                "When you step onto *noisy ground,* put the noise token there. Staying makes no noise.",
                BoardExcerpt(noisy_nodes[0]),
            )
        if writer.is_hex_board:
            writer.add_paragraph(
                "A guard *hears* the token if its walk there, counted in steps, is *{hearing}* or less.", "noise"
            )
        else:
            writer.add_paragraph(
                "A guard *hears* the token if its shortest walk there has a length of *{hearing}* or less.", "noise"
            )
        writer.add_sentence("A new noise moves the token.")
        writer.add_sentence("At each Look, take the token off if a guard stands on it, or if no guard hears it.")


def write_arrow_noise_rule(writer: RulebookWriter) -> None:
    """Write the noise step of a guard's move in arrow mode."""
    if not can_lure_guards(writer.mission):
        return
    writer.add_step("*Noise.* If it hears the noise token, it takes one step of the shortest way there.")
    if has_sentries(writer.mission):
        writer.add_sentence("So does a sentry.")
    if has_beats(writer.mission):
        writer.add_sentence("Its disc turns to solid.")


def write_card_noise_rules(writer: RulebookWriter) -> None:
    if not can_lure_guards(writer.mission):
        return
    writer.add_section("A guard who hears a noise")
    writer.add_paragraph(
        "Unless it is chasing you in Pursuit, it does this in place of its move, and draws no card. It "
        "takes one step of the shortest way to the noise token, and goes to *Return*."
    )
    writer.add_sentence("Then it faces its next step toward the token or, on the token, back the way that it came.")
    writer.add_sentence("Even on its own colour, it is in Return for its next move.")


def write_noise_reminder(writer: RulebookWriter, play_mode: str) -> None:
    if can_lure_guards(writer.mission) and play_mode == "arrows":
        writer.add_step("Step toward a noise within {hearing}.")
    elif can_lure_guards(writer.mission):
        writer.add_paragraph("*Noise* within {hearing}, unless in Pursuit: step to it; Return.")

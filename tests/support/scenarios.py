"""Set up and play game states for rule tests, and get the rulebook text of their specs."""

import json
from functools import cache

from boardgen.cards.guard_decks.builder import build_guard_decks
from boardgen.engine import GuardState, apply_move, create_initial_state, get_legal_moves
from boardgen.engine.cards import ConditionalCard, PatrolCard
from boardgen.kit.rulebook.typesetting import write_stealth_rules, write_unguarded_board_legend
from boardgen.layout.map_layout import lay_out_map
from boardgen.routing.level_compiler import build_arrow_level, build_card_level
from boardgen.rulebook.board_sections import write_arena_rules
from boardgen.rulebook.chapters import (
    build_arrows_reminder,
    build_cards_reminder,
    build_hex_moves_reminder,
    build_mission_page,
)
from boardgen.rulebook.events import write_event
from boardgen.rulebook.formatting import SentenceFormatter
from boardgen.rulebook.solution_text import build_solution_text
from boardgen.rulebook.writer import RulebookWriter
from boardgen.solver.proof import prove_all_setups
from tests.support.levels import load_spec


@cache
def compute_layout(spec):
    return lay_out_map(load_spec(spec))


@cache
def compute_proofs(spec):
    return prove_all_setups(compute_layout(spec).game.mission)


@cache
def build_rulebooks(spec):
    """Return every rulebook, page and reference card that the kit of `spec` prints."""
    layout = compute_layout(spec)
    game = layout.game
    if not game.mission.is_stealth:
        return [write_unguarded_board_legend(layout)]
    decks = build_guard_decks(game)
    proofs = compute_proofs(spec)
    rulebooks = [write_stealth_rules(layout, decks, proofs.par_by_difficulty)]
    if game.mission.has_mission_page:
        rulebooks += build_mission_page(game.mission, proofs.par_by_difficulty)
    if proofs.solution:
        rulebooks.append(build_solution_text(build_arrow_level(game.mission, layout.routing), proofs.solution))
    if game.mission.has_card_mode:
        rulebooks.append(build_cards_reminder(game.mission, decks))
    if game.mission.has_arrow_mode:
        rulebooks.append(build_arrows_reminder(game.mission))
    if game.map.hex_map and game.mission.has_card_mode:
        rulebooks.append(build_hex_moves_reminder(game.mission, decks))
    if game.map.topology.is_modular:
        rulebooks.append(RulebookWriter(game.mission))
        write_arena_rules(rulebooks[-1])
    return rulebooks


def format_sentences(mission, sentences):
    return "".join(span.text for span in SentenceFormatter(mission.map).format_sentences(sentences))


@cache
def get_rulebook_text(spec):
    return " ".join(
        format_sentences(rulebook.mission, paragraph.sentences)
        for rulebook in build_rulebooks(spec)
        for paragraph in rulebook.paragraphs
        if paragraph.sentences
    )


def make_conditional_card(card_range, then_action, else_action):
    return ConditionalCard("IF", card_range, then_action, else_action)


def make_patrol_card(color_order, turn="left"):
    return PatrolCard("PA", tuple(color_order.split()), turn)


class Scenario:
    """A game state to play from. A guard, numbered from 1, is "A" (on A) or "A B" (on A, facing B)."""

    def __init__(self, spec, play_mode, *guards, mode="patrol", **state_fields):
        layout = compute_layout(spec if isinstance(spec, str) else json.dumps(spec))
        if play_mode == "arrows":
            self.level = build_arrow_level(layout.game.mission, layout.routing)
        else:
            self.level = build_card_level(
                layout.game.mission, layout.routing, build_guard_decks(layout.game), layout.exit_directions
            )
        self.game = layout.game
        self.state = create_initial_state(self.level)._replace(**state_fields)
        self.events = ()
        if guards:
            self.state = self.state._replace(guards=tuple(self._iter_guard_states(guards, mode)))

    def _iter_guard_states(self, guards, mode):
        for number, guard in enumerate(guards, 1):
            if guard:
                node, *facing = guard.split()
                guard_state = GuardState(number, node, mode=mode, search_countdown=2 if mode == "search" else 0)
                yield (
                    self.level.guard_controller.facing_model.face_neighbor(guard_state, facing[0])
                    if facing
                    else guard_state
                )

    def play_rounds(self, *moves, cards=()):
        """Play one round for each of `moves`, or stay for one round. Assert that all `cards` are drawn."""
        draw_pile = list(cards)
        for move in moves or [self.state.player]:
            self.state, self.events = apply_move(self.level, self.state, move, lambda _: draw_pile.pop(0))
        assert draw_pile == []
        return self

    @property
    def available_moves(self):
        return set(get_legal_moves(self.level, self.state))

    @property
    def guard_positions(self):
        if self.level.play_mode == "arrows":
            return [guard.node for guard in self.state.guards]
        return [
            f"{guard.node} {self.level.guard_controller.facing_model.get_faced_node(guard)}"
            for guard in self.state.guards
        ]

    @property
    def guard_modes(self):
        return [f"{guard.mode} {guard.search_countdown}".removesuffix(" 0") for guard in self.state.guards]

    @property
    def first_guard_view(self):
        return dict(self.level.guard_controller.get_visible_nodes(self.state.guards[0]))

    @property
    def narration(self):
        writer = RulebookWriter(self.game.mission)
        writer.add_paragraph("")
        for event in self.events:
            write_event(writer, event)
        return format_sentences(self.game.mission, writer.paragraphs[0].sentences).strip()

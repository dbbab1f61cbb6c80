"""Draws the game pieces as flat tokens, for image exports and virtual tabletops."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from boardgen.artwork.hexes.guard_tokens import compute_guard_token_size, draw_guard_token
from boardgen.artwork.hexes.hex_board import draw_hex_tile
from boardgen.artwork.tokens import pieces
from boardgen.artwork.tokens.mission_pieces import draw_mission_counters, draw_mission_tracks
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Drawing, Group, Rect, Shape
from boardgen.i18n.translation import NP_, _, pgettext
from boardgen.kit.components.required_pieces import (
    compute_multiset_union,
    draw_custom_counters,
    draw_longest_tracks,
    draw_markers,
    list_circular_token_kinds,
    needs_beat_discs,
)
from boardgen.kit.plan import KitPlan
from boardgen.layout.hexes.marks import HexBoard, compute_hexagon_corners
from boardgen.model.colors import WHITE
from boardgen.model.game import Game
from boardgen.routing.mission_queries import ParBySetup
from boardgen.typography.fonts.text_metrics import SOFT_HYPHEN

_TRACK_WIDTH = 180.0
_TOKEN_NAME_BY_KIND = {
    "alert": NP_("piece", "Alert"),
    "curiosity": NP_("piece", "Curiosity"),
    "noise": NP_("piece", "Noise"),
}


@dataclass(frozen=True)
class FlatToken:
    name: str
    outline: Literal["box", "hex", "circle"]
    face: Drawing
    count: int = 1
    back: Drawing | None = None


def _make_disc_drawing(shapes: list[Shape]) -> Drawing:
    diameter = 2 * pieces.TOKEN_RADIUS + 0.3
    return Drawing((diameter, diameter), [Group(shapes, complex(diameter, diameter) / 2)])


def build_flat_tokens(plan: KitPlan) -> list[FlatToken]:
    game = plan.game
    stealth_plans = [source for source in plan.plans_by_directory.values() if source.game.mission.is_stealth]
    variants = [variant for source in stealth_plans for variant in source.setup_variants]
    setup_games = [setup_game for setup_game, _pars in variants]
    tokens = _merge_mission_tokens(_build_stealth_tokens(*variant) for variant in variants)
    tokens += _build_track_tokens(stealth_plans)
    tokens += _merge_mission_tokens(
        [FlatToken(name, "box", face, count) for name, face, count in draw_custom_counters(source)]
        for source in (game, *setup_games)
    )
    if (modular_layout := plan.modular_arena) and isinstance(board := modular_layout.board, HexBoard):
        box = Box.from_points(compute_hexagon_corners(0j, board.grid.size, board.grid.get_side_direction(0)))
        for name in board.cells:
            face = Drawing(
                (box.width, box.height), [Group(draw_hex_tile(modular_layout.game, board, name), -box.top_left)]
            )
            tokens.append(FlatToken(pgettext("piece", "Tile {name}").format(name=name), "hex", face))
    return tokens


def _merge_mission_tokens(tokens_per_mission: Iterable[list[FlatToken]]) -> list[FlatToken]:
    """Merge `tokens_per_mission`, keeping the maximum count of each token."""
    token_lists = list(tokens_per_mission)

    def apply_max_count(token: FlatToken) -> FlatToken:
        matching_tokens = (
            other_token
            for mission_tokens in token_lists
            for other_token in mission_tokens
            if (other_token.name, other_token.face) == (token.name, token.face)
        )
        return replace(token, count=max(other_token.count for other_token in matching_tokens))

    return compute_multiset_union(map(apply_max_count, mission_tokens) for mission_tokens in token_lists)


def _build_stealth_tokens(game: Game, par_by_difficulty: ParBySetup) -> list[FlatToken]:
    guard_token_size = (
        compute_guard_token_size(game.map.hex_map) if game.map.hex_map else 0.85 * game.print_settings.node_size
    )
    tokens = [
        FlatToken(
            pgettext("piece", "You"),
            "circle",
            _make_disc_drawing(pieces.draw_player_disc(0j, pieces.TOKEN_RADIUS - 0.15)),
        )
    ]
    for guard in game.map.guards:
        tokens.append(
            FlatToken(_("Guard {number}").format(number=guard.number), "hex", draw_guard_token(guard, guard_token_size))
        )
    for kind in list_circular_token_kinds(game):
        tokens.append(
            FlatToken(
                pgettext(*_TOKEN_NAME_BY_KIND[kind]), "circle", _make_disc_drawing(pieces.draw_token_face(kind, 0j))
            )
        )
    if needs_beat_discs(game):
        for guard in game.map.guards:
            solid_face, hollow_face = map(_make_disc_drawing, pieces.draw_beat_disc_faces(guard))
            name = pgettext("piece", "Beat disc {number}").format(number=guard.number)
            tokens.append(FlatToken(name, "circle", solid_face, back=hollow_face))
    for name, face in draw_markers(game, par_by_difficulty):
        tokens.append(
            FlatToken(pgettext("piece", "Marker {name}").format(name=name.replace(SOFT_HYPHEN, "")), "box", face)
        )
    for name, face, count in draw_mission_counters(game.mission):
        tokens.append(FlatToken(pgettext("piece", "Token {name}").format(name=name), "box", face, count))
    return tokens


def _build_track_tokens(stealth_plans: list[KitPlan]) -> list[FlatToken]:
    mission_page_tracks = compute_multiset_union(
        draw_mission_tracks(plan.game.mission, plan.proofs.par_by_difficulty, _TRACK_WIDTH)
        for plan in stealth_plans
        if plan.game.mission.has_mission_page
    )
    tokens = []
    for name, track in (*draw_longest_tracks(stealth_plans, _TRACK_WIDTH).items(), *mission_page_tracks):
        box = Box(0, 0, *track.size).expand(3)
        face = Drawing((box.width, box.height), [Rect(box.translate(3 + 3j), WHITE), Group(track.shapes, 3 + 3j)])
        tokens.append(FlatToken(pgettext("piece", "{name} track").format(name=name), "box", face))
    return tokens

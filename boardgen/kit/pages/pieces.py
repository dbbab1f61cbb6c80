"""Builds the sheets of standees, tokens and tracks."""

from collections.abc import Iterable, Sequence

from boardgen.artwork.hexes.guard_tokens import compute_guard_token_size, draw_guard_token
from boardgen.artwork.illustrations.icons import is_dog
from boardgen.artwork.illustrations.palette import darken_accent
from boardgen.artwork.tokens import pieces
from boardgen.artwork.tokens.mission_pieces import draw_mission_counters
from boardgen.geometry.boxes import Box
from boardgen.graphics.paragraphs import Block, format_spans, typeset_heading, typeset_paragraph
from boardgen.graphics.shapes import Drawing, Group, Rect
from boardgen.i18n.translation import _, format_localized_list, ngettext, translate_custom_text
from boardgen.kit.components.required_pieces import (
    compute_multiset_union,
    draw_custom_counters,
    draw_longest_tracks,
    draw_markers,
    draw_tracks,
    list_circular_token_kinds,
    needs_beat_discs,
)
from boardgen.kit.imposition.pagination import compute_column_width, paginate_blocks
from boardgen.kit.imposition.sheet import Sheet
from boardgen.kit.plan import KitPlan
from boardgen.model.game import Game

_GAP = 3.0
_MAX_LISTED_TOKENS = 6  # of the designer's tokens, on the cover


def format_named_counts(counts: Sequence[tuple[str, int]], max_listed: int) -> str:
    """Format `counts` as text such as "3 gold, 2 wound and 4 more"."""
    names = [_("{count} {name}").format(count=count, name=name) for name, count in counts[:max_listed]]
    if remaining_count := len(counts) - len(names):
        names.append(ngettext("{count} more", "{count} more", remaining_count).format(count=remaining_count))
    return format_localized_list(names)


def describe_pieces(plan: KitPlan, reference_count: int) -> str:
    game, par_by_difficulty = max(plan.setup_variants, key=lambda variant: len(variant[0].map.guards))
    if not game.mission.is_stealth:
        custom_tokens = [(translate_custom_text(name), count) for name, count in game.custom.tokens.items()]
        return _("tokens for {things}").format(things=format_named_counts(custom_tokens, _MAX_LISTED_TOKENS))
    guard_count = len(game.map.guards)
    standee_count = guard_count if game.map.topology.has_guard_standees else 0
    token_kinds = list_circular_token_kinds(game)
    disc_count = guard_count if needs_beat_discs(game) else 0
    marker_count = len(draw_markers(game, par_by_difficulty))
    track_count = len(draw_tracks(game, plan.decks, compute_column_width(game.print_settings.sheet, 1)))
    other_count = sum(count for *_rest, count in (*draw_mission_counters(game.mission), *draw_custom_counters(game)))
    counts = (
        (_("1 player standee"), 1),
        (ngettext("{count} guard token", "{count} guard tokens", guard_count), guard_count - standee_count),
        (ngettext("{count} guard standee", "{count} guard standees", guard_count), standee_count),
        (_("1 alert token"), token_kinds.count("alert")),
        (_("1 curiosity token"), token_kinds.count("curiosity")),
        (_("1 noise token"), token_kinds.count("noise")),
        (ngettext("{count} beat disc", "{count} beat discs", disc_count), disc_count),
        (ngettext("{count} marker", "{count} markers", marker_count), marker_count),
        (ngettext("{count} track", "{count} tracks", track_count), track_count),
        (ngettext("{count} other token", "{count} other tokens", other_count), other_count),
        (ngettext("{count} reference card", "{count} reference cards", reference_count), reference_count),
    )
    return format_localized_list([message.format(count=count) for message, count in counts if count])


def build_piece_sheets(plan: KitPlan, cards: Sequence[Drawing] = ()) -> list[Sheet]:
    """Build sheets with enough pieces for any one mission. `cards` are cut out with the pieces."""
    game = plan.game
    width = compute_column_width(game.print_settings.sheet, 1)
    accent = darken_accent(game.theme.accent)
    stealth_plans = [
        mission_plan for mission_plan in plan.plans_by_directory.values() if mission_plan.game.mission.is_stealth
    ]
    variants = [variant for mission_plan in stealth_plans for variant in mission_plan.setup_variants]
    games = [setup_game for setup_game, _pars in variants]
    blocks = []
    if stealth_plans:
        markers = compute_multiset_union([face for _name, face in draw_markers(*variant)] for variant in variants)
        track_drawings = draw_longest_tracks(stealth_plans, width).values()
        blocks = [
            typeset_heading(_("Pieces and tracks"), width, is_major=True, accent=accent),
            *typeset_paragraph(format_spans(_format_assembly_instructions(games, bool(plan.missions))), width),
            *_pack_shelves([*_draw_pieces(games, game.theme.setting), *markers], width),
            *_pack_shelves([*map(_add_cut_line, cards), *track_drawings], width),
        ]
    if custom_tokens := compute_multiset_union(
        _expand_copies(draw_custom_counters(token_game)) for token_game in (game, *games)
    ):
        blocks += [
            typeset_heading(_("Tokens"), width, is_major=True, accent=accent),
            *_pack_shelves(custom_tokens, width),
        ]
    return paginate_blocks(blocks, game.print_settings.sheet, 1, _("Pieces"))


def _format_assembly_instructions(games: list[Game], is_campaign: bool) -> str:
    sentences = [
        _("Cut the solid lines and fold the dashed ones."),
        _("Fold each *standee* into a tent, and stick “base” on “glue”."),
    ]
    if any(game.map.guards and not game.map.topology.has_guard_standees for game in games):
        sentences.append(_("The hexes are the *guards*; the triangle marks a guard's front."))
    if any(is_dog(guard.patrol) for game in games for guard in game.map.guards):
        sentences.append(_("A *dog* is a fast guard."))
    if any(map(needs_beat_discs, games)):
        sentences.append(_("Glue the round *tokens* and the guards' *beat discs* back to back; they can stay square."))
    elif any(map(list_circular_token_kinds, games)):
        sentences.append(_("Glue the round *tokens* back to back; they can stay square."))
    sentences.append(_("The small squares are *markers*. Keep the tracks in one piece."))
    if is_campaign:
        sentences.append(_("Each mission uses only those pieces that its page and its rules name."))
    return " ".join(sentences)


def _expand_copies(counted_faces: Iterable[tuple[str, Drawing, int]]) -> list[Drawing]:
    return [face for _name, face, count in counted_faces for _copy in range(count)]


def _draw_guard_pieces(game: Game, setting: str) -> list[Drawing]:
    if game.map.hex_map:
        return [draw_guard_token(guard, compute_guard_token_size(game.map.hex_map)) for guard in game.map.guards]
    return [pieces.draw_guard_standee(guard, setting) for guard in game.map.guards]


def _draw_pieces(games: list[Game], setting: str) -> list[Drawing]:
    return [
        pieces.draw_player_standee(),
        *compute_multiset_union(
            _draw_guard_pieces(game, setting) for game in games if game.map.topology.has_guard_standees
        ),
        *compute_multiset_union(
            _draw_guard_pieces(game, setting) for game in games if not game.map.topology.has_guard_standees
        ),
        *compute_multiset_union(map(pieces.draw_token, list_circular_token_kinds(game)) for game in games),
        *compute_multiset_union(
            map(pieces.draw_beat_disc, game.map.guards) for game in games if needs_beat_discs(game)
        ),
        *compute_multiset_union(_expand_copies(draw_mission_counters(game.mission)) for game in games),
    ]


def arrange_card_rows(cards: Sequence[Drawing], width: float) -> list[Block]:
    return _pack_shelves(list(map(_add_cut_line, cards)), width)


def _add_cut_line(card: Drawing) -> Drawing:
    return Drawing(card.size, [*card.shapes, Rect(Box(0, 0, *card.size), None, pieces.CUT_LINE_COLOR, 0.2)])


def _pack_shelves(piece_drawings: list[Drawing], width: float) -> list[Block]:
    """Shelf-pack `piece_drawings` into rows of `width`, stacking short pieces beside tall pieces."""
    shelves: list[tuple[float, list[Group]]] = []
    left = width
    top = 0.0
    right = width
    for piece in piece_drawings:
        piece_width, piece_height = piece.size
        if not shelves or top + piece_height > shelves[-1][0]:
            left = right + _GAP
            top = 0
        if left + piece_width > width or piece_height > shelves[-1][0]:
            shelves.append((piece_height, []))
            left = top = right = 0
        shelves[-1][1].append(Group(piece.shapes, complex(left, top)))
        top = top + piece_height + _GAP
        right = max(right, left + piece_width)
    return [Block(Drawing((width, piece_height), groups), 4) for piece_height, groups in shelves]

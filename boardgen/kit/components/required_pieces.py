"""Determines and draws the markers, tracks and counters that a game needs."""

from collections.abc import Iterable

from boardgen.artwork.card_diagrams import DECK_COLORS
from boardgen.artwork.emblems import draw_rosette
from boardgen.artwork.tokens import pieces
from boardgen.artwork.tokens.mission_pieces import draw_mission_tracks, list_mission_markers
from boardgen.artwork.tokens.pieces import TrackCell
from boardgen.engine.mechanics.catching import HEAD_START_ROUNDS
from boardgen.geometry.boxes import Box
from boardgen.graphics.images.fitting import fit_image
from boardgen.graphics.images.loader import make_icon_bitmap
from boardgen.graphics.paragraphs import ACCENT_COLOR
from boardgen.graphics.shapes import Drawing, Group, ImageShape, Shape
from boardgen.i18n.display_names import translate_deck_name
from boardgen.i18n.translation import _, pgettext, translate_custom_text
from boardgen.kit.plan import KitPlan
from boardgen.model.colors import DARK, WHITE
from boardgen.model.custom_content import CUSTOM_DECK_COLORS
from boardgen.model.game import Game
from boardgen.model.guard_cards import Decks
from boardgen.routing.map_features import has_alerts, has_beats
from boardgen.routing.mission_queries import (
    ParBySetup,
    can_lure_guards,
    can_survive_catch,
    get_goal_nodes,
    is_escape_mission,
)

_COUNTER_ICON_SIZE = 7  # mm
_EMBLEM_SIZE = 24  # mm, before scaling


def needs_beat_discs(game: Game) -> bool:
    return game.mission.has_arrow_mode and has_beats(game.mission)


def list_circular_token_kinds(game: Game) -> list[str]:
    kinds = []
    if game.mission.has_arrow_mode:
        kinds += ["alert", "curiosity"] if has_alerts(game.mission) else ["curiosity"]
    if can_lure_guards(game.mission):
        kinds.append("noise")
    return kinds


def draw_markers(game: Game, par_by_difficulty: ParBySetup) -> list[tuple[str, Drawing]]:
    marker_specs = []  # (text, icon name)
    if can_survive_catch(game.mission):
        marker_specs += [(pgettext("marker", "lives"), ""), (pgettext("marker", "head start"), "")]
    if "alert" in list_circular_token_kinds(game):
        marker_specs.append((pgettext("marker", "count down"), ""))
    if not is_escape_mission(game.mission):
        marker_specs += [(pgettext("marker", "loot"), "loot")] * max(1, len(get_goal_nodes(game.mission)))
    if game.mission.has_tile_set:
        marker_specs += [(pgettext("marker", "start"), ""), (pgettext("marker", "goal"), "loot")]
    marker_drawings = [
        (text, pieces.draw_marker(text, icon_name))
        for text, icon_name in (*marker_specs, *list_mission_markers(game.mission, par_by_difficulty))
    ]
    for guard in game.map.guards if game.mission.has_card_mode else ():
        name = pgettext("marker", "guard {number}").format(number=guard.number)
        marker_drawings.append((name, pieces.draw_marker(str(guard.number), guard=guard)))
    return marker_drawings


def draw_custom_counters(game: Game) -> list[tuple[str, Drawing, int]]:
    """Return (name, drawing, count) for each custom token, with any icon that has the same name."""
    counter_drawings = []
    for index, (name, count) in enumerate(game.custom.tokens.items()):
        image = game.custom.icons.get(name.casefold())
        icon_shape: Shape
        if image:
            color = DECK_COLORS["reference"]
            icon_shape = ImageShape(
                fit_image(image, Box.from_center(0j, _COUNTER_ICON_SIZE, _COUNTER_ICON_SIZE)), make_icon_bitmap(image)
            )
        else:
            # Emblem styles are assigned in reverse order, and colors with a stride of five.
            style_index = len(CUSTOM_DECK_COLORS) - 1 - index % len(CUSTOM_DECK_COLORS)
            color = CUSTOM_DECK_COLORS[index * 5 % len(CUSTOM_DECK_COLORS)]
            icon_shape = Group(draw_rosette(style_index, color, WHITE), scale=_COUNTER_ICON_SIZE / _EMBLEM_SIZE)
        counter_drawings.append(
            (translate_custom_text(name), pieces.draw_counter(translate_custom_text(name), color, [icon_shape]), count)
        )
    return counter_drawings


def _make_countdown_cells(start: int, color: str, caption: str = "") -> list[TrackCell]:
    return [TrackCell(str(number), caption, color) for number in range(start, 0, -1)]


def _make_guard_state_cells(game: Game, decks: Decks) -> list[TrackCell]:
    cells = [TrackCell(translate_deck_name("patrol"), "", DECK_COLORS["patrol"], 2)]
    if decks["pursuit"]:
        cells.append(TrackCell(translate_deck_name("pursuit"), "", DECK_COLORS["pursuit"], 2))
    cells += _make_countdown_cells(game.rules.countdown, DECK_COLORS["search"], translate_deck_name("search"))
    return [*cells, TrackCell(_("Return"), "", ACCENT_COLOR, 2)]


def draw_tracks(game: Game, decks: Decks, width: float) -> list[tuple[str, Drawing]]:
    rules = game.rules
    track_specs = []
    if can_survive_catch(game.mission):
        max_lives = max(setup_mission.rules.lives for setup_mission in game.mission.setup_variants)
        life_cells = [*_make_countdown_cells(max_lives, DARK), TrackCell("0", pgettext("track", "you lose"), DARK)]
        track_specs.append((pgettext("track", "Lives"), _("Lose one each time that you are caught."), life_cells))
        note = _("After a catch, guards stand still. Down one at the end of every round.")
        track_specs.append(
            (pgettext("track", "Head start"), note, _make_countdown_cells(HEAD_START_ROUNDS, ACCENT_COLOR))
        )
    if "alert" in list_circular_token_kinds(game):
        countdown_cells = [
            *_make_countdown_cells(rules.countdown, DECK_COLORS["pursuit"]),
            TrackCell("0", pgettext("track", "all clear"), ACCENT_COLOR),
        ]
        if game.mission.has_card_mode:
            note = _("With arrows. Down one after each round in which nothing sees you.")
        else:
            note = _("Down one after each round in which nothing sees you.")
        track_specs.append((pgettext("track", "Alert countdown"), note, countdown_cells))
    if game.mission.has_card_mode:
        if game.mission.has_arrow_mode:
            note = _("With cards. One marker for each guard; stack them if a space is full.")
        else:
            note = _("One marker for each guard; stack them if a space is full.")
        track_specs.append((_("Guard states"), note, _make_guard_state_cells(game, decks)))
    track_drawings = [(title, pieces.draw_track(title, note, cells, width)) for title, note, cells in track_specs]
    if game.mission.has_mission_page:  # its tracks are printed there
        return track_drawings
    return track_drawings + draw_mission_tracks(game.mission, {}, width)  # a par needs a mission page


def draw_longest_tracks(plans: Iterable[KitPlan], width: float) -> dict[str, Drawing]:
    """Return the longest track of each name, which is sufficient for every mission in `plans`."""
    longest_by_name: dict[str, Drawing] = {}
    for name, track in (named_track for plan in plans for named_track in draw_tracks(plan.game, plan.decks, width)):
        if name not in longest_by_name or len(track.shapes) > len(longest_by_name[name].shapes):
            longest_by_name[name] = track
    return longest_by_name


def compute_multiset_union[Piece](pieces_per_mission: Iterable[Iterable[Piece]]) -> list[Piece]:
    """Return the fewest pieces that cover each mission, since missions are played one at a time."""
    union: list[Piece] = []
    for mission_pieces in pieces_per_mission:
        unmatched_pieces = list(union)
        for piece in mission_pieces:
            if piece in unmatched_pieces:
                unmatched_pieces.remove(piece)
            else:
                union.append(piece)
    return union

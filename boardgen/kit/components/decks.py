"""Draws every card of a game, grouped by deck, for page imposition and the exporters."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from boardgen.artwork.card_diagrams import DECK_COLORS
from boardgen.artwork.emblems import draw_rosette
from boardgen.automa.reference_list import format_pile_title, localize_automa_name
from boardgen.cards.drawing.guard_cards import draw_deck_back, draw_guard_card_back, draw_guard_card_front
from boardgen.cards.drawing.panels import draw_list_card
from boardgen.cards.drawing.template_faces import draw_template_face
from boardgen.cards.typesetting.custom_cards import TypesetCard
from boardgen.cards.typesetting.template_faces import TypesetFace
from boardgen.graphics.shapes import Drawing, Text
from boardgen.i18n.display_names import translate_deck_name, translate_reference_title
from boardgen.i18n.translation import _, ngettext, translate_custom_text
from boardgen.kit.plan import KitPlan
from boardgen.model.colors import WHITE, darken_for_white_text, mix_colors
from boardgen.model.custom_content import CustomDeck
from boardgen.model.game import Game
from boardgen.model.guard_cards import Card, Decks, ReferenceCard
from boardgen.model.print_settings import Size, to_portrait
from boardgen.typography.fonts.text_metrics import fit_font_size
from boardgen.typography.markup import strip_markup


@dataclass(eq=False)
class DrawnFace:
    """The front or back of a card. Cards with identical backs share one instance."""

    draw: Callable[[float], Drawing]  # takes the bleed in mm
    bleed_color: str  # fills any bleed that the drawing leaves empty
    is_back: bool = False
    drawings_by_bleed: dict[float, Drawing] = field(default_factory=dict)

    def draw_with_bleed(self, bleed: float) -> Drawing:
        if bleed not in self.drawings_by_bleed:
            self.drawings_by_bleed[bleed] = self.draw(bleed).add_bleed(bleed, self.bleed_color)
        return self.drawings_by_bleed[bleed]

    @property
    def trimmed_drawing(self) -> Drawing:
        return self.draw_with_bleed(0)

    def draw_portrait(self, bleed: float) -> Drawing:
        """Rotate a landscape card to portrait. A back rotates the opposite way, so the tops align."""
        drawing = self.draw_with_bleed(bleed)
        size = to_portrait(drawing.size)
        if size == drawing.size:
            return drawing
        rotated = drawing.center_at(complex(*size) / 2, rotation=-90 if self.is_back else 90)
        return Drawing(size, [rotated], bleed=bleed)


@dataclass(frozen=True)
class DrawnCard:
    id: str
    name: str
    text: str
    face: DrawnFace
    back: DrawnFace


@dataclass(frozen=True)
class DrawnDeck:
    name: str
    size: Size
    cards: list[DrawnCard]
    kind: str = "custom"  # or the key of a built-in deck

    @cached_property
    def unique_backs(self) -> list[DrawnFace]:
        return list(dict.fromkeys(card.back for card in self.cards))


class _CardFront(NamedTuple):
    id: str
    name: str
    text: str
    drawing: Drawing


def _compute_bleed_tint(color: str) -> str:
    """Return a light tint of `color`, on which a misaligned cut is barely visible."""
    return mix_colors(color, WHITE, 0.93)


def _build_builtin_deck(game: Game, deck_key: str, fronts: list[_CardFront], title: str = "") -> DrawnDeck:
    """Build a guard or reference deck. `title` replaces the game's title on the card backs."""
    color = DECK_COLORS[deck_key]

    def make_front(drawing: Drawing) -> DrawnFace:
        return DrawnFace(lambda _bleed: drawing, _compute_bleed_tint(color))

    back = DrawnFace(
        lambda _bleed: draw_guard_card_back(
            replace(game, metadata=replace(game.metadata, title=title or game.title)), deck_key
        ),
        color,
        is_back=True,
    )
    cards = [DrawnCard(front.id, front.name, front.text, make_front(front.drawing), back) for front in fronts]
    return DrawnDeck(translate_deck_name(deck_key), game.print_settings.card_size, cards, deck_key)


def _build_custom_deck(plan: KitPlan, deck: CustomDeck) -> DrawnDeck:
    game = plan.game
    size = deck.style.get_card_size(game.print_settings.card_size)
    automa = game.custom.automa
    subtitle = localize_automa_name(automa) if automa and deck in automa.piles else game.title
    color = darken_for_white_text(deck.color)
    emblem_shapes = draw_rosette(deck.style_index, WHITE, color)
    default_back = DrawnFace(
        lambda _bleed: draw_deck_back(game, size, format_pile_title(deck), color, emblem_shapes, subtitle),
        color,
        is_back=True,
    )
    drawn_back_by_face: dict[TypesetFace | None, DrawnFace] = {None: default_back}

    def make_face(face: TypesetFace, card_copy: TypesetCard, is_back: bool) -> DrawnFace:
        panel_boxes = (box for box in face.boxes if box.panel and not box.panel.is_image_only)
        bleed_color = next((_compute_bleed_tint(box.fill) for box in panel_boxes if box.fill), WHITE)
        return DrawnFace(partial(draw_template_face, face, card_copy, plan.custom_cards.bitmaps), bleed_color, is_back)

    cards = []
    for card_copy in (card_copy for card_copy in plan.custom_cards.copies if card_copy.deck is deck):
        if card_copy.back and card_copy.back not in drawn_back_by_face:
            drawn_back_by_face[card_copy.back] = make_face(card_copy.back, card_copy, is_back=True)
        name = " ".join(strip_markup(game, translate_custom_text(card_copy.card.name)).splitlines())
        front = make_face(card_copy.face, card_copy, is_back=False)
        text = strip_markup(game, translate_custom_text(card_copy.card.text))
        cards.append(DrawnCard(card_copy.id, name, text, front, drawn_back_by_face[card_copy.back]))
    return DrawnDeck(format_pile_title(deck), size, cards)


def _draw_guard_fronts(game: Game, deck_key: str, cards: Iterable[Card], decks: Decks) -> list[_CardFront]:
    fronts = []
    for card in cards:
        title = (
            translate_reference_title(card.name) if isinstance(card, ReferenceCard) else translate_deck_name(deck_key)
        )
        fronts.append(_CardFront(card.id, title, "", draw_guard_card_front(game, deck_key, card, decks)))
    return fronts


def _draw_reference_fronts(plan: KitPlan) -> list[_CardFront]:
    game = plan.game
    fronts = _draw_guard_fronts(game, "reference", plan.decks.get("reference", ()), plan.decks)
    for card_id, list_card in plan.custom_cards.list_cards_by_id.items():
        fronts.append(
            _CardFront(card_id, list_card.title, list_card.plain_text, draw_list_card(game, card_id, list_card))
        )
    return fronts


def _draw_campaign_reference_fronts(plan: KitPlan) -> list[_CardFront]:
    """Draw each unique reference card once, with mission numbers if only some missions use the card."""
    fronts: list[_CardFront] = []
    mission_numbers_by_front: list[list[int]] = []
    for number, mission_plan in enumerate(plan.missions.values(), 1):
        for front in _draw_reference_fronts(mission_plan):
            if front not in fronts:
                fronts.append(front)
                mission_numbers_by_front.append([])
            mission_numbers_by_front[fronts.index(front)].append(number)
    labeled_fronts = []
    for index, (front, mission_numbers) in enumerate(zip(fronts, mission_numbers_by_front), 1):
        drawing = front.drawing
        if len(mission_numbers) < len(plan.missions):
            text = ngettext("Mission {numbers}", "Missions {numbers}", len(mission_numbers)).format(
                numbers=_format_number_ranges(mission_numbers)
            )
            width, height = drawing.size
            note = Text(
                complex(width / 2, height - 1.4),
                text,
                fit_font_size(text, 2.4, width - 4, True),
                anchor="middle",
                bold=True,
            )
            drawing = replace(drawing, shapes=[*drawing.shapes, note])
        labeled_fronts.append(front._replace(id=f"REF{index}", drawing=drawing))
    return labeled_fronts


def _format_number_ranges(numbers: list[int]) -> str:
    """Format `numbers` as ranges with en dashes, such as "1-3, 5"."""
    range_starts = [number for number in numbers if number - 1 not in numbers]
    range_ends = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(
        str(first) if first == last else f"{first}–{last}" for first, last in zip(range_starts, range_ends)
    )


def _build_campaign_guard_decks(plan: KitPlan) -> list[DrawnDeck]:
    decks = []
    for campaign_deck_key, cards in plan.decks.items():
        deck_key = campaign_deck_key.removeprefix("hex ")
        matching_plans = [
            mission_plan
            for mission_plan in plan.missions.values()
            if cards and mission_plan.decks.get(deck_key) == cards and mission_plan.game.mission.has_card_mode
        ]
        matching_plans = [
            mission_plan
            for mission_plan in matching_plans
            if campaign_deck_key == deck_key or mission_plan.game.map.hex_map
        ]
        if f"hex {campaign_deck_key}" in plan.decks:
            matching_plans = [mission_plan for mission_plan in matching_plans if not mission_plan.game.map.hex_map]
        if matching_plans:
            fronts = _draw_guard_fronts(matching_plans[0].game, deck_key, cards, plan.decks)
            decks.append(
                _build_builtin_deck(
                    plan.game, deck_key, fronts, _("For boards of hexes") if campaign_deck_key != deck_key else ""
                )
            )
    return decks


def draw_decks(plan: KitPlan) -> list[DrawnDeck]:
    """Return the non-empty decks in order: guard decks, custom decks, then reference cards."""
    game = plan.game
    if plan.missions:
        decks = _build_campaign_guard_decks(plan)
    else:
        guard_decks = {deck_key: cards for deck_key, cards in plan.decks.items() if deck_key != "reference"}
        decks = [
            _build_builtin_deck(game, deck_key, _draw_guard_fronts(game, deck_key, cards, plan.decks))
            for deck_key, cards in guard_decks.items()
        ]
    seen_decks: list[CustomDeck] = []  # missions that use the same table share one deck
    for mission_plan in (plan, *plan.missions.values()):
        for deck in (deck for deck in mission_plan.game.custom.printed_decks if deck not in seen_decks):
            seen_decks.append(deck)
            decks.append(_build_custom_deck(mission_plan, deck))
    decks.append(
        _build_builtin_deck(
            game, "reference", _draw_campaign_reference_fronts(plan) if plan.missions else _draw_reference_fronts(plan)
        )
    )
    return [deck for deck in decks if deck.cards]

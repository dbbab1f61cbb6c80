"""Typesets and numbers every card of the designer's decks and of the automa."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import chain, count

from boardgen.automa.reference_list import format_pile_title
from boardgen.automa.reference_text import build_reference_lists
from boardgen.cards.typesetting.face_warnings import iter_cropped_back_warnings, iter_illegible_text_warnings
from boardgen.cards.typesetting.list_cards import ListCard, typeset_list_cards
from boardgen.cards.typesetting.panels import find_long_stat_labels
from boardgen.cards.typesetting.template_faces import DeckContext, TypesetFace, typeset_face
from boardgen.diagnostics.errors import Problem, SourceLocation, SpecError, format_list
from boardgen.graphics.images.loader import make_card_bitmaps
from boardgen.model.card_templates import CardFace
from boardgen.model.custom_content import CustomCard, CustomDeck
from boardgen.model.game import Game
from boardgen.model.images import Bitmap, SourceImage
from boardgen.typography.text_blocks import TextOverflowError

_MIN_DPI = 100


@dataclass(frozen=True)
class TypesetCard:
    id: str
    deck: CustomDeck
    card: CustomCard
    face: TypesetFace
    back: TypesetFace | None  # None selects the deck's default back


@dataclass(frozen=True)
class CustomCards:
    copies: list[TypesetCard]
    list_cards_by_id: dict[str, ListCard]
    bitmaps: dict[SourceImage, Bitmap]

    @property
    def warnings(self) -> list[str]:
        backs = [back for back in dict.fromkeys(card_copy.back for card_copy in self.copies) if back]
        faces = [*dict.fromkeys(card_copy.face for card_copy in self.copies), *backs]
        messages = [warning for face in faces for warning in iter_illegible_text_warnings(face, self.bitmaps)]
        messages += [warning for back in backs for warning in iter_cropped_back_warnings(back)]
        return [*dict.fromkeys(messages), *self._find_low_resolution_warnings()]

    def _find_low_resolution_warnings(self) -> list[str]:
        card_names = [card_copy.card.name for card_copy in self.copies if _has_low_resolution_image(card_copy.face)]
        for card_copy in self.copies:
            if _has_low_resolution_image(card_copy.back):
                card_names.append(f"the back of {card_copy.card.name if card_copy.card.back else card_copy.deck.name}")
        if not card_names:
            return []
        names = format_list(list(dict.fromkeys(card_names)), 6)
        return [f"the image of {names} prints at under {_MIN_DPI} dpi; use a larger one"]


def _list_printed_image_widths(face: TypesetFace | None) -> list[tuple[SourceImage, float]]:
    boxes = face.boxes if face else ()
    # A stretched image needs enough resolution for the axis that is stretched more.
    return [
        (box.image, max(box.image_box.width, box.image_box.height * box.image.aspect_ratio))
        for box in boxes
        if box.image and box.image_box
    ]


def _has_low_resolution_image(face: TypesetFace | None) -> bool:
    return any(
        not image.is_svg and image.width / printed_width < _MIN_DPI / 25.4
        for image, printed_width in _list_printed_image_widths(face)
    )


def typeset_custom_cards(game: Game, reference_id_offset: int) -> CustomCards:
    """Typeset all custom cards. Raise a SpecError that lists every card that cannot be printed."""
    automa = game.custom.automa
    copies = []
    problems: list[Problem] = []
    if automa:
        for pile in automa.piles:
            problems += [card_problem for card in pile.cards for card_problem in card.deferred_problems]
        problems += [card_problem for card in automa.excluded_cards for card_problem in card.deferred_problems]
    used_prefixes = {"PA", "PU", "SE", "RE", "EF"}  # the guard decks' prefixes, and substrings of REF
    for deck in game.custom.printed_decks:
        copies += _typeset_deck(game, deck, _allocate_id_prefix(deck.name, used_prefixes), problems)
    list_cards: list[ListCard] = []
    reference_lists = build_reference_lists(automa) if automa else []
    for reference_list in reference_lists:
        try:
            list_cards += typeset_list_cards(game, reference_list)
        except TextOverflowError as error:
            problems.append(
                Problem.from_location(game.location, f"the reference card '{reference_list.title}': {error}")
            )
    bitmaps = _prepare_bitmaps(copies, game.print_settings.dpi, problems)
    if problems:
        raise SpecError(problems)
    digit_count = len(str(reference_id_offset + len(list_cards)))
    list_cards_by_id = {
        f"REF{number:0{digit_count}}": list_card for number, list_card in enumerate(list_cards, reference_id_offset + 1)
    }
    return CustomCards(copies, list_cards_by_id, bitmaps)


def _typeset_deck(game: Game, deck: CustomDeck, id_prefix: str, problems: list[Problem]) -> list[TypesetCard]:
    context = DeckContext(
        size=deck.style.get_card_size(game.print_settings.card_size),
        color=deck.color,
        title=format_pile_title(deck),
        long_stat_labels=find_long_stat_labels(game, deck),
        has_sorting_list=not any(deck is custom_deck for custom_deck in game.custom.decks),
    )

    @cache
    def typeset_cached_face(face: CardFace) -> TypesetFace:
        return typeset_face(game, face, context)

    def typeset_copy_face(face: CardFace, card_id: str) -> TypesetFace:
        return typeset_face(game, face, context, card_id) if face.template.shows_id else typeset_cached_face(face)

    card_numbers = count(1)
    digit_count = max(2, len(str(deck.card_count)))
    copies = []
    for card in deck.cards:
        problems += card.deferred_problems
        back = card.back or deck.style.back
        try:
            for _ in range(card.count):
                card_id = f"{id_prefix}{next(card_numbers):0{digit_count}}"
                front = typeset_copy_face(card.face, card_id)
                copies.append(
                    TypesetCard(card_id, deck, card, front, typeset_copy_face(back, card_id) if back else None)
                )
        except TextOverflowError as error:
            problems.append(Problem.from_location(card.location, f"card '{card.name}': {error}"))
        except SpecError as error:
            problems += error.problems
    return copies


def _prepare_bitmaps(copies: list[TypesetCard], dpi: float, problems: list[Problem]) -> dict[SourceImage, Bitmap]:
    """Return one bitmap per image, for the largest printed size. Append failures to `problems`."""
    width_by_image: dict[SourceImage, float] = {}
    location_by_image: dict[SourceImage, SourceLocation] = {}
    for face in dict.fromkeys(face for card_copy in copies for face in (card_copy.face, card_copy.back) if face):
        location_by_image |= dict(face.source.images.values())
        for image, width in _list_printed_image_widths(face):
            width_by_image[image] = max(width, width_by_image.get(image, 0))
    bitmaps = {}
    for image, bitmap_or_error in make_card_bitmaps(width_by_image, dpi).items():
        if isinstance(bitmap_or_error, Bitmap):
            bitmaps[image] = bitmap_or_error
        else:
            problems.append(Problem.from_location(location_by_image[image], str(bitmap_or_error)))
    return bitmaps


def _allocate_id_prefix(name: str, used_prefixes: set[str]) -> str:
    letters = re.sub("[^A-Z]", "", unicodedata.normalize("NFKD", name).upper()) or "D"
    candidates = (letters[0] + second_letter for second_letter in chain(letters[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    prefix = next(candidate for candidate in candidates if candidate not in used_prefixes)
    used_prefixes.add(prefix)
    return prefix

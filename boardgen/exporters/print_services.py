"""Exports images at the exact pixel sizes that print vendors publish."""

import math
from dataclasses import dataclass

from boardgen.diagnostics.errors import format_list, make_spec_error
from boardgen.exporters.job import ExportJob, format_inches, make_file_stem
from boardgen.geometry.boxes import Box
from boardgen.graphics.backends.png import PixelSize
from boardgen.graphics.shapes import Drawing, Rect
from boardgen.kit.components.decks import DrawnDeck
from boardgen.model.game import Game
from boardgen.model.print_settings import CARD_SIZES, to_portrait

_DPI = 300
_MM_PER_INCH = 25.4


@dataclass(frozen=True)
class Vendor:
    name: str
    card_pixel_sizes: dict[str, PixelSize]


GAME_CRAFTER = Vendor(
    "The Game Crafter",
    {
        "poker": (825, 1125),
        "bridge": (750, 1125),
        "mini": (600, 825),
        "tarot": (900, 1500),
        "square": (1125, 1125),
        "small-square": (825, 825),
        "jumbo": (1125, 1725),
    },
)
MAKE_PLAYING_CARDS = Vendor("MakePlayingCards", {"poker": (822, 1122)})
# The Game Crafter's boards, smallest first, as (trim size in inches, image size in pixels).
FOLDING_BOARDS = {
    "bi-fold": ((9, 18), (2775, 5475)),
    "quad-fold": ((18, 18), (5475, 5475)),
    "large-quad-fold": ((20, 20), (6075, 6075)),
    "six-fold": ((27, 18), (8175, 5475)),
}


def _get_card_pixel_size(vendor: Vendor, game: Game, deck: DrawnDeck) -> PixelSize:
    card_size = to_portrait(deck.size)
    for name, pixel_size in vendor.card_pixel_sizes.items():
        if abs(complex(*CARD_SIZES[name]) - complex(*card_size)) < 0.01:
            return pixel_size
    locations = {custom_deck.title: custom_deck.style.location for custom_deck in game.custom.printed_decks}
    location = locations.get(deck.name)
    suggestion = f"give the deck {deck.name} `card:`" if location else "use --card"
    raise make_spec_error(
        location or game.print_location,
        f"boardgen has no {vendor.name} template for a card of {card_size[0]:g} x {card_size[1]:g} mm; "
        f"{suggestion} {format_list(list(vendor.card_pixel_sizes), conjunction='or')}",
    )


def export_for_vendor(vendor: Vendor, job: ExportJob) -> None:
    game = job.plan.game
    pages_by_path = {}
    for directory, deck in job.decks.items():
        card_pixel_size = _get_card_pixel_size(vendor, game, deck)
        bleed = (card_pixel_size[0] * _MM_PER_INCH / _DPI - min(deck.size)) / 2
        for card in deck.cards:
            stem = make_file_stem(card.id, card.name)
            pages_by_path[f"{directory}/faces/{stem}.png"] = card.face.draw_portrait(bleed), card_pixel_size
            back_name = "back" if len(deck.unique_backs) == 1 else f"backs/{stem}"
            pages_by_path[f"{directory}/{back_name}.png"] = card.back.draw_portrait(bleed), card_pixel_size
    for name, (drawing, background_color) in job.boards.items():
        directory, _slash, component = name.rpartition("/")
        board_game = job.plan.plans_by_directory.get(f"{directory}/", job.plan).game
        prefix = f"{board_game.location.file}: " if directory else ""
        folding_board = _fit_to_folding_board(drawing, background_color)
        if not folding_board:
            suggestion = "try `print: {board: 27in x 18in}`" if component == "board" else "use smaller cards"
            problem = f"the {component} is {format_inches(drawing.size)}, which no folding board holds"
            job.warnings.append(f"{prefix}{problem}, so it is left out; {suggestion}")
            continue
        board_type, page, pixel_size = folding_board
        pages_by_path[f"{name}-{board_type}.png"] = page, pixel_size
        trim_inches, _ = FOLDING_BOARDS[board_type]
        is_mostly_empty = math.prod(drawing.size) < 0.6 * math.prod(trim_inches) * _MM_PER_INCH**2
        if component == "board" and board_game.map.topology.has_listed_edges and is_mostly_empty:
            job.warnings.append(
                f"{prefix}the map leaves much of its {board_type} board bare; `print: "
                f"{{board: {trim_inches[0]}in x {trim_inches[1]}in}}` spreads it"
            )
    job.total_count = len(pages_by_path)
    job.add_png_files(pages_by_path, _DPI)


def _fit_to_folding_board(drawing: Drawing, background_color: str) -> tuple[str, Drawing, PixelSize] | None:
    for name, (trim_inches, pixel_size) in FOLDING_BOARDS.items():
        for rotation, size in ((0, drawing.size), (-90, drawing.size[::-1])):
            if all(side <= trim_side * _MM_PER_INCH + 0.01 for side, trim_side in zip(size, trim_inches)):
                page_box = Box(0, 0, *(side * _MM_PER_INCH / _DPI for side in pixel_size))
                shapes = (
                    Rect(page_box.expand(1), background_color),
                    drawing.center_at(page_box.center, rotation=rotation),
                )
                return name, Drawing((page_box.width, page_box.height), shapes), pixel_size
    return None

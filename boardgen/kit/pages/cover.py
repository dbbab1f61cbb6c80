"""Builds the kit's cover: the title art, a preview of the board and the table of contents.

A fan is a row of overlapping, rotated cards or boards.
"""

import math

from boardgen.artwork.custom_pages import draw_custom_cover
from boardgen.artwork.illustrations.feature_summary import draw_feature_summary
from boardgen.artwork.illustrations.palette import darken_accent
from boardgen.artwork.illustrations.title import draw_title_banner, draw_title_illustration
from boardgen.automa.reference_list import localize_automa_name
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Drawing, Group, Rect, Shape, Text, sample_rounded_rect
from boardgen.i18n.translation import _, ngettext
from boardgen.kit.components.decks import DrawnDeck
from boardgen.kit.imposition.pagination import get_text_area
from boardgen.kit.imposition.sheet import MUTED_COLOR, Sheet
from boardgen.kit.pages.contents import draw_contents_and_instructions
from boardgen.kit.sections import KitSection
from boardgen.layout.page.heading_and_legend import format_byline
from boardgen.model.colors import DARK, WHITE, mix_colors
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.typography.labels import wrap_text

_MAX_INTRO_LENGTH = 450  # characters
_MIN_HEIGHT_FOR_INTRO = 220  # mm
_POSTER_SIZE = (203.2, 177.8)
_FAN_CARD_STEP = 0.72  # from one card of the fan to the next, in card widths
_FAN_ANGLE = 7  # degrees from one card to the next
_FAN_CARD_COUNT = 4
_GAP = 4.0
_MIN_FULL_SCALE_WIDTH = 150.0  # mm; a narrower page gets smaller text
_SMALL_TEXT_SCALE = 0.82
_ART_HEIGHT_FRACTION = 0.66  # of the height above the contents
_MAX_ART_HEIGHT_RATIO = 0.62  # relative to the width, to save ink
_MIN_IMAGE_HEIGHT = 65.0  # mm, including the board; the text shrinks if needed
_BLURB_WIDTH_FRACTION = 0.42
_STACKED_LAYOUT_RATIO = 0.6  # height over width, above which the board goes under the intro
_INTRO_FONT_SIZE = 3.7
_FEATURE_SUMMARY_SCALES = (1.2, 1, 0.8)  # the first scale that fits is used
_BOARD_BORDER_WIDTH = 1.5
_BOARD_TILT_DEGREES = -2.5
_CUSTOM_ART_HEIGHT_FRACTION = 0.76  # of the height above the contents
_PORTRAIT_ASPECT_RATIO = 0.9  # A narrower cover image gets its own page.
_TITLE_BANNER_HEIGHT = 22.0  # mm, on the page after a full-page cover image
_FAN_BOARD_COUNT = 5
_FAN_BOARD_STEP = 0.62  # relative to each board's bounding square


def can_fit_intro_on_cover(game: Game) -> bool:
    if not game.metadata.intro:
        return True
    is_tall_enough = get_text_area(game.print_settings.sheet).height > _MIN_HEIGHT_FOR_INTRO
    return is_tall_enough and len(game.metadata.intro) <= _MAX_INTRO_LENGTH


def _describe_game_type(game: Game) -> str:
    automa = game.custom.automa
    if mission_count := len(game.missions):
        message = ngettext(
            "A print-and-play stealth game for one player, in {count} mission",
            "A print-and-play stealth game for one player, in {count} missions",
            mission_count,
        )
        return message.format(count=mission_count)
    if game.map.patrols and automa:
        return _("A print-and-play stealth game for one player, with {name}").format(name=localize_automa_name(automa))
    if game.mission.is_stealth:
        return _("A print-and-play stealth game for one player")
    if automa:
        return _("Print and play against {name}").format(name=localize_automa_name(automa))
    if game.nodes and game.custom.printed_decks:
        return _("A print-and-play board, with cards")
    if game.nodes:
        return _("A print-and-play board")
    return _("Print-and-play cards")


def draw_board_fan(boards: list[Drawing]) -> Drawing:
    """Draw a campaign's first few boards as a fan, with the first on top."""
    shown_boards = boards[:_FAN_BOARD_COUNT]
    square_size = 100.0
    width = square_size * (1.1 + _FAN_BOARD_STEP * (len(shown_boards) - 1))
    shapes = []
    for index, board in reversed(list(enumerate(shown_boards))):
        center_offset = index - (len(shown_boards) - 1) / 2
        position = complex(
            width / 2 + _FAN_BOARD_STEP * square_size * center_offset, square_size * (0.5 + 0.03 * center_offset**2)
        )
        shapes.append(
            Group(
                [_draw_tilted_board(board, Box.from_center(0j, square_size, square_size))],
                position,
                rotation=_FAN_ANGLE * center_offset,
            )
        )
    return Drawing((width, 1.14 * square_size), shapes)


def draw_card_fan(decks: list[DrawnDeck]) -> Drawing:
    """Draw a sample of cards from `decks` as a fan, for a cover with no board."""
    # A landscape card would appear rotated in the fan.
    decks = [deck for deck in decks if deck.size[0] <= deck.size[1]] or decks
    if len(decks) > 2:
        sampled_cards = [deck.cards[0] for deck in decks]
    else:
        cards = [card for deck in decks for card in deck.cards]
        stride = 1 + len(cards) // _FAN_CARD_COUNT
        sampled_cards = cards[::stride]
    faces = [card.face.draw_portrait(0) for card in sampled_cards[:_FAN_CARD_COUNT]]
    shown_cards = [decks[0].cards[0].back.draw_portrait(0), *faces]
    width, height = shown_cards[0].size
    fan_width = width * (_FAN_CARD_STEP * len(shown_cards) + 0.75)
    shapes: list[Shape] = []
    for index, card in enumerate(shown_cards):
        center_offset = index - (len(shown_cards) - 1) / 2
        x = fan_width / 2 + _FAN_CARD_STEP * width * center_offset
        y = height * (0.56 + 0.035 * center_offset**2)  # the outer cards are lower
        card_box = Box(0, 0, *card.size)
        clipped_card = Group(card.shapes, mask=[sample_rounded_rect(card_box, 3)])
        outlined_card = Drawing(
            card.size, [Rect(card_box, WHITE, radius=3), clipped_card, Rect(card_box, None, MUTED_COLOR, 0.3, 3)]
        )
        scale = min(width / card_box.width, height / card_box.height)
        shapes.append(outlined_card.center_at(complex(x, y), scale, _FAN_ANGLE * center_offset))
    return Drawing((fan_width, height * 1.32), shapes)


def draw_poster(game: Game, image: Drawing) -> Drawing:
    """Draw a cover for a web page, without printing instructions."""
    width, height = _POSTER_SIZE
    title_art = _draw_title_art(
        game, format_byline(game) or _describe_game_type(game), (width, _ART_HEIGHT_FRACTION * height)
    )
    preview_box = Box(8, title_art.size[1], width - 8, height - 5)
    background = Rect(Box(0, 0, width, height), mix_colors(darken_accent(game.theme.accent), WHITE, 0.95))
    return Drawing(
        _POSTER_SIZE, [background, *title_art.shapes, *_draw_preview_and_blurb(game, image, preview_box, "")]
    )


def _draw_title_art(game: Game, subtitle: str, size: Size) -> Drawing:
    cover = game.pages.cover
    return draw_custom_cover(game, cover, subtitle, size) if cover else draw_title_illustration(game, subtitle, size)


def count_cover_pages(game: Game) -> int:
    cover = game.pages.cover
    return 2 if cover and cover.image.aspect_ratio < _PORTRAIT_ASPECT_RATIO else 1


def build_cover_sheets(game: Game, board: Drawing, sections: list[KitSection], paper_name: str = "") -> list[Sheet]:
    """Build the cover. `paper_name` is set if the PDF is made for one paper size only."""
    area = get_text_area(game.print_settings.sheet)
    first_page = count_cover_pages(game) + 1
    scale = 1 if area.width > _MIN_FULL_SCALE_WIDTH else _SMALL_TEXT_SCALE
    contents = draw_contents_and_instructions(game, sections, first_page, paper_name, scale)
    while contents.size[1] > area.height - _MIN_IMAGE_HEIGHT:
        scale *= 0.95
        contents = draw_contents_and_instructions(game, sections, first_page, paper_name, scale)
    contents_top = area.bottom - contents.size[1]

    # The images fill the space above the contents.
    available_height = contents_top - _GAP - area.top
    subtitle = " · ".join(filter(None, (_describe_game_type(game), format_byline(game))))
    sheets = []
    if count_cover_pages(game) > 1:
        full_page_art = _draw_title_art(game, subtitle, (area.width, area.height))
        sheets.append(Sheet(_("Cover"), [full_page_art.center_at(area.center)], area, _("Cover")))
        title_art = draw_title_banner(game, game.title, (area.width, _TITLE_BANNER_HEIGHT))
    elif game.pages.cover:
        title_art = _draw_title_art(game, subtitle, (area.width, _CUSTOM_ART_HEIGHT_FRACTION * available_height))
    else:
        title_art = _draw_title_art(
            game,
            subtitle,
            (area.width, min(_ART_HEIGHT_FRACTION * available_height, _MAX_ART_HEIGHT_RATIO * area.width)),
        )
    preview_box = area._replace(top=area.top + title_art.size[1], bottom=contents_top - _GAP)
    intro = game.metadata.intro if can_fit_intro_on_cover(game) else ""
    shapes = [
        Group(title_art.shapes, area.top_left),
        *_draw_preview_and_blurb(game, board, preview_box, intro),
        Group(contents.shapes, complex(area.left, contents_top)),
    ]
    name = _("Contents") if sheets else _("Cover")
    return [*sheets, Sheet(name, shapes, area, name)]


def _draw_preview_and_blurb(game: Game, board: Drawing, box: Box, intro: str) -> list[Shape]:
    """Draw `board` tilted within `box`, with `intro` and the feature summary beside or above the board."""
    area = box._replace(top=box.top + _GAP / 2)
    draw_preview = _scale_to_fit if game.missions else _draw_tilted_board  # The boards of a fan already have borders.
    if area.height > _STACKED_LAYOUT_RATIO * area.width:
        blurb = _draw_blurb(game, intro, (area.width, area.height / 3))
        box_below = area._replace(top=area.top + _GAP + blurb.size[1] + _GAP)
        return [Group(blurb.shapes, area.top_left + 1j * _GAP), draw_preview(board, box_below)]
    blurb = _draw_blurb(game, intro, (_BLURB_WIDTH_FRACTION * area.width, area.height))
    if not blurb.shapes:
        return [draw_preview(board, area)]
    blurb_position = complex(area.left, area.center.imag - blurb.size[1] / 2)
    box_beside = area._replace(left=area.left + blurb.size[0] + _GAP)
    return [Group(blurb.shapes, blurb_position), draw_preview(board, box_beside)]


def _draw_blurb(game: Game, intro: str, max_size: Size) -> Drawing:
    """Draw `intro`, shrunk to fit `max_size`, and the feature summary below if there is space."""
    width, height = max_size
    font_size = _INTRO_FONT_SIZE
    while len(lines := wrap_text(intro, font_size, width - 2)) * 1.3 * font_size > height:
        font_size *= 0.97
    shapes: list[Shape] = [
        Text(1j * font_size * (1 + 1.3 * row), line, font_size, DARK, italic=True) for row, line in enumerate(lines)
    ]
    bottom = 1.3 * font_size * len(lines)
    top = bottom + 2 if lines else 0
    for scale in _FEATURE_SUMMARY_SCALES:
        feature_summary = draw_feature_summary(game, width / scale)
        if feature_summary.shapes and top + scale * feature_summary.size[1] <= height:
            shapes.append(Group(feature_summary.shapes, 1j * top, scale))
            return Drawing((width, top + scale * feature_summary.size[1]), shapes)
    return Drawing((width, bottom), shapes)


def _scale_to_fit(image: Drawing, box: Box) -> Shape:
    width, height = image.size
    return image.center_at(box.center, min(box.width / width, box.height / height))


def _draw_tilted_board(board: Drawing, box: Box) -> Shape:
    width, height = board.size
    tilt_sine = math.sin(math.radians(abs(_BOARD_TILT_DEGREES)))
    padding = 2 * _BOARD_BORDER_WIDTH + 2
    scale = min(
        1, (box.width - padding) / (width + tilt_sine * height), (box.height - padding) / (height + tilt_sine * width)
    )
    border_box = Box.from_center(0j, scale * width, scale * height).expand(_BOARD_BORDER_WIDTH)
    shadow = Rect(border_box.translate(0.7 + 0.9j), mix_colors(DARK, WHITE, 0.8))
    return Group(
        [shadow, Rect(border_box, WHITE, MUTED_COLOR, 0.2), board.center_at(0j, scale)],
        box.center,
        rotation=_BOARD_TILT_DEGREES,
    )

"""Typesets one face of a card from its template, resolving each box's position and content.

`cells` maps each placeholder name to the value in the card's table row.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from boardgen.cards.typesetting.outline_fit import is_inside_outline
from boardgen.cards.typesetting.panels import PanelContents, TypesetPanel, get_title_style, typeset_panel
from boardgen.cards.typesetting.stats import StatLayout, format_stats
from boardgen.diagnostics.errors import format_count, format_list, make_spec_error
from boardgen.geometry.boxes import Box
from boardgen.graphics.images.fitting import fit_image
from boardgen.i18n.placeholders import has_translatable_text
from boardgen.i18n.translation import translate_custom_text
from boardgen.model.card_templates import (
    MIN_FONT_SIZE,
    MM_PER_POINT,
    OVERFLOW_SLOT,
    SLOT_PATTERN,
    STAT_SLOTS,
    CardFace,
    Panel,
    TemplateBox,
    fill_slots,
    is_box_visible,
)
from boardgen.model.colors import DARK, WHITE, get_text_color, mix_colors
from boardgen.model.font_face import FontStack
from boardgen.model.game import Game
from boardgen.model.images import SourceImage
from boardgen.model.print_settings import Size, compute_scale_between
from boardgen.typography.markup import parse_paragraphs
from boardgen.typography.text_blocks import TextBlock, TextOverflowError, layout_text_block, list_font_sizes

_TOLERANCE = 0.01
_STAT_GAP = 1.2
_ALIGNMENT_FRACTIONS = {"start": 0, "left": 0, "top": 0, "center": 0.5, "middle": 0.5, "right": 1, "bottom": 1}
# The fraction of each shape's width and height that is available for text.
_TEXT_AREA_FRACTIONS = {"rectangle": 1, "circle": 0.86, "diamond": 0.72, "hexagon": 0.86, "shield": 0.9}


@dataclass(frozen=True)
class TypesetBox:
    """A template box with its content. A rotated box is laid out unrotated, around the same center."""

    source: TemplateBox
    box: Box
    scale: float
    fill: str | None
    stroke: str | None
    color: str = DARK
    block: TextBlock | None = None
    image: SourceImage | None = None
    image_box: Box | None = None  # the uncropped image, which can extend past `box`
    panel: TypesetPanel | None = None


@dataclass(frozen=True, eq=False)
class TypesetFace:
    source: CardFace
    size: Size
    boxes: tuple[TypesetBox, ...]


@dataclass(frozen=True)
class DeckContext:
    """The deck-level settings that are needed to typeset a face."""

    size: Size
    color: str
    title: str
    long_stat_labels: set[str]  # typeset as lines instead of boxes
    has_sorting_list: bool


class BoxOverflowError(TextOverflowError):
    """The text of `template_box` does not fit."""

    def __init__(self, template_box: TemplateBox, message: str) -> None:
        super().__init__(message)
        self.source = template_box


def typeset_face(game: Game, face: CardFace, deck_context: DeckContext, card_id: str = "") -> TypesetFace:
    """Typeset `face`, moving each stat that does not fit its box to the overflow placeholder.

    Raise TextOverflowError if the text still does not fit, and SpecError if a box is invalid.
    """
    stat_layout = StatLayout(face)
    while True:
        try:
            return TypesetFace(face, deck_context.size, _typeset_boxes(game, stat_layout, deck_context, card_id))
        except BoxOverflowError as error:
            if not (reduced_layout := stat_layout.move_to_overflow(error.source)):
                raise
            stat_layout = reduced_layout


def _typeset_boxes(
    game: Game, stat_layout: StatLayout, deck_context: DeckContext, card_id: str
) -> tuple[TypesetBox, ...]:
    face = stat_layout.face
    cells = {"id": card_id, "deck": deck_context.title, "game": game.title, "color": deck_context.color}
    cells |= {"stats": format_stats(face.stats), OVERFLOW_SLOT: format_stats(stat_layout.overflow)}
    cells.update(face.cells)
    scale = compute_scale_between(face.template.design_size, deck_context.size) if face.template.design_size else 1
    typesetter = _BoxTypesetter(game, face, deck_context, scale)
    boxes: list[TypesetBox] = []
    for template_box in face.template.boxes:
        area = _resolve_box_position(template_box, deck_context.size, scale)
        if not is_box_visible(template_box, cells):
            continue
        for part_area, part_cells in typesetter.iter_parts(template_box, area, cells):
            try:
                box = typesetter.typeset_box(
                    template_box, part_area, part_cells, find_background_color(boxes, part_area.center) or WHITE
                )
            except TextOverflowError as error:
                raise BoxOverflowError(template_box, str(error)) from None
            if box:
                boxes.append(box)
    return tuple(boxes)


def describe_box(template_box: TemplateBox) -> str:
    placeholders = format_list([f"{{{placeholder}}}" for placeholder in SLOT_PATTERN.findall(template_box.text)], 3)
    description = f"the box of {placeholders}" if placeholders else "the box"
    return f"{description} on line {template_box.location.line} of {Path(template_box.location.file).name}"


def find_background_color(boxes: Sequence[TypesetBox], position: complex) -> str | None:
    """Return the color of `boxes` at `position`, or None if an image or a panel covers `position`."""
    background_color: str | None = WHITE
    for box in (box for box in boxes if box.box.clamp_point(position) == position):
        if box.image or box.panel:
            background_color = None
        elif box.fill:
            background_color = mix_colors(background_color or WHITE, box.fill, box.source.opacity)
    return background_color


def _resolve_box_position(template_box: TemplateBox, size: Size, scale: float) -> Box:
    box = Box(*(edge.resolve_offset(length, scale) for edge, length in zip(template_box.edges, (*size, *size))))
    card_box = Box(0, 0, *size).expand(_TOLERANCE)
    if box.width > 0 and box.height > 0 and card_box.union(box) == card_box:
        return box
    description = "on a card of {:g} x {:g} mm, this box runs from {:.1f}, {:.1f} to {:.1f}, {:.1f} mm".format(
        *size, *box
    )
    if box.width <= 0 or box.height <= 0:
        raise make_spec_error(
            template_box.location, f"{description}, so it has no room; `at` is left, top, right, bottom"
        )
    raise make_spec_error(
        template_box.location, f"{description}, which is off the card; a box that touches the edge gets its own bleed"
    )


@dataclass(frozen=True)
class _BoxTypesetter:
    game: Game
    face: CardFace
    deck: DeckContext
    scale: float

    def iter_parts(
        self, template_box: TemplateBox, area: Box, cells: dict[str, str]
    ) -> Iterator[tuple[Box, Mapping[str, str]]]:
        """Yield `area` and `cells`, or one equal slice per stat along the longer side of `area`."""
        if not template_box.for_each_stat:
            yield area, cells
            return
        stat_count = len(self.face.stats)
        gap = _STAT_GAP * self.scale
        for index, (label, value) in enumerate(self.face.stats):
            if area.width >= area.height:
                step = (area.width + gap) / stat_count
                part_area = area._replace(right=area.left + step - gap).translate(index * step)
            else:
                step = (area.height + gap) / stat_count
                part_area = area._replace(bottom=area.top + step - gap).translate(index * step * 1j)
            yield part_area, cells | {"label": label, "value": value}

    def resolve_color(self, color_template: str, cells: Mapping[str, str]) -> str | None:
        color_text = fill_slots(color_template, cells)
        return self.face.colors.get(color_text, self.deck.color) if color_text else None

    def render_text(self, template: str, cells: Mapping[str, str]) -> str:
        """Return `template` with placeholders filled from `cells`, translated to the kit's language."""
        if has_translatable_text(re.sub(r"<[^<>]*>|\{[^{}]*\}", "", template)):
            template = translate_custom_text(template)
        translatable_placeholders = (*self.face.cells, *STAT_SLOTS)
        placeholders = (
            placeholder
            for placeholder in SLOT_PATTERN.findall(template)
            if placeholder in cells and placeholder in translatable_placeholders
        )
        return fill_slots(
            template,
            {**cells, **{placeholder: translate_custom_text(cells[placeholder]) for placeholder in placeholders}},
        )

    def typeset_box(
        self, template_box: TemplateBox, area: Box, cells: Mapping[str, str], background_color: str
    ) -> TypesetBox | None:
        """Typeset `template_box` in `area`. Return None if the box has no content."""
        if template_box.rotation % 180:
            area = Box.from_center(area.center, area.height, area.width)
        if template_box.shape == "circle":
            area = Box.from_center(area.center, min(area.width, area.height), min(area.width, area.height))
        fill = self.resolve_color(template_box.fill, cells)
        if fill and template_box.tint:
            fill = mix_colors(fill, WHITE, template_box.tint)
        empty_box = TypesetBox(template_box, area, self.scale, fill, self.resolve_color(template_box.stroke, cells))
        # An unreadable image is absent here, and has already been reported.
        image, _ = self.face.images.get(fill_slots(template_box.image, cells), (None, None))
        if template_box.panel:
            return self.add_panel(empty_box, template_box.panel, image, cells)
        if template_box.image:
            return (
                self.add_image(replace(empty_box, color=self.resolve_color(template_box.color, cells) or DARK), image)
                if image
                else None
            )
        if template_box.text:
            text = self.render_text(template_box.text, cells)
            color = self.resolve_color(template_box.color, cells) or get_text_color(
                mix_colors(background_color, fill or background_color, template_box.opacity)
            )
            return self.add_text(replace(empty_box, color=color), text) if text else None
        return empty_box if empty_box.fill or empty_box.stroke else None

    def add_text(self, box: TypesetBox, text: str) -> TypesetBox:
        block = self.fit_text(box.source, box.box, text)
        if not box.source.snug:
            return replace(box, block=block)
        padded_box = block.box.expand(box.source.padding * self.scale)
        return replace(box, block=block, box=box.box._replace(top=padded_box.top, bottom=padded_box.bottom))

    def add_image(self, box: TypesetBox, image: SourceImage) -> TypesetBox:
        template_box = box.source
        area = box.box.expand(template_box.bleed - template_box.padding * self.scale)
        if min(area.width, area.height) <= 0:
            raise make_spec_error(template_box.location, "this box's padding leaves no room for its image; use less")
        if template_box.fit != "stretch":
            area = fit_image(
                image,
                area,
                _ALIGNMENT_FRACTIONS[template_box.align],
                _ALIGNMENT_FRACTIONS[template_box.valign],
                template_box.fit == "cover",
            )
        return replace(box, image=image, image_box=area)

    def add_panel(
        self, box: TypesetBox, panel_template: Panel, image: SourceImage | None, cells: Mapping[str, str]
    ) -> TypesetBox:
        contents = PanelContents(
            size=(box.box.width, box.box.height),
            text_fields=Panel(
                title=self.render_text(panel_template.title, cells),
                type=self.render_text(panel_template.type, cells),
                trigger=self.render_text(panel_template.trigger, cells),
                text=self.render_text(panel_template.text, cells),
                ruling=self.render_text(panel_template.ruling, cells),
            ),
            image=image,
            stats=tuple(
                (translate_custom_text(label), translate_custom_text(value))
                for label, value in self.face.stats
                if panel_template.has_stats
            ),
            long_stat_labels=self.deck.long_stat_labels,
            has_sorting_list=self.deck.has_sorting_list,
        )
        panel = typeset_panel(self.game, contents)
        image_box = fit_image(image, panel.image_box) if image and panel.image_box else None
        return replace(box, fill=box.fill or self.deck.color, panel=panel, image=image, image_box=image_box)

    def get_font_style(self, template_box: TemplateBox) -> tuple[FontStack, bool]:
        """Return the (typefaces, is bold) of `template_box`."""
        typefaces = self.game.custom.body_fonts
        bold = False
        if template_box.font == "title":
            typefaces, bold = get_title_style(self.game)
        elif template_box.font != "body":
            typefaces = (*template_box.font, *typefaces)
        return typefaces, bold if template_box.bold is None else template_box.bold

    def fit_text(self, template_box: TemplateBox, box: Box, text: str) -> TextBlock:
        fraction = _TEXT_AREA_FRACTIONS[template_box.shape]
        area = Box.from_center(box.center, box.width * fraction, box.height * fraction)
        if template_box.shape == "rectangle":
            area = area.expand(-template_box.padding * self.scale)
        spans = parse_paragraphs(self.game, text, *self.get_font_style(template_box), template_box.italic)
        max_font_size = max(MIN_FONT_SIZE, template_box.size * self.scale)
        font_sizes = list_font_sizes(max_font_size) if template_box.fit == "shrink" else [max_font_size]
        size_description = (
            "even at 6 pt" if template_box.fit == "shrink" else f"at {max_font_size / MM_PER_POINT:.0f} pt"
        )
        box_description = describe_box(template_box)
        for font_size in font_sizes:
            try:
                block = layout_text_block(
                    spans, font_size, area.left, area.right, area.top, f"{box_description} {size_description}"
                )
            except TextOverflowError as error:
                last_error = error
                continue
            # Leading is not needed above the first line or below the last.
            free_height = area.height - block.box.height
            if free_height + (block.leading - 1) * font_size / 2 >= -_TOLERANCE:
                y_offset = (
                    free_height * _ALIGNMENT_FRACTIONS[template_box.valign] if free_height > 0 else free_height / 2
                )
                block = replace(block, align=template_box.align).shift_down(y_offset)
                # A template with no overflow placeholder has nowhere else to print the text.
                is_last_option = font_size == font_sizes[-1] and not self.face.template.has_overflow
                if is_last_option or is_inside_outline(block, template_box, box):
                    return block
                last_error = TextOverflowError(
                    f"the text is too long for the {template_box.shape} of {box_description} {size_description}"
                )
                continue
            excess_description = format_count(math.ceil(-free_height / (block.leading * font_size)), "line")
            suggestion = "shorten it, or use a larger box or card"
            if template_box.shows_stats or OVERFLOW_SLOT in template_box.slots:
                suggestion += ", or `hide` some columns"
            last_error = TextOverflowError(
                f"the text is {excess_description} too long for {box_description} {size_description}; {suggestion}"
            )
            if len(block.lines) == 1:
                last_error = TextOverflowError(
                    f"{box_description} is too low for a line of text {size_description}; make it taller"
                )
        raise last_error

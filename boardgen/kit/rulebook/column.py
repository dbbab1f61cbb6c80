"""Accumulates a column of rulebook text and figures as typeset blocks."""

from dataclasses import replace

from boardgen.artwork.illustrations.palette import darken_accent
from boardgen.graphics.paragraphs import Block, format_spans, join_icon_and_text, typeset_heading, typeset_paragraph
from boardgen.graphics.shapes import Drawing, Group, Shape
from boardgen.model.game import Game
from boardgen.rulebook.formatting import SentenceFormatter
from boardgen.typography.spans import Span


def make_icon_drawing(shapes: list[Shape], scale: float, height: float = 8) -> Drawing:
    return Drawing((12, height), [Group(shapes, complex(6, height / 2), scale)])


class ColumnBuilder(SentenceFormatter):
    def __init__(self, game: Game, width: float) -> None:
        super().__init__(game.map)
        self.game = game
        self.width = width
        self.blocks: list[Block] = []
        self._accent = darken_accent(game.theme.accent)

    def _format_template(self, template: str, values: dict[str, object]) -> list[Span]:
        return format_spans(template, **vars(self.game.rules), **values)

    def add_chapter(self, title: str) -> None:
        self.blocks.append(typeset_heading(title, self.width, is_major=True, accent=self._accent))

    def add_section(self, title: str) -> None:
        self.blocks.append(typeset_heading(title, self.width, accent=self._accent))

    def add_paragraph(self, template: str, **values: object) -> None:
        """Add a paragraph. `template` can also name any of the game's rule settings, such as {vision}."""
        self.add_list_item("", template, **values)

    def add_lead_in(self, template: str, **values: object) -> None:
        """Add a paragraph that is kept in the same column as the next block."""
        self.add_paragraph(template, **values)
        self.blocks[-1] = replace(self.blocks[-1], keep_with_next=True)

    def add_list_item(self, list_marker: str, template: str, **values: object) -> None:
        self.blocks += typeset_paragraph(
            self._format_template(template, values), self.width, list_marker, accent_color=self._accent
        )

    def add_bullets(self, *templates: str, **values: object) -> None:
        for template in templates:
            self.add_list_item("•", template, **values)

    def add_numbered_steps(self, *templates: str, **values: object) -> None:
        for number, template in enumerate(templates, 1):
            self.add_list_item(f"{number}.", template, **values)

    def add_illustrated_paragraph(self, image: Drawing, template: str, **values: object) -> None:
        text_blocks = typeset_paragraph(self._format_template(template, values), self.width - image.size[0] - 3)
        self.blocks.append(join_icon_and_text(image, text_blocks, self.width))

    def add_figure(self, image: Drawing) -> None:
        """Add `image`, centered and kept in the same column as the preceding paragraph."""
        for index in range(len(self.blocks) - 1, -1, -1):
            self.blocks[index] = replace(self.blocks[index], keep_with_next=True)
            if self.blocks[index].space_before:
                break
        centered_image = image.center_at(complex(self.width, image.size[1]) / 2)
        self.blocks.append(Block(Drawing((self.width, image.size[1]), [centered_image]), 2.5))

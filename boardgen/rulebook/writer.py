"""`RulebookWriter`, which collects rulebook text as data, for typesetting or narration.

In a sentence, `*asterisks*` mark bold text and `{name}` is a placeholder. `vision`, `hearing`,
`countdown` and `lives` are always available. The writer translates each sentence itself.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from boardgen.i18n.display_names import translate_color_name
from boardgen.i18n.placeholders import has_translatable_text
from boardgen.i18n.translation import N_, _
from boardgen.model.map import Patrol
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import ParBySetup


class NodeName(NamedTuple):
    """A placeholder value that prints as the node's label on the board."""

    name: str


class ListValue(NamedTuple):
    """A placeholder value that prints as "A, B and C"."""

    items: Sequence[object]
    conjunction: Literal["and", "or"] = "and"


class BoardExcerpt(NamedTuple):
    """A small figure beside a paragraph, which shows `node` or the edge from `node` to `to`."""

    node: str
    to: str | None = None
    pieces: tuple[tuple[str, str], ...] = ()  # (node, "you" | "noise" | "seen" | step number)
    guard: Patrol | None = None  # the patrol of a guard to draw on `node`


class Sentence(NamedTuple):
    template: str
    values: Mapping[str, object]


@dataclass
class Paragraph:
    kind: Literal["chapter", "section", "text", "bullet", "step", "figure"]
    sentences: list[Sentence] = field(default_factory=list)
    icon: str | BoardExcerpt = ""  # a legend kind or token name, or an excerpt
    figure: object = None  # the name of a diagram, or a worked example
    chapter_key: str = ""  # a key of RULEBOOK_CHAPTERS


def _format_vision(mission: Mission) -> str:
    """Return the default vision range and any per-patrol overrides, such as "2 (red 1)"."""
    default_range = mission.rules.vision if mission.rules.vision in mission.vision_ranges else mission.vision_ranges[0]
    overrides = [
        f"{translate_color_name(patrol.name)} {mission.get_vision(patrol)}"
        for patrol in mission.map.patrols
        if mission.get_vision(patrol) != default_range
    ]
    return f"{default_range} ({', '.join(overrides)})" if overrides else str(default_range)


class RulebookWriter:
    """A builder for a list of translated paragraphs."""

    def __init__(self, mission: Mission, par_by_difficulty: ParBySetup | None = None) -> None:
        """`par_by_difficulty` is needed only for the text on stars and the round marker."""
        self.mission = mission
        self.par_by_difficulty = par_by_difficulty or {}
        self.paragraphs: list[Paragraph] = []
        self.chapter_key = ""  # assigned to subsequent paragraphs
        self._default_values = {**vars(mission.rules), "vision": _format_vision(mission)}

    def _append_paragraph(self, paragraph: Paragraph) -> None:
        paragraph.chapter_key = self.chapter_key
        self.paragraphs.append(paragraph)

    def _start_paragraph(self, paragraph: Paragraph, template: str, values: Mapping[str, object]) -> None:
        self._append_paragraph(paragraph)
        self.add_sentence(template, **values)

    def add_chapter(self, title: str) -> None:
        self._start_paragraph(Paragraph("chapter"), title, {})

    def add_section(self, title: str) -> None:
        self._start_paragraph(Paragraph("section"), title, {})

    def add_paragraph(self, template: str, icon: str | BoardExcerpt = "", **values: object) -> None:
        self._start_paragraph(Paragraph("text", icon=icon), template, values)

    def add_bullet(self, template: str, **values: object) -> None:
        self._start_paragraph(Paragraph("bullet"), template, values)

    def add_step(self, template: str, **values: object) -> None:
        """Start a numbered step. Consecutive steps are numbered from 1."""
        self._start_paragraph(Paragraph("step"), template, values)

    def add_empty_step(self) -> None:
        self._append_paragraph(Paragraph("step"))

    def add_sentence(self, template: str, **values: object) -> None:
        """Translate `template`, and append it to the last paragraph."""
        translated = _(template) if has_translatable_text(template) else template
        self.paragraphs[-1].sentences.append(Sentence(translated, self._default_values | values))

    @property
    def is_hex_board(self) -> bool:
        """Whether the board has hexes, rather than nodes and edges."""
        return self.mission.map.space_type == "hex"

    def select_text(self, node_text: str, hex_text: str) -> str:
        """Return the text for this kind of board. Mark both arguments with `N_` for extraction."""
        return hex_text if self.is_hex_board else node_text

    def begin_play_mode(self, play_mode: str) -> bool:
        """Return whether the mission has `play_mode`. With two play modes, also write the mode's label."""
        play_modes = self.mission.play_modes
        if len(play_modes) > 1:
            label = N_("*With arrows:*") if play_mode == "arrows" else N_("*With cards:*")
            self.add_sentence(label)
        return play_mode in play_modes

    def add_figure(self, figure: object) -> None:
        self._append_paragraph(Paragraph("figure", figure=figure))

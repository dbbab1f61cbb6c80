"""Formats a card's stats, and moves those that do not fit their box to the overflow placeholder."""

from dataclasses import dataclass, replace

from boardgen.i18n.translation import translate_custom_text
from boardgen.model.card_templates import OVERFLOW_SLOT, SLOT_PATTERN, CardFace, TemplateBox

type Stat = tuple[str, str]  # label, value

_MAX_RETRIED_STATS = 16  # bounds the number of layout passes for a very wide table


def format_stats(stats: tuple[Stat, ...]) -> str:
    """Return the markup of `stats`, with single-line values first and multiline values last."""
    inline_entries: list[str] = []
    multiline_entries: list[str] = []
    for label, value in stats:
        # A column named "Stats" has labels within the value, as in "STR 3".
        has_own_labels = label.casefold() == "stats"
        entry = (
            translate_custom_text(value)
            if has_own_labels
            else f"{translate_custom_text(label)} <b>{translate_custom_text(value)}</b>"
        )
        (multiline_entries if "\n" in value else inline_entries).append(entry)
    return "\n".join(filter(None, [" · ".join(inline_entries), *multiline_entries]))


@dataclass(frozen=True)
class StatLayout:
    """A card face without the stats that have moved to `overflow`."""

    face: CardFace
    overflow: tuple[Stat, ...] = ()

    def move_to_overflow(self, box: TemplateBox) -> StatLayout | None:
        """Return the layout with one stat moved from `box` to `overflow`, or None if no stat can move."""
        face = self.face
        placeholders = SLOT_PATTERN.findall(box.text)
        if not face.template.has_overflow or OVERFLOW_SLOT in placeholders:
            return None
        if box.shows_stats and face.stats:
            candidate_stats, excess_stats = face.stats[:_MAX_RETRIED_STATS], face.stats[_MAX_RETRIED_STATS:]
            index = max(reversed(range(len(candidate_stats))), key=lambda index: max(map(len, candidate_stats[index])))
            remaining_stats = (*candidate_stats[:index], *candidate_stats[index + 1 :])
            return StatLayout(
                replace(face, stats=remaining_stats), (candidate_stats[index], *self.overflow, *excess_stats)
            )
        for placeholder in placeholders:
            if placeholder in face.labels and face.cells[placeholder]:
                stat = face.labels[placeholder], face.cells[placeholder]
                overflow = self.overflow if stat in self.overflow else (stat, *self.overflow)
                return StatLayout(replace(face, cells={**face.cells, placeholder: ""}), overflow)
        return None

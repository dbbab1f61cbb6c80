"""A titled list of automa rules, shared by the reference cards, the rulebook and the play mat."""

import re
from dataclasses import dataclass

from boardgen.i18n.translation import _, translate_custom_text
from boardgen.model.automa import DEFAULT_AUTOMA_NAME, DEFAULT_PILE_NAME
from boardgen.model.custom_content import Automa, CustomDeck


@dataclass(frozen=True)
class ReferenceList:
    """A titled list of rules. `intro` and `items` are Markdown."""

    title: str
    intro: str
    items: tuple[str, ...] = ()
    is_ordered: bool = True

    def get_entries(self, rank_suffix: str = ".") -> list[tuple[str, str]]:
        """Return (list marker, text) for `intro`, whose marker is empty, and for each of `items`."""
        entries = [("", self.intro)] if self.intro else []
        return entries + [
            (f"{rank}{rank_suffix}" if self.is_ordered else "•", text) for rank, text in enumerate(self.items, 1)
        ]


def escape_markdown(name: str) -> str:
    return re.sub(r"[*_]", r"\\\g<0>", name)


def format_bold(name: str) -> str:
    """Return `name` as escaped, bold Markdown."""
    return f"**{escape_markdown(name)}**"


def localize_automa_name(automa: Automa) -> str:
    return _("The automa") if automa.name == DEFAULT_AUTOMA_NAME else translate_custom_text(automa.name)


def localize_pile_name(name: str) -> str:
    return _("Main") if name == DEFAULT_PILE_NAME else translate_custom_text(name)


def format_pile_title(pile: CustomDeck) -> str:
    name = localize_pile_name(pile.name)
    return name[:1].upper() + name[1:]

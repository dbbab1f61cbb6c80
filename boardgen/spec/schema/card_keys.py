"""Declares the sections of custom decks, fonts and backs, for the full schema in keys.py."""

from boardgen.diagnostics import limits
from boardgen.model.card_templates import FONT_LIST, IMAGE_BLEED, TEMPLATE
from boardgen.model.custom_content import DeckStyle
from boardgen.model.declarations import Key, Section, list_keys
from boardgen.model.value_types import TEXT_OR_LIST, ColorType, ListType, MappingType, NullType, TextType, UnionType

FONTS = Section(
    "font",
    Key("title", FONT_LIST, "The fonts of card titles, which are not made bold."),
    Key("body", FONT_LIST, "The fonts of other text, and of bold titles if there is no `title`."),
)

_TEMPLATE_OR_NAME = UnionType(TextType(), TEMPLATE)
BACK = Section(
    "back",
    Key("image", TextType(), "A picture that covers the back, or is centred whole if there is a `color`."),
    Key("color", ColorType(), "The background colour.", label="the back's color"),
    Key("text", TextType(limits.CARD_CHARS), "Words on it.", label="the back's text"),
    Key("bleed", IMAGE_BLEED, "How much of a covering picture is bleed, such as `0.125in` for print-service art."),
    Key("template", _TEMPLATE_OR_NAME, "A template, instead of the other keys. Its slots take each card's cells."),
)

CARDS = UnionType(TextType(), ListType(UnionType(TextType(), MappingType(UnionType(TextType(), NullType())))))
*_SIZE_KEYS, _COLOR_KEY = list_keys(DeckStyle)
CARD_SOURCE_KEYS = (
    Key(
        "cards",
        CARDS,
        "A CSV, TSV, XLSX or ODS [file](spec.md#files-that-a-spec-names), or a list of cards.",
        required=True,
    ),
    Key("sheet", TextType(), "A workbook's sheet, by default the first that is not hidden or empty."),
    Key("columns", MappingType(TextType()), "Your own headers, such as `{name: Karte}`."),
    Key("stats", TEXT_OR_LIST, "Columns that are stats, whatever their headers."),
    Key("hide", TEXT_OR_LIST, "Columns to leave off the cards."),
    Key("template", _TEMPLATE_OR_NAME, "The layout of its faces."),
    *_SIZE_KEYS,
    Key("back", UnionType(TextType(), BACK), "Its [back](#backs)."),
)
CUSTOM_DECK = Section("custom deck", *CARD_SOURCE_KEYS, _COLOR_KEY)

"""Assembles the spec's sections from the model's declarations, and declares the keys that no field stores.

To add a key, annotate a field of the section's dataclass with a `Key`, and run `make docs`. A key with a
`SimpleType` needs no reader, and neither does a key of NODE with `is_feature=True`.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import get_args

from boardgen.diagnostics import limits
from boardgen.geometry.hexes import Orientation
from boardgen.model.automa import Horde
from boardgen.model.card_templates import FONT_LIST
from boardgen.model.custom_content import Automa
from boardgen.model.declarations import Key, Section, list_keys
from boardgen.model.game import Metadata
from boardgen.model.guard_cards import ACTIONS_BY_DECK, GUARD_DECKS
from boardgen.model.map import Background, Camera, Edge, Node, Patrol
from boardgen.model.mission import DeckSettings, MissionSettings, RuleSettings
from boardgen.model.pages import Cover
from boardgen.model.print_settings import PrintSettings
from boardgen.model.rooms import Room
from boardgen.model.theme import THEMES, Theme
from boardgen.model.topology import HexMap
from boardgen.model.value_types import (
    TEXT_OR_LIST,
    BooleanType,
    EnumType,
    IntegerType,
    ItemNameType,
    ListType,
    MappingType,
    NameListType,
    NullType,
    PointType,
    PositiveLengthType,
    TextType,
    TupleType,
    UnionType,
    ValueType,
)
from boardgen.spec.schema import card_keys

SPEC_FORMAT_VERSION = 1

# The map

NODE = Section(
    "node",
    *list_keys(Node),
    Key("item", ItemNameType(), "An [item](missions.md#items-and-locks) that lies there.", is_feature=True),
    Key("hide", BooleanType(), "`true` makes a [hiding place](missions.md#hiding-places).", is_feature=True),
    Key("noisy", BooleanType(), "`true` makes [noisy ground](missions.md#noise).", is_feature=True),
)
EDGE = Section("path", *list_keys(Edge))
_EDGE_SHORTHAND = TupleType(tuple(key.value_type for key in EDGE.keys[:3]), min_items=2)
CAMERA = Section("camera", *list_keys(Camera))
ROOM = Section("room", *list_keys(Room))
BACKGROUND = Section("background", *list_keys(Background))

_TILE_COUNT_KEY = Key(
    "count",
    IntegerType(6, limits.TILES),
    "From $minimum to $maximum tiles. A set under 12 lacks some kinds.",
    label="the count of tiles",
)
TILES = Section("tiles", _TILE_COUNT_KEY)
_TILES_KEY = Key(
    "tiles",
    UnionType(_TILE_COUNT_KEY.value_type, TILES),
    "A [modular set](hexes.md#a-modular-set).",
    often_misplaced_in=(),
)
_HEX_PAIRS = UnionType(ListType(ListType(TextType(), 2, 2)), NullType())

# `HexMap` is in the geometry package, which cannot import the declarations, so these keys name its attributes.
HEX = Section(
    "hex",
    Key(
        "grid",
        TEXT_OR_LIST,
        "Equal rows of `.` (floor), `#` (wall), `~` (pit) and `-` (no hex), as a block or a list of quoted rows. "
        "Spaces are ignored.",
    ),
    Key(
        "size",
        PositiveLengthType(15, 160, "{minimum}mm to {maximum}mm, flat to flat"),
        "A hex's width between flat sides, from $minimum to $maximum mm.",
        label="a hex's size",
        often_misplaced_in=(),
        default=HexMap.size,
        attribute="size",
    ),
    Key(
        "orientation",
        EnumType(get_args(Orientation)),
        "`pointy` shifts every second row half a hex right. `flat` shifts every second column down.",
        default=HexMap.orientation,
        attribute="orientation",
    ),
    Key(
        "arrows",
        BooleanType(),
        "`true` adds [arrows](rules.md#arrows), with their rules and tokens. Hexes then need about 33 mm or more, "
        "and a warning gives the size that you need.",
        attribute="has_arrows",
    ),
    *(
        Key(name, _HEX_PAIRS, "Thin walls and doors, each named by the two hexes beside it.")
        for name in ("walls", "doors")
    ),
    _TILES_KEY,
    often_misplaced_in=("top",),
)

# The guards and the rules

_VIA_KEY = Key("via", NameListType(), "Waypoints, joined by short ways into a loop, or else a beat.")
BEAT = Section("beat", replace(_VIA_KEY, required=True))
_ROUTE_KEYS = (
    Key("loop", NameListType(), "Nodes to walk round in order. Do not repeat the first."),
    Key(
        "beat",
        UnionType(NameListType(), BEAT),
        "Nodes to walk there and back, with no one-way path, or waypoints as `{via: [A, C]}`.",
    ),
    _VIA_KEY,
)
ROUTE_KEY_NAMES = tuple(key.name for key in _ROUTE_KEYS)
_APPEARANCE_KEYS, _GUARD_KEYS = list_keys(Patrol)[:2], list_keys(Patrol)[2:]
PATROL = Section("patrol", *_ROUTE_KEYS, *_GUARD_KEYS, *_APPEARANCE_KEYS)
_PROPOSAL_REQUEST = UnionType(EnumType(["auto"]), IntegerType(1, limits.COLORS))
_PATROLS = UnionType(MappingType(UnionType(NameListType(), PATROL)), _PROPOSAL_REQUEST, NameListType())
DESTINATION = Section(
    "destination", Key("nodes", NameListType(), "A destination's nodes.", required=True), *_APPEARANCE_KEYS
)

RULES = Section("rules", *list_keys(RuleSettings), often_misplaced_in=("top", "mission"))
MISSION = Section("mission", *list_keys(MissionSettings), often_misplaced_in=("top", "rules"))


def _limit_vision_for_hexes(section: Section) -> Section:
    vision_type = IntegerType(0, limits.HEX_VISION)
    hex_keys = (replace(key, value_type=vision_type) if key.name == "vision" else key for key in section.keys)
    return Section(section.name, *hex_keys)


HEX_RULES = _limit_vision_for_hexes(RULES)
HEX_PATROL = _limit_vision_for_hexes(PATROL)


def _make_guard_deck_section(deck_name: str) -> Section:
    """Return the section for one guard deck. Only a deck with actions has `ranges` and `weights`."""
    size_key, *action_keys, weights_key = list_keys(DeckSettings)
    if deck_name not in ACTIONS_BY_DECK:
        return Section(f"{deck_name} deck", size_key)
    then_actions, else_actions = ACTIONS_BY_DECK[deck_name]
    weight_key = Key("", IntegerType(1, limits.WEIGHT), "How common it is.", label="a weight")
    weights = Section(
        f"{deck_name} weights", *(replace(weight_key, name=name) for name in (*then_actions, *else_actions))
    )
    return Section(f"{deck_name} deck", size_key, *action_keys, replace(weights_key, value_type=weights))


GUARD_DECK_SECTIONS = {deck_name: _make_guard_deck_section(deck_name) for deck_name in GUARD_DECKS}

# Custom components

_CUSTOM_DECK = UnionType(card_keys.CARDS, card_keys.CUSTOM_DECK)
# A game with no guards may use a guard deck's name for a custom deck.
_DECKS = MappingType(
    _CUSTOM_DECK, {name: UnionType(section, _CUSTOM_DECK) for name, section in GUARD_DECK_SECTIONS.items()}
)
CHAPTER = TextType(limits.INTRO_CHARS)
TOKEN_COUNT = IntegerType(1, limits.TOKENS)

AUTOMA_OWN_KEYS = Section("automa", *list_keys(Automa))
_NAME_KEY, *_AUTOMA_KEYS = AUTOMA_OWN_KEYS.keys
_CARDS_KEY, *_CARD_OPTION_KEYS = card_keys.CARD_SOURCE_KEYS
_AUTOMA_CARD_KEYS = (_CARDS_KEY, *(replace(key, often_misplaced_in=()) for key in _CARD_OPTION_KEYS))
HORDE = Section("horde", *list_keys(Horde))
AUTOMA = Section("automa", _NAME_KEY, *_AUTOMA_CARD_KEYS, *_AUTOMA_KEYS, *HORDE.keys, often_misplaced_in=("top",))

# Printing, appearance and wording

PRINT = Section("print", *list_keys(PrintSettings), often_misplaced_in=("top",))
COVER = Section("cover", *list_keys(Cover))

THEME_NAME = EnumType(THEMES)
_BASE_KEY = Key("base", THEME_NAME, "The theme to change. Without one, a dark `paper` makes the other inks light.")
# The base theme supplies the defaults.
THEME = Section("theme", _BASE_KEY, *(replace(key, default=None) for key in list_keys(Theme)))

NOUN = Section(
    "noun",
    Key("one", TextType(limits.NAME_CHARS), "The singular and the plural.", required=True),
    Key("many", TextType(limits.NAME_CHARS), "The singular and the plural."),
    Key("article", EnumType(("a", "an")), "$options."),
)
_NOUN_DESCRIPTION = "Your noun for a guard, the player's figure or the loot."
WORDS = Section(
    "words", *(Key(name, UnionType(TextType(), NOUN), _NOUN_DESCRIPTION) for name in ("guard", "player", "loot"))
)
LOCALE_KEYS = (
    Key(
        "language",
        TextType(),
        "`en`, `de`, or a catalogue's language, such as `pt-BR`. The default is the catalogue's, or else `en`.",
    ),
    Key(
        "wording",
        UnionType(TextType(), MappingType(TextType())),
        "A [catalogue](#catalogues) beside the spec, or one per language, as in `{fr: french.po, de: german.po}`.",
    ),
    Key("words", WORDS, "[Your own nouns](#renaming)."),
)

# The top level

_DESTINATIONS = MappingType(UnionType(NameListType(), DESTINATION))
_ROOMS = UnionType(EnumType(("auto",)), MappingType(UnionType(NameListType(), ROOM)))
_FONTS = UnionType(FONT_LIST, card_keys.FONTS)
_CUSTOM_RULES_DESCRIPTION = "Your own [rules and tokens](cards.md#rules-and-tokens-of-your-own)."
_CUSTOM_PAGE_DESCRIPTION = "[Your own page](pages.md), in Markdown."
TOP_LEVEL = Section(
    "top",
    *list_keys(Metadata),
    Key("nodes", MappingType(UnionType(PointType(), NODE)), "The map's [nodes](#nodes)."),
    Key("paths", ListType(UnionType(_EDGE_SHORTHAND, EDGE)), "The [paths](#paths) between nodes."),
    Key("hex", HEX, "A [hex board](hexes.md), which needs no `paths`."),
    _TILES_KEY,
    Key("patrols", _PATROLS, "The guards' [walks](#patrols-and-destinations)."),
    Key("destinations", _DESTINATIONS, "Colours with arrows but no guard."),
    Key(
        "cameras",
        MappingType(UnionType(CAMERA.keys[0].value_type, CAMERA)),
        "A mission's [cameras](missions.md#cameras).",
    ),
    Key("mission", MISSION, "A [mission](missions.md)."),
    Key("rooms", _ROOMS, "A [floor plan](places.md)."),
    Key("floors", MappingType(NameListType()), "A [floor plan](places.md)."),
    Key("rules", RULES, "The game's [numbers](#rules)."),
    Key("decks", _DECKS, "[Guard decks](rules.md#decks) and [custom decks](cards.md)."),
    Key("automa", AUTOMA, "An [automa](automa.md)."),
    Key("font", _FONTS, "Your own [fonts](card-text.md#fonts).", often_misplaced_in=("automa", "custom deck")),
    Key("icons", MappingType(TextType()), "Your own [icons](card-text.md).", often_misplaced_in=("automa",)),
    Key("chapters", MappingType(CHAPTER), _CUSTOM_RULES_DESCRIPTION),
    Key("tokens", MappingType(TOKEN_COUNT), _CUSTOM_RULES_DESCRIPTION, often_misplaced_in=("automa",)),
    Key("print", PRINT, "[Paper, card sizes and backs](printing.md)."),
    Key("layout", EnumType(("auto", "exact")), "Whether [nodes may move](layout.md)."),
    Key("scale", PositiveLengthType(), "The size of one unit of position."),
    Key("theme", UnionType(THEME_NAME, THEME), "The board's [looks](layout.md#themes)."),
    Key("background", UnionType(TextType(), BACKGROUND), "A picture under the board."),
    Key("missions", ListType(TextType(), 1), "A [campaign](campaigns.md)."),
    Key("cover", UnionType(TextType(), COVER), "The [cover's picture](pages.md#the-cover)."),
    Key("story", TextType(limits.PAGE_CHARS), _CUSTOM_PAGE_DESCRIPTION),
    Key("credits", TextType(limits.PAGE_CHARS), _CUSTOM_PAGE_DESCRIPTION),
    Key("contents", ListType(TextType(), 1), "[What prints](pages.md), in order."),
    Key("rulebook", ListType(TextType(), 1), "[What prints](pages.md), in order."),
    *LOCALE_KEYS,
    Key("format", IntegerType(1, SPEC_FORMAT_VERSION), "The spec format's version, $maximum, which is optional."),
)


@cache
def list_sections() -> list[Section]:
    return list(dict.fromkeys(_iter_sections(TOP_LEVEL)))


def _iter_sections(*value_types: ValueType) -> Iterator[Section]:
    for value_type in value_types:
        match value_type:
            case Section():
                yield value_type
                yield from _iter_sections(*(key.value_type for key in value_type.keys))
            case UnionType():
                yield from _iter_sections(*value_type.options)
            case MappingType():
                yield from _iter_sections(value_type.value_type, *value_type.overrides.values())
            case ListType():
                yield from _iter_sections(value_type.item_type)


def find_misplaced_key_hint(wrong_section: Section, name: str) -> str | None:
    """Return a hint of where the key `name` belongs, if it is often misplaced in `wrong_section`."""
    for section in list_sections():
        if name in section.key_names:
            wrong_sections = section.get_key(name).often_misplaced_in
            if wrong_section.name in (section.often_misplaced_in if wrong_sections is None else wrong_sections):
                return "at the top level" if section is TOP_LEVEL else f"under `{section.name}:`"
    return None

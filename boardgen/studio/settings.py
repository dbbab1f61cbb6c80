"""Describes the spec keys in the settings panel, each with a form control that suits its type."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from boardgen.diagnostics import limits
from boardgen.model.declarations import Key, remove_links
from boardgen.model.game import Game
from boardgen.model.locale import BUNDLED_LANGUAGES
from boardgen.model.print_settings import CARD_SIZES, PAPER_SIZES
from boardgen.model.theme import THEMES
from boardgen.model.value_types import BooleanType, EnumType, IntegerType, TextType, ValueType
from boardgen.spec.schema import keys
from boardgen.spec.schema.descriptions import format_default, format_description
from boardgen.spec.schema.reader import is_empty
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, YamlNode
from boardgen.studio import messages
from boardgen.studio.spec_sources import SpecSource

_SECTIONS = {"": keys.TOP_LEVEL, "rules": keys.RULES, "mission": keys.MISSION, "print": keys.PRINT, "hex": keys.HEX}
_MAP_PREFIXES = ("rules.", "mission.", "hex.", "layout", "rooms", "print.node", "print.board")
_NODE_BOARD_IDS = ("layout", "rules.metric", "print.node")
_CAMPAIGN_PREFIXES = ("author", "version", "intro", "language", "print.")


@dataclass(frozen=True)
class Setting:
    id: str  # the dotted key path
    label: str
    default: str = ""  # overrides the declared default
    options: Sequence[str] = ()  # for a type that has no options of its own
    checked_value: str = ""  # if set, the control is a checkbox that writes this value
    help_text: str = ""  # overrides the schema's description

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(self.id.split("."))

    @property
    def schema_field(self) -> Key:
        section, _, name = self.id.rpartition(".")
        return _SECTIONS[section].get_key(name)

    @property
    def affects_gameplay(self) -> bool:
        return self.id.startswith(("rules.", "mission.", "hex."))


SETTING_GROUPS = {
    "The mission": (
        Setting("title", "Title"),
        Setting("theme", "Theme", "clean", tuple(THEMES)),
        Setting("mission.brief", "Briefing"),
        Setting("mission.goals", "Goals needed", options=("any", "all", "2", "3")),
        Setting("mission.rounds", "Round limit", "none"),
        Setting("mission.setups", "More set-ups", checked_value="auto"),
    ),
    "Rules": (
        Setting("rules.vision", "Guards see", help_text="How far: the sum of the paths' lengths, or a count of hexes."),
        Setting("rules.lives", "Lives"),
        Setting("rules.countdown", "Alerts last"),
        Setting("rules.coins", "Coins"),
        Setting("rules.hearing", "Guards hear"),
        Setting("rules.play", "Played with"),
        Setting("rules.metric", "Arrows go by"),
        Setting("hex.orientation", "Hexes point", help_text="This changes which hexes touch."),
        Setting("hex.arrows", "Print arrows", help_text="A hex board needs them to have a proof."),
    ),
    "Looks": (
        Setting(
            "rooms", "Automatic rooms", checked_value="auto", help_text="boardgen proposes rooms until you gather one."
        ),
        Setting(
            "layout",
            "Print as drawn",
            checked_value="exact",
            help_text="Otherwise the board is squeezed to save paper.",
        ),
        Setting("hex.size", "Hex size"),
        Setting("print.node", "Node size"),
    ),
    "Printing": (
        Setting("print.paper", "Paper", options=tuple(PAPER_SIZES), help_text="Universal fits both A4 and Letter."),
        Setting("print.card", "Cards", options=tuple(CARD_SIZES)),
        Setting("print.duplex", "Card backs"),
        Setting("print.low_ink", "Low ink", help_text="Outlines and symbols, to spare ink."),
        Setting("print.board", "Board size", "as needed", help_text="A size to fill, such as a3 or 500mm x 500mm."),
        Setting("print.margin", "Margin"),
        Setting("print.bleed", "Bleed"),
        Setting("print.gap", "Gap between cards"),
    ),
    "The cover": (
        Setting("author", "Author"),
        Setting("version", "Version"),
        Setting("intro", "Introduction"),
        Setting("language", "Language", "en", ("en", *BUNDLED_LANGUAGES), help_text="Of the printed rules."),
    ),
}
SETTINGS = {setting.id: setting for group in SETTING_GROUPS.values() for setting in group}


def serialize_settings(sources: Mapping[str, SpecSource], mission_name: str) -> list[messages.SettingGroup]:
    groups: Iterator[messages.SettingGroup] = (
        {"title": title, "settings": list(_serialize_group(group, sources, mission_name))}
        for title, group in SETTING_GROUPS.items()
    )
    return [group for group in groups if group["settings"]]


def _serialize_group(
    group: Sequence[Setting], sources: Mapping[str, SpecSource], mission_name: str
) -> Iterator[messages.Setting]:
    source = sources[mission_name]
    for setting in group:
        if not source.parsed or not _is_applicable(setting, source.parsed.game, source.has_canvas):
            continue
        owner_name = _find_owning_mission(setting, sources, mission_name)
        owner_spec = sources[owner_name].parsed
        value = _get_yaml_value(owner_spec.top_fields, setting.keys) if owner_spec else None
        if setting.id == "theme" and isinstance(value, MappingNode):
            value = _get_yaml_value({"theme": value}, ("theme", "base"))
        if setting.checked_value and isinstance(value, MappingNode) and value.pairs:
            continue  # the checkbox would overwrite the designer's own rooms or set-ups
        text = value.text.strip() if isinstance(value, ScalarNode) else "as written" if value else ""
        default = _get_default(setting, source.parsed.game)
        base: messages.SettingBase = {
            "id": setting.id,
            "mission": owner_name,
            "label": setting.label,
            "about": setting.help_text or remove_links(format_description(setting.schema_field)).replace("`", ""),
            "value": text,
            "usual": default,
        }
        yield _add_control(base, setting, setting.schema_field.value_type, text)


def _get_default(setting: Setting, game: Game) -> str:
    """Return the value of `setting` if the spec omits it. A rule's default depends on board and campaign."""
    key = setting.schema_field
    if setting.id.startswith("rules."):
        return str(getattr(game.rules, key.attribute))
    return setting.default or ("" if isinstance(key.value_type, BooleanType) else format_default(key).strip("`"))


def _is_applicable(setting: Setting, game: Game, has_canvas: bool) -> bool:
    if not has_canvas:
        return not setting.id.startswith(_MAP_PREFIXES)
    if setting.id == "layout" and game.map.background:
        return False
    return setting.id not in _NODE_BOARD_IDS if game.map.hex_map else not setting.id.startswith("hex.")


def _find_owning_mission(setting: Setting, sources: Mapping[str, SpecSource], mission_name: str) -> str:
    """Return the name of the mission whose file holds `setting`, or "" for the root spec."""
    root_spec = sources[""].parsed
    if setting.id.startswith("rules."):
        return "" if root_spec and _get_yaml_value(root_spec.top_fields, setting.keys) else mission_name
    is_shared = setting.id.startswith(_CAMPAIGN_PREFIXES) and not setting.id.startswith(_MAP_PREFIXES)
    return "" if is_shared else mission_name


def _get_yaml_value(root: Mapping[str, YamlNode], keys: Sequence[str]) -> YamlNode | None:
    value = root.get(keys[0])
    for name in keys[1:]:
        pairs = value.pairs if isinstance(value, MappingNode) else []
        value = next((child for key, child in pairs if isinstance(key, ScalarNode) and key.text == name), None)
    return None if value is None or is_empty(value) else value


def _add_control(base: messages.SettingBase, setting: Setting, value_type: ValueType, text: str) -> messages.Setting:
    if setting.checked_value:
        return {**base, "control": "tick", "is_ticked": text.lower() == setting.checked_value}
    if isinstance(value_type, BooleanType):
        return {**base, "control": "tick", "is_ticked": text.lower() in ("true", "yes")}
    if options := setting.options or (value_type.options if isinstance(value_type, EnumType) else ()):
        return {**base, "control": "list", "options": list(options)}
    if isinstance(value_type, IntegerType):
        return {**base, "control": "number", "range": (value_type.minimum, value_type.maximum)}
    is_long = isinstance(value_type, TextType) and value_type.max_length > limits.LINE_CHARS
    return {**base, "control": "paragraphs" if is_long else "text"}

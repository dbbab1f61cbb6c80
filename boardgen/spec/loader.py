"""Parses one spec file by running each section's reader. It runs no search, and does not load a campaign's missions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from boardgen.diagnostics.errors import SourceLocation, SpecError, format_list, make_spec_error, validate_board_side
from boardgen.files.file_resolver import FileResolver
from boardgen.model.font_face import FontStack
from boardgen.model.game import Game, Metadata
from boardgen.model.guard_cards import GUARD_DECKS
from boardgen.model.locale import ENGLISH_LOCALE, Locale
from boardgen.model.map import Map, Patrol
from boardgen.model.mission import Mission, RuleSettings
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes, read_key, read_section
from boardgen.spec.schema.reader import SpecReader, describe_value, find_closest_match, is_empty
from boardgen.spec.sections.campaign import merge_campaign_rules, reject_map_keys
from boardgen.spec.sections.custom_components import read_custom_components
from boardgen.spec.sections.fonts import CardFonts, read_card_fonts
from boardgen.spec.sections.locale_settings import LocaleOptions, read_locale
from boardgen.spec.sections.map.auto_patrols import PatrolRequest, read_patrol_request
from boardgen.spec.sections.map.background import read_background
from boardgen.spec.sections.map.hex_edges import read_hex_edges, validate_sentry_facing
from boardgen.spec.sections.map.hex_map import HexNodeMap, read_hex_map, read_hex_settings
from boardgen.spec.sections.map.node_map import NodeMap, read_node_map
from boardgen.spec.sections.map.patrols import assign_appearances, is_proposal_request, read_patrols
from boardgen.spec.sections.map.rooms import read_rooms_and_floors
from boardgen.spec.sections.map.tile_set import build_arena_game, read_tile_count, read_tile_set
from boardgen.spec.sections.mission import read_mission_sections
from boardgen.spec.sections.pages.contents import read_pages
from boardgen.spec.sections.settings import read_guard_decks, read_print_settings, read_rule_settings
from boardgen.spec.sections.theme import read_theme
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, YamlNode, parse_document
from boardgen.typography.fonts import text_metrics
from boardgen.typography.fonts.text_metrics import find_unprintable_characters

_MAX_FORMAT_VERSION = 999  # so that a newer format gets an upgrade message, not a range error
_MAP_KEYS = {"nodes", "paths", "patrols", "destinations", "cameras", "mission", "rooms", "floors"}
_KEYS_REQUIRING_GRID = ("nodes", "paths", "destinations", "walls", "doors", "cameras", "mission", "rooms", "floors")
_UNSUPPORTED_HEX_KEY_HINTS = {
    "layout": "its grid places every hex",
    "scale": "set `size` under `hex:`",
    "background": "use a `theme`",
}


@dataclass(frozen=True)
class ParsedSpec:
    """A parsed spec, before `complete_game`. `reader` holds the errors that were reported so far."""

    game: Game
    reader: SpecReader
    top_fields: dict[str, YamlNode]
    fonts: FontStack  # the fonts that the spec's text is validated against
    patrol_request: PatrolRequest | None
    guard_deck_entries: list[tuple[str, SourceLocation, YamlNode]]
    tile_count: int | None


def parse_spec(
    path: Path,
    data: bytes | None,
    resolver: FileResolver,
    campaign: ParsedSpec | None = None,
    locale_options: LocaleOptions | None = None,
) -> ParsedSpec:
    """Parse the file `path`, or `data` if given. Raises SpecError only for a fatal error.

    A mission inherits the rules and fonts of `campaign`. Without `locale_options`, no catalog is read.
    """
    reader = SpecReader()
    top_fields = _read_top_fields(reader, path, data, campaign.top_fields if campaign else None)
    # Fonts are read first, since they determine which text is printable.
    card_fonts = read_card_fonts(reader, top_fields.get("font"), resolver)
    with text_metrics.use_fonts((*card_fonts.body, *card_fonts.title, *(campaign.fonts if campaign else ()))):
        locale = ENGLISH_LOCALE
        if locale_options:
            locale = read_locale(reader, top_fields, resolver, SourceLocation(str(path)), locale_options)
        return _read_sections(reader, top_fields, path, resolver, card_fonts, locale)


def complete_game(spec: ParsedSpec, proposed_patrols: Sequence[Patrol] = ()) -> Game:
    """Return the game with `proposed_patrols`, and with the guard decks and tile set that depend on its patrols."""
    game, reader = spec.game, spec.reader
    if spec.patrol_request:
        patrols = assign_appearances(reader, [*proposed_patrols, *game.colors.values()])
        game = game.replace_map(patrols_by_color={patrol.name: patrol for patrol in patrols}, has_proposed_patrols=True)
    game = game.replace_mission(deck_settings=read_guard_decks(reader, spec.guard_deck_entries, len(game.map.patrols)))
    if game.map.hex_map and spec.tile_count and not reader.problems:
        return replace(game, arena=build_arena_game(game, game.map.hex_map, spec.tile_count))
    return game


def _read_top_fields(
    reader: SpecReader, path: Path, data: bytes | None, campaign_fields: Mapping[str, YamlNode] | None
) -> dict[str, YamlNode]:
    root = parse_document(path, data)
    if not isinstance(root, MappingNode):
        raise make_spec_error(
            root.location, f"a spec has keys such as `paths:` and `patrols:`, but this is {describe_value(root)}"
        )
    top_fields = read_section(reader, keys.TOP_LEVEL, root, "the spec")
    if "hex" not in top_fields and _has_misspelled_hex_key(root):
        raise SpecError(reader.problems)  # reading it as a node board would give spurious errors
    if campaign_fields is not None and "missions" in top_fields:
        raise make_spec_error(
            top_fields["missions"].location, "a campaign cannot be a mission; list its missions instead"
        )
    if "missions" in top_fields:
        reject_map_keys(reader, top_fields)
    if campaign_fields and (
        merged_rules := merge_campaign_rules(top_fields.get("rules"), campaign_fields.get("rules"))
    ):
        top_fields["rules"] = merged_rules
    return top_fields


def _has_misspelled_hex_key(root: MappingNode) -> bool:
    known_names = keys.TOP_LEVEL.key_names
    key_names = [key.text for key, _ in root.pairs[: len(known_names)] if isinstance(key, ScalarNode)]
    return any(find_closest_match(name, known_names) == "hex" for name in key_names if name not in known_names)


def _read_sections(
    reader: SpecReader,
    top_fields: dict[str, YamlNode],
    path: Path,
    resolver: FileResolver,
    card_fonts: CardFonts,
    locale: Locale,
) -> ParsedSpec:
    file_location = SourceLocation(str(path))
    spec_format = reader.read_integer(top_fields.get("format"), "format", 1, _MAX_FORMAT_VERSION)
    if spec_format and spec_format > keys.SPEC_FORMAT_VERSION:
        raise make_spec_error(
            top_fields["format"].location, f"this boardgen reads spec format {keys.SPEC_FORMAT_VERSION}; upgrade it"
        )
    is_hex_board = "hex" in top_fields or "tiles" in top_fields
    rules = read_rule_settings(reader, top_fields.get("rules"), is_hex_board)
    deck_entries = reader.read_entries(top_fields.get("decks"), "decks", "items: {cards: items.csv}")
    guard_deck_entries = [
        entry for entry in deck_entries if entry[0] in GUARD_DECKS and _is_guard_deck_config(entry[2], top_fields)
    ]
    custom_deck_entries = [entry for entry in deck_entries if entry not in guard_deck_entries]
    hex_map = None
    tile_count = None
    node_map = NodeMap({}, [], is_complete=True)
    patrols: dict[str, Patrol] = {}
    if is_hex_board:
        node_map, patrols, tile_count = _read_hex_board(reader, top_fields, file_location, rules)
        hex_map = node_map.grid
    elif top_fields.keys() & _MAP_KEYS or not (custom_deck_entries or top_fields.keys() & {"automa", "missions"}):
        node_map = read_node_map(reader, top_fields, file_location)
        patrols = read_patrols(reader, top_fields, file_location, node_map, rules.metric)
    has_guards = _has_guards(patrols, top_fields)
    theme = read_theme(reader, top_fields.get("theme"))
    is_exact_layout = _read_exact_layout(reader, top_fields, node_map)
    default_title = "Untitled" if find_unprintable_characters(path.stem) else path.stem
    metadata = replace(Metadata(default_title), **read_attributes(reader, keys.TOP_LEVEL, top_fields))
    print_settings = read_print_settings(reader, top_fields.get("print"))
    game_map = Map(
        file_location,
        node_map.nodes,
        tuple(node_map.edges),
        patrols,
        hex_map=hex_map,
        has_exact_layout=is_exact_layout,
        scale=read_key(reader, keys.TOP_LEVEL, top_fields, "scale"),
        background=read_background(reader, top_fields.get("background"), resolver),
        has_measured_lengths=node_map.has_derived_lengths,
    )
    custom_content = read_custom_components(
        reader, top_fields, custom_deck_entries, resolver, card_fonts, tuple(patrols), has_guards
    )
    has_tile_set = bool(hex_map and (hex_map.is_modular or tile_count))
    mission = Mission(game_map, rules, has_automa=bool(custom_content.automa), has_tile_set=has_tile_set)
    print_location = top_fields["print"].location if "print" in top_fields else file_location
    pages = read_pages(reader, top_fields, resolver, custom_content.chapters)
    game = Game(metadata, mission, theme, print_settings, print_location, locale, pages, custom_content)
    fixed_positions = [
        node.position
        for node in game.nodes.values()
        if node.position is not None and (is_exact_layout or node.is_pinned)
    ]
    if game.map.scale and fixed_positions and not reader.problems:
        validate_board_side(
            top_fields["scale"].location,
            _compute_longest_side(fixed_positions) * game.map.scale,
            "set a smaller `scale`",
        )
    patrol_request = None
    if not game_map.topology.is_modular:
        game = read_mission_sections(reader, game, top_fields, node_map)
        game = read_rooms_and_floors(reader, game, top_fields, node_map)
        patrol_request = read_patrol_request(reader, game.map, top_fields.get("patrols"))
    fonts = text_metrics.get_custom_fonts()
    return ParsedSpec(game, reader, top_fields, fonts, patrol_request, guard_deck_entries, tile_count)


def _has_guards(patrols: dict[str, Patrol], top_fields: dict[str, YamlNode]) -> bool:
    return any(patrol.guard_count for patrol in patrols.values()) or is_proposal_request(top_fields.get("patrols"))


def _read_exact_layout(reader: SpecReader, top_fields: dict[str, YamlNode], node_map: NodeMap) -> bool:
    """Return whether the layout is exact (no node moves), and report conflicting settings."""
    layout = read_key(reader, keys.TOP_LEVEL, top_fields, "layout")
    is_exact: bool = layout == "exact" or (layout is None and "background" in top_fields)
    if layout == "auto" and "background" in top_fields:
        reader.add_error(top_fields["layout"].location, "nodes must stay put on a background; write `layout: exact`")
    unpositioned_nodes = [node for node in node_map.nodes.values() if node.position is None]
    if is_exact and unpositioned_nodes:
        names = format_list([node.name for node in unpositioned_nodes])
        reader.add_error(unpositioned_nodes[0].location, f"an exact layout needs a position for {names}; add [x, y]")
    has_pins = any(node.is_pinned for node in node_map.nodes.values())
    if "scale" in top_fields and not is_exact and not has_pins:
        message = "`scale` needs `layout: exact` or pinned nodes; add one, or remove it"
        reader.add_error(top_fields["scale"].location, message)
    return is_exact


def _compute_longest_side(positions: list[complex]) -> float:
    xs = [position.real for position in positions]
    ys = [position.imag for position in positions]
    return max(max(xs) - min(xs), max(ys) - min(ys))


def _is_guard_deck_config(deck: YamlNode, top_fields: dict[str, YamlNode]) -> bool:
    """Return whether `deck` configures a guard deck. With no guards, it may be a custom deck."""
    if not top_fields.keys() & {"hex", "tiles", *_MAP_KEYS}:
        return False
    if top_fields.keys() & {"patrols", "tiles"}:
        return True
    if isinstance(deck, MappingNode):
        return not any(isinstance(key, ScalarNode) and key.text == "cards" for key, _ in deck.pairs)
    return is_empty(deck)


def _read_hex_board(
    reader: SpecReader, top_fields: dict[str, YamlNode], file_location: SourceLocation, rules: RuleSettings
) -> tuple[HexNodeMap, dict[str, Patrol], int | None]:
    """Return the map, its patrols, and the tile count of any modular set that accompanies a grid."""
    for key, hint in _UNSUPPORTED_HEX_KEY_HINTS.items():
        if key in top_fields:
            reader.add_error(top_fields.pop(key).location, f"a hex board has no `{key}`; {hint}")
    hex_fields = read_section(reader, keys.HEX, top_fields.get("hex"))
    if "tiles" in top_fields and "tiles" in hex_fields:
        reader.add_error(hex_fields["tiles"].location, "`tiles` is given twice; keep one")
    tiles_value = top_fields.get("tiles", hex_fields.get("tiles"))
    if "grid" in hex_fields:
        node_map = read_hex_edges(reader, top_fields.get("paths"), read_hex_map(reader, hex_fields, top_fields))
        if rules.play == "arrows":
            if "arrows" in hex_fields and not node_map.grid.has_arrows:
                reader.add_error(
                    hex_fields["arrows"].location, "`play: arrows` needs the arrows; remove `arrows: false`"
                )
            node_map = replace(node_map, grid=replace(node_map.grid, has_arrows=True))
        patrols = read_patrols(reader, top_fields, file_location, node_map, "length")
        validate_sentry_facing(reader, patrols, node_map)
        if tiles_value and not _has_guards(patrols, top_fields):
            reader.add_error(
                tiles_value.location, "a set takes its colours from the patrols; add some, or remove `tiles`"
            )
        tile_count = read_tile_count(reader, tiles_value) if tiles_value else None
        return node_map, patrols, tile_count
    if tiles_value is None:
        reader.add_error(
            top_fields["hex"].location, "`hex` needs a `grid: |` of rows, or `tiles: {count: 24}` for a set"
        )
        raise SpecError(reader.problems)
    hex_settings = read_hex_settings(reader, hex_fields)
    for key, value in (top_fields | hex_fields).items():
        if key in _KEYS_REQUIRING_GRID or (key == "arrows" and hex_settings.has_arrows):
            reader.add_error(value.location, f"`{key}` needs a `grid`, since players lay a set as they like")
    if rules.play == "arrows":
        reader.add_error(
            top_fields["rules"].location, "`play: arrows` needs a `grid`, since a set of tiles has no arrows"
        )
    node_map, patrols = read_tile_set(reader, tiles_value, top_fields.get("patrols"), hex_settings)
    return node_map, patrols, None

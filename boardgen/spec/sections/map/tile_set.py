"""Reads the spec's `tiles:`, a modular hex tile set, as an arena: one sample layout of its tiles."""

from dataclasses import replace
from itertools import combinations

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.geometry.hexes import compute_hex_distance
from boardgen.model.game import Game
from boardgen.model.map import Patrol
from boardgen.model.mission import MissionSettings
from boardgen.model.topology import HexMap, PatrolBranch
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_key, read_section_or_shorthand
from boardgen.spec.schema.reader import SpecReader, is_empty
from boardgen.spec.sections.map.arena_generator import Arena, generate_arena
from boardgen.spec.sections.map.hex_map import HexNodeMap, build_hex_node_map
from boardgen.spec.sections.map.patrols import assign_appearances, read_patrol_options
from boardgen.spec.yaml.parser import ScalarNode, SequenceNode, YamlNode

_DEFAULT_TILE_COUNT = 24
_DEFAULT_COLOR_NAMES = ("red", "blue", "yellow", "green", "purple", "orange")


def read_tile_count(reader: SpecReader, value: YamlNode) -> int:
    if is_empty(value):
        return _DEFAULT_TILE_COUNT
    fields = read_section_or_shorthand(reader, keys.TILES, value)
    return read_key(reader, keys.TILES, fields, "count") or _DEFAULT_TILE_COUNT


def read_tile_set(
    reader: SpecReader, tiles_value: YamlNode, patrols_value: YamlNode | None, hex_settings: HexMap
) -> tuple[HexNodeMap, dict[str, Patrol]]:
    """Read a tile set that has no grid. `patrols_value` gives only the colors, and no routes."""
    tile_count = read_tile_count(reader, tiles_value)
    patrols = _read_tile_patrols(reader, patrols_value, tiles_value.location, tile_count)
    arena = generate_arena(tile_count, len(patrols))
    if len(arena.loops) < len(patrols):
        reader.add_error(
            tiles_value.location,
            f"{tile_count} tiles hold {len(arena.loops)} closed patrols, not {len(patrols)}; "
            "raise `count`, or use fewer colours",
        )
    for patrol, loop in zip(patrols, arena.loops):
        if patrol.guard_count > len(loop):
            reader.add_error(patrol.location, f"patrol '{patrol.name}' has room for {len(loop)}; use fewer guards")
    return _arena_to_map(arena, patrols, hex_settings, tiles_value.location)


def build_arena_game(game: Game, hex_settings: HexMap, tile_count: int) -> Game:
    """Return the tile set that accompanies the fixed board of `game`, in its first patrols' colors."""
    patrols = [replace(patrol, guard_count=1) for patrol in game.map.patrols[: _get_default_patrol_count(tile_count)]]
    node_map, placed_patrols = _arena_to_map(
        generate_arena(tile_count, len(patrols)), patrols, hex_settings, game.location
    )
    base_game = game.replace_mission(settings=MissionSettings()).replace_map(cameras=(), rooms=())
    return base_game.replace_map(
        nodes=node_map.nodes, edges=tuple(node_map.edges), patrols_by_color=placed_patrols, hex_map=node_map.grid
    )


def _get_default_patrol_count(tile_count: int) -> int:
    return 1 + sum(tile_count >= threshold for threshold in (10, 32, 60))


def _read_tile_patrols(
    reader: SpecReader, value: YamlNode | None, location: SourceLocation, tile_count: int
) -> list[Patrol]:
    entries: list[tuple[str, SourceLocation, YamlNode]]
    if value is None or isinstance(value, ScalarNode):
        requested_count = None
        if value and not is_empty(value) and value.text.strip().lower() != "auto":
            requested_count = reader.read_integer(value, "with no grid, patrols", 1, len(_DEFAULT_COLOR_NAMES))
        names = _DEFAULT_COLOR_NAMES[: requested_count or _get_default_patrol_count(tile_count)]
        entries = [(name, location, SequenceNode(location)) for name in names]
    elif isinstance(value, SequenceNode):
        locations_by_name = {reader.read_name(item, "a colour"): item.location for item in value.items}
        entries = [
            (name, entry_location, SequenceNode(entry_location))
            for name, entry_location in locations_by_name.items()
            if name
        ]
    else:
        entries = reader.read_entries(value, "patrols", "red: {guards: 2}")
    if not entries:
        return _read_tile_patrols(reader, None, location, tile_count)
    reader.enforce_limit(location, len(entries), limits.COLORS, "colours")
    patrols = []
    for name, entry_location, body in entries:
        if isinstance(body, SequenceNode) and body.items:
            reader.add_error(body.location, f"with no grid, players lay '{name}' themselves; add a grid, or write []")
        fields = {}
        if not isinstance(body, SequenceNode):
            fields = reader.read_fields(body, name, keys.PATROL.list_names_except(*keys.ROUTE_KEY_NAMES))
        patrol = Patrol(name, "", "", "loop", (), 1, entry_location)
        patrols.append(read_patrol_options(reader, keys.HEX_PATROL, fields, patrol))
    return assign_appearances(reader, patrols)


def _arena_to_map(
    arena: Arena, patrols: list[Patrol], hex_settings: HexMap, location: SourceLocation
) -> tuple[HexNodeMap, dict[str, Patrol]]:
    name_by_cell = {cell: f"#{number}" for number, cell in enumerate(arena.cells, 1)}
    grid = HexMap(
        hex_settings.size,
        hex_settings.orientation,
        cells={name: cell for cell, name in name_by_cell.items()},
        terrain={name: "wall" if cell in arena.walls else "floor" for cell, name in name_by_cell.items()},
        branches=tuple(
            PatrolBranch(patrols[patrol].name, tuple(map(name_by_cell.__getitem__, spur)))
            for patrol, spur in arena.spurs
        ),
        is_modular=True,
        missing_tile_kinds=arena.find_missing_kinds(),
    )
    node_map = build_hex_node_map(grid, dict.fromkeys(grid.cells, location))
    floor_cells = [cell for cell in arena.cells if cell not in arena.walls]
    start_cell, goal_cell = max(
        combinations(floor_cells, 2),
        key=lambda pair: compute_hex_distance(pair[0] - pair[1]) - 2 * len(arena.lines_by_cell.keys() & pair),
    )
    node_map.nodes[name_by_cell[start_cell]] = replace(node_map.nodes[name_by_cell[start_cell]], role="start")
    node_map.nodes[name_by_cell[goal_cell]] = replace(node_map.nodes[name_by_cell[goal_cell]], role="goal")
    placed_patrols = {}
    occupied_cells = {start_cell}
    for patrol, loop in zip(patrols, arena.loops):
        # Each guard starts on a free cell with no junction, far from the player.
        guard_start = max(
            loop,
            key=lambda candidate: (
                candidate not in occupied_cells,
                -len(arena.lines_by_cell[candidate]),
                compute_hex_distance(candidate - start_cell),
            ),
        )
        occupied_cells.add(guard_start)
        rotated_loop = loop[loop.index(guard_start) :] + loop[: loop.index(guard_start)]
        placed_patrols[patrol.name] = replace(
            patrol, kind="loop", nodes=tuple(name_by_cell[cell] for cell in rotated_loop)
        )
    return node_map, placed_patrols

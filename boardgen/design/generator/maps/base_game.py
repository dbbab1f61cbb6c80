"""Converts a `Building` to a `Game` with named rooms, a title and a briefing, but no guards."""

from collections.abc import Iterator, Sequence
from random import Random
from string import ascii_uppercase

from boardgen.design.generator.maps.building import Building
from boardgen.design.generator.maps.footprint import Area, Cell
from boardgen.design.generator.maps.venues import Venue, get_venue, split_word_list
from boardgen.design.generator.search.constraints import OPEN_EDGE_LENGTHS, SearchConstraints
from boardgen.diagnostics.errors import SourceLocation, format_list
from boardgen.model.edits import update_node
from boardgen.model.game import Game, Metadata
from boardgen.model.map import Edge, Map, Node, NodeRole
from boardgen.model.mission import Mission, MissionSettings, RuleSettings
from boardgen.model.print_settings import PrintSettings
from boardgen.model.rooms import Room
from boardgen.model.theme import THEMES

DOOR_LENGTH = 2
_NO_LOCATION = SourceLocation("")
_LETTERS = [letter for letter in ascii_uppercase if letter not in "IO"]  # I and O look like digits


def shuffle_word_list(word_list: str, rng: Random) -> list[str]:
    words = split_word_list(word_list)
    return rng.sample(words, len(words))


def build_base_game(
    building: Building, theme: str, rng: Random, used_titles: Sequence[str]
) -> tuple[Game, SearchConstraints]:
    """Return the game for `building`, with positions in grid cells, and its search constraints."""
    venue = get_venue(theme)
    areas = building.areas
    room_entries = [title.partition(": ") for title in _iter_room_names(building, venue, rng)]
    name_by_cell = _make_node_names(areas, [name for name, _, _ in room_entries])
    rooms = [
        Room(name, tuple(name_by_cell[cell] for cell in _sort_cells_by_row(area)), area.is_outdoor)
        for (name, _, _), area in zip(room_entries, areas)
    ]
    loot_names = shuffle_word_list(venue.loot, rng)[: len(building.goals)]
    role_and_label_by_cell: dict[Cell, tuple[NodeRole, str]] = {
        building.start: ("start", room_entries[0][2]),
        building.exit: ("exit", room_entries[1][2]),
    }
    for cell, loot_name in zip(building.goals, loot_names):
        role_and_label_by_cell[cell] = ("goal", loot_name.capitalize())
    left = min(x for x, _ in name_by_cell)
    top = min(y for _, y in name_by_cell)
    nodes = {}
    for cell, name in name_by_cell.items():
        role, label = role_and_label_by_cell.get(cell, (None, ""))
        nodes[name] = Node(name, _NO_LOCATION, complex(cell[0] - left, cell[1] - top), label, role)
    edges = [
        Edge(name_by_cell[start_cell], name_by_cell[end_cell], rng.choice(OPEN_EDGE_LENGTHS))
        for start_cell, end_cell in building.open_edges
    ]
    edges += [
        Edge(name_by_cell[start_cell], name_by_cell[end_cell], DOOR_LENGTH, kind="door")
        for start_cell, end_cell in building.doors
    ]
    unused_names = [
        name for name in split_word_list(venue.venue_names) if not any(name in title for title in used_titles)
    ]
    title = rng.choice(split_word_list(venue.title_templates)).format(rng.choice(unused_names))
    game_map = Map(_NO_LOCATION, nodes, tuple(edges), rooms=tuple(rooms), has_exact_layout=True)
    settings = MissionSettings(goals_needed=len(loot_names), briefing=_make_briefing(game_map, venue, loot_names, rng))
    vent_candidates = [
        (name_by_cell[start_cell], name_by_cell[end_cell]) for start_cell, end_cell in building.vent_candidates
    ]
    key_nodes = [name_by_cell[cell] for area in areas if area.kind == "room" for cell in area.cells]
    goal_nodes = [name_by_cell[cell] for cell in building.goals]
    constraints = SearchConstraints(
        vent_candidates, shuffle_word_list(venue.keys, rng), key_nodes, goal_nodes, can_set_lengths=True
    )
    mission = Mission(game_map, RuleSettings(play="arrows"), settings, has_mission_keys=True)
    return Game(Metadata(title), mission, THEMES[theme], PrintSettings(), _NO_LOCATION), constraints


def _iter_room_names(building: Building, venue: Venue, rng: Random) -> Iterator[str]:
    large_room_names = shuffle_word_list(venue.large_rooms, rng)
    small_room_names = shuffle_word_list(venue.small_rooms, rng)
    vault_names = shuffle_word_list(venue.vaults, rng)
    names_by_kind = {
        "corridor": split_word_list(venue.corridors)[::-1],
        "front": shuffle_word_list(venue.front_areas, rng),
        "back": shuffle_word_list(venue.back_areas, rng),
        "court": shuffle_word_list(venue.courtyards, rng),
    }
    for area in building.areas:
        if any(goal in area.cells for goal in building.goals):
            yield vault_names.pop()
        elif area.kind != "room":
            yield names_by_kind[area.kind].pop()
        elif len(area.cells) >= 4:
            yield (large_room_names or small_room_names).pop()
        else:
            yield (small_room_names or large_room_names).pop()


def _sort_cells_by_row(area: Area) -> list[Cell]:
    return sorted(area.cells, key=lambda cell: cell[::-1])


def _make_node_names(areas: list[Area], room_names: list[str]) -> dict[Cell, str]:
    """Name each cell with a letter from its room's name and a number, such as `K2`."""
    unused_letters = list(_LETTERS)
    name_by_cell = {}
    for area, room_name in zip(areas, room_names):
        initials = [word[0] for word in reversed(room_name.split()) if word != "Room"]
        letter = next(letter for letter in (*initials, *room_name.upper(), *unused_letters) if letter in unused_letters)
        unused_letters.remove(letter)
        for number, cell in enumerate(_sort_cells_by_row(area), 1):
            name_by_cell[cell] = f"{letter}{number}"
    return name_by_cell


def _make_briefing(game_map: Map, venue: Venue, loot_names: list[str], rng: Random) -> str:
    motive = rng.choice(split_word_list(venue.motive_templates, ";"))
    motive = motive.format(owner=rng.choice(split_word_list(venue.owners)), loot=f"the {loot_names[0]}")
    objectives = [
        f"the {game_map.nodes[node].label.lower()} from the {room.name}"
        for room in game_map.rooms
        for node in room.nodes
        if game_map.nodes[node].role == "goal"
    ]
    exit_verb = rng.choice(("leave", "slip away", "get out", "be gone"))
    return (
        f"{motive[0].upper()}{motive[1:]}. Take {format_list(objectives)}, "
        f"and {exit_verb} by the {game_map.rooms[1].name}."
    )


def label_hiding_places(mission: Mission, theme: str, rng: Random) -> Mission:
    venue = get_venue(theme)
    indoor_labels = shuffle_word_list(venue.hiding_places, rng)
    outdoor_labels = shuffle_word_list(venue.outdoor_hiding_places, rng)
    for room in mission.map.rooms:
        labels = outdoor_labels if room.is_outdoor else indoor_labels
        for name in room.nodes:
            if "hide" in mission.map.nodes[name].features and labels:
                mission = update_node(mission, name, label=labels.pop())
    return mission

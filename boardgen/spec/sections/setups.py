"""Reads a mission's `setups:`, which are its easy and hard starting configurations."""

from dataclasses import replace

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import format_list
from boardgen.model.game import Game
from boardgen.model.map import Patrol
from boardgen.model.mission import DIFFICULTIES, SETUP, SETUPS, Difficulty, MissionSettings, Setup
from boardgen.spec.schema.key_reader import read_attributes, read_section
from boardgen.spec.schema.reader import SpecReader, is_empty
from boardgen.spec.yaml.parser import ScalarNode, YamlNode


def read_setups(reader: SpecReader, game: Game, settings: MissionSettings, value: YamlNode | None) -> MissionSettings:
    if value is None or is_empty(value):
        return settings
    if game.rules.play == "cards" or not game.map.has_arrows:
        reader.add_error(
            value.location, "a set-up is proved by the arrow rules; give the mission those, or remove `setups`"
        )
    if isinstance(value, ScalarNode):
        if value.text.strip().lower() != "auto":
            reader.add_error(value.location, "setups are `auto`, or lines like `hard: {guards: {red: [A, C]}}`")
        return replace(settings, auto_setups=True)
    fields = read_section(reader, SETUPS, value, "setups")
    return replace(
        settings,
        setups=tuple(
            _read_setup(reader, game, difficulty, fields[difficulty])
            for difficulty in DIFFICULTIES
            if difficulty in fields
        ),
    )


def _read_setup(reader: SpecReader, game: Game, difficulty: Difficulty, value: YamlNode) -> Setup:
    description = f"the {difficulty} set-up"
    fields = read_section(reader, SETUP, value, description)
    if not fields:
        reader.add_error(value.location, f"{description} changes nothing; give it `guards`, `lives` or `coins`")
    # All setups share one rulebook, so a setup cannot introduce a mechanic.
    if "lives" in fields and game.rules.lives == 1:
        reader.add_error(
            fields["lives"].location, "a game with one life has no rules for more; raise `lives` in `rules`"
        )
    if "coins" in fields and not game.rules.coins:
        reader.add_error(fields["coins"].location, "a game with no coins has no rules for them; set `coins` in `rules`")
    patrols_by_name = {patrol.name: patrol for patrol in game.map.patrols}
    start_indexes_by_patrol = {}
    for name, location, starts in reader.read_entries(
        fields.get("guards"), f"the guards of {description}", "red: [A, C]"
    ):
        if name in patrols_by_name:
            start_indexes_by_patrol[name] = _read_start_indexes(reader, patrols_by_name[name], starts)
        else:
            reader.add_error(
                location, f"no patrol '{name}'; {reader.suggest_fix(name, patrols_by_name, 'name one under `patrols`')}"
            )
    guard_count = sum(
        len(start_indexes_by_patrol[name]) if name in start_indexes_by_patrol else patrol.guard_count
        for name, patrol in patrols_by_name.items()
    )
    reader.enforce_limit(value.location, guard_count, limits.GUARDS, "guards")
    return Setup(difficulty, tuple(start_indexes_by_patrol.items()), **read_attributes(reader, SETUP, fields))


def _read_start_indexes(reader: SpecReader, patrol: Patrol, value: YamlNode) -> tuple[int, ...]:
    """Return each guard's index in the patrol's steps, from its start node and optional next node."""
    steps = [[step.start, step.end] for step in patrol.walk] or [list(patrol.nodes)]
    starts = reader.read_one_or_many(value)
    if not starts:
        reader.add_error(value.location, f"{patrol.name} needs a guard, since the board shows its arrows; list one")
    start_indexes = []
    for start in starts:
        names = [reader.read_text(item, "a node") or "" for item in reader.read_one_or_many(start)]
        start_index = next(
            (start_index for start_index, step in enumerate(steps) if names and step[: len(names)] == names), None
        )
        if start_index is None:
            node_list = format_list(patrol.nodes)
            reader.add_error(
                start.location, f"list the node on which each guard of {patrol.name} starts; its walk is {node_list}"
            )
        elif start_index in start_indexes:
            reader.add_error(start.location, f"two guards of {patrol.name} would walk as one; move one")
        else:
            start_indexes.append(start_index)
    return tuple(start_indexes)

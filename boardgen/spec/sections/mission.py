"""Reads the spec's `mission:` and `cameras:`, and validates the items that locks and cameras use."""

from dataclasses import replace

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, format_count
from boardgen.model.game import Game
from boardgen.model.map import Camera
from boardgen.model.mission import GOALS_KEYWORD, MissionSettings, RuleSettings
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes, read_section, read_section_or_shorthand
from boardgen.spec.schema.reader import SpecReader, is_empty
from boardgen.spec.sections.map.node_map import NodeMap
from boardgen.spec.sections.setups import read_setups
from boardgen.spec.yaml.parser import ScalarNode, SequenceNode, YamlNode

_IDLE_KEYWORDS = ("off", "none", "nothing", "idle")
_WATCHES_EXAMPLE = "[[A], [A, B], []]"


def read_mission_sections(reader: SpecReader, game: Game, top_fields: dict[str, YamlNode], node_map: NodeMap) -> Game:
    _validate_item_count(reader, game)
    for item, location in node_map.locks:
        _validate_item_exists(reader, game, item, location)
    camera_entries = reader.read_entries(
        top_fields.get("cameras"), "cameras", f"vault: {{watches: {_WATCHES_EXAMPLE}}}"
    )
    if camera_entries:
        reader.enforce_limit(top_fields["cameras"].location, len(camera_entries), limits.CAMERAS, "cameras")
    game = game.replace_map(cameras=tuple(_read_camera(reader, game, node_map, *entry) for entry in camera_entries))
    return game.replace_mission(
        settings=_read_mission_settings(reader, game, top_fields.get("mission"), node_map),
        has_mission_keys="mission" in top_fields or _has_optional_mechanics(game),
    )


def _has_optional_mechanics(game: Game) -> bool:
    """Return whether `game` uses any mechanic beyond the basic game, which includes hex doors."""
    basic_edge_kinds = game.map.topology.basic_edge_kinds
    return any(
        (
            game.map.cameras,
            game.map.get_nodes_with_role("exit"),
            game.rules.coins != RuleSettings().coins,
            any(node.features for node in game.nodes.values()),
            any(edge.required_item or edge.kind not in basic_edge_kinds for edge in game.map.edges),
            any(patrol.speed > 1 or patrol.vision is not None for patrol in game.map.patrols),
        )
    )


def _validate_item_count(reader: SpecReader, game: Game) -> None:
    first_location_by_item: dict[str, SourceLocation] = {}
    for node in game.nodes.values():
        if node.item:
            first_location_by_item.setdefault(node.item, node.location)
    if len(first_location_by_item) > limits.ITEMS:
        excess_location = list(first_location_by_item.values())[limits.ITEMS]
        reader.enforce_limit(excess_location, len(first_location_by_item), limits.ITEMS, "different items")


def _validate_item_exists(reader: SpecReader, game: Game, item: str, location: SourceLocation) -> None:
    if item not in game.map.item_letters:
        hint = reader.suggest_fix(item, game.map.item_letters, f"give a {game.map.space_type} `item: {item}`")
        reader.add_incomplete_error("items", location, f"no {game.map.space_type} has the item '{item}'; {hint}")


def read_node_names(reader: SpecReader, node_map: NodeMap, values: list[YamlNode], description: str) -> tuple[str, ...]:
    names: list[str] = []
    for value in values:
        name = node_map.read_node_name(reader, value, f"a node of {description}")
        if name in names:
            reader.add_error(value.location, f"{description} has '{name}' twice; list it once")
        elif name:
            names.append(name)
    return tuple(names)


def _read_camera(
    reader: SpecReader, game: Game, node_map: NodeMap, name: str, location: SourceLocation, body: YamlNode
) -> Camera:
    description = f"camera '{name}'"
    fields = read_section_or_shorthand(reader, keys.CAMERA, body, description)
    error_count = len(reader.problems)
    steps = reader.read_list(fields.get("watches"), f"what {description} watches", _WATCHES_EXAMPLE)
    reader.enforce_limit(location, len(steps), limits.CAMERA_STEPS, f"steps of {description}")
    watched_nodes_by_step = tuple(_read_camera_step(reader, game, node_map, step, description) for step in steps)
    if not any(watched_nodes_by_step) and len(reader.problems) == error_count:
        reader.add_error(
            location,
            f"{description} watches nothing; list what it sees at each step, like `watches: {_WATCHES_EXAMPLE}`",
        )
    if len(steps) > 1 and all(isinstance(step, ScalarNode) for step in steps):
        message = f"{description} sees these one after another; to see them all at once, write [[...]]"
        reader.add_warning("flat watches", steps[0].location, description, message)
    camera = replace(
        Camera(name, watched_nodes_by_step, None, location), **read_attributes(reader, keys.CAMERA, fields)
    )
    if camera.disabled_by:
        _validate_item_exists(reader, game, camera.disabled_by, fields["off_with"].location)
    return camera


def _read_camera_step(
    reader: SpecReader, game: Game, node_map: NodeMap, step: YamlNode, description: str
) -> tuple[str, ...]:
    if isinstance(step, ScalarNode) and step.text not in game.nodes and step.text.lower() in _IDLE_KEYWORDS:
        reader.add_error(step.location, f"write a step at which {description} sees nothing as [], not as '{step.text}'")
        return ()
    return read_node_names(reader, node_map, reader.read_one_or_many(step), description)


def _read_mission_settings(
    reader: SpecReader, game: Game, value: YamlNode | None, node_map: NodeMap
) -> MissionSettings:
    fields = read_section(reader, keys.MISSION, value)
    settings = MissionSettings(**read_attributes(reader, keys.MISSION, fields))
    settings = read_setups(reader, game, settings, fields.get("setups"))
    goals_value = fields.get("goals")
    if goals_value is None or is_empty(goals_value):
        return settings
    goal_order: tuple[str, ...] = ()
    if isinstance(goals_value, SequenceNode):
        goal_order = _read_goal_order(reader, game, goals_value, node_map)
        required_count = len(goal_order)
    else:
        required_count = _read_goal_count(reader, game, goals_value)
    if required_count > 1:
        # The solver's state includes the set of collected goals, so their number is limited.
        goal_count = len(goal_order or game.map.get_nodes_with_role("goal"))
        reader.enforce_limit(goals_value.location, goal_count, limits.GOALS, "goals")
        if goal_count <= limits.GOALS and len(game.map.item_letters) <= limits.ITEMS and not goal_order:
            combined_count = goal_count + len(game.map.item_letters)
            reader.enforce_limit(
                goals_value.location, combined_count, limits.ITEMS_AND_GOALS, "goals and items together"
            )
    return replace(settings, goals_needed=max(1, required_count), goal_order=goal_order)


def _read_goal_count(reader: SpecReader, game: Game, value: YamlNode) -> int:
    available_count = len(game.map.get_nodes_with_role("goal"))
    if not (isinstance(value, ScalarNode) and any(map(str.isdigit, value.text))):
        if isinstance(value, ScalarNode) and value.text.strip().lower() in GOALS_KEYWORD.options:
            return available_count if value.text.strip().lower() == "all" else 1
        reader.add_error(value.location, "goals must be `any`, `all`, a number, or a list in order like [A, B]")
        return 1
    required_count = reader.read_integer(value, "goals", 1, limits.NODES) or 1
    if required_count > available_count:
        reader.add_incomplete_error(
            "goals",
            value.location,
            f"the mission needs {format_count(required_count, 'goal')}, but the map has {available_count}; "
            "add `role: goal` to more",
        )
    return required_count


def _read_goal_order(reader: SpecReader, game: Game, value: SequenceNode, node_map: NodeMap) -> tuple[str, ...]:
    if not value.items:
        reader.add_error(value.location, "the list of goals is empty; name them in order, or leave `goals` out")
    goal_order = read_node_names(reader, node_map, value.items, "the list of goals")
    goal_nodes = game.map.get_nodes_with_role("goal")
    for name in goal_order:
        if name not in goal_nodes:
            reader.add_error(value.location, f"'{name}' is not a goal; give it `role: goal`")
    for name in goal_nodes:
        if goal_order and name not in goal_order:
            message = f"the goal '{name}' is not in the list, so it counts for nothing; add it"
            reader.add_warning("unlisted goal", value.location, f"'{name}'", message)
    return goal_order

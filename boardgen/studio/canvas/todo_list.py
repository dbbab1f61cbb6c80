"""Lists what an incomplete map still needs, each item with the drawing tool that adds it."""

from collections.abc import Iterator

from boardgen.loading import PartialSpec
from boardgen.model.map import Patrol
from boardgen.model.mission import Mission
from boardgen.routing.sight import make_sight
from boardgen.studio import messages
from boardgen.studio.boards.base import EditableBoard


def build_todo_list(partial_spec: PartialSpec, board: EditableBoard) -> list[messages.TodoItem]:
    return [{"words": message, "tool": tool} for message, tool in _iter_todo_items(partial_spec, board)]


def _iter_todo_items(partial_spec: PartialSpec, board: EditableBoard) -> Iterator[tuple[str, str]]:
    mission = partial_spec.game.mission
    error_categories = set(partial_spec.incomplete_errors.values())
    if "paths" in error_categories:
        yield "Draw some nodes, joined by paths.", "path"
    for problem in sorted(
        problem for problem, category in partial_spec.incomplete_errors.items() if category == "ways"
    ):
        yield f"{problem.message[0].upper()}{problem.message[1:]}.", board.connecting_tool
    for item in (item for item in mission.map.referenced_items if item not in mission.map.item_letters):
        yield f"Put the {item} where the player can fetch it.", "key"
    if mission.is_automa_only:
        return
    if not mission.map.get_nodes_with_role("start"):
        yield "Mark where the player starts.", "start"
    if "goals" in error_categories:
        yield "Mark more goals, or ask for fewer under Settings.", "goal"
    elif not mission.map.get_nodes_with_role("goal") and not mission.map.get_nodes_with_role("exit"):
        yield "Mark the goal, where the loot lies.", "goal"
    if not mission.map.patrols and not mission.map.cameras:
        yield "Lay a patrol for a guard to walk.", "patrol"
    for item in mission.map.item_letters:
        if item not in mission.map.referenced_items:
            yield f"The {item} opens nothing yet. Put a lock on the way.", "lock"
    if mission.map.patrols and not any(_can_see_other_nodes(mission, patrol) for patrol in mission.map.patrols):
        yield f"No guard sees past its own {mission.map.space_type}. Let guards see farther, under Settings.", "select"


def _can_see_other_nodes(mission: Mission, patrol: Patrol) -> bool:
    sight = make_sight(mission, mission.get_vision(patrol))
    return any(len(sight.find_visible_nodes([node])) > 1 for node in patrol.nodes)

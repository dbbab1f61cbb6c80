"""Detects and removes the mechanics that `boardgen generate --with` names."""

from collections.abc import Iterator
from dataclasses import replace

from boardgen.model.edits import remove_feature, update_edges, update_rules
from boardgen.model.mission import Mission


def has_mechanic(mission: Mission, mechanic: str) -> bool:
    return {
        "keys": any(edge.required_item for edge in mission.map.edges),
        "hides": bool(mission.map.get_nodes_with_feature("hide")),
        "cameras": bool(mission.map.cameras),
        "vents": any(edge.kind == "vent" for edge in mission.map.edges),
        "dogs": any(patrol.speed > 1 for patrol in mission.map.patrols),
        "coins": mission.rules.coins > 0,
    }[mechanic]


def iter_missions_without(mission: Mission, mechanic: str) -> Iterator[Mission]:
    """Yield each variant of `mission` in which `mechanic` is removed or disabled."""
    game_map = mission.map
    match mechanic:
        case "keys":
            yield update_edges(mission, lambda edge: edge.required_item, required_item=None)
            required_items = {edge.required_item for edge in game_map.edges}
            key_nodes = [node.name for node in game_map.nodes.values() if node.item and node.item in required_items]
            yield remove_feature(mission, key_nodes, "item")
        case "hides":
            yield remove_feature(mission, game_map.get_nodes_with_feature("hide"), "hide")
        case "cameras":
            yield mission.replace_map(cameras=())
        case "vents":
            yield mission.replace_map(edges=tuple(edge for edge in game_map.edges if edge.kind != "vent"))
            # The vent becomes an open edge, not a door, since a door is equivalent for an unseen player.
            yield update_edges(mission, lambda edge: edge.kind == "vent", kind="open")
        case "dogs":
            patrols = game_map.patrols_by_color.items()
            yield mission.replace_map(patrols_by_color={name: replace(patrol, speed=1) for name, patrol in patrols})
            yield mission.replace_map(patrols_by_color={name: patrol for name, patrol in patrols if patrol.speed == 1})
        case "coins":
            yield update_rules(mission, coins=0)

"""Draws the grid of icons and counts on a cover that summarizes a game's contents."""

import math

from boardgen.artwork.illustrations.icons import draw_icon, is_dog
from boardgen.artwork.illustrations.palette import darken_accent
from boardgen.graphics.shapes import Circle, Drawing, Shape, make_label
from boardgen.i18n.translation import ngettext
from boardgen.model.colors import DARK, WHITE, mix_colors
from boardgen.model.game import Game
from boardgen.routing.mission_queries import can_lure_guards, get_goal_nodes, is_escape_mission
from boardgen.typography.fonts.text_metrics import measure_text_width

_ROW_HEIGHT = 8.6
_ICON_RADIUS = 3.7
_FONT_SIZE = 3.1


def _format_feature_count(icon_name: str, count: int) -> str:
    match icon_name:
        case "guard":
            template = ngettext("{count} guard", "{count} guards", count)
        case "dog":
            template = ngettext("{count} dog", "{count} dogs", count)
        case "camera":
            template = ngettext("{count} camera", "{count} cameras", count)
        case "lock":
            template = ngettext("{count} lock", "{count} locks", count)
        case "vent":
            template = ngettext("{count} vent", "{count} vents", count)
        case "hide":
            template = ngettext("{count} hiding place", "{count} hiding places", count)
        case "coin":
            template = ngettext("{count} coin", "{count} coins", count)
        case "loot":
            template = ngettext("{count} goal", "{count} goals", count)
        case _:
            template = ngettext("{count} exit", "{count} exits", count)
    return template.format(count=count)


def _list_feature_captions(game: Game) -> list[tuple[str, str]]:
    """Return (icon name, caption) for each feature that occurs in `game`."""
    dog_count = sum(is_dog(guard.patrol) for guard in game.map.guards)
    feature_counts = (
        ("guard", len(game.map.guards) - dog_count),
        ("dog", dog_count),
        ("camera", len(game.map.cameras)),
        ("lock", sum(bool(edge.required_item) for edge in game.map.edges)),
        ("vent", sum(edge.kind == "vent" for edge in game.map.edges)),
        ("hide", sum(bool(node.features.get("hide")) for node in game.nodes.values())),
        ("coin", game.rules.coins if can_lure_guards(game.mission) else 0),
        ("loot", 0 if is_escape_mission(game.mission) else len(get_goal_nodes(game.mission))),
        ("exit", len(game.map.get_nodes_with_role("exit"))),
    )
    return [(icon_name, _format_feature_count(icon_name, count)) for icon_name, count in feature_counts if count]


def draw_feature_summary(game: Game, width: float) -> Drawing:
    """Draw as many columns as fit in `width`. The height is 0 if there is nothing to count."""
    captions = _list_feature_captions(game) if game.mission.is_stealth else []
    if not captions:
        return Drawing((width, 0), [])
    column_width = 2 * _ICON_RADIUS + 4 + max(measure_text_width(caption, _FONT_SIZE, True) for _, caption in captions)
    column_count = max(1, int(width / column_width))
    color = darken_accent(game.theme.accent)
    shapes: list[Shape] = []
    for index, (icon_name, caption) in enumerate(captions):
        row, column = divmod(index, column_count)
        position = complex(_ICON_RADIUS + column * width / column_count, (row + 0.5) * _ROW_HEIGHT)
        shapes += [
            Circle(position, _ICON_RADIUS, mix_colors(color, WHITE, 0.88)),
            draw_icon(icon_name, position, 1.4 * _ICON_RADIUS, color),
        ]
        shapes.append(make_label(position + _ICON_RADIUS + 1.5, caption, _FONT_SIZE, DARK, anchor="start"))
    return Drawing((width, _ROW_HEIGHT * math.ceil(len(captions) / column_count)), shapes)

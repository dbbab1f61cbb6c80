"""Formats the routing table as text and as JSON, for the `route` command."""

import json
from dataclasses import asdict

from boardgen.model.game import Game
from boardgen.model.route import Route

type RouteTable = dict[str, dict[str, Route]]
_LEGEND = """
B (3)  go to B; the colour is 3 away      *   by the white arrow
> B    the patrol's own next step         < B back along a beat      here  no arrow"""


def format_routing_json(game: Game, table: RouteTable) -> str:
    routes = {node: {color: asdict(route) for color, route in row.items()} for node, row in table.items()}
    return json.dumps({"format": 1, "metric": game.rules.metric, "routes": routes}, indent=2)


def _format_cell(route: Route) -> str:
    if route.distance is None:
        return "no way"
    if route.distance:
        star = "*" if route.white else ""
        return f"{route.to} ({route.distance}){star}"
    steps = []
    if route.to:
        steps.append(f"> {route.to}")
    if route.back:
        steps.append(f"< {route.back}")
    return " ".join(steps) or "here"


def format_routing_table(game: Game, table: RouteTable) -> str:
    rows = [["node", *game.map.patrols_by_color]]
    for node, routes in table.items():
        rows.append([node, *map(_format_cell, routes.values())])
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, _LEGEND])

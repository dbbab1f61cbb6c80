"""Builds the JSON that the browser draws over the board: node positions and heat maps."""

import math
from collections.abc import Iterable, Mapping

from boardgen.diagnostics.errors import format_count
from boardgen.i18n.display_names import format_role_badge
from boardgen.layout.hexes.marks import HexBoard, compute_hexagon_corners
from boardgen.layout.map_layout import MapLayout
from boardgen.model.colors import get_text_color
from boardgen.model.game import Game
from boardgen.report.analysis import StealthAnalysis
from boardgen.report.findings.formatting import format_percent
from boardgen.report.page.messages import Board, GuardColors, HeatLayer, Point
from boardgen.solver.metrics.mission_metrics import WinGraphMetrics


def serialize_point(point: complex) -> Point:
    return round(point.real, 2), round(point.imag, 2)


def serialize_board_geometry(layout: MapLayout) -> Board:
    """Serialize the board of `layout`. Nodes are a list, as JavaScript reorders integer-like keys."""
    game = layout.game
    board = layout.board
    if isinstance(board, HexBoard):
        positions = {name: board.cells[name].position for name in game.nodes}
        radius = board.grid.size / 2
        outline = [
            serialize_point(corner)
            for corner in compute_hexagon_corners(0j, board.grid.size, board.grid.get_side_direction(0))
        ]
    else:
        positions = {name: board.marks.nodes[name].position for name in game.nodes}
        radius = game.print_settings.node_size / 2
        outline = None
    return {
        "size": board.size,
        "paper": game.theme.paper,
        "outline": get_text_color(game.theme.paper),
        "radius": radius,
        "hexagon": outline,
        "nodes": [
            {
                "name": name,
                "code": game.map.node_codes[name],
                "label": game.nodes[name].label,
                "role": format_role_badge(game, name),
                "at": serialize_point(position),
            }
            for name, position in positions.items()
        ],
        "guards": serialize_guard_colors(game),
    }


def serialize_guard_colors(game: Game) -> list[GuardColors]:
    patrols = (guard.patrol for guard in game.map.guards)
    return [{"color": patrol.name, "ink": patrol.color, "text": get_text_color(patrol.color)} for patrol in patrols]


def _make_layer(
    title: str, description: str, scale_labels: tuple[str, str], node_values: list[tuple[float, str]]
) -> HeatLayer:
    """Return a heat map layer. `scale_labels` name the intensities 0 and 1.

    `node_values` has the (intensity, label) of each node, in order.
    """
    return {"title": title, "about": description, "scale": scale_labels, "cells": node_values}


def make_coverage_layer(title: str, coverage: Mapping[str, float]) -> HeatLayer:
    description = "The share of rounds that end with a calm guard, or a camera, seeing each place."
    node_values = [(fraction, format_percent(fraction)) for fraction in coverage.values()]
    return _make_layer(title, description, ("never", "always"), node_values)


def _make_usage_layer(nodes: Iterable[str], metrics: WinGraphMetrics) -> HeatLayer:
    value_by_node = dict.fromkeys(metrics.near_shortest_win_nodes, (0.5, "longer"))
    value_by_node |= dict.fromkeys(metrics.shortest_win_nodes, (1, "best"))
    description = f"On a shortest unseen win, on one of up to {metrics.max_rounds} rounds, or on none."
    node_values = [value_by_node.get(node, (0, "unused")) for node in nodes]
    return _make_layer("Where unseen wins go", description, ("unused", "on a shortest"), node_values)


def _make_slack_layer(nodes: Iterable[str], metrics: WinGraphMetrics) -> HeatLayer:
    min_slack_by_node: dict[str, int] = {}
    for _, node, slack in metrics.timing_windows:
        min_slack_by_node[node] = min(slack, min_slack_by_node.get(node, slack))
    value_by_node = {node: (1 / (1 + slack), f"{slack} spare") for node, slack in min_slack_by_node.items()}
    description = "Along the plainest shortest win: the rounds to spare on each place."
    node_values = [value_by_node.get(node, (0, "")) for node in nodes]
    return _make_layer("Tight moments", description, ("at leisure", "no time to lose"), node_values)


def make_heat_map_layers(stealth: StealthAnalysis) -> list[HeatLayer]:
    mission = stealth.arrow_level.mission
    nodes = mission.map.nodes
    layers = [
        make_coverage_layer(f"Watched, with {level.play_mode}", stealth.coverage_by_mode[level.play_mode])
        for level in stealth.levels
    ]
    if stealth.metrics and (metrics := stealth.metrics.graph_metrics):
        layers += [_make_usage_layer(nodes, metrics), _make_slack_layer(nodes, metrics)]
    alert_times = stealth.alert_times
    if not alert_times:
        return layers
    if not mission.has_arrow_mode:
        layers.append(make_coverage_layer("Watched, if it had arrows", stealth.coverage_by_mode["arrows"]))
    node_values: list[tuple[float, str]] = []
    for best_rounds, worst_rounds in zip(
        alert_times.min_rounds_by_node.values(), alert_times.max_rounds_by_node.values()
    ):
        label = "–".join(
            dict.fromkeys(f"{rounds:.0f}" if rounds < math.inf else "never" for rounds in (best_rounds, worst_rounds))
        )
        node_values.append((min(1, worst_rounds / (alert_times.countdown + 1)), label))
    title = "Alerts" if mission.has_arrow_mode else "Alerts, if it had arrows"
    description = "Rounds until the first guard comes to an alert, at best and at worst."
    layers.append(_make_layer(title, description, ("at once", "too late"), node_values))
    for series in stealth.series:
        if catch_counts := series.catch_counts:
            max_count = max(catch_counts.values())
            title = f"Catches: {series.player_name}, with {series.play_mode}"
            description = f"Where the player was caught in {format_count(len(series.games), 'game')}."
            node_values = [(catch_counts[node] / max_count, str(catch_counts[node] or "")) for node in nodes]
            layers.append(_make_layer(title, description, ("none", str(max_count)), node_values))
    return layers

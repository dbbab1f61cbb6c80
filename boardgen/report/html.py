"""Renders playtest.html as one file, with the board, scripts and styles inlined."""

import json
import re
from collections.abc import Iterable
from html import escape
from itertools import starmap
from pathlib import Path
from string import Template

from boardgen.design.advice.evaluation import Advice
from boardgen.diagnostics.errors import format_count
from boardgen.graphics.backends.svg import render_svg
from boardgen.kit.components.boards import draw_map
from boardgen.layout.map_layout import MapLayout
from boardgen.report.analysis import PlaytestAnalysis
from boardgen.report.findings.finding import Finding
from boardgen.report.findings.formatting import format_percent, format_percent_range
from boardgen.report.overlays import make_heat_map_layers, serialize_board_geometry
from boardgen.report.replays import build_replays
from boardgen.report.summary import describe_advice, format_spec_snippet
from boardgen.simulation.automa_queue import QueueStatistics
from boardgen.simulation.game_series import GameSeries
from boardgen.simulation.players import IDLE_PROBABILITY, LOOKAHEAD_ROUNDS, MISTAKE_PROBABILITY

ASSET_DIRECTORY = Path(__file__).with_name("page")
_SCRIPTS = ("overlay.js", "panzoom.js", "replay.js", "report.js")


def render_playtest_html(analysis: PlaytestAnalysis, layout: MapLayout | None, findings: list[Finding]) -> bytes:
    game = analysis.game
    stealth = analysis.stealth
    board = ""
    if layout and stealth:
        data = {
            **serialize_board_geometry(layout),
            "layers": make_heat_map_layers(stealth),
            "replays": build_replays(stealth),
        }
        # The scripts are ES modules because the studio imports them. Here they share one scope.
        scripts = (re.sub(r"(?m)^import .*\n|^export ", "", read_asset(name)) for name in _SCRIPTS)
        board = Template(read_asset("board.html")).substitute(
            svg=render_svg(draw_map(layout), game.title).decode().partition("?>")[2],
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            script="\n".join(scripts),
        )
    sections = [
        render_section("Changes that help", starmap(_render_advice, enumerate(stealth.advice, 1)) if stealth else ()),
        render_section("Played games", _render_series_table(stealth.series) if stealth and stealth.series else ()),
        render_section("Findings", map(render_finding, findings[1:])),
        render_section("The queue, card by card", map(_render_queue_table, analysis.queue_statistics[:1])),
    ]
    subtitle = f"Playtest · seed {analysis.seed}"
    if game.metadata.version:
        subtitle += f" · version {escape(game.metadata.version)}"
    page = Template(read_asset("report.html")).substitute(
        title=escape(game.title),
        about=subtitle,
        style=read_asset("board.css") + read_asset("report.css"),
        verdict=render_finding(findings[0]),
        board=board,
        sections="\n".join(sections),
    )
    return page.encode()


def read_asset(name: str) -> str:
    return (ASSET_DIRECTORY / name).read_text("utf-8")


def _render_inline_text(text: str) -> str:
    return re.sub(r"`([a-z]+(?:: \w+)?)`", r"<code>\1</code>", escape(text))


def render_section(title: str, parts: Iterable[str]) -> str:
    body = "\n".join(parts)
    return f"<section><h2>{title}</h2>\n{body}</section>" if body else ""


def render_finding(finding: Finding) -> str:
    button = ""
    if finding.nodes:
        button = f' <button class="show" data-nodes="{escape(json.dumps(finding.nodes))}">Show</button>'
    content = f"<strong>{_render_inline_text(finding.headline)}</strong> {_render_inline_text(finding.detail)}"
    return f'<p class="finding {finding.severity}">{content}{button}</p>'


def _render_advice(number: int, advice: Advice) -> str:
    change, effect = map(escape, describe_advice(advice))
    lines = escape("\n".join(format_spec_snippet(advice)))
    command = escape(f"boardgen apply {Path(advice.candidate.game.location.file).name} {number}")
    instructions = (
        f'<p class="method">To make this change, paste these lines, or run <code>{command}</code>. '
        "If this page is in a folder that you chose, or is part of a campaign, "
        "add <code>--report</code> and its folder.</p>"
    )
    return f'<div class="advice"><p><strong>{change}</strong> {effect}</p>{instructions}<pre>{lines}</pre></div>'


def render_table(headers: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return "<table><tr>" + "".join(f"<th>{header}</th>" for header in headers) + f"</tr>{body}</table>"


def render_percent_bar(fraction: float) -> str:
    return f'<span class="share" style="--share: {fraction:.1%}"></span> <b>{format_percent(fraction)}</b>'


def _render_series_table(all_series: list[GameSeries]) -> list[str]:
    rows = []
    for series in all_series:
        interval = format_percent_range(*series.confidence_interval, "–")
        win_bar = render_percent_bar(series.win_rate)
        rounds_html = "<b>{1}</b> <small>{0}–{2}</small>".format(*series.length_percentiles)
        rows.append((series.play_mode, series.player_name, f"{win_bar} <small>{interval}</small>", rounds_html))
    method_note = (
        f"{format_count(len(all_series[0].games), 'game')} a row. Beside the share won is its 95% "
        "interval, and beside the median length the range of eight games in ten. The careless player takes "
        f"the shortest way and dawdles in {IDLE_PROBABILITY:.0%} of rounds. The careful one reads {LOOKAHEAD_ROUNDS} "
        f"rounds ahead with arrows and 2 with cards, and is careless in {MISTAKE_PROBABILITY:.0%} of rounds. "
        "Easy, normal and hard go by the mean of the two players' shares."
    )
    unfinished_count = sum(series.count_outcome(None) for series in all_series)
    if unfinished_count:
        method_note += f" In all, {unfinished_count} were given up after {all_series[0].max_rounds} rounds."
    return [render_table(("Rules", "Player", "Won", "Rounds"), rows), f'<p class="method">{method_note}</p>']


def _render_queue_table(statistics: QueueStatistics) -> str:
    rows = []
    for name in sorted(
        sorted(statistics.play_counts + statistics.eviction_counts), key=statistics.compute_eviction_rate, reverse=True
    ):
        mean_wait = statistics.compute_mean_wait(name)
        eviction_bar = render_percent_bar(statistics.compute_eviction_rate(name))
        rows.append((escape(name), eviction_bar, "never played" if mean_wait is None else f"{mean_wait:.1f}"))
    return (
        render_table(("Card", "Pushed out", "Turns waited"), rows)
        + f'<p class="method">{statistics.turn_count:,} turns. In each, one card joins the queue, each trigger comes '
        f"with its chance, and the queue is trimmed to {statistics.max_length}.</p>"
    )

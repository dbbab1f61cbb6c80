"""The playtest report of a campaign, which compares its missions and checks that they get harder."""

from dataclasses import dataclass, replace
from html import escape
from itertools import pairwise
from string import Template
from urllib.parse import quote

from boardgen.diagnostics.errors import format_count
from boardgen.model.game import Game
from boardgen.report.analysis import PlaytestAnalysis
from boardgen.report.findings.codes import Code
from boardgen.report.findings.finding import Finding
from boardgen.report.findings.formatting import format_percent
from boardgen.report.findings.verdict import describe_changes
from boardgen.report.html import read_asset, render_finding, render_percent_bar, render_section, render_table
from boardgen.report.json_export import JsonObject, encode_report, serialize_series
from boardgen.simulation.difficulty import compare_difficulty, compute_difficulty_score
from boardgen.simulation.game_series import GameSeries
from boardgen.solver.proof import Proof
from boardgen.solver.result import Solution

_HEADERS = ("Mission", "Places", "Unseen win", "Par", "Careless wins", "Careful wins", "Difficulty")
_METHOD_NOTE = (
    "Difficulty is the share of games that the two model players do not win, by the first way to play "
    "that the mission prints."
)


@dataclass(eq=False)
class MissionRow:
    number: int
    name: str
    analysis: PlaytestAnalysis
    findings: list[Finding]

    @property
    def game(self) -> Game:
        return self.analysis.game

    @property
    def proof(self) -> Proof | None:
        return self.analysis.stealth.proof if self.analysis.stealth else None

    @property
    def solution(self) -> Solution | None:
        return self.proof.solution if self.proof else None

    @property
    def par(self) -> int | None:
        return self.proof.par if self.proof else None

    @property
    def series(self) -> list[GameSeries]:
        return self.analysis.stealth.series if self.analysis.stealth else []

    @property
    def evaluated_modes(self) -> list[str]:
        """The first play mode as a one-item list, or an empty list if there are no guards."""
        return self.game.mission.play_modes[:1]

    @property
    def is_unwinnable(self) -> bool:
        return bool(self.analysis.stealth and self.analysis.stealth.is_winnable is False)

    @property
    def win_rate_by_player(self) -> dict[str, float]:
        """The win rate of each model player in the first play mode."""
        return {
            series.player_name: series.win_rate
            for series in self.series
            if series.play_mode == self.series[0].play_mode
        }

    @property
    def difficulty_score(self) -> float:
        """The fraction of games not won, or 0 if there are no guards and so no games."""
        return compute_difficulty_score(self.series[:2]) if self.series else 0

    @property
    def _no_solution_label(self) -> str:
        return "not known" if self.proof and self.proof.status in ("by cards", "unknown") else "none"

    @property
    def cells(self) -> list[str]:
        solution = self.solution
        rates = self.win_rate_by_player
        return [
            f"{self.number}. {self.game.title}",
            str(len(self.game.nodes)),
            format_count(solution.round_count, "round") if solution else self._no_solution_label,
            str(self.par or "-"),
            *(format_percent(rates[player]) if rates else "-" for player in ("careless", "careful")),
            format_percent(self.difficulty_score) if rates else "-",
        ]


def compare_missions(rows: list[MissionRow]) -> list[Finding]:
    """Return the campaign's findings, with those that need action first."""
    problems = [
        replace(finding, message=Code.MISSION_PROBLEM.bind(number=row.number, problem=finding.message), nodes=())
        for row in sorted(rows, key=lambda row: not row.is_unwinnable)
        for finding in row.findings
        if finding.severity == "problem"
    ]
    pairs = list(pairwise(row for row in rows if row.series and not row.is_unwinnable))
    comparable_pairs = [
        (earlier, later) for earlier, later in pairs if earlier.evaluated_modes == later.evaluated_modes
    ]
    comparison_by_pair = {pair: compare_difficulty(*(row.series[:2] for row in pair)) for pair in comparable_pairs}
    actionable_findings = [
        *problems,
        *(_make_easier_finding(*pair) for pair in comparable_pairs if comparison_by_pair[pair] < 0),
    ]
    findings = actionable_findings or [Finding("good", Code.CAMPAIGN_WORKS.bind(), [Code.NEXT_PRINT.bind()])]
    if tied_pairs := [pair for pair in comparable_pairs if not comparison_by_pair[pair]]:
        findings.append(_make_pairs_finding(Code.MISSIONS_TIED, tied_pairs))
    if incomparable_pairs := [pair for pair in pairs if pair not in comparable_pairs]:
        findings.append(_make_pairs_finding(Code.MISSIONS_INCOMPARABLE, incomparable_pairs))
    if list(comparison_by_pair.values()).count(1) == len(rows) - 1 > 0:
        findings.append(Finding("good", Code.DIFFICULTY_INCREASES.bind()))
    return [*findings, _make_proof_finding(rows)]


def _make_easier_finding(earlier: MissionRow, later: MissionRow) -> Finding:
    message = Code.MISSION_EASIER.bind(later=later.number, earlier=earlier.number)
    scores = Code.MISSION_DIFFICULTY.bind(score=later.difficulty_score, earlier_score=earlier.difficulty_score)
    return Finding("note", message, [scores, Code.NEXT_SWAP_MISSIONS.bind()])


def _make_pairs_finding(code: Code, pairs: list[tuple[MissionRow, MissionRow]]) -> Finding:
    return Finding("note", code.bind(pairs=[(earlier.number, later.number) for earlier, later in pairs]))


def _make_proof_finding(rows: list[MissionRow]) -> Finding:
    if unsolved_numbers := [row.number for row in rows if not row.solution]:
        return Finding(
            "note", Code.UNSOLVED_MISSIONS.bind(numbers=unsolved_numbers, is_plural=len(unsolved_numbers) > 1)
        )
    return Finding("good", Code.ALL_MISSIONS_SOLVED.bind())


def format_campaign_summary(rows: list[MissionRow], findings: list[Finding]) -> list[str]:
    cells = [list(_HEADERS), *(row.cells for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells)]
    lines = ["  ".join([title.ljust(widths[0]), *map(str.rjust, values, widths[1:])]) for title, *values in cells]
    return [*(finding.text for finding in findings), *lines]


def render_campaign_json(rows: list[MissionRow], findings: list[Finding]) -> bytes:
    data = {"format": 1, "seed": rows[0].analysis.seed, "missions": list(map(_serialize_mission, rows))}
    return encode_report(data, findings)


def _serialize_mission(row: MissionRow) -> JsonObject:
    solution = row.solution
    stealth = row.analysis.stealth
    return {
        "name": row.name,
        "title": row.game.title,
        "nodes": len(row.game.nodes),
        "unseen_win": solution and solution.path,
        "par": row.par,
        "verdict": stealth.balance.verdict if stealth and stealth.balance else None,
        "difficulty": round(row.difficulty_score, 9),
        "advice": [describe_changes(advice) for advice in stealth.advice] if stealth else [],
        "games": list(map(serialize_series, row.series)),
    }


def render_campaign_html(campaign: Game, rows: list[MissionRow], findings: list[Finding]) -> bytes:
    table_rows = []
    for row in rows:
        title, *values, _difficulty = map(escape, row.cells)
        link = f'<a href="missions/{quote(row.name)}/playtest.html">{title}</a>'
        table_rows.append([link, *values, render_percent_bar(row.difficulty_score) if row.series else "-"])
    method_note = f'<p class="method">{_METHOD_NOTE} A title leads to that mission\'s own report.</p>'
    sections = [
        render_section("The missions side by side", [render_table(_HEADERS, table_rows), method_note]),
        render_section("Findings", map(render_finding, findings[1:])),
    ]
    page = Template(read_asset("report.html")).substitute(
        title=escape(campaign.title),
        about=f"Playtest · seed {rows[0].analysis.seed}",
        style=read_asset("board.css") + read_asset("report.css"),
        verdict=render_finding(findings[0]),
        board="",
        sections="\n".join(sections),
    )
    return page.encode()

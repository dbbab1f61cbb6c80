"""Formats advice as text, and the playtest summary for the terminal."""

from boardgen.design.advice.evaluation import CONFIRMATION_GAME_COUNT, Advice
from boardgen.diagnostics.errors import format_count
from boardgen.report.analysis import PlaytestAnalysis
from boardgen.report.findings.finding import Finding
from boardgen.report.findings.formatting import format_percent, format_percent_range, format_sentence
from boardgen.report.findings.verdict import describe_changes, describe_win_rates
from boardgen.simulation.difficulty import classify_balance
from boardgen.spec.serialization import format_rules_line


def describe_advice(advice: Advice) -> tuple[str, str]:
    """Return the description of the changes, and the description of their effect."""
    balance = advice.balance
    winning_moves = balance.search_result and balance.search_result.winning_moves
    win_text = f"That gives an unseen win in {format_count(len(winning_moves), 'round')}. " if winning_moves else ""
    rates_text = (
        f"Of {CONFIRMATION_GAME_COUNT} games with {balance.careful_series.play_mode}, {describe_win_rates(balance)}"
    )
    dull_text = " It is then dull." if advice.is_dull else ""
    return format_sentence(
        describe_changes(advice)
    ), f"{win_text}{rates_text}, which counts as {classify_balance(balance)}.{dull_text}"


def format_spec_snippet(advice: Advice) -> list[str]:
    game = advice.candidate.game
    lines = []
    if game.map.has_proposed_patrols:
        lines.append("# first paste the proposed patrols, which any change would alter")
    for change in advice.changes:
        if change.section != "rules":
            comment = f"# under {change.section}, in place of any old one"
            lines += [f"{line}   {comment}" for line in change.format_line(game).splitlines()]
    if any(change.section == "rules" for change in advice.changes):
        lines.append(f"{format_rules_line(game.rules)}   # in place of any rules")
    return lines


def format_summary(analysis: PlaytestAnalysis, findings: list[Finding]) -> list[str]:
    lines = [finding.text for finding in findings if not finding.is_minor]
    stealth = analysis.stealth
    if not stealth:
        return lines
    for series in stealth.series:
        interval = format_percent_range(*series.confidence_interval, "-")
        lines.append(
            f"  {series.play_mode:7}{series.player_name:9} wins {format_percent(series.win_rate):>5} "
            f"{f'({interval})':13}"
            f" of {format_count(len(series.games), 'game')}, "
            f"which last about {format_count(series.length_percentiles[1], 'round')}"
        )
    for number, advice in enumerate(stealth.advice, 1):
        lines += [
            f"Try {number}: " + " ".join(describe_advice(advice)),
            *(f"  {line}" for line in format_spec_snippet(advice)),
        ]
    return lines

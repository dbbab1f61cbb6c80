"""Findings from the simulation of an automa's queue."""

from collections import Counter
from collections.abc import Iterator

from boardgen.report.analysis import PlaytestAnalysis
from boardgen.report.findings.codes import Code
from boardgen.report.findings.finding import Finding
from boardgen.spec.sections.automa.probabilities import read_trigger_probabilities

_HIGH_EVICTION_RATE = 0.5


def iter_queue_findings(analysis: PlaytestAnalysis) -> Iterator[Finding]:
    automa = analysis.game.custom.automa
    if not (automa and automa.queue):
        return
    if not analysis.queue_statistics:
        yield Finding("note", Code.QUEUE_NOT_PLAYED.bind(), [Code.ADD_CHANCE_COLUMN.bind()])
        return
    statistics, *alternatives = analysis.queue_statistics
    eviction_rate = statistics.compute_eviction_rate()
    mean_wait = statistics.compute_mean_wait()
    details = [] if mean_wait is None else [Code.MEAN_WAIT.bind(turns=mean_wait)]
    details += (
        Code.EVICTION_RATE_WITH_LIMIT.bind(limit=alternative.max_length, rate=alternative.compute_eviction_rate())
        for alternative in alternatives
    )
    message = Code.EVICTION_RATE.bind(rate=eviction_rate, pile=automa.queue.pile)
    yield Finding("problem" if eviction_rate >= _HIGH_EVICTION_RATE else "good", message, details)
    pile = automa.get_pile(automa.queue.pile)
    probabilities = read_trigger_probabilities(pile) or ()
    trigger_probability_pairs = {
        (card.trigger.casefold(), probability) for card, probability in zip(pile.cards, probabilities)
    }
    probability_count_by_trigger = Counter(trigger for trigger, _ in trigger_probability_pairs)
    if inconsistent_triggers := sorted(
        trigger for trigger, count in probability_count_by_trigger.items() if trigger and count > 1
    ):
        yield Finding("note", Code.INCONSISTENT_CHANCES.bind(triggers=inconsistent_triggers))
    if often_evicted_cards := sorted(
        name for name in statistics.eviction_counts if statistics.compute_eviction_rate(name) >= _HIGH_EVICTION_RATE
    ):
        yield Finding("note", Code.OFTEN_EVICTED.bind(cards=often_evicted_cards))

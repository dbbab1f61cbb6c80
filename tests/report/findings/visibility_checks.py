"""Check the claims about what guards and cameras see, about alerts, and about catch locations."""

from boardgen.report.findings.codes import Code
from tests.report.findings.registry import register_check

MAX_COUNTDOWN = 99  # In rounds.


@register_check(Code.BLIND_SPOTS)
def check_never_seen_nodes(case, nodes):
    assert all(seen.isdisjoint(nodes) for _, seen, _ in case.undisturbed_rounds)


@register_check(Code.BLIND_SPOTS_WITH_CARDS)
def check_never_seen_nodes_with_cards(case, rounds, nodes):
    assert rounds == len(case.undisturbed_card_views)
    assert all(seen.isdisjoint(nodes) for seen in case.undisturbed_card_views)


@register_check(Code.MOST_WATCHED)
def check_most_watched_nodes(case, coverage, nodes):
    uses_arrows = case.primary_play_mode == "arrows"
    views = [last_view for *_, last_view in case.undisturbed_rounds] if uses_arrows else case.undisturbed_card_views
    counts = {node: sum(node in view for view in views) for node in case.game.nodes}
    assert {counts[node] for node in nodes} == {max(counts.values())}
    assert coverage == round(max(counts.values()) / len(views), 9)


@register_check(Code.UNANSWERED_ALERTS)
def check_unanswered_alerts(case, nodes):
    assert not any(any(case.simulate_alerts(node, MAX_COUNTDOWN)) for node in nodes)


@register_check(Code.EXTEND_PATROL)
def check_map_has_cameras_and_patrols(case):
    assert case.game.map.cameras and case.game.map.patrols


@register_check(Code.EXPIRING_ALERTS)
def check_expiring_alerts(case, nodes):
    assert not any(all(case.simulate_alerts(node, case.game.rules.countdown)) for node in nodes)


@register_check(Code.SUFFICIENT_COUNTDOWN)
def check_suggested_countdown(case, nodes, countdown):
    updated_game = case.load_spec(case.spec | {"rules": case.spec["rules"] | {"countdown": countdown}})
    assert all(all(case.simulate_alerts(node, updated_game.rules.countdown)) for node in nodes)


@register_check(Code.MOST_CAUGHT)
def check_top_catch_nodes(case, play_mode, nodes):
    _, catches = case.get_replay_result("careful", play_mode)
    assert [catches[node] for node in nodes] == sorted(catches.values(), reverse=True)[: len(nodes)]


@register_check(Code.CATCH_FRACTION)
def check_catch_percentage(case, play_mode, nodes, fraction, count):
    _, catches = case.get_replay_result("careful", play_mode)
    assert (count, fraction) == (catches.total(), sum(catches[node] for node in nodes) / catches.total())

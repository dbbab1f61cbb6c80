"""The sample specs whose findings are checked.

Together they reach every code, on node and hex maps and with each variant of its sentence where a seed was found.
"""

import pytest

from tests.report.findings import spec_generators as specs


def make_sample(make_spec, *arguments, expected="", **options):
    """Return the parameters of a test that playtests `make_spec(*arguments)` with `options`.

    `expected` lists the codes, and the checks of proof clauses, that rely on this sample to be reached.
    """
    id_parts = [make_spec.__name__, *(str(argument)[:40] for argument in arguments), *options]
    return pytest.param(make_spec, arguments, options, set(expected.split()), id=" ".join(id_parts))


SAMPLES = [
    make_sample(
        specs.parse_arrows_spec,
        specs.GAUNTLET_SPEC,
        expected="blind-spots unwinnable-with-arrows check_unseen_win_exceeds_limit",
    ),
    make_sample(
        specs.load_example_spec,
        "stolen-hour/4-savings-bank.yaml",
        1,
        expected="added-rounds proof-win sufficient-countdown",
    ),
    make_sample(specs.parse_arrows_spec, specs.DULL_SPEC, expected="catch-fraction dullness-reasons next-add-route"),
    make_sample(
        specs.generate_campaign, 3, games=300, expected="all-missions-solved campaign-works difficulty-increases"
    ),
    make_sample(
        specs.generate_mission_with_setups,
        0,
        games=150,
        expected="close-passes follow-normal-setup setup-differs works-except-setup-win",
    ),
    make_sample(
        specs.generate_mission_with_setups,
        2,
        games=150,
        expected="current-difficulty next-change-setup setup-win works-except-setup-difficulty",
    ),
    make_sample(specs.load_example_spec, "museum.yaml", expected="most-caught"),
    make_sample(specs.load_example_spec, "stolen-hour/1-pawnshop.yaml", expected="map-usage several-routes waits"),
    make_sample(specs.load_example_spec, "tiny.yaml", expected="most-watched redundant-parts"),
    make_sample(
        specs.make_blocked_mission, 7, expected="next-open-route check_edge_is_one_way check_node_is_unreachable"
    ),
    make_sample(
        specs.make_blocked_mission, 14, expected="proof-unwinnable check_item_is_unreachable check_lock_blocks_target"
    ),
    make_sample(specs.make_blocked_mission, 66, expected="unwinnable check_item_is_behind_own_lock"),
    make_sample(specs.make_blocked_mission, 72, expected="unused-item check_one_way_edges_block_win"),
    make_sample(specs.make_campaign, 2, expected="arrows-by-default mission-problem check_no_unseen_return"),
    make_sample(
        specs.make_campaign,
        3,
        expected="blind-spots-with-cards missions-incomparable mission-difficulty mission-easier next-swap-missions",
    ),
    make_sample(specs.make_campaign, 8, expected="missions-tied unsolved-missions"),
    make_sample(specs.make_hex_mission, 1, "cards", expected="next-make-easier no-proof-with-cards"),
    make_sample(specs.make_hex_mission, 3, with_advice=True, expected="next-change check_next_step_is_blocked"),
    make_sample(specs.make_hex_mission, 5, expected="next-raise-rounds check_unguarded_win_exceeds_limit"),
    make_sample(specs.make_hex_mission, 8, expected="coins-thrown required-parts"),
    make_sample(specs.make_hex_mission, 8, budget=30000, expected="extend-patrol too-many-wins undecided-parts"),
    make_sample(specs.make_hex_mission, 12, expected="expiring-alerts steps-back"),
    make_sample(
        specs.make_hex_mission,
        14,
        budget=30000,
        expected="next-make-harder partial-results too-many-states unguarded-win",
    ),
    make_sample(specs.make_map_without_role, 3, expected="next-add-roles no-objective"),
    make_sample(specs.make_mission, 0, "both", with_advice=True, expected="unanswered-alerts check_edge_is_window"),
    make_sample(specs.make_mission, 9, "both", with_advice=True, expected="proof-always-seen check_blocking_parts"),
    make_sample(specs.make_mission, 11, expected="check_round_limit_exists"),
    make_sample(specs.make_mission, 23, budget=1, expected="next-simplify proof-unknown win-unknown"),
    make_sample(specs.make_mission, 38, expected="win-always-seen win-found"),
    make_sample(specs.make_mission, 58, expected="one-route significant-parts"),
    make_sample(specs.make_mission_with_setups, 0, expected="fix-normal-setup setup-difficulty setup-no-win"),
    make_sample(specs.make_mission_with_setups, 2, expected="never-seen setup-tied"),
    make_sample(specs.make_one_life_mission, 2, "both", expected="par tightest-moment"),
    make_sample(specs.make_one_life_mission, 28, "both", expected="search-exhausted too-hard"),
    make_sample(specs.make_plain_hex_map, 0),
    make_sample(specs.make_plain_hex_map, 0, "cards", expected="next-print works"),
    make_sample(specs.make_plain_map, 0, "both", expected="win-rates"),
    make_sample(specs.make_plain_map, 0, budget=1, expected="period-too-long"),
    make_sample(specs.make_plain_map, 1, "cards", expected="result-with-arrows"),
    make_sample(specs.make_plain_map, 4, "both", expected="trivial"),
    make_sample(
        specs.make_plain_map,
        7,
        "both",
        with_advice=True,
        target="hard",
        expected="parts-tested-separately target-missed",
    ),
    make_sample(specs.make_plain_map, 16, "both", expected="dull next-add-detour"),
    make_sample(specs.make_plain_map, 25, "both", expected="tight-moves"),
    make_sample(specs.make_plain_map, 25, "both", with_advice=True, expected="route-nodes unused-nodes"),
    make_sample(specs.make_plain_map, 27, with_advice=True, expected="next-change check_no_unseen_return"),
    make_sample(
        specs.make_queue_spec,
        3,
        games=1000,
        expected="eviction-rate eviction-rate-with-limit inconsistent-chances mean-wait often-evicted",
    ),
    make_sample(specs.make_queue_without_chances, 0, expected="add-chance-column queue-not-played"),
    make_sample(specs.make_unguarded_mission, 1, expected="next-add-patrols no-guards"),
    make_sample(specs.make_unguarded_mission, 42, expected="next-move-camera check_shortfall"),
    make_sample(specs.make_tile_set),
    make_sample(specs.make_map_without_guards, expected="nothing-to-play playtest-requirements"),
]

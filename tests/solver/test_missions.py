"""Tests for the mission solver: known results, a brute-force comparison and no-win diagnostics."""

import json
from collections import Counter

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import example, given, settings

import boardgen
from boardgen.cli import main
from boardgen.routing.arrows import compute_routing
from boardgen.routing.level_compiler import build_arrow_level
from boardgen.solver import proof, solve
from boardgen.solver.breadth_first import search_breadth_first
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.solve import find_unseen_win
from tests.support.levels import SEEDS, load_spec, make_spec_strategy
from tests.support.mixed_missions import generate_mixed_hex_mission, generate_mixed_mission
from tests.support.output_readers import read_page_texts
from tests.support.project_files import BANK_PATH, ROOT
from tests.support.reference_solver import ReferenceSolver


def make_bank_spec(*replacements):
    """Return the bank spec with no round limit; `replacements` alternates old and new text."""
    text = BANK_PATH.read_text("utf-8").replace(", rounds: 40", "")
    for old, new in zip(replacements[::2], replacements[1::2]):
        assert old in text
        text = text.replace(old, new)
    return yaml.safe_load(text)


def make_bank_spec_without_edges(kind):
    spec = make_bank_spec()
    return spec | {"paths": [edge for edge in spec["paths"] if "kind" not in edge or edge["kind"] != kind]}


@pytest.mark.parametrize(
    ("spec", "expected_rounds"),
    [
        (make_bank_spec(), 34),
        (make_bank_spec() | {"patrols": {}, "cameras": {}}, 18),
        (make_bank_spec("goals: all", "goals: any"), 28),
        (make_bank_spec("speed: 2", "speed: 1"), 37),
        (make_bank_spec("kind: door", "kind: open"), 37),
        (make_bank_spec("locked: brass key", "kind: door"), 22),
        (make_bank_spec_without_edges("window"), 28),
        (make_bank_spec(", hide: true", ""), None),
        (make_bank_spec_without_edges("vent"), None),
        (make_bank_spec(", off_with: fuse", ""), None),
    ],
    ids=["as is", "empty", "any", "slow", "open", "no lock", "no windows", "no hides", "no vents", "no fuse"],
)
def test_bank_variant_has_expected_shortest_unseen_win(spec, expected_rounds):
    result = find_unseen_win(load_spec(spec).mission)
    assert (result.winning_moves and len(result.winning_moves), result.is_complete) == (expected_rounds, True)


@pytest.mark.slow
def test_solver_matches_brute_force_on_mixed_missions():
    outcome_counts = Counter()

    @settings(max_examples=150)
    @given(seed=SEEDS)
    @example(seed=75)  # these three need a coin, which is rare
    @example(seed=90)
    @example(seed=149)
    def check_mission(seed):
        game = load_spec(spec := generate_mixed_mission(seed))
        search_result = find_unseen_win(game.mission)
        reference_solver = ReferenceSolver(spec, boardgen.route(game))
        assert (search_result.winning_moves and len(search_result.winning_moves), search_result.is_complete) == (
            reference_solver.find_min_rounds(),
            True,
        )
        assert not search_result.winning_moves or reference_solver.is_winning_route(
            search_result.winning_path, search_result.throws
        )
        outcome_counts[bool(search_result.winning_moves), bool(search_result.throws)] += 1

    check_mission()
    assert len(outcome_counts) == 3 and min(outcome_counts.values()) >= 3


@pytest.mark.parametrize("make_spec", [generate_mixed_mission, generate_mixed_hex_mission])
@pytest.mark.slow
def test_sweeps_match_exhaustive_engine_search(make_spec):
    compared_specs = []

    @settings(max_examples=30)
    @given(spec=make_spec_strategy(make_spec))
    def check_mission(spec):
        game = load_spec(spec)
        sweep_result = find_unseen_win(game.mission)
        search_result = search_breadth_first(
            build_arrow_level(game.mission, compute_routing(game.mission)), 3000, PlayerGraph(game.mission)
        )
        if search_result.is_complete:
            compared_specs.append(spec)
            assert len(sweep_result.winning_moves or ()) == len(search_result.winning_moves or ())
            assert (sweep_result.goal_distance, len(sweep_result.closest_moves)) == (
                search_result.goal_distance,
                len(search_result.closest_moves),
            )
            assert sweep_result.winning_moves or sweep_result.reached_nodes == search_result.reached_nodes

    check_mission()
    assert len(compared_specs) > 20


@pytest.mark.parametrize("name", ["bank", "foundry", "ice-station", "night-market", "tiny"])
def test_each_example_solution_wins_unseen_in_match(name):
    game = boardgen.load(ROOT / f"layouts/{name}.yaml")
    search_result = find_unseen_win(game.mission)
    match = boardgen.Match(game)
    for round_number, node in enumerate(search_result.winning_path[1:], 1):
        assert not match.play(node, throw=search_result.throws.get(round_number)).seen
    assert (match.round.outcome, match.round.stars, search_result.is_complete) == ("won", 3, True)


@pytest.mark.slow
def test_playtest_reports_and_replays_coin_throws(tmp_path):
    result = boardgen.playtest(ROOT / "layouts/night-market.yaml", tmp_path, games=20)
    playtest_data = json.loads((tmp_path / "playtest.json").read_text("utf-8"))
    report = (tmp_path / "playtest.html").read_text("utf-8")
    route = playtest_data["unseen_win"]
    assert playtest_data["throws"] and playtest_data["par"] == len(route) - 1 + 3
    for round_number, node in playtest_data["throws"].items():
        assert route[int(round_number)] == route[int(round_number) - 1]
        assert f"stays on {route[int(round_number)]}, and throws a coin to {node}" in report
    assert f"can be won unseen in {len(route) - 1} rounds" in " ".join(result.summary)


def make_corridor_spec(*edge_keys, **nodes):
    """Return a spec of the corridor S-A-B-C-G; each of `edge_keys` adds keys to one edge, in order."""
    names = "SABCG"
    edges = [{"from": a, "to": b, "length": 3} | extra for a, b, extra in zip(names, names[1:], edge_keys)]
    default_nodes = {"S": {"role": "start"}, "A": {}, "B": {}, "C": {}, "G": {"role": "goal"}}
    return {"nodes": default_nodes | nodes, "paths": edges, "patrols": {}}


@pytest.mark.parametrize(
    ("spec", "expected_text"),
    [
        (
            make_bank_spec(
                "label: Desk, item: brass key", "label: Desk", "label: Ledger,", "label: Ledger, item: brass key,"
            ),
            "cannot be won: V2 (Gold) lies behind the door C3–V1, locked by the brass key; the brass key "
            "lies "
            "behind the door that it opens",
        ),
        (
            make_corridor_spec(
                {}, {"locked": "card"}, {}, {"locked": "key"}, C={"item": "key"}, G={"role": "goal", "item": "card"}
            ),
            "the card lies behind the door that it opens",
        ),
        (
            make_corridor_spec({"locked": "card"}, {}, {}, {"locked": "key"}, B={"item": "card"}, C={"item": "key"})
            | {
                "paths": [
                    {"from": "S", "to": "B", "locked": "key"},
                    {"from": "S", "to": "C", "locked": "card"},
                    ["C", "G"],
                    ["S", "A"],
                ]
            },
            "G lies behind the door S–C, locked by the card; the card lies behind the door S–B, locked by "
            "the key; "
            "the key lies behind the door S–C, locked by the card",
        ),
        (
            make_corridor_spec({}, {"kind": "window"}, {}, {}),
            "no way leads from S to G, even with every key; A–B is a window",
        ),
        (make_corridor_spec({}, {"kind": "vent", "one_way": True}, {}, {}), "the one-way paths leave no way"),
        (
            make_bank_spec("goals: all", "goals: all, rounds: 17"),
            "takes 18 rounds even with no guards, but the limit is 17",
        ),
        (
            make_bank_spec("goals: all", "goals: all, rounds: 33"),
            "won unseen: that takes 34 rounds, but the limit is 33",
        ),
        (make_bank_spec(", off_with: fuse", ""), "the vault camera; without the vault camera, there would be a way"),
        (
            make_corridor_spec({}, {}, {}, {}, B={"noisy": True}) | {"patrols": {"red": ["B"], "blue": ["B"]}},
            "no nearer than A, 3 moves short of the loot; the next step, B, is noisy and "
            "watched by the red patrol and the blue patrol",
        ),
    ],
    ids=["own door", "two locks", "each other's", "window", "one way", "no time", "too slow", "camera", "two to blame"],
)
def test_proof_explains_why_mission_is_unwinnable(spec, expected_text):
    mission_proof = proof.prove_mission(load_spec(spec).mission)
    assert mission_proof.is_warning and expected_text in mission_proof.message


def test_check_warns_about_unwinnable_mission(write_file):
    warnings = boardgen.check(write_file(make_corridor_spec({}, {"kind": "window"}, {}, {})))
    assert "cannot be won: no way leads from S to G" in "\n".join(warnings)


def test_check_reports_shortest_unseen_win(write_file):
    result = CliRunner().invoke(
        main, ["check", str(write_file(make_bank_spec("goals: all", "goals: all, rounds: 34")))]
    )
    assert result.output.splitlines()[1:] == ["the mission can be won unseen in 34 rounds, and in no fewer"]


def test_check_warns_about_features_with_no_effect(write_file):
    spec = make_bank_spec(
        "[V1, V3]]", "[V1, V3, NK]]", "locked: brass key", "kind: door", "vision: 2}", "coins: 1, hearing: 0}"
    )
    warnings = "\n".join(boardgen.check(write_file(spec)))
    for expected_text in ("'brass key' does nothing", "never sees the player on NK", "`hearing: 0`"):
        assert expected_text in warnings


@pytest.mark.parametrize(
    ("spec", "expected_text"),
    [
        (
            make_bank_spec("[[V1], [V1, V2], [V1, V3]], off_with: fuse", "[[V2], []]"),
            "sees V2 in every round, since it looks before and after",
        ),
        (make_bank_spec("  blue: [L2", "  green: [VN]\n  blue: [L2"), "sentry 'green' stands on an exit"),
        (
            {
                "hex": {"grid": ["...", "..."]},
                "nodes": {"A1": {"role": "start", "item": "key"}, "C1": {"role": "exit"}},
                "paths": [{"from": "B1", "to": "C1", "locked": "key"}],
            },
            "step round the lock on B1–C1 by B2",
        ),
    ],
    ids=["blinking camera", "sentry on the exit", "lock on hexes"],
)
def test_check_warns_about_features_with_unintended_effect(write_file, spec, expected_text):
    assert expected_text in "\n".join(boardgen.check(write_file(spec)))


@pytest.mark.parametrize(
    ("old", "new", "expected_text"),
    [
        ("item: fuse", "item: [fuse, code]", "`item` takes one item"),
        ("[C2, CB, 1]", "[C2, CB, vent]", "{from: A, to: B, kind: vent}"),
        ("[V1, V3]]", "'off']", "sees nothing as []"),
        ("goals: all", "coins: 2", "put it under `rules:`"),
        ("goals: all", "goals: 3", "needs 3 goals, but the map has 2"),
        ("goals: all", "goals: [V2, V1]", "'V1' is not a goal"),
        ("locked: brass key", "locked: bras key", "did you mean 'brass key'"),
        ("[L1, L2, 3]", "{from: L1, to: L2, kind: vent}", "vent"),
    ],
)
def test_mission_error_suggests_fix(write_file, old, new, expected_text):
    with pytest.raises(boardgen.SpecError) as error:
        boardgen.load(write_file(make_bank_spec(old, new)))
    assert expected_text in str(error.value)


@pytest.mark.slow
def test_mission_advice_enables_unseen_win(write_file, tmp_path):
    advice = boardgen.playtest(
        write_file(make_bank_spec("goals: all", "goals: all, rounds: 30")), tmp_path, games=20
    ).facts["advice"]
    assert advice and all(len(suggestion["unseen_round_trip"]) <= 31 for suggestion in advice)


def test_items_and_cameras_share_no_letter(write_file):
    game = boardgen.load(write_file(make_bank_spec("  vault: {watches", "  foyer: {watches")))
    assert [*game.map.item_letters.values(), *game.map.camera_letters.values()] == ["B", "F", "Y"]


@pytest.mark.parametrize("coins", [0, 2])
def test_truncated_search_claims_no_proof(write_file, coins):
    game = boardgen.load(
        write_file(make_bank_spec(", off_with: fuse", "", "vision: 2}", f"vision: 2, coins: {coins}}}"))
    )
    search_result = find_unseen_win(game.mission, budget=1)
    assert (search_result.winning_moves, search_result.is_complete, find_unseen_win(game.mission).is_complete) == (
        None,
        False,
        True,
    )
    proof_text = proof.prove_mission(game.mission, search_result).message
    assert "cut short" in proof_text and "cannot" not in proof_text


@pytest.mark.slow
def test_solution_not_proved_shortest_prints_caveat(build_kit, monkeypatch):
    monkeypatch.setattr(proof, "find_unseen_win", lambda mission, player_graph: solve.find_unseen_win(mission, 500_000))
    text = " ".join(
        read_page_texts(build_kit(make_bank_spec("vision: 2}", "vision: 2, coins: 5, hearing: 9}")).files[0])
    )
    assert "There may be a shorter way." in text
    assert "No unseen win is shorter" not in text

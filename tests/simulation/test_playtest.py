"""Tests for `boardgen playtest`: simulated games, verdicts, queue statistics and output files."""

import json

import pytest
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from boardgen.report.findings.formatting import format_percent_range
from boardgen.simulation.game_series import compute_wilson_interval
from tests.support.project_files import MUSEUM_PATH, ROOT, SQUARE_SPEC

EXAMPLE_PATHS = sorted(
    file_path for file_path in ROOT.glob("layouts/*.yaml") if "\nmissions:" not in file_path.read_text("utf-8")
)
UNGUARDED_GOAL_SPEC = """
nodes: {S: {role: start}, A: , G: {role: goal}, P: , Q: , R: , T: }
paths: [[S, A, 3], [A, G, 3], [A, P, 3], [P, Q, 1], [Q, R, 3], [R, T, 3], [T, P, 3]]
patrols: {red: [R, T, P, Q]}
"""


def list_finding_codes(playtest_data):
    return [finding["code"] for finding in playtest_data["findings"]]


@pytest.fixture
def run_playtest(write_file, tmp_path):
    return lambda spec, games=40, **options: boardgen.playtest(
        write_file(spec), tmp_path / "out", games=games, **options
    )


@pytest.mark.parametrize("spec_path", EXAMPLE_PATHS, ids=lambda spec: spec.stem)
@pytest.mark.slow
def test_every_example_has_report_and_careful_player_can_win(spec_path, tmp_path):
    result = boardgen.playtest(spec_path, tmp_path, games=60)
    assert [file_path.name for file_path in result.files] == ["playtest.html", "playtest.json"]
    assert json.loads(result.files[1].read_bytes()) == result.facts
    games = result.facts["games"]
    assert bool(games) == ("patrols:" in spec_path.read_text())
    for careless_series, careful_series in zip(games[::2], games[1::2]):
        assert careful_series["win_rate"] > max(0.25, careless_series["win_rate"])
        assert careful_series["interval"][0] < careful_series["win_rate"] <= careful_series["interval"][1]
        assert careless_series["won"] + careless_series["lost"] + careless_series["unfinished"] == 60
        assert sum(careless_series["catches"].values()) >= 2 * careless_series["lost"] > 0


@pytest.mark.slow
def test_output_is_determined_by_seed(run_playtest):
    first, same_seed, other_seed = (
        [file_path.read_bytes() for file_path in run_playtest(MUSEUM_PATH.read_text(), seed=seed).files]
        for seed in (1, 1, 2)
    )
    assert first == same_seed
    assert json.loads(first[1])["games"] != json.loads(other_seed[1])["games"]


def test_rounding_never_narrows_percent_range():
    assert format_percent_range(*compute_wilson_interval(1, 1000), "-") == "0-0.6%"
    assert format_percent_range(*compute_wilson_interval(999, 1000), "-") == "99.4-100%"


def test_wilson_interval_matches_reference_values():
    assert compute_wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert compute_wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_unwinnable_map_is_proved_unwinnable(run_playtest):
    result = run_playtest(
        "nodes: {S: {role: start}, A: , G: {role: goal}}\npaths: [[S, A, 3], [A, G, 3]]\n"
        "patrols: {red: [A]}\nrules: {lives: 1}"
    )
    codes = list_finding_codes(result.facts)
    assert (result.facts["winnable"], codes[0]) == (False, "unwinnable-with-arrows")
    assert "proof-always-seen" in codes


@pytest.mark.slow
def test_one_way_goal_is_unwinnable_and_map_without_goal_plays_no_games(run_playtest):
    one_way_spec = UNGUARDED_GOAL_SPEC.replace("[S, A, 3]", "{from: S, to: A, one_way: true}")
    assert [run_playtest(one_way_spec).facts[key] for key in ("verdict", "winnable")] == ["no-way", False]
    playtest_data = run_playtest(SQUARE_SPEC).facts
    assert (playtest_data["games"], playtest_data["unseen_route"], playtest_data["watched"]["A"]) == ([], None, 0.5)


def test_alert_analysis_reports_expiring_alerts_and_suggests_countdown(run_playtest):
    ring = [f"n{index}" for index in range(10)]
    edges = [[a, b, 3] for a, b in zip([*ring, "far"], [*ring[1:], "n0", "n0"])]
    alerts = run_playtest({"paths": edges, "patrols": {"red": ring}}).facts["alerts"]
    assert alerts["arrival"] == {name: {"best": 0, "worst": 9} for name in ring} | {
        "far": {"best": None, "worst": None}
    }
    assert (alerts["always_run_out"], alerts["may_run_out"], alerts["suggested_countdown"]) == (["far"], ring, 9)


def make_queue_spec(*chances, limit=1):
    cards = [
        {"name": f"c{index}", "count": 3, "trigger": f"t{index}", "Chance": chance}
        for index, chance in enumerate(chances)
    ]
    return {"automa": {"cards": cards, "queue": {"from": "Main", "limit": limit}}}


@pytest.mark.parametrize("chance", ["25%", "25", "0.25", "0,25", "1/4", "1 in 4"])
@pytest.mark.slow
def test_single_slot_queue_matches_analytic_probabilities(run_playtest, chance):
    """A card gets two chances, so P(evicted) is 9/16, and the mean wait of a triggered card is 3/7."""
    queue = run_playtest(make_queue_spec(chance), games=1000).facts["queue"]
    assert (queue["pushed_out"], queue["mean_wait"]) == pytest.approx((9 / 16, 3 / 7), abs=0.02)


def test_queue_statistics_use_each_card_chance(run_playtest):
    cards = run_playtest(make_queue_spec("1", "0")).facts["queue"]["cards"]
    assert cards == {"c0": {"mean_wait": 0, "pushed_out": 0}, "c1": {"mean_wait": None, "pushed_out": 1}}


@pytest.mark.parametrize("chance", ["often", "", "120%", "1/0", "30"])
def test_invalid_chance_fails_playtest_but_not_build(run_playtest, build_kit, chance):
    with pytest.raises(boardgen.SpecError, match=rf"spec.yaml:1:\d+: the chance of 'c1' is '{chance}'"):
        run_playtest(make_queue_spec("0.5", chance))
    assert build_kit(make_queue_spec("0.5", chance)).pages


@pytest.mark.slow
def test_playtest_command_prints_summary_and_writes_json(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["playtest", str(MUSEUM_PATH), "--games", "30", "--seed", "4"])
    assert result.exit_code == 0
    assert len(result.stdout.splitlines()) < 20
    assert "Playing: " in result.stderr
    playtest_data = json.loads((tmp_path / "output/museum/playtest.json").read_text())
    assert (
        playtest_data["format"],
        playtest_data["seed"],
        playtest_data["blind_spots"],
        playtest_data["games"][0]["games"],
    ) == (1, 4, ["R", "S"], 30)
    (proof,) = (finding for finding in playtest_data["findings"] if finding["code"] == "proof-win")
    assert proof["text"] in result.stdout
    assert len(playtest_data["unseen_route"]) - 1 == 12
    assert CliRunner().invoke(main, ["playtest", str(MUSEUM_PATH), "--games", "0"]).exit_code == 2


@pytest.mark.slow
def test_card_verdict_can_be_trivial_when_arrow_verdict_is_sound(run_playtest):
    """With arrows the sentry sees A in any direction, but with cards it faces away."""
    result = run_playtest(
        "nodes: {S: {role: start}, A: , B: , C: , G: {role: goal}, '0': , P: }\n"
        "paths: [[S, A, 3], [A, G, 3], [S, B, 3], [B, C, 3], [C, G, 3], [A, P, 1], [P, '0', 1]]\n"
        "patrols: {red: [P]}\nrules: {lives: 1}"
    )
    assert (result.facts["verdict"], result.facts["card_verdict"]) == ("sound", "trivial")
    assert list_finding_codes(result.facts)[1] == "trivial"


def test_shortest_route_is_unseen_without_guards(tmp_path):
    playtest_data = boardgen.playtest(MUSEUM_PATH.with_stem("drowned-bell"), tmp_path, games=5).facts
    assert (playtest_data["unseen_route"], set(playtest_data["watched"].values())) == (["P", "Q"], {0})

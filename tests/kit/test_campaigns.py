"""Test campaigns: one kit for several missions, in which each rule is printed once."""

import json
import re
import shutil
import zipfile

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import boardgen
from boardgen.cli import main
from boardgen.kit.pipeline import plan_kit
from boardgen.kit.rulebook.typesetting import write_stealth_rules
from boardgen.rulebook.campaign_lessons import build_lessons
from tests.support.input_files import INPUT_DIRECTORY
from tests.support.mixed_missions import generate_mixed_hex_mission, generate_mixed_mission
from tests.support.output_readers import read_bookmarks, read_page_texts, read_text_by_bookmark
from tests.support.project_files import MUSEUM_PATH, ROOT
from tests.support.seeded_examples import SEEDS, limit_examples

EXAMPLE_CAMPAIGN = ROOT / "layouts/stolen-hour.yaml"
MISSION_TEMPLATE = """\
title: {title}
nodes:
  S: {{at: [0, 0], role: start}}
  A: {{at: [100, 0]{feature}}}
  G: {{at: [200, 0], role: goal}}
  P: [100, 100]
  Q: [200, 100]
  R: [200, 200]
  T: [100, 200]
paths: [[S, A, 3], [A, G, 3], [A, P, {gap}], [P, Q, 1], [Q, R, 3], [R, T, 3], [T, P, 3]]
patrols: {{{color}: [R, T, P, Q]}}
{more}
"""


def make_mission_yaml(title, feature="", extra_yaml="", color="red", patrol_distance=3):
    return MISSION_TEMPLATE.format(title=title, feature=feature, more=extra_yaml, color=color, gap=patrol_distance)


@pytest.fixture
def write_campaign(write_file):
    def write_specs(*missions, **extra_keys):
        names = [write_file(spec, f"m{number}.yaml").name for number, spec in enumerate(missions, 1)]
        return write_file({"title": "Nights", "missions": names, **extra_keys}, "nights.yaml")

    return write_specs


@pytest.fixture(scope="module")
def two_mission_release(tmp_path_factory):
    """Return the release of a campaign whose second mission has a story and more lives."""
    directory = tmp_path_factory.mktemp("nights")
    (directory / "m1.yaml").write_text(make_mission_yaml("One"))
    (directory / "m2.yaml").write_text(make_mission_yaml("Two", extra_yaml="story: It rained.\nrules: {lives: 4}"))
    (directory / "nights.yaml").write_text("title: Nights\nmissions: [m1.yaml, m2.yaml]")
    return boardgen.build(directory / "nights.yaml", directory / "out", release=True)


def build_kit_sections(spec_path):
    return read_text_by_bookmark(boardgen.build(spec_path, spec_path.parent / "out", paper="a4").files[0])


def test_sections_are_ordered_and_contents_list_their_pages(two_mission_release):
    result = two_mission_release
    assert list(read_text_by_bookmark(result.files[0])) == [
        *("Cover", "Rules", "Mission 1: One", "Mission 2: Two"),
        *("Your record", "Pieces and tracks", "Cards", "Solutions"),
    ]
    texts = read_page_texts(result.files[0])
    for name in ("Mission 1: One", "Mission 2: Two", "Your record", "Solutions"):
        first_page = int(re.search(rf"{name} (\d+)", texts[0])[1])
        assert ("Mission 2 · The story" if name == "Mission 2: Two" else name) in texts[first_page - 1]
    names = {file_path.relative_to(result.folder).as_posix() for file_path in result.files}
    assert {
        f"missions/m{number}/board.{extension}" for number in (1, 2) for extension in ("pdf", "svg", "json")
    } <= names


def test_cover_lists_double_sided_pages_before_solutions(write_campaign, tmp_path):
    result = boardgen.build(write_campaign(make_mission_yaml("One")), tmp_path / "out", paper="a4")
    texts = read_page_texts(result.files[0])
    first, *_, last = result.double_sided
    assert f"Print pages 1\u2013{first - 1}, {len(texts)} single-sided" in texts[0]
    assert f"print pages {first}\u2013{last} double-sided" in texts[0]
    assert "Pieces and tracks" in texts[first - 2]
    assert "PU01" in texts[first - 1]
    assert "Spoiler" in texts[last]
    assert result.sheets == len(texts) - len(result.double_sided) // 2


def test_rule_is_taught_only_at_first_mission_that_uses_it(write_campaign):
    hiding = ", hide: true"
    sections = build_kit_sections(
        write_campaign(make_mission_yaml("One"), make_mission_yaml("Two", hiding), make_mission_yaml("Three", hiding))
    )
    assert [name for name, text in sections.items() if "nothing sees you. With arrows" in text] == ["Mission 2: Two"]
    assert [name for name, text in sections.items() if "Waiting for a gap" in text] == ["Rules"]
    assert "New in this mission" not in sections["Mission 3: Three"]


def test_new_step_prints_full_list_and_changed_step_prints_alone(write_campaign):
    spec_path = write_campaign(
        make_mission_yaml("One"), make_mission_yaml("Two", extra_yaml="rules: {coins: 1}"), rules={"play": "arrows"}
    )
    lesson = build_kit_sections(spec_path)["Mission 2: Two"]
    assert re.search(r"1\. Chase\..* 2\. New: Noise\..* 4\. Patrol\.", lesson)
    assert "New: If you stay, you may throw a coin." in lesson
    assert "check whether a guard catches" not in lesson


@pytest.mark.slow
def test_overridden_rule_value_applies_only_to_its_mission(write_campaign):
    vision_override = "rules: {vision: 1}"
    sections = build_kit_sections(
        write_campaign(
            make_mission_yaml("One"),
            make_mission_yaml("Two", extra_yaml=vision_override),
            make_mission_yaml("Three"),
            make_mission_yaml("Four", extra_yaml=vision_override),
        )
    )
    for number, title in ((2, "Two"), (4, "Four")):
        assert re.search(rf"In mission {number}: A guard sees[^.]* within 1\.", sections[f"Mission {number}: {title}"])
    assert "A guard sees" not in sections["Mission 3: Three"]


def test_conflicting_mission_rules_replace_rulebook_rules(write_campaign):
    one_life = "rules: {lives: 1}"
    sections = build_kit_sections(
        write_campaign(
            make_mission_yaml("One"),
            make_mission_yaml("Two", extra_yaml=one_life),
            make_mission_yaml("Three", extra_yaml=one_life),
        )
    )
    assert "Lose one life" in sections["Rules"]
    assert "take the place of the rules with the same headings" in sections["Mission 2: Two"]
    assert "That is the end of the game." in sections["Mission 2: Two"]
    assert "The rules that came with mission 2 hold here too." in sections["Mission 3: Three"]


def collect_sentences(rulebook):
    return {
        (sentence.template, *(repr(sentence.values[slot]) for slot in re.findall(r"\{(\w+)\}", sentence.template)))
        for paragraph in rulebook.paragraphs
        if paragraph.chapter_key != "examples" and paragraph.kind in ("text", "bullet", "step")
        for sentence in paragraph.sentences
    }


@limit_examples(6)
@given(seeds=st.lists(SEEDS, min_size=4, max_size=4, unique=True))
@pytest.mark.slow
def test_lessons_cover_every_sentence_before_it_is_needed(write_campaign, seeds):
    missions = [generate_mixed_mission(seed, 8) if seed % 3 else generate_mixed_hex_mission(seed) for seed in seeds]
    plan = plan_kit(boardgen.load(write_campaign(*missions)))
    rulebooks = [
        write_stealth_rules(mission.map, mission.decks, mission.proofs.par_by_difficulty)
        for mission in plan.missions.values()
    ]
    taught_sentences = set()
    for rulebook, lesson in zip(rulebooks, build_lessons(rulebooks), strict=True):
        taught_sentences |= collect_sentences(lesson)
        assert collect_sentences(rulebook) - taught_sentences == set()


def test_pieces_suffice_for_every_mission_without_duplicates(write_campaign):
    coins = [f"rules: {{coins: {count}}}" for count in (1, 3, 2)]
    spec_path = write_campaign(
        make_mission_yaml("A", extra_yaml=coins[0]),
        make_mission_yaml("B", extra_yaml=coins[1]),
        make_mission_yaml("C", extra_yaml=coins[2], color="blue"),
    )
    pieces = build_kit_sections(spec_path)["Pieces and tracks"]
    assert len(re.findall(r"\bcoin\b", pieces)) == 3
    assert pieces.count("YOU") == 2  # the two faces of one standee
    assert pieces.count("front") == 2


@pytest.mark.slow
def test_three_museum_missions_fit_on_twenty_sheets(write_campaign, tmp_path):
    winnable_yaml = MUSEUM_PATH.read_text("utf-8").replace("vision: 2", "vision: 1")
    result = boardgen.build(write_campaign(winnable_yaml, winnable_yaml, winnable_yaml), tmp_path / "out")
    assert "Solutions" in dict(read_bookmarks(result.files[0]))
    assert result.sheets <= 20


@pytest.mark.slow
def test_arrows_only_museum_fits_on_six_sheets(build_kit):
    result = build_kit(MUSEUM_PATH.read_text("utf-8").replace("\nrules:", "\nrules:\n  play: arrows"))
    pages = read_page_texts(result.files[0])
    text = " ".join(pages)
    assert result.sheets == result.pages
    # The limit excludes the mission page and the solution page, of which there is at most one each.
    mission_page_count = sum(any(f"{name} · page" in page for page in pages) for name in ("Mission", "Solution"))
    assert result.sheets - mission_page_count <= 6
    assert "Pursuit" not in text
    assert "Round: you, Look, guards, Look." in text  # the reference card


def test_campaign_rules_override_mission_rules(write_campaign):
    game = boardgen.load(
        write_campaign(make_mission_yaml("One", extra_yaml="rules: {lives: 3, vision: 1}"), rules={"lives": 1})
    )
    assert (game.missions["m1"].rules.lives, game.missions["m1"].rules.vision) == (1, 1)


@pytest.mark.parametrize(
    ("missions", "location", "expected_message"),
    [
        ("[nowhere.yaml]", "spec.yaml:1", "nowhere.yaml"),
        ("[good.yaml, good.yaml]", "spec.yaml:1", "in the campaign twice"),
        ("[spec.yaml]", "spec.yaml:1", "a campaign cannot be a mission"),
        ("[good.yaml, bad.yaml]", "bad.yaml:10", "Z"),
        ("[aimless.yaml]", "spec.yaml:1", "role: start"),
        ("[]", "spec.yaml:1", "no missions"),
        ("[good.yaml]\npaths: [[A, B]]", "spec.yaml:2", "no `paths` of its own"),
    ],
)
def test_campaign_error_names_file_and_line(write_file, missions, location, expected_message):
    write_file(make_mission_yaml("Good"), "good.yaml")
    write_file(make_mission_yaml("Bad").replace("[A, G, 3]", "[A, Z, 3]"), "bad.yaml")
    write_file("paths: [[A, B]]\npatrols: {red: [A]}", "aimless.yaml")
    with pytest.raises(boardgen.SpecError, match=f"{location}:.*{expected_message}"):
        boardgen.check(write_file(f"missions: {missions}"))


@pytest.mark.parametrize("api_function", [boardgen.route, boardgen.Match])
def test_single_map_api_rejects_campaign_and_suggests_mission(write_campaign, api_function):
    with pytest.raises(boardgen.SpecError, match=r"give one of its missions, like .*m1\.yaml"):
        api_function(write_campaign(make_mission_yaml("One")))


def test_check_solves_each_mission(write_campaign):
    lines = (
        CliRunner()
        .invoke(main, ["check", str(write_campaign(make_mission_yaml("One"), make_mission_yaml("Two")))])
        .stdout.splitlines()
    )
    assert lines[0].endswith("is valid: 2 missions")
    assert lines[3] == "Mission 2, Two: 7 nodes, 7 paths, 1 patrol"
    assert "4 rounds" in lines[4]


@pytest.mark.slow
def test_playtest_compares_missions_and_reports_easier_one(write_campaign, tmp_path):
    hard_mission = make_mission_yaml("Hard <b>", extra_yaml="rules: {lives: 2}", patrol_distance=1).replace(
        "[R, T, P, Q]", "[Q, R, T, P]"
    )
    hard_mission = hard_mission.replace("[A, G, 3]", "[R, G, 1]")
    result = boardgen.playtest(
        write_campaign(hard_mission, make_mission_yaml("Easy"), rules={"play": "arrows"}), tmp_path / "out", games=60
    )
    first_summary, second_summary = result.facts["missions"]
    mission_report = json.loads((result.folder / "missions/m1/playtest.json").read_bytes())
    assert first_summary["games"] == mission_report["games"]
    assert first_summary["difficulty"] == pytest.approx(
        1 - sum(series["win_rate"] for series in mission_report["games"]) / 2
    )
    assert first_summary["difficulty"] > second_summary["difficulty"]
    assert any(line.startswith("Mission 2 is easier than mission 1.") for line in result.summary)
    assert '<a href="missions/m1/playtest.html">1. Hard &lt;b&gt;</a>' in result.files[0].read_text("utf-8")


@pytest.mark.parametrize(
    ("target", "board_glob"),
    [
        ("png", "missions/m?/board.png"),
        ("shop", "missions/m?/board.pdf"),
        pytest.param("tts", "missions-m?-board-*.png", marks=pytest.mark.slow),
        pytest.param("gamecrafter", "missions/m?/board-*.png", marks=pytest.mark.slow),
    ],
)
def test_export_contains_every_board_and_one_set_of_pieces(write_campaign, tmp_path, target, board_glob):
    second_mission = make_mission_yaml("Two", extra_yaml="rules: {lives: 4}", color="blue")
    spec_path = write_campaign(make_mission_yaml("One"), second_mission, rules={"play": "arrows"})
    directory = boardgen.export(spec_path, target, tmp_path / "out", dpi=20 if target == "png" else None).folder
    assert len(list(directory.glob(board_glob))) == 2
    if target == "png":
        assert [len(list(directory.glob(f"tokens/*-{name}.png"))) for name in ("you", "guard-1")] == [1, 2]
        assert len(list(directory.glob("tokens/*-lives-track.png"))) == 1


def test_release_contains_every_mission(two_mission_release):
    with zipfile.ZipFile(two_mission_release.files[-1]) as archive:
        assert "Mission 2: Two" in dict(read_bookmarks(archive.read("nights-Letter-low-ink.pdf")))


def test_studio_shows_selected_mission_and_saves_drag_to_its_file(open_studio, write_campaign, tmp_path):
    spec_path = write_campaign(make_mission_yaml("One"), make_mission_yaml("Two"))
    before = [file_path.read_text() for file_path in (spec_path, tmp_path / "m1.yaml", tmp_path / "m2.yaml")]
    driver = open_studio(spec_path)
    driver.page.select_option("#mission", "m2")
    driver.expect_text("#status", "Saved in m2.yaml")
    driver.drag_node_by("R", 60, 20)
    driver.expect_text("#verdict", "can be won")
    driver.click_button("Board")
    driver.expect_text("#stage", "Two")
    driver.page.select_option("#mission", "m1")
    driver.expect_text("#stage", "One")
    after = [file_path.read_text() for file_path in (spec_path, tmp_path / "m1.yaml", tmp_path / "m2.yaml")]
    assert [old == new for old, new in zip(before, after)] == [True, True, False]


@pytest.mark.slow
def test_example_campaign_increases_in_difficulty_and_has_unseen_wins(tmp_path):
    missions = boardgen.playtest(EXAMPLE_CAMPAIGN, tmp_path, games=300).facts["missions"]
    difficulties = [mission["difficulty"] for mission in missions]
    assert len(missions) == 5
    assert difficulties == sorted(difficulties)
    assert all(mission["unseen_win"] for mission in missions)


def test_format_1_campaign_with_every_key_builds(tmp_path):
    result = boardgen.build(ROOT / "tests/specs/format-1-campaign.yaml", tmp_path)
    sections = read_text_by_bookmark(result.files[0])
    assert list(sections)[:3] == ["Cover", "Dusk", "Rules"]
    assert sections["Rules"].startswith("House rules No peeking. The game")


def test_mission_story_prints_before_setup(two_mission_release):
    mission_text = read_text_by_bookmark(two_mission_release.files[0])["Mission 2: Two"]
    assert mission_text.index("It rained.") < mission_text.index("Setting up")


def test_missions_share_one_track_of_each_kind(two_mission_release):
    pieces = read_text_by_bookmark(two_mission_release.files[0])["Pieces and tracks"]
    assert pieces.count("you lose") == pieces.count("4 3 2 1 0 you lose") == 1


@pytest.mark.slow
def test_example_campaign_builds_in_german_and_with_renamed_guards(tmp_path):
    german_result = boardgen.build(boardgen.load(EXAMPLE_CAMPAIGN, language="de"), tmp_path / "de")
    assert german_result.warnings == ()
    assert re.findall(r"\b(?:the|and|you|guard)\b", " ".join(read_page_texts(german_result.files[0]))) == []
    shutil.copytree(EXAMPLE_CAMPAIGN.with_suffix(""), tmp_path / EXAMPLE_CAMPAIGN.stem)
    spec_path = tmp_path / "zombies.yaml"
    spec_path.write_text(EXAMPLE_CAMPAIGN.read_text("utf-8") + "words: {guard: zombie}\n", "utf-8")
    zombie_result = boardgen.build(spec_path, tmp_path / "zombies")
    rules = read_text_by_bookmark(zombie_result.files[0])["Rules"]
    assert zombie_result.warnings == ()
    assert "zombie" in rules
    assert "guard" not in rules.lower()


@pytest.mark.slow
def test_mission_intro_and_license_appear_on_page_and_in_release(tmp_path):
    result = boardgen.build(INPUT_DIRECTORY / "specs/mission-keys.yaml", tmp_path, release=True)
    (page,) = [text for text in read_page_texts(result.files[0]) if "The archive burns at dawn." in text]
    assert page.startswith("Mission 1: The Archive")
    assert "Licence: CC BY-SA." in page
    with zipfile.ZipFile(tmp_path / "mission-keys.zip") as archive:
        assert "The Archive · Licence: CC BY-SA" in archive.read("README.txt").decode()


@pytest.mark.slow
def test_mission_author_and_longest_intro_are_not_truncated(build_kit, write_file):
    intro = "\n\n".join(f"Paragraph {index} of the night. " * 4 for index in range(45))
    write_file(make_mission_yaml("One", extra_yaml=f"author: The porter\nintro: {json.dumps(intro)}"), "one.yaml")
    write_file(make_mission_yaml("Two"), "two.yaml")
    result = build_kit({"author": "The cook", "missions": ["one.yaml", "two.yaml"]})
    assert " ".join(read_page_texts(result.files[0])).count("Paragraph") == 180
    assert "by The porter" in read_page_texts(result.folder / "missions/one/board.pdf")[0]
    assert "by The cook" in read_page_texts(result.folder / "missions/two/board.pdf")[0]

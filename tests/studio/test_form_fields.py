"""Tests that a value entered in a form field stays on the page until it is saved or discarded."""

import pytest
from playwright.sync_api import expect

import boardgen
from tests.support.studio_edits import SHOP_SPEC, apply_edits

UNPRINTABLE_TEXT = "Steal the 金 idol"


@pytest.fixture
def spec_path(write_file):
    return write_file(SHOP_SPEC)


def assert_unsaved(driver, label, text, error):
    expect(driver.page.locator(f"#field-{label.replace(' ', '-')} .draft-error")).to_contain_text(error)
    expect(driver.get_field(label)).to_have_value(text)


def test_rejected_briefing_survives_redraws_until_corrected(open_studio, spec_path):
    driver = open_studio(spec_path, jobs=["proof"])
    driver.click_button("Settings")
    driver.fill_field("Briefing", UNPRINTABLE_TEXT)
    assert_unsaved(driver, "Briefing", UNPRINTABLE_TEXT, "金")
    driver.expect_text("#status", "1 field not saved")
    driver.fill_field("Title", "Corner Shop")
    spec_path.write_text(spec_path.read_text().replace("Corner", "Village"))
    driver.expect_text("#title", "Village Shop")
    driver.click_targets("A")
    driver.expect_text("#drafts", UNPRINTABLE_TEXT)
    driver.click_button("Settings")
    assert_unsaved(driver, "Briefing", UNPRINTABLE_TEXT, "金")
    driver.fill_field("Briefing", "Steal idol #7")
    expect(driver.page.locator(".draft-error")).to_have_count(0)
    assert boardgen.load(spec_path).mission.settings.briefing == "Steal idol #7"


def test_each_control_keeps_value_during_typo_and_saves_afterwards(open_studio, spec_path):
    driver = open_studio(spec_path, jobs=["proof"])
    driver.click_button("Settings")
    spec_path.write_text(SHOP_SPEC + "autor: Me\n")
    driver.expect_text("#problems", "autor")
    texts = {"Title": "Heist", "Briefing": "One.\n\nTwo.", "Lives": "4"}
    for label, text in texts.items():
        driver.fill_field(label, text)
    driver.select_field_option("Theme", "bank")
    driver.get_field("Low ink").check()
    driver.expect_text("#field-Low-ink", "Not saved")
    for label, text in (texts | {"Theme": "bank"}).items():
        assert_unsaved(driver, label, text, "spec.yaml")
    spec_path.write_text(SHOP_SPEC)
    expect(driver.page.locator("#problems")).to_be_hidden()
    for remaining_count in reversed(range(5)):
        driver.page.get_by_role("button", name="Save", exact=True).first.click()
        expect(driver.page.locator(".draft-error")).to_have_count(remaining_count)
    game = boardgen.load(spec_path)
    assert (game.title, game.mission.settings.briefing.split(), game.rules.lives) == ("Heist", ["One.", "Two."], 4)
    assert ("theme: bank" in spec_path.read_text(), game.print_settings.low_ink) == (True, True)


def test_rejected_label_survives_rename_and_removal_of_its_node(open_studio, spec_path):
    driver = open_studio(spec_path, jobs=["proof"])
    driver.click_targets("B")
    driver.fill_field("Label", UNPRINTABLE_TEXT)
    driver.click_targets("C")
    expect(driver.get_field("Label")).to_have_value("")
    driver.click_targets("B")
    driver.fill_field("Name", "Till")
    driver.expect_text("#chosen h2", "Node Till")
    assert_unsaved(driver, "Label", UNPRINTABLE_TEXT, "金")
    driver.click_button("Remove")
    driver.expect_text("#drafts", f"Node Till: Label{UNPRINTABLE_TEXT}")
    driver.click_button("Discard")
    expect(driver.page.locator("#drafts")).to_be_hidden()


def test_text_being_typed_survives_external_removal_of_its_node(open_studio, spec_path):
    driver = open_studio(spec_path, jobs=["proof"])
    driver.click_targets("B")
    driver.get_field("Label").fill("Half typ")
    spec_path.write_text(SHOP_SPEC.replace("B", "Q"))
    driver.expect_text("#drafts", "Half typ")


def test_focused_field_keeps_text_when_earlier_setting_disappears(open_studio, spec_path):
    spec_path.write_text(SHOP_SPEC.replace("  setups: {hard: {guards: {red: [B, C]}}}\n", ""))
    driver = open_studio(spec_path, jobs=["proof"])
    driver.click_button("Settings")
    driver.get_field("Author").fill("Half typ")
    spec_path.write_text(SHOP_SPEC.replace("mission:", "mission:\n  rounds: 50"))
    expect(driver.get_field("More set-ups")).to_have_count(0)
    driver.page.keyboard.type("ed")
    driver.press_keys("Enter")
    assert boardgen.load(spec_path).metadata.author == "Half typed"


def test_out_of_range_number_stays_until_escape(open_studio, spec_path):
    driver = open_studio(spec_path, jobs=["proof"])
    driver.click_targets(("A", "B"))
    driver.fill_field("Length", "100")
    assert_unsaved(driver, "Length", "100", "99")
    driver.get_field("Length").press("Escape")
    expect(driver.get_field("Length")).to_have_value("1")
    expect(driver.page.locator(".draft-error")).to_have_count(0)
    assert spec_path.read_text() == SHOP_SPEC


def test_pending_save_does_not_discard_newer_value(open_studio, spec_path):
    driver = open_studio(spec_path, jobs=["proof"])
    driver.click_button("Settings")
    held_requests = []
    driver.page.route("**/edit", lambda route: held_requests.append(route), times=1)
    for text in ("First", UNPRINTABLE_TEXT):
        driver.get_field("Title").fill(text)
        driver.page.keyboard.press("Tab")
    held_requests[0].continue_()
    assert_unsaved(driver, "Title", UNPRINTABLE_TEXT, "金")
    assert boardgen.load(spec_path).title == "First"


@pytest.mark.parametrize(
    ("line", "title", "expected"),
    [
        ("title: Old", "Deed #7", 'title: "Deed #7"'),
        ("title: Old  # note", "Deed #7", 'title: "Deed #7"  # note'),
        ('title: "Old" #7', "Deed", 'title: "Deed" #7'),
    ],
)
def test_text_is_quoted_where_hash_would_be_ambiguous(write_file, line, title, expected):
    spec_path = write_file(f"{line}\n{SHOP_SPEC}")
    apply_edits(spec_path, {"edit": "change-setting", "id": "title", "value": title})
    assert spec_path.read_text() == f"{expected}\n{SHOP_SPEC}"

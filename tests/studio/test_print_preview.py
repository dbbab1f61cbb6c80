"""Browser tests for the studio's board, card and page previews."""

import io
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

import boardgen
from tests.support.project_files import MUSEUM_PATH
from tests.support.studio_driver import send_request


@pytest.fixture
def spec_path(write_file):
    return write_file(MUSEUM_PATH.read_text(), "museum.yaml")


def test_saving_spec_redraws_canvas_board_cards_and_pages(open_studio, spec_path):
    driver = open_studio(spec_path, jobs=["build"])
    page = driver.page
    driver.wait_until_built()
    before = [send_request(driver.address, f"/{kind}/0.png") for kind in ("cards", "sheets")]
    driver.click_button("Pages")
    text = spec_path.read_text().replace("Night at the Museum", "Dawn <b>Raid").replace("Entrance", "<i>Gate")
    spec_path.with_suffix(".tmp").write_text(text)
    spec_path.with_suffix(".tmp").replace(spec_path)
    driver.expect_text("#sheet", "<i>Gate")
    expect(page.locator("#sheets img").first).to_have_attribute("src", "/sheets/0.png?revision=2")
    expect(page.locator("#sheets img").first).to_have_js_property("naturalWidth", 660)
    after = [send_request(driver.address, f"/{kind}/0.png") for kind in ("cards", "sheets")]
    assert all(new[0] == 200 and new != old for old, new in zip(before, after))
    driver.click_button("Cards")
    expect(page.locator("#cards img")).to_have_count(4 + 38)
    driver.click_button("Board")
    driver.expect_text("#stage", "Dawn <b>Raid")
    driver.expect_text("#title", "Dawn <b>Raid")


def test_saving_template_redraws_cards_or_shows_error(page, serve_spec, write_file):
    write_file("boxes:\n  - {fill: red, at: [0, 0, 9, 9]}", "look.yaml")
    url = serve_spec(write_file("decks: {a: {cards: [Rope], template: look.yaml, landscape: true}}"), jobs=["build"])
    page.goto(url)
    face = page.locator("#cards img").last
    expect(face).to_have_attribute("src", "/cards/1.png?revision=1")
    assert face.bounding_box()["width"] > face.bounding_box()["height"]
    before = send_request(url, "/cards/1.png")
    write_file("boxes:\n  - {fill: blue, at: [0, 0, 9, 9]}", "look.yaml")
    expect(face).not_to_have_attribute("src", "/cards/1.png?revision=1")
    assert send_request(url, "/cards/1.png") != before
    write_file("boxes:\n  - {fill: bleu, at: [0, 0, 9, 9]}", "look.yaml")
    expect(page.locator("#problems")).to_contain_text("look.yaml:2:5: this box's colour: no colour 'bleu'")


def test_spec_error_shows_its_line_and_keeps_last_valid_board(open_studio, spec_path):
    driver = open_studio(spec_path, jobs=["build"])
    driver.wait_until_built()
    driver.click_button("Board")
    valid_text = spec_path.read_text()
    spec_path.write_text(valid_text.replace("[S, J, 3]", "[S, JJ, 3]"))
    driver.expect_text("#problems", "museum.yaml:47:9: no node 'JJ'")
    expect(driver.page.locator("#problems mark")).to_have_text("JJ")
    expect(driver.page.locator("#stage .target")).to_have_count(19)
    expect(driver.page.locator("#stale")).to_be_visible()
    driver.page.click("#download")
    driver.expect_text("#toast", "There is no kit: no node 'JJ'")
    spec_path.write_text(valid_text)
    expect(driver.page.locator("#problems")).to_be_hidden()
    expect(driver.page.locator("#stale")).to_be_hidden()


def test_saving_table_redraws_cards(page, serve_spec, tmp_path):
    shutil.copytree(MUSEUM_PATH.parent, tmp_path / "game")
    table = tmp_path / "game/drowned-bell/horde.csv"
    url = serve_spec(tmp_path / "game/drowned-bell.yaml", jobs=["build"])
    page.goto(url)
    page.click("#tab-cards")
    expect(page.locator("#cards")).to_contain_text("Tide: 8 cards")
    table.write_text(table.read_text().replace("Slack Water,2", "Slack Water,5"))
    expect(page.locator("#cards")).to_contain_text("Tide: 11 cards")


def open_board_tab(driver):
    driver.wait_until_built()
    driver.click_button("Board")
    driver.page.wait_for_selector("#stage .target")
    return driver


def test_board_shows_sight_route_and_heat_overlays(open_studio, spec_path):
    driver = open_board_tab(open_studio(spec_path, jobs=["build"]))
    page = driver.page
    page.mouse.move(*driver.get_node_center("N", "#stage"))
    expect(page.locator(".sight .seen")).to_have_count(3)
    expect(page.locator("#hint")).to_have_text("A guard on N can see O, K.")
    page.click("#colors button[value=red]")
    expect(page.locator(".routes [data-from]")).to_have_count(19)
    page.click("#heat")
    driver.expect_text(".heat", "N75%")


def test_pan_and_zoom_persist_after_save(open_studio, spec_path):
    driver = open_studio(spec_path, jobs=[])
    x, y = driver.get_node_center("M")
    other_center = driver.get_node_center("N")
    driver.drag_without_release((x, y + 100), (x + 50, y + 100))
    driver.page.mouse.up()
    assert driver.get_node_center("M") == pytest.approx((x + 50, y), abs=1)
    driver.click_button("Zoom in")
    zoomed_center = driver.get_node_center("N")
    assert zoomed_center[1] - driver.get_node_center("M")[1] == pytest.approx(1.4 * (other_center[1] - y), abs=1)
    spec_path.write_text(spec_path.read_text().replace("Entrance", "Gate"))
    driver.expect_text("#sheet", "Gate")
    assert driver.get_node_center("N") == pytest.approx(zoomed_center, abs=1)


def test_node_dragged_on_exact_board_stays_at_drop_position(open_studio, write_file):
    spec = write_file(MUSEUM_PATH.read_text() + "layout: exact\nscale: 0.7mm\n")
    driver = open_board_tab(open_studio(spec, jobs=["build"]))
    fixed_center = driver.get_node_center("N", "#stage")
    drop_position = driver.drag_node_by("A", -25, -20, "#stage")
    driver.wait_until_built()
    expect(driver.page.locator("#stale")).to_be_hidden()
    assert driver.get_node_center("A", "#stage") == pytest.approx(drop_position, abs=2)
    assert driver.get_node_center("N", "#stage") == pytest.approx(fixed_center, abs=2)


def test_drag_on_auto_layout_board_redirects_to_draw_tab(open_studio, spec_path):
    driver = open_board_tab(open_studio(spec_path, jobs=["build"]))
    driver.drag_node_by("M", 60, 40, "#stage")
    driver.click_button("Move nodes in Draw")
    expect(driver.page.locator("#sheet")).to_be_visible()
    assert spec_path.read_text() == MUSEUM_PATH.read_text()


def test_downloads_match_build_output(open_studio, spec_path, tmp_path):
    driver = open_studio(spec_path, jobs=["build"])
    driver.wait_until_built()
    result = boardgen.build(spec_path, tmp_path / "out")
    assert not driver.page.is_visible("text=PDF only")
    assert driver.download_file("Letter PDF") == (result.folder / "print-and-play-letter.pdf").read_bytes()
    kit = zipfile.ZipFile(io.BytesIO(driver.download_file("Download the kit")))
    assert {name: kit.read(name) for name in kit.namelist()} == {
        f"museum/{file_path.name}": file_path.read_bytes() for file_path in result.files
    }

"""Tests that only a client with the printed token can use the studio."""

import os
import re
import stat
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import boardgen
from boardgen.studio.server.app import make_app
from boardgen.studio.server.browser import open_browser
from tests.support.studio_driver import StudioDriver, get_cookie, poll_session_state, send_request
from tests.support.studio_edits import SHOP_SPEC, open_session
from tests.support.studio_workers import serve_without_jobs

pytestmark = pytest.mark.slow


@pytest.fixture
def spec_path(write_file):
    return write_file(SHOP_SPEC)


def strip_token(studio_url):
    return studio_url.partition("?")[0]


def test_every_route_returns_403_without_valid_token(spec_path):
    routes = make_app(open_session(spec_path), 0, "unused").routes
    with serve_without_jobs(spec_path) as studio_url:
        edit = {
            "version": poll_session_state(studio_url)["version"],
            "edit": "change-setting",
            "id": "title",
            "value": "X",
        }
        cookie = get_cookie(studio_url)
        name = cookie.partition("=")[0]
        for route in routes:
            path = re.sub(r"<\w+:re:(\w+).*?>", r"\1", route.rule)
            path = re.sub("<.*?>", "0", path)
            body = edit if route.method == "POST" else None
            for wrong_cookie in ("", f"{name}=", f"{name}=é", cookie[:-1], f"{cookie}0"):
                assert send_request(studio_url, f"{path}?token=wrong", body, Cookie=wrong_cookie)[0] == 403, path
        assert spec_path.read_text() == SHOP_SPEC
        assert send_request(studio_url, "/edit", edit, Cookie=f'other={{"a": "b c"}}; {cookie}')[0] == 200


def test_token_becomes_cookie_and_leaves_address_bar(page, spec_path):
    with serve_without_jobs(spec_path) as studio_url:
        assert page.goto(strip_token(studio_url)).status == 403
        expect(page.locator("h1")).to_have_text("Use the printed address")
        driver = StudioDriver(page, studio_url)
        [cookie] = page.context.cookies()
        assert (cookie["httpOnly"], cookie["sameSite"], page.url) == (True, "Lax", strip_token(studio_url))
        page.reload()
        driver.wait_until_saved()


def test_two_studios_work_in_one_browser(browser, write_file):
    spec_paths = [write_file(SHOP_SPEC, name) for name in ("first.yaml", "second.yaml")]
    with (
        serve_without_jobs(spec_paths[0]) as first_url,
        serve_without_jobs(spec_paths[1]) as second_url,
        browser.new_context() as context,
    ):
        assert urlsplit(first_url).query != urlsplit(second_url).query
        drivers = [StudioDriver(context.new_page(), studio_url) for studio_url in (first_url, second_url)]
        for driver, spec in zip(drivers, spec_paths):
            driver.apply_tool("hide", "B")
            assert "hide: true" in spec.read_text()


@pytest.mark.parametrize("has_snaps", [False, True])
def test_browser_opens_private_redirect_file(page, spec_path, tmp_path, monkeypatch, has_snaps):
    opened_urls = []
    monkeypatch.setattr(webbrowser, "open", opened_urls.append)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    if has_snaps:
        (tmp_path / "snap").mkdir()
    with serve_without_jobs(spec_path) as studio_url, open_browser(studio_url):
        [url] = opened_urls
        file_path = Path.from_uri(url)
        assert get_cookie(studio_url).partition("=")[2] not in url
        assert file_path.is_relative_to(tmp_path) == has_snaps
        if os.name == "posix":
            assert [stat.S_IMODE(path.stat().st_mode) for path in (file_path, file_path.parent)] == [0o600, 0o700]
        page.goto(url, wait_until="commit")
        expect(page.locator("#sheet .node")).to_have_count(5)
        assert page.url == strip_token(studio_url)
    assert not file_path.parent.exists()


@pytest.mark.parametrize("tab", ["same", "new"])
def test_restart_shows_instructions_and_keeps_typed_text(browser, spec_path, tab):
    with browser.new_context() as context:
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        with serve_without_jobs(spec_path) as studio_url:
            driver = StudioDriver(page, studio_url)
            driver.click_button("Settings")
            driver.get_field("Briefing").fill("A long story")
        expect(page.locator("#stopped")).to_be_visible()
        page.keyboard.press("Tab")
        driver.expect_text("#field-Briefing", "Not saved")
        with serve_without_jobs(spec_path, urlsplit(studio_url).port) as new_studio_url:
            expect(page.locator("#restarted")).to_be_visible()
            StudioDriver(page if tab == "same" else context.new_page(), new_studio_url)
            page.bring_to_front()
            driver.click_button("Settings")
            expect(page.locator("#restarted")).to_be_hidden()
            expect(driver.get_field("Briefing")).to_have_value("A long story")
            driver.click_button("Save")
            assert boardgen.load(spec_path).mission.settings.briefing == "A long story"


def test_unsaved_text_is_not_offered_to_another_spec_on_same_port(page, spec_path, write_file):
    page.on("dialog", lambda dialog: dialog.accept())
    with serve_without_jobs(spec_path) as studio_url:
        driver = StudioDriver(page, studio_url)
        driver.click_button("Settings")
        driver.fill_field("Title", "金")
    with serve_without_jobs(write_file(SHOP_SPEC, "other.yaml"), urlsplit(studio_url).port) as new_studio_url:
        StudioDriver(page, new_studio_url).click_button("Settings")
        expect(driver.get_field("Title")).to_have_value("")
        driver.expect_text("#drafts", "金")

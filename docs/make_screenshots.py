"""Retakes the screenshots of the report and the studio. Needs chromium."""

import io
import shutil
import tempfile
from pathlib import Path

from make_gallery import ROOT, save_image
from PIL import Image
from playwright.sync_api import sync_playwright

import boardgen
from boardgen.studio.server.http_server import serve_studio
from tests.support.studio_driver import StudioDriver, follow_tutorial


def take_screenshot(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # for the pieces to finish moving and the preview to load
    save_image(Image.open(io.BytesIO(page.screenshot())), name)


def main():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as directory:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 860})
        page.goto(boardgen.playtest(ROOT / "layouts/museum.yaml", directory).files[0].as_uri())
        take_screenshot(page, "playtest")
        with serve_studio(Path(shutil.copy(ROOT / "layouts/bank.yaml", directory)), 0) as url:
            designer = StudioDriver(page, url)
            designer.click_targets(("C3", "V1"))
            designer.wait_until_built()
            take_screenshot(page, "studio")
        with serve_studio(Path(directory, "vault.yaml"), 0) as url:
            designer = StudioDriver(page, url)
            follow_tutorial(designer)
            designer.select_tool("select")
            designer.wait_until_built()
            take_screenshot(page, "tutorial")


if __name__ == "__main__":  # the studio's workers import this file again
    main()

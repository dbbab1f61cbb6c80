"""Fixtures and constants that all test modules share."""

import json
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

import boardgen
from tests.support.project_files import MUSEUM_PATH

pytest.register_assert_rewrite("tests.report.findings")

# Emulating a GPU and preloading the browser's own interface take almost half of a page's CPU time.
CHROMIUM_ARGUMENTS = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=PaintHolding,SpareRendererForSitePerProcess,InitialWebUI,PreloadTopChromeWebUI,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
]

# Every run draws the same examples. A test raises `max_examples` if its examples are cheap.
settings.register_profile(
    "default", derandomize=True, database=None, deadline=None, max_examples=10, suppress_health_check=list(HealthCheck)
)
settings.load_profile("default")


def pytest_collection_modifyitems(items):
    """Mark every test that uses `browser` as slow, because launching one takes seconds."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def write_file(tmp_path):
    """Return a function that writes text, bytes or a dict (as JSON) to `tmp_path`, and returns the path."""

    def write_content(content, name="spec.yaml"):
        text = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return write_content


@pytest.fixture
def build_kit(write_file, tmp_path):
    return lambda spec, **options: boardgen.build(write_file(spec), tmp_path / "out", **options)


@pytest.fixture(scope="session")
def museum_kit(tmp_path_factory):
    return boardgen.build(MUSEUM_PATH, tmp_path_factory.mktemp("museum"))


@pytest.fixture(scope="session")
def browser():
    if not (executable := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("the browser tests need `chromium` on the PATH; Debian's package has that name")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_ARGUMENTS)


@pytest.fixture
def page(browser):
    """Yield a browser page, and fail the test if a script on it throws an error."""
    errors, page = [], browser.new_page(viewport={"width": 1400, "height": 900}, reduced_motion="reduce")
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


@pytest.fixture(scope="session")
def get_shared_worker():
    """Yield a function that returns the studio worker for a kind of job, and starts it on first use."""
    from boardgen.studio.server.workers import Worker

    with ExitStack() as stack:

        @cache
        def get_worker(_kind):
            worker = Worker()
            stack.callback(worker.stop)
            return worker

        yield get_worker


@pytest.fixture
def serve_spec(get_shared_worker):
    """Yield a function that serves a spec on the shared workers, and returns its URL. Only `jobs` are run.

    A test may change the list `jobs` while the server runs.
    """
    from boardgen.studio.server.http_server import serve_studio
    from tests.support.studio_workers import patch_workers

    with ExitStack() as stack:

        def start_server(spec, jobs=("build", "proof", "advice")):
            stack.enter_context(patch_workers(lambda kind: get_shared_worker(kind) if kind in jobs else None))
            return stack.enter_context(serve_studio(spec, 0))

        yield start_server


@pytest.fixture
def open_studio(page, serve_spec):
    """Yield a function that takes the arguments of `serve_spec`, and returns a `StudioDriver` for the page."""
    from tests.support.studio_driver import StudioDriver

    yield lambda spec, **options: StudioDriver(page, serve_spec(spec, **options))
    page.goto("about:blank")

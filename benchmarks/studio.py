"""Times the studio in a browser, on the bank and on a mission of 200 nodes. Needs chromium."""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import yaml
from playwright.sync_api import sync_playwright

from benchmarks.missions import BANK_PATH, make_large_mission
from benchmarks.speed import BASELINE_SCRIPT, measure_command
from boardgen.studio.server.http_server import serve_studio
from tests.support.studio_driver import StudioDriver

REPETITIONS = 9
DRAG_STEPS = 12
# Each time runs from the event until the browser has painted the frame that shows its result.
TIMING_SCRIPT = """() => {
    const waitForFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const waitUntil = async (predicate) => { do await waitForFrame(); while (!predicate()); };
    const body = document.body.dataset;
    const getVerdict = () => document.getElementById("verdict").textContent;
    window.moves = [];
    addEventListener("pointermove", async ({ buttons, timeStamp }) => {
        await waitForFrame();
        if (buttons) moves.push(performance.now() - timeStamp);
    });
    addEventListener("pointerup", ({ timeStamp }) => {
        const version = body.version;
        const getElapsed = () => performance.now() - timeStamp;
        window.drawn = waitUntil(() => body.version && body.version !== version).then(getElapsed);
        window.proved = drawn.then(() => waitUntil(() => !/Checking|Finding/.test(getVerdict()))).then(getElapsed);
        window.built = drawn.then(() => waitUntil(() => body.fresh === "true")).then(getElapsed);
    });
}"""


def measure_latencies(page, spec_path, node):
    """Return the seconds of each repetition, by metric name."""
    milliseconds_by_metric = {
        "a drag's frame": [],
        "drawn": [],
        "proved": [],
        "printed board": [],
        "drawn while busy": [],
    }
    with serve_studio(spec_path, 0) as url:
        driver = StudioDriver(page, url)
        driver.wait_until_built()
        page.evaluate(TIMING_SCRIPT)
        for index in range(REPETITIONS):
            driver.select_tool("select")
            x, y = driver.get_node_center(node)
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x + 9 * (-1) ** index, y, steps=DRAG_STEPS)
            page.mouse.up()
            driver.wait_until_saved()
            driver.apply_tool("hide", node)  # the workers are still busy with the drag
            milliseconds_by_metric["drawn while busy"].append(page.evaluate("drawn"))
            driver.wait_until_built()
            page.wait_for_timeout(500)
            driver.click_targets(node)
            for name, promise in (("drawn", "drawn"), ("proved", "proved"), ("printed board", "built")):
                milliseconds_by_metric[name].append(page.evaluate(promise))
            page.wait_for_timeout(500)
        milliseconds_by_metric["a drag's frame"] = page.evaluate("moves")
    return {name: [milliseconds / 1000 for milliseconds in runs] for name, runs in milliseconds_by_metric.items()}


def main():
    baseline_seconds = statistics.median(
        measure_command([sys.executable, "-c", BASELINE_SCRIPT], None)[0] for _ in range(REPETITIONS)
    )
    print(f"floor: {baseline_seconds:.2f} s")
    large_spec = yaml.safe_dump(make_large_mission("building", 4), sort_keys=False, default_flow_style=None)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as directory:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for title, text in (("the bank", BANK_PATH.read_text("utf-8")), ("200 nodes", large_spec)):
            spec_path = Path(directory, "mission.yaml")
            spec_path.write_text(text, "utf-8")
            page = browser.new_page(viewport={"width": 1400, "height": 900})
            for name, times in measure_latencies(page, spec_path, list(yaml.safe_load(text)["nodes"])[10]).items():
                median = statistics.median(times)
                print(f"{title}, {name}: {median:.3f} s, {median / baseline_seconds:.2f} x; worst {max(times):.3f} s")
            page.close()


if __name__ == "__main__":  # the studio's workers import this file again
    main()

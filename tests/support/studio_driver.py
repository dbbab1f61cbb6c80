"""Drive the studio, either in a browser with mouse and keyboard or through its HTTP API."""

import json
import re
from http.client import HTTPConnection
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

TIMEOUT_MS = 120_000
expect.set_options(timeout=TIMEOUT_MS)


def get_cookie(studio_url):
    """Return the cookie that a browser gets for the token in `studio_url`."""
    url = urlsplit(studio_url)
    return f"boardgen-token-{url.port}={parse_qs(url.query)['token'][0]}"


def send_request(studio_url, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(studio_url).netloc)
    default_headers = {"Content-Type": "application/json", "Cookie": get_cookie(studio_url)}
    headers = default_headers | {key.replace("_", "-"): value for key, value in headers.items()}
    data = body if body is None or isinstance(body, bytes) else json.dumps(body)
    connection.request("GET" if body is None else "POST", path, data, headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def poll_session_state(studio_url, predicate=lambda _: True):
    session_state = {"tick": 0}
    while not session_state["tick"] or not predicate(session_state):
        session_state = json.loads(send_request(studio_url, f"/news?known={session_state['tick']}")[1])
    return session_state


def poll_build_state(studio_url, known_revision=0):
    """Poll until a build after `known_revision` exists, and return its state."""
    while True:
        build_state = json.loads(send_request(studio_url, f"/state?known={known_revision}")[1])
        if build_state["revision"] > known_revision:
            return build_state


def post_json(studio_url, path, **body):
    """POST `body` with the session's current version, and return the status and the parsed response."""
    status, response_body = send_request(
        studio_url, path, {"version": poll_session_state(studio_url)["version"]} | body
    )
    return status, json.loads(response_body)


class StudioDriver:
    """A page object for the studio in a Playwright browser."""

    def __init__(self, page, address):
        self.page = page
        self.address = address
        page.set_default_timeout(TIMEOUT_MS)
        page.goto(address)
        self.wait_until_saved()

    def wait_until_saved(self):
        """Wait until every edit so far is saved and drawn."""
        self._wait_for_result("document.body.dataset.version")

    def wait_until_built(self):
        self._wait_for_result("document.body.dataset.fresh === 'true'")

    def _wait_for_result(self, expression):
        """Return the first truthy value of `expression`. Playwright's own waits need several round trips."""
        return self.page.evaluate(f"""async () => {{
            const deadline = Date.now() + {TIMEOUT_MS};
            while (Date.now() < deadline) {{
                const result = {expression};
                if (result) return result;
                await new Promise((resolve) => setTimeout(resolve, 10));
            }}
            throw new Error({json.dumps(f"timed out waiting for {expression}")});
        }}""")

    def click_button(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait_until_saved()

    def select_tool(self, tool):
        self.page.get_by_role("toolbar").get_by_role("button", name=tool, exact=True).click()

    def get_node_center(self, node, container="#sheet"):
        """Locate and measure `node` in one step, because any state update redraws the canvas."""
        selector = f'{container} :is(.node, .cell, .target)[data-node="{node}"]'
        box = self._wait_for_result(f"document.querySelector({json.dumps(selector)})?.getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def resolve_point(self, target):
        """Return the page point of `target`: a node, the midpoint of two nodes, or a pixel offset."""
        if isinstance(target, str):
            return self.get_node_center(target)
        if isinstance(target[0], str):
            return tuple((a + b) / 2 for a, b in zip(*map(self.get_node_center, target)))
        box = self.page.locator("#sheet").bounding_box()
        return box["x"] + target[0], box["y"] + target[1]

    def click_targets(self, *targets):
        for target in targets:
            self.page.mouse.click(*self.resolve_point(target))
            self.wait_until_saved()

    def apply_tool(self, tool, *targets):
        self.select_tool(tool)
        self.click_targets(*targets)

    def drag_without_release(self, *points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point, steps=3)

    def drag_through(self, *targets):
        self.drag_without_release(*map(self.resolve_point, targets))
        self.page.mouse.up()
        self.wait_until_saved()

    def drag_node_by(self, node, dx, dy, container="#sheet"):
        """Drag `node` by `dx` and `dy` pixels, and return the drop point."""
        x, y = self.get_node_center(node, container)
        self.drag_without_release((x, y), (x + dx, y + dy))
        self.page.mouse.up()
        self.wait_until_saved()
        return x + dx, y + dy

    def press_keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait_until_saved()

    def get_field(self, label):
        return self.page.locator("aside").get_by_label(label, exact=True).locator("visible=true")

    def fill_field(self, label, text):
        self.get_field(label).fill(text)
        self.press_keys("Tab")

    def select_field_option(self, label, option):
        self.get_field(label).select_option(option)
        self.wait_until_saved()

    def expect_text(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def download_file(self, link_name):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=link_name).click()
        return download.value.path().read_bytes()

    def win_by_hints(self):
        self.click_button("Play")
        for round_number in range(1, 80):
            expect(self.page.locator("#turn h2")).to_contain_text(re.compile(rf"Round {round_number}\b|You win"))
            if "You win" in self.page.inner_text("#turn h2"):
                return round_number - 1
            self.page.keyboard.press("h")
            self.page.click("#moves .hinted")
        raise AssertionError("the hints do not win")


def follow_tutorial(driver):
    """Perform the tutorial's steps, from the start page of a new spec up to playing the game."""
    driver.page.get_by_role("button", name="A blank sheet").click()
    driver.wait_until_saved()
    driver.click_targets((140, 390), (290, 390), (440, 390), (440, 240), (290, 240), "B")
    driver.click_targets("C", (590, 390), (590, 240), "D")
    driver.click_targets("F", (770, 390))
    driver.click_button("Done")
    driver.apply_tool("start", "A")
    driver.apply_tool("goal", "H")
    driver.expect_text("#verdict", "can be won unseen in 8 rounds")
    driver.apply_tool("lock", ("F", "H"))
    driver.apply_tool("key", "G")
    driver.apply_tool("patrol", "D", "E", "B", "C", "D")
    driver.expect_text("#verdict", "cannot be won unseen")
    driver.page.locator("#verdict").get_by_role("button", name="Apply").click()
    driver.expect_text("#verdict", "can be won unseen in")
    driver.select_tool("room")
    driver.drag_through((230, 180), (500, 450))
    driver.press_keys("Enter")
    driver.page.keyboard.type("Hall")
    driver.drag_through((530, 180), (830, 450))
    driver.expect_text("#chosen", "F, G, H")
    driver.press_keys("Enter")
    driver.page.keyboard.type("Vault")
    driver.press_keys("Enter")

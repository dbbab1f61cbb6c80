"""Fixtures that the studio's tests share."""

import pytest

# Chromium lays out and hit-tests a transparent page as usual, but skips rasterizing it.
SKIP_RASTERIZING_SCRIPT = """{
    const styleSheet = new CSSStyleSheet();
    styleSheet.replaceSync("body { opacity: 0 }");
    document.adoptedStyleSheets.push(styleSheet);
}"""


@pytest.fixture
def page(page):
    page.add_init_script(SKIP_RASTERIZING_SCRIPT)
    return page

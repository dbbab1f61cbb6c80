"""Tests that an SVG prints as a browser renders it, or is rejected with a reason."""

import base64
import io
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import boardgen
from boardgen.diagnostics import limits
from tests.support.custom_cards import collect_errors, make_png, render_card_face
from tests.support.input_files import INPUT_DIRECTORY
from tests.support.output_readers import make_color_mask
from tests.support.svg_files import make_svg, write_image_card_spec

MAGENTA = "#FF00FF"
RECT_TEMPLATE = '<rect width="40" height="20" {}/>'
# The radius is relative to the shape's size, so validation cannot predict the rendering time.
SLOW_FILTER = '<filter id="f" primitiveUnits="objectBoundingBox"><feMorphology radius=".4"/></filter>'
SLOW_SVG = make_svg(SLOW_FILTER + RECT_TEMPLATE.format('filter="url(#f)"'))


def read_svg_input(name):
    return (INPUT_DIRECTORY / "svg" / f"{name}.svg").read_bytes()


def render_card(write_file, data):
    return render_card_face(write_image_card_spec(write_file, data, "art.svg", dpi=150))[5:-5, 5:-5]


def get_error_message(write_file, data):
    [(_, _, message)] = collect_errors(write_image_card_spec(write_file, data, "art.svg"))
    return message


@pytest.mark.parametrize("name", ["light-dark", "display-p3", "css-variable", "rgb-spaces"])
def test_modern_css_color_syntax_is_rendered(write_file, name):
    assert make_color_mask(render_card(write_file, read_svg_input(name)), MAGENTA).all()


CSS_CASES = {
    "hsl with spaces": RECT_TEMPLATE.format('fill="hsl(300deg 100% 50%)"'),
    "hwb": RECT_TEMPLATE.format('style="fill: HWB(300 0% 0%)"'),
    "oklch": RECT_TEMPLATE.format('fill="oklch(0.7 0.25 328)"'),
    "lab with alpha": RECT_TEMPLATE.format('fill="lab(60 60 -40 / 0.5)"'),
    "rebeccapurple": RECT_TEMPLATE.format('fill="rebeccapurple"'),
    "currentcolor": '<g color="rgb(0 128 0)">' + RECT_TEMPLATE.format('fill="currentcolor"') + "</g>",
    "a stop": '<linearGradient id="g"><stop stop-color="light-dark(rgb(0 9 255), red)"/></linearGradient>'
    + RECT_TEMPLATE.format('fill="url(#g)"'),
    "a fallback": RECT_TEMPLATE.format('fill="var(--none, var(--also-none, teal))"'),
    "an undefined variable": '<g fill="teal">' + RECT_TEMPLATE.format('style="fill: var(--none)"') + "</g>",
    "a cycle": RECT_TEMPLATE.format('style="--a: var(--b); --b: var(--a); fill: var(--a, teal)"'),
    "scoped variables": "<style>.a {--c: red} .b {--c: blue} rect {fill: var(--c)}</style>"
    '<g class="a"><rect width="20" height="20"/></g><g class="b"><rect x="20" width="20" height="20"/></g>',
    "channels in a variable": RECT_TEMPLATE.format('style="--c: 0 128 255; fill: rgb(var(--c))"'),
    "variables on use": '<defs><rect id="r" width="20" height="20" fill="var(--c)"/></defs>'
    '<use href="#r" style="--c: red"/><use href="#r" x="20" style="--c: blue"/>',
    "specificity": "<style>#r {fill: teal} rect {fill: red} .a {fill: blue}</style>"
    + RECT_TEMPLATE.format('id="r" class="a" fill="red"'),
    "important": "<style>rect {fill: teal !important}</style>" + RECT_TEMPLATE.format('style="fill: red"'),
    "a structural selector": "<style>rect:not(.a):last-child {fill: teal}</style>" + RECT_TEMPLATE.format(""),
    "nested rules": "<style>svg {fill: red; .a, .b {fill: teal; &amp;.b {fill: blue}}}</style>"
    '<rect class="a" width="20" height="20"/><rect class="b" x="20" width="20" height="20"/>',
    "a minimum width": "<style>@media (min-width: 1px) {rect {fill: teal}}</style>" + RECT_TEMPLATE.format(""),
    "sizes": '<circle fill="teal" style="r: 9px; cx: 5px; cy: 10px"/>',
    "a path": """<path fill="teal" style='d: path("M0 0H20V20H0z")'/>""",
    "a translation": '<rect width="20" height="20" fill="teal" style="transform: translateX(20px)"/>',
    "a rotation": '<rect width="20" height="20" fill="teal" '
    'style="transform: rotate(0.5turn); transform-origin: 20px 10px"/>',
    "media": "<style>@media screen {rect {fill: teal}} @media (prefers-color-scheme: dark) {rect {fill: red}}"
    "</style>" + RECT_TEMPLATE.format(""),
}


@pytest.fixture(scope="module")
def small_page(browser):
    with browser.new_page(viewport={"width": 40, "height": 20}) as page:
        yield page


@pytest.mark.parametrize("body", CSS_CASES.values(), ids=CSS_CASES)
def test_css_colors_match_chromium(write_file, small_page, body):
    small_page.goto(write_file(make_svg(body), "art.svg").as_uri())
    expected = np.asarray(Image.open(io.BytesIO(small_page.screenshot())).convert("RGB"), int)[10, [5, 35]]
    actual = render_card(write_file, make_svg(body))[100, [10, -10]]
    assert expected.max() > 64
    assert np.abs(actual - expected).max() <= 3


def test_text_is_16_pixels_by_default(write_file):
    default_svg = read_svg_input("text-default")
    explicit_svg = default_svg.replace(b"<text", b'<text font-size="16"')
    assert np.array_equal(render_card(write_file, default_svg), render_card(write_file, explicit_svg))


def test_embedded_bmp_is_rendered(write_file):
    assert make_color_mask(render_card(write_file, read_svg_input("bmp")), "#00FF00").all()


def test_embedded_svg_supports_modern_css_colors(write_file):
    inner_base64 = base64.b64encode(make_svg(RECT_TEMPLATE.format('fill="rgb(255 0 255)"')).encode()).decode()
    outer_svg = make_svg(f'<image width="40" height="20" href="data:image/svg+xml;base64,{inner_base64}"/>')
    assert make_color_mask(render_card(write_file, outer_svg), MAGENTA).all()


def make_nested_use_svg(level_count):
    levels = (f'<g id="g{index + 1}">' + f'<use href="#g{index}"/>' * 10 + "</g>" for index in range(level_count))
    return make_svg(RECT_TEMPLATE.format('id="g0"') + "".join(levels))


def make_filtered_svg(primitives, attributes=""):
    return make_svg(
        f'<filter id="f">{primitives}</filter>' + RECT_TEMPLATE.format(f'style="filter: url(#f)" {attributes}')
    )


REJECTED_CASES = {
    "feimage-hash": (read_svg_input("feimage-hash"), "nothing outside an SVG is read"),
    "data-hash": (read_svg_input("data-hash"), "nothing outside an SVG is read"),
    "mesh": (read_svg_input("mesh"), "is painted with a meshgradient"),
    "sprite-only": (read_svg_input("sprite-only"), "draws nothing"),
    "slow-filter": (read_svg_input("slow-filter"), "radius is over the limit of 5%"),
    "deep-groups": (read_svg_input("deep-groups"), "limit of 200 levels"),
    "scaled radius": (make_filtered_svg('<feMorphology radius="1"/>', 'transform="scale(9)"'), "limit of 5%"),
    "octaves": (make_filtered_svg('<feTurbulence numOctaves="9999"/>'), "numOctaves is over the limit of 20"),
    "kernel": (make_filtered_svg('<feConvolveMatrix order="3 99"/>'), "order is over the limit of 25"),
    "steps": (make_filtered_svg("<feOffset/>" * 101), "limit of 100 steps"),
    "uses": (make_nested_use_svg(9), "limit of 500,000 elements"),
    "deep css": (make_svg(RECT_TEMPLATE.format(f'fill="{"f(" * 5000}"')), "nested too deeply"),
    "color-mix": (make_svg(RECT_TEMPLATE.format('fill="color-mix(in srgb, red, blue)"')), "write it in hex"),
    "a clip shape": (make_svg(RECT_TEMPLATE.format('style="clip-path: circle(40%)"')), "`clip-path: circle(40%)`"),
    "a lone rotate": (make_svg(RECT_TEMPLATE.format('style="rotate: 9deg"')), "`rotate: 9deg`"),
    "a relative transform": (make_svg(RECT_TEMPLATE.format('style="transform: translate(9%)"')), "translate(9%)`"),
    "not a picture": (make_svg('<image href="data:image/png;base64,AAAA"/>'), "embedded picture that cannot"),
    "not base64": (make_svg('<image href="data:;base64,A/../own.png"/>'), "embedded picture"),
}


@pytest.mark.parametrize(("data", "expected"), REJECTED_CASES.values(), ids=REJECTED_CASES)
def test_unsupported_svg_is_rejected_with_reason(write_file, data, expected):
    assert expected in get_error_message(write_file, data)


def test_svg_at_depth_limit_prints(write_file):
    group_count = limits.SVG_DEPTH - 2
    body = "<g>" * group_count + RECT_TEMPLATE.format(f'fill="{MAGENTA}"') + "</g>" * group_count
    assert make_color_mask(render_card(write_file, make_svg(body)), MAGENTA).all()


@pytest.mark.slow
def test_id_discarded_by_resvg_is_not_read_as_file(write_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_file(make_png("#F00"), "#own.png")
    body = '<metadata id="own.png"/><filter id="f"><feImage href="#own.png"/></filter><circle r="1"/>'
    assert not make_color_mask(
        render_card(write_file, make_svg(body + RECT_TEMPLATE.format('filter="url(#f)"'))), "#FF0000"
    ).any()


@pytest.mark.slow
def test_rendering_past_timeout_is_error(write_file, monkeypatch):
    monkeypatch.setattr(limits, "SVG_SECONDS", 0.5)
    assert "over the limit of 0.5 seconds" in get_error_message(write_file, SLOW_SVG)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send SIGTERM")
@pytest.mark.slow
def test_sigterm_stops_slow_rendering(write_file):
    program = (
        "import sys; from boardgen.cli import main; from boardgen.diagnostics import limits;"
        "limits.SVG_SECONDS = 90;"
        "sys.addaudithook(lambda event, _: event == 'subprocess.Popen' and print('drawing', flush=True));"
        "main()"
    )
    command = [sys.executable, "-c", program, "check", write_image_card_spec(write_file, SLOW_SVG, "art.svg")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"drawing\n"
        process.send_signal(signal.SIGTERM)
        assert b"Aborted" in process.communicate(timeout=60)[1]


def test_missing_resvg_gives_error_with_cause(write_file, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg", None)
    with pytest.raises(boardgen.SpecError, match=r"spec\.yaml:1:.*'art\.svg'.*resvg.*Python 3\.14"):
        boardgen.check(write_image_card_spec(write_file, make_svg(RECT_TEMPLATE.format("")), "art.svg"))

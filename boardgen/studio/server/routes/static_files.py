"""Serves the studio's static files and icons from a fixed allowlist."""

from pathlib import Path

from bottle import response

from boardgen.report.html import ASSET_DIRECTORY as REPORT_ASSET_DIRECTORY
from boardgen.studio.canvas.icons import ICONS, render_icon_svg
from boardgen.studio.server.routes.middleware import make_http_error
from boardgen.typography.fonts import text_metrics

_WEB_DIRECTORY = Path(__file__).parents[2] / "web"
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_ASSET_PATH_BY_NAME = {
    path.relative_to(_WEB_DIRECTORY).as_posix(): path
    for path in _WEB_DIRECTORY.rglob("*")
    if path.suffix in _CONTENT_TYPES
}
_ASSET_PATH_BY_NAME |= {
    name: REPORT_ASSET_DIRECTORY / name for name in ("board.css", "overlay.js", "panzoom.js", "replay.js")
}
_ASSET_PATH_BY_NAME |= {
    name: Path(text_metrics.__file__).with_name(name) for name in ("IBMPlexSans-Regular.ttf", "IBMPlexSans-Bold.ttf")
}


def serve_asset(name: str = "studio.html") -> bytes:
    if name not in _ASSET_PATH_BY_NAME:
        raise make_http_error(404, "no such page")
    response.content_type = _CONTENT_TYPES[_ASSET_PATH_BY_NAME[name].suffix]
    return _ASSET_PATH_BY_NAME[name].read_bytes()


def serve_icon(name: str) -> bytes:
    if name not in ICONS:
        raise make_http_error(404, "no such icon")
    response.content_type = _CONTENT_TYPES[".svg"]
    response.set_header("Cache-Control", "max-age=3600")  # otherwise each edit refetches every icon
    return render_icon_svg(name)

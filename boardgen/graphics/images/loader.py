"""Loads image files, and converts each to a bitmap for its printed size."""

import math
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from PIL import Image

from boardgen.graphics.images.bitmaps import encode_bitmap
from boardgen.graphics.images.raster import decode_raster_image, read_raster_image, suppress_warnings
from boardgen.model.font_face import FontStack
from boardgen.model.images import Bitmap, SourceImage
from boardgen.typography.fonts import text_metrics

_MM_PER_INCH = 25.4
_BOARD_DPI = 300
_ICON_PIXELS = 384
_MAX_PIXELS = 40_000_000
_MAX_SIDE_PIXELS = 30_000
_KILL_INTERVAL_SECONDS = 0.02
_THREAD_COUNT = 4  # each holds one full image in memory


def load_image(path: Path, name: str) -> SourceImage:
    """Load the raster or SVG image at `path`. Raise ValueError, citing `name`, if it is unreadable."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read '{name}': {error.strerror}") from None
    if path.suffix.lower() == ".svg":
        from boardgen.graphics.images.svg.reader import read_svg

        return read_svg(data, name)
    return read_raster_image(data, name)


def _render_image(source: SourceImage, pixel_width: float, typefaces: FontStack) -> Image.Image:
    """Return `source` scaled to `pixel_width`, within the size limits. Only an SVG is ever enlarged."""
    if not source.is_svg:
        pixel_width = min(pixel_width, source.width)
    pixel_width = min(
        pixel_width,
        math.sqrt(_MAX_PIXELS * source.aspect_ratio),
        _MAX_SIDE_PIXELS,
        _MAX_SIDE_PIXELS * source.aspect_ratio,
    )
    size = max(1, round(pixel_width)), max(1, round(pixel_width / source.aspect_ratio))
    if source.is_svg:
        from boardgen.graphics.images.svg.renderer import rasterize_svg

        return rasterize_svg(source, size, typefaces)
    return decode_raster_image(source, size)


@lru_cache(128)
def _make_bitmap(source: SourceImage, pixel_width: float, typefaces: FontStack) -> Bitmap:
    """Render and encode `source`. The result is cached, since the studio rebuilds on every save."""
    return encode_bitmap(_render_image(source, pixel_width, typefaces))


def make_icon_bitmap(source: SourceImage) -> Bitmap:
    """Return a bitmap large enough for a token or an inline icon. Raise ValueError for a corrupt file."""
    with suppress_warnings():
        return _make_bitmap(source, _ICON_PIXELS * min(1, source.aspect_ratio), text_metrics.get_custom_fonts())


def make_card_bitmaps(
    width_by_image: Mapping[SourceImage, float], dpi: float
) -> dict[SourceImage, Bitmap | ValueError]:
    """Return a bitmap, or its ValueError, for each image in `width_by_image`. Widths are in millimeters."""
    typefaces = text_metrics.get_custom_fonts()

    def try_make_bitmap(source: SourceImage) -> Bitmap | ValueError:
        pixel_width = width_by_image[source] / _MM_PER_INCH * dpi
        try:
            return _make_bitmap(source, pixel_width, typefaces)
        except ValueError as error:
            return error

    with suppress_warnings(), ThreadPoolExecutor(_THREAD_COUNT) as executor:
        futures: dict[SourceImage, Future[Bitmap | ValueError]] = {}
        try:
            for source in width_by_image:
                futures[source] = executor.submit(try_make_bitmap, source)
            return {source: future.result() for source, future in futures.items()}
        except KeyboardInterrupt:
            executor.shutdown(wait=False, cancel_futures=True)
            while any(future.running() for source, future in futures.items() if source.is_svg):
                from boardgen.graphics.images.svg.worker_pool import kill_busy_workers

                kill_busy_workers()  # repeated, since a thread may be about to start its process
                time.sleep(_KILL_INTERVAL_SECONDS)
            raise


@lru_cache(2)
def make_background_bitmap(source: SourceImage, width: float, paper_color: str, fade: float) -> Bitmap:
    """Composite `source` onto `paper_color`, and blend it toward that color by the fraction `fade`."""
    with suppress_warnings():
        image = _render_image(source, width / _MM_PER_INCH * _BOARD_DPI, text_metrics.get_custom_fonts())
    backdrop = Image.new("RGB", image.size, paper_color)
    flattened_image = image
    if image.mode == "RGBA":
        flattened_image = backdrop.copy()
        flattened_image.paste(image, mask=image)
    return encode_bitmap(Image.blend(flattened_image, backdrop, fade) if fade else flattened_image)

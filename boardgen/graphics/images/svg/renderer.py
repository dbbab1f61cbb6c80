"""Rasterizes a normalized SVG."""

import io
import re

from PIL import Image

from boardgen.graphics.images.svg.reader import DEFAULT_FONT_FAMILY
from boardgen.graphics.images.svg.worker_pool import render_png_in_worker
from boardgen.model.font_face import FontStack
from boardgen.model.images import SourceImage
from boardgen.typography.fonts.fallback import BUNDLED_FACES, read_font_data

_GRAPHIC_ELEMENT = re.compile(rb"[<:](path|rect|circle|ellipse|line|polyline|polygon|text|image|use|foreignObject)\b")


def rasterize_svg(source: SourceImage, size: tuple[int, int], typefaces: FontStack) -> Image.Image:
    """Render `source` at `size` pixels, without system fonts. Raises ValueError if it fails or is blank."""
    has_text = b"text" in source.data or b"image/svg" in source.data
    fonts = list(dict.fromkeys(read_font_data(face) for face in (*BUNDLED_FACES, *typefaces))) if has_text else []
    scale = size[0] / source.width, size[1] / (source.width / source.aspect_ratio)
    try:
        png = render_png_in_worker(source.data.decode(), size, scale, DEFAULT_FONT_FAMILY, fonts)
    except ValueError as error:
        raise ValueError(f"cannot draw '{source.file_name}': {error}") from None
    with Image.open(io.BytesIO(png)) as image:
        pixels = image.convert("RGBA")
    if not pixels.getbbox() and _GRAPHIC_ELEMENT.search(source.data):
        raise ValueError(
            f"'{source.file_name}' draws nothing: its shapes are only defined, hidden, or outside its viewBox; "
            "export one visible drawing"
        )
    return pixels

"""Rasterizes drawings through the PDF backend, so that an image matches the printed output."""

import io
from collections.abc import Iterator, Sequence

import pypdfium2
from PIL import Image

from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.shapes import Drawing

type PixelSize = tuple[int, int]
_PAGES_PER_BATCH = 60
_PIXELS_PER_STRIP = 4_000_000


def rasterize_pages(pages: Sequence[tuple[Drawing, PixelSize]], transparent: bool = False) -> Iterator[Image.Image]:
    """Yield each page, including its bleed, at its exact pixel size. `transparent` omits the paper."""
    for start in range(0, len(pages), _PAGES_PER_BATCH):
        batch = pages[start : start + _PAGES_PER_BATCH]
        with pypdfium2.PdfDocument(render_pdf([drawing for drawing, _ in batch], "", "")) as document:
            for page, (_, size) in zip(document, batch):
                yield _rasterize_page(page, size, transparent)


def _rasterize_page(page: pypdfium2.PdfPage, size: PixelSize, transparent: bool) -> Image.Image:
    """Render `page` in horizontal strips, so that a large board is in memory only once."""
    width, height = size
    image = Image.new("RGBA" if transparent else "RGB", size)
    strip_height = max(1, _PIXELS_PER_STRIP // width)
    for top in range(0, height, strip_height):
        strip_size = width, min(strip_height, height - top)
        # `page.render` derives the size from a scale factor, and can be off by one pixel.
        bitmap = pypdfium2.PdfBitmap.new_native(*strip_size, pypdfium2.raw.FPDFBitmap_BGRA)
        pypdfium2.raw.FPDFBitmap_FillRect(bitmap, 0, 0, *strip_size, 0x00FFFFFF if transparent else 0xFFFFFFFF)
        pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, -top, width, height, 0, 0)
        image.paste(bitmap.to_pil(), (0, top))
        bitmap.close()
    page.close()
    return image


def compute_pixel_size(drawing: Drawing, dpi: float) -> PixelSize:
    width, height = (max(1, round((side + 2 * drawing.bleed) * dpi / 25.4)) for side in drawing.size)
    return width, height


def encode_png(image: Image.Image, dpi: float) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", dpi=(dpi, dpi), compress_level=4)
    return buffer.getvalue()

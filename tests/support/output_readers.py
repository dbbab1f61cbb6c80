"""Read a kit's output files back as JSON, text or pixels."""

import json
import re
from functools import lru_cache
from pathlib import Path

import numpy as np
import pypdfium2

POINTS_PER_MM = 72 / 25.4
_TEXTLESS_FORM = re.compile(rb"(/Resources <<\s*/Font <<\s*>>\s*>> /Subtype )/Form")


def read_output_json(result, name="board"):
    return json.loads((result.folder / f"{name}.json").read_text("utf-8"))


def read_page_texts(pdf):
    """Return the text of each page of `pdf`, which is a path or bytes."""
    return list(_extract_page_texts(pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes()))


@lru_cache(maxsize=8)
def _extract_page_texts(pdf_bytes):
    # Rename the subtype of forms without text, so that pdfium skips textures. The new name has the same length, which
    # keeps the byte offsets valid.
    with pypdfium2.PdfDocument(_TEXTLESS_FORM.sub(rb"\1/Skip", pdf_bytes)) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def read_bookmarks(pdf):
    """Return the title and the page index of each bookmark."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [(bookmark.get_title(), bookmark.get_dest().get_index()) for bookmark in document.get_toc()]


def read_text_by_bookmark(pdf):
    """Return the text from each bookmark to the next, keyed by the bookmark's title."""
    texts, bookmarks = read_page_texts(pdf), read_bookmarks(pdf)
    end_pages = [page for _, page in bookmarks[1:]] + [len(texts)]
    return {title: " ".join(texts[start:end]) for (title, start), end in zip(bookmarks, end_pages)}


def render_pdf_page(pdf, page=0, pixels_per_mm=4, bleed=False):
    """Return `page` as an RGB array, cropped to its trim box unless `bleed` is true."""
    with pypdfium2.PdfDocument(pdf) as document:
        return _rasterize_page(document[page], pixels_per_mm, bleed)


def iter_page_images(pdf, pixels_per_mm):
    """Yield every page as `render_pdf_page` returns it, parsing the fonts only once."""
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            yield _rasterize_page(page, pixels_per_mm, bleed=False)


def _rasterize_page(page, pixels_per_mm, bleed):
    if not bleed:
        page.set_cropbox(*page.get_trimbox())
    bitmap = page.render(scale=pixels_per_mm / POINTS_PER_MM * (1 - 1e-9), rev_byteorder=True)
    return to_pixel_array(bitmap.to_numpy()[..., :3])


def to_pixel_array(image):
    """Return signed pixels, indexed by row, column and channel.

    Each channel is contiguous in memory, so that a reduction over the channels is vectorized.
    """
    return np.asarray(image).transpose(2, 0, 1).astype(np.int16, order="C").transpose(1, 2, 0)


def make_color_mask(image, color, tolerance=24):
    """Return a mask of the pixels whose channels are all within `tolerance` of the hex `color`."""
    return np.abs(image - np.array([*bytes.fromhex(color[1:7])], np.int16)).max(axis=-1) <= tolerance


def to_grayscale(image):
    return sum(np.float32(weight) * image[..., channel] for channel, weight in enumerate((0.299, 0.587, 0.114)))


def measure_margins(image, pixels_per_mm, tolerance=6):
    """Return the left, top, right and bottom margins of white paper, in millimeters."""
    ink_mask = ~make_color_mask(image, "#FFFFFF", tolerance)
    column_mask, row_mask = ink_mask.any(axis=0), ink_mask.any(axis=1)
    return (
        np.array([mask.argmax() for mask in (column_mask, row_mask, column_mask[::-1], row_mask[::-1])]) / pixels_per_mm
    )

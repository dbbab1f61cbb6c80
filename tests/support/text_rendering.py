"""Compare printed text with a browser's rendering of it, pixel by pixel."""

import io

import numpy as np
from PIL import Image, ImageFilter

from tests.support.project_files import ROOT

PIXELS_PER_MM = 12
FONT_SIZE = 5  # mm


def crop_dark_mask(gray_image):
    """Return the mask of dark pixels in `gray_image`, cropped to its bounding box."""
    mask = np.asarray(gray_image) < 128
    rows, columns = np.nonzero(mask)
    return mask[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def count_unmatched_pixels(first_mask, second_mask):
    """Return the number of pixels in either mask that are over 0.25 mm from the other mask."""
    shape = np.maximum(first_mask.shape, second_mask.shape)
    padded_masks = [
        np.pad(mask, [(0, padding) for padding in shape - mask.shape]) for mask in (first_mask, second_mask)
    ]
    dilated_masks = [
        np.asarray(Image.fromarray(mask).convert("L").filter(ImageFilter.MaxFilter(7))) > 0 for mask in padded_masks
    ]
    return (padded_masks[0] & ~dilated_masks[1]).sum() + (padded_masks[1] & ~dilated_masks[0]).sum()


def render_in_browser(page, tmp_path, html):
    plex_uri = (ROOT / "boardgen/typography/fonts/IBMPlexSans-Regular.ttf").as_uri()
    (tmp_path / "page.html").write_text(
        f"""<meta charset="utf-8"><style>
        @font-face {{font-family: own; src: url(script.woff2)}}
        @font-face {{font-family: plex; src: url({plex_uri})}}
        p {{font: {FONT_SIZE * PIXELS_PER_MM}px/2 own, plex; margin: 40px; text-rendering: geometricPrecision}}
        </style><p dir="auto">{html}</p>""",
        "utf-8",
    )
    page.goto((tmp_path / "page.html").as_uri())
    page.evaluate("document.fonts.ready")
    return crop_dark_mask(Image.open(io.BytesIO(page.screenshot())).convert("L"))

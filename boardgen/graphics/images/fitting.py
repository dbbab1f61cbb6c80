"""Fits an image into a box."""

from boardgen.geometry.boxes import Box
from boardgen.model.images import SourceImage


def fit_image(image: SourceImage, area: Box, align_x: float = 0.5, align_y: float = 0.5, cover: bool = False) -> Box:
    """Return the box of `image` when scaled to fit inside `area`, or to cover it if `cover` is set."""
    width = (max if cover else min)(area.width, area.height * image.aspect_ratio)
    height = width / image.aspect_ratio
    offset = complex((area.width - width) * align_x, (area.height - height) * align_y)
    return Box(0, 0, width, height).translate(area.top_left + offset)

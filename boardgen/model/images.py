"""A designer's images, as source files and as print-ready bitmaps."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class SourceImage:
    """An image file. It is not decoded until its printed size is known."""

    file_name: str  # as written in the spec
    data: bytes = field(repr=False)
    width: float  # in pixels, or in SVG user units
    aspect_ratio: float  # width / height
    is_svg: bool = False
    warning: str = ""  # why it may print differently than expected


@dataclass(frozen=True, eq=False)
class Bitmap:
    """An sRGB image, encoded for embedding in a PDF."""

    size: tuple[int, int]
    color_data: bytes = field(repr=False)  # a JPEG, or else deflated rows of RGB
    is_jpeg: bool
    alpha_data: bytes = field(repr=False)  # deflated rows; empty if opaque

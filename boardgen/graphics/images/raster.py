"""Decodes raster images, applying the EXIF orientation, converting to sRGB and resizing."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

from PIL import ExifTags, Image

from boardgen.diagnostics import limits
from boardgen.model.images import SourceImage

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_AXIS_SWAPPING_ORIENTATIONS = (5, 6, 7, 8)  # EXIF values
# ImageOps.exif_transpose also rewrites the EXIF data, and fails on a tag of an unexpected type.
_TRANSPOSE_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_MODE_BY_COLOR_SPACE = {"RGB ": "RGB", "CMYK": "CMYK", "GRAY": "L"}


def suppress_warnings() -> AbstractContextManager[object]:
    """Suppress Pillow's size and EXIF warnings. This sets a global, so enter it outside any threads."""
    return warnings.catch_warnings(action="ignore")


@contextmanager
def _open_image(data: bytes, name: str) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            yield image
    except Image.DecompressionBombError:
        raise _make_size_error(name) from None
    except OSError, SyntaxError, EOFError:
        raise ValueError(f"cannot read '{name}'; save it as PNG or JPEG, or as SVG") from None


def _make_size_error(name: str) -> ValueError:
    return ValueError(
        f"'{name}' is over the limit of {limits.RASTER_PIXELS // 10**6} megapixels, or "
        f"{limits.JPEG_PIXELS // 10**6} for a JPEG; use fewer pixels"
    )


def _read_orientation(image: Image.Image) -> int:
    """Return the EXIF orientation, or 1 if it is absent or damaged."""
    if "exif" not in image.info:  # on such a PNG, getexif() would decode the whole image
        return 1
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except OSError, SyntaxError, ValueError, LookupError, TypeError, struct.error:
        return 1
    return orientation if isinstance(orientation, int) else 1


def read_raster_image(data: bytes, name: str) -> SourceImage:
    with suppress_warnings(), _open_image(data, name) as image:
        max_pixels = limits.JPEG_PIXELS if image.format in ("JPEG", "MPO") else limits.RASTER_PIXELS
        if image.width * image.height > max_pixels:
            raise _make_size_error(name)
        width, height = image.size[::-1] if _read_orientation(image) in _AXIS_SWAPPING_ORIENTATIONS else image.size
        warning = ""
        if image.mode == "CMYK" and not image.info.get("icc_profile"):
            warning = "is CMYK with no colour profile, so its colours are a guess; save it with one, or as RGB"
        return SourceImage(name, data, width, width / height, warning=warning)


def decode_raster_image(source_image: SourceImage, size: tuple[int, int]) -> Image.Image:
    """Return `source_image` as an RGB or RGBA image of `size` pixels."""
    with _open_image(source_image.data, source_image.file_name) as original_image:
        orientation = _read_orientation(original_image)
        # Draft mode lets a JPEG decode at a reduced resolution, which is much faster.
        original_image.draft(None, size[::-1] if orientation in _AXIS_SWAPPING_ORIENTATIONS else size)
        original_image.load()
        image = (
            original_image.transpose(_TRANSPOSE_BY_ORIENTATION[orientation])
            if orientation in _TRANSPOSE_BY_ORIENTATION
            else original_image
        )
        profile = original_image.info.get("icc_profile")
        image = _convert_to_8_bit(image).resize(size, Image.Resampling.BICUBIC, reducing_gap=3)
    color_image = image.convert(image.mode.removesuffix("A"))
    transform = _get_srgb_transform(profile, color_image.mode, source_image.file_name) if profile else None
    color_image = transform.apply(color_image) if transform else color_image.convert("RGB")
    if image.mode.endswith("A"):
        color_image.putalpha(image.getchannel("A"))
    return color_image


def _convert_to_8_bit(image: Image.Image) -> Image.Image:
    """Return `image` as 8-bit gray, RGB or CMYK, with any transparency as an alpha channel."""
    if image.mode.startswith("I;16"):  # Pillow would clip it to white
        image = image.convert("I").point(lambda value: value / 256)
    if image.mode == "CMYK":
        return image
    mode = "L" if image.mode in ("1", "L", "LA", "I", "F") else "RGB"
    if image.has_transparency_data:
        mode += "A"
    return image if image.mode == mode else image.convert(mode)


def _get_srgb_transform(profile: bytes, mode: str, name: str) -> ImageCmsTransform | None:
    from PIL import ImageCms

    try:
        return _build_srgb_transform(profile, mode)
    except OSError, ImageCms.PyCMSError:
        raise ValueError(f"the colour profile in '{name}' is damaged; save the picture again") from None


@lru_cache(8)
def _build_srgb_transform(profile: bytes, mode: str) -> ImageCmsTransform | None:
    """Return the transform, or None if `profile` does not match `mode`, which browsers also ignore."""
    from PIL import ImageCms

    source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
    if _MODE_BY_COLOR_SPACE.get(source.profile.xcolor_space) != mode:
        return None
    srgb = ImageCms.createProfile("sRGB")
    return ImageCms.buildTransform(source, srgb, mode, "RGB", flags=ImageCms.Flags.NOCACHE)

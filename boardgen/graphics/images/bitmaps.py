"""Converts between Pillow images and `Bitmap`, which holds zlib or JPEG data as a PDF stores it."""

import io
import zlib
from functools import lru_cache

from PIL import Image, ImageStat

from boardgen.model.colors import DARK
from boardgen.model.images import Bitmap

_JPEG_QUALITY = 92
_MIN_JPEG_PIXELS = 200_000  # smaller images, such as icons, are stored losslessly
_FLAT_COMPRESSION_RATIO = 0.12  # flat-color images compress to less than this
_SAMPLED_ROWS = 48
_ZLIB_LEVEL = 3
_MAX_BLACK_VALUE = 48  # in any channel
_ALPHA_THRESHOLD = 32


def _has_flat_colors(rgb_image: Image.Image) -> bool:
    """Return whether the image compresses well losslessly. JPEG would blur its sharp edges."""
    rows = rgb_image.resize((rgb_image.width, _SAMPLED_ROWS), Image.Resampling.NEAREST).tobytes()
    return len(zlib.compress(rows, 1)) < _FLAT_COMPRESSION_RATIO * len(rows)


def encode_bitmap(image: Image.Image) -> Bitmap:
    """Compress an RGB or RGBA `image`, with zlib if it is small or flat and otherwise as JPEG."""
    alpha = b""
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        alpha = zlib.compress(image.getchannel("A").tobytes(), _ZLIB_LEVEL)
    rgb_image = image if image.mode == "RGB" else image.convert("RGB")
    if image.width * image.height < _MIN_JPEG_PIXELS or _has_flat_colors(rgb_image):
        return Bitmap(image.size, zlib.compress(rgb_image.tobytes(), _ZLIB_LEVEL), False, alpha)
    buffer = io.BytesIO()
    rgb_image.save(buffer, "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4")
    return Bitmap(image.size, buffer.getvalue(), True, alpha)


def decode_bitmap(bitmap: Bitmap) -> Image.Image:
    if bitmap.is_jpeg:
        with Image.open(io.BytesIO(bitmap.color_data)) as jpeg:
            image = jpeg.convert("RGB")
    else:
        image = Image.frombytes("RGB", bitmap.size, zlib.decompress(bitmap.color_data))
    if bitmap.alpha_data:
        image.putalpha(Image.frombytes("L", bitmap.size, zlib.decompress(bitmap.alpha_data)))
    return image


def to_image_file(bitmap: Bitmap) -> tuple[str, bytes]:
    """Return the media type and the bytes of `bitmap` as a JPEG or PNG file."""
    if bitmap.is_jpeg and not bitmap.alpha_data:
        return "image/jpeg", bitmap.color_data
    buffer = io.BytesIO()
    decode_bitmap(bitmap).save(buffer, "PNG", compress_level=_ZLIB_LEVEL)
    return "image/png", buffer.getvalue()


@lru_cache(256)
def tint_black_icon(bitmap: Bitmap, color: str) -> Bitmap:
    """Recolor a black icon on a transparent background to `color`. Return any other bitmap unchanged."""
    if not bitmap.alpha_data or color == DARK:
        return bitmap
    image = decode_bitmap(bitmap)
    opaque_mask = image.getchannel("A").point(lambda alpha: 255 * (alpha > _ALPHA_THRESHOLD))
    if max(max_value for _, max_value in ImageStat.Stat(image.convert("RGB"), opaque_mask).extrema) > _MAX_BLACK_VALUE:
        return bitmap
    tinted_image = Image.new("RGB", bitmap.size, color)
    return Bitmap(bitmap.size, zlib.compress(tinted_image.tobytes(), _ZLIB_LEVEL), False, bitmap.alpha_data)

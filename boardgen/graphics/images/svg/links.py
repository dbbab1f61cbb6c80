"""Checks an SVG's links. resvg reads any `href` that it cannot resolve as the path of a file."""

import base64
import binascii
import re
from collections.abc import Callable
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element

from boardgen.graphics.images.bitmaps import encode_bitmap, to_image_file
from boardgen.graphics.images.raster import decode_raster_image, read_raster_image, suppress_warnings
from boardgen.graphics.images.svg.elements import get_tag, index_by_id, list_href_keys

_DATA_URL = re.compile(r"data:([^,#]*),(.*)", re.DOTALL | re.IGNORECASE)
_FRAGMENT = re.compile(r"#([^/\\]+)")
_NATIVE_FORMATS = {b"\x89PNG": "image/png", b"\xff\xd8": "image/jpeg"}


def resolve_links(root: Element, normalize_svg: Callable[[bytes], bytes]) -> None:
    """Rewrite each embedded image in a form that resvg renders. Raises ValueError for an external link."""
    elements_by_id = index_by_id(root)
    for element in root.iter():
        tag = get_tag(element)
        for key in list_href_keys(element) if tag != "a" else ():
            target = element.attrib[key].strip()
            if data_url_match := _DATA_URL.fullmatch(target):
                if tag in ("image", "feImage"):
                    element.set(key, _rewrite_data_url(data_url_match[1], data_url_match[2], normalize_svg))
                continue
            fragment_match = _FRAGMENT.fullmatch(target)
            if not fragment_match or tag == "image" or (tag == "feImage" and fragment_match[1] not in elements_by_id):
                raise ValueError(
                    f"links to '{target[:60]}', and nothing outside an SVG is read; embed that picture in it"
                )


def _rewrite_data_url(media_type: str, payload: str, normalize_svg: Callable[[bytes], bytes]) -> str:
    data = unquote_to_bytes(payload)
    try:
        if media_type.lower().endswith("base64"):
            data = base64.b64decode(data + b"==")
    except binascii.Error:
        raise ValueError("has an embedded picture whose base64 is damaged; embed it again") from None
    if "svg" in media_type.lower():
        return _encode_data_url("image/svg+xml", normalize_svg(data))
    try:
        return _encode_data_url(*_convert_image(data))
    except ValueError as error:
        raise ValueError(f"has an embedded picture that cannot be drawn: {error}") from None


def _convert_image(data: bytes) -> tuple[str, bytes]:
    """Return a media type and bytes that resvg decodes, since it silently omits any other format."""
    source_image = read_raster_image(data, "data:image")
    media_type = next((name for magic, name in _NATIVE_FORMATS.items() if data.startswith(magic)), None)
    size = (1, 1) if media_type else (round(source_image.width), round(source_image.width / source_image.aspect_ratio))
    with suppress_warnings():
        pixels = decode_raster_image(source_image, size)  # decoding also detects corrupt data
    return (media_type, data) if media_type else to_image_file(encode_bitmap(pixels))


def _encode_data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"

"""Decodes base64 and decompresses data, with a limit on the decompressed size."""

import base64
import zlib
from compression import zstd

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, SpecError, make_spec_error
from boardgen.importers.label_text import quote_label

_WINDOW_BITS = {"deflate": -15, "zlib": 15, "gzip": 31}


def make_corrupt_data_error(location: SourceLocation) -> SpecError:
    return make_spec_error(location, "the packed data here is damaged or cut short; save the file again")


def decode_base64(text: str, location: SourceLocation) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise make_corrupt_data_error(location) from None


class Decompressor:
    """Decompresses the streams of one file, and limits their total output size."""

    def __init__(self) -> None:
        self.remaining_bytes = limits.FILE_BYTES

    def decompress(self, compressed_data: bytes, method: str, location: SourceLocation) -> bytes:
        if method != "zstd" and method not in _WINDOW_BITS:
            raise make_spec_error(
                location, f"cannot unpack {quote_label(method)}; save with zlib, gzip, zstd or no compression"
            )
        stream = zstd.ZstdDecompressor() if method == "zstd" else zlib.decompressobj(_WINDOW_BITS[method])
        try:
            data = stream.decompress(compressed_data, self.remaining_bytes + 1)
        except zlib.error, zstd.ZstdError:
            raise make_corrupt_data_error(location) from None
        self.remaining_bytes -= len(data)
        if self.remaining_bytes < 0:
            raise make_spec_error(
                location, "the file is over the limit of 100 MB unpacked; import a smaller part of it"
            )
        if not stream.eof:
            raise make_corrupt_data_error(location)
        return data

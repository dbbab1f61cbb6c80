"""Decompresses base64 LZ-String data. The libraries for this format have no limit on their output."""

from collections.abc import Iterator

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.importers.decoding.decompression import decode_base64, make_corrupt_data_error
from boardgen.importers.diagram import make_limit_error

MAX_COMPRESSED_LENGTH = 2_000_000  # base64 characters
_LITERAL_WIDTHS = {0: 8, 1: 16}  # in bits, by the code that precedes the literal
_END_CODE = 2


def _iter_phrases(data: bytes) -> Iterator[str]:
    """Decode an LZW stream of UTF-16 code units. Raise ValueError or IndexError if `data` is corrupt."""
    bits = f"{int.from_bytes(data):0{8 * len(data)}b}"
    position = 0

    def read_integer(width: int) -> int:
        nonlocal position
        position += width
        return int(bits[position - width : position][::-1], 2)

    dictionary = ["", "", ""]  # the reserved codes
    previous_phrase = ""
    while (code := read_integer(len(dictionary).bit_length())) != _END_CODE:
        if code in _LITERAL_WIDTHS:
            dictionary.append(phrase := chr(read_integer(_LITERAL_WIDTHS[code])))
        else:  # a code may name the entry that this step adds
            phrase = previous_phrase + previous_phrase[0] if code == len(dictionary) else dictionary[code]
        if previous_phrase:
            dictionary.append(previous_phrase + phrase[0])
        yield phrase
        previous_phrase = phrase


def decompress_lz_string(source: str, location: SourceLocation) -> str:
    """Return the text that `source` encodes. Whitespace in `source` is ignored."""
    source = "".join(source.split()).rstrip("=")
    if len(source) > MAX_COMPRESSED_LENGTH:
        raise make_limit_error(location, MAX_COMPRESSED_LENGTH, "compressed characters")
    source += "A" * (4 - len(source) % 4)  # zero bits, since the last group need not end on a byte boundary
    phrases = []
    output_length = 0
    try:
        for phrase in _iter_phrases(decode_base64(source, location)):
            phrases.append(phrase)
            output_length += len(phrase)
            if output_length > limits.FILE_BYTES:
                break
    except ValueError, IndexError:
        raise make_corrupt_data_error(location) from None
    if output_length > limits.FILE_BYTES:
        raise make_limit_error(location, limits.FILE_BYTES, "unpacked characters")
    return "".join(phrases).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

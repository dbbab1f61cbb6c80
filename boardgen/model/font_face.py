"""`FontFace`, one style of a bundled font or of a font that a spec names."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class FontFace:
    """One style of one font. `name` changes whenever the file's content does."""

    name: str
    file_path: Path = field(compare=False)
    bold: bool = False
    italic: bool = False
    family: str = ""
    data: bytes = field(default=b"", compare=False, repr=False)  # decompressed; empty for a bundled font
    index: int = 0  # within a font collection
    axes: tuple[tuple[str, float], ...] = ()  # of a variable font


type FontStack = tuple[FontFace, ...]  # in fallback order

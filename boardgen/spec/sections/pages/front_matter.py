"""Separates a Markdown page from the YAML front matter that note editors and site generators write."""

import re
from pathlib import Path

from boardgen.diagnostics.errors import SourceLocation, SpecError
from boardgen.spec.yaml.parser import MappingNode, find_scalar_text, parse_document

# The first line must be a key or a comment, since a page may also start with `---` as a scene break.
_FRONT_MATTER = re.compile(r"(---[ \t]*\n(?:#.*\n)*[\w-]+:(?: .*)?\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*$", re.M)


def split_front_matter(text: str, start_location: SourceLocation) -> tuple[str, str]:
    """Return the front matter's `title`, and `text` with the front matter's lines left blank."""
    match = _FRONT_MATTER.match(text)
    if not match:
        return "", text
    try:
        document = parse_document(Path(start_location.file), match[1].encode())
    except SpecError:  # it is prose between two scene breaks
        return "", text
    title = find_scalar_text(document, "title") if isinstance(document, MappingNode) else None
    return " ".join((title or "").split()), "\n" * match[0].count("\n") + text[match.end() :]

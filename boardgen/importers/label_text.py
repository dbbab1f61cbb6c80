"""Sanitizes a diagram's labels into plain text for a spec or a message."""

import unicodedata
from html.parser import HTMLParser

from boardgen.typography.fonts.text_metrics import find_unprintable_characters

MAX_LABEL_LENGTH = 2_000  # characters per label; a spec's limit is much lower
_HIDDEN_TAGS = ("style", "script", "title")
_LINE_BREAK_TAGS = ("br", "div", "p", "li", "tr", "td", "th", "hr", "h1", "h2", "h3", "h4", "h5", "h6")


class _VisibleTextParser(HTMLParser):
    def __init__(self, keep_newlines: bool) -> None:
        super().__init__()
        self.keep_newlines = keep_newlines
        self.chunks: list[str] = []
        self.is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self.is_hidden = tag in _HIDDEN_TAGS

    def handle_endtag(self, tag: str) -> None:
        self.is_hidden = False
        if tag in _LINE_BREAK_TAGS:
            self.chunks.append("\n")

    def handle_data(self, data: str) -> None:
        if not self.is_hidden:
            self.chunks.append(data if self.keep_newlines else data.replace("\n", " "))


def html_to_text(markup: str, *, keep_newlines: bool = False) -> str:
    """Return the text of `markup`. A newline in the source is a space, unless `keep_newlines` is set."""
    parser = _VisibleTextParser(keep_newlines)
    # Some Python versions raise an exception on `<![`, which a browser reads as a comment. The appended space
    # terminates a trailing entity.
    parser.feed(markup.replace("<![", "<!") + " ")
    return "".join(parser.chunks).rstrip()[:MAX_LABEL_LENGTH]


def yed_label_to_text(label: str) -> str:
    """Return the text of a yEd `label`, which is markup only if it starts with `<html>`."""
    return html_to_text(label) if label[:6].lower() == "<html>" else label


def normalize_whitespace(text: str) -> str:
    """Return `text` as one NFC line, with whitespace collapsed and format characters removed."""
    text = text.strip()[:MAX_LABEL_LENGTH]
    if not text.isprintable():
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def split_lines(text: str) -> list[str]:
    """Return the non-empty lines of `text`, each normalized by `normalize_whitespace`."""
    return list(filter(None, map(normalize_whitespace, text.strip()[:MAX_LABEL_LENGTH].splitlines())))


def truncate_text(text: str, max_length: int) -> str:
    return text if len(text) <= max_length else text[: max_length - 1].rstrip() + "…"


def to_printable(text: str, max_length: int) -> str:
    """Remove the characters that the fonts lack from `text`, and truncate it to `max_length`."""
    text = normalize_whitespace(text)
    deletions = dict.fromkeys(map(ord, find_unprintable_characters(text)))
    return truncate_text(normalize_whitespace(text.translate(deletions)), max_length)


def mask_control_characters(text: str) -> str:
    """Replace unprintable characters with `?`, so that `text` is safe in a terminal or a comment."""
    return "".join(char if char.isprintable() else "?" for char in text)


def quote_label(text: str) -> str:
    return f"'{mask_control_characters(truncate_text(normalize_whitespace(text), 40))}'"

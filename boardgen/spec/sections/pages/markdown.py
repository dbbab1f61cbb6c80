"""Parses a Markdown page into blocks: headings, paragraphs, lists, quotations and images."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from boardgen.diagnostics.errors import SourceLocation
from boardgen.model.images import SourceImage
from boardgen.model.pages import MarkdownBlock
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.pages.front_matter import split_front_matter
from boardgen.typography.fonts.text_metrics import find_unprintable_characters, format_unprintable_error

type ImageLoader = Callable[[str, SourceLocation], SourceImage | None]
_TAGS_BY_TOKEN_TYPE = {
    "strong_open": "<b>",
    "strong_close": "</b>",
    "em_open": "<i>",
    "em_close": "</i>",
    "s_open": "<s>",
    "s_close": "</s>",
    "hardbreak": "<br>",
}
_SUPPORTED_HTML_TAG = re.compile(r"</?(b|i|strong|em|sup|sub|u|ins|s|strike|del)>|<br */?>", re.IGNORECASE)
_HTML_COMMENT = re.compile(r"\s*<!--.*-->\s*", re.DOTALL)


@dataclass
class _ListState:
    next_number: int | None  # None for a bullet list


def parse_markdown(
    reader: SpecReader, text: str, start_location: SourceLocation, load_image: ImageLoader
) -> tuple[MarkdownBlock, ...]:
    """Return the blocks of `text`, whose first line is at `start_location`."""
    blocks: list[MarkdownBlock] = []
    open_lists: list[_ListState] = []
    open_tags: list[str] = []
    list_marker = ""
    title, body = split_front_matter(text, start_location)
    parser = MarkdownIt("commonmark", {"tasklists": True}).enable(["table", "strikethrough"])
    for token in parser.use(footnote_plugin, inline=False).parse(body):
        location = SourceLocation(start_location.file, start_location.line + (token.map[0] if token.map else 0))
        if token.nesting:
            open_tags = [*open_tags, token.tag] if token.nesting > 0 else open_tags[:-1]
        match token.type:
            case "bullet_list_open":
                open_lists.append(_ListState(None))
            case "ordered_list_open":
                open_lists.append(_ListState(int(token.attrs.get("start", 1))))
            case "footnote_block_open":
                blocks.append(MarkdownBlock("rule"))
                open_lists.append(_ListState(1))
            case "bullet_list_close" | "ordered_list_close" | "footnote_block_close":
                open_lists.pop()
            case "list_item_open" if "checked" in token.meta:
                list_marker = "☑" if token.meta["checked"] else "☐"
            case "list_item_open" | "footnote_open":
                list_marker = _take_next_list_marker(open_lists[-1])
            case "hr":
                blocks.append(MarkdownBlock("rule"))
            case "fence" | "code_block":
                _validate_printable(reader, token.content, location)
                blocks.append(MarkdownBlock("text", _escape_markup(token.content.rstrip()), depth=len(open_lists) + 1))
            case "table_open":
                reader.add_error(location, "a page cannot hold a table; write it as a list, or add it as a picture")
            case "html_block" if not _HTML_COMMENT.fullmatch(token.content):
                reader.add_error(location, "a page cannot hold HTML; for a picture, write ![](picture.png)")
            case "inline":
                _validate_printable(reader, token.content, location)
                base_block = replace(_make_empty_block(open_tags), depth=len(open_lists))
                for block in _parse_inline_tokens(reader, token.children or (), base_block, location, load_image):
                    blocks.append(replace(block, list_marker=list_marker))
                    list_marker = ""
    if title and not any(block.kind == "title" for block in blocks):
        _validate_printable(reader, title, start_location)
        blocks.insert(0, MarkdownBlock("title", _escape_markup(title)))
    return tuple(blocks)


def _take_next_list_marker(open_list: _ListState) -> str:
    if open_list.next_number is None:
        return "•"
    open_list.next_number += 1
    return f"{open_list.next_number - 1}."


def _make_empty_block(open_tags: list[str]) -> MarkdownBlock:
    if "h1" in open_tags:
        return MarkdownBlock("title")
    if re.fullmatch(r"h\d", open_tags[-1]):
        return MarkdownBlock("heading")
    return MarkdownBlock("quote" if "blockquote" in open_tags else "text")


def _validate_printable(reader: SpecReader, text: str, location: SourceLocation) -> None:
    if unprintable_chars := find_unprintable_characters(text):
        reader.add_error(location, format_unprintable_error(unprintable_chars))


def _escape_markup(text: str) -> str:
    """Escape `text` so that the card markup parser prints it literally."""
    return re.sub(r"[*_<]|\\n", r"\\\g<0>", re.sub(r"&(?=#?\w+;)", "&amp;", text))


def _parse_inline_tokens(
    reader: SpecReader,
    tokens: Sequence[Token],
    base_block: MarkdownBlock,
    location: SourceLocation,
    load_image: ImageLoader,
) -> Iterator[MarkdownBlock]:
    """Yield the blocks of one paragraph. An image is a separate block, so it splits the text."""
    text = ""
    url = ""
    for token in tokens:
        if token.type == "image":
            if text.strip():
                yield replace(base_block, text=text.strip())
            text = ""
            if image := load_image(unquote(str(token.attrs["src"])), location):
                yield MarkdownBlock("picture", _escape_markup(str(token.attrs.get("title", ""))), image=image)
        elif token.type == "link_open":
            url = unquote(str(token.attrs["href"]))
        elif token.type == "footnote_ref":
            text += f"<sup>{token.meta['id'] + 1}</sup>"
        elif token.type == "link_close":
            # The page is printed on paper, so the URL follows the link's text.
            printed_url = _escape_markup(url.removeprefix("mailto:"))
            if re.match(r"https?:|mailto:|www\.", url) and not text.endswith(printed_url):
                text += f" ({printed_url})"
        elif token.type == "html_inline" and _SUPPORTED_HTML_TAG.fullmatch(token.content):
            text += token.content
        elif token.type == "html_inline" and token.content.startswith("<img"):
            reader.add_error(location, "a page cannot hold HTML; for a picture, write ![](picture.png)")
        elif token.type == "softbreak":
            text += " "
        elif token.type != "html_inline" or not _HTML_COMMENT.fullmatch(token.content):
            text += _TAGS_BY_TOKEN_TYPE.get(token.type) or _escape_markup(token.content)
    if text.strip():
        yield replace(base_block, text=text.strip())

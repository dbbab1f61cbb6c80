"""Reads the spec's `cover:`, `story:`, `credits:`, `contents:` and `rulebook:`."""

import unicodedata
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, SpecError, format_list
from boardgen.files.encodings import decode_text
from boardgen.files.file_resolver import FileResolver
from boardgen.graphics.images.loader import make_icon_bitmap
from boardgen.model.images import SourceImage
from boardgen.model.pages import CAMPAIGN_SECTIONS, KIT_SECTIONS, RULEBOOK_CHAPTERS, Cover, CustomPage, PageSettings
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes, read_section_or_shorthand
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.images import read_validated_image, resolve_image
from boardgen.spec.yaml.parser import ScalarNode, YamlNode

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".txt")


def read_pages(
    reader: SpecReader, top_fields: dict[str, YamlNode], resolver: FileResolver, custom_chapters: Collection[str]
) -> PageSettings:
    page_by_role = {}
    if "story" in top_fields:
        page_by_role["story"] = replace(_read_page(reader, top_fields["story"], resolver), role="story")
    if "credits" in top_fields:
        page_by_role["credits"] = replace(_read_page(reader, top_fields["credits"], resolver), role="credits")
    section_names = CAMPAIGN_SECTIONS if "missions" in top_fields else KIT_SECTIONS
    if "contents" in top_fields:
        contents = _read_contents(reader, top_fields, resolver, section_names, page_by_role)
    else:
        contents = [
            page_by_role.get(section_name, section_name)
            for section_name in section_names
            if section_name in page_by_role or section_name not in ("story", "credits")
        ]
    return PageSettings(
        cover=_read_cover(reader, top_fields["cover"], resolver) if "cover" in top_fields else None,
        contents=tuple(contents),
        rulebook=_read_rulebook(reader, top_fields["rulebook"], custom_chapters) if "rulebook" in top_fields else None,
    )


def _read_cover(reader: SpecReader, value: YamlNode, resolver: FileResolver) -> Cover | None:
    fields = read_section_or_shorthand(reader, keys.COVER, value, "the cover")
    attributes = read_attributes(reader, keys.COVER, fields, "image")
    if "image" not in fields:
        reader.add_error(value.location, "the cover has no picture; add `image: cover.jpg`")
        return None
    image = read_validated_image(reader, fields["image"], resolver, "the cover")
    return Cover(image, **attributes) if image else None


def _is_markdown_file_name(text: str) -> bool:
    return "\n" not in text.strip() and text.strip().lower().endswith(_MARKDOWN_SUFFIXES)


def _read_page(reader: SpecReader, value: YamlNode, resolver: FileResolver) -> CustomPage:
    """Read a page from a Markdown file, or from Markdown that is inline in the spec."""
    if isinstance(value, ScalarNode) and not _is_markdown_file_name(value.text):
        reader.report_ambiguous_comment(value)
    from boardgen.spec.sections.pages.markdown import parse_markdown  # markdown-it is slow to import

    if not isinstance(value, ScalarNode) or not value.text.strip():
        reader.add_error(value.location, "a page is a Markdown file, like story.md, or Markdown after a |")
        return CustomPage(())
    text = value.text
    start_location = value.block_location or value.location
    page_directory = resolver.base_directory
    if _is_markdown_file_name(text):
        try:
            path = resolver.resolve(text.strip())
            start_location = SourceLocation(str(resolver.base_directory / text.strip().replace("\\", "/")))
            decoded_text = decode_text(path.read_bytes(), start_location.file)
        except (ValueError, OSError) as error:
            reader.add_error(value.location, str(error))
            return CustomPage(())
        except SpecError as error:
            reader.problems += error.problems
            return CustomPage(())
        if decoded_text.warning:
            reader.add_warning("page's encoding", start_location, "the page", decoded_text.warning)
        text = decoded_text.text
        page_directory = path.parent
    reader.enforce_limit(start_location, len(text), limits.PAGE_CHARS, "characters")

    def load_page_image(name: str, location: SourceLocation) -> SourceImage | None:
        if "://" in name:
            reader.add_error(location, f"'{name[:60]}' is on the web, and nothing is fetched; save it beside the page")
            return None
        try:
            image = resolve_image(reader, resolver, name, location, page_directory)
            make_icon_bitmap(image)  # decoding detects a corrupt file
        except ValueError as error:
            reader.add_error(location, f"the picture: {error}")
            return None
        return image

    stem = Path(start_location.file).stem if _is_markdown_file_name(value.text) else ""
    return CustomPage(
        parse_markdown(reader, unicodedata.normalize("NFC", text), start_location, load_page_image), file_stem=stem
    )


def _read_contents(
    reader: SpecReader,
    top_fields: dict[str, YamlNode],
    resolver: FileResolver,
    section_names: tuple[str, ...],
    page_by_role: dict[str, CustomPage],
) -> list[str | CustomPage]:
    contents: list[str | CustomPage] = []
    seen_names = []
    for item in reader.read_list(top_fields["contents"], "contents", "[story, rules, ending.md]"):
        if isinstance(item, ScalarNode) and _is_markdown_file_name(item.text):
            contents.append(_read_page(reader, item, resolver))
            continue
        name = (reader.read_text(item, "a part of the kit") or "").lower()
        if name == "cover":
            if contents:
                reader.add_error(item.location, "the cover is always first, since it says how to print the rest")
        elif name in seen_names:
            reader.add_error(item.location, f"'{name}' is in the contents twice; keep one")
        elif name not in section_names:
            default_hint = f"use {format_list(section_names, conjunction='or')}, or a Markdown file"
            reader.add_error(
                item.location, f"no part '{name}'; {reader.suggest_fix(name, section_names, default_hint)}"
            )
        elif name in ("story", "credits") and name not in page_by_role:
            reader.add_error(item.location, f"the spec has no {name}; add `{name}: {name}.md`")
        else:
            contents.append(page_by_role.get(name, name))
        seen_names.append(name)
    for name in sorted(page_by_role.keys() - set(seen_names)):
        reader.add_warning(
            "unlisted page", top_fields[name].location, name, f"`{name}` is not printed, since `contents` leaves it out"
        )
    return contents


def _read_rulebook(reader: SpecReader, value: YamlNode, custom_chapters: Collection[str]) -> tuple[str, ...]:
    known_chapters = [*custom_chapters, *RULEBOOK_CHAPTERS]
    chapters = []
    for item in reader.read_list(value, "rulebook", "[game, round, arrows]"):
        name = reader.read_text(item, "a chapter") or ""
        if name in chapters:
            reader.add_error(item.location, f"'{name}' is in the rulebook twice; keep one")
        elif name not in known_chapters:
            default_hint = f"use {format_list(known_chapters, 20, 'or')}"
            reader.add_error(
                item.location, f"no chapter '{name}'; {reader.suggest_fix(name, known_chapters, default_hint)}"
            )
        chapters.append(name)
    return tuple(chapters)

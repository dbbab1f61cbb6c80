"""Binds a template's slots (`{name}` placeholders) to columns, and resolves images and colors."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from PIL import ImageColor

from boardgen.diagnostics.errors import Problem, SourceLocation, format_list
from boardgen.files.file_resolver import FileResolver
from boardgen.model.card_templates import (
    BUILTIN_SLOTS,
    OVERFLOW_SLOT,
    SLOT_PATTERN,
    STAT_SLOTS,
    CardFace,
    Template,
    fill_slots,
    is_box_visible,
)
from boardgen.model.colors import PATROL_COLORS
from boardgen.model.images import SourceImage
from boardgen.spec.schema.reader import SpecReader, parse_color
from boardgen.spec.sections.cards.column_roles import HEADERS_BY_ROLE, ColumnMapping, normalize_header
from boardgen.spec.sections.cards.row_filtering import strip_invisible_characters
from boardgen.spec.sections.images import resolve_image
from boardgen.tables.table_reader import Cell
from boardgen.typography.fonts import text_metrics
from boardgen.typography.html_entities import decode_entities

type SlotColumns = dict[str, list[int]]  # column indexes by slot; the first filled column is used


@dataclass(frozen=True)
class TemplateContext:
    """The resources that a template can refer to, other than the table's columns."""

    resolver: FileResolver
    icons: Mapping[str, SourceImage]
    patrol_names: tuple[str, ...]  # `{name}` prints that patrol's symbol


def bind_slots(reader: SpecReader, template: Template, columns: ColumnMapping, context: TemplateContext) -> SlotColumns:
    """Return the columns of each slot and report unknown slots. Built-in slots and icons are omitted."""
    columns_by_slot: SlotColumns = {}
    icon_names = {*context.icons, *PATROL_COLORS, *map(str.casefold, context.patrol_names)}
    for box in template.boxes:
        for slot in box.slots:
            if slot == "stats" or (box.for_each_stat and slot in STAT_SLOTS):
                continue
            names = [normalize_header(name) for name in slot.split("|")]
            indexes = [index for name in names for index in find_slot_columns(name, columns, template)]
            optional_names = {*HEADERS_BY_ROLE, *map(normalize_header, template.optional_columns)}
            if indexes or (slot not in BUILTIN_SLOTS and optional_names.issuperset(names)):
                columns_by_slot[slot] = indexes
            elif slot not in BUILTIN_SLOTS and not (
                slot.casefold() in icon_names and slot in SLOT_PATTERN.findall(box.text)
            ):
                headers = [cell.text for cell in columns.headers if cell.text]
                default_hint = f"it has {format_list(headers, 20)}; if it may be missing, list it under `optional:`"
                hint = reader.suggest_fix(slot, [*headers, *BUILTIN_SLOTS, *context.icons], default_hint)
                if re.search("[<>=]", slot):
                    hint = "a box can only ask whether a cell is filled, so work that out in a column of its own"
                table_name = Path(columns.headers[0].location.file).name
                reader.add_error(box.location, f"{{{slot}}} is no column of {table_name}; {hint}")
    return columns_by_slot


def find_slot_columns(name: str, columns: ColumnMapping, template: Template) -> list[int]:
    """Return the indexes of the columns that fill the slot `name`, in order of precedence."""
    if columns.indexes_by_role.get(name):
        return columns.indexes_by_role[name]
    if name in HEADERS_BY_ROLE and any(box.panel for box in template.boxes):
        return []  # a panel shows any other column as a stat, even one that is headed Color
    aliases = [
        alias
        for slot, slot_aliases in template.aliases.items()
        if normalize_header(slot) == name
        for alias in slot_aliases
    ]
    excluded_indexes = columns.declared_stat_indexes if name in HEADERS_BY_ROLE and template.shows_stats else ()
    return [
        index
        for expected_header in (name, *map(normalize_header, aliases))
        for index, header in enumerate(columns.headers)
        if normalize_header(header.text) == expected_header and index not in excluded_indexes
    ]


def find_template_columns(template: Template, columns: ColumnMapping) -> set[int]:
    """Return the indexes of all the columns that the slots of `template` name."""
    names = {normalize_header(name) for box in template.boxes for slot in box.slots for name in slot.split("|")}
    return {index for name in names for index in find_slot_columns(name, columns, template)}


def validate_template_text(reader: SpecReader, template: Template) -> None:
    for box in template.boxes:
        if unprintable_chars := text_metrics.find_unprintable_characters(
            decode_entities(SLOT_PATTERN.sub("", "\n".join(box.texts)))
        ):
            reader.add_error(box.location, text_metrics.format_unprintable_error(unprintable_chars))


@dataclass
class CardFaceBuilder:
    """Builds the faces of one deck's cards. Faces with identical cells share one cached object."""

    reader: SpecReader
    context: TemplateContext
    table_directory: Path
    cache: dict[object, tuple[CardFace, list[tuple[SourceLocation, str, str]]]] = field(default_factory=dict)

    def build_face(
        self,
        template: Template,
        cell_by_slot: Mapping[str, Cell],
        owner_name: str,
        stats: tuple[tuple[str, str], ...] = (),
        labels: tuple[tuple[str, str], ...] = (),
    ) -> tuple[CardFace, list[Problem]]:
        """Return a face and its errors, in which `owner_name` identifies the card or the deck."""
        text_by_slot = {slot: cell.display_text for slot, cell in cell_by_slot.items()}
        cache_key = (template, tuple(text_by_slot.items()), stats, labels)
        if cache_key not in self.cache:
            self.cache[cache_key] = self._resolve_face(template, cell_by_slot, text_by_slot, stats, dict(labels))
        face, errors = self.cache[cache_key]
        problems = []
        for location, setting_name, reason in errors:
            is_from_template = any(location == box.location for box in template.boxes)
            subject = f"this box's {setting_name}" if is_from_template else f"the {setting_name} of {owner_name}"
            problems.append(Problem.from_location(location, f"{subject}: {reason}"))
        return face, problems

    def _resolve_face(
        self,
        template: Template,
        cell_by_slot: Mapping[str, Cell],
        text_by_slot: dict[str, str],
        stats: tuple[tuple[str, str], ...],
        labels: dict[str, str],
    ) -> tuple[CardFace, list[tuple[SourceLocation, str, str]]]:
        images = {}
        colors = {}
        errors = []

        def locate_setting(setting: str, box_location: SourceLocation) -> SourceLocation:
            """Return the location of the cell that fills `setting`, or else `box_location`."""
            source_cells = [cell_by_slot[slot] for slot in SLOT_PATTERN.findall(setting) if text_by_slot.get(slot)]
            return source_cells[0].location if source_cells else box_location

        # Whether any stat overflows is known only after typesetting, so both cases are covered.
        cases = [{"stats": "stats" if stats else "", OVERFLOW_SLOT: "", **text_by_slot}]
        if template.has_overflow and (stats or labels):
            cases.append(cases[0] | dict.fromkeys(labels, "") | {OVERFLOW_SLOT: "stats"})
        for box in (box for box in template.boxes if any(is_box_visible(box, case) for case in cases)):
            if name := fill_slots(box.image, text_by_slot):
                location = locate_setting(box.image, box.location)
                try:
                    images[name] = self._load_image(name, location, template, location == box.location), location
                except ValueError as error:
                    errors.append((location, "image", str(error)))
            for setting in box.colors:
                color_text = fill_slots(setting, text_by_slot)
                if not color_text or color_text == "{color}":  # the deck's color applies
                    continue
                if color := parse_color(color_text) or parse_color(f"#{color_text}" if len(color_text) == 6 else ""):
                    colors[color_text] = color
                else:
                    hint = self.reader.suggest_fix(
                        color_text, ImageColor.colormap, 'use a CSS name, or hex like "#0072B2"'
                    )
                    errors.append(
                        (locate_setting(setting, box.location), "colour", f"no colour '{color_text}'; {hint}")
                    )
        return CardFace(template, text_by_slot, images, colors, stats, labels), errors

    def _load_image(
        self, name: str, location: SourceLocation, template: Template, is_from_template: bool
    ) -> SourceImage:
        if icon := self.context.icons.get(name.strip("{}").casefold()):
            return icon
        search_directories = (template.directory,) if is_from_template else (self.table_directory, template.directory)
        return resolve_image(
            self.reader, self.context.resolver, strip_invisible_characters(name), location, *search_directories
        )

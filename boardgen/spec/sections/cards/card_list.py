"""Reads a deck's cards from a table file or from an inline list in the spec.

A stat is a column with no role (name, text, image, ...), printed as a label and a value.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PureWindowsPath

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import Problem, SpecError, format_list
from boardgen.model.custom_content import CustomCard, DeckStyle
from boardgen.spec.schema import card_keys
from boardgen.spec.schema.key_reader import read_key
from boardgen.spec.schema.reader import SpecReader, WorksheetUse, describe_value, is_empty
from boardgen.spec.sections.cards.column_roles import (
    ColumnMapping,
    assign_column_roles,
    count_known_headers,
    format_stat,
    get_unassigned_columns,
    normalize_header,
    read_column_options,
    warn_hidden_stats,
    warn_unassigned_roles,
)
from boardgen.spec.sections.cards.count_columns import find_count_columns
from boardgen.spec.sections.cards.count_headers import parse_count
from boardgen.spec.sections.cards.deck_faces import DeckFaceBuilder
from boardgen.spec.sections.cards.deck_styles import read_back_fields, read_deck_style
from boardgen.spec.sections.cards.row_filtering import (
    SkippedContent,
    normalize_table,
    select_card_rows,
    strip_invisible_characters,
    warn_malformed_rows,
    warn_non_card_rows,
)
from boardgen.spec.sections.cards.slot_binding import CardFaceBuilder, TemplateContext, find_template_columns
from boardgen.spec.sections.cards.templates import load_built_in_template, read_template
from boardgen.spec.serialization import format_scalar
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, SequenceNode, YamlNode
from boardgen.tables.table_reader import Cell, Row, Table, read_table
from boardgen.typography.fonts import text_metrics
from boardgen.typography.fonts.text_metrics import find_unprintable_characters, format_unprintable_error
from boardgen.typography.html_entities import decode_entities


@dataclass
class CardList:
    table: Table
    columns: ColumnMapping
    style: DeckStyle
    cards: list[tuple[CustomCard, Row]] = field(default_factory=list)


def read_cards(reader: SpecReader, fields: dict[str, YamlNode], context: TemplateContext) -> CardList | None:
    """Read the cards of one deck, or return None if an error prevents reading any of them."""
    source = fields["cards"]
    resolver = context.resolver
    template = (
        read_template(reader, fields["template"], resolver)
        if "template" in fields
        else load_built_in_template("classic")
    )
    style = read_deck_style(reader, fields, default_landscape=bool(template and template.landscape))
    options = read_column_options(reader, fields)
    sheet_name = read_key(reader, card_keys.CUSTOM_DECK, fields, "sheet")
    image_directory = resolver.base_directory
    if isinstance(source, ScalarNode) and not is_empty(source):
        try:
            path = resolver.resolve(source.text.strip())
            display_name = str(resolver.base_directory / source.text.strip().replace("\\", "/"))
            table = read_table(
                path, display_name, sheet_name, partial(count_known_headers, explicit_roles=options.header_by_role)
            )
            image_directory = path.parent
        except ValueError as error:
            reader.add_error(source.location, str(error))
            return None
        except SpecError as error:
            reader.problems += error.problems
            return None
    else:
        table = _read_inline_cards(reader, source)
    reader.enforce_limit(source.location, len(table.rows), limits.ROWS, "rows")
    if table.warning:
        reader.add_warning(table.warning.partition(";")[0], table.header[0].location, "the table", table.warning)
    if table.sheet_name:
        reader.used_worksheets.append(
            WorksheetUse(source.location, path, table.sheet_name, () if sheet_name else table.other_sheets)
        )
    warn_malformed_rows(reader, table)
    skipped_content = SkippedContent()
    error_count = len(reader.problems)
    table = normalize_table(reader, table, skipped_content)
    if not table.rows:
        if len(reader.problems) == error_count:
            reader.add_error(source.location, "this deck has no cards; give a table with a row for each, or a list")
        return None
    error_count = len(reader.problems)
    if not template:
        return None
    card_list = CardList(table, assign_column_roles(reader, table, options, template.requires_name), style)
    if len(reader.problems) > error_count:
        return None
    excluded_columns = {
        index
        for header in options.hidden_headers
        for index in card_list.columns.find_columns(reader, header.text, header.location)
    }
    back_fields = read_back_fields(reader, fields.get("back"))
    back_template = read_template(reader, back_fields["template"], resolver) if "template" in back_fields else None
    non_count_columns = excluded_columns.union(
        *(
            find_template_columns(face_template, card_list.columns)
            for face_template in (template, back_template)
            if face_template
        )
    )
    count_indexes = find_count_columns(reader, table, card_list.columns, options, non_count_columns)
    card_list.columns = replace(
        card_list.columns, indexes_by_role={**card_list.columns.indexes_by_role, "count": count_indexes}
    )
    deck_face_builder = DeckFaceBuilder(
        CardFaceBuilder(reader, context, image_directory), template, back_template, card_list.columns, back_fields
    )
    if len(reader.problems) > error_count:
        return None
    card_list.style = replace(style, back=deck_face_builder.deck_back)
    # Flavour text stays a stat in a template that has no slot for it.
    excluded_columns.update(
        index for role, indexes in card_list.columns.indexes_by_role.items() if role != "flavour" for index in indexes
    )
    stat_columns = [index for index, header in enumerate(table.header) if header.text and index not in excluded_columns]
    unbound_columns = [index for index in stat_columns if index not in deck_face_builder.bound_columns]
    unassigned_columns = [index for index in get_unassigned_columns(card_list.columns) if index in unbound_columns]
    warn_unassigned_roles(
        reader, table, card_list.columns, unassigned_columns, options.header_by_role, deck_face_builder.shows_stats
    )
    if deck_face_builder.shows_stats:
        warn_hidden_stats(reader, table, unbound_columns)
    rows = select_card_rows(table, card_list.columns, skipped_content)
    if not rows:
        reader.add_error(table.header[0].location, "no row under this header names a card; fill in their names")
    skipped_content.report_warning(reader)
    if table.is_file:
        warn_non_card_rows(reader, rows, card_list.columns)
    is_unnamed = card_list.columns.has_no_names(table)
    card_count = 0
    for row in rows:
        with text_metrics.use_fonts((*text_metrics.get_custom_fonts(), *reader.template_fonts)):
            card = _read_card(reader, card_list, row, stat_columns, is_unnamed, deck_face_builder)
        if card:
            card_list.cards.append((card, row))
            is_unused = card_list.columns.get_text(row, "pile").casefold() == "none"
            card_count += 0 if is_unused else card.count
            reader.enforce_limit(card.location, card_count, limits.CARDS, "cards")
    return card_list


def _read_inline_cards(reader: SpecReader, source: YamlNode) -> Table:
    header_by_key: dict[str, Cell] = {}
    entries = []
    for item in reader.read_list(source, "cards", "- {name: Rope, text: Cross one pit.}"):
        if isinstance(item, SequenceNode):
            reader.add_error(item.location, "a card is a name, or a mapping like {name: Rope, count: 2}, not a list")
            continue
        pairs = (
            reader.read_entries(item, "a card", "")
            if isinstance(item, MappingNode)
            else [("name", item.location, item)]
        )
        cell_by_key: dict[str, Cell] = {}
        for key, location, value in pairs:
            if not isinstance(value, ScalarNode):
                reader.add_error(
                    value.location, f"a card's {key} must be text, not {describe_value(value)}; put it in quotes"
                )
            elif value.location == replace(location, column=location.column + len(key)):  # the key has no colon
                reader.add_error(location, f"'{key}' has no value; put text that holds a comma in quotes")
            elif normalize_header(key) in cell_by_key:
                reader.add_error(location, f"this card has '{key}' twice; keep one")
            else:
                reader.report_ambiguous_comment(value)
                header_by_key.setdefault(normalize_header(key), Cell(key, location))
                cell_by_key[normalize_header(key)] = Cell("" if is_empty(value) else value.text, value.location)
        entries.append((item.location, cell_by_key))
    rows = [[cell_by_key.get(key, Cell("", location)) for key in header_by_key] for location, cell_by_key in entries]
    return Table(list(header_by_key.values()), rows, is_file=False)


def _read_card(
    reader: SpecReader,
    card_list: CardList,
    row: Row,
    stat_columns: list[int],
    is_unnamed: bool,
    deck_face_builder: DeckFaceBuilder,
) -> CustomCard | None:
    describe_cell = partial(card_list.columns.describe_cell, card_list.table)
    roles = card_list.columns.indexes_by_role
    name_role = "image" if is_unnamed else "name"
    name = " ".join(strip_invisible_characters(card_list.columns.get_display_text(row, name_role)).split())
    if is_unnamed:
        name = PureWindowsPath(name).stem  # PureWindowsPath accepts both kinds of slash
    if is_unnamed and not name and not card_list.columns.requires_names:
        filled_cells = [cell for index, cell in enumerate(row) if cell.text and index not in roles["count"]]
        name = " ".join(" ".join(cell.text for cell in filled_cells[:2]).split())[: limits.NAME_CHARS]
    used_columns = list(dict.fromkeys([*(index for indexes in roles.values() for index in indexes), *stat_columns]))
    used_columns += sorted(deck_face_builder.bound_columns.difference(used_columns))
    error_columns = [index for index in used_columns if row[index].error]
    for index in error_columns:
        reader.add_error(row[index].location, f"{describe_cell(row[index], index)} {row[index].error}")
    if not name:
        index = (roles[name_role] or [0])[0]
        hint = "give the card a picture" if is_unnamed else "name the card"
        if not error_columns:
            reader.add_error(row[index].location, f"{describe_cell(row[index], index)} is empty; {hint}, or remove it")
        return None
    count = _read_count(reader, card_list, row, name)
    printed_columns = [
        index
        for index in used_columns
        if index not in roles["count"] and not deck_face_builder.is_resource_cell(index, row)
    ]
    slot_columns = deck_face_builder.get_slot_columns(row)
    errors = []
    for index in printed_columns:
        if len(row[index].text) > limits.CARD_CHARS:
            reader.add_error(
                row[index].location,
                (
                    f"{describe_cell(row[index], index)} of '{name[:40]}' "
                    f"is over the limit of {limits.CARD_CHARS:,} characters"
                ),
            )
            continue
        text = decode_entities(row[index].display_text)
        if index in stat_columns and index not in slot_columns and row[index].text:  # a stat is printed with its header
            text += card_list.table.header[index].text
        if unprintable_chars := find_unprintable_characters(text):
            errors.append(
                Problem.from_location(
                    row[index].location, f"card '{name}': {format_unprintable_error(unprintable_chars)}"
                )
            )
    single_line_texts = {
        role: " ".join(strip_invisible_characters(card_list.columns.get_display_text(row, role)).split())
        for role in ("type", "trigger", "ruling")
    }
    value_by_column = {index: format_stat(row[index]) for index in stat_columns}
    stat_by_column = {
        index: (card_list.table.header[index].text, value) for index, value in value_by_column.items() if value
    }
    unbound_stats = tuple(stat for index, stat in stat_by_column.items() if index not in slot_columns)
    front, back, problems = deck_face_builder.build_card_faces(row, name, unbound_stats)
    chance_cell = next(
        (cell for cell, header in zip(row, card_list.table.header) if normalize_header(header.text) == "chance"), None
    )
    return CustomCard(
        next((row[index].location for index in roles[name_role] if row[index].text), row[0].location),
        name,
        front,
        back,
        strip_invisible_characters(card_list.columns.get_display_text(row, "text")),
        count,
        single_line_texts["type"],
        single_line_texts["trigger"],
        single_line_texts["ruling"],
        image=card_list.columns.get_text(row, "image"),
        stats=_join_repeated_stats(stat_by_column.values()),
        chance=(chance_cell.text, chance_cell.location) if chance_cell else None,
        deferred_problems=(*errors, *problems),
    )


def _join_repeated_stats(stats: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Return one entry for each label, with the values of a repeated label on separate lines."""
    values_by_label = defaultdict(list)
    for label, value in stats:
        values_by_label[label].append(strip_invisible_characters(value))
    return tuple((label, "\n".join(values)) for label, values in values_by_label.items())


def _read_count(reader: SpecReader, card_list: CardList, row: Row, name: str) -> int:
    count_cell = card_list.columns.find_cell(row, "count")
    if count_cell is None:
        return 1
    cell, index = count_cell
    count = parse_count(cell.text)
    if cell.error:  # already reported
        return 1
    if count is None:
        cell_description = card_list.columns.describe_cell(card_list.table, cell, index)
        hint = "write a plain whole number, like 2, or list the column under the deck's `stats`"
        reader.add_error(cell.location, f"{cell_description}: the count of '{name}' is '{cell.text[:30]}'; {hint}")
        return 1
    return count


def warn_unread_worksheets(reader: SpecReader) -> None:
    """Warn about worksheets that no deck uses. Call this after all decks have been read."""
    used_sheets = {(usage.path, usage.sheet_name) for usage in reader.used_worksheets}
    for usage in reader.used_worksheets:
        if unread_sheets := [name for name in usage.skipped_sheets if (usage.path, name) not in used_sheets]:
            names = format_list([f"'{name}'" for name in unread_sheets])
            message = (
                f"only the sheet '{usage.sheet_name}' of {usage.path.name} is read, and not {names}; to print one, "
                f"add a deck with the same `cards` and `sheet: {format_scalar(unread_sheets[0])}`, "
                f"or if you want none, give this deck `sheet: {format_scalar(usage.sheet_name)}`"
            )
            reader.add_warning("unread sheet", usage.location, f"{names} of {usage.path.name}", message)

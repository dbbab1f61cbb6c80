"""Normalizes a table's rows and selects the cards, skipping notes, totals and unnamed rows."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from itertools import pairwise

from boardgen.diagnostics.errors import SourceLocation, format_count, format_list
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.cards.column_roles import ColumnMapping, normalize_header
from boardgen.spec.sections.cards.count_headers import parse_count
from boardgen.tables.sheet_xml import SPREADSHEET_ERROR
from boardgen.tables.table_reader import Cell, Row, Table

_SPREADSHEET_ERROR_VALUE = re.compile(r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d")
_TOTAL_LABEL = re.compile(r"\b(?:(?:grand |sub[ -]?)?totals?|sum)\b")


@dataclass
class SkippedContent:
    """The locations of a table's non-card content, collected for a single warning."""

    notes: list[SourceLocation] = field(default_factory=list)
    totals: list[SourceLocation] = field(default_factory=list)
    unnamed_rows: list[SourceLocation] = field(default_factory=list)

    def report_warning(self, reader: SpecReader) -> None:
        parts = []
        for locations, singular, plural in (
            (self.notes, "note under no header", "notes under no header"),
            (self.totals, "total", "totals"),
            (self.unnamed_rows, "row with no name", "rows with no name"),
        ):
            if locations:
                parts.append(f"{format_count(len(locations), singular, plural)} ({_format_row_numbers(locations)})")
        if parts:
            first_location = min(self.notes + self.totals + self.unnamed_rows)
            hint = "to print one, give a note's column a header, or a card a name and a text"
            reader.add_warning(
                "left out", first_location, f"{format_list(parts)}, starting", f"left out {format_list(parts)}; {hint}"
            )


def _format_row_numbers(locations: list[SourceLocation]) -> str:
    lines = sorted({location.line for location in locations})
    noun = "row" if len(lines) == 1 else "rows"
    return f"{noun} {format_list([str(line) for line in lines])}"


def strip_invisible_characters(text: str) -> str:
    """Return `text` without the characters that a spreadsheet does not display."""
    return text if text.isascii() else re.sub("[\u00ad\u200b\ufeff\ufe0f]", "", text)


def _normalize_whitespace(text: str) -> str:
    lines = (re.sub(r"[^\S\xa0]+", " ", line).strip() for line in text.splitlines())
    return "\n".join(lines).strip()


def _normalize_cell(cell: Cell) -> Cell:
    raw_text = unicodedata.normalize("NFC", cell.text.replace("_x000D_", ""))
    text = _normalize_whitespace(strip_invisible_characters(raw_text))
    if text and strip_invisible_characters(raw_text) != raw_text and cell.formatted_text is None:
        cell = replace(cell, formatted_text=_normalize_whitespace(raw_text))  # they mark line break opportunities
    return replace(cell, text=text, error=SPREADSHEET_ERROR if _SPREADSHEET_ERROR_VALUE.fullmatch(text) else cell.error)


def normalize_table(reader: SpecReader, table: Table, skipped_content: SkippedContent) -> Table:
    """Return `table` with each row padded or cut to the header's length, and without repeated headers."""
    header = [
        replace(cell, text=" ".join(strip_invisible_characters(_normalize_cell(cell).display_text).split()))
        for cell in table.header
    ]
    rows = []
    header_names = [normalize_header(cell.text) for cell in header]
    for raw_row in table.rows:
        row = [_normalize_cell(cell) for cell in raw_row]
        row += [Cell("", row[0].location) for _ in header[len(row) :]]
        if [normalize_header(cell.text) for cell in row[: len(header)]] == header_names and table.is_file:
            continue
        headerless_cells = [cell for index, cell in enumerate(row) if _is_headerless(cell, index, header_names)]
        line = row[0].location.line
        if headerless_cells and (line in table.overlong_lines or line in table.unquoted_comma_lines):
            _report_shifted_cell(reader, headerless_cells[0])
            continue
        if line in table.overlong_lines and line in table.unquoted_comma_lines:
            reader.add_error(row[0].location, f"a comma cuts a text of row {line} in two; put that text in quotes")
            continue
        skipped_content.notes += [cell.location for cell in headerless_cells]
        if any(cell.text or cell.error for cell, name in zip(row, header_names) if name):
            rows.append(row[: len(header)])
    return replace(table, header=header, rows=rows)


def _is_headerless(cell: Cell, index: int, header_names: list[str]) -> bool:
    has_header = index < len(header_names) and header_names[index]
    is_row_number = index == 0 and cell.text.isdecimal()  # as pandas and R write them
    return bool(cell.text) and not has_header and not is_row_number


def _report_shifted_cell(reader: SpecReader, cell: Cell) -> None:
    reader.add_error(
        cell.location,
        f"row {cell.location.line} has '{cell.text[:30]}' in column {cell.location.column}, which has no header; "
        "add one, or put text that holds the separator in quotes",
    )


def warn_malformed_rows(reader: SpecReader, table: Table) -> None:
    """Warn about signs that a delimiter or a quote in the file has split or merged cells."""
    if not table.is_file:
        return
    for row in table.rows:
        for cell, next_cell in pairwise(row):
            if re.fullmatch("[“„][^”“]*", cell.text) and next_cell.text.endswith(("”", "“")):
                message = f"the text {cell.text[:30]} is cut in two; retype its curly quotes as straight ones"
                reader.add_warning("curly cell", cell.location, cell.text[:30], message)
    # If most rows are longer than the header, the exporting program writes them that way.
    overlong_lines = table.overlong_lines if 2 * len(table.overlong_lines) <= len(table.rows) else frozenset()
    for row in table.rows:
        location = row[0].location
        if location.line in table.unquoted_comma_lines:
            message = "a comma in this row seems to cut a text in two; if so, put that text in quotes"
            reader.add_warning("cut row", location, "the row", message)
        elif location.line in overlong_lines:
            message = "this row has more cells than the header; put text that holds the separator in quotes"
            reader.add_warning("long row", location, "the row", message)
        if not table.sheet_name and any(_contains_merged_rows(cell, len(table.header)) for cell in row):
            message = "a quote in this row runs on over the rows below; close it, or remove it"
            reader.add_warning("open quote", location, "the row", message)


def _contains_merged_rows(cell: Cell, column_count: int) -> bool:
    """Return whether `cell` appears to hold later rows, as it does after an unclosed quote."""
    later_lines = cell.text.split("\n")[1:]
    return column_count > 1 and any(
        len(re.findall(r"[,;\t|](?!\s|\d{3}\b)", line)) >= column_count - 1 for line in later_lines
    )


@dataclass
class _CountTotal:
    """A running total of card counts. An empty count is 0 to a spreadsheet's SUM, but 1 to boardgen."""

    explicit_total: int = 0
    empty_count: int = 0

    def add(self, count_text: str) -> None:
        self.explicit_total += parse_count(count_text) or 0
        if not count_text:
            self.empty_count += 1

    def matches(self, count_text: str) -> bool:
        return parse_count(count_text) in (self.explicit_total, self.explicit_total + self.empty_count)


def select_card_rows(table: Table, columns: ColumnMapping, skipped_content: SkippedContent) -> list[Row]:
    if not table.is_file or columns.has_no_names(table):
        return table.rows
    card_rows: list[Row] = []
    subtotal = _CountTotal()
    grand_total = _CountTotal()
    for row in table.rows:
        name = normalize_header(columns.get_text(row, "name"))
        count_text = columns.get_text(row, "count")
        matches_total = len(card_rows) > 1 and (subtotal.matches(count_text) or grand_total.matches(count_text))
        if not name and not any(row[index].error for index in columns.indexes_by_role["name"]):
            skipped_content.unnamed_rows.append(row[0].location)
        # A name like `Tools total` is a total only if its count matches, since `Total war` may be a card.
        elif _lacks_text_and_image(row, columns) and (
            _TOTAL_LABEL.fullmatch(name) or (matches_total and _TOTAL_LABEL.search(name))
        ):
            skipped_content.totals.append(row[0].location)
            subtotal = _CountTotal()
        else:
            card_rows.append(row)
            subtotal.add(count_text)
            grand_total.add(count_text)
    return card_rows


def _lacks_text_and_image(row: Row, columns: ColumnMapping) -> bool:
    return not (columns.get_text(row, "text") or columns.get_text(row, "image"))


def warn_non_card_rows(reader: SpecReader, rows: list[Row], columns: ColumnMapping) -> None:
    """Warn about `rows` that print as cards, but look like a heading, a remark or a total."""
    content_rows = [row for row in rows if not _lacks_text_and_image(row, columns)]
    if not content_rows:
        return
    has_lower_case = any(not columns.get_text(row, "name").isupper() for row in content_rows)
    running_total = _CountTotal()
    for row in rows:
        name = columns.get_text(row, "name")
        count_text = columns.get_text(row, "count")
        has_one_cell = sum(bool(cell.text) for cell in row) == 1
        is_heading = (name.isupper() and has_lower_case) or name.endswith(":")
        is_sentence = name.count(" ") > 3
        is_remark = has_one_cell and (is_heading or is_sentence)
        is_sum = (
            row is rows[-1]
            and len(rows) > 2
            and _lacks_text_and_image(row, columns)
            and running_total.matches(count_text)
        )
        if is_remark or is_sum:
            quoted_name = f"'{name[:40]}'"
            message = f"{quoted_name} prints as a card; if it is a heading, a remark or a sum, give it a count of 0"
            reader.add_warning("no card", row[0].location, quoted_name, message)
        running_total.add(count_text)

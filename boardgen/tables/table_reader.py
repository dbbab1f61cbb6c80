"""Reads a CSV, TSV or spreadsheet file as a header and rows of text cells."""

from dataclasses import dataclass
from pathlib import Path

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, make_spec_error
from boardgen.files.encodings import decode_text
from boardgen.tables.delimited import (
    HEADER_SEARCH_ROWS,
    HeaderCounter,
    Record,
    collect_nonempty_records,
    find_unquoted_comma_lines,
    parse_records,
    score_header_row,
)

_WORKBOOK_MAGIC_NUMBERS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Cell:
    text: str
    location: SourceLocation
    error: str = ""  # why the text may differ from what its author saw
    formatted_text: str | None = None  # in a workbook's number format, such as 25% for 0.25

    @property
    def display_text(self) -> str:
        return self.text if self.formatted_text is None else self.formatted_text


type Row = list[Cell]


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row]
    is_file: bool
    warning: str = ""
    overlong_lines: frozenset[int] = frozenset()  # CSV lines with more cells than the header
    unquoted_comma_lines: frozenset[int] = frozenset()  # CSV lines with a comma in prose
    sheet_name: str = ""
    hidden_columns: frozenset[int] = frozenset()  # 0-based indexes
    other_sheets: tuple[str, ...] = ()


def read_table(path: Path, display_name: str, sheet_name: str | None, count_known_headers: HeaderCounter) -> Table:
    """Read the table in `path`. Raises ValueError if the file cannot be opened."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read '{path.name}': {error.strerror}") from None
    if data.startswith(_WORKBOOK_MAGIC_NUMBERS):
        return _read_workbook_table(data, path, display_name, sheet_name, count_known_headers)
    if sheet_name:
        raise ValueError(f"'{path.name}' is plain text, which has no sheets; remove `sheet`")
    validate_table_size(data, display_name)
    source = decode_text(data, display_name)
    header, *body = _skip_to_header(
        parse_records(source.text, display_name, count_known_headers), path, count_known_headers
    )
    overlong_lines = frozenset(record.line for record in body if record.cell_count > header.cell_count)
    header_line = source.text.split("\n", header.line)[header.line - 1]
    is_unspaced_csv = ", " not in header_line and header_line.count(",") >= len(header.texts) - 1 > 0
    unquoted_comma_lines = frozenset(find_unquoted_comma_lines(source.text) if is_unspaced_csv else ())
    rows = [record_to_row(record, display_name) for record in body]
    return Table(record_to_row(header, display_name), rows, True, source.warning, overlong_lines, unquoted_comma_lines)


def _read_workbook_table(
    data: bytes, path: Path, display_name: str, sheet_name: str | None, count_known_headers: HeaderCounter
) -> Table:
    from boardgen.tables.workbooks import read_worksheet

    sheet = read_worksheet(data, path.name, sheet_name)
    numbered_rows = (
        (row_number, [cell.text or cell.error for cell in row]) for row_number, row in enumerate(sheet.rows, 1)
    )
    records = _skip_to_header(
        collect_nonempty_records(numbered_rows, display_name, limits.ROWS), path, count_known_headers
    )

    def make_row(record: Record) -> Row:
        cells = sheet.rows[record.line - 1][: len(record.texts)]
        return [
            Cell(cell.text, SourceLocation(display_name, record.line, column_number), cell.error, cell.formatted_text)
            for column_number, cell in enumerate(cells, 1)
        ]

    header, *rows = map(make_row, records)
    return Table(
        header,
        rows,
        True,
        sheet.warning,
        sheet_name=sheet.name,
        hidden_columns=sheet.hidden_columns,
        other_sheets=sheet.other_sheets,
    )


def _skip_to_header(records: list[Record], path: Path, count_known_headers: HeaderCounter) -> list[Record]:
    """Return `records` from the most likely header onward, without any title rows above it."""
    if not records:
        raise ValueError(f"'{path.name}' is empty")
    scores = [score_header_row(record.texts, count_known_headers) for record in records[:HEADER_SEARCH_ROWS]]
    return records[scores.index(max(scores)) :]


def record_to_row(record: Record, display_name: str) -> Row:
    return [
        Cell(text, SourceLocation(display_name, record.line, column_number))
        for column_number, text in enumerate(record.texts, 1)
    ]


def validate_table_size(data: bytes, display_name: str) -> None:
    if len(data) > limits.SPEC_BYTES:
        raise make_spec_error(SourceLocation(display_name), "the table is over the limit of 5 MB")

"""Reads one sheet of a spreadsheet workbook as text cells, with python-calamine."""

import datetime
import io
import zipfile
import zlib
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import format_list
from boardgen.tables.number_formats import format_general
from boardgen.tables.sheet_xml import (
    ODS_CONTENT_PATH,
    XLSX_WORKBOOK_PATH,
    CellMetadata,
    iter_cell_metadata,
    iter_hidden_columns,
)

_CORRUPT_FILE_ERRORS = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, ParseError),
    *(LookupError, EOFError, RuntimeError, ValueError, ArithmeticError),
)
_XML_PARTS = {XLSX_WORKBOOK_PATH, ODS_CONTENT_PATH}
_BINARY_FORMAT_WARNING = (
    "in an XLS or XLSB file, number formats are lost and errors read as empty cells; save it as XLSX"
)
_EMBEDDED_IMAGE_WARNING = (
    "pictures that are pasted into a workbook are not read; save each, and name it in an `image` column"
)


class SheetCell(NamedTuple):
    text: str
    error: str
    formatted_text: str | None


@dataclass(frozen=True)
class Worksheet:
    name: str
    rows: list[list[SheetCell]]
    other_sheets: tuple[str, ...]  # those that are visible and not empty
    warning: str
    hidden_columns: frozenset[int]


class _WorkbookError(Exception):
    """An error whose message is for the user, unlike a library's ValueError."""


def read_worksheet(data: bytes, file_name: str, sheet_name: str | None) -> Worksheet:
    """Read `sheet_name`, or else the first visible non-empty sheet. Raises ValueError if unreadable."""
    try:
        return _Workbook(data, file_name).read_sheet(sheet_name)
    except _WorkbookError as error:
        raise ValueError(str(error)) from None
    except _CORRUPT_FILE_ERRORS:
        raise ValueError(f"cannot read '{file_name}'; save it as XLSX with no password, or as CSV") from None


class _Workbook:
    def __init__(self, data: bytes, file_name: str) -> None:
        self.file_name = file_name
        self.archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        if self.archive and sum(entry.file_size for entry in self.archive.infolist()) > limits.FILE_BYTES:
            raise _WorkbookError(f"'{file_name}' is over the limit of 100 MB unpacked")
        self.archive_members = set(self.archive.namelist() if self.archive else ())
        self.workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def read_sheet(self, sheet_name: str | None) -> Worksheet:
        sheets = [sheet for sheet in self.workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        visible_names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        nonempty_names = [name for name in visible_names if self.has_cells(name)]
        if sheet_name:
            matching_names = [name for name in names if name.strip().casefold() == sheet_name.casefold()]
        else:
            matching_names = nonempty_names or visible_names or names
        if not matching_names:
            missing_item = (
                f"sheet '{sheet_name}'; it has {format_list(names)}" if sheet_name and names else "sheet of cells"
            )
            raise _WorkbookError(f"'{self.file_name}' has no {missing_item}")
        name = matching_names[0]
        other_sheets = tuple(other for other in nonempty_names if other != name)
        hidden_ranges = iter_hidden_columns(self.archive, name) if self.archive else ()
        hidden_indexes: set[int] = set()
        for hidden_range in hidden_ranges:
            hidden_indexes.update(
                column_index for column_index in hidden_range[: limits.COLUMNS] if column_index < limits.COLUMNS
            )
        return Worksheet(name, self.read_rows(name), other_sheets, self.get_warning(), frozenset(hidden_indexes))

    def get_warning(self) -> str:
        if not self.archive_members & _XML_PARTS:
            return _BINARY_FORMAT_WARNING
        if any(member.startswith(("xl/media/", "Pictures/")) for member in self.archive_members):
            return _EMBEDDED_IMAGE_WARNING
        return ""

    def has_cells(self, name: str) -> bool:
        if self.archive and XLSX_WORKBOOK_PATH in self.archive_members:
            return any(iter_cell_metadata(self.archive, name))  # calamine would load the whole sheet
        return bool(self.workbook.get_sheet_by_name(name, load_merged_cells=False).height)

    def read_cell_metadata(self, name: str) -> dict[tuple[int, int], CellMetadata]:
        if not self.archive:
            return {}
        metadata_by_position = {}
        height = 0
        width = 0
        for cell in iter_cell_metadata(self.archive, name):
            height = max(height, cell.row_index + 1)
            width = max(width, cell.column_index + 1)
            if height * width > limits.CELLS:  # calamine allocates the whole rectangle, even if sparse
                limit = f"the limit of {limits.CELLS:,} cells"
                raise _WorkbookError(f"the sheet in '{self.file_name}' is over {limit}; clear the far ones")
            if cell.error or cell.formatted_text is not None:
                metadata_by_position[cell.row_index, cell.column_index] = cell
        return metadata_by_position

    def read_rows(self, name: str) -> list[list[SheetCell]]:
        metadata_by_position = self.read_cell_metadata(name)
        supports_merged_cells = ODS_CONTENT_PATH not in self.archive_members  # calamine cannot read merged cells in ODS
        sheet = self.workbook.get_sheet_by_name(name, load_merged_cells=supports_merged_cells)
        values = sheet.to_python(skip_empty_area=False)
        width = max([*map(len, values), *(column_index + 1 for _, column_index in metadata_by_position), 0])
        height = max((row_index + 1 for row_index, _ in metadata_by_position), default=0)
        while len(values) < height:
            values.append([])
        rows = [
            [
                _make_cell(
                    row[column_index] if column_index < len(row) else "",
                    metadata_by_position.get((row_index, column_index)),
                )
                for column_index in range(width)
            ]
            for row_index, row in enumerate(values)
        ]
        merged_ranges = sheet.merged_cell_ranges if supports_merged_cells else None
        for (top, column_index), (bottom, _) in merged_ranges or []:
            if column_index >= width:
                continue
            # Copy a vertically merged cell's value into every row that it spans.
            for row in rows[top + 1 : bottom + 1]:
                row[column_index] = rows[top][column_index]
        return rows


def _make_cell(value: object, metadata: CellMetadata | None) -> SheetCell:
    error, formatted_text = (metadata.error, metadata.formatted_text) if metadata else ("", None)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        error = "is a date or a time, which spreadsheets make of 1/2 or 1-3; format it as text"
    if isinstance(value, bool):
        return SheetCell(str(value).upper(), error, None)
    return SheetCell(format_general(value) if isinstance(value, float) else str(value), error, formatted_text)

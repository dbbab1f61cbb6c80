"""Reads what calamine omits from XLSX and ODS: number formats, errors and uncalculated formulas."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from boardgen.tables.number_formats import BUILT_IN_FORMATS, format_number

XLSX_WORKBOOK_PATH = "xl/workbook.xml"
ODS_CONTENT_PATH = "content.xml"
SPREADSHEET_ERROR = "holds a spreadsheet error, such as #REF!; mend its formula"
# An unformatted number with more decimal places than fit on a card.
_UNFORMATTED_NUMBER = re.compile(r"-?\d+[.,]\d{5,}")


@dataclass(frozen=True)
class CellMetadata:
    """The metadata of a non-empty cell. Its indexes are 0-based."""

    row_index: int
    column_index: int
    formatted_text: str | None = None  # a number in its cell's format
    error: str = ""


def iter_cell_metadata(archive: ZipFile, sheet_name: str) -> Iterator[CellMetadata]:
    """Yield the non-empty cells of `sheet_name`, or nothing if `archive` is neither XLSX nor ODS."""
    if XLSX_WORKBOOK_PATH in archive.namelist():
        return _iter_xlsx_cells(archive, sheet_name)
    if ODS_CONTENT_PATH in archive.namelist():
        return _iter_ods_cells(archive, sheet_name)
    return iter(())


def iter_hidden_columns(archive: ZipFile, sheet_name: str) -> Iterator[range]:
    """Yield the 0-based index ranges of the hidden columns of `sheet_name`."""
    if XLSX_WORKBOOK_PATH in archive.namelist():
        with archive.open(
            _find_sheet_path(archive, _parse_archive_member(archive, XLSX_WORKBOOK_PATH), sheet_name)
        ) as stream:
            for _, element in ElementTree.iterparse(stream, ("start",)):
                if _strip_namespace(element.tag) == "sheetData":  # column definitions precede it
                    return
                if _strip_namespace(element.tag) == "col" and element.get("hidden") in ("1", "true"):
                    yield range(int(element.get("min", 1)) - 1, int(element.get("max", 0)))
    elif ODS_CONTENT_PATH in archive.namelist():
        column_index = 0
        for attributes in map(_get_attributes, _iter_ods_elements(archive, sheet_name, "table-column")):
            column_indexes = range(column_index, column_index + int(attributes.get("number-columns-repeated", 1)))
            column_index = column_indexes.stop
            if attributes.get("visibility") == "collapse":
                yield column_indexes


def _format_uncalculated_error(formula: str) -> str:
    description = f"the formula ={formula[:60]}" if formula else "a formula"
    return f"is {description}, with no saved result; recalculate the file in a spreadsheet, and save it"


def _strip_namespace(name: str) -> str:
    return name.rpartition("}")[2]


def _get_attributes(element: Element) -> dict[str, str]:
    """Return the attributes of `element` without namespaces, which vary between applications."""
    return {_strip_namespace(name): value for name, value in element.attrib.items()}


def _parse_archive_member(archive: ZipFile, name: str) -> Element:
    return ElementTree.fromstring(archive.read(name)) if name in archive.namelist() else Element("")


def _find_sheet_path(archive: ZipFile, workbook: Element, sheet_name: str) -> str:
    relationship_ids = [
        _get_attributes(element).get("id")
        for element in workbook.findall(".//{*}sheet")
        if element.get("name") == sheet_name
    ]
    relationships = _parse_archive_member(archive, "xl/_rels/workbook.xml.rels")
    target = next(
        (
            relationship.get("Target", "")
            for relationship in relationships
            if relationship.get("Id") in relationship_ids
        ),
        "",
    )
    return posixpath.join("xl", target.removeprefix("xl/")).lstrip("/")


def _read_format_codes(styles: Element) -> dict[str, str]:
    """Return the number format code for each cell style index."""
    code_by_format_id = {str(format_id): format_code for format_id, format_code in BUILT_IN_FORMATS.items()}
    for custom_format in styles.findall("{*}numFmts/{*}numFmt"):
        code_by_format_id[custom_format.get("numFmtId", "")] = custom_format.get("formatCode", "")
    cell_styles = enumerate(styles.findall("{*}cellXfs/{*}xf"))
    return {str(index): code_by_format_id.get(style.get("numFmtId", ""), "") for index, style in cell_styles}


def _parse_column_index(reference: str) -> int:
    letters = reference.upper().rstrip("0123456789")
    return int(sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(letters[::-1]))) - 1


def _iter_xlsx_cells(archive: ZipFile, sheet_name: str) -> Iterator[CellMetadata]:
    workbook = _parse_archive_member(archive, XLSX_WORKBOOK_PATH)
    format_codes = _read_format_codes(_parse_archive_member(archive, "xl/styles.xml"))
    # Libraries that cannot evaluate formulas save 0 for each and set fullCalcOnLoad.
    needs_recalculation = any(
        element.get("fullCalcOnLoad") in ("1", "true") for element in workbook.findall("{*}calcPr")
    )
    row_index = -1
    with archive.open(_find_sheet_path(archive, workbook, sheet_name)) as stream:
        for _, row in ElementTree.iterparse(stream):
            if _strip_namespace(row.tag) != "row":
                continue
            row_index = int(row.get("r", row_index + 2)) - 1
            column_index = -1
            for cell in row.findall("{*}c"):
                column_index = _parse_column_index(cell.attrib["r"]) if "r" in cell.attrib else column_index + 1
                if len(cell):
                    yield _read_xlsx_cell(
                        cell, row_index, column_index, format_codes.get(cell.get("s", "0"), ""), needs_recalculation
                    )
            row.clear()


def _read_xlsx_cell(
    cell: Element, row_index: int, column_index: int, format_code: str, needs_recalculation: bool
) -> CellMetadata:
    cell_type = cell.get("t", "n")
    value = cell.findtext("{*}v", "")
    formula = cell.findtext("{*}f")
    if cell_type == "e":
        return CellMetadata(row_index, column_index, error=SPREADSHEET_ERROR)
    if formula is not None and cell_type != "str" and (not value or (needs_recalculation and value == "0")):
        return CellMetadata(row_index, column_index, error=_format_uncalculated_error(formula))
    if cell_type == "n" and value.strip() and format_code:
        return CellMetadata(row_index, column_index, format_number(float(value), format_code))
    return CellMetadata(row_index, column_index)


def _iter_ods_elements(archive: ZipFile, sheet_name: str, tag: str) -> Iterator[Element]:
    """Yield the elements named `tag` in `sheet_name`. An ODS file has all its sheets in one XML file."""
    current_sheet = ""
    with archive.open(ODS_CONTENT_PATH) as stream:
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            name = _strip_namespace(element.tag)
            if (event, name) == ("start", "table"):
                current_sheet = _get_attributes(element).get("name", "")
            if (event, name, current_sheet) == ("end", tag, sheet_name):
                yield element
            if (event, name) == ("end", "table-row"):
                element.clear()


def _iter_ods_cells(archive: ZipFile, sheet_name: str) -> Iterator[CellMetadata]:
    row_index = 0
    for row in _iter_ods_elements(archive, sheet_name, "table-row"):
        row_indexes = range(row_index, row_index + int(_get_attributes(row).get("number-rows-repeated", 1)))
        row_index = row_indexes.stop
        yield from _iter_ods_row_cells(row, row_indexes)


def _iter_ods_row_cells(row: Element, row_indexes: range) -> Iterator[CellMetadata]:
    """Yield the cells of `row` for each of `row_indexes`, expanding ODS's run-length encoding."""
    column_index = 0
    for cell in row:
        attributes = _get_attributes(cell)
        column_indexes = range(column_index, column_index + int(attributes.get("number-columns-repeated", 1)))
        column_index = column_indexes.stop
        text = "\n".join("".join(line.itertext()) for line in cell.findall("{*}p"))
        # LibreOffice gives an error cell two types: `string` for other programs, and its own `error`.
        value_types = {value for name, value in cell.attrib.items() if _strip_namespace(name) == "value-type"}
        formatted_text = None
        error = ""
        if "error" in value_types:
            error = SPREADSHEET_ERROR
        elif "formula" in attributes and not value_types and not len(cell):
            error = _format_uncalculated_error(attributes["formula"].partition("=")[2])
        elif (
            value_types & {"float", "percentage", "currency"}
            and cell.findall("{*}p")
            and not _UNFORMATTED_NUMBER.fullmatch(text)
        ):
            formatted_text = " ".join(text.split())
        if value_types or error:
            yield from (
                CellMetadata(row_index, cell_column_index, formatted_text, error)
                for row_index in row_indexes
                for cell_column_index in column_indexes
            )

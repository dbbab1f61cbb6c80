"""Converts an edge list, a CSV or similar table with one edge per row, to a `Diagram`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, format_list, make_spec_error
from boardgen.importers.diagram import (
    MAX_CONNECTORS,
    MAX_ELEMENTS,
    Connector,
    Diagram,
    DiagramShape,
    ImportLog,
    make_limit_error,
)
from boardgen.importers.keywords import extract_features, has_length, parse_passage
from boardgen.importers.label_text import normalize_whitespace, quote_label, split_lines
from boardgen.importers.normalize.label_annotations import strip_annotations
from boardgen.importers.quantities import parse_quantity
from boardgen.model.node_names import find_case_collisions
from boardgen.spec.schema.reader import parse_color
from boardgen.tables.delimited import HEADER_SEARCH_ROWS, parse_records
from boardgen.tables.table_reader import Cell, Row, record_to_row

# The accepted headers for each field, in order of priority, without spaces or punctuation.
HEADER_ALIASES = {
    "from": ("from", "source", "src", "origin", "node1", "nodea", "start"),
    "to": ("to", "target", "dst", "dest", "destination", "node2", "nodeb", "end"),
    "length": ("length", "distance", "dist", "len", "weight", "cost", "steps", "value", "label"),
    "colour": ("colour", "color", "patrol"),
    "one_way": ("oneway", "directed"),
    "kind": ("kind",),
    "locked": ("locked",),
}
_FIELD_BY_HEADER = {header: field for field, headers in HEADER_ALIASES.items() for header in headers}
_BOOLEAN_VALUES = dict.fromkeys(("true", "yes", "y", "1", "x", "oneway", "directed"), True)
_BOOLEAN_VALUES |= dict.fromkeys(("false", "no", "n", "0", "", "twoway", "undirected"), False)
_QUOTED_CELL = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])')  # may span lines
_HEADER_HINT = "the first row must be a header with these English words: from,to,length,colour,one_way,kind,locked"


def _normalize_header(text: str) -> str:
    """Return the lookup key for a header: `length` for `Length (m)`, and `source` for `source_id`."""
    header_key = re.sub(r"\([^()]*\)|[\W_]", "", text[:80].casefold())
    return header_key if header_key in _FIELD_BY_HEADER else re.sub(r"(?<=..)(id|node|name)$", "", header_key)


def _parse_flag(text: str) -> bool | None:
    return _BOOLEAN_VALUES.get(re.sub(r"[\s_-]", "", text.casefold()))


_FIELD_VALIDATORS: dict[str, Callable[[str], object]] = {
    "length": parse_quantity,
    "colour": parse_color,
    "one_way": lambda text: _parse_flag(text) is not None,
}


def _count_known_headers(texts: list[str]) -> int:
    # `locked` does not indicate a header row, since `Hall,Vault,locked` is an edge.
    return len({_FIELD_BY_HEADER.get(_normalize_header(text)) for text in texts} - {None, "locked"})


def _has_passage_keyword(text: str) -> bool:
    passage, _ = parse_passage(text)
    return passage is not None


def _detect_separator(text: str) -> str:
    """Return the separator found on the most lines. A tie goes to the separator that is rarer in values."""
    text = _QUOTED_CELL.sub("", text.lstrip()[: 5000 * HEADER_SEARCH_ROWS])
    sample_lines = [
        re.sub(r'"[^"]*"', "", line[:5000]) for line in text.split("\n", HEADER_SEARCH_ROWS)[:HEADER_SEARCH_ROWS]
    ]
    line_count_by_separator = {candidate: sum(candidate in line for line in sample_lines) for candidate in "\t;|,"}
    separator = max(line_count_by_separator, key=line_count_by_separator.__getitem__)
    return separator if line_count_by_separator[separator] else " "


def _parse_rows(text: str, file: str) -> list[Row]:
    if text.count("\n") > MAX_ELEMENTS or len(re.findall(r"(?m)^.*\w", text)) > MAX_CONNECTORS + HEADER_SEARCH_ROWS:
        raise make_limit_error(SourceLocation(file), limits.PATHS, "paths")
    separator = _detect_separator(text)
    if text.count(separator) > MAX_ELEMENTS:
        raise make_limit_error(SourceLocation(file), MAX_ELEMENTS, "cells")
    rows = [
        [Cell("\n".join(split_lines(cell.text)), cell.location) for cell in record_to_row(record, file)]
        for record in parse_records(text, file, _count_known_headers, separator, MAX_CONNECTORS)
    ]
    rows = [row for row in rows if any(cell.text for cell in row)]
    first_column = min((next(index for index, cell in enumerate(row) if cell.text) for row in rows), default=0)
    return [row[first_column:] for row in rows]


def _find_header_row(rows: list[Row]) -> int | None:
    name_counts = Counter(cell.text for row in rows for cell in row[:2])
    for index, row in enumerate(rows[:HEADER_SEARCH_ROWS]):
        texts = [cell.text for cell in row]
        if any(map(parse_quantity, texts)):
            continue
        # `Start,End` and `Node 1,Node 2` are edges, not headers, if other rows use those names.
        is_reused = any(name_counts[text] > 1 for text in texts[:2] if text)
        has_known_headers = _count_known_headers(texts[2:]) > 0
        header_keys = set(map(_normalize_header, texts))
        has_standard_headers = {"from", "to"} <= header_keys or {"source", "target"} <= header_keys
        if has_standard_headers or ((has_known_headers or _count_known_headers(texts) > 1) and not is_reused):
            return index
    return None


def _map_columns_by_header(header: Row, body_rows: list[Row], log: ImportLog) -> dict[str, int]:
    header_keys = [_normalize_header(cell.text) for cell in header]
    column_by_field = {}
    for field, headers in HEADER_ALIASES.items():
        if header_key := next((header_key for header_key in headers if header_key in header_keys), None):
            if header_keys.count(header_key) > 1:
                raise make_spec_error(header[0].location, f"two columns could be `{field}`; rename one")
            column_by_field[field] = header_keys.index(header_key)
    # Use a Type column only if it holds Gephi's values, Directed and Undirected.
    if "one_way" not in column_by_field and "type" in header_keys:
        index = header_keys.index("type")
        if all(len(row) > index and row[index].text.casefold() in ("directed", "undirected") for row in body_rows):
            column_by_field["one_way"] = index
    # If there is also a length column, read the label column only for passages such as doors.
    if "label" in header_keys and header_keys.index("label") not in column_by_field.values():
        index = header_keys.index("label")
        if any(len(row) > index and _has_passage_keyword(row[index].text) for row in body_rows):
            column_by_field["label"] = index
    unmapped_columns = [
        index for index, cell in enumerate(header) if index not in column_by_field.values() and cell.text
    ]
    for field in ("from", "to"):
        if field not in column_by_field:
            if not unmapped_columns or unmapped_columns[0] > 1:
                raise make_spec_error(header[0].location, f"found no `{field}` column; {_HEADER_HINT}")
            column_by_field[field] = unmapped_columns.pop(0)
            log.warn(f"took the column {quote_label(header[column_by_field[field]].text)} for `{field}`")
    log.warn_about(
        "left out columns",
        [quote_label(header[index].text) for index in unmapped_columns],
        f"the known ones are {format_list(list(HEADER_ALIASES), len(HEADER_ALIASES))}",
    )
    for row in body_rows:
        for cell in row[len(header) :]:
            if cell.text:
                raise make_spec_error(
                    cell.location,
                    f"{quote_label(cell.text)} has no header; add one, or quote a cell that holds the separator",
                )
    return column_by_field


def _map_columns_by_content(rows: list[Row]) -> dict[str, int]:
    column_by_field = {"from": 0, "to": 1}
    for index in range(2, max(map(len, rows))):
        cells = [row[index] for row in rows if index < len(row) and row[index].text]
        if not cells:
            continue
        invalid_cells_by_field = {
            field: [cell for cell in cells if not is_valid(cell.text)]
            for field, is_valid in _FIELD_VALIDATORS.items()
            if field not in column_by_field
        }
        if "label" not in column_by_field and any(_has_passage_keyword(cell.text) for cell in cells):
            invalid_cells_by_field["label"] = [
                cell for cell in cells if not (_has_passage_keyword(cell.text) or has_length(cell.text))
            ]
        field = min(invalid_cells_by_field, key=lambda field: len(invalid_cells_by_field[field]), default="")
        unmatched_cells = invalid_cells_by_field.get(field, cells)
        if unmatched_cells:
            cell = unmatched_cells[0]
            raise make_spec_error(
                cell.location, f"cannot tell what {quote_label(cell.text)} is in a list of paths; {_HEADER_HINT}"
            )
        column_by_field[field] = index
    return column_by_field


def _make_connector(row: Row, column_by_field: dict[str, int]) -> Connector:
    text_by_field = dict.fromkeys(HEADER_ALIASES, "") | {
        field: row[index].text for field, index in column_by_field.items() if index < len(row)
    }
    is_one_way = _parse_flag(text_by_field["one_way"])
    if is_one_way is None:
        raise make_spec_error(
            row[column_by_field["one_way"]].location,
            f"one_way cannot be {quote_label(text_by_field['one_way'])}; write yes or no",
        )
    labels = tuple(filter(None, (text_by_field["length"], text_by_field.get("label"))))
    has_arrow = is_one_way or "one_way" not in column_by_field
    return Connector(
        row[0].location,
        text_by_field["from"],
        text_by_field["to"],
        labels,
        (text_by_field["colour"],),
        has_arrow,
        is_one_way,
        text_by_field,
    )


def _find_near_duplicates(names: Iterable[str]) -> list[str]:
    """Return name pairs such as `Desk (key)` and `Desk`, which may be intended as one node."""
    spelling_by_base_name: dict[str, str] = {}
    duplicates = []
    for name in names:
        _, base_name = extract_features(strip_annotations(name))
        first_spelling = spelling_by_base_name.setdefault(normalize_whitespace(base_name), name)
        if first_spelling != name:
            duplicates.append(f"{quote_label(first_spelling)} / {quote_label(name)}")
    return duplicates


def read_edge_list(text: str, log: ImportLog) -> Diagram:
    rows = _parse_rows(text, log.location.file)
    header_index = _find_header_row(rows)
    comment_rows = [] if header_index is None else rows[:header_index]
    body_rows = []
    data_rows = rows if header_index is None else rows[header_index + 1 :]
    for row in data_rows:
        if row[0].text.startswith("# ") and not any(parse_quantity(cell.text) for cell in row[2:]):
            comment_rows.append(row)
        elif header_index is None or [cell.text for cell in row] != [cell.text for cell in rows[header_index]]:
            body_rows.append(row)
    if not any(len(row) > 1 for row in body_rows):
        raise make_spec_error(log.location, "found no paths; write one in each row, like Hall,Vault,2")
    log.warn_about(
        "left out rows that are no paths",
        [f"{quote_label(row[0].text)} (line {row[0].location.line})" for row in comment_rows],
    )
    column_by_field = (
        _map_columns_by_content(body_rows)
        if header_index is None
        else _map_columns_by_header(rows[header_index], body_rows, log)
    )
    diagram = Diagram()
    for row in body_rows:
        connector = _make_connector(row, column_by_field)
        # Line breaks do not distinguish names, but the shape keeps them for `START` or `Item: Lamp`.
        diagram.connectors.append(
            replace(
                connector,
                start=normalize_whitespace(connector.start or ""),
                end=normalize_whitespace(connector.end or ""),
            )
        )
        for name in filter(None, (connector.start, connector.end)):
            diagram.shapes.setdefault(normalize_whitespace(name), DiagramShape(connector.location, name=name))
    case_duplicates = [
        f"{quote_label(first_name)} / {quote_label(second_name)}"
        for first_name, second_name in find_case_collisions(diagram.shapes)
    ]
    log.warn_about("kept names apart that differ only in letter case", case_duplicates, "spell them alike to join them")
    log.warn_about(
        "kept names apart that differ only in their brackets or keyword lines",
        _find_near_duplicates(shape.name for shape in diagram.shapes.values()),
        "spell them alike to join them",
    )
    return diagram

"""Finds a card table's count column under a nonstandard header, or reports an ambiguous column."""

from collections.abc import Collection

from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.cards.column_roles import (
    ColumnMapping,
    ColumnOptions,
    format_columns_line,
    get_unassigned_columns,
    normalize_header,
)
from boardgen.spec.sections.cards.count_headers import CountLikelihood, classify_column
from boardgen.spec.serialization import format_scalar
from boardgen.tables.table_reader import Table


def find_count_columns(
    reader: SpecReader, table: Table, columns: ColumnMapping, options: ColumnOptions, non_count_columns: Collection[int]
) -> list[int]:
    """Return the indexes of the count columns.

    `non_count_columns` (hidden, or named by a template) are not reported as possible count columns.
    """
    count_indexes = list(columns.indexes_by_role["count"])
    if "count" in options.header_by_role:
        return count_indexes
    rows = [row for row in table.rows if columns.get_text(row, "name")] or table.rows
    headers = [normalize_header(cell.text) for cell in table.header]
    likelihood_by_index = {
        index: classify_column(table.header[index].text, [row[index].text for row in rows])
        for index in get_unassigned_columns(columns)
        if not (headers[index] == "x" and "y" in headers)  # a coordinate
    }

    def shares_filled_row(index: int, other_indexes: list[int]) -> bool:
        return any(row[index].text and row[other].text for row in rows for other in other_indexes)

    # A card has only one count, but the cards of a list may each spell its key differently.
    candidate_indexes = [
        index
        for index in likelihood_by_index
        if likelihood_by_index[index] and not shares_filled_row(index, count_indexes)
    ]
    certain_indexes = [index for index in candidate_indexes if likelihood_by_index[index] is CountLikelihood.CERTAIN]
    ambiguous_indexes = [
        index
        for index in certain_indexes
        if shares_filled_row(index, [other for other in certain_indexes if other != index])
    ]
    count_indexes += [index for index in certain_indexes if index not in ambiguous_indexes]
    has_counts = any(row[index].text for row in rows for index in count_indexes)
    min_likelihood = CountLikelihood.PROBABLE if has_counts else CountLikelihood.POSSIBLE
    ambiguous_indexes = ambiguous_indexes or [
        index
        for index in candidate_indexes
        if min_likelihood <= likelihood_by_index[index] < CountLikelihood.CERTAIN
        and index not in non_count_columns
        and not shares_filled_row(index, count_indexes)
    ]
    if ambiguous_indexes:
        ambiguous_indexes.sort(key=lambda index: -likelihood_by_index[index])
        _report_ambiguous_columns(reader, table, options, ambiguous_indexes, count_indexes if has_counts else [])
    return count_indexes


def _report_ambiguous_columns(
    reader: SpecReader, table: Table, options: ColumnOptions, indexes: list[int], count_indexes: list[int]
) -> None:
    header, *other_headers = (table.header[index] for index in indexes)
    stat_headers = [format_scalar(stat.text) for stat in options.stats] + [
        format_scalar(cell.text) for cell in (header, *other_headers)
    ]
    count_hint = f"add {format_columns_line(options.header_by_role, {'count': header.text})} beside the deck's `cards`"
    if count_indexes:
        count_hint = f"rename it to '{table.header[count_indexes[0]].text}'"
    alternatives = "".join(f" or '{cell.text}'" for cell in other_headers)
    reader.add_error(
        header.location,
        f"is the column '{header.text}'{alternatives} the number of copies to print? If '{header.text}' is, "
        f"{count_hint}; for an ordinary stat, add `stats: [{', '.join(stat_headers)}]`",
    )

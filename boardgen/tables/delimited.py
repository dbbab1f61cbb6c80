"""Parses CSV and TSV text into records, with delimiter detection and tolerance for stray quotes."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, make_spec_error

HEADER_SEARCH_ROWS = 40
DELIMITERS = ",;\t|"
type HeaderCounter = Callable[[list[str]], int]  # counts the recognized headers in a row


class Record(NamedTuple):
    line: int
    texts: list[str]  # without trailing empty cells
    cell_count: int  # including trailing empty cells


class _UnclosedQuoteError(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def score_header_row(row: list[str], count_known_headers: HeaderCounter) -> tuple[int, bool]:
    """Score `row` as a header: its count of known headers, then whether it fills several cells."""
    return count_known_headers(row), sum(bool(text.strip()) for text in row) > 1


def collect_nonempty_records(rows: Iterable[tuple[int, list[str]]], file_name: str, max_rows: int) -> list[Record]:
    """Return a record for each non-empty (line number, cells) pair in `rows`, within the size limits."""
    records: list[Record] = []
    total_cell_count = 0
    for line, texts in rows:
        if not "".join(texts).strip():
            continue
        cell_count = len(texts)
        while not texts[-1].strip():
            texts.pop()
        records.append(Record(line, texts, cell_count))
        total_cell_count = max(total_cell_count + len(texts), len(records) * len(records[0].texts))
        for count, limit, unit in (
            (len(records) - HEADER_SEARCH_ROWS, max_rows, "rows"),
            (len(texts), limits.COLUMNS, "columns"),
            (total_cell_count, limits.CELLS, "cells"),
        ):
            if count > limit:
                raise make_spec_error(
                    SourceLocation(file_name, line), f"the table is over the limit of {limit:,} {unit}"
                )
    return records


def parse_records(
    text: str,
    file_name: str,
    count_known_headers: HeaderCounter,
    delimiters: str = DELIMITERS,
    max_rows: int = limits.ROWS,
) -> list[Record]:
    text = re.sub(r"(?m)^```\w*$", "", text)  # remove Markdown code fences from a pasted table
    if separator_match := re.match(r'"?sep=(.)"?\n', text):
        delimiter = separator_match[1]
        text = "\n" + text[separator_match.end() :]
    else:
        delimiter = max(delimiters, key=lambda candidate: _score_delimiter(text, candidate, count_known_headers))
    text = re.sub(r'(?<=[^"]") +(?=\n|$)', "", text)  # allow spaces after a closing quote
    if not delimiter.isspace():
        text = _escape_literal_quotes(text, delimiter)
    # Some programs write TSV with no quoting at all.
    for uses_quoting in (True, False) if delimiter == "\t" else (True,):
        try:
            return collect_nonempty_records(_iter_rows(text, delimiter, uses_quoting), file_name, max_rows)
        except _UnclosedQuoteError as error:
            line = error.line
    raise make_spec_error(
        SourceLocation(file_name, line), 'a quote in this row is not closed; inside quotes, write a quote as ""'
    )


def find_unquoted_comma_lines(text: str) -> set[int]:
    """Return the numbers of lines with an unquoted comma in prose: `Rope,3,Cross a pit, then rest`."""
    unquoted_text = re.sub(r'"[^"]*"|“[^”\n]*”', _blank_quoted_text, text)
    return {
        line_number
        for line_number, line in enumerate(unquoted_text.split("\n"), 1)
        if re.search(r",\S", line) and re.search(r"[^\W\d], [a-z]", line)
    }


def _blank_quoted_text(match: re.Match[str]) -> str:
    """Return empty quotes plus the line breaks of `match`, so that later lines keep their numbers."""
    line_break_count = match[0].count("\n")
    return '""' + "\n" * line_break_count


def _score_delimiter(text: str, delimiter: str, count_known_headers: HeaderCounter) -> tuple[int, int]:
    lines = text.split("\n", HEADER_SEARCH_ROWS)[:HEADER_SEARCH_ROWS]
    first_rows = [next(csv.reader([line[:5000]], delimiter=delimiter), []) for line in lines]
    header = max(first_rows, key=lambda row: score_header_row(row, count_known_headers))
    return count_known_headers(header), len(header)


def _escape_literal_quotes(text: str, delimiter: str) -> str:
    """Escape the quotes of each cell that continues after its closing quote, as in `"Run!" he said`."""
    escaped_delimiter = re.escape(delimiter)
    cell_pattern = re.compile(
        rf"""(?<![^{escaped_delimiter}\n])\ *+
        (?: (?P<wrapped> "(?:[^"]++|"")*+" )\ *+
          | (?P<typed> "[^"\n]*+" (?:"[^"\n]*+"|[^"{escaped_delimiter}\n]++)++ )
        )(?![^{escaped_delimiter}\n])""",
        re.VERBOSE,
    )
    return cell_pattern.sub(lambda match: match["wrapped"] or '"{}"'.format(match["typed"].replace('"', '""')), text)


def _iter_rows(text: str, delimiter: str, uses_quoting: bool) -> Iterator[tuple[int, list[str]]]:
    """Yield each row of `text` with the number of its first line."""
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if uses_quoting else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise _UnclosedQuoteError(line) from None

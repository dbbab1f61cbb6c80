"""Assigns roles, such as name, text, count and image, to the columns of a card table."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from boardgen.diagnostics.errors import SourceLocation, format_list
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.serialization import format_scalar
from boardgen.spec.yaml.parser import ScalarNode, YamlNode
from boardgen.tables.table_reader import Cell, Row, Table

# The recognized headers of each role, in groups. A later group applies only if no earlier one matches.
HEADERS_BY_ROLE = {
    "name": (("name", "title"), ("card name", "card title", "card")),
    "text": (("text", "description"), ("card text", "rules text", "effect")),
    "count": (
        ("count", "qty", "quantity", "copies", "@count"),
        (
            *("duplicates", "repeats", "item-count", "card count", "copy count", "card quantity"),
            *("number of copies", "no. of copies", "num copies", "# of copies", "@qty", "@copies"),
            *("print qty", "print quantity", "how many"),
        ),
    ),
    "image": (("image",), ("art", "picture")),
    "type": (("type",), ("card type",)),
    "trigger": (("trigger",),),
    "pile": (("pile",),),
    "ruling": (("ruling",),),
    "flavour": (("flavour", "flavor", "flavour text", "flavor text"), ("fluff", "fluff text", "lore text")),
    # These have no default header, since a column named Color or Back is often a stat.
    "back": (),
    "color": (),
}
# A card has one value for each of these, so their columns cannot be joined.
_SINGLE_VALUE_ROLES = ("name", "count", "image", "pile", "back", "color")

_SIMILAR_HEADERS_BY_ROLE = {
    "text": ("text", "description", "desc", "rules", "ability", "body"),
    "image": ("image", "img", "illustration", "photo"),
}
IMAGE_FILE_PATTERN = re.compile(r".+\.(png|jpe?g|jfif|webp|avif|gif|bmp|tiff?|svg)", re.IGNORECASE)


def normalize_header(header: str) -> str:
    return re.sub(r"[\s_\u200b\ufeff]+", " ", unicodedata.normalize("NFC", header)).strip(" :.").casefold()


def count_known_headers(row: list[str], explicit_roles: Mapping[str, ScalarNode]) -> int:
    known_headers = {normalize_header(header.text) for header in explicit_roles.values()}
    for groups in HEADERS_BY_ROLE.values():
        for group in groups:
            known_headers.update(group)
    return len(known_headers & {normalize_header(cell) for cell in row})


def _read_explicit_roles(reader: SpecReader, value: YamlNode | None) -> dict[str, ScalarNode]:
    """Read `columns:` as a mapping from role to header. An entry may have them in either order."""
    explicit_roles = {}
    for key, location, item in reader.read_entries(value, "columns", "name: Card title"):
        entry_text = reader.read_text(item, "a column's header")
        is_reversed = not HEADERS_BY_ROLE.get(key) and HEADERS_BY_ROLE.get(entry_text or "")  # as in `back: text`
        if entry_text is not None and key in HEADERS_BY_ROLE and not is_reversed:
            explicit_roles[key] = ScalarNode(item.location, entry_text, True)
        elif entry_text in HEADERS_BY_ROLE:
            explicit_roles[str(entry_text)] = ScalarNode(location, key, True)
        elif entry_text is not None:
            hint = reader.suggest_fix(
                key, HEADERS_BY_ROLE, f"use {format_list(list(HEADERS_BY_ROLE), conjunction='or')}"
            )
            reader.add_error(location, f"unknown key '{key}' in columns; {hint}")
    return explicit_roles


@dataclass(frozen=True)
class ColumnOptions:
    """The headers under a deck's `columns`, `stats` and `hide` keys."""

    header_by_role: Mapping[str, ScalarNode]
    stats: list[ScalarNode]
    hidden_headers: list[ScalarNode]


def read_column_options(reader: SpecReader, fields: Mapping[str, YamlNode]) -> ColumnOptions:
    def read_headers(key: str, description: str) -> list[ScalarNode]:
        items = reader.read_one_or_many(fields.get(key))
        return [ScalarNode(item.location, reader.read_text(item, description) or "", True) for item in items]

    return ColumnOptions(
        _read_explicit_roles(reader, fields.get("columns")),
        read_headers("stats", "a stat's column"),
        read_headers("hide", "a column to hide"),
    )


@dataclass(frozen=True)
class ColumnMapping:
    headers: Row
    indexes_by_role: Mapping[str, list[int]]
    requires_names: bool = True  # unless the cards have images
    declared_stat_indexes: frozenset[int] = frozenset()  # of the columns listed under `stats`

    def find_filled_columns(self, row: Row, indexes: list[int]) -> list[int]:
        """Return the first of `indexes` whose cell is filled, with any others that repeat its header."""
        filled_indexes = [index for index in indexes if row[index].text]
        if len(filled_indexes) < 2:
            return filled_indexes
        header = normalize_header(self.headers[filled_indexes[0]].text)
        return [
            index for index in dict.fromkeys(filled_indexes) if normalize_header(self.headers[index].text) == header
        ]

    def format_cells(self, row: Row, indexes: list[int]) -> str:
        """Return the text that prints for the columns `indexes`. Cells under a repeated header are joined."""
        filled_indexes = self.find_filled_columns(row, indexes)
        role = next(
            (role for role, matches in self.indexes_by_role.items() if filled_indexes and filled_indexes[0] in matches),
            None,
        )
        if role in _SINGLE_VALUE_ROLES:
            filled_indexes = filled_indexes[:1]
        if role in ("name", "type"):
            return ", ".join(" ".join(row[index].display_text.split()) for index in filled_indexes)
        if role == "image":
            return row[filled_indexes[0]].text
        return "\n".join(row[index].display_text if role else format_stat(row[index]) for index in filled_indexes)

    def find_cell(self, row: Row, role: str) -> tuple[Cell, int] | None:
        return next(((row[index], index) for index in self.indexes_by_role[role] if row[index].text), None)

    def get_text(self, row: Row, role: str) -> str:
        match = self.find_cell(row, role)
        return match[0].text if match else ""

    def get_display_text(self, row: Row, role: str) -> str:
        return self.format_cells(row, self.indexes_by_role[role])

    def has_no_names(self, table: Table) -> bool:
        """Return whether no card has a name, so that cards are identified by images or other cells."""
        return (bool(self.indexes_by_role["image"]) or not self.requires_names) and not any(
            self.get_text(row, "name") for row in table.rows
        )

    def find_columns(self, reader: SpecReader, name: str, location: SourceLocation) -> list[int]:
        """Return the indexes of the columns whose header or role is `name`, or report an error."""
        indexes = [
            index for index, cell in enumerate(self.headers) if normalize_header(cell.text) == normalize_header(name)
        ]
        indexes = indexes or self.indexes_by_role.get(normalize_header(name), [])
        if indexes:
            return indexes
        names = [cell.text.strip() for cell in self.headers if cell.text.strip()]
        reader.add_error(
            location, f"no column '{name}'; {reader.suggest_fix(name, names, f'the table has {format_list(names)}')}"
        )
        return []

    def describe_cell(self, table: Table, cell: Cell, index: int) -> str:
        header = f"'{self.headers[index].text.strip()}'"
        return f"row {cell.location.line}, column {header}" if table.is_file else header


def format_stat(cell: Cell) -> str:
    """Return a stat's text. An unformatted 3.0 prints as 3, but a workbook's number format is kept."""
    return re.sub(r"^([-+]?\d+)\.0$", r"\1", cell.text) if cell.formatted_text is None else cell.formatted_text


def assign_column_roles(
    reader: SpecReader, table: Table, options: ColumnOptions, requires_names: bool
) -> ColumnMapping:
    header_names = [normalize_header(cell.text) for cell in table.header]
    explicit_roles = options.header_by_role
    unassigned_mapping = ColumnMapping(table.header, {})
    indexes_by_role = {
        role: unassigned_mapping.find_columns(reader, header.text, header.location)
        for role, header in explicit_roles.items()
    }
    assigned_indexes = {index for role_indexes in indexes_by_role.values() for index in role_indexes}
    declared_stat_indexes: set[int] = set()
    for header in options.stats:
        indexes = unassigned_mapping.find_columns(reader, header.text, header.location)
        if assigned_indexes.intersection(indexes):
            reader.add_error(header.location, f"'{header.text}' is under both `columns` and `stats`; remove one")
        declared_stat_indexes.update(indexes)
    assigned_indexes |= declared_stat_indexes
    hidden_names = {normalize_header(header.text) for header in options.hidden_headers}
    for role in (role for role in HEADERS_BY_ROLE if role not in explicit_roles):
        role_indexes = _find_default_columns(role, header_names, assigned_indexes)
        if (
            role == "count"
            and _has_only_non_numeric_text(table, role_indexes)
            and header_names[role_indexes[0]] not in HEADERS_BY_ROLE[role][0]
        ):
            role_indexes = []  # `Repeats: yes` is a stat
        if role == "back" and "back" in header_names and header_names.index("back") not in assigned_indexes:
            role_indexes = [
                index for index in [header_names.index("back")] if _find_image_column(table, [index]) is not None
            ]
        if role == "flavour":  # any other spelling in the same table stays a stat
            role_indexes = [index for index in role_indexes if header_names[index] not in hidden_names]
            role_indexes = [
                index
                for index in role_indexes
                if not table.is_file or header_names[index] == header_names[role_indexes[0]]
            ]
        indexes_by_role[role] = role_indexes
    for role, indexes in indexes_by_role.items():
        _check_role_conflict(reader, table, options, role, indexes)
    columns = ColumnMapping(table.header, indexes_by_role, requires_names, frozenset(declared_stat_indexes))
    if requires_names and not indexes_by_role["name"] and "name" not in explicit_roles:
        _report_missing_name_column(reader, table, columns, explicit_roles)
    return columns


def _check_role_conflict(
    reader: SpecReader, table: Table, options: ColumnOptions, role: str, indexes: list[int]
) -> None:
    """Report the first row in which the columns `indexes` give `role` values that cannot be joined."""
    if len(indexes) < 2 or role == "flavour":
        return
    for row in table.rows:
        for first_index, second_index in pairwise(index for index in indexes if row[index].text):
            header, other_header = table.header[first_index], table.header[second_index]
            if normalize_header(header.text) != normalize_header(other_header.text):
                spec_line = format_columns_line(options.header_by_role, {role: header.text})
                message = f"both '{header.text}' and '{other_header.text}' could be the {role}; choose with {spec_line}"
            elif role in _SINGLE_VALUE_ROLES and row[first_index].text != row[second_index].text:
                message = (
                    f"columns {first_index + 1} and {second_index + 1} are both '{other_header.text}' and differ "
                    f"in row {row[first_index].location.line}, but a card has one {role}; rename one"
                )
            else:
                continue
            reader.add_error(other_header.location, message)
            return


def _find_default_columns(role: str, header_names: list[str], assigned_indexes: set[int]) -> list[int]:
    if role == "flavour":  # also written "FlavorText" and "flavor-text"
        header_names = [re.sub("[ -]?text$", " text", name) for name in header_names]
    for group in HEADERS_BY_ROLE[role]:
        matches = [index for index, name in enumerate(header_names) if name in group and index not in assigned_indexes]
        if matches:
            return matches
    return []


def _has_only_non_numeric_text(table: Table, indexes: list[int]) -> bool:
    text = "".join(row[index].text for row in table.rows for index in indexes)
    return bool(text) and not any(map(str.isdecimal, text))


def format_columns_line(explicit_roles: Mapping[str, ScalarNode], extra_roles: Mapping[str, str]) -> str:
    """Return a `columns:` line to paste into the spec, with `explicit_roles` and `extra_roles`."""
    headers = {role: header.text for role, header in explicit_roles.items()} | dict(extra_roles)
    return "`columns: {" + ", ".join(f"{role}: {format_scalar(header)}" for role, header in headers.items()) + "}`"


def get_unassigned_columns(columns: ColumnMapping) -> list[int]:
    assigned_indexes = columns.declared_stat_indexes.union(*columns.indexes_by_role.values())
    return [index for index, header in enumerate(columns.headers) if header.text and index not in assigned_indexes]


def _find_image_column(table: Table, candidate_indexes: list[int]) -> int | None:
    for index in candidate_indexes:
        texts = [row[index].text for row in table.rows if row[index].text]
        if 2 * sum(bool(IMAGE_FILE_PATTERN.fullmatch(text)) for text in texts) > len(texts):
            return index
    return None


def _report_missing_name_column(
    reader: SpecReader, table: Table, columns: ColumnMapping, explicit_roles: Mapping[str, ScalarNode]
) -> None:
    """Report that `table` has no name column, unless it has an image column."""
    if columns.indexes_by_role["image"]:
        return
    header_texts = [cell.text[:30] for cell in table.header if cell.text]
    unassigned_indexes = get_unassigned_columns(columns)
    message = f"found no `name` or `title` among {format_list(header_texts)}"
    if table.other_sheets:
        sheet_hint = f"`sheet: {format_scalar(table.other_sheets[0])}`"
        message = f"in the sheet '{table.sheet_name}', {message} (for another sheet, write {sheet_hint})"
    image_index = _find_image_column(table, unassigned_indexes)
    if image_index is None:
        spec_line = format_columns_line(
            explicit_roles,
            {"name": table.header[unassigned_indexes[0]].text if unassigned_indexes else header_texts[0]},
        )
        reader.add_error(table.header[0].location, f"{message}; add that header, or write {spec_line}")
        return
    guess_by_role = {"name": table.header[unassigned_indexes[0]].text} if unassigned_indexes[0] != image_index else {}
    guess_by_role["image"] = table.header[image_index].text
    spec_line = format_columns_line(explicit_roles, guess_by_role)
    reader.add_error(
        table.header[0].location, f"{message}, and '{guess_by_role['image']}' looks like pictures; write {spec_line}"
    )


def _resembles_header(header: str, known_headers: tuple[str, ...]) -> bool:
    name = normalize_header(header)
    is_anagram = any(sorted(name) == sorted(known_header) for known_header in known_headers)
    return bool(
        is_anagram or difflib.get_close_matches(name, known_headers, 1, 0.8) or set(name.split()) & set(known_headers)
    )


def warn_unassigned_roles(
    reader: SpecReader,
    table: Table,
    columns: ColumnMapping,
    stat_indexes: list[int],
    explicit_roles: Mapping[str, ScalarNode],
    shows_stats: bool,
) -> None:
    """Warn about stat columns that resemble a role for which the table has no column."""
    guess_by_role: dict[str, Cell] = {}
    if not columns.indexes_by_role["image"]:
        image_index = _find_image_column(table, stat_indexes)
        if image_index is not None:
            guess_by_role["image"] = table.header[image_index]
    if columns.requires_names and not columns.indexes_by_role["name"]:
        text_columns = [index for index in stat_indexes if _is_text_column(table, index)]
        if text_columns:
            guess_by_role["name"] = table.header[text_columns[0]]
    for role, similar_headers in _SIMILAR_HEADERS_BY_ROLE.items():
        if columns.indexes_by_role[role]:
            continue
        for index in stat_indexes:
            header = table.header[index]
            if _resembles_header(header.text, similar_headers) and header not in guess_by_role.values():
                guess_by_role.setdefault(role, header)
    if not guess_by_role:
        return
    names = format_list([f"'{header.text}'" for header in guess_by_role.values()])
    role_list = format_list(["pictures" if role == "image" else f"the {role}" for role in guess_by_role])
    spec_line = format_columns_line(explicit_roles, {role: header.text for role, header in guess_by_role.items()})
    subject = f"column {names} {'prints as a stat' if shows_stats else 'is not used'}, but looks"
    if len(guess_by_role) > 1:
        subject = f"columns {names} {'print as stats' if shows_stats else 'are not used'}, but look"
    first_location = min(header.location for header in guess_by_role.values())
    reader.add_warning("stat", first_location, names, f"the {subject} like {role_list}; if so, write {spec_line}")


def warn_hidden_stats(reader: SpecReader, table: Table, stat_indexes: list[int]) -> None:
    if hidden_headers := [table.header[index] for index in stat_indexes if index in table.hidden_columns]:
        names = format_list([f"'{header.text}'" for header in hidden_headers])
        spec_line = f"hide: [{', '.join(format_scalar(header.text) for header in hidden_headers)}]"
        message = f"what the sheet hides is printed all the same; to leave out {names}, write `{spec_line}`"
        reader.add_warning("hidden column", hidden_headers[0].location, names, message)


def _is_text_column(table: Table, index: int) -> bool:
    return all(row[index].text[:1].isalpha() for row in table.rows)

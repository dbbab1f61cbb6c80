"""Edit handlers for a hex grid: painting terrain, which extends the grid right and down, and changing sides."""

import re

from boardgen.diagnostics import limits
from boardgen.geometry.hexes import parse_cell_name
from boardgen.model.map import Edge
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.spec.yaml.plain_values import PlainValue, iter_scalars
from boardgen.studio.boards.hexes import EditableHexBoard
from boardgen.studio.edits.context import EditContext
from boardgen.studio.edits.edges import replace_edge_field
from boardgen.studio.edits.node_references import EDGE_LIST_KEYS, remove_node_references
from boardgen.studio.request_body import BadRequest, RequestBody

_GRID_KEYS = ("hex", "grid")
_TERRAIN_SYMBOLS = {"floor": ".", "wall": "#", "pit": "~", "none": "-"}


def paint_hexes(context: EditContext, body: RequestBody) -> None:
    if not isinstance(context.board, EditableHexBoard):
        raise YamlEditError("only a hex board can be painted")
    terrain = body.get_choice("terrain", _TERRAIN_SYMBOLS)
    hex_names = body.get_strings("hexes")
    if not all(re.fullmatch(r"[A-Z]{1,3}[1-9][0-9]{0,3}", name) for name in hex_names):
        raise BadRequest("name a hex by its column and its row, like B1")
    hex_names = [name for name in hex_names if context.board.grid.terrain.get(name, "none") != terrain]
    if not hex_names:
        return
    if terrain != "floor" and len(context.game.nodes.keys() - set(hex_names)) < 2:
        raise YamlEditError("a board needs two floor hexes or more")
    coordinates = list(map(parse_cell_name, hex_names))
    texts = iter_scalars(context.document.get(*_GRID_KEYS), ())
    lines = [line for _, text in texts for line in text.rstrip("\n").split("\n")]
    lines = _extend_grid(lines, *(max(axis_values) + 1 for axis_values in zip(*coordinates)))
    row_indices = [index for index, line in enumerate(lines) if line.strip()]
    for column, row in coordinates:
        line = lines[row_indices[row]]
        offset = [match.start() for match in re.finditer(r"\S", line)][column]
        lines[row_indices[row]] = line[:offset] + _TERRAIN_SYMBOLS[terrain] + line[offset + 1 :]
    context.document.set_lines(_GRID_KEYS, lines)
    if terrain != "floor":
        label_by_hex = {name: context.document.get(*context.get_node_key_path(name), "label") for name in hex_names}
        # A wall or a pit can have a label, but no other key.
        labeled_hexes = [name for name in hex_names if label_by_hex[name] and terrain != "none"]
        remove_node_references(context, hex_names, keep_entries=labeled_hexes)
        for name in labeled_hexes:
            context.document.set_value(context.get_node_key_path(name), {"label": label_by_hex[name]})


def _extend_grid(lines: list[str], column_count: int, row_count: int) -> list[str]:
    """Pad the grid with "-" (no hex) to the given size, keeping the designer's spacing."""
    grid_rows = [line for line in lines if line.strip()]
    width = len("".join(grid_rows[0].split()))
    if max(column_count, width) * max(row_count, len(grid_rows)) > limits.HEXES:
        raise YamlEditError(f"a grid can hold up to {limits.HEXES:,} hexes")
    lines = list(lines)
    while len(grid_rows) < row_count:
        grid_rows.append(re.sub(r"\S", "-", grid_rows[-2:][0]))
        lines.append(grid_rows[-1])
    separator = " " if " " in grid_rows[0].strip() or width == 1 else ""
    padding = f"{separator}-" * (column_count - width)
    return [line.rstrip() + padding if padding and line.strip() else line for line in lines]


def write_side_field(context: EditContext, pairs: list[tuple[str, str]], key: str, value: PlainValue) -> None:
    """Move each side to the list for its new kind: `hex.walls`, `hex.doors` or `paths`."""
    if key not in ("kind", "locked"):
        raise YamlEditError("a side of a hex has only a kind and a lock")
    rows_by_key_path: dict[tuple[str, ...], list[PlainValue]] = {keys: [] for keys in EDGE_LIST_KEYS}
    for start, end in pairs:
        if (key, value) == ("kind", "wall"):
            rows_by_key_path["hex", "walls"].append([start, end])
            continue
        side = replace_edge_field(context.game.map.adjacency[start].get(end) or Edge(start, end, 1), key, value)
        if side.kind == "door" and not side.required_item:
            rows_by_key_path["hex", "doors"].append([start, end])
        elif side.kind != "open" or side.required_item:
            fields = {"from": start, "to": end, "kind": side.kind, "locked": side.required_item}
            rows_by_key_path[("paths",)].append(
                {name: field_value for name, field_value in fields.items() if field_value}
            )
    for keys, new_rows in rows_by_key_path.items():
        context.remove_edge_rows(keys, pairs)
        context.append_items(keys, *new_rows)

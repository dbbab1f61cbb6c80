"""Formats the counts of rooms, passages and node features for the summary of an import."""

from collections import Counter
from collections.abc import Iterable

from boardgen.diagnostics.errors import format_count, format_list
from boardgen.importers.label_text import quote_label
from boardgen.importers.normalize.imported_edge import ImportedEdge
from boardgen.importers.normalize.nodes import ImportedNode
from boardgen.model.rooms import Room


def format_edge_counts(edges: Iterable[ImportedEdge]) -> list[str]:
    passages = [edge.passage for edge in edges]
    kind_counts = Counter(passage.kind for passage in passages)
    lock_count = sum(bool(passage.lock) for passage in passages)
    return _format_nonzero_counts(
        (kind_counts["door"], "door"),
        (kind_counts["stairs"], "staircase"),
        (kind_counts["vent"], "vent"),
        (kind_counts["window"], "window"),
        (lock_count, "lock"),
    )


def format_node_counts(nodes: list[ImportedNode]) -> list[str]:
    flag_counts = Counter(flag for node in nodes for flag in node.features.flags)
    exit_count = sum(node.role == "exit" for node in nodes)
    counts = _format_nonzero_counts(
        (exit_count, "exit"), (flag_counts["hide"], "hiding place"), (flag_counts["noisy"], "noisy floor")
    )
    items = list(dict.fromkeys(quote_label(node.features.item) for node in nodes if node.features.item))
    if items:
        counts.append(f"{format_count(len(items), 'item')} ({format_list(items)})")
    return counts


def format_room_counts(rooms: list[Room]) -> list[str]:
    return _format_nonzero_counts((len(rooms), "room"))


def _format_nonzero_counts(*counts: tuple[int, str]) -> list[str]:
    return [format_count(count, noun) for count, noun in counts if count]

"""Reads each connector's passage (its edge kind and lock), and matches locks to items."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import format_list
from boardgen.importers.diagram import Connector, ImportLog, casefold_keys
from boardgen.importers.keywords import Passage, parse_boolean, parse_passage
from boardgen.importers.label_text import mask_control_characters, normalize_whitespace, quote_label, truncate_text
from boardgen.importers.normalize.imported_edge import ImportedEdge
from boardgen.importers.normalize.node_features import normalize_item_name
from boardgen.model.edge_kinds import PASSABILITY_BY_KIND


def _parse_lock(text: str) -> str | None:
    is_locked = parse_boolean(text)
    if is_locked is None:
        return normalize_whitespace(text)
    return "" if is_locked else None


def _merge_passages(passages: Sequence[Passage]) -> Passage:
    """Return a passage with the first kind and first lock item in `passages`. A lock implies a door."""
    kinds = [passage.kind for passage in passages if passage.kind != "open"]
    locks = [passage.lock for passage in passages if passage.lock is not None]
    if not locks:
        return Passage(kinds[0] if kinds else "open")
    return Passage(kinds[0] if kinds else "door", next(filter(None, locks), ""))


def _extract_passage(connector: Connector, unknown_kinds: list[str]) -> Connector:
    data = casefold_keys(connector.data)
    kind = normalize_whitespace(data.get("kind", ""))
    data_passage, _ = parse_passage(kind)
    if not data_passage and kind.casefold() != "open" and parse_boolean(kind) is not False:
        unknown_kinds.append(quote_label(kind))
    passages = [data_passage or Passage(), Passage(lock=_parse_lock(data.get("locked", "")))]
    texts = []
    for text in connector.texts:
        passage, remainder = parse_passage(text)
        # A label that contradicts an earlier one is kept unparsed, so it is later reported as ignored.
        if passage and _is_consistent(passage, passages):
            passages.append(passage)
            texts.append(remainder)
        else:
            texts.append(text)
    return replace(connector, texts=tuple(texts), passage=_merge_passages(passages))


def _is_consistent(passage: Passage, earlier_passages: Sequence[Passage]) -> bool:
    kinds = {other.kind for other in (passage, *earlier_passages)} - {"open"}
    items = {normalize_item_name(other.lock) for other in (passage, *earlier_passages) if other.lock}
    return len(kinds) < 2 and len(items) < 2


def extract_passages(connectors: Iterable[Connector], log: ImportLog) -> list[Connector]:
    """Return `connectors` with `passage` set, and with the passage keywords removed from `texts`."""
    unknown_kinds: list[str] = []
    parsed_connectors = [_extract_passage(connector, unknown_kinds) for connector in connectors]
    known_kinds = format_list(list(PASSABILITY_BY_KIND), conjunction="or")
    log.warn_about("left out unknown kinds of path", list(dict.fromkeys(unknown_kinds)), f"a kind is {known_kinds}")
    return parsed_connectors


def choose_passage(first: Passage, second: Passage) -> Passage:
    """Return the passage to keep for two parallel edges. An unlabeled edge has the lowest priority."""

    def get_priority(passage: Passage) -> tuple[bool, ...]:
        is_labeled = passage != Passage()
        return is_labeled, PASSABILITY_BY_KIND[passage.kind].player, passage.lock is not None, bool(passage.lock)

    return max(first, second, key=get_priority)


def describe_passage(passage: Passage) -> str:
    if passage.lock is None:
        return passage.kind
    item = f" ({quote_label(passage.lock)})" if passage.lock else ""
    return f"locked {passage.kind}{item}"


def normalize_windows(edges: Iterable[ImportedEdge], log: ImportLog) -> None:
    """Remove the lock and the direction from each window in `edges`, since windows are impassable."""
    windows = [edge for edge in edges if not edge.passability.player]
    locked_edge_names = [str(edge) for edge in windows if edge.passage.lock is not None]
    one_way_edge_names = [str(edge) for edge in windows if edge.one_way]
    log.warn_about("left out the locks of windows", locked_edge_names, "nobody passes a window, so draw a door or vent")
    log.warn_about("made windows two-way, since sight runs both ways", one_way_edge_names)
    for edge in windows:
        edge.passage = Passage(edge.passage.kind)
        edge.one_way = False


def resolve_locks(edges: Iterable[ImportedEdge], items: Iterable[str], log: ImportLog) -> None:
    """Set each lock in `edges` to the spelling of its item, or remove it if `items` has no match."""
    names_by_key = {normalize_item_name(item): item for item in items}
    names = list(names_by_key.values())
    only_item = names[0] if len(names) == 1 else None
    unnamed_lock_edges = []
    edges_by_missing_item: dict[str, list[str]] = {}
    for edge in edges:
        lock = edge.passage.lock
        if lock is None:
            continue
        item = names_by_key.get(normalize_item_name(lock)) if lock else only_item
        edge.passage = Passage(edge.passage.kind, item)
        if not item and lock:
            edges_by_missing_item.setdefault(lock, []).append(str(edge))
        elif not item:
            unnamed_lock_edges.append(str(edge))
    _warn_about_unnamed_locks(unnamed_lock_edges, names, log)
    _warn_about_missing_items(edges_by_missing_item, names, log)


def _warn_about_unnamed_locks(edge_names: list[str], items: list[str], log: ImportLog) -> None:
    if items:
        fix = f"say which item opens each, like `locked: {items[0]}`"
        log.warn_about("left paths unlocked, since the drawing has several items", edge_names, fix)
    else:
        fix = "add `(key)` to the label of the shape where the key lies"
        log.warn_about("left paths unlocked, since the drawing has no item", edge_names, fix)


def _warn_about_missing_items(edges_by_item: dict[str, list[str]], items: list[str], log: ImportLog) -> None:
    if not edges_by_item:
        return
    edge_names = [
        f"{edge_name} ({quote_label(item)})"
        for item, locked_edges in edges_by_item.items()
        for edge_name in locked_edges
    ]
    example = mask_control_characters(truncate_text(next(iter(edges_by_item)), limits.NAME_CHARS))
    fix = f"add `(item: {example})` to the label of the shape where it lies"
    if items:
        fix += f", or lock with {format_list(list(map(quote_label, items)), conjunction='or')}"
    log.warn_about("left paths unlocked, since no node has their item", edge_names, fix)

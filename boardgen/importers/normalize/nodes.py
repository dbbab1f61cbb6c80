"""Converts a diagram's shapes to nodes, each with a unique name, a label, a role and features."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, filterfalse

from boardgen.diagnostics import limits
from boardgen.importers.diagram import DiagramShape, ImportLog, describe_shape
from boardgen.importers.keywords import find_role, normalize_keyword, remove_role
from boardgen.importers.label_text import normalize_whitespace, quote_label, to_printable, truncate_text
from boardgen.importers.normalize.node_features import NodeFeatures, read_features, strip_feature_keywords


@dataclass(frozen=True)
class ImportedNode:
    """A node of the spec."""

    name: str
    label: str = ""
    position: complex | None = None
    role: str = ""
    features: NodeFeatures = field(default_factory=NodeFeatures)


def sanitize_labels(texts: list[str], log: ImportLog) -> dict[str, str]:
    """Map each of `texts` to a printable version within the length limit, and warn about changes."""
    sanitized_by_text = {text: to_printable(text, limits.NAME_CHARS) for text in texts}
    altered_by_text = {
        text: result for text, result in sanitized_by_text.items() if result != normalize_whitespace(text)
    }
    truncated_by_text = {
        text: result
        for text, result in altered_by_text.items()
        if result == truncate_text(normalize_whitespace(text), limits.NAME_CHARS)
    }
    log.warn_about(
        f"cut labels to the limit of {limits.NAME_CHARS} characters", list(map(quote_label, truncated_by_text))
    )
    log.warn_about(
        "left out characters that the fonts cannot print, from",
        [quote_label(text) for text in altered_by_text if text not in truncated_by_text],
        "to print them, add a `font:` to the spec and type them again",
    )
    return sanitized_by_text


def assign_roles(shapes: Mapping[str, DiagramShape], log: ImportLog) -> dict[str, str]:
    """Return the role of each shape that has one, by key. At most one shape gets the start role."""
    ranked_role_by_key = {}
    for key, shape in shapes.items():
        parenthesized_words = re.findall(r"\((\w+)\)", shape.label + shape.name)
        texts = [shape.role, shape.label, shape.name, *parenthesized_words[:1]]
        keywords = [normalize_keyword(text) for text in texts]
        if role := find_role(keywords):
            ranked_role_by_key[key] = role, keywords[0] != role, role not in keywords
    # An explicit role has priority over a label, and "Start" over "Entrance".
    start_keys = sorted(
        (key for key in ranked_role_by_key if ranked_role_by_key[key][0] == "start"), key=ranked_role_by_key.__getitem__
    )
    if len(start_keys) > 1:
        other_starts = [describe_shape(shapes[key]) for key in start_keys[1:]]
        log.warn_about(f"a map has one start, so it is {describe_shape(shapes[start_keys[0]])} and not", other_starts)
    return {key: role for key, (role, *_) in ranked_role_by_key.items() if role != "start" or key == start_keys[0]}


def make_unique_names(preferred_names: list[str], default_prefix: str) -> list[str]:
    """Add a number to each repeated name. An empty name becomes `default_prefix` and a number."""
    reserved_names = set(preferred_names)
    assigned_names = {""}
    suffix_counters: dict[str, Iterator[int]] = defaultdict(lambda: count(2), {"": count(1)})
    names = []
    for name in preferred_names:
        if name in assigned_names:
            prefix = f"{truncate_text(name, limits.NAME_CHARS - 6)} " if name else default_prefix
            candidates = (f"{prefix}{number}" for number in suffix_counters[name])
            name = next(filterfalse(reserved_names.__contains__, candidates))
        reserved_names.add(name)
        assigned_names.add(name)
        names.append(name)
    return names


def make_nodes(
    source_shapes: Mapping[str, DiagramShape], locks: Iterable[str], log: ImportLog
) -> dict[str, ImportedNode]:
    features_by_key = read_features(source_shapes, locks, log)
    shapes = {key: strip_feature_keywords(shape) for key, shape in source_shapes.items()}
    sanitized_by_text = sanitize_labels([text for shape in shapes.values() for text in (shape.name, shape.label)], log)
    preferred_names = [sanitized_by_text[shape.name] or sanitized_by_text[shape.label] for shape in shapes.values()]
    names = make_unique_names(preferred_names, "N")
    role_by_key = assign_roles(shapes, log)
    nodes_by_key = {}
    for (key, shape), name, preferred_name in zip(shapes.items(), names, preferred_names):
        label = sanitized_by_text[shape.label] or preferred_name
        if key in role_by_key and label != name:
            label = remove_role(label)  # the board prints the role beside the label
        nodes_by_key[key] = ImportedNode(
            name, "" if label == name else label, shape.position, role_by_key.get(key, ""), features_by_key[key]
        )
    return nodes_by_key

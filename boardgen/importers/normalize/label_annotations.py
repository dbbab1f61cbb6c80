"""Parses annotations: label lines that set a role or feature, such as `START` or `Item: Lamp`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from boardgen.diagnostics.errors import SourceLocation
from boardgen.importers.diagram import DiagramShape, ImportLog, describe_shape
from boardgen.importers.keywords import (
    FLAG_FEATURES,
    Feature,
    find_role,
    is_empty_value,
    normalize_keyword,
    parse_boolean,
    parse_feature,
)
from boardgen.importers.label_text import quote_label, split_lines

# The other role keywords are common in multi-line names, such as Fire Exit, Dead End and Long Key.
_UNAMBIGUOUS_ROLE_WORDS = ("start", "starthere", "playerstart", "playerspawn", "goal", "objective")
_FIELD = re.compile(r"(items?|role|hide|noisy) ?[:=] ?(.*)", re.IGNORECASE)
_WRAPPED_FIELD = re.compile(r"^(\W{0,3}(?:items?|role) ?:)\n", re.IGNORECASE | re.MULTILINE)
_DECORATION = " -–—•*[]"


class _Annotation(NamedTuple):
    """The role and features that one label line sets."""

    role: str = ""
    features: tuple[Feature, ...] = ()
    is_field: bool = False  # written as `key: value`, so it cannot be part of a name
    is_ambiguous: bool = False


def _parse_field(key: str, value: str) -> _Annotation | None:
    if key == "role":
        role = find_role([normalize_keyword(value)])
        return _Annotation(role, is_field=True) if role else None
    if key in FLAG_FEATURES:
        is_set = parse_boolean(value)
        return None if is_set is None else _Annotation("", (Feature(key),) if is_set else (), is_field=True)
    names = [name.strip() for name in re.split("[,;]", value)]
    return _Annotation("", tuple(Feature("item", name) for name in names if not is_empty_value(name)), is_field=True)


def _parse_line(line: str) -> _Annotation | None:
    """Return None unless `line` is one `key: value` field, or a list of keywords with at most one role."""
    line = line.strip(_DECORATION)
    if field := _FIELD.fullmatch(line):
        return _parse_field(field[1].lower(), field[2])
    if "(" in line:  # keywords in parentheses are read from the whole label
        return None
    role = ""
    features = []
    is_ambiguous = False
    for keyword in re.split("[,;]", line):
        feature = parse_feature(keyword)
        if feature and feature != Feature("item"):
            features.append(feature)
            is_ambiguous |= feature.key == "item"
        elif not role and (role := find_role(["", normalize_keyword(keyword)])):
            is_ambiguous |= normalize_keyword(keyword) not in _UNAMBIGUOUS_ROLE_WORDS
        else:
            return None
    return _Annotation(role, tuple(features), is_ambiguous=is_ambiguous)


def _split_label(text: str) -> list[str]:
    """Return the lines of `text`, with a field's value joined to its key."""
    return split_lines(_WRAPPED_FIELD.sub(r"\1", "\n".join(split_lines(text))))


def _find_annotations(lines: list[str]) -> tuple[dict[int, _Annotation], list[str]]:
    """Return the annotations by line index, and the ambiguous keyword lines, which stay in the name."""
    candidate_by_index = {index: parsed for index, line in enumerate(lines) if (parsed := _parse_line(line))}
    name = " ".join(line for index, line in enumerate(lines) if index not in candidate_by_index)
    annotation_by_index = {}
    for index, candidate in candidate_by_index.items():
        next_line = lines[index + 1] if index + 1 < len(lines) and index + 1 not in candidate_by_index else ""
        is_emphasized = lines[index].isupper() and not name.isupper()
        # `Start` above `of the tunnel` and `Noisy` above `Bar` are the first words of a name.
        is_name_start = next_line[:1].islower() or (index == 0 and not candidate.role)
        is_keyword = is_emphasized or not (candidate.is_ambiguous or is_name_start)
        if candidate.is_field or (is_keyword and len(lines) > 1 and not next_line.isdecimal()):
            annotation_by_index[index] = candidate
    has_role = any(annotation.role for annotation in annotation_by_index.values())
    ambiguous_lines = [
        lines[index]
        for index, candidate in candidate_by_index.items()
        if name and index > 0 and index not in annotation_by_index and not (candidate.role and has_role)
    ]
    return annotation_by_index, ambiguous_lines


def _apply_annotations(shape: DiagramShape, annotations: Collection[_Annotation]) -> DiagramShape:
    """Return `shape` with the features of `annotations`, and with their role if `shape` has none."""
    roles = [normalize_keyword(shape.role), *(annotation.role for annotation in annotations)]
    role = next(filter(None, (find_role([word]) for word in roles)), shape.role)
    features = [feature for annotation in annotations for feature in annotation.features]
    return replace(shape, role=role, features=(*shape.features, *features))


def _apply_text(shape: DiagramShape, text: str) -> tuple[DiagramShape, str, list[str]]:
    """Return `shape` with the annotations in `text`, `text` without them, and its ambiguous lines."""
    lines = _split_label(text)
    annotation_by_index, ambiguous_lines = _find_annotations(lines)
    if not annotation_by_index:
        return shape, text, ambiguous_lines
    shape = _apply_annotations(shape, annotation_by_index.values())
    name_lines = []
    role_line = ""
    for index, line in enumerate(lines):
        annotation = annotation_by_index.get(index)
        if not annotation or annotation.role not in ("", shape.role):
            name_lines.append(line)
        elif annotation.role and not annotation.is_field:
            role_line = line
    # A node whose label is only `START` and `Item: Lamp` is named START.
    return shape, " ".join(name_lines) or role_line, ambiguous_lines


def extract_annotations(shape: DiagramShape) -> tuple[DiagramShape, list[str]]:
    """Move the annotations in the label, name and rows of `shape` to its `role` and `features`.

    Return the new shape, and the lines that were too ambiguous to move.
    """
    shape, label, ambiguous_in_label = _apply_text(shape, shape.label)
    shape, name, ambiguous_in_name = _apply_text(shape, shape.name)
    # A row cannot be the continuation of a name, so none is ambiguous.
    rows = (_parse_line(line) for row in shape.rows for line in _split_label(row))
    shape = _apply_annotations(shape, list(filter(None, rows)))
    return replace(shape, label=label, name=name), ambiguous_in_label + ambiguous_in_name


def strip_annotations(label: str) -> str:
    """Return `label` without its annotations."""
    shape, _ = extract_annotations(DiagramShape(SourceLocation(""), label))
    return shape.label


def extract_all_annotations(shapes: Mapping[str, DiagramShape], log: ImportLog) -> dict[str, DiagramShape]:
    """Apply `extract_annotations` to each shape, and warn about the ambiguous lines."""
    annotated_shapes = {}
    ambiguous_descriptions = []
    for key, shape in shapes.items():
        annotated_shapes[key], lines = extract_annotations(shape)
        ambiguous_descriptions += [
            f"{quote_label(line)} in {describe_shape(annotated_shapes[key])}" for line in dict.fromkeys(lines)
        ]
    log.warn_about(
        "read no role or feature from lines that could be part of a name",
        ambiguous_descriptions,
        "to set one, write the line like `Role: exit` or `Item: key`",
    )
    return annotated_shapes

"""Reads a card template: a built-in one, a custom file, or one that is inline in the spec."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SpecError, format_list
from boardgen.files.file_resolver import FileResolver
from boardgen.model.card_templates import BOX, PANEL, TEMPLATE, BoxEdge, Panel, Template, TemplateBox
from boardgen.model.print_settings import parse_bounded_length
from boardgen.spec.schema import card_keys
from boardgen.spec.schema.key_reader import read_attributes, read_section
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.fonts import read_fonts
from boardgen.spec.yaml.parser import ScalarNode, SequenceNode, YamlNode, parse_document
from boardgen.templates import TEMPLATE_DIRECTORY, list_built_in_templates

_TEMPLATE_SUFFIXES = (".yaml", ".yml", ".json")
_TEXT_FIT_MODES = ("shrink", "none")
_DEFAULT_PADDING = 1.0  # mm, around text on a shape
_MAX_EDGE_OFFSET = 1200
_TEXT_ONLY_KEYS = ("color", "font", "size", "bold", "italic", "snug")
_PANEL_KEYS = ("at", "panel", "image", "fill", "if", "unless")


@cache
def load_built_in_template(name: str) -> Template:
    reader = SpecReader()
    template = _read_template_body(
        reader,
        parse_document(TEMPLATE_DIRECTORY / f"{name}.yaml"),
        name,
        TEMPLATE_DIRECTORY,
        FileResolver(TEMPLATE_DIRECTORY),
    )
    assert template and not reader.problems, reader.problems
    return template


def read_template(reader: SpecReader, value: YamlNode, resolver: FileResolver) -> Template | None:
    """Return the template that `value` names or defines, or None if it has an error."""
    if not isinstance(value, ScalarNode):
        return _read_template_body(reader, value, "", resolver.base_directory, resolver)
    name = value.text.strip()
    if not name.lower().endswith(_TEMPLATE_SUFFIXES):
        normalized_name = re.sub("[ _]", "-", name.lower())
        if normalized_name in list_built_in_templates():
            return load_built_in_template(normalized_name)
        default_hint = f"use {format_list(list_built_in_templates(), conjunction='or')}, or a file like weapon.yaml"
        reader.add_error(
            value.location, f"no template '{name}'; {reader.suggest_fix(name, list_built_in_templates(), default_hint)}"
        )
        return None
    try:
        path = resolver.resolve(name)
        document = parse_document(resolver.base_directory / name.replace("\\", "/"), path.read_bytes())
    except (ValueError, OSError) as error:
        reader.add_error(value.location, f"the template: {error}")
        return None
    except SpecError as error:
        reader.problems += error.problems
        return None
    return _read_template_body(reader, document, name, path.parent, resolver)


def _read_template_body(
    reader: SpecReader, value: YamlNode, name: str, template_directory: Path, resolver: FileResolver
) -> Template | None:
    error_count = len(reader.problems)
    fields = read_section(reader, TEMPLATE, value, "a template")
    example = '- {text: "{name}", at: [5mm, 5mm, -5mm, 15mm]}'
    items = reader.read_list(fields.get("boxes"), "boxes", example)
    reader.enforce_limit(value.location, len(items), limits.TEMPLATE_BOXES, "boxes")
    if not items and len(reader.problems) == error_count:
        reader.add_error(value.location, f"the template has no boxes; list them under `boxes:`, like `{example}`")
    boxes = [_read_box(reader, item, template_directory, resolver) for item in items]
    optional_columns = _read_column_names(reader, fields.get("optional"))
    alias_entries = reader.read_entries(fields.get("aliases"), "aliases", "value: [rank, number]")
    aliases = {slot: _read_column_names(reader, headers) for slot, _, headers in alias_entries}
    attributes = read_attributes(reader, TEMPLATE, fields)
    if len(reader.problems) > error_count:
        return None
    for box in boxes:
        if not isinstance(box.font, str):
            reader.template_fonts += box.font
    return Template(
        name, template_directory, tuple(boxes), optional_columns=optional_columns, aliases=aliases, **attributes
    )


def _parse_box_edge(text: str) -> BoxEdge:
    if percent_match := re.fullmatch(r"([-−+]?\d*\.?\d+) *%", text):
        return BoxEdge(fraction=float(percent_match[1].replace("−", "-")) / 100)
    try:
        return BoxEdge(parse_bounded_length(text, -_MAX_EDGE_OFFSET, _MAX_EDGE_OFFSET))
    except ValueError:
        raise ValueError(f"'{text}' is not a length; write it like 5mm, -0.2in or 55%") from None


def _read_box_edges(reader: SpecReader, box: YamlNode, value: YamlNode | None) -> tuple[BoxEdge, ...]:
    if not isinstance(value, SequenceNode) or len(value.items) != 4:
        message = "a box needs `at` with its left, top, right and bottom, like `at: [5mm, 5mm, -5mm, 50%]`"
        reader.add_error((value or box).location, message)
        return ()
    return tuple(reader.read_with_parser(item, "at", _parse_box_edge) or BoxEdge() for item in value.items)


def _read_column_names(reader: SpecReader, value: YamlNode | None) -> tuple[str, ...]:
    return tuple(reader.read_text(item, "a column") or "" for item in reader.read_one_or_many(value))


def _read_condition_slots(reader: SpecReader, value: YamlNode | None) -> tuple[str, ...]:
    """Return the column names in `value` as `{name}` slots. The braces are optional in the spec."""
    return tuple("{" + name.strip("{}") + "}" for name in _read_column_names(reader, value))


def _read_box(reader: SpecReader, value: YamlNode, template_directory: Path, resolver: FileResolver) -> TemplateBox:
    error_count = len(reader.problems)
    fields = read_section(reader, BOX, value, "a box")
    if len(reader.problems) > error_count:
        return TemplateBox(value.location, ())
    _validate_box_keys(reader, value, fields)
    attributes = read_attributes(reader, BOX, fields)
    if "fit" in attributes and (attributes["fit"] in _TEXT_FIT_MODES) != ("text" in fields):
        message = "text can have `fit` shrink or none, and an image contain, cover or stretch"
        reader.add_error(fields["fit"].location, message)
    if attributes.get("align") == "centre":
        attributes["align"] = "center"
    if font := fields.get("font"):
        if isinstance(font, ScalarNode) and font.text in card_keys.FONTS.key_names:
            attributes["font"] = reader.read_text(font, "font")
        else:
            attributes["font"] = read_fonts(reader, font, resolver, template_directory)
    if panel := fields.get("panel"):
        attributes["panel"] = Panel(**read_attributes(reader, PANEL, read_section(reader, PANEL, panel, "a panel")))
    attributes["for_each_stat"] = "for_each_stat" in attributes
    return TemplateBox(
        value.location,
        _read_box_edges(reader, value, fields.get("at")),
        if_slots=_read_condition_slots(reader, fields.get("if")),
        unless_slots=_read_condition_slots(reader, fields.get("unless")),
        **_get_default_box_settings(fields) | attributes,
    )


def _get_default_box_settings(fields: dict[str, YamlNode]) -> dict[str, Any]:
    """Return the defaults for this kind of box. Text on a shape is centered, as on a badge."""
    if "image" in fields:
        return {"align": "center", "valign": "middle", "fit": "contain"}
    if fields.keys() & {"fill", "stroke"}:
        return {"align": "center", "valign": "middle", "padding": _DEFAULT_PADDING}
    return {}


def _validate_box_keys(reader: SpecReader, box: YamlNode, fields: dict[str, YamlNode]) -> None:
    """Report each key in `fields` that has no effect on this kind of box."""
    if not fields.keys() & {"text", "image", "panel", "fill", "stroke"}:
        reader.add_error(box.location, "this box shows nothing; give it `text`, `image`, `fill` or `stroke`")
    elif "panel" in fields:
        for key in fields.keys() - _PANEL_KEYS:
            reader.add_error(fields[key].location, f"a panel sets itself out, so it takes no `{key}`; remove that")
    elif "text" in fields and "image" in fields:
        reader.add_error(fields["image"].location, "a box holds text or an image; make two boxes with the same `at`")
    elif "snug" in fields and fields.keys() & {"shape", "turn"}:
        reader.add_error(fields["snug"].location, "only an upright rectangle can be `snug`; remove `shape` and `turn`")
    elif "text" not in fields:
        for key in (fields.keys() & _TEXT_ONLY_KEYS) - ({"color"} if "image" in fields else set()):
            hint = "use `fill`" if key == "color" else "remove it"
            reader.add_error(fields[key].location, f"`{key}` is for text, and this box has none; {hint}")

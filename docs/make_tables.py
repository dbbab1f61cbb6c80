"""Regenerates the manual's tables of keys, commands and flags, and the studio's spec types. Run `make docs`.

A table lies between `<!--table:NAME-->` and `<!--end-->`. Only its first header cell is written by hand.
"""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from boardgen.cli import main
from boardgen.model import value_types as types
from boardgen.model.declarations import Key, Section
from boardgen.spec.schema import card_keys, keys
from boardgen.spec.schema.descriptions import format_default, format_description, format_description_and_default

ROOT = Path(__file__).parent.parent
TYPESCRIPT_PATH = ROOT / "boardgen/studio/web/spec.d.ts"
TABLE_PATTERN = re.compile(r"<!--table:(\S+)-->\n\| (.*?) \|.*?<!--end-->", re.DOTALL)
_MAX_LISTED_CHOICES = 5
_TYPESCRIPT_HEADER = """\
// The structure of a spec file. `make docs` generates this file from the declarations of the keys.
// biome-ignore-all format: the generator writes one line per key
"""

type Rows = list[Sequence[str]]  # the first row is the header, without its first cell


def list_key_tables() -> dict[str, Sequence[Key]]:
    """Return the keys of each table by its name, which by default is that of a section."""
    top_level_texts = {
        ("nodes", "paths", "patrols", "destinations", "rules"): "The map and its rules, described below.",
        ("mission", "cameras"): "A [mission](missions.md).",
        ("cover", "story", "credits", "contents", "rulebook"): "[Your own pages](pages.md), and what prints.",
        ("layout", "scale", "background", "theme"): "[Layout and looks](layout.md).",
        tuple(key.name for key in keys.LOCALE_KEYS): "[The kit's words](wording.md).",
    }
    card_key_names = tuple(key.name for key in card_keys.CARD_SOURCE_KEYS)
    automa_texts = {card_key_names: "As for a custom deck. Each pile has its own back unless you give one."}
    return {section.name.replace(" ", "-"): section.keys for section in keys.list_sections()} | {
        "top": insert_cross_references(keys.TOP_LEVEL, top_level_texts),
        "locale": keys.LOCALE_KEYS,
        "patrol": (*keys.PATROL.keys, keys.DESTINATION.get_key("nodes")),
        "automa": insert_cross_references(keys.AUTOMA, automa_texts),
    }


def insert_cross_references(section: Section, texts: Mapping[tuple[str, ...], str]) -> list[Key]:
    """Return the keys of `section`. Each group of names in `texts` is documented elsewhere, and gets that text."""
    text_by_name = {name: text for names, text in texts.items() for name in names}
    return [
        Key(key.name, key.value_type, text_by_name[key.name]) if key.name in text_by_name else key
        for key in section.keys
    ]


def build_key_rows(table_keys: Sequence[Key]) -> Rows:
    """Return one row per group of keys with the same text. Defaults get a column if most keys have one."""
    has_default_column = 2 * sum(bool(format_default(key)) for key in table_keys) > max(len(table_keys), 5)

    def get_cells(key: Key) -> tuple[str, ...]:
        if has_default_column:
            return format_default(key), format_description(key)
        return (format_description_and_default(key),)

    header = ("default", "meaning") if has_default_column else ("meaning",)
    names_by_cells: dict[tuple[str, ...], list[str]] = {}
    for key in table_keys:
        names_by_cells.setdefault(get_cells(key), []).append(f"`{key.name}`")
    return [header, *((", ".join(names), *cells) for cells, names in names_by_cells.items())]


def format_usage(parameter: click.Parameter) -> str:
    usage = parameter.metavar or parameter.name.upper()
    if isinstance(parameter, click.Option):
        if isinstance(parameter.type, click.Choice) and len(parameter.type.choices) <= _MAX_LISTED_CHOICES:
            usage = r"\|".join(parameter.type.choices)
        usage = parameter.opts[0] if parameter.is_flag else f"{parameter.opts[0]} {usage}"
    return usage if parameter.required else f"[{usage}]"


def build_command_rows() -> Rows:
    rows: Rows = [("what it does",)]
    for name, command in main.commands.items():
        # The text below the table describes --allow, which most commands take.
        usages = [format_usage(parameter) for parameter in command.params if parameter.name != "allow"]
        rows.append((f"`{' '.join(['boardgen', name, *usages])}`", command.manual_text))
    return rows


def build_flag_rows(command_name: str) -> Rows:
    command = main.commands[command_name]
    rows: Rows = [("default", "meaning")]
    for option in command.params:
        default = option.default[0] if option.multiple else option.default
        default_text = f"`{default}`" if option.show_default is True else option.show_default or ""
        rows.append((f"`{option.opts[0]}`", default_text, command.option_markdown[option.name]))
    return rows


def format_table(match: re.Match[str]) -> str:
    name, first_header = match.groups()
    if name == "commands":
        header, *rows = build_command_rows()
    elif name.endswith("-flags"):
        header, *rows = build_flag_rows(name.removesuffix("-flags"))
    else:
        header, *rows = build_key_rows(list_key_tables()[name])
    all_rows = [(first_header, *header), ["---"] * (len(header) + 1), *rows]
    lines = ["|" + "".join(f" {cell} |" if cell else " |" for cell in row) for row in all_rows]
    return "\n".join([f"<!--table:{name}-->", *lines, "<!--end-->"])


def format_interface_name(section: Section) -> str:
    return "Spec" if section is keys.TOP_LEVEL else re.sub("[ -]", "", section.name.title()) + "Spec"


def format_union(*value_types: types.ValueType) -> str:
    members = (member for value_type in value_types for member in list_union_members(value_type))
    return " | ".join(dict.fromkeys(members))


def list_union_members(value_type: types.ValueType) -> list[str]:
    """Return the TypeScript types whose union represents `value_type`."""
    match value_type:
        case Section():
            return [format_interface_name(value_type)]
        case types.UnionType():
            return [member for option in value_type.options for member in list_union_members(option)]
        case types.MappingType(item_type, overrides):
            return [f"Record<string, {format_union(item_type, *overrides.values())}>"]
        case types.ListType(item_type):
            return [f"Array<{format_union(item_type)}>"]
        case types.TupleType(item_types, min_items):
            items = [format_union(item) + "?" * (index >= min_items) for index, item in enumerate(item_types)]
            return [f"[{', '.join(items)}]"]
        case types.EnumType(options, is_numeric):
            return [option if is_numeric else json.dumps(option) for option in options]
        case types.PointType(is_nullable):
            return ["[number, number]", "null"] if is_nullable else ["[number, number]"]
        case types.NameListType():
            return ["Array<string>"]
        case types.SentencesType():
            return ["string", "Array<string>"]
        case types.IntegerType() | types.PositiveNumberType():
            return ["number"]
        case types.LengthType() | types.FontSizeType():
            return ["string", "number"]
        case types.BooleanType():
            return ["boolean"]
        case types.NullType():
            return ["null"]
    return ["string"]


def format_interface(section: Section) -> str:
    members = [
        f"  {key.name if key.name.isidentifier() else json.dumps(key.name)}{'' if key.required else '?'}: "
        f"{format_union(key.value_type)};\n"
        for key in section.keys
    ]
    return f"export interface {format_interface_name(section)} {{\n{''.join(members)}}}\n"


def generate_files() -> dict[Path, str]:
    """Return the up-to-date text of each page of the manual and of the TypeScript file, by path."""
    pages = {path: TABLE_PATTERN.sub(format_table, path.read_text("utf-8")) for path in ROOT.glob("docs/*.md")}
    return pages | {TYPESCRIPT_PATH: _TYPESCRIPT_HEADER + "".join(map(format_interface, keys.list_sections()))}


if __name__ == "__main__":
    for output_path, text in generate_files().items():
        output_path.write_text(text, "utf-8", newline="\n")

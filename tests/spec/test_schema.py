"""Tests that the JSON Schema, the spec parser and the manual agree."""

import copy
import dataclasses
import json
import re
from pathlib import Path
from typing import Annotated

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft7Validator

import boardgen
from boardgen.cli import main
from boardgen.model.declarations import Key, Section, list_keys
from boardgen.model.guard_cards import GUARD_DECKS
from boardgen.model.mission import RuleSettings
from boardgen.model.print_settings import PrintSettings
from boardgen.model.value_types import BooleanType, IntegerType, ListType, NameListType, TextType
from boardgen.spec.schema import keys
from boardgen.spec.schema.descriptions import format_description
from boardgen.spec.schema.json_schema import build_schema_json, to_json_schema
from boardgen.spec.schema.key_reader import read_attributes, read_section
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.yaml.parser import parse_document
from tests.support.project_files import MANUAL_TEXT, ROOT, SQUARE_SPEC

SCHEMA = json.loads(CliRunner().invoke(main, ["schema"]).stdout)
NODE_BOARD = {"nodes": {"A1": None, "B1": None}, "paths": [["A1", "B1"]], "patrols": {}}
HEX_BOARD = {"nodes": {}, "hex": {"grid": [". . #"]}, "patrols": {}}
FULL_SPEC = SQUARE_SPEC | {
    "format": 1,
    "nodes": SQUARE_SPEC["nodes"] | {"E": {"at": [2, 2], "role": "goal", "pin": False}},
    "paths": [*SQUARE_SPEC["paths"], {"from": "C", "to": "E", "length": 2, "one_way": False}],
    "patrols": {"red": {"loop": ["A", "B", "C", "D"], "guards": 1, "symbol": "dot", "color": "red"}},
    "destinations": {"blue": {"nodes": ["E"]}},
    "rules": {"vision": 2, "countdown": 5, "lives": 2, "metric": "steps"},
    "print": {"duplex": "none", "low_ink": True, "paper": "a4", "card": "mini", "gap": "1mm"},
    "layout": "auto",
    "theme": {"base": "clean"},
    "decks": {"search": {"size": 12, "ranges": [0], "weights": {"pause": 2}}},
    "tokens": {"Wound": 2},
    "automa": {"cards": ["Snap"], "queue": {"from": "Main", "limit": 2}},
}


def iter_property_sets(schema):
    """Yield the set of property names of each mapping that `schema` describes."""
    if isinstance(schema, dict):
        if "properties" in schema:
            yield frozenset(schema["properties"])
        schema = list(schema.values())
    if isinstance(schema, list):
        for subschema in schema:
            yield from iter_property_sets(subschema)


def test_schema_has_exactly_declared_sections():
    Draft7Validator.check_schema(SCHEMA)
    declared_key_sets = {frozenset(section.key_names) for section in keys.list_sections()}
    assert set(iter_property_sets(SCHEMA)) == declared_key_sets | {frozenset(GUARD_DECKS)}


@pytest.mark.parametrize(("section", "model"), [(keys.RULES, RuleSettings), (keys.PRINT, PrintSettings)])
def test_every_settings_field_has_spec_key(section, model):
    assert set(section.key_names) == {setting.name.removesuffix("_size") for setting in dataclasses.fields(model)}


@dataclasses.dataclass
class WeatherSettings:
    wind_speed: Annotated[int, Key("wind", IntegerType(0, 9), label="the wind")] = 2
    gust_speed: Annotated[int, Key("gust", IntegerType(0, 9))] = 3
    """From $minimum to $maximum [knots](rules.md)."""


@pytest.mark.parametrize(
    ("text", "expected_settings", "expected_errors"),
    [
        ("wind: 0", WeatherSettings(0, 3), []),
        (
            "gust: 5\nwind: 10\nwnid: 1",
            WeatherSettings(2, 5),
            [
                "spec.yaml:2:7: the wind must be a whole number from 0 to 9, not '10'",
                "spec.yaml:3:1: unknown key 'wnid' in weather; did you mean 'wind'?",
            ],
        ),
    ],
)
def test_annotated_field_needs_no_reader(text, expected_settings, expected_errors):
    section, reader = Section("weather", *list_keys(WeatherSettings)), SpecReader()
    fields = read_section(reader, section, parse_document(Path("spec.yaml"), text.encode()))
    assert WeatherSettings(**read_attributes(reader, section, fields)) == expected_settings
    assert list(map(str, sorted(reader.problems))) == expected_errors


def test_annotated_field_gives_schema_its_description_range_and_default():
    schema = to_json_schema(Section("weather", *list_keys(WeatherSettings)))
    assert schema["properties"]["wind"] == {
        "description": "From 0 to 9 knots. The default is 2.",
        "type": "integer",
        "minimum": 0,
        "maximum": 9,
    }


def test_every_key_has_description():
    assert [key.name for section in keys.list_sections() for key in section.keys if not format_description(key)] == []


def add_key(monkeypatch, section, key):
    monkeypatch.setattr(section, "keys", (*section.keys, key))


def with_node_fields(board, fields):
    return board | {"nodes": board["nodes"] | {"A1": fields}}


@pytest.mark.parametrize("board", [NODE_BOARD, HEX_BOARD], ids=["nodes", "hexes"])
def test_declaring_key_adds_node_feature(write_file, monkeypatch, board):
    spec = with_node_fields(board, {"sticky": True})
    assert not Draft7Validator(SCHEMA).is_valid(spec)
    with pytest.raises(boardgen.SpecError, match="unknown key 'sticky'"):
        boardgen.load(write_file(spec))

    add_key(monkeypatch, keys.NODE, Key("sticky", BooleanType(), "Holds a piece for a round.", is_feature=True))

    assert Draft7Validator(json.loads(build_schema_json())).is_valid(spec)
    nodes = boardgen.load(write_file(spec)).nodes
    assert nodes["A1"].features == {"sticky": True}
    assert nodes["B1"].features == {}
    assert nodes["A1"] in set(nodes.values())
    with pytest.raises(boardgen.SpecError, match="sticky cannot be 'very'"):
        boardgen.load(write_file(with_node_fields(board, {"sticky": "very"})))


@pytest.mark.parametrize(
    ("value_type", "value", "expected_features"),
    [
        (BooleanType(), False, {}),
        (TextType(), "", {}),
        (NameListType(), [], {}),
        (TextType(), "tar", {"trap": "tar"}),
        (IntegerType(0, 3), 0, {"trap": 0}),
        (NameListType(), ["B1"], {"trap": ("B1",)}),
    ],
)
def test_feature_is_kept_unless_false_or_empty(write_file, monkeypatch, value_type, value, expected_features):
    add_key(monkeypatch, keys.NODE, Key("trap", value_type, "A trap.", is_feature=True))
    game = boardgen.load(write_file(with_node_fields(NODE_BOARD, {"trap": value, "label": "Hall"})))
    assert game.nodes["A1"].features == expected_features


def test_feature_on_wall_hex_is_rejected(write_file, monkeypatch):
    add_key(monkeypatch, keys.NODE, Key("sticky", BooleanType(), "Holds a piece for a round.", is_feature=True))
    with pytest.raises(boardgen.SpecError, match="the hex with `sticky` is C1, which is a wall"):
        boardgen.load(write_file(HEX_BOARD | {"nodes": {"C1": {"sticky": True}}}))


def test_feature_key_requires_self_parsing_type():
    with pytest.raises(TypeError, match="needs a SimpleType"):
        Key("trap", ListType(BooleanType()), "A trap.", is_feature=True)


def test_misplaced_new_key_error_names_its_section(write_file, monkeypatch):
    add_key(monkeypatch, keys.RULES, Key("smell", IntegerType(0, 9), "How far a guard smells."))
    with pytest.raises(boardgen.SpecError, match="put it under `rules:`"):
        boardgen.load(write_file(SQUARE_SPEC | {"smell": 2}))


def test_examples_and_manual_specs_match_schema():
    examples = [file_path.read_text("utf-8") for file_path in ROOT.glob("layouts/*.yaml")]
    old_specs = [file_path.read_text("utf-8") for file_path in ROOT.glob("tests/specs/*.yaml")]
    snippets = re.findall(r"```yaml\n(.*?)```", MANUAL_TEXT, re.DOTALL)
    assert examples and old_specs and snippets
    for text in examples + old_specs + snippets:
        assert [error.message for error in Draft7Validator(SCHEMA).iter_errors(yaml.safe_load(text))] == []


def iter_mutated_specs(spec, key_path=()):
    """Yield copies of `spec` with an unknown key added to a mapping, or with one scalar replaced."""
    value = spec
    for key in key_path:
        value = value[key]
    child_keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in child_keys:
        yield from iter_mutated_specs(spec, (*key_path, key))
    replacements = []
    if isinstance(value, dict) and key_path not in (("nodes",), ("patrols",), ("destinations",), ("tokens",)):
        replacements = [value | {"nonsense": {"a": 1}}]
    elif isinstance(value, int) and not isinstance(value, bool) and key_path[-1] != "guards":
        replacements = [-1, 0, 1, 2.5, 10, 11, 12, 99, 100, 200, 201, 999, 1000, 1001, "many"]
    elif key_path and key_path[-1] in ("role", "pin", "one_way", "symbol", "metric", "duplex", "layout", "base"):
        replacements = ["nonsense", ["list"]]
    elif key_path and key_path[-1] in ("color", "paper", "card", "gap"):
        replacements = [
            "reed",
            "Dark Red",
            "#07b",
            "US Letter",
            "A4",
            "Euro-Poker",
            "140mm x 200mm" if key_path[-1] == "paper" else "50mm x 70mm",
        ][: 1 if key_path[-1] == "gap" else None]
    for replacement in replacements:
        container = root = {"": copy.deepcopy(spec)}
        for key in ("", *key_path)[:-1]:
            container = container[key]
        container[("", *key_path)[-1]] = replacement
        yield (key_path, replacement), root[""]


@pytest.mark.slow
def test_schema_and_parser_reject_same_mutations(write_file):
    parser_results = []
    for mutation, spec in iter_mutated_specs(FULL_SPEC):
        try:
            parser_results.append(bool(boardgen.load(write_file(spec))))
        except boardgen.SpecError:
            parser_results.append(False)
        assert Draft7Validator(SCHEMA).is_valid(spec) == parser_results[-1], mutation
    assert 100 < sum(parser_results) < len(parser_results) - 100


@pytest.mark.parametrize("command", [["new", "sub/game"], ["import", "map.dot", "-o", "sub/game.yaml"]])
def test_new_spec_references_schema_file(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Path("map.dot").write_text("graph { a -- b }")
    assert CliRunner().invoke(main, command).exit_code == 0
    schema_path = re.match(r"# yaml-language-server: \$schema=(.*)", Path("sub/game.yaml").read_text())[1]
    assert json.loads(Path("sub", schema_path).read_text()) == SCHEMA

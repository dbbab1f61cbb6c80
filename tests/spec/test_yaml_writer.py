"""Tests that the writer's output is read back unchanged, by boardgen's parser and by PyYAML."""

import json
from pathlib import Path

import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from boardgen.spec.yaml.parser import MappingNode, SequenceNode, parse_document
from boardgen.spec.yaml.plain_values import is_equivalent
from boardgen.spec.yaml.writer import format_flow, format_folded_scalar, format_pair, format_wrapped_pair

SYNTAX_FRAGMENTS = [
    *" \t\n\r\x00\x7f\x85\xa0\u2028\u2029\ufeff\uffff#:,-?[]{}&*!|>'\"%@`~=./\\_aé½😀",
    *("<<", "---", "no", "Null", "TRUE", "1", "0x1F", "1e3", ".inf", "1:30", "2027-01-10"),
]
STRINGS = st.text(max_size=20) | st.lists(st.sampled_from(SYNTAX_FRAGMENTS), max_size=4).map("".join)
SCALARS = STRINGS | st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
VALUES = st.recursive(SCALARS, lambda values: st.lists(values) | st.dictionaries(STRINGS, values), max_leaves=8)
PARAGRAPHS = st.lists(st.sampled_from(["word", "well-lit", "#7", "a:", "-", "x" * 120]), max_size=60).map(" ".join)


def to_plain_value(node):
    if isinstance(node, MappingNode):
        return {key.text: to_plain_value(value) for key, value in node.pairs}
    if isinstance(node, SequenceNode):
        return list(map(to_plain_value, node.items))
    return None if node.is_null else node.text


def assert_round_trip(text, expected):
    assert yaml.safe_load(text) == expected
    assert is_equivalent(to_plain_value(parse_document(Path("spec.yaml"), text.encode())), expected)


def test_every_syntax_fragment_round_trips_alone_and_beside_text():
    strings = [template.format(text) for text in SYNTAX_FRAGMENTS for template in ("{}", "a{}", "{}a", "a {} b")]
    assert_round_trip("\n".join(format_pair(text, text) for text in strings), {text: text for text in strings})
    assert_round_trip(format_flow(strings), strings)


@settings(max_examples=100)
@given(key=STRINGS, value=VALUES)
@example(key="exponents", value=[1e-07, -1e16, 1.5e300])
@example(key="wrapped", value={"nodes": ["a, b", "Great hall"] * 20, "outdoor": True})
def test_plain_value_round_trips_on_one_line_wrapped_and_as_json(key, value):
    json_text = format_flow({key: value}, as_json=True)
    assert json.loads(json_text) == {key: value}
    for text in (format_pair(key, value), "\n".join(format_wrapped_pair(key, value)), json_text):
        assert_round_trip(text, {key: value})


@settings(max_examples=60)
@given(text=STRINGS | PARAGRAPHS)
@example(text=" two  spaces ")
def test_folded_text_round_trips(text):
    assert_round_trip("\n".join(["mission:", *format_folded_scalar("brief", text, "  ")]), {"mission": {"brief": text}})

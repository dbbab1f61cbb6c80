"""Tests that patching a spec's text is equivalent to changing its data, in any YAML style."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from boardgen.spec.yaml.patching import EditableDocument
from boardgen.spec.yaml.plain_values import copy_with_value, copy_without_key, iter_children

SCALARS = ["a", "b c", "no", "#x", "1", "é: 1", "[", "it's"]
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
SERIALIZERS = {
    "block": lambda data: yaml.safe_dump(data, sort_keys=False, allow_unicode=True),
    "mixed": lambda data: yaml.safe_dump(data, sort_keys=False, default_flow_style=None, width=30),
    "line ends": lambda data: yaml.safe_dump(data, sort_keys=False).replace("\n", "\r\n", 3),
    "json": lambda data: json.dumps(data, indent=1),
}


def make_random_value(rng, depth):
    kind = rng.choice(["word", "list", "mapping"] if depth else ["word"])
    if kind == "word":
        return rng.choice(SCALARS)
    entries = {key: make_random_value(rng, depth - 1) for key in rng.sample(SCALARS, rng.randint(0, 4))}
    return entries if kind == "mapping" else list(entries.values())


def iter_collections(value, keys=()):
    if isinstance(value, list | dict):
        yield keys, value
    for key, child in iter_children(value):
        yield from iter_collections(child, (*keys, key))


@pytest.mark.slow
@pytest.mark.parametrize("style", SERIALIZERS)
@settings(max_examples=150)
@given(rng=st.randoms(use_true_random=True))
def test_random_text_patches_match_data_changes(style, rng):
    data = {"first": "a"} | {key: make_random_value(rng, 3) for key in ("x", "y")}
    document = EditableDocument(SERIALIZERS[style](data))
    for _ in range(5):
        keys, parent = rng.choice(list(iter_collections(data)))
        child_keys = [key for key, _ in iter_children(parent) if key != "first"]
        if child_keys and rng.random() < 0.5:
            removed_keys = rng.sample(child_keys, rng.randint(1, len(child_keys)))
            document.remove_entries(keys, removed_keys)
            for key in sorted(removed_keys, reverse=True):
                data = copy_without_key(data, (*keys, key))
        else:
            key = rng.choice([*child_keys, len(parent) if isinstance(parent, list) else "new"])
            value = make_random_value(rng, 2)
            document.set_value((*keys, key), value)
            data = copy_with_value(data, (*keys, key), value)
        assert yaml.load(document.text, LOADER) == data


def test_merged_key_is_read_but_only_overridden_in_its_own_mapping():
    document = EditableDocument("base: &base {a: 1, b: 2}\nother:\n  <<: *base\n  b: 3\n")
    assert (document.get("other"), document.get_line_number(("other", "a"))) == ({"a": "1", "b": "3"}, 1)
    document.set_value(("other", "a"), 4)
    assert document.text == "base: &base {a: 1, b: 2}\nother:\n  <<: *base\n  b: 3\n  a: 4\n"


def test_edit_offsets_allow_for_byte_order_mark_crlf_and_astral_characters():
    document = EditableDocument("\ufeffa: 😀\r\nb: [1.50, x]  # note\r\n")
    document.set_value(("b",), [*document.get("b"), "no"])
    assert document.text == '\ufeffa: 😀\r\nb: [1.50, x, "no"]  # note\r\n'

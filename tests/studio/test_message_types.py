"""Tests that the generated TypeScript declarations match the Python declarations of the messages."""

import pytest

from docs.make_message_types import MODULES_BY_PATH, format_declarations


@pytest.mark.parametrize("path", MODULES_BY_PATH, ids=lambda path: path.name)
def test_typescript_declarations_are_up_to_date(path):
    assert path.read_text("utf-8") == format_declarations(MODULES_BY_PATH[path]), "run docs/make_message_types.py"

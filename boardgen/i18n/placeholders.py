"""The `{name}` placeholders in translatable messages."""

import re

PLACEHOLDER_PATTERN = re.compile(r"\{(\w+)\}")


def has_translatable_text(template: str) -> bool:
    """Return whether `template` has any letters outside its placeholders."""
    return any(map(str.isalpha, PLACEHOLDER_PATTERN.sub("", template)))

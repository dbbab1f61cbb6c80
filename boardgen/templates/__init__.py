"""The built-in card templates, which are the YAML files in this directory."""

from pathlib import Path

TEMPLATE_DIRECTORY = Path(__file__).parent


def list_built_in_templates() -> list[str]:
    """Return the names of the built-in templates for card fronts."""
    return sorted(path.stem for path in TEMPLATE_DIRECTORY.glob("*.yaml"))

"""Reads the spec's `theme:`, and validates the contrast between its colors."""

from dataclasses import replace

from boardgen.diagnostics.errors import SourceLocation
from boardgen.model.colors import WHITE, compute_contrast, get_text_color, mix_colors
from boardgen.model.theme import BACKDROPS, FURNITURE, FURNITURE_NAME, FURNITURE_SETS, GROUNDS, THEMES, Theme
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes, read_key, read_section, read_value
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, YamlNode

_SCENERY_KEYS = set(keys.THEME.key_names[keys.THEME.key_names.index("wall") :])
_MIN_TEXT_CONTRAST = 3
_MIN_EDGE_CONTRAST = 1.3
_MIN_WALL_CONTRAST = 1.8
_MAX_FLOOR_CONTRAST = 1.8  # with the paper, for which the arrow colors are chosen


def read_theme(reader: SpecReader, value: YamlNode | None) -> Theme:
    if not isinstance(value, MappingNode):
        return THEMES[read_value(reader, keys.THEME_NAME, value, "theme") or "clean"]
    fields = read_section(reader, keys.THEME, value)
    overrides = read_attributes(reader, keys.THEME, fields)
    is_dark = get_text_color(overrides.get("paper", WHITE)) == WHITE
    default_base = "blueprint" if is_dark else "clean"
    base_theme = THEMES[read_key(reader, keys.THEME, fields, "base") or default_base]
    if "paper" in overrides:
        shows_grid = "base" in fields and base_theme.grid != base_theme.paper
        grid_strength = 0.1 if shows_grid else 0.0
        overrides.setdefault("grid", mix_colors(overrides["paper"], base_theme.text, grid_strength))
        overrides.setdefault("panel", mix_colors(overrides["paper"], base_theme.text, 0.05))
    theme = _read_scenery(reader, replace(base_theme, **overrides), fields)
    error_count = len(reader.problems)
    _validate_contrast(reader, theme, value.location)
    if theme.is_scenic and len(reader.problems) == error_count:
        _validate_scenery_contrast(
            reader, theme, fields.get("grounds", value).location, fields.get("wall", value).location
        )
    return theme


def _read_scenery(reader: SpecReader, theme: Theme, fields: dict[str, YamlNode]) -> Theme:
    theme = replace(
        theme,
        indoors=_read_ground_list(reader, fields.get("indoors"), "indoors") or theme.indoors,
        outdoors=_read_ground_list(reader, fields.get("outdoors"), "outdoors") or theme.outdoors,
        ground_colors=tuple((dict(theme.ground_colors) | _read_ground_colors(reader, fields.get("grounds"))).items()),
        is_scenic=theme.is_scenic or not _SCENERY_KEYS.isdisjoint(fields),
    )
    if runner := fields.get("runner"):
        theme = replace(theme, runner=None if _is_none_keyword(runner) else reader.read_color(runner, "runner"))
    elif theme.runner and compute_contrast(theme.runner, theme.paper) > _MAX_FLOOR_CONTRAST:
        theme = replace(theme, runner=theme.panel)  # the base theme's runner clashes with this paper
    if furniture := fields.get("furniture"):
        theme = replace(theme, furniture=_read_furniture(reader, furniture))
    return theme


def _is_none_keyword(value: YamlNode) -> bool:
    return isinstance(value, ScalarNode) and value.text.strip().lower() == "none"


def _read_ground_list(reader: SpecReader, value: YamlNode | None, description: str) -> tuple[str, ...]:
    items = reader.read_one_or_many(value)
    if value and not items:
        reader.add_error(value.location, f"{description} is empty; list its grounds like [boards, tiles]")
    grounds = [reader.read_choice(item, f"a ground in {description}", GROUNDS) for item in items]
    return tuple(ground for ground in grounds if ground)


def _read_ground_colors(reader: SpecReader, value: YamlNode | None) -> dict[str, str]:
    fields = reader.read_fields(value, "grounds", (*GROUNDS, *BACKDROPS))
    return {ground: color for ground, item in fields.items() if (color := reader.read_color(item, ground))}


def _read_furniture(reader: SpecReader, value: YamlNode) -> tuple[str, ...]:
    pieces: list[str] = []
    for item in reader.read_one_or_many(value):
        name = reader.read_choice(item, "furniture", FURNITURE_NAME.options)
        if name in FURNITURE_SETS:
            pieces += FURNITURE_SETS[name]
        elif name in FURNITURE:
            pieces.append(name)
    return tuple(dict.fromkeys(pieces))


def _validate_contrast(reader: SpecReader, theme: Theme, location: SourceLocation) -> None:
    for foreground, background, min_contrast in (
        ("text", "paper", _MIN_TEXT_CONTRAST),
        ("text", "panel", _MIN_TEXT_CONTRAST),
        ("path", "paper", _MIN_EDGE_CONTRAST),
    ):
        if compute_contrast(getattr(theme, foreground), getattr(theme, background)) < min_contrast:
            reader.add_error(location, f"the theme's `{foreground}` would not show on its `{background}`; change one")


def _validate_scenery_contrast(
    reader: SpecReader, theme: Theme, grounds_location: SourceLocation, wall_location: SourceLocation
) -> None:
    """Report only the first contrast error, since one bad color would fail on every ground."""
    floor_colors = {ground: theme.get_ground_color(ground) for ground in GROUNDS}
    if theme.runner:
        floor_colors["runner"] = theme.runner
    for name, color in floor_colors.items():
        if error := _find_floor_contrast_error(theme, name, color):
            reader.add_error(grounds_location, error)
            return
    for ground in (*theme.indoors, theme.corridors):
        if compute_contrast(theme.wall, floor_colors[ground]) < _MIN_WALL_CONTRAST:
            reader.add_error(wall_location, f"the theme's `wall` would not show on its `{ground}`; change one")
            return


def _find_floor_contrast_error(theme: Theme, name: str, color: str) -> str | None:
    if compute_contrast(color, theme.paper) > _MAX_FLOOR_CONTRAST:
        return f"the theme's `{name}` would drown the arrows on it; give it an ink nearer to the `paper`"
    if compute_contrast(theme.text, color) < _MIN_TEXT_CONTRAST:
        return f"the theme's `text` would not show on its `{name}`; change one"
    if compute_contrast(theme.path, color) < _MIN_EDGE_CONTRAST:
        return f"the theme's `path` would not show on its `{name}`; change one"
    return None

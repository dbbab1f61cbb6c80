"""Draws a setting's night scene, as a cover illustration or as a page banner."""

import cmath
import math
from dataclasses import replace
from functools import lru_cache

from boardgen.artwork.illustrations import figures
from boardgen.artwork.illustrations.buildings import BUILDING_SIZE, draw_building, draw_simplified_building
from boardgen.artwork.illustrations.landscapes import HORIZON_FACTORIES, SKY_FACTORIES, draw_moon, draw_stars
from boardgen.artwork.illustrations.outlines import parse_symmetric_path, sample_ellipse
from boardgen.artwork.illustrations.palette import CREAM, Palette, build_palette
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Circle, Group, Polygon, Polyline, Rect, Shape, compute_bounds
from boardgen.model.colors import DARK, HALO_WHITE, mix_colors
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.model.theme import Theme

_MIN_SCENE_SIZE = (190.0, 76.0)  # contains the building, the figures and the ground
_GROUND_HEIGHT = 13.0
_GLOW_HEIGHT = 66.0  # above the horizon
_SKY_BAND_COUNT = 44
_GUARD_POSITION = 78 + 9j
_GUARD_SCALE = 1.55
_INTRUDER_POSITION = -73 + 10j
_INTRUDER_SCALE = 1.75
_BEAM_EDGE_POINTS = (-70 - 25j, -70 - 50j)  # the beam just misses the intruder
_BEAM_COLOR = "#FFF0B0"
_CLIP_EXTENT = 2000.0


def _draw_sky(viewport: Box, palette: Palette) -> list[Shape]:
    """Approximate a gradient with thin bands, since drawings do not support gradients."""
    shapes: list[Shape] = [Rect(viewport._replace(bottom=0), palette.sky)]
    for band in range(1, _SKY_BAND_COUNT):
        fraction = band / _SKY_BAND_COUNT
        color = mix_colors(palette.sky, palette.glow, min(1, 1.25 * fraction**1.3))
        shapes.append(Rect(viewport._replace(top=-_GLOW_HEIGHT * (1 - fraction), bottom=0), color))
    return shapes


def _draw_ground(viewport: Box, palette: Palette) -> list[Shape]:
    shadow = parse_symmetric_path(f"{BUILDING_SIZE[0] / 2},0 {BUILDING_SIZE[0] / 2 + 5},2.6")
    walkway = parse_symmetric_path(f"7,0 ~10,7 24,{_GROUND_HEIGHT}")
    return [
        Rect(viewport._replace(top=0), palette.ground),
        Polygon(shadow, mix_colors(palette.ground, palette.sky, 0.25)),
        Polygon(walkway, mix_colors(palette.ground, CREAM, 0.7)),
        Polyline([complex(viewport.left, 0), complex(viewport.right, 0)], palette.shadow, 0.5),
    ]


def _illuminate_shape(shape: Shape) -> Shape:
    def blend_with_beam(color: str | None) -> str | None:
        return color and mix_colors(color, _BEAM_COLOR, 0.45)

    if isinstance(shape, Polyline):
        return replace(shape, stroke=mix_colors(shape.stroke, _BEAM_COLOR, 0.45))
    assert isinstance(shape, Circle | Polygon | Rect)
    return replace(shape, fill=blend_with_beam(shape.fill), stroke=blend_with_beam(shape.stroke))


def _draw_light_beam(scene: list[Shape], light_position: complex) -> Shape:
    """Redraw `scene` in lighter colors between two rotated clips, to avoid transparency."""
    min_angle, max_angle = (math.degrees(cmath.phase(light_position - point)) for point in _BEAM_EDGE_POINTS)
    upper_clip = Box(-_CLIP_EXTENT, -_CLIP_EXTENT, 0, 0)
    lower_clip = Box(-_CLIP_EXTENT, 0, 0, _CLIP_EXTENT)

    def intersects_beam(shape: Shape) -> bool:
        box = compute_bounds(shape).translate(-light_position)
        bottom_angle = math.degrees(math.atan2(-box.bottom, -box.left))
        top_angle = math.degrees(math.atan2(-box.top, -box.right))
        return box.left < 0 and bottom_angle < max_angle and (top_angle > min_angle or box.right > 0)

    lit_scene = Group([_illuminate_shape(shape) for shape in scene if intersects_beam(shape)], -light_position)
    clipped_scene = Group([Group([lit_scene], rotation=-max_angle)], rotation=max_angle - min_angle, clip=lower_clip)
    return Group([clipped_scene], light_position, rotation=min_angle, clip=upper_clip)


def _draw_beam_edges(light_position: complex) -> list[Shape]:
    return [Polyline([light_position, point], DARK, 0.2, (1.5, 1.5)) for point in _BEAM_EDGE_POINTS]


def _convert_to_line_art(shapes: list[Shape]) -> list[Shape]:
    """Outline `shapes`, since the low-ink filter would fill small shapes and drop light shapes."""
    return [
        replace(shape, fill=HALO_WHITE, stroke=DARK) if isinstance(shape, Circle | Polygon | Rect) else shape
        for shape in shapes
    ]


@lru_cache(8)
def _draw_scene(theme: Theme, viewport: Box, title_height: float, has_figures: bool, is_low_ink: bool) -> list[Shape]:
    palette = build_palette(theme)
    setting = theme.setting
    building_shapes = draw_building(setting, palette)
    full_moon = draw_moon(70 - 48j, 11, palette)
    if is_low_ink:
        horizon = Polyline([complex(viewport.left, 0), complex(viewport.right, 0)])
        shapes = [*_convert_to_line_art([*full_moon, *building_shapes]), horizon]
    else:
        star_area = viewport._replace(
            top=viewport.top + title_height, bottom=-0.55 * _GLOW_HEIGHT
        )  # a star inside the title would look like punctuation
        shapes = [
            *_draw_sky(viewport, palette),
            *draw_stars(star_area, mix_colors(palette.sky, CREAM, 0.6)),
            *full_moon,
        ]
        shapes += [
            *HORIZON_FACTORIES[setting](viewport, palette),
            *SKY_FACTORIES[setting](palette),
            *_draw_ground(viewport, palette),
            *building_shapes,
        ]
    if not has_figures:
        return shapes
    light_position = _GUARD_POSITION + _GUARD_SCALE * figures.get_light_position(setting)
    if is_low_ink:
        shapes += _draw_beam_edges(light_position)
    else:
        shapes.append(_draw_light_beam(shapes, light_position))
        shadow = mix_colors(palette.ground, palette.sky, 0.3)
        shapes += [
            Polygon(sample_ellipse(position, 10, 1.2), shadow) for position in (_GUARD_POSITION, _INTRUDER_POSITION)
        ]
    return [
        *shapes,
        Group(
            figures.draw_guard(setting, mix_colors(palette.sky, palette.glow, 0.16), True),
            _GUARD_POSITION,
            _GUARD_SCALE,
        ),
        Group(figures.draw_intruder(), _INTRUDER_POSITION, _INTRUDER_SCALE),
    ]


def draw_night_scene(game: Game, size: Size, title_height: float) -> list[Shape]:
    """Draw the scene, leaving the top `title_height` mm as plain dark sky for a title."""
    width, height = size
    scale = min(width / _MIN_SCENE_SIZE[0], max(height - title_height, height / 4) / _MIN_SCENE_SIZE[1])
    viewport = Box(-width / 2 / scale, _GROUND_HEIGHT - height / scale, width / 2 / scale, _GROUND_HEIGHT)
    shapes = _draw_scene(
        game.theme, viewport, title_height / scale, game.mission.is_stealth, game.print_settings.low_ink
    )
    return [Group(shapes, -viewport.top_left * scale, scale, clip=viewport)]


def draw_night_banner(game: Game, size: Size) -> list[Shape]:
    """Draw a strip of sky, with the intruder and the moon at the left and the building at the right."""
    width, height = size
    palette = build_palette(game.theme)
    box = Box(0, 0, width, height)
    scale = (height - 1.5) / BUILDING_SIZE[1]
    building_position = complex(width - 3 - scale * BUILDING_SIZE[0] / 2, height)
    intruder_position = complex(0.9 * height, height - 0.3)
    # The building is lighter than on the cover, to contrast with the dark sky.
    light_palette = palette._replace(
        shadow=palette.highlight, wall=palette.distant, highlight=palette.glow, distant=palette.glow
    )
    shapes: list[Shape] = [Rect(box, palette.sky)]
    if not game.print_settings.low_ink:
        shapes.append(Circle(intruder_position - 0.36j * height, 0.56 * height, CREAM))
    shapes.append(Group(draw_simplified_building(game.theme.setting, light_palette), building_position, scale))
    shapes.append(Group(figures.draw_intruder(), intruder_position, height / 23))
    return [Group(shapes, clip=box)]

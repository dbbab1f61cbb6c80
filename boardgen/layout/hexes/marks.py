"""The data types of a hex board layout. Positions are relative to a default-size hex's center.

A hub is the disc at the center of a junction, and a badge is a small text or icon in a hex.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from boardgen.geometry.boxes import Box
from boardgen.geometry.hexes import CIRCUMRADIUS, ROTATE_60
from boardgen.geometry.polylines import Line
from boardgen.layout.marks import ArrowMark, Heading, Legend, Plate, Sign
from boardgen.layout.rooms.floor_plan import AreaLabel
from boardgen.model.map import Patrol
from boardgen.model.print_settings import Size
from boardgen.model.rooms import Room
from boardgen.model.topology import HexMap

DEFAULT_HEX_SIZE = 38.0
HEX_INRADIUS = DEFAULT_HEX_SIZE / 2
HEX_CIRCUMRADIUS = DEFAULT_HEX_SIZE * CIRCUMRADIUS
HUB_RADIUS = 5.9
DOT_RADIUS = 1.1  # of the dot at the center of a floor hex, from which sight is measured


def compute_hexagon_corners(center: complex, size: float, direction: complex = 1) -> list[complex]:
    """Return the corners of a hex with a side facing `direction`. Side k starts at corner k."""
    return [center + size * CIRCUMRADIUS * direction * ROTATE_60 ** (k - 0.5) for k in range(6)]


@dataclass(frozen=True)
class Strand:
    """The part of one patrol's line that crosses one hex."""

    patrol: Patrol
    polyline: Line
    ends_here: bool
    symbol_positions: Line = ()


@dataclass(frozen=True)
class Badge:
    kind: Literal["name", "pip", "guard", "place", "role", "label", "feature", "plate"]
    box: Box
    lines: tuple[str, ...] = ()
    text_size: float = 0
    patrol: Patrol | None = None
    facing: complex = 0j  # of a guard
    plate: Plate | None = None


@dataclass(frozen=True)
class HexCell:
    position: complex  # on the board
    is_junction: bool
    strands: tuple[Strand, ...]
    arrows: tuple[ArrowMark, ...]
    badges: tuple[Badge, ...]
    signs: tuple[Sign, ...]  # the side signs that this hex prints on the board
    tile_signs: tuple[Sign, ...]
    room_index: int | None = None  # into `HexBoard.rooms`
    room_label: AreaLabel | None = None
    furniture_box: Box | None = None


@dataclass(frozen=True)
class HexRoom:
    room: Room
    is_corridor: bool = False


@dataclass(frozen=True)
class HexBoard:
    size: Size
    grid: HexMap
    cells: Mapping[str, HexCell]
    lane_width: float
    heading: Heading
    legend: Legend
    warnings: tuple[str, ...] = ()
    rooms: tuple[HexRoom, ...] = ()  # none on a board with no scenery

    @property
    def is_scenic(self) -> bool:
        return bool(self.rooms)

    @property
    def scale(self) -> float:
        return self.grid.size / DEFAULT_HEX_SIZE

"""The data types of a finished floor plan."""

from dataclasses import dataclass, replace

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Line
from boardgen.model.edge_kinds import EdgeKind
from boardgen.model.rooms import Room

WALL_WIDTH = 2.4


def _translate_line(line: Line, offset: complex) -> Line:
    return tuple(point + offset for point in line)


@dataclass(frozen=True)
class AreaLabel:
    """The name of a room or a floor, in bold capitals, centred in its box."""

    box: Box
    lines: tuple[str, ...]
    font_size: float
    has_backdrop: bool = False  # set for a label that overlaps a wall

    def translate(self, offset: complex) -> AreaLabel:
        return replace(self, box=self.box.translate(offset))


@dataclass(frozen=True)
class FurnitureSlot:
    """A free part of the floor, where furniture would cover no mark."""

    box: Box
    wall_direction: complex = 0j  # toward the adjacent wall, such as -1j for up; 0 if there is none


@dataclass(frozen=True)
class RoomMark:
    room: Room  # Nodes that are in no room form unnamed outdoor rooms.
    outline: Line  # along the middle of its walls
    holes: tuple[Line, ...] = ()
    is_corridor: bool = False
    label: AreaLabel | None = None
    furniture_slots: tuple[FurnitureSlot, ...] = ()  # largest first

    def translate(self, offset: complex) -> RoomMark:
        return replace(
            self,
            outline=_translate_line(self.outline, offset),
            holes=tuple(_translate_line(hole, offset) for hole in self.holes),
            label=self.label and self.label.translate(offset),
            furniture_slots=tuple(replace(slot, box=slot.box.translate(offset)) for slot in self.furniture_slots),
        )


@dataclass(frozen=True)
class WallOpening:
    """The part of a wall that an edge passes through. The edge's sign is drawn on it."""

    kind: EdgeKind
    line: Line
    is_locked: bool = False


@dataclass(frozen=True)
class FloorPlan:
    rooms: tuple[RoomMark, ...]
    walls: tuple[Line, ...]  # centre lines, with the openings cut out; a closed one ends where it began
    openings: tuple[WallOpening, ...]
    furniture_slots: tuple[FurnitureSlot, ...] = ()  # outside every room

    def translate(self, offset: complex) -> FloorPlan:
        return FloorPlan(
            tuple(room.translate(offset) for room in self.rooms),
            tuple(_translate_line(wall, offset) for wall in self.walls),
            tuple(replace(opening, line=_translate_line(opening.line, offset)) for opening in self.openings),
            tuple(replace(slot, box=slot.box.translate(offset)) for slot in self.furniture_slots),
        )

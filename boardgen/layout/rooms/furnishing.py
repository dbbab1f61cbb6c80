"""Finds free floor for each room's name and for slots (boxes for furniture), using a raster of the board."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress

from PIL import Image, ImageDraw

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Array, to_xy_array, would_overlap
from boardgen.i18n.translation import translate_custom_text
from boardgen.layout.marks import NodeBoard
from boardgen.layout.placement.mark_sizes import BAND_WIDTH
from boardgen.layout.rooms.floor_plan import WALL_WIDTH, AreaLabel, FloorPlan, FurnitureSlot, RoomMark
from boardgen.lazy_imports import np, shapely
from boardgen.typography.fonts.text_metrics import measure_text_width
from boardgen.typography.labels import measure_widest_word, wrap_text

NAME_LINE_SPACING = 1.25
_CELL_SIZE = 1.25  # mm
_NAME_FONT_SIZES = (4.2, 3.4, 2.7)
_INDOOR_SLOT_SIZES = ((26, 17), (17, 26), (16, 16), (20, 9), (9, 20), (9, 9))
_OUTDOOR_SLOT_SIZES = ((24, 24), (16, 16), (10, 10))
_ROOM_AREA_PER_SLOT = 1_500.0  # square mm
_MAX_SLOTS_PER_ROOM = 7
_OUTSIDE_AREA_PER_SLOT = 1_300.0
_MAX_OUTSIDE_SLOTS = 40
_CLEARANCE = 1.4
_SEAM_CLEARANCE = 2.0
_BACKDROP_RIM = 1.0
_MAX_BACKDROP_OVERHANG = 14.0  # beyond its room
_SLOT_GAP = 4.0
_FRAME_WIDTH = 5.5
_DIRECTIONS = (-1j, 1j, -1 + 0j, 1 + 0j)
_OCCUPIED = 0
_OUTSIDE = 1
_FIRST_ROOM_ID = 2


def place_names_and_furniture(board: NodeBoard, floor_plan: FloorPlan, seams: Sequence[Box]) -> FloorPlan:
    room_ids, is_wall_cell = _rasterize_rooms_and_walls(board, floor_plan)
    is_clear = _rasterize_free_space(board, floor_plan)
    room_ids[~is_clear] = _OCCUPIED
    label_by_room_id = _place_oversized_names(floor_plan, room_ids, is_wall_cell, is_clear)
    rooms = []
    for room_id, room in enumerate(floor_plan.rooms, _FIRST_ROOM_ID):
        raster = _FloorRaster(room_ids, is_wall_cell, room_id, Box.from_points(room.outline))
        label = label_by_room_id.get(room_id)
        if room.room.is_named and not label:
            label = (
                _place_room_name(raster, room, seams)
                or _place_room_name(raster, room)
                or _place_name_on_backdrop(room, is_clear)
            )
        if label:
            _mark_occupied(label.box.expand(_BACKDROP_RIM + 1), room_ids, is_clear)
            raster.mark_occupied(label.box.expand(_BACKDROP_RIM + 1))
        max_count = min(_MAX_SLOTS_PER_ROOM, math.ceil(raster.area / _ROOM_AREA_PER_SLOT * 2))
        sizes = _OUTDOOR_SLOT_SIZES if room.room.is_outdoor else _INDOOR_SLOT_SIZES
        rooms.append(replace(room, label=label, furniture_slots=tuple(raster.iter_furniture_slots(sizes, max_count))))
    outside = _FloorRaster(room_ids, is_wall_cell, _OUTSIDE, Box(0, 0, *board.size).expand(-_FRAME_WIDTH))
    max_count = min(_MAX_OUTSIDE_SLOTS, round(outside.area / _OUTSIDE_AREA_PER_SLOT))
    return replace(
        floor_plan,
        rooms=tuple(rooms),
        furniture_slots=tuple(outside.iter_furniture_slots(_OUTDOOR_SLOT_SIZES, max_count)),
    )


def _place_oversized_names(
    floor_plan: FloorPlan, room_ids: Array, is_wall_cell: Array, is_clear: Array
) -> dict[int, AreaLabel]:
    """Place the names that do not fit in their rooms. They go first, since they overlap other rooms."""
    label_by_room_id = {}
    for room_id, room in enumerate(floor_plan.rooms, _FIRST_ROOM_ID):
        if not room.room.is_named or _place_room_name(
            _FloorRaster(room_ids, is_wall_cell, room_id, Box.from_points(room.outline)), room
        ):
            continue
        if label := _place_name_on_backdrop(room, is_clear):
            label_by_room_id[room_id] = label
            _mark_occupied(label.box.expand(_BACKDROP_RIM + 1), room_ids, is_clear)
    return label_by_room_id


def _get_raster_size(board: NodeBoard) -> tuple[int, int]:
    return math.ceil(board.size[0] / _CELL_SIZE), math.ceil(board.size[1] / _CELL_SIZE)


def _rasterize_rooms_and_walls(board: NodeBoard, floor_plan: FloorPlan) -> tuple[Array, Array]:
    """Return a raster of room ids, and a mask of the cells that contain a wall."""
    size = _get_raster_size(board)
    room_ids = Image.new("I", size, _OUTSIDE)
    wall_mask = Image.new("1", size)
    draw = ImageDraw.Draw(room_ids)
    # Draw the largest first, since a room may lie in a hole of another.
    for room_id, room in sorted(
        enumerate(floor_plan.rooms, _FIRST_ROOM_ID), key=lambda pair: -_compute_bounding_area(pair[1])
    ):
        draw.polygon(_to_raster_points(room.outline), room_id)
        for hole in room.holes:
            draw.polygon(_to_raster_points(hole), _OUTSIDE)
    for wall in floor_plan.walls:
        draw.line(_to_raster_points(wall), _OCCUPIED, _to_cell_count(WALL_WIDTH + 1))
        ImageDraw.Draw(wall_mask).line(_to_raster_points(wall), 1, _to_cell_count(WALL_WIDTH + 1))
    return np.array(room_ids), np.array(wall_mask)


def _rasterize_free_space(board: NodeBoard, floor_plan: FloorPlan) -> Array:
    is_clear = Image.new("1", _get_raster_size(board), _OCCUPIED)
    draw = ImageDraw.Draw(is_clear)
    inner_box = Box(0, 0, *board.size).expand(-_FRAME_WIDTH)
    draw.rectangle(_to_raster_points([inner_box.top_left, inner_box.corners[-1] - _CELL_SIZE]), 1)
    for opening in floor_plan.openings:
        draw.line(_to_raster_points(opening.line), _OCCUPIED, _to_cell_count(3 * WALL_WIDTH))
    for mark in board.marks.edges.values():
        draw.line(_to_raster_points(mark.polyline), _OCCUPIED, _to_cell_count(BAND_WIDTH + 2 * _CLEARANCE), "curve")
    for arrow in board.marks.arrows:
        draw.line(_to_raster_points(arrow.outline), _OCCUPIED, _to_cell_count(2 * _CLEARANCE))
    boxes = [board.heading.box.expand(2), board.legend.box.expand(1), *(label.box for label in board.floor_labels)]
    for node in board.marks.nodes.values():
        disc = Box.from_center(node.position, 0, 0).expand(node.radius + _CLEARANCE)
        draw.ellipse(_to_raster_points([disc.top_left, disc.corners[-1]]), _OCCUPIED)
        if node.tag:
            boxes.append(node.tag.box)
            draw.line(
                _to_raster_points([node.position, node.tag.box.center]), _OCCUPIED, _to_cell_count(2 * _CLEARANCE)
            )
    for box in boxes:
        padded_box = box.expand(_CLEARANCE)
        draw.rectangle(_to_raster_points([padded_box.top_left, padded_box.corners[-1]]), _OCCUPIED)
    return np.array(is_clear)


def _mark_occupied(box: Box, *rasters: Array) -> None:
    for raster in rasters:
        raster[
            max(0, int(box.top / _CELL_SIZE)) : _to_cell_count(box.bottom),
            max(0, int(box.left / _CELL_SIZE)) : _to_cell_count(box.right),
        ] = _OCCUPIED


def _compute_bounding_area(room: RoomMark) -> float:
    box = Box.from_points(room.outline)
    return box.width * box.height


def _to_raster_points(points: Sequence[complex]) -> list[tuple[float, float]]:
    return [(point.real / _CELL_SIZE, point.imag / _CELL_SIZE) for point in points]


def _to_cell_count(length_mm: float) -> int:
    return math.ceil(length_mm / _CELL_SIZE)


def _find_run_starts(is_free: Array, length: int) -> Array:
    """Return whether `length` cells are free from each cell downward, by repeated doubling."""
    checked_length = 1
    while checked_length < length:
        step = min(checked_length, length - checked_length)
        is_free = is_free[:-step] & is_free[step:]
        checked_length += step
    return is_free


@cache
def _get_side_probe_offsets(width: float, height: float) -> Array:
    """Return offsets from a slot's center to just outside both ends (rows) of each side (columns)."""
    directions = np.array(_DIRECTIONS)
    depths = np.where(directions.real, width, height)
    lengths = np.where(directions.real, height, width)
    midpoints = directions * (depths / 2 + 1.3 * _CELL_SIZE)
    half_sides = 0.45j * directions * lengths
    return np.array([midpoints + half_sides, midpoints - half_sides])


class _FloorRaster:
    """The free cells of one room, by row and column."""

    def __init__(self, room_ids: Array, is_wall_cell: Array, room_id: int, box: Box) -> None:
        self._left = max(0, int(box.left / _CELL_SIZE))
        self._top = max(0, int(box.top / _CELL_SIZE))
        self._is_wall_cell = is_wall_cell
        self.is_free = (
            room_ids[self._top : int(box.bottom / _CELL_SIZE), self._left : int(box.right / _CELL_SIZE)] == room_id
        )
        self.area = float(self.is_free.sum()) * _CELL_SIZE**2

    def find_free_positions(self, width: float, height: float) -> Array:
        """Return the center of each position where a `width` by `height` box covers only free cells."""
        column_span = _to_cell_count(width)
        row_span = _to_cell_count(height)
        if (
            row_span > self.is_free.shape[0]
            or column_span > self.is_free.shape[1]
            or row_span * column_span > np.count_nonzero(self.is_free)
        ):
            return np.zeros(0, complex)
        fits = _find_run_starts(_find_run_starts(self.is_free, row_span).T, column_span).T
        rows, columns = np.divmod(np.flatnonzero(fits), fits.shape[1])
        return np.asarray(
            (columns + self._left + column_span / 2 + 1j * (rows + self._top + row_span / 2)) * _CELL_SIZE
        )

    def mark_occupied(self, box: Box) -> None:
        top = max(0, int(box.top / _CELL_SIZE) - self._top)
        left = max(0, int(box.left / _CELL_SIZE) - self._left)
        self.is_free[top : _to_cell_count(box.bottom) - self._top, left : _to_cell_count(box.right) - self._left] = (
            False
        )

    def _find_adjacent_walls(self, positions: Array, width: float, height: float) -> Array:
        """Return, for each position (row) and direction (column), whether a wall runs along that side."""
        cells = (to_xy_array(positions[:, None, None] + _get_side_probe_offsets(width, height)) / _CELL_SIZE).astype(
            int
        )
        indexes = np.ravel_multi_index((cells[..., 1], cells[..., 0]), self._is_wall_cell.shape, "clip")
        is_wall = self._is_wall_cell.take(indexes)
        return np.asarray(is_wall[:, 0] & is_wall[:, 1])

    def _find_wall_direction(self, position: complex, width: float, height: float) -> complex:
        """Return the direction of an adjacent wall, preferring a long side, or 0 if there is none."""
        [is_walled] = self._find_adjacent_walls(np.array([position]), width, height).tolist()
        directions = compress(_DIRECTIONS, is_walled)
        return max(directions, key=lambda direction: (direction.real != 0) == (height > width), default=0j)

    def iter_furniture_slots(self, sizes: Sequence[tuple[int, int]], max_count: int) -> Iterator[FurnitureSlot]:
        """Yield the largest slots that fit. Small ones go against a wall, and large ones in the open."""
        for width, height in sizes:
            positions = self.find_free_positions(width, height) if max_count else np.zeros(0)
            if not len(positions):
                continue
            is_large = min(width, height) > _INDOOR_SLOT_SIZES[-1][0] + 1
            # Only small slots need the wall test, and a large room has thousands of positions.
            wall_counts = (
                np.zeros(len(positions))
                if is_large
                else self._find_adjacent_walls(positions, width, height).sum(axis=1)
            )
            while max_count and len(positions):
                # The center of an open space is the position nearest to the mean of its positions.
                distances = np.abs(positions - positions.sum() / len(positions))
                best_position = positions[(distances if is_large else -100 * wall_counts - distances / 10).argmin()]
                box = Box.from_center(complex(best_position), width, height)
                self.mark_occupied(box.expand(_SLOT_GAP))
                max_count -= 1
                yield FurnitureSlot(box, self._find_wall_direction(best_position, width, height))
                offsets = positions - best_position
                is_remaining = (np.abs(offsets.real) > 2 * width + _SLOT_GAP) | (
                    np.abs(offsets.imag) > 2 * height + _SLOT_GAP
                )
                positions = positions[is_remaining]
                wall_counts = wall_counts[is_remaining]


def _iter_label_variants(name: str, font_size: float) -> Iterator[AreaLabel]:
    """Yield `name` on one line and then on more, each centered on the origin."""
    text = translate_custom_text(name).upper()
    unwrapped_width = measure_text_width(text, font_size, True)
    max_word_width = measure_widest_word(text, font_size, True)
    for width in dict.fromkeys((unwrapped_width, max(max_word_width, 0.6 * unwrapped_width), max_word_width)):
        lines = tuple(wrap_text(text, font_size, width + 0.1, True))
        max_line_width = max(measure_text_width(line, font_size, True) for line in lines)
        yield AreaLabel(
            Box.from_center(0j, max_line_width, font_size * (NAME_LINE_SPACING * (len(lines) - 1) + 0.8)),
            lines,
            font_size,
        )


def _place_room_name(raster: _FloorRaster, room: RoomMark, seams: Sequence[Box] = ()) -> AreaLabel | None:
    """Place the name as large as fits, slightly above the room's center. Return None if no size fits."""
    box = Box.from_points(room.outline)
    preferred_position = box.center - 0.18j * box.height
    for font_size in _NAME_FONT_SIZES:
        for label in _iter_label_variants(room.room.name, font_size):
            for padding in (4, 0.6):
                positions = raster.find_free_positions(label.box.width + padding, label.box.height + padding)
                for seam in seams:
                    positions = positions[~would_overlap(positions, label.box, seam.expand(_SEAM_CLEARANCE))]
                if len(positions):
                    placed_label = label.translate(complex(positions[np.abs(positions - preferred_position).argmin()]))
                    raster.mark_occupied(placed_label.box.expand(2))
                    return placed_label
    return None


def _place_name_on_backdrop(room: RoomMark, is_clear: Array) -> AreaLabel | None:
    """Place a crowded room's name on an opaque backdrop, which may overlap a wall but is centered in `room`."""
    surroundings = _FloorRaster(is_clear, is_clear, True, Box.from_points(room.outline).expand(_MAX_BACKDROP_OVERHANG))
    room_polygon = shapely.Polygon(to_xy_array(room.outline)).buffer(WALL_WIDTH / 2, join_style="mitre")
    center = Box.from_points(room.outline).center
    for label in _iter_label_variants(room.room.name, _NAME_FONT_SIZES[-1]):
        positions = surroundings.find_free_positions(label.box.width + _BACKDROP_RIM, label.box.height + _BACKDROP_RIM)
        positions = positions[shapely.contains_xy(room_polygon, positions.real, positions.imag)]
        if len(positions):
            return replace(label, has_backdrop=True).translate(complex(positions[np.abs(positions - center).argmin()]))
    return None

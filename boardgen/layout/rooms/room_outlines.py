"""Clips each room's region to the building's footprint, and makes adjacent rooms meet exactly."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from boardgen.geometry.polylines import Line, to_linestrings
from boardgen.layout.marks import MapMarks
from boardgen.layout.placement.mark_sizes import BAND_WIDTH
from boardgen.layout.rooms.building_footprint import compute_footprint, compute_unconstrained_room_shape
from boardgen.layout.rooms.claims import RoomClaims
from boardgen.layout.rooms.shapely_conversion import extract_polygons, to_polygonal, to_shapely_point
from boardgen.layout.rooms.space_partition import RoomShapes
from boardgen.lazy_imports import shapely
from boardgen.model.rooms import Room

SNAP_GRID_SIZE = 0.05  # mm
_SLIVER_PADDING = 1.5  # around the claims that a narrow part must contain
_MIN_ROOM_WIDTH = 17.0  # A narrower, empty part of a room goes to a neighbor.
_MIN_NOTCH_AREA = 250.0  # square mm
_OUTSIDE = -1


def compute_room_outlines(
    marks: MapMarks, rooms: Sequence[Room], claims: RoomClaims, regions: RoomShapes, floor_by_node: Mapping[str, str]
) -> dict[int, list[shapely.Polygon]]:
    """Return each room's polygons. A room has several only if its nodes could not be connected."""
    lines_by_room = {index: list(room_lines) for index, room_lines in claims.lines.items()}
    doorways_by_room = defaultdict(list)
    for doorway in claims.doorways:
        for index in doorway.rooms:
            doorways_by_room[index].append(doorway.line)
            lines_by_room[index].append(doorway.line)
    room_shapes = [
        compute_unconstrained_room_shape(marks, room, lines_by_room[index]) for index, room in enumerate(rooms)
    ]
    footprint_keys = [(floor_by_node[room.nodes[0]], room.is_outdoor) for room in rooms]
    footprint_by_key = {
        key: compute_footprint(
            [room_shape for room_shape, room_key in zip(room_shapes, footprint_keys) if room_key == key]
        )
        for key in dict.fromkeys(footprint_keys)
    }
    shapes = {}
    for index, key in enumerate(footprint_keys):
        clipped_region = regions.get(index, shapely.Polygon()) & footprint_by_key[key]
        shapes[index] = _remove_slivers(clipped_region, claims.shapes[index], doorways_by_room[index])
    footprints_by_outdoor = {
        is_outdoor: shapely.union_all([shape for key, shape in footprint_by_key.items() if key[1] == is_outdoor])
        for is_outdoor in (False, True)
    }
    faces = _polygonize_boundaries([*shapes.values(), *footprints_by_outdoor.values()])
    owners = _find_face_owners(marks, rooms, faces, shapes)
    _assign_remaining_faces(faces, owners, rooms, footprints_by_outdoor)
    faces_by_room = defaultdict(list)
    for face, owner in zip(faces, owners):
        faces_by_room[owner].append(face)
    return {
        index: extract_polygons(shapely.union_all(faces_by_room[index], grid_size=SNAP_GRID_SIZE)) for index in shapes
    }


def _remove_slivers(shape: shapely.Geometry, claim: shapely.Geometry, doorways: list[Line]) -> shapely.Geometry:
    shape = to_polygonal(shape)
    core = shape.buffer(-_MIN_ROOM_WIDTH / 2, join_style="mitre").buffer(_MIN_ROOM_WIDTH / 2 + 0.01, join_style="mitre")
    slivers = extract_polygons(shape - core)
    if not slivers:
        return shape
    unused_parts = []
    required_shapes = [claim, *shapely.buffer(to_linestrings(doorways), BAND_WIDTH / 2 + _SLIVER_PADDING, quad_segs=1)]
    for sliver in slivers:
        parts = [part for piece in shapely.intersection(required_shapes, sliver) for part in extract_polygons(piece)]
        required_boxes = [part.envelope.buffer(_SLIVER_PADDING, join_style="mitre") for part in parts]
        unused_parts.append(sliver - shapely.union_all(required_boxes))
    return shape - shapely.union_all(unused_parts)


def _polygonize_boundaries(shapes: list[shapely.Geometry]) -> list[shapely.Polygon]:
    """Return the faces into which the boundaries of `shapes` divide the plane."""
    rings = [part.boundary for shape in shapes for part in extract_polygons(shape)]
    return extract_polygons(shapely.polygonize(shapely.get_parts(shapely.union_all(rings, grid_size=SNAP_GRID_SIZE))))


def _find_face_owners(
    marks: MapMarks, rooms: Sequence[Room], faces: list[shapely.Polygon], shapes: RoomShapes
) -> list[int | None]:
    """Return each face's room index, or None if it is in no room or in a part without a node."""
    parts = []
    for index, room in enumerate(rooms):
        nodes = shapely.MultiPoint([to_shapely_point(marks.nodes[name].position) for name in room.nodes])
        parts += [(index, part) for part in extract_polygons(shapes[index]) if part.intersects(nodes)]
    tree = shapely.STRtree([part for _, part in parts])
    owners: list[int | None] = [None] * len(faces)
    for face, part in tree.query(shapely.point_on_surface(faces), predicate="within").T.tolist():
        owners[face] = parts[part][0]
    return owners


def _assign_remaining_faces(
    faces: list[shapely.Polygon],
    owners: list[int | None],
    rooms: Sequence[Room],
    footprints_by_outdoor: dict[bool, shapely.Geometry],
) -> None:
    """Assign each unowned face to the room, or the outside, with which it shares the longest boundary."""
    tree = shapely.STRtree(faces)
    unassigned_indexes = []
    for index, face in enumerate(faces):
        if owners[index] is None:
            interior_point = face.point_on_surface()
            if footprints_by_outdoor[False].contains(interior_point) or footprints_by_outdoor[True].contains(
                interior_point
            ):
                unassigned_indexes.append(index)
            else:
                owners[index] = _OUTSIDE
    for index in sorted(unassigned_indexes, key=lambda index: -faces[index].area):
        face = faces[index]
        is_indoors = footprints_by_outdoor[False].contains(face.point_on_surface())
        shared_length_by_owner: dict[int, float] = defaultdict(float)
        exterior_length = face.length
        for other in tree.query(face, predicate="touches").tolist():
            owner = owners[other]
            length = (face.boundary & faces[other].boundary).length
            exterior_length -= length
            if owner == _OUTSIDE or (owner is not None and (is_indoors or rooms[owner].is_outdoor)):
                shared_length_by_owner[owner] += length
        shared_length_by_owner[_OUTSIDE] += exterior_length
        # Outdoor ground extends up to the building, and a small face would only notch the outer wall.
        if len(shared_length_by_owner) > 1 and (not is_indoors or face.area < _MIN_NOTCH_AREA):
            del shared_length_by_owner[_OUTSIDE]
        best_owner = max(shared_length_by_owner, key=shared_length_by_owner.__getitem__)
        owners[index] = best_owner if shared_length_by_owner[best_owner] > SNAP_GRID_SIZE else _OUTSIDE

"""Resolves each end of an edge to a shape, by the editor's attachment or by the end's position."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from boardgen.importers.outlines import Outline, find_enclosed, make_outline, measure_distance
from boardgen.lazy_imports import np

type Endpoint = str | complex | None  # the key of the attached shape, or the position of an unattached end
type KeyPair = tuple[str | None, str | None]

# A shape that is this many times as large as another shape near the same point counts as background.
_BACKGROUND_AREA_RATIO = 4


@dataclass(frozen=True)
class ShapeBounds:
    """The bounding box of a shape, before its clockwise rotation about `center`."""

    center: complex
    size: complex
    rotation_degrees: float = 0
    outline_kind: str = "rectangle"
    polygon: Outline = ()  # the absolute vertices, if the shape is a polygon
    is_text: bool = False
    is_container: bool = False

    @property
    def area(self) -> float:
        return abs(self.size.real * self.size.imag)

    @property
    def outline(self) -> Outline:
        return self.polygon or make_outline(self.outline_kind, self.center, self.size, self.rotation_degrees)


class ShapeIndex:
    """A spatial index that finds the shape at a position."""

    def __init__(self, bounds_by_key: Mapping[str, ShapeBounds]) -> None:
        self._keys = list(bounds_by_key)
        self._boxes = list(bounds_by_key.values())
        self._centers = np.array([box.center for box in self._boxes], complex)
        self._sizes = np.array([box.size for box in self._boxes], complex)
        self._areas = np.array([box.area for box in self._boxes])
        self._inverse_rotations = np.array([1j ** (-box.rotation_degrees / 90) for box in self._boxes], complex)

    def find_key(self, position: complex, tolerance: float = 0) -> str | None:
        """Return the key of the nearest shape within `tolerance` of `position`, ignoring backgrounds."""
        offsets = (self._centers - position) * self._inverse_rotations
        x_distances = abs(offsets.real) - abs(self._sizes.real) / 2
        y_distances = abs(offsets.imag) - abs(self._sizes.imag) / 2
        distances = np.maximum(x_distances, y_distances).clip(0)
        indexes = np.flatnonzero(distances <= tolerance)
        while len(indexes):
            areas = self._areas[indexes]
            foreground_indexes = indexes[areas <= _BACKGROUND_AREA_RATIO * areas.min()]
            nearest_index = int(foreground_indexes[distances[foreground_indexes].argmin()])
            polygon = self._boxes[nearest_index].polygon
            if not polygon or measure_distance(polygon, position) <= tolerance:
                return self._keys[nearest_index]
            indexes = indexes[indexes != nearest_index]
        return None


def _collect_keys(edges: Sequence[tuple[Endpoint, Endpoint]]) -> set[str]:
    return {endpoint for edge in edges for endpoint in edge if isinstance(endpoint, str)}


def _snap_endpoints(
    edges: Sequence[tuple[Endpoint, Endpoint]], bounds_by_key: Mapping[str, ShapeBounds], tolerance: float
) -> list[KeyPair]:
    index = ShapeIndex(bounds_by_key)

    def find_key(endpoint: Endpoint) -> str | None:
        return index.find_key(endpoint, tolerance) if isinstance(endpoint, complex) else endpoint

    return [(find_key(source), find_key(target)) for source, target in edges]


def _find_room_keys(bounds_by_key: Mapping[str, ShapeBounds], node_keys: Collection[str]) -> set[str]:
    """Return the keys of the containers around a smaller node, and of other shapes around two or more."""
    center_by_key = {key: box.center for key, box in bounds_by_key.items() if key in node_keys}
    room_keys = set()
    for key, members in find_enclosed({key: box.outline for key, box in bounds_by_key.items()}, center_by_key).items():
        node_count = sum(bounds_by_key[member].area < bounds_by_key[key].area for member in members)
        if node_count >= (1 if bounds_by_key[key].is_container else 2):
            room_keys.add(key)
    return room_keys


def _redirect_text_endpoints(edges: list[KeyPair], bounds_by_key: Mapping[str, ShapeBounds]) -> list[KeyPair]:
    """Move each endpoint on a text to the connected shape under it, unless that creates a self-loop."""
    connected_keys = _collect_keys(edges)
    connected_bounds = {key: box for key, box in bounds_by_key.items() if key in connected_keys}
    index = ShapeIndex({key: box for key, box in connected_bounds.items() if not box.is_text and not box.is_container})
    owner_by_text_key: dict[str | None, str | None] = {
        key: index.find_key(box.center) or key for key, box in connected_bounds.items() if box.is_text
    }
    room_keys = {
        owner_by_text_key.get(source, source)
        for source, target in edges
        if source != target and owner_by_text_key.get(source, source) == owner_by_text_key.get(target, target)
    }
    owner_by_text_key = {key: owner for key, owner in owner_by_text_key.items() if owner not in room_keys}
    return [(owner_by_text_key.get(source, source), owner_by_text_key.get(target, target)) for source, target in edges]


def resolve_endpoints(
    edges: Sequence[tuple[Endpoint, Endpoint]], bounds_by_key: Mapping[str, ShapeBounds], tolerance: float
) -> list[KeyPair]:
    """Return the keys of the two shapes that each edge joins, with None for an end that touches no shape.

    An unattached end joins a shape within `tolerance` of it. It joins a room or a text only if another end
    is attached to that shape, or if the drawing has nothing but texts.
    """
    attached_keys = _collect_keys(edges)
    has_only_texts = all(box.is_text for box in bounds_by_key.values())
    snap_targets = {
        key: box for key, box in bounds_by_key.items() if has_only_texts or not box.is_text or key in attached_keys
    }
    key_pairs = _snap_endpoints(edges, snap_targets, tolerance)
    node_keys = _collect_keys(key_pairs)
    if node_keys - attached_keys:
        room_keys = _find_room_keys(snap_targets, node_keys) - attached_keys
        if room_keys & node_keys:
            snap_targets = {key: box for key, box in snap_targets.items() if key not in room_keys}
            key_pairs = _snap_endpoints(edges, snap_targets, tolerance)
    return _redirect_text_endpoints(key_pairs, bounds_by_key)

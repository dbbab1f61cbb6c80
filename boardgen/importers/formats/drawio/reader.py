"""Converts one page of a draw.io file to a `Diagram`."""

import re
from collections import defaultdict
from dataclasses import replace

from boardgen.importers.decoding.xml_tree import XmlElement
from boardgen.importers.diagram import Connector, Diagram, DiagramShape, ImportLog, ShapeGroup, make_connector
from boardgen.importers.formats.drawio.cells import DrawioCell, read_cells
from boardgen.importers.formats.endpoints import Endpoint, KeyPair, resolve_endpoints
from boardgen.importers.formats.group_captions import label_groups_from_captions
from boardgen.importers.label_text import quote_label
from boardgen.importers.outlines import find_enclosed
from boardgen.lazy_imports import np

_TOUCH_TOLERANCE = 10  # pixels between an edge's end and a shape; one step of the default grid
_NON_ROOM_STYLES = {"text", "group", "image", "line"}  # an image is a backdrop for the whole map
_ARROWHEADS_BY_SHAPE = {"link": (False, False), "arrow": (False, True)}  # these override the edge's style


def _get_arrowheads(style: dict[str, str]) -> tuple[bool, bool]:
    """Return whether an arrowhead is drawn at the start and at the end of an edge."""
    if style.get("shape") in _ARROWHEADS_BY_SHAPE:
        return _ARROWHEADS_BY_SHAPE[style["shape"]]
    return style.get("startArrow", "") not in ("", "none"), style.get("endArrow") not in ("", "none")


def _get_endpoint(edge: DrawioCell, terminal: str, cells_by_id: dict[str, DrawioCell]) -> Endpoint:
    """Return the id of the shape at `terminal` (`source` or `target`), or its position if unattached."""
    if attached_cell := cells_by_id.get(edge.xml.get(terminal)):
        return attached_cell.owner.id
    for position in edge.geometry.find_all("mxPoint"):
        if position.get("as") == f"{terminal}Point":
            return edge.origin + position.get_point("x", "y")
    return None


def _resolve_edges(
    edges: list[DrawioCell], shapes: list[DrawioCell], cells_by_id: dict[str, DrawioCell]
) -> list[KeyPair]:
    endpoints = [
        (_get_endpoint(edge, "source", cells_by_id), _get_endpoint(edge, "target", cells_by_id)) for edge in edges
    ]
    attached_ids = {endpoint for pair in endpoints for endpoint in pair}
    container_ids = {ancestor.id for shape in shapes for ancestor in shape.ancestors}
    bounds_by_id = {}
    for shape in shapes:
        # A group has no outline. The members of a group with an attached edge are only its artwork.
        is_artwork = any("group" in cell.style_names and cell.id in attached_ids for cell in shape.ancestors)
        is_snap_target = shape.id in attached_ids or not (is_artwork or "group" in shape.style_names)
        if is_snap_target and shape.center is not None:
            bounds_by_id[shape.id] = replace(shape.box, is_container=shape.id in container_ids)
    return resolve_endpoints(endpoints, bounds_by_id, _TOUCH_TOLERANCE)


def _make_connector(cell: DrawioCell, endpoints: KeyPair, labels: list[DrawioCell]) -> Connector:
    texts = [cell.data.get("length", ""), cell.label, *(label.label for label in labels)]
    color = cell.style.get("strokeColor", "")
    if themed_color := re.match(r"light-dark\(\s*(#?\w+)", color):
        color = themed_color[1]
    if not color.startswith("#") and not color.isalpha():
        color = ""
    return make_connector(cell.xml.location, endpoints, _get_arrowheads(cell.style), texts, color, data=cell.data)


def _attach_labels(
    shapes: list[DrawioCell], children_by_id: dict[str, list[DrawioCell]], connected_ids: set[str | None]
) -> set[str]:
    """Label each unlabeled node with its only contained or grouped text cell. Return those cells' ids."""
    consumed_ids = set()
    captions = [cell for cell in shapes if "text" in cell.style and cell.id not in connected_ids]
    centers = np.array([cell.center for cell in captions], complex)
    for cell in shapes:
        if cell.id not in connected_ids or cell.label.strip():
            continue
        candidates = children_by_id[cell.id]
        if (
            not candidates
            and cell.ancestors
            and "group" in cell.ancestors[0].style
            and len(children_by_id[cell.ancestors[0].id]) == 2
        ):
            candidates = children_by_id[cell.ancestors[0].id]
        center = None if candidates else cell.center
        if center is not None:
            offsets = centers - center
            half_size = cell.geometry.get_point("width", "height") / 2
            is_within_bounds = (abs(offsets.real) < half_size.real) & (abs(offsets.imag) < half_size.imag)
            candidates = [captions[index] for index in np.flatnonzero(is_within_bounds)[:2]]
        text_cells = [other for other in candidates if other.label.strip() and other.id not in connected_ids]
        if len(text_cells) == 1:
            cell.label = text_cells[0].label
            consumed_ids.add(text_cells[0].id)
    return consumed_ids


def _find_groups(
    shapes: list[DrawioCell], node_ids: set[str], caption_ids: set[str], diagram: Diagram
) -> list[ShapeGroup]:
    """Return a group for each container cell, and for each shape drawn around several nodes."""
    member_ids_by_cell: dict[DrawioCell, list[str]] = defaultdict(list)
    for cell in shapes:
        for container in cell.ancestors:
            # A labeled table lane can be a room, but unlabeled table cells are only for alignment.
            if container.has_flag("vertex") and (container.label.strip() or not container.is_subshape):
                member_ids_by_cell[container].append(cell.id)
    outline_cells = [cell for cell in shapes if cell.id not in node_ids and not cell.style_names & _NON_ROOM_STYLES]
    center_by_id = {key: shape.position for key, shape in diagram.shapes.items() if shape.position is not None}
    center_by_id = {key: position for key, position in center_by_id.items() if key in node_ids or key in caption_ids}
    for cell, keys in find_enclosed({cell: cell.box.outline for cell in outline_cells}, center_by_id).items():
        if cell in member_ids_by_cell or len(node_ids.intersection(keys)) > 1:
            member_ids_by_cell[cell] = list(dict.fromkeys([*member_ids_by_cell[cell], *keys]))
    groups = []
    for cell in sorted(member_ids_by_cell, key=_get_nesting_sort_key):
        # An unlabeled group that contains one node is that node's artwork.
        if (
            cell.label.strip()
            or "group" not in cell.style_names
            or len(node_ids.intersection(member_ids_by_cell[cell])) > 1
        ):
            groups.append(ShapeGroup(cell.label, member_ids_by_cell[cell], cell.id))
    return groups


def _get_nesting_sort_key(cell: DrawioCell) -> tuple[int, float]:
    size = cell.geometry.get_point("width", "height")
    return -len(cell.ancestors), abs(size.real * size.imag)


def _add_groups(diagram: Diagram, shapes: list[DrawioCell], connected_ids: set[str | None]) -> None:
    node_ids = {cell.id for cell in shapes if cell.id in connected_ids}
    caption_ids = {cell.id for cell in shapes if "text" in cell.style_names} - node_ids
    diagram.groups = _find_groups(shapes, node_ids, caption_ids, diagram)
    for group in diagram.groups:
        if group.key in diagram.shapes:
            diagram.shapes[group.key] = replace(diagram.shapes[group.key], is_group=True)
    label_groups_from_captions(diagram, node_ids, caption_ids)


def read_drawio(model: XmlElement, log: ImportLog) -> Diagram:
    cells_by_id = read_cells(model)
    log.warn_about(
        "left out what is hidden",
        [quote_label(cell.label or cell.id) for cell in cells_by_id.values() if cell.xml.get("visible") == "0"],
    )
    visible_cells = [cell for cell in cells_by_id.values() if not cell.is_hidden]
    children_by_id = defaultdict(list)
    for cell in visible_cells:
        if cell.has_flag("vertex"):
            children_by_id[cell.xml.get("parent")].append(cell)
    shapes = [
        cell
        for cell in visible_cells
        if cell.has_flag("vertex")
        and not cell.is_subshape
        and not any(other.has_flag("edge") for other in cell.ancestors)
    ]
    edges = [cell for cell in visible_cells if cell.has_flag("edge")]
    endpoints = _resolve_edges(edges, shapes, cells_by_id)
    connectors = [_make_connector(edge, pair, children_by_id[edge.id]) for edge, pair in zip(edges, endpoints)]
    connected_ids = {end for pair in endpoints for end in pair}
    rows_by_id = defaultdict(list)
    for cell in visible_cells:
        if cell.is_subshape:
            rows_by_id[cell.owner.id].append(cell.label)
    consumed_ids = _attach_labels(shapes, children_by_id, connected_ids)
    diagram = Diagram(connectors=connectors)
    for cell in shapes:
        if cell.id not in consumed_ids:
            is_group = any(not child.is_subshape for child in children_by_id[cell.id])
            role = cell.data.get("role", "")
            diagram.shapes[cell.id] = DiagramShape(
                cell.xml.location, cell.label, "", cell.center, role, is_group, cell.data, tuple(rows_by_id[cell.id])
            )
    _add_groups(diagram, [cell for cell in shapes if cell.id not in consumed_ids], connected_ids)
    return diagram

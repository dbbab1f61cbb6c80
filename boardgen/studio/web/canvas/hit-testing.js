// Finds the objects at a canvas position, and snaps new or dragged nodes into alignment with the others.

import { areAdjacentHexes, getEdgeSegment } from "./edges.js";
import { findMinimum, getDistance, getDistanceToSegment, interpolate } from "./geometry.js";

/** @typedef {import("./view.js").CanvasView} CanvasView */

const HIT_TOLERANCE_PIXELS = 7;

/** @type {(edge: CanvasEdge) => Endpoints} */
export const getEndpoints = (edge) => [edge.from, edge.to];

/** @type {(canvas: CanvasData, endpoints: Endpoints) => CanvasEdge | undefined} */
export const findEdge = (canvas, endpoints) =>
  canvas.paths.find((edge) => getEndpoints(edge).every((end) => endpoints.includes(end)));

/** @type {(canvas: CanvasData, view: CanvasView, position: Point, isShiftPressed?: boolean) => Hit} */
export function hitTest(canvas, view, position, isShiftPressed = false) {
  const tolerance = Math.max(4, HIT_TOLERANCE_PIXELS * view.unitsPerPixel);
  const getNodeDistance = (/** @type {{ name: string }} */ { name }) => getDistance(position, view.getPosition(name));
  const getEdgeDistance = (/** @type {CanvasEdge} */ { from, to }) =>
    getDistanceToSegment(position, ...getEdgeSegment(canvas, view.getPosition(from), view.getPosition(to)));
  const edge = findMinimum(canvas.paths, getEdgeDistance, tolerance);
  if (!canvas.hexagon) {
    const node = findMinimum(canvas.nodes, getNodeDistance, Math.max(canvas.radius + 1, tolerance));
    const room = view.roomShapes.find(({ shape }) => shape.isPointInFill(new DOMPoint(...position)))?.room;
    return { position, isShiftPressed, node, edge: node ? undefined : edge, room };
  }
  const cell = findMinimum(canvas.cells, getNodeDistance, 1.16 * canvas.radius);
  const node = canvas.nodes.find(({ name }) => name === cell?.name);
  if (!node) return { position, isShiftPressed, cell, edge };
  const neighbors = canvas.nodes.filter(
    (neighbor) => neighbor !== node && areAdjacentHexes(canvas, node.at, neighbor.at),
  );
  const neighbor = findMinimum(neighbors, getNodeDistance, 2.05 * canvas.radius);
  /** @type {Hit["side"]} */
  const side = neighbor && {
    endpoints: [node.name, neighbor.name],
    isNear: getDistance(position, interpolate(node.at, neighbor.at)) < 0.4 * canvas.radius,
  };
  // An edge to a distant hex crosses the centers of other hexes, which must remain easy to select.
  const isNearCenter = getNodeDistance(node) < 0.4 * canvas.radius;
  return { position, isShiftPressed, cell, node, side, edge: isNearCenter ? undefined : edge };
}

/**
 * Snaps each coordinate to that of the nearest other node, if it is within `tolerancePixels`.
 * @type {(view: CanvasView, position: Point, tolerancePixels: number, excludedNames?: string[]) => Point}
 */
export function snapToNodes(view, [x, y], tolerancePixels, excludedNames = []) {
  const otherPositions = [...view.positions]
    .filter(([name]) => !excludedNames.includes(name))
    .map(([, position]) => position);
  const tolerance = tolerancePixels * view.unitsPerPixel;
  return [
    findMinimum(otherPositions, (position) => Math.abs(position[0] - x), tolerance)?.[0] ?? x,
    findMinimum(otherPositions, (position) => Math.abs(position[1] - y), tolerance)?.[1] ?? y,
  ];
}

/** @type {(view: CanvasView, canvas: CanvasData, corner: Point, opposite: Point) => string[]} */
export function findNodesInBox(view, canvas, corner, opposite) {
  const isInside = (/** @type {Point} */ position) =>
    position.every((coordinate, axis) => (coordinate - corner[axis]) * (coordinate - opposite[axis]) <= 0);
  return canvas.nodes.map(({ name }) => name).filter((name) => isInside(view.getPosition(name)));
}

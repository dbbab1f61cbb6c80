// Provides vector and distance functions for canvas coordinates.

/** @type {(a: Point, b: Point) => number} */
export const getDistance = ([x, y], [x2, y2]) => Math.hypot(x2 - x, y2 - y);

/** @type {(a: Point, b: Point, fraction?: number) => Point} */
export const interpolate = ([x, y], [x2, y2], fraction = 0.5) => [x + (x2 - x) * fraction, y + (y2 - y) * fraction];

/** @type {(point: Point, vector: Point, scale?: number) => Point} */
export const translate = ([x, y], [dx, dy], scale = 1) => [x + dx * scale, y + dy * scale];

/** @type {(from: Point, to: Point) => Point} */
export const getOffset = (from, to) => translate(to, from, -1);

/** @type {(from: Point, to: Point) => Point} Returns a unit vector. */
export const getDirection = (from, to) => translate([0, 0], getOffset(from, to), 1 / (getDistance(from, to) || 1));

/** @type {(direction: Point) => Point} */
export const rotateClockwise = ([x, y]) => [-y, x];

/** @type {(a: Point, b: Point) => number} */
export const dotProduct = ([x, y], [x2, y2]) => x * x2 + y * y2;

/** @type {(point: Point, start: Point, end: Point) => number} */
export function getDistanceToSegment(point, start, end) {
  const fraction = dotProduct(getOffset(start, point), getDirection(start, end)) / (getDistance(start, end) || 1);
  return getDistance(point, interpolate(start, end, Math.min(1, Math.max(0, fraction))));
}

/** @param {Point[]} points */
export function getBounds(points) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/**
 * Returns the item with the lowest cost, or undefined if no cost is below `limit`.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} getCost
 */
export function findMinimum(items, getCost, limit = Infinity) {
  let bestItem;
  let bestCost = limit;
  for (const item of items) {
    const cost = getCost(item);
    if (cost >= bestCost) continue;
    bestItem = item;
    bestCost = cost;
  }
  return bestItem;
}

/** @type {Record<string, Point>} */
export const DIRECTION_BY_ARROW_KEY = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Returns the distance to `point` along `direction`, with a penalty for lateral offset, or Infinity if it is behind.
 * @type {(from: Point, direction: Point, point: Point) => number}
 */
export function getDirectionalDistance(from, direction, point) {
  const forwardOffset = dotProduct(getOffset(from, point), direction);
  const lateralOffset = Math.abs(dotProduct(getOffset(from, point), rotateClockwise(direction)));
  return forwardOffset > 1 ? forwardOffset + 2.5 * lateralOffset : Infinity;
}

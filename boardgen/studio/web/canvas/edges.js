// Draws the canvas's edges, hex sides and patrol lanes.

import { appendSvg, drawCircle } from "../overlay.js";
import { getDirection, getDistance, interpolate, rotateClockwise, translate } from "./geometry.js";

/** @typedef {(name: string) => Point} PositionLookup */

const ICON_SIZE = 10;
const LANE_HALF_WIDTH = 3.2;
/** @type {Record<string, string>} */
const DASH_ARRAY_BY_KIND = { vent: "3 2", window: "0.1 3" };
/** @type {Record<string, string>} */
const SIDE_COLOR_BY_KIND = { door: "#b98746", window: "#8cc9e8", vent: "#8d94a0", stairs: "#8d94a0", open: "#f3c969" };

/** @type {(parent: Element, from: Point, to: Point, attributes: Attributes) => SVGElement} */
export const drawLine = (parent, [x1, y1], [x2, y2], attributes) =>
  appendSvg(parent, "line", { x1, y1, x2, y2, ...attributes });

/** @type {(parent: Element, name: string, position: Point, size: number) => SVGElement} */
export function drawIcon(parent, name, [x, y], size) {
  const href = `/icons/${name}.svg`;
  return appendSvg(parent, "image", { href, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

/** @type {(parent: Element, position: Point, direction: Point, size: number, attributes: Attributes) => SVGElement} */
function drawArrowhead(parent, position, direction, size, attributes) {
  const tail = translate(position, direction, -size / 2);
  const points = [
    translate(tail, rotateClockwise(direction), size),
    translate(position, direction, size),
    translate(tail, rotateClockwise(direction), -size),
  ];
  return appendSvg(parent, "polygon", { points: points.join(" "), ...attributes });
}

/**
 * Returns whether `from` and `to` are the centers of two hexes that share a side.
 * @type {(canvas: CanvasData, from: Point, to: Point) => boolean}
 */
export const areAdjacentHexes = (canvas, from, to) =>
  Boolean(canvas.hexagon) && getDistance(from, to) < 2.2 * canvas.radius;

/**
 * Returns the segment that represents an edge. Between adjacent hexes, that is their shared side.
 * @type {(canvas: CanvasData, from: Point, to: Point) => [Point, Point]}
 */
export function getEdgeSegment(canvas, from, to) {
  if (!areAdjacentHexes(canvas, from, to)) return [from, to];
  const normal = rotateClockwise(getDirection(from, to));
  const halfLength = canvas.radius / Math.sqrt(3);
  return [translate(interpolate(from, to), normal, halfLength), translate(interpolate(from, to), normal, -halfLength)];
}

/** @type {(parent: Element, canvas: CanvasData, edge: CanvasEdge, getPosition: PositionLookup) => void} */
export function drawEdge(parent, canvas, edge, getPosition) {
  const from = getPosition(edge.from);
  const to = getPosition(edge.to);
  const [start, end] = getEdgeSegment(canvas, from, to);
  const group = appendSvg(parent, "g", { class: "path", "data-ends": `${edge.from} ${edge.to}` });
  if (areAdjacentHexes(canvas, from, to)) {
    drawLine(group, start, end, { class: "side", stroke: SIDE_COLOR_BY_KIND[edge.kind] ?? canvas.inks.wall });
  } else {
    const dashArray = DASH_ARRAY_BY_KIND[edge.kind] ?? "none";
    drawLine(group, start, end, { class: "way", stroke: canvas.inks.path, "stroke-dasharray": dashArray });
  }
  const direction = getDirection(start, end);
  if (canvas.floors.some(({ nodes }) => nodes.includes(edge.from) !== nodes.includes(edge.to)))
    group.classList.add("far");
  if (canvas.hexagon && !areAdjacentHexes(canvas, from, to)) {
    group.classList.add("far");
    drawIcon(group, edge.kind, translate(start, direction, canvas.radius / 2), ICON_SIZE);
    drawIcon(group, edge.kind, translate(end, direction, -canvas.radius / 2), ICON_SIZE);
  }
  if (edge.one_way)
    drawArrowhead(group, translate(end, direction, -canvas.radius - 6), direction, 3.6, { class: "one-way" });
  const badges = [
    ...(canvas.hexagon ? [] : ["length"]),
    ...(["open", "wall"].includes(edge.kind) ? [] : [edge.kind]),
    ...(edge.locked ? ["lock"] : []),
  ];
  badges.forEach((badge, index) => {
    const position = translate(interpolate(start, end), direction, (index - (badges.length - 1) / 2) * ICON_SIZE);
    if (badge === "length") {
      drawCircle(group, position, 4.2, { class: "disc" });
      appendSvg(group, "text", { x: position[0], y: position[1], "font-size": 5.2 }, edge.length);
    } else drawIcon(group, badge, position, ICON_SIZE + 1);
  });
}

/**
 * Returns every patrol step, with a lateral offset that separates it from other steps on the same edge.
 * @param {CanvasData} canvas
 */
export function computePatrolLanes(canvas) {
  /** @type {Map<string, { from: string, to: string, patrol: Patrol }[]>} */
  const stepsByEdge = new Map();
  for (const patrol of canvas.patrols.filter(({ kind, nodes }) => kind !== "destination" && nodes.length > 1)) {
    const route = patrol.kind === "loop" ? [...patrol.nodes, patrol.nodes[0]] : patrol.nodes;
    route.slice(1).forEach((to, index) => {
      const key = JSON.stringify([route[index], to].sort());
      stepsByEdge.set(key, [...(stepsByEdge.get(key) ?? []), { from: route[index], to, patrol }]);
    });
  }
  return [...stepsByEdge.values()].flatMap((steps) =>
    steps.map((step, index) => ({
      ...step,
      lateralOffset: (index - (steps.length - 1) / 2) * (step.from < step.to ? 1 : -1),
    })),
  );
}

/** @type {(parent: Element, lane: ReturnType<typeof computePatrolLanes>[number], lookup: PositionLookup) => void} */
export function drawLane(parent, { from, to, patrol, lateralOffset }, getPosition) {
  const direction = getDirection(getPosition(from), getPosition(to));
  const [start, end] = [from, to].map((name) =>
    translate(getPosition(name), rotateClockwise(direction), lateralOffset * 2 * LANE_HALF_WIDTH),
  );
  drawLine(parent, start, end, { class: "lane", stroke: patrol.ink, "stroke-width": 2 * LANE_HALF_WIDTH });
  const style = { fill: patrol.ink, class: "step" };
  drawArrowhead(parent, interpolate(start, end, 0.7), direction, LANE_HALF_WIDTH, style);
  if (patrol.kind === "beat")
    drawArrowhead(parent, interpolate(start, end, 0.3), translate([0, 0], direction, -1), LANE_HALF_WIDTH, style);
}

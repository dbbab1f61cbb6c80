// Draws the canvas's background: hex cells, rooms, and the labels of rooms and floors.

import { appendSvg } from "../overlay.js";
import { findMinimum, getBounds, translate } from "./geometry.js";

const PIT_COLOR = "#7fb2cf";
const LABEL_CHARACTER_WIDTH = 3; // This is an estimate.

/** @type {(canvas: CanvasData, position: Point, scale?: number) => string} */
export const formatHexagonPoints = (canvas, position, scale = 1) =>
  (canvas.hexagon ?? []).map((vertex) => translate(position, vertex, scale)).join(" ");

/** @type {(canvas: CanvasData, terrain: string | null) => string} */
export function getTerrainColor({ inks: colors }, terrain) {
  return { floor: colors.floor, wall: colors.wall, pit: PIT_COLOR }[terrain ?? ""] ?? "transparent";
}

/** @type {(parent: Element, canvas: CanvasData) => void} */
export function drawCells(parent, canvas) {
  const colorByNode = new Map(canvas.rooms.flatMap(({ nodes, ink: color }) => nodes.map((name) => [name, color])));
  for (const { name, at: position, terrain } of canvas.cells) {
    const [x, y] = position;
    const fill = colorByNode.get(name) ?? getTerrainColor(canvas, terrain);
    const style = { class: `cell ${terrain ?? "none"}`, fill, stroke: canvas.outline, "data-node": name };
    appendSvg(parent, "polygon", { points: formatHexagonPoints(canvas, position), ...style });
    if (terrain === "pit") appendSvg(parent, "text", { x, y, class: "code" }, "pit");
    if (terrain !== "floor") continue;
    appendSvg(parent, "text", { x, y: y - 0.72 * canvas.radius, class: "code", fill: canvas.outline }, name);
  }
}

/**
 * Draws the rooms, and returns each with its SVG shape for hit testing.
 * @param {Element} parent
 * @param {CanvasData} canvas
 */
export function drawRooms(parent, canvas) {
  return canvas.rooms.map((room) => {
    const d = room.rings.map((ring) => `M${ring.join("L")}z`).join("");
    const style = { class: room.outdoor ? "room outdoor" : "room", fill: room.ink, stroke: canvas.inks.wall };
    return { room, shape: appendSvg(parent, "path", { d, ...style }) };
  });
}

/**
 * Draws the labels of rooms and floors. A room's label is at its top left corner, where no node tag overlaps it.
 * @type {(parent: Element, canvas: CanvasData, getPosition: (name: string) => Point) => void}
 */
export function drawAreaLabels(parent, canvas, getPosition) {
  for (const { name, nodes, rings } of canvas.rooms) {
    const outline = canvas.hexagon
      ? nodes.map((node) => translate(getPosition(node), [-canvas.radius, 13]))
      : rings.flat();
    const corner = findMinimum(outline, ([x, y]) => 3 * y + x);
    if (!corner) continue;
    const [x, y] = translate(corner, [3, 0]);
    const width = LABEL_CHARACTER_WIDTH * name.length + 5;
    appendSvg(parent, "rect", { x, y: y - 3.6, width, height: 7.2, rx: 1.2, fill: canvas.outline });
    appendSvg(parent, "text", { x: x + width / 2, y, class: "name", fill: canvas.paper }, name);
  }
  for (const { name, nodes } of canvas.floors) {
    const { left, top, right } = getBounds(nodes.map(getPosition));
    const style = { class: "floor-name", fill: canvas.outline };
    appendSvg(parent, "text", { x: (left + right) / 2, y: top - 0.85 * canvas.step, ...style }, name);
  }
}

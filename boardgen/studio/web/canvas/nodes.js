// Draws the canvas's nodes, each with a tag that lists its properties.

import { appendSvg, drawCircle } from "../overlay.js";
import { drawIcon } from "./edges.js";
import { dotProduct, findMinimum, getDirection, translate } from "./geometry.js";

/** @typedef {{ text: string, icon?: string, fill?: string, textColor?: string }} TagRow */

const ROW_HEIGHT = 7.4;
const FONT_SIZE = 4.8;
const CHARACTER_WIDTH = 0.6 * FONT_SIZE; // This is an estimate.
/** @type {Point[]} The directions are in order of preference. */
const TAG_DIRECTIONS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.7, 0.7],
  [-0.7, 0.7],
  [0.7, -0.7],
  [-0.7, -0.7],
];

/** @type {(canvas: CanvasData, node: CanvasNode) => TagRow[]} */
function buildTagRows(canvas, node) {
  /** @type {TagRow[]} */
  const rows = [];
  if (node.label || node.code !== node.name) rows.push({ text: node.label || node.name });
  if (node.role) rows.push({ text: node.role, fill: canvas.outline, textColor: canvas.paper });
  if (node.item) rows.push({ text: node.item, icon: "key" });
  if (node.hide) rows.push({ text: "hide", icon: "hide" });
  if (node.noisy) rows.push({ text: "noisy", icon: "noisy" });
  for (const { letter, watches: watchedNodes } of canvas.cameras) {
    const steps = watchedNodes.flatMap((step, index) => (step.includes(node.name) ? [index + 1] : []));
    if (steps.length)
      rows.push({ text: `${letter}: step ${steps.join(",")}`, icon: "camera", fill: "#f7d4dc", textColor: "#1b1f27" });
  }
  for (const { starts, ink: color, text: textColor } of canvas.patrols) {
    const startsOnNode = starts.filter((start) => start.node === node.name);
    rows.push(...startsOnNode.map(({ number }) => ({ text: `Guard ${number}`, fill: color, textColor })));
  }
  return rows;
}

/** @param {TagRow} row */
const getRowWidth = (row) => row.text.length * CHARACTER_WIDTH + 4 + (row.icon ? ROW_HEIGHT - 1 : 0);

/** @type {(parent: Element, canvas: CanvasData, rows: TagRow[], center: Point) => void} */
function drawTag(parent, canvas, rows, [x, centerY]) {
  rows.forEach((row, index) => {
    const y = centerY + (index - (rows.length - 1) / 2) * ROW_HEIGHT;
    const width = getRowWidth(row);
    const background = { x: x - width / 2, y: y - ROW_HEIGHT / 2 + 0.4, width, height: ROW_HEIGHT - 0.8, rx: 1.6 };
    appendSvg(parent, "rect", { ...background, fill: row.fill ?? canvas.paper, opacity: row.fill ? 1 : 0.8 });
    if (row.icon) drawIcon(parent, row.icon, [x - width / 2 + ROW_HEIGHT / 2, y], ROW_HEIGHT);
    const style = { fill: row.textColor ?? canvas.outline, "font-size": FONT_SIZE };
    appendSvg(parent, "text", { x: x + (row.icon ? ROW_HEIGHT / 2 - 0.5 : 0), y, ...style }, row.text);
  });
}

/**
 * Returns the tag's center, on the side of the node that is farthest from its edges.
 * @type {(canvas: CanvasData, rows: TagRow[], position: Point, neighbors: Point[]) => Point}
 */
function findTagPosition(canvas, rows, position, neighbors) {
  const edgeDirections = neighbors.map((neighbor) => getDirection(position, neighbor));
  const getEdgeAlignment = (/** @type {Point} */ tagDirection) =>
    Math.max(0.3, ...edgeDirections.map((direction) => dotProduct(direction, tagDirection)));
  const tagDirection = findMinimum(TAG_DIRECTIONS, getEdgeAlignment) ?? TAG_DIRECTIONS[0];
  const [signX, signY] = tagDirection.map(Math.sign);
  const anchor = translate(position, tagDirection, canvas.radius + 1.5);
  return translate(anchor, [(signX * Math.max(...rows.map(getRowWidth))) / 2, (signY * rows.length * ROW_HEIGHT) / 2]);
}

/** @type {(parent: Element, canvas: CanvasData, node: CanvasNode, position: Point) => void} */
function drawDisc(parent, { radius, inks: colors, outline }, node, position) {
  drawCircle(parent, position, radius, { fill: colors.node, class: "rim", stroke: outline });
  node.inks.forEach((stroke, index) => {
    const arc = { pathLength: node.inks.length, "stroke-dasharray": `0 ${index} 1 ${node.inks.length}` };
    drawCircle(parent, position, 0.78 * radius, { fill: "none", stroke, "stroke-width": 0.4 * radius, ...arc });
  });
  drawCircle(parent, position, 0.6 * radius, { class: "disc" });
  const [x, y] = position;
  appendSvg(parent, "text", { x, y, "font-size": Math.min(7, 15 / node.code.length) }, node.code);
}

/** @type {(parent: Element, canvas: CanvasData, node: CanvasNode, position: Point, neighbors: Point[]) => void} */
export function drawNode(parent, canvas, node, position, neighbors) {
  const rows = buildTagRows(canvas, node);
  if (canvas.hexagon) {
    for (const fill of node.inks) drawCircle(parent, position, 4.4, { fill });
    drawTag(parent, canvas, rows, position);
    return;
  }
  drawDisc(appendSvg(parent, "g", { class: "node", "data-node": node.name }), canvas, node, position);
  if (rows.length) drawTag(parent, canvas, rows, findTagPosition(canvas, rows, position, neighbors));
}

// Highlights the selection and tool previews on the canvas.

import { appendSvg, drawCircle } from "../overlay.js";
import { formatHexagonPoints } from "./background.js";
import { drawLine, getEdgeSegment } from "./edges.js";
import { getBounds } from "./geometry.js";

/** @typedef {import("./editor.js").CanvasEditor} CanvasEditor */

/** @type {(parent: Element, editor: CanvasEditor, position: Point, attributes?: Attributes) => void} */
export function highlightPosition(parent, { canvas }, position, attributes = {}) {
  const style = { class: "mark", ...attributes };
  if (canvas.hexagon) appendSvg(parent, "polygon", { points: formatHexagonPoints(canvas, position, 0.9), ...style });
  else drawCircle(parent, position, canvas.radius + 3.5, style);
}

/** @type {(parent: Element, editor: CanvasEditor, names: string[], attributes?: Attributes) => void} */
export function highlightNodes(parent, editor, names, attributes) {
  for (const name of new Set(names)) highlightPosition(parent, editor, editor.view.getPosition(name), attributes);
}

/** @type {(parent: Element, editor: CanvasEditor, endpoints: Endpoints) => void} */
export function highlightEdge(parent, { canvas, view }, [from, to]) {
  drawLine(parent, ...getEdgeSegment(canvas, view.getPosition(from), view.getPosition(to)), { class: "mark wide" });
}

/** @type {(parent: Element, corner: Point, opposite: Point) => void} */
export function drawSelectionBox(parent, corner, opposite) {
  const { left, top, right, bottom } = getBounds([corner, opposite]);
  appendSvg(parent, "rect", { x: left, y: top, width: right - left, height: bottom - top, class: "mark box" });
}

/** @param {CanvasEditor} editor */
export function highlightSelection(editor) {
  const { selection, canvas } = editor;
  const layer = editor.view.layers.selection;
  layer.replaceChildren();
  if (selection?.kind === "nodes") highlightNodes(layer, editor, selection.names);
  if (selection?.kind === "edge") highlightEdge(layer, editor, selection.endpoints);
  if (selection?.kind === "patrol" || selection?.kind === "room") {
    const groups = selection.kind === "room" ? canvas.rooms : canvas.patrols;
    highlightNodes(layer, editor, groups.find(({ name }) => name === selection.name)?.nodes ?? []);
  }
  if (selection?.kind === "camera") {
    const watchedNodes = canvas.cameras.find(({ name }) => name === selection.name)?.watches ?? [];
    highlightNodes(layer, editor, watchedNodes.flat(), { class: "mark faint" });
    highlightNodes(layer, editor, watchedNodes[selection.step] ?? [], { class: "mark filmed" });
  }
}

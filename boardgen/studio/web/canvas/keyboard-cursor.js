// Implements keyboard drawing: the arrow keys move a cursor over the canvas, and Enter clicks at the cursor.

import { getElement } from "../dom.js";
import { drawCircle } from "../overlay.js";
import { areAdjacentHexes } from "./edges.js";
import {
  DIRECTION_BY_ARROW_KEY,
  findMinimum,
  getDirectionalDistance,
  getDistance,
  interpolate,
  translate,
} from "./geometry.js";
import { hitTest } from "./hit-testing.js";

/** @typedef {import("./editor.js").CanvasEditor} CanvasEditor */

const NUDGE_FRACTION = 1 / 12; // This is a fraction of `canvas.step`.

/**
 * Returns the positions that the active tool can act on.
 * @type {(editor: CanvasEditor, cursor: Point) => Point[]}
 */
function getCursorTargets({ canvas, view, tool }, cursor) {
  const nodePositions = canvas.nodes.map(({ at: position }) => position);
  const edgeMidpoints = canvas.paths.map(({ from, to }) => interpolate(view.getPosition(from), view.getPosition(to)));
  if (tool.cursorTargets === "cells") return canvas.cells.map(({ at: position }) => position);
  if (tool.cursorTargets === "all") return [...nodePositions, ...edgeMidpoints];
  if (tool.cursorTargets !== "edges") return nodePositions;
  if (!canvas.hexagon) return edgeMidpoints;
  const nearbyPositions = nodePositions.filter((position) => getDistance(position, cursor) < 3 * canvas.step);
  return nearbyPositions.flatMap((position) =>
    nearbyPositions
      .filter((to) => to !== position && areAdjacentHexes(canvas, position, to))
      .map((to) => interpolate(position, to)),
  );
}

/** @type {(editor: CanvasEditor, cursor: Point, direction: Point) => Point} */
function findNextPosition(editor, cursor, direction) {
  const points = getCursorTargets(editor, cursor);
  if (editor.tool.cursorTargets !== "grid")
    return findMinimum(points, (position) => getDirectionalDistance(cursor, direction, position)) ?? cursor;
  const stride = editor.canvas.step / 2;
  const next = translate(cursor, direction, stride);
  const pointsAhead = points.filter((position) => getDirectionalDistance(cursor, direction, position) < Infinity);
  return findMinimum(pointsAhead, (position) => getDistance(position, next), 0.75 * stride) ?? next;
}

/** @param {Hit} hit */
function describeHit({ node, edge, cell, side }) {
  if (edge) return `${edge.kind} path from ${edge.from} to ${edge.to}`;
  if (side?.isNear) return `the side between ${side.endpoints.join(" and ")}`;
  if (node) return [node.name, node.label, node.role, node.item].filter(Boolean).join(", ");
  return cell ? `${cell.name}, ${cell.terrain ?? "no hex"}` : "empty paper";
}

/** @type {(editor: CanvasEditor, direction: Point) => Promise<unknown> | undefined} */
function nudgeSelection(editor, direction) {
  if (editor.selection?.kind !== "nodes" || editor.canvas.hexagon) return;
  const nudgeDistance = NUDGE_FRACTION * editor.canvas.step;
  const positions = editor.selection.names.map((node) => ({
    node,
    at: translate(editor.view.getPosition(node), direction, nudgeDistance),
  }));
  return editor.applyEdit({ edit: "move-nodes", places: positions });
}

/**
 * @param {CanvasEditor} editor
 * @param {HTMLElement} viewport
 */
export function bindKeyboardCursor(editor, viewport) {
  /** @type {Point | null} */
  let cursor = null;
  const layer = editor.view.layers.cursor;

  /** @param {Point} position */
  function moveCursor(position) {
    const hit = hitTest(editor.canvas, editor.view, position);
    cursor = position;
    layer.replaceChildren();
    drawCircle(layer, position, 14, {});
    editor.view.panIntoView(position, editor.canvas.step / 2);
    editor.clearPreview();
    editor.tool.hover?.(hit);
    getElement("spoken").textContent = describeHit(hit);
  }

  function getInitialPosition() {
    const { selection, canvas, view } = editor;
    if (selection?.kind === "nodes") return view.getPosition(selection.names[0]);
    return canvas.nodes[0]?.at ?? translate([0, 0], [1.5, 1.5], canvas.step);
  }

  viewport.addEventListener("keydown", (event) => {
    const direction = DIRECTION_BY_ARROW_KEY[event.key];
    const isClick = event.key === "Enter" || event.key === " ";
    if (!(direction || isClick) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { tool } = editor;
    editor.enqueueGesture(async () => {
      if (direction && event.shiftKey) await nudgeSelection(editor, direction);
      else if (!cursor && event.key === "Enter" && editor.selection?.kind === "room") editor.focusNameField();
      else if (!cursor) moveCursor(getInitialPosition());
      else if (direction) moveCursor(findNextPosition(editor, cursor, direction));
      else await tool.click(hitTest(editor.canvas, editor.view, cursor, event.shiftKey));
    });
  });
  viewport.addEventListener("pointerdown", () => {
    cursor = null;
    layer.replaceChildren();
  });
}

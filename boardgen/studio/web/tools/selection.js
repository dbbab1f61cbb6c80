// Defines the tools that select, move and erase existing objects.

import { getOffset, translate } from "../canvas/geometry.js";
import { drawSelectionBox, highlightEdge, highlightNodes, highlightSelection } from "../canvas/highlights.js";
import { findNodesInBox, getEndpoints, snapToNodes } from "../canvas/hit-testing.js";
import { makePaintToolFactory } from "./painting.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */

const SNAP_PIXELS = 3;

/** @type {(names: string[], name: string) => string[]} */
export const toggleName = (names, name) =>
  names.includes(name) ? names.filter((otherName) => otherName !== name) : [...names, name];

/** @type {(editor: CanvasEditor, hit: Hit) => void} */
export function highlightHit(editor, { node, edge }) {
  if (edge) highlightEdge(editor.view.layers.preview, editor, getEndpoints(edge));
  else if (node) highlightNodes(editor.view.layers.preview, editor, [node.name]);
}

/** @type {(editor: CanvasEditor, corner: Point, onSelect: (names: string[]) => unknown) => Drag} */
export function startBoxDrag(editor, corner, onSelect) {
  const findEnclosedNodes = (/** @type {Point} */ position) =>
    findNodesInBox(editor.view, editor.canvas, corner, position);
  return {
    move({ position }) {
      const layer = editor.clearPreview();
      drawSelectionBox(layer, corner, position);
      highlightNodes(layer, editor, findEnclosedNodes(position));
    },
    drop({ position }) {
      editor.clearPreview();
      return findEnclosedNodes(position).length && onSelect(findEnclosedNodes(position));
    },
  };
}

/** @type {(editor: CanvasEditor, node: CanvasNode, pressPosition: Point) => Drag} */
function startNodeDrag(editor, node, pressPosition) {
  const { selection, view } = editor;
  const names = selection?.kind === "nodes" && selection.names.includes(node.name) ? selection.names : [node.name];
  const startPositions = new Map(names.map((name) => [name, view.getPosition(name)]));
  const start = view.getPosition(node.name);

  /** @param {Point} pointer */
  function computePositions(pointer) {
    const target = snapToNodes(view, translate(start, getOffset(pressPosition, pointer)), SNAP_PIXELS, names);
    const offset = getOffset(start, target);
    return new Map([...startPositions].map(([name, position]) => [name, translate(position, offset)]));
  }

  return {
    move({ position }) {
      editor.clearPreview();
      editor.selection = { kind: "nodes", names };
      view.previewNodePositions(editor.canvas, computePositions(position));
      highlightSelection(editor);
    },
    drop({ position }) {
      const positions = [...computePositions(position)].map(([name, position]) => ({ node: name, at: position }));
      return editor.applyEdit({ edit: "move-nodes", places: positions });
    },
  };
}

/** @type {(editor: CanvasEditor) => Tool} */
export const createSelectTool = (editor) => ({
  cursorTargets: "all",
  getHint: () =>
    editor.canvas.hexagon
      ? "Click a hex, a door or a thin wall to change it. Drag to pan, and scroll to zoom."
      : "Click a node or a path to change it. Drag a node to move it, or the paper to pan.",
  hover: (hit) => highlightHit(editor, hit),
  click({ node, edge, room, isShiftPressed }) {
    const selectedNames = isShiftPressed && editor.selection?.kind === "nodes" ? editor.selection.names : [];
    const names = node ? toggleName(selectedNames, node.name) : [];
    if (edge) editor.select({ kind: "edge", endpoints: getEndpoints(edge) });
    else if (names.length) editor.select({ kind: "nodes", names });
    else editor.select(room && !node ? { kind: "room", name: room.name } : null);
  },
  startDrag({ node, position, isShiftPressed }) {
    if (node && !editor.canvas.hexagon) return startNodeDrag(editor, node, position);
    return isShiftPressed
      ? startBoxDrag(editor, position, (names) => editor.select({ kind: "nodes", names }))
      : undefined;
  },
});

/** @type {(editor: CanvasEditor) => Tool} */
export const createEraseTool = (editor) => ({
  cursorTargets: "all",
  getHint: () => `Click a ${editor.canvas.hexagon ? "hex, a door or a thin wall" : "node or a path"} to remove it.`,
  hover: (hit) => highlightHit(editor, hit),
  click({ node, edge, cell }) {
    if (edge) return editor.applyEdit({ edit: "remove-paths", ends: [getEndpoints(edge)] });
    if (cell) return editor.applyEdit({ edit: "paint", hexes: [cell.name], terrain: "none" });
    return node && editor.applyEdit({ edit: "remove-nodes", nodes: [node.name] });
  },
  startDrag: makePaintToolFactory("none", "")(editor).startDrag,
});

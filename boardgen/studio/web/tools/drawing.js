// Defines the tools that draw nodes and edges.

import { drawLine } from "../canvas/edges.js";
import { highlightNodes, highlightPosition } from "../canvas/highlights.js";
import { findEdge, getEndpoints, snapToNodes } from "../canvas/hit-testing.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */

const SNAP_PIXELS = 12;

/** @type {(name: string) => EditorSelection} */
export const makeNodeSelection = (name) => ({ kind: "nodes", names: [name] });

/**
 * Returns the position of the node that was hit, or else the snapped position for a new node.
 * @type {(editor: CanvasEditor, hit: Hit) => Point}
 */
const getTargetPosition = (editor, { node, position }) =>
  node ? editor.view.getPosition(node.name) : snapToNodes(editor.view, position, SNAP_PIXELS);

/** @type {(editor: CanvasEditor, from: Point, to: Point) => unknown} */
export const drawRubberBand = (editor, from, to) => drawLine(editor.view.layers.preview, from, to, { class: "band" });

/** @type {(editor: CanvasEditor) => Tool} */
export const createNodeTool = (editor) => ({
  cursorTargets: "grid",
  getHint: () => "Click the paper to add a node, which is a place where a piece can stand.",
  hover: (hit) => highlightPosition(editor.view.layers.preview, editor, getTargetPosition(editor, hit)),
  click(hit) {
    if (hit.node) return editor.select(makeNodeSelection(hit.node.name));
    return editor.applyEdit({ edit: "add-node", at: getTargetPosition(editor, hit) }, makeNodeSelection);
  },
});

/**
 * Creates the tool that draws a chain of new nodes and edges. The chain ends at an existing node.
 * @type {(editor: CanvasEditor) => Tool}
 */
export function createEdgeTool(editor) {
  /** @type {string[]} */
  let chain = [];
  // After an undo, the chain continues from the last node that still exists.
  const getChainEnd = () => chain.findLast((name) => editor.findNode(name));

  function finish() {
    chain = [];
  }

  /** @type {(start: string | undefined, hit: Hit) => void} */
  function drawPreview(start, hit) {
    highlightPosition(editor.clearPreview(), editor, getTargetPosition(editor, hit));
    if (start) drawRubberBand(editor, editor.view.getPosition(start), getTargetPosition(editor, hit));
  }

  /** @param {EditRequest} change */
  async function addNode(change) {
    const createdName = (await editor.applyEdit(change, makeNodeSelection))?.made;
    if (createdName) chain.push(createdName);
  }

  /** @param {Hit} hit */
  function startChain(hit) {
    chain = hit.node ? [hit.node.name] : [];
    return hit.node
      ? editor.select(makeNodeSelection(hit.node.name))
      : addNode({ edit: "add-node", at: getTargetPosition(editor, hit) });
  }

  /** @type {(from: string, hit: Hit) => unknown} */
  function extendChain(from, hit) {
    if (!hit.node) return addNode({ edit: "add-path", from, at: getTargetPosition(editor, hit) });
    const to = hit.node.name;
    finish();
    if (to === from) return editor.clearPreview();
    if (findEdge(editor.canvas, [from, to])) return startChain(hit);
    return editor.applyEdit({ edit: "add-path", from, to }, () => ({ kind: "edge", endpoints: [from, to] }));
  }

  return {
    cursorTargets: "grid",
    acceptsDoubleClick: true,
    isInProgress: () => Boolean(getChainEnd()),
    finish,
    getHint: () =>
      getChainEnd()
        ? `Click the paper to go on from ${getChainEnd()}, or another node to join it and stop.`
        : "Click the paper to start a line of nodes, or click a node to lead a path from it.",
    hover: (hit) => drawPreview(getChainEnd(), hit),
    click(hit) {
      const from = getChainEnd();
      if (from) return extendChain(from, hit);
      return hit.edge ? editor.select({ kind: "edge", endpoints: getEndpoints(hit.edge) }) : startChain(hit);
    },
    startDrag({ node }) {
      if (!node) return;
      return {
        move: (hit) => drawPreview(node.name, hit),
        async drop(hit) {
          await extendChain(node.name, hit);
          finish();
        },
      };
    },
  };
}

/**
 * Returns a factory for the tool that connects two hexes, which need not be adjacent, with an edge of `kind`.
 * @type {(kind: string) => (editor: CanvasEditor) => Tool}
 */
export const makePassageToolFactory = (kind) => (editor) => {
  /** @type {string | null} */
  let from = null;
  return {
    cursorTargets: "nodes",
    isInProgress: () => Boolean(editor.findNode(from)),
    finish() {
      from = null;
    },
    getHint: () => `Click the hex at ${from ? "the other" : "one"} end of the ${kind}. The two need not touch.`,
    hover({ node }) {
      if (node) highlightNodes(editor.view.layers.preview, editor, [node.name]);
      if (node && from) drawRubberBand(editor, editor.view.getPosition(from), node.at);
    },
    click({ node }) {
      if (!node) return;
      const start = from;
      from = start ? null : node.name;
      if (!start || start === node.name) return editor.select(makeNodeSelection(node.name));
      return editor.editEdge([start, node.name], { edit: "set-path", key: "kind", value: kind });
    },
  };
};

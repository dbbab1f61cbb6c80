// Defines the tools that toggle one property of a node or an edge.

import { highlightEdge, highlightNodes } from "../canvas/highlights.js";
import { findEdge, getEndpoints } from "../canvas/hit-testing.js";
import { showToast } from "../dom.js";
import { makeNodeSelection } from "./drawing.js";
import { startWallStroke } from "./painting.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */

/** @type {(editor: CanvasEditor, hit: Hit) => void} */
export function highlightHitNode(editor, { node }) {
  if (node) highlightNodes(editor.view.layers.preview, editor, [node.name]);
}

/** @type {(description: string, buildEdit: (node: CanvasNode) => EditRequest) => (editor: CanvasEditor) => Tool} */
const makeNodeToggle = (description, buildEdit) => (editor) => ({
  cursorTargets: "nodes",
  getHint: () => `Click a ${editor.nodeNoun}. ${description}`,
  hover: (hit) => highlightHitNode(editor, hit),
  click({ node }) {
    if (!node) return showToast(`That goes on a ${editor.canvas.hexagon ? "floor hex" : "node"}.`);
    return editor.applyEdit({ ...buildEdit(node), name: node.name }, () => makeNodeSelection(node.name));
  },
});

/** @type {(role: string, description: string) => (editor: CanvasEditor) => Tool} */
export const makeRoleToggle = (role, description) =>
  makeNodeToggle(description, (node) => ({
    edit: "set-node",
    key: "role",
    value: node.role_key === role ? null : role,
  }));

/** @type {(key: "hide" | "noisy", description: string) => (editor: CanvasEditor) => Tool} */
export const makeFeatureToggle = (key, description) =>
  makeNodeToggle(description, (node) => ({ edit: "set-node", key, value: !node[key] }));

export const createKeyTool = makeNodeToggle(
  "The player picks up the key there, and can then pass its locks.",
  (node) => (node.item ? { edit: "set-node", key: "item", value: null } : { edit: "put-key" }),
);

/** @type {(description: string, buildEdit: (edge?: CanvasEdge) => EditRequest) => (editor: CanvasEditor) => Tool} */
const makeEdgeToggle = (description, buildEdit) => (editor) => {
  const targetNoun = editor.canvas.hexagon ? "the side between two hexes" : "a path";
  /** @param {Hit} hit */
  const getHitEndpoints = ({ edge, side }) => (edge ? getEndpoints(edge) : side?.endpoints);
  return {
    cursorTargets: "edges",
    getHint: () => `Click ${targetNoun}. ${description}`,
    hover(hit) {
      const endpoints = getHitEndpoints(hit);
      if (endpoints) highlightEdge(editor.view.layers.preview, editor, endpoints);
    },
    click(hit) {
      const endpoints = getHitEndpoints(hit);
      if (!endpoints) return showToast(`That goes on ${targetNoun}.`);
      return editor.editEdge(endpoints, buildEdit(findEdge(editor.canvas, endpoints)));
    },
  };
};

/** @type {(kind: string, description: string) => (editor: CanvasEditor) => Tool} */
export const makeEdgeKindToggle = (kind, description) =>
  makeEdgeToggle(description, (edge) => ({
    edit: "set-path",
    key: "kind",
    value: edge?.kind === kind ? "open" : kind,
  }));

export const createLockTool = makeEdgeToggle("The player needs a key to pass a lock, but guards do not.", (edge) =>
  edge?.locked ? { edit: "set-path", key: "locked", value: null } : { edit: "lock-path" },
);

/** @type {(editor: CanvasEditor) => Tool} */
export const createThinWallTool = (editor) => ({
  ...makeEdgeKindToggle("wall", "Drag along the sides for a longer wall.")(editor),
  startDrag: (hit) => hit.node && startWallStroke(editor, hit),
});

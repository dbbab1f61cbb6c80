// Builds the details of selected nodes or of a selected edge.

import { getEndpoints } from "../canvas/hit-testing.js";
import { createButton, createElement } from "../dom.js";
import { formatCount, formatOwner } from "../formatting.js";
import { saveRoom } from "../tools/groups.js";
import { buildChips } from "./chips.js";
import { createCheckboxField, createNumberField, createSelectField, createTextField } from "./fields.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */
/** @typedef {import("./fields.js").Field} Field */

/** @type {Record<string, string>} */
const DESCRIPTION_BY_EDGE_KIND = {
  open: "Everyone passes, and so does sight.",
  door: "Everyone passes, but nobody sees through.",
  stairs: "Everyone passes, but nobody sees through.",
  vent: "Only the player passes.",
  window: "Only sight passes.",
  wall: "Nothing passes.",
};

/**
 * The section of the spec whose keys each edit sets.
 * @typedef {{
 *   "set-node": import("../spec.d.ts").NodeSpec,
 *   "set-path": import("../spec.d.ts").PathSpec,
 *   "set-patrol": import("../spec.d.ts").PatrolSpec,
 *   "set-camera": import("../spec.d.ts").CameraSpec,
 *   "set-room": import("../spec.d.ts").RoomSpec,
 * }} SectionByEdit
 */

/**
 * Returns a function that builds the field for one spec key, which is saved by adding it to `baseEdit`.
 * @template {keyof SectionByEdit} Edit
 * @param {CanvasEditor} editor
 * @param {string} owner
 * @param {EditRequest & { edit: Edit }} baseEdit
 * @returns {(label: string, key: keyof SectionByEdit[Edit]) => Field}
 */
export function makeFieldFactory(editor, owner, baseEdit) {
  return (label, key) => ({ owner, label, save: editor.makeSaveHandler((value) => ({ ...baseEdit, key, value })) });
}

/** @type {(editor: CanvasEditor, kind: string, name: string) => Field} */
export function makeNameField(editor, kind, name) {
  const save = editor.makeSaveHandler((to) => ({ edit: `rename-${kind}`, name, to }));
  return { owner: formatOwner(kind, name), label: "Name", save };
}

/** @type {(editor: CanvasEditor, ...extraButtons: (Node | false)[]) => HTMLElement} */
export const createActionBar = (editor, ...extraButtons) =>
  createElement(
    "p",
    { className: "actions" },
    ...extraButtons,
    createButton("Remove", () => editor.removeSelection(), { title: "Key: Delete" }),
  );

/** @type {(editor: CanvasEditor, node: CanvasNode) => (Node | false)[]} */
export function buildNodeDetails(editor, node) {
  const { name } = node;
  const owner = formatOwner(editor.nodeNoun, name);
  const makeField = makeFieldFactory(editor, owner, { edit: "set-node", name });
  return [
    createElement("h2", {}, owner),
    !editor.canvas.hexagon && createTextField(makeNameField(editor, "node", name), name),
    createTextField(makeField("Label", "label"), node.label, "printed beside it"),
    createSelectField(makeField("Role", "role"), node.role_key, ["start", "goal", "exit", "spawn"], "none"),
    createTextField(makeField("Item", "item"), node.item ?? "", "such as a key"),
    createCheckboxField(makeField("Hiding place", "hide"), node.hide),
    createCheckboxField(makeField("Noisy ground", "noisy"), node.noisy),
    createActionBar(editor),
    createElement("p", { className: "chips" }, ...buildChips(editor, (nodes) => nodes.includes(name))),
  ];
}

/** @type {(editor: CanvasEditor, names: string[]) => (Node | false)[]} */
export const buildMultiNodeDetails = (editor, names) => [
  createElement("h2", {}, editor.canvas.hexagon ? `${names.length} hexes` : formatCount(names.length, "node")),
  createElement("p", {}, names.join(", ")),
  createActionBar(
    editor,
    createButton("Make them a room", () => saveRoom(editor, names)),
  ),
];

/** @type {(editor: CanvasEditor, edge: CanvasEdge) => (Node | false)[]} */
export function buildEdgeDetails(editor, edge) {
  const { hexagon, choices, items, vision } = editor.canvas;
  const endpoints = [getEndpoints(edge)];
  const owner = formatOwner("path", getEndpoints(edge).toSorted().join("–"));
  const makeField = makeFieldFactory(editor, owner, { edit: "set-path", ends: endpoints });
  const lengthDescription = `Any path takes one move. Guards see ${vision} far.`;
  const kinds = hexagon ? [...choices.kinds, "wall"] : choices.kinds;
  return [
    createElement("h2", {}, `${hexagon ? "Between" : "Path"} ${edge.from} ${edge.one_way ? "→" : "–"} ${edge.to}`),
    !hexagon &&
      createNumberField({ ...makeField("Length", "length"), description: lengthDescription }, edge.length, [1, 99]),
    createSelectField(
      { ...makeField("Kind", "kind"), description: DESCRIPTION_BY_EDGE_KIND[edge.kind] },
      edge.kind,
      kinds,
    ),
    createSelectField(makeField("Locked by", "locked"), edge.locked, items.length ? items : ["key"], "nothing"),
    !hexagon && createCheckboxField(makeField("One way", "one_way"), edge.one_way),
    createActionBar(
      editor,
      edge.one_way && createButton("Turn it round", () => editor.applyEdit({ edit: "reverse-path", ends: endpoints })),
    ),
  ];
}

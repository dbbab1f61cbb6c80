// Renders the details panel: the selection's properties, and an overview of the mission with its to-do list.

import { findEdge } from "../canvas/hit-testing.js";
import { createButton, createElement, getElement, reconcileChildren } from "../dom.js";
import { buildChips } from "./chips.js";
import { buildCameraDetails, buildPatrolDetails, buildRoomDetails } from "./group-details.js";
import { buildEdgeDetails, buildMultiNodeDetails, buildNodeDetails } from "./node-edge-details.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */

const MAX_TODO_ITEMS = 6;

/** @type {(editor: CanvasEditor, selection: EditorSelection) => (Node | false)[] | undefined} */
function buildSelectionDetails(editor, selection) {
  const { canvas } = editor;
  if (selection.kind === "nodes") {
    const node = editor.findNode(selection.names[0]);
    return node && selection.names.length === 1
      ? buildNodeDetails(editor, node)
      : buildMultiNodeDetails(editor, selection.names);
  }
  if (selection.kind === "edge") {
    const edge = findEdge(canvas, selection.endpoints);
    return edge && buildEdgeDetails(editor, edge);
  }
  const isSelected = (/** @type {{ name: string }} */ { name }) => name === selection.name;
  if (selection.kind === "camera") {
    const camera = canvas.cameras.find(isSelected);
    return camera && buildCameraDetails(editor, camera, selection.step);
  }
  const patrol = selection.kind === "patrol" && canvas.patrols.find(isSelected);
  const room = canvas.rooms.find(isSelected);
  return patrol ? buildPatrolDetails(editor, patrol) : room && buildRoomDetails(editor, room);
}

/** @param {CanvasEditor} editor */
function buildOverview(editor) {
  const { to_do: todoItems, patrols } = editor.canvas;
  const todoRows = todoItems.slice(0, MAX_TODO_ITEMS).map(({ words: text, tool }) => {
    const button = createButton(text, () => editor.activateTool(tool));
    return createElement("li", {}, button);
  });
  const chips = buildChips(editor, () => true);
  const canProposePatrols = !patrols.some(({ guards }) => guards) && editor.client.sessionState?.is_whole;
  return [
    todoRows.length > 0 && createElement("h2", {}, "Still to do"),
    todoRows.length > 0 && createElement("ol", { className: "to-do" }, ...todoRows),
    canProposePatrols &&
      createButton("Let boardgen propose patrols", () => editor.applyEdit({ edit: "propose-patrols" })),
    chips.length > 0 && createElement("h2", {}, "In this mission"),
    createElement("p", { className: "chips" }, ...chips),
  ];
}

/** @param {CanvasEditor} editor */
export function renderDetails(editor) {
  const details = editor.selection && buildSelectionDetails(editor, editor.selection);
  // A new selection has a new id, so it gets new fields without the text typed for the previous one.
  reconcileChildren(getElement("chosen"), [
    details && createElement("div", { id: `choice-${editor.selectionId}` }, ...details),
  ]);
  reconcileChildren(getElement("overview"), buildOverview(editor));
}

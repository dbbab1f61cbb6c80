// Defines the tools that group nodes into a patrol, a camera's view or a room. Each click is saved.

import { showToast } from "../dom.js";
import { drawRubberBand } from "./drawing.js";
import { startBoxDrag, toggleName } from "./selection.js";
import { highlightHitNode } from "./toggles.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */

/**
 * Creates the patrol tool. If a patrol is selected when it is activated, clicks replace that patrol's route.
 * @type {(editor: CanvasEditor) => Tool}
 */
export function createPatrolTool(editor) {
  let name = editor.selection?.kind === "patrol" ? editor.selection.name : null;
  /** @type {string[]} */
  let clickedNodes = [];
  const getPatrol = () => editor.canvas.patrols.find((patrol) => patrol.name === name);
  // An undo may have removed some of the clicked nodes.
  const getWaypoints = () => clickedNodes.filter((waypoint) => getPatrol()?.nodes.includes(waypoint));

  function finish() {
    name = null;
    clickedNodes = [];
  }

  /** @type {(waypoints: string[], isLoop: boolean) => Promise<void>} */
  async function saveRoute(waypoints, isLoop) {
    const change = { edit: "lay-patrol", name: getPatrol()?.name, stops: waypoints, loop: isLoop };
    const result = await editor.applyEdit(change, (createdName) => ({ kind: "patrol", name: createdName }));
    if (!result) return;
    name = result.made;
    clickedNodes = waypoints;
    if (isLoop) finish();
  }

  return {
    cursorTargets: "nodes",
    acceptsDoubleClick: true,
    isInProgress: () => Boolean(getPatrol()),
    finish,
    getHint() {
      const [first, second] = getWaypoints();
      if (!first) return `Click the ${editor.nodeNoun} where ${getPatrol() ? `the ${name}` : "a new"} guard starts.`;
      if (!second) return `Click where the guard walks next, or choose Done to leave it standing on ${first}.`;
      return `Click on, or click ${first} to close a loop. Done leaves it walking there and back.`;
    },
    hover(hit) {
      const lastWaypoint = getWaypoints().at(-1);
      highlightHitNode(editor, hit);
      if (lastWaypoint) drawRubberBand(editor, editor.view.getPosition(lastWaypoint), hit.node?.at ?? hit.position);
    },
    click({ node }) {
      const waypoints = getWaypoints();
      if (!node) return showToast(`A guard can stand only on a ${editor.canvas.hexagon ? "floor hex" : "node"}.`);
      if (node.name === waypoints.at(-1)) return finish();
      if (node.name === waypoints[0]) return saveRoute(waypoints, true);
      if (waypoints.includes(node.name)) return showToast(`A patrol cannot visit ${node.name} twice.`);
      return saveRoute([...waypoints, node.name], false);
    },
  };
}

/** @type {(editor: CanvasEditor) => Tool} */
export function createCameraTool(editor) {
  const getCameraSelection = () => (editor.selection?.kind === "camera" ? editor.selection : null);
  return {
    cursorTargets: "nodes",
    isInProgress: () => Boolean(getCameraSelection()),
    finish: () => editor.select(null),
    getHint() {
      const camera = getCameraSelection();
      if (!camera) return `Click the ${editor.nodeNoun} that a new camera is to watch.`;
      return `Click what the camera sees at step ${camera.step + 1}. Pick another step in the panel.`;
    },
    hover: (hit) => highlightHitNode(editor, hit),
    click({ node }) {
      const selection = getCameraSelection();
      const camera = editor.canvas.cameras.find(({ name }) => name === selection?.name);
      if (!node) return editor.select(null);
      if (!selection || !camera) {
        return editor.applyEdit({ edit: "add-camera", node: node.name }, (name) => ({ kind: "camera", name, step: 0 }));
      }
      const watchedNodes = camera.watches.map((step, index) =>
        index === selection.step ? toggleName(step, node.name) : step,
      );
      return editor.applyEdit({ edit: "aim-camera", name: camera.name, watches: watchedNodes });
    },
  };
}

/** @type {(editor: CanvasEditor, nodes: string[], name?: string) => Promise<unknown>} */
export const saveRoom = (editor, nodes, name) =>
  editor.applyEdit({ edit: "gather-room", nodes, name }, (createdName) => ({ kind: "room", name: createdName }));

/** @type {(editor: CanvasEditor) => Tool} */
export function createRoomTool(editor) {
  const getSelectedRoom = () =>
    editor.canvas.rooms.find(({ name }) => editor.selection?.kind === "room" && editor.selection.name === name);
  const pluralNoun = editor.canvas.hexagon ? "hexes" : "nodes";
  return {
    cursorTargets: "nodes",
    isInProgress: () => Boolean(getSelectedRoom()),
    finish: () => editor.select(null),
    getHint: () =>
      getSelectedRoom()
        ? `Press Enter to name ${getSelectedRoom()?.name}. Click ${pluralNoun} to put them in or out, or drag a box for another room.`
        : `Drag a box round the ${pluralNoun} of a room, or click them one by one.`,
    hover: (hit) => highlightHitNode(editor, hit),
    click(hit) {
      if (!hit.node) return editor.select(hit.room ? { kind: "room", name: hit.room.name } : null);
      return saveRoom(editor, toggleName(getSelectedRoom()?.nodes ?? [], hit.node.name), getSelectedRoom()?.name);
    },
    startDrag: ({ position }) => startBoxDrag(editor, position, (nodes) => saveRoom(editor, nodes)),
  };
}

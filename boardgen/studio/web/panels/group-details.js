// Builds the details of a selected patrol, camera or room.

import { createButton, createElement, createSwatch } from "../dom.js";
import { formatOwner } from "../formatting.js";
import { createCheckboxField, createNumberField, createSelectField, createTextField } from "./fields.js";
import { createActionBar, makeFieldFactory, makeNameField } from "./node-edge-details.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */

/** @type {(editor: CanvasEditor, patrol: Patrol) => (Node | false)[]} */
export function buildPatrolDetails(editor, patrol) {
  const { name, nodes } = patrol;
  const { choices, patrols, vision } = editor.canvas;
  const isMoving = nodes.length > 1;
  const isLoop = patrol.kind === "loop";
  /** @type {(waypoints: string[], isLoop: boolean) => EditRequest} */
  const makeRouteChange = (waypoints, isLoop) => ({ edit: "lay-patrol", name, stops: waypoints, loop: isLoop });
  const owner = formatOwner("patrol", name);
  const makeField = makeFieldFactory(editor, owner, { edit: "set-patrol", name });
  const saveSpeed = editor.makeSaveHandler((isFast) => ({
    edit: "set-patrol",
    name,
    key: "speed",
    value: isFast ? 2 : null,
  }));
  const saveLoop = editor.makeSaveHandler((isChecked) => makeRouteChange(nodes, Boolean(isChecked)));
  const saveStart = editor.makeSaveHandler((start) =>
    makeRouteChange([...nodes, ...nodes].splice(nodes.indexOf(String(start)), nodes.length), true),
  );
  const availableColors = choices.colors.filter(
    (color) => color === name || !patrols.some((other) => other.name === color),
  );
  const routeDescription = isLoop ? "round and round" : "there and back";
  const reversedRoute = isLoop ? [nodes[0], ...nodes.slice(1).reverse()] : nodes.toReversed();
  return [
    createElement("h2", {}, createSwatch(patrol.ink), `The ${name} patrol`),
    createElement("p", {}, isMoving ? `${nodes.join(" → ")}, ${routeDescription}` : `It stands on ${nodes[0]}.`),
    createSelectField({ ...makeNameField(editor, "patrol", name), label: "Colour" }, name, availableColors),
    createNumberField(makeField("Guards", "guards"), patrol.guards, [1]),
    createNumberField(makeField("Sees", "vision"), patrol.vision, [0], vision),
    createCheckboxField({ owner, label: "Fast, like a dog", save: saveSpeed }, patrol.speed > 1),
    isMoving && createCheckboxField({ owner, label: "Walks a loop", save: saveLoop }, isLoop),
    isMoving && isLoop && createSelectField({ owner, label: "Starts on", save: saveStart }, nodes[0], nodes),
    createActionBar(
      editor,
      createButton("Lay it anew", () => editor.activateTool("patrol", { kind: "patrol", name })),
      isMoving && createButton("Turn it round", () => editor.applyEdit(makeRouteChange(reversedRoute, isLoop))),
    ),
  ];
}

/** @type {(editor: CanvasEditor, camera: Camera, step: number) => (Node | false)[]} */
export function buildCameraDetails(editor, { name, letter, watches: watchedNodes, off_with: disabledBy }, step) {
  /** @type {(step: number) => EditorSelection} */
  const makeStepSelection = (step) => ({ kind: "camera", name, step });
  /** @type {(steps: string[][], step: number) => Promise<unknown>} */
  const saveSteps = (steps, step) =>
    editor.applyEdit({ edit: "aim-camera", name, watches: steps }, () => makeStepSelection(step));
  const rows = watchedNodes.map((nodes, index) =>
    createElement(
      "li",
      {},
      createButton(
        `Step ${index + 1}: ${nodes.join(", ") || "nothing"}`,
        () => editor.activateTool("camera", makeStepSelection(index)),
        { ariaPressed: String(index === step && editor.toolName === "camera") },
      ),
      createButton("×", () => saveSteps(watchedNodes.toSpliced(index, 1), 0), {
        ariaLabel: `Remove step ${index + 1}`,
      }),
    ),
  );
  const makeField = makeFieldFactory(editor, formatOwner("camera", name), { edit: "set-camera", name });
  return [
    createElement("h2", {}, `Camera ${letter}`),
    createTextField(makeNameField(editor, "camera", name), name),
    createSelectField(makeField("Switched off by", "off_with"), disabledBy, editor.canvas.items, "nothing"),
    createElement("ol", { className: "steps" }, ...rows),
    createElement(
      "small",
      {},
      `It turns one step a round. Pick a step, and then click what it sees. To let the player by, leave a ${editor.nodeNoun} out of two steps in a row.`,
    ),
    createActionBar(
      editor,
      createButton("Add a step", () => saveSteps([...watchedNodes, []], watchedNodes.length)),
    ),
  ];
}

/** @type {(editor: CanvasEditor, room: Room) => (Node | false)[]} */
export function buildRoomDetails(editor, { name, nodes, outdoor, ground }) {
  const makeField = makeFieldFactory(editor, formatOwner("room", name), { edit: "set-room", name });
  return [
    createElement("h2", {}, name),
    createElement("p", {}, nodes.join(", ")),
    createTextField(makeNameField(editor, "room", name), name),
    createCheckboxField(makeField("Outdoors", "outdoor"), outdoor),
    createSelectField(makeField("Ground", "ground"), ground, editor.canvas.choices.grounds, "by the theme"),
    createActionBar(
      editor,
      createButton("Change what is in it", () => editor.activateTool("room", { kind: "room", name })),
    ),
  ];
}

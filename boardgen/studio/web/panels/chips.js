// Builds the buttons that select the mission's patrols, cameras and rooms.

import { createElement, createSwatch } from "../dom.js";

/**
 * @param {import("../canvas/editor.js").CanvasEditor} editor
 * @param {(nodes: string[]) => boolean} shouldInclude
 */
export function buildChips(editor, shouldInclude) {
  const { patrols, cameras, rooms } = editor.canvas;
  const createIcon = (/** @type {string} */ src) => createElement("img", { src, alt: "" });
  /** @type {(selection: EditorSelection, icon: Node, text: string) => HTMLElement} */
  const createChip = (selection, icon, text) =>
    createElement("button", { onclick: () => editor.activateTool("select", selection) }, icon, text);
  return [
    ...patrols
      .filter(({ guards, nodes }) => guards && shouldInclude(nodes))
      .map(({ name, ink: color }) => createChip({ kind: "patrol", name }, createSwatch(color), `${name} patrol`)),
    ...cameras
      .filter(({ watches: watchedNodes }) => shouldInclude(watchedNodes.flat()))
      .map(({ name }) =>
        createChip({ kind: "camera", name, step: 0 }, createIcon("/icons/camera.svg"), `${name} camera`),
      ),
    ...rooms
      .filter(({ nodes }) => shouldInclude(nodes))
      .map(({ name }) => createChip({ kind: "room", name }, createIcon("/page/tools/icons.svg#room"), name)),
  ];
}

// Renders the playtest panel, which shows simulation results, suggested changes and the build's warnings.

import { highlightNodes } from "../canvas/highlights.js";
import { createButton, createElement, getElement, reconcileChildren } from "../dom.js";
import { formatServerMessage } from "../formatting.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */
/** @typedef {import("../api-client.js").ApiClient} ApiClient */

const DIFFICULTIES = ["easy", "normal", "hard"];

/**
 * Creates a button with the element's name, which highlights its nodes on the canvas.
 * @type {(editor: CanvasEditor, element: MissionElement) => HTMLElement}
 */
export function createHighlightButton(editor, { name, nodes }) {
  const layer = editor.view.layers.hover;
  const onpointerleave = () => layer.replaceChildren();
  const onpointerenter = () => {
    onpointerleave();
    highlightNodes(layer, editor, nodes);
  };
  return createButton(name, onpointerenter, { className: "link", onpointerenter, onpointerleave });
}

/**
 * Creates an Apply button. It sends the displayed version, so that it never applies advice for another version.
 * @type {(client: ApiClient, changeIndex: number) => HTMLElement}
 */
export function createApplyButton(client, changeIndex) {
  const version = client.sessionState?.version;
  return createButton("Apply", () => client.sendEdit("/apply", { number: changeIndex, version }), {
    className: "main",
  });
}

/** @type {(client: ApiClient, advice: Advice) => Node[]} */
function buildAdviceRows(client, { is_working, headline, detail, changes = [] }) {
  if (is_working) return [createElement("p", { className: "working" }, "Model players are trying it…")];
  const rows = changes.map(({ change, effect, can_apply }, index) =>
    createElement(
      "div",
      { className: "advice" },
      createElement("b", {}, change),
      createElement("p", {}, effect),
      can_apply && createApplyButton(client, index),
    ),
  );
  return [createElement("p", {}, createElement("b", {}, headline), " ", detail), ...rows];
}

/** @type {(editor: CanvasEditor, title: string, elements: MissionElement[]) => (Node | false)[]} */
function buildElementList(editor, title, elements) {
  const rows = elements.map((element) => createElement("li", {}, createHighlightButton(editor, element)));
  return rows.length ? [createElement("h2", {}, title), createElement("ul", {}, ...rows)] : [];
}

/** @type {(editor: CanvasEditor, sessionState: SessionState) => (Node | false)[]} */
function buildPlaytestRows(editor, { proof, advice }) {
  const { client } = editor;
  const isCurrent = client.isCurrent;
  const interest = isCurrent ? proof?.interest : undefined;
  const redundant = interest?.parts.filter(({ matters }) => matters === false) ?? [];
  const relevant = interest?.parts.filter(({ matters }) => matters) ?? [];
  const disabled = !proof || proof.standing === "no aim" || !editor.canvas.guards.length;
  /** @type {(text: string, target?: string) => HTMLElement} */
  const createAdviceButton = (text, target) =>
    createButton(text, () => client.sendEdit("/advise", { target }), { disabled });
  return [
    createElement("h2", {}, "Playtest"),
    createElement(
      "p",
      {},
      "Two model players try the mission. boardgen looks for changes that give it an unseen win, and leave it neither trivial nor hopeless.",
    ),
    createElement(
      "p",
      { className: "actions" },
      createAdviceButton("How does it play?"),
      ...DIFFICULTIES.map((difficulty) => createAdviceButton(`Aim for ${difficulty}`, difficulty)),
    ),
    createElement("div", { role: "status" }, ...(advice && isCurrent ? buildAdviceRows(client, advice) : [])),
    Boolean(interest?.dull) && createElement("p", {}, `It may be dull: ${interest?.dull}.`),
    ...buildElementList(editor, "Makes no difference to the shortest win", redundant),
    ...buildElementList(editor, "Makes a difference", relevant),
  ];
}

/** @type {(editor: CanvasEditor, sessionState: SessionState, warnings: string[]) => void} */
export function renderPlaytestPanel(editor, sessionState, warnings) {
  getElement("warning-count").textContent = warnings.length ? String(warnings.length) : "";
  reconcileChildren(getElement("checks"), [
    ...(editor.hasCanvas ? buildPlaytestRows(editor, sessionState) : []),
    createElement("h2", {}, "Warnings"),
    warnings.length
      ? createElement(
          "ul",
          { className: "warnings" },
          ...warnings.map((warning) => createElement("li", {}, formatServerMessage(editor.client.spec, warning))),
        )
      : createElement("p", {}, sessionState.is_fresh ? "There are none." : "They come once the kit is built."),
  ]);
}

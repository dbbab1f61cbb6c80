// Binds the global keyboard shortcuts, which are inactive while a text field has focus.

import { DIRECTION_BY_ARROW_KEY } from "./canvas/geometry.js";
import { getElement, hasUnsavedText, isTextInput, showToast } from "./dom.js";
import { drafts } from "./panels/drafts.js";
import { discardDraft } from "./panels/fields.js";
import { getTools } from "./tools/palette.js";

/** @typedef {import("./studio.js").Studio} Studio */
/** @typedef {Record<string, (() => unknown) | undefined>} ActionsByKey */

const makeClickAction = (/** @type {string} */ id) => () => getElement(id).click();

/** @type {(studio: Studio, isShiftPressed: boolean) => ActionsByKey} */
function getControlKeyActions({ tab, editor, game }, isShiftPressed) {
  const getNodeNames = () => editor.canvas.nodes.map(({ name }) => name);
  const redo = tab === "play" ? undefined : makeClickAction("redo");
  return {
    z: isShiftPressed ? redo : tab === "play" ? () => game.undo() : makeClickAction("undo"),
    y: redo,
    s: () => showToast("Each edit is saved as you make it."),
    a:
      tab === "draw" && editor.hasCanvas && !isTextInput(document.activeElement)
        ? () => editor.activateTool("select", { kind: "nodes", names: getNodeNames() })
        : undefined,
  };
}

/** @type {(studio: Studio) => ActionsByKey} */
function getToolActions({ editor }) {
  /** @param {string} name */
  function activateTool(name) {
    editor.activateTool(name);
    getElement("sheet").focus({ preventScroll: true });
  }
  return Object.fromEntries(
    getTools(editor.canvas).map(({ key, name }) => [key.toLowerCase(), () => activateTool(name)]),
  );
}

/** @type {(studio: Studio) => ActionsByKey} */
function getDrawActions(studio) {
  const { editor, replaySlider } = studio;
  const makeQueuedAction = (/** @type {() => unknown} */ action) => () => editor.enqueueGesture(action);
  /** @param {number} value */
  const setLength = (value) =>
    editor.selection?.kind === "edge" &&
    editor.applyEdit({ edit: "set-path", ends: [editor.selection.endpoints], key: "length", value });
  return {
    ...getToolActions(studio),
    ...Object.fromEntries(
      [1, 2, 3, 4, 5, 6, 7, 8, 9].map((length) => [length, makeQueuedAction(() => setLength(length))]),
    ),
    delete: makeQueuedAction(() => editor.removeSelection()),
    backspace: makeQueuedAction(() => editor.removeSelection()),
    f2: makeQueuedAction(() => {
      studio.showPanel("details");
      editor.focusNameField();
    }),
    escape: makeQueuedAction(() => {
      replaySlider.close();
      editor.cancel();
    }),
  };
}

/** @type {(studio: Studio) => ActionsByKey} */
const getPlayActions = ({ game }) => ({
  ...Object.fromEntries(
    Object.keys(DIRECTION_BY_ARROW_KEY).map((key) => [key.toLowerCase(), () => game.playInDirection(key)]),
  ),
  w: () => game.playWaitMove(),
  h: () => game.requestHint(),
  t: () => game.toggleThrowing(),
});

/** @type {(studio: Studio, event: KeyboardEvent) => ActionsByKey} */
function getActions(studio, { target, ctrlKey, metaKey, shiftKey, altKey }) {
  if (altKey || document.querySelector("dialog[open]")) return {};
  if (ctrlKey || metaKey) return hasUnsavedText(target) ? {} : getControlKeyActions(studio, shiftKey);
  if (isTextInput(target)) {
    const cancelInput = () => {
      discardDraft(target);
      target.value = target.defaultValue;
      getElement("sheet").focus();
    };
    return { escape: cancelInput };
  }
  const isDrawing = studio.tab === "draw" && studio.editor.hasCanvas;
  // In a closed <select>, a tool's key would otherwise select and save the option that starts with that letter.
  if (target instanceof HTMLSelectElement) return isDrawing ? getToolActions(studio) : {};
  return {
    ...(isDrawing ? getDrawActions(studio) : {}),
    ...(studio.tab === "play" ? getPlayActions(studio) : {}),
    "+": makeClickAction("zoom-in"),
    "=": makeClickAction("zoom-in"),
    "-": makeClickAction("zoom-out"),
    0: makeClickAction("zoom-fit"),
    "?": makeClickAction("show-keys"),
  };
}

/** @param {Studio} studio */
export function bindShortcuts(studio) {
  addEventListener("keydown", (event) => {
    const action = getActions(studio, event)[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener("beforeunload", (event) => {
    if (studio.client.pendingCount || drafts.all.length) event.preventDefault();
  });
  getElement("show-keys").onclick = () => /** @type {HTMLDialogElement} */ (getElement("keys")).showModal();
}

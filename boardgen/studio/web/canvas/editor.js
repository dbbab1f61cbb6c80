// Holds the editor's state: the canvas, the selection and the active tool.

import { getElement } from "../dom.js";
import { formatOwner } from "../formatting.js";
import { renameFieldOwner } from "../panels/fields.js";
import { getTools } from "../tools/palette.js";
import { highlightSelection } from "./highlights.js";
import { findEdge } from "./hit-testing.js";
import { bindKeyboardCursor } from "./keyboard-cursor.js";
import { bindPointerGestures } from "./pointer-gestures.js";
import { CanvasView } from "./view.js";

/** @type {(selection: EditorSelection | null, resolveName: (name: string) => string) => EditorSelection | null} */
function renameSelection(selection, resolveName) {
  if (!selection || selection.kind === "edge") return selection;
  if (selection.kind === "nodes") return { ...selection, names: selection.names.map(resolveName) };
  return { ...selection, name: resolveName(selection.name) };
}

export class CanvasEditor {
  /** @type {CanvasData | null} */
  #canvas = null;
  /** @type {EditorSelection | null} */
  #selection = null;
  /** Increments when the selection changes, but not when the selected object is renamed. */
  selectionId = 0;
  toolName = "select";
  /** @type {Tool} */
  tool = { cursorTargets: "all", getHint: () => "", click: () => {} };
  /** @type {Promise<unknown>} */
  #gestureQueue = Promise.resolve();
  /** @type {{ from: string, to: string }[]} */
  #renames = [];
  #mission = "";
  #onChange;

  /**
   * @param {import("../api-client.js").ApiClient} client
   * @param {() => void} onChange
   */
  constructor(client, onChange) {
    this.client = client;
    this.#onChange = onChange;
    const viewport = getElement("sheet");
    // These listeners are registered before the view's, so that a tool can prevent panning.
    bindPointerGestures(this, viewport);
    this.view = new CanvasView(viewport);
    bindKeyboardCursor(this, viewport);
  }

  get selection() {
    return this.#selection;
  }

  set selection(selection) {
    const getIdentity = (/** @type {EditorSelection | null} */ candidate) => JSON.stringify({ ...candidate, step: 0 });
    if (getIdentity(selection) !== getIdentity(this.#selection)) this.selectionId += 1;
    this.#selection = selection;
  }

  get hasCanvas() {
    return Boolean(this.#canvas);
  }

  get canvas() {
    if (!this.#canvas) throw new Error("the editor has no canvas");
    return this.#canvas;
  }

  get nodeNoun() {
    return this.canvas.hexagon ? "hex" : "node";
  }

  /**
   * @param {CanvasData | null} canvas
   * @param {string} mission
   */
  setCanvas(canvas, mission) {
    const previous = this.#canvas;
    if (canvas === previous) return;
    this.#canvas = canvas;
    const isDifferentMap = !previous || mission !== this.#mission || !previous.hexagon !== !canvas?.hexagon;
    this.#mission = mission;
    if (!canvas || isDifferentMap || !this.#existsOnCanvas(this.selection)) this.selection = null;
    if (!canvas) return this.view.resetScale();
    if (isDifferentMap) this.#createTool(canvas.nodes.length ? "select" : "path");
    this.redraw();
  }

  /** Redraws the canvas from the spec, which discards any drag preview. */
  redraw() {
    this.view.render(this.canvas, this.#mission);
    this.clearPreview();
    highlightSelection(this);
  }

  /** @param {EditorSelection | null} selection */
  #existsOnCanvas(selection) {
    const { canvas } = this;
    if (!selection) return false;
    if (selection.kind === "nodes") return selection.names.every((name) => this.findNode(name));
    if (selection.kind === "edge") return Boolean(findEdge(canvas, selection.endpoints));
    const groups = { patrol: canvas.patrols, room: canvas.rooms, camera: canvas.cameras }[selection.kind];
    return groups.some(({ name }) => name === selection.name);
  }

  /** @param {string | null} name */
  findNode(name) {
    return this.canvas.nodes.find((node) => node.name === name);
  }

  /** @param {EditorSelection | null} selection */
  select(selection) {
    this.selection = selection;
    highlightSelection(this);
    this.#onChange();
  }

  /** @param {string} name */
  #createTool(name) {
    const entry = getTools(this.canvas).find((tool) => tool.name === name);
    if (!entry) return;
    this.toolName = name;
    this.tool = entry.create(this);
  }

  /**
   * @param {string} name
   * @param {EditorSelection | null} selection The selection that the tool starts with.
   */
  activateTool(name, selection = null) {
    this.selection = selection;
    this.#createTool(name);
    this.clearPreview();
    this.select(selection);
  }

  /** Finishes the tool's operation if there is one, else clears the selection, else activates the select tool. */
  cancel() {
    if (this.tool.isInProgress?.()) this.tool.finish?.();
    else if (this.selection) this.select(null);
    else this.activateTool("select");
    this.clearPreview();
  }

  /** Clears and returns the layer on which a tool previews its edit. */
  clearPreview() {
    this.view.layers.preview.replaceChildren();
    return this.view.layers.preview;
  }

  /**
   * Queues `gesture` until earlier edits are saved, because input can arrive faster than the server responds.
   * @param {() => unknown} gesture
   */
  enqueueGesture(gesture) {
    const waitForEdits = () => this.client.waitForPendingEdits();
    this.#gestureQueue = this.#gestureQueue.then(waitForEdits).then(gesture).then(this.#onChange).catch(reportError);
  }

  /**
   * @param {EditRequest} change
   * @param {(createdName: string) => EditorSelection | null} [getNextSelection]
   * @param {(message: string) => void} [onError]
   */
  async applyEdit(change, getNextSelection, onError) {
    // A click immediately after a rename still refers to the old name.
    const knownRenameCount = this.#renames.length;
    const resolveName = (/** @type {string} */ name) =>
      this.#renames.slice(knownRenameCount).reduce((current, { from, to }) => (current === from ? to : current), name);
    const buildBody = () => (typeof change.name === "string" ? { ...change, name: resolveName(change.name) } : change);
    const onSaved = (/** @type {EditResult} */ { made: createdName }) => {
      if (change.edit.startsWith("rename-")) {
        const [kind, from, to] = [change.edit.replace("rename-", ""), String(buildBody().name), createdName ?? ""];
        this.#renames.push({ from, to });
        renameFieldOwner(formatOwner(kind, from), formatOwner(kind, to));
        this.#selection = renameSelection(this.#selection, resolveName);
      } else if (getNextSelection) this.selection = renameSelection(getNextSelection(createdName ?? ""), resolveName);
    };
    const result = await this.client.sendEdit("/edit", buildBody, { onSaved, onError });
    if (!result && this.hasCanvas) this.redraw();
    else if (this.hasCanvas) highlightSelection(this);
    return result;
  }

  /** @type {(endpoints: Endpoints, change: EditRequest) => Promise<unknown>} Edits an edge, and selects it. */
  editEdge(endpoints, change) {
    return this.applyEdit({ ...change, ends: [endpoints] }, () => ({ kind: "edge", endpoints }));
  }

  /**
   * Returns a field's save handler, which applies the edit that `toChange` builds from the field's value.
   * @param {(value: import("../panels/fields.js").FieldValue) => EditRequest} toChange
   * @returns {import("../panels/fields.js").SaveHandler}
   */
  makeSaveHandler(toChange) {
    return (value, onError) => this.applyEdit(toChange(value), undefined, onError);
  }

  /** Focuses the first field of the selection, which is its name if it has one. */
  focusNameField() {
    const field = getElement("chosen").querySelector("input");
    field?.focus({ preventScroll: true });
    field?.select();
  }

  removeSelection() {
    const { selection } = this;
    if (selection?.kind === "edge") return this.applyEdit({ edit: "remove-paths", ends: [selection.endpoints] });
    if (selection?.kind !== "nodes")
      return selection && this.applyEdit({ edit: `remove-${selection.kind}`, name: selection.name });
    if (this.canvas.hexagon) return this.applyEdit({ edit: "paint", hexes: selection.names, terrain: "none" });
    return this.applyEdit({ edit: "remove-nodes", nodes: selection.names });
  }
}

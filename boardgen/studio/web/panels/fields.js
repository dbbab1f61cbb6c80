// Creates the side panel's form fields. Each saves on blur. A rejected value stays visible, with its error.

import {
  createButton,
  createElement,
  getElement,
  hasUnsavedText,
  isTextInput,
  reconcileChildren,
  showToast,
} from "../dom.js";
import { drafts, markUnsaved } from "./drafts.js";

/** @typedef {string | number | boolean | null} FieldValue */
/** @typedef {(value: FieldValue, onError: (message: string) => void) => Promise<unknown>} SaveHandler */
/** @typedef {{ owner: string, label: string, description?: string, save: SaveHandler }} Field */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */
/** @typedef {import("./drafts.js").Draft} Draft */

const getControls = () => /** @type {Control[]} */ ([...document.querySelectorAll("[data-owner]")]);

/**
 * @param {Element} control
 * @returns {control is HTMLInputElement & { type: "checkbox" }}
 */
function isCheckbox(control) {
  return control instanceof HTMLInputElement && control.type === "checkbox";
}

/** @type {(control: Control) => import("./drafts.js").FieldKey} */
const getKey = ({ dataset, ariaLabel }) => ({ owner: dataset.owner ?? "", label: ariaLabel ?? "" });

/** @type {(control: Control) => FieldValue} */
function readValue(control) {
  if (isCheckbox(control)) return control.checked;
  if (control.type !== "number") return control.value;
  return control.value === "" ? null : Number(control.value);
}

/** @param {Control} control */
function recordInput(control) {
  drafts.setText(getKey(control), isCheckbox(control) ? String(control.checked) : control.value);
}

/**
 * Saves the draft of `control`. A rejected draft is resent only if `isRetry`.
 * @type {(field: Field, control: Control, isRetry?: boolean) => Promise<void>}
 */
async function submitDraft({ save }, control, isRetry = false) {
  const draft = drafts.find(getKey(control));
  if (!draft || draft.state === "saving" || (draft.state === "unsaved" && !isRetry)) return;
  if (draft.error) showToast("");
  let error = control.validationMessage;
  const isUnchanged = isTextInput(control) && !hasUnsavedText(control) && !draft.requestCount;
  if (isUnchanged && !error) return drafts.discard(draft);
  drafts.beginSave(draft);
  const onError = (/** @type {string} */ message) => {
    error = message;
  };
  if (!error) await save(readValue(control), onError);
  drafts.finishSave(draft, error);
}

/** @param {Control} control */
export function discardDraft(control) {
  drafts.discard(drafts.find(getKey(control)));
}

/**
 * Reassigns drafts to `newOwner`, including any that are typed before the panel is next rendered.
 * @type {(oldOwner: string, newOwner: string) => void}
 */
export function renameFieldOwner(oldOwner, newOwner) {
  drafts.renameOwner(oldOwner, newOwner);
  for (const { dataset } of getControls()) if (dataset.owner === oldOwner) dataset.owner = newOwner;
}

/** @type {(draft: Draft, ...buttons: HTMLElement[]) => HTMLElement} */
function createDraftError(draft, ...buttons) {
  const message = createElement("p", { role: "alert" }, createElement("b", {}, "Not saved. "), draft.error);
  const discardButton = createButton("Discard", () => drafts.discard(draft));
  const actionBar = createElement("p", { className: "actions" }, ...buttons, discardButton);
  return createElement("div", { className: "draft-error" }, message, actionBar);
}

/**
 * Labels `control` and connects it to its draft, whose value it shows in place of the saved one.
 * @type {(field: Field, control: Control, className?: string) => HTMLElement}
 */
function createField(field, control, className = "") {
  const { owner, label, description } = field;
  const draft = drafts.find(field);
  const id = `field-${label.replaceAll(" ", "-")}`;
  if (draft && isCheckbox(control)) control.checked = draft.text === "true";
  else if (draft) control.value = draft.text;
  control.dataset.owner = owner;
  control.ariaLabel = label;
  control.ariaInvalid = draft?.error ? "true" : null;
  // A redraw copies these handlers to the element that is already on the page, so they use the event's target.
  const getTarget = (/** @type {Event} */ event) => /** @type {Control} */ (event.target);
  control.oninput = (event) => recordInput(getTarget(event));
  control.onchange = (event) => submitDraft(field, getTarget(event));
  control.onblur = (event) => document.hasFocus() && submitDraft(field, getTarget(event));
  control.onkeydown = (event) => {
    const target = getTarget(event);
    if (event.key !== "Enter" || event.isComposing || !isTextInput(target) || target.type === "textarea") return;
    submitDraft(field, target, true);
    // The next key must activate a tool, and not extend the name that was just entered.
    if (getElement("chosen").contains(target)) getElement("sheet").focus({ preventScroll: true });
  };
  const retry = () => {
    const target = /** @type {Control} */ (getElement(id).querySelector("[data-owner]"));
    return submitDraft(field, target, true);
  };
  const children = [createElement("span", {}, label), control, description && createElement("small", {}, description)];
  const errorElement = draft?.error ? createDraftError(draft, createButton("Save", retry)) : null;
  const labelElement = createElement("label", { className: `field ${className}` }, ...children);
  return createElement("div", { id }, labelElement, errorElement);
}

/** Lists the drafts whose field is not in view, so that their text can still be read and copied. */
export function renderHiddenDrafts() {
  const controls = getControls().filter((control) => control.checkVisibility());
  const visibleDrafts = new Set(controls.map((control) => drafts.find(getKey(control))));
  const hiddenDrafts = drafts.all.filter((draft) => !visibleDrafts.has(draft) && draft.state !== "saving");
  for (const draft of hiddenDrafts) markUnsaved(draft);
  getElement("drafts").hidden = !hiddenDrafts.length;
  reconcileChildren(
    getElement("drafts"),
    hiddenDrafts.flatMap((draft) => [
      createElement("h2", {}, `${draft.owner}: ${draft.label}`),
      createElement("pre", {}, draft.text),
      createDraftError(draft),
    ]),
  );
}

/** @type {(field: Field, text: string, placeholder?: string) => HTMLElement} */
export function createTextField(field, text, placeholder = "") {
  return createField(field, createElement("input", { type: "text", defaultValue: text, placeholder }));
}

/** @type {(field: Field, text: string) => HTMLElement} */
export function createTextareaField(field, text) {
  return createField(field, createElement("textarea", { defaultValue: text, rows: 3 }), "tall");
}

/** @type {(field: Field, number: FieldValue, range: [number, number?], defaultValue?: FieldValue) => HTMLElement} */
export function createNumberField(field, number, [min, max], defaultValue = "") {
  const limits = { min: String(min), max: String(max ?? "") };
  const texts = { defaultValue: String(number ?? ""), placeholder: String(defaultValue) };
  return createField(field, createElement("input", { type: "number", ...limits, ...texts }));
}

/** @type {(field: Field, isChecked: boolean) => HTMLElement} */
export function createCheckboxField(field, isChecked) {
  return createField(field, createElement("input", { type: "checkbox", defaultChecked: isChecked }));
}

/**
 * Creates a <select>, adding `selectedValue` if `options` lacks it. `emptyLabel` adds an empty first option.
 * @type {(field: Field, selectedValue: string | null, options: string[], emptyLabel?: string) => HTMLElement}
 */
export function createSelectField(field, selectedValue, options, emptyLabel) {
  const values = new Set([...(emptyLabel ? [""] : []), ...options, selectedValue ?? ""]);
  const draft = drafts.find(field);
  if (draft) values.add(draft.text);
  const optionElements = [...values].map((value) => createElement("option", { value }, value || emptyLabel));
  const select = createElement("select", {}, ...optionElements);
  select.value = selectedValue ?? "";
  return createField(field, select);
}

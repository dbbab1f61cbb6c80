// Creates and updates DOM elements. Strings are always inserted as text, never as markup.

const HANDLER_NAMES = /** @type {const} */ ([
  "onclick",
  "oninput",
  "onchange",
  "onblur",
  "onkeydown",
  "onpointerenter",
  "onpointerleave",
]);
const TOAST_BASE_MS = 4000;
const TOAST_MS_PER_CHARACTER = 50;
let toastTimer = 0;

/** @param {string} id */
export function getElement(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child instanceof Node || typeof child === "string"));
  return element;
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function createButton(text, onclick, properties = {}) {
  return createElement("button", { type: "button", onclick, ...properties }, text);
}

/** @param {string} color */
export function createSwatch(color) {
  const swatch = createElement("i", { className: "swatch" });
  swatch.style.background = color;
  return swatch;
}

/**
 * Sets the children of `parent` to `newChildren`, reusing existing elements where possible. A state update can
 * arrive at any time, and must not replace the field that is being edited or the button that is being pressed.
 * @param {Element} parent
 * @param {(Node | false | null | undefined)[]} newChildren
 */
export function reconcileChildren(parent, newChildren) {
  const children = newChildren.filter((child) => child instanceof Node);
  children.forEach((child, index) => {
    // A child with an id keeps its element, and so its focus, when earlier siblings are added or removed.
    const match = [...parent.childNodes].slice(index).find((node) => getId(node) && getId(node) === getId(child));
    while (match && parent.childNodes[index] !== match) parent.childNodes[index].remove();
    const existing = parent.childNodes[index];
    const isExistingNeededLater =
      existing && getId(existing) && children.slice(index + 1).some((node) => getId(node) === getId(existing));
    if (!existing || isExistingNeededLater) parent.insertBefore(child, existing ?? null);
    else if (existing instanceof HTMLElement && child instanceof HTMLElement && hasSameTagAndId(existing, child)) {
      updateElement(existing, child);
    } else if (!existing.isEqualNode(child)) existing.replaceWith(child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @type {(node: Node) => string} */
const getId = (node) => (node instanceof Element ? node.id : "");

/** @type {(first: HTMLElement, second: HTMLElement) => boolean} */
const hasSameTagAndId = (first, second) => first.tagName === second.tagName && first.id === second.id;

/** @type {(existing: HTMLElement, template: HTMLElement) => void} */
function updateElement(existing, template) {
  const value = template instanceof HTMLSelectElement || isTextInput(template) ? template.value : "";
  for (const name of new Set([...existing.getAttributeNames(), ...template.getAttributeNames()])) {
    const attribute = template.getAttribute(name);
    if (attribute === null) existing.removeAttribute(name);
    else if (attribute !== existing.getAttribute(name)) existing.setAttribute(name, attribute);
  }
  for (const handler of HANDLER_NAMES) Object.assign(existing, { [handler]: template[handler] });
  reconcileChildren(existing, [...template.childNodes]);
  if (existing instanceof HTMLInputElement && template instanceof HTMLInputElement) existing.checked = template.checked;
  if ((existing instanceof HTMLSelectElement || isTextInput(existing)) && existing.value !== value)
    existing.value = value;
}

/**
 * @param {EventTarget | null} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTextInput(element) {
  if (element instanceof HTMLInputElement) return ["text", "number"].includes(element.type);
  return element instanceof HTMLTextAreaElement;
}

/** @param {EventTarget | null} element */
export function hasUnsavedText(element) {
  return isTextInput(element) && element.value !== element.defaultValue;
}

/**
 * @param {string} text
 * @param {...Node} extraNodes
 */
export function showToast(text, ...extraNodes) {
  const element = getElement("toast");
  element.replaceChildren(text, ...extraNodes);
  element.hidden = !text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => showToast(""), TOAST_BASE_MS + TOAST_MS_PER_CHARACTER * text.length);
}

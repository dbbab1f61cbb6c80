// Stores the field values that are not yet saved in the spec. They persist across renders and reloads.

const STORAGE_KEY = "drafts";
const NOT_SUBMITTED = "It was not submitted.";

/**
 * @typedef {object} Draft
 * @property {string} document Identifies the spec and the mission.
 * @property {string} owner The object that the field belongs to, such as "Node A" or "Settings".
 * @property {string} label The field's label.
 * @property {string} text The entered value, which is "true" or "false" for a checkbox.
 * @property {"editing" | "saving" | "unsaved"} state
 * @property {number} requestCount The number of pending save requests.
 * @property {string} error The error of the last save attempt, or "".
 */
/** @typedef {Pick<Draft, "owner" | "label">} FieldKey */

class DraftStore extends EventTarget {
  /** Identifies the spec and the mission that the page shows. */
  document = "";
  /** @type {Draft[]} */
  all = [];

  constructor() {
    super();
    try {
      this.all = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
    } catch {
      // The browser blocks storage, so drafts last only until a reload.
    }
    for (const draft of this.all) markUnsaved(Object.assign(draft, { requestCount: 0 }));
  }

  get unsavedCount() {
    return this.all.filter(({ error }) => error).length;
  }

  /** @param {FieldKey} key */
  find({ owner, label }) {
    return this.all.find((draft) => draft.document === this.document && draft.owner === owner && draft.label === label);
  }

  /** @type {(key: FieldKey, text: string) => void} */
  setText({ owner, label }, text) {
    const draft = this.find({ owner, label });
    if (draft) Object.assign(draft, { text, state: "editing" });
    else this.all.push({ document: this.document, owner, label, text, state: "editing", requestCount: 0, error: "" });
    this.#persist();
  }

  /** @param {Draft} draft */
  beginSave(draft) {
    draft.state = "saving";
    draft.requestCount += 1;
  }

  /**
   * Records the result of saving `draft`. Text that was typed during the request stays a draft.
   * @type {(draft: Draft, error: string) => void}
   */
  finishSave(draft, error) {
    draft.error = error;
    draft.requestCount -= 1;
    if (draft.state === "saving" && !draft.requestCount) {
      if (error) draft.state = "unsaved";
      else this.all = this.all.filter((other) => other !== draft);
    }
    this.#notify();
  }

  /** @param {Draft | undefined} draft */
  discard(draft) {
    this.all = this.all.filter((other) => other !== draft);
    this.#notify();
  }

  /** @type {(oldOwner: string, newOwner: string) => void} */
  renameOwner(oldOwner, newOwner) {
    for (const draft of this.all) {
      if (draft.document === this.document && draft.owner === oldOwner) draft.owner = newOwner;
    }
    this.#persist();
  }

  #notify() {
    this.#persist();
    this.dispatchEvent(new Event("change"));
  }

  #persist() {
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(this.all));
    } catch {
      // Storage is blocked or full. The page still asks before it unloads.
    }
  }
}

/**
 * Marks a draft whose field was removed before it was saved.
 * @param {Draft} draft
 */
export function markUnsaved(draft) {
  draft.state = "unsaved";
  draft.error ||= NOT_SUBMITTED;
}

export const drafts = new DraftStore();

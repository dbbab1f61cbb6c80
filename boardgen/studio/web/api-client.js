// Communicates with the server: long-polls the session state, and sends edits one at a time.

import { showToast } from "./dom.js";
import { formatServerMessage } from "./formatting.js";

/** @typedef {{ onSaved?: (result: EditResult) => void, onError?: (message: string) => void }} EditCallbacks */

const RETRY_DELAY_MS = 1000;
const HTTP_FORBIDDEN = 403;
const STOPPED_MESSAGE = "the studio has stopped";

export class ApiClient {
  /** @type {SessionState | null} */
  sessionState = null;
  /** @type {Spec | null} */
  spec = null;
  mission = "";
  /** The number of edits in flight. Until it is 0, the page's state may be stale. */
  pendingCount = 0;
  isDisconnected = false;
  /** Whether the server rejects this browser's token, as it does after a restart. */
  isUnauthorized = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #pollController = new AbortController();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isCurrent() {
    return !this.pendingCount && !this.isDisconnected && this.sessionState?.mission === this.mission;
  }

  /**
   * @param {string} path
   * @param {Record<string, string | number>} query
   */
  buildUrl(path, query = {}) {
    const parameters = new URLSearchParams(this.mission ? { mission: this.mission } : {});
    for (const [key, value] of Object.entries(query)) parameters.set(key, String(value));
    return parameters.size ? `${path}?${parameters}` : path;
  }

  /**
   * Fetches `url`, and throws an error with the server's message if the request fails.
   * @param {string} url
   * @param {object} [body] If given, the request is a POST.
   */
  async request(url, body) {
    const contentType = body instanceof Blob ? "application/octet-stream" : "application/json";
    const data = body instanceof Blob ? body : JSON.stringify(body);
    const request = body ? { method: "POST", headers: { "Content-Type": contentType }, body: data } : {};
    const response = await fetch(url, request).catch(() => Promise.reject(new Error(STOPPED_MESSAGE)));
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({ error: "the studio failed; its terminal says why" }));
    throw new Error(error);
  }

  /** @type {(url: string, body?: object) => Promise<any>} */
  async requestJson(url, body) {
    return (await this.request(url, body)).json();
  }

  async pollSessionState() {
    for (;;) {
      const { signal } = this.#pollController;
      const knownState = this.sessionState?.mission === this.mission && !this.isDisconnected ? this.sessionState : null;
      const url = this.buildUrl("/news", { known: knownState?.tick ?? 0, version: knownState?.version ?? 0 });
      const response = await fetch(url, { signal }).catch(() => null);
      const sessionState = response?.ok ? await response.json().catch(() => null) : null;
      await this.#queue; // An edit's response is handled first, because it determines the selection.
      if (signal.aborted) continue;
      this.isDisconnected = !sessionState;
      this.isUnauthorized = response?.status === HTTP_FORBIDDEN;
      if (sessionState) this.#applySessionState(sessionState);
      this.#onChange();
      if (!sessionState) await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
    }
  }

  /** Returns a promise that resolves when all queued edits have finished. */
  waitForPendingEdits() {
    return this.#queue;
  }

  /** @param {string} mission */
  switchMission(mission) {
    this.mission = mission;
    this.#pollController.abort();
    this.#pollController = new AbortController();
  }

  /** @param {SessionState} sessionState */
  #applySessionState(sessionState) {
    if (sessionState.tick < (this.sessionState?.tick ?? 0)) return;
    const isSameSpec =
      sessionState.version === this.sessionState?.version && sessionState.mission === this.sessionState.mission;
    if (!isSameSpec && !sessionState.spec) return;
    if (!isSameSpec) this.spec = sessionState.spec ?? null;
    if (sessionState.mission !== this.mission) this.switchMission(sessionState.mission);
    this.sessionState = sessionState;
  }

  /**
   * Sends an edit after the queued ones. If the server rejects it, shows the error and resolves to null.
   * @param {string} path
   * @param {object | (() => object)} body A function is called just before the request is sent.
   * @param {EditCallbacks & { query?: Record<string, string> }} options
   * @returns {Promise<EditResult | null>}
   */
  sendEdit(path, body, { query, onSaved, onError } = {}) {
    this.pendingCount += 1;
    this.#onChange();
    const request = this.#queue.then(async () => {
      const baseRevision = { version: this.sessionState?.version, mission: this.sessionState?.mission };
      const fields = typeof body === "function" ? body() : body;
      const payload = body instanceof Blob ? body : { ...baseRevision, ...fields };
      /** @type {EditResult | null} */
      const result = await this.requestJson(this.buildUrl(path, query), payload).catch((error) => {
        showToast(formatServerMessage(this.spec, `not done: ${error.message}`));
        onError?.(formatServerMessage(this.spec, error.message));
        return null;
      });
      this.pendingCount -= 1;
      if (result) {
        if (result.notes.length) showToast(result.notes.join(" "));
        onSaved?.(result);
        this.#applySessionState(result.news);
      }
      this.#onChange();
      return result;
    });
    this.#queue = request.catch(reportError);
    return request;
  }
}

// The entry point. It connects the page's components, and renders all of them after every state change.

import { ApiClient } from "./api-client.js";
import { CanvasEditor } from "./canvas/editor.js";
import { ReplaySlider } from "./canvas/replay-slider.js";
import { createElement, getElement, reconcileChildren, showToast } from "./dom.js";
import { formatCount } from "./formatting.js";
import { renderDetails } from "./panels/details.js";
import { drafts } from "./panels/drafts.js";
import { renderHiddenDrafts } from "./panels/fields.js";
import { renderGamePanel } from "./panels/game.js";
import { renderPlaytestPanel } from "./panels/playtest.js";
import { renderProblems } from "./panels/problems.js";
import { needsAdvice, renderProofStatus } from "./panels/proof-status.js";
import { renderSettings } from "./panels/settings.js";
import { AnalysisOverlays } from "./preview/analysis-overlays.js";
import { BoardPreview } from "./preview/board.js";
import { bindDownloadLinks, renderDownloadLinks } from "./preview/downloads.js";
import { ImageGallery } from "./preview/image-gallery.js";
import { InteractiveGame } from "./preview/interactive-game.js";
import { bindNodeDragging } from "./preview/node-dragging.js";
import { bindShortcuts } from "./shortcuts.js";
import { bindStartPage, renderStartPage } from "./start-page.js";
import { renderPalette } from "./tools/palette.js";

const TABS = ["draw", "board", "play", "cards", "sheets"];
const PANELS = ["details", "checks", "settings"];
const ADVICE_DEBOUNCE_MS = 700; // Advice is slow to compute, so it is requested only when editing pauses.
const MAX_THUMBNAIL_NODES = 120; // A larger board would block the page, and be too small to read.

export class Studio {
  tab = "draw";
  panel = "details";
  /** @type {KitPreview | null} The last successful build. */
  preview = null;
  #requestedRevision = 0;
  #adviceTimer = 0;
  /** @type {EditorSelection | null} */
  #previousSelection = null;
  #isRendering = false;
  render = () => this.#render();
  client = new ApiClient(this.render);
  editor = new CanvasEditor(this.client, this.render);
  replaySlider = new ReplaySlider(this.editor);
  boardPreview = new BoardPreview(this.client, this.render);
  analysisOverlays = new AnalysisOverlays(this.boardPreview);
  game = new InteractiveGame(this.boardPreview, this.render);
  galleries = { cards: new ImageGallery("cards"), sheets: new ImageGallery("sheets") };

  constructor() {
    const { client, editor, boardPreview } = this;
    const getPanZoom = () => (this.tab === "draw" ? editor.view.panZoom : boardPreview.panZoom);
    /** @param {string} path */
    function stepHistory(path) {
      showToast(""); // A message about the last edit would be stale.
      return client.sendEdit(path, {});
    }
    drafts.addEventListener("change", this.render);
    for (const tab of TABS) getElement(`tab-${tab}`).onclick = () => this.showTab(tab);
    for (const panel of PANELS) getElement(`panel-${panel}`).onclick = () => this.showPanel(panel);
    getElement("small-board").onclick = () => this.showTab("board");
    getElement("undo").onclick = () =>
      editor.enqueueGesture(() => client.sessionState?.can_undo && stepHistory("/undo"));
    getElement("redo").onclick = () =>
      editor.enqueueGesture(() => client.sessionState?.can_redo && stepHistory("/redo"));
    getElement("tool-done").onclick = () => editor.enqueueGesture(() => editor.cancel());
    getElement("zoom-in").onclick = () => getPanZoom().zoomIn();
    getElement("zoom-out").onclick = () => getPanZoom().zoomOut();
    getElement("zoom-fit").onclick = () => (this.tab === "draw" ? editor.view.fit() : boardPreview.panZoom.fit());
    getElement("mission").onchange = ({ target }) =>
      client.switchMission(/** @type {HTMLSelectElement} */ (target).value);
    bindNodeDragging(boardPreview, () => this.tab === "board");
    bindDownloadLinks(client);
    bindStartPage(client);
    bindShortcuts(this);
  }

  /** @param {string} tab */
  showTab(tab) {
    this.tab = tab;
    this.render();
  }

  /** @param {string} panel */
  showPanel(panel) {
    this.panel = panel;
    this.render();
  }

  /** Whether the last successful build matches the current spec. */
  get isPreviewCurrent() {
    const { sessionState, isCurrent } = this.client;
    return Boolean(isCurrent && sessionState?.is_fresh && sessionState.preview === this.preview?.revision);
  }

  get #mapPreview() {
    const { preview, client } = this;
    return preview?.missions.find(({ mission }) => mission === client.mission) ?? preview;
  }

  #render() {
    // Removing a focused field fires its blur handler, which requests a render during this one.
    if (this.#isRendering) return queueMicrotask(this.render);
    this.#isRendering = true;
    try {
      const { sessionState, spec } = this.client;
      if (sessionState && spec) this.#renderSpec(sessionState, spec);
      renderHiddenDrafts();
      this.#renderStatus();
    } finally {
      this.#isRendering = false;
    }
  }

  /** @type {(sessionState: SessionState, spec: Spec) => void} */
  #renderSpec(sessionState, spec) {
    const { client, editor } = this;
    drafts.document = `${sessionState.spec_id} ${sessionState.mission}`;
    editor.setCanvas(spec.sheet, sessionState.mission);
    this.#renderHeader(sessionState, spec);
    getElement("start").hidden = !spec.choices;
    getElement("work").hidden = Boolean(spec.choices);
    if (spec.choices) {
      this.tab = "draw";
      this.preview = null;
      return renderStartPage(client, spec.choices, sessionState.file);
    }
    this.#fetchPreview(sessionState);
    this.#renderTabs(spec);
    renderProblems(sessionState.problems);
    if (editor.hasCanvas) this.#renderEditor(sessionState);
    this.#renderPreviews(sessionState);
    renderPlaytestPanel(editor, sessionState, this.isPreviewCurrent ? (this.preview?.warnings ?? []) : []);
    if (this.panel === "settings" && !client.pendingCount) renderSettings(client, spec);
  }

  #renderStatus() {
    const { sessionState, pendingCount, isDisconnected, isUnauthorized, spec } = this.client;
    const errorCount = sessionState?.problems.length ?? 0;
    let statusText = sessionState && !spec?.choices ? `Saved in ${sessionState.file}` : "";
    if (drafts.unsavedCount) statusText = `${formatCount(drafts.unsavedCount, "field")} not saved`;
    if (errorCount) statusText = formatCount(errorCount, "mistake");
    if (pendingCount) statusText = "Saving…";
    if (isDisconnected) statusText = "Not connected";
    getElement("stopped").hidden = !isDisconnected || isUnauthorized;
    getElement("restarted").hidden = !isUnauthorized;
    if (sessionState || isDisconnected) getElement("status").textContent = statusText;
    const hasError = isDisconnected || (errorCount + drafts.unsavedCount > 0 && !pendingCount);
    getElement("status").classList.toggle("bad", hasError);
    document.body.dataset.version = this.client.isCurrent ? String(sessionState?.version) : "";
    document.body.dataset.fresh = String(this.isPreviewCurrent);
  }

  /** @type {(sessionState: SessionState, spec: Spec) => void} */
  #renderHeader({ can_undo, can_redo, mission }, { title, missions, choices }) {
    document.title = [title, "boardgen studio"].filter(Boolean).join(" · ");
    getElement("title").textContent = title || "boardgen studio";
    getElement("undo").ariaDisabled = String(!can_undo);
    getElement("redo").ariaDisabled = String(!can_redo);
    getElement("downloads").hidden = Boolean(choices);
    getElement("tabs").hidden = Boolean(choices);
    renderDownloadLinks(this.preview?.papers ?? []);
    reconcileChildren(
      getElement("mission"),
      missions.map((entry) => createElement("option", { value: entry.mission }, entry.label)),
    );
    Object.assign(getElement("mission"), { value: this.client.mission || mission, hidden: !missions.length });
  }

  /** @param {SessionState} sessionState */
  async #fetchPreview({ preview: revision, is_fresh }) {
    if (this.client.isDisconnected) this.#requestedRevision = 0;
    if (!revision || revision === this.#requestedRevision || this.client.isDisconnected || (!this.preview && !is_fresh))
      return;
    this.#requestedRevision = revision;
    const buildState = await this.client.requestJson("/state").catch(() => null);
    if (revision !== this.#requestedRevision || !buildState) return;
    this.preview = buildState.game;
    this.render();
  }

  /** @param {Spec} spec */
  #renderTabs({ sheet: canvas }) {
    const hasBoard = Boolean(canvas || this.#mapPreview?.board);
    const tabs = TABS.filter((tab) => (["draw", "play"].includes(tab) ? canvas : tab !== "board" || hasBoard));
    const tab = tabs.includes(this.tab) || !this.preview ? this.tab : tabs[0];
    if (this.editor.selection && this.editor.selection !== this.#previousSelection) this.panel = "details";
    this.#previousSelection = this.editor.selection;
    if (this.panel === "details" && !canvas) this.panel = "settings";
    this.tab = tab;
    document.body.dataset.tab = canvas || tab !== "draw" ? tab : "";
    for (const name of TABS) {
      Object.assign(getElement(`tab-${name}`), { hidden: !tabs.includes(name), ariaPressed: String(name === tab) });
    }
    for (const panel of PANELS) {
      getElement(`panel-${panel}`).ariaPressed = String(panel === this.panel);
      getElement(panel).hidden = panel !== this.panel;
    }
    getElement("panel-details").hidden = !canvas;
    getElement("proof").hidden = !canvas;
  }

  /** @param {SessionState} sessionState */
  #renderEditor(sessionState) {
    const { client, editor } = this;
    renderPalette(editor);
    if (!client.pendingCount) renderDetails(editor);
    renderProofStatus(editor, sessionState);
    const { version, mission, proof } = sessionState;
    this.replaySlider.setReplay(client.isCurrent ? proof?.replay : undefined, `${version} ${mission}`);
    getElement("sheet").classList.toggle("stale", !sessionState.is_whole && sessionState.problems.length > 0);
    clearTimeout(this.#adviceTimer);
    if (client.isCurrent && needsAdvice(proof) && !sessionState.advice && editor.canvas.guards.length) {
      // A failure is ignored, because the next edit retries.
      const requestAdvice = () => client.request("/advise", { version, mission }).catch(() => null);
      this.#adviceTimer = setTimeout(requestAdvice, ADVICE_DEBOUNCE_MS);
    }
  }

  /** @param {SessionState} sessionState */
  #renderPreviews({ is_whole: isComplete, problems }) {
    const { tab, preview, boardPreview, isPreviewCurrent, editor } = this;
    const map = this.#mapPreview;
    let pendingMessage = "Laying out the board…";
    if (!isComplete) pendingMessage = "The map is not finished, so there is no new board yet.";
    if (problems.length) pendingMessage = "The spec has a mistake, so there is no new board.";
    if (map && (tab === "board" || tab === "play")) boardPreview.loadMap(map);
    const isUpToDate = isPreviewCurrent && (boardPreview.rendered?.map === map || !["board", "play"].includes(tab));
    getElement("view").classList.toggle("stale", !isUpToDate && tab !== "draw");
    getElement("stale").textContent = pendingMessage;
    this.analysisOverlays.setBoard(tab === "board" ? boardPreview.rendered : null);
    this.game.setBoard(tab === "play" && isUpToDate ? boardPreview.rendered : null);
    if (tab === "play") renderGamePanel(this.game, isUpToDate ? "" : pendingMessage);
    if (preview && (tab === "cards" || tab === "sheets")) this.galleries[tab].render(preview);
    const thumbnail = getElement("small-board");
    thumbnail.hidden = !map?.board || !editor.hasCanvas || editor.canvas.nodes.length > MAX_THUMBNAIL_NODES;
    thumbnail.classList.toggle("stale", !isPreviewCurrent);
    const src = this.client.buildUrl("/board.svg", { revision: preview?.revision ?? 0 });
    if (isPreviewCurrent && !thumbnail.hidden && getElement("small-picture").getAttribute("src") !== src)
      getElement("small-picture").setAttribute("src", src);
  }
}

new Studio().client.pollSessionState();

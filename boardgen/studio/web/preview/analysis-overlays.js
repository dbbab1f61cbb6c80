// Draws the Board tab's overlays: sight from the hovered node, routes to a patrol, and the heat map.

import { createElement, createSwatch, getElement, reconcileChildren } from "../dom.js";
import { renderHeatScale } from "../overlay.js";
import { getEventNode } from "./board.js";

/** @typedef {import("./board.js").RenderedBoard} RenderedBoard */

const SIGHT_COLOR = "#ff8a00";
const MAX_LISTED_NODES = 14;

export class AnalysisOverlays {
  /** @type {RenderedBoard | null} This is null while another tab is active. */
  #rendered = null;
  /** @type {string | undefined} */
  #hoveredNode;
  #patrolName = "";
  #isHeatMapVisible = false;

  /** @param {import("./board.js").BoardPreview} board */
  constructor({ client, viewport }) {
    this.client = client;
    viewport.addEventListener("pointerover", (event) => this.#showSight(getEventNode(event)));
    viewport.addEventListener("pointerleave", () => this.#showSight());
    getElement("heat").onclick = () => {
      this.#isHeatMapVisible = !this.#isHeatMapVisible;
      this.#showHeatMap();
    };
  }

  /** @param {RenderedBoard | null} rendered */
  setBoard(rendered) {
    const previous = this.#rendered;
    if (rendered === previous) return;
    this.#rendered = rendered;
    for (const layer of previous ? [previous.layers.sight, previous.layers.routes, previous.layers.heat] : [])
      layer.replaceChildren();
    previous?.overlay.dimBoard(0);
    getElement("heat").hidden = !rendered?.board.guards.length;
    this.#showSight();
    this.#showRoutes();
    this.#showHeatMap();
  }

  /** @type {(path: string, query?: Record<string, string>) => Promise<any>} */
  #fetchJson(path, query) {
    return this.client.requestJson(this.client.buildUrl(path, query)).catch(() => null);
  }

  /** @param {string} [node] */
  async #showSight(node) {
    const rendered = this.#rendered;
    if (!rendered) return;
    const { layers, overlay, board, map } = rendered;
    this.#hoveredNode = node;
    layers.sight.replaceChildren();
    const dragHint = map.exact && !board.hexagon ? " Drag it to move it." : "";
    getElement("hint").textContent =
      `Point at a ${board.hexagon ? "hex" : "node"} to see what a guard there sees.${dragHint}`;
    /** @type {VisibleNodes | null} */
    const response = node === undefined ? null : await this.#fetchJson("/sight", { node });
    if (!response || this.#hoveredNode !== node || rendered !== this.#rendered) return;
    layers.sight.replaceChildren();
    for (const name of response.seen) {
      overlay.drawNodeShape(layers.sight, name, 1.4, { fill: SIGHT_COLOR, "fill-opacity": 0.25, class: "seen" });
      overlay.drawRing(layers.sight, name, name === node ? "#1f2430" : SIGHT_COLOR);
    }
    const otherNodes = response.seen.filter((name) => name !== node);
    const seenText =
      otherNodes.length > MAX_LISTED_NODES
        ? `${otherNodes.length} other places`
        : otherNodes.join(", ") || "no other place";
    getElement("hint").textContent = `A guard on ${node} can see ${seenText}.`;
  }

  /** @param {PatrolColor} patrol */
  #createPatrolButton({ name, ink: color }) {
    const onclick = () => {
      this.#patrolName = this.#patrolName === name ? "" : name;
      this.#showRoutes();
    };
    const ariaPressed = String(name === this.#patrolName);
    return createElement("button", { value: name, onclick, ariaPressed }, createSwatch(color), name);
  }

  async #showRoutes() {
    const rendered = this.#rendered;
    if (!rendered) return;
    const { layers, overlay, map } = rendered;
    const patrol = map.colors.find(({ name }) => name === this.#patrolName);
    reconcileChildren(
      getElement("colors"),
      map.colors.map((entry) => this.#createPatrolButton(entry)),
    );
    /** @type {RouteSteps | undefined} */
    const response = patrol && (await this.#fetchJson("/routes", { color: patrol.name }));
    if (rendered !== this.#rendered || (patrol && patrol.name !== this.#patrolName)) return;
    layers.routes.replaceChildren();
    overlay.dimBoard(response ? 0.55 : 0);
    if (!patrol || !response) return;
    for (const { node, distance, line: polyline } of response.routes) {
      if (distance === 0) overlay.drawRing(layers.routes, node, patrol.ink);
      if (polyline.length) overlay.drawArrow(layers.routes, polyline, patrol.ink).dataset.from = node;
    }
  }

  async #showHeatMap() {
    const rendered = this.#rendered;
    if (!rendered) return;
    getElement("heat").ariaPressed = String(this.#isHeatMapVisible);
    /** @type {HeatLayer | null} */
    const heatMap = this.#isHeatMapVisible && rendered.board.guards.length ? await this.#fetchJson("/heat") : null;
    if (rendered !== this.#rendered) return;
    rendered.layers.heat.replaceChildren();
    getElement("heat-scale").replaceChildren();
    if (!this.#isHeatMapVisible || heatMap?.cells.length !== rendered.board.nodes.length) return;
    rendered.overlay.drawHeatMap(rendered.layers.heat, heatMap.cells);
    renderHeatScale(getElement("heat-scale"), [`${heatMap.title}: ${heatMap.scale[0]}`, heatMap.scale[1]]);
  }
}

// Displays the board as it prints, with overlay layers. The Board tab and the Play tab share it.

import { getElement } from "../dom.js";
import { Overlay } from "../overlay.js";
import { PanZoom } from "../panzoom.js";

/**
 * @typedef {object} RenderedBoard
 * @property {MapPreview & Partial<MissionLabel>} map
 * @property {Board} board
 * @property {SVGSVGElement} svg
 * @property {Overlay} overlay
 * @property {Record<"routes" | "heat" | "sight" | "dragged" | "game" | "moves" | "targets", SVGGElement>} layers
 */

/** @param {Event} event */
export const getEventNode = ({ target }) => (target instanceof SVGElement ? target.dataset.node : undefined);

export class BoardPreview {
  /** @type {RenderedBoard | null} */
  rendered = null;
  /** @type {RenderedBoard["map"] | null} */
  #requestedMap = null;
  /** @type {{ node: string, position: Point } | null} The next board is panned to keep this node here. */
  anchor = null;
  viewport = getElement("stage");
  panZoom = new PanZoom(this.viewport);
  #onChange;

  /**
   * @param {import("../api-client.js").ApiClient} client
   * @param {() => void} onChange
   */
  constructor(client, onChange) {
    this.client = client;
    this.#onChange = onChange;
  }

  /** @param {MapPreview & Partial<MissionLabel>} map */
  async loadMap(map) {
    const { board } = map;
    if (map === this.#requestedMap || !board) return;
    this.#requestedMap = map;
    const response = await this.client.request(this.client.buildUrl("/board.svg")).catch(() => null);
    const svgText = await response?.text();
    if (map !== this.#requestedMap || !svgText) return;
    const svg = new DOMParser().parseFromString(svgText, "image/svg+xml").documentElement;
    if (!(svg instanceof SVGSVGElement)) return;
    svg.querySelector("title")?.remove();
    this.viewport.replaceChildren(svg);
    const viewBox = this.panZoom.viewBox ?? this.panZoom.fullViewBox;
    this.panZoom.attach(svg, board.size);
    if (map.mission !== this.rendered?.map.mission) this.panZoom.fit();
    const overlay = new Overlay(svg, board);
    const layers = {
      routes: overlay.createLayer("routes"),
      heat: overlay.createLayer("heat"),
      sight: overlay.createLayer("sight"),
      dragged: overlay.createLayer("carried"),
      moves: overlay.createLayer("moves"),
      game: overlay.createLayer("game"),
      targets: overlay.createLayer("targets"),
    };
    for (const { name } of board.nodes) overlay.drawNodeShape(layers.targets, name, 1.3, { class: "target" });
    if (this.anchor) {
      // The board's bounds follow its outermost nodes, so the view must pan to compensate.
      const [x, y] = overlay.getPosition(this.anchor.node);
      this.panZoom.setViewBox(viewBox);
      this.panZoom.pan(x - this.anchor.position[0], y - this.anchor.position[1]);
    }
    this.anchor = null;
    this.rendered = { map, board, svg, overlay, layers };
    this.#onChange();
  }
}

// Renders the canvas as SVG. Edits preserve the pan and zoom.

import { appendSvg } from "../overlay.js";
import { PanZoom, toSvgPoint } from "../panzoom.js";
import { drawAreaLabels, drawCells, drawRooms } from "./background.js";
import { computePatrolLanes, drawEdge, drawLane } from "./edges.js";
import { getBounds } from "./geometry.js";
import { drawNode } from "./nodes.js";

const MIN_SIZE = [420, 290]; // This is large enough to draw a small mission.
const GRID_EXTENT = 1e5;

export class CanvasView {
  /** @type {Map<string, Point>} */
  positions = new Map();
  /** @type {ReturnType<typeof drawRooms>} */
  roomShapes = [];
  /** @type {Set<string>} The names of the nodes that are being dragged. */
  #draggedNodes = new Set();
  #scaleKey = "";

  /** @param {HTMLElement} viewport */
  constructor(viewport) {
    this.viewport = viewport;
    this.svg = appendSvg(viewport, "svg", { class: "sheet", "aria-hidden": "true" });
    const gridPattern = { id: "dots", x: -15, y: -15, width: 30, height: 30, patternUnits: "userSpaceOnUse" };
    appendSvg(appendSvg(this.svg, "pattern", gridPattern), "circle", { cx: 15, cy: 15, r: 0.6, fill: "#8d94a0" });
    const gridBounds = { x: -GRID_EXTENT, y: -GRID_EXTENT, width: 2 * GRID_EXTENT, height: 2 * GRID_EXTENT };
    this.dotGrid = appendSvg(this.svg, "rect", { ...gridBounds, fill: "url(#dots)" });
    const createLayer = (/** @type {string} */ name) => appendSvg(this.svg, "g", { class: name });
    this.layers = {
      background: createLayer("ground"),
      selection: createLayer("chosen"),
      lanes: createLayer("lanes"),
      edges: createLayer("paths"),
      draggedEdges: createLayer("paths"),
      labels: createLayer("names"),
      nodes: createLayer("nodes"),
      draggedNodes: createLayer("nodes"),
      replay: createLayer("replay"),
      hover: createLayer("pointed"),
      preview: createLayer("preview"),
      cursor: createLayer("cursor"),
    };
    this.panZoom = new PanZoom(viewport);
  }

  /** @type {(name: string) => Point} */
  getPosition = (name) => this.positions.get(name) ?? [0, 0];

  /** The length of one screen pixel in canvas units. */
  get unitsPerPixel() {
    return 1 / (this.svg.getScreenCTM()?.a || 1);
  }

  /**
   * @param {CanvasData} canvas
   * @param {string} mission
   */
  render(canvas, mission) {
    const { layers } = this;
    this.positions = new Map([...canvas.cells, ...canvas.nodes].map(({ name, at: position }) => [name, position]));
    this.#draggedNodes = new Set();
    this.viewport.style.background = canvas.paper;
    this.dotGrid.style.display = canvas.hexagon ? "none" : "";
    for (const layer of [layers.background, layers.labels, layers.draggedEdges, layers.draggedNodes]) {
      layer.replaceChildren();
    }
    drawCells(layers.background, canvas);
    this.roomShapes = drawRooms(layers.background, canvas);
    drawAreaLabels(layers.labels, canvas, this.getPosition);
    this.#drawMap(canvas, false);
    this.#updateBounds(canvas);
    if (this.#scaleKey !== `${mission} ${canvas.scale}`) this.fit();
    this.#scaleKey = `${mission} ${canvas.scale}`;
  }

  /** Makes the next render fit the canvas to the viewport, even if its scale is unchanged. */
  resetScale() {
    this.#scaleKey = "";
  }

  fit() {
    this.panZoom.setViewBox(this.panZoom.fullViewBox);
  }

  /** @param {CanvasData} canvas */
  #updateBounds(canvas) {
    const margin = canvas.hexagon ? 1.2 * canvas.radius : canvas.step;
    const center = /** @type {Point} */ (MIN_SIZE.map((length) => length / 2));
    const { left, top, right, bottom } = getBounds(this.positions.size ? [...this.positions.values()] : [center]);
    const width = Math.max(right - left + 2 * margin, MIN_SIZE[0]);
    const height = Math.max(bottom - top + 2 * margin, MIN_SIZE[1]);
    this.panZoom.attach(this.svg, [width, height], [(left + right - width) / 2, (top + bottom - height) / 2]);
  }

  /**
   * Draws nodes at `positions` during a drag. Only they and their edges are redrawn, so large maps stay fast.
   * @param {CanvasData} canvas
   * @param {Map<string, Point>} positions
   */
  previewNodePositions(canvas, positions) {
    for (const [name, position] of positions) this.positions.set(name, position);
    if ([...positions.keys()].some((name) => !this.#draggedNodes.has(name))) {
      this.#draggedNodes = new Set([...this.#draggedNodes, ...positions.keys()]);
      this.#drawMap(canvas, false);
    }
    this.#drawMap(canvas, true);
  }

  /**
   * Draws the dragged nodes and their edges if `isDragged`, and all the others otherwise.
   * @param {CanvasData} canvas
   * @param {boolean} isDragged
   */
  #drawMap(canvas, isDragged) {
    const { layers, getPosition } = this;
    const { lanes, edges, nodes } = isDragged
      ? { lanes: layers.draggedEdges, edges: layers.draggedEdges, nodes: layers.draggedNodes }
      : layers;
    /** @param {string[]} names */
    const shouldDraw = (...names) => names.some((name) => this.#draggedNodes.has(name)) === isDragged;
    for (const layer of [lanes, edges, nodes]) layer.replaceChildren();
    for (const lane of computePatrolLanes(canvas))
      if (shouldDraw(lane.from, lane.to)) drawLane(lanes, lane, getPosition);
    for (const edge of canvas.paths) if (shouldDraw(edge.from, edge.to)) drawEdge(edges, canvas, edge, getPosition);
    for (const node of canvas.nodes.filter(({ name }) => shouldDraw(name))) {
      const incidentEdges = canvas.paths.filter(({ from, to }) => from === node.name || to === node.name);
      const neighbors = incidentEdges.map(({ from, to }) => getPosition(from === node.name ? to : from));
      drawNode(nodes, canvas, node, getPosition(node.name), neighbors);
    }
  }

  /**
   * Pans by the minimum distance that brings `point` into view.
   * @param {Point} point
   * @param {number} margin
   */
  panIntoView([x, y], margin) {
    const { left, top, right, bottom } = this.viewport.getBoundingClientRect();
    const [minX, minY] = toSvgPoint(this.svg, { clientX: left, clientY: top });
    const [maxX, maxY] = toSvgPoint(this.svg, { clientX: right, clientY: bottom });
    const dx = Math.min(0, x - margin - minX) + Math.max(0, x + margin - maxX);
    const dy = Math.min(0, y - margin - minY) + Math.max(0, y + margin - maxY);
    this.panZoom.pan(dx, dy);
  }
}

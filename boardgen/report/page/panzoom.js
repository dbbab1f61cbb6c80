// Implements drag to pan and scroll to zoom by changing an SVG's viewBox.

/** @typedef {[left: number, top: number, width: number, height: number]} ViewBox */

const ZOOM_STEP = 1.4;
const MIN_VIEW_WIDTH = 40;
const RIGHT_BUTTON = 2;

/**
 * @param {SVGSVGElement} svg
 * @param {{ clientX: number, clientY: number }} event
 * @returns {Point}
 */
export function toSvgPoint(svg, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  return [x, y];
}

export class PanZoom {
  /** @type {SVGSVGElement | null} */
  svg = null;
  /** @type {ViewBox} */
  fullViewBox = [0, 0, 1, 1];
  /** @type {ViewBox | null} This is null while the view fits the whole board. */
  viewBox = null;
  /** @type {Point | null} */
  dragOrigin = null;

  /** @param {HTMLElement} viewport */
  constructor(viewport) {
    viewport.addEventListener("wheel", (event) => this.handleWheel(event), { passive: false });
    viewport.addEventListener("pointerdown", (event) => {
      if (event.button === RIGHT_BUTTON || !this.svg || event.defaultPrevented) return;
      this.dragOrigin = toSvgPoint(this.svg, event);
      viewport.setPointerCapture(event.pointerId);
    });
    viewport.addEventListener("pointermove", (event) => this.handlePointerMove(event));
    viewport.addEventListener("lostpointercapture", () => {
      this.dragOrigin = null;
    });
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {Point} size
   * @param {Point} corner
   */
  attach(svg, [width, height], [left, top] = [0, 0]) {
    const margin = 0.02 * Math.max(width, height);
    this.svg = svg;
    this.fullViewBox = [left - margin, top - margin, width + 2 * margin, height + 2 * margin];
    this.setViewBox(this.viewBox);
  }

  /** @param {ViewBox | null} viewBox */
  setViewBox(viewBox) {
    this.viewBox = viewBox;
    this.svg?.setAttribute("viewBox", (viewBox ?? this.fullViewBox).join(" "));
  }

  fit() {
    this.setViewBox(null);
  }

  zoomIn() {
    this.zoom(ZOOM_STEP);
  }

  zoomOut() {
    this.zoom(1 / ZOOM_STEP);
  }

  /**
   * @param {number} factor
   * @param {Point} [center]
   */
  zoom(factor, center) {
    const [x, y, width, height] = this.viewBox ?? this.fullViewBox;
    const scale = Math.min(Math.max(1 / factor, MIN_VIEW_WIDTH / width), (3 * this.fullViewBox[2]) / width);
    const [px, py] = center ?? [x + width / 2, y + height / 2];
    this.setViewBox([px + (x - px) * scale, py + (y - py) * scale, width * scale, height * scale]);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const [x, y, width, height] = this.viewBox ?? this.fullViewBox;
    this.setViewBox([x + dx, y + dy, width, height]);
  }

  /** @param {WheelEvent} event */
  handleWheel(event) {
    if (!this.svg) return;
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), toSvgPoint(this.svg, event));
  }

  /** @param {PointerEvent} event */
  handlePointerMove(event) {
    if (!this.dragOrigin || !this.svg) return;
    const [x, y] = toSvgPoint(this.svg, event);
    this.pan(this.dragOrigin[0] - x, this.dragOrigin[1] - y);
  }
}

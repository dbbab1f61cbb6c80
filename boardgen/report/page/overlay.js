// Draws overlays on the board's SVG, in the board's coordinates (millimeters).

const HEAT_COLORS = [
  [255, 247, 214],
  [253, 190, 92],
  [235, 104, 52],
  [160, 24, 48],
  [74, 12, 64],
];

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {string | number} text
 */
export function appendSvg(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.textContent = String(text);
  return parent.appendChild(element);
}

/** @type {(parent: Element, center: Point, r: number, style: Attributes) => SVGElement} */
export const drawCircle = (parent, [cx, cy], r, style) => appendSvg(parent, "circle", { cx, cy, r, ...style });

/** @type {(from: Point, to: Point, distance: number) => Point} */
export function moveToward([x, y], [x2, y2], distance) {
  const fraction = Math.min(1, distance / (Math.hypot(x2 - x, y2 - y) || 1));
  return [x + (x2 - x) * fraction, y + (y2 - y) * fraction];
}

/** @param {number} intensity */
export function getHeatColor(intensity) {
  const rampPosition = intensity * (HEAT_COLORS.length - 1);
  const lowerIndex = Math.min(Math.floor(rampPosition), HEAT_COLORS.length - 2);
  const channels = HEAT_COLORS[lowerIndex].map(
    (value, channel) => value + (HEAT_COLORS[lowerIndex + 1][channel] - value) * (rampPosition - lowerIndex),
  );
  return `rgb(${channels.map(Math.round).join(" ")})`;
}

/**
 * @param {Element} element
 * @param {[string, string]} labels
 */
export function renderHeatScale(element, [low, high]) {
  const ramp = document.createElement("i");
  ramp.style.background = `linear-gradient(to right, ${[0, 0.25, 0.5, 0.75, 1].map(getHeatColor).join()})`;
  element.replaceChildren(low, ramp, high);
}

export class Overlay {
  /**
   * @param {SVGElement} svg
   * @param {BoardGeometry & { nodes: NodeGeometry[], size?: Point }} board
   */
  constructor(svg, board) {
    this.board = board;
    this.positions = new Map(board.nodes.map((node) => [node.name, node.at]));
    this.root = appendSvg(svg, "g", { class: "overlay" });
    const [width, height] = board.size ?? [0, 0];
    this.dimmer = appendSvg(this.root, "rect", { width, height, fill: board.paper, opacity: 0 });
    // All overlay sizes are multiples of this radius.
    this.pieceRadius = board.radius * (board.hexagon ? 0.5 : 0.78);
  }

  /**
   * Fades the board toward its paper color, so that overlays stand out.
   * @param {number} opacity
   */
  dimBoard(opacity) {
    this.dimmer.setAttribute("opacity", String(opacity));
  }

  /**
   * @param {string} name
   * @returns {Point}
   */
  getPosition(name) {
    return this.positions.get(name) ?? [0, 0];
  }

  /** @param {string} name */
  createLayer(name) {
    return appendSvg(this.root, "g", { class: name });
  }

  /**
   * Draws the shape of the node `name`, scaled by `scale`.
   * @param {Element} parent
   * @param {string} name
   * @param {number} scale
   * @param {Attributes} attributes
   */
  drawNodeShape(parent, name, scale, attributes) {
    const [x, y] = this.getPosition(name);
    const { hexagon, radius } = this.board;
    const nodeAttributes = { ...attributes, "data-node": name };
    if (!hexagon) return drawCircle(parent, [x, y], radius * scale, nodeAttributes);
    const points = hexagon.map(([dx, dy]) => `${x + dx * Math.min(1, scale)},${y + dy * Math.min(1, scale)}`);
    return appendSvg(parent, "polygon", { points: points.join(" "), ...nodeAttributes });
  }

  /**
   * Draws a colored ring over a white one, which keeps it visible on any theme.
   * @param {Element} parent
   * @param {string} name
   * @param {string} color
   */
  drawRing(parent, name, color) {
    const scale = this.board.hexagon ? 0.9 : 1.4;
    this.drawNodeShape(parent, name, scale, { fill: "none", stroke: "#fff", "stroke-width": this.pieceRadius * 0.42 });
    this.drawNodeShape(parent, name, scale, { fill: "none", stroke: color, "stroke-width": this.pieceRadius * 0.26 });
  }

  /**
   * Draws an arrow along `polyline`, which joins two node centers, leaving a gap at each end.
   * @param {Element} parent
   * @param {Point[]} polyline
   * @param {string} color
   */
  drawArrow(parent, polyline, color) {
    const [r, gap] = [this.pieceRadius, this.board.radius * (this.board.hexagon ? 0.3 : 1.15)];
    const [beforeEnd, end] = polyline.slice(-2);
    const [tip, headBase] = [gap, gap + r].map((distance) => moveToward(end, beforeEnd, distance));
    const points = [moveToward(polyline[0], polyline[1], gap), ...polyline.slice(1, -1), headBase].join(" ");
    const [dx, dy] = [(headBase[1] - tip[1]) * 0.6, (tip[0] - headBase[0]) * 0.6];
    const head = [tip, [headBase[0] + dx, headBase[1] + dy], [headBase[0] - dx, headBase[1] - dy]].join(" ");
    const group = appendSvg(parent, "g", { "stroke-linejoin": "round" });
    for (const { stroke, outlineWidth } of [
      { stroke: "#1f2430", outlineWidth: r * 0.14 },
      { stroke: color, outlineWidth: 0 },
    ]) {
      appendSvg(group, "polyline", { points, fill: "none", stroke, "stroke-width": r * 0.45 + outlineWidth });
      appendSvg(group, "polygon", { points: head, fill: stroke, stroke, "stroke-width": outlineWidth });
    }
    return group;
  }

  /**
   * @param {Element} parent
   * @param {HeatLayer["cells"]} cells
   */
  drawHeatMap(parent, cells) {
    const { nodes, hexagon, radius, outline } = this.board;
    nodes.forEach(({ name, at: [x, y] }, index) => {
      const [intensity, text] = cells[index];
      if (!text) return;
      const fill = intensity > 0.58 ? "#fff" : "#1f2430";
      const style = { stroke: outline, "stroke-width": 0.6, "fill-opacity": hexagon && !nodes[index].role ? 0.8 : 1 };
      this.drawNodeShape(parent, name, hexagon ? 0.88 : 1.08, { fill: getHeatColor(intensity), ...style });
      const textExtent = radius * (hexagon ? 0.6 : 0.88);
      /** @type {(text: string, maxScale: number) => number} */
      const getFontSize = (text, maxScale) => textExtent * Math.min(maxScale, 3.3 / text.length);
      const code = nodes[index].code;
      appendSvg(parent, "text", { x, y: y - textExtent * 0.55, fill, "font-size": getFontSize(code, 0.55) }, code);
      appendSvg(parent, "text", { x, y: y + textExtent * 0.22, fill, "font-size": getFontSize(text, 0.8) }, text);
      const { role } = nodes[index];
      if (hexagon && role)
        appendSvg(parent, "text", { x, y: y + textExtent * 0.9, fill, "font-size": textExtent * 0.42 }, role);
    });
  }
}

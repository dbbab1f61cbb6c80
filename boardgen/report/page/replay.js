// Draws the pieces and each guard's sight for one frame of a game.

import { appendSvg } from "./overlay.js";

const TOKEN_STYLES = /** @type {const} */ ([
  { kind: "alert", symbol: "!", fill: "#a3222b", color: "#fff", lateralOffset: 1.15 },
  { kind: "curiosity", symbol: "?", fill: "#ffe9a8", color: "#1f2430", lateralOffset: -1.15 },
  { kind: "noise", symbol: "♪", fill: "#cde8f6", color: "#1f2430", lateralOffset: 0 },
]);

/**
 * Returns labels for the player's inventory and the marker values in `frame`.
 * @param {Frame} frame
 */
export function describeFrameStatus(frame) {
  const labels = [];
  if (frame.player) labels.push(`${frame.lives} ${frame.lives === 1 ? "life" : "lives"}`);
  if (frame.goals.length) labels.push(`loot from ${frame.goals.join(", ")}`);
  labels.push(...frame.items);
  if (frame.coins) labels.push(`${frame.coins} ${frame.coins === 1 ? "coin" : "coins"}`);
  if (frame.head_start) labels.push(`head start ${frame.head_start}`);
  if (frame.alert) labels.push(`alert ${frame.countdown}`);
  return labels;
}

export class PieceRenderer {
  /** @param {import("./overlay.js").Overlay} overlay */
  constructor(overlay) {
    this.overlay = overlay;
    this.root = overlay.createLayer("pieces");
    this.marks = appendSvg(this.root, "g");
    this.guards = overlay.board.guards.map(({ ink: color, text: textColor }, index) =>
      this.createPiece("guard", color, textColor, index + 1),
    );
    this.player = this.createPiece("player", "#fff", "#1f2430", "YOU");
    this.tokens = appendSvg(this.root, "g");
  }

  /**
   * @param {string} kind
   * @param {string} fill
   * @param {string} textColor
   * @param {string | number} text
   */
  createPiece(kind, fill, textColor, text) {
    const r = this.overlay.pieceRadius;
    const group = appendSvg(this.root, "g", { class: `piece ${kind}` });
    const style = { fill, stroke: kind === "player" ? textColor : "#fff", "stroke-width": r * 0.14 };
    const facingArrow = appendSvg(group, "path", { d: `M0 ${-0.85 * r}L${1.75 * r} 0L0 ${0.85 * r}z`, ...style });
    const body = appendSvg(group, "circle", { r, ...style });
    appendSvg(group, "text", { fill: textColor, "font-size": r * (kind === "player" ? 0.72 : 1.2) }, text);
    facingArrow.style.display = "none";
    return { group, facingArrow, body };
  }

  /**
   * @param {Frame[]} frames
   * @param {number} index
   * @param {number} trailFrameCount The number of frames that the player's trail covers.
   */
  renderFrame(frames, index, trailFrameCount = Infinity) {
    const frame = frames[index];
    this.marks.replaceChildren();
    this.tokens.replaceChildren();
    this.drawTrail(frames.slice(0, index + 1).slice(-trailFrameCount));
    this.drawSight(frame.guards);
    this.drawCameraCoverage(frame.filmed);
    for (const token of TOKEN_STYLES) this.drawToken(token, frame[token.kind]);
    const placements = frame.guards.map(({ node }, index) => ({ piece: this.guards[index], node }));
    if (frame.player) placements.push({ piece: this.player, node: frame.player });
    for (const { piece, node } of placements) {
      const colocated = placements.filter((other) => other.node === node).map((other) => other.piece);
      const angle = (2 * Math.PI * colocated.indexOf(piece)) / colocated.length;
      const spread = colocated.length > 1 ? this.overlay.pieceRadius * 0.85 : 0;
      const [x, y] = this.overlay.getPosition(node);
      piece.group.style.transform = `translate(${x - spread * Math.cos(angle)}px, ${y + spread * Math.sin(angle)}px)`;
      piece.group.dataset.node = node;
    }
    frame.guards.forEach(({ facing }, index) => {
      this.guards[index].facingArrow.style.display = facing === undefined ? "none" : "";
      this.guards[index].facingArrow.setAttribute("transform", `rotate(${facing ?? 0})`);
    });
    this.player.group.style.display = frame.player ? "" : "none";
    this.player.body.setAttribute("fill", frame.loot ? "#ffd95e" : "#fff");
  }

  /**
   * Draws the player's trail. Each segment ends outside its two nodes, so that it does not cover their names.
   * @param {Frame[]} frames
   */
  drawTrail(frames) {
    const { pieceRadius, board } = this.overlay;
    const positions = frames.flatMap(({ player }) => (player ? [this.overlay.getPosition(player)] : []));
    const segments = positions.slice(1).map(([x2, y2], index) => {
      const [x, y] = positions[index];
      const gap = board.hexagon ? 0 : (1.1 * board.radius) / Math.hypot(x2 - x, y2 - y);
      const [dx, dy] = [(x2 - x) * gap, (y2 - y) * gap];
      return gap < 0.5 ? `M${x + dx} ${y + dy}L${x2 - dx} ${y2 - dy}` : "";
    });
    const style = { d: segments.join(""), fill: "none", "stroke-linecap": "round" };
    appendSvg(this.marks, "path", { ...style, stroke: "#fff", "stroke-width": pieceRadius * 0.42 });
    appendSvg(this.marks, "path", { ...style, stroke: "#1f2430", "stroke-width": pieceRadius * 0.2 });
  }

  /**
   * Highlights the nodes that `guards` see, with one ring per guard.
   * @param {GuardState[]} guards
   */
  drawSight(guards) {
    const { board, pieceRadius } = this.overlay;
    const guardCountByNode = new Map();
    guards.forEach(({ sees: visibleNodes }, index) => {
      const { ink: color } = board.guards[index];
      for (const node of visibleNodes) {
        const ringCount = guardCountByNode.get(node) ?? 0;
        guardCountByNode.set(node, ringCount + 1);
        const scale = board.hexagon ? Math.max(0.3, 0.93 - 0.13 * ringCount) : 1.6 + 0.22 * ringCount;
        const style = {
          fill: color,
          "fill-opacity": ringCount ? 0 : 0.42,
          stroke: color,
          "stroke-width": pieceRadius * 0.2,
        };
        this.overlay.drawNodeShape(this.marks, node, scale, { class: "seen", "data-guard": index + 1, ...style });
      }
    });
  }

  /** @param {string[]} nodes */
  drawCameraCoverage(nodes) {
    const { board, pieceRadius } = this.overlay;
    const style = {
      fill: "none",
      stroke: "#a3222b",
      "stroke-width": pieceRadius * 0.25,
      "stroke-dasharray": pieceRadius * 0.5,
    };
    for (const node of nodes)
      this.overlay.drawNodeShape(this.marks, node, board.hexagon ? 0.8 : 1.35, { class: "filmed", ...style });
  }

  /**
   * @param {(typeof TOKEN_STYLES)[number]} token
   * @param {string | null} node
   */
  drawToken({ kind, symbol, fill, color, lateralOffset }, node) {
    if (!node) return;
    const r = this.overlay.pieceRadius;
    const [x, y] = this.overlay.getPosition(node);
    const group = appendSvg(this.tokens, "g", {
      class: kind,
      transform: `translate(${x + lateralOffset * r} ${y - 1.35 * r})`,
    });
    appendSvg(group, "circle", { r: r * 0.65, fill, stroke: color, "stroke-width": r * 0.08 });
    appendSvg(group, "text", { fill: color, "font-size": r }, symbol);
  }
}

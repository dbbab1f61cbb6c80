// Drags nodes on a board with an exact layout. On any other board, the layout would reposition the node.

import { drawLine } from "../canvas/edges.js";
import { getOffset, translate } from "../canvas/geometry.js";
import { exceedsDragThreshold } from "../canvas/pointer-gestures.js";
import { createButton, getElement, showToast } from "../dom.js";
import { appendSvg, drawCircle } from "../overlay.js";
import { toSvgPoint } from "../panzoom.js";
import { getEventNode } from "./board.js";

/** @typedef {import("./board.js").RenderedBoard} RenderedBoard */

/** @type {(rendered: RenderedBoard, node: string, position: Point) => void} */
function drawDraggedNode({ layers, overlay, board, map }, node, position) {
  const r = board.radius;
  const stroke = { stroke: "#24568f", "stroke-width": r * 0.14 };
  layers.dragged.replaceChildren();
  for (const [neighbor] of map.links[node])
    drawLine(layers.dragged, position, overlay.getPosition(neighbor), { "stroke-dasharray": r * 0.3, ...stroke });
  drawCircle(layers.dragged, position, r, { fill: "#fff", ...stroke });
  const code = board.nodes.find(({ name }) => name === node)?.code;
  appendSvg(layers.dragged, "text", { x: position[0], y: position[1], "font-size": r * 0.7 }, code);
}

/**
 * @param {import("./board.js").BoardPreview} boardPreview
 * @param {() => boolean} isAllowed
 */
export function bindNodeDragging(boardPreview, isAllowed) {
  const { viewport, client } = boardPreview;
  /** @type {{ rendered: RenderedBoard, node: string, downEvent: PointerEvent, position?: Point } | null} */
  let activePress = null;

  function cancelDrag() {
    activePress?.rendered.layers.dragged.replaceChildren();
    activePress = null;
  }

  /** @param {PointerEvent} event */
  function startDrag(event) {
    const node = getEventNode(event);
    const { rendered } = boardPreview;
    if (event.button || node === undefined || !rendered || rendered.board.hexagon || !isAllowed()) return;
    event.preventDefault(); // This prevents panning.
    activePress = { rendered, node, downEvent: event };
    viewport.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function moveDrag(event) {
    if (!activePress || (!activePress.position && !exceedsDragThreshold(activePress.downEvent, event))) return;
    const { rendered, node, downEvent } = activePress;
    if (!rendered.map.exact) {
      showToast(
        "boardgen spaces this board itself, to save paper. ",
        createButton("Move nodes in Draw", () => getElement("tab-draw").click()),
      );
      return cancelDrag();
    }
    activePress.position = translate(
      rendered.overlay.getPosition(node),
      getOffset(toSvgPoint(rendered.svg, downEvent), toSvgPoint(rendered.svg, event)),
    );
    drawDraggedNode(rendered, node, activePress.position);
  }

  async function finishDrag() {
    if (!activePress?.position) return cancelDrag();
    const { rendered, node, position } = activePress;
    activePress = null;
    // The dragged node stays visible until the new board replaces it.
    if (await client.sendEdit("/move", { digest: rendered.map.digest, node, at: position }))
      boardPreview.anchor = { node, position };
    else rendered.layers.dragged.replaceChildren();
  }

  viewport.addEventListener("pointerdown", startDrag, { capture: true });
  viewport.addEventListener("pointermove", moveDrag);
  viewport.addEventListener("pointerup", finishDrag);
  viewport.addEventListener("pointercancel", cancelDrag);
  addEventListener("keydown", ({ key }) => key === "Escape" && cancelDrag());
}

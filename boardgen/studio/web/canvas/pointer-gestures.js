// Translates pointer events into clicks and drags for the active tool.

import { toSvgPoint } from "../panzoom.js";
import { hitTest } from "./hit-testing.js";

const MIN_DRAG_PIXELS = 4;
const DOUBLE_CLICK_MS = 350;

/** @type {(first: PointerEvent, second: PointerEvent) => boolean} */
export const exceedsDragThreshold = (first, second) =>
  Math.hypot(first.x - second.x, first.y - second.y) >= MIN_DRAG_PIXELS;

/**
 * @param {import("./editor.js").CanvasEditor} editor
 * @param {HTMLElement} viewport
 */
export function bindPointerGestures(editor, viewport) {
  /** @type {{ downEvent: PointerEvent, tool: Tool, drag?: Drag, hasMoved: boolean } | null} */
  let activePress = null;
  /** @type {{ event: PointerEvent, tool: Tool } | null} */
  let lastClick = null;
  const hitTestEvent = (/** @type {PointerEvent} */ event) =>
    hitTest(editor.canvas, editor.view, toSvgPoint(editor.view.svg, event), event.shiftKey);

  function cancelDrag() {
    if (activePress?.hasMoved && editor.hasCanvas) editor.redraw();
    activePress = null;
  }

  viewport.addEventListener("pointerdown", (event) => {
    viewport.focus({ preventScroll: true }); // This saves any field that is being edited.
    if (event.button || !editor.hasCanvas) return;
    const { tool } = editor;
    activePress = { downEvent: event, tool, drag: tool.startDrag?.(hitTestEvent(event)), hasMoved: false };
    if (activePress.drag) event.preventDefault(); // This prevents panning.
    viewport.setPointerCapture(event.pointerId);
  });

  viewport.addEventListener("pointermove", (event) => {
    if (!editor.hasCanvas) return;
    if (!activePress) {
      editor.clearPreview();
      editor.tool.hover?.(hitTestEvent(event));
      return;
    }
    activePress.hasMoved ||= exceedsDragThreshold(activePress.downEvent, event);
    if (activePress.hasMoved) activePress.drag?.move(hitTestEvent(event));
  });

  viewport.addEventListener("pointerup", (event) => {
    if (!activePress) return;
    const { tool, drag, hasMoved } = activePress;
    const position = toSvgPoint(editor.view.svg, event);
    const getHit = () => hitTest(editor.canvas, editor.view, position, event.shiftKey);
    activePress = null;
    // Most tools toggle, so the second click of a double click would undo the first.
    const previous = lastClick?.tool === tool ? lastClick.event : null;
    const isDoubleClick =
      previous && event.timeStamp - previous.timeStamp < DOUBLE_CLICK_MS && !exceedsDragThreshold(previous, event);
    lastClick = hasMoved ? null : { event, tool };
    if (isDoubleClick && !hasMoved && !tool.acceptsDoubleClick) return;
    editor.enqueueGesture(() => (hasMoved ? drag?.drop(getHit()) : tool.click(getHit())));
  });

  viewport.addEventListener("pointercancel", cancelDrag);
  viewport.addEventListener("pointerleave", () => activePress || editor.clearPreview());
  viewport.addEventListener("contextmenu", (event) => {
    if (!editor.tool.isInProgress?.()) return;
    event.preventDefault();
    editor.enqueueGesture(() => editor.cancel());
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && cancelDrag());
}

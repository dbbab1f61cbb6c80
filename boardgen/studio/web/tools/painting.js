// Defines the brushes for hex boards. Each stroke is one edit.

import { getTerrainColor } from "../canvas/background.js";
import { getDistance, interpolate } from "../canvas/geometry.js";
import { highlightEdge, highlightPosition } from "../canvas/highlights.js";
import { hitTest } from "../canvas/hit-testing.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */

const SAMPLE_SPACING = 5; // A fast stroke is interpolated at this interval.

/**
 * @param {CanvasEditor} editor
 * @param {Hit} startHit
 * @param {(hit: Hit) => void} paintHit
 * @param {() => unknown} drop
 * @returns {Drag}
 */
export function startStroke(editor, startHit, paintHit, drop) {
  let previous = startHit.position;
  /** @param {Hit} hit */
  function move({ position }) {
    const sampleCount = Math.ceil(getDistance(previous, position) / SAMPLE_SPACING) || 1;
    for (let index = 0; index <= sampleCount; index += 1)
      paintHit(hitTest(editor.canvas, editor.view, interpolate(previous, position, index / sampleCount)));
    previous = position;
  }
  return { move, drop };
}

/** @type {(terrain: string, description: string) => (editor: CanvasEditor) => Tool} */
export const makePaintToolFactory = (terrain, description) => (editor) => {
  /** @param {string[]} hexes */
  const paintHexes = (hexes) => editor.applyEdit({ edit: "paint", hexes, terrain }).then(() => editor.clearPreview());
  /** @param {Cell} cell */
  const previewCell = ({ at: position }) =>
    highlightPosition(editor.view.layers.preview, editor, position, {
      style: `fill: ${getTerrainColor(editor.canvas, terrain)}`,
    });
  return {
    cursorTargets: "cells",
    getHint: () => `Click or drag to paint. ${description}`,
    hover: ({ cell }) => cell && previewCell(cell),
    click: ({ cell }) => cell && paintHexes([cell.name]),
    startDrag(startHit) {
      /** @type {Set<string>} */
      const hexes = new Set();
      /** @param {Hit} hit */
      function paintHit({ cell }) {
        if (!cell || hexes.has(cell.name)) return;
        hexes.add(cell.name);
        previewCell(cell);
      }
      return startHit.cell && startStroke(editor, startHit, paintHit, () => paintHexes([...hexes]));
    },
  };
};

/**
 * Starts a stroke that draws thin walls on the hex sides that the pointer follows.
 * @type {(editor: CanvasEditor, startHit: Hit) => Drag}
 */
export function startWallStroke(editor, startHit) {
  /** @type {Map<string, Endpoints>} */
  const sides = new Map();
  /** @param {Hit} hit */
  function paintHit({ side }) {
    const key = side?.endpoints.toSorted().join() ?? "";
    if (!side?.isNear || sides.has(key)) return;
    sides.set(key, side.endpoints);
    highlightEdge(editor.view.layers.preview, editor, side.endpoints);
  }
  const drop = () => editor.applyEdit({ edit: "set-path", ends: [...sides.values()], key: "kind", value: "wall" });
  return startStroke(editor, startHit, paintHit, drop);
}

// Lists the tools for each board type with their shortcut keys, and renders the palette.

import { createElement, getElement, reconcileChildren } from "../dom.js";
import { createEdgeTool, createNodeTool, makePassageToolFactory } from "./drawing.js";
import { createCameraTool, createPatrolTool, createRoomTool } from "./groups.js";
import { makePaintToolFactory } from "./painting.js";
import { createEraseTool, createSelectTool } from "./selection.js";
import {
  createKeyTool,
  createLockTool,
  createThinWallTool,
  makeEdgeKindToggle,
  makeFeatureToggle,
  makeRoleToggle,
} from "./toggles.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */
/** @typedef {(editor: CanvasEditor) => Tool} ToolFactory */
/** @typedef {{ name: string, key: string, create: ToolFactory, group: string }} ToolEntry */

/** @type {Record<string, string>} The printed board's icons, for the tools whose name differs from the icon's. */
const BOARD_ICON_BY_TOOL = { goal: "loot", patrol: "guard" };

/** @type {(tool: ToolEntry) => string} The start and map tools have icons of their own. */
function getIconUrl({ name, group }) {
  if (group === "Map" || name === "start") return `/page/tools/icons.svg#${name.replace(" ", "-")}`;
  return `/icons/${BOARD_ICON_BY_TOOL[name] ?? name}.svg`;
}

/** @type {(group: string, ...rows: [name: string, key: string, create: ToolFactory][]) => ToolEntry[]} */
const defineTools = (group, ...rows) => rows.map(([name, key, create]) => ({ name, key, create, group }));

const SELECTION_TOOLS = defineTools("Map", ["select", "V", createSelectTool], ["erase", "E", createEraseTool]);
const SHARED_TOOLS = [
  ...defineTools("Map", ["room", "R", createRoomTool]),
  ...defineTools(
    "Player",
    ["start", "S", makeRoleToggle("start", "The player begins there.")],
    ["goal", "G", makeRoleToggle("goal", "The player must fetch the loot from there.")],
    ["exit", "X", makeRoleToggle("exit", "The player gets out there. With no exit, that is the start.")],
    ["key", "K", createKeyTool],
    ["hide", "H", makeFeatureToggle("hide", "Nothing sees a player in a hiding place.")],
    ["noisy", "Y", makeFeatureToggle("noisy", "Guards come when the player steps on noisy ground.")],
  ),
  ...defineTools("Guards", ["patrol", "P", createPatrolTool], ["camera", "C", createCameraTool]),
  ...defineTools(
    "Ways",
    ["door", "D", makeEdgeKindToggle("door", "Everyone passes a door, but nobody sees through it.")],
    ["lock", "L", createLockTool],
    ["window", "W", makeEdgeKindToggle("window", "Guards see through a window, but nobody passes it.")],
  ),
];

const NODE_BOARD_TOOLS = [
  ...SELECTION_TOOLS,
  ...defineTools("Map", ["path", "A", createEdgeTool], ["node", "N", createNodeTool]),
  ...SHARED_TOOLS,
  ...defineTools("Ways", ["vent", "T", makeEdgeKindToggle("vent", "Only the player fits through a vent.")]),
];
const HEX_BOARD_TOOLS = [
  ...SELECTION_TOOLS,
  ...defineTools(
    "Map",
    ["floor", "F", makePaintToolFactory("floor", "Paint past the right or the lower edge to make the board larger.")],
    ["wall", "B", makePaintToolFactory("wall", "A wall stops moves and sight.")],
    ["pit", "I", makePaintToolFactory("pit", "A pit stops moves, but not sight.")],
    ["thin wall", "N", createThinWallTool],
  ),
  ...SHARED_TOOLS,
  ...defineTools(
    "Ways",
    ["vent", "T", makePassageToolFactory("vent")],
    ["stairs", "A", makePassageToolFactory("stairs")],
  ),
];

/** @param {CanvasData} canvas */
export const getTools = (canvas) => (canvas.hexagon ? HEX_BOARD_TOOLS : NODE_BOARD_TOOLS);

/** @param {CanvasEditor} editor */
export function renderPalette(editor) {
  const tools = getTools(editor.canvas);
  const elements = tools.flatMap((tool, index) => {
    const { name, key, group } = tool;
    const properties = {
      id: `tool-${name.replace(" ", "-")}`,
      title: `Key: ${key}`,
      ariaKeyShortcuts: key,
      ariaPressed: String(name === editor.toolName),
      onclick: () => editor.activateTool(name),
    };
    const heading = group !== tools[index - 1]?.group && createElement("h2", {}, group);
    const icon = createElement("img", { src: getIconUrl(tool), alt: "" });
    return [heading, createElement("button", properties, icon, createElement("span", {}, name))];
  });
  reconcileChildren(getElement("tools"), elements);
  getElement("tool-hint").textContent = editor.tool.getHint();
  getElement("tool-done").hidden = !editor.tool.isInProgress?.();
  getElement("sheet").dataset.tool = editor.toolName;
}

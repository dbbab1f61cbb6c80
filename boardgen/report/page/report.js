// Implements the controls of playtest.html.

import { appendSvg, Overlay, renderHeatScale } from "./overlay.js";
import { PanZoom } from "./panzoom.js";
import { describeFrameStatus, PieceRenderer } from "./replay.js";

const FRAME_INTERVAL_MS = 650;
/** @type {(id: string) => any} boardgen generates the page, so every id exists. */
const getElement = (id) => document.getElementById(id);
/** @type {Board & { layers: HeatLayer[], replays: Replay[] }} */
const data = JSON.parse(getElement("data").textContent);
/** @type {SVGSVGElement} */
const svg = getElement("stage").querySelector("svg");
const overlay = new Overlay(svg, data);
const heatLayer = overlay.createLayer("heat");
const pieces = new PieceRenderer(overlay);
const highlightLayer = overlay.createLayer("pointed");
/** @type {HTMLSelectElement} */
const viewSelect = getElement("view");
/** @type {HTMLInputElement} */
const slider = getElement("slider");
const highlightButtons = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(".show"));
/** @type {Frame[]} */
let frames = [];
let timer = 0;

/** @param {number} index */
function showFrame(index) {
  slider.valueAsNumber = index;
  const frame = frames[slider.valueAsNumber];
  pieces.renderFrame(frames, slider.valueAsNumber);
  const round = `Round ${frame.round} of ${frames.at(-1)?.round}`;
  getElement("status").textContent = [round, ...describeFrameStatus(frame)].join(" · ");
  getElement("story").textContent = frame.words;
  getElement("guards").replaceChildren(...frame.guards.map(createGuardRow));
  getElement("back").disabled = slider.valueAsNumber === 0;
  getElement("step").disabled = slider.value === slider.max;
  if (slider.value === slider.max) pauseReplay();
}

/**
 * @param {GuardState} guardState
 * @param {number} index
 */
function createGuardRow({ node, sees: visibleNodes, doing: activity, card }, index) {
  const [row, badge] = [document.createElement("li"), document.createElement("b")];
  badge.textContent = String(index + 1);
  Object.assign(badge.style, { background: data.guards[index].ink, color: data.guards[index].text });
  const otherNodes = visibleNodes.filter((name) => name !== node);
  const seenText = otherNodes.length > 6 ? `${otherNodes.length} more places` : otherNodes.join(", ") || "nothing more";
  row.append(badge, [`on ${node}, sees ${seenText}`, activity, card].filter(Boolean).join(" · "));
  return row;
}

function pauseReplay() {
  clearInterval(timer);
  timer = 0;
  getElement("play").textContent = "Play";
}

function playReplay() {
  showFrame(slider.value === slider.max ? 0 : slider.valueAsNumber);
  timer = setInterval(() => showFrame(slider.valueAsNumber + 1), FRAME_INTERVAL_MS);
  getElement("play").textContent = "Pause";
}

/** @param {number} frameOffset */
function stepReplay(frameOffset) {
  pauseReplay();
  showFrame(slider.valueAsNumber + frameOffset);
}

function showView() {
  const [kind, index] = viewSelect.value.split(" ");
  const isReplay = kind === "replays";
  pauseReplay();
  heatLayer.replaceChildren();
  highlightFinding(null);
  getElement("replay").hidden = !isReplay;
  getElement("heat-key").hidden = getElement("watch").hidden = isReplay;
  overlay.dimBoard(isReplay ? 0.4 : 0);
  pieces.root.style.display = isReplay ? "" : "none";
  if (isReplay) {
    frames = data.replays[Number(index)].frames;
    slider.max = String(frames.length - 1);
    showFrame(0);
  } else {
    const layer = data.layers[Number(index)];
    overlay.drawHeatMap(heatLayer, layer.cells);
    getElement("heat-about").textContent = layer.about;
    renderHeatScale(getElement("heat-scale"), layer.scale);
  }
}

/** @param {HTMLButtonElement | null} button */
function highlightFinding(button) {
  highlightLayer.replaceChildren();
  for (const otherButton of highlightButtons) otherButton.ariaPressed = String(otherButton === button);
  if (!button) return;
  for (const node of new Set(JSON.parse(button.dataset.nodes ?? "[]")))
    overlay.drawRing(highlightLayer, node, "#0a63ff");
  getElement("stage").scrollIntoView({ block: "nearest" });
}

for (const [kind, label] of /** @type {const} */ ([
  ["layers", "Heat maps"],
  ["replays", "Replays"],
])) {
  const group = Object.assign(document.createElement("optgroup"), { label });
  group.append(...data[kind].map(({ title }, index) => new Option(title, `${kind} ${index}`)));
  viewSelect.append(group);
}
const targetLayer = overlay.createLayer("targets");
data.nodes.forEach(({ name, label }, index) => {
  const lines = data.layers
    .filter(({ cells }) => cells[index][1])
    .map(({ title, cells }) => `${title}: ${cells[index][1]}`);
  const target = overlay.drawNodeShape(targetLayer, name, 1.25, { class: "target" });
  appendSvg(target, "title", {}, [label ? `${name} (${label})` : name, ...lines].join("\n"));
});
const panZoom = new PanZoom(getElement("stage"));
panZoom.attach(svg, data.size);
getElement("zoom-in").onclick = () => panZoom.zoomIn();
getElement("zoom-out").onclick = () => panZoom.zoomOut();
getElement("zoom-fit").onclick = () => panZoom.fit();

viewSelect.onchange = showView;
slider.oninput = () => stepReplay(0);
getElement("back").onclick = () => stepReplay(-1);
getElement("step").onclick = () => stepReplay(1);
getElement("play").onclick = () => (timer ? pauseReplay() : playReplay());
getElement("watch").onclick = () => {
  viewSelect.value = "replays 0";
  showView();
  playReplay();
};
for (const button of highlightButtons) {
  button.onclick = () => highlightFinding(button.ariaPressed === "true" ? null : button);
}
showView();

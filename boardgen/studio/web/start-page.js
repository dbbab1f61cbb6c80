// Renders the start page, where the user selects a blank, example, generated or imported map for a new spec.

import { createButton, createElement, getElement, reconcileChildren } from "./dom.js";
import { capitalize } from "./formatting.js";

/** @typedef {import("./api-client.js").ApiClient} ApiClient */

const DEFAULT_MECHANICS = ["keys", "hides"];
const SEED_COUNT = 100_000;
const generatorForm = /** @type {HTMLFormElement} */ (getElement("generator"));
const importForm = /** @type {HTMLFormElement} */ (getElement("importer"));

/** @param {ApiClient} client */
export function bindStartPage(client) {
  getElement("blank-nodes").onclick = () => client.sendEdit("/start", { from: "nodes" });
  getElement("blank-hexes").onclick = () => client.sendEdit("/start", { from: "hexes" });
  generatorForm.onsubmit = (event) => {
    event.preventDefault();
    const formData = new FormData(generatorForm);
    client.sendEdit("/start", {
      from: "generator",
      seed: Number(formData.get("seed") || Math.floor(Math.random() * SEED_COUNT)),
      nodes: Number(formData.get("nodes")),
      difficulty: formData.get("difficulty"),
      mechanics: formData.getAll("mechanics"),
    });
  };
  getElement("drawing").onchange = ({ target }) => {
    const formData = new FormData(importForm);
    const file = formData.get("drawing");
    if (!(file instanceof File) || !file.name) return;
    const query = {
      name: file.name,
      page: String(formData.get("page")),
      one_way: String(formData.get("one_way") ?? ""),
    };
    client.sendEdit("/import", file, { query });
    Object.assign(target ?? {}, { value: "" }); // This lets the same file be selected again.
  };
}

/** @type {(client: ApiClient, choices: StartChoices, file: string) => void} */
export function renderStartPage(client, { examples, mechanics, grades: difficulties, nodes }, file) {
  getElement("start-file").textContent = file;
  getElement("start").inert = client.pendingCount > 0;
  getElement("start-status").textContent = client.pendingCount ? "Working…" : "";
  if (getElement("examples").childElementCount) return;
  const copyExample = (/** @type {string} */ example) => client.sendEdit("/start", { from: "example", example });
  reconcileChildren(
    getElement("examples"),
    examples.map(({ name, title }) => createButton(title, () => copyExample(name))),
  );
  reconcileChildren(
    getElement("grades"),
    difficulties.map((difficulty) => createElement("option", { selected: difficulty === "normal" }, difficulty)),
  );
  Object.assign(getElement("node-count"), { min: nodes[0], max: nodes[1] });
  const checkboxLabels = mechanics.map((value) => {
    const checkbox = createElement("input", {
      type: "checkbox",
      name: "mechanics",
      value,
      checked: DEFAULT_MECHANICS.includes(value),
    });
    return createElement("label", {}, checkbox, ` ${capitalize(value)}`);
  });
  reconcileChildren(getElement("mechanics"), checkboxLabels);
}

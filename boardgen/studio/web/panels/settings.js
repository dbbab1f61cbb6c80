// Renders the settings panel from the server's list of settings.

import { createElement, getElement, reconcileChildren } from "../dom.js";
import {
  createCheckboxField,
  createNumberField,
  createSelectField,
  createTextareaField,
  createTextField,
} from "./fields.js";

/** @typedef {import("../api-client.js").ApiClient} ApiClient */

/** @type {(client: ApiClient, setting: Setting) => HTMLElement} */
function createSettingField(client, setting) {
  const { id, mission, label, about: description, value, usual: defaultValue } = setting;
  /** @type {import("./fields.js").Field} */
  const field = {
    owner: "Settings",
    label,
    description,
    save: (value, onError) => client.sendEdit("/edit", { edit: "change-setting", id, mission, value }, { onError }),
  };
  if (setting.control === "tick") return createCheckboxField(field, setting.is_ticked);
  if (setting.control === "list") return createSelectField(field, value || defaultValue, setting.options);
  if (setting.control === "number") return createNumberField(field, value, setting.range, defaultValue);
  return setting.control === "text" ? createTextField(field, value, defaultValue) : createTextareaField(field, value);
}

/** @type {(client: ApiClient, spec: Spec) => void} */
export function renderSettings(client, { settings }) {
  const groups = settings.map((group) => {
    const fields = group.settings.map((setting) => createSettingField(client, setting));
    return createElement("div", {}, createElement("h2", {}, group.title), ...fields);
  });
  reconcileChildren(getElement("settings"), groups);
}

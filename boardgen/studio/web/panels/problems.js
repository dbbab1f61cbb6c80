// Renders the spec's errors, each with its source line.

import { createElement, getElement, reconcileChildren } from "../dom.js";

/** @param {SpecProblem} problem */
function buildProblemRows({ file, line, column, message, source }) {
  const heading = createElement("p", {}, createElement("b", {}, `${file}:${line}:${column}: `), message);
  if (!source.trim()) return [heading];
  const chars = [...source];
  const prefix = chars.slice(0, column - 1).join("");
  const [, token, suffix] = /^(.?[^\s,:\]}]*)(.*)$/s.exec(chars.slice(column - 1).join("")) ?? [];
  return [heading, createElement("pre", {}, `${line}  ${prefix}`, createElement("mark", {}, token), suffix)];
}

/** @param {SpecProblem[]} problems */
export function renderProblems(problems) {
  getElement("problems").hidden = !problems.length;
  reconcileChildren(getElement("problems"), problems.flatMap(buildProblemRows));
}

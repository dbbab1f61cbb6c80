// Renders the status bar that reports whether the mission can be won unseen. It never shows a stale result.

import { createButton, createElement, getElement, reconcileChildren } from "../dom.js";
import { formatCount, formatServerMessage } from "../formatting.js";
import { createApplyButton, createHighlightButton } from "./playtest.js";

/** @typedef {import("../canvas/editor.js").CanvasEditor} CanvasEditor */
/** @typedef {{ status: string, headline: string, details: (Node | string | false)[] }} Verdict */

/** @type {(editor: CanvasEditor, proof: Proof) => Verdict["details"]} */
function describeElementEffects(editor, { interest, is_final }) {
  if (!interest) return [is_final ? "" : "Finding what does not matter…"];
  const redundant = interest.parts.filter(({ matters }) => matters === false);
  const undetermined = interest.parts.filter(({ matters }) => matters === null);
  const isEveryElementRelevant = interest.parts.length > 0 && !redundant.length && !undetermined.length;
  return [
    interest.added !== null && `Staying unseen adds ${formatCount(interest.added, "round")}. `,
    isEveryElementRelevant && "Each guard, camera, lock, vent and hiding place makes a difference.",
    redundant.length > 0 && `The win is just as long without ${redundant.length > 1 ? "any one of these: " : ""}`,
    ...redundant.flatMap((element, index) => [
      createHighlightButton(editor, element),
      index + 1 < redundant.length ? ", " : ". ",
    ]),
    undetermined.length > 0 && `The search could not tell for ${formatCount(undetermined.length, "part")}.`,
  ];
}

/** @type {(editor: CanvasEditor, advice: Advice | null) => Verdict["details"]} */
function describeFirstAdvice(editor, advice) {
  const [firstChange] = advice?.changes ?? [];
  if (firstChange)
    return [
      firstChange.can_apply && createApplyButton(editor.client, 0),
      ` ${firstChange.change} The Playtest panel says why.`,
    ];
  if (advice && !advice.is_working) return [advice.detail ?? ""];
  return [editor.canvas.guards.length > 0 && "Looking for a small change that mends it…"];
}

/** @type {(status: string, headline: string, details?: Verdict["details"]) => Verdict} */
const makeVerdict = (status, headline, details = []) => ({ status, headline, details });

/** @type {(editor: CanvasEditor, sessionState: SessionState) => Verdict} */
function getVerdict(editor, { proof, problems, is_whole: isComplete, advice }) {
  const { client, canvas } = editor;
  const nextStep = canvas.to_do
    .slice(0, 1)
    .map(({ words: text, tool }) =>
      createButton(`Next: ${text}`, () => editor.activateTool(tool), { className: "link" }),
    );
  if (client.isDisconnected) return makeVerdict("waiting", "There is no proof while the studio is stopped.");
  if (!client.isCurrent || (isComplete && !proof)) return makeVerdict("waiting", "Checking…");
  if (!isComplete && problems.length) return makeVerdict("bad", "There is no proof until the mistake is mended.");
  if (!proof || proof.standing === "no aim")
    return makeVerdict("unfinished", "There is nothing to prove yet.", nextStep);
  const headline = formatServerMessage(client.spec, proof.words);
  if (needsAdvice(proof)) return makeVerdict("bad", headline, describeFirstAdvice(editor, advice));
  if (proof.standing !== "unseen win") return makeVerdict("unfinished", headline);
  return makeVerdict("good", headline, [...nextStep, " ", ...describeElementEffects(editor, proof)]);
}

/** @param {Proof | null} proof */
export const needsAdvice = (proof) => proof?.standing === "always seen" || proof?.standing === "no way";

/** @type {(editor: CanvasEditor, sessionState: SessionState) => void} */
export function renderProofStatus(editor, sessionState) {
  const { status, headline, details } = getVerdict(editor, sessionState);
  getElement("proof").dataset.mood = status;
  if (status === "waiting") editor.view.layers.hover.replaceChildren();
  reconcileChildren(getElement("verdict"), [createElement("strong", {}, headline), createElement("p", {}, ...details)]);
}

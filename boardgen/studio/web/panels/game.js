// Renders the game panel: the player's moves, and a log of each guard's actions in the rulebook's terms.

import { createButton, createElement, getElement, reconcileChildren } from "../dom.js";
import { formatCount } from "../formatting.js";
import { describeFrameStatus } from "../replay.js";

/** @typedef {import("../preview/interactive-game.js").InteractiveGame} InteractiveGame */

const MAX_LOGGED_ROUNDS = 6;
const MAX_STARS = 3;
const LEGEND =
  "Coloured patches are what guards see, and red dashes what cameras see. The tokens are ! for an alert, ? for curiosity and ♪ for a noise.";

/** @param {GameState} gameState */
function buildOutcome({ outcome, stars, was_seen, par, rounds, alarm }) {
  if (outcome === "lost") return [createElement("h2", {}, "You lose"), createElement("p", {}, alarm)];
  const starText = "★".repeat(stars) + "☆".repeat(MAX_STARS - stars);
  const summary = `You took ${formatCount(rounds.length, "round")}, and were ${was_seen ? "seen" : "never seen"}.`;
  return [
    createElement(
      "h2",
      {},
      "You win! ",
      createElement("span", { className: "stars", role: "img", ariaLabel: formatCount(stars, "star") }, starText),
    ),
    createElement("p", {}, summary, par !== null && ` Par is ${par}.`),
  ];
}

/** @type {(game: InteractiveGame, gameState: GameState) => (Node | false)[]} */
function buildTurnControls(game, { moves, rounds, limit, frames, aim: objective, hint, was_seen, alarm }) {
  const frame = frames[frames.length - 1];
  const getNodeCode = (/** @type {string} */ name) =>
    game.rendered?.board.nodes.find((node) => node.name === name)?.code;
  const moveButtons = moves
    .filter((move) => move.throw === game.isThrowing)
    .map((move) => {
      const text = move.to === frame.player ? "Wait" : `${move.throw ? "Throw" : "Move"} to ${getNodeCode(move.to)}`;
      return createButton(text, () => game.playMove(move), { className: move.to === hint?.to ? "hinted" : "" });
    });
  const canThrow = moves.some((move) => move.throw);
  const throwProperties = { id: "throw", ariaPressed: String(game.isThrowing), title: "Key: T" };
  return [
    createElement("h2", {}, `Round ${rounds.length + 1}${limit ? ` of ${limit}` : ""}`),
    createElement(
      "p",
      {},
      createElement("b", {}, objective),
      createElement("br", {}),
      [was_seen ? "seen" : "unseen", ...describeFrameStatus(frame)].join(" · "),
    ),
    createElement("p", { className: "alarm", role: "status" }, alarm),
    createElement(
      "p",
      { className: "actions", id: "moves" },
      ...moveButtons,
      canThrow &&
        createButton(game.isThrowing ? "Keep the coin" : "Throw a coin", () => game.toggleThrowing(), throwProperties),
    ),
    Boolean(hint) && createElement("p", { className: "advice", role: "status" }, hint?.words),
  ];
}

/** @type {(game: InteractiveGame, guardNumber: number | null, text: string) => HTMLElement} */
function createGuardRow(game, guardNumber, text) {
  const label = createElement("span", {}, text);
  if (guardNumber === null) return createElement("li", {}, label);
  const badge = createElement("b", { className: "badge" }, String(guardNumber));
  const { ink: color, text: textColor } = game.rendered?.board.guards[guardNumber - 1] ?? {};
  Object.assign(badge.style, { background: color, color: textColor });
  return createElement("li", {}, badge, label);
}

/** @type {(game: InteractiveGame, gameState: GameState) => Node[]} */
function buildRoundLog(game, { rounds }) {
  return rounds
    .map((lines, index) => {
      const rows = lines.map(({ guard, words: text }) => createGuardRow(game, guard, text));
      return createElement("div", {}, createElement("h3", {}, `Round ${index + 1}`), createElement("ul", {}, ...rows));
    })
    .slice(-MAX_LOGGED_ROUNDS)
    .reverse();
}

/**
 * Lists each guard's state and drawn card, which exist only under the card rules.
 * @type {(game: InteractiveGame, gameState: GameState) => Node[]}
 */
function buildGuardStates(game, { frames }) {
  return frames[frames.length - 1].guards.flatMap(({ doing: activity, card }, index) =>
    activity ? [createGuardRow(game, index + 1, card ? `${activity} · ${card}` : activity)] : [],
  );
}

/** @type {(game: InteractiveGame, pendingMessage: string) => void} */
export function renderGamePanel(game, pendingMessage) {
  const { gameState } = game;
  const ruleSets = gameState && gameState.ways.length > 1 ? gameState.ways : [];
  reconcileChildren(getElement("game-controls"), [
    createButton("Hint", () => game.requestHint(), {
      disabled: !gameState || Boolean(gameState.outcome),
      title: "Key: H",
    }),
    createButton("Take back", () => game.undo(), { disabled: !gameState?.rounds.length, title: "Key: Ctrl+Z" }),
    createButton("New game", () => game.restart(gameState?.rules), { disabled: !gameState }),
    ...ruleSets.map((ruleSet) =>
      createButton(`With ${ruleSet}`, () => game.restart(ruleSet), {
        ariaPressed: String(ruleSet === gameState?.rules),
      }),
    ),
  ]);
  const action = game.isThrowing ? "to throw the coin there" : "to move there, or your own to wait";
  getElement("game-hint").textContent = gameState?.moves.length
    ? `Click a place in a black ring ${action}. ${LEGEND}`
    : "";
  const placeholder = [createElement("p", {}, pendingMessage || game.errorMessage || "Setting up…")];
  reconcileChildren(
    getElement("turn"),
    gameState ? (gameState.outcome ? buildOutcome(gameState) : buildTurnControls(game, gameState)) : placeholder,
  );
  reconcileChildren(getElement("guard-states"), gameState ? buildGuardStates(game, gameState) : []);
  reconcileChildren(getElement("story"), gameState ? buildRoundLog(game, gameState) : []);
}

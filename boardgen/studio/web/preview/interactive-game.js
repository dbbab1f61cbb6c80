// Runs a game on the board preview. The page stores only the moves, and the server's engine computes the state.

import { DIRECTION_BY_ARROW_KEY, dotProduct, findMinimum, getDirection } from "../canvas/geometry.js";
import { formatSentence } from "../formatting.js";
import { PieceRenderer } from "../replay.js";
import { getEventNode } from "./board.js";

/** @typedef {import("./board.js").RenderedBoard} RenderedBoard */

const FRAME_INTERVAL_MS = 320; // This delay shows the player's move before the guards' moves.
const TRAIL_FRAME_COUNT = 4; // The full trail would hide the arrows.

export class InteractiveGame {
  /** @type {GameState | null} */
  gameState = null;
  /** @type {Move[]} */
  moves = [];
  /** The reason that the game is unavailable, or "". */
  errorMessage = "";
  isThrowing = false;
  /** @type {RenderedBoard | null} This is null while another tab is active. */
  rendered = null;
  /** @type {string | undefined} */
  #rules;
  #seed = "";
  #digest = "";
  /** @type {PieceRenderer | null} */
  #pieces = null;
  /** @type {Promise<unknown>} */
  #actionQueue = Promise.resolve();
  #timer = 0;
  #onChange;

  /**
   * @param {import("./board.js").BoardPreview} boardPreview
   * @param {() => void} onChange
   */
  constructor({ client, viewport }, onChange) {
    this.client = client;
    this.#onChange = onChange;
    viewport.addEventListener(
      "pointerdown",
      (event) => {
        const node = getEventNode(event);
        if (event.button || node === undefined || !this.rendered) return;
        event.preventDefault(); // This prevents panning.
        this.playMove({ to: node, throw: this.isThrowing });
      },
      { capture: true },
    );
  }

  /** @param {RenderedBoard | null} rendered */
  setBoard(rendered) {
    if (rendered === this.rendered) return;
    this.rendered?.layers.game.replaceChildren();
    this.rendered?.layers.moves.replaceChildren();
    this.rendered?.overlay.dimBoard(0);
    this.rendered = rendered;
    this.gameState = null;
    this.#pieces = null;
    if (!rendered) return;
    if (rendered.map.digest === this.#digest) this.#enqueueAction(() => this.#requestGameState(this.moves));
    else this.restart();
    this.#digest = rendered.map.digest;
  }

  /** @param {() => unknown} action */
  #enqueueAction(action) {
    this.#actionQueue = this.#actionQueue.then(action).catch(reportError);
  }

  /** @param {string} [rules] */
  restart(rules) {
    this.#enqueueAction(() => {
      this.#rules = rules;
      this.#seed = String(Math.random());
      return this.#requestGameState([]);
    });
  }

  /** @param {Move} requestedMove */
  playMove(requestedMove) {
    this.#enqueueAction(() => {
      const move = this.gameState?.moves.find(
        ({ to, throw: isThrow }) => to === requestedMove.to && isThrow === requestedMove.throw,
      );
      return move && this.#requestGameState([...this.moves, move]);
    });
  }

  playWaitMove() {
    this.#enqueueAction(
      () => this.gameState?.moves.length && this.#requestGameState([...this.moves, this.gameState.moves[0]]),
    );
  }

  /** @param {string} key An arrow key. The move that is closest to its direction is played. */
  playInDirection(key) {
    const { gameState, rendered } = this;
    if (!gameState?.moves.length || !rendered) return;
    const [waitMove, ...otherMoves] = gameState.moves;
    const { overlay } = rendered;
    const getDeviation = (/** @type {Move} */ { to }) =>
      -dotProduct(getDirection(overlay.getPosition(waitMove.to), overlay.getPosition(to)), DIRECTION_BY_ARROW_KEY[key]);
    const move = findMinimum(
      otherMoves.filter((candidate) => candidate.throw === this.isThrowing),
      getDeviation,
      -0.3,
    );
    if (move) this.playMove(move);
  }

  undo() {
    this.#enqueueAction(() => this.#requestGameState(this.moves.slice(0, -1)));
  }

  requestHint() {
    this.#enqueueAction(() => this.#requestGameState(this.moves, true));
  }

  toggleThrowing() {
    this.isThrowing = !this.isThrowing && Boolean(this.gameState?.moves.some((move) => move.throw));
    this.#drawMoves();
    this.#onChange();
  }

  /** @type {(moves: Move[], hint?: boolean) => Promise<void>} */
  async #requestGameState(moves, hint = false) {
    const { rendered, client } = this;
    if (!rendered) return;
    const body = { digest: rendered.map.digest, rules: this.#rules, seed: this.#seed, moves, hint };
    const shownFrameCount = moves.length > this.moves.length ? this.gameState?.frames.length : undefined;
    /** @type {GameState | Error} */
    const result = await client.requestJson(client.buildUrl("/play"), body).catch((error) => error);
    if (rendered !== this.rendered) return;
    this.errorMessage = result instanceof Error ? formatSentence(result.message) : "";
    this.gameState = result instanceof Error ? null : result;
    this.moves = this.gameState ? moves : [];
    this.isThrowing = Boolean(this.gameState?.hint?.throw);
    this.#drawPieces(shownFrameCount);
    this.#drawMoves();
    this.#onChange();
  }

  /** @param {number} [startIndex] The frame to animate from. By default, only the last frame is shown. */
  #drawPieces(startIndex) {
    const { gameState, rendered } = this;
    clearTimeout(this.#timer);
    if (!gameState || !rendered) return;
    if (!this.#pieces) {
      rendered.overlay.dimBoard(0.3);
      this.#pieces = new PieceRenderer(rendered.overlay);
      rendered.layers.game.replaceChildren(this.#pieces.root);
    }
    const lastIndex = gameState.frames.length - 1;
    const index = Math.min(startIndex ?? lastIndex, lastIndex);
    this.#pieces.renderFrame(gameState.frames, index, TRAIL_FRAME_COUNT);
    if (index < lastIndex) this.#timer = setTimeout(() => this.#drawPieces(index + 1), FRAME_INTERVAL_MS);
  }

  #drawMoves() {
    if (!this.rendered) return;
    const { overlay, layers } = this.rendered;
    layers.moves.replaceChildren();
    for (const { to } of this.gameState?.moves.filter((move) => move.throw === this.isThrowing) ?? []) {
      const isHinted = to === this.gameState?.hint?.to;
      const scale = overlay.board.hexagon ? 1 : 2; // On a node board, the ring surrounds the sight highlights.
      overlay.drawNodeShape(layers.moves, to, scale, { class: "move-halo" });
      overlay.drawNodeShape(layers.moves, to, scale, { class: isHinted ? "move hinted" : "move" });
    }
  }
}

// Steps through the proof's replay on the canvas.

import { getElement } from "../dom.js";
import { Overlay } from "../overlay.js";
import { describeFrameStatus, PieceRenderer } from "../replay.js";

const FRAME_INTERVAL_MS = 550;
const TRAIL_FRAME_COUNT = 4; // The full trail would hide the edge lengths.

export class ReplaySlider {
  /** @type {Frame[]} */
  #frames = [];
  /** @type {PieceRenderer | null} This is null until the user starts the replay. */
  #pieces = null;
  #replayKey = "";
  #title = "";
  #timer = 0;
  #rangeInput = /** @type {HTMLInputElement} */ (getElement("round"));
  #playButton = /** @type {HTMLButtonElement} */ (getElement("watch"));

  /** @param {import("./editor.js").CanvasEditor} editor */
  constructor(editor) {
    this.editor = editor;
    this.#rangeInput.oninput = () => {
      this.#pause();
      this.#showFrame();
    };
    this.#playButton.onclick = () => (this.#timer ? this.#pause() : this.#play());
    getElement("unwatch").onclick = () => this.close();
  }

  /**
   * @param {Replay | undefined} replay
   * @param {string} replayKey Identifies the spec version and the mission.
   */
  setReplay(replay, replayKey) {
    if (this.#replayKey === (replay ? replayKey : "")) return;
    this.#replayKey = replay ? replayKey : "";
    this.#frames = replay?.frames ?? [];
    this.#title = replay?.title ?? "";
    this.#rangeInput.max = String(Math.max(0, this.#frames.length - 1));
    this.#rangeInput.disabled = !replay;
    this.#playButton.disabled = !replay;
    this.close();
  }

  close() {
    this.#pause();
    this.#pieces = null;
    this.#rangeInput.value = "0";
    this.editor.view.layers.replay.replaceChildren();
    getElement("moment").textContent = this.#title;
    getElement("unwatch").hidden = true;
  }

  #showFrame() {
    const { view, canvas } = this.editor;
    const index = this.#rangeInput.valueAsNumber;
    const frame = this.#frames[index];
    this.#pieces ??= new PieceRenderer(new Overlay(view.layers.replay, canvas));
    this.#pieces.renderFrame(this.#frames, index, TRAIL_FRAME_COUNT);
    const round = `Round ${frame.round} of ${this.#frames.at(-1)?.round}`;
    getElement("moment").textContent = [`${round}: ${frame.words}`, ...describeFrameStatus(frame)].join(" · ");
    this.#rangeInput.ariaValueText = `${round}: ${frame.words}`;
    getElement("unwatch").hidden = false;
    if (index === this.#frames.length - 1) this.#pause();
  }

  #play() {
    if (this.#rangeInput.value === this.#rangeInput.max) this.#rangeInput.value = "0";
    this.#playButton.textContent = "Pause";
    this.#timer = setInterval(() => {
      this.#rangeInput.stepUp();
      this.#showFrame();
    }, FRAME_INTERVAL_MS);
    this.#showFrame();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#playButton.textContent = "Watch";
  }
}

// Displays the kit's cards or sheets as images, which load only when they are scrolled into view.

import { createElement, getElement } from "../dom.js";

/** @typedef {{ title?: string, count: number, backs: number, size: Point }} ImageGroup */

const zoomDialog = /** @type {HTMLDialogElement} */ (getElement("zoom-dialog"));
zoomDialog.onclick = () => zoomDialog.close();

export class ImageGallery {
  /** @type {KitPreview | null} */
  #preview = null;
  #layoutKey = "";

  /** @param {"cards" | "sheets"} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** @param {KitPreview} preview */
  render(preview) {
    if (preview === this.#preview) return;
    this.#preview = preview;
    const groups =
      this.kind === "cards" ? preview.decks : [{ count: preview.sheets, backs: 0, size: preview.sizes.sheets }];
    const layoutKey = JSON.stringify(groups);
    // Image elements are reused where possible, so that the old image stays visible until the new one loads.
    if (layoutKey !== this.#layoutKey)
      getElement(this.kind).replaceChildren(...groups.flatMap((group) => this.#createFigures(group)));
    this.#layoutKey = layoutKey;
    getElement(this.kind)
      .querySelectorAll("img")
      .forEach((image, index) => {
        image.src = `/${this.kind}/${index}.png?revision=${preview.revision}`;
      });
  }

  /** @param {ImageGroup} group */
  #createFigures({ title, count, backs: backCount, size: [width, height] }) {
    const figures = Array.from({ length: count }, (_, index) => {
      const cardLabel = index < backCount ? "The back" : `Card ${index - backCount + 1}`;
      const alt = this.kind === "sheets" ? `Page ${index + 1}` : cardLabel;
      const image = createElement("img", { alt, loading: "lazy" });
      image.style.aspectRatio = String(width / height);
      image.classList.toggle("landscape", this.kind === "cards" && width > height);
      const zoomButton = createElement("button", { onclick: () => this.#openZoomDialog(image) }, image);
      return createElement("figure", {}, zoomButton, this.kind === "sheets" && createElement("figcaption", {}, alt));
    });
    return title ? [createElement("h2", {}, title), ...figures] : figures;
  }

  /** @param {HTMLImageElement} image */
  #openZoomDialog({ src, alt }) {
    zoomDialog.replaceChildren(createElement("img", { src: `${src}&large`, alt }));
    zoomDialog.className = this.kind;
    zoomDialog.showModal();
  }
}

// Downloads the kit for the saved spec, or shows why it is unavailable.

import { createElement, showToast } from "../dom.js";

const DOWNLOAD_LINKS = /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("#downloads a"));

/** @type {(client: import("../api-client.js").ApiClient, link: HTMLAnchorElement) => Promise<void>} */
async function downloadKit(client, link) {
  showToast("Making the kit…");
  await client.waitForPendingEdits();
  const [todoItem] = client.sessionState?.is_whole ? [] : (client.spec?.sheet?.to_do ?? []);
  if (todoItem) return showToast(`The map is not finished. ${todoItem.words}`);
  const response = await client.request(link.href).catch((error) => showToast(`There is no kit: ${error.message}.`));
  if (!response) return;
  const fileName = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "");
  createElement("a", { href: URL.createObjectURL(await response.blob()), download: fileName }).click();
  showToast(`Downloaded ${fileName}. Print at 100%, not "fit to page".`);
}

/** @param {import("../api-client.js").ApiClient} client */
export function bindDownloadLinks(client) {
  for (const link of DOWNLOAD_LINKS) {
    link.onclick = (event) => {
      event.preventDefault();
      downloadKit(client, link);
    };
  }
}

/** @param {string[]} paperSizes The paper sizes that have a separate PDF. */
export function renderDownloadLinks(paperSizes) {
  for (const link of DOWNLOAD_LINKS) {
    const { paper } = link.dataset;
    link.hidden = paper !== undefined && !(paperSizes.length ? paperSizes : [""]).includes(paper);
  }
}

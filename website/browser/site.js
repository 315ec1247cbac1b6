// Where the site's files are, and how they come and go.

import { html } from "../../mlreview_helpers/live/static/dom.js";

export const settings = /** @type {Record<string, string>} */ (document.documentElement.dataset);
export const root = new URL(settings.root || "./", location.href);

/** All scripts are bundled into the assets' folder. @param {string} name */
export function asset(name) {
  return new URL(name.split("/").map(encodeURIComponent).join("/"), import.meta.url).href;
}

/** @param {string} address */
export async function get(address) {
  const response = await fetch(address);
  if (response.ok) return response;
  throw new Error("A file is missing. The site may have been updated, so reload the page.");
}

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/** @param {string} name @returns {Promise<any>} */
export function assetJson(name) {
  const json = loaded.get(name) ?? get(asset(name)).then((response) => response.json());
  loaded.set(name, json);
  json.catch(() => loaded.delete(name));
  return json;
}

/** @param {string} name @param {unknown} value */
export function download(name, value) {
  const file = new Blob([JSON.stringify(value, null, 1)], { type: "application/octet-stream" });
  html("a", { href: URL.createObjectURL(file), download: name }).click();
}

/** Copy the site for use offline. Call it once Python's files are here, or they would come twice. */
export async function keepForOffline() {
  const note = document.querySelector("#offline");
  try {
    await navigator.serviceWorker.register(new URL("offline.js", root), { updateViaCache: "none" });
    await navigator.serviceWorker.ready;
    note?.replaceChildren("· Saved for use offline.");
  } catch {
    note?.replaceChildren("· This browser keeps no copy for use offline.");
  }
}

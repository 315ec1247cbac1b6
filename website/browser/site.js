// Where the site's files are, and how they are fetched and downloaded.

import { html } from "../../mlreview_helpers/live/static/dom.js";

export const settings = /** @type {Record<string, string>} */ (document.documentElement.dataset);
export const root = new URL(settings.root || "./", location.href);
/** Whether only this computer can open the site's address. */
export const isLocal = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|)$/.test(
  location.hostname,
);

/** The name of this build, which is that of its assets' folder. */
export const build = String(import.meta.url.split("/").at(-2));

/** All scripts are bundled into the assets' folder. @param {string} name */
export function asset(name) {
  return new URL(name.split("/").map(encodeURIComponent).join("/"), import.meta.url).href;
}

export const UPDATED =
  "The site has been updated since this page was opened. Reload the page. Your answers and progress are kept.";

/** Whether a new build has replaced this page's files. The offline copy does not answer HEAD. */
export async function isOutdated() {
  const response = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(
    () => {},
  );
  return response?.status === 404;
}

/** @returns {Promise<never>} */
export async function failToLoad() {
  const missing =
    "A part of this page could not be loaded. Check the network, and reload the page.";
  throw new Error((await isOutdated()) ? UPDATED : missing);
}

/** @param {string} address */
export async function get(address) {
  const response = await fetch(address).catch(failToLoad);
  return response.ok ? response : failToLoad();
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

export function afterPaint() {
  // A tab that is out of sight paints nothing.
  return new Promise((done) =>
    document.hidden ? done(undefined) : requestAnimationFrame(() => setTimeout(done)),
  );
}

let offlineState = "";

export function showOfflineState() {
  document.querySelector("#offline")?.replaceChildren(offlineState);
}

/** Copy the site for use offline. Call it once Python's files are here, or they would be fetched twice. */
export async function keepForOffline() {
  try {
    await navigator.serviceWorker.register(new URL("offline.js", root), { updateViaCache: "none" });
    await navigator.serviceWorker.ready;
    offlineState = "· Saved for use offline.";
  } catch {
    offlineState = "· This browser keeps no copy for use offline.";
  }
  showOfflineState();
}

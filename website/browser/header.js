// The bar at the top of every page, and the menu of contents and lessons.

import { lastingStorage } from "../../mlreview_helpers/live/static/storage.js";
import { openSearch } from "./search.js";
import { settings } from "./site.js";

/** @param {KeyboardEvent} event */
function searchOnSlash(event) {
  const isTyping = /** @type {Element} */ (event.target).closest(
    "input:not([type=range], [type=checkbox], [type=radio]), textarea, select, [contenteditable]",
  );
  if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping) return;
  event.preventDefault();
  openSearch();
}
// Demos and practice views keep keys from their host, so this listens before they do.
addEventListener("keydown", searchOnSlash, { capture: true });

/** @param {HTMLElement} page @param {AbortSignal} left */
export function openHeader(page, left) {
  page.querySelector("#search-button")?.addEventListener("click", openSearch);
  page.querySelector("#theme-button")?.addEventListener("click", () => {
    settings.theme = settings.theme === "dark" ? "light" : "dark";
    lastingStorage.set("mlreview theme", settings.theme);
  });
  const menu = /** @type {HTMLElement} */ (page.querySelector("#menu"));
  const close = () => menu.togglePopover(false);
  menu.addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).closest("a")) close();
  });
  // The open menu covers the page, so it would hide whatever Tab comes to next.
  page.querySelector("main")?.addEventListener("focusin", close, { signal: left });
}

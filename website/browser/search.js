// The search dialog.

/** @import {Entry} from "./search-index.js" */

import { button, html } from "../../mlreview_helpers/live/static/dom.js";
import { Index } from "./search-index.js";
import { highlighted, snippet } from "./search-snippet.js";
import { asset, get, root, settings } from "./site.js";

const MAX_RESULTS = 20;
const KINDS = { section: "", glossary: "Glossary", demo: "Demo" };

const box = html("input", {
  type: "search",
  "aria-label": "search the lessons",
  placeholder: "Search the lessons",
  enterkeyhint: "search",
  autocapitalize: "none",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
});
const status = html("p", { role: "status" });
const list = html("ol");
const dialog = html(
  "dialog",
  { class: "search", "aria-label": "search" },
  html(
    "div",
    {},
    box,
    button("Close", () => dialog.close()),
  ),
  status,
  list,
);

/** @type {Promise<Index> | undefined} */
let loading;

async function load() {
  const { body } = await get(asset(settings.search));
  return new Index(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json());
}

async function update() {
  if (!loading) status.textContent = "Loading …";
  loading ??= load();
  try {
    show(await loading);
  } catch (error) {
    loading = undefined; // The next key tries again.
    status.textContent = /** @type {Error} */ (error).message;
  }
}

/** @param {Index} index */
function show(index) {
  const typed = box.value.trim();
  const { results, isPartial } = index.search(box.value);
  const count = results.length;
  if (!typed) status.textContent = "Type a term, a symbol's name or the title of a demo.";
  else if (!count) status.textContent = `Nothing found for “${typed}”.`;
  else if (isPartial) status.textContent = "Nothing has all these words. These have some of them.";
  else if (count > MAX_RESULTS) status.textContent = `The best ${MAX_RESULTS} of ${count} results`;
  else status.textContent = count === 1 ? "1 result" : `${count} results`;
  list.replaceChildren(...results.slice(0, MAX_RESULTS).map(item));
  list.scrollTop = 0;
}

/** @param {{entry: Entry, matched: Set<string>}} result */
function item({ entry: { kind, title, page, href, text, terms = [] }, matched }) {
  const isEntry = kind === "glossary";
  const also = isEntry && terms.length > 1 ? ` (also: ${terms.slice(1).join(", ")})` : "";
  const place = html(
    "small",
    {},
    KINDS[kind] && html("span", {}, KINDS[kind]),
    " ",
    page === title ? "" : page,
  );
  const link = html(
    "a",
    { href: new URL(href, root).href, "data-kind": kind },
    place,
    html("b", {}, ...highlighted(title, matched)),
    ...highlighted(also, matched),
    html("p", {}, ...snippet(text, matched, isEntry)),
  );
  return html("li", {}, link);
}

box.addEventListener("input", update);

dialog.addEventListener("keydown", async (event) => {
  const { key, target, isComposing, ctrlKey, metaKey } = event;
  if (isComposing) return;
  const stops = [box, ...list.querySelectorAll("a")];
  const at = stops.indexOf(/** @type {HTMLAnchorElement} */ (target));
  if (key === "ArrowDown" || key === "ArrowUp") {
    event.preventDefault();
    stops[Math.max(0, at + (key === "ArrowDown" ? 1 : -1))]?.focus();
  } else if (key === "Escape") {
    event.preventDefault(); // A search box would only be emptied.
    dialog.close();
  } else if (key === "Enter" && target === box) {
    event.preventDefault();
    await update(); // The index may still be on its way.
    if (dialog.open) list.querySelector("a")?.click();
  } else if (at > 0 && /^(\S|Backspace)$/.test(key) && !ctrlKey && !metaKey) box.focus();
});

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || /** @type {Element} */ (target).closest("a")) dialog.close();
});
addEventListener("popstate", () => dialog.close());
dialog.addEventListener("close", () => document.documentElement.classList.remove("searching"));

// A phone's keyboard covers half of the results, so it goes when the visitor scrolls them.
list.addEventListener("touchmove", () => box.blur(), { passive: true });

export function openSearch() {
  if (dialog.open) return box.focus();
  document.body.append(dialog);
  dialog.showModal();
  document.documentElement.classList.add("searching");
  box.select();
  update();
}

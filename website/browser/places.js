// Reload and Back return to the same place. A place is a block of the page and a distance from it,
// because demos, editors and problems change the page's height after it has loaded.

import { parsed, tabStorage } from "../../mlreview_helpers/live/static/storage.js";

/** @typedef {{block: number, top: number, unfolded: number[]}} Place */

const BLOCKS = "main :is(.prose > *, .cell, .practice, section, .lesson-end, .gallery li)";

/** The blocks and the folds as published, so that their indices are the same at each visit. */
let blocks = /** @type {Element[]} */ ([]);
let folds = /** @type {HTMLDetailsElement[]} */ ([]);
/** The storage key for this step of the tab's history. It is empty between two pages. */
let step = "";
let holding = new AbortController();

history.scrollRestoration = "manual";
// Not when the page closes: its layout may have changed by then, and a phone may give no event.
let timer = 0;
const saveSoon = () => {
  clearTimeout(timer);
  timer = window.setTimeout(save, 100);
};
for (const event of ["scroll", "toggle"]) addEventListener(event, saveSoon, { capture: true });
// Some browsers scroll to a link's target before they say that the address has changed.
addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest("a") && save(), {
  capture: true,
});

/** @param {HTMLElement} page @param {AbortSignal} left */
export function openPlaces(page, left) {
  blocks = [...page.querySelectorAll(BLOCKS)];
  folds = [...page.querySelectorAll("details")];
  left.addEventListener("abort", () => holding.abort());
}

/** Remember the place, as this step of the history is left. */
export function depart() {
  save();
  step = "";
}

/** Go to the remembered place, or else to what the address names. @returns {Element | undefined} That element. */
export function arrive() {
  const id = history.state?.step ?? Math.random().toString(36).slice(2);
  history.replaceState({ ...history.state, step: id }, "");
  step = `mlreview place ${id}`;
  holding.abort();
  /** @type {Place | undefined} */
  const place = parsed(tabStorage.get(step));
  const block = place && blocks[place.block];
  if (place && block) {
    for (const index of place.unfolded) folds[index]?.toggleAttribute("open", true);
    hold(block, () => scrollBy(0, topOf(block) - place.top));
    return block;
  }
  const target = namedByAddress();
  target ? hold(target, () => target.scrollIntoView()) : scrollTo(0, 0);
  return target;
}

export function namedByAddress() {
  const hash = location.hash.slice(1);
  const [decoded] = new URLSearchParams(`id=${hash.replace(/[+&]/g, encodeURIComponent)}`).values();
  return document.getElementById(new URLSearchParams(hash).get("demo") ?? decoded) ?? undefined;
}

function save() {
  // While a place is held, the page may still be too short to show it.
  if (!step || (!holding.signal.aborted && tabStorage.get(step))) return;
  const distances = blocks.map((block) =>
    block.getClientRects().length ? Math.abs(topOf(block) - innerHeight / 4) : Infinity,
  );
  const block = blocks[distances.indexOf(Math.min(...distances))];
  if (!block) return;
  const unfolded = folds.flatMap((fold, index) => (fold.open ? [index] : []));
  /** @type {Place} */
  const place = { block: blocks.indexOf(block), top: topOf(block), unfolded };
  tabStorage.set(step, JSON.stringify(place));
}

/** Scroll again whenever the page's height changes, until the reader acts. @param {Element} element @param {() => void} scroll */
function hold(element, scroll) {
  holding = new AbortController();
  const { signal } = holding;
  const release = holding.abort.bind(holding);
  const held = { top: 0, height: 0 };
  const apply = () => {
    scroll();
    Object.assign(held, { top: topOf(element), height: document.body.offsetHeight });
  };
  apply();
  const sizes = new ResizeObserver(apply);
  sizes.observe(document.body);
  signal.addEventListener("abort", () => sizes.disconnect());
  for (const event of ["wheel", "pointerdown", "keydown", "input"])
    addEventListener(event, () => release(), { signal, capture: true, passive: true });
  const wasScrolled = () =>
    held.height === document.body.offsetHeight && Math.abs(topOf(element) - held.top) > 2;
  addEventListener("scroll", () => wasScrolled() && release(), { signal });
}

/** @param {Element} element */
function topOf(element) {
  return element.getBoundingClientRect().top;
}

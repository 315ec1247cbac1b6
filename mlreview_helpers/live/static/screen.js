// Keep a demo's picture, and the control in use, in sight on a small screen. `demo.css` has the layouts.

import { clamp, set, sharedListener } from "./dom.js";

const SHORT = 560; // px; on a lower screen, the controls go beside the picture if there is room
const TOO_SHORT = 280; // px; on a lower screen, a picture above the controls would leave them no room

// A notebook's output frame grows with its contents, so it tells us nothing of the screen.
const OWNS_SCREEN = window === window.top;

const LISTENERS = [
  sharedListener(window, "resize", measureAll),
  ...["resize", "scroll"].map((type) =>
    sharedListener(/** @type {VisualViewport} */ (visualViewport), type, followKeyboard),
  ),
];

/** @param {HTMLElement} root A demo. @returns {() => void} Stop. */
export function watchScreen(root) {
  if (!OWNS_SCREEN) return () => {};
  set(root, { "data-pinned": "" });
  measure(root);
  // A demo that was outside the document has missed any change of the screen.
  const watcher = new ResizeObserver(() => requestAnimationFrame(() => measure(root)));
  watcher.observe(root);
  root.addEventListener("focusin", ({ target }) => {
    // After a tap the page must stay where it is, or the finger would be on another control.
    if (target instanceof HTMLElement && target.matches(":focus-visible")) uncover(target);
  });
  root.addEventListener("focusout", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) setTimeout(measure, 0, root);
  });
  const releases = LISTENERS.map((listen) => listen());
  return () => {
    watcher.disconnect();
    for (const release of releases) release();
  };
}

/** @param {HTMLElement} root */
function measure(root) {
  const { height, offsetTop, scale } = /** @type {VisualViewport} */ (visualViewport);
  // Unlike `innerHeight`, this stays while a phone's address bar slides in and out.
  const whole = Math.min(document.documentElement.clientHeight, innerHeight);
  // A phone's keyboard covers part of the page, and does not make it smaller.
  const typing = scale < 1.05 && root.querySelector("textarea:focus");
  const room = Math.round(typing ? Math.min(height, whole) : whole);
  set(root, {
    style: `--mlr-screen:${room}px;--mlr-shift:${typing ? Math.round(offsetTop) : 0}px`,
    "data-short": whole < SHORT ? "" : undefined,
    "data-too-short": room < TOO_SHORT ? "" : undefined,
  });
}

/**
 * Make a change, and scroll so that an element stays where it was on the screen.
 * @param {Element | undefined} element @param {() => void} change
 */
export function keepInPlace(element, change) {
  const before = element?.getBoundingClientRect().top ?? 0;
  change();
  if (element?.getClientRects().length) scrollToHeight(element, before);
}

/** Scroll whatever holds an element, until its top is this far down the screen. @param {Element} element @param {number} y */
function scrollToHeight(element, y) {
  for (let box = element.parentElement; box; box = box.parentElement) {
    const top = element.getBoundingClientRect().top - y;
    if (Math.abs(top) < 1) return;
    box.scrollBy({ top, behavior: "instant" });
  }
}

function measureAll() {
  for (const root of document.querySelectorAll(".mlr-demo")) {
    measure(/** @type {HTMLElement} */ (root));
  }
}

/** @param {Event} event */
function followKeyboard({ type }) {
  const box = document.activeElement;
  const root = box instanceof HTMLTextAreaElement && box.closest(".mlr-demo");
  if (!(root instanceof HTMLElement)) return;
  measure(root);
  if (type === "resize") uncover(/** @type {HTMLElement} */ (box));
}

/** The browser does not know that the picture covers what has scrolled beneath it. @param {HTMLElement} element */
function uncover(element) {
  const picture = element.closest(".mlr-demo")?.querySelector(".mlr-picture");
  if (!picture || picture.contains(element) || getComputedStyle(picture).position !== "sticky")
    return;
  const row = element.closest(".mlr-control") ?? element;
  row.scrollIntoView({ block: "nearest", behavior: "instant" });
  // A picture beside the controls can still be cut off, at the demo's start or end.
  const { top, height } = picture.getBoundingClientRect();
  const [highest, lowest] = [
    Number.parseFloat(getComputedStyle(picture).top),
    innerHeight - height,
  ];
  if (highest <= lowest) scrollToHeight(picture, clamp(top, highest, lowest));
  const [cover, box] = [picture.getBoundingClientRect(), row.getBoundingClientRect()];
  const free = box.left < cover.right ? cover.bottom : highest;
  if (box.top < free) scrollToHeight(row, free + 4);
}

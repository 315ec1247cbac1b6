// Follow links within the site without a reload, so that one Python serves all pages.

import Swup from "swup";
import { arrive, depart, openPlaces } from "./places.js";
import { build, root, settings } from "./site.js";

/** A page of another build, or one with scripts of its own, does not match, and is loaded anew. */
const PAGE = `#page[data-build="${build}"]:not(:has(script))`;

/** @param {string} address */
const withoutHash = (address) => address.split("#")[0];

const swup = new Swup({
  containers: [PAGE],
  animationSelector: false,
  requestHeaders: { "mlreview-build": build },
  skipPopStateHandling: () => false,
  ignoreVisit(path) {
    const { href, pathname, hash } = new URL(path, location.href);
    // The browser itself follows a link within the page, which then has its own step for Back.
    const isWithinPage = hash && withoutHash(href) === withoutHash(location.href);
    const isPage = href.startsWith(root.href) && /(\/|\.html)$/.test(pathname);
    return Boolean(isWithinPage) || !isPage || pathname === `${root.pathname}lecture.html`;
  },
});

/**
 * @param {(page: HTMLElement, left: AbortSignal) => void} open
 * Called for this page and for each later one. The signal says when the page is left.
 */
export function followLinks(open) {
  let visit = new AbortController();
  let shown = "";

  function show() {
    const page = /** @type {HTMLElement} */ (document.querySelector("#page"));
    shown = withoutHash(location.href);
    // The address changes before the next page has come, and would misdirect relative links.
    for (const link of page.querySelectorAll("a")) if (link.href) link.href = `${link.href}`;
    for (const element of page.querySelectorAll("noscript")) element.remove();
    visit = new AbortController();
    openPlaces(page, visit.signal);
    open(page, visit.signal);
    return page;
  }

  swup.hooks.on("visit:start", ({ animation }) => {
    animation.animate = false;
    settings.loading = "";
    depart();
  });
  swup.hooks.before("content:replace", () => visit.abort());
  swup.hooks.replace("content:scroll", () => {
    delete settings.loading;
    const page = show();
    const target = arrive() ?? page.querySelector("h1");
    // A screen reader and the Tab key go on from here, as they would after a reload.
    if (target instanceof HTMLElement) {
      if (target.tabIndex < 0) target.tabIndex = -1;
      target.focus({ preventScroll: true });
    }
    return true;
  });
  // A link to this page that names no place in it. The browser would load the page again.
  swup.hooks.replace("link:self", () => {
    if (!location.hash) return scrollTo(0, 0);
    depart();
    history.pushState(null, "", shown);
    moveWithinPage();
  });
  addEventListener("pageshow", () => delete settings.loading);
  addEventListener("popstate", () => {
    if (withoutHash(location.href) !== shown || "loading" in settings) return;
    if (history.state?.step) depart(); // Otherwise the step is new, and its click saved the place.
    moveWithinPage();
  });
  show();
  arrive();
}

/** Fired on the window when the address changes within a page, before the page is scrolled. */
export const MOVED = "mlreview:moved";

function moveWithinPage() {
  dispatchEvent(new Event(MOVED));
  arrive();
}

/** Fetch a page before its link is followed. @param {string} address */
export async function fetchAhead(address) {
  if (!swup.cache.has(address)) await swup.fetchPage(address);
}

// The lecture page, with the website as its host.

/** @import {Slide} from "../../mlreview_helpers/lecture/static/lecture.js" */
/** @typedef {Slide & {notes: string, formula: string, demo?: {code: string, key: string, index: number, frame: string}}} SiteSlide */

import { encode } from "uqr";
import { Lecture } from "../../mlreview_helpers/lecture/static/lecture.js";
import { html, svg } from "../../mlreview_helpers/live/static/dom.js";
import { FrameSource } from "./frame-source.js";
import { python } from "./python.js";
import { errorMessage, RemoteDemo } from "./remote.js";
import { assetJson, settings } from "./site.js";
import { pythonNews } from "./status.js";

const LOCAL_HOST = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|)$/;
const LONGEST_CODE = 1000; // characters; a denser code cannot be read from a seat
const NO_ADDRESS = `Only this computer can open this address. Publish the site's folder on any web
  host (the README shows GitHub Pages), and present from there. Then Q shows a code.`;

/** @param {string} address @returns {Node[]} */
function qrCode(address) {
  if (LOCAL_HOST.test(location.hostname)) return [html("p", {}, NO_ADDRESS)];
  const tooLong = address.length > LONGEST_CODE;
  const { data, size } = encode(tooLong ? address.split("&v=")[0] : address, { border: 4 });
  const d = data
    .flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  const attributes = {
    viewBox: `0 0 ${size} ${size}`,
    role: "img",
    "aria-label": "QR code",
    style: "background:white",
  };
  const caption = tooLong
    ? "These data are too long for a code, so it opens the demo at its start."
    : address.split("#")[0];
  return [
    svg("svg", attributes, svg("path", { d, fill: "black", "shape-rendering": "crispEdges" })),
    html("p", {}, caption),
  ];
}

/** @type {SiteSlide[]} */
const slides = await assetJson(settings.slides);
const byName = new Map(slides.map((slide) => [slide.name, slide]));
const sources = new Map(
  slides.map(({ name, demo }) => [
    name,
    demo &&
      new FrameSource(new RemoteDemo(demo.code, demo.key, demo.index), demo.frame, (answer) =>
        lecture.show(name, ...answer),
      ),
  ]),
);
const page = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {string} name */
const showError = (name) => (/** @type {unknown} */ error) =>
  lecture.showStatus({ name, error: errorMessage(error) });

/** @type {Lecture} */
const lecture = new Lecture(page, {
  slides,
  start: new URLSearchParams(location.search).get("demo") ?? slides[0].name,
  ownsPage: true,
  whyLate: pythonNews,
  qrCode,
  opened(name) {
    const { notes, formula } = /** @type {SiteSlide} */ (byName.get(name));
    Object.assign(page.querySelector(".mlr-notes") ?? {}, { innerHTML: notes });
    Object.assign(page.querySelector(".mlr-formula") ?? {}, { innerHTML: formula });
    sources.get(name)?.showBuilt().catch(showError(name));
    sources.get(name)?.fetchScenes();
  },
  deliver(name, message) {
    sources.get(name)?.deliver(message).catch(showError(name));
  },
});
python.start();

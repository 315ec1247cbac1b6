// The lecture page, with the website as its host.

/** @import {Slide} from "../../mlreview_helpers/lecture/static/lecture.js" */
/** @import {Challenge} from "./lecture-problems.js" */
/** @typedef {{code: string, key: string, index: number, frame: string, question: string, formula: string}} Demo */
/** @typedef {Slide & {demo?: Demo, challenge?: Challenge}} SiteSlide */

import { encode } from "uqr";
import { Lecture } from "../../mlreview_helpers/lecture/static/lecture.js";
import { html, svg } from "../../mlreview_helpers/live/static/dom.js";
import { FrameSource } from "./frame-source.js";
import { askChallenge, slideOfKind } from "./lecture-problems.js";
import { python } from "./python.js";
import { errorMessage, RemoteDemo } from "./remote.js";
import { assetJson, isLocal, settings } from "./site.js";
import { pythonNews } from "./status.js";

const LONGEST_CODE = 1000; // characters; a denser code cannot be read from a seat
const NO_ADDRESS = `Only this computer can open this address. Publish the site's folder on any web
  host (the README shows GitHub Pages), and present from there. Then Q shows a code.`;

/** @param {string} address @returns {Node[]} */
function qrCode(address) {
  if (isLocal) return [html("p", {}, NO_ADDRESS)];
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
/** @param {string} name */
const named = (name) => slides.find((slide) => slide.name === name);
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
  home: "index.html",
  async find(name) {
    const slide = await slideOfKind(name);
    if (slide && !named(name)) {
      const last = slides.findLastIndex(({ group }) => group === slide.group);
      slides.splice(last + 1 || slides.length, 0, slide);
    }
    return slides;
  },
  opened(name) {
    sources.get(name)?.showBuilt().catch(showError(name));
    sources.get(name)?.fetchScenes();
    return named(name)?.demo;
  },
  deliver(name, message) {
    const challenge = named(name)?.challenge;
    const delivered = challenge
      ? askChallenge(challenge, message).then((answer) => lecture.show(name, ...answer))
      : sources.get(name)?.deliver(message);
    delivered?.catch(showError(name));
  },
});
python.start();

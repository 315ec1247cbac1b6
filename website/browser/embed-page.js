// One demo alone, for a frame in another page: embed.html?notebook=STEM&theme=light#demo=NAME&v=1&set=JSON

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { fromLink, toLink } from "../../mlreview_helpers/live/static/link.js";
import { BuiltFrames } from "./built.js";
import { keepFitting } from "./embed-fit.js";
import { leaveKeysToHost } from "./embed-keys.js";
import { Figure } from "./figure.js";
import { python } from "./python.js";
import { RemoteDemo } from "./remote.js";
import { root } from "./site.js";
import { warn } from "./status.js";

const GLANCE = 400; // ms in sight before Python starts, so that paging past a slide starts none
const ABSENCE = 60000; // ms out of sight before Python ends, to free its memory
const DRAWING = "Python is starting, to draw this demo with its settings.";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const notebook = new URLSearchParams(location.search).get("notebook") ?? "";
const { name, values = {}, error } = fromLink(location.hash);

if (window !== parent) leaveKeysToHost();
addEventListener("hashchange", () => location.reload());
const { content } = /** @type {HTMLTemplateElement} */ (document.querySelector("template"));
const element = [...content.querySelectorAll("figure")].find(
  ({ dataset }) => dataset.notebook === notebook && dataset.name === name,
);
element ? await show(element) : showNoDemo();

/** @param {HTMLElement} element */
async function show(element) {
  const { code, key, index, frame } = /** @type {Record<string, string>} */ (element.dataset);
  const hasSettings = Object.keys(values).length > 0;
  main.replaceChildren(element);
  const figure = new Figure(element, new RemoteDemo(code, key, Number(index)));
  keepFitting(element);
  runPythonWhileNeeded(figure, hasSettings);
  if (error) warn(error);
  // The picture from the build is not the one that was asked for, and must not pass for it.
  const drawing = html("p", { class: "drawing", role: "status" }, DRAWING);
  if (hasSettings) element.querySelector(".mlr-picture")?.append(drawing);
  const [scene] = await Promise.all([hasSettings && linkedScene(frame), figure.showFirstFrame()]);
  if (!hasSettings) return;
  figure.demo.send(scene ? { do: "scene", name: scene } : { do: "load", values });
  element.addEventListener("mlreview:frame", () => drawing.remove(), { once: true });
}

/** The scene with just these settings. It needs no Python, and has a caption. @param {string} file */
async function linkedScene(file) {
  const built = await new BuiltFrames(file).fetchScenes();
  const frames = Object.values(built?.frames ?? {}).map(({ json }) => JSON.parse(json));
  const wanted = JSON.stringify(values);
  return frames.find((frame) => JSON.stringify(fromLink(toLink(name, frame)).values) === wanted)
    ?.scene;
}

/**
 * Each frame has a Python of its own, and a deck may have many frames.
 * @param {Figure} figure @param {boolean} hasSettings
 */
function runPythonWhileNeeded(figure, hasSettings) {
  let isShown = false;
  let pausing = 0;
  const start = async () => {
    await figure.showFirstFrame();
    if (python.state !== "unstarted") return;
    python.start();
    if (!hasSettings) figure.warmUp();
  };
  /** @param {() => unknown} needsPython */
  const arrive = (needsPython) => {
    isShown = true;
    clearTimeout(pausing);
    setTimeout(() => isShown && needsPython() && start(), GLANCE);
  };
  const leave = () => {
    isShown = false;
    clearTimeout(pausing);
    pausing = window.setTimeout(() => python.pause(), ABSENCE);
  };
  for (const type of ["pointerover", "pointerdown", "focusin", "click"])
    addEventListener(type, start, true);
  // These two are from reveal.js.
  addEventListener("message", ({ data }) => {
    if (data === "slide:start") arrive(() => true);
    if (data === "slide:stop") leave();
  });
  // Being in sight is not enough, since some decks stack their slides and make them transparent.
  const isUndrawn = () => figure.element.querySelector(".drawing");
  new IntersectionObserver((entries) =>
    entries.at(-1)?.isIntersecting ? arrive(isUndrawn) : leave(),
  ).observe(figure.element);
}

function showNoDemo() {
  const cause =
    name && notebook
      ? `This site has no demo “${name.slice(0, 60)}” in a notebook “${notebook.slice(0, 60)}”. It may have been renamed or removed.`
      : "This address is damaged or cut short, so it names no demo.";
  const href = new URL("gallery.html", root).href;
  const link = html("a", { href, target: "_blank" }, "the site's demos");
  main.replaceChildren(
    html("p", { role: "alert" }, `${cause} Copy the embed code again from one of `, link, "."),
  );
}

// The lecture page as a Jupyter widget, which is how Voilà serves it.

/** @import {Model} from "../../live/static/types.js" */
/** @import {Slide} from "./lecture.js" */

import { button, html } from "../../live/static/dom.js";
import { Lecture } from "./lecture.js";

const NO_ADDRESS = `This page runs in your own Python, so your students' phones cannot open it. Build
  the website with “python run.py site”, publish it as the README says, and present from its
  lecture page. There, Q shows a code.`;

// Seconds until a restart is offered, if Python is at work and if it is not.
const PATIENCE = { busy: 60, silent: 2 };

/** @param {Model} model @param {HTMLElement} root */
export function render(model, root) {
  const ownsPage = Boolean(document.body.dataset.voila);
  if (ownsPage && !new URLSearchParams(location.search).has("theme")) {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const follow = () =>
      document.documentElement.setAttribute("data-theme", dark.matches ? "dark" : "light");
    dark.onchange = follow;
    follow();
  }
  root.classList.add("mlr-shell");
  /** @type {Map<string, (slides: Slide[]) => void>} */
  const finding = new Map();
  const lecture = new Lecture(root, {
    slides: model.get("slides"),
    start: model.get("start") || model.get("showing").name,
    ownsPage,
    find(name) {
      model.send({ find: name });
      return new Promise((found) => finding.set(name, found));
    },
    async typeset(element) {
      // Jupyter's MathJax measures the text around a formula, so that must be on the page.
      while (!root.isConnected) await new Promise((later) => setTimeout(later, 50));
      await Reflect.get(model, "widget_manager")?.rendermime?.latexTypesetter?.typeset(element);
      for (const formula of element.querySelectorAll("mjx-container")) tiePunctuation(formula);
    },
    opened: (slide) => model.send({ slide }),
    deliver: (slide, message) => model.send({ slide, ...message }),
    whyLate: () =>
      ownsPage
        ? [newsOf(Reflect.get(model, "widget_manager").kernel)]
        : ["Waiting for Python. If no cell is running, run this one again."],
    qrCode: () => [html("p", {}, NO_ADDRESS)],
  });
  model.on("change:frame", () =>
    lecture.show(model.get("showing").name, model.get("frame"), model.get("images")),
  );
  model.on("msg:custom", ({ go, status, found, slides }) => {
    if (go) lecture.go(go);
    else if (status) lecture.showStatus(status);
    else finding.get(found)?.(slides);
  });
}

/** Words that follow the kernel while they are shown. @param {{status: string, connectionStatus: string}} kernel */
function newsOf(kernel) {
  const news = html("span", {}, "Waiting for Python …");
  const restart = button("Restart it, keeping the settings", () => location.reload());
  let [waited, silent] = [0, 0];
  const timer = setInterval(() => {
    const isBusy = kernel.status === "busy" && kernel.connectionStatus === "connected";
    [waited, silent] = [waited + 1, isBusy ? 0 : silent + 1];
    if (news.isConnected && waited < PATIENCE.busy && silent < PATIENCE.silent) return;
    clearInterval(timer);
    news.replaceChildren(isBusy ? "Python is still busy. " : "Python is not answering. ", restart);
  }, 1000);
  return news;
}

/** Or a full stop could be alone on the next line. @param {Element} formula */
function tiePunctuation(formula) {
  const next = formula.nextSibling;
  if (!(next instanceof Text && /^[.,;:?)]/.test(next.data))) return;
  next.splitText(1);
  const tied = html("span", { class: "mlr-tied" });
  formula.before(tied);
  tied.append(formula, next);
}

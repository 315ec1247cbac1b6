// One problem at a time, marked at once.

/** @import {Host, Problem} from "./replies.js" */
/** @typedef {{attempt: string, marks: (boolean | null)[], texts: string[]}} Work */

import { button, html } from "../../live/static/dom.js";
import { Card } from "./card.js";
import { newName } from "./inputs.js";

/** @param {HTMLElement} element @param {Host} host @param {string[]} kinds */
export async function drill(element, host, kinds) {
  /** @type {{topics: [string, [string, string][]][]}} */
  const { topics } = await host.ask({ do: "menu", kinds });
  const picker = html("select", { "aria-label": "kind of problem" });
  for (const [label, listed] of topics) {
    const options = listed.map(([name, title]) => new Option(title, name));
    picker.append(html("optgroup", { label }, ...options));
  }
  picker.addEventListener("change", () => deal(picker.value));
  const place = html("div");
  element.replaceChildren(html("div", { class: "mlp-row" }, picker), place);

  /** @type {string[]} */
  const shown = [];
  // A phone may reload the page while the student works on paper.
  const inTab = `mlreview desk ${host.site ?? ""}${kinds}`;

  /** @param {string} kind Empty for whichever is due. @param {number} after */
  async function deal(kind, after = -1) {
    const { card, again } = await host.ask({ do: "deal", kinds, shown, kind, after });
    return show(card, again);
  }

  /** @param {Problem} problem @param {boolean} again @param {Work} [resumed] */
  function show(problem, again, resumed) {
    const { kind, seed, revision, parts, minutes } = problem;
    const work = resumed ?? { attempt: newName(), marks: parts.map(() => null), texts: [] };
    const remember = () =>
      quietly(() => sessionStorage.setItem(inTab, JSON.stringify({ kind, seed, revision, work })));
    const why = again ? ". You missed this kind last time" : "";
    const heading = `About ${minutes} ${minutes === 1 ? "minute" : "minutes"}${why}.`;
    const card = new Card(host, problem, heading, work.texts, () => {
      work.texts = card.texts;
      remember();
    });
    card.heading.className = "mlp-faint";

    let marking = Promise.resolve();
    /** In turn, since each needs the marks of the last. @param {"check" | "solve"} action */
    const mark = (action) => {
      marking = marking.then(async () => {
        const reply = await host.ask({ do: action, ...card.which, ...work, texts: card.texts });
        work.marks = reply.marks;
        remember();
        card.judge(reply.verdicts, action === "check" ? "No answer yet." : "");
        if (reply.solution) card.explain(reply.solution, true);
      });
    };
    card.element.addEventListener("keydown", ({ key, shiftKey, target }) => {
      const inAnswer = target instanceof HTMLInputElement && !target.closest(".mlr-demo");
      if (key === "Enter" && !shiftKey && inAnswer) mark("check");
    });
    /** @param {Parameters<typeof deal>} what */
    const onTo = async (...what) => (await deal(...what)).heading.focus();
    card.tools.append(
      button("Check", () => mark("check"), { class: "mlp-main" }),
      button("Solution", () => mark("solve")),
      ...card.seeButton(),
      button("Another like this", () => onTo(kind, seed)),
      kinds.length > 1 ? button("Next problem", () => onTo("")) : "",
    );
    picker.value = kind;
    shown.push(kind);
    place.replaceChildren(card.element);
    remember();
    return card;
  }

  const inOldTab = `mlreview desk ${kinds}`; // Version 0.1.0 did not name the site.
  const last = quietly(() => JSON.parse(sessionStorage[inTab] ?? sessionStorage[inOldTab]));
  if (!last) return deal("");
  const { kind, seed, revision = 1 } = last;
  const { card } = await host.ask({ do: "reopen", kind, seed, revision });
  return show(card, false, card.parts.length === last.work.marks.length ? last.work : undefined);
}

/** A browser may refuse its storage. @param {() => any} action */
function quietly(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

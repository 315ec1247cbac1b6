// One problem at a time, marked at once.

/** @import {Host, Problem} from "./replies.js" */
/** @import {Remembered} from "./problem_work.js" */

import { button, html } from "../../live/static/dom.js";
import { parsed, tabStorage } from "../../live/static/storage.js";
import { KindMenu } from "./kind_menu.js";
import { bringIntoView, counted } from "./markup.js";
import { reopen, workOn } from "./problem_work.js";

const STORAGE_PREFIX = "mlreview desk ";

/** @param {HTMLElement} element @param {Host} host @param {string[]} kinds */
export async function drill(element, host, kinds) {
  const menu = new KindMenu(await host.ask({ do: "menu", kinds }), (kind) => nextProblem(kind));
  const holder = html("div");
  element.replaceChildren(menu.element, holder);

  /** @type {string[]} */
  const shown = [];
  // A phone may reload the page while the student works on paper.
  const storageKey = `${STORAGE_PREFIX}${host.site ?? ""}${kinds}`;

  /** @param {string} kind Empty for whichever is due. @param {number} after */
  async function nextProblem(kind, after = -1) {
    const call = { do: "next_problem", kinds: menu.kinds, shown, kind, after };
    const { card, again } = await host.ask(call);
    return show(card, again);
  }

  /** @param {Problem} problem @param {boolean} again @param {Remembered} [resumed] */
  function show(problem, again, resumed) {
    const { kind, seed, minutes } = problem;
    const why = again ? ". You missed this kind last time" : "";
    const heading = `About ${counted(minutes, "minute")}${why}.`;
    /** @param {Remembered} state */
    const remember = (state) => {
      tabStorage.set(storageKey, JSON.stringify({ ...state, chosenForm: menu.form }));
    };
    const card = workOn(host, problem, heading, remember, resumed);
    card.heading.className = "mlp-faint";
    /** @param {Parameters<typeof nextProblem>} choice */
    const goTo = async (...choice) => {
      const next = await nextProblem(...choice);
      next.heading.focus({ preventScroll: true });
      bringIntoView(next.element);
      bringIntoView(menu.element);
    };
    card.tools.append(
      problem.is_always_the_same ? "" : button("Another like this", () => goTo(kind, seed)),
      kinds.length > 1 ? button("Next problem", () => goTo("")) : "",
    );
    menu.show(kind);
    shown.push(kind);
    holder.replaceChildren(card.element);
    return card;
  }

  // The cell's list of kinds is shorter in what was stored before its lessons gained kinds.
  const earlier = tabStorage.entries(STORAGE_PREFIX).find(([key]) => {
    const listed = key.replace(host.site ?? "", "").split(",");
    return listed[0] === kinds[0] && listed.every((name) => kinds.includes(name));
  });
  const last = parsed(tabStorage.get(storageKey) ?? earlier?.[1]);
  if (!last) return nextProblem("");
  menu.form = last.chosenForm ?? "";
  const { problem, resumed } = await reopen(host, last);
  return problem ? show(problem, false, resumed) : nextProblem("");
}

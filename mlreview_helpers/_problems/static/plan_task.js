// One item of the plan, shown in place of the plan.

/** @import {Host, PlanItem, Problem} from "./replies.js" */
/** @import {Remembered} from "./problem_work.js" */
/** @typedef {{item: PlanItem | null, card?: Problem, kinds?: string[], exam?: string}} Task */

import { button, html } from "../../live/static/dom.js";
import { parsed, tabStorage } from "../../live/static/storage.js";
import { Exam } from "./exam.js";
import { localDay } from "./local_day.js";
import { bringIntoView, counted, MAIN } from "./markup.js";
import { reopen, workOn } from "./problem_work.js";
import { Round } from "./round.js";

/**
 * @param {Host} host
 * @param {string} id
 * @param {(className: string) => HTMLElement} back It makes a way back to the plan.
 * @param {() => void} gone It is called if the plan does not have this task, or no longer has it.
 * @returns {Promise<HTMLElement | undefined>}
 */
export async function openTask(host, id, back, gone) {
  /** @param {string} task @returns {Promise<Task>} It may be an earlier item of the same sort. */
  const open = (task) => host.ask({ do: "open_task", task, ...localDay() });
  const task = await open(id);
  const { item, kinds = [], exam = "" } = task;
  if (!item) return void gone();
  const holder = html("div");
  const leave = () => back("mlp-main");
  if (item.what === "cards") {
    await new Round(holder, host, kinds, { id: item.id, isDone: item.done, leave }).open();
  } else if (item.what === "diagnostic" || item.what === "mock") {
    const view = item.what === "mock" ? "exam" : "diagnostic";
    const settings = { view, kinds, own_kinds: [], minutes: item.minutes };
    await new Exam(holder, host, settings, leave).openTask(exam);
  } else await problems(holder, host, { ...task, item }, { ask: () => open(item.id), leave, gone });
  const heading = html("h3", { tabindex: "-1" }, item.title);
  return html("div", { class: "mlp-task" }, back("mlp-link mlp-back"), heading, holder);
}

/**
 * So many problems, one after another. Python counts them, so work elsewhere counts too.
 * @param {HTMLElement} holder
 * @param {Host} host
 * @param {Task & {item: PlanItem}} first
 * @param {{ask: () => Promise<Task>, leave: () => HTMLElement, gone: () => void}} plan
 */
async function problems(holder, host, first, { ask, leave, gone }) {
  const storageKey = `mlreview task ${host.site ?? ""}${first.item.id}`;

  /** @param {Problem} problem @param {number} number @param {number} count @param {Remembered} [resumed] */
  function show(problem, number, count, resumed) {
    const next = button(number < count ? "Next problem" : "Finish", goOn, MAIN);
    const heading = `Problem ${number} of ${count}. About ${counted(problem.minutes, "minute")}.`;
    /** @param {Remembered} state @param {boolean} isDecided */
    const remember = (state, isDecided) => {
      tabStorage.set(storageKey, JSON.stringify({ ...state, number }));
      next.hidden = !isDecided;
    };
    const card = workOn(host, problem, heading, remember, resumed);
    card.heading.className = "mlp-faint";
    card.element.append(html("div", { class: "mlp-row" }, next));
    holder.replaceChildren(card.element);
  }

  /** @param {Task} task */
  function showNext({ item, card }) {
    tabStorage.remove(storageKey);
    if (!item) return gone();
    if (card) return show(card, item.progress + 1, item.count);
    const nothing = item.done ? "You missed nothing." : "There is nothing to retry yet.";
    const words = item.count ? `Done: ${item.count} of ${item.count}.` : nothing;
    const end = html("h3", { tabindex: "-1" }, words);
    const later = html("p", {}, "What you miss comes back on a later day.");
    holder.replaceChildren(end, later, html("div", { class: "mlp-row" }, leave()));
  }

  async function goOn() {
    showNext(await ask());
    holder.querySelector("h3")?.focus({ preventScroll: true });
    bringIntoView(holder.parentElement ?? undefined);
  }

  const last = parsed(tabStorage.get(storageKey));
  const { problem, resumed } = last?.number <= first.item.count ? await reopen(host, last) : {};
  if (problem) show(problem, last.number, first.item.count, resumed);
  else showNext(first);
}

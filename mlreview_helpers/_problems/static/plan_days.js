// The days of a plan, as lists of items with ticks.

/** @import {Host, Plan, PlanDay, PlanItem} from "./replies.js" */
/**
 * A link or a button that opens a task. The id "" stands for the plan itself.
 * @typedef {(id: string, words: string, className?: string) => HTMLElement} Opener
 */

import { button, html } from "../../live/static/dom.js";
import { dateInWords } from "./local_day.js";
import { counted } from "./markup.js";
import { bar } from "./result.js";

const LATER_DAYS = 6; // that are listed, unless one more would reach the exam

/** @param {Plan} plan */
export function countdown({ days_left: days }) {
  if (days === null) return "Your exam has no date yet";
  if (days < 0) return "Your exam has passed";
  if (days < 2) return `Your exam is ${days ? "tomorrow" : "today"}`;
  return `${days} days until your exam`;
}

/** Today's items, under a bar of the minutes that are done. @param {Plan} plan @param {Host} host @param {Opener} opener @param {boolean} withNotes */
export function today({ days: [day], spent, days_left }, host, opener, withNotes) {
  const done = spent + minutesOf(day.items.filter((item) => item.done));
  const total = spent + minutesOf(day.items);
  const isDone = day.items.every((item) => item.done);
  const count = isDone ? "All done" : `${done} of ${counted(total, "minute")}`;
  const earlier = `That includes about ${counted(spent, "minute")} from earlier today.`;
  const end = days_left === 0 || days_left === 1 ? "Good luck!" : "The plan goes on tomorrow.";
  return html(
    "div",
    { class: "mlp-today" },
    html("div", { class: "mlp-day-head" }, html("h3", {}, "Today"), html("span", {}, count)),
    bar(done, 0, total - done),
    spent && withNotes ? html("p", { class: "mlp-faint" }, earlier) : "",
    itemList(day, host, opener, withNotes),
    isDone ? html("p", {}, `That is all for today. ${end}`) : "",
  );
}

/** @param {Plan} plan @param {Host} host @param {Opener} opener @param {Set<string>} opened The dates of the unfolded days. */
export function laterDays({ course, days, days_left, exam, mock_date }, host, opener, opened) {
  const reachesExam = days_left === days.length && days.length <= LATER_DAYS + 2;
  const listed = days.slice(1, reachesExam ? undefined : LATER_DAYS + 1);
  if (!listed.length) return "";
  const folds = listed.map((day, n) => {
    const summary = html(
      "summary",
      { "data-key": day.date },
      html("span", {}, n ? dateInWords(day.date) : "Tomorrow"),
      minutesLabel(minutesOf(day.items)),
      html("span", { class: "mlp-faint" }, contents(day, course)),
    );
    const fold = html("details", { class: "mlp-day" }, summary, itemList(day, host, opener, true));
    fold.open = opened.has(day.date);
    fold.addEventListener("toggle", () => opened[fold.open ? "add" : "delete"](day.date));
    return fold;
  });
  const isMockLater = mock_date > listed[listed.length - 1].date;
  const mock = isMockLater ? ` A mock exam comes on ${dateInWords(mock_date)}.` : "";
  const end = reachesExam
    ? html("p", { class: "mlp-exam-day" }, `${dateInWords(`${exam?.date}`)}: your exam`)
    : html("p", {}, `The plan goes on after that.${mock}`);
  const about = "These days change with your results, and with what you leave undone.";
  return html(
    "div",
    { class: "mlp-later" },
    html("h3", {}, "The next days"),
    html("p", { class: "mlp-faint" }, about),
    ...folds,
    end,
  );
}

/** @param {Plan} plan @param {(minutes: number) => void} useMinutes */
export function shortfall({ shortfall, needs_diagnostic, exam }, useMinutes) {
  if (!shortfall || !exam) return "";
  const { minutes, topics, enough } = shortfall;
  const fits = enough
    ? `It would all fit with ${enough} minutes a day.`
    : "No number of minutes a day would fit it all.";
  const until = needs_diagnostic ? " The diagnostic may show that you need less." : "";
  const left = topics.map(([topic, what, time]) =>
    html("li", {}, html("span", {}, `${topic}: ${what}`), minutesLabel(time)),
  );
  return html(
    "div",
    { class: "mlp-shortfall" },
    html("h3", {}, `${counted(minutes, "minute")} of work do not fit`),
    html("p", {}, `You have ${exam.minutes} minutes a day. ${fits}${until}`),
    html("details", {}, html("summary", {}, "What is left out"), html("ul", {}, ...left)),
    enough
      ? html(
          "div",
          { class: "mlp-row" },
          button(`Use ${enough} minutes a day`, () => useMinutes(enough)),
        )
      : "",
  );
}

/** @param {PlanDay} day @param {Host} host @param {Opener} opener @param {boolean} withNotes */
function itemList({ items }, host, opener, withNotes) {
  const rows = items.map((item) => {
    const { id, link, count, progress, done } = item;
    const title = item.title.replace(" · ", "\u00a0·\u00a0"); // A lesson keeps its number.
    const started = progress && !done ? `${progress} of ${count} done.` : "";
    const note = started || (withNotes && !done ? item.note : "");
    const name = link ? host.link(link, title) : opener(id, title);
    if (name instanceof HTMLElement) name.dataset.key = id;
    return html(
      "li",
      { "data-what": item.what, ...(done ? { "data-done": "" } : {}) },
      tick(item, host),
      html("div", {}, name, note ? html("div", { class: "mlp-faint" }, note) : ""),
      minutesLabel(item.minutes),
    );
  });
  return html("ol", { class: "mlp-items" }, ...rows);
}

/** The student ticks a reading. Other items are ticked by doing them. @param {PlanItem} item @param {Host} host */
function tick({ id, title, link, lesson, section, done }, host) {
  if (!link) {
    const sign = { role: "img", "aria-label": done ? "done" : "to do" };
    return html("span", { class: "mlp-tick" }, html("span", sign));
  }
  const names = { "aria-label": `Done: ${title}`, "data-key": `tick ${id}` };
  const box = html("input", { type: "checkbox", ...names });
  box.checked = done;
  box.addEventListener("change", () => {
    host.ask({ do: "mark_read", lesson, section, done: box.checked });
  });
  return html("label", { class: "mlp-tick" }, box);
}

/** A day in a few words, such as "Lessons 5, 9 · cards · mock exam". @param {PlanDay} day @param {Plan["course"]} course */
function contents({ items }, course) {
  const stems = new Set(items.flatMap(({ lesson }) => lesson || []));
  const lessons = course.filter(({ stem }) => stems.has(stem));
  const numbers = lessons.flatMap(({ number }) => number ?? []);
  /** @param {string} what @param {string} words */
  const ifAny = (what, words) => (items.some((item) => item.what === what) ? words : "");
  const words = [
    ifAny("mock", "mock exam"),
    ifAny("mock_review", "review of the mock exam"),
    numbers.length ? `lesson${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}` : "",
    ...lessons.map(({ number, title }) => (number === null ? title : "")),
    ifAny("review", "missed problems"),
    ifAny("cards", "cards"),
  ];
  return words.filter(Boolean).join(" · ");
}

/** @param {number} minutes */
function minutesLabel(minutes) {
  return html("span", { class: "mlp-minutes" }, `${minutes} min`);
}

/** @param {PlanItem[]} items */
function minutesOf(items) {
  return items.reduce((sum, item) => sum + item.minutes, 0);
}

// An exam's clock, and its result.

/** @import {Host, Paper, Reading} from "./replies.js" */

import { html, set } from "../../live/static/dom.js";
import { sectionLink } from "./markup.js";

const SHORT_PLAN = 5;

/** Time running out hands nothing in, since answers may still be on paper. @param {Paper} paper */
export function clock({ minutes, seconds }) {
  let [elapsed, lastTick] = [seconds, Date.now()];
  const element = html("div", { class: "mlp-clock", role: "timer" });
  const tick = () => {
    const now = Date.now();
    elapsed += Math.max(0, now - lastTick) / 1000; // The computer's clock may have been set back.
    lastTick = now;
    const left = Math.round(60 * minutes - elapsed);
    const time = `${Math.floor(Math.abs(left) / 60)}:${`${Math.abs(left) % 60}`.padStart(2, "0")}`;
    set(element, {
      text: left > 0 ? `${time} left` : `Time is up: ${time} over`,
      "data-over": left > 0 ? undefined : "",
    });
  };
  const timer = setInterval(() => (element.isConnected ? tick() : clearInterval(timer)), 1000);
  tick();
  return element;
}

/**
 * @param {Host} host
 * @param {Paper} paper
 * @param {NonNullable<Paper["result"]>} marked
 * @param {boolean} planFirst
 */
export function result(host, paper, { topics, plan }, planFirst) {
  const [earned, total] = [1, 2].map((n) => topics.reduce((sum, row) => sum + Number(row[n]), 0));
  const taken = paper.clock
    ? `, in ${Math.ceil(paper.seconds / 60)} of ${paper.minutes} minutes`
    : "";
  const table = html(
    "table",
    { "aria-label": "marks by topic" },
    ...topics.map(([topic, right, parts]) =>
      row(topic, bar(right, parts - right, 0), `${right} of ${parts}`),
    ),
  );
  /** @param {Reading} reading */
  const step = (reading) => {
    const topic = html("span", { class: "mlp-faint" }, ` in ${reading.topic}`);
    return html("li", {}, sectionLink(host, reading), topic);
  };
  let advice = "The kinds that you missed come back in practice.";
  if (plan.length) advice = `Read these sections first. ${advice}`;
  if (earned === total)
    advice = "You missed nothing here, so there is nothing that you must read first.";
  const rest = plan.slice(SHORT_PLAN);
  const toRead = html(
    "div",
    { class: "mlp-plan" },
    html("p", {}, advice),
    html("ol", {}, ...plan.slice(0, SHORT_PLAN).map(step)),
    rest.length
      ? html(
          "details",
          {},
          html("summary", {}, `Then ${rest.length} more`),
          html("ol", { start: `${SHORT_PLAN + 1}` }, ...rest.map(step)),
        )
      : "",
  );
  const marks = total ? `${earned} of ${total} marks` : "Handed in";
  const heading = html("h3", {}, `${marks}${taken}`);
  if (!total) return html("div", { class: "mlp-result" }, heading);
  return html(
    "div",
    { class: "mlp-result" },
    heading,
    ...(planFirst ? [toRead, table] : [table, toRead]),
  );
}

/** @param {Node | string} topic @param {Node} picture @param {string} words */
export function row(topic, picture, words) {
  const cells = [
    html("th", { scope: "row" }, topic),
    html("td", {}, picture),
    html("td", {}, words),
  ];
  return html("tr", {}, ...cells);
}

/** A bar of what is right, wrong and untried. The words beside it say the same. @param {number[]} counts */
export function bar(...counts) {
  const pieces = counts.map((count) => html("span", { style: `flex: ${count}` }));
  return html("div", { class: "mlp-bar" }, ...pieces);
}

// How a sitting goes, and how it went.

/** @import {Host, Paper, Reading} from "./replies.js" */

import { html, set } from "../../live/static/dom.js";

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
  const [got, of] = [1, 2].map((n) => topics.reduce((sum, row) => sum + Number(row[n]), 0));
  const taken = paper.clock
    ? `, in ${Math.ceil(paper.seconds / 60)} of ${paper.minutes} minutes`
    : "";
  const table = html(
    "table",
    { "aria-label": "marks by topic" },
    ...topics.map(([topic, right, parts]) =>
      row(topic, shares(right, parts - right, 0), `${right} of ${parts}`),
    ),
  );
  /** @param {Reading} reading */
  const step = ({ link, section, topic }) =>
    html("li", {}, host.link(link, section), html("span", { class: "mlp-faint" }, ` in ${topic}`));
  const rest = plan.slice(SHORT_PLAN);
  const reading = html(
    "div",
    { class: "mlp-plan" },
    plan.length
      ? html("p", {}, "Read these sections first. The kinds that you missed come back in practice.")
      : html("p", {}, "You missed nothing here, so there is nothing that you must read first."),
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
  const heading = html("h4", {}, `${got} of ${of} marks${taken}`);
  return html(
    "div",
    { class: "mlp-result" },
    heading,
    ...(planFirst ? [reading, table] : [table, reading]),
  );
}

/** @param {Node | string} topic @param {Node} bar @param {string} words */
export function row(topic, bar, words) {
  const cells = [html("th", { scope: "row" }, topic), html("td", {}, bar), html("td", {}, words)];
  return html("tr", {}, ...cells);
}

/** A bar of what is right, wrong and untried. The words beside it say the same. @param {number[]} counts */
export function shares(...counts) {
  const pieces = counts.map((count) => html("span", { style: `flex: ${count}` }));
  return html("div", { class: "mlp-shares" }, ...pieces);
}

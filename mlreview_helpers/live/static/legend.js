// The legend: a sample and a name for each label, or a colour key.

/** @import {Frame, Mark, Swatch} from "./types.js" */

import { html, refill, set, svg } from "./dom.js";
import { areaLook, ink, markerLook, markerPath, strokeLook } from "./look.js";
import { AREAS } from "./marks.js";
import { DRAGGED, givenMarks } from "./panel.js";

/** @param {Element} list @param {Frame} frame */
export function showLegend(list, frame) {
  const named = frame.panels
    .flatMap((plot) => plot.marks)
    .filter(({ label, kind }) => label && !DRAGGED.includes(kind));
  const firsts = named.filter((mark) => mark === named.find(({ label }) => label === mark.label));
  /** @param {string} label */
  const keyRows = (label) =>
    named.flatMap((mark) => (mark.label === label && mark.swatches ? [mark.swatches] : []));
  refill(
    list,
    firsts.map(({ label, kind, style, ends }) => [label, kind, style, ends, keyRows(label)]),
    () => firsts.map((mark) => (mark.ends ? colorKey(mark, keyRows(mark.label)) : entry(mark))),
  );
  const given = frame.panels.flatMap(givenMarks).map(({ label }) => label);
  firsts.forEach(({ label }, index) => {
    set(list.children[index], { class: given.includes(label) ? undefined : "mlr-answer" });
  });
}

/** @param {Mark} mark */
function entry(mark) {
  const box = { viewBox: "-11 -6 22 12", "aria-hidden": "true" };
  return html("span", {}, svg("svg", box, svg("path", sample(mark))), mark.label);
}

/**
 * The swatches are painted as their marks are, so they match in either theme.
 * @param {Mark} mark @param {Swatch[][]} rows One for each mark that shares the key.
 */
function colorKey({ label, ends = ["", ""], mapped }, rows) {
  const swatches = rows.flatMap((row, y) =>
    row.map(([color, opacity], column) =>
      svg("rect", {
        x: `${column / row.length}`,
        y: `${y}`,
        width: `${1 / row.length}`,
        height: "1",
        style: `${mapped ? `color:${color};` : ink(color)}fill-opacity:${opacity}`,
      }),
    ),
  );
  const box = {
    class: mapped ? "mlr-key mlr-mapped" : "mlr-key",
    viewBox: `0 0 1 ${rows.length}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": "to",
  };
  return html("span", {}, `${label}: ${ends[0]}`, svg("svg", box, ...swatches), ends[1]);
}

/** A faint line among hundreds would not show as a sample on its own. @param {Mark} mark */
function sample({ kind, style }) {
  /** @param {number} least */
  const visible = (least) => ({ ...style, opacity: Math.max(style.opacity, least) });
  if (AREAS.includes(kind)) return { d: "M-9-4h18v8h-18z", style: areaLook(visible(0.25), 1) };
  if (kind !== "points") return { d: "M-11 0h22", style: strokeLook(visible(0.6), 1) };
  return { d: `M0 0${markerPath(style.marker, style.size / 2)}`, style: markerLook(style, 1) };
}

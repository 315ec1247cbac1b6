// The legend: a sample and a name for each label.

/** @import {Frame, Mark} from "./types.js" */

import { html, refill, svg } from "./dom.js";
import { areaLook, markerLook, markerPath, strokeLook } from "./look.js";
import { AREAS } from "./marks.js";
import { DRAGGED } from "./panel.js";

/** @param {Element} list @param {Frame} frame */
export function showLegend(list, frame) {
  const named = frame.panels
    .flatMap((plot) => plot.marks)
    .filter(({ label, kind }) => label && !DRAGGED.includes(kind));
  const firsts = named.filter((mark) => mark === named.find(({ label }) => label === mark.label));
  refill(
    list,
    firsts.map(({ label, kind, style }) => [label, kind, style]),
    () =>
      firsts.map((mark) =>
        html(
          "span",
          {},
          svg("svg", { viewBox: "-11 -6 22 12", "aria-hidden": "true" }, svg("path", sample(mark))),
          mark.label,
        ),
      ),
  );
}

/** A faint line among hundreds would not show as a sample on its own. @param {Mark} mark */
function sample({ kind, style }) {
  /** @param {number} least */
  const visible = (least) => ({ ...style, opacity: Math.max(style.opacity, least) });
  if (AREAS.includes(kind)) return { d: "M-9-4h18v8h-18z", style: areaLook(visible(0.25), 1) };
  if (kind !== "points") return { d: "M-11 0h22", style: strokeLook(visible(0.6), 1) };
  return { d: `M0 0${markerPath(style.marker, style.size / 2)}`, style: markerLook(style, 1) };
}

// One panel: images on a canvas, and above them axes, marks and handles as SVG.

/** @import {Mark, Pair, Plot, Send, Shape} from "./types.js" */
/** @import {Space} from "./axes.js" */
/** @import {Tool} from "./handles.js" */

import { axisShapes } from "./axes.js";
import { html, patch, set, svg } from "./dom.js";
import { Handles } from "./handles.js";
import { Images } from "./images.js";
import { markShapes } from "./marks.js";
import { Probe } from "./probe.js";

export const DRAGGED = ["handle", "editable"];

/** The marks that are no part of the answer. @param {Plot} plot */
export function givenMarks({ marks, answer_marks }) {
  return marks.filter((_, index) => !answer_marks.includes(index));
}

export class Panel {
  element = html("div", { class: "mlr-panel" });
  #images = new Images();
  #axes = svg("g", { class: "mlr-axes", "aria-hidden": "true" });
  // A nested drawing with the same coordinates, which clips the marks to the data area.
  #marks = svg("svg", { class: "mlr-marks", "aria-hidden": "true" });
  #surface = svg("svg", {}, this.#axes, this.#marks);
  /** @type {Handles | undefined} */ #handles;
  /** @type {Space | undefined} */ #space;
  /** @type {{mark: Mark, shapes: Shape[]}[]} */ #drawn = [];

  /** @param {number} index @param {Send} send @param {Tool} tool */
  constructor(index, send, tool) {
    /** @param {Probe} probe */
    this.handlesFor = (probe) => new Handles(this.#surface, probe, index, send, tool);
  }

  get holdsY() {
    return Boolean(this.#handles?.holdsY);
  }

  /**
   * @param {Plot} whole @param {Pair} size
   * @param {Space} space The same object while the axes stay.
   * @param {boolean} hidesAnswer
   */
  show(whole, size, space, hidesAnswer) {
    const plot = hidesAnswer ? { ...whole, marks: givenMarks(whole) } : whole;
    set(this.element, {
      "data-emptied": whole.marks.length && !plot.marks.length ? "" : undefined,
    });
    set(this.#surface, { class: plot.axes_are_answer ? "mlr-answer" : undefined });
    if (!this.#handles) {
      const probe = new Probe(plot, space);
      this.#handles = this.handlesFor(probe);
      this.#surface.append(probe.area, probe.dot, this.#handles.group);
      this.element.append(this.#images.canvas, this.#surface, probe.tip);
    }
    if (space !== this.#space) {
      this.#space = space;
      this.#drawn = [];
      const { left: x, top: y, right, bottom } = space.box;
      const [width, height] = [right - x, bottom - y];
      set(this.#marks, { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });
      patch(this.#axes, axisShapes(plot, size, space));
    }
    const drawn = plot.marks.filter(({ kind }) => kind !== "image" && !DRAGGED.includes(kind));
    this.#images.show(
      plot.marks.filter(({ kind }) => kind === "image"),
      space,
    );
    this.#drawn = drawn.map((mark, index) => {
      const old = this.#drawn[index];
      return old && same(old.mark, mark) ? old : { mark, shapes: markShapes(mark, space) };
    });
    patch(
      this.#marks,
      this.#drawn.flatMap(({ shapes }) => shapes),
    );
    this.#handles.probe.show(plot, space);
    this.#handles.show(plot.marks.filter(({ kind, count }) => DRAGGED.includes(kind) && count));
  }
}

/** @param {Mark} a @param {Mark} b */
function same(a, b) {
  /** @param {Mark} mark */
  const look = (mark) => JSON.stringify({ ...mark, at: 0, xy: 0 });
  return a.xy.every((value, index) => Object.is(value, b.xy[index])) && look(a) === look(b);
}

// The picture: a legend above a grid of panels, which are rearranged when there is little room.

/** @import {Frame, Pair, Plot, Send} from "./types.js" */
/** @import {Box, Space} from "./axes.js" */
/** @import {Tool} from "./handles.js" */

import { bestGrid, usualGrid } from "./arrange.js";
import { aspect, margins, space } from "./axes.js";
import { button, clamp, html, set } from "./dom.js";
import { Font } from "./font.js";
import { Glide } from "./glide.js";
import { showLegend } from "./legend.js";
import { Panel } from "./panel.js";
import { keepInPlace } from "./screen.js";

const LEGEND = 36; // px, for two lines
const HIDDEN = "The picture, with the answer hidden.";

export class Picture {
  #legend = html("div", { class: "mlr-legend" });
  #grid = html("div", { class: "mlr-panels" });
  #enlarge = button("", () => this.#toggleSize(), {
    class: "mlr-enlarge",
    "aria-label": "large picture",
    title: "large picture",
    "aria-pressed": "false",
    hidden: "",
  });
  element = html(
    "div",
    { class: "mlr-picture", role: "group" },
    html("div", { class: "mlr-heading" }, this.#legend, this.#enlarge),
    this.#grid,
  );
  /** Whether the user's last move was a gradual one, after which an axis should not jump. */
  smooth = false;
  /** @type {Glide[]} */ #glides = [];
  #nextPaint = 0;
  /** @type {Panel[]} */ #panels = [];
  /** @type {Pair[]} */ #sizes = [];
  /** @type {Plot["cell"][]} */ #cells = [];
  /** @type {Space[]} */ #spaces = [];
  /** @type {Frame | undefined} */ #frame;
  /** @type {Font | undefined} */ #font;
  #laidOut = "";
  #arrangedFor = "";
  #isStacked = false;
  #hidesAnswer = false;
  // Sizes are read only here, so that painting a frame never makes the page lay itself out.
  #watcher = new ResizeObserver(() => {
    this.#arrange();
    this.#sizes = this.#panels.map(({ element }) => [element.clientWidth, element.clientHeight]);
    this.#font = this.element.isConnected ? new Font(this.element) : undefined;
    this.#paint();
  });

  /** @param {Send} send @param {Tool} tool */
  constructor(send, tool) {
    this.send = send;
    this.tool = tool;
    this.#grid.addEventListener("mlreview:release", () => this.#paint());
  }

  /** @param {Frame} frame @param {boolean} hidesAnswer */
  show(frame, hidesAnswer) {
    if (!this.#frame) this.#build(frame);
    this.#frame = frame;
    this.#hidesAnswer = hidesAnswer;
    // A description often says what the picture proves. Each panel still names its axes.
    set(this.element, { "aria-label": hidesAnswer ? HIDDEN : frame.description });
    showLegend(this.#legend, frame);
    this.#paint();
  }

  remove() {
    this.#watcher.disconnect();
    cancelAnimationFrame(this.#nextPaint);
    this.#frame = undefined;
  }

  /** Large panels are stacked, and too tall to stay in sight. */
  #toggleSize() {
    const large = this.#enlarge.getAttribute("aria-pressed") === "false";
    set(this.#enlarge, { "aria-pressed": large });
    keepInPlace(this.#enlarge, () =>
      set(/** @type {Element} */ (this.element.parentElement), {
        "data-pinned": large ? undefined : "",
        "data-large": large ? "" : undefined,
      }),
    );
  }

  /** It follows the whole picture's size, so that a longer legend cannot move the panels about. */
  #arrange() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const small = getComputedStyle(this.element).getPropertyValue("--mlr-small");
    const frame = this.#frame;
    const key = `${width} ${height} ${small} ${frame?.cleared}`;
    if (!frame || key === this.#arrangedFor) return;
    this.#arrangedFor = key;
    this.#isStacked = getComputedStyle(this.#grid).display === "block";
    this.#place(
      small ? bestGrid(frame, [width, height - LEGEND], new Font(this.element)) : usualGrid(frame),
    );
  }

  /** @param {import("./arrange.js").Grid} grid */
  #place({ cells, columns, rows }) {
    /** @param {number[]} shares */
    const tracks = (shares) => shares.map((share) => `minmax(0,${100 * share}fr)`).join(" ");
    this.#grid.style.gridTemplate = `${tracks(rows)} / ${tracks(columns)}`;
    this.#panels.forEach(({ element }, index) => {
      element.style.gridArea = cells[index].map((line) => line + 1).join("/");
    });
    this.#cells = cells;
  }

  /** @param {Frame} frame */
  #build(frame) {
    const { panels, widths } = frame;
    set(this.element, { "data-panels": Math.min(panels.length, 3) });
    set(this.#enlarge, { hidden: panels.length > 1 ? undefined : "" });
    this.#glides = panels.map(() => new Glide());
    const rows = Math.max(...panels.map(({ cell }) => cell[2]));
    this.#panels = panels.map((plot, index) => {
      const panel = new Panel(index, this.send, this.tool);
      const usual = [1.3, 1.6, 1.9][Math.min(panels.length, 3) - 1];
      const [top, left, bottom, right] = plot.cell;
      const sideBySide = (2 * rows * (right - left)) / (widths.length * (bottom - top));
      const stacked = clamp(plot.equal ? aspect(plot) : Math.max(usual, sideBySide / 2), 1.15, 3.5);
      panel.element.style.setProperty("--stacked", `${stacked}`);
      this.#grid.append(panel.element);
      this.#watcher.observe(panel.element);
      return panel;
    });
    this.#place(usualGrid(frame));
  }

  #paint() {
    const [frame, font, sizes] = [this.#frame, this.#font, this.#sizes];
    if (!frame || !font || sizes.some(([width]) => !width)) return;
    const plots = frame.panels.map((plot, index) =>
      this.#glides[index].apply(plot, this.#panels[index].holdsY, this.smooth),
    );
    cancelAnimationFrame(this.#nextPaint);
    if (this.#glides.some(({ moving }) => moving))
      this.#nextPaint = requestAnimationFrame(() => this.#paint());
    const layout = JSON.stringify([
      sizes,
      this.#cells,
      font,
      plots.map((plot) => ({ ...plot, marks: [], answer_marks: [] })),
    ]);
    if (layout !== this.#laidOut) {
      this.#laidOut = layout;
      const needed = plots.map((plot, index) => margins(plot, sizes[index], font));
      const stacked = this.#isStacked && frame.widths.length > 1;
      this.#spaces = plots.map((plot, index) => {
        // Panels that share an edge of the grid line their axes up along it.
        /** @param {keyof Box} side @param {number} edge */
        const shared = (side, edge) => {
          const lined = needed.filter(
            (_, other) =>
              !stacked &&
              this.#cells[other][edge] === this.#cells[index][edge] &&
              plots[other].bare === plot.bare,
          );
          return Math.max(needed[index][side], ...lined.map((margin) => margin[side]));
        };
        const margin = {
          top: shared("top", 0),
          left: shared("left", 1),
          bottom: shared("bottom", 2),
          right: shared("right", 3),
        };
        return space(plot, sizes[index], margin, font);
      });
    }
    this.#panels.forEach((panel, index) => {
      panel.show(plots[index], sizes[index], this.#spaces[index], this.#hidesAnswer);
    });
  }
}

// What can be dragged in a panel, by mouse, finger or keyboard. Python decides what a move means.

/** @import {Mark, Pair, Send, Shape} from "./types.js" */
/** @import {Space} from "./axes.js" */
/** @import {Probe} from "./probe.js" */
/** @typedef {{mark: Mark, row: number, byGrip?: boolean}} Hit */
/** Shared by a demo's panels: what a tap does, and which class it adds. @typedef {{tap: "" | "add" | "remove", adds: number[]}} Tool */

import { ARROWS, ariaNumber, clamp, patch, set, svg } from "./dom.js";
import { ink, markerPath } from "./look.js";
import { pathPoint, pieces, within } from "./marks.js";
import { format, nearestOn } from "./probe.js";

const REACH = { mouse: 12, touch: 22 }; // px
const MOST_HALOS = 30;
const KEYS = {
  handle: "Arrow keys move it.",
  editable:
    "Arrow keys move a point. N and P pick the next and the previous. Enter adds, Delete removes.",
};

export class Handles {
  #halos = svg("path", { class: "mlr-halos" });
  #rings = svg("g");
  group = svg("g", {}, this.#halos, this.#rings);
  /** @type {Mark[]} */ #marks = [];
  /** @type {{hit: Hit, grab: string, space: Space, offset: Pair} | undefined} */ #drag;
  #row = 0;

  /** @param {SVGSVGElement} surface @param {Probe} probe @param {number} panel @param {Send} send @param {Tool} tool */
  constructor(surface, probe, panel, send, tool) {
    this.surface = surface;
    this.probe = probe;
    this.panel = panel;
    this.send = send;
    this.tool = tool;
    surface.addEventListener("pointerdown", (event) => this.#press(event));
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "mouse" && probe.showTip(),
    );
    surface.addEventListener("lostpointercapture", () => {
      this.#drag = undefined;
      surface.dispatchEvent(new Event("mlreview:release", { bubbles: true }));
    });
    // A finger that lands on a handle drags it. Anywhere else it scrolls the page.
    surface.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), {
      passive: false,
    });
    surface.addEventListener("click", (event) => tool.tap && this.#tap(event, tool.tap));
    surface.addEventListener(
      "dblclick",
      (event) => !tool.tap && this.#tap(event, this.#hit(event) ? "remove" : "add"),
    );
    this.#rings.addEventListener("keydown", (event) => this.#key(event));
    this.group.addEventListener("focusin", ({ target }) => {
      const mark = this.#markOf(target);
      if (target instanceof Element && target.matches(":focus-visible") && !this.#drag) {
        probe.showTip(
          `${mark.label}\n${KEYS[mark.kind === "handle" ? "handle" : "editable"]}`,
          this.#position(this.#picked(mark)),
        );
      }
    });
    this.group.addEventListener("focusout", () => probe.showTip());
    // Chromium would make a group with focus listeners a tab stop of its own.
    set(this.group, { tabindex: -1 });
  }

  /** Whether something is being dragged up or down. */
  get holdsY() {
    return Boolean(this.#drag?.hit.mark.along.includes("y"));
  }

  /** @param {Mark[]} marks */
  show(marks) {
    this.#marks = marks;
    const { size } = this.probe.space.font;
    const halos = marks
      .filter(({ kind, count }) => kind === "editable" && count <= MOST_HALOS)
      .flatMap((mark) => pieces(mark, this.probe.space).flat())
      .filter((at) => within(at, this.probe.space.box, 0));
    set(this.#halos, {
      d: halos.map((at) => `M${pathPoint(at)}${markerPath("o", 0.62 * size)}`).join(""),
    });
    patch(
      this.#rings,
      marks.map((mark) => this.#ring(this.#picked(mark))),
    );
  }

  /** @param {Hit} hit @returns {Shape} */
  #ring(hit) {
    const { mark, row } = hit;
    const [cx, cy] = this.#position(hit);
    const value = mark.xy.subarray(2 * row, 2 * row + 2);
    const spoken = [...mark.along].map((axis) => format(value["xy".indexOf(axis)])).join(", ");
    const axis = mark.along === "y" ? "y" : "x";
    return {
      tag: "circle",
      class: `mlr-${mark.kind}`,
      cx,
      cy,
      r: 0.75 * this.probe.space.font.size,
      style: ink(mark.style.color),
      tabindex: 0,
      role: "slider",
      "aria-label": `drag ${mark.label}`,
      "aria-description": KEYS[mark.kind === "handle" ? "handle" : "editable"],
      "aria-valuemin": ariaNumber(Math.min(...this.probe.plot[axis].limits)),
      "aria-valuemax": ariaNumber(Math.max(...this.probe.plot[axis].limits)),
      "aria-valuenow": ariaNumber(value["xy".indexOf(axis)]),
      "aria-valuetext":
        mark.kind === "handle" ? spoken : `point ${row + 1} of ${mark.count}: ${spoken}`,
    };
  }

  /** @param {Mark} mark @returns {Hit} */
  #picked(mark) {
    return { mark, row: mark.kind === "handle" ? 0 : Math.min(this.#row, mark.count - 1) };
  }

  /** @param {EventTarget | null} ring */
  #markOf(ring) {
    return this.#marks[
      Math.max(0, [...this.#rings.children].indexOf(/** @type {Element} */ (ring)))
    ];
  }

  /** A point beyond the panel is shown at its edge, where it can still be grabbed. @param {Hit} hit @returns {Pair} */
  #position({ mark: { xy }, row }) {
    const { box, x, y } = this.probe.space;
    return [
      clamp(x.pixel(xy[2 * row]) || 0, box.left, box.right),
      clamp(y.pixel(xy[2 * row + 1]) || 0, box.top, box.bottom),
    ];
  }

  /** @param {MouseEvent} event @returns {Pair} */
  #pointer({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** The nearest ring or point in reach, or else a handle's grip. @param {MouseEvent} event @returns {Hit | undefined} */
  #hit(event) {
    const at = this.#pointer(event);
    const reach =
      event instanceof PointerEvent && event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    const rings = this.#marks.flatMap((mark) =>
      Array.from({ length: mark.kind === "handle" ? 1 : mark.count }, (_, row) => {
        const [x, y] = this.#position({ mark, row });
        return { mark, row, distance: Math.hypot(x - at[0], y - at[1]) };
      }),
    );
    const grips = this.#marks
      .filter(({ kind }) => kind === "handle" && within(at, this.probe.space.box, 0))
      .flatMap((mark) =>
        pieces({ ...mark, xy: mark.xy.subarray(2), count: mark.count - 1 }, this.probe.space).map(
          (line) => ({
            mark,
            row: 0,
            byGrip: true,
            distance: 1.5 * nearestOn(line, at).distance,
          }),
        ),
      );
    return [rings, grips]
      .flatMap((hits) =>
        hits.filter(({ distance }) => distance <= reach).sort((a, b) => a.distance - b.distance),
      )
      .at(0);
  }

  /** @param {Hit} hit */
  #target({ mark, row }) {
    return { panel: this.panel, label: mark.label, row };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button || !event.isPrimary) return;
    const hit = this.#hit(event);
    const at = this.#pointer(event);
    if (!hit || this.tool.tap) return this.probe.point(at);
    event.preventDefault();
    const { xy } = hit.mark;
    const { x: across, y: down } = this.probe.space;
    const [x, y] = hit.byGrip ? [across.pixel(xy[0]), down.pixel(xy[1])] : this.#position(hit);
    // The scales are those of this moment: axes that follow the data must not move the pointer.
    this.#drag = {
      hit,
      grab: `${Math.random()}`,
      space: this.probe.space,
      offset: [x - at[0], y - at[1]],
    };
    if (hit.mark.kind === "editable") this.#row = hit.row;
    this.surface.setPointerCapture(event.pointerId);
    this.show(this.#marks);
    const ring = /** @type {SVGElement} */ (this.#rings.children[this.#marks.indexOf(hit.mark)]);
    ring.focus({ preventScroll: true, .../** @type {object} */ ({ focusVisible: false }) });
    this.probe.showTip();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const at = this.#pointer(event);
    if (this.#drag) {
      const { hit, grab, space, offset } = this.#drag;
      /** @type {Pair} */
      const to = [space.x.value(at[0] + offset[0]), space.y.value(at[1] + offset[1])];
      return this.send({ do: "drag", to, grab, ...this.#target(hit) });
    }
    if (event.pointerType !== "mouse") return;
    const editing = this.tool.tap && this.#marks.some(({ kind }) => kind === "editable");
    set(this.surface, {
      style: `cursor:${editing ? "crosshair" : this.#hit(event) ? "grab" : "auto"}`,
    });
    this.probe.point(at);
  }

  /** @param {MouseEvent} event @param {"add" | "remove"} action */
  #tap(event, action) {
    const { box, x, y } = this.probe.space;
    const at = this.#pointer(event);
    const hit = this.#hit(event);
    const mark = this.#marks.find(({ kind }) => kind === "editable");
    if (action === "remove" && hit?.mark.kind === "editable") {
      this.send({ do: "remove", ...this.#target(hit) });
    } else if (action === "add" && mark && within(at, box, 0)) {
      this.#add(mark, [x.value(at[0]), y.value(at[1])]);
    }
  }

  /** @param {Mark} mark @param {Pair} to */
  #add(mark, to) {
    this.#row = mark.count;
    this.send({ do: "add", to, rest: this.tool.adds, ...this.#target({ mark, row: 0 }) });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const hit = this.#picked(this.#markOf(event.target));
    const { mark, row } = hit;
    const key = event.key.toLowerCase();
    if (ARROWS[event.key]) {
      const [right, up] = ARROWS[event.key].map((way) => (event.shiftKey ? 10 * way : way));
      /** @type {Pair} */
      const by = mark.along === "xy" ? [right, up] : [right + up, right + up];
      this.send({ do: "nudge", by, ...this.#target(hit) });
    } else if (mark.kind !== "editable") {
      return;
    } else if (key === "n" || key === "p") {
      this.#row = (row + (key === "n" ? 1 : mark.count - 1)) % mark.count;
      this.show(this.#marks);
      this.probe.showTip();
    } else if (key === "enter" && !event.shiftKey) {
      const { x, y, font } = this.probe.space;
      const at = this.#position(hit);
      this.#add(mark, [x.value(at[0] + font.size), y.value(at[1])]);
    } else if (key === "delete" || key === "backspace") {
      this.send({ do: "remove", ...this.#target(hit) });
    } else {
      return;
    }
    event.preventDefault();
  }
}

// Where a panel's data area lies, how numbers map onto it, and its ticks and labels.

/** @import {Axis, Pair, Plot, Shape} from "./types.js" */
/** @import {Type} from "./type.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{box: Box, x: Scale, y: Scale, type: Type}} Space */

import { clamp } from "./dom.js";

const FAR = 1e9; // px; where infinity is drawn
const LEADING = 1.2;
const TICK = 4; // px

export class Scale {
  /** @param {Axis} axis @param {number} from @param {number} to The pixels at its two limits. */
  constructor({ limits, log }, from, to) {
    const [start, end] = log ? limits.map(Math.log) : limits;
    this.log = log;
    this.start = start;
    this.from = from;
    this.slope = (to - from) / (end - start);
  }

  /** @param {number} value */
  pixel(value) {
    const place = this.log ? Math.log(Math.max(value, 0)) : value;
    return clamp(this.from + this.slope * (place - this.start), -FAR, FAR);
  }

  /** @param {number} pixel */
  value(pixel) {
    const place = this.start + (pixel - this.from) / this.slope;
    return this.log ? Math.exp(place) : place;
  }
}

/**
 * The room that the words need on each side.
 * @param {Plot} plot @param {Pair} size @param {Type} type @returns {Box}
 */
export function margins(plot, [width, height], type) {
  const line = LEADING * type.size;
  const top = line * type.wrap(plot.title, width - 2 * line).length + type.size / 2;
  if (plot.bare) return { left: 2, top, right: 2, bottom: 2 };
  const widest = Math.max(0, ...plot.y.ticks.map(([, words]) => type.width(words, type.tick)));
  const left = line * type.wrap(plot.y.label, height - line).length + widest + 3 * TICK;
  const ticks = tickLabels(plot.x, new Scale(plot.x, left, width - line), type, true);
  const tickLines = Math.max(0, ...ticks.map(({ lines }) => lines.length));
  const labelLines = type.wrap(plot.x.label, width - line).length;
  return {
    left,
    top,
    right: line,
    bottom: LEADING * type.tick * tickLines + line * labelLines + 2 * TICK,
  };
}

/** @param {Plot} plot @param {Pair} size @param {Box} margin @param {Type} type @returns {Space} */
export function space(plot, [width, height], margin, type) {
  let { left, top } = margin;
  let across = Math.max(1, width - margin.right - left);
  let down = Math.max(1, height - margin.bottom - top);
  if (plot.equal) {
    const ratio = aspect(plot);
    const fitted = Math.min(across, down * ratio);
    left += (across - fitted) / 2;
    top += (down - fitted / ratio) / 2;
    [across, down] = [fitted, fitted / ratio];
  }
  const box = { left, top, right: left + across, bottom: top + down };
  return {
    box,
    x: new Scale(plot.x, left, box.right),
    y: new Scale(plot.y, box.bottom, top),
    type,
  };
}

/** Width over height, if both axes have the same scale. @param {Plot} plot */
export function aspect(plot) {
  return Math.abs(new Scale(plot.y, 0, 1).slope / new Scale(plot.x, 0, 1).slope);
}

/** @param {Plot} plot @param {Pair} size @param {Space} space @returns {Shape[]} */
export function axisShapes(plot, [width, height], { box, x, y, type }) {
  const line = LEADING * type.size;
  /** Centred on `middle`, but never past the panel's edge. @param {string[]} lines @param {number} middle @param {number} room @param {number} size */
  const centre = (lines, middle, room, size = type.size) => {
    const half = type.width(lines.join("\n"), size) / 2;
    return clamp(middle, half, room - half);
  };
  const middle = (box.left + box.right) / 2;
  const title = type.wrap(plot.title, width - 2 * line);
  const shapes = words(
    title,
    centre(title, middle, width),
    box.top - TICK - line * title.length,
    type.size,
  );
  if (plot.bare) return shapes;

  let path = `M${box.left} ${box.top}V${box.bottom}H${box.right}`;
  let below = box.bottom + TICK;
  for (const { at, lines } of tickLabels(plot.x, x, type, true)) {
    path += `M${at} ${box.bottom}v${TICK}`;
    shapes.push(
      ...words(lines, centre(lines, at, width, type.tick), box.bottom + TICK + 1, type.tick),
    );
    below = Math.max(below, box.bottom + TICK + 2 + LEADING * type.tick * lines.length);
  }
  let beside = box.left - 2 * TICK;
  for (const { at, lines, extent } of tickLabels(plot.y, y, type, false)) {
    path += `M${box.left} ${at}h${-TICK}`;
    shapes.push(
      ...words(lines, box.left - TICK - 2, at - extent / 2, type.tick, { "text-anchor": "end" }),
    );
    beside = Math.min(beside, box.left - 2.5 * TICK - type.width(lines.join("\n"), type.tick));
  }
  const xLabel = type.wrap(plot.x.label, width - line);
  const yLabel = type.wrap(plot.y.label, height - line);
  const level = centre(yLabel, (box.top + box.bottom) / 2, height);
  return [
    { tag: "path", class: "mlr-spine", d: path },
    ...shapes,
    ...words(xLabel, centre(xLabel, middle, width), below, type.size),
    ...words(yLabel, -level, beside - line * yLabel.length, type.size, {
      transform: "rotate(-90)",
    }),
  ];
}

/**
 * Lines of text, downwards from `top`.
 * @param {string[]} lines @param {number} x @param {number} top @param {number} size
 * @param {Record<string, string>} more @returns {Shape[]}
 */
export function words(lines, x, top, size, more = {}) {
  return lines.map((text, row) => {
    const y = top + size * (LEADING * row + 0.95);
    return { tag: "text", text, x, y, "font-size": size, "text-anchor": "middle", ...more };
  });
}

/**
 * The ticks whose words have room: all, or every second, or every third.
 * @param {Axis} axis @param {Scale} scale @param {Type} type @param {boolean} level
 */
function tickLabels(axis, scale, type, level) {
  const places = axis.ticks.map(([value]) => scale.pixel(value));
  const room = Math.min(...places.slice(1).map((at, before) => Math.abs(at - places[before])));
  const ticks = axis.ticks.map(([, text], index) => {
    const lines = level ? type.wrap(text, room - 3, type.tick) : text.split("\n");
    const extent = level
      ? type.width(lines.join("\n"), type.tick)
      : LEADING * type.tick * lines.length;
    return { at: places[index], lines, extent };
  });
  // Letters may stand close. Numbers need a gap, or two would read as one.
  const gap = level && axis.ticks.some(([, text]) => /\d/.test(text)) ? type.tick / 2 : -2;
  const zero = Math.max(
    0,
    axis.ticks.findIndex(([value]) => value === 0),
  );
  for (let stride = 1; ; stride += 1) {
    const kept = ticks.filter((_, index) => (index - zero) % stride === 0);
    const apart = kept
      .slice(1)
      .every(
        ({ at, extent }, before) =>
          Math.abs(at - kept[before].at) >= (extent + kept[before].extent) / 2 + gap,
      );
    if (apart) return kept;
  }
}

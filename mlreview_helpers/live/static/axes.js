// Where a panel's data area lies, how numbers map onto it, and its ticks and labels.

/** @import {Axis, Pair, Plot, Shape} from "./types.js" */
/** @import {Font} from "./font.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{box: Box, x: Scale, y: Scale, font: Font}} Space */

import { clamp } from "./dom.js";

const FAR = 1e9; // px; where infinity is drawn
const LEADING = 1.2;
const TICK = 4; // px
const NARROW = 220; // px; a narrower panel has no room to spare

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
    const scaled = this.log ? Math.log(Math.max(value, 0)) : value;
    return clamp(this.from + this.slope * (scaled - this.start), -FAR, FAR);
  }

  /** @param {number} pixel */
  value(pixel) {
    const scaled = this.start + (pixel - this.from) / this.slope;
    return this.log ? Math.exp(scaled) : scaled;
  }
}

/**
 * The room that the words need on each side.
 * @param {Plot} plot @param {Pair} size @param {Font} font @returns {Box}
 */
export function margins(plot, [width, height], font) {
  const line = LEADING * font.size;
  const top = line * font.wrap(plot.title, width - 2 * line).length + font.size / 2;
  if (plot.bare) return { left: 2, top, right: 2, bottom: 2 };
  const widest = Math.max(0, ...plot.y.ticks.map(([, words]) => font.width(words, font.tick)));
  const left = line * font.wrap(plot.y.label, height - line).length + widest + 3 * TICK;
  const ticks = tickLabels(plot.x, new Scale(plot.x, left, width - line), font, true);
  const tickLines = Math.max(0, ...ticks.map(({ lines }) => lines.length));
  const labelLines = font.wrap(plot.x.label, width - line).length;
  return {
    left,
    top,
    right: width < NARROW ? line / 2 : line,
    bottom: LEADING * font.tick * tickLines + line * labelLines + 2 * TICK,
  };
}

/** @param {Plot} plot @param {Pair} size @param {Box} margin @param {Font} font @returns {Space} */
export function space(plot, [width, height], margin, font) {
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
    font,
  };
}

/** Width over height, if both axes have the same scale. @param {Plot} plot */
export function aspect(plot) {
  return Math.abs(new Scale(plot.y, 0, 1).slope / new Scale(plot.x, 0, 1).slope);
}

/** @param {Plot} plot @param {Pair} size @param {Space} space @returns {Shape[]} */
export function axisShapes(plot, [width, height], { box, x, y, font }) {
  const line = LEADING * font.size;
  /** Centred on `middle`, but never past the panel's edge. @param {string[]} lines @param {number} middle @param {number} room @param {number} size */
  const centre = (lines, middle, room, size = font.size) => {
    const half = font.width(lines.join("\n"), size) / 2;
    return clamp(middle, half, room - half);
  };
  const middle = (box.left + box.right) / 2;
  const title = font.wrap(plot.title, width - 2 * line);
  const shapes = words(
    title,
    centre(title, middle, width),
    box.top - TICK - line * title.length,
    font.size,
  );
  if (plot.bare) return shapes;

  let path = `M${box.left} ${box.top}V${box.bottom}H${box.right}`;
  let below = box.bottom + TICK;
  for (const { at, lines } of tickLabels(plot.x, x, font, true)) {
    path += `M${at} ${box.bottom}v${TICK}`;
    shapes.push(
      ...words(lines, centre(lines, at, width, font.tick), box.bottom + TICK + 1, font.tick),
    );
    below = Math.max(below, box.bottom + TICK + 2 + LEADING * font.tick * lines.length);
  }
  let beside = box.left - 2 * TICK;
  for (const { at, lines, extent } of tickLabels(plot.y, y, font, false)) {
    path += `M${box.left} ${at}h${-TICK}`;
    shapes.push(
      ...words(lines, box.left - TICK - 2, at - extent / 2, font.tick, { "text-anchor": "end" }),
    );
    beside = Math.min(beside, box.left - 2.5 * TICK - font.width(lines.join("\n"), font.tick));
  }
  const xLabel = font.wrap(plot.x.label, width - line);
  const yLabel = font.wrap(plot.y.label, height - line);
  const middleY = centre(yLabel, (box.top + box.bottom) / 2, height);
  return [
    { tag: "path", class: "mlr-spine", d: path },
    ...shapes,
    ...words(xLabel, centre(xLabel, middle, width), below, font.size),
    ...words(yLabel, -middleY, beside - line * yLabel.length, font.size, {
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
 * @param {Axis} axis @param {Scale} scale @param {Font} font @param {boolean} horizontal
 */
function tickLabels(axis, scale, font, horizontal) {
  const pixels = axis.ticks.map(([value]) => scale.pixel(value));
  const room = Math.min(...pixels.slice(1).map((at, before) => Math.abs(at - pixels[before])));
  const ticks = axis.ticks.map(([, text], index) => {
    const lines = horizontal ? font.wrap(text, room - 3, font.tick) : text.split("\n");
    const extent = horizontal
      ? font.width(lines.join("\n"), font.tick)
      : LEADING * font.tick * lines.length;
    return { at: pixels[index], lines, extent };
  });
  // Letters may stand close. Numbers need a gap, or two would read as one.
  const gap = horizontal && axis.ticks.some(([, text]) => /\d/.test(text)) ? font.tick / 2 : -2;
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

// Turn marks into SVG shapes.

/** @import {Mark, Pair, Shape} from "./types.js" */
/** @import {Box, Space} from "./axes.js" */

import { words } from "./axes.js";
import { clamp } from "./dom.js";
import { SMALLEST_FONT } from "./font.js";
import { areaLook, ink, markerLook, markerPath, strokeLook } from "./look.js";

// Overlaps within one path do not get darker, so translucent pieces are spread over several.
const MOST_LAYERS = 12;
const MARGIN = 20; // px beyond the data area, where strokes are cut
export const AREAS = ["polygon", "bars", "shades"];

/** The mark's points in pixels, piece by piece. @param {Mark} mark @param {Space} space @returns {Pair[][]} */
export function pieces({ kind, xy, count, run }, { box, x, y }) {
  /** @type {Pair[][]} */
  const all = [[]];
  for (let index = 0; index < count; index += 1) {
    const across = x.pixel(xy[2 * index]);
    const down = y.pixel(xy[2 * index + 1]);
    const gap = Number.isNaN(across + down);
    if (gap || index % run === 0) all.push([]);
    if (kind === "vline")
      all.push([
        [across, box.bottom],
        [across, box.top],
      ]);
    else if (kind === "hline")
      all.push([
        [box.left, down],
        [box.right, down],
      ]);
    else if (!gap) all[all.length - 1].push([across, down]);
  }
  return all.filter((piece) => piece.length && !Number.isNaN(piece[0][0] + piece[0][1]));
}

/** @param {Mark} mark @param {Space} space @returns {Shape[]} */
export function markShapes(mark, space) {
  const { kind, style } = mark;
  const { point } = space.font;
  const parts = pieces(mark, space);
  const named = {
    "data-label": mark.label || undefined,
    "data-role": style.role || undefined,
    "data-kind": kind,
  };
  /** @param {string[]} paths @param {string} look @returns {Shape[]} */
  const layered = (paths, look) => {
    const layers = Array(
      style.opacity < 1 && kind !== "shades" ? Math.min(paths.length, MOST_LAYERS) : 1,
    ).fill("");
    paths.forEach((path, index) => {
      layers[index % layers.length] += path;
    });
    return layers.map((d) => ({ tag: "path", d, style: look, ...named }));
  };
  if (kind === "text") return parts.flatMap(([at]) => text(mark, at, space, named));
  if (kind === "points") {
    const marker = markerPath(style.marker, (style.size * point) / 2);
    const near = parts.flat().filter((at) => within(at, space.box, MARGIN));
    return layered(
      near.map((at) => `M${pathPoint(at)}${marker}`),
      markerLook(style, point),
    );
  }
  if (AREAS.includes(kind)) {
    /** @param {Pair} at */
    const reachable = (at) => pathPoint([clamp(at[0], -3e4, 3e4), clamp(at[1], -3e4, 3e4)]);
    return layered(
      parts.map((piece) => `M${piece.map(reachable).join(" ")}z`),
      areaLook(style, point),
    );
  }
  const shapes = layered(
    parts.map((piece) => stroke(piece, space.box)),
    strokeLook(style, point),
  );
  if (kind === "arrow" && parts[0]?.length === 2) {
    const look = strokeLook({ ...style, dashes: "-" }, point).replace(
      "fill:none",
      `fill-opacity:${style.opacity}`,
    );
    shapes.push({ tag: "path", d: arrowhead(parts[0][0], parts[0][1], point), style: look });
  }
  return shapes;
}

/** @param {Pair} at @param {Box} box @param {number} margin */
export function within([x, y], box, margin) {
  return (
    x >= box.left - margin &&
    x <= box.right + margin &&
    y >= box.top - margin &&
    y <= box.bottom + margin
  );
}

/** @param {Pair} at */
export function pathPoint([x, y]) {
  return `${tenths(x)} ${tenths(y)}`;
}

/** Whole numbers become text much faster than fractions do. @param {number} value */
function tenths(value) {
  const count = Math.round(value * 10);
  return count >= 0 ? `${Math.floor(count / 10)}.${count % 10}` : `${count / 10}`;
}

/** A browser would lay dashes along a million pixels that nobody sees, so cut the rest off. @param {Pair[]} piece @param {Box} box */
export function stroke(piece, box) {
  if (piece.every((at) => within(at, box, MARGIN))) return `M${piece.map(pathPoint).join(" ")}`;
  let path = "";
  let joined = false;
  for (let index = 1; index < piece.length; index += 1) {
    const [from, to] = [piece[index - 1], piece[index]];
    let [enter, leave] = [0, 1];
    for (const [axis, low, high] of [
      [0, box.left, box.right],
      [1, box.top, box.bottom],
    ]) {
      const shares = [low - MARGIN, high + MARGIN].map(
        (edge) => (edge - from[axis]) / (to[axis] - from[axis]),
      );
      enter = Math.max(enter, Math.min(...shares));
      leave = Math.min(leave, Math.max(...shares));
    }
    /** @param {number} share */
    const along = (share) =>
      pathPoint([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
    if (enter <= leave) path += `${joined ? "" : `M${along(enter)}`} ${along(leave)}`;
    joined = enter <= leave && leave === 1;
  }
  return path;
}

/** @param {Pair} tail @param {Pair} head @param {number} point */
function arrowhead(tail, head, point) {
  const length = Math.hypot(head[0] - tail[0], head[1] - tail[1]);
  if (length < 0.5) return "";
  const [x, y] = [0, 1].map((axis) => (4.8 * point * (tail[axis] - head[axis])) / length);
  return `M${pathPoint(head)}l${pathPoint([x - y / 2, y + x / 2])} ${pathPoint([y, -x])}z`;
}

/** @param {Mark} mark @param {Pair} at @param {Space} space @param {object} named */
function text({ words: all, side: [right, up], gap, style, max_height }, at, space, named) {
  const { box, font } = space;
  if (!within(at, box, 1)) return [];
  const room = max_height ? Math.abs(max_height * space.y.slope) : Infinity;
  const fitting = room / (1.2 * all.split("\n").length);
  const size = Math.max(SMALLEST_FONT, Math.min(style.size * font.point, fitting));
  const lines = font.wrap(all, box.right - box.left, size);
  const [halfWidth, halfHeight] = [
    font.width(lines.join("\n"), size) / 2,
    0.6 * size * lines.length,
  ];
  if (2 * halfHeight > room + 1) return [];
  // Text does not shrink with the panel, so in a small panel it moves in from the edge.
  const x = clamp(
    at[0] + right * (gap * font.point + halfWidth),
    box.left + halfWidth,
    box.right - halfWidth,
  );
  const y = clamp(
    at[1] - up * (gap * font.point + halfHeight),
    box.top + halfHeight,
    box.bottom - halfHeight,
  );
  return words(lines, x, y - halfHeight, size, {
    style: `${ink(style.color)}opacity:${style.opacity}`,
    ...named,
  });
}

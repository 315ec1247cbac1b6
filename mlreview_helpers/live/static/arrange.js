// Arrange the panels in a small picture, so that each comes closest to its usual size and shape.

/** @import {Frame, Pair, Plot} from "./types.js" */
/** @import {Font} from "./font.js" */
/** @typedef {Plot["cell"]} Cell */
/** @typedef {{cells: Cell[], columns: number[], rows: number[]}} Grid */

import { aspect, Scale } from "./axes.js";
import { SMALLEST_FONT } from "./font.js";

/** @type {Pair} */
const USUAL_SIZE = [700, 330]; // px, on a laptop

// biome-ignore format: a table
/** Other grids to try, by the number of panels. They keep the order of reading. @type {Record<number, Cell[][]>} */
const OTHERS = {
  3: [
    [[0, 0, 1, 2], [1, 0, 2, 1], [1, 1, 2, 2]],
    [[0, 0, 1, 1], [0, 1, 1, 2], [1, 0, 2, 2]],
    [[0, 0, 2, 1], [0, 1, 1, 2], [1, 1, 2, 2]],
  ],
  4: [[[0, 0, 1, 1], [0, 1, 1, 2], [1, 0, 2, 1], [1, 1, 2, 2]]],
};

/** The grid that the demo's author gave. @param {Frame} frame @returns {Grid} */
export function usualGrid({ panels, widths }) {
  return { ...evenGrid(panels.map(({ cell }) => cell)), columns: widths };
}

/** @param {Frame} frame @param {Pair} size @param {Font} font @returns {Grid} */
export function bestGrid(frame, size, font) {
  const { panels } = frame;
  const usual = usualGrid(frame);
  const wanted = areas(panels, usual, USUAL_SIZE);
  const needed = panels.map((plot) => [widthForNames(plot, font), heightForWords(plot, font)]);
  /** A panel that is squeezed in one direction counts as small. @param {Grid} grid */
  const score = (grid) => {
    const sizes = areas(panels, grid, size);
    const scales = sizes.map((area, index) => {
      const shares = area.map((length, axis) => length / wanted[index][axis]);
      const scale = Math.min(...shares) ** 0.75 * Math.min(Math.max(...shares), 1) ** 0.25;
      // Panels with the same y axis are there to be compared, so they should be equally high.
      const twin = panels.findIndex(({ y }) => `${y.limits}` === `${panels[index].y.limits}`);
      const unlike = Math.abs(area[1] / sizes[twin][1] - 1) > 0.3;
      const fit = Math.min(1, ...area.map((length, axis) => length / needed[index][axis]));
      return scale * (unlike ? 0.5 : 1) * fit ** 6;
    });
    return scales.reduce((product, scale) => product * scale, Math.min(...scales));
  };
  /** @type {Cell[]} */
  const stacked = panels.map((_, row) => [row, 0, row + 1, 1]);
  const others = [stacked, ...(OTHERS[panels.length] ?? [])].map(evenGrid);
  if (panels.length === 2 && usual.columns.length === 2)
    others.push(...[0.8, 1, 1.25].map((first) => ({ ...usual, columns: [first, 1] })));
  return others.reduce((best, grid) => (score(grid) > score(best) ? grid : best), usual);
}

/** The height at which no words are left out, and words in square cells stay apart. @param {Plot} plot @param {Font} font */
function heightForWords({ y, marks }, font) {
  const needs = marks.map(({ words, max_height }) => {
    if (!max_height) return 0;
    const height = 1.25 * SMALLEST_FONT * words.split("\n").length;
    return Math.max(height, font.width(words, SMALLEST_FONT)) / max_height;
  });
  return Math.max(0, ...needs) * Math.abs(y.limits[1] - y.limits[0]);
}

/** A narrow axis leaves out every second tick. That suits numbers, but not names. @param {Plot} plot @param {Font} font */
function widthForNames({ x, bare }, font) {
  if (bare || x.ticks.some(([, text]) => /^[−\d]/.test(text))) return 0;
  const scale = new Scale(x, 0, 1);
  const widths = x.ticks.map(([, text]) => font.width(text.replaceAll(" ", "\n"), font.tick));
  const needs = x.ticks.slice(1).map(([value], before) => {
    const apart = Math.abs(scale.pixel(value) - scale.pixel(x.ticks[before][0]));
    return (widths[before] + widths[before + 1]) / 2 / apart;
  });
  return Math.max(0, ...needs);
}

/** @param {Cell[]} cells @returns {Grid} */
function evenGrid(cells) {
  /** @param {number} edge */
  const tracks = (edge) => Array(Math.max(...cells.map((cell) => cell[edge]))).fill(1);
  return { cells, columns: tracks(3), rows: tracks(2) };
}

/** About the size of each panel's data area. @param {Plot[]} panels @param {Grid} grid @param {Pair} size @returns {Pair[]} */
function areas(panels, { cells, columns, rows }, [width, height]) {
  return panels.map((plot, index) => {
    const [top, left, bottom, right] = cells[index];
    const words = (plot.title ? 22 : 6) + (plot.bare ? 0 : 36);
    const across = Math.max(1, width * share(columns, left, right) - (plot.bare ? 4 : 60));
    const down = Math.max(1, height * share(rows, top, bottom) - words);
    if (!plot.equal) return [across, down];
    const fitted = Math.min(across, down * aspect(plot));
    return [fitted, fitted / aspect(plot)];
  });
}

/** @param {number[]} tracks @param {number} from @param {number} to */
function share(tracks, from, to) {
  /** @param {number[]} some */
  const sum = (some) => some.reduce((total, track) => total + track, 0);
  return sum(tracks.slice(from, to)) / sum(tracks);
}

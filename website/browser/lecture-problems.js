// Problems on the lecture page that need the browser's Python. `runtime/slides.py` answers.

/** @import {Slide} from "../../mlreview_helpers/lecture/static/lecture.js" */
/** @import {Images, Message, Sent} from "../../mlreview_helpers/live/static/types.js" */
/**
 * @typedef {object} Challenge
 * @property {object} origin Its kind, or the cell that shows it; and its part.
 * @property {string} [code] The file of that cell's notebook among the assets.
 */

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { python } from "./python.js";
import { assetJson } from "./site.js";

/** @param {string} kind @returns {Promise<Slide & {challenge?: Challenge} | undefined>} */
export async function slideOfKind(kind) {
  const slide = /^\w+$/.test(kind) && (await ask({ origin: { kind } }));
  if (!slide) return undefined;
  const { challenge, title } = slide;
  return {
    ...slide,
    heading: html("p", {}, title).innerHTML,
    solution: challenge?.solution,
    challenge: challenge && { origin: { kind, part: challenge.part } },
  };
}

/** @param {Challenge} challenge @param {Message} message @returns {Promise<[Sent, Images]>} */
export async function askChallenge(challenge, { id, requests }) {
  const { json, data, images } = await ask(challenge, requests);
  const pixels = Object.entries(images).map(([key, text]) => [key, bytes(text)]);
  return [{ json, data: bytes(data), answers: id, jumps: 0 }, Object.fromEntries(pixels)];
}

/** @param {Challenge} challenge @param {Message["requests"]} [requests] */
async function ask({ origin, code: file }, requests) {
  const code = file ? await assetJson(file) : { name: "", cells: [], files: {} };
  const answer = await python.ask(code, { slide: { origin, cells: code.cells, requests } });
  return JSON.parse(answer.json);
}

/** @param {string} base64 */
function bytes(base64) {
  return new DataView(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)).buffer);
}

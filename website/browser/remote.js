// A demo that lives in the worker: its first frame from the build, and later ones from Python.

/** @import {Images, Message, Request, Sent} from "../../mlreview_helpers/live/static/types.js" */
/** @import {Cells, Code} from "./python.js" */

import { fromLink, toLink } from "../../mlreview_helpers/live/static/link.js";
import { python, Stopped } from "./python.js";
import { asset, assetJson, get } from "./site.js";

export class RemoteDemo {
  /** @type {Images} */ #images = {};
  #json = "";
  #life = -1;

  /**
   * @param {string} code The notebook's file among the assets.
   * @param {string} key Its cell.
   * @param {number} place Which of that cell's demos.
   * @param {Cells} [mine] The student's cells, if the demo came from those.
   */
  constructor(code, key, place, mine) {
    this.code = code;
    this.call = { mine: Boolean(mine), key, demo: place };
    this.mine = mine;
  }

  /** @param {Message} message @returns {Promise<[Sent, Images]>} */
  async ask(message) {
    /** @type {Code} */
    const code = await assetJson(this.code);
    const isNew = this.#life !== python.life;
    /** A new Python must first be told where the controls stand. @type {Request[]} */
    const recall =
      isNew && this.#json
        ? [{ do: "load", values: fromLink(toLink("", JSON.parse(this.#json))).values ?? {} }]
        : [];
    const cells = isNew ? (this.mine ?? code.cells) : undefined;
    this.#life = python.life;
    try {
      const { json, data, images } = await python.ask(code, {
        ...this.call,
        cells,
        requests: [...recall, ...message.requests],
      });
      this.#json = json;
      const views = Object.entries(images).map(([key, pixels]) => [
        key,
        new DataView(pixels.buffer),
      ]);
      if (views.length) this.#images = Object.fromEntries(views);
      return [
        { json, data: new DataView(data.buffer), answers: message.id, jumps: 0 },
        this.#images,
      ];
    } catch (error) {
      this.#life = -1;
      // A student's own demo may be the very loop that was stopped.
      if (error instanceof Stopped && !this.mine) return this.ask(message);
      if (python.state !== "failed") throw error;
      await new Promise((retried) => python.addEventListener("change", retried, { once: true }));
      return this.ask(message);
    }
  }
}

/** @param {unknown} error */
export function whyNot(error) {
  if (error instanceof Stopped)
    return "Stopped, and your text is kept. The loop is here, or in an earlier cell that this one needs.";
  return `This demo could not run. ${String(error).trim().split("\n").at(-1)}`;
}

/** @param {string} file @returns {Promise<[Sent, Images]>} */
export async function firstFrame(file) {
  /** @type {{json: string, data: string, previews: Record<string, [string, number]>}} */
  const { json, data, previews } = await assetJson(file);
  const numbers = new DataView(await (await get(asset(data))).arrayBuffer());
  const images = Object.entries(previews).map(async ([key, one]) => [key, await pixelsOf(...one)]);
  return [
    { json, data: numbers, answers: "", jumps: 0 },
    Object.fromEntries(await Promise.all(images)),
  ];
}

/** @param {string} file @param {number} channels */
async function pixelsOf(file, channels) {
  const image = await createImageBitmap(await (await get(asset(file))).blob());
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(image.width, image.height).getContext("2d")
  );
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  return new DataView(data.filter((_, index) => index % 4 < channels).buffer);
}

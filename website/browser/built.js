// Frames that the build has made. `assets.py` writes their files.

/** @import {Frame, Images, Request, Sent} from "../../mlreview_helpers/live/static/types.js" */
/**
 * @typedef {{json: string, at: number, size: number, previews: Record<string, [string, number]>}} Stored
 * @typedef {{frames: Record<string, Stored>, scenes: string | null, numbers: ArrayBuffer}} FrameFile
 */

import { asset, failToLoad, get } from "./site.js";

/** A scene or Reset replaces the values of these controls, and keeps nothing of them. */
const FORGOTTEN = ["slider", "seed", "choice", "switch", "place"];

export class BuiltFrames {
  /** @type {Promise<FrameFile> | undefined} */ #first;
  /** @type {Promise<FrameFile | undefined> | undefined} */ #scenes;

  /** @param {string} file That of the demo's first frame. */
  constructor(file) {
    this.file = file;
  }

  async first() {
    return unpack(await this.#firstFile(), "first");
  }

  /** Fetch the scenes ahead. Without them, the demo only waits for Python. */
  fetchScenes() {
    this.#scenes ??= this.#firstFile()
      .then(({ scenes }) => (scenes ? read(scenes) : undefined))
      .catch(() => {
        this.#scenes = undefined;
        return undefined;
      });
    return this.#scenes;
  }

  /**
   * The frame that Python would give after all of these requests, if the build has made it.
   * @param {Request[]} requests
   */
  async after(requests) {
    const file = await this.#firstFile();
    /** @type {Frame} */
    const start = JSON.parse(file.frames.first.json);
    const last = requests.findLast((request) => request.do !== "show");
    if (!last) return unpack(file, "first");
    const name = frameName(last, start);
    if (!name || !requests.every((request) => leavesNoTrace(request, start))) return;
    const scenes = await this.fetchScenes();
    return scenes?.frames[name] && unpack(scenes, name);
  }

  #firstFile() {
    this.#first ??= read(this.file).catch((error) => {
      this.#first = undefined;
      throw error;
    });
    return this.#first;
  }
}

/** @param {Request} request @param {Frame} start */
function frameName(request, start) {
  if (request.do !== "scene") return request.do === "reset" ? "reset" : "";
  return `scene ${"name" in request ? request.name : start.scenes[request.index]}`;
}

/**
 * Whether a later scene shows the same with and without this request. A scene keeps the user's
 * text and file, and offers to restore edited points.
 * @param {Request} request
 * @param {Frame} start
 */
function leavesNoTrace(request, { controls }) {
  const isForgotten = (/** @type {string} */ name) =>
    FORGOTTEN.includes(controls[name]?.kind) && !controls[name].setting && !controls[name].private;
  switch (request.do) {
    case "set":
      return isForgotten(request.name);
    case "load":
      return Object.keys({ ...request.values, ...request.replaced }).every(isForgotten);
    case "drag":
    case "nudge":
      return Object.keys(controls).every(isForgotten); // Only Python knows which ones it moves.
    default:
      return ["scene", "reset", "show"].includes(request.do);
  }
}

/** @param {string} name @returns {Promise<FrameFile>} */
async function read(name) {
  const { body } = await get(asset(name));
  const inflated = new Response(body?.pipeThrough(new DecompressionStream("deflate")));
  const bytes = await inflated.arrayBuffer().catch(failToLoad);
  const newline = new Uint8Array(bytes).indexOf(10);
  const header = JSON.parse(new TextDecoder().decode(bytes.slice(0, newline)));
  return { ...header, numbers: bytes.slice(newline + 1) };
}

/** @param {FrameFile} file @param {string} name @returns {Promise<[Sent, Images]>} */
async function unpack({ frames, numbers }, name) {
  const { json, at, size, previews } = frames[name];
  const images = Object.entries(previews).map(async ([key, preview]) => [
    key,
    await pixelsOf(...preview),
  ]);
  return [
    { json, data: new DataView(numbers, at, size), answers: "", jumps: 0 },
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

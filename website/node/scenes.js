// Draw each demo's scenes with the Python that visitors get. `scenes.py` says what for.

/**
 * @typedef {{notebook: string, cells: unknown, files: Record<string, string>, demos: object[]}} Notebook
 * @typedef {{json: string, data: string, images: Record<string, string>}} Frame
 */

import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { inflateSync } from "node:zlib";
import { loadPyodide } from "pyodide";
import { boot } from "../workers/boot.js";
import { serve } from "./json.js";

/** @param {string} folder */
function packsIn(folder) {
  const read = (/** @type {string} */ name) => inflateSync(readFileSync(`${folder}/${name}.zlib`));
  const index = JSON.parse(read("index").toString());
  const contents = Object.fromEntries(Object.keys(index).map((pack) => [pack, read(pack)]));
  return { index, contents: (/** @type {string} */ pack) => contents[pack] };
}

/** @param {Uint8Array} bytes */
const base64 = (bytes) => Buffer.from(bytes).toString("base64");

await serve(async ({ packs, notebooks, seconds }) => {
  /** @type {Awaited<ReturnType<typeof boot>> | undefined} */
  let python;

  /** A Python in which nothing of the notebook has run. @param {Notebook} notebook */
  async function openAnew({ notebook, files }) {
    const ours = { stdLibURL: `${packs[0]}/python_stdlib.zip`, stdout() {}, stderr() {} };
    python ??= await boot(
      (options) => loadPyodide({ ...options, ...ours }),
      Promise.resolve(packs.map(packsIn)),
      () => {},
    );
    python.answer({ notebook, leave: true });
    for (const [name, path] of Object.entries(files))
      python.addFile(notebook, name, readFileSync(path));
  }

  /** @param {Notebook} notebook @param {object} demo @param {object[]} requests @returns {Frame} */
  function draw({ notebook, cells }, demo, requests) {
    const work = () => python?.answer({ notebook, cells, ...demo, edited: false, requests });
    /** @type {{json: string, data: Uint8Array, images: Record<string, Uint8Array>}} */
    const { json, data, images } = runInNewContext("work()", { work }, { timeout: 1000 * seconds });
    const encoded = Object.entries(images).map(([key, pixels]) => [key, base64(pixels)]);
    return { json, data: base64(data), images: Object.fromEntries(encoded) };
  }

  /**
   * For each of these demos, its frames by name. One that fails or is too slow keeps those so far.
   * @param {Notebook} notebook
   * @param {Map<object, Map<string, Frame>>} [earlier] Draw these again, in the opposite order.
   */
  async function drawAll(notebook, earlier) {
    /** @type {Map<object, Map<string, Frame>>} */
    const drawn = new Map();
    await openAnew(notebook);
    for (const demo of earlier ? notebook.demos.toReversed() : notebook.demos) {
      const frames = new Map();
      drawn.set(demo, frames);
      try {
        const scenes = () => JSON.parse(draw(notebook, demo, []).json).scenes;
        const names = earlier
          ? [...(earlier.get(demo)?.keys() ?? [])].reverse()
          : ["reset", ...scenes().map((/** @type {string} */ name) => `scene ${name}`)];
        for (const name of names) {
          const request = name === "reset" ? { do: name } : { do: "scene", name: name.slice(6) };
          frames.set(name, draw(notebook, demo, [request]));
        }
      } catch (error) {
        // After an error of its own, Python goes on. It does not after being cut off.
        if (/** @type {Error} */ (error).name === "PythonError") continue;
        python = undefined;
        await openAnew(notebook);
      }
    }
    return drawn;
  }

  const results = [];
  for (const notebook of notebooks) {
    const first = await drawAll(notebook);
    const second = await drawAll(notebook, first);
    // A frame that depends on chance, or on what came before it, may not be the one a visitor gets.
    for (const [demo, frames] of first) {
      const repeatable = [...frames].filter(
        ([name, frame]) =>
          !JSON.parse(frame.json).error && isSame(frame, second.get(demo)?.get(name)),
      );
      results.push(Object.fromEntries(repeatable));
    }
  }
  return results;
});

/** @param {Frame} frame @param {Frame} [other] */
function isSame(frame, other) {
  return JSON.stringify(frame) === JSON.stringify(other);
}

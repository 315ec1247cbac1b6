// Python, on a thread of its own, so that the page stays alive and can end an endless loop.
// `browser/python.js` sends one call at a time.

import { boot } from "./boot.js";
import { get, inflated, RemotePacks } from "./packs.js";

/** @type {Awaited<ReturnType<typeof boot>>} */
let python;
/** @type {RemotePacks[]} */
let packs = [];
/** @type {Promise<unknown> | undefined} */
let otherPacks;
/** What has been fetched, and is not yet stored for use offline. @type {Map<string, Response>} */
const downloads = new Map();
let cacheName = "";
/** The notebooks that have had a call, and so have their data files. */
const opened = new Set();

// WebKit runs finalizers while `packs.js` waits for a file, and Pyodide's would then crash Python.
// They have no work here, since `boot.js` frees what it takes from Python.
Object.assign(FinalizationRegistry.prototype, { register() {} });

/** @param {{folder: string, course: string}} addresses */
async function start({ folder, course }) {
  if (typeof WebAssembly !== "object") throw new Error("This browser has WebAssembly turned off.");
  cacheName = `mlreview ${new URL("..", folder)} incoming`;
  packs = [folder, course].map(
    (address) => new RemotePacks(address, (file, copy) => downloads.set(file, copy)),
  );
  const scripts = Promise.all([import(`${folder}pyodide.js`), import(`${folder}pyodide.asm.js`)]);
  const failed = provideWebAssembly(`${folder}pyodide.asm.wasm`);
  const first = Promise.all(packs.map((source) => source.fetchFirst()));
  const booted = boot(
    async (options) => {
      const [{ loadPyodide }, { default: createPyodideModule }] = await scripts;
      return loadPyodide({ ...options, indexURL: folder, createPyodideModule });
    },
    first,
    (progress) => postMessage({ progress }),
  );
  [python] = await Promise.race([Promise.all([booted, first]), failed]);
}

/**
 * The build has compressed it to a third, which not every host would do.
 * @param {string} address
 * @returns {Promise<never>} Pyodide only logs a failure to load it, and would wait for ever.
 */
function provideWebAssembly(address) {
  const wasm = get(`${address}.zlib`).then((response) => {
    downloads.set(`${address}.zlib`, response.clone());
    return inflated(response, { headers: { "Content-Type": "application/wasm" } });
  });
  const plainFetch = fetch;
  self.fetch = (wanted, options) =>
    String(wanted) === address ? wasm : plainFetch(wanted, options);
  return new Promise((_, reject) => {
    const fail = () => reject(new Error("pyodide.asm.wasm could not be loaded."));
    wasm.catch(fail);
    console.warn = (...words) => /wasm/i.test(words.join()) && fail();
  });
}

function fetchOtherPacks() {
  otherPacks ??= Promise.all(packs.map((source) => source.fetchOthers())).catch((error) => {
    otherPacks = undefined;
    throw error;
  });
  return otherPacks;
}

/** A browser's own cache may drop large files, so they go where the offline copy looks first. */
async function storeDownloads() {
  await fetchOtherPacks();
  try {
    for (const [address, response] of downloads)
      if (await caches.match(address)) response.body?.cancel();
      else await (await caches.open(cacheName)).put(address, response);
  } catch {
    // This browser keeps no copy, and the page says so.
  }
  downloads.clear();
}

/** @param {any} call @param {Record<string, string>} files */
async function answer(call, files) {
  const { notebook } = call;
  if (!opened.has(notebook)) {
    for (const [name, address] of Object.entries(files))
      python.addFile(notebook, name, new Uint8Array(await (await get(address)).arrayBuffer()));
    opened.add(notebook);
  }
  // A published demo seldom needs more than the first packs. Other code may need anything.
  if (!("demo" in call) || call.edited) await fetchOtherPacks();
  return python.answer(call);
}

/** @param {string} notebook */
function leave(notebook) {
  if (opened.delete(notebook)) python.answer({ notebook, leave: true });
}

/** @param {any} message */
async function handle({ about, ...message }) {
  try {
    if (about === "call") {
      const result = await answer(message.call, message.files);
      return postMessage({ about, ...result }, [result.data.buffer]);
    }
    if (about === "start") await start(message);
    else if (about === "leave") leave(message.notebook);
    else await storeDownloads();
    postMessage({ about });
  } catch (/** @type {any} */ error) {
    const fatal = Boolean(error.pyodide_fatal_error);
    postMessage({ about, error: String(error.message ?? error), fatal });
  }
}

let lastMessage = Promise.resolve();
addEventListener("message", ({ data }) => {
  if (data.about === "store") handle(data);
  else lastMessage = lastMessage.then(() => handle(data));
});

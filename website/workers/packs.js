// Fetch a folder of the packs that `packs.py` writes.

/** @import {Index} from "./boot.js" */

import { unzlibSync } from "fflate";

const FIRST = "first";

/** @param {string} address @param {number} status */
function notFetched(address, status) {
  const name = address.split("/").at(-1);
  return new Error(
    status
      ? `${name} could not be fetched (${status}). If the site has been updated, reload the page.`
      : `${name} could not be fetched. Check the network.`,
  );
}

/** @param {string} address */
export async function get(address) {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw notFetched(address, response?.status ?? 0);
  return response;
}

/** @param {Response} response @param {ResponseInit} [options] */
export function inflated(response, options) {
  return new Response(response.body?.pipeThrough(new DecompressionStream("deflate")), options);
}

export class RemotePacks {
  /** @type {Index} */ index = {};
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */ #compressed = new Map();
  /** @type {Map<string, Uint8Array>} */ #inflated = new Map();

  /** @param {string} folder @param {(address: string, response: Response) => void} keep Gets a copy of each download. */
  constructor(folder, keep) {
    this.folder = folder;
    this.keep = keep;
  }

  async fetchFirst() {
    const [index, first] = await Promise.all(
      ["index", FIRST].map(async (name) => {
        const response = await get(this.#address(name));
        this.keep(this.#address(name), response.clone());
        return inflated(response).arrayBuffer();
      }),
    );
    this.index = JSON.parse(new TextDecoder().decode(index));
    this.#inflated.set(FIRST, new Uint8Array(first));
    return this;
  }

  /** They stay compressed until Python reads from them. */
  async fetchOthers() {
    const missing = Object.keys(this.index).filter(
      (pack) => !this.#inflated.has(pack) && !this.#compressed.has(pack),
    );
    await Promise.all(
      missing.map(async (pack) => {
        const bytes = await (await get(this.#address(pack))).arrayBuffer();
        if (!this.#inflated.has(pack)) this.#add(pack, bytes);
      }),
    );
  }

  /** @param {string} pack */
  contents(pack) {
    let contents = this.#inflated.get(pack);
    if (contents) return contents;
    const size = Object.values(this.index[pack]).reduce((sum, bytes) => sum + bytes);
    const compressed = this.#compressed.get(pack) ?? this.#fetchNow(pack);
    contents = unzlibSync(compressed, { out: new Uint8Array(size) });
    this.#inflated.set(pack, contents);
    this.#compressed.delete(pack);
    return contents;
  }

  /** Python is reading a file, and cannot wait for a promise. @param {string} pack */
  #fetchNow(pack) {
    const request = new XMLHttpRequest();
    // With the same address, this could wait for a `fetch` that cannot go on until it has ended.
    request.open("GET", `${this.#address(pack)}?now`, false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      // Its status is then 0.
    }
    if (request.status !== 200) throw notFetched(this.#address(pack), request.status);
    return this.#add(pack, request.response);
  }

  /** @param {string} pack @param {ArrayBuffer} buffer */
  #add(pack, buffer) {
    const bytes = new Uint8Array(buffer);
    this.#compressed.set(pack, bytes);
    this.keep(this.#address(pack), new Response(bytes));
    return bytes;
  }

  /** @param {string} pack */
  #address(pack) {
    return `${this.folder}${pack}.zlib`;
  }
}

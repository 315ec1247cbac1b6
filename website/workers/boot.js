// Start Pyodide on the files of `packs.py`. The worker and the build both do so.

/**
 * @typedef {Record<string, Record<string, number>>} Index For each pack, its files' sizes in order.
 * @typedef {{index: Index, contents(pack: string): Uint8Array}} Packs
 */

const FILE = 0o100644; // the mode of an ordinary file

/**
 * @param {(options: object) => Promise<any>} loadPyodide
 * @param {Promise<Packs[]>} packs
 * @param {(words: string) => void} onProgress
 */
export async function boot(loadPyodide, packs, onProgress) {
  const pyodide = await loadPyodide({
    env: { PYTHONPATH: "/packages:/lib/python3.14" },
    fsInit: async (/** @type {any} */ FS) => {
      for (const source of await packs) mount(FS, source);
    },
  });
  pyodide.runPython("import sitecustomize; sitecustomize.remove_placeholders()");
  pyodide.setStdin({ error: true });
  // Importing makes many objects and no garbage.
  const calls = pyodide.runPython(
    "import gc; gc.disable(); from mlreview_site import calls; gc.enable(); calls",
  );
  calls.start(onProgress);
  const answer = calls.answer;
  return {
    /** Put a data file beside a notebook. @param {string} notebook @param {string} name @param {Uint8Array} bytes */
    addFile(notebook, name, bytes) {
      const path = `/notebooks/${notebook}/${name}`;
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, bytes);
    },
    /** @param {object} call @returns {{json: string, data: Uint8Array<ArrayBuffer>, images: Record<string, Uint8Array>}} */
    answer(call) {
      const result = answer(JSON.stringify(call));
      const [json, data, images] = result.toJs({ dict_converter: Object.fromEntries });
      result.destroy();
      return { json, data, images };
    },
  };
}

/** Every file exists at once, and gets its bytes when it is first read. @param {any} FS @param {Packs} packs */
function mount(FS, packs) {
  const folders = new Map();
  for (const [pack, sizes] of Object.entries(packs.index)) {
    let end = 0;
    for (const [path, size] of Object.entries(sizes)) {
      const slash = path.lastIndexOf("/");
      const folder = path.slice(0, slash);
      if (!folders.has(folder)) {
        FS.mkdirTree(folder);
        folders.set(folder, FS.lookupPath(folder).node);
      }
      const file = FS.filesystems.MEMFS.createNode(
        folders.get(folder),
        path.slice(slash + 1),
        FILE,
        0,
      );
      const start = end;
      end += size;
      /** @type {Uint8Array | undefined} */
      let contents;
      file.usedBytes = size;
      Object.defineProperty(file, "contents", {
        get() {
          contents ??= packs.contents(pack).subarray(start, start + size);
          return contents;
        },
        set(written) {
          contents = written;
        },
      });
    }
  }
}

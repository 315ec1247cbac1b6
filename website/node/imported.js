// List the modules that Pyodide has loaded after its own start and these imports.

import { loadPyodide } from "pyodide";
import { serve } from "./json.js";

await serve(async ({ folder, imports }) => {
  const env = { PYTHONPATH: "/packages", PYTHONDONTWRITEBYTECODE: "1" };
  const fsInit = async (/** @type {any} */ FS) => {
    FS.mkdirTree("/packages");
    FS.mount(FS.filesystems.NODEFS, { root: folder }, "/packages");
  };
  const pyodide = await loadPyodide({ env, fsInit, stdout: console.error });
  pyodide.pyimport("sitecustomize").remove_placeholders();
  for (const name of imports) pyodide.pyimport(name);
  return pyodide.runPython("import sys; list(sys.modules)").toJs();
});

// List the modules that Pyodide has loaded after its own start and these imports.

import { loadPyodide } from "pyodide";
import { serve } from "./json.js";

await serve(async ({ folder, imports }) => {
  const env = { PYTHONPATH: "/packages", PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ env, stdout: console.error });
  pyodide.mountNodeFS("/packages", folder);
  pyodide.pyimport("importlib").invalidate_caches();
  for (const name of imports) pyodide.pyimport(name);
  return pyodide.runPython("import sys; list(sys.modules)").toJs();
});

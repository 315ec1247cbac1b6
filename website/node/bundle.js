// Bundle the pages' scripts and styles, and list the packages that went in.

import { build } from "esbuild";
import { serve } from "./json.js";
import { mathFont } from "./math-font.js";

await serve(async ({ folder }) => {
  /** @type {import("esbuild").BuildOptions & {metafile: true}} */
  const shared = { bundle: true, minify: true, metafile: true, outdir: folder, target: "es2022" };
  const results = await Promise.all([
    build({
      ...shared,
      entryPoints: ["browser/page.js", "browser/lecture-page.js", "browser/site.css"],
      format: "esm",
      splitting: true,
      loader: { ".woff2": "file" },
      plugins: [mathFont],
    }),
    // On its own, because code that it shared would be one more file before a lesson's first picture.
    build({
      ...shared,
      entryPoints: ["browser/embed-page.js", "browser/embed.css"],
      format: "esm",
    }),
    build({ ...shared, entryPoints: ["workers/python-worker.js"], format: "esm" }),
  ]);
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  return [
    ...new Set(inputs.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [])),
  ];
});

// The font of the formulas. Many devices have none for mathematics.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
// @ts-expect-error It has no types.
import subsetFont from "subset-font";

const FONT = "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2";

// These are in a small file. A browser fetches the whole font only for a page with another character.
// It takes the sizes of brackets, accents and large operators from the small file alone.
const COMMON = [
  " -~\u00a0Α-Ωα-ωϑϕϖϱϵ", // upright letters
  "𝐀-𝐳𝐴-𝑧ℎ𝛼-𝜛𝚺𝛃𝛉𝛍𝛑𝜷𝜽𝝁𝝅𝝓", // bold and italic letters
  "𝒜-𝒵ℬℰℱℋℐℒℳℛ𝔼𝕀𝕍𝟙𝟎𝟏ℂℍℕℙℚℝℤℓ", // script and double-struck letters
  "¬°±²·×÷–—’†…′″\u2009\u200a\u200b\u2061-\u2064\ufe00\ufe01\ufe0e∀∂∃∅∇∈∉−∓∖∗∘∙∝∞∣∥∧∨∩∪∶∼≃≅≈≔≠≡≤≥≪≫≺≻⪯⪰⊂⊆⊕⊗⊙⊤⊥⋅⋆⋮⋯⋱⟂",
  "¨¯ˆˇˉ˙˜‾\u0302-\u0305\u0332\u0338\u20d7‖√∏∑∫∬⋂⋃⌈-⌋⟨⟩⏞⏟←↑→↓↔↦⇐⇒⇔⟵⟶⟸⟹⟺", // these stretch
].join("");

/** @param {string} list of characters and ranges, as in a regular expression @returns {[string, string]} */
function characters(list) {
  const isListed = new RegExp(`[${list}]`, "u");
  const codes = [...Array(0x1d800).keys()].filter((code) =>
    isListed.test(String.fromCodePoint(code)),
  );
  const gaps = codes
    .map((code, index) => [code + 1, (codes[index + 1] ?? 0x1f000) - 1])
    .filter(([from, to]) => from <= to)
    .map((gap) => `U+${gap.map((code) => code.toString(16)).join("-")}`);
  return [String.fromCodePoint(...codes), gaps.join(",")];
}

/** Answers `@import "math-font"`. @type {import("esbuild").Plugin} */
export const mathFont = {
  name: "math font",
  setup(bundler) {
    const [common, others] = characters(COMMON);
    bundler.onResolve({ filter: /^math-font/ }, ({ path }) => ({ path, namespace: "font" }));
    bundler.onLoad({ filter: /woff2$/, namespace: "font" }, async () => ({
      loader: "file",
      contents: await subsetFont(readFileSync(FONT), common, { noHinting: true }),
    }));
    bundler.onLoad({ filter: /^math-font$/, namespace: "font" }, () => ({
      loader: "css",
      resolveDir: resolve("."),
      contents: `
        @font-face { font-family: Formulas; src: url(math-font.woff2); }
        @font-face { font-family: "Rare symbols"; src: url(./${FONT}); unicode-range: ${others}; }`,
    }));
  },
};

// Markdown and its formulas as HTML.

import plugin from "@vscode/markdown-it-katex";
import katex from "katex";
import MarkdownIt from "markdown-it";
import { displayFormula, inlineFormula } from "./formula.js";
import { serve } from "./json.js";

const markdown = new MarkdownIt({ html: true });
const { rules } = markdown.renderer;
const { escapeHtml } = markdown.utils;
markdown.use(/** @type {any} */ (plugin).default); // It finds the formulas, and the rules below set them.

// Unlike Jupyter, the plugin passes over a formula that touches a word, as in "the $k$th".
markdown.inline.ruler.before("math_inline", "math_at_a_word", (state, silent) => {
  const { src, pos, posMax } = state;
  if (src[pos] !== "$" || src[pos - 1] === "$") return false;
  const found = /^\$(?!\s)((?:\\.|[^\\$`])+)(?<!\s)\$(?![\d$])/.exec(src.slice(pos, posMax));
  if (!found || !/\w/.test(`${src[pos - 1] ?? ""}${src[pos + found[0].length] ?? ""}`))
    return false;
  if (!silent) state.push("math_inline", "math", 0).content = found[1];
  state.pos += found[0].length;
  return true;
});

/** @param {string} tex @param {(tex: string) => string} typeset */
function attempt(tex, typeset) {
  try {
    return typeset(tex);
  } catch (error) {
    const cause = escapeHtml(/** @type {Error} */ (error).message.trim());
    return `<code class="formula-error" title="${cause}">${escapeHtml(tex)}</code>`;
  }
}

/** @param {string} tag @param {string} tex */
const display = (tag, tex) => `<${tag} class="formula">${attempt(tex, displayFormula)}</${tag}>`;

rules.math_block = (tokens, index) => `${display("p", tokens[index].content)}\n`;
rules.math_inline_block = (tokens, index) => display("span", tokens[index].content);
rules.math_inline = (tokens, index) => {
  const { content, meta } = tokens[index];
  const tex = content.replace(/^`(.+)`$/s, "$1"); // GitHub's $`…`$
  const { before = "", after = "", isInHeading = false } = /** @type {any} */ (meta) ?? {};
  if (/\\begin\{(align|equation|gather|alignat|CD)\*?\}/.test(tex))
    return before + display("span", tex) + after;
  const html = attempt(tex, () => inlineFormula(tex, before, after));
  if (html.startsWith("<code")) return before + html + after;
  return isInHeading ? `<span data-anchor="${anchorText(tex)}">${html}</span>` : html;
};

/** A formula's part of a heading's id. Links to headings are made from KaTeX's text. @param {string} tex */
function anchorText(tex) {
  const html = katex.renderToString(tex, { output: "html", strict: false, throwOnError: false });
  return html.replace(/<[^>]*>|\u200b/g, "");
}

// A line could break on either side of a formula. So what touches it goes with it, as in "($k$-fold),".
markdown.core.ruler.push("tie", ({ tokens: blocks }) => {
  blocks.forEach(({ children }, place) => {
    const isInHeading = blocks[place - 1]?.type === "heading_open";
    children?.forEach((token, index) => {
      if (token.type !== "math_inline") return;
      const take = (/** @type {number} */ neighbour, /** @type {RegExp} */ touching) => {
        const text = children[neighbour];
        if (text?.type !== "text" || isInHeading) return "";
        const [taken] = text.content.match(touching) ?? [""];
        text.content = text.content.replace(touching, "");
        return escapeHtml(taken);
      };
      let next = index + 1;
      while (/^(strong|em)_close$/.test(children[next]?.type)) next++;
      const before = take(index - 1, /[([“‘"]+$/);
      const after = take(next, /^(-?\p{Script=Latin}{1,12}\b)?[)\]”’"%,.;:?!]*/u);
      token.meta = { before, after, isInHeading };
    });
  });
});

// Jupyter typesets formulas within HTML too. A fold's summary is where notebooks have them.
rules.html_block = (tokens, index) =>
  tokens[index].content.replace(/(?<=<summary>).*?(?=<\/summary>)/gs, (words) =>
    words.includes("$") ? markdown.renderInline(words) : words,
  );

// A table may be wider than a phone, and the keyboard must be able to scroll it.
rules.table_open = () => "<table tabindex=0>\n";
for (const name of ["fence", "code_block"]) {
  const render = rules[name];
  rules[name] = (...all) => String(render?.(...all)).replace("<pre", "<pre tabindex=0");
}

await serve((/** @type {string[]} */ texts) => texts.map((text) => markdown.render(text)));

// The HTML that shows a demo in another page. Users store it, so `embed.html` must keep reading it.

import { isLocal, root } from "./site.js";

// In a phone's column the controls go below the picture, so the frame is taller there.
const STYLE = "max-width:100%;min-height:min(700px,6000px - 1000vw);border:0";
const LOCAL = "It works only on this computer. Publish the site, and copy the code there.";
const NOT_HTTPS = "Pages that use https will not show it, because this site does not use https.";
const DARK = "For dark slides, change theme=light to theme=dark.";

/** @param {string} notebook @param {string} link The demo and its settings. @param {string} title */
export function embedCode(notebook, link, title) {
  const query = new URLSearchParams({ notebook, theme: "light" });
  // Its "&" are left as they are, for programs that want only the address.
  const address = new URL(`embed.html?${query}${link}`, root).href;
  const text = title.replace(/[&<>"\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<iframe src="${address}" title="${text}" width="960" height="540" style="${STYLE}"></iframe>`;
}

/** What to know before pasting it. */
export function embedAdvice() {
  if (isLocal) return LOCAL;
  return location.protocol === "https:" ? DARK : NOT_HTTPS;
}

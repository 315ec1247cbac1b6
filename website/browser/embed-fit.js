// Make a demo's words smaller until all of it fits the frame. `embed.css` has the layouts.

// px. Not even the smallest may fit, and then the frame scrolls.
const SMALLEST_TYPE = 9;
const STEP = 0.5;

/** @param {HTMLElement} figure */
export function keepFitting(figure) {
  const demo = /** @type {HTMLElement} */ (figure.querySelector(".mlr-demo"));
  const texts = /** @type {NodeListOf<HTMLElement>} */ (
    demo.querySelectorAll(".mlr-readout, .mlr-caption")
  );
  const type = () => Number.parseFloat(getComputedStyle(demo).fontSize);
  const overflows = () =>
    figure.scrollHeight > figure.clientHeight || figure.scrollWidth > figure.clientWidth;
  // Words only shrink and their room only grows, so that nothing jumps to and fro during a drag.
  const shrink = () => {
    while (overflows() && type() - STEP >= SMALLEST_TYPE)
      figure.style.setProperty("--mlr-type", `${type() - STEP}px`);
    if ("failed" in demo.dataset) return; // An error needs its room only until it is put right.
    for (const text of texts)
      if (text.offsetHeight) text.style.minHeight = `${text.offsetHeight / type()}em`;
  };
  const fitAnew = () => {
    figure.style.removeProperty("--mlr-type");
    for (const text of texts) text.style.minHeight = "";
    shrink();
  };
  const watcher = new ResizeObserver(() => requestAnimationFrame(shrink));
  for (const part of [demo, ...texts]) watcher.observe(part);
  figure.addEventListener("mlreview:frame", shrink, { once: true });
  figure.addEventListener("toggle", fitAnew, true);
  addEventListener("resize", fitAnew);
}

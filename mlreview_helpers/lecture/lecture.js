// Keys for the lecture view. Page Up and Page Down are what a presenter's remote sends.
if (document.body.dataset.voila && !document.body.dataset.mlreviewKeys) {
  document.body.dataset.mlreviewKeys = "on";
  /** @param {string} selector */
  const find = (selector, place = 0) =>
    document.querySelectorAll(`.mlr-lecture ${selector}`)[place];
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const typing = document.activeElement?.matches("textarea, [type=text], [type=number]");
      const button =
        (event.key === "PageUp" && find(".mlr-previous")) ||
        (event.key === "PageDown" && find(".mlr-next")) ||
        (!typing && event.key === "0" && find(".mlr-reset")) ||
        (!typing && find(".mlr-scene-list button", Number(event.key) - 1));
      if (button instanceof HTMLElement) {
        event.preventDefault();
        event.stopPropagation();
        button.click();
      }
    },
    { capture: true },
  );
}

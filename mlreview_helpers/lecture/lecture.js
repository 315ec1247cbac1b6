// Keys for the lecture view. Page Up and Page Down are what a presenter's remote sends.
if (document.body.dataset.voila && !window.mlreviewKeys) {
  window.mlreviewKeys = true;
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const typing = event.target.matches("textarea, input:not([type=checkbox]), [contenteditable]");
    const find = (selector) => document.querySelectorAll(`.mlr-lecture ${selector}`);
    const button =
      (event.key === "PageUp" && find(".mlr-previous")[0]) ||
      (event.key === "PageDown" && find(".mlr-next")[0]) ||
      (!typing && event.key === "0" && find(".mlr-scenes .mlr-quiet")[0]) ||
      (!typing && /^[1-9]$/.test(event.key) && find(".mlr-scenes button:not(.mlr-quiet)")[event.key - 1]);
    if (button) {
      event.preventDefault();
      event.stopPropagation();
      button.click();
    }
  }, { capture: true });
}

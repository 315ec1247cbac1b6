// Leave the paging keys to the page that holds this frame.
//
// A key goes only to the frame that has the focus. So the focus goes back after each click or
// drag, which works with any page. If it is still here, as in a text box, a paging key gives it
// back, and reveal.js is told of that key. Other pages get the next one.

const BOXES = "textarea, select, [type=text]";
const USES_ARROWS = `${BOXES}, [type=range], svg *, .mlr-readout dl, .mlr-rows`;
const USES_SPACE = `${BOXES}, [type=checkbox], button, summary`;
/** Each key's code for reveal.js, and the controls that need the key. @type {Record<string, [number, string?]>} */
const PAGING = {
  PageUp: [33],
  PageDown: [34],
  " ": [32, USES_SPACE],
  ArrowLeft: [37, USES_ARROWS],
  ArrowUp: [38, USES_ARROWS],
  ArrowRight: [39, USES_ARROWS],
  ArrowDown: [40, USES_ARROWS],
};

export function leaveKeysToHost() {
  /** Someone who came with Tab must not lose their place. */
  let usesPointer = false;
  // Later, when the browser has moved the focus and the control has dealt with the event.
  const afterClick = () => setTimeout(() => needsKeys() || giveFocusBack());
  const afterEntry = () => usesPointer && setTimeout(giveFocusBack);
  addEventListener("pointerdown", () => (usesPointer = true), true);
  addEventListener("pointerup", afterClick, true);
  // A tap moves the focus after the finger has lifted. A click by a key has no `detail`.
  addEventListener("click", ({ detail }) => detail && afterClick(), true);
  addEventListener("change", ({ target }) => is(target, "select") && afterEntry(), true);
  addEventListener(
    "keydown",
    (event) => {
      const { key, target } = event;
      if (key === "Tab" || (key.startsWith("Arrow") && is(target, "select"))) usesPointer = false;
      else if (key === "Escape") setTimeout(giveFocusBack);
      else if (key === "Enter" && is(target, "[type=text]")) afterEntry();
      else passOn(event);
    },
    true,
  );
}

/** @param {KeyboardEvent} event */
function passOn(event) {
  const { key, target, shiftKey, ctrlKey, altKey, metaKey } = event;
  const [code, controls] = PAGING[key] ?? [];
  if (!code || ctrlKey || altKey || metaKey || (controls && is(target, controls))) return;
  if (shiftKey && key !== " ") return;
  // Page Down would move these. Elsewhere the browser scrolls the host's page.
  if (is(target, "[type=range], select")) event.preventDefault();
  giveFocusBack();
  const args = [shiftKey ? PAGING.PageUp[0] : code];
  parent.postMessage(JSON.stringify({ method: "triggerKey", args }), "*");
}

/** In a box, or to copy the text that has just been selected. */
function needsKeys() {
  const focused = document.activeElement;
  return is(focused, BOXES) || (focused === document.body && getSelection()?.type === "Range");
}

function giveFocusBack() {
  if (!document.hasFocus()) return;
  // Or the demo would take the focus again, when a later frame hides that control.
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  parent.focus();
}

/** @param {EventTarget | null} target @param {string} selector */
function is(target, selector) {
  return target instanceof Element && target.matches(selector);
}

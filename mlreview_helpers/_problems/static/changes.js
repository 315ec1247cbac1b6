// Tell the views on the page when the record may have changed, here or in another tab.

const CHANGED = "mlreview:progress";

/** A listener for each view would keep it in memory after it has left the page. @type {WeakMap<Element, (call?: string) => void>} */
const actions = new WeakMap();

/** @param {HTMLElement} element @param {(call?: string) => void} action It gets the call that made the change, if one did. */
export function onChange(element, action) {
  element.dataset.followsRecord = "";
  actions.set(element, action);
  for (const event of [CHANGED, "focus"]) addEventListener(event, tellViews);
}

/** @param {string} [call] */
export function announceChange(call) {
  dispatchEvent(new CustomEvent(CHANGED, { detail: call }));
}

/** @param {Event} event */
function tellViews(event) {
  const call = event instanceof CustomEvent ? event.detail : undefined;
  for (const view of document.querySelectorAll("[data-follows-record]")) actions.get(view)?.(call);
}

// Make elements, and change no more of them than is needed. Text is only ever set as text.

/** @import {Shape} from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/** @param {string} words @param {() => void} action @param {Record<string, string>} attributes */
export function button(words, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, words);
  element.addEventListener("click", action);
  return element;
}

/** @type {WeakMap<Element, Record<string, unknown>>} */
const given = new WeakMap();
/** @type {WeakMap<Element, Shape>} */
const shapeOf = new WeakMap();

/**
 * Set attributes and `text`. One that is undefined is removed.
 * @param {Element} element
 * @param {Record<string, string | number | boolean | undefined>} attributes
 */
export function set(element, attributes) {
  const old = given.get(element) ?? {};
  given.set(element, old);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "tag" || old[name] === value) continue;
    old[name] = value;
    if (name === "text") element.textContent = String(value);
    else if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/** Make the children of an SVG element be these shapes. @param {Element} parent @param {Shape[]} shapes */
export function patch(parent, shapes) {
  shapes.forEach((shape, index) => {
    let child = parent.children[index];
    if (child?.localName !== shape.tag) {
      const fresh = document.createElementNS(SVG, shape.tag);
      child ? child.replaceWith(fresh) : parent.append(fresh);
      child = fresh;
    }
    if (shapeOf.get(child) === shape) return;
    shapeOf.set(child, shape);
    const stale = Object.keys(given.get(child) ?? {}).map((name) => [name, undefined]);
    set(child, { ...Object.fromEntries(stale), ...shape });
  });
  while (parent.children.length > shapes.length) parent.lastElementChild?.remove();
}

/**
 * Give `parent` new children, but only when what they show has changed.
 * @param {Element} parent @param {unknown} shown @param {() => (Node | string)[]} build
 */
export function refill(parent, shown, build) {
  const key = JSON.stringify(shown);
  if (filledWith.get(parent) === key) return;
  filledWith.set(parent, key);
  parent.replaceChildren(...build());
}

/** @type {WeakMap<Element, string>} */
const filledWith = new WeakMap();

/**
 * One listener for any number of users. It holds none of them, so one that is just dropped is freed.
 * @param {EventTarget} target @param {string} type @param {(event: any) => void} listener
 * @returns {() => () => void} Starts a use, and gives the function that ends it.
 */
export function sharedListener(target, type, listener, capture = false) {
  let users = 0;
  return () => {
    users += 1;
    target.addEventListener(type, listener, capture);
    return () => {
      users -= 1;
      if (!users) target.removeEventListener(type, listener, capture);
    };
  };
}

/** @type {(() => () => void) | undefined} */
let listenForShortcuts;

/**
 * Jupyter would take plain keys as commands: the arrows change cell, and "d d" deletes one.
 * @param {HTMLElement} root
 * @returns {() => void} Stop.
 */
export function keepKeys(root) {
  root.dataset.keepsKeys = "";
  root.addEventListener("keydown", (event) => isForHost(event) || event.stopPropagation());
  listenForShortcuts ??= sharedListener(window, "keydown", suppressShortcut, true);
  return listenForShortcuts();
}

/**
 * Notebook 7 takes a key before the focused element gets it, unless that element has this
 * attribute. It is set for each key, so that Ctrl+S and Shift+Enter still reach the notebook.
 * @param {KeyboardEvent} event
 */
function suppressShortcut(event) {
  if (event.target instanceof Element && event.target.closest("[data-keeps-keys]")) {
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isForHost(event));
  }
}

/** @param {KeyboardEvent} event */
function isForHost({ key, ctrlKey, metaKey, shiftKey, target }) {
  if (key === "Enter" && !shiftKey && target instanceof HTMLTextAreaElement) return false;
  if (ctrlKey || metaKey) return !/^[acvxyz]$/i.test(key); // Those edit the text in a box.
  return key === "Escape" || (shiftKey && key === "Enter");
}

/** ARIA's numbers have no exponent. @param {number} value */
export function ariaNumber(value) {
  const text = String(value);
  const plain = { useGrouping: false, maximumSignificantDigits: 17 };
  return text.includes("e") ? value.toLocaleString("en", plain) : text;
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** The way that an arrow key points, as (right, up). @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

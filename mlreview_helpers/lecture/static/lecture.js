// The lecture page. Voilà and the website each give it a `Host`.

/** @import {Images, Message, Sent} from "../../live/static/types.js" */
/** @import {Block, Place, Stop} from "./pages.js" */
/**
 * @typedef {object} Slide
 * @property {string} name If it ends with "/", it stands in for a notebook that has not been run.
 * @property {string} group
 * @property {string} title
 * @property {string} heading HTML. If it is empty, the demo's question is shown.
 * @property {Block[]} blocks
 * @property {boolean} [isTitle]
 * @property {Record<string, unknown> | null} [solution] Settings that solve its challenge.
 *
 * @typedef {{question?: string, formula?: string, error?: string}} Status The formula is HTML.
 * @typedef {"start" | "as it was left" | {link: string}} Opening
 *
 * @typedef {object} Host
 * @property {Slide[]} slides
 * @property {string} start The slide to open if the address names none.
 * @property {boolean} ownsPage If not, as in a notebook, the address and most keys are left alone.
 * @property {string} [home] The address of the course.
 * @property {(name: string) => Promise<Slide[]>} find All slides, now with this one if it can be made.
 * @property {(element: HTMLElement) => Promise<void>} [typeset] Unless the formulas come typeset.
 * @property {(name: string) => Status | void} opened
 * @property {(name: string, message: Message) => void} deliver
 * @property {() => (Node | string)[]} whyLate What to show while Python has not answered.
 * @property {(address: string) => (Node | string)[]} qrCode A code for this address, or why there is none.
 */

import { mount } from "../../live/static/demo.js";
import { button, html, refill, set } from "../../live/static/dom.js";
import { fromLink } from "../../live/static/link.js";
import { helpTable, listenForKeys } from "./keys.js";
import { Memory, placeIn, settingsIn } from "./memory.js";
import { Pages } from "./pages.js";

const NOT_DRAWN = "The link leaves out any change that Python has not drawn yet.";
const LATE = 1000; // ms until a slide that is sought says why it has not come
const LONGEST_WAIT = 5000; // ms that keys wait for a slide's text; a picture may never arrive
const PROJECTOR = "(width >= 800px) and (height >= 560px)"; // as in lecture.css

export class Lecture {
  #lessons = html("select", { "aria-label": "lesson" });
  #demos = html("select", { "aria-label": "demo" });
  #heading = html("h1", { class: "mlr-question" });
  #formula = html("div", { class: "mlr-formula" });
  #notes = html("div", { class: "mlr-notes" });
  #pageNumber = html("span", { class: "mlr-page-number" });
  #end = html("span", { class: "mlr-end", role: "status" });
  #reveal = button("", () => this.reveal(), { class: "mlr-reveal" });
  #pages = new Pages(this.#notes, []);
  /** The name that the host is looking for. */ #sought = "";
  /** Moves that wait until the slide's pages are known. @type {(() => void)[] | undefined} */
  #waiting;
  #awaitsDemo = false;
  #alert = html("p", { class: "mlr-alert", role: "alert" });
  #stage = html("div", { class: "mlr-stage" });
  #dialog = html("dialog", { class: "mlr-dialog" });
  /** @type {ReturnType<typeof mount> | undefined} */ #demo;
  /** Slides whose settings Python already has. @type {Set<string>} */ #loaded = new Set();

  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.host = host;
    this.slides = host.slides;
    this.slide = host.slides[0];
    this.memory = new Memory(host.ownsPage);
    this.#lessons.onchange = () => this.go(this.#inGroup(this.#lessons.value)[0].name);
    this.#demos.onchange = () => this.go(this.#demos.value);
    this.#dialog.onclick = () => this.#dialog.close();
    const bar = html(
      "nav",
      { class: "mlr-bar" },
      host.home ? html("a", { href: host.home }, "course") : "",
      this.#lessons,
      this.#demos,
      this.#end,
      this.#pageNumber,
      button("‹ previous", () => this.turnPage(-1)),
      this.#reveal,
      button("next ›", () => this.turnPage(1)),
      button("QR", () => this.showQrCode(), { "aria-label": "QR code" }),
      button("?", () => this.help(), { "aria-label": "help" }),
    );
    root.append(bar, this.#heading, this.#formula, this.#notes, this.#alert, this.#stage);
    root.append(this.#dialog);
    listenForKeys(host.ownsPage ? document : root, this);
    this.#follow(this.memory.firstLink());
    if (!host.ownsPage) return;
    addEventListener("hashchange", () => this.#follow(location.hash));
    addEventListener("resize", () => this.#layOut());
    document.fonts.addEventListener("loadingdone", () => this.#layOut());
  }

  /** @param {string} name @param {Opening} opening */
  go(name, opening = "start") {
    const slide = this.slides.find((candidate) => candidate.name === name);
    if (slide && !name.endsWith("/")) this.#open(slide, opening);
    else this.#find(name, opening);
  }

  /** On or back by one step of an answer, or else by one page. @param {1 | -1} by */
  step(by) {
    if (this.#isOpening(() => this.step(by))) return;
    // The answer would be shown before the hall has seen the question.
    if (by > 0 && this.#awaitsDemo && this.#stop.page.layout === "with-demo") return;
    const { stops } = this.#pages;
    this.#moveOrLeave(stops[stops.indexOf(this.#stop) + by], by);
  }

  /** This reveals nothing that is on the present page or after it. @param {1 | -1} by */
  turnPage(by) {
    if (this.#isOpening(() => this.turnPage(by))) return;
    const { stops } = this.#pages;
    const { at, shown } = this.#stop;
    const others = stops.filter((stop) => by * (stop.at - at) > 0);
    if (by < 0) return this.#moveOrLeave(others.at(-1), by);
    // A page of text may come after a hidden step. It is not left out.
    const next = others.find(({ page }) => page.pieces.some(({ step }) => step <= shown));
    this.#moveOrLeave(next, by);
  }

  /** The next step, or after the last one the question again. */
  reveal() {
    if (this.#isOpening(() => this.reveal())) return;
    const { stops } = this.#pages;
    const { shown } = this.#stop;
    const next = stops.find((stop) => stop.shown > shown);
    if (next || shown) this.#moveTo(next ?? stops.findLast((stop) => !stop.shown) ?? stops[0]);
  }

  /** A scene by its number from 1, or for 0 the start. @param {number} number */
  scene(number) {
    this.#demo?.send(number ? { do: "scene", index: number - 1 } : { do: "reset" });
  }

  /** @param {string} name @param {Sent} sent @param {Images} images */
  show(name, sent, images) {
    const shown = name === this.slide.name ? this.#demo?.show(sent, images) : undefined;
    if (shown) this.#awaitsDemo = false;
    if (shown?.settled) this.memory.keep(name, shown.frame);
  }

  /** What is known only once a demo is built. @param {Status & {name: string}} status */
  showStatus({ name, question, formula, error }) {
    if (name !== this.slide.name || this.#sought) return;
    if (question && !this.slide.heading) this.#heading.textContent = question;
    if (formula) {
      this.#formula.innerHTML = formula;
      this.host.typeset?.(this.#formula);
    }
    if (!error) return;
    this.#awaitsDemo = false;
    this.#alert.textContent = error;
    this.#stage.replaceChildren();
  }

  help() {
    this.#toggle(() => [helpTable()]);
  }

  showQrCode() {
    this.memory.write();
    const waiting = this.#stage.querySelector("[data-waiting]") ? NOT_DRAWN : "";
    const warnings = [this.memory.leftOut, waiting].filter(Boolean);
    this.#toggle(() => [
      ...this.host.qrCode(location.href),
      ...warnings.map((words) => html("p", {}, words)),
    ]);
  }

  get #isProjected() {
    return this.host.ownsPage && matchMedia(PROJECTOR).matches;
  }

  get #stop() {
    return this.#pages.stopAt(this.memory.place);
  }

  /** A move is dropped while a slide is sought, and put off while it is typeset. @param {() => void} move */
  #isOpening(move) {
    this.#waiting?.push(move);
    return Boolean(this.#sought || this.#waiting);
  }

  /** @param {Pages} pages */
  #stopWaitingFor(pages) {
    if (pages !== this.#pages) return;
    const moves = this.#waiting ?? [];
    this.#waiting = undefined;
    for (const move of moves) move();
  }

  /** @param {string} name @param {Opening} opening */
  async #find(name, opening) {
    const listed = this.slides.find((slide) => slide.name === name);
    this.#clear(listed ?? this.slide, { heading: "", blocks: [] });
    this.#heading.textContent = "Opening …";
    this.#sought = name;
    setTimeout(() => {
      if (this.#sought === name) this.#alert.replaceChildren(...this.host.whyLate());
    }, LATE);
    let problem = `There is no demo “${name.slice(0, 40)}”. Pick one from the list above.`;
    this.slides = await this.host.find(name).catch((error) => {
      problem = String(error.message).trim().split("\n").at(-1) ?? problem;
      return this.slides;
    });
    if (this.#sought !== name) return;
    const found = this.slides.filter((slide) =>
      name.endsWith("/") ? slide.name.startsWith(name) : slide.name === name,
    );
    const slide = found.at(opening === "as it was left" ? -1 : 0);
    if (slide) return this.#open(slide, opening);
    this.#open(
      this.slides.find((other) => other.name === this.slide.name) ?? this.slides[0],
      "start",
    );
    this.#alert.textContent = problem;
  }

  /** Show a slide's words, and no demo yet. @param {Slide} slide @param {Partial<Slide>} [changes] */
  #clear(slide, changes) {
    const { name, group, title, heading, blocks, isTitle } = { ...slide, ...changes };
    this.slide = slide;
    this.#sought = "";
    this.#waiting = undefined;
    this.#awaitsDemo = blocks.some(({ role }) => role === "demo");
    const groups = [...new Set(this.slides.map((other) => other.group))];
    refill(this.#lessons, groups, () => groups.map((value) => html("option", { value }, value)));
    this.#lessons.hidden = groups.length < 2;
    const siblings = this.#inGroup(group).map((other) => [other.name, other.title]);
    refill(this.#demos, siblings, () =>
      siblings.map(([value, words]) => html("option", { value }, words)),
    );
    [this.#lessons.value, this.#demos.value] = [group, name];
    this.#heading[heading ? "innerHTML" : "textContent"] = heading || title;
    set(this.#heading, { "data-own": heading ? (isTitle ? "title" : "") : undefined });
    this.#alert.replaceChildren();
    this.#end.replaceChildren();
    this.#dialog.close();
    this.#demo?.remove();
    this.#demo = undefined;
    this.#formula.replaceChildren();
    this.#stage.replaceChildren();
    this.#pages = new Pages(this.#notes, blocks);
    this.#showStop();
  }

  /** @param {Slide} slide @param {Opening} opening */
  async #open(slide, opening) {
    const { name } = slide;
    const link = typeof opening === "object" ? opening.link : undefined;
    const left = this.memory.linkOf(name) ?? "";
    const place = placeIn(link ?? (opening === "start" ? "" : left));
    let saved = link ?? (this.#loaded.has(name) ? undefined : left);
    // The settings that a reveal has left would give the answer away.
    const asked = this.memory.linkWhenAsked(name);
    const wasRevealed = /&shown=[1-9]/.test(left) && !place.shown;
    if (wasRevealed && !link && settingsIn(asked) !== settingsIn(left)) saved = asked;
    const { values, error } = saved ? fromLink(saved) : {};
    this.#loaded.add(name);
    this.memory.switchTo(name, error ? { shown: 0, at: 0 } : place, values && saved);
    this.#clear(slide);
    if (error) this.#alert.textContent = error;
    if (slide.blocks.some(({ role }) => role === "demo")) {
      this.#demo = mount(
        this.#stage,
        (message) => this.host.deliver(name, message),
        this.host.whyLate,
      );
      this.#showStop();
      const replaced = this.memory.replacedIn(name);
      this.#demo.send(values ? { do: "load", values, replaced } : { do: "show" });
    }
    this.showStatus({ ...(this.host.opened(name) ?? {}), name });
    const pages = this.#pages;
    if (slide.blocks.some(({ html }) => html)) this.#waiting = [];
    setTimeout(() => this.#stopWaitingFor(pages), LONGEST_WAIT);
    await Promise.allSettled([
      ...[this.#heading, this.#notes].map((element) => this.host.typeset?.(element)),
      ...[...this.#notes.querySelectorAll("img")].map((image) => image.decode()),
    ]);
    if (pages !== this.#pages) return;
    pages.cut(this.#isProjected);
    this.#layOut();
    this.#stopWaitingFor(pages);
  }

  #layOut() {
    this.#pages.layOut(this.#isProjected);
    this.#showStop();
  }

  /** @param {Stop | undefined} stop @param {1 | -1} by */
  #moveOrLeave(stop, by) {
    if (stop) return this.#moveTo(stop);
    const { slides } = this;
    const index = slides.findIndex(({ name }) => name === this.slide.name);
    const next = slides[index + by];
    if (next) this.go(next.name, by > 0 ? "start" : "as it was left");
    else this.#end.textContent = by > 0 ? "This is the end." : "This is the start.";
  }

  /** @param {Place} place */
  #moveTo(place) {
    const { name, solution } = this.slide;
    const wasRevealed = this.#stop.shown > 0;
    this.memory.moveTo(place);
    this.#end.replaceChildren();
    if (solution && wasRevealed !== place.shown > 0) {
      const attempt = fromLink(this.memory.linkWhenAsked(name)).values ?? {};
      this.#demo?.send({ do: "load", values: place.shown ? solution : attempt, replaced: {} });
    }
    this.#showStop();
    const revealed = this.#notes.querySelectorAll("[data-role]:not([data-unrevealed], [data-off])");
    if (place.shown && !this.#isProjected && !this.#demo)
      [...revealed].at(-1)?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  #showStop() {
    const stop = this.#stop;
    const { stops } = this.#pages;
    this.#pages.show(stop);
    // A challenge's demo is shown as a student gets it.
    if (!this.slide.solution) this.#demo?.hideAnswer(!stop.shown);
    const steps = stops[stops.length - 1].shown;
    const count = steps > 1 ? ` ${stop.shown + 1}/${steps}` : "";
    set(this.#reveal, { text: steps && stop.shown === steps ? "hide" : `reveal${count}` });
    set(this.#reveal, { "aria-disabled": steps ? undefined : "true" }); // It may have the focus.
    const pages = [...new Set(stops.map(({ page }) => page))];
    const number = `${pages.indexOf(stop.page) + 1} of ${pages.length}`;
    set(this.#pageNumber, { text: pages.length > 1 ? number : "" });
  }

  /** @param {string} hash */
  #follow(hash) {
    const { name } = fromLink(hash);
    name ? this.go(name, { link: hash }) : this.go(this.host.start);
  }

  /** @param {string} group */
  #inGroup(group) {
    return this.slides.filter((slide) => slide.group === group);
  }

  /** @param {() => (Node | string)[]} contents */
  #toggle(contents) {
    if (this.#dialog.open) return this.#dialog.close();
    this.#dialog.replaceChildren(...contents());
    this.#dialog.showModal();
  }
}

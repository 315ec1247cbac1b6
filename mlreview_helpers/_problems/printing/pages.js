// Before printing, copy each version onto pages of one fixed size, which fits A4 and Letter.
// Chromium and Firefox take `break-before: right` as a plain page break, so CSS cannot start a
// version on a new sheet. An even number of equal pages does.

const printed = document.createElement("div");
printed.className = "printed";

addEventListener("beforeprint", () => {
  printed.replaceChildren();
  document.body.append(printed);
  // All else is taken out meanwhile, or Firefox would go through it again for each problem.
  const main = document.getElementsByTagName("main")[0];
  const finished = document.createDocumentFragment();
  const { scrollX, scrollY } = window;
  main.hidden = true;
  for (const version of main.children) {
    paginate(version);
    finished.append(...printed.children);
  }
  printed.append(finished);
  main.hidden = false;
  scrollTo(scrollX, scrollY);
});
addEventListener("afterprint", () => printed.remove());

/** @param {Element} version */
function paginate(version) {
  const [running, ...blocks] = copy(version, true).children;
  /** @type {HTMLElement[]} */
  const headings = [];
  let content = addPage();

  function addPage() {
    const page = add(printed, "page");
    headings.push(page.appendChild(copy(running, true)));
    return add(page, "content");
  }

  /** @param {Element} block */
  function fits(block) {
    return (
      block.getBoundingClientRect().bottom <= content.getBoundingClientRect().bottom &&
      content.scrollWidth <= content.clientWidth + 1
    );
  }

  /**
   * A problem stays whole, unless it is longer than a page or would leave much of one empty.
   * @param {Element} block
   */
  function maySplit(block) {
    if (!block.matches("section")) return false;
    const firstPart = block.querySelector(".part.derivation");
    return (
      !block.previousElementSibling?.matches("section") ||
      block.clientHeight > 0.98 * content.clientHeight ||
      (firstPart && fits(firstPart))
    );
  }

  /**
   * The rest goes on further pages, under the problem's number again.
   * @param {Element} section
   */
  function split(section) {
    const [number, marks, ...pieces] = section.children;
    section.replaceChildren(number, marks);
    let rest = section;
    for (const piece of pieces) {
      if (fits(rest.appendChild(piece))) continue;
      if (piece !== pieces[0]) {
        rest = copy(section, false);
        rest.append(copy(number, true), piece);
      }
      moveToNewPage(rest, piece);
    }
  }

  /**
   * What is too large even for a page of its own is made smaller, so that nothing is cut off.
   * @param {Element} block
   * @param {Element} last The block itself, or its last piece.
   */
  function moveToNewPage(block, last) {
    if (block !== content.firstElementChild) content = addPage();
    content.append(block);
    for (let zoom = 0.95; !fits(last) && zoom > 0.05; zoom *= 0.95) {
      /** @type {HTMLElement} */ (last).style.zoom = String(zoom);
    }
  }

  for (const block of blocks) {
    if (fits(content.appendChild(block))) continue;
    if (maySplit(block)) split(block);
    else moveToNewPage(block, block);
  }
  if (headings.length % 2 && version.nextElementSibling) {
    add(addPage(), "faint").textContent = "This page is empty on purpose.";
  }
  for (const [index, heading] of headings.entries()) {
    add(heading, "").textContent = `page ${index + 1} of ${headings.length}`;
  }
}

/**
 * @param {Element} parent
 * @param {string} className
 */
function add(parent, className) {
  return parent.appendChild(Object.assign(document.createElement("div"), { className }));
}

/**
 * @param {Element} element
 * @param {boolean} withChildren
 */
function copy(element, withChildren) {
  return /** @type {HTMLElement} */ (element.cloneNode(withChildren));
}

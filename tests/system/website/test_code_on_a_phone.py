"""Code and printed results at the widths of phones. No test here starts Python."""

import pytest
from playwright.sync_api import expect

from tests.course import LESSONS
from tests.system.support.accessibility import load_axe
from website.code import highlighted, printed

PHONES = (390, 360)
# Each kind of fault, with the texts that have it.
MEASURE = r"""() => {
  const boxes = (element) => {
    const found = [];
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode())
      for (const { index, 0: word } of texts.currentNode.data.matchAll(/\S+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        found.push(...range.getClientRects());
      }
    return found;
  };
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const texts = (elements) => elements.map((element) => element.textContent);
  const blocks = all(".cell :is(pre, .cm-content)");
  const isCutOff = (block) => {
    const edge = Math.min(block.getBoundingClientRect().right, innerWidth);
    const scrolls = block.scrollWidth > block.clientWidth;
    return scrolls || boxes(block).some((box) => box.right > edge + 1);
  };
  const isMisaligned = (table) => {
    const rows = all(".row", table).map((row) => all(":scope > span", row));
    const longest = rows.reduce((most, row) => (row.length > most.length ? row : most));
    const left = (cell) => cell.getBoundingClientRect().left;
    return rows.some((row) => row.some((cell, i) => Math.abs(left(cell) - left(longest[i])) > 1));
  };
  const losesIndentation = (line) => {
    const [first, ...others] = boxes(line);
    const { left, top } = line.getBoundingClientRect();
    if (!first) return false;
    const spaces = line.textContent.search(/\S/);
    const size = parseFloat(getComputedStyle(line).fontSize);
    const wrapped = others.filter((box) => box.top > first.bottom - 2);
    return (
      first.top > top + size ||
      first.left - left < 0.5 * size * spaces ||
      wrapped.some((box) => box.left <= first.left)
    );
  };
  return {
    count: blocks.length,
    faults: {
      cutOff: texts(blocks.filter(isCutOff)),
      small: texts(blocks.filter((block) => parseFloat(getComputedStyle(block).fontSize) < 12)),
      tabStops: texts(all("pre[tabindex]").filter((pre) => pre.scrollHeight <= pre.clientHeight)),
      misaligned: texts(all(".lines .table").filter(isMisaligned)),
      unindented: texts(all(".code .lines > span, .cm-line").filter(losesIndentation)),
    },
  };
}"""
HEIGHTS = """() => Object.fromEntries(
  [...document.querySelectorAll(".cell[data-runs] .code")]
    .filter((code) => code.checkVisibility())
    .map((code) => [code.closest(".cell").id, code.offsetHeight]))"""
AWKWARD = [
    "<b>not bold</b> &amp;   <script>alert(1)</script>   and a third column, which is long",
    "x" * 300,
    "name  " + "y" * 100 + "\nother " + " z" * 50,
    "[[0.63696169 0.26978671 0.04097352 0.01652764 0.81327024 0.91275558]\n"
    " [0.60663578 0.72949656 0.54362499 0.93507242 0.81585355 0.0027385 ]]",
    "    age     sex     bmi      bp      s1      s2      s3      s4\n"
    "0  0.04    0.05    0.06    0.02   -0.04   -0.03   -0.04   -0.00\n"
    "1 -0.00           -0.05   -0.03   -0.01   -0.02    0.07",
    "🍎 apple      a fruit that is red or green      0.50\n"
    "梨 pear       a fruit that is green             0.25",
    "a\tb\tcolumns that tabs divide, in a line that is much too long\n\n    indented\n$& $1",
    "\n".join(f"step {step:3}   loss {1 / step:.4f}" for step in range(1, 200)),
]


def faults(page):
    found = page.evaluate(MEASURE)
    assert found["count"] > 0
    return {name: texts for name, texts in found["faults"].items() if texts}


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 800})


def test_no_lesson_cuts_off_a_result_or_loses_indentation_without_javascript(visit, course):
    page = visit(course, java_script_enabled=False)
    for stem in [*(path.stem for path in LESSONS), "refresher"]:
        page.goto(f"{course}lessons/{stem}.html")
        # Laying out a lesson is slow, so the width that the page has comes first.
        for width in sorted(PHONES, key=lambda width: width != page.viewport_size["width"]):
            resize(page, width)
            assert faults(page) == {}, (stem, width)


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1280, "dark")])
def test_the_editors_take_the_place_of_the_code_exactly(visit, course, width, scheme):
    """This lesson has the longest cells."""
    address = f"{course}lessons/11_cross_validation.html"
    size = {"width": width, "height": 800}
    static = visit(address, java_script_enabled=False, viewport=size).evaluate(HEIGHTS)
    page = visit(address, python=False, viewport=size, color_scheme=scheme)
    expect(page.locator(".cell[data-runs]:visible").last.locator(".cm-content")).to_be_attached()
    assert page.evaluate(HEIGHTS) == pytest.approx(static, abs=1)
    assert faults(page) == {}

    load_axe(page)
    report = page.evaluate("axe.run('.code, .outputs > pre', {resultTypes: ['violations']})")
    assert report["violations"] == []


def test_awkward_text_is_shown_whole_and_stays_text(visit, course):
    page = visit(f"{course}lessons/{LESSONS[0].stem}.html", java_script_enabled=False)
    code = '\ndef f():\n    """<b>\n    & two\n    """\n    ' + "long_name" * 9 + "(1)\n"
    outputs = "".join(printed(AWKWARD).values())
    page.locator("article").evaluate(
        "(article, html) => article.innerHTML = html",
        f'<div class="cell"><div class="code">{highlighted(code)}</div>'
        f'<div class="outputs">{outputs}</div></div>',
    )
    shown = page.locator("article pre").all_text_contents()
    assert shown == [code, *AWKWARD]
    for width in (*PHONES, 320, 1280):
        resize(page, width)
        assert faults(page) == {}, width

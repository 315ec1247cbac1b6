"""Run axe-core in a page."""

from website import parts

RUN = """async within => {
    const { violations } = await axe.run(within, { rules: { "target-size": { enabled: true } } });
    return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map(node => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
}"""


def load_axe(page):
    if not page.evaluate("'axe' in window"):
        parts.fetch()  # It installs axe-core, or waits for another worker that is doing so.
        page.evaluate((parts.MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))


def violations(page, within="html"):
    """Of its usual rules, which include best practices, and of WCAG 2.2's size of targets."""
    load_axe(page)
    return page.evaluate(RUN, within)

"""Run axe-core in a page."""

from website.parts import MODULES

RUN = """async within => {
    const { violations } = await axe.run(within, { rules: { "target-size": { enabled: true } } });
    return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map(node => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
}"""


def violations(page, within="html"):
    """Of its usual rules, which include best practices, and of WCAG 2.2's size of targets."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    return page.evaluate(RUN, within)

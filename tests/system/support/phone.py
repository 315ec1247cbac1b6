"""Measure a demo on a small screen, in a page that is like the website's."""

from tests.system.support.accessibility import load_axe

# What a phone's browser leaves for the page, in px.
PHONE = {"width": 390, "height": 660}
SMALL_PHONE = {"width": 360, "height": 600}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 340}
BAR = 48
# A bar at the top, text before and after the demo, and a frame around it.
SITE_STYLE = f"""
    html {{ --mlr-top: {BAR}px }}
    body::before {{ content: ""; position: fixed; inset: 0 0 auto; height: {BAR}px; z-index: 2 }}
    main {{ padding: 700px 8px }}
"""
# It goes through the controls and back, as Tab and Shift+Tab do.
OUT_OF_SIGHT = """(demo, bar) => {
    const faults = [], picture = demo.querySelector('.mlr-picture');
    const parts = [...demo.querySelectorAll('input, select, textarea, button, summary')]
        .filter(part => part.checkVisibility({visibilityProperty: true}))
        .filter(part => !picture.contains(part));
    const inSight = ({top, bottom}) => top >= bar - 1 && bottom <= innerHeight + 1;
    const name = part => part.ariaLabel || part.textContent || part.parentElement.textContent;
    scrollTo(0, 0);
    for (const part of [...parts, ...parts.toReversed().slice(1)]) {
        part.focus({focusVisible: true});
        const box = part.getBoundingClientRect(), whole = picture.getBoundingClientRect();
        if (!inSight(whole)) faults.push(`no picture at ${name(part)}`);
        if (!inSight(box) || (box.top < whole.bottom && box.left < whole.right))
            faults.push(`covered: ${name(part)}`);
    }
    parts.slice(1).forEach((part, index) => {
        const [box, before] = [part, parts[index]].map(each => each.getBoundingClientRect());
        if (box.top < before.bottom - 1 && box.left < before.right - 1)
            faults.push(`out of order: ${name(part)}`);
    });
    document.activeElement.blur();
    return faults;
}"""


def axe_violations(page, *, dark):
    """What axe-core finds in the demo, by WCAG 2.2 A and AA and its own best practices."""
    load_axe(page)
    return page.evaluate(
        """async dark => {
            document.documentElement.style.colorScheme = dark ? 'dark' : 'light';
            document.body.style.background = dark ? '#111' : '#fff';
            document.body.dataset.jpThemeLight = !dark;
            const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
            const {violations} = await axe.run('.mlr-demo',
                {runOnly: [...runOnly, 'best-practice'], resultTypes: ['violations']});
            return violations.flatMap(({id, nodes}) =>
                nodes.map(node => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
        }""",
        dark,
    )

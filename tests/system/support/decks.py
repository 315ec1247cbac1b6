"""Other people's pages that hold an embedded demo, served from an origin of their own."""

import shutil
from contextlib import contextmanager

from tests.course import ROOT
from tools import site
from website import parts

_SAMPLE = (ROOT / "tests" / "samples" / "embed-v1.html").read_text(encoding="utf-8").strip()
_HEAD = """<!doctype html><meta charset="utf-8"><title>host</title>
<meta name="viewport" content="width=device-width">"""
# It is not scaled, because Playwright would then click beside the controls.
_DECK = """<link rel="stylesheet" href="reveal.css">
<div class="reveal"><div class="slides">{}</div></div>
<script src="reveal.js"></script><script>Reveal.initialize({{minScale: 1, maxScale: 1}})</script>"""
# It knows no messages, and so stands for any other program's slides.
LISTS_KEYS = """<script>
addEventListener("keydown", ({key}) => { document.title += ` ${key}`; });
</script>"""


def stored_code(course):
    """The version 1 sample, for the site at this address."""
    return _SAMPLE.replace("https://example.org/course/", course)


def reveal_deck(slides):
    return _DECK.format("".join(f"<section>{slide}</section>" for slide in slides))


@contextmanager
def other_site(folder):
    """Gives a function that publishes a page's body, and returns its address."""
    parts.fetch()  # It installs reveal.js.
    folder.mkdir()
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(parts.MODULES / "reveal.js" / "dist" / name, folder)
    with site.host(folder) as host:

        def publish(body):
            name = f"{parts.digest(body.encode())}.html"
            (folder / name).write_text(_HEAD + body, encoding="utf-8")
            return f"{host.origin}/{name}"

        yield publish

"""Show a demo on a blank page, with no server. It is the quick way to look at one, or to test it.

python -m tools.stage FOLDER [DEMO ...] [--width 390] [--height 660] [--dark] [--scenes] [--slide]
"""

import argparse
import uuid
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from mlreview_helpers import demos
from mlreview_helpers.live import Demo
from mlreview_helpers.live.model.page import Page as DemoPage

from .browser import chromium, settle

_PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<html lang="en" style="color-scheme: {scheme}"><title>demo</title><style>{css}</style>
<body data-jp-theme-light="{light}" style="margin: 8px"><main></main><script>{script}</script>"""


class Stage:
    def __init__(self, page: Page, demo: Demo, *, dark: bool = False, slide: bool = False) -> None:
        self._shown = demo
        self._encoder = DemoPage(demo.session)
        self.demo = page.locator(".mlr-demo")
        script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
        theme = {"scheme": "dark" if dark else "light", "light": str(not dark).lower()}
        page.goto("about:blank")
        state = demo.view.get_state(["_css", "_esm", "modules", "entry"]) | self._state()
        if slide:
            entry = Path(__file__).with_name("stage-slide.js").read_text(encoding="utf-8")
            state |= {"modules": state["modules"] | {"slide.js": entry}, "entry": "slide.js"}
        page.set_content(_PAGE.format(css=state["_css"], script=script, **theme))
        ask = f"ask{uuid.uuid4().hex}"
        page.expose_function(ask, self._answer)
        self._receive = page.evaluate_handle(f"state => stage(state, {ask})", state)
        settle(self.demo)

    def refresh(self, *, wait: bool = True) -> None:
        """Show what Python has changed."""
        self._receive.evaluate("(receive, state) => receive(state)", self._state())
        if wait:
            settle(self.demo)

    def hide_answer(self, is_hidden: bool) -> None:
        """For a stage that was made with `slide`."""
        self.demo.page.evaluate("isHidden => hideAnswer(isHidden)", is_hidden)
        settle(self.demo)

    def _answer(self, message: dict[str, Any]) -> dict[str, Any]:
        self._shown.answer(message)
        return self._state()

    def _state(self) -> dict[str, Any]:
        reply = self._encoder.encode_as_text(self._shown.frame)
        images = reply.pop("images")
        return {"frame": self._shown.view.frame | reply, "images": images}


def main() -> None:
    parser = argparse.ArgumentParser(description="Save a screenshot of each demo.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=list(demos.catalog()))
    parser.add_argument("--width", type=int, default=940)
    parser.add_argument("--height", type=int, default=720)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--scenes", action="store_true", help="one for each scene too")
    parser.add_argument("--slide", action="store_true", help="one before the reveal too")
    options = parser.parse_args()
    with chromium() as browser:
        page = browser.new_page(viewport={"width": options.width, "height": options.height})
        page.on("pageerror", lambda error: print(error.stack))
        for name in options.names:
            demo = demos.catalog()[name]()
            stage = Stage(page, demo, dark=options.dark, slide=options.slide)
            if options.slide:
                stage.demo.screenshot(path=options.folder / f"{name}-asked.png")
                stage.hide_answer(False)
            stage.demo.screenshot(path=options.folder / f"{name}.png")
            for number, scene in enumerate(demo.scenes if options.scenes else (), start=1):
                demo.show_scene(scene)
                stage.refresh()
                stage.demo.screenshot(path=options.folder / f"{name}-{number}.png")


if __name__ == "__main__":
    main()

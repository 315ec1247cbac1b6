"""Run in each notebook's kernel before its cells, to add what the pages need to their outputs."""

from typing import Any

from mlreview_helpers.lecture.outputs import add_to_outputs, describe_for_slides
from mlreview_helpers.live import Demo
from mlreview_helpers.live.model.page import Page
from mlreview_helpers.practice import PracticeView

FRAME = "application/vnd.mlreview.frame"
PRACTICE = "application/vnd.mlreview.practice"


def first_frame(demo: Demo) -> dict[str, Any]:
    words = {"title": demo.title, "question": demo.question, "formula": demo.formula}
    return Page(demo.session).encode_as_text(demo.frame) | words


if __name__ == "__main__":
    add_to_outputs(FRAME, Demo, first_frame)
    add_to_outputs(PRACTICE, PracticeView, lambda view: view.settings)
    describe_for_slides()

"""What a lecture is made of: demos, problems, and the slides of an instructor's notebook."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .. import demos
from .._problems.slide import Block
from ..lessons import demo_title
from ..notebook_files import plain_title
from .markdown import Fold, Heading, Html, Reader


class ShownDemo(NamedTuple):
    title: str
    demo: Any


class ShownProblem(NamedTuple):
    description: dict[str, Any]  # from `Problem.as_slide`
    origin: Any  # what its host needs to run its challenge


Part = str | ShownDemo | ShownProblem  # A text is Markdown, unless it is `Html`.


@dataclass
class Slide:
    name: str  # in links
    group: str  # its lesson or notebook
    title: str  # in the list of slides
    heading: str = ""  # Markdown. If there is none, the demo's question is shown.
    blocks: list[Block] = field(default_factory=list)
    demo: Any = None  # a Demo, a function that builds one, or the website's record of one
    problem: ShownProblem | None = None
    is_title: bool = False

    @property
    def challenge(self) -> dict[str, Any] | None:
        return self.problem.description["challenge"] if self.problem else None

    def markdown(self) -> Iterator[str]:
        """The texts that `for_page` has typeset."""
        yield _as_heading(self.heading)
        yield from (block["markdown"] for block in self.blocks if "markdown" in block)

    def for_page(self, html_of: Callable[[str], str]) -> dict[str, Any]:
        """As `static/lecture.js` describes it."""
        blocks = self.blocks or ([Block(role="demo")] if self.demo else [])
        heading = html_of(_as_heading(self.heading)) if self.heading else ""
        return {
            "name": self.name,
            "group": self.group,
            "title": self.title,
            "heading": re.sub(r'</?h1\b[^>]*>|<a class="anchor-link".*?</a>', "", heading).strip(),
            "isTitle": self.is_title,
            "solution": self.challenge and self.challenge["solution"],
            "blocks": [
                {key: value for key, value in block.items() if key != "markdown"}
                | ({"html": html_of(block["markdown"])} if "markdown" in block else {})
                for block in blocks
            ],
        }


def demo_slides(lesson: Any) -> list[Slide]:
    """One for each of its demos."""
    return [
        Slide(name, lesson.title, demo_title(make), demo=make)
        for name, make in lesson.demos.items()
    ]


def notebook_slides(group: str, parts: Iterable[Part], prefix: str = "") -> list[Slide]:
    """A heading starts a slide, and so does a second demo or problem under one heading.

    In a course, `prefix` keeps the names apart from those of the course's own demos.
    """
    slides = [Slide("", group, "")]
    reader = Reader()
    for part in parts:
        is_markdown = isinstance(part, str) and not isinstance(part, Html)
        for piece in reader.pieces(part) if is_markdown else [part]:  # type: ignore[arg-type]
            if isinstance(piece, Heading):
                name = _slug(re.sub("[*`$]", "", piece.markdown))
                title = plain_title(piece.markdown)
                slides.append(Slide(name, group, title, piece.markdown, is_title=piece.level == 1))
                continue
            is_taken = slides[-1].demo is not None or slides[-1].problem
            if is_taken and isinstance(piece, ShownDemo | ShownProblem):
                slides.append(Slide("", group, ""))
            _add(slides[-1], piece)
    slides = [slide for slide in slides if slide.title or slide.blocks] or slides
    names = number_repeats([slide.name or "start" for slide in slides])
    for slide, name in zip(slides, names, strict=True):
        slide.name, slide.title = prefix + name, slide.title or group
        slide.is_title &= slide.demo is None and not slide.problem
        _number_the_steps(slide)
    return slides


def demo_name(title: str) -> str:
    """A demo's name in links. For a demo of the course, that is its function's name."""
    names = {demo_title(make): name for name, make in demos.catalog().items()}
    return names.get(title) or _slug(title) or "demo"


def number_repeats(names: Sequence[str]) -> list[str]:
    """Make the names distinct: a, a, a become a, a-2, a-3."""
    distinct: list[str] = []
    for name in names:
        candidates = [name, *(f"{name}-{number}" for number in range(2, len(names) + 2))]
        distinct.append(next(candidate for candidate in candidates if candidate not in distinct))
    return distinct


def _add(slide: Slide, piece: Part | Fold) -> None:
    match piece:
        case ShownDemo(title, demo):
            slide.name, slide.demo = demo_name(title), demo
            slide.title = slide.title or title or "demo"
            slide.blocks.append(Block(role="demo"))
        case ShownProblem(description):
            slide.problem, slide.name = piece, slide.name or description["name"]
            slide.heading = slide.heading or description["title"]
            slide.title = plain_title(slide.heading)
            slide.blocks += [block for block in description["blocks"] if not _is_solution(block)]
        case Fold(summary, markdown):
            slide.blocks += [Block(markdown=summary, role="summary")] if summary else []
            slide.blocks.append(Block(markdown=markdown, role="fold"))
        case Html() if piece.strip():
            slide.blocks.append(Block(html=piece))
        case str() if re.search(r"[^\s*_-]", piece):  # A rule between slides is not needed.
            slide.blocks.append(Block(markdown=piece.strip("\n")))


def _number_the_steps(slide: Slide) -> None:
    """A demo's answer or a problem's solution is revealed first, and then each fold."""
    folds = [block for block in slide.blocks if block.get("role") in ("summary", "fold")]
    has_answer = slide.demo is not None or slide.problem is not None
    if has_answer:
        described = slide.problem.description["blocks"] if slide.problem else []
        question = [block for block in slide.blocks if block not in folds]
        if slide.problem:  # All its text is above its challenge.
            question.sort(key=lambda block: block.get("role") == "demo")
        slide.blocks = [*question, *filter(_is_solution, described), *folds]
    step = 1 + max([int(has_answer), *(block.get("step", 0) for block in slide.blocks)])
    for block in folds:
        # In plain text a summary shows from the start, as it does in a notebook.
        if has_answer or block["role"] == "fold":
            block["step"] = step
        if block["role"] == "fold":
            step += 1


def _is_solution(block: Block) -> bool:
    return block.get("role") in ("working", "answer")


def _as_heading(markdown: str) -> str:
    return f"# {markdown}"


def _slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower()))[:60]

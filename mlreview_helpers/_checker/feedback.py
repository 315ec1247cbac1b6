"""An exercise's feedback, as plain text and as a box in the notebook."""

import re
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

# As in `live.style`. Importing them would load the widgets, which an exercise does not need.
BLUE, GREEN, GREY, RED = "#0072B2", "#009E73", "#808080", "#D55E00"


class KnownMistake(NamedTuple):
    """A recognised mistake in a paper problem. It holds nothing that the student typed."""

    action: str = ""  # It completes "The student …", with {} for each option, or is empty.
    options: tuple[str, ...] = ()  # Markdown
    correction: str = ""  # plain text, which speaks to the student
    patterns: tuple[str, ...] = ()  # With the action, they identify it, whatever the seed.


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. It is true if the answer passed."""

    passed: bool
    message: str
    attempted: bool = True
    is_readable: bool = True
    follows_through: bool = False  # It is right only given the student's earlier answers.
    mistakes: tuple[KnownMistake, ...] = ()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        if self.attempted:
            return _box(self.message, GREEN if self.passed else RED)
        # The website hides the call that gives a hint, since it has a button for that.
        html = _box(self.message, GREY)
        return re.sub(r"If you are stuck[^<]*", r'<span class="jupyter-only">\g<0></span>', html)


class Hint(str):
    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return _box(self, BLUE)


class Source(str):
    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def _box(text: str, color: str) -> str:
    """The first line is prose. The others line up, so they keep a fixed-width font."""
    # A span around each dollar sign keeps MathJax from pairing two of them.
    first, _, rest = escape(text).replace("$", "<span>$</span>").partition("\n")
    details = f'<pre style="margin: 6px 0 0; white-space: pre-wrap">{rest}</pre>' if rest else ""
    look = f"border-left: 5px solid {color}; padding: 6px 12px"
    return f'<div style="{look}">{first}{details}</div>'

"""What is on the formula sheet, in any format: the lessons' own summaries."""

import re

TITLE, STEM = "Formula sheet", "formula-sheet"


def title(course: str) -> str:
    return f"{course}: formula sheet" if course else TITLE


def without_links(summary: str) -> str:
    """On paper, a link to a notebook is only its words."""
    return re.sub(r"\[([^]]*)\]\([^):]+\.ipynb[^)]*\)", r"\1", summary)

"""The kinds of problem as a list to choose from."""

from collections.abc import Iterator, Sequence

from ..forms import FORMS
from ..problem import Kind


def listing(kinds: Sequence[Kind]) -> Iterator[str]:
    """A line for each kind, under its lesson. In a lesson, kinds of one form stand together."""
    for topic in dict.fromkeys(kind.topic for kind in kinds):
        group = (kind for kind in kinds if kind.topic == topic)
        in_lesson = sorted(group, key=lambda kind: list(FORMS).index(kind.form))
        width = max(len(kind.name) for kind in in_lesson)
        yield f"\n{topic}"
        yield f"  {'name':{width}}  form        marks  minutes  title"
        for kind in in_lesson:
            title = kind.title + homework_note(kind)
            numbers = f"{kind.marks:5}  {kind.minutes:7}"
            yield f"  {kind.name:{width}}  {kind.form:10}  {numbers}  {title}"


def homework_note(kind: Kind) -> str:
    return " (not for homework)" if kind.is_self_marked else ""

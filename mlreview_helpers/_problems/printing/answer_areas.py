"""What a worksheet prints below a part: what there is to choose from, or room to work in."""

from dataclasses import dataclass

from ..parts.challenges import Challenge
from ..parts.part import Part

_HOW_TO_CHOOSE = {
    "choice": "Circle one.",
    "select": "Circle all that are true.",
    "claim": "Circle true or false, and one reason.",
}


@dataclass(frozen=True)
class AnswerArea:
    """What follows the part's own options, pictures and items."""

    png: bytes = b""
    png_words: str = ""  # for a screen reader
    advice: str = ""
    room: int = 0  # millimetres to work in, above a line for the answer
    wanted: str = ""  # on that line
    ruled_lines: int = 0


def answer_area(part: Part) -> AnswerArea:
    if isinstance(part, Challenge):
        return _challenge(part)
    if part.form == "match":
        return AnswerArea()
    if part.form in _HOW_TO_CHOOSE:
        return AnswerArea(advice=_HOW_TO_CHOOSE[part.form])
    if part.form == "explain":
        return AnswerArea(ruled_lines=3)
    if part.form == "proof":
        return AnswerArea(room=17, wanted="the letters of the steps, in order")
    if part.form == "derivation":
        return AnswerArea(room=34, wanted="your result")
    return AnswerArea(room=17, wanted=part.hint.partition(", with")[0])


def _challenge(part: Challenge) -> AnswerArea:
    """The picture at the start, and a line for the settings."""
    from ...live.still.figure import Still  # Matplotlib is slow to import.

    frame = part.new_page().answer([])
    return AnswerArea(
        png=Still.of(frame).file("png"),
        png_words=frame.description,
        advice="The picture shows the start. Write or draw your settings.",
        room=17,
        wanted="; ".join(control["label"] for control in frame.controls.values()),
    )

"""Say a mistake and its share to an instructor, in Markdown. Messages speak to the student."""

import re

from ..._checker.feedback import KnownMistake
from ..._problems.parts.mistakes import NUMBER

_FEWEST_FOR_PERCENT = 10
_SENTENCE_END = re.compile(r"(?<!\.[a-z])\.(?: +|$)")  # not the end of "i.i.d."
_ASKED = re.compile(r"(?:^|\. )(?:What (?:is|are)|Find|Give) ((?:the |its |\$)[^,.?]{1,70})[.?]$")
_QUANTITY = re.compile(r"(?:That is|Those are|These are) ((?:the|an?) .*|[^a-z].*)")
_DESCRIPTION = re.compile(r"That ((?:is|has|\w+s) .*)")
_PAST_ACTION = re.compile(r"You ((?:\w+ed|took|left|forgot|gave|kept|put|did|chose|read) .*)")
_OMISSION = re.compile(r"((?:The|An?) [^,:]*) (?:is|are) (?:missing|left out)(?::.*)?")
_THIRD_PERSON = {"you": "they", "your": "their", "You": "They", "Your": "Their"}


def name_of(mistake: KnownMistake, prompt: str) -> tuple[str, str]:
    """Words that complete "41% …", and the rest of what there is to say of the mistake."""
    if mistake.action:
        options = (f"“{' '.join(option.split())}”" for option in mistake.options)
        action = mistake.action.format(*options) if mistake.options else mistake.action
        return action, as_markdown(mistake.correction)
    first, *rest = _SENTENCE_END.split(mistake.correction, maxsplit=1)
    first = re.sub(r"\b[Yy]our?\b(?<!^You)", lambda word: _THIRD_PERSON[word[0]], first)
    first, advice = as_markdown(first), as_markdown("".join(rest))
    if found := _QUANTITY.fullmatch(first):
        asked = _ASKED.search(prompt)
        if asked and not (NUMBER.search(asked[1]) or re.search(r"[,:;]| not ", found[1])):
            return f"gave {found[1]} in place of {asked[1]}", advice
        return f"gave {found[1]}", advice
    if found := _DESCRIPTION.fullmatch(first):
        return f"gave an answer that {found[1]}", advice
    if found := _PAST_ACTION.fullmatch(first):
        return found[1], advice
    if found := _OMISSION.fullmatch(first):
        return f"left out {found[1][0].lower()}{found[1][1:]}", as_markdown(mistake.correction)
    return f"needed this correction: “{as_markdown(mistake.correction)}”", ""


def share_of(count: int, size: int) -> str:
    """In a small class a percentage would look more exact than it is."""
    return percent(count / size) if size >= _FEWEST_FOR_PERCENT else f"{count} of {size}"


def percent(share: float) -> str:
    """0% is none, and 100% is all."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def as_markdown(text: str) -> str:
    """Plain text stays text."""
    return re.sub(r"[\\`*_\[\]<&$~]", r"\\\g<0>", " ".join(text.split()))

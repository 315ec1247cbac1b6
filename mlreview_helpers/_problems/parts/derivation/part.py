"""Parts whose answer is in symbols, with sums, vectors and matrices, and may come with working."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from ...._checker.feedback import KnownMistake
from ...._reader import Unreadable, checked
from ...._reader.symbolic.lines import Asked, Working, read_working
from ...._reader.symbolic.notation import meanings_in
from ...._reader.symbolic.printing import latex, plain
from ...._reader.symbolic.spelling import MARKS
from ...._reader.symbolic.tree import CONST, Node, free_indices
from ..computed import given_slips
from ..mistakes import joined, mistakes_by_slip
from ..part import FOLLOWS_THROUGH, Judgement, Part
from .carry import target_after
from .form import FinalForm
from .marking import Marker
from .target import Slip, Target

_BREAK_BEFORE_MINUS = re.compile(r"\n(?= *[-−–][^=\n]*$)", re.MULTILINE)
# An author's template puts brackets around a term, which in some variants is a single letter.
_LETTER_IN_BRACKETS = re.compile(r"(?:(?<=[-+=] )|(?<=[`$])|(?<=/)(?=...`))\(([^\W\d])\)(?!\$)")
# A page makes its problem anew for each call, so what an author wrote is read once and shared.
_shared_target = lru_cache(maxsize=512)(Target)
_shared_form = lru_cache(maxsize=256)(FinalForm)
_shared_slip = lru_cache(maxsize=1024)(Slip)


class Derivation(Part):
    """The answer and the slips are formulas such as `X^T(Xw - y)` or `sum_n (w x_n - y_n) x_n`.

    `symbols` maps each name to its description, as in `{"X": "N×D", "λ": "positive"}`. Formulas
    are compared by their values on seeded arrays. `name` is what the result is called, as in `∇J`.

    With `solve_for`, the answer is that unknown's value, and the working may have equations in it.
    `up_to_constant` and `up_to_factor` name parameters: a term, or a positive factor, that is free
    of them may be dropped. The last formula may use only the symbols `in_terms_of`, and none of
    the symbols and operations in `without`. It must not repeat a formula of the question, or one
    of those in `given`. docs/derivations.md has the details.
    """

    form = "derivation"
    longest = 1500
    hint = "a formula, or your working line by line"

    def __init__(
        self,
        prompt: str,
        answer: str,
        slips: Mapping[str, str | None] | None = None,
        working: str = "",
        *,
        symbols: Mapping[str, str],
        name: str = "",
        solve_for: str = "",
        up_to_constant: str = "",
        up_to_factor: str = "",
        in_terms_of: str = "",
        without: str = "",
        given: Sequence[str] = (),
    ) -> None:
        if not all(isinstance(text, str) for text in (up_to_constant, up_to_factor, solve_for)):
            raise TypeError('Name the parameter, as in up_to_constant="w" or solve_for="w".')
        self._target = _shared_target(
            tuple(symbols.items()), answer, name, solve_for, up_to_constant, up_to_factor
        )
        self._limits = ((given,) if isinstance(given, str) else tuple(given), in_terms_of, without)
        self._wrong = given_slips(slips)
        self._messages = list(slips or ())
        self.rules = [
            "Any equal form of a formula is right; ln and log are natural.",
            "You may type your working, one step on each line, with the result last.",
        ]
        if up_to_constant:
            self.rules.append(f"You may drop terms that do not depend on {_or(up_to_constant)}.")
        if up_to_factor:
            self.rules.append(
                f"You may drop positive factors that do not depend on {_or(up_to_factor)}."
            )
        super().__init__(prompt, answer, list(self._wrong.values()), working, carry=None)

    @property
    def variables(self) -> list[str]:  # type: ignore[override]
        """The symbols for a key pad, as they are typed."""
        symbols = self._target.table.symbols.values()
        shown = [symbol for symbol in symbols if not symbol.is_hidden]
        return [symbol.key for symbol in sorted(shown, key=lambda symbol: symbol.is_size)]

    @property
    def meanings(self) -> dict[str, str]:  # type: ignore[override]
        return meanings_in(self._target.table)

    @property
    def usual_mistakes(self) -> list[KnownMistake]:
        by_slip = mistakes_by_slip(self._messages)
        return joined(by_slip[message] for message in self._wrong)

    @property
    def answer_latex(self) -> str:  # type: ignore[override]
        return latex(self._target.tree, self._target.table)

    @property
    def solution(self) -> str:
        return _LETTER_IN_BRACKETS.sub(r"\1", super().solution)

    def typeset_lines(self, text: str) -> list[str]:
        """The LaTeX of each line that is not blank, as it was read. It may raise `Unreadable`."""
        working = self._working(text)
        return [working.latex(number + 1) for number in range(working.line_count)]

    def echo(self, text: str) -> tuple[str, bool]:
        try:
            return f"Read as {_last_formula(self._working(text))}.", True
        except Unreadable as error:
            return str(error), False

    def why_unfinished(self, text: str) -> str:
        try:
            return self.read(text)[0].why_unfinished()
        except Unreadable as error:
            return str(error)

    def read(self, text: str) -> tuple[Marker, str]:
        # Marking is done here, because a formula is unreadable if it is too costly to work out.
        marker = self._marker(text)
        # A line that begins with a minus may be a new formula, or the rest of a long one.
        if not marker.judgement.passed and (joined := _BREAK_BEFORE_MINUS.sub(" ", text)) != text:
            with suppress(Unreadable):
                other = self._marker(joined)
                marker = other if other.judgement.passed else marker
        return marker, _last_formula(marker.working)

    def _marker(self, text: str) -> Marker:
        working = self._working(text)
        slips = {why: _shared_slip(self._target, slip) for why, slip in self._wrong.items()}
        return Marker(self._target, self._form, slips, working)

    def _judge(self, value: Marker) -> Judgement:
        passed, message, mistakes = value.judgement
        if passed is not False:
            return value.judgement
        # One slip's message may be a part of another's.
        if slip := max((why for why in self._wrong if why in message), key=len, default=""):
            mistakes = mistakes_by_slip(self._messages)[slip]
        return Judgement(False, f"Not yet. {message}", mistakes)

    def carried(self, value: Marker | None) -> Marker | None:
        """Later parts may build on a wrong result."""
        return value if value and not value.judgement.passed else None

    def _follow_through(self, value: Marker, earlier: Sequence[Any], alone: Judgement) -> Judgement:
        for marker in earlier:
            if isinstance(marker, Marker):
                with suppress(Unreadable):
                    target = target_after(marker, value)
                    if target and Marker(target, self._form, {}, value.working).judgement.passed:
                        return FOLLOWS_THROUGH
        return alone

    @property
    def _form(self) -> FinalForm:
        return _shared_form(self._target, (self.question, self.prompt), self.working, *self._limits)

    def _working(self, text: str) -> Working:
        return _shared_working(self._target, checked(text, self.longest))


@lru_cache(maxsize=16)
def _shared_working(target: Target, text: str) -> Working:
    """A page asks for the same text several times: to echo it, to typeset it and to mark it."""
    rename = partial(_renamed, target=target)
    asked = Asked(target.name_tree, target.unknown_tree, target.free, rename)
    return read_working(text, target.worlds[0], asked)


def _renamed(node: Node, target: Target) -> Node:
    """ŵ, w* and w_MAP are the unknown w. C is a constant, where constants may be dropped."""
    if node.op != "unknown":
        return node.mapped(_renamed, target)
    unknown = target.unknown
    base, _, label = node.text.partition("_")
    if unknown and base.rstrip("*" + MARKS) == unknown.base:
        is_other_value = label[:1].isdigit() or (unknown.label and not label)
        if label == unknown.label or not is_other_value:
            index = re.match(r"\{?([a-z])(?:,|$)", label)
            if index and free_indices(target.unknown_tree):
                return Node("symbol", unknown.key, (Node("index", index[1]),))
            return Node("symbol", unknown.key)
    return CONST if node.text in ("C", "c", "Z") and any(target.freedom) else node


def _or(names: str) -> str:
    return " or ".join(names.replace(",", " ").split())


def _last_formula(working: Working) -> str:
    sides = working.statements[-1].sides
    on_last_line = [side for side in sides if side.line == sides[-1].line]
    text = " ".join(f"{side.relation} {plain(side.tree, working.table)}" for side in on_last_line)
    return text.lstrip("= ")

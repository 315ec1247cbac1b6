"""A part that is answered by moving the controls of a demo."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from ..._checker.feedback import KnownMistake
from ..._reader import Unreadable, checked
from ...live.model.controls import Choice, Place, Points, Slider
from ...live.model.host import without_widgets
from ...live.model.restricted import RestrictedPage
from ...live.model.session import Session
from ..see import See
from ..writing import round_off_noise
from .mistakes import NUMBER, Named, named_or, pattern_of
from .part import RIGHT, Judgement, Part

Settings = Mapping[str, Any]
_WITHOUT_TEXT = (Slider, Choice, Place, Points)


class Challenge(Part):
    """`check(demo)` says what is still missing, or returns "" if the goal is reached.

    The student can move only the `free` controls, by default those that `solution` sets, and does
    not see the readouts in `hide`. An answer is the JSON of the controls that were moved.
    """

    form, longest = "challenge", 30_000
    rules = ("Every setting that reaches the goal is right.",)

    def __init__(
        self,
        prompt: str,
        demo: str | Callable[..., Any],
        start: Settings | None = None,
        *,
        check: Callable[[Any], str],
        solution: Settings,
        slips: Sequence[Settings] = (),
        working: str = "",
        free: Sequence[str] | None = None,
        hide: Sequence[str] = (),
    ) -> None:
        if isinstance(free, str) or isinstance(hide, str):
            raise TypeError('free and hide are lists of names, as in free=["learning_rate"].')
        self._see = See(demo, **(start or {}))
        self.free = list(solution if free is None else free)
        self._hide, self._check = list(hide), check
        texts = [_as_text(settings) for settings in (*slips, {})]
        super().__init__(prompt, _as_text(solution), texts, working, None)

    def new_page(self) -> RestrictedPage:
        """The demo as the student gets it."""
        return RestrictedPage(self._new_session(), self.free, self._hide)

    def _new_session(self) -> Session:
        with without_widgets():
            return self._see.open(self.find_demo)

    @cached_property
    def _session(self) -> Session:
        return self._new_session()

    @cached_property
    def _start(self) -> dict[str, Any]:
        return self._session.values

    @property
    def solution(self) -> str:
        return f"{self.working}\n\nOne solution: {self.read(self.answer)[1]}.".strip()

    def read(self, text: str) -> tuple[dict[str, Any], str]:
        checked(text, self.longest)
        if not text.strip():
            raise Unreadable("Change the demo first.")
        try:
            settings = json.loads(text)
        except (ValueError, RecursionError):
            settings = None
        if not (isinstance(settings, dict) and settings.keys() <= set(self.free)):
            raise Unreadable(f"An answer is a JSON object that sets only {', '.join(self.free)}.")
        controls = self._session.controls
        for name, value in settings.items():
            if value is None and self._start[name] is not None:
                raise Unreadable(f"{name} needs a value.")
        try:
            values = {
                name: controls[name].check(name, value)
                for name, value in self._session.from_link(settings).items()
            }
        except (TypeError, ValueError, OverflowError) as error:
            raise Unreadable(str(error)) from None
        words = [f"{controls[name].description} = {_in_words(values[name])}" for name in values]
        return values, "; ".join(words) or "the settings at the start"

    def _judge(self, value: dict[str, Any]) -> Judgement:
        try:
            self._session.set(**self._start | value)
        except ValueError as error:
            return Judgement(None, f"The demo cannot be drawn with these settings. {error}")
        missing = self._check(self._session)
        if not isinstance(missing, str):
            raise TypeError(f'check must return what is missing, or "", and not {missing!r}.')
        if not missing:
            return RIGHT
        message = re.sub(r"(?<![\w)])-(?=\d)", "−", missing)
        return Judgement(False, f"Not yet. {message}", self._mistakes(value, missing))

    def _mistakes(self, value: dict[str, Any], missing: str) -> list[KnownMistake]:
        """`check` may repeat what was typed. A number can be hidden, but other text cannot."""
        if not value:  # Nothing was moved.
            return []
        controls = self._session.controls
        if not all(
            isinstance(setting, bool) or isinstance(controls[name], _WITHOUT_TEXT)
            for name, setting in value.items()
        ):
            return named_or(missing, KnownMistake()) if isinstance(missing, Named) else []
        hidden = NUMBER.sub(lambda number: number[0] if len(number[0]) == 1 else "…", missing)
        return named_or(missing, KnownMistake(correction=hidden, patterns=(pattern_of(missing),)))


def _as_text(settings: Settings) -> str:
    exact = json.dumps(dict(settings), default=lambda array: array.tolist())
    rounded = json.loads(exact, parse_float=lambda number: round_off_noise(float(number)))
    return json.dumps(rounded, ensure_ascii=False)


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        entries = ", ".join(map(_in_words, value))
        return entries if len(value) == 1 or isinstance(value[0], tuple) else f"({entries})"
    return f"{value:.4g}".replace("-", "−") if isinstance(value, float) else str(value)

"""Controls that are shown only while another control has certain values."""

import itertools
from collections.abc import Mapping
from typing import Any

from .controls import Control

ShownWhen = Mapping[str, Mapping[str, Any]]


class Modes:
    def __init__(self, controls: Mapping[str, Control], shown_when: ShownWhen) -> None:
        self._conditions = {
            name: _checked(controls, name, condition) for name, condition in shown_when.items()
        }
        options: dict[str, list[Any]] = {}
        for condition in self._conditions.values():
            for mode, values in condition.items():
                options.setdefault(mode, []).extend(values)
        self._fewest_hidden = min(
            len(self._hidden_by(dict(zip(options, values, strict=True))))
            for values in itertools.product(*options.values())
        )

    def hidden(self, values: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
        """What the page needs to know of each control that these values hide.

        Some keep their room, so that the controls take the same height in every mode.
        """
        hidden_by = self._hidden_by(values)
        return {
            name: {"hidden_by": mode, "keeps_room": index >= self._fewest_hidden}
            for index, (name, mode) in enumerate(hidden_by.items())
        }

    def _hidden_by(self, values: Mapping[str, Any]) -> dict[str, str]:
        return {
            name: mode
            for name, condition in self._conditions.items()
            for mode, allowed in condition.items()
            if values[mode] not in allowed
        }


def _checked(controls: Mapping[str, Control], name: str, condition: Any) -> dict[str, list[Any]]:
    """The condition, with a list of values for each control that it names."""
    if not isinstance(condition, Mapping):
        raise ValueError(
            f"shown_when[{name!r}] must name a control and its values, as in "
            f'{{"loss": "Huber"}}, not {condition!r}.'
        )
    order = list(controls)
    for named in (name, *condition):
        if named not in controls:
            known = ", ".join(order)
            raise ValueError(f"shown_when names no control {named!r}. This demo has: {known}.")
    checked = {}
    for mode, given in condition.items():
        if order.index(mode) >= order.index(name):
            raise ValueError(
                f"Put {mode!r} before {name!r} in controls. Otherwise it would move under the "
                f"pointer when it shows or hides {name!r}."
            )
        values = given if isinstance(given, list | tuple | set | range) else [given]
        if not values:
            raise ValueError(f"shown_when gives no value of {mode!r}, so {name!r} is never shown.")
        checked[mode] = [controls[mode].check(mode, value) for value in values]
    return checked

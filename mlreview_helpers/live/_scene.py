"""A scene is a setting of the controls that is worth a look."""

import math
from collections.abc import Mapping
from typing import Any


class Scene:
    """Control values, with a line that says what to see. Other controls take their defaults."""

    def __init__(self, caption: str, /, **values: Any) -> None:
        self.caption = caption
        self.values = values

    def __repr__(self) -> str:
        values = "".join(f", {name}={value!r}" for name, value in self.values.items())
        return f"Scene({self.caption!r}{values})"


def differing(values: Mapping[str, Any], others: Mapping[str, Any]) -> set[str]:
    """Names whose values differ by more than rounding."""
    return {
        name
        for name, value in values.items()
        if value != others[name]
        and not (isinstance(value, float) and math.isclose(value, others[name], abs_tol=1e-12))
    }

"""A scene is a setting of the controls that is worth a look."""

from typing import Any


class Scene:
    """Control values, with a line that says what to see. Other controls take their defaults."""

    def __init__(self, caption: str, /, **values: Any) -> None:
        self.caption = caption
        self.values = values
        self.fits_any_data = False

    def for_any_data(self) -> "Scene":
        """Keep the scene's button on the user's own data, because its name stays true there."""
        self.fits_any_data = True
        return self

    def __repr__(self) -> str:
        values = "".join(f", {name}={value!r}" for name, value in self.values.items())
        return f"Scene({self.caption!r}{values})"

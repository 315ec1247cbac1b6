"""What the browser benchmark runs in the kernel: the coin's figure, written in other ways."""

import io
import sys
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from PIL import Image
from scipy import stats

from mlreview_helpers import demos

THETA = np.linspace(0, 1, 301)
HEADS, TAILS = 4, 8


def coin() -> None:
    display(demos.coin())


def with_interact() -> None:
    plt = _pyplot("inline")

    def draw(alpha: float, beta: float) -> None:
        _plot(plt, alpha, beta)
        plt.show()

    widgets.interact(draw, alpha=_slider(), beta=_slider())


def with_ipympl() -> None:
    plt = _pyplot("widget")
    with plt.ioff():
        figure, curves, rules = _plot(plt, 5, 5)

    def redraw(change: Any) -> None:
        densities, estimates = _numbers(change["new"], 5)
        for curve, density in zip(curves, densities, strict=True):
            curve.set_ydata(density)
        for rule, estimate in zip(rules, estimates, strict=True):
            rule.set_xdata([estimate, estimate])
        figure.canvas.draw_idle()

    alpha = _slider()
    alpha.observe(redraw, "value")
    display(widgets.VBox([alpha, figure.canvas]))


def floor() -> None:
    display(_floor())


def stage() -> None:
    """The floor above a demo. Typing a demo's name in the box shows that one."""
    command, holder = widgets.Text().add_class("bench-command"), widgets.VBox()

    def show(change: Any) -> None:
        for old in holder.children:
            old.close()
        holder.children = [demos.catalog()[change["new"]]()]

    command.observe(show, "value")
    display(widgets.VBox([command, _floor(), holder]))


def _floor() -> widgets.Widget:
    """A slider that does no work: it swaps a ready 8×8 picture."""
    pictures = []
    for shade in ("black", "white"):
        Image.new("RGB", (8, 8), shade).save(file := io.BytesIO(), "PNG")
        pictures.append(file.getvalue())
    slider = widgets.IntSlider(max=10_000)
    image = widgets.Image(value=pictures[0], format="png")
    slider.observe(lambda change: setattr(image, "value", pictures[change["new"] % 2]), "value")
    box = widgets.HBox([slider, image])
    box.add_class("bench-floor")
    return box


def _slider() -> widgets.Widget:
    return widgets.FloatSlider(5, min=0.5, max=100, step=0.5)


def _pyplot(backend: str) -> Any:
    sys.modules["IPython"].get_ipython().run_line_magic("matplotlib", backend)
    from matplotlib import pyplot

    return pyplot


def _numbers(alpha: float, beta: float) -> tuple[list[Any], list[float]]:
    a, b = alpha + HEADS, beta + TAILS
    shapes = [(a, b), (alpha, beta), (1 + HEADS, 1 + TAILS)]
    estimates = [HEADS / (HEADS + TAILS), (a - 1) / (a + b - 2), a / (a + b)]
    return [stats.beta.pdf(THETA, *shape) for shape in shapes], estimates


def _plot(plt: Any, alpha: float, beta: float) -> tuple[Any, list[Any], list[Any]]:
    figure, axes = plt.subplots(figsize=(7.2, 3.6))
    densities, estimates = _numbers(alpha, beta)
    curves = [axes.plot(THETA, density)[0] for density in densities]
    rules = [axes.axvline(estimate, linewidth=1) for estimate in estimates]
    axes.set(xlabel="probability of heads θ", ylabel="density", xlim=(0, 1), ylim=(0, 12.5))
    labels = ["posterior", "prior", "likelihood (scaled)", "MLE", "MAP", "predictive"]
    figure.legend([*curves, *rules], labels, loc="upper center", ncols=6, frameon=False)
    return figure, curves, rules

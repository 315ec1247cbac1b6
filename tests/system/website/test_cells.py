"""Code gives in the browser's Python what it gives on a desktop, or a plain message."""

import json

import numpy as np
import pytest
from matplotlib import colormaps
from matplotlib.colors import to_rgba
from playwright.sync_api import expect

from mlreview_helpers.live.model import color_tables
from tests.system.support.lesson_page import run, write

INTEGERS = """
import functools, math
import numpy as np
y, n, A = np.array([250_000, 310_000, 189_000]), np.arange(1, 100_001), np.full((2, 2), 70_000)
total, sums = 0, {"squares": y[0]}
for price in y:
    total += price * price
    sums["squares"] *= 3
results = [
    n.sum(), np.sum(n), sum(n), n.cumsum()[-1], np.add.reduce(n), np.mean(y**2), y @ y, y.dot(y),
    np.square(y), np.power(10, 12), np.prod(range(1, 16)), math.prod(n[:15]), np.outer(y, y),
    np.einsum("i,i", y, y), np.linalg.matrix_power(A, 2), y * 10**10, y << 20, pow(y, 2),
    np.array([3e9, 1.5]).astype(int), np.array([3e9], dtype=int), n.sum(dtype=int), total,
    sums["squares"], np.apply_along_axis(np.prod, 1, A), functools.reduce(np.multiply, [y, y]),
    np.polyval([1, 0, 0], y), np.vander(y), np.sum([y * 8000, y * 8000], axis=0), A.sum((0, 1)),
    np.bincount(n[:4] * 2 - 1), np.repeat([7, 8], (n[:2] + 1).astype(int)), sum([[1]], []),
]
results = [np.asarray(result).tolist() for result in results]
"""
ORDINARY = """
import numpy as np
calls = []
def first():
    calls.append(1)
    return 0
class Model:
    w = np.arange(3)
    def sum(self):
        return "mine"
rows, alias, text = [[1], [2]], Model.w, "a"
same = rows[0]
rows[first()] += [5]
Model.w *= 2
Model.w[1:] += 1
text += "b" * 2
np.add(alias, 1, out=alias)
np.multiply(alias, 2, alias)
match 1 + 2j:
    case 1 + 2j:
        text += "!"
results = [calls, same, alias.tolist(), text, Model().sum(), np.asarray(alias, int) is alias]
"""
DEMO = """
from mlreview_helpers import live
panel = live.Panel(xlim=(0, 1), ylim=(0, 1))
def draw():
    panel.line([0, 1], [0, 1], live.style.DATA.but(color="red"))
    panel.image([[0, 1]], colors="viridis", limits=(0, 1))
demo = live.Demo(panel, draw, controls={}, description="colours")
image, line = demo.frame.marks()[:2]
print(line.style.color, image.pixels[0, 0])
"""


def results_of(source):
    variables = {}
    exec(source, variables)
    return variables["results"]


def test_cells_in_the_browser(scratch_cell):
    def output_of(source):
        write(scratch_cell, source)
        return run(scratch_cell)

    for source in (INTEGERS, ORDINARY):
        printed = output_of(f"{source}\nimport json\nprint(json.dumps(results))").inner_text()
        assert printed == json.dumps(results_of(source))
    for overflow in ("y *= y", "y[:] = y**2", "np.square(y, out=y)"):
        output = output_of(f"y = np.array([250_000, 1])\n{overflow}")
        expect(output).to_contain_text("Make the array with dtype=np.int64")
    in_time = "import asyncio, time\ntime.sleep(0.01)\nprint(asyncio.Queue.__name__)"
    expect(output_of(in_time)).to_have_text("Queue")
    expect(output_of(DEMO)).to_have_text("#ff0000 [ 68 1 84 255]")
    for source, words in {
        "age = input('Age? ')": "input() cannot ask for text on the website",
        "def f(x)\n    return x": "SyntaxError: expected ':'",
        "%timeit 1": "works only in Jupyter",
        "np.ones(2) + np.ones(3)": "could not be broadcast",
    }.items():
        expect(output := output_of(source)).to_contain_text(words)
        assert output.inner_text().count('File "') == 1


def test_the_exported_colours_are_matplotlibs(tmp_path, monkeypatch):
    color_tables.export(tmp_path)
    monkeypatch.setattr(color_tables, "_exported", None)  # so that it is reset afterwards
    color_tables.use_exported(tmp_path)
    names = ["red", "Navy", "k", "tab:blue", "xkcd:sky blue", "C1", "C12", "none", "0.25"]
    for color in [*names, "#f80", "#ff880080", (0, 1, 0), [0, 0.5, 1, 0.2], ("red", 0.3)]:
        assert color_tables.to_rgba(color, 0.7) == pytest.approx(to_rgba(color, 0.7), abs=1 / 255)
    for color in ("reddish", "#12", "2", (255, 0, 0)):
        with pytest.raises(ValueError, match="is not a colour"):
            color_tables.to_rgba(color, 1)
    expected = colormaps["magma_r"](np.linspace(0, 1, 256), bytes=True)
    np.testing.assert_array_equal(color_tables.colormap("magma_r"), expected)
    with pytest.raises(ValueError, match="no colour map 'virids'"):
        color_tables.colormap("virids")

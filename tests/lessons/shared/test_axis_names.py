"""Demos put the names of the user's data on their axes."""

import inspect

import numpy as np
import pandas as pd
import pytest

from mlreview_helpers import datasets, demos
from mlreview_helpers._data.named import column_names
from mlreview_helpers.live.model.host import without_widgets
from tests.own_data import NAMES, SOLD, of_each_lesson

pytestmark = pytest.mark.filterwarnings("error")

_rng = np.random.default_rng(0)
TABLE = np.column_stack([_rng.uniform(1, 9, (40, 3)).round(3), np.arange(40) % 2])

CASES = {name: case for cases in of_each_lesson("COLUMNS") for name, case in cases.items()}


@pytest.fixture(scope="module")
def pickers(tmp_path_factory):
    """For each form of data, a function from names to their column or columns."""
    frame = pd.DataFrame(TABLE, columns=NAMES)
    records = np.array([*map(tuple, TABLE)], dtype=[(name, float) for name in NAMES])
    file = tmp_path_factory.mktemp("names") / "flats.csv"
    frame.astype({SOLD: int}).to_csv(file, index=False)
    data = datasets.read_csv(file)

    def one_or_all(keys):
        return keys if len(keys) > 1 else keys[0]

    def indices(names):
        return one_or_all([NAMES.index(name) for name in names])

    return {
        "pandas": lambda names: frame[one_or_all(names)],
        "structured": lambda names: records[one_or_all(names)],
        "read_csv": lambda names: data.y if names == [SOLD] else data.X[:, indices(names)],
        "named": lambda names: datasets.named(TABLE[:, indices(names)].tolist(), *names),
        "plain": lambda names: TABLE[:, indices(names)],
    }


def words_of(frame):
    words = [mark.label for mark in frame.marks()] + [*map(str, frame.file_rows[:1])]
    for plot in frame.panels:
        words += [plot.title, plot.x.label, plot.y.label, *plot.y.ticks.values()]
    return "\n".join(words)


def test_every_demo_that_takes_columns_is_tried():
    advice = "COLUMNS, in the own_data.py of its lesson's tests, must list each such demo."
    takes = {name: inspect.signature(make).parameters for name, make in demos.catalog().items()}
    assert {name for name in takes if {"y", "values"} & {*takes[name]}} == set(CASES), advice


@pytest.mark.parametrize("name", CASES)
def test_named_data_give_the_same_numbers_under_their_names(name, pickers):
    arguments, expected = CASES[name]
    with without_widgets():
        frames = {
            form: demos.catalog()[name](*map(pick, arguments)).frame
            for form, pick in pickers.items()
        }
    plain = frames.pop("plain")
    for form, frame in frames.items():
        assert [text for text in expected if text not in words_of(frame)] == [], form
        assert frame.summary().splitlines()[1:3] == plain.summary().splitlines()[1:3], form


def test_each_name_is_on_its_own_axis():
    x, y = datasets.named([1, 2, 4], "a\nb"), pd.Series([1, 3, 2], name="z" * 99)
    plot = demos.least_squares_bowl(x, y).frame.panels[0]
    assert (plot.x.label, plot.y.label) == ("a b", "z" * 39 + "…")
    dates = pd.Series(pd.date_range("2020-01-01", periods=3), name="day")
    assert demos.line_by_hand(dates, y).frame.panels[0].x.label == "day, days since 1970"


def test_a_name_in_any_script_is_shown_without_a_warning():
    demo = demos.line_by_hand(datasets.named([1, 2, 4], r"距离 $\frac$"), [1, 3, 2])
    assert "image/png" in demo._repr_mimebundle_()[0]


def test_a_cross_table_names_only_its_own_axes():
    demo = demos.joint_against_product(pd.crosstab([0, 1], [1, 0], rownames=["a"], colnames=["b"]))
    assert {(plot.y.label, plot.x.label) for plot in demo.frame.panels[:2]} == {("X: a", "Y: b")}
    demo.set(table="Y = X")
    assert demo.frame.panels[0].x.label == "Y"


def test_the_classes_of_a_file_keep_their_words(tmp_path):
    file = tmp_path / "pets.csv"
    file.write_text("kg,pet\n3.5,cat\n20.5,dog\n4.5,cat\n4.1,dog\n", encoding="utf-8")
    data = datasets.read_csv(file)
    assert demos.sigmoid_losses(data.X, data.y).frame.panels[0].y.label == "P(pet = dog)"


@pytest.mark.parametrize(("dtype", "names"), [(None, ["b"]), (float, [])])
def test_a_column_of_genfromtxt_has_the_files_name_or_none(dtype, names):
    table = np.genfromtxt(["a,b", "1.5,2.5", "3.5,4.5"], dtype, delimiter=",", names=True)
    assert column_names(table["b"]) == names


def test_a_name_never_moves_to_other_numbers():
    X = datasets.named([[1.0, 2], [3, 4]], "a", "b")
    records = np.zeros(4, dtype=[("a", float), ("b", float)])
    kept = [X[:, ::-1], X[[True, False]], X[..., 1], X[:, 0][:, None], records[::-2]["b"]]
    assert list(map(column_names, kept)) == [["b", "a"], ["a", "b"], ["b"], ["a"], ["b"]]
    lost = [X[0], X[0, :], X.T, X[X > 1], X[[0, 1], [1, 0]], np.log(X), X[:, 0] * 2, X @ X]
    lost += [records.view(float), records["a"] + 1, pd.DataFrame(TABLE), pd.DataFrame(TABLE)[1]]
    assert list(map(column_names, lost)) == [[]] * len(lost)
    assert (type(X.mean()), repr(X[0:1])) == (np.float64, "array([[1., 2.]])")


@pytest.mark.parametrize(
    ("values", "names", "message"),
    [
        ([1, 2], ["a", "b"], "one name for each column"),
        ([[1, 2]], ["a"], "one name for each column"),
        ([[1, 2]], [["a", "b"]], "each name as text"),
        (np.ma.array([1, 2], mask=[0, 1]), ["a"], "masked"),
    ],
)
def test_names_that_do_not_fit_are_refused(values, names, message):
    with pytest.raises(ValueError, match=message):
        datasets.named(values, *names)

"""The two demos that take a CSV file."""

import base64
import io

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlreview_helpers import datasets, demos, validation
from tests.course import ask, mark, shown
from tests.maths.support import scikit_learn_classifier
from tests.maths.test_read_csv import as_pandas_would, passengers

pytestmark = pytest.mark.lesson(11, 14)
WINE = datasets.wine()


def wine_csv(labels=("red", "rosé", "white")):
    rows = [",".join([*map(str, x), labels[y]]) for x, y in zip(WINE.X, WINE.y, strict=True)]
    return "\n".join([",".join([*WINE.feature_names, "kind"]), *rows])


def pick(demo, text, name="wine.csv", *, lose=None, size=None):
    """Send a file as the page does, in pieces."""
    data = text.encode()
    for at in (starts := range(0, max(len(data), 1), 5000)):
        piece = {"at": at, "data": base64.b64encode(data[at : at + 5000]), "last": at == starts[-1]}
        if at != lose:
            ask(demo, "piece", name="file", file=name, size=size or len(data), **piece)
    return shown(demo)


def choose(demo, name, option):
    return ask(demo, "set", name=name, value=shown(demo).controls[name]["options"].index(option))


def assert_cleared(frame, words):
    assert words in frame.error
    assert not frame.marks() and not frame.readout
    assert all(plot.bare and not plot.title for plot in frame.panels)


@pytest.fixture(params=["choose_penalty", "judge_your_file"])
def either(request):
    demo = demos.catalog()[request.param]()
    yield demo
    demo.close()


def test_a_picked_file_and_a_named_one_agree(either, tmp_path):
    built_in = either.readout
    frame = pick(either, wine_csv())
    assert frame.file_words.startswith("wine.csv: 178 rows, 13 features")
    assert frame.file_rows[1][:4] == ["2", "red", "14.23", "1.71"]
    assert frame.readout != built_in
    (tmp_path / "w.csv").write_text(wine_csv(), encoding="utf-8")
    either.reset()
    either.set(file=tmp_path / "w.csv")
    assert either.readout == frame.readout


def test_a_spreadsheets_export_is_read_as_it_comes(either):
    clean = pick(either, wine_csv()).readout
    text = "Wines\n" + wine_csv().replace(",", ";").replace(".", ",")
    frame = pick(either, text, "export.csv")
    assert frame.readout == clean
    assert [frame.controls[name]["text"] for name in ("separator", "decimal", "skip")] == list(
        ";,1"
    )
    assert_cleared(choose(either, "separator", "|"), "the separator is not '|'")
    assert pick(either, wine_csv()).readout == clean


def test_problems_come_all_at_once_and_each_with_its_control(either):
    table = passengers()[["age", "fare", "survived", "name"]].astype({"fare": object})
    table.loc[5, "fare"] = "free"
    frame = pick(either, table.to_csv())
    assert [control for _, control in frame.file_problems] == ["target", "ignore"]
    assert_cleared(frame, "Row 7, column C (“fare”) holds “free”")
    assert frame.file_rows[1] == ["1", "", "age", "fare", "survived", "name"]
    assert len(choose(either, "target", "survived").file_problems) == 1
    frame = choose(either, "ignore", "fare")
    assert frame.readout and not frame.file_problems


def test_an_unclear_decimal_mark_leaves_both_options_open(either):
    frame = pick(either, "a;b\n" + "200.000;yes\n950;no\n" * 9)
    assert (frame.file_problems[0][1], frame.controls["decimal"]["index"]) == ("decimal", -1)
    assert choose(either, "decimal", ",").file_rows[1] == ["2", "yes", "200000"]


@pytest.mark.parametrize(
    ("saved", "options"),
    [
        ({"sep": "\t"}, {"separator": "\t", "encoding": "utf-8", "skip": 0, "header": True}),
        ({"sep": "\t", "encoding": "cp1252"}, {"separator": "tab", "encoding": "Windows-1252"}),
        ({"sep": ":", "encoding": "latin-1"}, {"separator": ":", "encoding": "latin-1"}),
    ],
)
def test_the_format_is_given_as_to_read_csv_or_as_the_control_names_it(
    either, saved, options, tmp_path
):
    table = pd.read_csv(io.StringIO(wine_csv()))
    table.to_csv(tmp_path / "w.csv", index=False, **saved)
    either.set(file=tmp_path / "w.csv", **options)
    assert all(shown(either).controls[name]["index"] >= 0 for name in options)
    assert either.readout == pick(either, wine_csv()).readout


def test_a_link_with_every_setting_spelled_out_opens(either):
    before = either.readout
    values = {"separator": ",", "decimal": ".", "skip": "0", "encoding": "UTF-8", "ignore": None}
    frame = ask(either, "load", values=values)
    assert frame.readout == before and "damaged" not in frame.caption


@pytest.mark.parametrize("make", [demos.choose_penalty, demos.judge_your_file])
def test_x_and_y_give_what_their_file_gives(make):
    table = passengers()
    from_file = make()
    pick(from_file, table.to_csv(index=False), "passengers.csv")
    account = choose(from_file, "target", "survived").file_words.partition(": ")[2]
    demo = make(X=table.drop(columns="survived"), y=table.survived)
    assert (demo.readout, shown(demo).file_words) == (from_file.readout, f"Your X and y: {account}")
    assert "“alive” (repeats the target)" in repr(demo)
    names = np.array(["red", "rosé", "white"])[WINE.y]
    assert make(X=WINE.X, y=list(names)).readout == pick(from_file, wine_csv()).readout
    with pytest.raises(ValueError, match="y is missing"):
        make(X=WINE.X)
    with pytest.raises(ValueError, match="one y for each row"):
        make(X=WINE.X, y=WINE.y[1:])


def test_a_file_with_text_and_gaps_scores_as_with_pandas_and_scikit_learn(tmp_path):
    table = passengers().drop(columns=["survived", "alive"])
    table.to_csv(path := tmp_path / "p.csv")
    X, y = (part.to_numpy() for part in as_pandas_would(table, "fare"))

    demo = demos.choose_penalty(file=path, target="fare")
    train, test = validation.train_test_split(len(y), rng=0)
    model = make_pipeline(StandardScaler(), Ridge(mark(demo, "1 SE rule").x[0]))
    predicted = model.fit(X[train], y[train]).predict(X[test])
    assert demo.readout["its test error"] == approx(metrics.mean_squared_error(y[test], predicted))

    demo, y = demos.judge_your_file(file=path, target="fare", positive="30 or more"), y >= 30
    train, test = validation.stratified_kfold(y, 4, rng=0)[0]
    model = make_pipeline(StandardScaler(), scikit_learn_classifier(1, tol=1e-9))
    p = model.fit(X[train], y[train]).predict_proba(X[test])[:, 1]
    assert demo.readout["AUC"] == approx(metrics.roc_auc_score(y[test], p))
    account = datasets.read_csv(path, "fare", positive="30 or more").credit
    assert shown(demo).file_words == account


def test_no_picture_outlives_its_file(either):
    typo = wine_csv().replace("14.23", "l4.23", 1)
    for options, text, words in [
        ({}, typo, "Row 2, column A (“alcohol”) holds “l4.23”"),
        ({}, "", "no rows"),
        ({"lose": 5000}, wine_csv(), "did not arrive whole"),
        ({"size": 10**9}, "", "the limit is 25 MB"),
        ({}, "a,b\n" + "1,yes\n2,no\n3,no\n4,no\n" * 3, "“yes” has 3"),
    ]:
        assert pick(either, wine_csv()).marks()
        assert_cleared(pick(either, text, **options), words)
        assert words in repr(either)
        assert_cleared(ask(either, "scene", index=0), words)
    pick(either, wine_csv())
    either.controls["file"].value = "absent.csv"
    assert_cleared(shown(either), "There is no file")


def test_choices_stay_for_a_corrected_file_and_end_with_another(either):
    pick(either, wine_csv())
    choose(either, "ignore", "hue")
    assert "12 features" in pick(either, wine_csv()).file_words
    assert "13 features" in pick(either, wine_csv(), "other.csv").file_words


def test_a_scene_keeps_the_file_and_after_a_reset_it_can_be_restored(either):
    pick(either, wine_csv())
    mine = choose(either, "ignore", "hue")
    frame = ask(either, "scene", index=1)
    assert frame.file_words == mine.file_words
    assert "on your own data" in frame.caption
    assert "the choice" not in frame.scenes
    frame = ask(either, "reset")
    assert frame.file_words.startswith("Built-in") and frame.restorable == "file"
    assert ask(either, "restore").readout == mine.readout


def test_the_file_stays_out_of_frames_widgets_and_links(either, tmp_path):
    frame = pick(either, wine_csv().replace("14.13", "14.1357"))
    assert "14.1357" not in either.view.frame["json"]
    assert "value" not in either.controls["file"].get_state()
    public = [name for name, one in frame.controls.items() if not one.get("private")]
    assert public in (["lam"], ["threshold"])

    (path := tmp_path / "unpicked.csv").write_text(wine_csv(), encoding="utf-8")
    assert "damaged" in ask(either, "load", values={"file": str(path)}).caption
    assert "only be picked" in ask(either, "set", name="file", value=str(path)).error
    assert either.controls["file"].value.name == "wine.csv"


def test_any_way_of_reading_gives_a_picture_or_a_plain_message(either, sweep):
    for name, control in shown(either).controls.items():
        for index in range(min(len(control.get("options", ())), sweep(4, quick=1))):
            either.reset()
            frame = ask(either, "set", name=name, value=index)
            assert bool(frame.marks()) != bool(frame.error)
            assert "Error" not in frame.error


def test_the_settings_for_reading_a_file_are_hidden_until_there_is_one(tmp_path):
    def hidden():
        return {name for name, control in demo.frame.controls.items() if "hidden_by" in control}

    demo = demos.choose_penalty()
    assert hidden() == {"separator", "decimal", "skip", "header", "encoding"}
    demo.set(separator=";")
    assert "separator" not in hidden()
    (tmp_path / "data.csv").write_text("x;y\n1;2\n")
    demo.set(file=tmp_path / "data.csv")
    assert not hidden()

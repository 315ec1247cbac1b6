"""The two demos that take a CSV file."""

import base64
import io

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlreview_helpers import datasets, demos, validation
from mlreview_helpers.demos import lesson14_your_own_data
from mlreview_helpers.demos._support import own_file
from mlreview_helpers.live.model import progress
from tests.course import ask, drag, mark, shown
from tests.maths.support import scikit_learn_classifier
from tests.maths.test_read_csv import as_pandas_would, passengers

scene = pytest.mark.scene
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
    assert (frame.file_problems[0][1], frame.controls["decimal"]["place"]) == ("decimal", -1)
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
    assert all(shown(either).controls[name]["place"] >= 0 for name in options)
    assert either.readout == pick(either, wine_csv()).readout


def test_a_format_that_is_given_before_a_file_holds_for_the_first():
    demo = demos.judge_your_file(separator=":")
    assert demo.readout["held-out rows"] == 143
    assert pick(demo, wine_csv().replace(",", ":")).readout["held-out rows"] == 45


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


def test_a_numeric_target_is_split_evenly_until_another_class_is_chosen():
    demo = demos.judge_your_file(X=WINE.X[:60], y=[3, 4, 5, 6, 7, 8] * 10)
    assert "“6 or more” (30 rows)" in shown(demo).file_words
    assert "“7 or more” (20 rows)" in choose(demo, "positive", "7 or more").file_words
    assert "“7” (10 rows)" in choose(demo, "positive", "7").file_words
    demo.set(positive=9)
    assert_cleared(shown(demo), "There is no class '9'")
    assert choose(demo, "positive", "8 or more").readout


def test_a_class_too_small_for_the_folds_is_left_out_and_named():
    frame = pick(demos.choose_penalty(), wine_csv().replace("white", "whit", 1))
    assert "177 rows" in frame.file_words and "“whit” (1 row)" in frame.file_words


def test_a_search_reports_its_progress(monkeypatch):
    monkeypatch.setattr(progress, "_listeners", [])
    progress.listen((heard := []).append)
    demos.choose_penalty().close()
    assert heard == [f"Fitted {count} of 85 models." for count in range(1, 86)]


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
        assert_cleared(ask(either, "scene", place=0), words)
    pick(either, wine_csv())
    either.controls["file"].value = "absent.csv"
    assert_cleared(shown(either), "There is no file")


def test_choices_stay_for_a_mended_file_and_end_with_another(either):
    pick(either, wine_csv())
    choose(either, "ignore", "hue")
    assert "12 features" in pick(either, wine_csv()).file_words
    assert "13 features" in pick(either, wine_csv(), "other.csv").file_words


def test_a_scene_keeps_the_file_and_after_a_reset_it_can_be_restored(either):
    pick(either, wine_csv())
    mine = choose(either, "ignore", "hue")
    frame = ask(either, "scene", place=1)
    assert frame.file_words == mine.file_words
    assert "on your own data" in frame.caption
    assert "the choice" not in frame.scenes
    frame = ask(either, "reset")
    assert frame.file_words.startswith("Built-in") and frame.restorable == "file"
    assert ask(either, "restore").readout == mine.readout


def test_the_file_stays_out_of_frames_widgets_and_links(either, tmp_path):
    frame = pick(either, wine_csv().replace("14.13", "14.1357"))
    assert "14.1357" not in either._view.frame["json"]
    assert "value" not in either.controls["file"].get_state()
    public = [name for name, one in frame.controls.items() if not one.get("private")]
    assert public in (["lam"], ["threshold"])

    (path := tmp_path / "unpicked.csv").write_text(wine_csv(), encoding="utf-8")
    assert "damaged" in ask(either, "load", values={"file": str(path)}).caption
    assert "only be picked" in ask(either, "set", name="file", value=str(path)).error
    assert either.controls["file"].value.name == "wine.csv"


def test_any_way_of_reading_gives_a_picture_or_a_plain_message(either):
    for name, control in shown(either).controls.items():
        for place in range(min(len(control.get("options", ())), 4)):
            either.reset()
            frame = ask(either, "set", name=name, value=place)
            assert bool(frame.marks()) != bool(frame.error)
            assert "Error" not in frame.error


def test_labels_are_cross_validated_as_in_scikit_learn():
    demo = demos.choose_penalty()
    readout = pick(demo, wine_csv()).readout
    train, test = validation.stratified_kfold(WINE.y, 4, rng=0)[0]
    X, y, curve = WINE.X[train], WINE.y[train], mark(demo, "validation ± 1 SE")

    def recipe(lam):
        return make_pipeline(
            StandardScaler(), scikit_learn_classifier(lam, tol=1e-9, max_iter=5000)
        )

    for lam, error in curve.xy[4::3]:
        scores = cross_val_score(recipe(lam), X, y, cv=validation.stratified_kfold(y, 5, rng=0))
        assert error == approx(1 - scores.mean())
    final = recipe(mark(demo, "1 SE rule").x[0]).fit(X, y)
    assert readout["its test error"] == approx(1 - final.score(WINE.X[test], WINE.y[test]))
    assert readout["baseline's test error"] == approx(np.mean(WINE.y[test] != 1))


def test_numbered_classes_are_said_to_be_read_as_numbers_and_can_be_changed():
    demo = demos.choose_penalty()
    named = pick(demo, wine_csv()).readout
    assert "only the values 1, 2, 3" in pick(demo, wine_csv("123")).file_words
    assert choose(demo, "holds", "labels").readout == named


def test_a_search_that_would_take_too_long_is_refused():
    rows = (",".join(["1"] * 99 + [f"c{n % 10}"]) for n in range(100))
    text = "\n".join([",".join(f"x{n}" for n in range(100)), *rows])
    assert_cleared(pick(demos.choose_penalty(), text), "would take too long")


def counts(demo):
    words = [one.options["words"] for one in shown(demo).marks(kind="text")]
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


@pytest.mark.parametrize("positive", range(3))
def test_the_matrix_and_the_area_are_scikit_learns(positive):
    demo = demos.judge_your_file(threshold=0.2)
    pick(demo, wine_csv())
    choose(demo, "positive", ("red", "rosé", "white")[positive])
    (train, test), y = validation.stratified_kfold(WINE.y, 4, rng=0)[0], WINE.y == positive
    model = make_pipeline(StandardScaler(), scikit_learn_classifier(1, tol=1e-9))
    p = model.fit(WINE.X[train], y[train]).predict_proba(WINE.X[test])[:, 1]
    expected = metrics.confusion_matrix(y[test], p >= 0.2).ravel()
    assert [counts(demo)[name] for name in ("TN", "FP", "FN", "TP")] == list(expected)
    assert demo.readout["AUC"] == approx(metrics.roc_auc_score(y[test], p))


def test_dragging_the_threshold_neither_reads_nor_fits(monkeypatch):
    demo = demos.judge_your_file()
    before = counts(demo)
    monkeypatch.setattr(lesson14_your_own_data, "fit_logistic", None)
    monkeypatch.setattr(own_file, "make_table", None)
    assert not drag(demo, "threshold", 0.9, 0).error
    assert counts(demo) != before


@scene("judge_your_file", "even odds")
def test_at_a_half_there_is_one_mistake_of_each_kind(demo):
    assert counts(demo) == {"TP": 52, "FN": 1, "FP": 1, "TN": 89}


@scene("judge_your_file", "low threshold")
def test_the_last_malignant_mass_costs_over_a_dozen_false_alarms(demo):
    assert counts(demo)["FN"] == 0
    curve = mark(demo, "ROC curve")
    assert 90 * curve.x[curve.y == 1].min() > 1 + 12


@scene("judge_your_file", "high threshold")
def test_a_high_threshold_gives_only_true_alarms_and_more_misses(demo):
    assert counts(demo)["FP"] == 0
    assert counts(demo)["FN"] > 1


def test_swapping_the_classes_keeps_the_accuracy_and_the_area():
    one, other = (demos.judge_your_file(positive=name).readout for name in ("malignant", "benign"))
    same = [name for name in one if one[name] == approx(other[name])]
    assert same == ["held-out rows", "accuracy", "AUC"]

"""Each kind of awkward input, through every function and demo that takes data."""

import datetime
import inspect
import pickle
from collections import Counter
from functools import cache, partial
from itertools import chain

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import sparse, stats

from mlreview_helpers import (
    bayes,
    demos,
    estimators,
    information,
    linear,
    logistic,
    losses,
    naive_bayes,
    optimizers,
    softmax,
    validation,
)
from mlreview_helpers.bayes import Beta, Dirichlet
from mlreview_helpers.information import kl_divergence, mutual_information, normalize
from mlreview_helpers.linear import fit_least_squares
from mlreview_helpers.validation import cross_validate, error_rate, mean_squared_error
from tests.course import shown
from tests.own_data import of_each_lesson

A = np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8])
B = np.array([2.0, 7, 1, 8, 2, 8, 1, 8, 2, 8, 4, 5])
Y = np.array([0.0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0])
P, TABLE = A / A.sum(), np.c_[A, B]


def readout(name, *data):
    return numbers_shown(getattr(demos, name)(*data))


def numbers_shown(demo):
    values = demo.readout.values()
    return np.hstack([value for value in values if not isinstance(value, str)] or [0])


def first_argument(make):
    return next(iter(inspect.signature(make).parameters))


READ_TABLES = [*chain(*of_each_lesson("READ_TABLES"))]
WITH_POINTS = [
    name
    for name, make in demos.catalog().items()
    if first_argument(make) in ("x", "X") and name not in READ_TABLES
]
TWO_FEATURES = [*chain(*of_each_lesson("TWO_FEATURES"))]

# Each returns what predicts from new features.
FITS = {
    "fit_least_squares": lambda X, y: fit_least_squares(X, y).predict,
    "fit_ridge": lambda X, y: linear.fit_ridge(X, y, 1).predict,
    "fit_lasso": lambda X, y: linear.fit_lasso(X, y, 0.1).predict,
    "fit_posterior": lambda X, y: linear.fit_posterior(X, y, 1).sample(2, 0).predict,
    "fit_logistic": lambda X, y: logistic.fit_logistic(X, y).predict_proba,
    "fit_softmax": lambda X, y: softmax.fit_softmax(X, y, 1).predict_proba,
    "logistic.Objective": lambda X, y: (J := logistic.Objective(X, y)).model(ramp(J)).logits,
    "softmax.Objective": lambda X, y: (J := softmax.Objective(X, y)).model(ramp(J)).logits,
}
PREDICTORS = {**FITS, "fit_standardizer": lambda X, _: linear.fit_standardizer(X).transform}


def ramp(objective):
    return np.arange(np.prod(objective.shape)).reshape(objective.shape)


# Each takes two arguments with a row for each example, here with a plain value of the first.
PAIRS = {
    **{name: (lambda X, y, fit=fit: fit(X, y)(X), TABLE) for name, fit in FITS.items()},
    **{
        name: (partial(readout, name), TABLE if name in TWO_FEATURES else A) for name in WITH_POINTS
    },
    "linear.Objective": (lambda X, y: linear.Objective(X, y).cost([1, 2, 3]), TABLE),
    "best_line": (lambda x, y: losses.best_line(x, y, losses.huber).predict(x), A),
    "cross_validate": (lambda X, y: cross_validate(fit_least_squares, X, y).errors, TABLE),
    "mean_squared_error": (mean_squared_error, A),
    "error_rate": (error_rate, A % 2),
    "one_standard_error_choice": (validation.one_standard_error_choice, A),
    "bias_variance": (lambda X, y: validation.bias_variance(X, y, 1).total, TABLE),
    "exact_bias_variance": (
        lambda X, y: validation.exact_bias_variance(X, [1, 2], y, 1).total,
        TABLE,
    ),
    "soft_threshold": (linear.soft_threshold, A),
}

# Each takes one argument, here with a plain value of it.
SINGLES = {
    **{f"{name}, first": (lambda x, f=f: f(x, Y), x) for name, (f, x) in PAIRS.items()},
    **{f"{name}, second": (partial(f, x), Y) for name, (f, x) in PAIRS.items()},
    **{f"{name}, new": (fit(TABLE, Y), TABLE) for name, fit in PREDICTORS.items()},
    **{
        function.__name__: (function, P)
        for function in (
            *(information.entropy, information.surprise, normalize),
            *(losses.squared, losses.absolute, losses.huber, losses.pinball),
            *(logistic.sigmoid, logistic.softplus, optimizers.stability_limit),
            *(softmax.softmax, softmax.log_softmax, softmax.logsumexp),
        )
    },
    **{
        name: (getattr(information, name), TABLE / TABLE.sum())
        for name in ("joint_entropy", "conditional_entropy", "mutual_information")
    },
    "cross_entropy": (partial(information.cross_entropy, B / B.sum()), P),
    "kl_divergence": (partial(kl_divergence, q=B / B.sum()), P),
    "Beta": (Beta(2, 3).pdf, P),
    "Dirichlet": (lambda alpha: Dirichlet(alpha).mean(), A),
    "Dirichlet.update": (lambda counts: Dirichlet(B).update(counts).mean(), A),
    "Dirichlet.pdf": (Dirichlet(B).pdf, P),
    "coin_log_likelihood": (lambda theta: bayes.coin_log_likelihood(theta, 1, 2), P),
    "best_constant": (lambda y: losses.best_constant(y, losses.absolute), A),
    "fit_standardizer": (lambda X: linear.fit_standardizer(X).scale, TABLE),
    "polynomial_features": (lambda x: linear.polynomial_features(x, 2), A),
    "legendre_features": (lambda x: linear.legendre_features(x, 2), A),
    "gaussian_log_density": (lambda r: linear.gaussian_log_density(r, 1), A),
    "stratified_kfold": (lambda y: validation.stratified_kfold(y, 2)[0][1], np.arange(12.0) % 2),
    "one_hot": (softmax.one_hot, A),
    "convergence_rate": (lambda rate: optimizers.convergence_rate(rate, 1), P),
    "minimize": (lambda w: optimizers.minimize(np.sin, w, optimizers.Momentum(1), 1).path, A),
    "joint_against_product": (lambda table: readout("joint_against_product", table)[:4], TABLE),
    "pixel_zoom": (partial(readout, "pixel_zoom"), TABLE),
}  # fmt: skip


@cache
def plain_result(name):
    """What an entry of PAIRS or SINGLES gives for its plain arrays."""
    if name in PAIRS:
        function, x = PAIRS[name]
        return function(x, Y)
    if name.endswith(("first", "second")):
        return plain_result(name.partition(",")[0])
    function, plain = SINGLES[name]
    return function(plain)


@pytest.fixture
def in_turn(request, sweep):
    """All the options, or with --quick a few. The next function of the table gets the next few."""

    def choose(options, *, quick):
        options = list(options)
        count = sweep(len(options), quick=quick)
        first = count * request.node.callspec.indices["name"]
        return [options[index % len(options)] for index in range(first, first + count)]

    return choose


def pandas(values, **options):
    return (pd.Series if values.ndim == 1 else pd.DataFrame)(values, **options)


def with_entry(values, entry):
    changed = values.astype(object)
    changed[2] = entry
    return changed


def with_gap(values):
    return with_entry(values, np.nan).astype(float)


def masked(values):
    return np.ma.array(values, mask=np.isnan(with_gap(values)))


HARMLESS = {
    "a list": np.ndarray.tolist,
    "objects": lambda values: values.astype(object),
    "nothing masked": np.ma.array,
    "pandas": pandas,
    "a filtered table": lambda values: pandas(values, index=range(5, 41, 3)),
    "named rows": lambda values: pandas(values, index=list("zyxwvutsrqpo")),
    "nullable": lambda values: pandas(values).astype("Float64"),
    "categorical": lambda values: pandas(values).astype("category"),
}
MISSING = r"\[2.*(NaN|nan|None|NA|NaT|masked|missing)"
HARMFUL = {
    "a mask": (masked, MISSING),
    "masked rows in a list": (lambda values: list(masked(values)), MISSING),
    "NaN": (with_gap, MISSING),
    "None": (lambda values: with_entry(values, None).tolist(), MISSING),
    "NA": (lambda values: pandas(with_gap(values)).astype("Float64"), MISSING),
    "a categorical's gap": (lambda values: pandas(with_gap(values)).astype("category"), MISSING),
    "an empty cell": (lambda values: with_entry(values, "").astype(str), MISSING),
    "NaT": (lambda values: np.full(values.shape, "NaT", "datetime64[D]"), r"\[0.*NaT"),
    "a word": (lambda values: with_entry(values, "n/a"), r"\[[02].*(n/a|all numbers)"),
    "complex": (lambda values: values + 1j, "real numbers"),
    "a Counter": (lambda values: Counter(values.ravel().tolist()), "is a Counter"),
    "sparse": (lambda values: sparse.csr_matrix(values), "toarray"),
    "nothing": (lambda values: values[:0], r"\(0,"),
}


def test_the_table_leaves_nothing_out():
    takes_no_data = {"kfold", "train_test_split", "minibatches"}
    modules = bayes, information, linear, logistic, losses, optimizers, softmax, validation
    public = {name for module in modules for name in module.__all__ if name.islower()}
    assert public - {name.partition(",")[0] for name in SINGLES} == takes_no_data
    assert len(WITH_POINTS) == 15


@pytest.mark.parametrize("name", SINGLES)
def test_the_container_does_not_matter(name, in_turn):
    function, plain = SINGLES[name]
    for kind, hold in in_turn(HARMLESS.items(), quick=1):
        assert_allclose(function(hold(plain)), plain_result(name), atol=1e-9, err_msg=kind)


@pytest.mark.parametrize("name", SINGLES)
def test_what_is_no_number_is_refused_with_its_cause(name, in_turn):
    function, plain = SINGLES[name]
    for spoil, cause in in_turn(HARMFUL.values(), quick=3):
        with pytest.raises(ValueError, match=cause):
            function(spoil(plain))


@pytest.mark.parametrize("name", PAIRS)
def test_rows_are_never_paired_against_their_index(name, in_turn):
    function, x = PAIRS[name]
    rows = np.arange(12)[::-1] * 2
    for index in in_turn([rows, None], quick=1):
        result = function(pandas(x, index=index), pandas(Y, index=rows))
        assert_allclose(result, plain_result(name), atol=1e-9)
    with pytest.raises(ValueError, match="same rows in different orders"):
        function(pandas(x), pandas(Y).sort_values())
    with pytest.raises(ValueError, match="different rows"):
        function(pandas(x, index=rows), pandas(Y, index=rows + 1))


@pytest.mark.parametrize("name", [name for name in PAIRS if name != "soft_threshold"])
def test_a_column_is_as_good_as_a_flat_list(name, in_turn):
    function, x = PAIRS[name]
    pairs = (x, Y[:, None]), (x.reshape(12, -1), Y), (x, pd.DataFrame({"y": Y}))
    for pair in in_turn(pairs, quick=1):
        assert_allclose(function(*pair), plain_result(name), atol=1e-9)


@pytest.mark.parametrize("name", PREDICTORS)
def test_columns_go_by_name(name):
    table = pd.DataFrame({"a": A, "b": B})
    predict = PREDICTORS[name](table, Y)
    assert_allclose(predict(table[["b", "a"]]), predict(TABLE))
    for wrong in (table.rename(columns={"b": "c"}), table[["a", "a"]], table.assign(c=1)):
        with pytest.raises(ValueError, match=r"has the columns .* it needs \['a', 'b'\]"):
            predict(wrong)


DATES = np.datetime64("2024-01-01") + A.astype(int)
DATE_FORMS = [
    DATES.astype("datetime64[s]"),
    DATES.astype("datetime64[ns]"),
    DATES.tolist(),
    pd.Series(DATES),
    pd.DatetimeIndex(DATES).tz_localize("UTC").tz_convert("Asia/Tokyo"),
    [datetime.datetime(2024, 1, 1 + int(day), tzinfo=datetime.UTC) for day in A],
]


@pytest.mark.parametrize("name", PREDICTORS)
def test_dates_are_days_in_any_unit(name, in_turn):
    fit = PREDICTORS[name]
    expected, predict = fit(19723 + A, Y)(19723 + A), fit(DATES, Y)
    for form in in_turn(DATE_FORMS, quick=2):
        assert_allclose(predict(form), expected, atol=1e-9)
        assert_allclose(fit(form, Y)(DATES), expected, atol=1e-9)
    table = pd.DataFrame({"day": DATES, "b": B, "wait": pd.to_timedelta(24 * A * B, "h")})
    plain = np.c_[19723 + A, B, A * B]
    assert_allclose(fit(table, Y)(table.iloc[:, ::-1]), fit(plain, Y)(plain), atol=1e-9)
    with pytest.raises(ValueError, match="numbers in column 0, where the fit had dates"):
        predict([2025])
    with pytest.raises(ValueError, match="mixes dates and numbers"):
        fit([*DATES[1:].tolist(), 7], Y)


@pytest.mark.parametrize(
    "name", [name for name in SINGLES if not name.endswith(("first", "new", "fit_standardizer"))]
)
def test_dates_are_refused_where_they_are_no_features(name):
    function, plain = SINGLES[name]
    with pytest.raises(ValueError, match="dates or durations"):
        function(np.full(plain.shape, DATES[0]))


@pytest.mark.parametrize("name", [*WITH_POINTS, "cross_validate", "best_line"])
def test_dates_serve_as_x(name):
    function, x = PAIRS[name]
    given = pd.DataFrame({"day": DATES, "b": B}) if x.ndim == 2 else pd.Series(DATES)
    demo = getattr(demos, name)(given, Y) if name in WITH_POINTS else None
    result = numbers_shown(demo) if demo else function(given, Y)
    assert_allclose(result, function(x + [19723, 0][: x.ndim], Y), atol=1e-9)
    if demo and first_argument(getattr(demos, name)) == "x":
        label = shown(demo).panels[0].x.label
        assert label.endswith("days since 1970") or name == "minibatch_sampling"


def test_a_bad_cell_is_named_by_row_and_column():
    with pytest.raises(ValueError, match=r"\(row 1, column 'town'\) is 'Ely'.*one_hot"):
        fit_least_squares(pd.DataFrame({"a": [1, 2], "town": ["3", "Ely"]}), [1, 2])
    with pytest.raises(ValueError, match=r"\(row 0, column 'b'\) is NaN"):
        fit_least_squares(pd.DataFrame({"a": [1, 2], "b": [None, 1.0]}), [1, 2])


@pytest.mark.parametrize("value", [np.ma.masked, np.timedelta64(3), np.array(DATE_FORMS[1][0])])
def test_one_number_is_not_a_mask_or_a_time(value):
    with pytest.raises(ValueError, match="heads must be one finite number"):
        Beta(1, 1).update(value, 1)


def counts(rolls, **options):
    return pd.Series(list(rolls)).value_counts(**options)


@pytest.mark.parametrize("share", [partial(counts, normalize=True), lambda s: normalize(counts(s))])
@pytest.mark.parametrize(
    ("p", "q", "bits"),
    [
        ("aaab", "abbb", np.log2(3) / 2),
        ("aaab", "bbbc", np.inf),
        ("ab", "ccab", 1),
        ("a", "bbba", 2),
        ([0, 0, 0, 1], [1, 1, 1, 2], np.inf),
        ([0, 0, 0, 1], [0, 1, 1, 1], np.log2(3) / 2),
        ([0, 1], [0, 0, 1, 2], 0.5),
        ([True, True, True, False], [False, False, False, True], np.log2(3) / 2),
    ],
)
def test_outcomes_go_by_name(share, p, q, bits):
    assert kl_divergence(share(p), share(q)) == approx(bits)


def test_tables_of_outcomes_go_by_name():
    table = pd.DataFrame([[1, 2], [3, 4]], index=["u", "v"], columns=["a", "b"]) / 10
    assert kl_divergence(table, table.iloc[::-1, ::-1]) == approx(0)
    assert mean_squared_error(table, table[["b", "a"]]) == 0


def test_normalize_keeps_the_labels_of_a_series_or_a_table():
    given = pd.Series({"a": 1, "b": 3})
    p, q = normalize(given), pd.Series({"b": 0.75, "a": 0.25})
    pd.testing.assert_series_equal(p, given / 4)
    assert given.tolist() == [1, 3]
    for same in (p.copy(), p * 1, p[::-1], pickle.loads(pickle.dumps(p))):
        assert kl_divergence(same, q) == approx(0)
    table = pd.crosstab(A, B)
    pd.testing.assert_frame_equal(normalize(table), table / 12)
    assert type(normalize([1, 3])) is np.ndarray


@pytest.mark.parametrize(
    "function",
    [
        information.kl_terms,
        linear.soft_threshold,
        linear.gaussian_log_density,
        optimizers.stability_limit,
        optimizers.convergence_rate,
        lambda mean, variance: estimators.gaussian_log_likelihood(mean, variance, [1]),
        lambda count, total: naive_bayes.smoothed_share(count / 10, total),
        lambda count, alpha: naive_bayes.smoothed_share(count, 1, alpha),
    ],
)
def test_entries_are_never_paired_against_their_labels(function):
    table = pd.DataFrame([[0.1, 0.2], [0.3, 0.4]], index=["u", "v"], columns=["a", "b"])
    assert_allclose(function(table, table), function(table.to_numpy(), table.to_numpy()))
    for pair in ((table.a, table.a[::-1]), (table, table[::-1]), (table, table[["b", "a"]])):
        with pytest.raises(ValueError, match="in different orders"):
            function(*pair)


def test_a_naive_bayes_model_from_labelled_tables_goes_by_their_labels():
    theta = pd.DataFrame([[0.1, 0.6], [0.8, 0.3]], index=["ham", "spam"], columns=["win", "hi"])
    model = naive_bayes.NaiveBayesModel(["ham", "spam"], [0.5, 0.5], theta)
    assert model.predict(pd.DataFrame({"hi": [0], "win": [1]})) == ["spam"]
    with pytest.raises(ValueError, match="theta lists the classes in the order"):
        naive_bayes.NaiveBayesModel(["spam", "ham"], [0.5, 0.5], theta)


def test_a_dies_faces_go_by_name():
    rolls = counts([3, 3, 3, 1, 1, 2])
    assert Dirichlet([1, 1, 1]).update(rolls.sort_index()) == Dirichlet([3, 2, 4])
    named = Dirichlet(pd.Series(1, index=[1, 2, 3])).update(rolls).update(counts([2]))
    assert named == Dirichlet([3, 3, 4])
    point = pd.Series({3: 0.5, 1: 0.3, 2: 0.2})
    assert named.pdf(point) == approx(stats.dirichlet.pdf([0.3, 0.2, 0.5], [3, 3, 4]))
    with pytest.raises(ValueError, match=r"not among \(1, 2, 3\)"):
        named.update(counts([4]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Dirichlet([1, 1, 1]).update(counts([3, 3, 3, 1, 1, 2])), r"counts\.sort_index"),
        (lambda: Dirichlet(counts("bba")).update([1, 0]), r"alpha\.sort_index"),
        (lambda: kl_divergence([0.25, 0.75], normalize(counts("abbb"))), r"q\.sort_index"),
        (lambda: kl_divergence(*(counts(s, normalize=True) for s in ("01", [0, 1]))), "alike"),
        (lambda: error_rate([0, 1, 1], ["0", "1", "1"]), "both text, or both numbers"),
        (lambda: error_rate(["True"], [True]), "both text, or both numbers"),
        (lambda: error_rate([0, 1, 1], [0.1, 0.9, 0.8]), "prediction holds 0.1"),
        (lambda: error_rate([0.1, 0.9, 0.8], [0, 1, 1]), "y holds 0.1"),
        (lambda: softmax.one_hot(["0", "1"], 2), "must occur once"),
        (lambda: fit_least_squares(np.arange(3).astype("m8[M]"), [1, 2, 3]), "differ in length"),
        (lambda: fit_least_squares(1_700_000_000_000_000_000 + np.arange(12), Y), "13th digit"),
        (lambda: fit_least_squares(1e200 * A, Y), "larger unit"),
    ],
)
def test_what_could_be_misread_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_labels_that_are_plainly_equal():
    assert error_rate(np.array([b"a", b"b"]), ["a", "a"]) == 0.5
    assert error_rate([True, False], [1.0, 1.0]) == error_rate([0.5, 1.5], [0.5, 0.5]) == 0.5


@pytest.mark.parametrize("word", ["All", "Total", "Gesamt"])
@pytest.mark.parametrize("values", [[0, 0, 1, 1], list("aabb")])
def test_margins_are_refused(word, values):
    s = pd.Series(values)
    table = pd.crosstab(s, s, margins=True, margins_name=word)
    for use in (normalize, demos.joint_against_product, lambda t: mutual_information(t / 16)):
        with pytest.raises(ValueError, match=f"'{word}' that is the total"):
            use(table)
    assert mutual_information(normalize(table.iloc[:-1, :-1])) == approx(1)


def test_one_margin_is_refused_and_a_lookalike_is_not():
    table = pd.DataFrame({"a": [1, 2], "b": [3, 1]})
    with pytest.raises(ValueError, match="column 'total'"):
        normalize(table.assign(total=[4, 3]))
    table.loc["Total"] = table.sum()
    for use in (normalize, linear.fit_standardizer, lambda t: Dirichlet(t.a)):
        with pytest.raises(ValueError, match="row 'Total'"):
            use(table)
    assert mutual_information(np.outer([1, 1, 2], [1, 1, 2]) / 16) == 0
    assert normalize(pd.Series({"None": 1, "Some": 2, "All": 1}))["All"] == 0.25


@pytest.mark.parametrize(
    "labels",
    ["all some none", "All Some None", "total partial none", "sum product ratio", "σ μ ν"],
)
def test_an_outcome_with_half_of_the_probability_is_no_total(labels):
    tallies = pd.Series([5, 3, 2], labels.split())
    for p in (tallies / 10, tallies[::-1] / 10, normalize(tallies)):
        assert information.entropy(p) == approx(1.485, abs=1e-3)
    joint = pd.DataFrame(np.outer(tallies, tallies) / 100, tallies.index, tallies.index)
    assert mutual_information(joint) == approx(0)


@pytest.mark.parametrize("word", ["All", "Total", "sum", "Σ"])
def test_a_total_at_the_end_of_counts_is_refused(word):
    with pytest.raises(ValueError, match="total of the others"):
        normalize(pd.Series({"none": 2, "mild": 3, word: 5}))


def test_the_correlation_of_a_table_uses_its_labels():
    demo = demos.joint_against_product(pd.crosstab(A, B))
    assert demo.readout["correlation"] == approx(np.corrcoef(A, B)[0, 1])


def test_a_loss_never_compares_every_target_with_every_prediction():
    x, twice = np.arange(10.0), lambda X, y: lambda Z: 2 * Z
    assert cross_validate(twice, x, 2 * x, loss=lambda y, p: losses.absolute(y - p)).mean == 0
    with pytest.raises(ValueError, match="a flat array met a column"):
        cross_validate(twice, x, 2 * x, loss=lambda y, p: abs(y[:, None] - p))
    with pytest.raises(ValueError, match=r"prediction for 2 rows has shape \(1, 2\)"):
        cross_validate(lambda X, y: np.transpose, x, x, loss=lambda y, p: abs(y - p))


def test_sorted_rows_are_shuffled_unless_rng_is_none():
    problem = lambda X, y: softmax.fit_softmax(X, y, 1), np.arange(30), np.repeat([0, 1, 2], 10)
    assert cross_validate(*problem, 3, error_rate).mean == approx(0.1)
    assert cross_validate(*problem, 3, error_rate, rng=None).mean == 1
    assert cross_validate(*problem, validation.kfold(30, 3), error_rate).mean == 1
    x = np.linspace(0, 1, 50)
    in_order, shuffled = (
        cross_validate(linear.fit_least_squares, x, x**2, **rng).mean for rng in ({"rng": None}, {})
    )
    assert in_order > 2 * shuffled


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_value_on_an_edge_is_on_it_in_any_precision(dtype):
    for edge in np.arange(1, 10) / 10:
        for value, limit in ((dtype(edge), edge), (edge, dtype(edge))):
            assert linear.soft_threshold([value, -value], limit).tolist() == [0, 0]
            assert np.isfinite(estimators.uniform_log_likelihood(limit, [value]))
        means, spreads = np.array([[round(edge + 0.1, 1), edge], [0.1, 0.1]], dtype)
        assert validation.one_standard_error_choice(means, spreads) == 0


def test_a_demo_takes_float32_as_the_number_that_it_prints():
    for hold in (np.float32, np.float64):
        uniform = demos.fit_a_family(hold([0.05, 0.1]), family="uniform", theta=0.1)
        assert uniform.readout["your ℓ"] == approx(2 * np.log(10))
    points = [[0.7, 1], [0.1, 1], [0.05, 0]]
    for given, threshold in ((np.float32(points), 0.7), (points, np.float32(0.1))):
        expected = demos.roc_by_hand(points=points, threshold=round(float(threshold), 1))
        assert demos.roc_by_hand(points=given, threshold=threshold).readout == expected.readout

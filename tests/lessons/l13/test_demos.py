import io

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import special, stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB

from mlreview_helpers import demos
from mlreview_helpers.lessons.l13_naive_bayes.tokenizer import MAX_CHARACTERS, read_messages
from tests.course import drag, mark, marks, plot, type_in

pytestmark = pytest.mark.filterwarnings("error")
scene = pytest.mark.scene
GROUPS = ("ill, missed", "ill, positive", "well, positive")


def head_count(demo):
    """The dots of each group. The last are the unlabelled dots that no other dot covers."""
    *groups, well = ({*map(tuple, mark(demo, label, kind="points").xy)} for label in (*GROUPS, ""))
    return [*map(len, groups), len(well.difference(*groups))]


@scene("thousand_people", "a rare disease")
def test_two_positives_in_thirteen_are_ill(demo):
    assert head_count(demo) == [1, 9, 50, 940]
    assert demo.readout["P(ill | positive)"] == approx(2 / 13)
    assert demo.readout["P(ill | negative)"] == approx(10 / 9415)


@scene("thousand_people", "never misses")
def test_catching_every_case_adds_one_person(demo):
    assert head_count(demo) == [0, 10, 50, 940]
    assert demo.readout["P(ill | positive)"] == approx(0.17, abs=0.005)


@scene("thousand_people", "fewer false alarms")
def test_fewer_false_alarms_help_far_more(demo):
    assert demo.readout["P(ill | positive)"] == approx(0.65, abs=0.005)


@scene("thousand_people", "a common disease")
def test_the_same_test_means_more_for_a_common_disease(demo):
    assert head_count(demo) == [20, 180, 40, 760]
    assert demo.readout["P(ill | positive)"] == approx(0.82, abs=0.005)


@scene("thousand_people", "a useless test")
def test_a_test_that_flags_everyone_alike_leaves_the_prior(demo):
    assert mark(demo, "posterior").y == approx(mark(demo, "prior").y)
    assert demo.readout["P(ill | positive)"] == approx(0.01)


def test_the_prevalence_and_the_false_alarms_are_dragged():
    demo = demos.thousand_people()
    assert drag(demo, "prevalence", 0.05, 0).readout["P(ill | positive)"] == approx(0.5, abs=0.02)
    drag(demo, "false alarms", 9.6, 0)
    assert head_count(demo) == [5, 45, 190, 760]


def test_a_result_that_nobody_gets_has_no_posterior():
    never, always = (demos.thousand_people(sensitivity=p, false_alarms=p) for p in (0, 1))
    assert never.readout["P(ill | positive)"] == "nobody is positive"
    assert always.readout["P(ill | negative)"] == "nobody is negative"


def test_other_names_replace_every_word_about_illness():
    demo = demos.thousand_people(names=("welds", "cracked", "sound"))
    assert demo.readout["P(cracked | positive)"] == approx(2 / 13)
    assert len(mark(demo, "sound, positive").xy) == 50
    assert not demo.scenes


@pytest.mark.parametrize("make", [demos.thousand_people, demos.spam_filter])
@pytest.mark.parametrize("names", ["ab", ["a"], ["a", "a"], ["a", ""], [1, 2, 3], 7], ids=repr)
def test_unusable_names_are_refused(make, names):
    with pytest.raises(ValueError, match=r"names must be a list of \d different words"):
        make(names=names)


def shaded(demo, label):
    x, y = mark(demo, label).xy.reshape(-1, 2).T
    return abs(np.trapezoid(y, x))


@scene("two_gaussians", "evenly matched")
def test_matched_classes_meet_midway_under_a_sigmoid(demo):
    x, posterior = mark(demo, role="posterior").xy.T
    assert posterior == approx(special.expit(2 * (x - 1)))
    assert demo.readout["boundary"] == approx(1)
    assert demo.readout["Bayes error"] == demo.readout["error rate"] == approx(stats.norm.sf(1))


@scene("two_gaussians", "a rare class")
def test_the_boundary_passes_the_rare_class_s_mean(demo):
    assert demo.readout["boundary"] == approx(1 + np.log(9) / 2)
    assert demo.readout["boundary"] > demo.controls["mean1"].value


@scene("two_gaussians", "costly misses")
def test_costly_misses_buy_more_errors_at_a_lower_cost(demo):
    alarms, misses = shaded(demo, "false alarms"), shaded(demo, "misses")
    assert demo.readout["threshold"] == approx(0.1)
    assert demo.readout["error rate"] == approx(alarms + misses, abs=1e-3)
    assert demo.readout["error rate"] > demo.readout["Bayes error"]
    assert demo.readout["mean cost"] == approx(alarms + 9 * misses, abs=2e-3)
    assert demo.readout["mean cost"] < (1 + 9) / 2 * stats.norm.sf(1)


@scene("two_gaussians", "unequal spreads")
def test_the_wider_class_wins_on_both_sides(demo):
    assert demo.readout["boundary"] == approx(np.sort(np.roots([3, 4, -4 - 8 * np.log(2)])))
    assert mark(demo, role="posterior").y[[0, -1]].min() > 0.99
    area = shaded(demo, "false alarms") + shaded(demo, "misses")
    assert demo.readout["Bayes error"] == approx(area, abs=1e-3)


def test_a_peak_and_the_threshold_follow_the_hand():
    demo = demos.two_gaussians()
    drag(demo, "class 1's peak", 3, 0.5 * stats.norm.pdf(0, scale=2))
    assert [demo.controls[name].value for name in ("mean1", "sd1")] == [3, 2]
    assert drag(demo, "threshold", 0, 0.2).readout["threshold"] == approx(0.2)


def test_without_a_boundary_the_winner_is_named():
    assert demos.two_gaussians(mean1=0, prior=0.3).readout["boundary"] == "none: always class 0"
    assert demos.two_gaussians(mean1=0, prior=0.7).readout["boundary"] == "none: always class 1"


def test_the_axes_follow_typed_classes():
    demo = demos.two_gaussians(mean0=165, mean1=178, sd0=7, sd1=7)
    low, high = plot(demo, "prior × density").x.limits
    assert low < 165 - 21 and high > 178 + 21
    assert demo.readout["boundary"] == approx(171.5)


def votes(demo):
    names = plot(demo, "log-odds of spam").y.ticks
    return {names[text.xy[0, 1]]: text.options["words"] for text in marks(demo, kind="text")}


@scene("spam_filter", "no smoothing")
def test_one_unseen_word_rules_spam_out(demo):
    assert demo.readout["P(spam)"] == 0
    assert votes(demo) == {"prior": "−0.41", "“meeting”": "−∞", "“prize”": "+1.50", "sum": "−∞"}


@scene("spam_filter", "add one")
def test_add_one_gives_the_lesson_s_value(demo):
    assert demo.readout["spam, other"] == "4, 6"
    assert demo.readout["P(spam)"] == approx(0.321608, abs=5e-7)


@scene("spam_filter", "a missing word")
def test_a_missing_word_votes(demo):
    assert demo.readout["P(spam)"] == approx(0.80, abs=0.005)
    assert votes(demo)["no “meeting”"] == "+0.80"
    assert demo.readout["words ignored"] == "your"
    assert type_in(demo, "vocabulary", "prize").readout["P(spam)"] == approx(0.64)


@scene("spam_filter", "counted twice")
def test_two_words_that_always_come_together_both_vote(demo):
    lines = "\n".join(demo.controls[name].value for name in ("spam", "other")).splitlines()
    assert all(("cash" in line) == ("prize" in line) for line in lines)
    assert demo.readout["P(spam)"] == approx(0.83, abs=0.005)
    assert type_in(demo, "vocabulary", "cash").readout["P(spam)"] == approx(0.64)


@scene("spam_filter", "every word")
def test_with_every_word_the_filter_is_scikit_learn_s(demo):
    spam, other = (demo.controls[name].value.splitlines() for name in ("spam", "other"))
    reader = CountVectorizer(token_pattern=r"\w+")
    X, new = reader.fit_transform(spam + other), reader.transform(["Prize meeting"])
    assert demo.readout["words in use"] == X.shape[1]
    model = BernoulliNB().fit(X, np.repeat([1, 0], [4, 6]))
    assert demo.readout["P(spam)"] == approx(model.predict_proba(new)[0, 1])
    *parts, total = (float(words.replace("−", "-")) for words in votes(demo).values())
    assert sum(parts) == approx(total, abs=0.035)


def test_alpha_is_dragged_along_the_curve_and_leaves_only_the_prior():
    demo = demos.spam_filter()
    chance = drag(demo, "smoothing α", 2, 0).readout["P(spam)"]
    assert chance == approx(np.interp(2, *mark(demo, "posterior").xy.T), abs=1e-4)
    assert type_in(demo, "alpha", "1e6").readout["P(spam)"] == approx(0.4, abs=1e-5)


def test_an_undefined_chance_is_said_to_be_so():
    demo = demos.spam_filter(["win"], ["hello"], message="win hello", alpha=0)
    assert demo.readout["P(spam)"] == "0/0: both ruled out"
    assert votes(demo)["sum"] == "0/0"
    assert type_in(demo, "spam", "").readout["P(spam)"] == "needs both kinds"


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        ("Win, WIN; win!", [("win",)]),
        ("\ufeffone\r\n\r\n,,,\r\ntwo\rthree\n", [("one",), ("two",), ("three",)]),
        ("007 7 1e5 NaN 1,000.50 a,b.", [("007", "7", "1e5", "nan", "1,000.50", "a", "b")]),
        ("Don’t 'quote' don't", [("don't", "quote")]),
        ("café cafe\u0301 cafe Straße STRASSE", [("café", "cafe", "strasse")]),
        ("pri\u00adze\u00a0ｐｒｉｚｅ\u200bnow\tnow", [("prize", "now")]),
        ("Приз नमस्ते 奖品", [("приз", "नमस्ते", "奖品")]),
        ("$5 ❤\ufe0f❤ <b>x</b>", [("$", "5", "❤", "b", "x")]),
    ],
)
def test_how_messages_are_read(text, messages):
    assert read_messages("spam", text) == messages


@pytest.mark.parametrize(
    "spam",
    [
        "win now\n007",
        ["win\nnow", "007"],
        pd.Series(["win now", "007"]),
        io.StringIO("win now\n007"),
    ],
)
def test_own_messages_replace_the_lesson_s_vocabulary(spam):
    demo = demos.spam_filter(spam, ["7"], message="007 unheard")
    assert (demo.readout["spam, other"], demo.readout["words in use"]) == ("2, 1", 4)
    assert demo.readout["words ignored"] == "unheard"
    top, bottom = 2 * (1 / 2) ** 3 * 3 / 4, (2 / 3) ** 2 * (1 / 3) ** 2
    assert demo.readout["P(spam)"] == approx(top / (top + bottom))


@pytest.mark.parametrize(
    ("spam", "message"),
    [
        (["win", float("nan")], "spam has nan as item 2"),
        (pd.DataFrame({"text": ["win"]}), "Pass text in quotes"),
        (b"win", "Pass text in quotes"),
        ("win\ncaf\ufffd", "Line 2 of spam has an unreadable character"),
        ("w\0i\0n\0", "Line 1 of spam has an unreadable character"),
        ("\x1b[31mwin\x1b[0m", "Line 1 of spam has an unreadable character"),
        ("a" * (MAX_CHARACTERS + 1), "spam is too long: each box takes at most 50,000"),
        (iter(lambda: "endless", None), "spam is too long"),
    ],
    ids=range(8),
)
def test_messages_that_cannot_be_read_are_refused(spam, message):
    with pytest.raises(ValueError, match=message):
        demos.spam_filter(spam)


def test_full_boxes_of_distinct_words_do_not_underflow():
    spam, other = ("\n".join(f"{letter}{n:05}" for n in range(7142)) for letter in "so")
    demo = demos.spam_filter(spam, other, message="s00001")
    assert demo.readout["P(spam)"] == approx(2 / 3, abs=1e-3)

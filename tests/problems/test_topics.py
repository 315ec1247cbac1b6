"""Which kinds a cell offers."""

import re
import subprocess
import sys
from collections import Counter

import pytest

from mlreview_helpers import practice
from mlreview_helpers._problems.diagnostic import diagnostic_kinds
from mlreview_helpers.practice import CATALOG
from tests.course import LESSONS, ROOT
from tests.problems.calls import KINDS, TOPICS, ask


def test_there_are_enough_kinds_of_every_form_and_on_every_lesson():
    assert [path.stem for path in LESSONS[1:]] == list(TOPICS)
    assert [kind.lesson for kind in diagnostic_kinds(CATALOG.select())] == list(TOPICS)
    minutes = sum(kind.minutes for kind in diagnostic_kinds(CATALOG.select()))
    assert len(TOPICS) - 1 <= minutes <= len(TOPICS) + 3
    assert len(KINDS) == len(CATALOG.select(())), "two kinds have one name"
    counts = Counter(kind.form for kind in KINDS.values())
    fewest = {"number": 60, "choice": 10, "plot": 10, "derivation": 30, "claim": 14 * 15}
    fewest |= {"proof": 12, "challenge": 25, "explain": 40}
    assert counts.keys() == fewest.keys()
    assert all(counts[form] >= fewest[form] for form in fewest), counts
    assert {kind.lesson for kind in KINDS.values() if kind.form == "claim"} == set(TOPICS)


@pytest.mark.parametrize(
    "topics",
    [
        [3, 4],
        ["03,04"],
        [range(3, 5)],
        ["3-4"],
        ["3 – 4"],
        ["3 4"],
        ["MAP", "dirichlet"],
        ["03_mle_vs_map; lesson 4"],
    ],
)
def test_topics_as_people_name_them(topics):
    assert {kind.lesson[:2] for kind in CATALOG.select(topics)} == {"03", "04"}


@pytest.mark.parametrize("topic", [0, 99, "4-3", "3.5", "kernels", "3-"])
def test_an_unknown_topic_lists_the_lessons(topic):
    with pytest.raises(ValueError, match=r"(?s)There is no topic.*07 · Softmax"):
        practice.problems(topic)


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ([9], "ridge|Ridge Regression|L2|l1|regularisation|Regularizers|LASSO|ridge and lasso"),
        (
            [8],
            "Gradient-Descent|SGD|optimisers|optimizer|mini-batches|Newton’s method",
        ),
        ([14], "ROC|roc curves|precision/recall|F1|confusion matrices|classifiers|type I error"),
        ([10], "overfitting|over-fitting|bias–variance tradeoff|bias variance|generalisation"),
        ([2], "cross entropy|cross-entropy|crossentropy|KL-divergence|entropies"),
        ([1], "k-NN|nearest neighbors|nearest neighbour|loss functions|0-1 loss"),
        ([13], "naïve Bayes|bayes|LDA"),
        ([11], "cross validation|cross|k fold"),
        ([3], "MAP|mle|Bayes theorem|priors"),
        ([5, 6], "regression|5 and 6|lessons 5 to 6|5—6|OLS vs sigmoid"),
        ([9], "L1/L2|ridge regularization|regularised regression"),
        ([3, 9, 14], "3, ridge, and ROC|roc; L2\n3"),
    ],
)
def test_the_words_that_students_use(numbers, words):
    found = {w: [lesson.number for lesson in CATALOG.lessons_of([w])] for w in words.split("|")}
    assert found == dict.fromkeys(found, numbers)


def test_each_topic_word_names_its_lesson_and_each_word_of_a_title_only_titles():
    for lesson in CATALOG.examinable:
        assert lesson.topic_words
        assert [
            word for word in lesson.topic_words if lesson not in CATALOG.lessons_of([word])
        ] == []
    words_of = {stem: re.findall("[a-z]+", f"{stem} {TOPICS[stem]}".lower()) for stem in TOPICS}
    for word in {word for words in words_of.values() for word in words}:
        stems = [stem for stem in TOPICS if word in words_of[stem]]
        assert [lesson.stem for lesson in CATALOG.lessons_of([word])] == stems


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("3, overfiting", "'overfiting'. The nearest topic is 'overfitting'."),
        ("gradiant decent", "'gradiant decent'. The nearest topic is 'gradient descent'."),
        ("ridge roc", "'ridge roc'. If these are several topics, put commas between them."),
        ("PCA", "'pca'. The course may not cover it. The nearest topic is 'epoch'."),
        ("12-99", f"'12-99'. The lessons with problems are 1-{len(TOPICS)}."),
    ],
)
def test_an_unknown_word_is_refused_with_advice(text, advice):
    assert ask("read_topics", text=text)["error"] == f"There is no topic {advice}"


def test_each_outline_agrees_with_the_imported_problems():
    for lesson in CATALOG.lessons:
        kinds = lesson.problems.items()
        imported = {name: (k.section, k.minutes, k.form == "claim") for name, k in kinds}
        assert lesson.outline == (imported, len(lesson.formula_cards))


def test_showing_a_view_touches_no_progress(progress_folder):
    for view in (
        practice.problems(3),
        practice.cards(3),
        practice.diagnostic(),
        practice.mock_exam(),
        practice.progress(),
        practice.plan(),
    ):
        assert view._repr_mimebundle_()[0]["text/plain"].startswith("Practice: ")
    assert not progress_folder.exists()


def test_a_lessons_problems_import_no_other_lesson():
    code = """
import sys
from mlreview_helpers import practice
from mlreview_helpers._problems.progress.folder import students_folder
view = practice.problems(3)
view._repr_mimebundle_()
practice.answer_page({"do": "menu", "kinds": view.settings["kinds"]}, students_folder())
print(*{name.split(".")[2] for name in sys.modules if ".lessons.l" in name})
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split() == [
        b"l03_mle_vs_map"
    ]

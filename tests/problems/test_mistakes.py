"""A verdict names its mistake, so that a class report can count it across seeds."""

import ast
import re
from collections import defaultdict
from functools import cache

import pytest

from mlreview_helpers import practice
from mlreview_helpers._grading.report.names import name_of
from mlreview_helpers._grading.report.tally import Answer, Outcome, Question
from mlreview_helpers._grading.report.wordings import same_mistakes
from mlreview_helpers._problems.parts.mistakes import Named
from mlreview_helpers._problems.typeset import typeset
from mlreview_helpers.lessons import all_lessons, lesson_with
from mlreview_helpers.practice import Challenge, Choice, Derivation, Dice, Number, Proof
from tests.problems.banks import each_kind

# Each words one mistake with two strings, for two variants of its question.
REWORDED = {"derive_gaussian_spread", "derive_least_squares_covariance", "largest_stable_rate"}


@cache
def strings_in_source(lesson):
    """A regular expression for each string in the lesson's problems, the most specific first."""
    files = [*lesson.folder.glob("problems*.py"), lesson.folder.parent / "shared/derivations.py"]
    found = {}
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            pieces = node.values if isinstance(node, ast.JoinedStr) else [node]
            texts = [piece.value if isinstance(piece, ast.Constant) else None for piece in pieces]
            if length := sum(len(text) for text in texts if isinstance(text, str)):
                found["".join(".*" if text is None else re.escape(text) for text in texts)] = length
    return [re.compile(string) for string in sorted(found, key=found.get, reverse=True)]


@cache
def source_of(lesson, message):
    return next((s.pattern for s in strings_in_source(lesson) if s.fullmatch(message)), None)


def questions_of(kind, seeds):
    problems = [kind(seed) for seed in range(seeds)]
    for index in range(kind.marks):
        answers = [Answer(0, problem.parts[index], Outcome.BLANK, ()) for problem in problems]
        yield Question(kind, index, "", set(), answers)


@pytest.mark.parametrize("kind", each_kind("number", "derivation", "choice"))
def test_one_string_in_the_source_is_one_mistake_in_the_report(kind, sweep):
    """The report never reads the source, so this is a second route."""
    lesson = lesson_with("problems", kind.name)
    for question in questions_of(kind, sweep(12, quick=4)):
        identities, sources, in_a_loop = defaultdict(set), defaultdict(set), set()
        for answer in question.answers:
            unnamed = [m for m in answer.part.usual_mistakes if m.patterns and m.correction]
            strings = [source_of(lesson, mistake.correction) for mistake in unnamed]
            in_a_loop |= {string for string in strings if strings.count(string) > 1}
            assert len(set(map(question.identity, unnamed))) == len(unnamed)
            for mistake, string in zip(unnamed, strings, strict=True):
                if string and answer.part.form != "select":  # That is known by its statement.
                    identities[string].add(question.identity(mistake))
                    sources[question.identity(mistake)].add(string)
        split = [string for string in identities.keys() - in_a_loop if len(identities[string]) > 1]
        assert not split
        merged = [strings for strings in sources.values() if len(strings) > 1]
        assert not merged or kind.name in REWORDED


@pytest.mark.parametrize(
    "lesson",
    [pytest.param(it, marks=pytest.mark.lesson(it.number), id=it.stem) for it in all_lessons()[1:]],
)
def test_every_slip_is_recognised_and_has_a_name_that_can_be_typeset(lesson, sweep):
    for kind in list(lesson.problems.values())[:: sweep(1, quick=5)]:
        for part in kind(0).parts:
            for slip in set(part.slips) - {"{}"}:
                mistakes = part.mark(slip).mistakes
                assert mistakes, (kind, slip)
                if part.form not in ("challenge", "claim", "proof"):
                    assert set(mistakes) <= set(part.usual_mistakes), (kind, slip)
                for mistake in mistakes:
                    words = typeset(" ".join(name_of(mistake, part.prompt)))
                    assert "\\" not in words, (kind, words)


def names(part, text):
    return [name_of(mistake, part.prompt)[0] for mistake in part.mark(text).mistakes]


@pytest.mark.parametrize(
    ("message", "name"),
    [
        ("That is the total. Divide by the hours.", "gave the total in place of the rate"),
        ("That is the total, not the rate.", "gave the total, not the rate"),
        ("That is 0.5 too much.", "gave 0.5 too much in place of the rate"),
        ("That ignores the prior.", "gave an answer that ignores the prior"),
        ("You added your variances.", "added their variances"),
        ("The prior is missing.", "left out the prior"),
        ("You must divide by N.", "needed this correction: “You must divide by N.”"),
        ("Pay $5 for <b>*{}*.", r"needed this correction: “Pay \$5 for \<b>\*{}\*.”"),
        (Named("Divide.", r"gave $\frac{a}{b}$", "forgot N"), r"gave $\frac{a}{b}$ | forgot N"),
    ],
)
def test_a_slips_name_comes_from_its_message(message, name):
    assert " | ".join(names(Number("What is the rate?", 3, {message: 12}), "12")) == name


def test_slips_that_differ_only_in_numbers_keep_their_places():
    both = Number("?", 1, {"That is row 3.": 2, "That is row 4.": 3})
    second_only = Number("?", 1, {"That is row 7.": None, "That is row 9.": 3})
    first, second = (mistake.patterns for mistake in both.usual_mistakes)
    assert first != second == second_only.usual_mistakes[0].patterns


def test_options_without_messages_are_known_across_shuffles():
    found = set()
    for n in range(1, 9):
        part = Choice(Dice(f"{n}"), "?", f"{n}", [f"{n + 10}", f"{n + 20}"])
        found.add(tuple(part.mark(slip).mistakes[0].patterns for slip in part.slips))
    [(first, second)] = found
    assert first != second


def test_similar_words_are_one_mistake_unless_a_problem_has_both():
    word, bird, mean, mode = (
        "Every word adds a count.",
        "Every bird adds a count.",
        "That is the prior's mean.",
        "That is the prior's mode.",
    )
    same = same_mistakes([[word, mean, mode], [bird, mean]])
    assert same[word] == same[bird]
    assert len({same[word], same[mean], same[mode]}) == 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("X^T y", ["left out the inverse"]),
        ("-(X^T X)^-1 X^T y", ["gave the answer with its sign reversed"]),
        ("2 (X^T X)^-1 X^T y", ["multiplied the answer by a constant"]),
        ("N (X^T X)^-1 X^T y", ["multiplied the answer by a size, such as N"]),
        ("(X^T X)^-1 X^T y / N", ["divided the answer by a size, such as N"]),
        ("y^T X (X^T X)^-1", ["gave the transpose of the answer"]),
        ("y", ["gave a formula of the wrong shape"]),
        ("X y", ["multiplied matrices whose shapes do not fit"]),
        ("X^T y + y", ["added terms whose shapes do not fit"]),
        ("X^T y / (X^T X)", ["divided by a matrix"]),
        ("X^T X X^T y", []),
    ],
)
def test_the_mistakes_that_any_derivation_allows(text, expected):
    slips, symbols = {"The inverse is missing.": "X^T y"}, {"X": "N×D", "y": "N"}
    assert names(Derivation("?", "(X^T X)^-1 X^T y", slips, symbols=symbols), text) == expected


def test_a_proofs_mistakes_name_the_steps_and_not_their_letters():
    steps = {"a": ("First.", []), "b": ("Second.", ["a"]), "c": ("Third.", ["b"])}
    part = Proof(Dice("proof"), "?", steps, ["Bad.", "Worse."])

    def of(*texts):
        return names(part, ",".join("ABCDE"[part.options.index(f"{text}.")] for text in texts))

    assert of("First", "Third", "Second") == ["put the step “Third.” before a step that it uses"]
    assert of("First", "Third") == ["left out the step “Second.”"]
    assert of("First", "Second") == ["left out the step “Third.”"]
    assert of("Third", "Bad", "Worse") == [f"used the false step “{s}.”" for s in ("Bad", "Worse")]


def test_two_exchanged_pictures_are_one_mistake():
    [part] = practice.catalog()["loss_graphs"](0).parts
    [name] = names(part, part.slips[0])
    assert name == "confused the pictures of “{}” and “{}”".format(*sorted(part.items[:2]))


def test_a_challenges_mistake_does_not_repeat_what_was_typed():
    def challenge(name, solution):
        def check(demo):
            return f"You chose {demo.values[name]}."

        part = Challenge("?", "coin", free=[name], check=check, solution={name: solution})
        return practice.kind("?")(lambda _: practice.Problem("?", part))(0).parts[0]

    verdict = challenge("flips", "H").mark('{"flips": "77 heads"}')
    assert "77 heads" in verdict.message
    assert verdict.mistakes == ()
    assert names(challenge("alpha", 2), '{"alpha": 12.5}') == ["chose …"]

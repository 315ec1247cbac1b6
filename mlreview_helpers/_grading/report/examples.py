"""A problem that shows one of the class's mistakes, with numbers that no student had."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..._checker.feedback import KnownMistake
from ..._problems.parts.mistakes import pattern_of
from ..._problems.parts.part import Part
from ..._problems.problem import Problem
from .tally import Finding, Question, other_problems

_TRIES_FOR_NEW_NUMBERS = 50  # A claim has only one variant, so a search must end.


class Example(NamedTuple):
    finding: Finding
    problem: Problem
    mistake: KnownMistake  # in this problem's words
    wrong_answer: str  # that it gives here, if that is known

    @property
    def part(self) -> Part:
        return self.problem.parts[self.finding.question.index]


def examples_of(findings: Sequence[Finding]) -> list[Example]:
    """Mistakes of one kind share a problem, where one shows them all."""
    examples: list[Example] = []
    for finding in findings:
        earlier = [e.problem for e in examples if e.problem.kind is finding.question.kind]
        examples.append(_example(finding, earlier))
    return examples


def usual_version(finding: Finding) -> tuple[KnownMistake, str]:
    """The mistake and the prompt, in the words that most of these students had."""
    counts: Counter[tuple[object, ...]] = Counter()
    for (mistake, prompt), count in finding.versions.items():
        counts[_wording(mistake, prompt)] += count
    return max(finding.versions, key=lambda version: counts[_wording(*version)])


def new_problem(
    question: Question, fits: Callable[[Part], bool], preferred: Iterable[Problem] = ()
) -> Problem | None:
    """The first whose part fits. It differs from the class's, if the kind has enough variants."""
    problems = itertools.chain(preferred, other_problems(question.kind))
    fitting = (
        problem
        for problem in problems
        if question.index < len(problem.parts) and fits(problem.parts[question.index])
    )
    first = None
    for problem in itertools.islice(fitting, _TRIES_FOR_NEW_NUMBERS):
        if problem.variant not in question.seen:
            return problem
        first = first or problem
    return first


def _wording(mistake: KnownMistake, prompt: str) -> tuple[object, ...]:
    return mistake.action, frozenset(mistake.patterns), pattern_of(prompt)


def _example(finding: Finding, preferred: Sequence[Problem]) -> Example:
    question = finding.question
    usual, prompt = usual_version(finding)
    identity = question.identity(usual)

    def is_among(mistakes: Iterable[KnownMistake]) -> bool:
        return identity in map(question.identity, mistakes)

    is_foreseen = any(is_among(answer.part.usual_mistakes) for answer in question.answers)

    def allows_it(part: Part) -> bool:
        # A sign or a factor makes no difference to 0.
        return is_among(part.usual_mistakes) if is_foreseen else part.answer != "0"

    def has_its_words(part: Part) -> bool:
        mistakes = part.usual_mistakes if is_foreseen else [usual]
        wordings = (_wording(mistake, part.prompt) for mistake in mistakes)
        return allows_it(part) and _wording(usual, prompt) in wordings

    def slips_with_it(part: Part) -> Iterator[tuple[KnownMistake, str]]:
        marked = ((mistake, text) for text in part.slips for mistake in part.mark(text).mistakes)
        return ((mistake, text) for mistake, text in marked if is_among([mistake]))

    def shows_it_clearly(part: Part) -> bool:
        is_shared = any(part in problem.parts for problem in preferred)
        return has_its_words(part) and (
            is_shared
            or part.form != "number"
            or all(_is_far_off(part, text) for _, text in slips_with_it(part))
        )

    tests = (shows_it_clearly, has_its_words, allows_it)
    problems = (new_problem(question, fits, preferred) for fits in tests)
    problem = next(filter(None, problems), None) or question.kind(0)
    mistake, text = next(slips_with_it(problem.parts[question.index]), (usual, ""))
    return Example(finding, problem, mistake, text)


def _is_far_off(part: Part, text: str) -> bool:
    """Far enough to be seen in a demo, from the back of a hall."""
    return not math.isclose(part.read(text)[0], part.read(part.answer)[0], rel_tol=0.15)

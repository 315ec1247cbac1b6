"""What holds for each kind of problem, over 200 seeds."""

import importlib
import re
from functools import lru_cache
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
import sympy

from mlreview_helpers import practice
from mlreview_helpers.practice._typeset import typeset
from tests.course import ROOT
from tests.practice.arithmetic import equations, formulas, last_step
from tests.practice.latex import value
from tests.practice.routes import numbers

SEEDS = range(200)
KINDS = practice.catalog()
NUMERIC = ("number", "vector", "formula")


@pytest.fixture(
    params=KINDS.values(), ids=lambda one: f"{one.lesson[:2]}-{one.name}", scope="module"
)
def kind(request):
    return request.param


@lru_cache(maxsize=1)
def problems(kind):
    return [kind(seed) for seed in SEEDS]


def parts(kind):
    return [part for problem in problems(kind) for part in problem.parts]


@lru_cache(maxsize=512)
def as_typed(formula):
    return sympy.sstr(formula).replace("Abs", "abs")


def test_a_second_route_from_the_question_alone_gives_the_answer(kind):
    route = getattr(
        importlib.import_module(f"tests.practice.routes.lesson{kind.lesson[:2]}"), kind.name
    )
    for problem in problems(kind):
        for part, found in zip(problem.parts, route(problem), strict=True):
            if part.form in ("number", "vector"):
                found = np.asarray(found, dtype=float)
                assert value(part.answer) == pytest.approx(found, rel=6e-4, abs=1e-4), problem
            else:
                verdict = part.mark(as_typed(found) if part.form == "formula" else found)
                assert verdict.passed, (problem, found, verdict)


def test_its_answer_passes_and_each_slip_fails_with_its_own_message(kind):
    for part in parts(kind):
        assert part.mark(part.answer).passed, part.answer
        assert part.slips, part.prompt
        verdicts = [part.mark(slip) for slip in part.slips]
        assert all(verdict.attempted and not verdict.passed for verdict in verdicts), verdicts
        messages = {verdict.message.partition("\n")[0] for verdict in verdicts}
        assert len(messages) == len(verdicts)
        assert not any("usual mistakes" in one or "$" in one or "\\" in one for one in messages)


def test_an_answer_to_three_digits_passes_and_a_blank_is_no_attempt(kind):
    for part in parts(kind)[:60]:
        assert not part.mark(" ").attempted
        if part.form in ("number", "vector"):
            entries = np.atleast_1d(value(part.answer))
            rounded = (
                f"{entry:.0f}" if entry.is_integer() else f"{entry:#.3g}" for entry in entries
            )
            assert part.mark("; ".join(rounded)).passed, part.answer


def test_the_working_adds_up_and_ends_at_the_answer(kind):
    for problem in problems(kind):
        assert problem.solution.endswith(f"`{problem.parts[-1].answer}`")
        redone = [equation for part in problem.parts for equation in equations(part.working)]
        for part in problem.parts:
            if part.form == "formula":
                redone += last_step(part.working, part.answer, part.variables)
            elif part.form in ("number", "vector"):
                answer = np.atleast_1d(value(part.answer))
                if np.isfinite(answer).all():
                    last = numbers(part.working)[-len(answer) :]
                    assert last == pytest.approx(answer, rel=1e-3), part.working
                # A fraction that does not reduce is a step and its result at once.
                if re.search(r"\\frac\{\d+\}\{\d+\}\$\.$", part.working):
                    redone += last_step(part.working, part.answer)
        assert [equation for equation in redone if not equation.holds()] == [], problem.solution
        if any(part.form in NUMERIC for part in problem.parts):
            assert redone, f"This solution shows no step that can be redone:\n{problem.solution}"


def test_it_has_enough_variants_apart_from_the_order_of_options(kind):
    variants = {one.variant for one in problems(kind)}
    is_numeric = any(part.form in NUMERIC for part in parts(kind))
    assert len(variants) >= (24 if is_numeric else 5)


def test_its_words_are_clean_and_can_be_typeset(kind):
    for problem in problems(kind):
        text = f"{problem}\n\n{problem.solution}"
        assert not re.search(
            r"\d\.\d{9}|np\.|array\(|\bnan\b|-0(?![.\d])|\de-\d|[\x00-\x09]", text
        ), text
        assert not any(re.search(r"[-+] *[-+] *\d|\^\d\d|\^-", one) for one in formulas(text)), text
    for problem in problems(kind)[:10]:
        page = typeset(f"{problem}\n\n{problem.solution}")
        assert not re.search(r"[$\\]", page), page
        for part in problem.parts:
            assert all(
                ElementTree.fromstring(picture.svg()) is not None for picture in part.pictures
            )


def test_its_link_leads_to_a_heading_of_its_lesson(kind):
    notebook, _, anchor = kind(0).link.partition("#")
    cells = nbformat.read(ROOT / "notebooks" / notebook, 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert anchor in [
        one.replace(" ", "-") for one in re.findall(r"^##+ (.*)", prose, re.MULTILINE)
    ]

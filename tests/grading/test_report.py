"""The class report and the review lecture, for simulated classes whose mistakes are set here."""

import html
import re

import nbformat
import pytest

from mlreview_helpers import course as courses
from mlreview_helpers import lessons
from mlreview_helpers._grading.report import LECTURE, REPORT, class_files
from mlreview_helpers._grading.report.names import percent
from mlreview_helpers._grading.results import MarkedProblem
from mlreview_helpers._problems.homework.assignment import Homework
from mlreview_helpers._problems.problem import Problem
from mlreview_helpers.live.model.host import without_widgets
from tests.problems.banks import headings

OWN_KIND = """
from mlreview_helpers.practice import Number, Problem, kind

@kind("Mean <b>price</b> & $5", section="Prices")
def mean_price(dice):
    thing, n = dice.pick("apples", "books", "hats"), dice.whole(3, 9)
    slips = {
        f"That is the total for all {n} {thing}. Divide it by their number.": 12 * n,
        "Use N, and not N − 1.": 12 * n / (n - 1) if n < 5 else None,
    }
    return Problem(f"{n} {thing} cost {12 * n}.", Number("How much is one?", 12, slips))
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    cells = [
        nbformat.v4.new_markdown_cell("# Shopping\n## Prices"),
        nbformat.v4.new_code_cell("# demos.coin()\ndemos.one_price_for_all(prices)"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "shop.ipynb")
    (folder / "own.py").write_text(OWN_KIND, encoding="utf-8")
    (folder / "course.toml").write_text(
        'title = "A <course>"\ntopics = ["1-14", "shop.ipynb"]\n'
        '[[own_kinds]]\nfile = "own.py"\ntopic = "shop.ipynb"\n'
    )
    return courses.read(folder / "course.toml")


class Class:
    """`answer` gets a student's number, a part's index and the part."""

    def __init__(self, course, names, size, answer):
        homework = Homework("week1", "Week 1", [course.catalog[name] for name in names])
        self.students = [[] for _ in range(size)]
        for n, student in enumerate(self.students):
            for problem in homework.problems_for(f"a{1001 + n}"):
                texts = [answer(n, index, part) for index, part in enumerate(problem.parts)]
                student.append(MarkedProblem(problem, texts, problem.mark(texts)))
        self.files = class_files(course, homework, self.students)
        self.page = self.files[REPORT]
        self.notebook = nbformat.reads(self.files[LECTURE], as_version=4)
        self.text = words(self.page.partition("</style>")[2])
        self.headlines = [words(line) for line in re.findall(r"<li><h3>(.*?)</h3>", self.page)]
        self.markdown = "\n".join(c.source for c in self.notebook.cells if c.cell_type != "code")

    def shown_in_lecture(self):
        """The value of each cell that ends in a problem or a demo."""
        names, shown = {}, []
        with without_widgets():
            for cell in (cell for cell in self.notebook.cells if cell.cell_type == "code"):
                if cell.metadata:  # set-up
                    exec(cell.source, names)
                    continue
                *statements, last = cell.source.splitlines()
                exec("\n".join(statements), names)
                shown.append(eval(last, names))
        return shown


def words(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


@pytest.fixture(scope="module")
def hundred(course):
    def answer(n, index, part):
        slips = {0: [(5, 0)], 1: [(41, 0), (53, 1)], 2: []}[index]
        return next((part.slips[slip] for below, slip in slips if n < below), part.answer)

    return Class(course, ["three_estimates"], 100, answer)


def test_the_shares_are_those_that_the_class_was_given(hundred):
    assert hundred.headlines == [
        "41% gave the posterior's mean in place of the MAP estimate of θ",
        "12% gave the MLE: the prior is left out",
        "5% gave the MAP in place of the MLE of θ",
    ]
    assert "41 of 100 students, in MLE, MAP and predictive (b)" in hundred.text
    assert "03 · Maximum likelihood and MAP242 of 300 81%" in hundred.text
    assert "out of 3. The median is 2." in hundred.text


def test_the_page_needs_no_script_and_no_network(hundred):
    assert not re.search(r"<script|<link|src=|url\(|@import|href=\"[^#]", hundred.page)
    assert set(re.findall('href="#(.*?)"', hundred.page)) == {"three_estimates"}
    assert 'id="three_estimates"' in hundred.page


def test_the_lecture_asks_with_new_numbers_and_opens_the_demo_on_them(hundred):
    nbformat.validate(hundred.notebook)
    problem, demo = hundred.shown_in_lecture()
    assert problem.variant not in {student[0].problem.variant for student in hundred.students}
    part = problem.parts[1]
    assert demo.readout["MAP"] == pytest.approx(part.read(part.answer)[0], rel=1e-3)
    assert demo.readout["predictive"] != pytest.approx(demo.readout["MAP"], rel=0.15)
    folded = re.search(r"<details>.*</details>", hundred.markdown, re.DOTALL)[0]
    assert f"Here that gives `{part.slips[0]}`, not `{part.answer}`." in folded
    assert "**41%** gave" in folded
    assert "gave" not in hundred.markdown.replace(folded, "")


def test_an_own_kinds_slip_is_one_mistake_whatever_its_numbers_and_words(course):
    made = Class(course, ["mean_price"], 30, lambda n, _, part: part.slips[0] if n < 18 else "12")
    [headline] = made.headlines
    assert re.match(r"60% gave the total for all \d (apples|books|hats)", headline)
    assert "In other versions" in made.text
    assert "Mean <b>price</b> & $5" in made.text
    assert "A <course>" in made.text
    problem, demo = made.shown_in_lecture()
    assert problem.kind.name == "mean_price"
    assert demo.title == "The best single guess under each loss"


def test_a_mistake_that_only_some_versions_allow(course):
    made = Class(course, ["mean_price"], 60, lambda _, __, part: (*part.slips, "12")[1])
    allowed = sum(len(student[0].problem.parts[0].slips) == 2 for student in made.students)
    assert f"{allowed} of 60 students" in made.text
    assert f"Only {allowed} had a version that allows this mistake, and 100% of them" in made.text
    assert len(made.shown_in_lecture()[0].parts[0].slips) == 2


def test_a_student_who_has_a_kind_twice_counts_once(course):
    made = Class(course, ["mean_price"] * 2, 4, lambda n, _, part: part.slips[0] if n else "12")
    assert made.headlines[0].startswith("3 of 4 gave the total")
    assert "a named mistake: 6" in made.text


@pytest.mark.parametrize(
    "name",
    [
        "update_a_beta",
        "derive_coin_mle",
        "derive_mle_of_a_success_probability",
        "map_under_a_uniform_prior",
        "prove_coin_mle_is_global_maximum",
        "choose_from_folds",
        "roc_staircases",
        "separate_map_and_predictive",
    ],
)
def test_one_slip_of_each_form_is_one_mistake(course, name):
    made = Class(
        course, [name], 12, lambda n, i, part: part.answer if n > 8 or i else part.slips[0]
    )
    [headline] = made.headlines
    assert headline.startswith("75% ")
    assert isinstance(made.shown_in_lecture()[0], Problem)


def test_a_statement_is_one_mistake_under_any_letter(course):
    statement = "Under a flat prior, the predictive is the MLE."

    def answer(_, __, part):
        is_shown = statement in part.options
        return part.slips[part.options.index(statement)] if is_shown else part.answer

    made = Class(course, ["likelihood_and_posterior"], 30, answer)
    [headline] = made.headlines
    assert headline.endswith(f"wrongly selected “{statement}”")
    assert statement in made.shown_in_lecture()[0].parts[0].options


def test_each_outcome_is_counted_apart(course):
    def answer(n, index, part):
        if index == 0:
            return part.slips[0] if n == 0 else part.answer
        value = part.read(part.answer)[0]
        return ["", "", " ", "no idea", f"{value:.1f}", "0.99", part.slips[0], part.answer][n]

    made = Class(course, ["few_candidates"], 8, answer)
    legend = (
        "right: 1a named mistake: 1another wrong answer: 1too few digits, or not finished: 1"
        "not readable: 1blank: 3"
    )
    assert legend in made.text


def test_follow_through_earns_its_mark_and_is_no_mistake(course):
    def answer(_, index, part):
        heads, tails = part.question.count(" H"), part.question.count(" T")
        swapped = [part.slips[-1], f"{tails}/θ - {heads}/(1 - θ)", f"{tails}/{heads + tails}"]
        return swapped[index]

    made = Class(course, ["derive_coin_mle"], 3, answer)
    assert len(made.headlines) == 1
    assert made.text.count("right, given an earlier answer: 3") == 2


def test_nothing_that_a_student_typed_is_kept(course):
    names = ["three_estimates", "derive_coin_mle", "derive_mle_of_a_success_probability"]
    names += ["map_under_a_uniform_prior", "separate_map_and_predictive", "mean_price"]
    typed = ["Student 77", "a77123", "77123", "77123 θ", "N + 77123\n= θ", '{"alpha": 7.7123}']
    made = Class(course, names, 12, lambda n, _, __: typed[n % len(typed)])
    assert made.headlines
    for text in made.files.values():
        assert not re.search(r"Student 77|7\.?7123|a10\d\d", text)


@pytest.mark.parametrize(
    ("size", "is_right", "in_page", "in_lecture"),
    [
        (0, True, "nothing to report", "nothing to review"),
        (1, True, "1 student handed in. They earned 100%", "No mistake was recognised"),
        (12, True, "every answer was right", "No mistake was recognised"),
        (12, False, "100% of the boxes were blank", "**0%** of this problem's marks"),
    ],
)
def test_a_class_without_mistakes(course, size, is_right, in_page, in_lecture):
    names = ["three_estimates", "mean_price"]
    made = Class(course, names, size, lambda _, __, part: part.answer if is_right else "")
    assert not made.headlines
    assert in_page in made.text
    assert in_lecture in made.markdown
    assert len(made.shown_in_lecture()) == (0 if is_right else 4)


def test_a_problem_that_was_not_marked_is_in_no_denominator(course):
    names = ["mean_price", "update_a_beta"]
    students = Class(course, names, 12, lambda _, __, part: part.slips[0]).students
    students[0], students[1] = students[0][1:], []
    homework = Homework("week1", "Week 1", [course.catalog[name] for name in names])
    text = words(class_files(course, homework, students)[REPORT])
    assert "Not counted: 3 problems" in text
    assert "10 of 10 students" in text
    assert "11 of 11 students" in text


def test_a_percentage_says_none_or_all_only_if_that_is_so():
    assert [*map(percent, (0, 0.001, 0.41, 0.999, 1))] == ["0%", "<1%", "41%", ">99%", "100%"]


def test_the_listed_sections_and_demos_exist():
    assert any(lesson.section_demos for lesson in lessons.all_lessons())
    for lesson in lessons.all_lessons():
        assert set(lesson.section_demos) <= set(headings(lesson.stem))
        assert all(lessons.find("demos", name) for name in lesson.section_demos.values())

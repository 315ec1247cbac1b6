"""The class report: one page, with no script, whose plots are bars of HTML."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from ..._checker.feedback import KnownMistake
from ..._numerics.wording import counted
from ..._problems.printing.files import html_page
from ..._problems.problem import Problem
from ..._problems.typeset import typeset
from ...course import Course
from .demos import demo_for
from .examples import Example, usual_version
from .names import name_of, percent, share_of
from .tally import Finding, Marks, Outcome, Question, Tally, total

_FEWEST_FOR_SPREAD, _MOST_COLUMNS = 10, 12
_MOST_LISTED = 5  # mistakes under one part


def report_page(course: Course, title: str, tally: Tally, examples: Sequence[Example]) -> str:
    css = (files(__package__) / "report.css").read_text(encoding="utf-8")
    sections = [_summary(tally)]
    if tally.questions:
        sections += [_commonest(course, tally, examples), _overview(tally), _problems(tally)]
    heading = f'<p class="faint">{escape(course.title)} · Class report</p><h1>{escape(title)}</h1>'
    body = "\n".join(["<main>", heading, *sections, "</main>"])
    return html_page(f"Class report: {title}", css, body)


def _summary(tally: Tally) -> str:
    sentences = [f"<b>{counted(tally.size, 'student')}</b> handed in."]
    if tally.questions:
        marks = total(tally.totals)
        sentences.append(f"They earned <b>{_percent(marks)}</b> of the marks.")
        hardest = min(tally.questions, key=lambda question: question.marks.share)
        if hardest.marks.share < marks.share:
            sentences.append(
                f"The lowest share, {_percent(hardest.marks)}, was in {_link(hardest)}."
            )
        if blank := sum(question.outcomes[Outcome.BLANK] for question in tally.questions):
            sentences.append(f"{escape(percent(blank / marks.possible))} of the boxes were blank.")
    else:
        sentences.append("No answers were marked, so there is nothing to report.")
    if tally.unmarked:
        sentences.append(
            f"Not counted: {counted(tally.unmarked, 'problem')} that could not be marked."
        )
    return f'<p class="summary">{" ".join(sentences)}</p>'


# The commonest mistakes


def _commonest(course: Course, tally: Tally, examples: Sequence[Example]) -> str:
    if examples:
        cards = "".join(_card(course, example) for example in examples)
        body = (
            '<p class="faint">Each share is of the students who handed in that problem, even if '
            "they left it blank. The review lecture asks these questions again.</p>"
            f'<ol class="mistakes">{cards}</ol>'
        )
    elif total(tally.totals).share == 1:
        body = "<p>There were none: every answer was right.</p>"
    else:
        body = "<p>No answer had a mistake that has a name. The outcomes are counted below.</p>"
    return f"<section><h2>The commonest mistakes</h2>{body}</section>"


def _card(course: Course, example: Example) -> str:
    finding, question = example.finding, example.finding.question
    count, size = len(finding.students), len(question.students)
    name, advice = name_of(example.mistake, example.part.prompt)
    is_claim = example.part.form == "claim"
    exposure = _exposure(finding)
    rows = {
        "Claim" if is_claim else "Asked": _asked(example),
        "Feedback": _inline(advice),
        "Who": f"{count:,} of {counted(size, 'student')}, in {_link(question)}. {exposure}",
        "Reteach": _to_reteach(course, example.problem),
    }
    facts = "".join(f"<dt>{term}</dt><dd>{text}</dd>" for term, text in rows.items() if text)
    return (
        f"<li><h3><b>{escape(share_of(count, size))}</b> {_inline(name)}</h3>"
        f"{_bar(count / size, 'named')}<dl>{facts}</dl></li>"
    )


def _asked(example: Example) -> str:
    """The line that says most about the question, which unfolds to the whole of one version."""
    problem, part = example.problem, example.part
    line, more = part.prompt, typeset(problem.question)
    if part.form in ("claim", "proof"):  # Their prompts are all the same.
        line, more = problem.question, ""
    if others := _other_wordings(example):
        listed = "".join(f"<li>{_inline(name)}</li>" for name in others)
        more += f"<p>In other versions, students who are counted here:</p><ul>{listed}</ul>"
    if not more:
        return typeset(line)
    summary = "One version of the problem"
    return f"{typeset(line)}<details><summary>{summary}</summary>{more}</details>"


def _other_wordings(example: Example) -> list[str]:
    names = {_words(mistake): name_of(mistake, "")[0] for mistake, _ in example.finding.versions}
    others = {name for words, name in names.items() if words != _words(example.mistake)}
    return sorted(others - {name_of(example.mistake, "")[0]})[:_MOST_LISTED]


def _words(mistake: KnownMistake) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d]+", " ".join([*mistake.options, mistake.correction])))


def _exposure(finding: Finding) -> str:
    count, possible = len(finding.students), len(finding.could_make_it)
    if possible == len(finding.question.students):
        return ""
    share = escape(share_of(count, possible))
    return f"Only {possible:,} had a version that allows this mistake, and {share} of them made it."


def _to_reteach(course: Course, problem: Problem) -> str:
    kind = problem.kind
    where = f"{kind.topic}, “{kind.section.replace('`', '')}”" if kind.section else kind.topic
    demo = demo_for(course, problem)
    return escape(f"{where}. Demo: “{demo.title}”." if demo else f"{where}.")


# Marks


def _overview(tally: Tally) -> str:
    topics = "".join(_marks_row(escape(topic), marks) for topic, marks in tally.topics.items())
    problems = "".join(
        _marks_row(f'<a href="#{kind.name}">{escape(kind.title)}</a>', tally.marks_in(kind))
        for kind in tally.problems
    )
    return (
        f'<div class="plots"><section><h2>Marks by topic</h2>{topics}{_spread(tally.totals)}'
        f"</section><section><h2>Marks by problem</h2>{problems}</section></div>"
    )


def _marks_row(label: str, marks: Marks) -> str:
    of = f'<span class="faint">{marks.earned:,} of {marks.possible:,}</span>'
    return (
        f'<div class="row"><span>{label}</span><span>{of} <b>{_percent(marks)}</b></span>'
        f"{_bar(marks.share, 'right')}</div>"
    )


def _spread(totals: Sequence[Marks]) -> str:
    """A mean hides whether all students lost a few marks, or a few students lost all."""
    most = max(marks.possible for marks in totals)
    earned = [marks.earned for marks in totals if marks.possible == most]
    if len(earned) < _FEWEST_FOR_SPREAD:
        return ""
    width = most // _MOST_COLUMNS + 1
    counts = Counter(marks // width * width for marks in earned)
    columns = []
    for low in range(0, most + 1, width):
        high, height = min(low + width - 1, most), 6 * counts[low] / max(counts.values())
        columns.append(
            f'<div>{counts[low]}<i class="right" style="height: {height:.2f}rem"></i>'
            f"<span>{low if low == high else f'{low}–<wbr>{high}'}</span></div>"
        )
    caption = (
        f"Students with each total, out of {most}. The median is {statistics.median(earned):g}."
    )
    if partly := len(totals) - len(earned):
        caption += f" Not shown: {counted(partly, 'student')} with a problem that was not marked."
    return (
        f'<h2>Totals</h2><div class="columns">{"".join(columns)}</div>'
        f'<p class="faint">{caption}</p>'
    )


# Every part


def _problems(tally: Tally) -> str:
    problems = "".join(
        f'<article id="{kind.name}"><h3>{escape(kind.title)}</h3>'
        f"{''.join(map(_question, parts))}</article>"
        for kind, parts in tally.problems.items()
    )
    return (
        '<section><h2>Every question</h2><p class="faint">Students had different numbers, and '
        f"sometimes different words. One version is shown.</p>{problems}</section>"
    )


def _question(question: Question) -> str:
    part = question.answers[0].part
    asked = part.question if part.form in ("claim", "proof") else part.prompt
    counts = {outcome: count for outcome in Outcome if (count := question.outcomes[outcome])}
    pieces = "".join(
        f'<i class="{outcome.name.lower()}" style="flex: {count}"></i>'
        for outcome, count in counts.items()
    )
    legend = "".join(
        f'<li><i class="{outcome.name.lower()}"></i>{outcome.value}: <b>{count:,}</b></li>'
        for outcome, count in counts.items()
    )
    if len(question.answers) > len(question.students):
        legend += '<li class="faint">Each student had this problem more than once.</li>'
    return (
        f'<div class="question">{typeset(f"{question.label} {asked}".strip())}'
        f'<div class="bar stacked">{pieces}</div><ul class="legend">{legend}</ul>'
        f'<table class="named-mistakes">{"".join(_mistake_rows(question))}</table></div>'
    )


def _mistake_rows(question: Question) -> Iterator[str]:
    for finding in question.findings[:_MOST_LISTED]:
        name, _ = name_of(usual_version(finding)[0], "")
        yield f"<tr><td>{len(finding.students):,}</td><td>{_inline(name)}</td></tr>"
    if rest := question.findings[_MOST_LISTED:]:
        students = set().union(*(finding.students for finding in rest))
        yield f"<tr><td>{len(students):,}</td><td>made a less common mistake</td></tr>"


def _bar(share: float, role: str) -> str:
    return f'<div class="bar"><i class="{role}" style="width: {share:.1%}"></i></div>'


def _link(question: Question) -> str:
    text = f"{question.kind.title} {question.label}".strip()
    return f'<a href="#{question.kind.name}">{escape(text)}</a>'


def _percent(marks: Marks) -> str:
    return escape(percent(marks.share))


def _inline(markdown: str) -> str:
    return typeset(markdown).strip().removeprefix("<p>").removesuffix("</p>")

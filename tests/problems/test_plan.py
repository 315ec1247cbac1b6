"""The plan by day, as simulated students follow it."""

import datetime
import subprocess
import sys

import pytest

from mlreview_helpers._problems.page.plan import reading_links
from mlreview_helpers.practice import CATALOG
from tests.course import ROOT
from tests.problems.calls import KINDS, SAMPLE

LINKS = {*reading_links(CATALOG.examinable), *(kind.link for kind in KINDS.values())}


def items_of(plan, what=None):
    items = [item for day in plan["days"] for item in day["items"]]
    return [item for item in items if what in (None, item["what"])]


def readings(plan):
    return [(int(item["lesson"][:2]), item["section"]) for item in items_of(plan, "read")]


def listed(items):
    return [(item["id"], item["minutes"]) for item in items]


def minutes_of(items):
    return sum(item["minutes"] for item in items)


def check_the_rules(plan):
    """What holds for every plan."""
    for day in plan["days"]:
        is_only_the_diagnostic = [item["what"] for item in day["items"]] == ["diagnostic"]
        assert minutes_of(day["items"]) <= plan["exam"]["minutes"] or is_only_the_diagnostic
        assert not plan["exam"]["date"] or day["date"] < plan["exam"]["date"]
    ids = [item["id"] for item in items_of(plan)]
    assert len(ids) == len(set(ids))
    for item in items_of(plan):
        assert item["minutes"] > 0
        assert item["what"] != "read" or item["link"] in LINKS
        if item["lesson"] and item["lesson"] not in plan["exam"]["lessons"]:
            assert (item["section"], plan["shortfall"]) == ("Summary", None)


def follow_today(student, share=1.0):
    """Each item is ticked when it is done, and the list stays. Returns the items done."""
    done = []
    if student.today()[0]["what"] == "diagnostic":
        done.append(student.today()[0])
        student.take_the_diagnostic()
    check_the_rules(plan := student.plan())
    items = plan["days"][0]["items"]
    to_do = [item for item in items if not item["done"]]
    for item in to_do[: round(share * len(to_do))]:
        student.do(item)
        done.append(item)
        now = student.today()
        assert listed(now) == listed(items)
        assert now[items.index(item)]["done"], item
    return done


@pytest.mark.parametrize(
    ("usual", "share", "skipped", "topics", "minutes", "zone"),
    [
        pytest.param(0.1, 1, (), "3, 5-6, 9", 75, "Asia/Kolkata", id="weak"),
        pytest.param(0.95, 1, (), "1-14", 45, "Pacific/Kiritimati", id="strong"),
        pytest.param(0.5, 0.5, (), "5-11", 30, "America/Los_Angeles", id="lazy"),
        pytest.param(0.4, 1, (1, 3), "ridge, SGD, ROC", 60, "UTC", id="skips-days"),
        pytest.param(0.3, 1, (), "7", 10, "UTC", id="ten-minutes"),
    ],
)
def test_a_student_follows_the_plan_for_five_days(
    new_student, usual, share, skipped, topics, minutes, zone
):
    student = new_student(usual=usual, zone=zone).set_exam(topics, 5, minutes)
    days = []
    for day in range(5):
        assert student.plan()["days_left"] == 5 - day
        days.append([] if day in skipped else follow_today(student, share))
        student.sleep()
    assert days[0][0]["what"] == "diagnostic"
    done = [item for day in days for item in day]
    read = [(item["lesson"], item["section"]) for item in done if item["what"] == "read"]
    assert len(read) == len(set(read))
    mock_days = [n for n, day in enumerate(days) for item in day if item["what"] == "mock"]
    assert share < 1 or mock_days == [4 if skipped else 3]
    if share == 1 and usual < 0.5:
        assert days[4][-1 if skipped else 0]["what"] == ("mock_review" if skipped else "review")


@pytest.mark.parametrize("days", [1, 2, 3, 9, 200, None])
@pytest.mark.parametrize("minutes", [10, 25, 60, 600])
def test_every_length_of_time_gives_a_plan_that_keeps_the_rules(new_student, days, minutes):
    student = new_student(usual=0).set_exam("2-9", days, minutes)
    assert student.today()[0]["what"] == "diagnostic"
    check_the_rules(student.plan())
    check_the_rules(plan := student.take_the_diagnostic().plan())
    assert all(day["items"] for day in plan["days"])
    if days and days > 2:
        assert plan["mock_date"] == str(student.date + datetime.timedelta(days - 2))


def test_weak_topics_come_first_after_what_they_need(new_student):
    student = new_student({9: 0, 5: 0, 14: 0}, usual=1).set_exam("1-14", 7, 90)
    plan = student.take_the_diagnostic().plan()
    assert readings(plan) == [(5, ""), (9, ""), (14, "")]
    practised = dict.fromkeys(item["lesson"][:2] for item in items_of(plan, "problems"))
    assert list(practised)[:3] == ["05", "09", "14"]


def test_a_needed_lesson_comes_first_although_it_is_less_weak(new_student):
    student = new_student({9: 0}, usual=1).set_exam("2, 5, 9", 7, 90)
    for kind in list(CATALOG.lessons[5].problems)[1:3]:
        student.solve(kind, right=False)
    plan = student.take_the_diagnostic().plan()
    *before, last = [reading for reading in readings(plan) if reading[0] in (5, 9)]
    assert last == (9, "")
    assert before
    assert all(number == 5 and section for number, section in before)


def test_a_needed_lesson_that_is_not_on_the_exam_gets_only_spare_time(new_student):
    student = new_student(usual=0).set_exam("ridge", 5, 60).take_the_diagnostic()
    assert readings(student.plan()) == [(3, "Summary"), (5, "Summary"), (9, "")]
    assert readings(student.set_exam("ridge", 1, 60).plan()) == [(9, "")]


def test_what_does_not_fit_is_named_with_the_minutes_that_would_fit(new_student):
    student = new_student(usual=0).set_exam("1-14", 5, 60).take_the_diagnostic()
    plan = student.plan()
    shortfall = plan["shortfall"]
    assert shortfall["minutes"] == sum(minutes for *_, minutes in shortfall["topics"])
    unread = {int(title[:2]) for title, what, _ in shortfall["topics"] if "reading" in what}
    assert unread == set(range(1, 15)) - {n for n, section in readings(plan) if not section}
    assert student.set_exam("1-14", 5, shortfall["enough"] - 5).plan()["shortfall"]
    assert student.set_exam("1-14", 5, shortfall["enough"]).plan()["shortfall"] is None


def test_a_missed_day_moves_its_work_on_and_may_no_longer_fit(new_student):
    student = new_student(usual=0).set_exam("3, 5, 6", 6, 60).take_the_diagnostic()
    before = student.plan()
    student.sleep()
    assert [n for n, section in readings(student.plan()) if not section] == [3, 5, 6]
    student.sleep(3)
    assert before["shortfall"] is None
    assert student.plan()["shortfall"]["enough"] > 60


def test_a_missed_kind_comes_back_on_later_days_until_it_is_solved(new_student):
    student = new_student(usual=1).set_exam("5", 9).take_the_diagnostic()
    student.solve("fit_a_line", right=False)
    student.solve("base_rate", right=False)  # It is not on the exam.
    assert "review" not in [item["what"] for item in student.today()]
    assert student.plan()["days"][1]["items"][0]["count"] == 1
    for student.usual in (0, 1):
        student.sleep()
        assert student.do(student.today()[0]) == ["fit_a_line"]
    student.sleep()
    assert "review" not in [item["what"] for item in student.today()]


def test_missed_cards_come_back_in_the_next_days_round(new_student):
    student = new_student(usual=0).set_exam("5", 9).take_the_diagnostic()
    first = student.do(student.today()[-1])
    student.sleep()
    cards = student.today()[-1]
    assert (cards["what"], cards["done"]) == ("cards", False)
    assert len([name for name in student.do(cards) if name in first and "/" in name]) >= 2


def test_work_elsewhere_counts_and_a_reading_can_be_unticked(new_student):
    student = new_student(usual=0).set_exam("3", 5).take_the_diagnostic()
    _, reading, problems, *_ = student.today()
    student.solve("few_candidates")
    student.do(reading)
    assert [(item["done"], item["progress"]) for item in student.today()[1:3]] == [
        (True, 0),
        (False, 1),
    ]
    assert len(student.do(problems)) == problems["count"] - 1
    student.ask("mark_read", lesson=reading["lesson"], section="", done=False)
    assert [item["done"] for item in student.today()[1:3]] == [False, True]


def test_a_student_can_work_ahead_and_the_earliest_set_is_done_first(new_student):
    student = new_student(usual=1).set_exam("3", 5).take_the_diagnostic()
    first, second = items_of(student.plan(), "problems")[:2]
    assert [len(student.do(second)) for _ in range(2)] == [first["count"], second["count"]]
    assert [item["done"] for item in items_of(student.plan(), "problems")[:3]] == [
        True,
        True,
        False,
    ]


def test_a_change_of_the_exam_counts_the_time_spent_and_the_same_exam_changes_nothing(new_student):
    student = new_student(usual=0).set_exam("3-6", 5).take_the_diagnostic()
    student.do(student.today()[1])
    before = student.plan()
    assert student.set_exam("3-6", 5).plan() == before
    after = student.set_exam("3-6", 6).plan()
    assert after["spent"] == 20
    assert minutes_of(after["days"][0]["items"]) <= 40


@pytest.mark.parametrize(
    ("zone", "day"),
    [
        ("Pacific/Kiritimati", "2027-03-01"),
        ("Pacific/Pago_Pago", "2027-12-31"),
        ("Asia/Kathmandu", "2028-02-28"),
        ("Europe/Berlin", "2027-03-28"),  # 23 hours
        ("America/New_York", "2027-11-07"),  # 25 hours
    ],
)
def test_the_day_changes_at_the_students_own_midnight(new_student, zone, day):
    start = datetime.datetime.fromisoformat(day) - datetime.timedelta(hours=9)
    student = new_student(usual=0, zone=zone, start=start).set_exam("3", 6).take_the_diagnostic()
    student.now = student.at(1, 0, 1)
    items = student.today()
    [reading] = [item for item in items if item["what"] == "read"]
    student.do(reading)
    student.now = student.at(0, 23, 59)
    assert (student.plan()["days_left"], listed(student.today())) == (5, listed(items))
    assert student.today()[items.index(reading)]["done"]
    student.now += 120
    assert (student.plan()["days_left"], readings(student.plan())) == (4, [])
    assert student.ask_today("open_task", task=items[0]["id"])["item"] is None


def test_a_mock_exam_goes_on_past_midnight_and_is_then_reviewed(new_student):
    student = new_student(usual=1).set_exam("3", 3).take_the_diagnostic()
    student.now = student.at(1, 23, 50)
    kinds = student.ask_today("open_task", task="mock")["kinds"]
    paper = student.ask("start_exam", purpose="exam", kinds=kinds, minutes=20, clock=False)["paper"]
    student.now += 1200
    assert student.ask_today("open_task", task="mock")["exam"] == paper["id"]
    student.ask("hand_in", exam=paper["id"])
    *_, mock, review = student.today()
    assert mock["done"]
    again = student.do(review)
    assert again
    assert set(again) <= {problem["card"]["kind"] for problem in paper["problems"]}


def test_the_day_of_the_exam_has_nothing_new_and_afterwards_there_is_no_plan(new_student):
    student = new_student({6: 0}, usual=1).set_exam("3-7", 1).take_the_diagnostic()
    student.sleep()
    plan = student.plan()
    assert {item["what"] for item in items_of(plan)} == {"cards", "read"}
    assert (readings(plan)[0], plan["shortfall"]) == ((6, "Summary"), None)
    student.sleep()
    assert (student.plan()["days_left"], student.plan()["days"]) == (-1, [])


def test_a_topic_that_is_added_later_brings_the_diagnostic_back(new_student):
    student = new_student(usual=1).set_exam("3").take_the_diagnostic()
    assert student.today()[0]["done"]
    first = student.set_exam("3, 8").today()[0]
    assert (first["what"], first["done"]) == ("diagnostic", False)
    assert student.ask_today("open_task", task=first["id"])["exam"] == ""


@pytest.mark.parametrize("task", ["", "2020-01-01-cards", "<b>", "mock" * 999])
def test_an_unknown_task_is_harmless(new_student, task):
    student = new_student()
    assert student.ask_today("open_task", task=task)["item"] is None
    assert student.set_exam("3").ask_today("open_task", task=task)["item"] is None


@pytest.mark.parametrize(
    "sample", sorted(SAMPLE.parent.glob("progress-v*.json")), ids=lambda p: p.stem
)
def test_an_earlier_record_gives_a_plan(new_student, sample):
    student = new_student()
    student.ask("import_progress", text=sample.read_text(encoding="utf-8"))
    check_the_rules(student.set_exam("1-14").plan())


def test_work_from_a_clock_that_was_fast_ticks_nothing_today(new_student):
    student = new_student(usual=0).set_exam("3", 30).take_the_diagnostic()
    today = student.now
    student.sleep(9)
    student.solve("few_candidates")
    student.now = today
    assert not any(item["progress"] for item in student.today())


def test_the_plan_imports_no_lessons_problems():
    code = """
import sys
from mlreview_helpers import practice
from mlreview_helpers._problems.progress.folder import students_folder
def ask(**call):
    return practice.answer_page(call | {"today": "2027-03-01"}, students_folder())
practice.plan("ridge", 3)
ask(do="set_exam", lessons=["09_regularization"], date="2027-03-06", minutes=60)
assert len(ask(do="plan", midnights=[2, 1])["days"]) == 5
print(*(name for name in sys.modules if ".lessons." in name and ".problems" in name))
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split() == []

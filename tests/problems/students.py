"""A simulated student, who follows the plan through the calls that its page makes."""

import datetime
import itertools
import random
from zoneinfo import ZoneInfo

from mlreview_helpers import course
from tests.problems.calls import KINDS, Memory, ask

MONDAY = datetime.datetime(2027, 3, 1, 9)


def number_of(stem):
    return int(stem[:2]) if stem[:2].isdigit() else None


class Student:
    """`skill` gives the chance of a right answer by lesson number, and `usual` that of the others.

    The student is also the clock, which the fixture `new_student` gives to the record.
    """

    def __init__(self, skill=None, usual=0.5, *, zone="UTC", start=MONDAY, seed=0):
        self.skill, self.usual, self.zone = skill or {}, usual, ZoneInfo(zone)
        self.now = start.replace(tzinfo=self.zone).timestamp()
        self.store, self.chance, self.names = Memory(), random.Random(seed), itertools.count()
        self.kinds = KINDS | (current.own_kinds if (current := course.current()) else {})

    def time(self):
        self.now += 1
        return self.now

    def time_ns(self):
        return int(self.time() * 1e9)

    @property
    def date(self):
        return datetime.datetime.fromtimestamp(self.now, self.zone).date()

    def at(self, days, hour=0, minute=0):
        """In seconds, a local time so many days from today."""
        day = self.date + datetime.timedelta(days)
        return datetime.datetime.combine(day, datetime.time(hour, minute), self.zone).timestamp()

    def sleep(self, days=1):
        self.now = self.at(days, 9)

    def ask(self, do, **arguments):
        reply = ask(do, self.store, **arguments)
        assert "error" not in reply, reply
        return reply

    def ask_today(self, do, **arguments):
        midnights = [self.at(1 - back) for back in range(9)]
        return self.ask(do, today=self.date.isoformat(), midnights=midnights, **arguments)

    def set_exam(self, topics, days=5, minutes=60):
        lessons = self.ask("read_topics", text=topics)["lessons"]
        date = "" if days is None else (self.date + datetime.timedelta(days)).isoformat()
        self.ask("set_exam", lessons=lessons, date=date, minutes=minutes, today=str(self.date))
        return self

    def plan(self):
        return self.ask_today("plan")

    def today(self):
        return self.plan()["days"][0]["items"]

    def take_the_diagnostic(self):
        self.do(self.today()[0])
        return self

    def do(self, item):
        if item["what"] == "read":
            self.now += 60 * item["minutes"]
            self.ask("mark_read", lesson=item["lesson"], section=item["section"], done=True)
            number = number_of(item["lesson"])
            self.skill[number] = min(self.skill.get(number, self.usual) + 0.2, 1)
            return []
        task = self.ask_today("open_task", task=item["id"])
        if item["what"] in ("diagnostic", "mock"):
            return self.sit(item, task["kinds"])
        if item["what"] == "cards":
            return self.play(task["kinds"])
        shown = []
        while "card" in task:
            shown.append(task["card"]["kind"])
            assert len(shown) <= task["item"]["count"], "the task does not end"
            self.solve(task["card"]["kind"], task["card"]["seed"])
            task = self.ask_today("open_task", task=task["item"]["id"])
        return shown

    def knows(self, kind):
        return self.chance.random() < self.skill.get(number_of(self.kinds[kind].lesson), self.usual)

    def solve(self, kind, seed=0, right=None):
        right = self.knows(kind) if right is None else right
        parts = self.kinds[kind](seed).parts
        problem = {"kind": kind, "seed": seed, "revision": self.kinds[kind].revision}
        work = {"problem": problem, "attempt": f"a{next(self.names)}"}
        self.now += 60 * self.kinds[kind].minutes
        if self.kinds[kind].is_self_marked:
            self.ask("self_mark", **work, page="p", text="", ticks=[right] * len(parts[0].points))
        else:
            texts = [part.answer if right else "" for part in parts]
            self.ask("check", **work, marks=[None] * len(parts), texts=texts, show_solution=True)

    def play(self, kinds):
        cards = self.ask("new_round", kinds=kinds)["cards"]
        for card in cards:
            if "claim" in card:
                self.solve(card["claim"], card["seed"])
            else:
                knew = self.chance.random() < self.usual
                self.ask("mark_formula", attempt=f"a{next(self.names)}", knew=knew, **card)
        return [card.get("claim") or card["formula"] for card in cards]

    def sit(self, item, kinds):
        purpose = "exam" if item["what"] == "mock" else "diagnostic"
        form = {"purpose": purpose, "kinds": kinds, "minutes": item["minutes"], "clock": False}
        paper = self.ask("start_exam", **form)["paper"]
        cards = [problem["card"] for problem in paper["problems"]]
        for index, card in enumerate(cards):
            parts = self.kinds[card["kind"]](card["seed"]).parts if self.knows(card["kind"]) else ()
            for number, part in enumerate(parts):
                box = {"exam": paper["id"], "page": "p", "problem": index, "part": number}
                self.ask("save_answer", **box, text=part.answer)
        self.now += 60 * item["minutes"]
        self.ask("hand_in", exam=paper["id"])
        return [card["kind"] for card in cards]

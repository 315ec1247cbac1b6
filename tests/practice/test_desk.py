"""Drills, sittings and progress, through the calls that a page makes."""

import dataclasses
import json
import os
import subprocess
import sys
import time

import pytest

from mlreview_helpers import practice
from mlreview_helpers._serving.course import lesson_title
from mlreview_helpers.exercises._checker.notes import Verdict
from mlreview_helpers.practice import _revisions
from mlreview_helpers.practice._catalog import TOPICS, kinds_of
from mlreview_helpers.practice._desk.calls import answer
from mlreview_helpers.practice._desk.sittings import diagnostic_kinds
from mlreview_helpers.practice._kit.problem import Problem
from mlreview_helpers.practice._progress.folder import Folder, students_folder
from tests.course import LESSONS, ROOT

KINDS = practice.catalog()
SAMPLE = ROOT / "tests" / "samples" / "progress-v1.json"


def ask(do, store=None, **arguments):
    """With a new store each time, as after a restart."""
    call = json.loads(json.dumps({"do": do, **arguments}))
    return json.loads(json.dumps(answer(call, store or Folder(students_folder().path))))


def attempt(kind, seed=0, *, right, name="a", do="check"):
    parts = KINDS[kind](seed).parts
    texts = [part.answer if right else part.slips[0] for part in parts]
    return ask(do, kind=kind, seed=seed, attempt=name, marks=[None] * len(parts), texts=texts)


def deal(kinds, shown=(), kind="", after=-1):
    return ask("deal", kinds=kinds, shown=shown, kind=kind, after=after)


def state_of(kind):
    topics = ask("overview")["topics"]
    [state] = [s for one in topics for s in ("solved", "missed", "untried") if kind in one[s]]
    return state


def start(topics=("3",), minutes=10):
    return ask("start", purpose="exam", topics=topics, minutes=minutes, clock=True)["paper"]


def write(paper, text, *, page="p", problem=0, part=0, store=None):
    return ask(
        "write", store, sitting=paper["id"], page=page, problem=problem, part=part, text=text
    )


def first_text(paper):
    return ask("resume", purpose="exam", sitting=paper["id"])["paper"]["problems"][0]["texts"][0]


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_there_are_sixty_kinds_in_every_form_on_every_lesson():
    assert len(KINDS) >= 60
    assert {path.stem: lesson_title(path.stem) for path in LESSONS[1:]} == TOPICS
    assert [kind.lesson for kind in diagnostic_kinds()] == list(TOPICS)
    assert 13 <= sum(kind.minutes for kind in diagnostic_kinds()) <= 17
    assert len(KINDS) == len(kinds_of(())), "two kinds have one name"
    forms = {part.form for make in KINDS.values() for part in make(0).parts}
    assert forms == {"number", "vector", "formula", "choice", "select", "match"}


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
    assert {kind.lesson[:2] for kind in kinds_of(topics)} == {"03", "04"}


@pytest.mark.parametrize("topic", [0, 15, "4-3", "3.5", "kernels", "3-"])
def test_an_unknown_topic_lists_the_lessons(topic):
    with pytest.raises(ValueError, match=r"(?s)There is no topic.*07 · Softmax"):
        practice.problems(topic)


def test_showing_a_desk_touches_no_progress(progress_folder):
    for desk in (
        practice.problems(3),
        practice.diagnostic(),
        practice.mock_exam(),
        practice.progress(),
    ):
        assert desk._repr_mimebundle_()[0]["text/plain"].startswith("Practice: ")
    assert not progress_folder.exists()


def test_only_the_first_real_try_counts():
    texts, call = ["", "1,000", "9"], {"kind": "three_estimates", "seed": 0, "attempt": "a"}
    assert ask("check", **call, marks=[None] * 3, texts=[*texts[:2], ""])["marks"] == [None] * 3
    assert state_of("three_estimates") == "untried"
    marks = ask("check", **call, marks=[None] * 3, texts=texts)["marks"]
    right = [part.answer for part in KINDS["three_estimates"](0).parts]
    reply = ask("check", **call, marks=marks, texts=right)
    assert all(verdict["passed"] for verdict in reply["verdicts"])
    assert reply["marks"] == [True, True, False]
    assert state_of("three_estimates") == "missed"


def test_opening_the_solution_is_a_miss_unless_the_answers_are_there():
    call = {"kind": "fading_prior", "seed": 0, "attempt": "a", "marks": [None], "texts": [""]}
    assert "Answer" in ask("solve", **call)["solution"]
    assert state_of("fading_prior") == "missed"
    attempt("fading_prior", 1, right=True, name="b", do="solve")
    assert state_of("fading_prior") == "solved"


@pytest.mark.parametrize(("right", "state"), [(False, "missed"), (True, "solved")])
def test_answering_only_the_first_part_leaves_a_kind_as_it_was(right, state):
    attempt("three_estimates", right=right)
    texts = [KINDS["three_estimates"](1).parts[0].answer, "", ""]
    ask("check", kind="three_estimates", seed=1, attempt="b", marks=[None] * 3, texts=texts)
    assert state_of("three_estimates") == state
    assert deal(["three_estimates"])["again"] == (state == "missed")


def test_a_missed_kind_comes_back_after_a_rest_with_new_numbers():
    kinds = list(KINDS)
    first = deal(kinds)["card"]
    attempt(first["kind"], first["seed"], right=False)
    shown = [first["kind"]]
    for _ in range(4):
        reply = deal(kinds, shown)
        shown.append(reply["card"]["kind"])
    assert shown == [*kinds[:4], kinds[0]]
    assert reply["again"]
    assert KINDS[kinds[0]](reply["card"]["seed"]).variant != KINDS[kinds[0]](first["seed"]).variant
    assert deal(kinds)["card"]["kind"] == kinds[0], "on the next visit it is the first"


@pytest.mark.parametrize("minutes", [5, 30, 180])
@pytest.mark.parametrize("topics", [["3"], ["1-14"]])
def test_an_exam_has_its_length_and_repeats_no_numeric_problem(topics, minutes):
    cards = [one["card"] for one in start(topics, minutes)["problems"]]
    assert abs(sum(card["minutes"] for card in cards) - minutes) <= 4
    numeric = [card for card in cards if card["parts"][0]["form"] == "number"]
    assert len({json.dumps([card["question"], card["parts"]]) for card in numeric}) == len(numeric)


def test_an_exam_gives_nothing_away_until_it_is_handed_in_and_then_stays_as_it_was():
    paper = start()
    card = paper["problems"][0]["card"]
    right = KINDS[card["kind"]](card["seed"]).parts[0].answer
    assert write(paper, right) == {"warning": ""}
    before = json.dumps(ask("resume", purpose="exam"))
    assert not any(word in before for word in ('"verdicts"', '"solution"', '"result"'))
    assert state_of(card["kind"]) == "untried"
    result = ask("hand_in", sitting=paper["id"])["paper"]["result"]
    parts = sum(len(one["card"]["parts"]) for one in paper["problems"])
    assert result["topics"] == [[TOPICS["03_mle_vs_map"], 1, parts]]
    write(paper, "late", page="other")
    assert ask("hand_in", sitting=paper["id"])["paper"]["result"] == result
    assert first_text(paper) == right


def test_two_pages_on_one_exam_keep_both_answers_and_show_the_later():
    paper = start()
    write(paper, "first", page="a")
    write(paper, "second", page="b")
    assert first_text(paper) == "second"
    assert '"first"' in ask("export")["text"]


def test_the_later_write_wins_after_a_fast_clock_is_corrected(monkeypatch, tmp_path):
    now = time.time()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: now + 3600)
        attempt("few_candidates", right=False)
        paper = start()
        write(paper, "old", page="z")
        backup = ask("export")["text"]
    assert ask("resume", purpose="exam")["paper"]["seconds"] == 0
    attempt("few_candidates", right=True, name="0")
    assert state_of("few_candidates") == "solved"
    for page in "az":
        write(paper, f"new on {page}", page=page)
        assert first_text(paper) == f"new on {page}"
    assert ask("take_in", text=backup)["count"] == 0
    marked = ask("hand_in", sitting=paper["id"])["paper"]
    assert marked["problems"][0]["texts"][0] == "new on z"
    assert 0 <= marked["seconds"] < 3600
    later, elsewhere = start(), Folder(tmp_path / "elsewhere")
    ask("take_in", elsewhere, text=ask("export")["text"])
    assert ask("resume", elsewhere, purpose="exam")["paper"]["id"] == later["id"]


def test_the_warning_at_hand_in_says_why_each_part_would_not_be_marked(monkeypatch):
    paper = start(["three_estimates"], 5)
    write(paper, "1 +", part=1)
    write(paper, "0.1", part=2)
    monkeypatch.setattr(Problem, "mark", lambda *_: [Verdict(False, "", attempted=False)] * 3)
    assert ask("doubts", sitting=paper["id"])["unmarked"][:3] == [
        {"problem": 1, "label": "(a)", "why": "blank"},
        {"problem": 1, "label": "(b)", "why": "unreadable"},
        {"problem": 1, "label": "(c)", "why": "digits"},
    ]


def test_marks_that_were_given_stay_when_the_rules_change(monkeypatch):
    paper = start(["three_estimates"], 5)
    write(paper, KINDS["three_estimates"](paper["problems"][0]["card"]["seed"]).parts[0].answer)
    result = ask("hand_in", sitting=paper["id"])["paper"]["result"]
    monkeypatch.setattr(Problem, "mark", lambda *_: [Verdict(False, "Not yet.")] * 3)
    reopened = ask("resume", purpose="exam")["paper"]
    assert reopened["result"] == result
    assert "marked right when" in reopened["problems"][0]["verdicts"][0]["message"]


WRITER = """
import sys
from mlreview_helpers.practice._progress.folder import students_folder
from mlreview_helpers.practice._progress.history import History
for n in range(40):
    History(students_folder()).add("attempt", f"{sys.argv[1]}-{n}", kind="k", seed=n, marks=[True])
"""


def test_two_kernels_writing_at_once_lose_nothing():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], cwd=ROOT) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(json.loads(ask("export")["text"])["entries"]) == 80


def test_a_write_that_fails_halfway_keeps_the_old_answer_and_says_so(monkeypatch, progress_folder):
    paper, store = start(), Folder(progress_folder)
    write(paper, "old")
    before = files(progress_folder)

    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in write(paper, "new", store=store)["warning"]
    assert files(progress_folder) == before
    assert '"new"' in ask("export", store)["text"]
    assert write(paper, "more", part=1, store=store)["warning"] == ""
    assert first_text(paper) == "new"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b'{"version": 1, "type": "attem', "damaged"),
        (b"", "damaged"),
        (b"\xff\xfe\xfd", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"version": 1, "type": "attempt", "id": "a", "time": 1, "kind": 5}', "damaged"),
        (b'{"version": 2, "what": "new"}', "from a newer version"),
    ],
    ids=range(6),
)
def test_an_unreadable_entry_is_named_and_never_changed(progress_folder, data, why):
    attempt("three_estimates", right=True)
    exported = ask("export")["text"]
    (progress_folder / "a.json").write_bytes(data)
    attempt("fading_prior", right=True, name="b")
    assert f"a is {why}" in ask("overview")["warning"]
    assert state_of("fading_prior") == "solved"
    assert "a" in json.loads(ask("export")["text"])["unreadable"]
    assert ask("take_in", text=exported)["count"] == 1
    assert state_of("three_estimates") == "solved"
    assert (progress_folder / "a.json").read_bytes() == data


def test_the_version_1_sample_opens_whole_and_an_import_only_adds():
    sample = json.loads(SAMPLE.read_bytes())
    attempt("few_candidates", right=True)
    assert ask("take_in", text=json.dumps(sample))["count"] == len(sample["entries"])
    assert ask("take_in", text=json.dumps(sample))["count"] == 0
    assert json.loads(ask("export")["text"])["entries"][:-1] == sample["entries"]
    assert (state_of("few_candidates"), state_of("derive_coin_mle")) == ("solved", "missed")
    exam, diagnostic = (ask("resume", purpose=one)["paper"] for one in ("exam", "diagnostic"))
    assert (exam["changed"], diagnostic["changed"]) == (0, 0)
    assert exam["problems"][0]["texts"][0] == "3/8"
    assert len(diagnostic["result"]["plan"]) == 2


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-9], "cut short"),
        (lambda text: text.replace("mlreview-progress", "mlreview-answers"), "not a file of"),
        (lambda text: text.replace('"version": 1', '"version": 2', 1), "newer version"),
        (lambda text: text.replace('"id": "b"', '"id": "../b"'), "Entry 2 of this file is damaged"),
        (lambda text: text + " " * 100_000_000, "over 100 MB"),
        (lambda text: text.replace('"id": "b"', '"order": "x", "id": "b"'), "Entry 2"),
    ],
)
def test_a_spoilt_export_imports_nothing(tmp_path, spoil, cause):
    for name in "ab":
        attempt("three_estimates", right=True, name=name)
    reply = ask("take_in", Folder(tmp_path / "new"), text=spoil(ask("export")["text"]))
    assert reply["error"].startswith("Nothing was imported.")
    assert cause in reply["error"]
    assert not list(tmp_path.iterdir())


class Memory:
    place, trouble = "memory", ""

    def __init__(self, entries=()):
        self.texts = {entry["id"]: json.dumps(entry) for entry in entries}

    def read(self, _prefix=""):
        return self.texts

    def write(self, name, text, _is_copy=False):
        self.texts[name] = text


def test_a_large_export_is_imported_in_pieces():
    answer = json.loads(SAMPLE.read_bytes())["entries"][1] | {"text": "1234567890" * 4}
    full, empty = Memory(answer | {"id": f"answer-{n}"} for n in range(30_000)), Memory()
    text = ask("export", full)["text"]
    assert len(text) > 5_500_000
    ask("upload_piece", empty, upload="u", text=text[:3_000_000])
    assert ask("take_in", empty, upload="u", text=text[3_000_000:])["count"] == 30_000
    assert empty.texts == full.texts


def exam_without_revisions(*names):
    """Seed 1 of each kind, as the first release stored it."""
    digests = json.loads(SAMPLE.with_name("problems-v1.json").read_bytes())
    problems = [{"kind": name, "seed": 1, "digest": digests[name][1]} for name in names]
    sitting = json.loads(SAMPLE.read_bytes())["entries"][0]
    return Memory([sitting | {"id": "old", "purpose": "exam", "problems": problems}])


def test_an_exam_with_earlier_revisions_opens_and_is_marked_as_it_was_set():
    names = [name for name, kind in KINDS.items() if kind.revision > 1]
    store = exam_without_revisions(*names)
    paper = ask("resume", store, purpose="exam")["paper"]
    assert paper["changed"] == 0
    for index, name in enumerate(names):
        assert paper["problems"][index]["card"]["revision"] == 1
        for number, part in enumerate(_revisions.problem_of(name, 1, 1).parts):
            write(paper, part.answer, problem=index, part=number, store=store)
    topics = ask("hand_in", store, sitting="old")["paper"]["result"]["topics"]
    assert all(right == parts for _, right, parts in topics)


def test_echo_and_see_it_use_the_revision_on_the_card():
    echoes = [
        ask("echo", kind="fading_prior", seed=1, revision=revision, part=0, text="D")["readable"]
        for revision in (1, 2)
    ]
    assert echoes == [False, True], "the first revision has three options"
    call = {"kind": "lower_the_threshold", "seed": 1, "demo": "d", "requests": [{"do": "show"}]}
    assert ask("see", **call, revision=1)["data"]
    assert (
        "lacks that problem" in answer({"do": "see", **call, "revision": 99}, Memory([]))["error"]
    )


def test_the_sample_with_revisions_and_a_corrected_clock_opens_whole():
    sample = SAMPLE.with_name("progress-v1-revisions.json").read_text(encoding="utf-8")
    assert ask("take_in", text=sample)["count"] == len(json.loads(sample)["entries"])
    paper = ask("resume", purpose="exam")["paper"]
    assert (paper["changed"], paper["problems"][0]["texts"][0]) == (0, "3/8")


def reworded(write):
    def new(dice):
        problem = write(dice)
        sentences = problem.question.replace("two", "2").split(". ")
        problem.question = ". ".join([*reversed(sentences), "Give 3 digits."])
        return problem

    return new


def renumbered(write):
    def new(dice):
        dice.whole(0, 1)
        return write(dice)

    return new


@pytest.mark.parametrize("name", ["gaussian_boundary", "separable_data"])
@pytest.mark.parametrize(
    ("change", "is_kept"),
    [(reworded, True), (renumbered, False), (lambda write: reworded(renumbered(write)), False)],
)
def test_stored_exams_keep_a_reworded_problem_and_not_one_with_other_numbers(
    monkeypatch, name, change, is_kept
):
    start([name], 5)
    changed = dataclasses.replace(KINDS[name], write=change(KINDS[name].write))
    monkeypatch.setattr(_revisions, "catalog", lambda: {name: changed})
    for store in (None, exam_without_revisions(name)):
        paper = ask("resume", store, purpose="exam")["paper"]
        assert (bool(paper["problems"]), bool(paper["changed"])) == (is_kept, not is_kept)


def test_a_problem_that_a_later_version_changed_is_left_out_and_not_mismarked(progress_folder):
    paper = start()
    file = progress_folder / f"{paper['id']}.json"
    sitting = json.loads(file.read_bytes())
    sitting["problems"][0]["draws"], sitting["problems"][1]["kind"] = "0", "dropped"
    file.write_text(json.dumps(sitting), encoding="utf-8")
    reply = ask("hand_in", sitting=paper["id"])["paper"]
    assert reply["changed"] == 2
    assert [one["place"] for one in reply["problems"]] == list(range(2, len(paper["problems"])))

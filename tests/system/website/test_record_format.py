"""The website reads a record in JavaScript, and Jupyter in Python. The two must agree."""

import json
import random
import subprocess

from mlreview_helpers._problems.progress.file import read_export
from mlreview_helpers._problems.progress.history import History, was_solved
from tests.course import ROOT
from tests.problems.calls import Memory
from tests.problems.test_record import ANSWERS, RECORD, load
from tests.system.support.bundle import bundle

IN_JAVASCRIPT = """
import { text } from "node:stream/consumers";
import { History, readExport } from "./record.mjs";

const { files, stores } = JSON.parse(await text(process.stdin));
const read = (file) => readExport(new Blob([file])).then(Object.values, (error) => error.message);
const readings = stores.map(([stored, incoming]) => {
  const history = new History(Object.entries(stored));
  const sets = [history.lessonsRead(), history.solvedExercises(), history.solvedKinds()];
  const written = history.lacking(incoming).map((entry) => history.toStore(entry));
  return [
    history.entries,
    Object.fromEntries(history.unreadable),
    sets.map((set) => [...set].sort()),
    Object.fromEntries(written.map(([name, text]) => [name, JSON.parse(text)])),
  ];
});
console.log(JSON.stringify([await Promise.all(files.map(read)), readings]));
"""
# As JSON text, where 1 and 1.0 differ.
ODD_VALUES = [
    *["null", "true", "0", "1", "1.0", "2", "3", "4", "5", "720", "721", "-1", "1.5", "1e12"],
    *["NaN", '""', '"a"', '"A"', '"a\\n"', '"../a"', '"constructor"', '"card"', '"2028-02-29"'],
    *['"2027-02-29"', '"0000-01-01"', '"20270105"', '"2027-W01-1"', '"2027-01-05T00:00"', "[]"],
    *["[null]", '["a"]', '[["a", "{"]]', "[{}]", "{}", '{"a": 1}', '"mlreview-answers"'],
]


def damaged(value):
    """Its JSON with each field in turn missing or odd, at any depth."""
    if isinstance(value, list) and value:
        yield from (f"[{text}]" for text in (*ODD_VALUES, *damaged(value[0])))
    for key in value if isinstance(value, dict) else ():
        rest = json.dumps({name: value[name] for name in value if name != key})
        yield rest
        for text in (*ODD_VALUES, *damaged(value[key])):
            yield f'{rest[:-1]}, "{key}": {text}}}'


def files():
    record = load(RECORD)
    yield from (path.read_text("utf-8") for path in RECORD.parent.glob("*.json"))
    yield from damaged(load(ANSWERS))
    kept = {"entry": json.dumps(record["entries"][0]), "code": json.dumps(record["code"][0])}
    yield from damaged(record | {"entries": [], "code": [], "unreadable": kept})
    for entry in {entry["type"]: entry for entry in record["entries"]}.values():
        short = {key: value[:1] if type(value) is list else value for key, value in entry.items()}
        for text in damaged(short | {"order": 5, "own_kinds": []}):
            yield f'{{"format": "mlreview-progress", "version": 1, "entries": [{text}]}}'


def random_entry(dice):
    """Few ids, times and names, so that they often collide."""
    name, marks = dice.choice("xyz"), dice.choices([True, True, False, None], k=dice.randrange(3))
    attempt = {"kind": name, "seed": 0, "marks": marks}
    reading = {"lesson": name, "section": dice.choice(["", "", "s"]), "done": dice.random() < 0.6}
    fields = dice.choice(
        [
            {"version": 1, "type": "attempt", **attempt},
            {"version": 1, "type": "result", "sitting": "s", "problems": [attempt | {"texts": []}]},
            {"version": 3, "type": "reading", **reading},
            {"version": 3, "type": "exercise", "exercise": name},
        ]
    )
    order = dice.choice([None, None, 0, 3.5])
    return fields | {"id": dice.choice("abcdefghijkl"), "time": dice.randrange(6), "order": order}


def random_store(dice):
    entries = [random_entry(dice) for _ in range(12)]
    stored = {entry["id"]: json.dumps(entry) for entry in entries}
    stored |= {dice.choice("abc"): "{", dice.choice("def"): '{"version": 4}'}
    return stored, [random_entry(dice) for _ in range(6)]


def read_in_python(file):
    try:
        return list(read_export(file))
    except ValueError as error:
        return str(error)


def history_in_python(stored, incoming):
    store = Memory()
    store.texts = dict(stored)
    history = History(store)
    kinds = [kind for kind, attempt in history.latest().items() if was_solved(attempt)]
    sets = [sorted(names) for names in (history.lessons_read(), history.solved_exercises(), kinds)]
    before = [history.entries, history.unreadable, sets]
    history.import_entries(incoming)
    written = store.texts.items() - stored.items()
    return [*before, {name: json.loads(text) for name, text in written}]


def test_javascript_and_python_read_files_and_stored_entries_alike(tmp_path):
    bundle(ROOT / "mlreview_helpers" / "static" / "record.js", tmp_path / "record.mjs")
    dice = random.Random(0)
    cases = {"files": [*files()], "stores": [random_store(dice) for _ in range(300)]}
    command = ["node", "--input-type=module", "--eval", IN_JAVASCRIPT]
    output = subprocess.check_output(command, input=json.dumps(cases).encode(), cwd=tmp_path)
    contents, histories = json.loads(output)
    assert {type(content) for content in contents} == {list, str}  # Some are refused.
    for file, content in zip(cases["files"], contents, strict=True):
        assert content == read_in_python(file), file
    for case, history in zip(cases["stores"], histories, strict=True):
        assert history == history_in_python(*case), case

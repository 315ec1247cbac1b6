"""The kinds of problem and the formula cards that a lesson keeps as data, in TOML files."""

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from .._numerics.dice import Dice
from .parts.claims import Claim
from .parts.explanations import Explain
from .parts.part import Part
from .parts.proofs import Proof
from .problem import Kind, Problem

Table = dict[str, Any]


@dataclass(frozen=True)
class FormulaCard:
    """`front` and `back` are Markdown."""

    name: str
    section: str
    front: str
    back: str


def _claim(table: Table, dice: Dice) -> Problem:
    is_true, reason = table["is_true"], table["reason"]
    paragraphs = [f"The claim is **{str(is_true).lower()}**. {reason}", table["explanation"]]
    if not is_true:
        paragraphs.append(f"**Counterexample.** {table['counterexample'].strip()}")
    working = "\n\n".join(paragraph.strip() for paragraph in paragraphs)
    wrong = {entry["reason"]: entry["why"].strip() for entry in table["wrong"]}
    prompt = "Is this claim true or false, and why?"
    return Problem(table["claim"], Claim(dice, prompt, is_true, reason, wrong, working))


def _proof(table: Table, dice: Dice) -> Problem:
    steps = {step["name"]: (step["text"].strip(), step.get("needs", ())) for step in table["steps"]}
    false_steps = {step["text"].strip(): step["why"].strip() for step in table["false_steps"]}
    prompt = "Put the steps of the proof in order. Leave out the steps that are not valid."
    return Problem(table["question"], Proof(dice, prompt, steps, false_steps, table["idea"]))


def _explanation(table: Table, _dice: Dice) -> Problem:
    prompt = "Answer in two or three sentences."
    return Problem(table["question"], Explain(prompt, table["answer"], table["points"]))


# By a file's stem: what writes a problem from one of its tables, and its part.
_WRITERS: dict[str, tuple[Callable[[Table, Dice], Problem], type[Part]]] = {
    "claims": (_claim, Claim),
    "proofs": (_proof, Proof),
    "explain": (_explanation, Explain),
}
BANK_MINUTES = {"claims": 1, "proofs": 4, "explain": 3}


def kinds_in(file: Path) -> Iterator[tuple[str, Kind]]:
    """Each table of the file is a kind of its own, so that progress can name it."""
    writer, part = _WRITERS[file.stem]
    minutes = BANK_MINUTES[file.stem]
    for name, table in _tables(file).items():
        title, section = table["title"], table["section"]
        write = partial(writer, table)
        yield name, Kind(name, title, section, minutes, write, lambda _: None, only_part=part)


def formula_cards_in(file: Path) -> list[FormulaCard]:
    return [FormulaCard(name, **table) for name, table in _tables(file).items()]


def _tables(file: Path) -> dict[str, Table]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{file.parent.name}/{file.name} is not valid TOML: {error}") from None

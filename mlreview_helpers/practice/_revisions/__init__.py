"""Stored progress names a problem by kind, revision and seed. This finds that problem again."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from typing import Any

from .._catalog import catalog
from .._kit.problem import Kind, Problem, checksum
from .first import FIRST_REVISIONS
from .first_release import FINGERPRINTS

_EARLIER = {(name, 1): write for name, write in FIRST_REVISIONS.items()}


def kind_of(name: str, revision: int | None = None) -> Kind | None:
    """Without a revision, the current one."""
    kind = catalog().get(name)
    if kind is None or revision is None or revision == kind.revision:
        return kind
    write = _EARLIER.get((name, revision))
    return dataclasses.replace(kind, write=write, revision=revision) if write else None


def problem_of(name: str, seed: int, revision: int | None = None) -> Problem:
    kind = kind_of(name, revision)
    if kind is None:
        raise ValueError(f"This version of the course lacks that problem of the kind {name}.")
    return kind(seed)


def reference_to(problem: Problem) -> dict[str, Any]:
    kind = problem.kind
    return {
        "kind": kind.name,
        "revision": kind.revision,
        "seed": problem.seed,
        "digest": problem.digest,
        "draws": problem.draws_digest,
    }


def recognised(reference: Mapping[str, Any]) -> Problem | None:
    """The problem that was stored, or None if this version would give other numbers or answers."""
    revision = reference.get("revision")
    kind = kind_of(reference["kind"], 1 if revision is None else revision)
    if kind is None:
        return None
    problem = kind(reference["seed"])
    if "draws" in reference:
        is_same = reference["draws"] == problem.draws_digest
    else:
        is_same = reference["digest"] == problem.digest or _was_only_reworded(kind)
    return problem if is_same else None


@cache
def _was_only_reworded(kind: Kind) -> bool:
    """Whether its questions have other digits than at first, but the same draws and answers."""
    if kind.name not in FINGERPRINTS:
        return False
    words, numbers = FINGERPRINTS[kind.name]
    problems = [kind(seed) for seed in range(50)]
    return (
        checksum([problem.digest for problem in problems]) != words
        and checksum([problem.draws_digest for problem in problems]) == numbers
    )

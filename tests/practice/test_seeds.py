"""Progress names a problem by its kind, revision and seed, so these must keep their meaning."""

import json

from mlreview_helpers import practice
from mlreview_helpers.practice._kit.problem import checksum
from mlreview_helpers.practice._revisions import kind_of, recognised
from tests.course import ROOT

SAMPLES = ROOT / "tests" / "samples"

# As text, since the website's tests run it in the browser too.
FINGERPRINTS = """
import zlib
from mlreview_helpers import practice

def fingerprints(seeds):
    def whole(problem):
        return repr(problem) + problem.solution + repr([part.slips for part in problem.parts])

    return {
        name: zlib.crc32("".join(whole(make(seed)) for seed in seeds).encode())
        for name, make in practice.catalog().items()
    }
"""


def checksums():
    """For each revision of each kind, one checksum of the numbers and answers of 200 seeds."""
    return {
        f"{name} {revision}": checksum(
            [kind_of(name, revision)(n).draws_digest for n in range(200)]
        )
        for name, kind in practice.catalog().items()
        for revision in range(1, kind.revision + 1)
    }


def test_a_seed_gives_the_numbers_and_answers_that_it_was_released_with():
    """To change a kind's numbers, give it a new revision, and list that in a new sample."""
    released = {}
    for sample in SAMPLES.glob("problem-revisions-*.json"):
        released |= json.loads(sample.read_bytes())
    assert checksums() == released


def test_problems_that_were_stored_without_a_revision_are_recognised():
    lost = [
        (name, seed)
        for name, digests in json.loads((SAMPLES / "problems-v1.json").read_bytes()).items()
        for seed, digest in zip((0, 1, 10**9), digests, strict=True)
        if not recognised({"kind": name, "seed": seed, "digest": digest})
    ]
    assert lost == []

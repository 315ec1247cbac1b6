"""Printed pages in a browser."""

import base64
import itertools
import re
import subprocess

import pytest

from mlreview_helpers import cli
from tests.problems.test_printing import written
from tests.system.website.test_hosts import firefox, program
from tools import browser

CENTIMETRES = {"A4": {"width": 21, "height": 29.7}, "Letter": {"width": 21.59, "height": 27.94}}
# Its versions differ in length. One table is too wide for a page, and the other may be too long.
LONG_KIND = """
from mlreview_helpers.practice import Number, Problem, kind

@kind("Long")
def long(dice):
    paragraphs = "".join(f"Token{n}.\\n\\n" for n in range(dice.whole(1, 70)))
    rows = "".join(f"| Token{n} |\\n" for n in range(dice.whole(1, 70)))
    wide = "| Token0 " * 15 + "|\\n" + "| - " * 15 + "|"
    text = f"{paragraphs}{wide}\\n\\n| a |\\n| - |\\n{rows}"
    return Problem(text, Number("What is 1 + 1?", 2, working=text))
"""


def opened(page, file):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(file.as_uri())
    assert requested == [file.as_uri()]
    assert page.locator("math").count() > 10
    assert not re.search(r"[$\\]", page.locator("body").inner_text())
    return page


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_prints_on_two_to_four_pages(page, tmp_path, paper):
    cli.main(["formulas", "--out", str(tmp_path)])
    assert 2 <= browser.printed_pages(opened(page, tmp_path / "formula-sheet.html"), paper) <= 4


def test_a_sheet_of_every_form_is_typeset_and_fits_its_paper(page, tmp_path):
    written(tmp_path, "--length", "50")
    page.set_viewport_size({"width": 720, "height": 900})
    for name in ("worksheet-7.html", "worksheet-7-key.html"):
        assert opened(page, tmp_path / name).evaluate("document.documentElement.scrollWidth") == 720


def pages_of(pdf):
    command = [program("pdftotext"), "-layout", "-", "-"]
    return subprocess.check_output(command, input=pdf).decode().split("\f")[:-1]


def check_versions(pages, count):
    """Each page names its version, and each version starts on the front of a sheet."""
    found = [re.search(r"orksheet 7, version (\d+) +page (\d+)", page) for page in pages]
    assert all(found)
    versions = [int(heading[1]) for heading in found]
    assert [version for version, _ in itertools.groupby(versions)] == [*range(1, count + 1)]
    assert all(front == back for front, back in zip(versions[::2], versions[1::2], strict=False))
    numbers = [int(heading[2]) for heading in found]
    assert numbers == [versions[:n].count(version) + 1 for n, version in enumerate(versions)]


@pytest.fixture(params=["chromium", "firefox"])
def print_to_pdf(request, tmp_path):
    def in_chromium(file, paper):
        page.goto(file.as_uri())
        page.pdf(format=paper)  # People print twice.
        return page.pdf(format=paper)

    def in_firefox(file, paper):
        go_to(file.as_uri())
        reply = driver._send_message("WebDriver:Print", {"page": CENTIMETRES[paper]})
        return base64.b64decode(reply["value"])

    if request.param == "chromium":
        page = request.getfixturevalue("page")
        yield in_chromium
    else:
        with firefox(tmp_path) as (driver, go_to):
            yield in_firefox


def test_each_page_shows_its_version_and_no_two_versions_share_a_sheet(print_to_pdf, tmp_path):
    (tmp_path / "long.py").write_text(LONG_KIND, encoding="utf-8")
    course = tmp_path / "course.toml"
    own_kinds = 'own_kinds = [{ file = "long.py", topic = 3 }]'
    course.write_text(f'title = "{"A long title. " * 20}"\ntopics = [3]\n{own_kinds}', "utf-8")
    kinds = ["derive_coin_mle", "derive_posterior_of_two_coins", "long", "fading_prior"]
    texts = written(tmp_path, str(course), "--versions", "4", "--kinds", *kinds)
    empty_pages = 0
    for name, html in zip(("worksheet-7.html", "worksheet-7-key.html"), texts, strict=True):
        for paper in CENTIMETRES:
            pages = pages_of(print_to_pdf(tmp_path / name, paper))
            check_versions(pages, 4)
            empty_pages += sum("empty on purpose" in page for page in pages)
            words = r"Token\d+|Answer:|your result|Circle|\d marks?"
            shown = html.partition("<main>")[2]
            assert sorted(re.findall(words, "".join(pages))) == sorted(re.findall(words, shown))
    assert empty_pages, "No version had an odd number of pages, so this showed nothing."

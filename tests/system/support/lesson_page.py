"""Working a lesson's page."""

import json

from playwright.sync_api import expect

COIN = "lessons/03_mle_vs_map.html"
REFUSE_STORAGE = """
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => { throw new Error('full'); };
    undefined"""
LAST_FRAME = "addEventListener('mlreview:frame', event => { event.target.frame = event.detail; })"


def write(cell, text):
    if cell.locator("details.source:not([open])").count():
        cell.get_by_text("Code", exact=True).click()
    cell.locator(".cm-content").fill(text)


def press(element, words):
    element.get_by_role("button", name=words, exact=True).click()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return json.loads(download.value.path().read_bytes())


def text_of(cell):
    return cell.locator(".cm-line")


def run(cell):
    """Press Run, wait, and give what the cell shows."""
    cell.get_by_role("button", name="Run").click()
    expect(cell).not_to_have_attribute("data-running", "")
    return cell.locator(".outputs").first

"""Working a lesson's page."""

from playwright.sync_api import expect

LAST_FRAME = "addEventListener('mlreview:frame', event => { event.target.frame = event.detail; })"


def write(cell, text):
    cell.locator(".cm-content").fill(text)


def text_of(cell):
    return cell.locator(".cm-line")


def run(cell):
    """Press Run, wait, and give what the cell shows."""
    cell.get_by_role("button", name="Run").click()
    expect(cell).not_to_have_attribute("data-running", "")
    return cell.locator(".outputs").first

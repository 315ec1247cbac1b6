import os

import pytest
from playwright.sync_api import expect

from tools import browser

expect.set_options(timeout=browser.PATIENCE * 1000)


@pytest.fixture(scope="module")
def chromium():
    if browser.find_chromium() is None:
        reason = "Chromium is not on PATH. Install it, or name it in MLREVIEW_CHROMIUM."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with browser.chromium() as running:
        yield running


@pytest.fixture
def page(chromium):
    page = chromium.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(browser.PATIENCE * 1000)
    yield page
    page.context.close()

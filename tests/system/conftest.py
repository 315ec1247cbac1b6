import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools import browser
from tools.waiting import TIMEOUT

expect.set_options(timeout=TIMEOUT * 1000)

SYSTEM = Path(__file__).parent
DISABLED_FEATURES = (
    # Each new window would load two hidden pages for its address bar, which takes a second.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # This list replaces Playwright's own, so it repeats those of its entries that the tests need.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "PaintHolding",
)
CHROMIUM_OPTIONS = (
    f"--disable-features={','.join(DISABLED_FEATURES)}",
    "--disable-gpu",
    "--process-per-site",  # for the fixture `warm_page` in website/conftest.py
    # Each start of Python would spend half of its work on optimizing WebAssembly for a long visit.
    "--js-flags=--no-wasm-inlining --no-wasm-loop-unrolling --wasm-tiering-budget=100000000",
    # No page can reach another machine. hall.test stands for a published site's name.
    "--host-resolver-rules=MAP hall.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


def pytest_collection_modifyitems(items):
    """Put the slow tests first, so that the quick ones even out the workers at the end.

    The first file builds the site. Meanwhile the other worker runs tests that need no site.
    """
    first = SYSTEM / "website" / "test_every_lesson.py"
    items.sort(key=lambda item: (item.path != first, SYSTEM not in item.path.parents))


@pytest.fixture(scope="package")
def chromium():
    if browser.find_chromium() is None:
        if os.environ.get("CI"):
            pytest.fail(browser.NO_CHROMIUM)
        pytest.skip(browser.NO_CHROMIUM)
    with browser.chromium(*CHROMIUM_OPTIONS) as running:
        yield running


@pytest.fixture
def page(chromium):
    with chromium.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(TIMEOUT * 1000)
        yield context.new_page()

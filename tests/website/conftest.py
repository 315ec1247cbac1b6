import os
import shutil
import time

import pytest

from run import lock
from tests.browser.conftest import chromium  # noqa: F401
from tools import browser, site
from website.build import build


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    return tmp_path_factory.mktemp("www")


@pytest.fixture(scope="module")
def host(www):
    with site.host(www) as running:
        yield running


@pytest.fixture(scope="module")
def publish(www, host, chromium):  # noqa: F811
    """Build notebooks under a sub-path, and give its address."""

    def publish(*notebooks, folder="my site"):
        build(notebooks, www / "deep" / folder)
        return f"{host.origin}/deep/{folder.replace(' ', '%20')}/"

    return publish


@pytest.fixture(scope="session")
def built_course(tmp_path_factory):
    """The course's folder. It is built once, whichever of pytest's workers needs it first."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    with (shared / "course.lock").open("ab") as file:
        while not lock(file):
            time.sleep(0.5)
        if not (shared / "course" / "index.html").exists():
            build([], shared / "course")
    return shared / "course"


@pytest.fixture(scope="module")
def course(www, host, chromium, built_course):  # noqa: F811
    """The course's address, under a sub-path."""
    shutil.copytree(built_course, www / "deep" / "the course")
    return f"{host.origin}/deep/the%20course/"


@pytest.fixture
def visit(chromium, host):  # noqa: F811
    """Open a page in a new profile. Asking another host, or a script's error, fails the test."""
    faults, contexts = [], []

    def elsewhere(route):
        faults.append(route.request.url)
        route.abort()

    def visit(address, beside=None, **options):
        options = {"viewport": {"width": 1280, "height": 720}} | options
        context = beside.context if beside else chromium.new_context(**options)
        if not beside:
            context.set_default_timeout(browser.PATIENCE * 1000)
            context.route(lambda url: not url.startswith(host.origin), elsewhere)
            contexts.append(context)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.goto(address)
        return page

    yield visit
    host.refuses = "\0"
    for context in contexts:
        context.close()
    assert not faults

import os
import shutil

import pytest
from filelock import FileLock

from tests.system.support.lesson_page import COIN
from tests.system.support.visitor import Visitor
from tools import site
from website import parts
from website.build import WHEEL, build


@pytest.fixture(scope="session")
def built_course(tmp_path_factory):
    """The course's folder. It is built once, whichever of pytest's workers needs it first."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    with FileLock(shared / "course.lock"):
        if not (shared / "course" / "index.html").exists():
            build([], shared / "course")
    return shared / "course"


@pytest.fixture(scope="package")
def www(tmp_path_factory, chromium, built_course):
    """The folder that `host` serves. It has a copy of the course, under a sub-path."""
    folder = tmp_path_factory.mktemp("www")
    shutil.copytree(built_course, folder / "deep" / "the course")
    return folder


@pytest.fixture
def host(www):
    """Each test has a port of its own, for which the browser has stored nothing."""
    with site.host(www) as running:
        yield running


@pytest.fixture
def course(host):
    return f"{host.origin}/deep/the%20course/"


@pytest.fixture
def publish(www, host, built_course, monkeypatch):
    """Build notebooks under a sub-path, and give its address.

    The packed package and the wheel are the same in every build, so these reuse the course's.
    """
    [packed] = built_course.glob("assets-*/course")
    monkeypatch.setattr(parts, "pack_course", lambda target: shutil.copytree(packed, target))
    monkeypatch.setattr(parts, "build_wheel", lambda to: shutil.copytree(built_course / WHEEL, to))

    def publish(*notebooks):
        build(notebooks, www / "deep" / "my site")
        return f"{host.origin}/deep/my%20site/"

    return publish


@pytest.fixture(scope="package")
def warm_page(chromium, built_course):
    """A lesson that stays open. Other pages in its profile run in the same process.

    They reuse the WebAssembly that it has compiled, which halves the work of starting Python.
    """
    with site.host(built_course) as host, Visitor(chromium) as visitor:
        page = visitor.visit(f"{host.origin}/{COIN}")
        site.wait_for_python(page)
        yield page


@pytest.fixture
def scratch_cell(warm_page):
    """A cell for the tests that only run code of their own. They share its Python."""
    return warm_page.locator("#exercise-coin_map")


@pytest.fixture
def visit(chromium, host, warm_page):
    """`Visitor.visit`. Asking another host, or a script's error, fails the test."""
    with Visitor(chromium, shared_profile=warm_page.context) as visitor:
        yield visitor.visit
    # A later test could get the same port.
    devtools = warm_page.context.new_cdp_session(warm_page)
    devtools.send("Storage.clearDataForOrigin", {"origin": host.origin, "storageTypes": "all"})
    devtools.send("Network.clearBrowserCache")
    devtools.detach()

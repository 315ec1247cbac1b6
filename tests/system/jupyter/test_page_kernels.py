"""A Voilà page's kernel lasts as long as the page, under both servers."""

import json
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.course import ROOT
from tools import browser
from tools.waiting import TIMEOUT, wait_until

COUNTER = """
import ipywidgets
button = ipywidgets.Button(description="ask")
button.on_click(lambda _: setattr(button, "description", "answered"))
button
"""
NEVER = 10**6


@pytest.fixture(params=["lecture", "lab"])
def serve(request, tmp_path, chromium):
    @contextmanager
    def serve(to_connect=NEVER, to_reconnect=NEVER, cell=COUNTER):
        browser.write_notebook(tmp_path / "lecture.ipynb", cell)
        launcher = (
            "import pathlib; from mlreview_helpers import cli;"
            "from mlreview_helpers._jupyter import page_kernels as limits;"
            f"limits.TIME_TO_CONNECT, limits.TIME_TO_RECONNECT = {to_connect}, {to_reconnect};"
            f"cli.NOTEBOOKS = pathlib.Path({str(tmp_path)!r}); cli.main()"
        )
        lab = request.param == "lab"
        arguments = ["lab", str(tmp_path)] if lab else ["lecture"]
        command = [sys.executable, "-c", launcher]
        with browser.serve(*arguments, command=command, cwd=ROOT) as server:
            yield server, server.address("voila/render/lecture.ipynb" if lab else "")

    return serve


def kernel_of(page):
    page.get_by_role("button", name="ask").wait_for()
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


def is_alive(server, kernel):
    try:
        urllib.request.urlopen(server.address(f"api/kernels/{kernel}")).close()
    except urllib.error.HTTPError as error:
        if error.code != 404:
            raise
        return False
    return True


def wait_for_end(server, kernel):
    wait_until(lambda: not is_alive(server, kernel), "the kernel to end")


def test_reloading_or_closing_the_page_ends_its_kernel(chromium, serve):
    with serve() as (server, address), chromium.new_context() as window:
        page = window.new_page()  # Closing a page that owns its context would cut off its request.
        page.goto(address)
        first = kernel_of(page)
        page.reload()
        second = kernel_of(page)
        wait_for_end(server, first)
        assert is_alive(server, second)
        page.close(run_before_unload=True)
        wait_for_end(server, second)


def test_a_vanished_pages_kernel_ends_and_an_idle_pages_does_not(page, chromium, serve):
    with serve(to_reconnect=2) as (server, address):
        page.goto(address)
        idle = kernel_of(page)
        other = chromium.new_page()
        other.add_init_script("navigator.sendBeacon = () => true")  # The server is not told.
        other.goto(address)
        vanished = kernel_of(other)
        other.wait_for_timeout(1500)  # The server looks once a second.
        other.context.close()
        # By now the first page has been idle for longer than the second has been gone.
        wait_for_end(server, vanished)
        assert is_alive(server, idle)
        page.get_by_role("button", name="ask").click()
        expect(page.get_by_role("button", name="answered")).to_be_visible()


def test_a_page_that_never_connects_loses_its_kernel_and_a_notebook_does_not(serve):
    with serve(to_connect=1, cell="import time; time.sleep(3); print('slow', 'cell')") as served:
        server, address = served
        notebooks = []
        if "render" in address:
            with urllib.request.urlopen(server.address("api/kernels"), b"{}") as answer:
                notebooks.append(json.load(answer)["id"])
        with urllib.request.urlopen(address) as answer:
            html = answer.read().decode()
        assert "slow cell" in html
        kernel = html.split('"kernelId": "')[1].partition('"')[0]
        wait_for_end(server, kernel)
        assert all(is_alive(server, notebook) for notebook in notebooks)


def test_a_page_that_is_left_while_it_loads_loses_its_kernel(serve, tmp_path):
    note = tmp_path / "kernel"
    cell = (
        "import ipykernel, pathlib, time\n"
        "pathlib.Path('kernel').write_text(ipykernel.get_connection_file())\n"
        "time.sleep(1000)"
    )
    with serve(cell=cell) as (server, address):
        with urllib.request.urlopen(address):
            wait_until(lambda: note.exists() and note.stat().st_size, "the cell to start")
            kernel = note.read_text(encoding="utf-8").rpartition("kernel-")[2].removesuffix(".json")
            assert is_alive(server, kernel)
        wait_for_end(server, kernel)
        server.process.terminate()
        server.process.wait(TIMEOUT)  # The unfinished page must not keep the server running.

"""The course behind nginx, and in WebKit and Firefox."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import psutil
import pytest
from playwright.sync_api import expect

from mlreview_helpers import practice
from tests.system.support.lesson_page import COIN
from tools import browser, site
from tools.waiting import wait_until
from website.__main__ import Files, Server

NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root "{root}"; }}
}}
"""
PICK_A_KIND = """
const list = document.querySelector('[aria-label="kind of problem"]');
list.value = "three_estimates";
list.dispatchEvent(new Event("change"));
"""
CSS = "css selector"
CONTROL, ENTER, RIGHT = "\ue009", "\ue007", "\ue014"  # WebDriver's codes


def program(*names):
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    if found is None:
        reason = f"{names[0]} is not installed. .ci/run names its Debian package."
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return found


@contextmanager
def listening(command, port, **options):
    process = psutil.Popen(command, stdin=subprocess.DEVNULL, **options)
    try:
        wait_until(lambda: process.poll() is not None or browser.is_listening(port), command[0])
        assert process.poll() is None, f"{command[0]} did not start."
        yield
    finally:
        started = [*process.children(recursive=True), process] if process.poll() is None else []
        for child in started:
            with suppress(psutil.NoSuchProcess):
                child.terminate()
        psutil.wait_procs(started, timeout=10)


@contextmanager
def webkit(folder):
    port = browser.free_port()
    command = [program("xvfb-run"), "-a", program("dbus-run-session"), program("WebKitWebDriver")]
    from selenium import webdriver

    # Optimizing the WebAssembly would take longer than the test.
    environment = os.environ | {"HOME": str(folder), "JSC_useOMGJIT": "false"}
    with (
        listening([*command, f"--port={port}"], port, env=environment),
        webdriver.Remote(
            f"http://127.0.0.1:{port}", options=webdriver.WebKitGTKOptions()
        ) as driver,
    ):
        yield driver, driver.get


@contextmanager
def firefox(folder):
    port = browser.free_port()
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote"]
    from marionette_driver.marionette import Marionette

    # With no DNS, Firefox cannot call its maker's services.
    settings = f'user_pref("marionette.port", {port}); user_pref("network.dns.disabled", true);'
    (folder / "user.js").write_text(settings, encoding="utf-8")
    with listening([*command, "--profile", folder], port, env=os.environ | {"HOME": str(folder)}):
        driver = Marionette("127.0.0.1", port=port)
        driver.start_session()
        yield driver, driver.navigate
        driver.delete_session()


def test_python_starts_behind_nginx_with_its_stock_types(request, tmp_path, page):
    command = [program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    port = browser.free_port()
    root = request.getfixturevalue("built_course")
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, root=root), encoding="utf-8")
    with listening(command, port):
        page.goto(f"http://127.0.0.1:{port}/{COIN}")
        coin = page.locator("#coin .mlr-demo")
        browser.control(coin, "prior α, for heads").press("ArrowRight")
        expect(browser.readout(coin, "MAP")).to_have_text("0.4146")
        expect(page.locator("#offline")).to_contain_text("Saved for use offline")


@pytest.mark.parametrize("start", [webkit, firefox])
def test_a_lesson_and_a_problem(start, request, tmp_path):
    def find(selector):
        return wait_until(lambda: driver.find_elements(CSS, selector), selector)[0]

    def wait_for_text(selector, words):
        script = f"return document.querySelector({json.dumps(selector)})?.textContent ?? ''"
        wait_until(lambda: words in driver.execute_script(script), f"{words!r} in {selector}")

    with (
        start(tmp_path) as (driver, go_to),
        site.host(request.getfixturevalue("built_course")) as host,
    ):
        # This demo's photograph is fetched while Python waits for it.
        go_to(f"{host.origin}/lessons/01_learning_problem.html")
        find(".demo .mlr-reset")
        driver.execute_script("document.querySelector('.mlr-reset').click()")
        find(".demo[data-painted=python]")

        go_to(f"{host.origin}/{COIN}")
        find('#coin [aria-label="prior α, for heads"]').send_keys(RIGHT)
        wait_for_text("#coin dl", "0.4146")
        answer = "lambda heads, tails, alpha, beta: (heads+alpha-1) / (heads+tails+alpha+beta-2)"
        editor = find("#exercise-coin_map .cm-content")
        editor.send_keys(CONTROL + "a")
        editor.send_keys(f"exercises.coin_map.check({answer})")
        editor.send_keys(CONTROL + ENTER)
        wait_for_text("#exercise-coin_map .outputs", "Correct")
        driver.refresh()
        wait_for_text("#exercise-coin_map .outputs", "Correct")

        # A link keeps the document, and Back returns to the place.
        top = "return Math.round(document.querySelector('#coin').getBoundingClientRect().top)"
        driver.execute_script("document.body.dataset.isKept = true")
        wait_until(lambda: not driver.find_elements(CSS, "[data-opening]"), "the whole page")
        # After a reload the page keeps to its old place until the reader does something.
        driver.execute_script("dispatchEvent(new WheelEvent('wheel'))")
        driver.execute_script("document.querySelector('#coin').scrollIntoView(); scrollBy(0, -90)")
        wait_for_text("#menu [aria-current=location]", "Predicting the next flip")
        place = driver.execute_script(top)
        find("header nav a").click()
        wait_for_text("[data-view=plan]", "What does your exam cover?")
        driver.execute_script("history.back()")
        find("#coin[data-painted]")
        wait_until(lambda: abs(driver.execute_script(top) - place) <= 2, "the same place")
        find("header nav a").click()
        find(".tabs [href$=Problems]").click()
        assert driver.execute_script("return document.body.dataset.isKept")
        find("[data-view=problems] .mlp-card")
        driver.execute_script(PICK_A_KIND)
        seed = find("[data-view=problems] [data-kind=three_estimates]").get_attribute("data-seed")
        parts = practice.catalog()["three_estimates"](int(seed)).parts
        find("[data-view=problems] fieldset input").send_keys(parts[0].answer + ENTER)
        wait_for_text("[data-view=problems] .mlp-verdict", "Right.")


def test_on_windows_the_server_leaves_off_the_option_that_lets_two_share_a_port(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    with Server(("127.0.0.1", 0), Files) as server:
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)

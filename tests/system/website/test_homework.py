"""A homework on the website."""

from playwright.sync_api import expect

from tests.system.support import homework_steps as steps
from tests.system.support.accessibility import violations
from tests.system.support.practice_steps import press
from tools import browser


def test_a_homework_is_done_on_a_phone_and_in_a_second_tab(tmp_path, publish, visit):
    def look():
        for demo in view.locator(".mlr-demo").all():
            browser.settle(demo)
        for theme in ("dark", "light"):
            page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
            assert not violations(page, ".mlp-view")

    def type_and_reload_while_python_is_busy():
        page.evaluate("() => { Worker.prototype.postMessage = () => {} }")
        steps.box(view, 1, "a").press("Home")
        steps.box(view, 1, "a").press_sequentially("0 + ")
        page.reload()
        assert steps.box(view, 1, "a").input_value().startswith("0 + ")

    browser.write_notebook(tmp_path / "week.ipynb", *steps.CELLS)
    page = visit(f"{publish(tmp_path / 'week.ipynb')}lessons/week.html")
    page.set_viewport_size({"width": 390, "height": 800})
    view = steps.view_on(page)
    file = steps.do_the_homework(page, type_and_reload_while_python_is_busy, look)

    other = steps.view_on(visit(page.url, beside=page))
    expect(other.get_by_label("Your student ID")).to_have_value("a1001")
    press(other, "Open my problems")
    expect(other).to_contain_text("Your last download has these answers.")
    steps.box(other, 1, "b").fill("77")
    page.wait_for_function("""Object.values(localStorage).some(text => text.includes('"77"'))""")
    assert b'"77"' in steps.download(view)
    expect(steps.box(view, 1, "b")).to_have_value("77")

    press(view, "Another student")
    steps.type_id(view, "a1002")
    expect(steps.box(view, 2, "a")).to_have_value("")
    steps.open_file(view, b"%PDF-1.7 \xff")
    expect(view).to_contain_text("This file is not a hand-in.")
    steps.open_file(view, file)
    expect(view).to_contain_text("differ from those here in 1(b).")
    look()
    press(view, "Use the file's answers")
    assert all(steps.marks_of(steps.download(view)))
    other.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(steps.box(other, 1, "b")).to_have_value(steps.box(view, 1, "b").input_value())

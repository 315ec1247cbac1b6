"""The contract of `Demo`, on a small demo of its own and on the coin."""

import io
import subprocess
import sys
import threading

import matplotlib
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as open_widgets
from matplotlib.lines import Line2D
from PIL import Image
from threadpoolctl import threadpool_info, threadpool_limits

from mlreview_helpers import demos, live
from mlreview_helpers.live import Demo, Panel, Scene, style
from mlreview_helpers.live._readout import format_short, format_value
from tests.course import button, html_of, random_setting, stops

HOSTILE = "<b>$x^$"


def sampler(calls=None, **start):
    """Every kind of control and mark. It fails at the top of `height`."""
    left = Panel(xlim=(0, 1), ylim=(0, 1), xlabel=HOSTILE, xticks={0.5: HOSTILE})
    right = Panel(xlim=(0, 1), ylim=(0.1, 10), yscale="log")
    x = np.linspace(0, 1, 20)

    def draw(height, rate, step, shape, tall, sample, note):
        if calls is not None:
            calls.append(height)
        left.set(ylim=(0, 2 if tall else 1))
        left.image([[0, 1], [0.5, step / 5]], (0, 0.3, 0, 0.3))
        left.shades(x, x, np.outer(x, x), [0.5, 0.7])
        left.contours(x, x, np.outer(x, x) * rate, [0.2])
        left.points(x, np.random.default_rng(sample).random(20), label=HOSTILE)
        left.line(x, height * x, label="moving")
        if shape == "bars":
            left.bars([0.5], [height], width=0.1, label="bars")
        left.text(0.5, 0.5, note)
        right.lines(x, [rate + x, 1e300 * x])
        right.band(x, 1, 1 + x, style.PRIOR)
        right.arrow((0, 1), (0.5, rate))
        right.segments((x, 1), (x, 2))
        right.hline(rate)
        return {"gap": 1 / (1 - height), HOSTILE: note}

    controls = {
        "height": live.slider("height", 0.5, 0, 1, step=0.25),
        "rate": live.log_slider("rate", 1, 0.3, 3),
        "step": live.player("step", 0, 0, 5),
        "shape": live.choice("shape", ["plain", "bars"]),
        "tall": live.switch("tall"),
        "sample": live.new_sample(),
        "note": live.text_box("note", HOSTILE),
    }
    scenes = {"low": Scene(HOSTILE, height=0.25), "broken": Scene("", height=1)}
    return Demo(
        [left, right], draw, controls=controls, scenes=scenes, description=HOSTILE, start=start
    )


def state(demo):
    values = {name: control.value for name, control in demo.controls.items()}
    return values, demo.frame, demo.readout, html_of(demo, "mlr-caption")


def test_set_draws_once_and_so_does_a_move():
    calls = []
    demo = sampler(calls)
    demo.set(height=0.25, rate=0.3, tall=True)
    demo.controls["height"].value = 0.75
    assert calls == [0.5, 0.25, 0.75]
    assert demo.readout["gap"] == 4


@pytest.mark.parametrize(
    ("control", "sent", "meant"),
    [
        (lambda: live.slider("x", 5, 0.5, 100, step=0.5), 32.99999999999999, "33.0"),
        (lambda: live.slider("x", 1, -3, 3, step=0.1), -4.440892098500626e-16, "0.0"),
        (lambda: live.log_slider("x", 1, 1e-15, 10), 1.000000000000004e-14, "1e-14"),
    ],
)
def test_draw_gets_the_stop_that_the_browser_meant(control, sent, meant):
    panel = Panel(xlim=(0, 1), ylim=(0, 1))
    demo = Demo(panel, lambda x: {"x": repr(x)}, controls={"x": control()}, description="")
    demo.controls["x"].value = sent
    assert demo.readout == {"x": meant}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"hieght": 1}, "no control 'hieght'. This demo has: height, rate"),
        ({"rate": 3.1}, "rate must be at most 3"),
        ({"rate": np.nan}, "rate must be one finite number"),
        ({"rate": "1"}, "rate must be one finite number"),
        ({"step": 1.5}, "step must be a whole number"),
        ({"sample": -1}, "sample must be at least 0"),
        ({"shape": "pie"}, r"shape must be one of \['plain', 'bars'\]"),
        ({"tall": "no"}, "tall must be True or False"),
        ({"note": 3}, "note must be text"),
    ],
)
def test_a_bad_name_or_value_raises_and_changes_nothing(values, message):
    demo = sampler()
    before = state(demo)
    with pytest.raises(ValueError, match=message):
        demo.set(height=0.25, **values)
    assert state(demo) == before


def test_an_error_raises_through_set_but_shows_inside_for_the_browser():
    demo = sampler()
    before = state(demo)
    with pytest.raises(ZeroDivisionError):
        demo.set(height=1)
    assert state(demo) == before
    for fail in (
        button(demo, "broken").click,
        lambda: setattr(demo.controls["height"], "value", 1),
    ):
        fail()
        assert "ZeroDivisionError" in html_of(demo, "mlr-caption")
        demo.controls["height"].value = 0.75
        demo.controls["height"].value = 0.5
        assert state(demo) == before


def test_draw_runs_on_one_blas_thread_and_the_user_keeps_theirs():
    def threads():
        return max(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")

    with threadpool_limits(2):
        panel = Panel(xlim=(0, 1), ylim=(0, 1))
        demo = Demo(panel, lambda: {"threads": threads()}, controls={}, description="")
        assert (demo.readout["threads"], threads()) == (1, 2)


def test_a_mark_that_cannot_be_painted_leaves_the_picture_whole():
    panel = Panel(xlim=(0, 1), ylim=(0, 1))

    def draw(bad):
        panel.line([0, 1], [0, 1 - bad], style.MODEL.but(color="no colour") if bad else style.MODEL)

    demo = Demo(panel, draw, controls={"bad": live.switch("bad")}, description="")
    before = demo._repr_mimebundle_()
    with pytest.raises(ValueError, match="no colour"):
        demo.set(bad=True)
    assert demo._repr_mimebundle_() == before


def test_nan_is_never_shown():
    panel = Panel(xlim=(0, 1), ylim=(0, 1))
    with pytest.raises(ValueError, match="'loss' is not a number"):
        Demo(panel, lambda: {"loss": np.nan}, controls={}, description="")


def test_the_fast_path_gives_the_pixels_of_a_full_draw(tmp_path):
    demo, rng = sampler(), np.random.default_rng(0)
    for _ in range(4):
        for name, value in (random_setting(demo, rng) | {"height": rng.random()}).items():
            demo.set(**{name: value})
        demo.save(tmp_path / "full.png", overwrite=True)
        with Image.open(tmp_path / "full.png") as full:
            assert (
                Image.open(io.BytesIO(demo._drawing[0].png())).tobytes()
                == full.convert("RGB").tobytes()
            )


def test_only_what_moved_is_drawn_again(monkeypatch):
    demo, drawn = sampler(), []
    demo.set(height=0.25)
    draw = Line2D.draw
    monkeypatch.setattr(Line2D, "draw", lambda line, to: (drawn.append(line), draw(line, to)))
    demo.set(height=0.75)
    assert [line.get_ydata()[-1] for line in drawn] == [0.75]


def test_the_users_matplotlib_settings_neither_matter_nor_change():
    usual = sampler(tall=True).frame
    theirs = {"axes.facecolor": "black", "font.size": 30.0, "lines.solid_capstyle": "round"}
    with matplotlib.rc_context(theirs):
        demo = sampler()
        demo.figure.savefig(io.BytesIO(), dpi=30, bbox_inches="tight")
        demo.set(tall=True)
        assert matplotlib.rcParams["font.size"] == 30
    assert demo.frame == usual


def test_moves_from_two_threads_do_not_garble_the_picture():
    demo = demos.coin()

    def drag(name):
        for value in range(1, 21):
            demo.controls[name].value = value

    threads = [threading.Thread(target=drag, args=(name,)) for name in ("alpha", "beta")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert demo.frame == demos.coin(alpha=20, beta=20).frame


def test_users_text_stays_text():
    demo = sampler()
    demo.show_scene("low")
    for part in ("mlr-readout", "mlr-caption"):
        assert "&lt;b&gt;$x^$" in html_of(demo, part)
        assert "<b>" not in html_of(demo, part)
    coin = demos.coin()
    coin.controls["flips"].value = "H<b>"
    assert "&lt;" in html_of(coin, "mlr-caption")


def test_scenes_reset_and_new_sample():
    demo = sampler(rate=2)
    start = state(demo)
    demo.set(tall=True)
    button(demo, "low").click()
    assert demo.frame == sampler(height=0.25).frame
    demo.set(height=0.75)
    assert "x^" not in html_of(demo, "mlr-caption")
    button(demo, "reset").click()
    assert state(demo) == start
    button(demo, "new sample").click()
    assert demo.frame == sampler(rate=2, sample=1).frame != start[1]
    with pytest.raises(ValueError, match=r"no scene 'high'.*'low'"):
        demo.show_scene("high")


def test_a_scene_keeps_typed_flips_or_offers_them_back():
    demo = demos.coin()
    restore = button(demo, "restore my text")
    demo.controls["flips"].value = "HHHHT"
    demo.show_scene("flat prior")
    assert demo.readout["MAP"] == pytest.approx(0.8)
    assert "on your own data" in html_of(demo, "mlr-caption")
    assert restore.layout.display == "none"
    for replace in (demo.reset, lambda: demo.show_scene("three heads in three")):
        replace()
        assert restore.layout.display is None
        restore.click()
        assert demo.readout["heads, tails"] == "4, 1"


def test_a_value_between_two_stops_becomes_a_stop():
    demo = sampler(height=0.125, rate=2)
    for name, value in {"height": 0.125, "rate": 2}.items():
        assert pytest.approx(value) in stops(demo.controls[name])
    assert demo.controls["height"].readout_format == ".3f"
    demo.set(height=1 / 3)
    assert stops(demo.controls["height"]) == pytest.approx([0, 1 / 3, 2 / 3, 1])
    demo.set(height=0.5)
    assert stops(demo.controls["height"]) == [0, 0.25, 0.5, 0.75, 1]


def test_the_description_follows_the_controls():
    demo = demos.coin()
    demo.set(alpha=7.5)
    assert "prior heads α: 7.5" in html_of(demo, "mlr-readout")


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")]
)
def test_save_writes_each_format_and_overwrites_nothing(tmp_path, suffix, start):
    demo, path = sampler(), tmp_path / f"é figure.{suffix}"
    demo.save(path)
    assert path.read_bytes().startswith(start)
    path.write_bytes(b"mine")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        demo.save(path)
    assert path.read_bytes() == b"mine"
    with pytest.raises(ValueError, match=r"\.png, \.svg or \.pdf"):
        demo.save(tmp_path / "figure.gif")


def test_close_and_a_failed_start_release_every_widget():
    before = set(open_widgets)
    demo = sampler()
    demo.close()
    demo.close()
    with pytest.raises(ValueError, match="height must be at most 1"):
        sampler(height=2)
    assert set(open_widgets) <= before
    with pytest.raises(RuntimeError, match="closed"):
        demo.set(height=0)


def test_importing_and_twenty_moves_change_no_global_state():
    script = """
import sys, warnings
import ipywidgets, matplotlib.figure, numpy as np, scipy.linalg, scipy.optimize, scipy.special

def globals_now():
    params = {name: matplotlib.rcParams._get(name) for name in matplotlib.rcParams}
    return params, list(warnings.filters), np.random.get_state()[1].tolist(), np.geterr()

before = globals_now()
from mlreview_helpers import demos, exercises
demo = demos.coin()
for value in range(1, 21):
    demo.controls["alpha"].value = value
assert globals_now() == before
assert not {"matplotlib.pyplot", "sklearn"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_numbers_read_well():
    values = [1234567, 0.25, -0.0, -12.5, 1.5e-7, np.inf, (1, 0.5), True]
    shown = ["1,234,567", "0.2500", "0.0000", "−12.50", "1.50×10⁻⁷", "∞", "(1, 0.5000)", "yes"]
    assert list(map(format_value, values)) == shown
    assert list(map(format_short, [0.1 + 0.2, -2, 1e-6, 2.5e7])) == ["0.3", "−2", "10⁻⁶", "2.5×10⁷"]

"""Demos for lesson 13: Bayes' rule for classes, two Gaussian classes, and a spam filter."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._data.messages import shortened
from mlreview_helpers._numerics.checks import Floats, Indices
from mlreview_helpers.live import Answer, Demo, Panel, Scene, log_slider, slider, text_box
from mlreview_helpers.live.style import (
    DATA,
    GREY,
    GUIDE,
    LABEL,
    POSTERIOR,
    PRIOR,
    SERIES,
    TRUTH,
    Style,
)
from mlreview_helpers.naive_bayes import TwoGaussians, class_posterior, cost_threshold

from ..shared.labels import checked_labels
from ..shared.plotting import replace_nan
from .tokenizer import as_lines
from .word_evidence import (
    count_words,
    draw_terms,
    log_odds_terms,
    smoothing_curve,
    spam_probability,
)

_ROWS, _COLUMNS = 25, 40
_PEOPLE = _ROWS * _COLUMNS
_HEALTH = ("people", "ill", "well")
_MAIL = ("spam", "other")


def thousand_people(names: Sequence[str] = _HEALTH, **start: Any) -> Demo:
    """A thousand people and a test

    `names` are the words for what is tested, for its positive class and for its negative class.
    """
    things, bad, good = checked_labels("names", names, _HEALTH)
    well_style = DATA.but(color=GREY, size=2)
    groups = {
        f"{bad}, missed": SERIES[1].but(size=4.5, width=1, hollow=True),
        f"{bad}, positive": SERIES[1].but(size=4.5),
        f"{good}, positive": SERIES[0].but(size=4.5),
        f"{good}, negative": well_style,
    }
    crowd = Panel(
        title=f"1,000 {things}, in whole numbers",
        xlim=(-1, _COLUMNS + 1),
        ylim=(-2.5, _ROWS + 0.5),
        bare=True,
    )
    chances = Panel(
        xlabel=f"prevalence P({bad})",
        ylabel=f"P({bad} | positive)",
        xlim=(0.001, 1),
        ylim=(-0.04, 1.04),
        xscale="log",
        width=0.7,
    )

    def draw(prevalence: float, sensitivity: float, false_alarms: float) -> dict[str, Any]:
        ill, well = _PEOPLE * prevalence, _PEOPLE * (1 - prevalence)
        tp, fp = ill * sensitivity, well * false_alarms

        def set_false_alarms(x: float, _: float) -> dict[str, float]:
            return {"false_alarms": (x * _ROWS - ill) / well}

        def draw_people(people: Indices, style: Style, label: str = "") -> None:
            crowd.points(people // _ROWS + 0.5, people % _ROWS + 0.5, style, label)

        # All the well are drawn alike, and larger dots cover those who test positive. So a slide
        # can hide the false alarms without leaving a gap, and the last group only needs its label.
        starts = np.round([ill - tp, ill, ill + fp]).astype(int)
        draw_people(np.arange(starts[1], _PEOPLE), well_style)
        for people, label in zip(np.split(np.arange(starts[2]), starts), groups, strict=True):
            draw_people(people, groups[label], label)
        edge = (ill + fp) / _ROWS
        crowd.text(edge, -1.2, "false alarms", side="right" if edge < 20 else "left", gap=12)
        crowd.handle(edge, -1.2, SERIES[0], "false alarms", move=set_false_alarms, along="x")

        positive = np.array([false_alarms, sensitivity])
        lowest = min(0.001, prevalence)
        grid = np.geomspace(lowest, 0.999, 80)
        posterior = float(_ill_given(positive, prevalence))
        chances.set(xlim=(0.8 * lowest, 1))
        chances.line(grid, grid, PRIOR, "prior")
        chances.line(grid, _ill_given(positive, grid), POSTERIOR, "posterior")
        chances.handle("prevalence", prevalence if np.isnan(posterior) else posterior, POSTERIOR)
        return {
            f"{bad} and positive": f"{tp:,.4g}" if tp >= 0.01 else tp,
            f"{good} and positive": f"{fp:,.4g}" if fp >= 0.01 else fp,
            f"P({bad} | positive)": replace_nan(posterior, "nobody is positive"),
            f"P({bad} | negative)": replace_nan(
                float(_ill_given(1 - positive, prevalence)), "nobody is negative"
            ),
        }

    scenes = {
        "a rare disease": Scene(
            "There are 9 true positives and about 50 false positives. So only 2 positives in "
            "13 are ill."
        ),
        "never misses": Scene(
            "Now every ill person tests positive, but P(ill | positive) is still only 17%.",
            sensitivity=1,
        ),
        "fewer false alarms": Scene(
            "With a tenth of the false alarms, P(ill | positive) rises from 15% to 65%.",
            false_alarms=0.005,
        ),
        "a common disease": Scene(
            "If one person in five is ill, the same test gives P(ill | positive) = 82%.",
            prevalence=0.2,
        ),
        "a useless test": Scene(
            "The test is positive for 90% of ill people and for 90% of well people. So the "
            "posterior equals the prior.",
            false_alarms=0.9,
        ),
    }
    return Demo(
        [crowd, chances],
        draw,
        controls={
            "prevalence": log_slider("prevalence", 0.01, 0.001, 0.9, accepts=(1e-9, 0.999)),
            "sensitivity": slider("sensitivity", 0.9, 0, 1, step=0.01),
            "false_alarms": slider("false alarm rate", 0.05, 0, 1, step=0.005),
        },
        scenes=scenes if (things, bad, good) == _HEALTH else {},
        question=f"What fraction of the {things} that test positive are {bad}?",
        formula=r"P(y = 1 \mid +) = \frac{P(+ \mid y = 1) P(y = 1)}{P(+)}",
        answer=Answer(
            SERIES[0], LABEL, POSTERIOR, f"{good}, negative", given=[f"{bad} and positive"]
        ),
        description="One plot has a thousand dots, marked by class and test result. The other "
        f"shows P({bad} | positive) against the prevalence.",
        start=start,
    )


def _ill_given(likelihood: Floats, prevalence: ArrayLike) -> Floats:
    """For each prevalence, or NaN for a result that nobody gets."""
    prior = np.stack([np.subtract(1, prevalence), np.asarray(prevalence)], axis=-1)
    if not likelihood.any():
        return np.full(np.shape(prevalence), np.nan)
    # Bayes' rule treats its two factors alike, and only the second may have many rows.
    return class_posterior(likelihood / likelihood.sum(), prior)[..., 1]


_XLIM = (-6.0, 8.0)


def two_gaussians(**start: Any) -> Demo:
    """Two Gaussian classes and the best boundary"""
    joint = Panel(xlabel="feature x", ylabel="prior × density", xlim=_XLIM, ylim=(0, 1))
    chances = Panel(
        xlabel="feature x", ylabel="P(class 1 | x)", xlim=_XLIM, ylim=(-0.04, 1.04), width=0.7
    )

    def draw(
        mean0: float, sd0: float, mean1: float, sd1: float, prior: float, miss_cost: float
    ) -> dict[str, Any]:
        classes = TwoGaussians((mean0, mean1), (sd0, sd1), prior)
        threshold = cost_threshold(false_alarm=1, miss=miss_cost)
        boundary = classes.boundary(threshold)
        x, is_default = _x_grid(classes, boundary)
        curves, posterior = np.exp(classes.log_joint(x)).T, classes.posterior(x)
        says_one, peaks = posterior > threshold, np.exp(classes.log_joint(classes.means)).diagonal()

        joint.set(xlim=(x[0], x[-1]), ylim=(0, max(0.35 if is_default else 0, 1.12 * peaks.max())))
        for c, (wrong, label) in enumerate(((says_one, "false alarms"), (~says_one, "misses"))):
            joint.band(x, 0, curves[c] * wrong, SERIES[c].but(opacity=0.35), label)
        for c in (0, 1):
            joint.line(x, curves[c], SERIES[c], f"class {c}")
            move = partial(_move_peak, c, classes.sds[c] * peaks[c])
            joint.handle(classes.means[c], peaks[c], SERIES[c], f"class {c}'s peak", move=move)
        chances.set(xlim=(x[0], x[-1]))
        chances.line(x, posterior, POSTERIOR.but(color=SERIES[1].color))
        chances.hline(threshold, GUIDE, "threshold")
        chances.handle(
            x[0] + 0.08 * (x[-1] - x[0]),
            threshold,
            GUIDE,
            "threshold",
            along="y",
            move=lambda _, y: {"miss_cost": 1 / max(y, 1e-6) - 1},
            grip=(x[[0, -1]], threshold),
        )
        for panel in (joint, chances):
            panel.vline(boundary, TRUTH, "boundary")

        mistakes = np.multiply([1 - prior, prior], classes.error_rates(threshold))
        no_boundary = f"none: always class {says_one[0]:d}"
        return {
            "threshold": threshold,
            "boundary": boundary.squeeze() if boundary.size else no_boundary,
            "error rate": mistakes.sum(),
            "Bayes error": classes.bayes_error(),
            "mean cost": mistakes @ [1, miss_cost],
        }

    def mean_slider(label: str, value: float) -> Any:
        return slider(label, value, -4, 6, step=0.1, accepts=(-1e6, 1e6))

    def sd_slider(label: str) -> Any:
        return slider(label, 1, 0.3, 3, step=0.05, accepts=(1e-3, 1e6))

    return Demo(
        [joint, chances],
        draw,
        controls={
            "mean0": mean_slider("mean μ₀", 0),
            "sd0": sd_slider("spread σ₀"),
            "mean1": mean_slider("mean μ₁", 2),
            "sd1": sd_slider("spread σ₁"),
            "prior": slider("prior π₁", 0.5, 0.01, 0.99, step=0.01, accepts=(1e-6, 1 - 1e-6)),
            "miss_cost": log_slider("cost of a miss", 1, 0.05, 20, accepts=(1e-6, 1e6)),
        },
        scenes={
            "evenly matched": Scene(
                "The boundary is at the midpoint, and the posterior is a sigmoid. Even the best "
                "classifier is wrong 16% of the time."
            ),
            "a rare class": Scene(
                "The boundary moves towards the rare class, and even past its mean.", prior=0.1
            ),
            "costly misses": Scene(
                "A miss costs 9 false alarms. The threshold falls to 0.1. There are more "
                "errors, but their total cost is lower.",
                miss_cost=9,
            ),
            "unequal spreads": Scene(
                "The wider class is predicted in both tails, so there are two boundary points.",
                sd1=2,
            ),
        },
        question="Class 1 becomes rare. Does the best boundary move, and which way?",
        formula=r"P(1 \mid x) = \frac{\pi_1 p(x \mid 1)}{\pi_0 p(x \mid 0) + \pi_1 p(x \mid 1)}",
        answer=Answer(given=["boundary"], scene="a rare class"),
        description="One plot shows two Gaussian densities, each multiplied by its prior, with "
        "peaks to drag and the errors shaded. The other shows the posterior of class 1 and a "
        "threshold to drag.",
        start=start,
    )


def _x_grid(classes: TwoGaussians, boundary: Floats) -> tuple[Floats, bool]:
    """Sorted x across the picture, and whether it has the default limits, as during a drag."""
    bells = np.array(classes.means) + np.linspace(-4, 4, 61)[:, None] * classes.sds
    is_default = all(-4 <= mean <= 6 for mean in classes.means)
    is_default &= all(0.3 <= sd <= 3 for sd in classes.sds)
    low, high = _XLIM if is_default else (bells.min(), bells.max())
    # A point on each side of the boundary gives the shading a vertical edge.
    edges = boundary + 1e-6 * (high - low) * np.array([[-1], [1]])
    x = np.concatenate([np.linspace(low, high, 120), bells.ravel(), edges.ravel()])
    return np.sort(x.clip(low, high)), is_default


def _move_peak(c: int, sd_times_height: float, x: float, height: float) -> dict[str, float]:
    """The area under the curve stays, so a higher peak is a narrower one."""
    return {f"mean{c}": x, f"sd{c}": sd_times_height / max(height, 1e-9)}


_SPAM = "Claim your cash prize\nA cash prize is waiting\nWin a cash prize today\nCheap watches"
_OTHER = (
    "Meeting about the cash prize\nMeeting at noon\nNotes from the meeting\n"
    "The meeting is off\nLunch today?\nYour book is here"
)


def spam_filter(
    spam: Any = None, other: Any = None, names: Sequence[str] = _MAIL, **start: Any
) -> Demo:
    """A spam filter, word by word

    `spam` and `other` are lists of messages, or text with one message on each line.
    Each box takes at most 50,000 characters. An empty `vocabulary` means all of their words.
    `names` are the words that the demo shows for these two classes.
    """
    first, second = checked_labels("names", names, _MAIL)
    bars = Panel(xlabel=f"log-odds of {first}", xlim=(-3, 3), ylim=(0, 1))
    chances = Panel(
        xlabel="smoothing α",
        ylabel=f"P({first} | message)",
        xlim=(0, 5),
        ylim=(-0.05, 1.05),
        width=0.7,
    )

    def draw(spam: str, other: str, message: str, vocabulary: str, alpha: float) -> dict[str, Any]:
        texts = spam, other, message, vocabulary
        counts = count_words(*texts)
        max_alpha = max(5, alpha)
        ignored = [shortened(word, 12) for word in counts.ignored[:4]]
        if more := len(counts.ignored[4:]):
            ignored.append(f"and {more:,} more")
        as_read = {
            f"{first}, {second}": f"{counts.sizes[1]:,}, {counts.sizes[0]:,}",
            "words in use": len(counts.words),
            "words ignored": " ".join(ignored) or "none",
        }
        if not counts.sizes.all():
            bars.set(yticks=[])
            bars.text(0, 0.5, "Give a message of each kind.")
            return as_read | {f"P({first})": "needs both kinds"}

        terms = log_odds_terms(counts, alpha)
        draw_terms(bars, counts, terms, first)
        chance, prior = float(spam_probability(terms)), counts.sizes[1] / counts.sizes.sum()
        chances.set(xlim=(-0.04 * max_alpha, 1.04 * max_alpha))
        chances.hline(prior, PRIOR, "prior")
        chances.line(*smoothing_curve(texts, max_alpha), POSTERIOR, "posterior")
        chances.handle("alpha", prior if np.isnan(chance) else chance, POSTERIOR)
        return as_read | {f"P({first})": replace_nan(chance, "0/0: both ruled out")}

    def box(name: str, label: str, text: str, hint: str) -> Any:
        return text_box(label, text, hint=hint, as_text=partial(as_lines, name))

    own = {name: text for name, text in (("spam", spam), ("other", other)) if text is not None}
    return Demo(
        [bars, chances],
        draw,
        controls={
            "alpha": slider("smoothing α", 1, 0, 5, step=0.05, accepts=(0, 1e6)),
            "message": box("message", "new message", "Prize meeting", "the message to classify"),
            "vocabulary": box("vocabulary", "vocabulary", "prize meeting", "empty: every word"),
            "spam": box("spam", first, _SPAM, "one message on each line"),
            "other": box("other", second, _OTHER, "one message on each line"),
        },
        scenes={
            "no smoothing": Scene(
                "No training spam contains “meeting”, so that word makes spam impossible.", alpha=0
            ).for_any_data(),
            "add one": Scene(
                "With α = 1 no word can make a class impossible, and P(spam) is 0.32."
            ).for_any_data(),
            "a missing word": Scene(
                "The absence of “meeting” is evidence too: it raises P(spam) from 0.64 to 0.80.",
                message="Your prize",
            ),
            "counted twice": Scene(
                "“cash” and “prize” always appear together, but both are counted, and P(spam) is "
                "0.83. Either word alone gives 0.64.",
                message="Cash prize",
                vocabulary="cash prize",
            ),
            "every word": Scene(
                "If the vocabulary box is empty, every training word counts, present or absent.",
                vocabulary="",
            ),
        },
        question="How does each word change the probability?"
        if own
        else "No training spam contains “meeting”. Without smoothing, can a message with that "
        "word be spam?",
        formula=r"\theta_{cd} = \frac{N_{cd} + \alpha}{N_c + 2\alpha}",
        answer=Answer(
            *([bars] if own else []),
            POSTERIOR,
            given=[f"{first}, {second}", "words in use", "words ignored"],
            scene="no smoothing",
        ),
        description=f"Bars show what the prior and each word add to the log-odds of {first}. "
        f"Another plot shows the probability of {first} against the smoothing α.",
        start={"vocabulary": "", **own, **start} if own else start,
        own_data=bool(own),
    )

"""Demos for lesson 02: entropy, mutual information and the KL divergence."""

from collections.abc import Sequence
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers import datasets
from mlreview_helpers import information as info
from mlreview_helpers._numerics.checks import Floats, as_counts, names_of
from mlreview_helpers.live import Answer, Demo, Panel, Scene, choice, slider, text_box
from mlreview_helpers.live.style import DATA, ERROR, GUIDE, LABEL, MODEL, SERIES, TRUTH

from ..shared.labels import checked_labels
from ..shared.own_data import names_or
from ..shared.plotting import axis_top
from .letters import SYMBOLS, count_letters, lines_as_text
from .two_modes import TwoModes

_WEATHER = ("sun", "cloud", "rain", "snow")
_ENGLISH = info.normalize(datasets.english_letters().frequencies)
_PROSE = (
    "The ferry was late again, so we sat on the harbour wall and watched the gulls quarrel over "
    "a box of chips. My sister wanted to guess the name of each boat before it came close enough "
    "to read. She was right just once, and talked about it for the rest of the day. When the sun "
    "went down behind the old customs house, a lazy wind came up from the south, and the first "
    "lights of the island began to show across the water."
)
_WITHOUT_E = (
    "Our boat was slow to dock that day, so Anna and I sat on a low wall and had a long look at "
    "six gulls fighting for a bag of chips. At dusk a warm wind got up out of nothing."
)
_POLISH = (
    "Prom znowu się spóźnił, więc siedzieliśmy na murze i patrzyliśmy, jak mewy kłócą się o "
    "frytki. Wieczorem zaczął wiać ciepły wiatr, a za wodą zapaliły się pierwsze światła."
)

# Each table, with the values of X down its rows and of Y across its columns.
_TABLES = {
    "cloud and rain": ([[0.4, 0.1], [0.2, 0.3]], (0, 1), (0, 1)),
    "Y = X": (np.eye(3) / 3, (-1, 0, 1), (-1, 0, 1)),
    "Y = X²": (np.array([[0, 1], [1, 0], [0, 1]]) / 3, (-1, 0, 1), (0, 1)),
}


def entropy_as_area(names: Sequence[str] | None = None, **start: Any) -> Demo:
    """Entropy is the average surprise

    `names` labels the four outcomes. The controls are still named sun, cloud, rain and snow.
    """
    labels = checked_labels("names", names, _WEATHER)
    bars = Panel(
        ylabel="probability p",
        xlabel="tomorrow's weather" if names is None else "outcome",
        xlim=(-0.6, 3.6),
        ylim=(0, 1.02),
        xticks=dict(enumerate(labels)),
        width=0.75,
    )
    area = Panel(
        xlabel="probabilities, side by side",
        ylabel="surprise −log₂ p, bits",
        xlim=(0, 1),
        ylim=(0, 1),
    )

    def draw(**weights: float) -> dict[str, Any]:
        counts = np.array([weights[name] for name in _WEATHER])
        p = info.normalize(counts) if counts.any() else counts
        heights, middles = np.where(p > 0, info.surprise(p), 0), np.cumsum(p) - p / 2
        area.set(ylim=(0, axis_top(heights.max(), 4.7)))
        for index, (name, style) in enumerate(zip(labels, SERIES, strict=False)):
            top = ([index - 0.4, index + 0.4], p[index])
            move = partial(_reweighted, p, index)
            bars.bars(index, p[index], style)
            bars.handle(index, p[index], style, name, move=move, along="y", grip=top)
            area.bars(middles[index], heights[index], style, width=p[index])
        bits = info.entropy(p) if p.any() else None
        area.hline([] if bits is None else bits, TRUTH, "entropy: the mean height")
        readouts = "entropy, bits", "in nats", "in hartleys", "equal choices 2ᴴ"
        if bits is None:
            area.text(0.5, 3, "Give some outcome a weight.")
            return dict.fromkeys(readouts, "undefined")
        values = bits, info.entropy(p, np.e), info.entropy(p, 10), 2**bits
        return dict(zip(readouts, values, strict=True))

    return Demo(
        [bars, area],
        draw,
        controls={
            name: slider(f"weight of {label}", weight, 0, 20, step=0.01, accepts=(0, 1e12))
            for name, label, weight in zip(_WEATHER, labels, (8, 4, 2, 2), strict=True)
        },
        scenes={
            "halves": Scene("Surprises of 1, 2, 3 and 3 bits average to 1.75, the coloured area."),
            "all equal": Scene(
                "Four equal probabilities give 2 bits, the largest entropy for four outcomes.",
                **dict.fromkeys(_WEATHER, 8),
            ),
            "a rare shock": Scene(
                "The rare outcome has a surprise of over 4 bits, but the entropy is under 0.3.",
                sun=20,
                cloud=0,
                rain=0,
                snow=1,
            ),
            "certain": Scene(
                "One outcome is certain, so the entropy is 0.", sun=20, cloud=0, rain=0, snow=0
            ),
        },
        question="Which probabilities make the outcome hardest to predict?",
        formula=r"H(P) = \sum_x p(x) \cdot \big(-\log_2 p(x)\big)",
        answer=Answer(given=["entropy, bits"], scene="all equal"),
        description="Four probabilities as bars to drag, beside blocks as wide as each probability "
        "and as tall as its surprise. Their total area is the entropy.",
        start=start,
    )


def joint_against_product(joint: ArrayLike | None = None, **start: Any) -> Demo:
    """A joint table beside the product of its marginals

    `joint` is your own table of counts or probabilities, with X down the rows.
    """
    tables: dict[str, Any] = dict(_TABLES)
    own_axes = {"ylabel": "X", "xlabel": "Y"}
    if joint is not None:
        own = as_counts("joint", joint)
        if own.ndim != 2 or max(own.shape) > 12 or not own.any():
            raise ValueError(
                f"joint has shape {own.shape} and sums to {own.sum():g}; pass a table of counts "
                "or probabilities, not all zero, with at most 12 rows and 12 columns."
            )
        values: list[Any] = [names.labels for names in names_of(joint)] or [
            tuple(range(size)) for size in own.shape
        ]
        for axis, index in zip(own_axes, getattr(joint, "axes", ()), strict=False):
            if name := names_or(index, "")[0]:
                own_axes[axis] += f": {name}"
        tables = {"your table": (info.normalize(own), *values), **tables}
    joint_panel, product_panel = (
        Panel(title=title, xlabel="Y", ylabel="X", xlim=(0, 1), ylim=(0, 1))
        for title in ("joint p(x, y)", "product p(x) p(y)")
    )
    entropies = Panel(ylabel="bits", xlim=(-0.6, 1.6), ylim=(0, 1), xticks={0: "H(X)", 1: "H(Y)"})

    def draw(table: str, dependence: float) -> dict[str, Any]:
        cells, xs, ys = tables[table]
        product = np.outer(np.sum(cells, axis=1), np.sum(cells, axis=0))
        p = dependence * np.asarray(cells) + (1 - dependence) * product
        for panel, shown in ((joint_panel, p), (product_panel, product)):
            if table not in _TABLES:
                panel.set(**own_axes)
            _draw_table(panel, shown, xs, ys, limit=2 * max(np.max(cells), product.max()))
        mutual = round(info.mutual_information(p), 12)
        conditional = np.round([info.conditional_entropy(p), info.conditional_entropy(p.T)], 12)
        entropies.set(ylim=(0, 1.05 * np.log2(max(*p.shape, 2))))
        entropies.bars([0, 1], [mutual] * 2, SERIES[1], "shared: I(X; Y)")
        entropies.bars(
            [0, 1], conditional, GUIDE.but(opacity=0.45), "left, given the other", bottom=mutual
        )
        return {
            "H(X, Y)": info.joint_entropy(p),
            "H(X | Y)": conditional[0],
            "H(Y | X)": conditional[1],
            "I(X; Y)": mutual,
            "correlation": _correlation(p, xs, ys),
        }

    return Demo(
        [joint_panel, product_panel, entropies],
        draw,
        controls={
            "table": choice("table", list(tables)),
            "dependence": slider("dependence kept", 1, 0, 1, step=0.02),
        },
        scenes={
            "cloud and rain": Scene(
                "The tables differ a little: rain tells you an eighth of a bit about cloud.",
                table="cloud and rain",
            ),
            "independent": Scene(
                "The joint table equals the product of its marginals, so I = 0.",
                table="cloud and rain",
                dependence=0,
            ),
            "a copy": Scene("Y determines X, so all of the entropy is shared.", table="Y = X"),
            "uncorrelated": Scene(
                "The correlation is 0, yet X determines Y. They share 0.92 bits.", table="Y = X²"
            ),
        },
        question="Can two variables have no correlation and still be dependent?",
        formula=r"I(X; Y) = \sum_{x, y} p(x, y) \log_2 \frac{p(x, y)}{p(x) \, p(y)}",
        answer=Answer(
            given=["I(X; Y)", "correlation"], scene="uncorrelated" if joint is None else None
        ),
        description="A joint probability table, the table that independence would give, and the "
        "entropies of X and Y as bars, each split into a shared part and the rest.",
        start=start,
    )


def kl_between_coins(**start: Any) -> Demo:
    """The cost of believing in the wrong coin"""
    cost, divergences = (
        Panel(xlabel="believed chance q", ylabel=ylabel, xlim=(-0.03, 1.03), ylim=(-0.1, 4))
        for ylabel in ("average surprise, bits", "divergence, bits")
    )
    coins = Panel(
        ylabel="chance of heads",
        xlim=(-0.6, 1.6),
        ylim=(0, 1.03),
        xticks={0: "truth", 1: "belief"},
        width=0.62,
    )
    chances = np.sin(np.linspace(0, np.pi / 2, 121)) ** 2  # dense where the curves are steep
    beliefs = np.column_stack([chances, 1 - chances])

    def draw(p: float, q: float) -> dict[str, Any]:
        truth, belief = [p, 1 - p], [q, 1 - q]
        entropy, cross_entropy = info.entropy(truth), info.cross_entropy(truth, belief)
        forward, reverse = info.kl_divergence(truth, belief), info.kl_divergence(belief, truth)
        forward_curve = info.kl_terms(truth, beliefs).sum(axis=1)
        for index, (name, chance, style) in enumerate([("p", p, TRUTH), ("q", q, MODEL)]):
            coins.bars(index, chance, style.but(opacity=0.6))
            coins.handle(index, name, style, grip=([index - 0.4, index + 0.4], chance))
        cost.hline(entropy, TRUTH, "H(P)")
        cost.line(chances, entropy + forward_curve, MODEL, "H(P, Q)")
        cost.line([q, q], [entropy, cross_entropy], ERROR.but(width=3), "KL(P ‖ Q)")
        cost.points(q, cross_entropy, MODEL.but(size=8))
        cost.handle("q", cross_entropy, MODEL, "q along the curve")
        divergences.line(chances, forward_curve, ERROR.but(width=2.5))
        divergences.line(chances, info.kl_terms(beliefs, truth).sum(axis=1), SERIES[2], "KL(Q ‖ P)")
        divergences.points(q, forward, ERROR.but(size=9))
        divergences.points(q, reverse, SERIES[2].but(size=9))
        return {
            "entropy H(P)": entropy,
            "cross-entropy": cross_entropy,
            "KL(P ‖ Q)": forward,
            "KL(Q ‖ P)": reverse,
        }

    return Demo(
        [coins, cost, divergences],
        draw,
        controls={
            "p": slider("true chance p", 0.5, 0, 1, step=0.01),
            "q": slider("believed chance q", 0.9, 0, 1, step=0.01),
        },
        scenes={
            "too sure": Scene("Using q = 0.9 for a fair coin costs 0.74 extra bits per flip."),
            "too timid": Scene(
                "With truth and belief swapped, the cost is only 0.53. KL is not symmetric.",
                p=0.9,
                q=0.5,
            ),
            "right": Scene(
                "With q = p the cross-entropy is at its minimum, the entropy, and KL is 0.",
                p=0.9,
                q=0.9,
            ),
            "certain and wrong": Scene(
                "Q calls tails impossible, so KL(P ‖ Q) is infinite. The reverse is only 1 bit.",
                q=1,
            ),
        },
        question="Is it worse to believe that a fair coin is bent, or that a bent coin is fair?",
        formula=r"H(P, Q) = H(P) + \mathrm{KL}(P \parallel Q)",
        answer=Answer(cost, divergences, scene="too timid"),
        description="The true and the believed chance of heads as bars to drag. Beside them, the "
        "cross-entropy above a horizontal line at the entropy, and the KL divergence both ways.",
        start=start,
    )


def letters_against_english(text: Any = None, **start: Any) -> Demo:
    """The letters of your text against English

    `text` is a string, or a list of lines, of up to 5,000,000 characters.
    """
    positions = [*range(26), 28]  # room for the word "space"
    ticks = dict(zip(map(float, positions), [*SYMBOLS[:-1], "space"], strict=True))
    shares, extra = (
        Panel(ylabel=ylabel, xlim=(-0.7, 29.5), ylim=(0, 1), xticks=ticks)
        for ylabel in ("probability", "p log₂(p/q)")
    )

    def draw(text: str, added: float) -> dict[str, Any]:
        letters = count_letters(text)
        counts = np.array(letters.counts)
        p = info.normalize(counts + added) if counts.any() else np.zeros(len(counts))
        terms = info.kl_terms(p, _ENGLISH)
        top = axis_top(terms.max(), 0.11)
        shares.set(ylim=(0, max(0.25, 1.05 * p.max())))
        extra.set(ylim=(-axis_top(-terms.min(), max(0.04, top / 10)), top))
        extra.hline(0, GUIDE)
        shares.bars(positions, p, MODEL, "your text, P")
        shares.points(positions, _ENGLISH, SERIES[1].but(size=5), "English, Q")
        extra.bars(positions, terms, ERROR, "terms of KL(P ‖ Q)")
        names = ("entropy H(P)", "cross-entropy", "KL(P ‖ Q)", "KL(Q ‖ P)")
        values: list[Any] = ["needs letters a–z"] * len(names)
        if counts.any():
            values = [info.entropy(p), info.cross_entropy(p, _ENGLISH)]
            values += [info.kl_divergence(p, _ENGLISH), info.kl_divergence(_ENGLISH, p)]
        else:
            extra.text(14.4, top / 2, "No Latin letters found. Type or paste some text with a–z.")
        examples = f" ({letters.examples})" if letters.examples else ""
        return {
            "symbols counted": int(counts.sum()),
            "left out": f"{letters.left_out:,}{examples}",
            **dict(zip(names, values, strict=True)),
        }

    return Demo(
        [[shares], [extra]],
        draw,
        controls={
            "text": text_box("your text", _PROSE, hint="Paste any text", as_text=lines_as_text),
            "added": slider("add to each count", 0, 0, 5, step=0.1, accepts=(0, 1e9)),
        },
        scenes={
            "plain English": Scene(
                "Ordinary prose costs about a tenth of a bit extra per symbol.", text=_PROSE
            ),
            "no letter e": Scene(
                "English uses e and this text never does, so KL(Q ‖ P) is infinite.",
                text=_WITHOUT_E,
            ),
            "one imagined each": Scene(
                "Add 1 to every count. Now every letter is possible, and KL(Q ‖ P) is finite.",
                text=_WITHOUT_E,
                added=1,
            ),
            "Polish": Scene(
                "The entropy is near that of English, but the letters differ: z costs the most.",
                text=_POLISH,
            ),
        },
        question="How many bits does a code made for English waste on your text?",
        formula=r"\mathrm{KL}(P \parallel Q) = \sum_x p(x) \log_2 \frac{p(x)}{q(x)}",
        answer=Answer(extra, given=["symbols counted", "left out", "entropy H(P)"]),
        description="The share of each letter in the text as bars, with its share in English as "
        "a dot. Below, each letter's term in the KL divergence.",
        start=start if text is None else {**start, "text": text},
    )


def gaussian_kl_fit(**start: Any) -> Demo:
    """One Gaussian fitted to two modes, both ways"""
    forward, reverse = (
        Panel(title=title, xlabel="x", ylabel="density", xlim=(-9, 9), ylim=(0, 0.42))
        for title in ("forward: least KL(P ‖ Q)", "reverse: least KL(Q ‖ P)")
    )
    max_height = 1 / np.sqrt(2 * np.pi)  # of a mode that has all the weight

    def move_mode(x: float, height: float) -> dict[str, float]:
        return {"gap": -2 * x, "left": height / max_height}

    def draw(gap: float, left: float) -> dict[str, Any]:
        truth = TwoModes(gap, left)
        x = max(9, gap / 2 + 4) * np.linspace(-1, 1, 181)
        density = np.exp(truth.log_pdf(x))
        wide, narrow = truth.forward_fit(), truth.reverse_fit()
        readout: dict[str, Any] = {}
        for name, panel, fit in (("forward", forward, wide), ("reverse", reverse, narrow)):
            panel.set(xlim=(x[0], x[-1]))
            panel.band(x, 0, density, DATA.but(opacity=0.25), "truth P")
            panel.line(x, fit.pdf(x), MODEL, "best Gaussian Q")
            panel.handle(-gap / 2, left * max_height, DATA, "left mode", move=move_mode)
            readout[f"{name} μ, σ"] = f"{fit.mean:z.2f}, {fit.variance**0.5:.2f}".replace("-", "−")
            readout[f"{name}: KL(P ‖ Q)"] = truth.forward_kl(fit)
            readout[f"{name}: KL(Q ‖ P)"] = truth.reverse_kl(fit)
        return readout

    return Demo(
        [forward, reverse],
        draw,
        controls={
            "gap": slider("gap between modes", 8, 0, 10, step=0.1, accepts=(0, 20)),
            "left": slider("left mode's share", 0.6, 0.05, 0.95, step=0.01, accepts=(0.001, 0.999)),
        },
        scenes={
            "far apart": Scene(
                "The forward fit covers both modes. The reverse fit takes the more probable mode."
            ),
            "tip the balance": Scene(
                "Now the right mode is more probable. The reverse fit jumps to it.", left=0.4
            ),
            "close together": Scene(
                "With no empty gap to avoid, both directions give nearly the same fit.", gap=2.5
            ),
            "one mode": Scene("When Q can equal P, both directions find it, and KL is 0.", gap=0),
        },
        question="For each direction of KL, does the best Gaussian cover both modes or fit one?",
        formula=r"\min_Q \mathrm{KL}(P \parallel Q) \quad\text{or}\quad "
        r"\min_Q \mathrm{KL}(Q \parallel P)",
        answer=Answer("best Gaussian Q"),
        description="A density with two modes, twice: with the Gaussian that minimises the "
        "forward KL divergence, and with the one that minimises the reverse.",
        start=start,
    )


def _reweighted(p: Floats, index: int, _: float, chance: float) -> dict[str, float]:
    """Weights that sum to 20 and give one outcome this chance. The rest keep their proportions."""
    others = np.delete(p, index)
    chance = min(chance, 1)
    shares = np.insert(
        (1 - chance) * info.normalize(others if others.any() else others + 1), index, chance
    )
    # Rounding the running total to the sliders' step keeps the sum, and so the chance, exact.
    return dict(zip(_WEATHER, np.diff(np.round(20 * shares.cumsum(), 2), prepend=0), strict=True))


def _draw_table(panel: Panel, p: Floats, xs: Any, ys: Any, limit: float) -> None:
    rows, columns = p.shape
    panel.set(
        xlim=(-0.5, columns - 0.5),
        ylim=(rows - 0.5, -0.5),
        xticks={index: f"{y}".replace("-", "−") for index, y in enumerate(ys)},
        yticks={index: f"{x}".replace("-", "−") for index, x in enumerate(xs)},
    )
    panel.image(p, colors="Blues", limits=(0, limit), label="probability", key=("0", "high"))
    if max(rows, columns) <= 4:
        for (row, column), value in np.ndenumerate(p):
            panel.text(column, row, f"{value:.2f}", LABEL.but(size=12 if columns < 4 else 9))


def _correlation(p: Floats, xs: Any, ys: Any) -> float | str:
    has_numbers = all(isinstance(value, Real) for value in (*xs, *ys))
    if not has_numbers or min(np.count_nonzero(p.sum(axis=axis)) for axis in (0, 1)) < 2:
        return "undefined"
    pairs = np.reshape(np.meshgrid(xs, ys, indexing="ij"), (2, -1))
    (x_variance, covariance), (_, y_variance) = np.cov(pairs, aweights=p.ravel(), ddof=0)
    return round(covariance / np.sqrt(x_variance * y_variance), 12)

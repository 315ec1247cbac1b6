"""Demos for lesson 02: entropy, mutual information and the KL divergence."""

from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import datasets
from .. import information as info
from .._numerics.checks import Floats, as_counts, names_of
from ..live import Demo, Panel, Scene, choice, slider, text_box
from ..live.style import DATA, ERROR, GUIDE, LABEL, MODEL, SERIES, TRUTH
from ._support.letters import SYMBOLS, count_letters, lines_as_text
from ._support.two_modes import TwoModes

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


def entropy_as_area(**start: Any) -> Demo:
    """Entropy is the average surprise"""
    odds = Panel(
        ylabel="probability p",
        xlabel="tomorrow's weather",
        xlim=(-0.6, 3.6),
        ylim=(0, 1.02),
        xticks=dict(enumerate(_WEATHER)),
        width=0.75,
    )
    area = Panel(
        xlabel="probabilities, laid end to end",
        ylabel="surprise −log₂ p, bits",
        xlim=(0, 1),
        ylim=(0, 6.2),
    )

    def draw(**weights: float) -> dict[str, Any]:
        counts = np.array([weights[name] for name in _WEATHER])
        p = info.normalize(counts) if counts.any() else counts
        heights, middles = np.where(p > 0, info.surprise(p), 0), np.cumsum(p) - p / 2
        area.set(ylim=(0, max(6.2, 1.03 * heights.max())))
        for place, (name, look) in enumerate(zip(_WEATHER, SERIES, strict=False)):
            top, move = ([place - 0.4, place + 0.4], p[place]), partial(_reweighted, p, place)
            odds.bars(place, p[place], look)
            odds.handle(place, p[place], look, name, move=move, along="y", grip=top)
            area.bars(middles[place], heights[place], look, width=p[place])
        area.hline(info.entropy(p) if p.any() else [], TRUTH, "entropy: the mean height")
        names = "entropy, bits", "in nats", "in hartleys", "equal choices 2ᴴ"
        if not p.any():
            area.text(0.5, 3, "Give some outcome a weight.")
            return dict.fromkeys(names, "undefined")
        values = info.entropy(p), info.entropy(p, np.e), info.entropy(p, 10), 2 ** info.entropy(p)
        return dict(zip(names, values, strict=True))

    return Demo(
        [odds, area],
        draw,
        controls={
            name: slider(f"weight of {name}", weight, 0, 20, step=0.01, accepts=(0, 1e12))
            for name, weight in zip(_WEATHER, (8, 4, 2, 2), strict=True)
        },
        scenes={
            "halves": Scene("Surprises of 1, 2, 3 and 3 bits average to 1.75: the coloured area."),
            "all equal": Scene(
                "Four equal chances give 2 bits, the most that four outcomes can.",
                **dict.fromkeys(_WEATHER, 8),
            ),
            "a rare shock": Scene(
                "Snow is a surprise of over 4 bits, but so rare that the entropy is under 0.3.",
                sun=20,
                cloud=0,
                rain=0,
                snow=1,
            ),
            "certain": Scene(
                "No doubt, no surprise: the entropy is 0.", sun=20, cloud=0, rain=0, snow=0
            ),
        },
        title="Entropy is the average surprise",
        question="Which forecast leaves you the most to learn tomorrow?",
        formula=r"H(P) = \sum_x p(x) \cdot \big(-\log_2 p(x)\big)",
        description="Four probabilities as bars to drag, beside blocks as wide as each probability "
        "and as tall as its surprise. Their total area is the entropy.",
        start=start,
    )


def joint_against_product(joint: ArrayLike | None = None, **start: Any) -> Demo:
    """A joint table beside the product of its marginals

    `joint` is your own table of counts or probabilities, with X down the rows.
    """
    tables: dict[str, Any] = dict(_TABLES)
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
        tables = {"your table": (info.normalize(own), *values), **tables}
    together, apart = (
        Panel(title=title, xlabel="Y", ylabel="X", xlim=(0, 1), ylim=(0, 1))
        for title in ("joint p(x, y)", "product p(x) p(y)")
    )
    budget = Panel(ylabel="bits", xlim=(-0.6, 1.6), ylim=(0, 1), xticks={0: "H(X)", 1: "H(Y)"})

    def draw(table: str, dependence: float) -> dict[str, Any]:
        cells, xs, ys = tables[table]
        product = np.outer(np.sum(cells, axis=1), np.sum(cells, axis=0))
        p = dependence * np.asarray(cells) + (1 - dependence) * product
        for panel, shown in ((together, p), (apart, product)):
            _draw_table(panel, shown, xs, ys, limit=2 * max(np.max(cells), product.max()))
        shared = round(info.mutual_information(p), 12)
        private = np.round([info.conditional_entropy(p), info.conditional_entropy(p.T)], 12)
        budget.set(ylim=(0, 1.05 * np.log2(max(*p.shape, 2))))
        budget.bars([0, 1], [shared] * 2, SERIES[1], "shared: I(X; Y)")
        budget.bars(
            [0, 1], private, GUIDE.but(opacity=0.45), "left, given the other", bottom=shared
        )
        return {
            "H(X, Y)": info.joint_entropy(p),
            "H(X | Y)": private[0],
            "H(Y | X)": private[1],
            "I(X; Y)": shared,
            "correlation": _correlation(p, xs, ys),
        }

    return Demo(
        [together, apart, budget],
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
                "The joint is the product, so nothing is shared: I = 0.",
                table="cloud and rain",
                dependence=0,
            ),
            "a copy": Scene("Y gives X away. All of the entropy is shared.", table="Y = X"),
            "uncorrelated": Scene(
                "The correlation is 0, yet X fixes Y: they share 0.92 bits.", table="Y = X²"
            ),
        },
        title="A joint table beside the product of its marginals",
        question="Can two variables have no correlation and still give each other away?",
        formula=r"I(X; Y) = \sum_{x, y} p(x, y) \log_2 \frac{p(x, y)}{p(x) \, p(y)}",
        description="A joint probability table, the table that independence would give, and the "
        "entropies of X and Y as bars, each split into a shared part and the rest.",
        start=start,
    )


def kl_between_coins(**start: Any) -> Demo:
    """The cost of believing in the wrong coin"""
    cost, both = (
        Panel(xlabel="believed chance q", ylabel=words, xlim=(-0.03, 1.03), ylim=(-0.1, 4))
        for words in ("average surprise, bits", "divergence, bits")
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
        floor, paid = info.entropy(truth), info.cross_entropy(truth, belief)
        forward, reverse = info.kl_divergence(truth, belief), info.kl_divergence(belief, truth)
        forward_curve = info.kl_terms(truth, beliefs).sum(axis=1)
        for place, (name, chance, look) in enumerate([("p", p, TRUTH), ("q", q, MODEL)]):
            coins.bars(place, chance, look.but(opacity=0.6))
            coins.handle(place, name, look, grip=([place - 0.4, place + 0.4], chance))
        cost.hline(floor, TRUTH, "H(P)")
        cost.line(chances, floor + forward_curve, MODEL, "H(P, Q)")
        cost.line([q, q], [floor, paid], ERROR.but(width=3), "KL(P ‖ Q)")
        cost.points(q, paid, MODEL.but(size=8))
        cost.handle("q", paid, MODEL, "q along the curve")
        both.line(chances, forward_curve, ERROR.but(width=2.5))
        both.line(chances, info.kl_terms(beliefs, truth).sum(axis=1), SERIES[2], "KL(Q ‖ P)")
        both.points(q, forward, ERROR.but(size=9))
        both.points(q, reverse, SERIES[2].but(size=9))
        return {
            "entropy H(P)": floor,
            "cross-entropy": paid,
            "KL(P ‖ Q)": forward,
            "KL(Q ‖ P)": reverse,
        }

    return Demo(
        [coins, cost, both],
        draw,
        controls={
            "p": slider("true chance p", 0.5, 0, 1, step=0.01),
            "q": slider("believed chance q", 0.9, 0, 1, step=0.01),
        },
        scenes={
            "too sure": Scene("Believing 0.9 of a fair coin costs 0.74 extra bits a flip."),
            "too timid": Scene(
                "Swap truth and belief, and the cost is only 0.53: KL is not symmetric.",
                p=0.9,
                q=0.5,
            ),
            "right": Scene(
                "With q = p the cross-entropy touches its floor, the entropy, and KL is 0.",
                p=0.9,
                q=0.9,
            ),
            "certain and wrong": Scene(
                "Ruling out what can happen costs infinitely much. The reverse is just 1 bit.", q=1
            ),
        },
        title="The cost of believing in the wrong coin",
        question="Is it worse to be too sure of a fair coin, or too timid about a bent one?",
        formula=r"H(P, Q) = H(P) + \mathrm{KL}(P \parallel Q)",
        description="The true and the believed chance of heads as bars to drag. Beside them, the "
        "cross-entropy above a level line at the entropy, and the KL divergence both ways.",
        start=start,
    )


def letters_against_english(text: Any = None, **start: Any) -> Demo:
    """The letters of your text against English

    `text` is a string, or a list of lines, of up to 5,000,000 characters.
    """
    places = [*range(26), 28]  # room for the word "space"
    ticks = dict(zip(map(float, places), [*SYMBOLS[:-1], "space"], strict=True))
    shares, extra = (
        Panel(ylabel=words, xlim=(-0.7, 29.5), ylim=(0, 1), xticks=ticks)
        for words in ("probability", "p log₂(p/q)")
    )

    def draw(text: str, added: float) -> dict[str, Any]:
        found = count_letters(text)
        counts = np.array(found.counts)
        p = info.normalize(counts + added) if counts.any() else np.zeros(len(counts))
        terms = info.kl_terms(p, _ENGLISH)
        top = max(0.25, 1.05 * terms.max())
        shares.set(ylim=(0, max(0.25, 1.05 * p.max())))
        extra.set(ylim=(-max(0.12, top / 10), top))
        extra.hline(0, GUIDE)
        shares.bars(places, p, MODEL, "your text, P")
        shares.points(places, _ENGLISH, SERIES[1].but(size=5), "English, Q")
        extra.bars(places, terms, ERROR, "terms of KL(P ‖ Q)")
        names = ("entropy H(P)", "cross-entropy", "KL(P ‖ Q)", "KL(Q ‖ P)")
        values: list[Any] = ["needs letters a–z"] * len(names)
        if counts.any():
            values = [info.entropy(p), info.cross_entropy(p, _ENGLISH)]
            values += [info.kl_divergence(p, _ENGLISH), info.kl_divergence(_ENGLISH, p)]
        else:
            extra.text(14.4, top / 2, "No Latin letters found. Type or paste some text with a–z.")
        examples = f" ({found.most_left_out})" if found.most_left_out else ""
        return {
            "symbols counted": int(counts.sum()),
            "left out": f"{found.left_out:,}{examples}",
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
                "Add 1 to every count. Nothing is ruled out now, and KL(Q ‖ P) is finite.",
                text=_WITHOUT_E,
                added=1,
            ),
            "Polish": Scene(
                "Much the same entropy as English, but other letters: z costs the most.",
                text=_POLISH,
            ),
        },
        title="The letters of your text against English",
        question="How many bits does a code made for English waste on your text?",
        formula=r"\mathrm{KL}(P \parallel Q) = \sum_x p(x) \log_2 \frac{p(x)}{q(x)}",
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
    tallest = 1 / np.sqrt(2 * np.pi)  # a mode that has all the weight

    def place_mode(x: float, height: float) -> dict[str, float]:
        return {"gap": -2 * x, "left": height / tallest}

    def draw(gap: float, left: float) -> dict[str, Any]:
        truth, x = TwoModes(gap, left), max(9, gap / 2 + 4) * np.linspace(-1, 1, 181)
        wide, narrow = truth.forward_fit(), truth.reverse_fit()
        readout: dict[str, Any] = {}
        for name, panel, fit in (("forward", forward, wide), ("reverse", reverse, narrow)):
            panel.set(xlim=(x[0], x[-1]))
            panel.band(x, 0, np.exp(truth.log_pdf(x)), DATA.but(opacity=0.25), "truth P")
            panel.line(x, np.exp(fit.log_pdf(x)), MODEL, "best Gaussian Q")
            panel.handle(-gap / 2, left * tallest, DATA, "left mode", move=place_mode)
            readout[f"{name} μ, σ"] = f"{fit.mean:z.2f}, {fit.sd:.2f}".replace("-", "−")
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
                "Forward covers both modes and peaks in the gap. Reverse takes the heavier mode."
            ),
            "tip the balance": Scene(
                "Make the right mode heavier: forward slides a little, reverse jumps across.",
                left=0.4,
            ),
            "close together": Scene(
                "With no empty gap to avoid, both directions give nearly the same fit.", gap=2.5
            ),
            "one mode": Scene("When Q can equal P, both directions find it, and KL is 0.", gap=0),
        },
        title="One Gaussian fitted to two modes, both ways",
        question="If one bump must stand for two, should it cover both or pick one?",
        formula=r"\min_Q \mathrm{KL}(P \parallel Q) \quad\text{or}\quad "
        r"\min_Q \mathrm{KL}(Q \parallel P)",
        description="A density with two modes, twice: with the Gaussian that minimises the "
        "forward KL divergence, and with the one that minimises the reverse.",
        start=start,
    )


def _reweighted(p: Floats, place: int, _: float, chance: float) -> dict[str, float]:
    """Weights that sum to 20 and give one outcome this chance. The rest keep their proportions."""
    others, chance = np.delete(p, place), min(chance, 1)
    shares = np.insert(
        (1 - chance) * info.normalize(others if others.any() else others + 1), place, chance
    )
    # Rounding the running total to the sliders' step keeps the sum, and so the chance, exact.
    return dict(zip(_WEATHER, np.diff(np.round(20 * shares.cumsum(), 2), prepend=0), strict=True))


def _draw_table(panel: Panel, p: Floats, xs: Any, ys: Any, limit: float) -> None:
    rows, columns = p.shape
    panel.set(
        xlim=(-0.5, columns - 0.5),
        ylim=(rows - 0.5, -0.5),
        xticks={place: f"{y}".replace("-", "−") for place, y in enumerate(ys)},
        yticks={place: f"{x}".replace("-", "−") for place, x in enumerate(xs)},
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
    (x_variance, shared), (_, y_variance) = np.cov(pairs, aweights=p.ravel(), ddof=0)
    return round(shared / np.sqrt(x_variance * y_variance), 12)

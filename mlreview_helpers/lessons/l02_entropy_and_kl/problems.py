"""Paper problems on entropy, mutual information and the KL divergence."""

import math
from functools import partial

import numpy as np

from mlreview_helpers._problems.writing import frac, listed
from mlreview_helpers.information import (
    conditional_entropy,
    cross_entropy,
    entropy,
    kl_terms,
    surprise,
    weighted_surprise,
)
from mlreview_helpers.practice import (
    Dice,
    Named,
    Number,
    Problem,
    See,
    Seldom,
    SelectAll,
    kind,
    num,
    table,
    vec,
)

_Bits = partial(Number, unit="bits")

_KL = r"\mathrm{KL}(P \parallel Q)"
_REVERSE = r"\mathrm{KL}(Q \parallel P)"
_IN_NATS = "That is in nats. For bits, use log₂, or divide by ln 2."
_LOST_MINUS = "The minus sign is missing. A surprise is −log p, which is never negative."
_NOT_SUBTRACTED = "That is the cross-entropy. To get KL, subtract the entropy of P from it."
_SWAPPED = "P and Q are swapped. The average is taken under the first argument, the truth P."
_OUTCOMES = (
    ("days", "weather", ("sun", "cloud", "rain", "snow")),
    ("commuters", "transport", ("bus", "bicycle", "car", "train")),
    ("orders", "drink", ("tea", "coffee", "juice", "water")),
)
# Few small tables keep every slip apart from the answer. These 2 × 2 counts do.
_COUNT_TABLES = (
    (3, 1, 2, 10),
    (3, 1, 2, 14),
    (3, 1, 3, 13),
    (3, 2, 1, 14),
    (4, 1, 2, 13),
    (4, 1, 4, 11),
    (4, 2, 1, 13),
    (5, 1, 4, 10),
    (5, 1, 5, 9),
    (4, 0, 4, 8),
    (5, 0, 5, 10),
    (6, 0, 2, 8),
)


@kind("The bits that a belief wastes", section="The cost of a wrong belief", minutes=1)
def wasted_bits(dice: Dice) -> Problem:
    eighths = dice.pick((4, 2, 1, 1), (4, 2, 2, 0), (4, 4, 0, 0))
    p, q = np.array(dice.sample(eighths)) / 8, np.array(dice.sample([4, 2, 1, 1])) / 8
    things, topic, names = dice.pick(*_OUTCOMES)
    terms, ratios = kl_terms(p, q), (p / q)[p > 0]
    kl, cross = terms.sum(), weighted_surprise(p, q).sum()
    cells = [[f"1/{1 / share:.0f}" if share else "0" for share in row] for row in (p, q)]
    return Problem(
        f"$P$ gives the true shares of {things} by {topic}, and $Q$ what a model believes."
        + table(["", *names], ["$P$", *cells[0]], ["$Q$", *cells[1]]),
        _Bits(
            f"What is ${_KL}$, in bits?",
            kl,
            {
                _SWAPPED: kl_terms(q, p).sum(),
                _NOT_SUBTRACTED: cross,
                _IN_NATS: kl * math.log(2),
                "The ratio is upside down. It is log₂(p/q), and KL is never negative.": -kl,
            },
            rf"By definition, ${_KL} = \sum_x p(x) \log_2 \frac{{p(x)}}{{q(x)}}$. "
            f"{'' if p.all() else 'An outcome with $p = 0$ adds nothing, so leave it out. '}"
            f"The ratios $p/q$ are ${listed(ratios)}$, and their logarithms to base 2 are "
            f"${listed(np.log2(ratios))}$. Multiply each logarithm by its $p$, because the average "
            f"is under the truth. The terms are ${listed(terms[p > 0])}$, "
            f"and their sum is {num(kl)}.",
            name="KL(P||Q), KL",
        ),
    )


@kind("Entropy from counts", section="Entropy", minutes=2)
def entropy_from_counts(dice: Dice) -> Problem:
    things, topic, names = dice.pick(*_OUTCOMES)
    n, size = dice.pick(10, 16, 20), dice.pick(3, 4)
    counts = np.diff([0, *sorted(dice.sample(range(1, n), size - 1)), n])
    unit, base, log = dice.pick(*[("bits", 2.0, r"\log_2")] * 2, ("nats", math.e, r"\ln"))
    p = counts / n
    h, terms = entropy(p, base), weighted_surprise(p, p, base)
    largest = math.log(size, base)
    in_bits = "That is in bits. For nats, use the natural log."
    other_unit = Named(_IN_NATS if unit == "bits" else in_bits, "confused bits and nats")
    look = "The total area of the blocks is the entropy in bits."
    weights = dict(zip(("sun", "cloud", "rain", "snow"), [*counts, 0], strict=False))
    return Problem(
        f"The table counts {n} {things} by {topic}." + table(names[:size], [*counts]),
        Number(
            f"What is the entropy of these frequencies, in {unit}?",
            h,
            {
                other_unit: entropy(p, math.e if base == 2 else 2),
                "That is with logs to base 10, which a calculator's log key gives.": entropy(p, 10),
                _LOST_MINUS: -h,
                "You added up the surprises. Weight each by its p.": surprise(p, base).sum(),
                "That is the entropy of equally likely outcomes. These are not.": largest,
            },
            rf"The entropy is the average surprise, $-\sum_x p(x) {log} p(x)$. Divide the counts "
            f"by {n} to get the probabilities ${listed(p)}$. The terms $-p {log} p$ are "
            f"{', '.join(map(num, terms))}, and their sum is {num(h)}.",
            unit=unit,
            name="entropy, H",
        ),
        see=See("entropy_as_area", look, names=names, **weights),
    )


@kind(
    "Information in a table",
    section="Mutual information",
    minutes=5,
    seldom=Seldom(("1",), part=0, keep_percent=35),
)
def information_in_a_table(dice: Dice) -> Problem:
    story = dice.pick(
        "emails. $X$ says whether an email has a link, and $Y$ whether it is spam",
        "patients. $X$ says whether a patient has a fever, and $Y$ whether they have flu",
        "days. $X$ says whether the morning is cloudy, and $Y$ whether it rains",
    )
    # It has a row for each value of the variable that is given.
    groups = np.reshape(dice.pick(*_COUNT_TABLES)[:: dice.pick(1, -1)], (2, 2))
    asked, told = dice.sample("XY")
    n = groups.sum()
    sizes = groups.sum(axis=1)
    counts, shares = groups if told == "X" else groups.T, groups / sizes[:, None]
    each, marginal = weighted_surprise(shares, shares).sum(axis=1), groups.sum(axis=0) / n
    h_asked, h_told = entropy(marginal), entropy(sizes / n)
    h_given = conditional_entropy(groups.T / n)
    reverse = h_given - h_asked + h_told  # Bayes' rule for entropy
    given = rf"H({asked} \mid {told})"
    line, across = ("row", "column") if told == "X" else ("column", "row")
    look = f"The bar of H({asked}) splits into the shared part, (c), and what is left, (b)."
    return Problem(
        f"The table counts {n} {story}. Take the frequencies as the joint distribution. Work in "
        "bits, and keep four digits on the way."
        + table(["", "$Y$ no", "$Y$ yes"], ["$X$ no", *counts[0]], ["$X$ yes", *counts[1]]),
        _Bits(
            f"What is $H({asked})$?",
            h_asked,
            {
                _IN_NATS: h_asked * math.log(2),
                _LOST_MINUS: -h_asked,
                f"That is H({told}): you added up the table the other way.": h_told,
            },
            f"Add up each {across} and divide by {n}: the marginal of ${asked}$ is "
            rf"${vec(marginal)}$. Its terms $-p \log_2 p$ are "
            f"${listed(weighted_surprise(marginal, marginal))}$, and their sum is {num(h_asked)}.",
            name=f"H({asked})",
            within=(0, 1),
        ),
        _Bits(
            f"What is ${given}$?",
            h_given,
            {
                f"That is the plain average. Weight each {line} by its probability.": each.mean(),
                f"That is H({told} | {asked}). You are told {told}, so take each {line}.": reverse,
                f"That is the joint entropy. Subtract H({told}).": h_given + h_told,
            },
            f"The conditional entropy is the average entropy of ${asked}$ once ${told}$ is known. "
            f"Rescale each {line} to sum to 1: ${vec(shares[0])}$ and ${vec(shares[1])}$. "
            f"Their entropies are {num(each[0])} and {num(each[1])}. Weight them by the {line}s' "
            rf"probabilities: ${frac(sizes[0], n)} \cdot {num(each[0])} + "
            rf"{frac(sizes[1], n)} \cdot {num(each[1])}$, which is {num(h_given)}.",
            name=f"H({asked}|{told})",
            within=(0, 1),
        ),
        _Bits(
            "What is the mutual information $I(X; Y)$?",
            h_asked - h_given,
            {
                "The subtraction is the wrong way round. I is never negative.": h_given - h_asked,
                f"That is H({asked}) − H({told} | {asked}). Both entropies must be of the same "
                "variable, before and after you are told the other.": h_asked - reverse,
            },
            f"The mutual information is $H({asked})$ minus ${given}$: "
            f"${num(h_asked)} - {num(h_given)} = {num(h_asked - h_given)}$.",
            name="I(X;Y), I",
            within=(0, 1),
            carry=lambda h_asked, h_given: h_asked - h_given,
        ),
        see=See("joint_against_product", look, joint=counts),
    )


@kind("Cross-entropy and KL, both ways", section="KL is not a distance", minutes=4)
def cross_entropy_and_kl(dice: Dice) -> Problem:
    chances = dice.sample(
        [dice.pick(0.05, 0.1, 0.9, 0.95), dice.pick(0.25, 0.3, 0.4, 0.5, 0.6, 0.7)]
    )
    p, q = ([chance, 1 - chance] for chance in chances)
    event = dice.pick("A coin shows heads", "An email is spam", "A train is late")
    h_p, cross, swapped = entropy(p), cross_entropy(p, q), cross_entropy(q, p)
    kl, reverse, surprises = cross - h_p, kl_terms(q, p), surprise(q)
    h_q = swapped - reverse.sum()
    look = "At your q the two divergences are (b) and (c). If you move q to p, both become 0."
    return Problem(
        f"{event} with probability {p[0]}: this is the truth, $P$. A model $Q$ puts that "
        f"probability at {q[0]}. Work in bits, and keep four digits on the way.",
        _Bits(
            "What is the cross-entropy $H(P, Q)$?",
            cross,
            {
                _SWAPPED: swapped,
                "That is only one of the two outcomes. Add the other's term.": p[0] * surprises[0],
                _LOST_MINUS: -cross,
            },
            rf"The model's surprises $-\log_2 q$ at the two outcomes are {num(surprises[0])} and "
            rf"{num(surprises[1])}. Average them under $P$: ${p[0]} \cdot {num(surprises[0])} + "
            rf"{num(p[1])} \cdot {num(surprises[1])}$, which is {num(cross)}.",
            name="H(P,Q), H",
        ),
        _Bits(
            f"What is ${_KL}$?",
            kl,
            {
                _NOT_SUBTRACTED: cross,
                _SWAPPED: reverse.sum(),
                "You subtracted the entropy of Q. Subtract that of P.": cross - h_q,
            },
            f"The entropy of ${vec(p)}$ is $H(P) = {num(h_p)}$. KL is the cross-entropy "
            f"minus this entropy: ${num(cross)} - {num(h_p)} = {num(kl)}$.",
            name="KL(P||Q), KL",
            carry=lambda cross: cross - h_p,
        ),
        _Bits(
            f"What is ${_REVERSE}$?",
            reverse.sum(),
            {
                "That is KL(P ‖ Q) again. KL is not symmetric: now average under Q.": kl,
                "That is the cross-entropy H(Q, P). Subtract the entropy of Q.": swapped,
            },
            rf"Now average under $Q$. The two terms $q \log_2 (q/p)$ are ${listed(reverse)}$, "
            f"and their sum is {num(reverse.sum())}.",
            name="KL(Q||P), KL",
        ),
        see=See("kl_between_coins", look, p=p[0], q=q[0]),
    )


@kind("What always holds", section="KL is never negative", minutes=2)
def entropy_inequalities(dice: Dice) -> Problem:
    true = {
        rf"${_KL} \ge 0$": "It is Gibbs' inequality. A term can be negative, but not the sum.",
        r"$H(P, Q) \ge H(P)$": "H(P, Q) − H(P) is KL(P ‖ Q), which is never negative by Gibbs' "
        "inequality.",
        r"$H(X \mid Y) \le H(X)$": "H(X) − H(X | Y) is I(X; Y). That is a KL divergence, so it is "
        "never negative.",
        r"$H(X, Y) \le H(X) + H(Y)$": "The right side minus the left side is I(X; Y), which is "
        "never negative.",
        r"$H(X, Y) - H(Y) \ge 0$": "By the chain rule the left side is H(X | Y). That is an "
        "average of entropies, which are never negative.",
        r"$I(X; Y) - I(Y; X) = 0$": "Both terms are H(X) + H(Y) − H(X, Y).",
        r"$I(X; Y) \le H(X)$": "I(X; Y) = H(X) − H(X | Y), and H(X | Y) is never negative.",
    }
    false = {
        f"${_KL} = {_REVERSE}$": "KL is not symmetric. For P = (0.5, 0.5) and Q = (1, 0), the left "
        "side is infinite and the right side is 1 bit.",
        rf"${_KL} \le H(P)$": "KL has no upper bound. For P = (0.5, 0.5) and Q = (1, 0) it is "
        "infinite, while H(P) is 1 bit.",
        r"$H(P, Q) \ge H(Q)$": "The lower bound is H(P), and not H(Q). For P = (1, 0) and "
        "Q = (0.9, 0.1), H(P, Q) is 0.15 bits and H(Q) is 0.47 bits.",
        r"$H(X \mid Y) = H(Y \mid X)$": "They differ by H(X) − H(Y). If X is a fair coin and Y "
        "is constant, they are 1 bit and 0.",
        r"$H(X, Y) = H(X) + H(Y)$": "That holds only if X and Y are independent. If Y is a copy "
        "of X, then H(X, Y) = H(X).",
        r"$H(X \mid Y = y) \le H(X)$": "That holds on average over y. One particular y can "
        "leave you less sure than before.",
        r"$I(X; Y) \le H(X \mid Y)$": "If X is a fair coin and Y is a copy of it, then I(X; Y) is "
        "1 bit and H(X | Y) is 0.",
    }
    return Problem(
        "$X$ and $Y$ are discrete random variables, with joint entropy $H(X, Y)$. $P$ and $Q$ are "
        "distributions over the same outcomes, with cross-entropy $H(P, Q)$, in which $P$ is "
        "the truth.",
        SelectAll(dice, "Which of these always hold?", true, false, shown=5),
    )

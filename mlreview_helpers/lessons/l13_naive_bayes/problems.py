"""Paper problems on the Bayes classifier and naive Bayes."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from mlreview_helpers._problems.parts.quantities import POSITIVE, PROBABILITY
from mlreview_helpers._problems.writing import decimal, frac, listed, sum_of, term
from mlreview_helpers.naive_bayes import (
    NaiveBayesModel,
    TwoGaussians,
    class_posterior,
    cost_threshold,
    smoothed_share,
)
from mlreview_helpers.practice import (
    Choice,
    Count,
    Dice,
    Formula,
    Match,
    Named,
    Number,
    Problem,
    See,
    SelectAll,
    Sketch,
    Vector,
    kind,
    num,
    require,
    table,
    vec,
)

# Two classes of message, and some words that might tell them apart.
_INBOXES = (
    ("spam", "other", ("prize", "offer", "today", "link")),
    ("urgent", "routine", ("server", "down", "please", "report")),
    ("angry", "happy", ("refund", "late", "again", "price")),
)


@kind("After a positive test", section="You have tested positive", minutes=1)
def base_rate(dice: Dice) -> Problem:
    things, bad, good, test = dice.pick(
        ("patients", "ill", "well", "A blood test"),
        ("payments", "fraudulent", "honest", "A bank's filter"),
        ("welds", "cracked", "sound", "A scanner"),
    )
    rare, hit, alarm = dice.pick(1, 2, 5, 10), dice.pick(60, 80, 90), dice.pick(2, 5, 10, 20)
    tp, fp = rare * hit, (100 - rare) * alarm
    _, chance = class_posterior([1 - rare / 100, rare / 100], [alarm, hit])
    no_prior = f"That ignores the base rate, as if half of all {things} were {bad}. Weight each "
    no_prior += "rate by the size of its class."
    slips = {
        f"That is P(flagged | {bad}). Use Bayes' rule to reverse the condition.": hit / 100,
        no_prior: hit / (hit + alarm),
        f"That is P({bad} and flagged). Divide by the share that is flagged.": tp / 10_000,
    }
    rates = {"prevalence": rare / 100, "sensitivity": hit / 100, "false_alarms": alarm / 100}
    look = f"The answer is the fraction of the positive (flagged) {things} that are {bad}."
    return Problem(
        f"Of all {things}, {rare}% are {bad}. {test} flags {hit}% of the {bad} ones, and "
        f"{alarm}% of the {good} ones.",
        Number(
            f"What is the probability that a flagged {things[:-1]} is {bad}?",
            chance,
            slips,
            f"Bayes' rule divides the true positives by all positives. Imagine 10,000 {things}. Of "
            f"the {100 * rare:,} that are {bad}, {tp} are flagged. Of the {100 * (100 - rare):,} "
            f"that are {good}, {fp:,} are flagged. So the fraction of flagged {things} that are "
            rf"{bad} is $\frac{{{tp}}}{{{tp} + {fp}}} = {decimal(chance)}$.",
            name="probability",
            not_name=f"P(flagged|{bad}), P(+|{bad}), P({good}|flagged), P({good}|+)",
        ),
        see=See("thousand_people", look, names=(things, bad, good), **rates),
    )


@kind("Naive Bayes from counts", section="Training is counting", minutes=4)
def classify_from_counts(dice: Dice) -> Problem:
    first, second, pool = dice.pick(*_INBOXES)
    words, sizes = dice.sample(pool, 3), np.array(dice.sample([4, 5, 6, 8, 10], 2))
    counts = np.array([dice.wholes(1, size - 1, 3) for size in sizes.tolist()])
    x = np.array(dice.sample([1, 0, dice.whole(0, 1)]))
    prior, theta = sizes / sizes.sum(), counts / sizes[:, None]
    [joint] = np.exp(NaiveBayesModel(np.arange(2), prior, theta).log_joint([x]))
    chance, present = joint[0] / joint.sum(), [words[d] for d in np.flatnonzero(x)]
    require(abs(chance - 0.5) > 0.0101)
    no_prior, no_absent = joint / prior, prior * theta[:, x == 1].prod(axis=1)
    slips = {
        "The prior is left out. Each class's product starts with its share of the messages.": (
            no_prior[0] / no_prior.sum()
        ),
        "You skipped the absent words. Each absent word contributes the factor 1 − θ.": (
            no_absent[0] / no_absent.sum()
        ),
        "That is the joint probability. Divide it by the sum over both classes.": joint[0],
    }
    working = (
        r"For each class and word, $\theta$ is the fraction of the class's messages that contain "
        "the word. The words are conditionally independent given the class. So multiply the prior "
        "by $\\theta$ for each present word, and by $1 - \\theta$ for each absent word.\n"
    )
    for name, size, row, value in zip((first, second), sizes, counts, joint, strict=True):
        factors = [(size, sizes.sum()), *((n, size) for n in np.where(x, row, size - row))]
        product = r" \cdot ".join(frac(top, bottom) for top, bottom in factors)
        working += f"\n- {name}: ${product} = {decimal(value)}$"
    working += "\n\nThese are the joint probabilities. Divide the first by their sum: "
    working += rf"$\frac{{{decimal(joint[0])}}}{{{decimal(joint.sum())}}} = {decimal(chance)}$."
    return Problem(
        "The table counts the training messages of each class, and those that contain each word."
        + table(
            ["", "all", *(f"“{word}”" for word in words)],
            [first, sizes[0], *counts[0]],
            [second, sizes[1], *counts[1]],
        )
        + "Use naive Bayes, with each word either present or absent. Take the prior from the "
        "counts too, and use no smoothing. Of the three words, a new message "
        f"contains only {' and '.join(f'“{word}”' for word in present)}.",
        Number(
            f"What is the probability that it is {first}?",
            chance,
            slips,
            working,
            name="probability, P(y=0|x)",
            not_name=f"P({second}), P({second}|x)",
        ),
        see=_see_filter((first, second), words, sizes, counts, present, alpha=0),
    )


@kind("Where two Gaussian classes meet", section="Two Gaussian classes", minutes=3)
def gaussian_boundary(dice: Dice) -> Problem:
    sd, prior = dice.pick(1, 2, 2, 3), dice.pick(0.1, 0.2, 0.25, 0.75, 0.8, 0.9)
    mean0, mean1 = dice.sample([low := dice.whole(-2, 2), low + dice.pick(2, 4)])
    classes = TwoGaussians((mean0, mean1), (sd, sd), prior)
    [boundary], middle, w = classes.boundary(), (mean0 + mean1) / 2, (mean1 - mean0) / sd**2
    require(-6 < boundary < 8)  # The demo's axis.
    log_prior = math.log(prior / (1 - prior))
    slips = {
        "That is the midpoint, which is right only for equal priors. Add ln(π₁/π₀) to the "
        "log-odds.": middle,
        "You moved it the wrong way. The more common class gets the larger region.": (
            2 * middle - boundary
        ),
        "The slope of the log-odds is divided by the variance σ², not by σ.": (
            middle + (boundary - middle) / sd if sd > 1 else None
        ),
    }
    return Problem(
        _two_classes(classes) + "Both mistakes cost the same.",
        Number(
            "At which $x$ does the Bayes classifier change its prediction?",
            boundary,
            slips,
            "The prediction changes where the two posteriors are equal, so that the log-odds are "
            r"0. The classes share $\sigma$, so the terms in $x^2$ cancel, and the log-odds are "
            r"$w(x - m) + \ln\frac{\pi_1}{\pi_0}$. Solving for $x$ gives "
            r"$m - \ln\frac{\pi_1}{\pi_0} / w$: the boundary moves from the midpoint of the means "
            "in the direction that gives the more common class a larger region. The "
            rf"midpoint is $m = {num(middle)}$, the slope is $w = \frac{{\mu_1 - \mu_0}}"
            rf"{{\sigma^2}} = {num(w)}$, and $\ln{frac(prior, 1 - prior)} = "
            f"{num(log_prior)}$. Divided by $w$, that is ${num(log_prior / w)}$. So the log-odds "
            f"are 0 at $x = {num(middle)} - {term(log_prior / w)} = {num(boundary)}$.",
            name="x",
            is_threshold=True,
        ),
        see=_see_classes(classes, "The boundary is where the two curves cross."),
    )


@kind("Smooth a zero count", section="Training is counting", minutes=3)
def smooth_a_zero_count(dice: Dice) -> Problem:
    first, second, pool = dice.pick(*_INBOXES)
    word, sizes = dice.pick(*pool), np.array(dice.sample([4, 6, 8, 10, 12], 2))
    counts, alpha = np.array([0, dice.whole(2, int(sizes[1]) - 1)]), dice.pick(1, 1, 2, 0.5)
    prior, theta = sizes / sizes.sum(), smoothed_share(counts, sizes, alpha)
    numerators, joint = counts + alpha, prior * theta
    fractions = list(map(frac, numerators, sizes + 2 * alpha))
    shares = Vector(
        f"Give the word's smoothed probability in the class “{first}”, then in “{second}”.",
        theta,
        {
            "You did not change the denominators. Add α for present and α for absent.": (
                numerators / sizes
            ),
            "You added α to each denominator. Absence is an outcome too, so add 2α.": (
                numerators / (sizes + alpha)
            ),
            "Smooth every count, and not only the zero.": (theta[0], counts[1] / sizes[1]),
        },
        r"Smoothing adds $\alpha$ messages with the word, and $\alpha$ without it, to each class. "
        r"So add $\alpha$ to each count, and $2\alpha$ to each class's size: "
        f"${fractions[0]}$ and ${fractions[1]}$, or ${vec(theta)}$.",
        entries=[first, second],
        within=PROBABILITY,
    )
    chance = Number(
        f"A new message contains the word. What is the probability that it is {first}?",
        posterior := class_posterior(prior, theta)[0],
        {
            "That is the result without smoothing. Use the smoothed probabilities.": 0,
            "The prior is left out. Weight each class by its share.": theta[0] / theta.sum(),
        },
        f"Use Bayes' rule. The priors are ${listed(prior)}$. Multiply each by the word's smoothed "
        f"probability in that class, to get the joint probabilities ${listed(joint)}$. The first "
        f"one's share of their sum is ${decimal(posterior)}$.",
        name="probability, P(y=0|x)",
        not_name=f"P({second}), P({second}|x)",
        carry=lambda theta: class_posterior(prior, theta)[0],
    )
    question = (
        f"The word “{word}” is in none of the {sizes[0]} training messages of the class “{first}”, "
        f"and in {counts[1]} of the {sizes[1]} of the class “{second}”. Its presence or absence is "
        rf"the only feature of a naive Bayes model. Smooth its counts with $\alpha = {alpha}$. "
        "Take the prior from the classes' sizes, with no smoothing."
    )
    see = _see_filter((first, second), [word], sizes, counts[:, None], [word], alpha)
    return Problem(question, shares, chance, see=see)


@kind("Count a generative model's parameters", section="Many features", minutes=3)
def generative_parameters(dice: Dice) -> Problem:
    c, d, v = dice.whole(2, 5), dice.whole(3, 6), dice.pick(2, 2, 3, 4)

    def counted(prompt: str, each: int, why: str, slip: int, message: str) -> Count:
        """`each` and `slip` are counts for one class."""
        total = c * each + c - 1
        slips = {
            message: c * slip + c - 1,
            f"{message} Also, the priors sum to 1, so one of them is not free.": c * slip + c,
            "The priors sum to 1, so the last of them is not free.": total + 1,
            "The prior is left out. It needs one number fewer than there are classes.": c * each,
        }
        working = f"{why} The {c} priors sum to 1, which leaves {c - 1} free. In all, "
        return Count(prompt, total, slips, rf"{working}${c} \cdot {each} + {c - 1} = {total}$.")

    return Problem(
        f"A generative classifier has {c} classes and {d} features, each with {v} possible "
        "values. Count free parameters, and include those of the class prior.",
        counted(
            "How many does naive Bayes have?",
            d * (v - 1),
            f"A feature's {v} probabilities sum to 1, so one class needs "
            rf"${d} \cdot ({v} - 1) = {d * (v - 1)}$.",
            d * v,
            "One of a feature's probabilities is not free, since they sum to 1.",
        ),
        counted(
            "How many are there with no independence assumed, and a full table for each class?",
            v**d - 1,
            f"A table's entries sum to 1, so one class needs ${v}^{d} - 1 = {v**d - 1}$.",
            v**d,
            "One of a table's entries is not free, since they sum to 1.",
        ),
        counted(
            "How many does naive Bayes have if the features are Gaussian, and share no parameter?",
            2 * d,
            rf"A feature has a mean and a variance, so one class needs $2 \cdot {d} = {2 * d}$.",
            d,
            "Each feature needs a variance in each class, as well as a mean.",
        ),
    )


@kind("The Bayes error from a table", section="The Bayes classifier", minutes=3)
def bayes_error_of_a_table(dice: Dice) -> Problem:
    feature, *values = dice.pick(
        ("a fruit's colour", "green", "yellow", "red"),
        ("a sensor's reading", "low", "middle", "high"),
        ("the morning's weather", "sun", "cloud", "rain"),
    )
    # Whole tenths, so that a tie is exact.
    shapes = (7, 2, 1), (6, 3, 1), (5, 3, 2), (5, 4, 1), (6, 2, 2), (4, 4, 2)
    tenths = np.array([dice.sample(dice.pick(*shapes)) for _ in range(2)])
    prior = dice.pick(2, 3, 4, 6, 7, 8)
    joint = tenths * [[10 - prior], [prior]]
    require((joint[0] != joint[1]).all() and (tenths[0] != tenths[1]).all())
    by_joint, by_likelihood = joint.argmax(axis=0), tenths.argmax(axis=0)
    require(by_joint.min() < by_joint.max() and (by_joint != by_likelihood).any())
    errors = joint.min(axis=0) / 100
    slips = {
        "That is the accuracy. Add the smaller joint probability of each column, not the larger.": (
            1 - errors.sum()
        ),
        "The priors are left out. Multiply each row by its prior before you compare and add.": (
            tenths.min(axis=0).sum() / 10
        ),
        "You predicted the class with the larger likelihood. Compare prior × likelihood.": (
            joint[1 - by_likelihood, range(3)].sum() / 100
        ),
    }
    return Problem(
        rf"The feature $x$ is {feature}. The table gives $p(x \mid c)$ for two classes."
        + table(["", *values], ["class 0", *tenths[0] / 10], ["class 1", *tenths[1] / 10])
        + f"The prior of class 1 is {prior / 10}.",
        Number(
            "What is the Bayes error?",
            errors.sum(),
            slips,
            "Multiply each row by its prior, to get the joint probabilities."
            + table(["", *values], ["class 0", *joint[0] / 100], ["class 1", *joint[1] / 100])
            + "In each column, the Bayes classifier predicts the class with the larger entry. So "
            "the smaller entry is the probability of seeing that value and being wrong. Add the "
            f"smaller entries: ${' + '.join(map(num, errors))} = {num(errors.sum())}$.",
            name="error, Bayes error",
            not_name="accuracy",
            within=PROBABILITY,
        ),
    )


@kind("The Bayes error of two Gaussians", section="Two Gaussian classes", minutes=4)
def gaussian_bayes_error(dice: Dice) -> Problem:
    # For these, the boundary is very near a round number of standard deviations from each mean.
    gap, rare = dice.pick((1, 0.4), (2, 0.4), (2, 0.25), (2, 0.2), (3, 0.2), (3, 0.1))
    sd, mean0, prior = dice.pick(1, 2), dice.whole(-3, 0), dice.pick(rare, round(1 - rare, 2))
    classes = TwoGaussians((mean0, mean0 + gap * sd), (sd, sd), prior)
    t0 = round(20 * (classes.boundary()[0] - mean0) / sd) / 20
    t1, boundary = gap - t0, mean0 + t0 * sd
    phi = {t: round((1 + math.erf(t / math.sqrt(2))) / 2, 4) for t in sorted([t0, t1, gap / 2])}
    alarms, misses = 1 - phi[t0], 1 - phi[t1]
    error = (1 - prior) * alarms + prior * misses
    slips = {
        "That is the accuracy. The error is 1 minus the accuracy.": 1 - error,
        "The priors are left out. Multiply each class's error by its prior.": alarms + misses,
        "The classes are not equally common. Weight each tail by its prior, not by a half.": (
            (alarms + misses) / 2
        ),
        "That is the error of a boundary at the midpoint. Measure from the given one.": (
            1 - phi[gap / 2]
        ),
    }
    return Problem(
        _two_classes(classes)
        + f"The Bayes classifier predicts 1 above about $x = {num(boundary)}$. "
        r"$\Phi(t)$ is the probability that a standard Gaussian is below $t$, and "
        r"$\Phi(-t) = 1 - \Phi(t)$." + table(["$t$", *phi], [r"$\Phi(t)$", *phi.values()]),
        Number(
            "What is the Bayes error?",
            error,
            slips,
            "Class 0 is misclassified above the boundary, and class 1 below it. The boundary is "
            f"{num(t0)} standard deviations above class 0's mean, so class 0 is misclassified "
            f"with probability $1 - {phi[t0]} = {num(alarms)}$. It is {num(t1)} standard "
            "deviations below class 1's mean, so class 1 is misclassified with probability "
            f"$1 - {phi[t1]} = {num(misses)}$. Weight each by its "
            rf"prior: ${num(1 - prior)} \cdot {num(alarms)} + {prior} \cdot {num(misses)} = "
            f"{num(error)}$.",
            name="error, Bayes error",
            not_name="accuracy",
            within=PROBABILITY,
        ),
        see=_see_classes(classes, "The shaded area is the Bayes error."),
    )


@kind("A threshold from costs", section="When mistakes differ in cost", minutes=2)
def threshold_from_costs(dice: Dice) -> Problem:
    event, *mistakes = dice.pick(
        ("a faulty part", "scrapping a good part", "shipping a faulty one"),
        ("spam", "hiding a real message", "showing spam"),
        ("a frosty night", "heating an orchard for nothing", "being caught by frost"),
    )
    low, high = dice.pick(1, 2, 3), dice.pick(5, 7, 8, 9, 12, 17)
    alarm, miss = (high, low) if event == "spam" else (low, high)
    threshold = cost_threshold(false_alarm=alarm, miss=miss)
    q = dice.pick(1, 2, 3, 4, 6, 7, 8, 9)
    require(q * miss != (10 - q) * alarm)
    costs = q * miss / 10, (10 - q) * alarm / 10  # Of saying 0, and of saying 1.
    facts = dice.sample(
        f"{what} costs {n}" for what, n in zip(mistakes, (alarm, miss), strict=True)
    )
    threshold_part = Number(
        "Predicting 1 has the lower expected cost when $q$ is above a threshold. Find it.",
        threshold,
        {
            "The costs are swapped. A higher cost of a miss lowers the threshold.": 1 - threshold,
            "One half is right only when both mistakes cost the same.": 0.5,
            "That is the threshold for the odds q/(1 − q). Turn it into one for q.": alarm / miss,
        },
        "An expected cost is the probability of being wrong times the cost of that mistake. It is "
        rf"$(1 - q) \cdot {alarm}$ if you predict 1, and $q \cdot {miss}$ if you predict 0. "
        rf"The first is less when $q$ is above $\frac{{{alarm}}}{{{alarm} + {miss}}} = "
        f"{num(threshold)}$.",
        name="q, t, threshold",
        within=PROBABILITY,
        is_threshold=True,
    )
    say = int(costs[1] < costs[0])
    cost = Number(
        f"In one case $q = {q / 10}$. What is the expected cost of the better prediction?",
        costs[say],
        {"That is the cost of the worse prediction. Check the threshold.": costs[1 - say]},
        f"This $q$ is {('below', 'above')[say]} the threshold, so predict {say}. It is wrong with "
        rf"probability {(wrong := (q, 10 - q)[say] / 10)}, and so costs ${wrong} \cdot "
        f"{(miss, alarm)[say]} = {num(costs[say])}$.",
        name="cost, expected cost",
        within=POSITIVE,
        carry=lambda threshold: costs[q / 10 > threshold],
    )
    question = (
        rf"Class 1 is {event}, and $q = P(y = 1 \mid x)$. Correct predictions cost nothing, "
        f"{facts[0]}, and {facts[1]}."
    )
    see = See("two_gaussians", "Find the threshold on the right.", miss_cost=miss / alarm)
    return Problem(question, threshold_part, cost, see=see)


def _classify_two_points(dice: Dice, boundary: Sequence[float], wide: int) -> Choice:
    low, high = boundary
    grid = range(math.floor(low) - 3, math.ceil(high) + 4)
    regions = {
        wide: [x for x in grid if not low - 0.2 < x < high + 0.2],
        1 - wide: [x for x in grid if low + 0.2 < x < high - 0.2],
    }
    labels = dice.whole(0, 1), dice.whole(0, 1)
    first = dice.pick(*regions[labels[0]])
    second = dice.pick(*(x for x in regions[labels[1]] if x != first))
    options = {(a, b): f"class {a}, and then class {b}" for a in (0, 1) for b in (0, 1)}
    rule = f"Class {wide} has the larger variance, so it is predicted in both tails. Class "
    rule += f"{1 - wide} is predicted between the two points of the boundary."
    facts = [
        f"x = {x} lies {'outside' if label == wide else 'between'} them.".replace("-", "−")
        for x, label in zip((first, second), labels, strict=True)
    ]
    names = [
        "predicted the class with the smaller variance in a tail"
        if label == wide
        else "predicted the class with the larger variance between the points of the boundary"
        for label in labels
    ]
    wrong = {
        option: Named(" ".join([rule, *(facts[n] for n in missed)]), *(names[n] for n in missed))
        for predicted, option in options.items()
        if (missed := [n for n in (0, 1) if predicted[n] != labels[n]])
    }
    prompt = f"What does the Bayes classifier predict at $x = {first}$, and then at $x = {second}$?"
    return Choice(dice, prompt, options[labels], wrong, " ".join([rule, *facts]))


@kind(
    "Gaussian classes of unequal spread",
    section="Unequal spreads, worked through",
    minutes=6,
    revision=2,
)
def unequal_spreads(dice: Dice, choice: Callable[..., Choice] = _classify_two_points) -> Problem:
    """Revision 1 passes another function as `choice`."""
    m0, m1 = dice.sample([0, dice.pick(-2, -1, 1, 2, 3)])
    s0, s1 = dice.sample([1, dice.pick(2, 3)])
    classes = TwoGaussians((m0, m1), (s0, s1))
    wide = int(s1 > s0)
    u0, u1 = (f"({sum_of((1, 'x'), (-mean, ''))})" if mean else "x" for mean in (m0, m1))
    squares, ratio = f"{u0}^2/{2 * s0**2} - {u1}^2/{2 * s1**2}", f"ln({s0}/{s1})".replace("/1", "")
    sign = "-" if wide else ""
    log_odds = Formula(
        r"Write the log-odds $z = \ln\frac{P(1 \mid x)}{P(0 \mid x)}$ as a formula in $x$.",
        f"{ratio} + {squares}",
        {
            "Each density has a factor 1/σ, and here the two do not cancel.": squares,
            "Each square is divided by 2σ², not by 2σ.": (
                f"{ratio} + {u0}^2/{2 * s0} - {u1}^2/{2 * s1}"
            ),
        },
        r"The priors cancel. Each log density is $-\ln\sigma - \frac{(x - \mu)^2}{2\sigma^2}$ plus "
        rf"the same constant. Subtract class 0's from class 1's: $z = {sign}\ln {s0 * s1} "
        rf"+ \frac{{{u0}^2}}{{{2 * s0**2}}} - \frac{{{u1}^2}}{{{2 * s1**2}}}$.",
        variables={"x": (-2, 4)},
        name="z",
    )
    # Times this scale, the coefficients of x² and x are whole, and the first is positive.
    scale = 2 * (s0 * s1) ** 2 * (1 if wide else -1)
    a, b = abs(s1**2 - s0**2), scale * (m1 / s1**2 - m0 / s0**2)
    c = scale * (m0**2 / s0**2 - m1**2 / s1**2) / 2
    constant = c + scale * math.log(s0 / s1)
    points = Vector(
        "Find the points of the boundary, the smaller first.",
        boundary := classes.boundary(),
        {
            "These are the roots without ln(σ₀/σ₁), where the two exponents are equal. The "
            "densities must be equal.": _roots(lambda x: a * x**2 + b * x + c)
        },
        f"Multiply $z = 0$ by ${scale}$, and expand. The constant term is ${num(c)} - {abs(scale)}"
        rf"\ln {s0 * s1} = {num(constant)}$, so "
        f"${sum_of((a, 'x^2'), (b, 'x'), (constant, ''))} = 0$. The quadratic formula gives "
        f"$x = {listed(boundary)}$.",
        name="x",
        carry=_roots,
    )
    region = choice(dice, boundary, wide)
    question = _two_classes(classes) + "Both mistakes cost the same."
    see = _see_classes(classes, "The boundary has two points.")
    return Problem(question, log_odds, points, region, see=see)


@kind("The shape of the posterior", section="Two Gaussian classes", minutes=2)
def posterior_shapes(dice: Dice) -> Problem:
    middle, rare = dice.whole(-1, 3), dice.pick(0.02, 0.05)
    x = np.linspace(middle - 5, middle + 5, 61)
    rising = "an S that rises through a half"
    sigmoid = "Equal variances give a sigmoid."
    balanced = f"{sigmoid} With equal priors, it is one half at the midpoint."
    later = f"{sigmoid} Class 1 is rare, so its posterior reaches one half only at a larger x."
    sooner = f"{sigmoid} Class 1 is common, so its posterior reaches one half at a smaller x."
    tails = "Class 1 has the {} variance, so its posterior tends to {} in both tails."
    shapes = [
        (1, 1, 0.5, f"{rising} at the dashed line", balanced),
        (1, 1, rare, f"{rising} right of the dashed line", later),
        (1, 1, 1 - rare, f"{rising} left of the dashed line", sooner),
        (1, 2, 0.5, "a valley, high at both ends", tails.format("larger", 1)),
        (2, 1, 0.5, "a hill, low at both ends", tails.format("smaller", 0)),
    ]
    items = {}
    for sd0, sd1, prior, shape, why in dice.sample(shapes, 4):
        posterior = TwoGaussians((middle - 1, middle + 1), (sd0, sd1), prior).posterior(x)
        curves = [(x, posterior), (np.full(2, middle), np.arange(2))]
        sketch = Sketch(shape, ("x", x[0], x[-1]), ("P(1 | x)", 0, 1), curves)
        items[rf"$\sigma_0 = {sd0}$, $\sigma_1 = {sd1}$, $\pi_1 = {num(prior)}$"] = sketch, why
    return Problem(
        rf"Classes 0 and 1 are Gaussian, with means ${middle - 1}$ and ${middle + 1}$ and standard "
        r"deviations $\sigma_0$ and $\sigma_1$. The prior of class 1 is $\pi_1$. The dashed line "
        "marks the midpoint of the means.",
        Match(dice, "Match each setting to its posterior of class 1.", items),
    )


@kind("What naive Bayes assumes", section="Many features", minutes=2)
def naive_bayes_statements(dice: Dice) -> Problem:
    true = {
        "Its log-odds can be written as a linear function of the features.": (
            "Each feature adds a term of its own."
        ),
        "Without smoothing, a single zero count is enough to rule a class out.": (
            "If the new example has that value, the class's whole product is 0."
        ),
        "Very strong smoothing makes the posterior almost equal to the prior.": (
            "Every θ tends to one half, and so favours neither class."
        ),
        "A feature that is 0 in the new example can change its posterior.": (
            "It contributes 1 − θ, which can differ between the classes."
        ),
    }
    false = {
        "It assumes independent features even if the class is unknown.": (
            "It assumes only conditional independence given the class. If the class is unknown, "
            "one feature gives information about it, and so about the other features."
        ),
        "Adding a copy of one of the features leaves the posterior as it was.": (
            "Its evidence is counted twice."
        ),
        "As the training set grows, its error rate tends to the Bayes error.": (
            "Data cannot fix a false assumption. If the class is the XOR of two fair coins, it "
            "does no better than a guess."
        ),
        "Its weights can be found by logistic regression on the same data.": (
            "The form is the same, but naive Bayes estimates each weight separately, and logistic "
            "regression fits them together."
        ),
    }
    return Problem(
        "Naive Bayes is trained on two classes, with features that are 0 or 1. The prior is "
        "never smoothed.",
        SelectAll(dice, "Which statements are true in general?", true, false),
    )


def _two_classes(classes: TwoGaussians) -> str:
    return "A feature $x$ is Gaussian in each of two classes." + table(
        ["", "prior", r"mean $\mu$", r"standard deviation $\sigma$"],
        ["class 0", 1 - classes.prior, classes.means[0], classes.sds[0]],
        ["class 1", classes.prior, classes.means[1], classes.sds[1]],
    )


def _see_classes(classes: TwoGaussians, look: str) -> See:
    (mean0, mean1), (sd0, sd1), prior = classes.means, classes.sds, classes.prior
    return See("two_gaussians", look, mean0=mean0, sd0=sd0, mean1=mean1, sd1=sd1, prior=prior)


def _see_filter(
    names: tuple[str, str],
    words: Sequence[str],
    sizes: np.ndarray,
    counts: np.ndarray,
    present: Sequence[str],
    alpha: float,
) -> See:
    """The spam filter, on messages that have these counts. A line needs a word, hence "hello"."""
    spam, other = (
        [
            " ".join(["hello", *(word for word, n in zip(words, row, strict=True) if line < n)])
            for line in range(size)
        ]
        for size, row in zip(sizes.tolist(), counts.tolist(), strict=True)
    )
    look = f"The bars add up to the log-odds, and P({names[0]}) is the answer."
    texts = {"message": " ".join(present), "vocabulary": " ".join(words)}
    return See("spam_filter", look, spam=spam, other=other, names=names, alpha=alpha, **texts)


def _roots(quadratic: Callable[..., float]) -> list[float]:
    """In rising order. Three values give the coefficients, so it can be a student's formula."""
    left, c, right = (quadratic(x=x) for x in (-1, 0, 1))
    a, b = (left + right) / 2 - c, (right - left) / 2
    return sorted((-b + sign * math.sqrt(b**2 - 4 * a * c)) / (2 * a) for sign in (-1, 1))

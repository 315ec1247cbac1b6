"""Paper problems on confusion matrices, thresholds and ROC curves."""

import itertools
from collections.abc import Callable
from dataclasses import asdict

import numpy as np

from ..metrics import ConfusionMatrix, auc, brier_score, confusion_at, log_loss, roc_curve
from ._kit import (
    PROBABILITY,
    Choice,
    Count,
    Dice,
    Match,
    Number,
    Problem,
    See,
    SelectAll,
    Sketch,
    Vector,
    decimal,
    kind,
    listed,
    num,
    require,
    table,
    vec,
)

# The examples, and what the positive and the negative ones are called.
_STORIES = (
    ("patients", "ill", "well"),
    ("payments", "fraudulent", "honest"),
    ("welds", "cracked", "sound"),
    ("emails", "spam", "wanted"),
)


def _ratios(matrix: ConfusionMatrix) -> list[float]:
    """Precision, recall and the false positive rate, none of which is 0/0 here."""
    return [one or 0.0 for one in (matrix.precision, matrix.recall, matrix.false_positive_rate)]


def _share(part: float, whole: float) -> str:
    return rf"\frac{{{num(part)}}}{{{num(whole)}}} = {decimal(part / whole)}"


def _scored(scores: list[float], y: list[int]) -> str:
    return (
        "A classifier flags an example if its score is at least the threshold $t$. The label 1 is "
        "positive." + table(["score", *scores], ["label", *y])
    )


@kind("What a high accuracy hides", section="The confusion matrix", minutes=1)
def behind_the_accuracy(dice: Dice) -> Problem:
    (things, bad, _), n = dice.pick(*_STORIES), dice.pick(500, 1000)
    positives, mistakes, fp = dice.pick(20, 25, 40), 5 * dice.whole(3, 8), 5 * dice.whole(1, 4)
    require(0 < (fn := mistakes - fp) < positives)
    matrix = ConfusionMatrix(tp=(tp := positives - fn), fn=fn, fp=fp, tn=n - positives - fp)
    precision, recall, _ = _ratios(matrix)
    baseline = Count(
        f"How many of the {things} does the best constant answer get right?",
        n - positives,
        {
            "A coin gets half right. Always naming the commoner class does far better.": n / 2,
            "That rule flags everything. Name the commoner class instead.": positives,
        },
        f"The baseline flags nothing, and is right for ${n} - {positives} = {n - positives}$.",
    )
    found = Number(
        "What is the classifier's recall?",
        recall,
        {
            "That is the accuracy, which is mostly about the many negatives.": matrix.accuracy,
            "That is the precision. Recall divides by all the actual positives.": (
                None if fp == fn else precision
            ),
        },
        f"Of its {mistakes} mistakes, {fp} are false alarms, so {fn} are misses. It finds {tp} of "
        f"the {positives} positives: ${_share(tp, positives)}$.",
        name="recall",
    )
    return Problem(
        f"Of {n} {things}, {positives} are {bad}: these are the positives. A classifier is right "
        f"for {n - mistakes} of the {things}. Its mistakes include {fp} false alarms.",
        *(baseline, found),
        see=See("four_counts", "Compare its accuracy with always saying no.", **asdict(matrix)),
    )


@kind("Precision, recall and F1", section="The confusion matrix", minutes=3)
def ratios_from_counts(dice: Dice) -> Problem:
    things, bad, good = dice.pick(*_STORIES)
    tp, tn = 2 * dice.whole(3, 15), 10 * dice.whole(5, 15)
    fn, fp = dice.sample([2 * dice.whole(1, 4), 2 * dice.whole(9, 20)])
    matrix = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    (precision, recall, _), f1 = _ratios(matrix), matrix.f1 or 0.0
    counts = {(bad, bad): tp, (bad, good): fn, (good, bad): fp, (good, good): tn}
    names, (down, across) = dice.sample([bad, good]), dice.sample(["actually", "predicted"])
    grid = np.array([[counts[actual, said] for said in names] for actual in names])
    rows = zip(names, grid if down == "actually" else grid.T, strict=True)
    both = Vector(
        "Give the precision and then the recall.",
        [precision, recall],
        {
            "They are swapped, as in a transposed matrix. Precision divides by the flagged, and "
            "recall by the actual positives.": [recall, precision],
            f"Those are for the other class. Here “{bad}” is positive.": [
                tn / (tn + fn),
                tn / (tn + fp),
            ],
        },
        f"By the labels, TP is {tp}, FP is {fp} and FN is {fn}. Precision is "
        rf"$\frac{{{tp}}}{{{tp} + {fp}}}$ and recall is $\frac{{{tp}}}{{{tp} + {fn}}}$, which "
        f"makes ${vec([precision, recall])}$.",
        entries=["precision", "recall"],
    )
    harmonic = Number(
        "What is the F1 score?",
        f1,
        {
            "That is the plain mean of the two. F1 is their harmonic mean.": (
                (precision + recall) / 2
            ),
            "The factor 2 is missing: F1 lies between precision and recall.": f1 / 2,
        },
        rf"It is $\frac{{2 \ TP}}{{2 \ TP + FP + FN}} = {_share(2 * tp, 2 * tp + fp + fn)}$.",
        name="F1",
        carry=lambda both: 2 * both[0] * both[1] / sum(both),
    )
    return Problem(
        f"A classifier sorts some {things}. The positive class is “{bad}”."
        + table(
            ["", *(f"{across} {name}" for name in names)],
            *([f"{down} {name}", *row] for name, row in rows),
        ),
        *(both, harmonic),
        see=See("four_counts", "F1 lies nearer the smaller ratio.", **asdict(matrix)),
    )


@kind("An ROC point and the area", section="The area under the curve", minutes=4)
def roc_point_and_area(dice: Dice) -> Problem:
    y = [1, *dice.sample([1, 1, 0, 0, dice.whole(0, 1)]), 0]
    tenths = sorted(dice.sample(range(1, 10), 7), reverse=True)
    if tied := dice.pick(0, 1, 1):
        place = dice.pick(*(n for n in range(6) if y[n] != y[n + 1]))
        tenths[place + 1] = tenths[place]
    scores, t = [one / 10 for one in tenths], (2 * tenths[dice.whole(2, 4)] - 1) / 20
    negatives = [score for score, label in zip(scores, y, strict=True) if not label]
    wins = [sum(one > other for other in negatives) for one in itertools.compress(scores, y)]
    pairs = len(wins) * len(negatives)
    require(negatives[0] > t and 2 * sum(wins) + tied != pairs)
    matrix, area = confusion_at(y, scores, t), auc(y, scores)
    precision, recall, rate = _ratios(matrix)
    point = Vector(
        f"Give the point of the ROC curve for $t = {t}$, with its horizontal coordinate first.",
        [rate, recall],
        {
            "The axes are swapped: the false positive rate runs across, and recall up.": (
                None if rate == recall else [recall, rate]
            ),
            "Precision is on neither axis. Plot recall against the FPR.": [recall, precision],
            "Divide each count by the size of its own class.": [matrix.fp / 7, matrix.tp / 7],
        },
        f"It flags {matrix.fp} of the {7 - sum(y)} negatives and {matrix.tp} of the {sum(y)} "
        f"positives. So the false positive rate and the recall are ${vec([rate, recall])}$.",
        entries=["false positive rate, x", "recall, y"],
    )
    under = Number(
        "What is the area under the ROC curve?",
        area,
        {
            "You gave the tied pair a whole point. It earns half.": (
                (sum(wins) + 1) / pairs if tied else None
            ),
            "You gave the tied pair nothing. It earns half.": sum(wins) / pairs if tied else None,
            "That is the area above the curve. Count the pairs that the positive wins.": 1 - area,
        },
        f"There are {pairs} pairs of a positive and a negative. From the left, the positives "
        f"outscore ${listed(wins)}$ negatives. {'One tied pair adds a half. ' * tied}"
        f"So the area is ${_share(sum(wins) + tied / 2, pairs)}$.",
        name="AUC",
    )
    points = [*zip(scores, y, strict=True)]
    see = See("roc_by_hand", "Find your point on the curve.", points=points, threshold=t)
    return Problem(_scored(scores, y), point, under, see=see)


_AS_THE_THRESHOLD_FALLS = {
    "It can rise, but it cannot fall.": {
        "recall": "TP can only grow, and the number of positives is fixed.",
        "the false positive rate": "FP can only grow, and the number of negatives is fixed.",
    },
    "It can fall, but it cannot rise.": {
        "the number of false negatives": "A positive that was flagged stays flagged.",
        "the number of true negatives": "A negative that was flagged stays flagged.",
    },
    "It can rise, and it can fall.": {
        "precision": "Precision moves towards the share of positives among the newly flagged.",
        "accuracy": "Each newly flagged positive raises it, and each negative lowers it.",
    },
    "It cannot rise, and it cannot fall.": {
        "the AUC": "The AUC depends on the order of the scores, and not on any one threshold.",
        "the prevalence": "The prevalence is the share of positives in the true labels.",
    },
}


def _effect_of_lowering(dice: Dice) -> Choice:
    right = dice.pick(*_AS_THE_THRESHOLD_FALLS)
    measure, reason = dice.pick(*_AS_THE_THRESHOLD_FALLS[right].items())
    wrong = {
        option: f"That is true of {' and '.join(measures)}, but not of {measure}. {reason}"
        for option, measures in _AS_THE_THRESHOLD_FALLS.items()
        if option != right
    }
    prompt = f"For any scores and labels, what can happen to {measure} as the threshold is lowered?"
    return Choice(dice, prompt, right, wrong, f"{reason} {right}")


@kind("Lower the threshold", section="Moving the threshold", minutes=3, revision=2)
def lower_the_threshold(dice: Dice, choice: Callable[..., Choice] = _effect_of_lowering) -> Problem:
    # In the first of these, precision tends to rise, which is the surprise.
    top, rest = dice.pick(([1, 0], [1, 1, 1, 0]), ([1, 1], [1, 0, 0, 0]))
    y = [*dice.sample(top), *dice.sample(rest), 0]
    tenths = sorted(dice.sample(range(1, 10), 7), reverse=True)
    scores, few = [one / 10 for one in tenths], dice.whole(2, 3)
    many = dice.whole(few + 1, 6)
    require(sum(y[:few]) * many != sum(y[:many]) * few)
    high, low = ((2 * tenths[count - 1] - 1) / 20 for count in (few, many))
    first, second = (confusion_at(y, scores, t) for t in (high, low))
    (before, recall_before, _), (after, recall_after, _) = _ratios(first), _ratios(second)
    precisions = Vector(
        f"Give the precision at $t = {high}$, and then at $t = {low}$.",
        [before, after],
        {"Those are the recalls. Precision divides by the flagged.": [recall_before, recall_after]},
        f"The higher threshold flags {few} examples, with {first.tp} positive. The lower flags "
        f"{many}, with {second.tp} positive. The precisions are "
        rf"$({first.tp}/{few},\ {second.tp}/{many}) = {vec([before, after])}$.",
        name="precision",
        within=PROBABILITY,
        entries=[f"{high}, 1", f"{low}, 2"],
    )
    general = choice(dice)
    points = [*zip(scores, y, strict=True)]
    see = See(
        "roc_by_hand", f"Drag t to {low}, and watch precision.", points=points, threshold=high
    )
    return Problem(_scored(scores, y), precisions, general, see=see)


@kind("Precision for a rare class", section="When positives are rare", minutes=3)
def precision_at_a_prevalence(dice: Dice) -> Problem:
    (things, bad, _), percent = dice.pick(*_STORIES), dice.pick(1, 2, 4, 5, 10)
    found, alarms = dice.pick(60, 70, 80, 90, 95), dice.pick(2, 4, 5, 10, 20)
    positives, negatives = 100 * percent, 100 * (100 - percent)
    tp, fp = percent * found, (100 - percent) * alarms
    matrix = ConfusionMatrix(tp=tp, fn=positives - tp, fp=fp, tn=negatives - fp)
    precision, recall, _ = _ratios(matrix)
    rates, first_step = f"a recall of {found}% and a false positive rate of {alarms}%", ""
    if by_specificity := dice.pick(True, False):
        rates = f"a sensitivity of {found}% and a specificity of {100 - alarms}%"
        first_step = f"The false positive rate is 1 minus the specificity, or {alarms}%. "
    slips = {
        "That is the recall, P(flagged | positive). Precision is P(positive | flagged).": recall,
        "That holds for classes of equal size. Weight each rate by its class's share.": (
            found / (found + alarms)
        ),
    }
    if by_specificity:
        unflagged = "The specificity is the share of negatives that are not flagged. Use the rest."
        slips[unflagged] = tp / (tp + matrix.tn)
    else:
        slips["That is P(positive and flagged). Divide by the share that is flagged."] = tp / 10_000
    return Problem(
        f"A classifier that flags {bad} {things} has {rates}. Where it is used, {percent}% of the "
        f"{things} are {bad}.",
        Number(
            "What is its precision there?",
            precision,
            slips,
            f"{first_step}Picture 10,000 {things}. Of the {positives:,} positives, {found}% are "
            f"flagged: {tp}. Of the {negatives:,} negatives, {alarms}% are flagged: {fp:,}. So the "
            f"precision is ${_share(tp, tp + fp)}$.",
            name="precision",
        ),
        see=See("four_counts", "These are the counts among 10,000.", **asdict(matrix)),
    )


@kind("Match rankings to ROC curves", section="Moving the threshold", minutes=2)
def roc_staircases(dice: Dice) -> Problem:
    items = {}
    for places in dice.sample(itertools.combinations(range(5), dice.whole(2, 3)), 3):
        y = [int(place in places) for place in range(5)]
        across, up, _ = roc_curve(y, [5, 4, 3, 2, 1])
        steps = ", ".join("up" if label else "right" for label in y)
        axes = ("false positive rate", 0, 1), ("recall", 0, 1)
        picture = Sketch(
            f"From the origin, steps go {steps}.", *axes, [(across, up)], [(across, up)]
        )
        items[f"${listed(y)}$"] = picture, f"Each 1 is a step up, and each 0 to the right: {steps}."
    return Problem(
        "Three classifiers rank the same five examples, with no ties. Each list gives the true "
        "labels from the highest score to the lowest. The label 1 is positive.",
        Match(dice, "Which ROC curve belongs to each?", items),
    )


@kind("Log loss and Brier score", section="Are the probabilities right?", minutes=3)
def judge_probabilities(dice: Dice) -> Problem:
    y = np.array(dice.sample([1, 0, dice.whole(0, 1)]))
    p = np.array(dice.sample([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9], 3))
    given, brier, loss = np.where(y, p, 1 - p), brier_score(y, p), log_loss(y, p)
    return Problem(
        "A model states the probability $p$ that the label $y$ is 1."
        + table(["$p$", *p], ["$y$", *y]),
        Number(
            "What is its Brier score, as a mean over the examples?",
            brier,
            {
                "That is the sum. Divide by the number of examples.": 3 * brier,
                "That is the mean absolute error. Square each p − y.": np.mean(1 - given),
            },
            f"The squares of $p - y$ are ${listed((p - y) ** 2)}$. Their mean is "
            f"${_share(3 * brier, 3)}$.",
            name="Brier score",
        ),
        Number(
            "What is its mean log loss, with natural logarithms?",
            loss,
            {
                "That is the sum. Divide by the number of examples.": 3 * loss,
                "Where y is 0, the truth was given 1 − p, and not p.": -np.log(p).mean(),
                "The examples with y = 0 have a loss too, −ln(1 − p).": -(y * np.log(p)).mean(),
            },
            f"The model gave the true labels the probabilities ${listed(given)}$. Their negative "
            f"logs are ${listed(-np.log(given))}$, with the mean ${num(loss)}$.",
            name="log loss",
            unit="nats",
        ),
    )


@kind("What each measure notices", section="When positives are rare", minutes=2)
def what_measures_notice(dice: Dice) -> Problem:
    true = {
        "Halving every probability leaves the AUC as it was.": "It sees only their order.",
        "Copying each negative 10 times leaves the ROC curve as it was.": (
            "Each axis is a share within one class."
        ),
        "Adding true negatives to the test set leaves F1 as it was.": (
            "TN is in neither precision nor recall."
        ),
        "Flagging everything makes precision equal the prevalence.": (
            "The flagged are then all the examples."
        ),
        "A classifier can be 99% accurate with a recall of 0.": (
            "If 1% are positive, flagging nothing does that."
        ),
    }
    false = {
        "Halving every probability leaves the log loss as it was.": (
            "It judges the probabilities themselves, and not just their order."
        ),
        "Copying each negative 10 times leaves the precision as it was.": (
            "The false alarms multiply, and the true positives do not."
        ),
        "Calling the other class positive leaves F1 as it was.": "TN then takes the place of TP.",
        "Scores that ignore the example have an AUC near the prevalence.": (
            "Their AUC is near one half. It is their precision that is near the prevalence."
        ),
        "F1 can exceed the plain mean of precision and recall.": (
            "A harmonic mean is at most the plain mean."
        ),
    }
    return Problem(
        "You judge a classifier that states probabilities, on examples of two classes.",
        SelectAll(dice, "Which statements are true in general?", true, false),
    )

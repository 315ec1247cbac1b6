"""Paper problems on confusion matrices, thresholds and ROC curves."""

import itertools
from collections.abc import Callable
from dataclasses import asdict

import numpy as np

from mlreview_helpers import metrics
from mlreview_helpers._problems.parts.quantities import PROBABILITY
from mlreview_helpers._problems.writing import decimal, frac, listed
from mlreview_helpers.practice import (
    Choice,
    Count,
    Dice,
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

# The examples, and what the positive and the negative ones are called.
_STORIES = (
    ("patients", "ill", "well"),
    ("payments", "fraudulent", "honest"),
    ("welds", "cracked", "sound"),
    ("emails", "spam", "wanted"),
)


def _ratios(matrix: metrics.ConfusionMatrix) -> list[float]:
    """Precision, recall and the false positive rate, none of which is 0/0 here."""
    return [ratio or 0.0 for ratio in (matrix.precision, matrix.recall, matrix.false_positive_rate)]


def _fraction(part: float, whole: float) -> str:
    return f"{frac(part, whole)} = {decimal(part / whole)}"


def _score_table(scores: list[float], y: list[int]) -> str:
    return (
        "A classifier flags an example if its score is at least the threshold $t$. The label 1 is "
        "positive." + table(["score", *scores], ["label", *y])
    )


def _see_counts(look: str, matrix: metrics.ConfusionMatrix, *classes: str) -> See:
    return See("four_counts", look, classes=classes, **asdict(matrix))


def _see_roc(look: str, scores: list[float], y: list[int], threshold: float) -> See:
    points = [*zip(scores, y, strict=True)]
    return See("roc_by_hand", look, classes=("1", "0"), points=points, threshold=threshold)


@kind("Accuracy, baseline and recall", section="The confusion matrix", minutes=1)
def behind_the_accuracy(dice: Dice) -> Problem:
    (things, bad, good), n = dice.pick(*_STORIES), dice.pick(500, 1000)
    positives, mistakes, fp = dice.pick(20, 25, 40), 5 * dice.whole(3, 8), 5 * dice.whole(1, 4)
    require(0 < (fn := mistakes - fp) < positives)
    matrix = metrics.ConfusionMatrix(tp=(tp := positives - fn), fn=fn, fp=fp, tn=n - positives - fp)
    precision, recall, _ = _ratios(matrix)
    guessing = "Random guessing gets half right. Always predicting the majority class is better."
    baseline = Count(
        f"How many of the {things} does the best constant answer get right?",
        n - positives,
        {
            guessing: n / 2,
            "That rule flags everything. Predict the majority class instead.": positives,
        },
        "The best constant answer is the majority class, which is the negative class. It is wrong "
        f"only for the positives, so it is right for ${n} - {positives} = {n - positives}$.",
    )
    recall_part = Number(
        "What is the classifier's recall?",
        recall,
        {
            "That is the accuracy, which depends mostly on the negatives.": matrix.accuracy,
            "That is the precision. Recall divides by all the actual positives.": (
                None if fp == fn else precision
            ),
        },
        f"Recall is the fraction of the positives that are flagged. Of the classifier's {mistakes} "
        f"mistakes, {fp} are false positives, so {fn} are false negatives. So it flags {tp} of the "
        f"{positives} positives: ${_fraction(tp, positives)}$.",
        name="recall",
    )
    look = f"Compare its accuracy with always predicting “{good}”."
    question = (
        f"Of {n} {things}, {positives} are {bad}: these are the positives. A classifier is right "
        f"for {n - mistakes} of the {things}. Its mistakes include {fp} false positives."
    )
    return Problem(question, baseline, recall_part, see=_see_counts(look, matrix, bad, good))


@kind("Precision, recall and F1", section="The confusion matrix", minutes=3)
def ratios_from_counts(dice: Dice) -> Problem:
    things, bad, good = dice.pick(*_STORIES)
    tp, tn = 2 * dice.whole(3, 15), 10 * dice.whole(5, 15)
    fn, fp = dice.sample([2 * dice.whole(1, 4), 2 * dice.whole(9, 20)])
    matrix = metrics.ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    precision, recall, _ = _ratios(matrix)
    f1 = matrix.f1 or 0.0
    of_other_class = tn / (tn + fn), tn / (tn + fp)
    counts = {(bad, bad): tp, (bad, good): fn, (good, bad): fp, (good, good): tn}
    names, (down, across) = dice.sample([bad, good]), dice.sample(["actually", "predicted"])
    grid = np.array([[counts[actual, predicted] for predicted in names] for actual in names])
    rows = zip(names, grid if down == "actually" else grid.T, strict=True)
    both = Vector(
        "Give the precision and then the recall.",
        [precision, recall],
        {
            "They are swapped, as in a transposed matrix. Precision divides by the predicted "
            "positives, and recall by the actual positives.": [recall, precision],
            f"Those are for the other class. Here “{bad}” is positive.": of_other_class,
        },
        "Precision is $TP/(TP + FP)$, and recall is $TP/(TP + FN)$. A false positive is predicted "
        f"{bad} but actually {good}, and a false negative is the reverse. So TP is {tp}, FP is "
        rf"{fp} and FN is {fn}. Precision is $\frac{{{tp}}}{{{tp} + {fp}}}$ and recall is "
        rf"$\frac{{{tp}}}{{{tp} + {fn}}}$, which makes ${vec([precision, recall])}$.",
        entries=["precision", "recall"],
    )
    f1_part = Number(
        "What is the F1 score?",
        f1,
        {
            "That is the arithmetic mean of the two. F1 is their harmonic mean.": (
                (precision + recall) / 2
            ),
            "The factor 2 is missing: F1 lies between precision and recall.": f1 / 2,
        },
        "F1 is the harmonic mean of precision and recall. In counts, it is "
        rf"$\frac{{2 \ TP}}{{2 \ TP + FP + FN}} = {_fraction(2 * tp, 2 * tp + fp + fn)}$.",
        name="F1",
        carry=lambda both: 2 * both[0] * both[1] / sum(both),
    )
    question = (
        f"This is a classifier's confusion matrix for some {things}. The positive class is “{bad}”."
        + table(
            ["", *(f"{across} {name}" for name in names)],
            *([f"{down} {name}", *row] for name, row in rows),
        )
    )
    see = _see_counts("F1 is nearer to the smaller ratio.", matrix, bad, good)
    return Problem(question, both, f1_part, see=see)


@kind("An ROC point and the area", section="The area under the curve", minutes=4)
def roc_point_and_area(dice: Dice) -> Problem:
    y = [1, *dice.sample([1, 1, 0, 0, dice.whole(0, 1)]), 0]
    tenths = sorted(dice.sample(range(1, 10), 7), reverse=True)
    if tied := dice.pick(0, 1, 1):
        index = dice.pick(*(n for n in range(6) if y[n] != y[n + 1]))
        tenths[index + 1] = tenths[index]
    scores = [tenth / 10 for tenth in tenths]
    t = (2 * tenths[dice.whole(2, 4)] - 1) / 20
    negatives = [score for score, label in zip(scores, y, strict=True) if not label]
    wins = [sum(score > other for other in negatives) for score in itertools.compress(scores, y)]
    pairs = len(wins) * len(negatives)
    require(negatives[0] > t and 2 * sum(wins) + tied != pairs)
    matrix, area = metrics.confusion_at(y, scores, t), metrics.auc(y, scores)
    precision, recall, rate = _ratios(matrix)
    point = Vector(
        f"Give the point of the ROC curve for $t = {t}$, with its horizontal coordinate first.",
        [rate, recall],
        {
            "The axes are swapped. The false positive rate is horizontal, "
            "and recall is vertical.": (None if rate == recall else [recall, rate]),
            "Precision is on neither axis. Plot recall against the FPR.": [recall, precision],
            "Divide each count by the size of its own class.": [matrix.fp / 7, matrix.tp / 7],
        },
        "The point is the flagged fraction of the negatives, and then that of the positives. "
        f"This threshold flags {matrix.fp} of the {7 - sum(y)} negatives and {matrix.tp} of the "
        f"{sum(y)} "
        f"positives. So the false positive rate and the recall are ${vec([rate, recall])}$.",
        entries=["false positive rate, x", "recall, y"],
    )
    tie_as_0, tie_as_1 = sum(wins) / pairs, (sum(wins) + 1) / pairs
    area_part = Number(
        "What is the area under the ROC curve?",
        area,
        {
            "You counted the tied pair as 1. It counts as 1/2.": tie_as_1 if tied else None,
            "You counted the tied pair as 0. It counts as 1/2.": tie_as_0 if tied else None,
            "That is the area above the curve. Count pairs whose positive scores higher.": 1 - area,
        },
        "The AUC is the fraction of the pairs of a positive and a negative in which the positive "
        f"has the higher score. There are {pairs} pairs. From the left, the positives are above "
        f"${listed(wins)}$ negatives. {'One tied pair adds a half. ' if tied else ''}"
        f"So the area is ${_fraction(sum(wins) + tied / 2, pairs)}$.",
        name="AUC",
    )
    see = _see_roc("Find your point on the curve.", scores, y, t)
    return Problem(_score_table(scores, y), point, area_part, see=see)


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
        option: Named(
            f"That is true of {' and '.join(measures)}, but not of {measure}. {reason}",
            f"said of {measure}, as the threshold is lowered: “{option}”",
        )
        for option, measures in _AS_THE_THRESHOLD_FALLS.items()
        if option != right
    }
    prompt = f"For any scores and labels, what can happen to {measure} as the threshold is lowered?"
    return Choice(dice, prompt, right, wrong, f"{reason} {right}")


@kind("Lower the threshold", section="Moving the threshold", minutes=3, revision=2)
def lower_the_threshold(dice: Dice, choice: Callable[..., Choice] = _effect_of_lowering) -> Problem:
    """Revision 1 passes another function as `choice`."""
    # In the first of these, precision tends to rise, which is the surprise.
    top, rest = dice.pick(([1, 0], [1, 1, 1, 0]), ([1, 1], [1, 0, 0, 0]))
    y = [*dice.sample(top), *dice.sample(rest), 0]
    tenths = sorted(dice.sample(range(1, 10), 7), reverse=True)
    scores = [tenth / 10 for tenth in tenths]
    few = dice.whole(2, 3)
    many = dice.whole(few + 1, 6)
    require(sum(y[:few]) * many != sum(y[:many]) * few)
    high, low = ((2 * tenths[count - 1] - 1) / 20 for count in (few, many))
    first, second = (metrics.confusion_at(y, scores, t) for t in (high, low))
    (before, recall_before, _), (after, recall_after, _) = _ratios(first), _ratios(second)
    precisions = Vector(
        f"Give the precision at $t = {high}$, and then at $t = {low}$.",
        [before, after],
        {"Those are the recalls. Divide by the number flagged.": [recall_before, recall_after]},
        "Precision is the fraction of the flagged examples that are positive. "
        f"The higher threshold flags {few} examples, with {first.tp} positive. The lower flags "
        f"{many}, with {second.tp} positive. The precisions are "
        rf"$({first.tp}/{few},\ {second.tp}/{many}) = {vec([before, after])}$.",
        name="precision",
        within=PROBABILITY,
        entries=[f"{high}, 1", f"{low}, 2"],
    )
    general = choice(dice)
    see = _see_roc(f"Drag t to {low}, and watch precision.", scores, y, high)
    return Problem(_score_table(scores, y), precisions, general, see=see)


@kind("Precision for a rare class", section="When positives are rare", minutes=3)
def precision_at_a_prevalence(dice: Dice) -> Problem:
    (things, bad, good), percent = dice.pick(*_STORIES), dice.pick(1, 2, 4, 5, 10)
    tpr, fpr = dice.pick(60, 70, 80, 90, 95), dice.pick(2, 4, 5, 10, 20)
    positives, negatives = 100 * percent, 100 * (100 - percent)
    tp, fp = percent * tpr, (100 - percent) * fpr
    matrix = metrics.ConfusionMatrix(tp=tp, fn=positives - tp, fp=fp, tn=negatives - fp)
    precision, recall, _ = _ratios(matrix)
    rates = f"a recall of {tpr}% and a false positive rate of {fpr}%"
    first_step = ""
    if by_specificity := dice.pick(True, False):
        rates = f"a sensitivity of {tpr}% and a specificity of {100 - fpr}%"
        first_step = f"The false positive rate is 1 minus the specificity, or {fpr}%. "
    slips = {
        "That is the recall, P(flagged | positive). Precision is P(positive | flagged).": recall,
        "That holds for classes of equal size. Multiply TPR by π, and FPR by 1 − π.": (
            tpr / (tpr + fpr)
        ),
    }
    if by_specificity:
        unflagged = "The specificity is the share of negatives that are not flagged. Use the FPR."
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
            f"{first_step}Precision is $TP/(TP + FP)$, so find these two counts. "
            f"Imagine 10,000 {things}. Of the {positives:,} positives, {tpr}% are "
            f"flagged: {tp}. Of the {negatives:,} negatives, {fpr}% are flagged: {fp:,}. So the "
            f"precision is ${_fraction(tp, tp + fp)}$.",
            name="precision",
        ),
        see=_see_counts("These are the counts among 10,000.", matrix, bad, good),
    )


@kind("Match rankings to ROC curves", section="Moving the threshold", minutes=2)
def roc_staircases(dice: Dice) -> Problem:
    items = {}
    for positives in dice.sample(itertools.combinations(range(5), dice.whole(2, 3)), 3):
        y = [int(rank in positives) for rank in range(5)]
        fpr, recall, _ = metrics.roc_curve(y, [5, 4, 3, 2, 1])
        steps = ", ".join("up" if label else "right" for label in y)
        axes = ("false positive rate", 0, 1), ("recall", 0, 1)
        points = [(fpr, recall)]
        picture = Sketch(f"From the origin, steps go {steps}.", *axes, curves=points, dots=points)
        items[f"${listed(y)}$"] = (
            picture,
            Named(
                f"Each 1 is a step up, and each 0 to the right: {steps}.",
                "chose the wrong ROC curve for a ranking",
            ),
        )
    return Problem(
        "Three classifiers rank the same five examples, with no ties. Each list gives the true "
        "labels from the highest score to the lowest. The label 1 is positive.",
        Match(dice, "Which ROC curve belongs to each?", items),
    )


@kind("Log loss and Brier score", section="Are the probabilities right?", minutes=3)
def judge_probabilities(dice: Dice) -> Problem:
    y = np.array(dice.sample([1, 0, dice.whole(0, 1)]))
    p = np.array(dice.sample([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9], 3))
    given, brier, loss = np.where(y, p, 1 - p), metrics.brier_score(y, p), metrics.log_loss(y, p)
    return Problem(
        "A model predicts the probability $p$ that the label $y$ is 1."
        + table(["$p$", *p], ["$y$", *y]),
        Number(
            "What is its Brier score, as a mean over the examples?",
            brier,
            {
                "That is the sum. Divide by the number of examples.": 3 * brier,
                "That is the mean absolute error. Square each p − y.": np.mean(1 - given),
            },
            "The Brier score is the mean squared difference between probability and label. "
            f"The squares of $p - y$ are ${listed((p - y) ** 2)}$. Their mean is "
            f"${_fraction(3 * brier, 3)}$.",
            name="Brier score",
        ),
        Number(
            "What is its mean log loss, with natural logarithms?",
            loss,
            {
                "That is the sum. Divide by the number of examples.": 3 * loss,
                "Where y is 0, the probability of the true label is 1 − p.": -np.log(p).mean(),
                "The examples with y = 0 have a loss too, −ln(1 − p).": -(y * np.log(p)).mean(),
            },
            "An example's loss is the negative log of the probability of its true label, which is "
            "$p$ for the label 1, and $1 - p$ for the label 0. "
            f"The model gave the true labels the probabilities ${listed(given)}$. Their negative "
            f"logs are ${listed(-np.log(given))}$, with the mean ${num(loss)}$.",
            name="log loss",
            unit="nats",
        ),
    )


@kind("What each measure depends on", section="When positives are rare", minutes=2)
def what_measures_notice(dice: Dice) -> Problem:
    true = {
        "Halving every probability leaves the AUC as it was.": (
            "The AUC depends only on the order of the scores, and halving keeps that order."
        ),
        "Copying each negative 10 times leaves the ROC curve as it was.": (
            "Recall uses only positives. In FP/(FP + TN), both counts grow tenfold, which cancels."
        ),
        "Adding true negatives to the test set leaves F1 as it was.": (
            "F1 is 2 TP/(2 TP + FP + FN), and this formula does not contain TN."
        ),
        "Flagging everything makes precision equal the prevalence.": (
            "TP is then the number of positives, and TP + FP is the number of all examples."
        ),
        "A classifier can be 99% accurate with a recall of 0.": (
            "If 1% are positive, flagging nothing is right for 99%, and finds no positive."
        ),
    }
    false = {
        "Halving every probability leaves the log loss as it was.": (
            "It uses the probabilities themselves: each positive's loss −ln p grows by ln 2."
        ),
        "Copying each negative 10 times leaves the precision as it was.": (
            "In TP/(TP + FP), FP grows tenfold while TP stays the same, so precision falls."
        ),
        "Calling the other class positive leaves F1 as it was.": (
            "F1 then becomes 2 TN/(2 TN + FP + FN), which differs if TN is not equal to TP."
        ),
        "Scores that ignore the example have an AUC near the prevalence.": (
            "Their AUC is near one half. It is their precision that is near the prevalence."
        ),
        "F1 can exceed the plain mean of precision and recall.": (
            "F1 is their harmonic mean, which is never above the plain (arithmetic) mean."
        ),
    }
    return Problem(
        "You judge a classifier that predicts probabilities, on examples of two classes.",
        SelectAll(dice, "Which statements are true in general?", true, false),
    )

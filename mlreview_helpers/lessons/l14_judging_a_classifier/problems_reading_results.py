"""Paper problems on reading a confusion matrix of several classes, and drawn ROC curves."""

import itertools

import numpy as np

from mlreview_helpers._problems.writing import decimal, frac, listed
from mlreview_helpers.practice import (
    Dice,
    Match,
    Named,
    Number,
    Problem,
    Sketch,
    Vector,
    kind,
    num,
    require,
    table,
)


@kind("A confusion matrix with three classes", section="More measures", minutes=4)
def measures_for_three_classes(dice: Dice) -> Problem:
    names = dice.pick(("oak", "ash", "elm"), ("bus", "car", "van"), ("tin", "zinc", "iron"))
    sizes = np.array(dice.sample([20, dice.pick(25, 40), dice.pick(50, 100)]))
    counts = dice.whole(0, 8, 3, 3)  # A row for each true class.
    np.fill_diagonal(counts, 0)
    right = sizes - counts.sum(axis=1)
    np.fill_diagonal(counts, right)
    predicted, c = counts.sum(axis=0), dice.whole(0, 2)
    accuracy, recalls, precisions = right.sum() / sizes.sum(), right / sizes, right / predicted
    rows, columns, shown = dice.pick(
        ("actually", "predicted", counts), ("predicted", "actually", counts.T)
    )
    return Problem(
        "This is the confusion matrix of a classifier on a test set."
        + table(
            ["", *(f"{columns} {name}" for name in names)],
            *([f"{rows} {name}", *row] for name, row in zip(names, shown, strict=True)),
        ),
        Number(
            "What is the accuracy?",
            accuracy,
            {
                "That is the error rate. The diagonal holds the right predictions.": 1 - accuracy,
                "That is the mean of the recalls, but the classes differ in size.": recalls.mean(),
            },
            "The diagonal counts the examples whose predicted class is their true class. Divide "
            rf"its sum by all the examples: $\frac{{{' + '.join(map(str, right))}}}"
            f"{{{sizes.sum()}}} = {num(accuracy)}$.",
            name="accuracy",
        ),
        Vector(
            f"Give the precision and then the recall of the class “{names[c]}”.",
            pair := [precisions[c], recalls[c]],
            {"These are exchanged. Precision divides by the number of predictions.": pair[::-1]},
            f"Treat “{names[c]}” as positive, and both other classes as negative. Precision "
            "divides the true positives by all predictions of this class, and recall divides "
            "them by all its true examples: "
            rf"$({frac(right[c], predicted[c])},\ {frac(right[c], sizes[c])}) = "
            f"({decimal(pair[0])}, {decimal(pair[1])})$.",
            entries=["precision", "recall"],
        ),
        Number(
            "What is the macro-averaged recall?",
            recalls.mean(),
            {"That is the micro average, in which a large class counts more.": accuracy},
            "The macro average gives every class the same weight. Divide each diagonal entry by "
            f"the true size of its class. The recalls are ${listed(recalls)}$. Their mean is "
            f"${num(recalls.mean())}$.",
        ),
    )


@kind("Match ROC curves to their areas", section="The area under the curve", minutes=3)
def match_roc_areas(dice: Dice) -> Problem:
    items, areas = {}, []
    for _ in range(3):
        # In fifths, so that the corners can be read from the picture.
        x, y = (np.array([0, *sorted(dice.wholes(0, 5, 2)), 5]) / 5 for _ in "xy")
        strips = np.diff(x) * (y[:-1] + y[1:]) / 2
        areas.append(area := strips.sum())
        corners = " to ".join(f"({u:g}, {v:g})" for u, v in dict.fromkeys(zip(x, y, strict=True)))
        terms = [f"{strip:.2f}" for strip in strips if strip]
        total = " + ".join(terms) + (f" = {area:.2f}" if len(terms) > 1 else "")
        axes = ("false positive rate", 0, 1), ("recall", 0, 1)
        items[f"AUC ${num(area)}$"] = (
            Sketch(f"Straight segments go from {corners}.", *axes, [(x, y)], [(x, y)]),
            Named(
                f"The curve with this area goes from {corners}. The area under a segment is its "
                f"width times its mean height. The total is {total}.",
                "chose the wrong ROC curve for an area",
            ),
        )
        require(0.3 < area < 0.99)
    require(all(abs(a - b) > 0.11 for a, b in itertools.combinations(areas, 2)))
    return Problem(
        "These are the ROC curves of three classifiers. Both coordinates of every corner are "
        "multiples of 0.2.",
        Match(dice, "Match each area under the curve (AUC) to its curve.", items),
    )

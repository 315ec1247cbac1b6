"""A paper problem on the measures of a classifier whose results are given in words."""

from mlreview_helpers._problems.parts.quantities import PROBABILITY
from mlreview_helpers._problems.writing import decimal
from mlreview_helpers.practice import Dice, Number, Problem, kind


@kind("Measures from a report in words", section="More measures", minutes=3)
def measures_from_a_report(dice: Dice) -> Problem:
    tp, tn = 5 * dice.whole(6, 16), 10 * dice.whole(8, 16)
    fn, fp = dice.sample([5 * dice.whole(1, 3), 5 * dice.whole(6, 10)])
    specificity, recall, negative_value = tn / (tn + fp), tp / (tp + fn), tn / (tn + fn)
    balanced = (recall + specificity) / 2
    return Problem(
        f"A scanner rejects {tp + fp} welds and accepts {tn + fn}. A later check shows that {tp} "
        f"of the rejected welds are cracked, and that {tn} of the accepted welds are not cracked. "
        "The positive class is “cracked”, so a rejection is a positive prediction.",
        Number(
            "What is the specificity?",
            specificity,
            {
                "You divided by the accepted welds. Specificity divides by the welds that are "
                "not cracked.": negative_value,
                "That is the false positive rate. Subtract it from 1.": 1 - specificity,
            },
            f"First complete the confusion matrix. TP is {tp} and TN is {tn}. The other {fp} "
            f"rejected welds are FP, and the other {fn} accepted welds are FN. Specificity is the "
            r"fraction of actual negatives that are predicted negative: $\frac{TN}{TN + FP} = "
            rf"\frac{{{tn}}}{{{tn + fp}}} = {decimal(specificity)}$.",
            name="specificity, TNR",
        ),
        Number(
            "What is the sensitivity?",
            recall,
            {
                "That is the precision. Sensitivity divides by the welds that are cracked.": (
                    tp / (tp + fp)
                ),
                "That is the false negative rate. Subtract it from 1.": 1 - recall,
            },
            "Sensitivity, or recall, is the fraction of actual positives that are predicted "
            rf"positive: $\frac{{TP}}{{TP + FN}} = \frac{{{tp}}}{{{tp + fn}}} = "
            f"{decimal(recall)}$.",
            name="sensitivity, recall, TPR",
        ),
        Number(
            "What is the balanced accuracy?",
            balanced,
            {"That is the sum of the two rates. Take their mean.": 2 * balanced},
            "It is the mean of specificity and sensitivity, so both classes count equally: "
            rf"$\frac{{{decimal(specificity)} + {decimal(recall)}}}{{2}} = {decimal(balanced)}$.",
            name="balanced accuracy",
            within=PROBABILITY,
            carry=lambda specificity, recall: (specificity + recall) / 2,
        ),
    )

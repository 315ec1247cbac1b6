"""Derivations on the measures of a classifier, and on decisions with unequal costs."""

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind


@kind("Measures from the prevalence", section="When positives are rare", minutes=5)
def derive_measures_from_rates(dice: Dice) -> Problem:
    second_rate, letter, fpr, tnr = dice.pick(
        ("false positive rate", "f", "f", "(1 - f)"), ("specificity", "s", "(1 - s)", "s")
    )
    symbols = {"q": "probability", "r": "probability", letter: "probability"}
    flagged = f"q r + (1 - q) {fpr}"
    return Problem(
        f"A classifier has the recall $r$ and the {second_rate} ${letter}$. A fraction $q$ of the "
        "examples is positive.",
        Derivation(
            "Write its accuracy.",
            f"q r + (1 - q) {tnr}",
            {
                "That is the balanced accuracy. Weight each class by its frequency.": (
                    f"(r + {tnr})/2"
                ),
                "That is the fraction of positive predictions, which includes mistakes.": flagged,
            },
            "As fractions of all examples, the true positives are $q r$, and the true negatives "
            f"are $(1 - q) {tnr}$. The accuracy is their sum.",
            symbols=symbols,
            name="accuracy",
        ),
        Derivation(
            "Write its precision.",
            f"q r/({flagged})",
            {
                "That holds only if the classes are equally frequent.": f"r/(r + {fpr})",
                "The denominator needs the false positives, and not the true negatives.": (
                    f"q r/(q r + (1 - q) {tnr})"
                ),
            },
            "Precision is $TP/(TP + FP)$. As fractions of all examples, $TP$ is $q r$ and $FP$ is "
            rf"$(1 - q) {fpr}$. Substituting gives $\frac{{q r}}{{{flagged}}}$, "
            r"which is Bayes' rule.",
            symbols=symbols,
            name="precision",
        ),
        Derivation(
            "Find the $q$ at which exactly half of the positive predictions are right.",
            f"{fpr}/(r + {fpr})",
            {"That is the fraction of negatives, 1 − q.": f"r/(r + {fpr})"},
            f"There must be as many true positives as false positives: $q r = (1 - q) {fpr}$. "
            f"Collecting the terms in $q$ gives $q (r + {fpr}) = {fpr}$. Divide by the bracket. If "
            "positives are rarer than this, most positive predictions are wrong.",
            symbols=symbols,
            solve_for="q",
        ),
    )


@kind("The threshold from the costs", section="Choosing the threshold", minutes=5)
def derive_threshold_from_costs(dice: Dice) -> Problem:
    symbols = {"a": "from 2 to 4", "m": "from 2 to 9"}
    if dice.pick(True, False):
        correct = (
            "A true positive costs $c$, which is less than $m$. A true negative costs nothing."
        )
        symbols["c"] = "from 0.2 to 1.5"
        flagging, saving = "(1 - p) a + p c", "m - c"
    else:
        correct, flagging, saving = "Correct predictions cost nothing.", "(1 - p) a", "m"
    odds = "a/m" if saving == "m" else f"a/({saving})"
    with_p = symbols | {"p": "probability"}
    return Problem(
        "An example is positive with the probability $p$. A false positive costs $a > 0$, and a "
        f"false negative costs $m > 0$. {correct}",
        Derivation(
            "Write the expected cost of predicting positive.",
            flagging,
            {
                "That is the expected cost of predicting negative.": "p m",
                "A false positive needs a negative example, whose probability is 1 − p.": "p a",
            },
            "This prediction is a false positive with probability $1 - p$, "
            "and a true positive with "
            f"probability $p$. Weighting the cost of each by its probability gives ${flagging}$.",
            symbols=with_p,
        ),
        Derivation(
            "Find the threshold: the $p$ at which both predictions have the same expected cost.",
            f"a/(a + {saving})",
            {
                "A higher cost of a false negative must lower the threshold.": (
                    f"({saving})/(a + {saving})"
                ),
                "That is the threshold for the odds. Solve for p itself.": odds,
            },
            "Predicting negative has the expected cost $p m$. At the threshold the two are equal: "
            f"${flagging} = p m$. Collecting the terms in $p$ gives $a = p (a + {saving})$. Divide "
            "by the bracket.",
            symbols=with_p,
            solve_for="p",
        ),
        Derivation(
            "A logistic regression gives $p = 1/(1 + e^{-z})$. Find the $z$ at that threshold.",
            f"log({odds})",
            {
                "A higher cost of a false negative must lower the threshold.": f"log(({saving})/a)",
                "That is log p. The logit z is the logarithm of the odds p/(1 − p).": (
                    f"log(a/(a + {saving}))"
                ),
            },
            r"The inverse of the sigmoid is $z = \log \frac{p}{1 - p}$. At the threshold, the odds "
            rf"are $\frac{{a}}{{{saving}}}$, so $z = \log \frac{{a}}{{{saving}}}$. The costs shift "
            "the decision boundary, but do not rotate it.",
            symbols=symbols | {"z": "real"},
            solve_for="z",
        ),
    )


@kind("The best prediction with class weights", section="Training with class imbalance", minutes=6)
def derive_class_weighted_prediction(dice: Dice) -> Problem:
    name, if_positive, if_negative, slope, equation = dice.pick(
        ("log loss", "(-log(p))", "(-log(1 - p))", "-k q/p + (1 - q)/(1 - p)", "$p (1 - p)$"),
        ("squared error", "(1 - p)^2", "p^2", "-2 k q (1 - p) + 2 (1 - q) p", "$1/2$"),
    )
    expected = f"k q {if_positive} + (1 - q) {if_negative}"
    symbols = {"q": "probability", "k": "from 2 to 9", "p": "probability"}
    return Problem(
        "A label is 1 with the probability $q$, and 0 otherwise. A model predicts the probability "
        f"$p$ for the label 1, and is trained with the {name}. The loss is multiplied by the class "
        "weight $k$ if the label is 1.",
        Derivation(
            "Write the expected weighted loss $R$.",
            expected,
            {
                "The weight k applies only if the label is 1.": (
                    f"k q {if_positive} + k (1 - q) {if_negative}"
                ),
                "The losses of the two labels are exchanged.": (
                    f"k q {if_negative} + (1 - q) {if_positive}"
                ),
            },
            "Multiply the weighted loss of each label by the probability of that label, and add. "
            f"The label 1 has the probability $q$ and the weight $k$. So $R = {tex(expected)}$.",
            symbols=symbols,
            name="R",
        ),
        Derivation(
            "Find the $p$ that minimises $R$.",
            "k q/(k q + 1 - q)",
            {
                "That is the best prediction only for k = 1.": "q",
                "That can be above 1. The weight multiplies the odds, and not the probability.": (
                    "k q"
                ),
            },
            f"The derivative of $R$ with respect to $p$ is ${slope}$. Set it to 0, and multiply by "
            f"{equation}. This gives $(1 - q) p = k q (1 - p)$, so "
            r"$p = \frac{k q}{k q + 1 - q}$. The loss is convex in $p$, so this is its minimum. "
            "For $k = 1$ it is the true probability $q$. Otherwise its odds are $k$ times the true "
            "odds.",
            symbols=symbols,
            solve_for="p",
        ),
    )


@kind("The F1 score, in symbols", section="One number for both", minutes=4)
def derive_f1_in_counts(dice: Dice) -> Problem:
    rule, recall = dice.pick(
        ("always predicts positive", "1"),
        ("predicts positive with the probability $r$, independently of the label", "r"),
    )
    f1 = "2 q/(q + 1)" if recall == "1" else "2 q r/(q + r)"
    return Problem(
        "The F1 score is the harmonic mean of precision and recall.",
        Derivation(
            "Write it in terms of the counts $TP$, $FP$ and $FN$.",
            "2 TP/(2 TP + FP + FN)",
            {
                "That is the arithmetic mean.": "(TP/(TP + FP) + TP/(TP + FN))/2",
                "TP is in both reciprocals, so it has the factor 2.": "TP/(TP + FP + FN)",
            },
            "The reciprocals of precision and recall are $(TP + FP)/TP$ and $(TP + FN)/TP$. Their "
            r"mean is $(2 \ TP + FP + FN)/(2 \ TP)$. The harmonic mean is the reciprocal of this.",
            symbols={"TP": "count", "FP": "count", "FN": "count"},
            name="F1",
        ),
        Derivation(
            f"In a very large test set, a fraction $q$ is positive. A baseline {rule}. Write its "
            "F1 score.",
            f1,
            {
                "That is the arithmetic mean.": f"(q + {recall})/2",
                "That is its precision. Combine it with its recall.": "q",
            },
            f"The baseline predicts positive for the fraction ${recall}$ of each class, so its "
            f"recall is ${recall}$. These examples have the same class proportions as all "
            "examples, so its precision is $q$. F1 is twice the product of precision and recall, "
            f"divided by their sum, which is ${f1}$.",
            symbols={"q": "probability"} | ({} if recall == "1" else {"r": "probability"}),
            name="F1",
        ),
    )

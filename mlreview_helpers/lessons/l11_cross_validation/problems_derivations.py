"""Derivations on held-out errors and cross-validation."""

from mlreview_helpers.practice import Derivation, Dice, Named, Problem, kind


@kind("Derive a leave-one-out residual", section="Leave-one-out from a single fit", minutes=5)
def derive_leave_one_out_residual(dice: Dice) -> Problem:
    return dice.pick(_residual_of_the_mean, _residual_of_a_slope)()


def _residual_of_the_mean() -> Problem:
    symbols = {"y": "N", "m": "= 1/N sum_j y_j"}
    return Problem(
        r"A model predicts the mean of its training targets. The mean of all $N$ targets is $m$.",
        Derivation(
            "Find the prediction of the model that is fitted without example $n$. Use $m$ instead "
            "of a sum.",
            "(Nm - y_n)/(N - 1)",
            {
                "Only N − 1 targets are left, so divide by N − 1.": "(Nm - y_n)/N",
                "The sum of all the targets is Nm, and not m.": "(m - y_n)/(N - 1)",
            },
            "All the targets add up to $Nm$. Remove $y_n$, and divide by the number that are left: "
            r"$\frac{Nm - y_n}{N - 1}$.",
            symbols=symbols,
            without="sum",
        ),
        Derivation(
            "Find the leave-one-out mean squared error.",
            "N/(N - 1)^2 sum_n (y_n - m)^2",
            {
                "That is the training error. Each residual grows when its example is left out.": (
                    "1/N sum_n (y_n - m)^2"
                ),
                "Each residual grows by the factor N/(N − 1). Square that factor too.": (
                    "1/(N - 1) sum_n (y_n - m)^2"
                ),
            },
            r"The held-out residual is $y_n - \frac{Nm - y_n}{N - 1} = \frac{N}{N - 1} (y_n - m)$. "
            r"Square it, and average over the $N$ examples: $\frac{N}{(N - 1)^2} \sum_n "
            r"(y_n - m)^2$.",
            symbols=symbols,
        ),
    )


def _residual_of_a_slope() -> Problem:
    symbols = {"x": "N", "y": "N", "S": "= sum_j x_j^2", "w": "= (sum_j x_j y_j)/S"}
    return Problem(
        r"You fit $\hat y = wx$ by least squares. On all $N$ examples this gives "
        r"$w = \frac{1}{S} \sum_j x_j y_j$, where $S = \sum_j x_j^2$. At least two inputs are "
        "not 0.",
        Derivation(
            "Find the weight that is fitted without example $n$. Use $S$ and $w$ instead of sums.",
            "(Sw - x_n y_n)/(S - x_n^2)",
            {
                "Remove the example from the denominator too.": "(Sw - x_n y_n)/S",
                "The sum in the numerator is Sw, and not w.": "(w - x_n y_n)/(S - x_n^2)",
            },
            "The two sums over all the examples are $Sw$ and $S$. Remove the term of example $n$ "
            r"from each: $\frac{Sw - x_n y_n}{S - x_n^2}$.",
            symbols=symbols,
            without="sum",
        ),
        Derivation(
            "The held-out residual of example $n$ is its training residual $y_n - w x_n$ times a "
            "factor. Find that factor.",
            "S/(S - x_n^2)",
            {
                Named(
                    "That is the inverse. A residual grows when its example is left out.",
                    "gave the inverse of the factor",
                ): "1 - x_n^2/S",
                "That holds for a model that predicts the mean. Here it depends on the input.": (
                    "N/(N - 1)"
                ),
            },
            r"The held-out residual is $y_n - x_n \frac{Sw - x_n y_n}{S - x_n^2}$. With a common "
            r"denominator the terms $x_n^2 y_n$ cancel, which leaves $\frac{S}{S - x_n^2} "
            r"(y_n - w x_n)$. The factor is $1/(1 - H_{nn})$, with the leverage "
            "$H_{nn} = x_n^2/S$.",
            symbols=symbols,
        ),
    )


@kind(
    "Derive the accuracy of a held-out error",
    section="How accurate is a held-out error?",
    minutes=4,
)
def derive_held_out_accuracy(dice: Dice) -> Problem:
    symbols = {"R": "probability", "N": "from 5 to 20", "M": "from 2 to 9"}
    symbols |= {"ε": "from 0.1 to 0.5", "δ": "probability"}
    unknown, shown, answer, slips, last_step = dice.pick(
        (
            "N",
            "N",
            "log(2M/δ)/(2ε^2)",
            {
                "That is for a single classifier.": "log(2/δ)/(2ε^2)",
                "Keep the factor 2 in front of M.": "log(M/δ)/(2ε^2)",
                "Check the sign when you take the logarithm.": "log(δ/(2M))/(2ε^2)",
            },
            r"N = \frac{\ln(2M/\delta)}{2 \varepsilon^2}",
        ),
        (
            "ε",
            r"\varepsilon",
            "sqrt(log(2M/δ)/(2N))",
            {
                "That is for a single classifier.": "sqrt(log(2/δ)/(2N))",
                "Keep the factor 2 in front of M.": "sqrt(log(M/δ)/(2N))",
                "That is ε². Take the square root.": "log(2M/δ)/(2N)",
            },
            r"\varepsilon = \sqrt{\frac{\ln(2M/\delta)}{2N}}",
        ),
    )
    return Problem(
        "You measure the error rates of $M$ fixed classifiers on the same $N$ independent held-out "
        "examples. By Hoeffding's inequality, the probability that one given error rate is wrong "
        r"by $\varepsilon$ or more is at most $2 e^{-2 N \varepsilon^2}$.",
        Derivation(
            "One classifier has the true error rate $R$. Find the variance of its measured error "
            "rate.",
            "R(1 - R)/N",
            {
                "That is the variance of the loss on one example.": "R(1 - R)",
                "That is the variance of the number of errors, and not of the rate.": "NR(1 - R)",
                "That is the standard deviation.": "sqrt(R(1 - R)/N)",
            },
            "Each 0–1 loss is 1 with probability $R$, so its variance is $R - R^2$. The mean of "
            r"$N$ independent losses has $1/N$ times that variance: $\frac{R(1 - R)}{N}$.",
            symbols={name: symbols[name] for name in "RN"},
        ),
        Derivation(
            "Use the union bound to find an upper limit for the probability that at least one of "
            r"the $M$ error rates is wrong by $\varepsilon$ or more. Give only the limit.",
            "2M exp(-2Nε^2)",
            {
                "That is the bound for a single classifier.": "2 exp(-2Nε^2)",
                "Add the probabilities. A product would be for all of them being wrong.": (
                    "(2 exp(-2Nε^2))^M"
                ),
            },
            "The probability of at least one event is at most the sum of their probabilities, even "
            r"if they are dependent. There are $M$ events, so the bound is "
            r"$2M e^{-2 N \varepsilon^2}$.",
            symbols={name: symbols[name] for name in "NMε"},
        ),
        Derivation(
            rf"Set that bound equal to $\delta$, and solve for ${shown}$.",
            answer,
            slips,
            r"Divide by $2M$ and take the logarithm: $-2 N \varepsilon^2 = \ln(\delta/(2M))$. So "
            f"${last_step}$. The number of classifiers appears only inside the logarithm.",
            symbols={name: symbols[name] for name in "NMεδ"},
            solve_for=unknown,
        ),
    )


@kind("Derive the bias of cross-validation", section="How many folds?", minutes=4)
def derive_cross_validation_bias(dice: Dice) -> Problem:
    symbols = {"N": "size", "σ": "positive"}
    if dice.pick(True, True, False):
        symbols["K"] = "size"
        method, size, shown_size = "$K$ folds of equal size", "(N(K - 1)/K)", r"N(K - 1)/K"
        bias, shown_bias = "σ^2/(N(K - 1))", r"\frac{\sigma^2}{N(K - 1)}"
        one_fold = "σ^2 + σ^2 K/N"
    else:
        method, size, shown_size = "leave-one-out", "(N - 1)", "N - 1"
        bias, shown_bias = "σ^2/(N(N - 1))", r"\frac{\sigma^2}{N(N - 1)}"
        one_fold = "2σ^2"
    return Problem(
        r"You have $N$ independent targets, each with the same mean and the variance $\sigma^2$. A "
        "model predicts the mean of its training targets. You cross-validate it with the squared "
        f"loss, using {method}.",
        Derivation(
            "Find the expected squared error on a new target of the final model, which is fitted "
            "to all the targets.",
            "σ^2 + σ^2/N",
            {
                "The new target has its own noise.": "σ^2/N",
                "The prediction also varies with the training set.": "σ^2",
            },
            r"The sample mean has no bias, and the variance $\sigma^2/N$. The new target adds the "
            r"noise $\sigma^2$, so the error is $\sigma^2 + \sigma^2/N$.",
            symbols=symbols,
        ),
        Derivation(
            "Find the expected cross-validation error.",
            f"σ^2 + σ^2/{size}",
            {
                "Each round trains on fewer than N targets.": "σ^2 + σ^2/N",
                "Each round trains on all the other folds, and not on one fold.": one_fold,
            },
            f"Each round trains on ${shown_size}$ targets, and its held-out targets are "
            "independent of them. So the same formula holds with this training size, for every "
            rf"fold and for their mean: $\sigma^2 + \frac{{\sigma^2}}{{{shown_size}}}$.",
            symbols=symbols,
        ),
        Derivation(
            "Find the bias of cross-validation: its expected error minus that of the final model.",
            bias,
            {
                "The rounds train on fewer targets than the final model, so there is a bias.": "0",
                "Check the sign. Fewer training targets give a larger error.": f"-{bias}",
            },
            rf"The noise terms cancel, which leaves $\frac{{\sigma^2}}{{{shown_size}}} - "
            rf"\frac{{\sigma^2}}{{N}} = {shown_bias}$. This is positive, so cross-validation is "
            "pessimistic. More folds give a smaller bias.",
            symbols=symbols,
        ),
    )

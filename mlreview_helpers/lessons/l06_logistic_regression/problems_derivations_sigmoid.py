"""Derivations in one variable: the sigmoid itself, and a model with one parameter."""

from mlreview_helpers.practice import Derivation, Dice, Problem, kind


@kind("The sigmoid: derivative and inverse", section="From odds to the sigmoid", minutes=4)
def derive_sigmoid_properties(dice: Dice) -> Problem:
    z, front, inverse, inverse_latex, own = dice.pick(
        ("z", "", "log(p/(1 - p))", r"\log \frac{p}{1 - p}", {}),
        (
            "w x + b",
            "w ",
            "(log(p/(1 - p)) - b)/w",
            r"(\log \frac{p}{1 - p} - b) / w",
            {"w": "from 0.3 to 0.8", "b": "real"},
        ),
    )
    x, naming = ("x", f"Write $z = {z}$. ") if own else ("z", "")
    symbols = {x: "real", **own, "p": f"= σ({z})"}
    is_class_1 = dice.pick(True, False)
    of_one, of_zero = f"{front}(1 - p)", f"-{front}p"
    allowed = "$p$ and $w$" if own else "$p$"
    exponent = f"-({z})" if own else "-z"
    inner = " By the chain rule, multiply by $w$, the derivative of $z$." if own else ""
    return Problem(
        rf"Let $p = 1 / (1 + e^{{{exponent}}})$, where all the symbols are numbers.",
        Derivation(
            f"Find the derivative of $p$ with respect to ${x}$, in terms of {allowed} only.",
            f"{front}p (1 - p)",
            {
                "The sigmoid is increasing in its argument. Check the sign.": f"{front}p (p - 1)",
                "The exponential from the inner derivative is missing.": f"{front}p^2",
                "By the chain rule, also multiply by the derivative of wx + b.": (
                    "p (1 - p)" if own else None
                ),
            },
            f"{naming}The derivative of $(1 + e^{{-z}})^{{-1}}$ with respect to $z$ is "
            r"$\frac{e^{-z}}{(1 + e^{-z})^2}$. This is the product of $\frac{1}{1 + e^{-z}} = p$ "
            rf"and $\frac{{e^{{-z}}}}{{1 + e^{{-z}}}} = 1 - p$.{inner} The result is "
            f"${front}p (1 - p)$.",
            symbols=symbols,
            name=f"dp/d{x}",
            in_terms_of="p w" if own else "p",
        ),
        Derivation(
            rf"Find the derivative of $\log {'p' if is_class_1 else '(1 - p)'}$ with respect to "
            f"${x}$, also in terms of {allowed} only.",
            of_one if is_class_1 else of_zero,
            {
                "By the chain rule, also multiply by the derivative of p.": (
                    "1/p" if is_class_1 else "-1/(1 - p)"
                ),
                "That is the derivative for the probability of the other class.": (
                    of_zero if is_class_1 else of_one
                ),
            },
            r"The derivative of $\log u$ is the derivative of $u$ divided by $u$. "
            + (
                f"Dividing ${front}p (1 - p)$ by $p$ gives ${of_one if own else '1 - p'}$."
                if is_class_1
                else f"Dividing $-{front}p (1 - p)$ by $1 - p$ gives ${of_zero}$."
            ),
            symbols=symbols,
            in_terms_of="p w" if own else "p",
        ),
        Derivation(
            f"Solve the definition of $p$ for ${x}$.",
            inverse,
            {
                "The odds are p/(1 − p), and not (1 − p)/p.": (
                    inverse.replace("p/(1 - p)", "(1 - p)/p")
                ),
                "Take the logarithm of the odds.": inverse.replace("log", ""),
            },
            f"{naming}The definition gives $e^{{-z}} = 1/p - 1 = (1 - p)/p$. Taking "
            r"logarithms shows that $z$ is the log-odds, $\log \frac{p}{1 - p}$. So "
            f"${x} = {inverse_latex}$.",
            symbols={**symbols, "p": "probability"},
            solve_for=x,
        ),
    )


@kind("A model with only an intercept", section="The gradient", minutes=5)
def derive_logistic_intercept(dice: Dice) -> Problem:
    is_weighted = dice.pick(True, False)
    ones = "a N_1" if is_weighted else "N_1"
    symbols = {"b": "real", "N_1": "count", "N_0": "count"}
    if is_weighted:
        symbols["a"] = "from 2 to 5"
    cost = f"-{ones} log σ(b) - N_0 log(1 - σ(b))"
    weighting = ", with the loss of each example of class 1 multiplied by $a > 0$"
    return Problem(
        r"A logistic regression has no features, so it predicts $P(y = 1) = \sigma(b)$ for every "
        r"example, where $\sigma$ is the sigmoid. There are $N_1 > 0$ independent examples of "
        "class 1 and $N_0 > 0$ of class 0. The cost $J$ is the summed negative log-likelihood"
        f"{weighting if is_weighted else ''}.",
        Derivation(
            "Write $J$ as a function of $b$.",
            cost,
            {
                "That is the log-likelihood. The cost has the opposite sign.": f"-({cost})",
                "The examples of class 0 also have a loss.": f"-{ones} log σ(b)",
            },
            r"An example of class 1 has the loss $-\log \sigma(b)$, and an example of class 0 has "
            r"the loss $-\log(1 - \sigma(b))$. Summing over the examples gives "
            rf"$J = -{ones} \log \sigma(b) - N_0 \log(1 - \sigma(b))$.",
            symbols=symbols,
            name="J",
        ),
        Derivation(
            "Find the derivative of $J$ with respect to $b$.",
            f"({ones} + N_0) σ(b) - {ones}",
            {
                "By the chain rule, also multiply by the derivative of the sigmoid.": (
                    f"-{ones}/σ(b) + N_0/(1 - σ(b))"
                )
            },
            r"The derivative of one logistic loss with respect to its logit is $\sigma(b) - y$. "
            rf"So the derivative of $J$ is ${ones} (\sigma(b) - 1) + N_0 \sigma(b)$, which equals "
            rf"$({ones} + N_0) \sigma(b) - {ones}$.",
            symbols={**symbols, "J": f"hidden = {cost}"},
            name="dJ/db",
        ),
        Derivation(
            "Find the $b$ that minimises $J$.",
            f"log({ones}/N_0)",
            {
                "That is the best probability. The intercept is its log-odds.": (
                    f"{ones}/({ones} + N_0)"
                ),
                "Take the logarithm of the odds, and not of the probability.": (
                    f"log({ones}/({ones} + N_0))"
                ),
            },
            "$J$ is convex, so a zero of its derivative is the minimum. There "
            rf"$\sigma(b) = {ones} / ({ones} + N_0)$, so the odds are ${ones} / N_0$. The logit is "
            rf"the logarithm of the odds, so $b = \log({ones} / N_0)$.",
            symbols=symbols,
            solve_for="b",
        ),
    )

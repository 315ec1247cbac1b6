"""Derivations of the decision rules of generative classifiers, in symbols."""

from typing import NamedTuple

from mlreview_helpers.practice import Derivation, Dice, Problem, kind

_PRIORS = {"π_1": "probability", "π_0": "= 1 - π_1"}
_PRIOR_ODDS, _PRIOR_ODDS_LATEX = "log(π_1/π_0)", r"\log\frac{\pi_1}{\pi_0}"
_LOG_ODDS = r"\log\frac{P(1 \mid x)}{P(0 \mid x)}"
_BAYES_RULE = (
    rf"By Bayes' rule, the log-odds are ${_PRIOR_ODDS_LATEX} + \log p(x \mid 1) - "
    r"\log p(x \mid 0)$, because $p(x)$ cancels."
)
_NO_PRIOR = "The log of the prior odds is missing."
_SWAPPED = "The classes are swapped. Subtract the terms of class 0 from those of class 1."


class _Model(NamedTuple):
    """One feature adds weight · x + constant to the log-odds. Those two are typed formulas."""

    description: str
    symbols: dict[str, str]
    log_density: str
    weight: str
    constant: str
    weight_slip: tuple[str, str]
    weight_latex: str
    constant_latex: str


_NAIVE_MODELS = (
    _Model(
        "is binary. It is 1 with probability $p_d$ in class 1, and $q_d$ in class 0",
        {"p": "D, probability", "q": "D, probability"},
        r"x_d \log p_d + (1 - x_d) \log(1 - p_d)",
        "log(p_d/q_d) - log((1 - p_d)/(1 - q_d))",
        "log((1 - p_d)/(1 - q_d))",
        ("The terms with the factor 1 − x also contribute to the weight of x.", "log(p_d/q_d)"),
        r"\log\frac{p_d}{q_d} - \log\frac{1 - p_d}{1 - q_d}",
        r"\log\frac{1 - p_d}{1 - q_d}",
    ),
    _Model(
        r"is a Poisson count, with $p(x_d) = \lambda^{x_d} e^{-\lambda} / x_d!$. Its rate "
        r"$\lambda$ is $r_d$ in class 1, and $s_d$ in class 0",
        {"r": "D, positive", "s": "D, positive"},
        r"x_d \log r_d - r_d - \log x_d!",
        "log(r_d/s_d)",
        "(s_d - r_d)",
        ("The count multiplies the logarithm of the rate.", "r_d - s_d"),
        r"\log\frac{r_d}{s_d}",
        "(s_d - r_d)",
    ),
    _Model(
        "is Gaussian, with the variance $v_d$ in both classes. Its mean is $r_d$ in class 1, and "
        "$s_d$ in class 0",
        {"r": "D", "s": "D", "v": "D, positive"},
        r"-\frac{x_d^2}{2v_d} + \frac{r_d x_d}{v_d} - \frac{r_d^2}{2v_d} - \frac12 \log(2\pi v_d)",
        "(r_d - s_d)/v_d",
        "(s_d^2 - r_d^2)/(2v_d)",
        ("Expanding the square gives a factor 2, which cancels the 1/2.", "(r_d - s_d)/(2v_d)"),
        r"\frac{r_d - s_d}{v_d}",
        r"\frac{s_d^2 - r_d^2}{2v_d}",
    ),
)


@kind("The weights of naive Bayes", section="Naive Bayes is linear too", minutes=6)
def derive_naive_bayes_weights(dice: Dice) -> Problem:
    model = dice.pick(*_NAIVE_MODELS)
    message, slip = model.weight_slip
    return Problem(
        r"A naive Bayes model has two classes, with the priors $\pi_0$ and $\pi_1$, and $D$ "
        f"features. Feature $x_d$ {model.description}. The log-odds can be written as "
        rf"${_LOG_ODDS} = \sum_d w_d x_d + b$.",
        Derivation(
            "Find the weight $w_d$.",
            model.weight,
            {message: slip, _SWAPPED: f"-({model.weight})"},
            f"{_BAYES_RULE} By conditional independence, each log-likelihood is a sum over the "
            f"features. In class 1, feature $d$ contributes ${model.log_density}$. Subtract the "
            "same expression for class 0, and collect the terms in $x_d$. The difference is "
            rf"$x_d \left({model.weight_latex}\right) + {model.constant_latex}$. The weight is the "
            "coefficient of $x_d$.",
            symbols=model.symbols,
            name="w_d",
        ),
        Derivation(
            "Find the bias term $b$.",
            f"{_PRIOR_ODDS} + sum_d {model.constant}",
            {
                _NO_PRIOR: f"sum_d {model.constant}",
                "Each feature also adds a term that does not contain x.": _PRIOR_ODDS,
            },
            "The bias term is the value of the log-odds when every $x_d$ is 0. Feature $d$ then "
            f"contributes ${model.constant_latex}$. Add this over the features. The priors are "
            f"used only once, so add one term ${_PRIOR_ODDS_LATEX}$.",
            symbols=model.symbols | _PRIORS,
            name="b",
        ),
    )


_SINGLE_FEATURES = (
    _Model(
        r"Gaussian with mean $\mu_c$. Both classes have the variance $\sigma^2$",
        {"μ_0": "from -2 to 0", "μ_1": "from 0.5 to 2", "σ": "positive", "x": "real"},
        r"-\frac{x^2}{2\sigma^2} + \frac{\mu_c x}{\sigma^2} - \frac{\mu_c^2}{2\sigma^2} - "
        r"\frac12 \log(2\pi\sigma^2)",
        "(μ_1 - μ_0)/σ^2",
        "(μ_0^2 - μ_1^2)/(2σ^2)",
        ("Expanding the square gives a factor 2, which cancels the 1/2.", "(μ_1 - μ_0)/(2σ^2)"),
        r"\frac{\mu_1 - \mu_0}{\sigma^2}",
        r"\frac{\mu_0^2 - \mu_1^2}{2\sigma^2}",
    ),
    _Model(
        r"exponential, with $p(x \mid c) = \lambda_c e^{-\lambda_c x}$",
        {"λ_0": "from 2 to 4", "λ_1": "from 0.3 to 1.5", "x": "positive"},
        r"\log\lambda_c - \lambda_c x",
        "(λ_0 - λ_1)",
        "log(λ_1/λ_0)",
        ("The exponent of the density has a minus sign.", "(λ_1 - λ_0)"),
        r"\lambda_0 - \lambda_1",
        r"\log\frac{\lambda_1}{\lambda_0}",
    ),
    _Model(
        r"Poisson, with $p(x \mid c) = \lambda_c^x e^{-\lambda_c} / x!$",
        {"λ_0": "from 0.3 to 1.5", "λ_1": "from 2 to 4", "x": "count"},
        r"x \log\lambda_c - \lambda_c - \log x!",
        "log(λ_1/λ_0)",
        "(λ_0 - λ_1)",
        ("The count multiplies the logarithm of the rate.", "(λ_1 - λ_0)"),
        r"\log\frac{\lambda_1}{\lambda_0}",
        r"\lambda_0 - \lambda_1",
    ),
)


@kind("A decision boundary, in symbols", section="Two Gaussian classes", minutes=6)
def derive_boundary_of_one_feature(dice: Dice) -> Problem:
    model = dice.pick(*_SINGLE_FEATURES)
    symbols = model.symbols | _PRIORS
    message, slip = model.weight_slip
    offset = f"{model.constant} + {_PRIOR_ODDS}"
    return Problem(
        r"Two classes have the priors $\pi_0$ and $\pi_1$. In class $c$, the feature $x$ is "
        f"{model.description}. The two distributions are different.",
        Derivation(
            f"Find the log-odds $z = {_LOG_ODDS}$, and simplify until no exponential is left.",
            f"x ({model.weight}) + {offset}",
            {
                _NO_PRIOR: f"x ({model.weight}) + {model.constant}",
                message: f"x ({slip}) + {offset}",
                _SWAPPED: f"-(x ({model.weight}) + {offset})",
            },
            rf"{_BAYES_RULE} Here $\log p(x \mid c) = {model.log_density}$. Terms that are the "
            rf"same in both classes cancel, which leaves $z = x \left({model.weight_latex}\right) "
            f"+ {model.constant_latex} + {_PRIOR_ODDS_LATEX}$. This is linear in $x$, so the "
            "posterior is the sigmoid of a linear function, as in logistic regression.",
            symbols=symbols,
            name="z",
            without="exp",
        ),
        Derivation(
            "Both mistakes cost the same. Find the decision threshold: the real number $x$ at "
            "which your formula makes the two classes equally probable.",
            f"-({offset})/({model.weight})",
            {
                "That is the threshold for equal priors.": f"-({model.constant})/({model.weight})",
                "The prior odds are reversed. A more common class gets a larger region.": (
                    f"-({model.constant} - {_PRIOR_ODDS})/({model.weight})"
                ),
            },
            "The classes are equally probable where the log-odds are 0. They have the form "
            f"$z = wx + b$, with $w = {model.weight_latex}$ and $b = {model.constant_latex} + "
            f"{_PRIOR_ODDS_LATEX}$. So the threshold is $x = -b/w$.",
            symbols=symbols,
            solve_for="x",
        ),
    )


@kind("LDA in matrices", section="Gaussian classes with many features", minutes=6)
def derive_lda_weights(dice: Dice) -> Problem:
    covariance, spread, inverse, inverse_latex = dice.pick(
        (r"\Sigma", {"Σ": "D×D, positive definite"}, "Σ^-1", r"\Sigma^{-1}"),
        (r"\sigma^2 I", {"σ": "positive"}, "(1/σ^2)", r"\sigma^{-2}"),
    )
    symbols = {"μ_0": "D", "μ_1": "D"} | spread
    squares = f"1/2 μ_0^T {inverse} μ_0 - 1/2 μ_1^T {inverse} μ_1"
    return Problem(
        r"Two classes have the priors $\pi_0$ and $\pi_1$. In class $c$, the vector $x$ is "
        rf"Gaussian with mean $\mu_c$. Both classes have the covariance matrix ${covariance}$. The "
        rf"log-odds can be written as ${_LOG_ODDS} = w^\top x + b$.",
        Derivation(
            "Find the weight vector $w$.",
            f"{inverse} (μ_1 - μ_0)",
            {
                _SWAPPED: f"{inverse} (μ_0 - μ_1)",
                "The covariance cancels only from the quadratic term.": "μ_1 - μ_0",
                "The two cross terms are equal. They give a factor 2, which cancels the 1/2.": (
                    f"1/2 {inverse} (μ_1 - μ_0)"
                ),
            },
            rf"{_BAYES_RULE} The normalising factors are equal, so they cancel too. Expand each "
            rf"exponent: $-\frac12 (x - \mu_c)^\top {inverse_latex} (x - \mu_c) = -\frac12 x^\top "
            rf"{inverse_latex} x + \mu_c^\top {inverse_latex} x - \frac12 \mu_c^\top "
            rf"{inverse_latex} \mu_c$. The first term is the same in both classes. The second "
            rf"leaves $(\mu_1 - \mu_0)^\top {inverse_latex} x$, and this is $w^\top x$.",
            symbols=symbols,
            name="w",
        ),
        Derivation(
            "Find the bias term $b$. Do not use the name $w$ in the result.",
            f"{squares} + {_PRIOR_ODDS}",
            {
                _NO_PRIOR: squares,
                "The terms that are quadratic in the means do not cancel.": _PRIOR_ODDS,
                "The terms with the means have the wrong sign.": f"-({squares}) + {_PRIOR_ODDS}",
            },
            rf"Collect the terms without $x$. Class 1 gives $-\frac12 \mu_1^\top {inverse_latex} "
            rf"\mu_1$. Subtracting class 0 gives $+\frac12 \mu_0^\top {inverse_latex} \mu_0$. The "
            f"priors give ${_PRIOR_ODDS_LATEX}$.",
            symbols=symbols | _PRIORS | {"w": f"hidden = {inverse} (μ_1 - μ_0)"},
            name="b",
        ),
    )


@kind("A threshold from a loss matrix", section="When mistakes differ in cost", minutes=4)
def derive_threshold_from_losses(dice: Dice) -> Problem:
    symbols = {"q": "probability", "A": "positive", "M": "from 2 to 4"}
    if dice.pick(True, False):
        correct = "A true positive costs $T$, with $T < M$, and a true negative costs nothing."
        symbols["T"] = "from 0.2 to 1.5"
        risk, gap = "(1 - q) A + q T", "M - T"
    else:
        correct, risk, gap = "Correct predictions cost nothing.", "(1 - q) A", "M"
    return Problem(
        r"For one example, $q = P(y = 1 \mid x)$. A false positive costs $A$, and a false negative "
        f"costs $M$. {correct}",
        Derivation(
            "Find the expected cost of predicting 1.",
            risk,
            {
                "Predicting 1 is wrong when y = 0, which has probability 1 − q.": "q A",
                "That is the expected cost of predicting 0.": "q M",
            },
            "Multiply the cost of each outcome by its probability, and add. Predicting 1 gives a "
            "false positive with probability $1 - q$, and a true positive with probability $q$. "
            f"So the expected cost is ${risk}$.",
            symbols=symbols,
        ),
        Derivation(
            "Find the $q$ at which both predictions have the same expected cost.",
            f"A/(A + {gap})",
            {
                "The costs are swapped. A larger M must lower the threshold.": (
                    f"({gap})/(A + {gap})"
                ),
                "That is the threshold for the odds q/(1 − q).": f"A/({gap})",
                "The cost of a true positive is missing.": "A/(A + M)" if "T" in symbols else None,
            },
            f"Predicting 0 has the expected cost $qM$. Set the two equal: ${risk} = qM$. "
            f"Collecting the terms in $q$ gives $A = q (A + {gap})$. Above this $q$, predicting 1 "
            "is better.",
            symbols=symbols,
            solve_for="q",
        ),
    )

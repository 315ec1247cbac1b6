"""Derivations of the bias and the variance of least squares, ridge and nearest neighbours."""

from functools import partial

from mlreview_helpers.practice import Derivation, Dice, Problem, kind

_NOISE = r"independent, with mean 0 and variance $\sigma^2$"
_NOISE_VECTOR = "N, random, mean 0, variance σ^2"


@kind(
    "Derive the bias and variance of one weight",
    section="Least squares and ridge regression",
    minutes=6,
)
def derive_one_weight_terms(dice: Dice) -> Problem:
    is_mean = dice.pick(False, True)
    penalty, shown = ("Nλ", r"N \lambda") if is_mean else ("λ", r"\lambda")
    symbols = {"x": "N", "S": "= sum_n x_n^2", "w": "from 1 to 3", "σ": "positive", "λ": "positive"}
    random = {
        "ε": _NOISE_VECTOR,
        "y": "= wx + ε",
        "ŵ": f"= (sum_n x_n y_n)/(S + {penalty})",
    }
    part = partial(Derivation, symbols=symbols | random, in_terms_of="x S w σ λ", without="E, Var")
    bias, variance = f"-{penalty} w/(S + {penalty})", f"σ^2 S/(S + {penalty})^2"
    return Problem(
        r"The targets are $y_n = w x_n + \varepsilon_n$ for $n = 1, \dots, N$, with $w \ne 0$. The "
        rf"inputs are fixed, and the noise terms are {_NOISE}. Ridge regression "
        rf"{'with the mean loss ' if is_mean else ''}gives "
        rf"$\hat w = \frac{{\sum_n x_n y_n}}{{S + {shown}}}$, where $S = \sum_n x_n^2$. Write each "
        "answer without an expectation.",
        part(
            r"Find the bias $\mathbb{E}[\hat w] - w$.",
            bias,
            {
                "That is the expectation of the weight. Subtract w.": f"Sw/(S + {penalty})",
                "Only least squares, with λ = 0, is unbiased.": "0",
                "Check the sign: the penalty pulls the weight towards 0.": bias.removeprefix("-"),
            },
            r"Substitute the targets: the numerator is $wS + \sum_n x_n \varepsilon_n$. The noise "
            rf"has mean 0, so $\mathbb{{E}}[\hat w] = \frac{{wS}}{{S + {shown}}}$. Subtracting $w$ "
            rf"gives $\frac{{-{shown} w}}{{S + {shown}}}$.",
        ),
        part(
            r"Find the variance $\mathrm{Var}[\hat w]$.",
            variance,
            {
                "The denominator is a constant factor, so square it.": f"σ^2 S/(S + {penalty})",
                "That is the variance of least squares, with λ = 0.": "σ^2/S",
                "The factor S in the numerator does not cancel when λ > 0.": f"σ^2/(S + {penalty})",
                "Each noise term is multiplied by its input, which multiplies its variance by the "
                "squared input.": f"Nσ^2/(S + {penalty})^2",
            },
            r"Only $\sum_n x_n \varepsilon_n$ is random. Its terms are independent, so its "
            r"variance is $\sum_n x_n^2 \sigma^2 = \sigma^2 S$. Divide by the squared denominator "
            rf"to get $\frac{{\sigma^2 S}}{{(S + {shown})^2}}$.",
        ),
        Derivation(
            r"Which $\lambda$ minimises the mean squared error of $\hat w$?",
            "σ^2/(N w^2)" if is_mean else "σ^2/w^2",
            {
                "That has no bias, but a small penalty gives a lower error.": "0",
                "More noise needs a larger penalty, and not a smaller one.": (
                    "w^2/(N σ^2)" if is_mean else "w^2/σ^2"
                ),
            },
            rf"Write $p = {shown}$. Bias² plus variance is $\frac{{p^2 w^2 + \sigma^2 S}}"
            r"{(S + p)^2}$. By the quotient rule, its derivative is "
            r"$\frac{2S (p w^2 - \sigma^2)}{(S + p)^3}$. This changes from negative to positive at "
            rf"${shown} = \sigma^2/w^2$. So some penalty is always better than none.",
            symbols=symbols,
            solve_for="λ",
        ),
    )


@kind(
    "Derive the mean and covariance of the weights",
    section="Least squares and ridge regression",
    minutes=6,
)
def derive_weight_covariance(dice: Dice) -> Problem:
    is_ridge = dice.pick(False, True)
    symbols = {"X": "N×D", "w": "D", "σ": "positive", "u": "D"}
    if is_ridge:
        symbols["λ"] = "positive"
        inverse, shown = "(X^T X + λI)^-1", r"(X^\top X + \lambda I)^{-1}"
        mean, covariance = f"{inverse} X^T X w", f"{inverse} X^T X {inverse}"
        mean_slip = {"The penalty does not cancel, so ridge regression is biased.": "w"}
        covariance_slip = {"With a penalty, the inverse does not cancel XᵀX.": f"σ^2 {inverse}"}
        ask = r"Find the mean weights $\mathbb{E}[\hat w]$."
        shown_covariance = rf"{shown} X^\top X {shown}"
        mean_step = rf"${shown} X^\top X w$. This is not $w$, so ridge regression is biased."
    else:
        inverse, shown = "(X^T X)^-1", r"(X^\top X)^{-1}"
        mean, covariance, shown_covariance = "u^T w", inverse, shown
        ask = r"Find the mean prediction $\mathbb{E}[u^\top \hat w]$ at a fixed input $u$."
        mean_slip = {"The noise has mean 0, but the term with Xw remains.": "0"}
        covariance_slip = {"More examples must lower the variance. Invert XᵀX.": "σ^2 X^T X"}
        mean_step = rf"${shown} X^\top X w = w$, so the mean prediction is $u^\top w$."
    random = {"ε": _NOISE_VECTOR, "y": "= Xw + ε", "ŵ": f"= {inverse} X^T y"}
    part = partial(
        Derivation, symbols=symbols | random, in_terms_of=" ".join(symbols), without="E, Var"
    )
    return Problem(
        r"The targets are $y = Xw + \varepsilon$. The matrix $X$ is fixed, with linearly "
        rf"independent columns, and the noise terms are {_NOISE}. You estimate the weights by "
        rf"$\hat w = {shown} X^\top y$. Write each answer with the fixed quantities only.",
        part(
            ask,
            mean,
            mean_slip,
            r"The matrix in front of $y$ is fixed, and $\mathbb{E}[y] = Xw$. By linearity, the "
            f"weights have the expectation {mean_step}",
        ),
        part(
            r"Find the covariance matrix $\mathrm{Cov}[\hat w]$.",
            f"σ^2 {covariance}",
            covariance_slip | {"The covariance of the noise is σ²I, and not I.": covariance},
            rf"Write $\hat w = By$, with $B = {shown} X^\top$. Then $\mathrm{{Cov}}[\hat w] = "
            r"B \, \mathrm{Cov}[y] \, B^\top = \sigma^2 B B^\top$. The inverse is symmetric, so "
            rf"this is $\sigma^2 {shown} X^\top X {shown}$."
            + ("" if is_ridge else rf" Two factors cancel, which leaves $\sigma^2 {shown}$."),
        ),
        part(
            r"Find the variance of the prediction $u^\top \hat w$ at a fixed input $u$.",
            f"σ^2 u^T {covariance} u",
            {
                "That includes the noise of a new target. Only the prediction was asked for.": (
                    f"σ^2 u^T {covariance} u + σ^2"
                ),
                "Use the covariance of the weights, and not that of the noise.": "σ^2 u^T u",
            },
            r"For a fixed vector $u$, the same rule gives $\mathrm{Var}[u^\top \hat w] = "
            rf"u^\top \mathrm{{Cov}}[\hat w] \, u = \sigma^2 u^\top {shown_covariance} u$.",
        ),
    )


@kind("Derive the error of nearest neighbours", section="Nearest neighbours", minutes=4)
def derive_neighbour_error(dice: Dice) -> Problem:
    is_weighted = dice.pick(False, False, True)
    symbols = {"f": "K", "t": "real", "σ": "positive"}
    if is_weighted:
        symbols["s"] = "K, simplex"
        rule = r"\sum_k s_k y_k$, with fixed weights $s_k$ that add up to 1"
        mean, shown_mean = "sum_k s_k f_k", r"\sum_k s_k f_k"
        variance, shown_variance = "σ^2 sum_k s_k^2", r"\sigma^2 \sum_k s_k^2"
        weight, slip = "s_k", {"That holds only for equal weights.": "σ^2/K"}
    else:
        rule = r"\frac{1}{K} \sum_k y_k$"
        mean, shown_mean = "1/K sum_k f_k", r"\frac{1}{K} \sum_k f_k"
        variance, shown_variance = "σ^2/K", r"\sigma^2/K"
        weight, slip = "1/K", {"Each of the K neighbours adds σ²/K².": "σ^2/K^2"}
    return Problem(
        r"The $K$ nearest neighbours of a test input are fixed. Their targets are $y_k = f_k + "
        r"\varepsilon_k$, where $f_k$ is the true value at neighbour $k$. The true value at the "
        rf"test input is $t$. All noise terms, including that of a new target, are {_NOISE}. You "
        rf"predict $\hat y = {rule}.",
        Derivation(
            r"Find the bias $\mathbb{E}[\hat y] - t$.",
            f"{mean} - t",
            {
                "That is the mean prediction. Subtract the true value.": mean,
                "The true values at the neighbours can differ from t.": "0",
            },
            r"The noise has mean 0, so $\mathbb{E}[y_k] = f_k$. By linearity, the bias is "
            f"${shown_mean} - t$.",
            symbols=symbols,
        ),
        Derivation(
            "Find the variance of the prediction.",
            variance,
            slip | {"Each target's weight must be squared: Var[cy] = c² Var[y].": "σ^2"},
            rf"Each target has the variance $\sigma^2$. Its factor ${weight}$ is squared, and the "
            f"variances of independent terms add. This gives ${shown_variance}$.",
            symbols=symbols,
        ),
        Derivation(
            "Find the expected squared error on a new target at the test input.",
            f"({mean} - t)^2 + {variance} + σ^2",
            {
                "The noise of the new target adds σ².": f"({mean} - t)^2 + {variance}",
                "The bias must be squared.": f"{mean} - t + {variance} + σ^2",
            },
            "The new target's noise is independent of the prediction, so the error is bias² + "
            rf"variance + noise: $\left( {shown_mean} - t \right)^2 + {shown_variance} + "
            r"\sigma^2$.",
            symbols=symbols,
        ),
    )


@kind("Derive the expected training error", section="What one weight costs", minutes=6)
def derive_expected_training_error(dice: Dice) -> Problem:
    is_mean = dice.pick(False, True)
    scale, shown = ("/N", r"\frac{1}{N} ") if is_mean else ("", "")
    symbols = {"X": "N×D", "w": "D", "σ": "positive", "ε": _NOISE_VECTOR, "y": "= Xw + ε"}
    symbols |= {"H": "= X (X^T X)^-1 X^T", "ŷ": "= Hy"}
    part = partial(Derivation, symbols=symbols, in_terms_of="σ", without="E, Var")
    divide = " Finally, divide by $N$." if is_mean else ""
    return Problem(
        r"The targets are $y = Xw + \varepsilon$, where the fixed $N \times D$ matrix $X$ has "
        rf"linearly independent columns, and the noise terms are {_NOISE}. Least squares gives the "
        r"fitted values $\hat y = Hy$, with $H = X (X^\top X)^{-1} X^\top$. You may use "
        r"$\mathbb{E}[\varepsilon^\top B \varepsilon] = \sigma^2 \, \mathrm{tr}(B)$ for a fixed "
        r"matrix $B$. Write each answer with $\sigma$, $N$ and $D$ only.",
        part(
            rf"Find $\mathbb{{E}}[{shown}\lVert \hat y - Xw \rVert^2]$, which measures the "
            "distance of the fit from the true values.",
            f"σ^2 D{scale}",
            {
                "H is not the identity matrix. Its trace is less than N.": f"σ^2 N{scale}",
                "The fit is right only on average. It still has a variance.": "0",
            },
            r"Since $HX = X$, we have $\hat y - Xw = H \varepsilon$. Since $H^\top H = H$, its "
            r"squared norm is $\varepsilon^\top H \varepsilon$. The trace of $H$ is "
            r"$\mathrm{tr}((X^\top X)^{-1} X^\top X) = D$, so the expectation is $\sigma^2 D$."
            + divide,
        ),
        part(
            rf"Find the expected training error $\mathbb{{E}}[{shown}\lVert y - \hat y \rVert^2]$.",
            f"σ^2 (N - D){scale}",
            {
                "That is for new targets. The fit depends on the noise of its own targets.": (
                    f"σ^2 (N + D){scale}"
                ),
                "That is the error of the true function. The fit has a lower one.": f"σ^2 N{scale}",
            },
            r"The residuals are $y - \hat y = (I - H) \varepsilon$, and $(I - H)^\top (I - H) = "
            r"I - H$. Its trace is $N - D$, so the expected squared norm is $\sigma^2 (N - D)$."
            + divide,
        ),
        part(
            rf"Find $\mathbb{{E}}[{shown}\lVert z - \hat y \rVert^2]$, where $z$ holds new targets "
            "at the same inputs, with new independent noise.",
            f"σ^2 (N + D){scale}",
            {
                "The variance of the fit adds to the noise.": f"σ^2 N{scale}",
                "The new targets have their own noise.": f"σ^2 D{scale}",
                "That is the training error. The new noise is independent of the fit.": (
                    f"σ^2 (N - D){scale}"
                ),
            },
            r"The new noise is independent of $\hat y$, so the cross term is 0. The $N$ new noise "
            r"terms add $\sigma^2 N$ to the fit's squared distance $\sigma^2 D$ from the true "
            r"values. The sum is $\sigma^2 (N + D)$." + divide,
        ),
    )

"""Derivations that start from a model of the noise: MLE, MAP, and the estimate's variance."""

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind

from .problems_derivations import DATA, INDEPENDENT, LAYOUT

_MODEL = r"Each of $N$ targets is $y_n = w^\top x_n + \varepsilon_n$, with independent noise terms."


@kind("From Gaussian noise to the estimates", section="Why squares?", minutes=7)
def derive_gaussian_regression_mle(dice: Dice) -> Problem:
    rss = "||y - Xw||^2"
    if dice.pick(True, False):
        noise, unknown, variance = "σ", "σ^2", "σ^2"
        logs, logs_latex = "N log σ", r"N \log \sigma"
        best, reciprocal = f"{rss} / N", f"N / {rss}"
        solving = (
            r"With the sum of squared residuals $S$, the derivative with respect to $\sigma$ is "
            r"$-S / \sigma^3 + N / \sigma$. Setting it to zero gives $\sigma^2 = S/N$."
        )
    else:
        noise, unknown, variance = "β", "β", "1/β"
        logs, logs_latex = "(-N/2) log β", r"- \frac{N}{2} \log \beta"
        best, reciprocal = f"N / {rss}", f"{rss} / N"
        solving = (
            r"With the sum of squared residuals $S$, the derivative with respect to $\beta$ is "
            r"$S/2 - N / (2\beta)$. Setting it to zero gives $\beta = N/S$."
        )
    squares = f"{rss} / (2σ^2)" if noise == "σ" else f"β/2 {rss}"
    answer = f"{squares} + N log σ" if noise == "σ" else f"{squares} - N/2 log β"
    symbols = DATA | {noise: "positive"}
    return Problem(
        f"{_MODEL} The noise is Gaussian, with mean 0 and variance ${tex(variance)}$. "
        f"{LAYOUT} {INDEPENDENT}",
        Derivation(
            "Write the negative log-likelihood of the targets. You may drop terms that contain "
            f"neither $w$ nor ${tex(noise)}$.",
            answer,
            {
                "That is the log-likelihood. Change its sign.": f"-({answer})",
                "The normalising constant depends on the variance, so keep its log.": squares,
                "Each of the N examples has its own normalising constant.": (
                    f"{squares} + ({logs})/N"
                ),
                "The exponent of a Gaussian has a 2 in its denominator.": (
                    f"{rss} / ({variance}) + {logs}"
                ),
            },
            r"With the variance $v$, one target has the density "
            r"$(2\pi v)^{-1/2} \exp(-(y_n - w^\top x_n)^2 / (2v))$. By independence the likelihood "
            "is the product of these, so its negative log is "
            r"$\frac{1}{2v} \sum_n (y_n - w^\top x_n)^2 + \frac{N}{2} \log(2\pi v)$. Substitute "
            f"$v = {tex(variance)}$. Without its constant, the last term is ${logs_latex}$.",
            symbols=symbols,
            up_to_constant=f"w {noise}",
        ),
        Derivation(
            "Find the maximum likelihood estimate of $w$.",
            "(X^T X)^-1 X^T y",
            {
                "The variance multiplies the whole gradient, so it cancels.": (
                    f"({variance}) (X^T X)^-1 X^T y"
                ),
                "That is a MAP estimate. This model has no prior.": (
                    f"(X^T X + ({variance}) I)^-1 X^T y"
                ),
            },
            r"The gradient with respect to $w$ is $X^\top (Xw - y)$ divided by the variance. "
            r"Setting it to zero gives $X^\top X w = X^\top y$, for every variance. "
            r"So $w = (X^\top X)^{-1} X^\top y$, which is least squares.",
            symbols=symbols,
            solve_for="w",
        ),
        Derivation(
            f"For a given $w$, find the maximum likelihood estimate of ${tex(unknown)}$.",
            best,
            {
                "That is the reciprocal of the answer.": reciprocal,
                "The MLE uses N. N − D belongs to the unbiased estimate of the variance.": (
                    best.replace("N", "(N - D)")
                ),
                "The MLE uses N, and not N − 1. It does not correct for bias.": (
                    best.replace("N", "(N - 1)")
                ),
            },
            f"{solving} So the estimated variance is the mean squared residual.",
            symbols=symbols,
            solve_for=unknown,
        ),
    )


@kind(
    "Noise with a different variance for each example", section="Weighted least squares", minutes=6
)
def derive_weighted_least_squares(dice: Dice) -> Problem:
    noise, variance, weight = dice.pick(("σ", "σ_n^2", "1/σ_n^2"), ("β", "1/β_n", "β_n"))
    in_matrices = DATA | {
        "C": "N×N, diagonal",
        "J": "hidden = 1/2 (Xw - y)^T C (Xw - y)",
    }
    return Problem(
        rf"{_MODEL} The noise $\varepsilon_n$ is Gaussian, with mean 0 and a known variance "
        f"${tex(variance)}$. {LAYOUT} {INDEPENDENT}",
        Derivation(
            "Write the negative log-likelihood $J$ as a sum. You may drop terms without $w$.",
            f"1/2 sum_n ({weight}) (y_n - w^T x_n)^2",
            {
                "Divide each squared residual by its variance. You multiplied by it.": (
                    f"1/2 sum_n ({variance}) (y_n - w^T x_n)^2"
                ),
                "The variances differ, so they cannot be dropped.": "1/2 sum_n (y_n - w^T x_n)^2",
                "The exponent of a Gaussian has a 2 in its denominator.": (
                    f"sum_n ({weight}) (y_n - w^T x_n)^2"
                ),
            },
            "The negative log of a Gaussian density is the squared residual divided by twice the "
            "variance, plus a term without $w$. By independence these terms add up. So each "
            rf"squared residual has the factor ${tex(weight)}$, and the sum has the factor $1/2$.",
            symbols=DATA | {noise: "N, positive"},
            name="J",
            up_to_constant="w",
        ),
        Derivation(
            "Let $C$ be the diagonal matrix with $C_{nn}$ equal to one over the variance of "
            r"example $n$. Find the gradient $\nabla J$ in terms of $X$, $y$, $w$ and $C$.",
            "X^T C (Xw - y)",
            {
                "The sign is reversed. Use prediction minus target.": "X^T C (y - Xw)",
                "C multiplies the targets too.": "X^T (C Xw - y)",
                "The 2 from the square cancels the ½.": "2 X^T C (Xw - y)",
            },
            r"By the chain rule, example $n$ contributes $C_{nn} (w^\top x_n - y_n) x_n$. "
            r"Multiplying $Xw - y$ by $C$ scales each error, and multiplying by $X^\top$ sums over "
            r"the examples. So $\nabla J = X^\top C (Xw - y)$.",
            symbols=in_matrices,
            name="∇J",
        ),
        Derivation(
            "Find the maximum likelihood estimate of $w$, in terms of $X$, $y$ and $C$.",
            "(X^T C X)^-1 X^T C y",
            {
                "C does not cancel, because its entries differ.": "(X^T X)^-1 X^T y",
                "C appears on both sides of the normal equations.": "(X^T C X)^-1 X^T y",
                "C also belongs inside the inverse.": "(X^T X)^-1 X^T C y",
                "C already holds one over each variance.": "(X^T C^-1 X)^-1 X^T C^-1 y",
            },
            r"Setting the gradient to zero gives $X^\top C X w = X^\top C y$. The matrix on the "
            "left has an inverse, because the columns are independent and the weights are "
            r"positive. So $w = (X^\top C X)^{-1} X^\top C y$.",
            symbols=in_matrices,
            solve_for="w",
        ),
    )


@kind("Regression with Laplace noise", section="Laplace noise gives the absolute error", minutes=6)
def derive_laplace_regression(dice: Dice) -> Problem:
    s = dice.pick("s", "a")
    total = "sum_n abs(y_n - w^T x_n)"
    symbols = DATA | {s: "positive"}
    return Problem(
        rf"{_MODEL} The noise has the Laplace density "
        rf"$\frac{{1}}{{2{s}}} \exp(-\lvert \varepsilon \rvert / {s})$, with a scale ${s} > 0$. "
        f"{LAYOUT}",
        Derivation(
            "Write the negative log-likelihood $J$. You may drop terms that contain neither $w$ "
            f"nor ${s}$.",
            f"1/{s} {total} + N log(2{s})",
            {
                "That is the log-likelihood. Change its sign.": f"-1/{s} {total} - N log(2{s})",
                "The normalising constant depends on the scale, so keep its log.": f"1/{s} {total}",
                "Each of the N examples has its own normalising constant.": (
                    f"1/{s} {total} + log(2{s})"
                ),
            },
            r"The noise of example $n$ is its residual $r_n = y_n - w^\top x_n$. The negative log "
            rf"of its density is $\lvert r_n \rvert / {s} + \log(2{s})$. By independence, add them "
            "for the $N$ examples. So the best $w$ minimises the sum of the absolute residuals.",
            symbols=symbols,
            name="J",
            up_to_constant=f"w {s}",
        ),
        Derivation(
            r"Find the gradient $\nabla J$ with respect to $w$, where no residual is 0. Type "
            "`sign(z)` for the sign of a number.",
            f"1/{s} sum_n sign(w^T x_n - y_n) x_n",
            {
                "The sign is reversed. The derivative of y − wᵀx is −x.": (
                    f"1/{s} sum_n sign(y_n - w^T x_n) x_n"
                ),
                "That is for squared residuals. The derivative of |r| is the sign of r.": (
                    f"1/{s} sum_n (w^T x_n - y_n) x_n"
                ),
            },
            r"The derivative of $\lvert r \rvert$ is the sign of $r$, and the gradient of $r_n$ is "
            r"$-x_n$. By the chain rule, example $n$ contributes "
            rf"$\mathrm{{sign}}(w^\top x_n - y_n) x_n / {s}$. The size of the residual does not "
            "appear, which is why this fit is robust to outliers.",
            symbols=symbols | {"J": f"hidden = 1/{s} {total} + N log(2{s})"},
            name="∇J",
        ),
        Derivation(
            f"For a given $w$, find the maximum likelihood estimate of ${s}$.",
            f"1/N {total}",
            {
                "The term with the log appears N times, so divide by N.": total,
                f"The derivative of log(2{s}) is 1/{s}. The 2 cancels.": f"1/(2N) {total}",
            },
            rf"With the sum of absolute residuals $R$, the derivative is $-R/{s}^2 + N/{s}$. "
            f"Setting it to zero gives ${s} = R/N$, the mean absolute residual.",
            symbols=symbols,
            solve_for=s,
        ),
    )


@kind(
    "From a Gaussian prior to the MAP", section="A Gaussian prior gives ridge regression", minutes=7
)
def derive_regression_map(dice: Dice) -> Problem:
    has_mean = dice.pick(True, False)
    mean, offset = ("m", "w - m") if has_mean else ("0", "w")
    shift, shift_latex = (" + σ^2/τ^2 m", r" + \lambda m") if has_mean else ("", "")
    symbols = DATA | {"σ": "positive", "τ": "positive"} | ({"m": "D"} if has_mean else {})
    fit, prior = "||y - Xw||^2 / (2σ^2)", f"||{offset}||^2 / (2τ^2)"
    with_cost = symbols | {"J": f"hidden = {fit} + {prior}"}
    return Problem(
        rf"{_MODEL} The noise is Gaussian, with mean 0 and a known variance $\sigma^2$. The prior "
        rf"on the weights is $\mathcal{{N}}({mean}, \tau^2 I)$. {LAYOUT}",
        Derivation(
            "Write the negative log posterior $J$ of $w$. You may drop terms without $w$, but do "
            "not multiply by a constant.",
            f"{fit} + {prior}",
            {
                "The prior is missing.": fit,
                "That has the same minimum, but it is J multiplied by 2σ².": (
                    f"||y - Xw||^2 + σ^2/τ^2 ||{offset}||^2"
                ),
                "Both negative logs are added, so the prior's term has a plus sign.": (
                    f"{fit} - {prior}"
                ),
                "Divide the prior's square by its variance. You multiplied by it.": (
                    f"{fit} + τ^2 ||{offset}||^2 / 2"
                ),
            },
            "By Bayes' rule, the posterior is proportional to the likelihood times the prior. So "
            "their negative logs add up. Without constants, that of the likelihood is "
            r"$\lVert y - Xw \rVert^2 / (2\sigma^2)$, and that of the prior is "
            rf"$\lVert {offset} \rVert^2 / (2\tau^2)$.",
            symbols=symbols,
            name="J",
            up_to_constant="w",
        ),
        Derivation(
            r"Find the gradient $\nabla J$.",
            f"X^T(Xw - y)/σ^2 + ({offset})/τ^2",
            {
                "The prior has a gradient too.": "X^T(Xw - y)/σ^2",
                "The first sign is reversed. Use prediction minus target.": (
                    f"X^T(y - Xw)/σ^2 + ({offset})/τ^2"
                ),
            },
            r"The gradient of $\lVert y - Xw \rVert^2$ is $2 X^\top (Xw - y)$, and that of "
            rf"$\lVert {offset} \rVert^2$ is $2({offset})$. Divide the first by "
            r"$2\sigma^2$ and the second by $2\tau^2$, and add them.",
            symbols=with_cost,
            name="∇J",
        ),
        Derivation(
            "Find the MAP estimate of $w$.",
            f"(X^T X + σ^2/τ^2 I)^-1 (X^T y{shift})",
            {
                "That is the MLE, which ignores the prior.": "(X^T X)^-1 X^T y",
                "The ratio is reversed. A wider prior must give a smaller penalty.": (
                    f"(X^T X + τ^2/σ^2 I)^-1 (X^T y{' + τ^2/σ^2 m' if has_mean else ''})"
                ),
            },
            r"Set the gradient to zero, multiply by $\sigma^2$, and write "
            r"$\lambda = \sigma^2 / \tau^2$. Collecting the terms with $w$ gives "
            rf"$(X^\top X + \lambda I) w = X^\top y{shift_latex}$. The matrix is positive "
            "definite, so we can multiply by its inverse on the left.",
            symbols=with_cost,
            solve_for="w",
        ),
        Derivation(
            r"The posterior is Gaussian. Find its covariance matrix $S$, which is the inverse of "
            "the Hessian of $J$.",
            "(X^T X/σ^2 + I/τ^2)^-1",
            {
                "That is the Hessian. Take its inverse.": "X^T X/σ^2 + I/τ^2",
                "A factor σ² is missing.": "(X^T X + σ^2/τ^2 I)^-1",
            },
            r"The gradient is $(X^\top X / \sigma^2 + I / \tau^2) w$ plus a constant vector, so "
            "that matrix is the Hessian. Its inverse is the covariance matrix. More data, or a "
            "narrower prior, make it smaller.",
            symbols=symbols,
            name="S",
        ),
    )


@kind(
    "The error of the least-squares weights",
    section="The mean and variance of the estimate",
    minutes=6,
)
def derive_least_squares_covariance(dice: Dice) -> Problem:
    noise = {"σ": "positive", "ε": "N, random, mean 0, variance σ^2"}
    if dice.pick(True, False):
        return _slope_variance(noise)
    symbols = {"X": "N×D", "x_n": "rows of X", "w": "D"} | noise
    symbols |= {"y": "hidden = Xw + ε", "ŵ": "hidden = (X^T X)^-1 X^T y"}
    return Problem(
        r"The targets are $y = Xw + \varepsilon$, where $w$ holds the true weights and the "
        rf"$N \times D$ matrix $X$ is fixed. {INDEPENDENT} The entries of $\varepsilon$ are "
        r"independent, with mean 0 and variance $\sigma^2$. Let $\hat w$ be the least-squares "
        "estimate.",
        Derivation(
            r"Write $\hat w$ in terms of $w$, $X$ and $\varepsilon$.",
            "w + (X^T X)^-1 X^T ε",
            {
                "That is its expected value. One estimate still depends on the noise.": "w",
                "The inverse multiplies the noise term too.": "w + X^T ε",
            },
            r"Substitute for $y$ in $\hat w = (X^\top X)^{-1} X^\top y$. In the first term, "
            r"$(X^\top X)^{-1} X^\top X = I$. "
            r"So $\hat w = w + (X^\top X)^{-1} X^\top \varepsilon$. "
            "The noise has mean 0, so the estimate is unbiased.",
            symbols=symbols,
            name="ŵ",
        ),
        Derivation(
            r"Find the covariance matrix of $\hat w$, in terms of $X$ and $\sigma$.",
            "σ^2 (X^T X)^-1",
            {
                "More data must give a smaller variance. An inverse is missing.": "σ^2 X^T X",
                "A covariance is proportional to σ², and not to σ.": "σ (X^T X)^-1",
            },
            r"The constant $w$ adds no variance. For a fixed matrix $M$, the covariance matrix of "
            r"$M\varepsilon$ is $\sigma^2 M M^\top$. With $M = (X^\top X)^{-1} X^\top$, "
            r"$M M^\top = (X^\top X)^{-1} X^\top X (X^\top X)^{-1} = (X^\top X)^{-1}$.",
            symbols=symbols,
            in_terms_of="X σ",
        ),
    )


def _slope_variance(noise: dict[str, str]) -> Problem:
    symbols = {"x": "N", "w": "real"} | noise
    symbols |= {"y": "hidden = w x + ε", "ŵ": "hidden = x^T y / (x^T x)"}
    return Problem(
        r"Each of $N$ targets is $y_n = w x_n + \varepsilon_n$, where $w$ is the true slope. The "
        r"inputs $x_n$ are fixed and not all 0. The $\varepsilon_n$ are independent, with mean 0 "
        r"and variance $\sigma^2$. Let $\hat w$ be the least-squares slope, with no intercept.",
        Derivation(
            r"Write $\hat w$ in terms of $w$, the $x_n$ and the $\varepsilon_n$.",
            "w + (sum_n x_n ε_n) / (sum_n x_n^2)",
            {
                "That is its expected value. One estimate still depends on the noise.": "w",
                "The denominator divides the noise term too.": "w + sum_n x_n ε_n",
            },
            r"The normal equation gives $\hat w = \sum_n x_n y_n / \sum_n x_n^2$. Substituting for "
            r"$y_n$ turns the numerator into $w \sum_n x_n^2 + \sum_n x_n \varepsilon_n$. Divide "
            "each term by the denominator. The noise has mean 0, so the estimate is unbiased.",
            symbols=symbols,
            name="ŵ",
        ),
        Derivation(
            r"Find the variance of $\hat w$, in terms of the $x_n$ and $\sigma$.",
            "σ^2 / (sum_n x_n^2)",
            {
                "The numerator has the variance σ² Σx², which cancels one factor.": (
                    "σ^2 / (sum_n x_n^2)^2"
                ),
                "That is the variance of a mean. The inputs matter here.": "σ^2 / N",
            },
            "A constant factor is squared in a variance, and the variances of independent terms "
            r"add up. So $\sum_n x_n \varepsilon_n$ has the variance $\sigma^2 \sum_n x_n^2$. "
            r"Dividing by $(\sum_n x_n^2)^2$ leaves $\sigma^2 / \sum_n x_n^2$.",
            symbols=symbols,
            in_terms_of="x σ",
        ),
    )

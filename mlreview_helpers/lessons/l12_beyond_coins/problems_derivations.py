"""Derivations of maximum likelihood estimates, in symbols."""

from typing import NamedTuple

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind

_SIMPLIFY = "Simplify it until no product sign and no exponential is left."
_LOG_OF_PRODUCT = (
    "The values are independent, so the likelihood is a product, and its logarithm is a sum."
)


class _Family(NamedTuple):
    """Its log-likelihood is a log θ − bθ plus a constant. Formulas are pairs: typed, and LaTeX."""

    description: str
    values: str
    log_density: str
    a: tuple[str, str]
    b: tuple[str, str]
    a_of_one_value: str = ""  # Empty if a is a sum over the values, and b is N.


_N, _SUM = ("N", "N"), ("sum_n x_n", r"\sum_n x_n")
_FAMILIES = (
    _Family(
        r"the Poisson distribution $p(x) = \theta^x e^{-\theta} / x!$",
        "count",
        r"x_n \log\theta - \theta - \log x_n!",
        _SUM,
        _N,
    ),
    _Family(
        r"the exponential density $p(x) = \theta e^{-\theta x}$, for $x > 0$",
        "positive",
        r"\log\theta - \theta x_n",
        _N,
        _SUM,
        "1",
    ),
    _Family(
        r"the Gamma density $p(x) = \frac{1}{2} \theta^3 x^2 e^{-\theta x}$, for $x > 0$",
        "positive",
        r"3 \log\theta - \theta x_n + \log(x_n^2/2)",
        ("3N", "3N"),
        _SUM,
        "3",
    ),
    _Family(
        r"the Rayleigh density $p(x) = 2 \theta x e^{-\theta x^2}$, for $x > 0$",
        "positive",
        r"\log\theta - \theta x_n^2 + \log(2x_n)",
        _N,
        ("sum_n x_n^2", r"\sum_n x_n^2"),
        "1",
    ),
    _Family(
        r"the Pareto density $p(x) = \theta / x^{\theta+1}$, for $x > 1$",
        "from 1.2 to 4",
        r"\log\theta - \theta \log x_n - \log x_n",
        _N,
        ("sum_n log(x_n)", r"\sum_n \log x_n"),
        "1",
    ),
    _Family(
        r"the Laplace density $p(x) = \frac{\theta}{2} e^{-\theta \lvert x \rvert}$",
        "from -2 to 2",
        r"\log\theta - \theta \lvert x_n \rvert - \log 2",
        _N,
        ("sum_n abs(x_n)", r"\sum_n \lvert x_n \rvert"),
        "1",
    ),
)


@kind("An MLE from N values", section="How often does the tram come?", minutes=5)
def derive_mle_of_a_family(dice: Dice) -> Problem:
    family = dice.pick(*_FAMILIES)
    (a, a_latex), (b, b_latex) = family.a, family.b
    symbols = {"x": f"N, {family.values}", "θ": "positive"}
    if family.a_of_one_value:
        dropped, once = f"-θ ({b})", f"{family.a_of_one_value} log(θ) - θ ({b})"
    else:
        dropped, once = f"({a}) log(θ)", f"({a}) log(θ) - θ"
    return Problem(
        rf"The values $x_1, \dots, x_N$ are drawn independently from {family.description}. The "
        r"parameter $\theta > 0$ is unknown.",
        Derivation(
            rf"Write the log-likelihood $\ell(\theta)$. {_SIMPLIFY}",
            f"log(θ) {a} - θ {b}",
            {
                "You dropped the normalising factor. It depends on θ, so keep it.": dropped,
                "You counted the normalising factor only once. Each value has one.": once,
            },
            f"{_LOG_OF_PRODUCT} The value $x_n$ contributes ${family.log_density}$. Add these "
            r"terms, and drop those without $\theta$: "
            rf"$\ell = (\log\theta) \cdot {a_latex} - \theta {b_latex}$.",
            symbols=symbols,
            name="ℓ",
            up_to_constant="θ",
            without="prod",
        ),
        Derivation(
            r"Find the derivative $d\ell/d\theta$.",
            f"({a})/θ - {b}",
            {
                "The term that is linear in θ has a minus sign.": f"({a})/θ + {b}",
                "The term that is linear in θ has a derivative too.": f"({a})/θ",
            },
            r"The data are constants here. The derivative of $\log\theta$ is $1/\theta$, and that "
            rf"of $\theta$ is 1. So $d\ell/d\theta = \frac{{{a_latex}}}{{\theta}} - {b_latex}$.",
            symbols=symbols,
            name="dℓ/dθ",
        ),
        Derivation(
            r"Find the maximum likelihood estimate of $\theta$.",
            f"({a})/({b})",
            {"That is the reciprocal. Multiply the equation by θ, and solve.": f"({b})/({a})"},
            r"Set the derivative to 0, and multiply by $\theta$. This gives "
            rf"$\hat\theta = \frac{{{a_latex}}}{{{b_latex}}}$. The second derivative, "
            rf"$-\frac{{{a_latex}}}{{\theta^2}}$, is negative, so this is the maximum.",
            symbols=symbols,
            solve_for="θ",
        ),
    )


_SQUARES = "sum_n (x_n - μ)^2"


def _variance_parts() -> list[Derivation]:
    symbols = {"x": "N", "μ": "real", "v": "positive"}
    return [
        Derivation(
            rf"Write the log-likelihood $\ell(\mu, v)$. {_SIMPLIFY}",
            f"-N/2 log(v) - 1/(2v) {_SQUARES}",
            {
                "The normalising factor depends on v, so keep it.": f"-1/(2v) {_SQUARES}",
                "Each of the N values has a normalising factor.": (
                    f"-1/2 log(v) - 1/(2v) {_SQUARES}"
                ),
                "The square root gives a factor 1/2 in front of the logarithm.": (
                    f"-N log(v) - 1/(2v) {_SQUARES}"
                ),
            },
            rf"{_LOG_OF_PRODUCT} Each value contributes $-\frac12 \log(2\pi v) - (x_n - \mu)^2 / "
            rf"(2v)$. Without the constant, $\ell = -\frac{{N}}{{2}} \log v - \frac{{1}}{{2v}} "
            f"{tex(_SQUARES)}$.",
            symbols=symbols,
            name="ℓ",
            up_to_constant="μ v",
            without="prod",
        ),
        Derivation(
            r"Find $\partial\ell/\partial v$.",
            f"-N/(2v) + 1/(2v^2) {_SQUARES}",
            {"The derivative of −1/v is +1/v².": f"-N/(2v) - 1/(2v^2) {_SQUARES}"},
            r"The derivative of $\log v$ is $1/v$, and that of $1/v$ is $-1/v^2$. So "
            r"$\partial\ell/\partial v = -\frac{N}{2v} + \frac{1}{2v^2} " + f"{tex(_SQUARES)}$.",
            symbols=symbols,
            name="∂ℓ/∂v",
        ),
        Derivation(
            r"Suppose that $\mu$ is known. Find the maximum likelihood estimate of $v$.",
            f"1/N {_SQUARES}",
            {"Setting the derivative to 0 gives N, not N − 1.": f"1/(N - 1) {_SQUARES}"},
            f"Set the derivative to 0, and multiply by $2v^2$: $Nv = {tex(_SQUARES)}$. Then "
            "divide by $N$. The derivative is positive below this $v$ and negative above it, so "
            "this is the maximum.",
            symbols=symbols,
            solve_for="v",
        ),
    ]


def _precision_parts() -> list[Derivation]:
    symbols = {"x": "N", "μ": "real", "β": "positive"}
    return [
        Derivation(
            rf"Write the log-likelihood $\ell(\mu, \beta)$. {_SIMPLIFY}",
            f"N/2 log(β) - β/2 {_SQUARES}",
            {
                "The normalising factor depends on β, so keep it.": f"-β/2 {_SQUARES}",
                "Each of the N values has a normalising factor.": f"1/2 log(β) - β/2 {_SQUARES}",
            },
            rf"{_LOG_OF_PRODUCT} Each value contributes $\frac12 \log(\beta/(2\pi)) - \beta "
            r"(x_n - \mu)^2/2$. Without the constant, $\ell = \frac{N}{2} \log\beta - "
            rf"\frac{{\beta}}{{2}} {tex(_SQUARES)}$.",
            symbols=symbols,
            name="ℓ",
            up_to_constant="μ β",
            without="prod",
        ),
        Derivation(
            r"Find $\partial\ell/\partial\beta$.",
            f"N/(2β) - 1/2 {_SQUARES}",
            {"The factor 1/2 in the exponent stays.": f"N/(2β) - {_SQUARES}"},
            r"The derivative of $\log\beta$ is $1/\beta$, and the other term is linear in $\beta$. "
            rf"So $\partial\ell/\partial\beta = \frac{{N}}{{2\beta}} - \frac12 {tex(_SQUARES)}$.",
            symbols=symbols,
            name="∂ℓ/∂β",
        ),
        Derivation(
            r"Suppose that $\mu$ is known. Find the maximum likelihood estimate of $\beta$.",
            f"N/({_SQUARES})",
            {"That is the variance. The precision is its reciprocal.": f"1/N {_SQUARES}"},
            rf"Set the derivative to 0: $N/\beta = {tex(_SQUARES)}$. Then solve for $\beta$. The "
            "result is the reciprocal of the MLE of the variance, as invariance requires.",
            symbols=symbols,
            solve_for="β",
        ),
    ]


@kind("The spread of a Gaussian, in symbols", section="Measurements: the Gaussian", minutes=6)
def derive_gaussian_spread(dice: Dice) -> Problem:
    spread, density, parts = dice.pick(
        ("variance $v$", r"\frac{1}{\sqrt{2\pi v}} e^{-(x-\mu)^2/(2v)}", _variance_parts),
        (
            r"precision $\beta$",
            r"\sqrt{\frac{\beta}{2\pi}} \ e^{-\beta (x-\mu)^2/2}",
            _precision_parts,
        ),
    )
    return Problem(
        rf"The values $x_1, \dots, x_N$ are drawn independently from a Gaussian with mean $\mu$ "
        f"and {spread}. Its density is $p(x) = {density}$.",
        *parts(),
    )


@kind("Measurements of different quality", section="More families", minutes=5)
def derive_mean_from_unequal_noise(_dice: Dice) -> Problem:
    symbols = {"x": "N", "v": "N, positive", "μ": "real"}
    return Problem(
        r"There are $N$ sensors that measure the same unknown $\mu$. The reading $x_n$ is Gaussian "
        r"with mean $\mu$ and the known variance $v_n$. The readings are independent.",
        Derivation(
            rf"Write the log-likelihood $\ell(\mu)$. {_SIMPLIFY}",
            "-sum_n (x_n - μ)^2/(2v_n)",
            {
                "Each v is a variance already, so do not square it.": (
                    "-sum_n (x_n - μ)^2/(2v_n^2)"
                ),
                "That is the negative log-likelihood.": "sum_n (x_n - μ)^2/(2v_n)",
            },
            rf"{_LOG_OF_PRODUCT} The normalising factors do not contain $\mu$, so only the "
            r"exponents remain: $\ell = -\sum_n (x_n - \mu)^2/(2v_n)$.",
            symbols=symbols,
            name="ℓ",
            up_to_constant="μ",
            without="prod",
        ),
        Derivation(
            r"Find the maximum likelihood estimate of $\mu$.",
            "(sum_n x_n/v_n)/(sum_n 1/v_n)",
            {
                "The sample mean ignores that some readings are less noisy.": "1/N sum_n x_n",
                "Weight by precisions, not by variances.": "(sum_n v_n x_n)/(sum_n v_n)",
                "Divide by the sum of the weights, not by N.": "1/N sum_n x_n/v_n",
            },
            r"By the chain rule, $d\ell/d\mu = \sum_n (x_n - \mu)/v_n$. Setting it to 0 gives "
            r"$\sum_n x_n/v_n = \mu \sum_n 1/v_n$. So the MLE is the average of the readings, "
            "weighted by their precisions.",
            symbols=symbols,
            solve_for="μ",
        ),
        Derivation(
            "Find the variance of this estimate.",
            "1/(sum_n 1/v_n)",
            {
                "That is the precision. Take its reciprocal.": "sum_n 1/v_n",
                "That is the variance of the unweighted mean.": "1/N^2 sum_n v_n",
            },
            r"Write $P = \sum_n 1/v_n$. The estimate multiplies $x_n$ by $1/(v_n P)$. A constant "
            "factor is squared in a variance, and the variances of independent terms add. So the "
            r"variance is $\sum_n v_n/(v_n P)^2 = P/P^2 = 1/P$.",
            symbols={"v": "N, positive"},
        ),
    )


@kind("The MLE of a multivariate Gaussian", section="More families", minutes=8)
def derive_multivariate_gaussian_mle(_dice: Dice) -> Problem:
    symbols = {"X": "N×D", "x_n": "rows of X", "μ": "D", "Σ": "D×D, positive definite"}
    distances = "sum_n (x_n - μ)^T Σ^-1 (x_n - μ)"
    outer_products = "sum_n (x_n - μ)(x_n - μ)^T"
    return Problem(
        r"The vectors $x_1, \dots, x_N$ are drawn independently from a Gaussian with mean $\mu$ "
        r"and covariance matrix $\Sigma$. Its density is a constant times "
        r"$\frac{1}{\sqrt{\det\Sigma}} \exp(-\frac12 (x - \mu)^\top \Sigma^{-1} (x - \mu))$.",
        Derivation(
            rf"Write the log-likelihood $\ell(\mu, \Sigma)$. {_SIMPLIFY}",
            f"-N/2 log(det(Σ)) - 1/2 {distances}",
            {
                "The determinant depends on Σ, so keep it.": f"-1/2 {distances}",
                "Each of the N vectors has a normalising factor.": (
                    f"-1/2 log(det(Σ)) - 1/2 {distances}"
                ),
            },
            rf"{_LOG_OF_PRODUCT} Each vector contributes $-\frac12 \log\det\Sigma$ and its own "
            r"exponent. So $\ell = -\frac{N}{2} \log\det\Sigma - \frac12 \sum_n (x_n - \mu)^\top "
            r"\Sigma^{-1} (x_n - \mu)$, plus a constant.",
            symbols=symbols,
            name="ℓ",
            up_to_constant="μ Σ",
            without="prod",
        ),
        Derivation(
            r"Find the gradient of $\ell$ with respect to $\mu$.",
            "Σ^-1 sum_n (x_n - μ)",
            {
                "By the chain rule, x − μ gives a factor −1.": "-Σ^-1 sum_n (x_n - μ)",
                "The quadratic form gives a factor 2, which cancels the 1/2.": (
                    "1/2 Σ^-1 sum_n (x_n - μ)"
                ),
            },
            r"For a symmetric $A$, the gradient of $u^\top A u$ with respect to $u$ is $2Au$. Here "
            r"$u = x_n - \mu$, so the chain rule adds a factor $-1$. Together with the factor "
            r"$-\frac12$, this gives $\Sigma^{-1} \sum_n (x_n - \mu)$.",
            symbols=symbols,
            name="∇ℓ",
        ),
        Derivation(
            r"Find the maximum likelihood estimate of $\mu$.",
            "1/N sum_n x_n",
            {"Multiply the whole equation by Σ, so that Σ disappears.": "1/N Σ^-1 sum_n x_n"},
            r"Set the gradient to 0, and multiply on the left by $\Sigma$. This leaves "
            r"$\sum_n x_n = N\mu$. So the MLE is the sample mean, for every $\Sigma$.",
            symbols=symbols,
            solve_for="μ",
        ),
        Derivation(
            r"Now suppose that $\mu$ is known. Find the maximum likelihood estimate of $\Sigma$. "
            r"It helps to differentiate with respect to $A = \Sigma^{-1}$. The gradient of "
            r"$\log\det A$ is $A^{-1}$, and the gradient of $u^\top A u$ is $u u^\top$.",
            f"1/N {outer_products}",
            {
                "Setting the gradient to 0 gives N, not N − 1.": f"1/(N - 1) {outer_products}",
                "Each vector has a determinant term, so divide by N.": outer_products,
            },
            r"Since $\det\Sigma = 1/\det A$, we have $\ell = \frac{N}{2} \log\det A - \frac12 "
            r"\sum_n (x_n - \mu)^\top A (x_n - \mu)$, plus a constant. By the two rules, the "
            r"gradient with respect to $A$ is $\frac{N}{2} \Sigma - \frac12 \sum_n (x_n - \mu)"
            r"(x_n - \mu)^\top$. Set it to 0, and divide by $N/2$.",
            symbols=symbols,
            solve_for="Σ",
        ),
    )

"""Derivations for logistic regression: from the likelihood to the gradient and the Hessian."""

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind

_DATA = (
    "There are $N$ examples. Example $n$ has the features $x_n$, a column vector, and the label "
    "$y_n$, which is {labels}. Row $n$ of the matrix $X$ holds $x_n$."
)
_MODEL = (
    _DATA.format(labels="0 or 1") + r" Logistic regression gives class 1 the probability "
    r"$p_n = \sigma(w^\top x_n)$, where $\sigma$ is the sigmoid. The vector $p$ holds the $p_n$."
)
_INPUTS = {"X": "N×D", "x_n": "rows of X", "w": "D"}
_SYMBOLS = {**_INPUTS, "y": "N, binary", "p_n": "= σ(w^T x_n)"}
_NLL = "-sum_n (y_n log p_n + (1 - y_n) log(1 - p_n))"
_INDEPENDENT = "The labels are independent, given the features."
_CANCELLED = "The derivative of the logarithm cancels the factor p(1 − p)."


@kind("From the Bernoulli likelihood to the gradient", section="The gradient", minutes=7)
def derive_logistic_gradient(dice: Dice) -> Problem:
    is_mean, for_one_weight = dice.pick(True, False), dice.pick(True, False)
    scale, front = ("1/N ", r"\frac{1}{N}") if is_mean else ("", "")
    divided = ", divided by $N$" if is_mean else ""
    x, x_latex = ("x_nd", "x_{nd}") if for_one_weight else ("x_n", "x_n")
    cost = f"{scale}({_NLL})" if is_mean else _NLL
    likelihood = Derivation(
        "Write the likelihood $L$ of all the labels as a product.",
        "prod_n p_n^(y_n) (1 - p_n)^(1 - y_n)",
        {
            "An example with y = 0 has the factor 1 − p, and not the factor 1.": "prod_n p_n^(y_n)",
            "An example with y = 0 has the probability 1 − p, and not p.": "prod_n p_n",
            "The exponents are exchanged.": "prod_n p_n^(1 - y_n) (1 - p_n)^(y_n)",
        },
        "Each label has a Bernoulli distribution: its probability is $p_n$ if $y_n = 1$, and "
        "$1 - p_n$ if $y_n = 0$. A factor with the exponent 0 equals 1, so one expression covers "
        "both cases. The probabilities of independent labels multiply, so "
        r"$L = \prod_n p_n^{y_n} (1 - p_n)^{1 - y_n}$.",
        symbols=_SYMBOLS,
        name="L",
    )
    loss = Derivation(
        f"The cost $J$ is the negative log-likelihood{divided}. Write it as a sum.",
        cost,
        {
            "That is the log-likelihood. The cost has the opposite sign.": f"-({cost})",
            "The examples with y = 0 also have a loss.": f"-{scale}sum_n y_n log p_n",
        },
        "The logarithm of a product is the sum of the logarithms, and the logarithm of a power is "
        "the exponent times the logarithm of the base. So "
        rf"$J = -{front}\sum_n (y_n \log p_n + (1 - y_n) \log(1 - p_n))$.",
        symbols=_SYMBOLS,
        name="J",
        without="prod",
    )
    gradient = Derivation(
        "Find the derivative of $J$ with respect to one weight $w_d$."
        if for_one_weight
        else "Find the gradient of $J$ with respect to $w$.",
        f"{scale}sum_n (p_n - y_n) {x}",
        {
            "The sign is wrong: the error is p − y.": f"{scale}sum_n (y_n - p_n) {x}",
            _CANCELLED: f"{scale}sum_n (p_n - y_n) p_n (1 - p_n) {x}",
        },
        r"Use the chain rule through $p_n$ and the logit $z_n = w^\top x_n$. The derivative of one "
        r"loss with respect to $p_n$ is $-\frac{y_n}{p_n} + \frac{1 - y_n}{1 - p_n}$, which equals "
        r"$\frac{p_n - y_n}{p_n (1 - p_n)}$. The derivative of $p_n$ with respect to $z_n$ is "
        f"$p_n (1 - p_n)$, which cancels that denominator. Differentiating $z_n$ gives "
        rf"${x_latex}$. So the result is ${front}\sum_n (p_n - y_n) {x_latex}$.",
        symbols={**_SYMBOLS, "J": f"hidden = {cost}"},
        name="∂J/∂w_d" if for_one_weight else "∇J",
    )
    return Problem(f"{_MODEL} {_INDEPENDENT}", likelihood, loss, gradient)


@kind("Logistic regression with the labels −1 and +1", section="The gradient", minutes=6)
def derive_logistic_with_signs(dice: Dice) -> Problem:
    z = "w^T x_n"
    symbols = {**_INPUTS, "y": "N, signs", "η": "positive"}
    if dice.pick(True, False):
        z = f"({z} + b)"
        symbols["b"] = "real"
    cost, factor = f"sum_n log(1 + exp(-y_n {z}))", f"σ(-y_n {z})"
    without_rate = {name: words for name, words in symbols.items() if name != "η"}
    loss = Derivation(
        "Write the negative log-likelihood $J$ as a sum over the examples.",
        cost,
        {
            "A positive margin must give a small loss. Check the sign in the exponent.": (
                f"sum_n log(1 + exp(y_n {z}))"
            ),
            "That form of the loss needs the labels 0 and 1.": (
                f"sum_n (log(1 + exp({z})) - y_n {z})"
            ),
        },
        r"Write $z_n$ for the logit. The label $-1$ has the probability "
        r"$1 - \sigma(z_n) = \sigma(-z_n)$, so either label has the probability $\sigma(y_n z_n)$. "
        r"Since $-\log \sigma(m) = \log(1 + e^{-m})$, summing over the examples gives "
        rf"$J = \sum_n \log(1 + \exp(-y_n {tex(z)}))$.",
        symbols=without_rate,
        name="J",
        without="prod",
    )
    gradient = Derivation(
        "Find the gradient of $J$ with respect to $w$.",
        f"-sum_n {factor} y_n x_n",
        {
            "The chain rule gives a minus sign from the exponent.": f"sum_n {factor} y_n x_n",
            "The factor is the probability of the wrong label, and not of the true label.": (
                f"-sum_n σ(y_n {z}) y_n x_n"
            ),
            "Prediction minus label needs the labels 0 and 1.": f"sum_n (σ({z}) - y_n) x_n",
        },
        r"The derivative of $\log(1 + e^{-m})$ with respect to the margin $m$ is "
        r"$-e^{-m} / (1 + e^{-m}) = -\sigma(-m)$. The gradient of the margin with respect to $w$ "
        rf"is $y_n x_n$. By the chain rule, $\nabla J = -\sum_n {tex(factor)} y_n x_n$.",
        symbols={**without_rate, "J": f"hidden = {cost}"},
        name="∇J",
    )
    step = Derivation(
        "Stochastic gradient descent uses the loss of only one example, number $n$. Write the new "
        r"$w$ after one step with the learning rate $\eta$.",
        f"w + η {factor} y_n x_n",
        {"Subtracting a negative term gives a plus sign.": f"w - η {factor} y_n x_n"},
        r"Subtract $\eta$ times term $n$ of the gradient. That term has a minus sign, so the new "
        rf"weights are $w + \eta {tex(factor)} y_n x_n$. The step is largest for an example that "
        "is far on the wrong side of the boundary.",
        symbols=symbols,
        name="w",
    )
    logit = tex(z).strip("()")
    return Problem(
        _DATA.format(labels="$-1$ or $+1$") + " Logistic regression gives the label $+1$ the "
        rf"probability $\sigma({logit})$, where $\sigma$ is the sigmoid. {_INDEPENDENT}",
        loss,
        gradient,
        step,
    )


@kind("The Hessian and a Newton step", section="The Hessian and Newton's method", minutes=7)
def derive_logistic_hessian(dice: Dice) -> Problem:
    penalty, factor = dice.pick(
        ("", ""), (r"\frac{\lambda}{2} \|w\|^2", "λ"), (r"\lambda \|w\|^2", "2λ")
    )
    symbols = {**_SYMBOLS, **({"λ": "positive"} if factor else {})}

    def plus(term: str) -> str:
        return f" + {factor} {term}" if factor else ""

    outer = "sum_n p_n (1 - p_n) x_n x_n^T"
    hessian = Derivation(
        "Find the Hessian $H$ of $J$ with respect to $w$.",
        outer + plus("I"),
        {
            "Differentiating p gives the factor p(1 − p).": f"sum_n x_n x_n^T{plus('I')}",
            "The derivative of the sigmoid is p(1 − p), and not p.": (
                f"sum_n p_n x_n x_n^T{plus('I')}"
            ),
            "The penalty also has a second derivative.": outer if factor else None,
        },
        rf"The gradient is $\sum_n (p_n - y_n) x_n{tex(plus('w'))}$. The labels are constants, "
        r"and by the chain rule the gradient of $p_n$ is $p_n (1 - p_n) x_n$. So "
        rf"$H = \sum_n p_n (1 - p_n) x_n x_n^\top{tex(plus('I'))}$.",
        symbols=symbols,
        name="H",
    )
    form = Derivation(
        r"Let $v$ be any vector. Write $v^\top H v$ as a sum of terms that are never negative, "
        "without any matrix.",
        f"sum_n p_n (1 - p_n) (v^T x_n)^2{plus('v^T v')}",
        {
            "The vector v appears on both sides of H, so the inner product is squared.": (
                f"sum_n p_n (1 - p_n) v^T x_n{plus('v^T v')}"
            )
        },
        r"The product $v^\top x_n x_n^\top v$ is the square of the number $v^\top x_n$. So "
        rf"$v^\top H v = \sum_n p_n (1 - p_n) (v^\top x_n)^2{tex(plus('v^T v'))}$. "
        "Every $p_n$ lies between 0 and 1, so no term is negative. Therefore $H$ is positive "
        "semi-definite, and $J$ is convex.",
        symbols={**symbols, "v": "D", "H": f"hidden = {outer}{plus('I')}"},
        without="matrices",
    )
    matrix, gradient = f"X^T diag(p ⊙ (1 - p)) X{plus('I')}", f"X^T (p - y){plus('w')}"
    step = Derivation(
        "Write the new $w$ after one step of Newton's method. Write out the Hessian and the "
        "gradient in your result, or define them on earlier lines.",
        f"w - ({matrix})^-1 ({gradient})",
        {
            "Subtract the step: we are minimising J.": f"w + ({matrix})^-1 ({gradient})",
            "Multiply the gradient by the inverse of the Hessian.": f"w - ({matrix}) ({gradient})",
            "The penalty has a gradient too.": (
                f"w - ({matrix})^-1 X^T (p - y)" if factor else None
            ),
        },
        r"Newton's method subtracts $H^{-1} \nabla J$. Let $S$ be the diagonal matrix with the "
        r"entries $p_n (1 - p_n)$. The sum of outer products in $H$ equals $X^\top S X$, and "
        r"$\sum_n (p_n - y_n) x_n$ equals $X^\top (p - y)$. So the new weights are "
        rf"$w - (X^\top S X{tex(plus('I'))})^{{-1}} (X^\top (p - y){tex(plus('w'))})$.",
        symbols=symbols,
        name="w",
    )
    rest = rf" plus ${penalty}$, with $\lambda > 0$" if penalty else ""
    return Problem(
        f"{_MODEL} The cost $J$ is the summed negative log-likelihood{rest}.",
        hessian,
        form,
        step,
    )


@kind("From a prior to a penalised update", section="When the data are too good", minutes=7)
def derive_logistic_map(dice: Dice) -> Problem:
    prior, own, penalty, slope, wrong_penalty, reason, slope_latex = dice.pick(
        (
            r"a normal distribution with mean 0 and variance $\tau^2$",
            {"τ": "positive"},
            "||w||^2/(2τ^2)",
            "w/τ^2",
            "||w||^2/τ^2",
            r"proportional to $\exp(-w_d^2 / (2\tau^2))$, so $R = \|w\|^2 / (2\tau^2)$",
            r"w / \tau^2",
        ),
        (
            r"a normal distribution with mean 0 and variance $1/\lambda$",
            {"λ": "positive"},
            "λ/2 ||w||^2",
            "λ w",
            "||w||^2/(2λ)",
            r"proportional to $\exp(-\lambda w_d^2 / 2)$, so $R = \frac{\lambda}{2} \|w\|^2$",
            r"\lambda w",
        ),
        (
            r"a normal distribution with mean $\mu_d$ and variance $\tau^2$",
            {"μ": "D", "τ": "positive"},
            "||w - μ||^2/(2τ^2)",
            "(w - μ)/τ^2",
            "||w||^2/(2τ^2)",
            r"proportional to $\exp(-(w_d - \mu_d)^2 / (2\tau^2))$, so "
            r"$R = \|w - \mu\|^2 / (2\tau^2)$",
            r"(w - \mu) / \tau^2",
        ),
        (
            r"the Laplace density $\frac{1}{2s} \exp(-|w_d| / s)$",
            {"s": "positive"},
            "||w||_1/s",
            "sign(w)/s",
            "||w||^2/s",
            r"proportional to $\exp(-|w_d| / s)$, so $R = \sum_d |w_d| / s$",
            r"\mathrm{sign}(w) / s",
        ),
    )
    symbols = {**_SYMBOLS, **own}
    data = "X^T (p - y)"
    where = ", at a point where no weight is 0. You may use sign(w)" if "s" in own else ""
    return Problem(
        f"{_MODEL} {_INDEPENDENT} In the prior, the weights are independent, and each weight "
        f"$w_d$ has {prior}. The MAP estimate minimises $J$, which is the summed negative "
        "log-likelihood plus a penalty $R$.",
        Derivation(
            "Find the penalty $R$. You may leave out terms that do not depend on $w$.",
            penalty,
            {
                "That is the log of the prior. The penalty is its negative.": f"-{penalty}",
                "Check the exponent of the prior's density.": wrong_penalty,
            },
            "By Bayes' rule, the posterior is proportional to the likelihood times the prior. So "
            "the penalty is minus the logarithm of the prior, which is a sum over the independent "
            f"weights. The density of one weight is {reason}, plus a constant.",
            symbols={"w": "D", **own},
            name="R",
            up_to_constant="w",
        ),
        Derivation(
            f"Find the gradient of $J$ with respect to $w${where}.",
            f"{data} + {slope}",
            {
                "The penalty has a gradient too.": data,
                "The gradient of the penalty is added.": f"{data} - {slope}",
                "The error in the gradient of the cost is p − y.": f"X^T (y - p) + {slope}",
            },
            r"The gradient of the negative log-likelihood is the sum of input times error, "
            rf"$X^\top (p - y)$. The gradient of $R$ is ${slope_latex}$. The gradient of a sum is "
            rf"the sum of the gradients, so $\nabla J = X^\top (p - y) + {slope_latex}$.",
            symbols={**symbols, "J": f"hidden = {_NLL} + {penalty}"},
            name="∇J",
        ),
        Derivation(
            r"Write the new $w$ after one step of gradient descent on $J$, with the learning rate "
            r"$\eta$. Do not divide by $N$.",
            f"w - η ({data} + {slope})",
            {
                "Gradient descent subtracts the gradient.": f"w + η ({data} + {slope})",
                "The learning rate multiplies both terms.": f"w - η {data} - {slope}",
            },
            r"Subtract $\eta$ times the whole gradient: "
            rf"$w - \eta (X^\top (p - y) + {slope_latex})$. The term from the penalty moves each "
            "weight towards the mean of its prior.",
            symbols={**symbols, "η": "positive"},
            name="w",
        ),
    )


@kind("Other losses for a sigmoid output", section="Checking the gradient", minutes=5)
def derive_sigmoid_output_gradient(dice: Dice) -> Problem:
    story, own, loss, in_p, in_z, in_p_latex, remark = dice.pick(
        (
            r"the squared error $\ell_n = \frac{1}{2} (p_n - y_n)^2$",
            {},
            "(p_n - y_n)^2/2",
            "(p_n - y_n)",
            "(p_n - y_n) p_n (1 - p_n)",
            "p_n - y_n",
            "This is almost 0 when the sigmoid saturates, even if the prediction is wrong.",
        ),
        (
            "a cross-entropy in which the term for class 1 is multiplied by a number $a$: "
            r"$\ell_n = -a y_n \log p_n - (1 - y_n) \log(1 - p_n)$",
            {"a": "from 2 to 5"},
            "-a y_n log p_n - (1 - y_n) log(1 - p_n)",
            "(-a y_n/p_n + (1 - y_n)/(1 - p_n))",
            "((1 - y_n) p_n - a y_n (1 - p_n))",
            r"-\frac{a y_n}{p_n} + \frac{1 - y_n}{1 - p_n}",
            "For $a = 1$ this is the usual error $p_n - y_n$.",
        ),
        (
            "its cross-entropy multiplied by a number $a_n$: "
            r"$\ell_n = -a_n (y_n \log p_n + (1 - y_n) \log(1 - p_n))$",
            {"a": "N, positive"},
            "-a_n (y_n log p_n + (1 - y_n) log(1 - p_n))",
            "a_n (p_n - y_n)/(p_n (1 - p_n))",
            "a_n (p_n - y_n)",
            r"a_n \frac{p_n - y_n}{p_n (1 - p_n)}",
            "This is the usual error, multiplied by $a_n$.",
        ),
    )
    symbols = {**_SYMBOLS, **own}
    rule = (
        r"The derivative of $\log p_n$ is $1/p_n$, and that of $\log(1 - p_n)$ is $-1/(1 - p_n)$."
        if own
        else r"The derivative of $\frac{1}{2} u^2$ is $u$, and here $u = p_n - y_n$."
    )
    return Problem(
        f"{_MODEL} The loss of example $n$ is {story}. The cost $J$ is the sum of these losses.",
        Derivation(
            r"Find the derivative of $\ell_n$ with respect to $p_n$.",
            in_p,
            {"That is the derivative with respect to the logit, and not to p.": in_z},
            "Treat $p_n$ as the variable, and everything else as a constant. "
            f"{rule} So the result is ${in_p_latex}$.",
            symbols=symbols,
        ),
        Derivation(
            "Find the gradient of $J$ with respect to $w$.",
            f"sum_n {in_z} x_n",
            {"The derivative of the sigmoid, p(1 − p), is missing.": f"sum_n {in_p} x_n"},
            "By the chain rule, multiply the derivative with respect to $p_n$ by the derivative "
            f"of the sigmoid, $p_n (1 - p_n)$. That gives ${in_z}$. {remark} Then multiply "
            "by $x_n$, the gradient of the logit, and sum over the examples: "
            rf"$\nabla J = \sum_n {in_z} x_n$.",
            symbols={**symbols, "J": f"hidden = sum_n ({loss})"},
            name="∇J",
        ),
    )

"""Derivations for softmax: its Jacobian, its loss, and the gradients of that loss."""

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind

_LOGITS = "The vector $z$ holds the logits of $C$ classes, and the vector $p$ holds the "
_PLAIN = _LOGITS + r"probabilities $p_c = e^{z_c} / \sum_k e^{z_k}$."
_TEMPERED = (
    _LOGITS + r"probabilities $p_c = e^{z_c / T} / \sum_k e^{z_k / T}$, with a temperature $T > 0$."
)


def _softmax_symbols(is_tempered: bool) -> dict[str, str]:
    if is_tempered:
        return {"z": "C", "T": "from 1.5 to 3", "p": "= softmax(z/T)"}
    return {"z": "C", "p": "= softmax(z)"}


@kind("The cross-entropy and its gradient in the logits", section="The gradient", minutes=5)
def derive_softmax_logit_gradient(dice: Dice) -> Problem:
    is_tempered, is_soft = dice.pick(True, False), dice.pick(True, False)
    over = "/T" if is_tempered else ""
    symbols = {**_softmax_symbols(is_tempered), "y": "C, simplex" if is_soft else "C, one-hot"}
    target = "a probability distribution over the classes" if is_soft else "a one-hot vector"
    loss, error = f"log(sum_k exp(z_k{over})) - y^T z{over}", "(p - y)/T" if over else "p - y"
    slips = {
        "The sign is wrong: the gradient is prediction minus target.": f"(y - p){over}",
        "That is the derivative with respect to p, and not to z.": "-y/p",
        "Each probability depends on all logits, through the denominator.": f"y ⊙ (p - 1){over}",
    }
    if is_tempered:
        slips["The chain rule also gives the factor 1/T."] = "p - y"
    return Problem(
        f"{_TEMPERED if is_tempered else _PLAIN} The target $y$ is {target}. The loss is "
        r"$\ell = -\sum_c y_c \log p_c$.",
        Derivation(
            r"Write $\ell$ in terms of the logits, without $p$ or softmax. Simplify it so that it "
            "has no logarithm of a quotient.",
            loss,
            {
                "That is the log-probability. The loss has the opposite sign.": f"-({loss})",
                "The logarithm of the denominator is missing.": f"-y^T z{over}",
            },
            "The logarithm of a quotient is a difference, so "
            rf"$\log p_c = z_c{over} - \log \sum_k e^{{z_k{over}}}$. Multiply by $-y_c$ and sum "
            "over $c$. The second term does not depend on $c$, and the entries of $y$ sum to 1. So "
            rf"$\ell = \log \sum_k e^{{z_k{over}}} - y^\top z{over}$.",
            symbols=symbols,
            name="ℓ",
            without="p, softmax, log of quotient",
        ),
        Derivation(
            r"Find the gradient of $\ell$ with respect to $z$, as one vector. You may use $p$.",
            error,
            slips,
            r"Differentiate with respect to one logit $z_c$. The derivative of $\log u$ is the "
            "derivative of $u$ divided by $u$, and only one term of the sum contains $z_c$. So "
            f"the first term of the loss gives $p_c{over}$, and the second gives $-y_c{over}$. "
            f"As a vector, the gradient is ${error}$.",
            symbols={**symbols, "ℓ": f"hidden = {loss}"},
            name="∇ℓ",
        ),
    )


@kind("From the categorical likelihood to the weight gradient", section="The gradient", minutes=8)
def derive_softmax_weight_gradient(dice: Dice) -> Problem:
    penalty, factor = dice.pick(("", ""), (r"\frac{\lambda}{2}", "λ"), (r"\lambda", "2λ"))
    symbols = {
        "X": "N×D",
        "x_n": "rows of X",
        "W": "D×C",
        "w_c": "columns of W",
        "Y": "N×C, one-hot",
        "y_n": "rows of Y",
        "P": "= softmax(XW)",
        "p_n": "rows of P",
    }
    nll = "-sum_n sum_c y_nc log p_nc"
    with_cost = {**symbols, "J": f"hidden = {nll}"}
    if factor:
        with_cost = {**symbols, "λ": "positive", "J": f"hidden = {nll} + {factor}/2 ||W||_F^2"}

    def plus(term: str) -> str:
        return f" + {factor} {term}" if factor else ""

    slips = {
        "The sign is wrong: the error is p − y.": f"sum_n (y_nc - p_nc) x_n{plus('w_c')}",
        "Examples of other classes also depend on these weights, through the denominator.": (
            f"sum_n y_nc (p_nc - 1) x_n{plus('w_c')}"
        ),
    }
    if factor:
        slips["The penalty has a gradient too."] = "sum_n (p_nc - y_nc) x_n"
    cost = rf"that sum plus ${penalty} \sum_c \|w_c\|^2$" if penalty else "that sum"
    return Problem(
        r"Softmax regression gives example $n$ the logit $w_c^\top x_n$ for class $c$, and softmax "
        "converts the logits into the probabilities $p_{nc}$. The one-hot label has $y_{nc} = 1$ "
        "for the true class. The labels of the $N$ examples are independent, given the features. "
        "The matrices $X$, $P$ and $Y$ have one row for each example, and column $c$ of $W$ is "
        "$w_c$.",
        Derivation(
            "Write the negative log-likelihood of all the labels as a sum.",
            nll,
            {
                "That is the log-likelihood. Change its sign.": "sum_n sum_c y_nc log p_nc",
                "Only the true class of each example has a term.": "-sum_n sum_c log p_nc",
                "That is the loss for separate sigmoids. A categorical label has one term.": (
                    "-sum_n sum_c (y_nc log p_nc + (1 - y_nc) log(1 - p_nc))"
                ),
            },
            r"The label of example $n$ has the probability $\prod_c p_{nc}^{y_{nc}}$, because only "
            "the true class has the exponent 1. The likelihood is the product of these over the "
            "examples. The logarithm turns both products into sums, so the result is "
            r"$-\sum_n \sum_c y_{nc} \log p_{nc}$.",
            symbols=symbols,
            without="prod",
        ),
        Derivation(
            f"The cost $J$ is {cost}. Find its gradient with respect to the weights $w_c$ of one "
            "class. You may use a sum over the examples.",
            f"sum_n (p_nc - y_nc) x_n{plus('w_c')}",
            slips,
            "The loss of example $n$ is the log-sum-exp of its logits, minus the logit of its true "
            "class. Its derivative with respect to logit $c$ is $p_{nc} - y_{nc}$. The weights "
            "$w_c$ appear only in that logit, whose gradient is $x_n$. By the chain rule, the "
            rf"gradient of $J$ is $\sum_n (p_{{nc}} - y_{{nc}}) x_n{tex(plus('w_c'))}$.",
            symbols=with_cost,
            name="∂J/∂w_c",
        ),
        Derivation(
            "Write the gradient of $J$ with respect to the whole matrix $W$, with matrix products "
            "and no sum. It has the same shape as $W$.",
            f"X^T (P - Y){plus('W')}",
            {"The sign is wrong: the error is P − Y.": f"X^T (Y - P){plus('W')}"},
            "Column $c$ of the result is the gradient for $w_c$. The sum of the $x_n$, weighted by "
            r"the errors of class $c$, is $X^\top$ times column $c$ of $P - Y$. So the gradient is "
            rf"$X^\top (P - Y){tex(plus('W'))}$, which is $D \times C$.",
            symbols=with_cost,
            name="∇J",
            without="sum",
        ),
    )


@kind("The derivatives of softmax", section="The Jacobian and the Hessian", minutes=6)
def derive_softmax_jacobian(dice: Dice) -> Problem:
    is_tempered = dice.pick(True, False)
    over = "/T" if is_tempered else ""
    symbols = _softmax_symbols(is_tempered)
    matrix = r"\mathrm{diag}(p) - p p^\top"
    return Problem(
        _TEMPERED if is_tempered else _PLAIN,
        Derivation(
            "Find the derivative of $p_c$ with respect to its own logit $z_c$. You may use $p$.",
            f"p_c (1 - p_c){over}",
            {
                "The denominator also contains this logit.": f"p_c{over}",
                "That is the derivative of the logarithm of the probability.": f"(1 - p_c){over}",
            },
            rf"Start from $\log p_c = z_c{over} - \log \sum_k e^{{z_k{over}}}$. Its derivative "
            f"with respect to $z_c$ is $(1 - p_c){over}$. The derivative of $p_c$ is $p_c$ times "
            f"the derivative of its logarithm, so it is $p_c (1 - p_c){over}$.",
            symbols=symbols,
            name="∂p_c/∂z_c",
        ),
        Derivation(
            "Find one formula for the derivative of $p_c$ with respect to any logit $z_k$. Use "
            r"$\delta_{ck}$, typed as `delta_ck`, which is 1 if $c = k$ and 0 otherwise.",
            f"p_c (δ_ck - p_k){over}",
            {
                "That holds only for two different classes.": f"-p_c p_k{over}",
                "That is the derivative of the log-probability.": f"(δ_ck - p_k){over}",
            },
            r"The first term of $\log p_c$ contains $z_k$ only if $k = c$, so its derivative is "
            rf"$\delta_{{ck}}{over}$. The second term has the derivative $-p_k{over}$. Multiplying "
            rf"their sum by $p_c$ gives $p_c (\delta_{{ck}} - p_k){over}$.",
            symbols=symbols,
            name="∂p_c/∂z_k",
        ),
        Derivation(
            r"Write the Jacobian, the $C \times C$ matrix of all these derivatives. You may use "
            "diag(v) for the diagonal matrix that has a vector v on its diagonal.",
            "(diag(p) - p p^T)/T" if is_tempered else "diag(p) - p p^T",
            {
                "The entries outside the diagonal are not 0.": f"diag(p ⊙ (1 - p)){over}",
                "The extra term on the diagonal is p, and not 1.": f"(I - p p^T){over}",
            },
            f"Every entry contains $-p_c p_k{over}$, which is an entry of an outer product. The "
            f"diagonal has the extra term $p_c{over}$. So the Jacobian is "
            + (f"$({matrix})/T$." if is_tempered else f"${matrix}$."),
            symbols=symbols,
        ),
    )


@kind("Softmax regression with two classes", section="A linear classifier", minutes=4)
def derive_two_class_softmax(dice: Dice) -> Problem:
    c, k = dice.sample([1, 2])
    symbols = {"x": "D", "w_1": "D", "w_2": "D", "b_1": "real", "b_2": "real"}
    own, other = f"w_{c}^T x + b_{c}", f"w_{k}^T x + b_{k}"
    gap = f"(w_{c} - w_{k})^T x + b_{c} - b_{k}"
    return Problem(
        r"A softmax regression has two classes, with the logits $w_1^\top x + b_1$ and "
        r"$w_2^\top x + b_2$.",
        Derivation(
            f"Write the probability of class {c} with exponentials.",
            f"exp({own})/(exp({own}) + exp({other}))",
            {
                "The denominator includes both classes.": f"exp({own})/exp({other})",
                "That ignores the logit of the other class.": f"exp({own})/(1 + exp({own}))",
            },
            "Softmax divides the exponential of one logit by the sum of the exponentials of all "
            f"logits. With $z_1$ and $z_2$ for the two logits, that is $e^{{z_{c}}} / (e^{{z_1}} "
            "+ e^{z_2})$.",
            symbols=symbols,
            without="softmax, sigmoid",
        ),
        Derivation(
            r"This probability equals $\sigma(a)$, where $\sigma$ is the sigmoid. Find $a$, "
            "without exponentials or logarithms.",
            gap,
            {
                "That gives the probability of the other class.": f"-({gap})",
                "The intercepts are subtracted too.": f"(w_{c} - w_{k})^T x",
            },
            f"Divide the numerator and the denominator by $e^{{z_{c}}}$. That gives "
            f"$1 / (1 + e^{{-(z_{c} - z_{k})}})$, which is the sigmoid of $z_{c} - z_{k}$. So "
            rf"$a = (w_{c} - w_{k})^\top x + b_{c} - b_{k}$. This is a logistic regression, and "
            "its decision boundary is the hyperplane $a = 0$.",
            symbols=symbols,
            name="a",
            without="exp, log",
        ),
    )

"""Derivations on gradient descent, stochastic gradients and Newton's method."""

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind


@kind("Descent on a parabola, in symbols", section="How small is a small step?", minutes=5)
def derive_descent_on_a_parabola(dice: Dice) -> Problem:
    cost, slope, L, best, limit = dice.pick(
        (r"\frac{a}{2} (w - b)^2", "a(w - b)", "a", "b", "2/a"),
        ("a (w - b)^2", "2a(w - b)", "2a", "b", "1/a"),
        (r"\frac{a}{2} w^2 - b w", "(a w - b)", "a", "b/a", "2/a"),
        (r"\frac{1}{2} (a w - b)^2", "a(a w - b)", "a^2", "b/a", "2/a^2"),
    )
    constants = {"a": "positive", "b": "real"}
    factor = f"(1 - {L} η)"
    return Problem(
        rf"Gradient descent with the learning rate $\eta$ minimises $J(w) = {cost}$, where "
        "$a > 0$. It starts at $w_0$, which is not the minimum.",
        Derivation(
            "Write the weight after one step from $w$.",
            f"w - η * {slope}",
            {
                "Adding the slope raises the cost. Subtract it.": f"w + η {slope}",
                "That is only the change of the weight. Add it to w.": f"-η {slope}",
            },
            rf"Differentiating gives $J'(w) = {slope}$. The update rule subtracts $\eta$ times "
            rf"this slope, so the new weight is $w - \eta \cdot {slope}$.",
            symbols={**constants, "η": "positive", "w": "real"},
        ),
        Derivation(
            "Write the weight after $t$ steps from $w_0$, without a sum.",
            f"{best} + {factor}^t (w_0 - {best})",
            {
                "That is the error. Add the position of the minimum.": f"{factor}^t (w_0 - {best})",
                "The factor multiplies the error, and not the weight itself.": f"{factor}^t w_0",
                "That uses the first slope in every step. The slope changes as w moves.": (
                    f"w_0 - t {L} η (w_0 - {best})"
                ),
            },
            f"The slope is 0 at the minimum ${best}$, and can be written as ${L}(w - {best})$. "
            f"Subtract ${best}$ from both sides of the update. This shows that each step "
            rf"multiplies the error $w - {best}$ by $1 - {L} \eta$. After $t$ steps the error is "
            rf"$(1 - {L} \eta)^t (w_0 - {best})$. Add ${best}$ to get the weight.",
            symbols={**constants, "η": "positive", "w_0": "real", "t": "count"},
        ),
        Derivation(
            r"Descent converges exactly when $\eta$ is between 0 and some limit. Write this limit.",
            limit,
            {
                "Just above that rate the weight oscillates, but it still converges.": f"1/({L})",
                "The fraction is inverted. A larger curvature needs a smaller rate.": f"({L})/2",
            },
            rf"The power $(1 - {L} \eta)^t$ tends to 0 exactly when $-1 < 1 - {L} \eta < 1$. The "
            r"right inequality says that $\eta > 0$, and the left that "
            rf"$\eta < {limit}$.",
            symbols=constants | {"η": "positive"},
            solve_for="η",
        ),
    )


@kind("Descent on a quadratic, in matrices", section="Why a small step lowers the cost", minutes=6)
def derive_descent_in_matrices(dice: Dice) -> Problem:
    quadratic = {"A": "D×D, positive definite", "b": "D"}
    data = {"X": "N×D", "x_n": "rows of X", "y": "N"}
    setting, symbols, gradient, H, H_tex, offset_tex = dice.pick(
        (
            r"\frac{1}{2} w^\top A w - b^\top w$, where $A$ is symmetric and positive definite",
            quadratic,
            "(A w - b)",
            "A",
            "A",
            "b",
        ),
        (
            r"\frac{1}{2N} \lVert Xw - y \rVert^2$, where $X$ has linearly independent columns",
            data,
            "X^T (X w - y)/N",
            "X^T X/N",
            r"\frac{1}{N} X^\top X",
            r"\frac{1}{N} X^\top y",
        ),
        (
            r"\frac{1}{2} \lVert Xw - y \rVert^2 + \frac{\lambda}{2} \lVert w \rVert^2$, where "
            r"$\lambda > 0$",
            data | {"λ": "positive"},
            "(X^T (X w - y) + λ w)",
            "(X^T X + λ I)",
            r"X^\top X + \lambda I",
            r"X^\top y",
        ),
    )
    symbols = symbols | {"η": "positive"}
    return Problem(
        rf"Gradient descent with the learning rate $\eta$ minimises $J(w) = {setting}.",
        Derivation(
            "Write the weights after one step from $w$.",
            f"w - η {gradient}",
            {
                "Adding the gradient raises the cost. Subtract it.": f"w + η {gradient}",
                "The term of J that is linear in w has a gradient too.": f"w - η {H} w",
                "The penalty has a gradient too.": (
                    "w - η X^T (X w - y)" if "λ" in symbols else None
                ),
            },
            rf"Differentiating term by term gives $\nabla J = ({H_tex}) w - {offset_tex}$. The "
            r"update rule subtracts $\eta$ times this gradient from $w$.",
            symbols=symbols | {"w": "D"},
        ),
        Derivation(
            r"The error is $z = w - w^\ast$, where $w^\ast$ is the minimum. Write the error after "
            "one step, in terms of the error $z$ before it.",
            f"z - η {H} z",
            {
                "That is only the change of the error. Add it to z.": f"-η {H} z",
                "The gradient is the Hessian times the error, and not the error itself.": "z - η z",
            },
            rf"The Hessian is $H = {H_tex}$. The gradient is 0 at the minimum, so "
            rf"$H w^\ast = {offset_tex}$, and therefore $\nabla J = H(w - w^\ast) = Hz$. Subtract "
            r"$w^\ast$ from both sides of the update. The new error is $(I - \eta H) z$.",
            symbols=symbols | {"z": "D"},
        ),
        Derivation(
            r"The smallest eigenvalue of the Hessian is $\mu$, and the largest is $L$. Along each "
            r"eigenvector, a step multiplies the error by some factor. Which $\eta$ minimises the "
            "largest absolute value of these factors?",
            "2/(L + μ)",
            {
                "At that rate the error in the steepest direction does not shrink at all.": "2/L",
                "That is best for the steepest direction, but too slow for the flattest.": "1/L",
                "That is best for the flattest direction, but too large for the steepest.": "1/μ",
            },
            r"Along an eigenvector, a step multiplies the error by 1 minus $\eta$ times the "
            r"eigenvalue. So the factors range from $1 - \eta L$ to $1 - \eta \mu$. Their largest "
            r"absolute value is least when the two ends are opposite: $1 - \eta \mu = \eta L - 1$. "
            r"Solving gives $\eta = 2/(L + \mu)$.",
            symbols={"μ": "from 0.2 to 1", "L": "from 2 to 5"},
            name="η",
        ),
    )


@kind("The best step along the gradient", section="Why a small step lowers the cost", minutes=5)
def derive_exact_line_search(dice: Dice) -> Problem:
    cost, symbols, curve, H = dice.pick(
        (
            r"\frac{1}{2} w^\top A w - b^\top w$, where $A$ is symmetric and positive definite",
            {"A": "D×D, positive definite"},
            "g^T A g",
            "A",
        ),
        (
            r"\frac{1}{2} \lVert Xw - y \rVert^2$, where $X$ has linearly independent columns",
            {"X": "N×D", "x_n": "rows of X"},
            "g^T X^T X g",
            "X^T X",
        ),
    )
    symbols = symbols | {"g": "D"}
    return Problem(
        rf"The cost is $J(w) = {cost}. Its gradient at the current $w$ is $g \ne 0$. A line search "
        r"chooses the learning rate $\eta$ for the step from $w$ to $w - \eta g$.",
        Derivation(
            r"Write the change of the cost, $J(w - \eta g) - J(w)$, without $w$.",
            f"-η g^T g + η^2/2 {curve}",
            {
                "That is the linear approximation. Add the term with the Hessian.": "-η g^T g",
                "The second-order term has the factor 1/2.": f"-η g^T g + η^2 {curve}",
            },
            r"For a quadratic cost, Taylor's formula is exact: a step $\Delta$ changes the cost by "
            rf"$g^\top \Delta + \frac{{1}}{{2}} \Delta^\top H \Delta$. "
            f"The Hessian is $H = {tex(H)}$. "
            r"Substituting $\Delta = -\eta g$ gives "
            rf"$-\eta g^\top g + \frac{{1}}{{2}} \eta^2 {tex(curve)}$.",
            symbols=symbols | {"η": "positive"},
        ),
        Derivation(
            r"Find the $\eta$ that gives the lowest cost after the step.",
            f"(g^T g)/({curve})",
            {
                "The fraction is inverted. A larger curvature needs a smaller rate.": (
                    f"({curve})/(g^T g)"
                ),
                "At that rate the cost returns to its old value. The best rate is half of it.": (
                    f"2 (g^T g)/({curve})"
                ),
            },
            r"The change is a parabola in $\eta$ that opens upwards. Its derivative is "
            rf"$-g^\top g + \eta {tex(curve)}$. Setting this to 0 gives "
            rf"$\eta = \frac{{g^\top g}}{{{tex(curve)}}}$.",
            symbols=symbols | {"η": "positive"},
            solve_for="η",
        ),
    )


# The loss of the prediction z = wᵀx and its derivative, in LaTeX and as typed, with a slip.
_LOSSES = (
    (r"\frac{1}{2} (z - y)^2", "real", "z - y", "({z} - {y})", "({y} - {z})"),
    ("e^z - y z", "count", "e^z - y", "(exp({z}) - {y})", "({y} - exp({z}))"),
    ("e^{-yz}", "signs", "-y e^{-yz}", "(-{y} exp(-{y} {z}))", "({y} exp(-{y} {z}))"),
    (
        r"\log(1 + e^{-yz})",
        "signs",
        "-y/(1 + e^{yz})",
        "(-{y}/(1 + exp({y} {z})))",
        "({y}/(1 + exp({y} {z})))",
    ),
)


@kind("Stochastic and batch updates", section="Minibatches", minutes=6)
def derive_sgd_and_batch_updates(dice: Dice) -> Problem:
    loss, targets, derivative, slope, reversed_slope = dice.pick(*_LOSSES)
    one = {"z": "w^T x", "y": "y"}
    each = {"z": "w^T x_n", "y": "y_n"}
    shared = {"w": "D", "λ": "positive", "η": "positive"}
    total = f"sum_n {slope.format(**each)} x_n"
    return Problem(
        r"A model predicts $z = w^\top x$, and its loss on an example $(x, y)$ is "
        rf"$\ell = {loss}$. The cost $J$ is the mean of the losses of $N$ examples $(x_n, y_n)$, "
        r"plus the penalty $\frac{\lambda}{2} \lVert w \rVert^2$. The learning rate is $\eta$.",
        Derivation(
            "Stochastic gradient descent draws one example $(x, y)$ uniformly, and uses it for an "
            r"unbiased estimate of $\nabla J$. Write the weights after this step.",
            f"w - η ({slope.format(**one)} x + λ w)",
            {
                "The penalty has a gradient too.": f"w - η {slope.format(**one)} x",
                "The derivative of the loss has the wrong sign.": (
                    f"w - η ({reversed_slope.format(**one)} x + λ w)"
                ),
            },
            f"The derivative of the loss with respect to $z$ is ${derivative}$, and the gradient "
            rf"of $z$ is $x$. By the chain rule, $\nabla \ell = ({derivative}) x$. "
            r"Its average over "
            "the examples is the gradient of the mean loss. So adding the gradient of the penalty, "
            r"$\lambda w$, gives an unbiased estimate. The step subtracts $\eta$ times this sum.",
            symbols={"x": "D", "y": targets, **shared, "z": "= w^T x"},
        ),
        Derivation(
            "Write the weights after one step of batch gradient descent on $J$.",
            f"w - η (1/N {total} + λ w)",
            {
                "The cost has the mean of the losses, so divide their sum by N.": (
                    f"w - η ({total} + λ w)"
                ),
                "The penalty is outside the mean, so it is not divided by N.": (
                    f"w - η/N ({total} + λ w)"
                ),
            },
            "The gradient of a mean is the mean of the gradients. So "
            r"$\nabla J = \frac{1}{N} \sum_n \nabla \ell_n + \lambda w$, where $\nabla \ell_n$ is "
            rf"$({derivative}) x$ for example $n$. The step subtracts $\eta$ times this gradient.",
            symbols={
                "X": "N×D",
                "x_n": "rows of X",
                "y": f"N, {targets}",
                **shared,
                "z_n": "= w^T x_n",
            },
        ),
    )


@kind("The noise of a minibatch, in symbols", section="The noise of a minibatch", minutes=6)
def derive_minibatch_noise(dice: Dice) -> Problem:
    is_sum = dice.pick(True, False)
    combined, mean, variance = ("sum", "B w", "B σ^2") if is_sum else ("mean", "w", "σ^2/B")
    mean_tex, variance_tex = ("B w", r"B \sigma^2") if is_sum else ("w", r"\sigma^2 / B")
    scaling = "" if is_sum else " Dividing the sum by $B$ divides its variance by $B^2$."
    noise = {"σ": "positive", "B": "count"}
    return Problem(
        "The cost is $J(w) = w^2 / 2$. At a fixed $w$, the gradient of one random example has the "
        rf"mean $w$ and the variance $\sigma^2$. A program computes $g$, the {combined} of the "
        r"gradients of $B$ independently drawn examples, and moves to $w - \eta g$.",
        Derivation(
            "Find the variance of $g$.",
            variance,
            {
                "Variances add over the draws. Dividing by B divides a variance by B².": (
                    "B^2 σ^2" if is_sum else "σ^2/B^2"
                ),
                "That is the standard deviation. Square it.": f"sqrt({variance})",
            },
            r"The variances of independent draws add, so their sum has the variance $B \sigma^2$."
            f"{scaling} So $g$ has the variance ${variance_tex}$.",
            symbols=noise,
        ),
        Derivation(
            "Find the expected cost after the step.",
            f"((w - η {mean})^2 + η^2 {variance})/2",
            {
                "That is the cost at the expected weight. The variance adds to it.": (
                    f"(w - η {mean})^2/2"
                ),
                "Multiplying by η multiplies a variance by η².": (
                    f"((w - η {mean})^2 + η {variance})/2"
                ),
            },
            rf"The new weight has the mean $w - \eta {mean_tex}$ and the variance "
            rf"$\eta^2 {variance_tex}$. An expected square is the squared mean plus the variance. "
            rf"So the expected cost is $\frac{{1}}{{2}} ((w - \eta {mean_tex})^2 + \eta^2 "
            f"{variance_tex})$. It is above 0 even if the step starts at the minimum $w = 0$.",
            symbols=noise | {"w": "real", "η": "positive"},
        ),
    )


@kind("Newton's method for N examples", section="Newton's method", minutes=7)
def derive_newton_update(dice: Dice) -> Problem:
    loss, targets, prediction, prediction_tex, curvature = dice.pick(
        (r"\log(1 + e^{z_n}) - y_n z_n", "binary", "σ(z_n)", "1/(1 + e^{-z_n})", "p_n (1 - p_n)"),
        ("e^{z_n} - y_n z_n", "count", "exp(z_n)", "e^{z_n}", "p_n"),
    )
    has_penalty = dice.pick(True, False)
    penalty = r" + \frac{\lambda}{2} \lVert w \rVert^2" if has_penalty else ""
    slope, ridge = (" + λ w", " + λ I") if has_penalty else ("", "")
    symbols = {
        "X": "N×D, from -1 to 1",
        "x_n": "rows of X",
        "y": f"N, {targets}",
        "w": "D, from -1 to 1",
        "z_n": "= w^T x_n",
        "p_n": f"= {prediction}",
    } | ({"λ": "positive"} if has_penalty else {})
    return Problem(
        rf"The cost is $J(w) = \sum_n ({loss}){penalty}$, where $z_n = w^\top x_n$. "
        r"You may use the "
        f"abbreviation $p_n = {prediction_tex}$.",
        Derivation(
            "Find the gradient $g$ of $J$.",
            f"sum_n (p_n - y_n) x_n{slope}",
            {"The difference has the wrong sign.": f"sum_n (y_n - p_n) x_n{slope}"},
            "The derivative of term $n$ with respect to $z_n$ is $p_n - y_n$, and the gradient of "
            rf"$z_n$ is $x_n$. By the chain rule, $g = \sum_n (p_n - y_n) x_n{tex(slope)}$.",
            symbols=symbols,
            name="g",
        ),
        Derivation(
            "Find the Hessian $H$ of $J$.",
            f"sum_n {curvature} x_n x_n^T{ridge}",
            {
                "By the chain rule, each term also has the derivative of p as a factor.": (
                    f"sum_n x_n x_n^T{ridge}"
                ),
            },
            "Differentiate the gradient again. The derivative of $p_n$ with respect to $z_n$ is "
            f"${curvature}$, and the chain rule gives another factor $x_n^\\top$. So "
            rf"$H = \sum_n {curvature} x_n x_n^\top{tex(ridge)}$.",
            symbols=symbols,
            name="H",
        ),
        Derivation(
            r"Newton's method moves to $w + \Delta$, where $\Delta$ minimises "
            r"$g^\top \Delta + \frac{1}{2} \Delta^\top H \Delta$. Assume that $H$ is positive "
            "definite, and write the new weights in terms of $w$, $g$ and $H$.",
            "w - H^-1 g",
            {
                "Solving HΔ = −g needs the inverse of H.": "w - H g",
                "The sign is wrong. The equation is g + HΔ = 0.": "w + H^-1 g",
                "That is the step Δ. Add it to w.": "-H^-1 g",
            },
            r"The gradient of this expression with respect to $\Delta$ is $g + H \Delta$. Setting "
            r"it to 0 gives $\Delta = -H^{-1} g$. So the new weights are $w - H^{-1} g$.",
            symbols={"w": "D", "g": "D", "H": "D×D, positive definite"},
        ),
    )

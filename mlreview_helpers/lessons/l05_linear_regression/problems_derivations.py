"""Derivations from a squared-error cost to its gradient and its closed form."""

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind

DATA = {"X": "N×D", "x_n": "rows of X", "y": "N", "w": "D"}
LAYOUT = (
    r"Row $n$ of the $N \times D$ matrix $X$ is $x_n^\top$, and the vector $y$ holds the targets."
)
INDEPENDENT = "The columns of $X$ are linearly independent."


@kind("Least squares in matrices", section="The closed form", minutes=6)
def derive_least_squares_in_matrices(dice: Dice) -> Problem:
    scale, typed_scale, factor, typed, wrong = dice.pick(
        (r"\frac{1}{2}", "1/2", "", "", "2 "),
        ("", "", "2", "2 ", ""),
        (r"\frac{1}{N}", "1/N", r"\frac{2}{N}", "2/N ", "1/N "),
        (r"\frac{1}{2N}", "1/(2N)", r"\frac{1}{N}", "1/N ", "2/N "),
    )
    symbols = DATA | {"J": f"hidden = {typed_scale} ||Xw - y||^2"}
    wrong_factor = "The factor is wrong. Multiply the factor in J by the 2 from the square."
    return Problem(
        rf"Linear regression has the cost $J(w) = {scale} \sum_{{n=1}}^N (y_n - w^\top x_n)^2$. "
        f"{LAYOUT} {INDEPENDENT}",
        Derivation(
            r"Find the gradient $\nabla J$ with respect to $w$.",
            f"{typed}X^T(Xw - y)",
            {
                "The sign is reversed. The derivative of y − wᵀx is −x.": f"{typed}X^T(y - Xw)",
                wrong_factor: f"{wrong}X^T(Xw - y)",
            },
            r"By the chain rule, one term $(y_n - w^\top x_n)^2$ has the gradient "
            r"$2 (w^\top x_n - y_n) x_n$. The differences are the entries of $Xw - y$, and "
            r"multiplying by $X^\top$ sums the $x_n$ with these factors. "
            rf"So $\nabla J = {factor} X^\top (Xw - y)$.",
            symbols=symbols,
            name="∇J",
        ),
        Derivation(
            "Find the Hessian $H$ of $J$, which is the matrix of its second derivatives.",
            f"{typed}X^T X",
            {wrong_factor: f"{wrong}X^T X"},
            rf"The gradient is ${factor}X^\top X w$ plus a constant vector. The derivative of "
            rf"$Mw$ with respect to $w$ is the matrix $M$, so $H = {factor} X^\top X$. It is "
            "positive semi-definite, so the cost is convex.",
            symbols=symbols,
            name="H",
        ),
        Derivation(
            "Find the $w$ that minimises $J$.",
            "(X^T X)^-1 X^T y",
            {
                "The matrix in front of w must be inverted.": "X^T X X^T y",
                "The factor N cancels, because it is on both sides.": "1/N (X^T X)^-1 X^T y",
            },
            r"Set the gradient to zero, and drop its constant factor. This gives the normal "
            r"equations $X^\top X w = X^\top y$. With independent columns, $X^\top X$ has an "
            r"inverse. Multiplying by it on the left gives $w = (X^\top X)^{-1} X^\top y$.",
            symbols=symbols,
            solve_for="w",
        ),
        Derivation(
            "Find the matrix $P$ for which the predictions of the best $w$ on the training set "
            "are $Py$.",
            "X (X^T X)^-1 X^T",
            {
                "That would give the targets themselves. X has no inverse, so nothing cancels.": (
                    "I_N"
                ),
                "The inverse from the closed form is missing.": "X X^T",
            },
            r"The predictions are $Xw$. Substituting the best $w$ gives "
            r"$P = X (X^\top X)^{-1} X^\top$. This is the hat matrix, which projects $y$ onto the "
            "column space of $X$.",
            symbols=DATA,
            name="P",
            in_terms_of="X",
        ),
    )


@kind("A line with an intercept, in symbols", section="The closed form", minutes=7)
def derive_slope_and_intercept(dice: Dice) -> Problem:
    half, two, wrong = dice.pick((r"\frac{1}{2}", "", "2"), ("", "2", ""))
    data = {"x": "N", "y": "N", "w": "real"}
    means = {"x̄": "= 1/N sum_n x_n", "ȳ": "= 1/N sum_n y_n"}
    cost = f"hidden = {'1/2' if half else ''} sum_n (y_n - w x_n - b)^2"
    return Problem(
        r"You fit $\hat y = wx + b$ to $N$ examples $(x_n, y_n)$, with the cost "
        rf"$J = {half} \sum_n (y_n - w x_n - b)^2$. The inputs are not all equal. The means of "
        r"the inputs and of the targets are $\bar x$ and $\bar y$.",
        Derivation(
            r"Find $\partial J / \partial w$.",
            f"{two} sum_n (w x_n + b - y_n) x_n".strip(),
            {
                "That is ∂J/∂b. The inner derivative for w has the factor xₙ.": (
                    f"{two} sum_n (w x_n + b - y_n)"
                ),
                "The sign is reversed. The inner derivative is −xₙ.": (
                    f"{two} sum_n (y_n - w x_n - b) x_n"
                ),
                "Check the factor. The derivative of a square has a factor 2.": (
                    f"{wrong} sum_n (w x_n + b - y_n) x_n"
                ),
            },
            "By the chain rule, the derivative of a square is twice the residual times the "
            "derivative of the residual, which is $-x_n$. "
            rf"So $\partial J / \partial w = {two} \sum_n (w x_n + b - y_n) x_n$.",
            symbols=data | {"b": "real", "ŷ_n": "= w x_n + b", "J": cost},
            name="∂J/∂w",
        ),
        Derivation(
            "For a given slope $w$, find the best intercept $b$.",
            "ȳ - w x̄",
            {
                "The term with w changes its sign when you move it to the other side.": "ȳ + w x̄",
                "The sum has N terms b, so divide by N.": "sum_n (y_n - w x_n)",
            },
            r"Setting $\partial J / \partial b$ to zero gives $\sum_n (y_n - w x_n - b) = 0$. The "
            r"sum contains $b$ once for each example. Divide by $N$ to get "
            r"$\bar y - w \bar x - b = 0$, so $b = \bar y - w \bar x$.",
            symbols=data | {"b": "real"} | means,
            solve_for="b",
        ),
        Derivation(
            "Substitute that intercept, and find the best slope $w$ in terms of the data.",
            "(sum_n (x_n - x̄)(y_n - ȳ)) / (sum_n (x_n - x̄)^2)",
            {
                "That is the slope without an intercept. Subtract the means.": (
                    "(sum_n x_n y_n) / (sum_n x_n^2)"
                ),
                "The denominator belongs to the inputs, and not to the targets.": (
                    "(sum_n (x_n - x̄)(y_n - ȳ)) / (sum_n (y_n - ȳ)^2)"
                ),
            },
            r"With that intercept, each residual is $(y_n - \bar y) - w (x_n - \bar x)$. Setting "
            r"the derivative of their sum of squares to zero gives "
            r"$\sum_n (x_n - \bar x)(y_n - \bar y) = w \sum_n (x_n - \bar x)^2$. The sum on the "
            "right is positive, because the inputs differ, so we can divide by it.",
            symbols=data | means | {"b": "hidden = ȳ - w x̄"},
            solve_for="w",
        ),
    )


@kind("Least squares with one parameter", section="Curves", minutes=4)
def derive_single_basis_weight(dice: Dice) -> Problem:
    latex, phi, squared_latex, squared = dice.pick(
        ("x_n", "x_n", "x_n^2", "x_n^2"),
        ("x_n^2", "x_n^2", "x_n^4", "x_n^4"),
        ("e^{x_n}", "exp(x_n)", "e^{2 x_n}", "exp(2 x_n)"),
        (r"\sqrt{x_n}", "sqrt(x_n)", "x_n", "x_n"),
    )
    symbols = {
        "x": "N, positive",
        "y": "N",
        "w": "real",
        "ŷ_n": f"= w {phi}",
        "J": f"hidden = 1/2 sum_n (y_n - w {phi})^2",
    }
    return Problem(
        rf"A model with one parameter $w$ predicts $\hat y_n = w {latex}$ for the input $x_n > 0$. "
        r"Its cost on $N$ examples is $J = \frac{1}{2} \sum_n (y_n - \hat y_n)^2$.",
        Derivation(
            "Find $dJ/dw$.",
            f"sum_n (w {phi} - y_n) {phi}",
            {
                "The derivative of the prediction is missing.": f"sum_n (w {phi} - y_n)",
                "The sign is reversed. The prediction is subtracted inside the square.": (
                    f"sum_n (y_n - w {phi}) {phi}"
                ),
            },
            f"The prediction is linear in $w$, with the derivative ${latex}$. By the chain rule, "
            rf"$dJ/dw = \sum_n (w {latex} - y_n) {latex}$. The 2 from the square cancels the half.",
            symbols=symbols,
            name="dJ/dw",
        ),
        Derivation(
            "Find the $w$ that minimises $J$.",
            f"(sum_n y_n {phi}) / (sum_n {squared})",
            {
                "A factor that depends on n cannot be cancelled from a sum.": (
                    f"(sum_n y_n) / (sum_n {phi})"
                ),
                "A ratio of sums is not the mean of the ratios.": f"1/N sum_n y_n / {phi}",
            },
            rf"Setting the derivative to zero gives $w \sum_n {squared_latex} = \sum_n y_n "
            f"{latex}$. Divide by the sum on the left. That sum is also the second derivative, and "
            "it is positive, so this is the minimum.",
            symbols=symbols,
            solve_for="w",
        ),
    )


@kind("Gradient steps for linear regression", section="The gradient", minutes=4)
def derive_least_mean_squares_rule(dice: Dice) -> Problem:
    scale, typed_scale, factor, wrong = dice.pick(
        (r"\frac{1}{2}", "1/2", "", "2"), ("", "", "2", "")
    )
    symbols = DATA | {"η": "positive"}
    return Problem(
        rf"Example $n$ has the loss $\ell_n = {scale} (y_n - w^\top x_n)^2$, and the cost $J$ is "
        rf"the mean of the $N$ losses. {LAYOUT} A step of gradient descent subtracts $\eta$ times "
        "a gradient from $w$.",
        Derivation(
            r"Find $\partial J / \partial w_d$, the derivative with respect to one weight. Feature "
            "$d$ of example $n$ is $x_{nd}$.",
            f"{factor or 1}/N sum_n (w^T x_n - y_n) x_nd",
            {
                "J is a mean, so divide by N.": f"{factor} sum_n (w^T x_n - y_n) x_nd",
                "The sign is reversed. The inner derivative has a minus sign.": (
                    f"{factor or 1}/N sum_n (y_n - w^T x_n) x_nd"
                ),
            },
            r"Only one term of $w^\top x_n$ contains $w_d$, and its derivative is $x_{nd}$. By the "
            "chain rule, "
            rf"$\partial \ell_n / \partial w_d = {factor} (w^\top x_n - y_n) x_{{nd}}$. "
            "The derivative of a mean is the mean of the derivatives.",
            symbols=DATA | {"J": f"hidden = {typed_scale} ||Xw - y||^2 / N"},
            name="∂J/∂w_d",
        ),
        Derivation(
            r"Give the new weight vector after one step on the loss $\ell_n$ of a single example.",
            f"w + {factor}η (y_n - w^T x_n) x_n",
            {
                "That step goes along the gradient. Descent subtracts it.": (
                    f"w - {factor}η (y_n - w^T x_n) x_n"
                ),
                "Check the factor. The derivative of a square has a factor 2.": (
                    f"w + {wrong}η (y_n - w^T x_n) x_n"
                ),
            },
            rf"The gradient of one loss is ${factor}(w^\top x_n - y_n) x_n$. Subtracting $\eta$ "
            rf"times it gives $w + {factor} \eta (y_n - w^\top x_n) x_n$. This is the least mean "
            "squares rule: if the prediction is too low, it moves $w$ in the direction of $x_n$.",
            symbols=symbols,
            name="w",
        ),
    )


@kind("Least squares with several outputs", section="Several outputs", minutes=4)
def derive_several_outputs(dice: Dice) -> Problem:
    half, two = dice.pick((r"\frac{1}{2}", ""), ("", "2"))
    symbols = {
        "X": "N×D",
        "x_n": "rows of X",
        "Y": "N×K",
        "y_n": "rows of Y",
        "W": "D×K",
        "J": f"hidden = {'1/2' if half else ''} ||XW - Y||_F^2",
    }
    return Problem(
        r"A model predicts $K$ outputs as $W^\top x_n$, where $W$ is a $D \times K$ matrix. Its "
        rf"cost is $J = {half} \sum_n \lVert y_n - W^\top x_n \rVert^2$. The $N$ rows of $X$ are "
        rf"the $x_n^\top$, and those of $Y$ are the $y_n^\top$. {INDEPENDENT}",
        Derivation(
            r"Find the gradient $\nabla J$, as a matrix of the same shape as $W$.",
            f"{two}X^T(XW - Y)",
            {"The sign is reversed. Use prediction minus target.": f"{two}X^T(Y - XW)"},
            "The cost is a sum over the outputs, and column $k$ of $W$ appears only in the term "
            rf"of output $k$. So the gradient for that column is ${two}X^\top$ times column $k$ "
            rf"of $XW - Y$. Putting these columns together gives ${two}X^\top (XW - Y)$.",
            symbols=symbols,
            name="∇J",
        ),
        Derivation(
            "Find the $W$ that minimises $J$.",
            "(X^T X)^-1 X^T Y",
            {"The matrix in front of W must be inverted.": "X^T X X^T Y"},
            r"Setting the gradient to zero gives $X^\top X W = X^\top Y$, so "
            r"$W = (X^\top X)^{-1} X^\top Y$. Each column is the ordinary least-squares solution "
            "for one output.",
            symbols=symbols,
            solve_for="W",
        ),
    )


@kind("The gradient of a quadratic function", section="The gradient", minutes=4)
def derive_quadratic_form_gradient(dice: Dice) -> Problem:
    is_symmetric, is_w_first = dice.pick(True, False), dice.pick(True, False)
    linear, shape, B = ("w^T B c", "D×K", "B") if is_w_first else ("c^T B w", "K×D", "B^T")
    hessian = "2M" if is_symmetric else "(M + M^T)"
    symbols = {
        "w": "D",
        "M": "D×D, symmetric" if is_symmetric else "D×D",
        "B": shape,
        "c": "K",
        "f": f"hidden = w^T M w - {linear}",
    }
    wrong_hessians = {"The vector w appears twice in wᵀMw, which gives two terms.": "M"}
    if not is_symmetric:
        wrong_hessians["That needs a symmetric M. In general the two terms differ."] = "2M"
    return Problem(
        rf"Let $f(w) = w^\top M w - {tex(linear)}$. The matrices $M$ and $B$ and the vector $c$ "
        f"are constant, and $M$ {'is' if is_symmetric else 'need not be'} symmetric.",
        Derivation(
            "Find the gradient of $f$ with respect to $w$, as a column vector.",
            f"{hessian} w - {B} c",
            {message: f"{wrong} w - {B} c" for message, wrong in wrong_hessians.items()}
            | {"The linear term also depends on w.": f"{hessian} w"},
            r"The vector $w$ appears twice in $w^\top M w$. By the product rule, the first gives "
            r"$Mw$ and the second gives $M^\top w$. These are equal if $M$ is symmetric. The "
            rf"linear term is $a^\top w$ with $a = {tex(B)} c$, and its gradient is $a$. So "
            rf"$\nabla f = {tex(hessian)} w - {tex(B)} c$.",
            symbols=symbols,
            name="∇f",
        ),
        Derivation(
            "Find the Hessian of $f$, the matrix of its second derivatives.",
            hessian,
            wrong_hessians,
            "The gradient is a matrix times $w$, minus a constant vector. Differentiating it "
            f"again leaves that matrix, so the Hessian is ${tex(hessian)}$.",
            symbols=symbols,
            name="H",
        ),
    )

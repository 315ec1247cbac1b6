"""The perceptron's update, derived as a step of stochastic gradient descent."""

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind


@kind("The update of the perceptron", section="No closed form, so walk downhill", minutes=4)
def derive_perceptron_update(dice: Dice) -> Problem:
    has_intercept = dice.pick(True, False)
    b = " + b" if has_intercept else ""
    symbols = {"w": "D", "x": "D", "y": "signs", "η": "positive"}
    if has_intercept:
        symbols["b"] = "real"
    length = "(x^T x + 1)" if has_intercept else "x^T x"
    slips = {
        "The sign is wrong. The step lowers the loss, so it raises the margin.": f"-η {length}",
        "The label appears twice, in the margin and in the step, and y² = 1.": f"η y {length}",
    }
    if has_intercept:
        slips["The intercept changes too."] = "η x^T x"
    trained = "$w$ and $b$" if has_intercept else "$w$"
    intercept_step = r"In the same way, $b$ grows by $\eta y$. " if has_intercept else ""
    return Problem(
        rf"A perceptron predicts the sign of $w^\top x{b}$. An example $x$ with the label $y$, "
        rf"which is $-1$ or $+1$, has the margin $m = y (w^\top x{b})$ and the loss "
        r"$\max(0, -m)$. This example is misclassified, with $m < 0$. You take one step of "
        rf"gradient descent on its loss for {trained}, with the learning rate $\eta$.",
        Derivation(
            "Write the weight vector after the step.",
            "w + η y x",
            {
                "The gradient is −yx, and the step subtracts it.": "w - η y x",
                "The direction of the step depends on the label.": "w + η x",
                "That is only the change. Add it to the old weights.": "η y x",
            },
            rf"For $m < 0$ the loss is $-m = -y (w^\top x{b})$, and its gradient with respect to "
            r"$w$ is $-yx$. The step subtracts $\eta$ times the gradient, which gives "
            r"$w + \eta y x$.",
            symbols=symbols,
        ),
        Derivation(
            "Find the margin of this example after the step, minus its margin before the step.",
            f"η {length}",
            slips,
            rf"The weights grow by $\eta y x$. {intercept_step}Substitute this into the margin, "
            r"and use $y^2 = 1$. The margin grows by "
            rf"$\eta {tex(length)}$. This is never negative, but it can be "
            "too small to make the margin positive in one step.",
            symbols=symbols,
        ),
    )

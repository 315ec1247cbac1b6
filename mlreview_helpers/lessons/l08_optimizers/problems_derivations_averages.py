"""Derivations on the moving averages of momentum, RMSprop and Adam."""

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind


@kind("Momentum as a sum of gradients", section="What the average holds", minutes=6)
def derive_momentum_sum(dice: Dice) -> Problem:
    averages = dice.pick(True, False)
    gain, other_gain = ("(1 - β) ", "") if averages else ("", "(1 - β) ")
    total = "(1 - β^t)" if averages else "(1 - β^t)/(1 - β)"
    total_tex = r"(1 - \beta^t)" if averages else r"\frac{1 - \beta^t}{1 - \beta}"
    limit, other_limit = ("-η c", "-η c/(1 - β)") if averages else ("-η c/(1 - β)", "-η c")
    limit_tex = "c" if averages else r"c/(1 - \beta)"
    other_form = f"That is for the form of momentum {'without' if averages else 'with'} 1 − β."
    return Problem(
        rf"In step $s = 1, 2, \dots$, momentum sets $v \leftarrow \beta v + {tex(gain)}g_s$ and "
        r"then $w \leftarrow w - \eta v$. Here $g_s$ is the gradient that step $s$ uses for this "
        r"one weight, $0 < \beta < 1$, and $v$ starts at 0.",
        Derivation(
            "Write $v$ after $t$ steps, as a sum over $s$ from 1 to $t$.",
            f"{gain}sum_s β^(t - s) g_s",
            {
                other_form: f"{other_gain}sum_s β^(t - s) g_s",
                "The oldest gradient must have the highest power of β.": f"{gain}sum_s β^s g_s",
                "The newest gradient has not yet been multiplied by β.": (
                    f"{gain}sum_s β^(t - s + 1) g_s"
                ),
            },
            f"Step $s$ adds ${tex(gain)}g_s$ to $v$. Each of the $t - s$ later steps multiplies "
            "this "
            rf"term by $\beta$. Adding all terms gives ${tex(gain)}\sum_s \beta^{{t - s}} g_s$.",
            symbols={"g": "t", "β": "probability"},
            name="v",
        ),
        Derivation(
            "Now let every gradient equal $c$. Write $v$ after $t$ steps, without a sum.",
            f"{total} c",
            {
                "The sum has t terms, so the power of β is t.": (
                    f"{total} c".replace("^t", "^(1 + t)")
                ),
                "That is the limit for large t. Sum only t terms.": "c"
                if averages
                else "c/(1 - β)",
            },
            r"The powers $1, \beta, \dots, \beta^{t-1}$ form a geometric series, whose sum is "
            rf"$(1 - \beta^t)/(1 - \beta)$. Multiplying by ${tex(gain)}c$ gives ${total_tex} c$.",
            symbols={"c": "real", "β": "probability", "t": "count"},
            name="v",
        ),
        Derivation(
            "Each step changes $w$ by some amount. With that constant gradient, find the limit of "
            "this change as $t$ grows.",
            limit,
            {other_form: other_limit, "The weight moves against the gradient.": limit[1:]},
            rf"The power $\beta^t$ tends to 0, so $v$ tends to ${limit_tex}$. The change of $w$ is "
            rf"$-\eta v$, which tends to $-\eta {limit_tex}$.",
            symbols={"c": "real", "β": "probability", "η": "positive"},
        ),
    )


@kind("RMSprop and AdaGrad on a constant slope", section="Adam", minutes=5)
def derive_rmsprop_step_length(dice: Dice) -> Problem:
    g, sign, direction = dice.pick(("g > 0", "-", "from 1 to 3"), ("g < 0", "", "from -3 to -1"))
    opposite = "" if sign else "-"
    symbols = {"g": direction, "γ": "probability", "t": "count"}
    with_rate = symbols | {"η": "positive"}
    wrong_sign = "The sign is wrong. The weight moves against the gradient."
    return Problem(
        r"RMSprop sets $S \leftarrow \gamma S + (1 - \gamma) g^2$ and then "
        r"$w \leftarrow w - \eta g / \sqrt{S}$, where $0 < \gamma < 1$ and $S$ starts at 0. One "
        f"weight has the same gradient ${g}$ in every step.",
        Derivation(
            "Write $S$ after $t$ steps, without a sum.",
            "(1 - γ^t) g^2",
            {
                "That is S after the first step.": "(1 - γ) g^2",
                "The power applies to γ, and not to 1 − γ.": "(1 - γ)^t g^2",
            },
            r"Substituting the rule into itself gives "
            r"$S = (1 - \gamma)(1 + \gamma + \dots + \gamma^{t-1}) g^2$. The geometric series has "
            r"the sum $(1 - \gamma^t)/(1 - \gamma)$, so $S = (1 - \gamma^t) g^2$.",
            symbols=symbols,
            name="S",
        ),
        Derivation(
            "Write the change of $w$ in step $t$, without $g$.",
            f"{sign}η/sqrt(1 - γ^t)",
            {
                wrong_sign: f"{opposite}η/sqrt(1 - γ^t)",
                "The denominator is the square root of S.": f"{sign}η/(1 - γ^t)",
            },
            r"The denominator is $\sqrt{S} = \sqrt{1 - \gamma^t} \lvert g \rvert$, and "
            rf"$g / \lvert g \rvert = {opposite}1$. So the change is "
            rf"${sign}\eta / \sqrt{{1 - \gamma^t}}$. It does not depend on the size of the "
            r"gradient, and its length tends to $\eta$.",
            symbols=with_rate,
            in_terms_of="η γ t",
        ),
        Derivation(
            r"AdaGrad uses $S \leftarrow S + g^2$ instead. Write its change of $w$ in step $t$, "
            "without $g$.",
            f"{sign}η/sqrt(t)",
            {
                wrong_sign: f"{opposite}η/sqrt(t)",
                "The denominator is the square root of S.": f"{sign}η/t",
            },
            r"After $t$ steps $S = t g^2$, so $\sqrt{S} = \sqrt{t} \lvert g \rvert$. The change is "
            rf"${sign}\eta / \sqrt{{t}}$, which tends to 0 although the gradient does not shrink.",
            symbols=with_rate,
            in_terms_of="η γ t",
        ),
    )


@kind("Adam's bias correction, in symbols", section="Adam", minutes=6)
def derive_adam_bias_correction(dice: Dice) -> Problem:
    state = dice.pick("v", "S")
    if state == "v":
        averaged, decay, moment = "gradient", "β", "μ"
        slip = {"That is the limit for large t.": "μ"}
    else:
        averaged, decay, moment = "squared gradient", "γ", "(μ^2 + σ^2)"
        slip = {"An expected square is the squared mean plus the variance.": "(1 - γ^t) μ^2"}
    rates = {"β": "probability", "γ": "probability"}
    first_step = rates | {"η": "positive", "g": "positive"}
    return Problem(
        r"For a weight with the gradient $g$, Adam sets $v \leftarrow \beta v + (1 - \beta) g$ and "
        r"$S \leftarrow \gamma S + (1 - \gamma) g^2$. Both start at 0, and the decay rates are "
        r"between 0 and 1. Without bias correction, it would change the weight by "
        r"$-\eta v / \sqrt{S}$.",
        Derivation(
            r"Suppose that every gradient has the mean $\mu$ and the variance $\sigma^2$. Write "
            f"the expected value of ${state}$ after $t$ steps, without a sum.",
            f"(1 - {decay}^t) {moment}",
            slip | {"That is the value after the first step.": f"(1 - {decay}) {moment}"},
            f"After $t$ steps, ${state}$ is a sum in which the {averaged} of step $s$ has the "
            rf"coefficient $(1 - {tex(decay)}) {tex(decay)}^{{t - s}}$. These coefficients form a "
            f"geometric series with the sum $1 - {tex(decay)}^t$. Each {averaged} has the expected "
            f"value ${tex(moment)}$. Expectation is linear, so the result is "
            f"$(1 - {tex(decay)}^t) {tex(moment)}$. Dividing by $1 - {tex(decay)}^t$ removes the "
            "bias.",
            symbols=rates | {"μ": "real", "σ": "positive", "t": "count"},
        ),
        Derivation(
            "The first gradient is $g > 0$. Write the first change of the weight without bias "
            "correction. Simplify it so that it does not contain $g$.",
            "-η (1 - β)/sqrt(1 - γ)",
            {
                "The denominator is the square root of S.": "-η (1 - β)/(1 - γ)",
                "That is the change with bias correction.": "-η",
            },
            r"After one step, $v = (1 - \beta) g$ and $\sqrt{S} = \sqrt{1 - \gamma} \ g$. The "
            r"gradient cancels, which leaves $-\eta (1 - \beta) / \sqrt{1 - \gamma}$. "
            r"With the usual $\beta = 0.9$ and $\gamma = 0.999$, its length is about $3 \eta$.",
            symbols=first_step,
            in_terms_of="η β γ",
        ),
        Derivation(
            "Write that first change with bias correction of both averages, again without $g$.",
            "-η",
            {
                "The average v must be corrected too.": "-η (1 - β)",
                "The average S must be corrected too.": "-η/sqrt(1 - γ)",
            },
            r"In the first step, bias correction divides $v$ by $1 - \beta$, and $S$ by "
            r"$1 - \gamma$. This gives $g$ and $g^2$. So the change is "
            r"$-\eta g / \sqrt{g^2} = -\eta$.",
            symbols=first_step,
            in_terms_of="η β γ",
        ),
    )

"""Paper problems on gradient descent and its relatives."""

import math

import numpy as np

from ..optimizers import GradientDescent, Momentum, stability_limit
from ._kit import (
    POSITIVE,
    Count,
    Dice,
    Match,
    Number,
    Problem,
    See,
    SelectAll,
    Sketch,
    Vector,
    kind,
    num,
    require,
    sum_of,
    term,
    vec,
)


@kind("Two steps of descent", section="Gradient descent", minutes=1)
def descent_steps(dice: Dice) -> Problem:
    a, best, eta = dice.whole(1, 2), dice.pick(-3, -1, 2, 3, 4, 5), dice.pick(0.1, 0.2, 0.3, 0.4)
    w0, descent = best + dice.pick(-2, -1, 1, 2), GradientDescent(eta)
    distance = f"({sum_of((1, 'w'), (-best, ''))})"

    def step(w: float) -> float:
        return float(descent(np.array(w), np.array(2 * a * (w - best)))[0])

    w1, w2 = step(w0), step(step(w0))
    g0, g1 = 2 * a * (w0 - best), 2 * a * (w1 - best)
    first = Number(
        "What is $w$ after one step?",
        w1,
        {
            "You added the slope, which leads uphill. Subtract it.": w0 + eta * g0,
            "The square brings a factor 2 into the slope.": w0 - eta * g0 / 2,
            "Multiply the slope by the learning rate first.": w0 - g0,
        },
        f"The slope is ${2 * a}{distance}$, which is ${g0}$ at the start. Step against it: "
        rf"${w0} - {eta} \cdot {term(g0)} = {num(w1)}$.",
        name="w, w1, w^(1)",
        not_name="J",
    )
    second = Number(
        "What is $w$ after two steps?",
        w2,
        {
            "You used the old slope again. Work it out afresh at the new w.": w1 - eta * g0,
            "You added the new slope, which leads uphill. Subtract it.": w1 + eta * g1,
        },
        rf"The slope is now ${num(g1)}$, so ${num(w1)} - {eta} \cdot {term(g1)} = {num(w2)}$.",
        name="w, w2, w^(2)",
        not_name="J",
        carry=step,
    )
    look = "Follow the first two steps on the right. The demo measures w from the minimum."
    return Problem(
        f"Gradient descent minimises $J(w) = {sum_of((a, distance))}^2$. It starts at $w = {w0}$, "
        rf"with the learning rate $\eta = {eta}$.",
        *(first, second),
        see=See("learning_rate", look, learning_rate=eta, curvature=2 * a, w0=w0 - best),
    )


@kind("The largest stable rate", section="Many weights, many curvatures", minutes=3)
def largest_stable_rate(dice: Dice) -> Problem:
    (low, a), c = sorted(dice.sample(range(2, 9), 2)), dice.whole(1, 3)
    first, second = dice.sample([low, a])
    lost = {"That is the square's coefficient. Differentiating twice doubles it.": a}
    cost, L, slips, working = dice.pick(
        (
            sum_of((a, "w^2"), (-low, "w"), (c, "")),
            2 * a,
            lost,
            f"The slope is ${2 * a}w - {low}$, so the only curvature is its derivative, {2 * a}.",
        ),
        (
            sum_of((first, "w_1^2"), (second, "w_2^2"), (-c, "w_1")),
            2 * a,
            lost | {"That is the smaller curvature. The steeper one sets the limit.": 2 * low},
            f"The Hessian is diagonal, with the second derivatives {2 * first} and {2 * second}. "
            f"These are its eigenvalues, and the larger is {2 * a}.",
        ),
        (
            sum_of((a, "w_1^2"), (a, "w_2^2"), (c, "w_1 w_2")),
            2 * a + c,
            {
                "That is along an axis. The product term makes a diagonal steeper still.": 2 * a,
                "That is the smaller eigenvalue. The steeper one sets the limit.": 2 * a - c,
            },
            f"The Hessian has {2 * a} on its diagonal and {c} off it. Along $(1, -1)$ its "
            f"eigenvalue is {2 * a - c}, and along $(1, 1)$ it is ${2 * a} + {c} = {2 * a + c}$.",
        ),
    )
    limit = float(stability_limit(L))
    rate = Number(
        "Above a certain learning rate, descent diverges. What is that rate?",
        limit,
        {
            "At 1/L it only begins to overshoot. It still settles up to twice that.": 1 / L,
            "Upside down: the steeper the bowl, the smaller the safe step.": L / 2,
        },
        r"Each step multiplies the error in the steepest direction by $1 - \eta L$. That must stay "
        rf"above $-1$, so the limit is $\frac{{2}}{{{L}}} = {num(limit)}$.",
        name="η, learning rate",
        within=POSITIVE,
        is_threshold=True,
        carry=lambda L: 2 / L,
    )
    look = "At the limit, the steepest direction bounces for ever. Nudge η each way."
    return Problem(
        rf"You run gradient descent with a fixed learning rate $\eta$ on $J = {cost}$.",
        Number(
            "What is $L$, the largest curvature of $J$ in any direction?",
            L,
            slips,
            working,
            name="L, curvature",
            within=POSITIVE,
        ),
        rate,
        see=See("learning_rate", look, learning_rate=limit, curvature=L, w0=-0.6),
    )


@kind("Two steps with momentum", section="Momentum", minutes=3)
def momentum_steps(dice: Dice) -> Problem:
    L, w0, eta = dice.pick(2, 4), dice.pick(-2, -1, 1, 2), dice.pick(0.1, 0.2, 0.4)
    beta, averages = dice.pick(0.5, 0.6, 0.8, 0.9), dice.pick(True, False)
    share, other = (1 - beta, 1.0) if averages else (1.0, 1 - beta)

    def two_steps(share: float) -> tuple[float, float]:
        rule = Momentum(eta * share / (1 - beta), beta)
        w, v = rule(np.array(w0), np.array(L * w0))
        return float(w), float(rule(w, L * w, v)[0])

    (w1, w2), (other1, other2) = two_steps(share), two_steps(other)
    v1, v2, times = (w0 - w1) / eta, (w1 - w2) / eta, rf"{num(share)} \cdot " * averages
    mixed = f"That is the other form of momentum. This one has {'the' if averages else 'no'} "
    mixed += "factor 1 − β on the slope."
    first = Number(
        "What is $w$ after one step?",
        w1,
        {mixed: other1, "You added ηv, which leads uphill. Subtract it.": w0 + eta * v1},
        f"The slope ${L}w$ is ${L * w0}$, so $v = {times}{term(L * w0) if averages else L * w0} = "
        rf"{num(v1)}$. Then $w = {w0} - {eta} \cdot {term(v1)} = {num(w1)}$.",
        name="w, w1, w^(1)",
        not_name="v, J",
    )
    second = Number(
        "What is $w$ after two steps?",
        w2,
        {
            mixed: other2,
            "The old v is forgotten. Keep β times it.": w1 - eta * share * L * w1,
        },
        rf"The slope is now ${num(L * w1)}$. So $v$ becomes ${beta} \cdot {term(v1)} + "
        rf"{times}{term(L * w1)}$, which is ${num(v2)}$. Then $w$ is "
        rf"${num(w1)} - {eta} \cdot {term(v2)} = {num(w2)}$.",
        name="w, w2, w^(2)",
        not_name="v, J",
        carry=lambda w: w - beta * (w0 - w) - eta * share * L * w,
    )
    look = "The solid curve starts with your two steps. Its η is rescaled for the demo's bowl."
    rate, slope = eta * L * share / (1 - beta), r"(1 - \beta) J'(w)" if averages else "J'(w)"
    return Problem(
        rf"Each step of momentum sets $v \leftarrow \beta v + {slope}$ and then "
        rf"$w \leftarrow w - \eta v$. Take $J(w) = {sum_of((L / 2, 'w^2'))}$, $\beta = {beta}$ and "
        rf"$\eta = {eta}$. Start from $w = {w0}$ and $v = 0$.",
        *(first, second),
        see=See("momentum_stability", look, learning_rate=rate, beta=beta, w0=w0),
    )


@kind("A step of Newton's method", section="Newton's method", minutes=3)
def newton_step(dice: Dice) -> Problem:
    a, w = dice.whole(2, 9), dice.whole(1, 3)
    cost, slope, curvature, g, h = dice.pick(
        (f"w^4 - {a}w", f"4w^3 - {a}", "12w^2", 4 * w**3 - a, 12 * w**2),
        (f"w^3 - {a}w", f"3w^2 - {a}", "6w", 3 * w**2 - a, 6 * w),
        (f"w^2 + {a}/w", f"2w - {a}/w^2", f"2 + {2 * a}/w^3", 2 * w - a / w**2, 2 + 2 * a / w**3),
        (rf"w - {a}\ln(w)", f"1 - {a}/w", f"{a}/w^2", 1 - a / w, a / w**2),
    )
    return Problem(
        f"You minimise $J(w) = {cost}$ over $w > 0$ by Newton's method, from $w = {w}$.",
        Vector(
            "Give $J'$ and $J''$ at the start, in that order.",
            [g, h],
            {"Those are the other way round. The slope comes first.": [h, g]},
            f"$J' = {slope}$ and $J'' = {curvature}$. At $w = {w}$ they are ${vec([g, h])}$.",
            entries=["J′", "J″"],
        ),
        Number(
            "What is $w$ after one full step?",
            after := w - g / h,
            {
                "You multiplied by the curvature. Newton's method divides by it.": w - g * h,
                "You added J′/J″. Subtract it, as in gradient descent.": w + g / h,
                "That is a plain step with η = 1. Divide the slope by the curvature.": w - g,
            },
            f"The ratio $J'/J''$ is ${num(g / h)}$. Subtract it: "
            f"${w} - {term(g / h)} = {num(after)}$.",
            name="w, w1, w^(1)",
            carry=lambda derivatives: w - derivatives[0] / derivatives[1],
        ),
    )


@kind("Newton's method with two weights", section="Newton's method", minutes=5)
def newton_with_a_hessian(dice: Dice) -> Problem:
    (a, b), c = dice.wholes(1, 3, 2), dice.pick(-1, 1)
    best, w = np.array(dice.wholes(-2, 2, 2)), np.array(dice.wholes(-1, 2, 2))
    H = np.array([[2 * a, c], [c, 2 * b]])
    (d, e), g = -H @ best, H @ (w - best)
    require((w != best).all() and (d or e))
    squares, rest = ((a, "w_1^2"), (b, "w_2^2")), ((c, "w_1 w_2"), (d, "w_1"), (e, "w_2"))
    slopes = [sum_of((p, "w_1"), (q, "w_2"), (r, "")) for (p, q), r in zip(H, (d, e), strict=True)]
    rows = [f"{sum_of((p, 'u'), (q, 'v'))} = {r}" for (p, q), r in zip(H, g, strict=True)]
    return Problem(
        f"You minimise $J = {sum_of(*squares, *rest)}$ by Newton's method, from "
        f"$(w_1, w_2) = {vec(w)}$.",
        Vector(
            "Give the gradient at the start.",
            g,
            {
                "The product w₁w₂ has a slope along each weight too.": g - c * w[::-1],
                "That is the way downhill. The gradient points uphill.": -g,
            },
            f"The slopes are ${slopes[0]}$ and ${slopes[1]}$. At the start they are ${vec(g)}$.",
            entries=["∂J/∂w1, 1", "∂J/∂w2, 2"],
        ),
        Vector(
            "Give $(w_1, w_2)$ after one full step.",
            best,
            {
                "You multiplied by the Hessian. The step needs its inverse.": w - H @ g,
                "You used the Hessian's diagonal alone. Invert all of it.": w - g / H.diagonal(),
                "You added H⁻¹∇J. Subtract it, as in gradient descent.": 2 * w - best,
            },
            rf"The Hessian has the rows ${vec(H[0])}$ and ${vec(H[1])}$. For "
            rf"$(u, v) = H^{{-1}} \nabla J$, solve ${rows[0]}$ and ${rows[1]}$, which gives "
            f"$(u, v) = {vec(w - best)}$. Subtract that from the start. The cost is quadratic, so "
            f"you land on its minimum, ${vec(w)} - {vec(w - best)} = {vec(best)}$.",
            name="w, w^(1)",
            entries=["w1", "w2"],
            carry=lambda g: w - np.linalg.solve(H, g),
        ),
    )


@kind("Match training curves to rates", section="Minibatches", minutes=3)
def training_curves(dice: Dice) -> Problem:
    L, steps, good = dice.pick(0.5, 2, 4, 5, 10, 20), np.arange(41), dice.pick(0.2, 0.3, 0.4)
    jitter = "the cost falls fast. Then the batches' noise keeps it jittering, without growing"
    runs = [
        (dice.pick(0.005, 0.01), 0, "falls slowly and steadily", "it crawls"),
        (good, 0, "falls quickly and smoothly to 0", "the cost falls fast, and with no noise"),
        (good, 0.4, "falls quickly, then jitters above 0", jitter),
        dice.pick(
            (2.0, 0, "stays level", "w bounces between two points of equal cost"),
            (2.01, 0, "rises ever faster", "every step lands further out"),
            (2.04, 0, "rises ever faster", "every step lands further out"),
        ),
    ]
    items = {}
    for product, noise, shape, fate in runs:
        errors = [1.0]
        for kick in dice.wholes(-9, 9, 40):
            errors.append((1 - product) * errors[-1] + noise * kick / 9)
        curve = (steps, np.square(errors))
        picture = Sketch(f"A curve that {shape}.", ("step", 0, 40), ("cost", 0, 2), curves=[curve])
        reason = f"Its factor 1 − ηL is {num(1 - product).replace('-', '−')}, so {fate}."
        batches = "small minibatches" if noise else "all the data"
        items[rf"$\eta = {num(product / L)}$, {batches}"] = picture, reason
    return Problem(
        f"A least-squares cost in one weight has the curvature $L = {L}$. Four runs of descent "
        "share one start. The pictures show how far the cost on all the data is above its minimum.",
        Match(dice, "Match each run to its picture.", items),
    )


@kind("Which costs are convex", section="How small is a small step?", minutes=4)
def convex_costs(dice: Dice) -> Problem:
    a = dice.whole(2, 5)
    true = {
        f"$w^4 + {a}w^2$": f"J″ = 12w² + {2 * a} is positive everywhere.",
        f"$w (w^3 - {a})$": f"It is w⁴ − {a}w, so J″ = 12w², which is never negative.",
        f"$e^{{-{a}w}}$": f"J″ is {a * a} times J, so positive. It need not have a minimum.",
        rf"$\ln(e^{{{a}w}} + 1)$": f"Its slope, {a}σ({a}w), only ever rises.",
        rf"$\sqrt{{(w - {a})^2}}$": (
            f"It is |w − {a}|, whose slope jumps from −1 to 1 and never falls. A kink is allowed."
        ),
    }
    false = {
        f"$w^4 - {a}w^2$": f"J″ = 12w² − {2 * a} is positive at w = 1, but negative at 0.",
        f"$w^3 + {a}w^2$": f"J″ = 6w + {2 * a} is positive at 0, but negative at w = −2.",
        rf"$\ln({a} + w^2)$": f"It curves up at its only minimum, but down once w² passes {a}.",
        rf"$-\exp(-{a}w^2)$": "It curves up at its only minimum, but down as it levels off.",
        rf"$\frac{{1}}{{1 + e^{{-{a}w}}}}$": "A sigmoid curves up below 0, but down above 0.",
    }
    return Problem(
        "Each of these is a cost $J$ in one weight $w$, which can be any real number.",
        SelectAll(dice, "Which are convex?", true, false),
    )


@kind("Count the updates", section="Minibatches", minutes=2)
def count_updates(dice: Dice) -> Problem:
    N, B = dice.pick(600, 1000, 2400, 5000, 12000), dice.pick(20, 32, 50, 64, 128)
    epochs, each = dice.pick(3, 5, 8, 15, 40), math.ceil(N / B)
    working = rf"There are $\frac{{{N}}}{{{B}}} = {each}$ batches."
    if N % B:
        working = f"There are {N // B} full batches, and a last one of {N % B} examples. "
        working += f"That makes {each}."
    return Problem(
        f"You train on {N} examples for {epochs} epochs, in minibatches of {B}. If an epoch leaves "
        "a smaller batch over at its end, that batch is used too.",
        Count(
            "How many updates of the weights does one epoch make?",
            each,
            {
                "The smaller last batch makes an update too.": N // B if N % B else None,
                "That is with all the data as one batch. Here each minibatch makes an update.": 1,
                "That is with one example at a time. A whole batch makes one update.": N,
            },
            working,
            within=(1, N),
        ),
        Count(
            "How many does the whole training make?",
            each * epochs,
            {
                "That is the number of epochs. Each of them has many updates.": epochs,
                "That counts the examples read. A whole batch makes one update.": N * epochs,
            },
            rf"Every epoch makes that many, so ${epochs} \cdot {each} = {each * epochs}$.",
            carry=lambda each: each * epochs,
        ),
    )

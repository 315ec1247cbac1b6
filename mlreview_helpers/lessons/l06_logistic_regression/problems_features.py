"""A paper problem on the features that make classes linearly separable."""

import itertools
from collections.abc import Callable

import numpy as np

from mlreview_helpers.practice import Dice, Named, Problem, SelectAll, kind

# How much of x₁², x₁x₂ and x₂² each feature holds. A linear feature holds none.
_QUADRATIC = {
    "$x_1^2$": (1, 0, 0),
    "$x_1 x_2$": (0, 1, 0),
    "$x_2^2$": (0, 0, 1),
    "$x_1^2 + x_2^2$": (1, 0, 1),
}
Addition = tuple[str, ...]  # the features that one option adds


def _pairs_of_features(dice: Dice, c: int, _separates: object) -> list[Addition]:
    features = [*_QUADRATIC, dice.pick("$x_1 + x_2$", f"$x_1 - {c}x_2$")]
    return [tuple(dice.sample(pair)) for pair in itertools.combinations(features, 2)]


@kind("Features that separate", section="Features that bend it", minutes=3, revision=2)
def separating_features(
    dice: Dice, make_additions: Callable[..., list[Addition]] = _pairs_of_features
) -> Problem:
    """Revision 1 passes another `make_additions`."""
    c = dice.whole(2, 9)
    rule, logit, needed = dice.pick(
        (f"x_1^2 + x_2^2 > {c}", f"x₁² + x₂² − {c}", (1, 0, 1)),
        (f"x_1^2 + 2x_2^2 < {c}", f"{c} − x₁² − 2x₂²", (1, 0, 2)),
        ("x_1 x_2 < 0", "−x₁x₂", (0, 1, 0)),
        ("(x_1 - 1) x_2 > 0", "x₁x₂ − x₂", (0, 1, 0)),
        (f"x_2 > x_1^2 - {c}", f"x₂ − x₁² + {c}", (1, 0, 0)),
        ("(x_2 - 1)^2 < 4", "3 + 2x₂ − x₂²", (0, 0, 1)),
    )

    def separates(addition: Addition) -> bool:
        rows = [_QUADRATIC.get(feature, (0, 0, 0)) for feature in addition]
        return bool(np.linalg.matrix_rank([*rows, needed]) == np.linalg.matrix_rank(rows))

    can = f"The logit {logit} separates the classes, and it is now linear in the features."
    cannot = f"The boundary is {logit} = 0, and no weighted sum of these features equals that."
    linear = " A feature that is linear in x₁ and x₂ does not allow any new boundary."
    true, false = {}, {}
    for addition in make_additions(dice, c, separates):
        if separates(addition):
            true[" and ".join(addition)] = Named(can, "missed features that separate the classes")
        else:
            all_curved = set(addition) <= set(_QUADRATIC)
            false[" and ".join(addition)] = Named(
                cannot if all_curved else cannot + linear,
                "selected features that cannot give the boundary",
            )
    return Problem(
        f"Examples cover the whole plane. Their class is 1 where ${rule}$, and 0 elsewhere. A "
        "logistic regression has an intercept and the features $x_1$ and $x_2$.",
        SelectAll(
            dice,
            "Which of these additions, each on its own, make the classes linearly separable?",
            true,
            false,
        ),
    )

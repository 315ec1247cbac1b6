"""Revision 1 of the kinds that could be guessed. Only stored exams still use these."""

from collections.abc import Callable, Sequence
from functools import partial

from ...bayes import Beta
from .. import lesson05_linear_regression as linear
from .. import lesson06_logistic_regression as logistic
from .. import lesson10_bias_variance as errors
from .. import lesson11_cross_validation as validation
from .. import lesson12_beyond_coins as beyond_coins
from .. import lesson13_naive_bayes as naive_bayes
from .. import lesson14_judging_a_classifier as judging
from .._kit import Choice, Dice, Problem, num
from .._kit.problem import Writer


def _choice(dice: Dice, prompt: str, options: Sequence[str], working: str) -> Choice:
    """The first option is right."""
    return Choice(dice, prompt, options[0], dict.fromkeys(options[1:], working), working)


def _fading_prior(dice: Dice) -> Problem:
    truth, a, b = dice.pick(0.7, 0.8, 0.9), dice.whole(2, 9), dice.whole(10, 20)
    edge = dice.pick(0.4, 0.5, 0.6)
    if dice.pick(True, False):
        prior, peak = rf"$\mathrm{{Beta}}({a}, {b})$", num(Beta(a, b).mode())
        options = [f"${truth}$", f"${peak}$", f"halfway between ${peak}$ and ${truth}$"]
        working = "The log-likelihood grows with the flips and the log prior does not. This prior "
        working += f"is positive at the truth, so the MAP tends to {truth}."
    else:
        prior = f"flat between 0 and {edge}, and 0 above {edge}"
        options = [f"${edge}$", f"${truth}$", f"${num(edge / 2)}$"]
        working = "Where the prior is 0, the posterior is 0 whatever the data. The likelihood "
        working += f"rises all the way to the last value that is allowed, {edge}."
    return Problem(
        f"A coin's true probability of heads is {truth}. The prior is {prior}.",
        _choice(dice, "What does the MAP tend to as the flips go on?", options, working),
    )


def _additions(
    dice: Dice, c: int, separates: Callable[[logistic.Addition], bool]
) -> list[logistic.Addition]:
    first, second, both = "$x_1^2$", "$x_2^2$", "$x_1 x_2$"
    curved = [(first,), (second,), (both,), ("$x_1^2 + x_2^2$",), (first, second), (both, first)]
    straight = [("$x_1 + x_2$",), (f"$x_1 - {c}x_2$",), ("$x_1 + x_2$", "$x_1 - x_2$")]
    too_few = [addition for addition in dice.sample(curved) if not separates(addition)]
    return [*filter(separates, curved), *too_few[:2], *dice.sample(straight, 2)]


def _diagnose_a_fit(dice: Dice) -> Problem:
    noise, underfits = dice.pick(4, 5, 8, 10), dice.pick(True, False)
    test = noise * dice.whole(4, 7)
    training = test - dice.whole(1, 2) if underfits else noise - dice.whole(1, 3)
    cause, other = (errors.BIAS, errors.VARIANCE) if underfits else (errors.VARIANCE, errors.BIAS)
    prompt = "What causes most of the validation error?"
    diagnosis = _choice(dice, prompt, [cause, other, errors.NOISE], errors.SIGNS[cause])
    cures = [dice.pick(*errors.CURES[cause]), *dice.sample(errors.CURES[other], 2)]
    cure = _choice(dice, "Which of these is most likely to help?", cures, errors.REMEDIES[cause])
    return Problem(errors.ridge_errors(training, test, noise), diagnosis, cure)


def _match_error_curves(dice: Dice) -> Problem:
    dial = dice.pick(*list(errors.DIALS)[:3])
    shown = [dice.pick("The training error", "The bias²"), "The variance", "The test error"]
    return errors.error_curves(dice, dial, [*shown, "The noise"])


def _flaw_in_a_study(dice: Dice) -> Problem:
    flaw = dice.pick(validation.LEAK, *validation.FINDINGS)
    return validation.study(dice, flaw, dice.pick(*validation.PREPARATIONS[:3]))


def _trend(dice: Dice, _mle: int, rises: bool, _factor: str) -> Choice:
    trend, opposite = ("rises", "falls") if rises else ("falls", "rises")
    options = [f"It {word} all the way." for word in (trend, opposite)]
    return _choice(
        dice,
        r"Where the likelihood is not 0, what does it do as $\theta$ grows?",
        [*options, "It rises, and then falls.", "It stays the same."],
        f"Hold x fixed. Each value's density {trend} as θ grows, so their product {trend} too.",
    )


def _region(dice: Dice, _boundary: object, wide: int) -> Choice:
    sides = ("outside", "between") if wide else ("between", "outside")
    options = [f"{side} the two points" for side in sides]
    return _choice(
        dice,
        "Where does the Bayes classifier say 1?",
        [*options, "only left of the smaller point", "only right of the larger point"],
        f"The wider class wins in both tails, whichever mean is larger. Here that is class {wide}.",
    )


def _recall_and_precision(dice: Dice) -> Choice:
    return _choice(
        dice,
        "In general, what can lowering the threshold do?",
        [
            "Recall cannot fall; precision can rise or fall.",
            "Recall cannot fall; precision cannot rise.",
            "Recall can rise or fall; precision cannot rise.",
            "Recall can rise or fall; so can precision.",
        ],
        "TP can only grow and the number of positives is fixed, so recall cannot fall. Precision "
        "moves towards the share of positives among the newly flagged, which may be up or down.",
    )


FIRST_REVISIONS: dict[str, Writer] = {
    "fading_prior": _fading_prior,
    "matrix_gradient": partial(linear.gradient_in_matrices, examples_are_rows=True),
    "separating_features": partial(logistic.separating_features.write, additions=_additions),
    "diagnose_a_fit": _diagnose_a_fit,
    "match_error_curves": _match_error_curves,
    "flaw_in_a_study": _flaw_in_a_study,
    "mle_at_an_edge": partial(beyond_coins.mle_at_an_edge.write, choice=_trend),
    "unequal_spreads": partial(naive_bayes.unequal_spreads.write, choice=_region),
    "lower_the_threshold": partial(judging.lower_the_threshold.write, choice=_recall_and_precision),
}

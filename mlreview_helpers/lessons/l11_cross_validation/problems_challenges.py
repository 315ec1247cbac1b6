"""Challenges in the demos of cross-validation."""

from typing import Any

from mlreview_helpers.practice import Challenge, Dice, Problem, kind

_CLUSTER_X = (-1.0, -0.92, -0.84, -0.76, -0.68, -0.6)
_CLUSTER_Y = (0.1, -0.2, 0.2, -0.1, 0.2, -0.2)


@kind("A point that the training error hides", section="Leave-one-out from a single fit", minutes=3)
def make_a_point_fit_itself(dice: Dice) -> Problem:
    height, sign, ratio = dice.pick(-0.5, 0.0, 0.5), dice.pick(-1, 1), dice.pick(12, 15, 20)
    start = [(x, round(height + sign * y, 2)) for x, y in zip(_CLUSTER_X, _CLUSTER_Y, strict=True)]

    def check(demo: Any) -> str:
        points = demo.values["points"]
        if len(points) != len(start) or len(set(points) - set(start)) > 1:
            return "Move only one point, and do not add or remove any. Reset to start again."
        found = demo.readout["validation error"] / demo.readout["training error"]
        if found >= ratio:
            return ""
        return (
            f"The leave-one-out error is only {found:.1f} times the training error. The line must "
            "pass near the point when it is included, and far from it when it is left out."
        )

    return Problem(
        "A straight line is fitted to six points by least squares. The validation error shown is "
        "that of leave-one-out cross-validation.",
        Challenge(
            f"Move one point so that the validation error is at least {ratio} times the training "
            "error.",
            "validation_curve",
            {"k": len(start), "degree": 1, "points": start},
            check=check,
            solution={"points": [*start[:-1], (1.0, -2.4 * sign)]},
            slips=[{"points": [*start[:2], (start[2][0], 2.4), *start[3:]]}],
            working="A held-out residual is the training residual divided by $1 - H_{nn}$. A point "
            "whose $x$ is far from the others has a leverage $H_{nn}$ near 1: the line passes "
            "close to it, whatever its target is. So move a point far to the right, and far from "
            "the line through the other five. An outlier among the other points does not work, "
            "because it also raises the training error.",
            hide=["standard error", "lowest at degree", "1 SE rule picks"],
        ),
    )


@kind("A high accuracy on pure noise", section="Leakage")
def make_noise_look_predictive(dice: Dice) -> Problem:
    most_kept, accuracy = dice.pick((2, 0.7), (3, 0.74), (5, 0.78), (8, 0.82))

    def check(demo: Any) -> str:
        if demo.values["kept"] > most_kept:
            return f"Keep at most {most_kept} features."
        if demo.readout["mean of 40"] >= accuracy:
            return ""
        if demo.values["inside"]:
            return "The held-out labels have no influence on the features that are kept."
        return "The features that are kept do not yet match the labels well enough by chance."

    return Problem(
        "Each of 40 data sets has 60 examples, in two equally common classes. All the features are "
        "pure noise. A study keeps the features that match the labels best, and cross-validates a "
        "classifier on them.",
        Challenge(
            f"Design a misleading study: keep at most {most_kept} features, and get a mean "
            f"cross-validated accuracy of {accuracy} or more.",
            "feature_leakage",
            {"inside": True, "features": 20, "kept": 1},
            check=check,
            solution={"inside": False, "features": 2000, "kept": most_kept},
            slips=[{"features": 2000, "kept": most_kept}, {"inside": False, "kept": most_kept}],
            working="Choose the features before the split, so that the held-out labels leak into "
            "the choice. Then offer many features, so that the best ones match those labels well "
            "by chance. The accuracy on new data is still 0.5.",
        ),
    )

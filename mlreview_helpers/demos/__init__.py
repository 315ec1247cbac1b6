"""The demos of every lesson. Each is a function that returns a `live.Demo`."""

from collections.abc import Callable

from ..live import Demo
from .lesson00_start_here import share_of_heads
from .lesson01_learning_problem import (
    line_against_neighbours,
    line_by_hand,
    one_price_for_all,
    pixel_zoom,
)
from .lesson02_entropy_and_kl import (
    entropy_as_area,
    gaussian_kl_fit,
    joint_against_product,
    kl_between_coins,
    letters_against_english,
)
from .lesson03_mle_vs_map import coin, likelihood, mle_against_map
from .lesson04_beta_and_dirichlet import beta_shapes, dirichlet_draws, flip_by_flip, three_sided_die
from .lesson05_linear_regression import gaussians_along_line, least_squares_bowl, posterior_lines
from .lesson06_logistic_regression import logistic_training, separable_classes, sigmoid_losses
from .lesson07_softmax import (
    digits_training,
    softmax_overflow,
    softmax_regions,
    softmax_temperature,
)
from .lesson08_optimizers import (
    learning_rate,
    minibatch_sampling,
    momentum_stability,
    optimizer_race,
)
from .lesson09_regularization import (
    circle_and_diamond,
    penalised_polynomial,
    regularization_paths,
    shrink_or_threshold,
)
from .lesson10_bias_variance import bias_variance_refits, learning_curves, shrunken_mean
from .lesson11_cross_validation import feature_leakage, kfold_fits, validation_curve

# In the order in which the course shows them.
__all__ = [  # noqa: RUF022
    "catalog",
    "share_of_heads",
    "pixel_zoom",
    "line_against_neighbours",
    "one_price_for_all",
    "line_by_hand",
    "entropy_as_area",
    "joint_against_product",
    "kl_between_coins",
    "letters_against_english",
    "gaussian_kl_fit",
    "likelihood",
    "coin",
    "mle_against_map",
    "beta_shapes",
    "flip_by_flip",
    "dirichlet_draws",
    "three_sided_die",
    "gaussians_along_line",
    "least_squares_bowl",
    "posterior_lines",
    "sigmoid_losses",
    "logistic_training",
    "separable_classes",
    "softmax_temperature",
    "softmax_overflow",
    "softmax_regions",
    "digits_training",
    "learning_rate",
    "minibatch_sampling",
    "momentum_stability",
    "optimizer_race",
    "penalised_polynomial",
    "shrink_or_threshold",
    "circle_and_diamond",
    "regularization_paths",
    "shrunken_mean",
    "bias_variance_refits",
    "learning_curves",
    "kfold_fits",
    "validation_curve",
    "feature_leakage",
]


def catalog() -> dict[str, Callable[..., Demo]]:
    """Every demo by name, in the order of the course."""
    return {name: globals()[name] for name in __all__ if name != "catalog"}

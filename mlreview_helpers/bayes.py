"""Beliefs about a coin (Beta) and about a die (Dirichlet), and how data change them."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ._numerics import checks
from ._numerics.checks import Floats, Seed
from ._numerics.special import beta_quantiles, dirichlet_density, gamma_quantiles, xlogy
from .softmax import softmax

__all__ = ["Beta", "Dirichlet", "NoSingleModeError", "coin_log_likelihood"]


class NoSingleModeError(ValueError):
    """The density is flat, or is highest in more than one place."""


def coin_log_likelihood(theta: ArrayLike, heads: float, tails: float) -> Floats:
    """log(θ^heads (1 − θ)^tails) for each θ, with 0 log 0 = 0."""
    theta = checks.as_probabilities("theta", theta)
    heads, tails = (
        checks.as_number("heads", heads, at_least=0),
        checks.as_number("tails", tails, at_least=0),
    )
    return xlogy(heads, theta) + xlogy(tails, -theta, np.log1p)


@dataclass(frozen=True)
class Beta:
    """The density ∝ θ^(α − 1) (1 − θ)^(β − 1) on a coin's probability of heads."""

    alpha: float
    beta: float

    def __post_init__(self) -> None:
        for name in ("alpha", "beta"):
            object.__setattr__(self, name, checks.as_number(name, getattr(self, name), above=0))

    def __str__(self) -> str:
        return f"Beta({self.alpha:.10g}, {self.beta:.10g})"

    def update(self, heads: float, tails: float) -> "Beta":
        """The posterior after seeing these counts."""
        heads, tails = (
            checks.as_number("heads", heads, at_least=0),
            checks.as_number("tails", tails, at_least=0),
        )
        return Beta(self.alpha + heads, self.beta + tails)

    def pdf(self, x: ArrayLike) -> Floats:
        """The density at each x, and 0 outside [0, 1]."""
        x = checks.as_floats("x", x)
        theta = np.clip(x, 0, 1)
        sides = np.stack([theta, 1 - theta], axis=-1)
        density = dirichlet_density(sides, np.array([self.alpha, self.beta]))
        return np.where(x == theta, density, 0.0)[()]

    def mean(self) -> float:
        """The expected θ, which is also the probability that the next flip is heads."""
        return self.alpha / (self.alpha + self.beta)

    def std(self) -> float:
        """The standard deviation of θ."""
        total = self.alpha + self.beta
        return (self.mean() * self.beta / total) ** 0.5 / (total + 1) ** 0.5

    def mode(self) -> float:
        """The θ of highest density. Raises `NoSingleModeError` if there is not exactly one."""
        return float(_mode(np.array([self.alpha, self.beta]), self)[0])

    def interval(self, mass: float = 0.95) -> tuple[float, float]:
        """The credible interval that holds `mass` and leaves equal tails on both sides."""
        tail = (1 - checks.as_number("mass", mass, above=0, below=1)) / 2
        low, high = beta_quantiles(self.alpha, self.beta, [tail, 1 - tail])[0]
        return float(low), float(high)

    def sample(self, n: int, rng: Seed) -> Floats:
        """n draws, shape (n,)."""
        return Dirichlet([self.alpha, self.beta]).sample(n, rng)[:, 0]


@dataclass(frozen=True, init=False)
class Dirichlet:
    """The density ∝ ∏ θ_c^(α_c − 1) on the probabilities of a die's C faces."""

    alpha: tuple[float, ...]
    _faces: ClassVar[Any]  # Their names, if α had any. No field, so equal α are still equal.

    def __init__(self, alpha: ArrayLike) -> None:
        values = checks.as_vector("alpha", alpha)
        checks.refuse_entries("alpha", values, values <= 0, "every entry must be above 0")
        if len(values) < 2:
            raise ValueError("alpha has one entry; give one for each of at least two categories.")
        object.__setattr__(self, "alpha", tuple(values.tolist()))
        object.__setattr__(self, "_faces", checks.names_of(alpha)[:1])

    def __str__(self) -> str:
        return f"Dir({', '.join(f'{value:.10g}' for value in self.alpha)})"

    def update(self, counts: ArrayLike) -> "Dirichlet":
        """The posterior after seeing face c `counts[c]` times."""
        names = checks.names_of(counts)[:1]
        counts = checks.as_nonnegative("counts", checks.as_vector("counts", counts))
        counts = self._by_face("counts", counts, names)
        if len(counts) != len(self.alpha):
            raise ValueError(
                f"counts has {len(counts)} entries; give one count for each of the "
                f"{len(self.alpha)} categories, with 0 for those never seen."
            )
        posterior = Dirichlet(counts + self.alpha)
        object.__setattr__(posterior, "_faces", self._faces)
        return posterior

    def _by_face(self, name: str, values: Floats, names: tuple[Any, ...]) -> Floats:
        """The values in the order of α, going by names where both have them."""
        pair = {"alpha": (np.array(self.alpha), self._faces), name: (values, names)}
        alpha, values = checks.same_outcomes(**pair)
        if len(alpha) > len(self.alpha):
            raise ValueError(f"{name} names a category that is not among {self._faces[0].labels}.")
        return values

    def pdf(self, x: ArrayLike) -> Floats:
        """The density at each point of x, shape (..., C), and 0 off the simplex."""
        names, x, alpha = checks.names_of(x), checks.as_floats("x", x), np.array(self.alpha)
        if names and x.shape[-1] > 1:
            places = self._by_face("x", np.arange(1.0, x.shape[-1] + 1), names[-1:])
            x = np.insert(x, 0, 0, axis=-1)[..., places.astype(int)]
        if x.shape[-1:] != alpha.shape:
            raise ValueError(f"x has shape {x.shape}; each point needs {len(alpha)} entries.")
        total = x.sum(axis=-1, keepdims=True)
        # Probabilities typed to three decimals, such as thirds, count as on the simplex.
        on_simplex = (x >= -1e-12).all(axis=-1, keepdims=True) & (abs(total - 1) <= 1.001e-3)
        theta = np.divide(x.clip(0), total, out=np.ones_like(x), where=on_simplex)
        return np.where(on_simplex[..., 0], dirichlet_density(theta, alpha), 0.0)[()]

    def mean(self) -> Floats:
        """The expected θ, shape (C,), which is also the distribution of the next roll."""
        return np.array(self.alpha) / sum(self.alpha)

    def mode(self) -> Floats:
        """The θ of highest density. Raises `NoSingleModeError` if there is not exactly one."""
        return _mode(np.array(self.alpha), self)

    def sample(self, n: int, rng: Seed) -> Floats:
        """n draws, shape (n, C): independent Gamma(α_c) draws, divided by their sum."""
        rng, alpha = checks.as_generator(rng), np.array(self.alpha)
        shape = (checks.as_integer("n", n), len(alpha))
        # Drawn by the inverse CDF, so that with one seed the points move smoothly as α does.
        gammas = gamma_quantiles(alpha + 1, rng.random(shape).T).T
        # For tiny α every Gamma draw underflows to 0, so work with logs and the identity
        # Gamma(α) = Gamma(α + 1) U^(1/α), where −log U is exponential.
        return softmax(np.log(gammas) - rng.exponential(size=shape) / alpha)


def _mode(alpha: Floats, distribution: Beta | Dirichlet) -> Floats:
    if (alpha == 1).all():
        raise NoSingleModeError(f"{distribution} has no single mode: it is flat. Use the mean.")
    if (alpha >= 1).all():
        return (alpha - 1) / (alpha - 1).sum()
    # An α below 1 makes the density infinite wherever its θ is 0. For a coin that is one point.
    if len(alpha) == 2 and alpha.max() >= 1:
        return (alpha >= 1).astype(float)
    raise NoSingleModeError(
        f"{distribution} has no single mode: it is infinite at more than one point of the "
        "boundary. Use the mean."
    )

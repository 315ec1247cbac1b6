"""The Gaussian Q that is closest to a two-humped P, in each direction of the KL divergence."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import optimize

from ..._numerics.checks import Floats
from ...linear import gaussian_log_density
from ...softmax import softmax

# A mean over a Gaussian is a weighted sum over these standard scores.
_Z = np.linspace(-7, 7, 281)
_WEIGHTS = softmax(gaussian_log_density(_Z, 1))
_ENTROPY = -_WEIGHTS @ gaussian_log_density(_Z, 1)  # in nats; a wider Gaussian has log σ more


class Gaussian(NamedTuple):
    mean: float
    sd: float

    def log_pdf(self, x: Floats) -> Floats:
        return gaussian_log_density(x - self.mean, self.sd)


@dataclass(frozen=True)
class TwoModes:
    """P: two Gaussians of standard deviation 1 at ±gap/2, with a share `left` in the left one."""

    gap: float
    left: float

    def log_pdf(self, x: Floats) -> Floats:
        left, right = gaussian_log_density([x + self.gap / 2, x - self.gap / 2], 1)
        return np.logaddexp(np.log(self.left) + left, np.log(1 - self.left) + right)

    def forward_kl(self, q: Gaussian) -> float:
        """KL(P ‖ Q) in bits: the mean of log p − log q over each mode of P in turn."""
        return _bits(sum(share * self._log_ratio(mode, q) for share, mode in self._modes()))

    def reverse_kl(self, q: Gaussian) -> float:
        """KL(Q ‖ P) in bits."""
        return _bits(-self._log_ratio(q, q))

    def forward_fit(self) -> Gaussian:
        """The Q with the least KL(P ‖ Q). It has the mean and the variance of P."""
        variance = 1 + self.left * (1 - self.left) * self.gap**2
        return Gaussian((0.5 - self.left) * self.gap, float(np.sqrt(variance)))

    def reverse_fit(self) -> Gaussian:
        """The Q with the least KL(Q ‖ P). Of two equal fits, the one on the left."""
        # There can be a local minimum on each mode and one across both, so start from all three.
        starts = [*(mode for _, mode in self._modes()), self.forward_fit()]
        bounds = [(None, None), (0.1, None)]
        fits = [
            optimize.minimize(self._reverse_cost, start, jac=True, bounds=bounds, tol=1e-10)
            for start in starts
        ]
        least = min(fit.fun for fit in fits)
        return next(Gaussian(*fit.x.tolist()) for fit in fits if fit.fun < least + 1e-8)

    def _reverse_cost(self, parameters: Floats) -> tuple[float, Floats]:
        """KL(Q ‖ P) in nats, and its gradient in Q's mean and standard deviation."""
        q = Gaussian(*parameters)
        x = q.mean + q.sd * _Z
        log_odds = self.gap * x + np.log((1 - self.left) / self.left)  # of the right-hand mode
        slope = x - self.gap / 2 * np.tanh(log_odds / 2)  # of −log p
        gradient = np.array([_WEIGHTS @ slope, _WEIGHTS @ (_Z * slope) - 1 / q.sd])
        return -_ENTROPY - np.log(q.sd) - _WEIGHTS @ self.log_pdf(x), gradient

    def _log_ratio(self, over: Gaussian, q: Gaussian) -> float:
        x = over.mean + over.sd * _Z
        return float(_WEIGHTS @ (self.log_pdf(x) - q.log_pdf(x)))

    def _modes(self) -> list[tuple[float, Gaussian]]:
        half = self.gap / 2
        return [(self.left, Gaussian(-half, 1)), (1 - self.left, Gaussian(half, 1))]


def _bits(nats: float) -> float:
    """Rounded to the accuracy of the sums, so that a perfect fit gives exactly 0."""
    return max(0.0, round(float(nats / np.log(2)), 9))

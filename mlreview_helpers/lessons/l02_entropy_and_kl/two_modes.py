"""The Gaussian Q that is closest to a bimodal P, in each direction of the KL divergence."""

from dataclasses import dataclass

import numpy as np

from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers.estimators import Gaussian
from mlreview_helpers.linear import gaussian_log_density
from mlreview_helpers.softmax import softmax

# An expectation under a Gaussian is a weighted sum over these z-scores.
_Z = np.linspace(-7, 7, 281)
_WEIGHTS = softmax(gaussian_log_density(_Z, 1))
_JACOBIAN = np.array([np.ones_like(_Z), _Z])  # of the points μ + σz, in μ and σ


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
        return Gaussian((0.5 - self.left) * self.gap, variance)

    def reverse_fit(self) -> Gaussian:
        """The Q with the least KL(Q ‖ P). Of two equal fits, the one on the left."""
        # There can be a local minimum on each mode and one across both, so start from all three.
        starts = [*(mode for _, mode in self._modes()), self.forward_fit()]
        fits, costs = zip(*map(self._descend, starts), strict=True)
        return next(fit for fit, cost in zip(fits, costs, strict=True) if cost < min(costs) + 1e-8)

    def _descend(self, q: Gaussian) -> tuple[Gaussian, float]:
        """A minimum of KL(Q ‖ P) and its value. Each Newton step is halved until it descends."""
        cost = -self._log_ratio(q, q)
        for _ in range(100):
            gradient, hessian = self._derivatives(q)
            curvatures, axes = np.linalg.eigh(hessian)
            step = axes @ (gradient @ axes / np.maximum(np.abs(curvatures), 1e-3))
            while gradient @ step > 1e-13:
                mean, sd = [q.mean, q.variance**0.5] - step
                trial = Gaussian(mean, sd**2) if sd > 0 else q
                if (lower := -self._log_ratio(trial, trial)) < cost:
                    q, cost = trial, lower
                    break
                step /= 2
            else:
                break
        return q, cost

    def _derivatives(self, q: Gaussian) -> tuple[Floats, Floats]:
        """The gradient and Hessian of KL(Q ‖ P), in Q's mean and standard deviation."""
        sd = q.variance**0.5
        x = q.mean + sd * _Z
        log_odds = self.gap * x + np.log((1 - self.left) / self.left)  # of the right-hand mode
        centre = self.gap / 2 * np.tanh(log_odds / 2)
        slope, curvature = x - centre, 1 - self.gap**2 / 4 + centre**2  # of −log p
        gradient = _JACOBIAN @ (_WEIGHTS * slope) - [0, 1 / sd]
        return gradient, _JACOBIAN * (_WEIGHTS * curvature) @ _JACOBIAN.T + np.diag([0, sd**-2])

    def _log_ratio(self, weighting: Gaussian, q: Gaussian) -> float:
        """The expectation of log p − log q under `weighting`."""
        x = weighting.mean + weighting.variance**0.5 * _Z
        log_q = gaussian_log_density(x - q.mean, q.variance**0.5)
        return float(_WEIGHTS @ (self.log_pdf(x) - log_q))

    def _modes(self) -> list[tuple[float, Gaussian]]:
        half = self.gap / 2
        return [(self.left, Gaussian(-half, 1)), (1 - self.left, Gaussian(half, 1))]


def _bits(nats: float) -> float:
    """Rounded to the accuracy of the sums, so that a perfect fit gives exactly 0."""
    return max(0.0, round(float(nats / np.log(2)), 9))

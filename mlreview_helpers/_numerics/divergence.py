"""Whether an optimizer's path is blowing up, while its numbers are still finite."""

import numpy as np

from .checks import Floats

_FEWEST_STEPS, _RECENT_STEPS = 5, 8


def is_blowing_up(path: Floats) -> bool:
    """Judge a path (1 + steps, ...) by how its steps grow."""
    points = path.reshape(len(path), -1)
    if len(points) <= _FEWEST_STEPS:
        return False
    steps = np.diff(points, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    return _swings_ever_wider(steps, lengths) or _runs_away(points, lengths)


def _swings_ever_wider(steps: Floats, lengths: Floats) -> bool:
    """Past the stability limit each step turns back, and the steps grow exponentially.

    Momentum's swings can grow for a while below the limit too, but by less and less. RMSprop's
    never pass its first step, and noise is not so regular.
    """
    recent, growth = steps[-_RECENT_STEPS:], np.diff(lengths[-_RECENT_STEPS:])
    turns_back = np.sum(recent[1:] * recent[:-1], axis=1) < 0
    is_longest = lengths[-1] > (1 + 1e-9) * lengths[:-1].max()
    return bool(is_longest and turns_back.all() and growth[0] > 0 and (np.diff(growth) > 0).all())


def _runs_away(points: Floats, lengths: Floats) -> bool:
    """Noisy or one-way growth must be large, since steps also grow on the way off a hilltop."""
    quarter = max(2, len(lengths) // 4)
    is_faster = np.median(lengths[-quarter:]) > 10 * lengths[:quarter].max()
    is_far = np.abs(points[-quarter:]).max() > 100 * max(1, np.abs(points[0]).max())
    return bool(is_faster and is_far)

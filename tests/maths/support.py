import numpy as np
from hypothesis import strategies as st

seeds = st.integers(0, 2**32 - 1)
penalties = st.floats(-4, 3).map(lambda exponent: 10.0**exponent)


def finite_differences(function, at, step=1e-5):
    """Central differences, with the axes of `at` first."""
    nudges = step * np.eye(at.size).reshape(-1, *at.shape)
    slopes = np.array([(function(at + h) - function(at - h)) / (2 * step) for h in nudges])
    return slopes.reshape(at.shape + slopes.shape[1:])


def random_classes(seed, n, d, c, spread=0):
    """Overlapping classes, all present, with feature scales from 10^-spread to 10^spread."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % c
    X = rng.normal(size=(n, d)) + 0.5 * rng.normal(size=(c, d))[y]
    return X * 10.0 ** rng.uniform(-spread, spread, d), y

"""What its demos take of a user's table. `tests/own_data.py` explains the names."""

from tests.own_data import POINTS

COLUMNS = {
    "gaussians_along_line": POINTS,
    "least_squares_bowl": POINTS,
    "posterior_lines": POINTS,
}

"""What its demos take of a user's table. `tests/own_data.py` explains the names."""

from tests.own_data import AGE, COST, POINTS, SIZE

COLUMNS = {
    "penalised_polynomial": POINTS,
    "circle_and_diamond": (([AGE, SIZE], [COST]), [AGE, SIZE]),
    "regularization_paths": (([AGE, SIZE], [COST]), [AGE, SIZE]),
}
TWO_FEATURES = ["circle_and_diamond"]

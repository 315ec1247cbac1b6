"""What its demos take of a user's table. `tests/own_data.py` explains the names."""

from tests.own_data import AGE, COST, POINTS, SIZE

COLUMNS = {
    "kfold_fits": POINTS,
    "validation_curve": POINTS,
    "choose_penalty": (([AGE, SIZE], [COST]), [AGE, SIZE, COST]),
}
READ_TABLES = ["choose_penalty"]

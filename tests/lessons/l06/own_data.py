"""What its demos take of a user's table. `tests/own_data.py` explains the names."""

from tests.own_data import AGE, CLASSES, SOLD

COLUMNS = {
    "sigmoid_losses": (([AGE], [SOLD]), [AGE, f"P({SOLD} = 1"]),
    "logistic_training": CLASSES,
    "separable_classes": CLASSES,
}
TWO_FEATURES = ["logistic_training", "separable_classes"]

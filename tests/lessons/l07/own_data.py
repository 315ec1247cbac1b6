"""What its demos take of a user's table. `tests/own_data.py` explains the names."""

from tests.own_data import CLASSES

COLUMNS = {
    "softmax_regions": CLASSES,
}
TWO_FEATURES = ["softmax_regions"]

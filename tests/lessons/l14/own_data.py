"""What its demos take of a user's table. `tests/own_data.py` explains the names."""

from tests.own_data import AGE, SIZE, SOLD

COLUMNS = {
    "judge_your_file": (([AGE, SIZE], [SOLD]), [AGE, SIZE, SOLD]),
}
READ_TABLES = ["judge_your_file"]

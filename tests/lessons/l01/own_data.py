"""What its demos take of a user's table. `tests/own_data.py` explains the names."""

from tests.own_data import POINTS

COLUMNS = {
    "line_against_neighbours": POINTS,
    "line_by_hand": POINTS,
}

"""What its demos take of a user's table. `tests/own_data.py` explains the names."""

from tests.own_data import COST

COLUMNS = {
    "fit_a_family": (([COST],), [COST]),
    "prior_on_a_mean": (([COST],), [COST]),
}

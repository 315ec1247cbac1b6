"""The columns of a user's table, for the `own_data.py` in a lesson's folder of tests.

There, `COLUMNS` has for each demo the columns of each argument, and the names that its picture must
show. `TWO_FEATURES` lists the demos that need exactly two. Those in `READ_TABLES` read X as they
read a file: they leave out incomplete rows and dates, and say so.
"""

from mlreview_helpers.lessons import all_lessons
from tests.lesson_folders import optional_definition

AGE, SIZE, COST, SOLD = NAMES = ["age <b>", "size $m^2$", "cost", "sold"]
POINTS = ([AGE], [COST]), [AGE, COST]
CLASSES = ([AGE, SIZE], [SOLD]), [AGE, SIZE, f"{SOLD} = 1"]


def of_each_lesson(name):
    return [optional_definition(lesson, "own_data", name, {}) for lesson in all_lessons()]

"""What a kind of problem is written with."""

from .choices import Choice, Match, SelectAll
from .dice import Dice, require
from .formulas import Formula, root_of, slope_of
from .numbers import Count, Number, Vector
from .part import Part
from .problem import Problem, See, Seldom, kind
from .quantities import POSITIVE, PROBABILITY
from .sketch import Sketch
from .writing import decimal, listed, num, sum_of, table, term, typed, vec

__all__ = [
    "POSITIVE",
    "PROBABILITY",
    "Choice",
    "Count",
    "Dice",
    "Formula",
    "Match",
    "Number",
    "Part",
    "Problem",
    "See",
    "Seldom",
    "SelectAll",
    "Sketch",
    "Vector",
    "decimal",
    "kind",
    "listed",
    "num",
    "require",
    "root_of",
    "slope_of",
    "sum_of",
    "table",
    "term",
    "typed",
    "vec",
]

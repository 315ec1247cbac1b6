import itertools

import numpy as np
import pandas as pd
import pytest

from mlreview_helpers import demos


@pytest.fixture(scope="module")
def coin():
    return demos.coin()


@pytest.mark.parametrize(
    "flips",
    [
        "HTTH",
        "h t t h",
        "H, T; T, H",
        "heads tails tails heads",
        "Head Tail TAILS heads.",
        "1001",
        "1,0,0,1",
        "10 01",
        "heads\ntails\ntails\nheads",
        "[1, 0, 0, 1]",
        "['H', 'T', 'T', 'H']",
        "True False False True",
        "1.0\t0.0\t0.0\t1.0",
        "H-T-T-H",
        "\ufeffH\r\n\r\nT\r\nT\r\n\r\nH\r\n",
        "ＨＴ，Ｔ\u00a0Ｈ",
        [1, 0, 0, 1],
        (True, False, False, True),
        ["heads", "T", "t", " H "],
        np.array([1.0, 0.0, 0.0, 1.0]),
        np.array([[1], [0], [0], [1]]),
        pd.Series([True, False, False, True]),
        pd.DataFrame({"flip": list("HTTH")}),
    ],
    ids=lambda flips: ascii(flips)[:30],
)
def test_every_spelling_gives_two_heads_and_two_tails(coin, flips):
    coin.set(flips=flips)
    assert coin.readout["heads, tails"] == "2, 2"


@pytest.mark.parametrize(
    ("flips", "message"),
    [
        ("HTXH", "'X' at character 3, where flip 3"),
        ("H\nT\n T 2", "'2' at line 3, character 4, where flip 4"),
        ("1 -1 1", "'-' at character 3"),
        ("0.1", r"'\.' at character 2"),
        ("4 heads", "'4' at character 1"),
        ("10 heads, 1 tail", "mixes digits and letters"),
        ("1,0\n1,0\n0,0", "decimal commas"),
        ("heads\nH\nT\nT", "heading"),
        ("11 10", "two counts"),
        (pd.DataFrame({"trial": [0, 1], "flip": [1, 1]}), "2 columns"),
        ([1, 0, 2], "2 as flip 3"),
        ([1, 10], "10 as flip 2"),
        ([1, np.nan], "nan as flip 2"),
        (1001, "must be text or a list"),
        ({"H": 3, "T": 1}, "must be text or a list"),
        ("H" * 1_000_001, "at most 1,000,000"),
        (itertools.repeat(1), "at most 1,000,000"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_anything_else_is_refused_with_its_place(coin, flips, message):
    with pytest.raises(ValueError, match=message):
        coin.set(flips=flips)

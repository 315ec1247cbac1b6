"""Redo the arithmetic of a worked solution, from its LaTeX."""

import re

from mlreview_helpers._reader import Unreadable, read_number

_PLAIN = {
    r"\\left|\\right|\\[ ,;!]|\\big": "",
    r"\\cdot|\\times": "*",
    r"\\log_\{?2\}?": " log2 ",
    r"\\(ln|log|exp|sqrt|pi)(?![a-z])": r" \1 ",
    r"\\infty": "inf",
    r"\\%": "%",
    r"\{,\}": "",
}


def formulas(markdown):
    return [
        block or inline
        for block, inline in re.findall(r"\$\$(.*?)\$\$|\$([^$]+)\$", markdown, re.DOTALL)
    ]


def value(latex):
    """None unless it is arithmetic on numbers alone."""
    for pattern, plain in _PLAIN.items():
        latex = re.sub(pattern, plain, latex)
    latex = re.sub(r"\|([^|]+)\|", r"abs(\1)", latex)
    while True:  # Innermost braces first.
        simpler = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", latex)
        if simpler == latex:
            simpler = re.sub(r"(\^|sqrt )\{([^{}]*)\}", r"\1(\2)", latex)
        if simpler == latex:
            break
        latex = simpler
    try:
        return None if re.search(r"[,\\]", latex) else read_number(latex.rstrip(". \n"))
    except Unreadable:
        return None


def chains(markdown):
    """For each a = b = c, the sides that are numbers."""
    for formula in formulas(markdown):
        for chain in re.split(r"\\q?quad|\\Longrightarrow|\\Rightarrow", formula):
            sides = [value(side) for side in re.split(r"=|\\approx", chain)]
            yield chain, [side for side in sides if side is not None]

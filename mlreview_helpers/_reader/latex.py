"""LaTeX as the plain text that means the same."""

import re

from .expression import Unreadable

# The sign that stands for a command, here and in derivations. A command that is in no table, such
# as \ln, is just its name.
COMMON_MEANINGS = {
    " ": ", ; : quad qquad",
    ";": "\\",
    "(": "{",
    "|": "vert lvert rvert mid",
    "←": "gets leftarrow",
    "...": "dots ldots cdots",
    "∂": "partial",
    "∑": "sum",
    "∞": "infty",
    "θ": "vartheta",
}
# With {} for each argument.
_MEANINGS = COMMON_MEANINGS | {
    "(({})/({}))": "frac dfrac tfrac cfrac",
    "choose({}, {})": "binom dbinom tbinom",
    "sqrt({})": "sqrt",
    "{}": "text textrm textbf mathrm mathit mathbf mathbb mathcal boldsymbol bm operatorname "
    "hat widehat vec boxed",
    "({:.0}": "begin",  # The name of the environment is dropped.
    "){:.0}": "end",
    "": "left right big bigl bigr Big Bigl Bigr displaystyle ! ( ) [ ]",
    ")": "}",
    "*": "cdot times ast",
    "/": "div",
    "±": "pm",
    "||": "| Vert parallel",
    "≈": "approx simeq sim",
    "<": "lt le leq",
    ">": "gt ge geq",
    "→": "to rightarrow",
    "⇒": "Rightarrow implies iff therefore",
    "l": "ell",
    "t": "top intercal",
}
_COMMANDS = {name: meaning for meaning, names in _MEANINGS.items() for name in names.split()}
COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_REPEATING = re.compile(r"(\d[.,]\d*)\\(?:overline|bar|dot) ?(?:\{(\d+)\}|(\d))")
_MIXED_NUMBER = re.compile(r"(?<![\d.^_])\d+ ?\\[dt]?frac ?(?:\{\d+\}\{\d+\}|\d\d)")


def from_latex(text: str) -> str:
    if _MIXED_NUMBER.search(text):
        raise Unreadable("Is the fraction added to the number, or multiplied? Write + or *.")
    if r"\sqrt[" in text:
        raise Unreadable("Write this root as a power, as in 8^(1/3).")
    text = text.replace("$", "").replace("{,}", ",")
    return _expanded(_REPEATING.sub(lambda found: found[1] + 9 * (found[2] or found[3]), text))


def _expanded(text: str) -> str:
    plain = ""
    while command := COMMAND.search(text):
        plain += text[: command.start()]
        text = text[command.end() :]
        meaning = _COMMANDS.get(command[1], command[1])
        arguments = []
        for _ in range(meaning.count("{")):
            argument, text = split_argument(text.lstrip(), command[0])
            arguments.append(_expanded(argument))
        plain += meaning.format(*arguments)
    return plain + text


def split_argument(text: str, command: str) -> tuple[str, str]:
    """The argument at the start of the text, and the rest."""
    if text and text[0] != "{":
        end = inner.end() if (inner := COMMAND.match(text)) else 1
        return text[:end], text[end:]
    depth = 0
    for index, sign in enumerate(text):
        depth += {"{": 1, "}": -1}.get(sign, 0)
        if depth == 0:
            return text[1:index], text[index + 1 :]
    raise Unreadable(f"Something is missing after {command}. Check its braces.")

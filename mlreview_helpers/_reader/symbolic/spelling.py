"""One spelling for each sign. Unlike `text.tidy`, it keeps capitals, hats and brackets."""

import itertools
import re
import unicodedata
from functools import lru_cache

from ..expression import Unreadable
from ..latex import COMMAND, COMMON_MEANINGS, split_argument

GREEK = dict(
    zip(
        "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi "  # noqa: SIM905
        "chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega ell".split(),
        "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΣΦΨΩℓ",
        strict=True,
    )
)
ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
MARKS = "".join(ACCENTS.values())
LETTER = f"[A-Za-z{''.join(GREEK.values())}]"
OPENING, CLOSING = "([{", ")]}"

_LOOK_ALIKES = {
    "-": "−–—‐‑‒",
    "*": "×✕∗⋆★",
    "·": "⋅∙•・",
    "⊙": "∘○◦⨀",
    "/": "÷⁄∕⊘",
    "^": "ˆ",
    "'": "’′‘´",
    "|": "∣",
    "‖": "∥",
    "T": "⊤⊺",
    "⇒": "⟹→⟶⇔⟺∴",
    "←": "⟵≔",
    "=": "≡",
    "≤": "⩽",
    "≥": "⩾",
    "\u0304": "\u0305",
    "β": "ß",
    "ℓ": "ℓ",
    "≠": "≠",
    "𝟙": "𝟙𝟏𝕀",
    " dot(": "⟨〈",
    ")": "⟩〉",
    "": "`$&✓∎\u20d7",
}
_PLAIN = {sign: plain for plain, signs in _LOOK_ALIKES.items() for sign in signs}
_TO_PLAIN = str.maketrans(_PLAIN)
# What stands for a command, with %s for each argument. Any other, such as \ln, is just its name.
_MEANINGS = COMMON_MEANINGS | {
    "{{%s}/{%s}}": "frac dfrac tfrac cfrac",
    " choose(%s, %s)": "binom dbinom tbinom",
    " sqrt(%s)": "sqrt",
    "%s": "mathrm mathit mathbf mathbb mathcal mathsf boldsymbol bm vec boxed textbf",
    " %s": "operatorname",
    " %s ": "text textrm mbox",
    "%.0s": "begin end tag label",
    "": "left right big bigl bigr Big Bigl Bigr bigg biggl biggr Bigg displaystyle limits "
    "nolimits textstyle ! ( ) [ ]",
    " P": "Pr",
    " E": "E",
    ")": "} rangle",
    " dot(": "langle",
    "·": "cdot",
    "∧": "land wedge",
    "*": "times ast star",
    "⊙": "odot circ",
    "/": "div oslash",
    "‖": "| Vert lVert rVert parallel",
    "≈": "approx simeq",
    "∝": "propto",
    "<": "lt",
    ">": "gt",
    "≤": "le leq",
    "≥": "ge geq",
    "≠": "ne neq",
    "⇒": "to rightarrow Rightarrow Longrightarrow Leftrightarrow implies iff therefore",
    "∇": "nabla",
    "∏": "prod",
    "∫": "int",
    "⊗": "otimes",
    "†": "dagger",
    "T": "top intercal",
    "'": "prime",
    "ε": "varepsilon",
    "φ": "varphi",
}
_COMMANDS = GREEK | {name: sign for sign, names in _MEANINGS.items() for name in names.split()}
_ACCENT_COMMANDS = ACCENTS | {
    "widehat": ACCENTS["hat"],
    "overline": ACCENTS["bar"],
    "widetilde": ACCENTS["tilde"],
}
_BRACKET = re.compile(r"[][(){}]")
_DEEPEST = 12
# Two letters such as xi and nu are more often x_i or a product, so `names` decides about them.
_NAMED = {name: letter for name, letter in GREEK.items() if len(name) > 3} | {
    **{"eta": "η", "rho": "ρ", "tau": "τ", "phi": "φ", "Phi": "Φ", "psi": "ψ", "mu": "μ"},
    **{"lamda": "λ", "lam": "λ", "eps": "ε", "nabla": "∇", "Mu": "μ", "Eta": "η"},
    **{"Alpha": "α", "Beta": "β"},
}
_GREEK_NAME = re.compile("|".join(sorted(_NAMED, key=len, reverse=True)))
_IN_FORMULAS = re.compile(f"{_GREEK_NAME.pattern}|hat|bar|star|log|ln|exp|sqrt|sum|pi|[A-Z]")
_ACCENT = "|".join(ACCENTS)
_BIG = "(?:[Ss]um|[Pp]rod|[∑∏ΣΠ])"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b(?:np|numpy|math)\.(?:linalg\.)?", ""),
        (r"\*\*|\.\^", "^"),
        (r"\.\*", "⊙"),
        (r"\./", "/"),
        (r"\.T(?![a-z])", "^T "),
        (r"\.dot\(", "@("),
        (rf"(?<!\w)({LETTER})\.(sum|mean)\(\)", r"(\2(\1))"),
        (rf"({LETTER})_mean\b", rf"\1{ACCENTS['bar']}"),
        (r"(max|min)imum\(", r"\1("),
        (rf"({LETTER}) ?(?:∈|(?<= )in) ?\(0[,;] ?(.+)\)$", r"0 < \1 < \2"),
        (r"<=>|<->|=+>|-+>", "⇒"),
        (r"<-(?=\s)|:=", "←"),
        (r"<=", "≤"),
        (r">=", "≥"),
        (r"!=(?=\S)|(?<=\s)!=", "≠"),
        (r"==", "="),
        (rf"({LETTER}(?:_\w)?) ?⊗ ?({LETTER}(?:_\w)?)", r"(\1 \2^T)"),
        (r"^(?i:if|for|when) ([^:,]*[<>≤≥][^:,]*?)(?:[:,] ?(?:then )?| then )(.+)", r"\2 if \1"),
        (r"^(?i:else|otherwise)[:,]? (.+)", r"\1 otherwise"),
        (r"^(\w) ?([-+])= ?(.*)", r"\1 ← \1 \2 (\3)"),
        (r"\(([^()]+) choose ([^()]+)\)", r" choose(\1, \2)"),
        (r"<([^<>=,]+,[^<>=,]+)>(?! ?0(?![.\d]))", r" dot(\1)"),
        (r"\^ ?\{ ?(?:top|transpose) ?\}|\^(?:top|transpose)", "^T "),
        (rf"({_BIG}) ?_?([a-z]) ?= ?([01])(?= ?\^| to )", r"\1_{\2=\3}"),
        (rf"({_BIG})_([a-z])=1", r"\1_{\2=1}"),
        (r"_([a-z]),([a-z])(?![\w^])", r"_{\1,\2}"),
        (rf"({_BIG}) (?:over|from|for)(?: all)? ([a-z])\b(?: ?= ?1 to \w)?(?: of\b)?", r"\1_\2 "),
        (rf"({_BIG}) ?\(([a-z]) ?= ?1 ?(?:to|,|:|\.\.+) ?\w\)", r"\1_\2 "),
        (rf"({_BIG}) ?\(([a-z]) ?= ?1 ?(?:to|,|:|\.\.+) ?\w[,;]", r"\1_\2 ("),
        (rf"({_BIG})\(([nijk])\)(?= ?[^-+*/ ])", r"\1_\2 "),
        (r" for [a-z] in range\(\w\)", ""),
        (rf"({_BIG}|log|ln) of\b", r"\1 "),
        (r"\b(?:[Gg]radient|[Dd]erivative) of\b", "∇"),
        (r" (?:with respect to|w\.?r\.?t\.?) [^\s,:]+", ""),
        (r" times ", " * "),
        (r" plus ", " + "),
        (r" minus ", " - "),
        (r" squared\b", "^2"),
        (r"(?<=[\w)])[ _]transposed?\b(?!\()", "^T"),
        (rf"({LETTER})\^(?=_| ?=|$)", rf"\1{ACCENTS['hat']}"),
        (rf"({LETTER})_?star\b", r"\1^*"),
        (r"λ_(?![\w{(])", "λ"),
        (r"\^\{(\([a-z]\)) ?(T|2)\}", r"^{\1}^\2 "),
        (r"(log|ln)2(?= ?\*? ?(?:π|pi))", r"\1 2"),
        (r"\barg ?(min|max)", r"arg\1"),
        (r"(?<![\w)])d(?=(?:\^\{?2\}?)? ?[^/=+\-]{0,24}/[ {(]*d ?[^\W\d])", "∂"),
        (r"(∂[^/=]*/[ {(]*)d(?= ?[^\W\d])", r"\1∂"),
        (r"(/[ {(]*∂[^\s=]+ ?)d(?=[^\W\d])", r"\1∂"),
    ]
]
_BOLD_ONE = re.compile(r"\\(?:mathbb|mathbf|mathds|bm|boldsymbol) ?(?:\{1\}|1)|\\mathbb\{I\}")
_CASES = re.compile(r"\\begin\{cases\}(.*)\\end\{cases\}")
_LETTERS, _LONG_RUN = re.compile("[A-Za-z]{2,}"), re.compile(r"[^\W\d_]{40}")
_IN_FOR_LN = re.compile(r"(?<![A-Za-z])In(?=\(| ?[α-ω])|(?<=[^ .:,;] )In(?= \w\b| ?\d)")
_METHOD = re.compile(r"\.(sum|mean)\(\)")
_ACCENT_NAME = re.compile(_ACCENT)
_ACCENT_AFTER = re.compile(rf"({LETTER})(?:[_^-]?({_ACCENT})|_\{{({_ACCENT})\}})")
_ACCENT_BEFORE = re.compile(rf"\b({_ACCENT}) ?(?:[({{]({LETTER})(_\w+)?[)}}]|({LETTER}))")


@lru_cache(maxsize=1024)
def normalized(text: str) -> str:
    """One line without LaTeX or raised characters, and with Greek letters for their names."""
    text = _BOLD_ONE.sub("𝟙", text)
    text = _CASES.sub(_cases, text)
    _refuse_doubtful(text)
    text = _without_latex(_plain_characters(text), 0)
    text = _LETTERS.sub(_with_greek, " ".join(text.split()))
    if _ACCENT_NAME.search(text):
        text = _with_accents(text)
    for pattern, replacement in _REWRITES:
        if pattern.search(text):  # `sub` is slow even where nothing matches.
            text = pattern.sub(replacement, text)
    if method := _METHOD.search(text):
        raise Unreadable(f"Write {method[1]}(…) in place of (…).{method[1]}().")
    return " ".join(text.split())


def _refuse_doubtful(text: str) -> None:
    if _LONG_RUN.search(text):
        raise Unreadable("This is too long a run of letters.")
    if r"\sqrt[" in text:
        raise Unreadable("Write this root as a power, as in x^(1/3).")
    # After a brace, or beside other commands, it is LaTeX's space.
    if "\\ " in text and "}\\" not in text and text.count("\\") == 1:
        raise Unreadable("A backslash cannot be read here. For an inverse write A^-1.")
    if " +- " in text:
        raise Unreadable("Choose one sign in place of +-.")
    if "In" in text and _IN_FOR_LN.search(text):
        raise Unreadable("In has a capital i. For the logarithm write ln or log.")


def _with_accents(text: str) -> str:
    text = re.sub(rf"({LETTER})(_[a-z])_?({_ACCENT})", r"\1\3\2", text)
    text = _ACCENT_AFTER.sub(lambda found: found[1] + ACCENTS[found[2] or found[3]], text)
    return _ACCENT_BEFORE.sub(
        lambda found: (found[2] or found[4]) + ACCENTS[found[1]] + (found[3] or ""), text
    )


def _cases(found: re.Match[str]) -> str:
    text = re.sub(r"\\text\{ ?(?:if|for) ?\}", "", found[1]).replace("\\\\", ",")
    return re.sub(r",? ?& ?(?![^,]*otherwise)", " if ", text)


def _with_greek(letters: re.Match[str]) -> str:
    """The mu of "minimum" and the eps of "steps" stay as they are."""
    if not _GREEK_NAME.search(letters[0]):
        return letters[0]
    is_english = len(_IN_FORMULAS.sub("", letters[0])) > 1
    return _GREEK_NAME.sub(
        lambda name: name[0] if is_english and len(name[0]) < 4 else _NAMED[name[0]], letters[0]
    )


def closing_position(text: str, start: int) -> int:
    """Where the bracket that opens at `start` closes."""
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] in OPENING else -1
        if depth == 0:
            return bracket.start()
    raise Unreadable(f"A bracket {text[start]} is not closed.")


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    """The pieces, with each separator between them."""
    if not separator.search(text):
        return [text.strip()]
    pieces, start, depth, counted = [], 0, 0, 0
    for found in separator.finditer(text):
        before = text[counted : found.start()]
        depth += sum(map(before.count, OPENING)) - sum(map(before.count, CLOSING))
        counted = found.start()
        if depth == 0:
            pieces += [text[start : found.start()].strip(), found[0].strip()]
            start = found.end()
    return [*pieces, text[start:].strip()]


def _plain_characters(text: str) -> str:
    if text.isprintable() and unicodedata.is_normalized("NFKD", text):
        return text.translate(_TO_PLAIN)
    forms = {"<super>": "^{%s}", "<sub>": "_{%s}", "<fraction>": "(%s)"}
    runs = itertools.groupby(text, lambda sign: unicodedata.decomposition(sign).partition(" ")[0])
    return "".join(forms.get(tag, "%s") % "".join(map(_plain, run)) for tag, run in runs)


def _plain(sign: str) -> str:
    if sign in _PLAIN:
        return _PLAIN[sign]
    if unicodedata.category(sign) == "Cf":  # invisible
        return ""
    return "".join(_PLAIN.get(part, part) for part in unicodedata.normalize("NFKD", sign))


def _without_latex(text: str, depth: int) -> str:
    if depth > _DEEPEST:
        raise Unreadable("This is nested too deeply.")
    plain = ""
    while command := COMMAND.search(text):
        plain += text[: command.start()]
        name, text = command[1], text[command.end() :]
        meaning = "%s" if name in _ACCENT_COMMANDS else _COMMANDS.get(name)
        if meaning is None and re.fullmatch(r"[A-Z][A-Za-z]|[A-Za-z\d]", name):
            raise Unreadable(
                f"A backslash before {name} cannot be read. For an inverse write A^-1."
            )
        if meaning is None:
            plain += f" {name}"
            continue
        arguments = []
        for _ in range(meaning.count("%")):
            argument, text = split_argument(text.lstrip(), command[0])
            arguments.append(_without_latex(argument, depth + 1).strip())
        written = meaning % tuple(arguments)
        if name in _ACCENT_COMMANDS:
            written = written[:1] + _ACCENT_COMMANDS[name] + written[1:]
        plain += written
    return plain + text

"""Plain text and formulas as LaTeX that pdflatex accepts."""

import re
import unicodedata

_GREEK = "αβγδεϵζηθϑικλμνξπρστυφϕχψωΓΔΘΛΞΠΣΦΨΩ"
_GREEK_NAMES = """
    alpha beta gamma delta varepsilon epsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi
    rho sigma tau upsilon varphi phi chi psi omega
    Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega
"""
_SIGNS = "±∓×÷≤≥≠≈≡∼∝∞∂∇∑∏∫√∈∉⊂⊆∪∩∅∀∃→←↔⇒⇔⊙⊤⊥∘⋅·ℓ⟨⟩✓"
_SIGN_NAMES = """
    pm mp times div le ge ne approx equiv sim propto infty partial nabla sum prod int surd in notin
    subset subseteq cup cap emptyset forall exists to leftarrow leftrightarrow Rightarrow
    Leftrightarrow odot top perp circ cdot cdot ell langle rangle checkmark
"""
_SYMBOLS = {
    symbol: f"\\{name} "
    for symbol, name in zip(_GREEK + _SIGNS, (_GREEK_NAMES + _SIGN_NAMES).split(), strict=True)
} | {"−": "-", "‖": r"\|", "′": "{}'", "″": "{}''", "ℝ": r"\mathbb{R}", "𝔼": r"\mathbb{E}"}
_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ", [*"0123456789+-n", r"\top"], strict=True))
_LOWERED = dict(zip("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₜ", "0123456789+-ijknt", strict=True))
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
_MATH_PIECE = (
    f"[A-Za-z{_GREEK}][{''.join(_ACCENTS)}]|[{''.join(_RAISED)}]+|[{''.join(_LOWERED)}]+"
    f"|[{''.join(_SYMBOLS)}]"
)
_SPECIAL = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "\u00a0": "~",
    "\u2009": r"\,",
    "\u202f": r"\,",
}
# Beyond ASCII, pdflatex has these with the font encoding T1.
_BEYOND_PDFLATEX = re.compile("[^\n -~¡-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-țȳ–—‘’‚“”„†‡•…‰‹›€™]")


def text(plain: str) -> str:
    """Greek letters and signs become formulas, unless the text is in another script."""
    plain = re.sub(r"[\x00-\x20\x7f]+", " ", unicodedata.normalize("NFC", plain))
    is_other_script = any(map(str.isalpha, beyond_pdflatex(re.sub(_MATH_PIECE, "", plain))))

    def converted(found: re.Match[str]) -> str:
        if found["math"]:
            is_word = is_other_script and found[0].isalpha()
            return found[0] if is_word else f"${_as_math(found[0]).strip()}$"
        return _SPECIAL.get(found[0]) or found[0] + "{}"

    doubled = r"(?P<sign>[-<>,'])(?=(?P=sign))"  # TeX would join the two into another sign.
    special = re.escape("".join(_SPECIAL))
    return re.sub(f"(?P<math>(?:{_MATH_PIECE})+)|[{special}]|{doubled}", converted, plain)


def formula(latex: str) -> str:
    """A browser's formulas may have Unicode, and a few other things that TeX's may not."""
    latex = re.sub(r"(?<!\\)%.+", "", unicodedata.normalize("NFC", latex))  # comments
    latex = re.sub(r"(?<!\\)[%#]", r"\\\g<0>", latex)
    latex = re.sub(r"\\([lg])t\b", lambda found: "<" if found[1] == "l" else ">", latex)

    def converted(found: re.Match[str]) -> str:
        if found["words"]:
            return re.sub(r"[^\x00-\x7f]+", lambda letters: text(letters[0]), found[0])
        return _as_math(found[0]) if found["math"] else rf"\text{{{text(found[0])}}}"

    pattern = rf"(?P<words>\\text\w*\{{[^{{}}]*\}})|(?P<math>(?:{_MATH_PIECE})+)|[^\x00-\x7f]"
    return re.sub(r"\s*\n\s*", " ", re.sub(pattern, converted, latex))


def beyond_pdflatex(latex: str) -> list[str]:
    """The characters that pdflatex cannot set."""
    return list(dict.fromkeys(_BEYOND_PDFLATEX.findall(latex)))


def _as_math(symbols: str) -> str:
    return "".join(map(_piece_as_math, re.findall(_MATH_PIECE, symbols)))


def _piece_as_math(piece: str) -> str:
    for sign, table in (("^", _RAISED), ("_", _LOWERED)):
        if piece[0] in table:
            return f"{sign}{{{' '.join(table[letter] for letter in piece)}}}"
    base = _SYMBOLS.get(piece[0], piece[0])
    return rf"\{_ACCENTS[piece[1]]}{{{base.strip()}}}" if piece[1:] else base

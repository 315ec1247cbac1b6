"""A quick round of cards: claims, which are checked, and formulas, which the student marks."""

import secrets
from collections.abc import Mapping, Sequence

from ..._numerics.dice import Dice
from ..problem import section_link
from ..progress.history import was_solved
from ..selection import CLAIMS, FORMULAS
from ..typeset import typeset
from .card import Reply, card
from .context import Context


def new_round(context: Context, kinds: list[str]) -> Reply:
    """The names of its cards. The formulas are those of the kinds' lessons."""
    history, dice = context.history, Dice(secrets.token_hex(8))
    chosen = [context.catalog[name] for name in kinds]
    stems = {kind.lesson for kind in chosen}
    lessons = [lesson for lesson in context.catalog.lessons if lesson.stem in stems]
    claims = _most_due(
        dice.sample(kind.name for kind in chosen if kind.form == "claim"),
        {name: was_solved(attempt) for name, attempt in history.latest().items()},
    )
    formulas = _most_due(
        dice.sample(f"{lesson.stem}/{c.name}" for lesson in lessons for c in lesson.formula_cards),
        history.cards_known(),
    )
    if not (claims or formulas):
        raise ValueError("These topics have no claims and no formula cards. Name a lesson.")
    formulas = formulas[: max(FORMULAS, CLAIMS + FORMULAS - len(claims))]
    claims = claims[: CLAIMS + FORMULAS - len(formulas)]
    cards = [{"claim": name, "seed": dice.whole(0, 10**6)} for name in claims]
    return {"cards": dice.sample([*cards, *({"formula": name} for name in formulas)])}


def _most_due(names: Sequence[str], was_right: Mapping[str, bool]) -> list[str]:
    """Missed ones, then new ones, then the others. `was_right` has the oldest first.

    Only two missed ones come before the new ones, so that a round is never all repetition.
    """
    wanted = set(names)
    missed = [name for name, right in was_right.items() if name in wanted and not right]
    known = [name for name, right in was_right.items() if name in wanted and right]
    return [*missed[:2], *(name for name in names if name not in was_right), *missed[2:], *known]


def open_card(context: Context, claim: str = "", seed: int = 0, formula: str = "") -> Reply:
    if claim:
        return {"card": card(context.catalog[claim](seed))}
    stem, _, name = formula.partition("/")
    for lesson in context.catalog.lessons:
        for found in lesson.formula_cards if lesson.stem == stem else ():
            if found.name == name:
                link = section_link(stem, found.section)
                reading = {"link": link, "section": found.section, "topic": lesson.title}
                sides = {"front": typeset(found.front), "back": typeset(found.back)}
                return {"formula": sides | {"reading": reading}}
    raise ValueError(f"There is no formula card {formula!r}.")


def mark_formula(context: Context, attempt: str, formula: str, knew: bool) -> Reply:
    context.history.add("card", attempt, card=formula, knew=knew)
    return {}

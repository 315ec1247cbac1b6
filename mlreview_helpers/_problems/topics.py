"""How people name lessons: by number, by a word of the title, or by a topic word."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from .lesson import Lesson


class UnknownTopic(ValueError):
    """Its message is one or two sentences, which a form can show."""


def words_in(text: str) -> list[str]:
    """The topics in a text. Between two numbers, a space is enough."""
    text = re.sub(r"(?i)(?:\s*[-–—−]\s*|(?<=\d) to )(?=\d)", "-", text)
    words = (word.strip() for word in re.split(r"[,;\n]|(?<=\d)\s+(?=\d)", text))
    return [word for word in words if word]


def numbered(word: str, lessons: Sequence[Lesson]) -> list[Lesson]:
    """The lessons that "3", "lesson 3" or "3-5" names. Both ends of a range must be lessons."""
    span = re.fullmatch(r"(?:lessons? ?)?(\d{1,2})(?:-(\d{1,2}))?", word.lower(), re.ASCII)
    if not span:
        return []
    first, last = int(span[1]), int(span[2] or span[1])
    chosen = [lesson for lesson in lessons if lesson.number in range(first, last + 1)]
    return chosen if {first, last} <= {lesson.number for lesson in chosen} else []


def lessons_named(word: str, lessons: Sequence[Lesson]) -> list[Lesson]:
    """The lessons that a word or number names, or several with "and", "vs" or "/" between them."""
    word = word.lower()
    if found := _matches(word, lessons):
        return found
    named = []
    for part in re.split(
        r"\s+(?:and|&|vs\.?|versus)\s+|(?<=\w) ?/ ?(?=[a-z])", word.removeprefix("and ")
    ):
        found = numbered(part, lessons) or _matches(part, lessons) or _shared(part, lessons)
        if not found:
            raise UnknownTopic(f"There is no topic {part[:80]!r}. {_advice(part, lessons)}")
        named += found
    return named


def ranges(lessons: Iterable[Lesson]) -> str:
    """Their numbers as they can be typed, such as "3, 5-7"."""
    lessons = list(lessons)
    runs: list[list[int]] = []
    for number in sorted(lesson.number for lesson in lessons if lesson.number is not None):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    spans = [f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs]
    return ", ".join([*spans, *(_typed(lesson) for lesson in lessons if lesson.number is None)])


def in_words(lessons: Sequence[Lesson]) -> str:
    """Such as "lessons 3, 5–7"."""
    ours = [lesson for lesson in lessons if lesson.number is not None]
    numbers = f"lesson{'s' if len(ours) > 1 else ''} {ranges(ours).replace('-', '–')}"
    titles = [f"“{lesson.title}”" for lesson in lessons if lesson.number is None]
    return " and ".join([numbers, *titles] if ours else titles)


def nearest_advice(word: str, valid: Iterable[str]) -> str:
    """A sentence that names the valid word most like this one. Empty if there is none."""
    from difflib import get_close_matches  # It would slow every lesson's start.

    by_lower_case = {name.lower(): name for name in valid}
    found = get_close_matches(word.lower()[:80], by_lower_case, n=1, cutoff=0)
    return f"The nearest is {by_lower_case[found[0]]!r}." if found else ""


def _typed(notebook: Lesson) -> str:
    """The name of an instructor's notebook, as one word that names nothing else."""
    return re.sub(r"\W", "_", notebook.stem.lower()) + ".ipynb"


def _matches(word: str, lessons: Sequence[Lesson]) -> list[Lesson]:
    """Titles come first, so that a new topic word cannot change what a word already means."""
    if not re.search("[a-z]", word):  # A number that is no lesson's must not match part of a stem.
        return []
    if word.endswith(".ipynb"):
        name = re.sub(r"\W", "_", word.removesuffix(".ipynb")) + ".ipynb"
        return [lesson for lesson in lessons if _typed(lesson) == name]
    pattern = re.compile(rf"(?<![a-z]){re.escape(word)}(?![a-z])", re.IGNORECASE)
    if found := [lesson for lesson in lessons if pattern.search(f"{lesson.stem} {lesson.title}")]:
        return found
    key = _key(word)
    for names_of in (_topic_words, _title_phrases, _glossary_terms):
        if found := [lesson for lesson in lessons if key in map(_key, names_of(lesson))]:
            return found
    return []


def _shared(phrase: str, lessons: Sequence[Lesson]) -> list[Lesson]:
    """The lessons that every word names, as in "ridge regularization"."""
    named = [_matches(word, lessons) for word in phrase.split()]
    return [lesson for lesson in lessons if named and all(lesson in found for found in named)]


def _title_phrases(lesson: Lesson) -> list[str]:
    """Each run of words in its title."""
    words = re.findall(r"\w+", lesson.title.rpartition(" · ")[2])
    ends = range(1, len(words) + 1)
    return [" ".join(words[start:end]) for end in ends for start in range(end)]


def _topic_words(lesson: Lesson) -> Sequence[str]:
    return lesson.topic_words


def _glossary_terms(lesson: Lesson) -> Sequence[str]:
    return lesson.glossary_terms


def _key(name: str) -> str:
    """The same in British and American spelling, singular and plural, with a hyphen or without."""
    text = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    text = re.sub(r"is(?=e|ation|ing)", "iz", text).replace("our", "or")
    text = re.sub(r"ices\b", "ix", re.sub(r"ies\b", "y", text))
    return re.sub(r"(?<=ss|ch)es\b|(?<=[^\Ws])s\b|[\W_]", "", text)


def _advice(word: str, lessons: Sequence[Lesson]) -> str:
    from difflib import get_close_matches  # It would slow every lesson's start.

    if not re.search("[a-z]", word.removeprefix("lesson").removeprefix("s ")):
        return f"The lessons with problems are {ranges(lessons)}."
    names = {
        _key(name): name
        for lesson in lessons
        for name in (*lesson.glossary_terms, *_title_phrases(lesson), *lesson.topic_words)
        if not re.search(r"(?i)^(and|a|the)\b|\b(and|a|the)$", name)
    }
    if " " in word and all(_key(part) in names or numbered(part, lessons) for part in word.split()):
        return "If these are several topics, put commas between them."
    [nearest] = get_close_matches(_key(word[:80]), names, n=1, cutoff=0)
    is_near = get_close_matches(_key(word[:80]), [nearest], cutoff=0.7)
    doubt = "" if is_near else "The course may not cover it. "
    return f"{doubt}The nearest topic is {names[nearest]!r}."

"""Compare an answer with the right one, and with what each common mistake would give."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nbcore.display.messages import _
from nbcore.display.texts import as_html, printable, shorten
from nbcore.exercises.answers import Answer, read, rounded


@dataclass
class Key:
    """The right number, and the number that each mistake leads to, by the message that names the mistake."""

    right: float
    slips: dict[str, float] = field(default_factory=dict)
    probability: bool = True  # and so may be given as a percentage


@dataclass
class Choice:
    """The right option, and what to tell a student who picks each option."""

    right: str
    replies: dict[str, str]


Cases = Sequence[tuple[tuple[Any, ...], Key | Choice]]  # a function's arguments, each with the key to its result


@dataclass(repr=False)
class Feedback:
    text: str
    right: bool | None = False  # None until there is an answer
    key: Key | Choice | None = None  # while a number or a choice is unanswered, so that a web page can ask for it

    def __repr__(self) -> str:
        return self.text

    def __str__(self) -> str:
        return printable(self.text)

    def _repr_html_(self) -> str:
        ink = {True: "#00805d", False: "#c8500a", None: "#666"}[self.right]
        look = f"font-size:18px;color:{ink};background:#fff;border-left:5px solid {ink};padding:4px 10px"
        return f'<div style="{look}">{as_html(self.text)}</div>'


def mark(given: Any, key: Key) -> Feedback:
    """Mark one number, which may be rounded."""
    answer = read(given)
    if answer is None:
        return _not_a_number(given, key)
    if answer.percent and not key.probability:
        return Feedback(_("The answer is not a probability, so give it without a % sign."))
    readings = [answer.as_share() if answer.percent else answer]
    if key.probability and answer.value > 1 and not answer.percent:
        readings.append(answer.as_share())

    def matches(number: float) -> bool:
        return any(reading.equals(number) for reading in readings)

    real_slips = {message: number for message, number in key.slips.items() if not Answer(number).equals(key.right)}
    mistakes = [message for message, number in real_slips.items() if matches(number)]
    if matches(key.right) and mistakes:
        return Feedback(_("Right. A usual mistake rounds to the same number, so try more digits to be sure."), True)
    if matches(key.right):
        return Feedback(_("Right."), True)
    if mistakes:
        return _not_yet(mistakes)
    if key.probability and not answer.percent and answer.as_share().equals(key.right):
        return Feedback(_('If that is a percentage, write it with its sign: "{value:g}%".', value=answer.value))
    for reading in readings:
        if math.isclose(reading.value, key.right, rel_tol=0.05) or reading.value == rounded(key.right, 1):
            return Feedback(_("Close. Check the arithmetic, round only at the end, and give enough digits."))
    return _not_yet([])


def mark_choice(given: Any, key: Choice) -> Feedback:
    """Mark one option, in either letter case and with or without brackets."""
    if given is ... or given is None:
        return _not_a_number(given, key)
    option = given.strip(" ().").lower() if isinstance(given, str) else ""
    if option not in key.replies:
        options = ", ".join(f'"{option}"' for option in key.replies)
        return Feedback(_("The answer should be one of {options}.", options=options))
    reply = key.replies[option]
    if option == key.right:
        return Feedback(f"{_('Right.')} {reply}".strip(), True)
    return _not_yet([reply] if reply else [])


def mark_function(function: Any, cases: Cases) -> Feedback:
    """Mark a function by its results, which may not be rounded."""
    if function is ...:
        return _not_a_number(function)
    if not callable(function):
        return Feedback(_("Hand in the function itself, without calling it."))
    results = []
    for arguments, key in cases:
        try:
            with np.errstate(all="ignore"):
                result = function(*arguments)
        except Exception as error:
            result = _as_numpy_gives(error, key)
            if result is None:
                return _raised(error)
        if isinstance(key, Choice):
            feedback = mark_choice(result, key)
            if not feedback.right:
                return Feedback(feedback.text, feedback.right)  # with no key: the question is for a function
            continue
        answer = None if isinstance(result, str) else read(result)
        if answer is None:
            return _not_a_number(result)
        results.append((arguments, Answer(answer.value), key))

    messages = dict.fromkeys(message for _arguments, _answer, key in results for message in key.slips)
    mistakes = []
    for message in messages:
        if all(answer.equals(key.slips.get(message, key.right)) for _arguments, answer, key in results):
            mistakes.append(message)
    for arguments, answer, key in results:
        if not answer.equals(key.right):
            digits = 8 if rounded(answer.value, 4) == rounded(key.right, 4) else 4
            gave, right = f"{answer.value:.{digits}g}", f"{key.right:.{digits}g}"
            example = _(
                "For {given} it gave {gave}, not {right}.", given=shorten(arguments, 72), gave=gave, right=right
            )
            return Feedback(f"{_not_yet(mistakes).text} {example}")
    return Feedback(_("Right."), True)


def _as_numpy_gives(error: Exception, key: Key | Choice) -> float | None:
    """Plain Python raises at log(0) and 0/0. If a known mistake leads there, this is its number."""
    slips = key.slips.values() if isinstance(key, Key) else []
    if str(error).startswith("expected a positive input") and -math.inf in slips:
        return -math.inf
    if isinstance(error, ZeroDivisionError) and any(math.isnan(number) for number in slips):
        return math.nan
    return None


def _raised(error: Exception) -> Feedback:
    if "ellipsis" in str(error):  # Python's name for the three dots
        return Feedback(_("This builds on a step that still has its ... in place. Answer that step first."), None)
    return Feedback(_("Your function raised {kind}: {error}", kind=type(error).__name__, error=error))


def _not_a_number(given: Any, key: Key | Choice | None = None) -> Feedback:
    if given is ...:
        return Feedback(_("Not answered yet. Replace the ... and run the cell again."), None, key)
    if given is None:
        return Feedback(_("That gives None. Is a `return` missing?"))
    return Feedback(_("The answer should be one number, such as 3 / 8 or 0.375, and not a list or a Series."))


def _not_yet(mistakes: list[str]) -> Feedback:
    if not mistakes:
        return Feedback(_("Not yet, and it is none of the usual mistakes. Write out each step, then see the solution."))
    if len(mistakes) == 1:
        return Feedback(_("Not yet.") + " " + mistakes[0])
    choices = " ".join(f"({position}) {message}" for position, message in enumerate(mistakes[:4], 1))
    return Feedback(_("Not yet. More than one mistake leads there, so see which is yours:") + " " + choices)

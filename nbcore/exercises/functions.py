"""Mark a student's function by what it returns, which may not be rounded."""

import math
from typing import Any

import numpy as np

from nbcore.display.messages import _
from nbcore.display.texts import shorten
from nbcore.exercises.answers import read, rounded, span
from nbcore.exercises.marking import Cases, Choice, Feedback, Key, mark_choice, not_a_number, not_yet


def mark_function(function: Any, cases: Cases) -> Feedback:
    """A mistake is named if it accounts for the result in every case."""
    if function is ...:
        return not_a_number(function, cases)
    if not callable(function):
        return Feedback(_("Hand in the function itself, without calling it."))
    results = []
    for arguments, key in cases:
        try:
            with np.errstate(all="ignore"):
                result = function(*arguments)
        except Exception as error:
            if (result := _as_numpy_gives(error, key)) is None:
                return _raised(error, cases)
        if result is ...:
            return not_a_number(result, cases)
        if isinstance(key, Choice):
            if result is None:
                return not_yet([_("That gives None. Is a `return` missing, or is no log score above your first best?")])
            if not isinstance(result, str) or result not in key.replies:
                return mark_choice("", key)
        elif isinstance(result, str | tuple) or (answer := read(result)) is None:
            return not_a_number(result)
        else:
            result = answer.value
        results.append((arguments, result, key))

    messages = {**key.slips for _arguments, _result, key in results}
    mistakes = [
        message
        for message in messages
        if all(_is(result, key.slips.get(message, key.right)) for _arguments, result, key in results)
    ]
    for arguments, result, key in results:
        if not _is(result, key.right):
            return Feedback(f"{not_yet(mistakes).text} {_example(arguments, result, key.right)}")
    return Feedback(_("Right."), True)


def _is(result: Any, expected: Any) -> bool:
    if isinstance(result, str):
        return result in expected if isinstance(expected, list) else result == expected
    return span(expected).holds(result)


def _example(arguments: tuple[Any, ...], gave: Any, right: Any) -> str:
    if not isinstance(gave, str):
        digits = 8 if rounded(gave, 4) == rounded(right, 4) else 4
        gave, right = f"{gave:.{digits}g}", f"{right:.{digits}g}"
    return _("For {given} it gave {gave}, not {right}.", given=shorten(arguments, 72), gave=gave, right=right)


def _took_the_log_of_zero(error: Exception) -> bool:
    return str(error).startswith("expected a positive input")


def _as_numpy_gives(error: Exception, key: Key | Choice) -> float | None:
    """Plain Python raises at log(0) and 0/0. If a known mistake leads there, this is its number."""
    slips = key.slips.values() if isinstance(key, Key) else []
    if _took_the_log_of_zero(error) and -math.inf in slips:
        return -math.inf
    if isinstance(error, ZeroDivisionError) and any(math.isnan(number) for number in slips):
        return math.nan
    return None


def _raised(error: Exception, cases: Cases) -> Feedback:
    if "ellipsis" in str(error):  # Python's name for the three dots
        waiting = _("This builds on a step that still has its ... in place. Answer that step first.")
        return Feedback(waiting, None, cases)
    reason = _("Your function raised {kind}: {error}", kind=type(error).__name__, error=error)
    if _took_the_log_of_zero(error):
        reason += ". " + _("0 has no log. It may be an unsmoothed factor, a long product, or an absent class's prior.")
    return not_yet([reason])

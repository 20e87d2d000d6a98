"""What Python replies to each answer that it knows, so that a web page can mark an exercise by looking it up."""

import math
from typing import Any

from nbcore.display.messages import _
from nbcore.exercises.answers import rounded
from nbcore.exercises.marking import Choice, Key, mark, mark_choice


def replies(key: Key | Choice) -> dict[str, Any]:
    """For a number, `known` holds [low, high, form, reply, right], of which the first that fits counts.

    The form is "%" for an answer with that sign, "" for one without, and "/" for a product or a quotient only.
    """
    if isinstance(key, Choice):
        marked = {option: mark_choice(option, key) for option in key.replies}
        return {"options": {option: [feedback.text, feedback.right] for option, feedback in marked.items()}}

    def entry(value: float, form: str, spread: float, sample: Any) -> list[Any]:
        """All within `spread` of the value get the reply that the sample gets."""
        feedback = mark(sample, key)
        return [value - spread, value + spread, form, feedback.text, feedback.right]

    forms = [(1, ""), (100, "%"), (100, "")] if key.probability else [(1, "")]
    numbers = [float(number) for number in [key.right, *key.slips.values()] if math.isfinite(number)]
    nudged = [number * nudge for number in numbers for nudge in (1 - 1e-12, 1 + 1e-12)]  # a half rounds either way
    written = {(rounded(scale * n, digits), sign) for n in nudged for scale, sign in forms for digits in range(1, 10)}
    known = [entry(value, sign, abs(value) * 1e-8, f"{value:.9g}{sign}") for value, sign in sorted(written)]
    for value in sorted({rounded(scale * n, 3) for n in numbers if n for scale, _sign in forms}):
        half_a_digit = 0.005 * 10 ** math.floor(math.log10(abs(value)))
        known.append(entry(value, "/", half_a_digit, value + half_a_digit / math.pi))
    for scale, sign in forms:  # "Close"
        value = scale * key.right
        known.append(entry(value, sign, abs(value) * 0.05, f"{value * 1.0271828:.9g}{sign}"))
    return {
        "known": known,
        "otherwise": mark(-123456.789, key).text,
        "unreadable": _("Type a number, such as 0.375, 3/8 or 37.5%."),
    }

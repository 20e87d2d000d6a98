"""What Python replies to each answer that it knows, so that a web page can mark an exercise by looking it up."""

import math
from typing import Any

from nbcore.display.messages import _
from nbcore.exercises.answers import rounded
from nbcore.exercises.marking import Choice, Key, mark, mark_choice


def replies(key: Key | Choice) -> dict[str, Any]:
    """`known` holds [low, high, has a % sign, reply, right] for a number, of which the first that fits counts."""
    if isinstance(key, Choice):
        marked = {option: mark_choice(option, key) for option in key.replies}
        return {"options": {option: [feedback.text, feedback.right] for option, feedback in marked.items()}}

    def entry(value: float, sign: str, spread: float, sample: float) -> list[Any]:
        """All within `spread` of the value get the reply that the sample gets."""
        feedback = mark(f"{sample:.9g}{sign}", key)
        return [value - abs(value) * spread, value + abs(value) * spread, bool(sign), feedback.text, feedback.right]

    forms = [(1, ""), (100, "%"), (100, "")] if key.probability else [(1, "")]
    numbers = [float(number) for number in [key.right, *key.slips.values()] if math.isfinite(number)]
    numbers = [number * nudge for number in numbers for nudge in (1 - 1e-12, 1 + 1e-12)]  # a half rounds either way
    written = {(rounded(scale * n, digits), sign) for n in numbers for scale, sign in forms for digits in range(1, 10)}
    known = [entry(value, sign, 1e-8, value) for value, sign in sorted(written)]
    known += [entry(scale * key.right, sign, 0.05, scale * key.right * 1.0271828) for scale, sign in forms]  # "Close"
    return {
        "known": known,
        "otherwise": mark(-123456.789, key).text,
        "unreadable": _("Type a number, such as 0.375, 3/8 or 37.5%."),
    }

"""An exercise as data for a web page, which reads an answer by Python's patterns and looks up Python's reply."""

import math
from typing import Any

from nbcore.display.messages import _
from nbcore.display.texts import shorten
from nbcore.exercises import answers
from nbcore.exercises.marking import Cases, Choice, Key, mark, mark_choice, not_yet, rules


def replies(key: Key | Choice) -> dict[str, Any]:
    """A reply is [text, whether it is right]. For a number, each way of writing it has rules: [low, high, *reply]."""
    if isinstance(key, Choice):
        marked = {option: mark_choice(option, key) for option in key.replies}
        return {"options": {option: [feedback.text, feedback.right] for option, feedback in marked.items()}}

    known: dict[str, list[Any]] = {}
    for digits in range(answers.COMPUTED + 1):
        for sign in ("", "%"):
            known[f"{digits}{sign}"] = [
                [max(low, -1e308), min(high, 1e308), reply.text, reply.right]  # JSON has no infinity
                for (low, high), reply in rules(key, digits, percent=bool(sign))
                if not math.isnan(low) and low < math.inf and high > -math.inf
            ]
    spellings = [(answers.THOUSANDS, "")] * key.thousands + answers.SPELLINGS
    return {
        "rules": known,
        "beforeAPower": answers.BEFORE_A_POWER,
        "spellings": [(pattern, replacement.replace("\\", "$")) for pattern, replacement in spellings],
        "arithmetic": answers.ARITHMETIC,
        "oneNumber": answers.ONE_NUMBER,
        "computed": answers.COMPUTED,
        "otherwise": not_yet([]).text,
        "unreadable": mark("", key).text,
    }


def result(key: Key | Choice | Cases) -> str:
    """What the code in a solution comes to, which a web page cannot run."""
    if isinstance(key, Choice):
        return ""
    if isinstance(key, Key):
        return _("That comes to {value}.", value=_written(key.right))
    arguments, first = key[0]
    return _("For {given} it gives {value}.", given=shorten(arguments, 72), value=_written(first.right))


def _written(value: float | str) -> str:
    if isinstance(value, str):
        return value
    return f"{value:.0f}" if answers.is_count(value) else f"{value:.4g}"

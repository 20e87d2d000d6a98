"""Compare an answer with the right one, and with what each common mistake would give."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from nbcore.display.messages import _
from nbcore.display.texts import as_html, printable
from nbcore.exercises.answers import COMPUTED, EXACT, Span, is_count, read, rounded, span


@dataclass
class Key:
    """The right number, and the number that each mistake leads to, by the message that names the mistake."""

    right: float
    slips: dict[str, float] = field(default_factory=dict)
    probability: bool = True  # and so may be given as a percentage
    from_rounded_steps: Sequence[float] = ()  # right too

    @property
    def thousands(self) -> bool:
        """Whether a comma in the answer may part thousands."""
        return bool(is_count(self.right) or abs(self.right) >= 1000)


@dataclass
class Choice:
    """The right option, and what to tell a student who picks each option."""

    right: str
    replies: dict[str, str]
    slips: dict[str, list[str]] = field(default_factory=dict)  # for a function: what each mistake may make it return


Cases = Sequence[tuple[tuple[Any, ...], Key | Choice]]  # a function's arguments, each with the key to its result


@dataclass(repr=False)
class Feedback:
    text: str
    right: bool | None = False  # None until there is an answer
    key: Key | Choice | Cases | None = None  # while there is no answer, so that a web page can ask for one

    def __repr__(self) -> str:
        return self.text

    def __str__(self) -> str:
        return printable(self.text)

    def _repr_html_(self) -> str:
        ink = {True: "#00805d", False: "#b04500", None: "#666"}[self.right]
        look = f"font-size:18px;color:{ink};background:#fff;border-left:5px solid {ink};padding:4px 10px"
        return f'<div style="{look}">{as_html(self.text)}</div>'


def mark(given: Any, key: Key) -> Feedback:
    """Mark one number, which may be rounded."""
    answer = read(given, key.thousands)
    if answer is None:
        return not_a_number(given, key)
    fitting = (reply for values, reply in rules(key, answer.digits, answer.percent) if values.holds(answer.value))
    return next(fitting, not_yet([]))


def rules(key: Key, digits: int, percent: bool) -> Iterator[tuple[Span, Feedback]]:
    """The reply to each span of answers that are written in one way. The first that fits counts.

    This is all of the marking: a web page is handed these lists, and only looks an answer up in them.
    """
    if percent and not key.probability:
        yield Span(-math.inf, math.inf), Feedback(_("The answer is not a probability, so give it without a % sign."))
        return

    def spans(number: float, digits: int) -> list[Span]:
        """For a probability, a bare number above 1 is a percentage."""
        plain = span(number, digits)
        scaled = Span(*sorted(100 * end * nudge for end in plain for nudge in (1 - 1e-12, 1 + 1e-12))[::3])
        if percent:
            return [scaled]
        return [plain, Span(max(scaled.low, 1 + 1e-9), scaled.high)] if key.probability and scaled.high > 1 else [plain]

    def say(number: float, digits: int, reply: Feedback) -> list[tuple[Span, Feedback]]:
        return [(values, reply) for values in spans(number, digits)]

    def name_the_slips(digits: int) -> Iterator[tuple[Span, Feedback]]:
        for number in slips.values():
            alike = [message for message, other in slips.items() if span(other, digits).meets(span(number, digits))]
            yield from say(number, digits, not_yet(alike))

    slips = {message: number for message, number in key.slips.items() if not span(key.right).holds(number)}
    is_typed = EXACT < digits < COMPUTED
    if not is_typed:
        yield from name_the_slips(EXACT)
    elif any(span(number, digits).meets(span(key.right, digits)) for number in slips.values()):
        doubt = _("Right. A usual mistake rounds to the same number, so try more digits to be sure.")
        yield from say(key.right, digits, Feedback(doubt, True))
    yield from say(key.right, digits, Feedback(_("Right."), True))

    # There are only 90 numbers of two digits, so among several slips a wrong answer may well meet one by chance.
    if is_typed:
        is_evidence = digits > 2 or (digits == 2 and len(slips) <= 2)
        yield from name_the_slips(digits if is_evidence else EXACT)
    for number in key.from_rounded_steps if digits >= 3 else ():
        yield from say(number, digits, Feedback(_("Right."), True))
    for message, number in slips.items() if digits in (2, COMPUTED) else ():
        doubt = _("If your working gave {number:.4g}, this may be why:", number=number)
        yield from say(number, digits, not_yet([f"{doubt} {message}"]))

    if key.probability and not percent:
        advice = _('If that is a percentage, write it with its sign: "{value:.2g}%".', value=100 * key.right)
        yield span(100 * key.right, digits), Feedback(advice)
    close = Feedback(_("Close. Check the arithmetic, round only at the end, and give enough digits."))
    yield from say(rounded(key.right, 1), EXACT, close)
    for low, high in spans(key.right, EXACT):
        yield Span(low - abs(low) / 20, high + abs(high) / 20), close


def mark_choice(given: Any, key: Choice) -> Feedback:
    """Mark one option, in either letter case and with or without brackets."""
    if given is ... or given is None:
        return not_a_number(given, key)
    option = given.strip(" ().").lower() if isinstance(given, str) else ""
    if option not in key.replies:
        options = ", ".join(f'"{option}"' for option in key.replies)
        return Feedback(_("The answer should be one of {options}.", options=options))
    reply = key.replies[option]
    if option == key.right:
        return Feedback(f"{_('Right.')} {reply}".strip(), True)
    return not_yet([reply] if reply else [])


def not_a_number(given: Any, key: Key | Choice | Cases | None = None) -> Feedback:
    if given is ...:
        return Feedback(_("Not answered yet. Replace the ... and run the cell again."), None, key)
    if given is None:
        return Feedback(_("That gives None. Is a `return` missing?"))
    if isinstance(given, str) and isinstance(key, Key):
        return Feedback(_("Type a number, such as 0.375, 3/8 or 37.5%."))
    return Feedback(_("The answer should be one number, such as 3 / 8 or 0.375, and not a list or a Series."))


def not_yet(mistakes: list[str]) -> Feedback:
    if not mistakes:
        return Feedback(_("Not yet, and it is none of the usual mistakes. Write out each step, then see the solution."))
    if len(mistakes) == 1:
        return Feedback(_("Not yet.") + " " + mistakes[0])
    choices = " ".join(f"({position}) {message}" for position, message in enumerate(mistakes[:4], 1))
    return Feedback(_("Not yet. More than one mistake leads there, so see which is yours:") + " " + choices)

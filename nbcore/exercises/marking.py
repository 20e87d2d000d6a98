"""Compare an answer with the right one, and with what each common mistake would give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.display.notation import as_html, printable, shorten
from nbcore.model.estimate import m_estimate

TOLERANCE = 0.006  # three significant digits are enough


@dataclass
class Key:
    """The right number, and the number that each mistake leads to, by the message that names the mistake."""

    right: float
    slips: dict[str, float] = field(default_factory=dict)


@dataclass(repr=False)
class Feedback:
    text: str
    right: bool | None = False  # None until there is an answer

    def __repr__(self) -> str:
        return self.text

    def __str__(self) -> str:
        return printable(self.text)

    def _repr_html_(self) -> str:
        ink = {True: "#00805d", False: "#c8500a", None: "#666"}[self.right]
        look = f"font-size:18px;color:{ink};background:#fff;border-left:5px solid {ink};padding:4px 10px"
        return f'<div style="{look}">{as_html(self.text)}</div>'


def mark(answers: Sequence[Any], keys: Sequence[Key]) -> Feedback:
    """Mark one number, or a function's results in several cases."""
    if all(answer is ... for answer in answers):
        return Feedback(_("Not answered yet. Replace the ... and run the cell again."), None)
    if any(answer is None for answer in answers):
        return Feedback(_("That gives None. Is a `return` missing?"))
    if not all(isinstance(answer, Real) for answer in answers):
        return Feedback(_("The answer should be one number, such as 3 / 8: no quotes, and not a list or a Series."))

    def matches(numbers: list[float], tolerance: float = TOLERANCE) -> bool:
        return np.allclose(np.array(answers, dtype=float), numbers, rtol=tolerance, atol=1e-12, equal_nan=True)

    if matches([key.right for key in keys]):
        return Feedback(_("Right."), True)
    for message in keys[0].slips:
        if matches([key.slips.get(message, key.right) for key in keys]):
            return Feedback(_("Not yet.") + " " + message)
    if len(keys) == 1 and matches([keys[0].right], 0.05):
        return Feedback(_("Close. Give three significant digits, or check the arithmetic."))
    if matches([100 * key.right for key in keys]):
        return Feedback(_("That is right as a percentage. Give it as a number from 0 to 1."))
    return Feedback(_("Not yet, and it is none of the usual mistakes. Write out each step, then see the solution."))


def mark_function(function: Any, cases: Sequence[tuple[tuple[Any, ...], Key]]) -> Feedback:
    if function is ...:
        return mark([...], [])
    if not callable(function):
        return Feedback(_("Hand in the function itself, without calling it."))
    try:
        with np.errstate(all="ignore"):
            answers = [function(*arguments) for arguments, _key in cases]
    except Exception as error:
        return Feedback(_("Your function raised {kind}: {error}", kind=type(error).__name__, error=error))
    feedback = mark(answers, [key for _arguments, key in cases])
    for answer, (arguments, key) in zip(answers, cases, strict=True):
        if isinstance(answer, Real) and not mark([answer], [key]).right:
            example = _(
                "For {given} it gave {answer:.4g}, not {right:.4g}.",
                given=shorten(arguments, 40),
                answer=float(answer),
                right=key.right,
            )
            return Feedback(f"{feedback.text} {example}")
    return feedback


def estimates(count: Any, total: Any, rows: int, m: float, p: float) -> dict[str, Any]:
    """What each mistake makes of the m-estimate. `rows` is the size of the whole table."""
    wrong = {
        _("You divided by N, the number of all rows. Divide by the size of this class alone."): m_estimate(
            count, rows, m, p
        )
    }
    if m:
        wrong[_("You left m out of the denominator. The imaginary rows count there too.")] = (count + m * p) / total
        wrong[_("You added p to the count. Add m × p, the imaginary rows with this value.")] = (count + p) / (total + m)
        wrong[_("You did not smooth. Add the imaginary rows.")] = count / total
    return wrong


def estimate_key(count: int, total: int, rows: int, m: float = 0, p: float = 0) -> Key:
    return Key(float(m_estimate(count, total, m, p)), estimates(count, total, rows, m, p))


def classifier_key(why: Explanation, label: Any, posterior: bool = True) -> Key:
    """The key for one class's posterior, or for its score."""
    k, prior, scores = list(why.classes).index(label), why.prior, why.scores.to_numpy()
    wrong = {_("You forgot the prior. Multiply by P(class) too."): scores / prior}
    if absent := [factor.log for factor in why.factors if "absent" in factor.kind]:
        wrong[_("You ignored the absent words. Each one gives a factor 1 − P(word | class).")] = scores / np.exp(
            sum(absent)
        )
    else:
        fractions = [factor.fraction for factor in why.factors if factor.fraction]
        rows = 0 if why.sizes is None else why.sizes.sum()
        factors = [estimates(counts, totals, rows, m, p) for counts, totals, m, p, _alpha in fractions]
        wrong |= {message: prior * np.prod([factor[message] for factor in factors], axis=0) for message in factors[0]}

    def share(values: np.ndarray) -> float:
        return values[k] / values.sum() if values.any() else np.nan

    finish: Callable[[np.ndarray], float] = share if posterior else lambda values: values[k]
    slips = {message: finish(values) for message, values in wrong.items()}
    if posterior:
        slips[_("That is a score, not a posterior. Divide it by the sum of all the classes' scores.")] = scores[k]
        slips[_("That is the other class's posterior.")] = 1 - share(scores)
    else:
        slips[_("That is the posterior. The score is the product before any dividing by the sum.")] = share(scores)
    return Key(finish(scores), slips)

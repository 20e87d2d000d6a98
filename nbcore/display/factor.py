"""One factor of a score, and how it is named and worked out in writing."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from nbcore.display.board import Cell, Working
from nbcore.display.glossary import gloss
from nbcore.display.messages import _
from nbcore.display.notation import exact, number, power
from nbcore.display.texts import shorten


class Fraction(NamedTuple):
    """An m-estimate's numbers. The arrays go by class."""

    counts: np.ndarray
    totals: np.ndarray
    m: float
    p: Any  # a number, or an array
    alpha: float | None = None

    def guess(self, k: int) -> float:
        return float(self.p[k] if np.ndim(self.p) else self.p)

    def parts(self, k: int) -> tuple[str, str]:
        """What stands above and below the line for class k."""
        above, below = str(self.counts[k]), str(self.totals[k])
        if self.m == 0:
            return above, below
        imaginary = f"{exact(self.m)} × {exact(self.guess(k), 3)}" if self.alpha is None else exact(self.alpha)
        return f"{above} + {imaginary}", f"{below} + {exact(self.m)}"

    def written(self, k: int) -> str:
        above, below = self.parts(k)
        if self.m == 0:
            return f"{above}/{below}" if self.totals[k] else "p"
        return f"({above}) / ({below})"


@dataclass(eq=False)
class Factor:
    """One line of an explanation. The arrays go by class."""

    column: Hashable
    value: Any  # for "other absent", the number of those words
    kind: Literal["category", "not", "present", "absent", "other absent", "density"]
    log: np.ndarray
    fraction: Fraction | None = None
    bell: tuple[np.ndarray, np.ndarray] | None = None  # means, standard deviations
    times: int = 1  # a word that occurs three times gives its fraction cubed

    def name(self, classes: np.ndarray, length: int = 24) -> str:
        value = shorten(self.value, length)
        match self.kind:
            case "present" if self.times > 1:
                return _("“{word}” {times} times", word=value, times=self.times)
            case "present":
                return f"“{value}”"
            case "absent":
                return _("no “{word}”", word=value)
            case "other absent":
                return _("{count:,} absent words", count=self.value)
        return f"{shorten(gloss(self.column, classes), length)} {'≠' if self.kind == 'not' else '='} {value}"

    def cell(self, k: int) -> Cell:
        """Class k's number, with how it comes about."""
        result, zero, fraction = number(self.log[k]), self.log[k] == -np.inf, self.fraction
        if self.bell:
            mean, sd = self.bell[0][k], self.bell[1][k]
            return Cell(_("density {result} (μ {mean:.4g}, σ {sd:.3g})", result=result, mean=mean, sd=sd), zero)
        if fraction is None:
            return Cell(result, zero)
        written = fraction.written(k) if self.times == 1 else f"({fraction.written(k)}){power(self.times)}"
        working = Working(*fraction.parts(k), result, self.times) if fraction.totals[k] + fraction.m else None
        return Cell(f"{written} = {result}", zero, working)


def strongest(
    factors: list[Factor], shown: np.ndarray, most: int, pinned: Sequence[str] = ()
) -> tuple[list[Factor], list[Factor]]:
    """The `most` factors to write out, and the rest.

    The absent words, a zero of each class that has one, and the last `pinned` word always get a line. Then come the
    other zeros, the other pinned words, and the factors that part the `shown` classes most.
    """
    recency = {word: position for position, word in enumerate(pinned)}
    zeros = [factor for factor in factors if factor.log[shown].min() == -np.inf]
    others = [factor for factor in factors if factor.log[shown].min() > -np.inf]
    zeros.sort(key=lambda factor: recency.get(factor.value, -1))
    others.sort(key=lambda factor: (-recency.get(factor.value, -1), -round(np.ptp(factor.log[shown]), 9)))
    ranked = zeros + others
    sure = [next((factor for factor in zeros if factor.log[k] == -np.inf), None) for k in shown]
    sure += [factor for factor in ranked if factor.kind == "other absent" or factor.value in pinned[-1:]]
    ranked.sort(key=lambda factor: factor not in sure)
    return sorted(ranked[:most], key=lambda factor: factor.kind == "other absent"), ranked[most:]


def name_the_rest(rest: list[Factor], pinned: Sequence[str] = ()) -> str:
    if zeros := sum(factor.log.min() == -np.inf for factor in rest):
        return _("{count} more (zeros: {zeros})", count=len(rest), zeros=zeros)
    if pinned:  # the pinned words may be weaker than these
        return _("{count} other factors", count=len(rest))
    return _("{count} weaker factors", count=len(rest))

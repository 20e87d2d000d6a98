"""One row's classification, as the model hands it over and as people read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.board import Board, Cell, Line
from nbcore.display.factor import Factor, name_the_rest, strongest
from nbcore.display.messages import _
from nbcore.display.notation import colours, exact, gloss, number, posteriors, scores, shorten


@dataclass(repr=False, eq=False)
class Explanation:
    """Displays as the calculation that a teacher would write on the board. The arrays go by class."""

    classes: np.ndarray
    prior: np.ndarray
    sizes: np.ndarray | None  # the rows in each class, if the prior comes from them
    factors: list[Factor]
    left_out: list[str]
    logs: np.ndarray  # of the scores
    log_posterior: np.ndarray
    winners: list[Any]  # the leading class; several in a tie, and none when every class scores 0

    @property
    def log_scores(self) -> pd.Series:
        """log(prior × likelihood) for each class; -inf for a true zero."""
        return pd.Series(self.logs, index=self.classes, name="log score")

    @property
    def scores(self) -> pd.Series:
        """prior × likelihood. A long text's score is too small for a float: use `log_scores` there."""
        return np.exp(self.log_scores).rename("score")

    @property
    def posterior(self) -> pd.Series:
        return pd.Series(np.exp(self.log_posterior), index=self.classes, name="posterior")

    def board(self, most_factors: int = 7, most_classes: int = 4) -> Board:
        """The leading classes and the factors that part them most, with the other factors summed up in one line."""
        shown = np.sort(np.argsort(-self.logs, kind="stable")[:most_classes])
        factors, rest = self.factors, list[Factor]()
        if len(factors) > most_factors:
            factors, rest = strongest(factors, shown, most_factors - 1)

        def cells(logs: np.ndarray, results: Sequence[str] = ()) -> list[Cell]:
            return [Cell(results[k] if results else number(logs[k]), zero=logs[k] == -np.inf) for k in shown]

        lines = [Line(("", ""), [Cell(self._name(self.classes[k])) for k in shown])]
        lines.append(Line((_("prior"), ""), [self._prior_cell(k) for k in shown], ruled=True))
        for factor in factors:
            subject, value = factor.name(self.classes)
            lines.append(Line(("× " + subject, value), [factor.cell(k) for k in shown]))
        if rest:
            lines.append(Line(("× " + name_the_rest(rest), ""), cells(np.sum([factor.log for factor in rest], axis=0))))
        lines.append(Line(("= " + _("score"), ""), cells(self.logs, scores(self.logs.tolist())), ruled=True))
        lines.append(Line((_("posterior"), ""), cells(self.log_posterior, posteriors(self.log_posterior.tolist()))))
        inks = colours(self.classes)
        return Board(lines, [inks[k] for k in shown], self._verdict(), self._notes(shown, factors + rest))

    def _name(self, label: Any) -> str:
        return shorten(gloss(label, self.classes), 28)

    def _prior_cell(self, k: int) -> Cell:
        if self.sizes is None:
            return Cell(exact(self.prior[k]), zero=self.prior[k] == 0)
        result = number(np.log(self.prior[k]))
        return Cell(result, f"{self.sizes[k]}/{self.sizes.sum()} = {result}")

    def _verdict(self) -> str:
        if not self.winners:
            return _("No verdict: every class scores 0, so the posterior is 0/0.")
        if len(self.winners) > 1:
            return _("A tie between {classes}.", classes=", ".join(map(self._name, self.winners)))
        return _("Verdict: {label}", label=self._name(self.winners[0]))

    def _notes(self, shown: np.ndarray, factors: list[Factor]) -> list[str]:
        notes = []
        for k in shown[np.isinf(self.logs[shown])]:
            culprits = [_("its prior")] if self.prior[k] == 0 else []
            culprits += [factor.title(self.classes) for factor in factors if factor.log[k] == -np.inf]
            blame = ", ".join(culprits[:3]) + ", …" * (len(culprits) > 3)
            notes.append(_("{label} scores 0 because of {blame}.", label=self._name(self.classes[k]), blame=blame))
        if len(shown) < len(self.classes):
            notes.append(_("Shown: the top {shown} of {count} classes.", shown=len(shown), count=len(self.classes)))
        if self.left_out:
            notes.append(_("Left out: {reasons}", reasons=shorten(" ".join(self.left_out), 400)))
        return notes

    def __repr__(self) -> str:
        return self.board().text()

    def __str__(self) -> str:
        return self.board().text(plain=True)

    def _repr_html_(self) -> str:
        return self.board().html()

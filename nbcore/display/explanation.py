"""One row's classification, as the model hands it over and as people read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.board import Board, Cell, Line, Working
from nbcore.display.factor import Factor, name_the_rest, strongest
from nbcore.display.glossary import colours, gloss
from nbcore.display.latex import Source, typeset
from nbcore.display.messages import _
from nbcore.display.notation import exact, number, posteriors, scores
from nbcore.display.texts import shorten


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

    def board(self, most_factors: int = 7, most_classes: int = 4, longest_name: int = 24) -> Board:
        """The leading classes and the factors that part them most, with the other factors summed up in one line."""
        names = [shorten(gloss(label, self.classes), longest_name + 4) for label in self.classes]
        shown = np.sort(np.argsort(-self.logs, kind="stable")[:most_classes])
        factors, rest = self.factors, list[Factor]()
        if len(factors) > most_factors:
            factors, rest = strongest(factors, shown, most_factors - 1)

        def cells(logs: np.ndarray, results: Sequence[str] = ()) -> list[Cell]:
            return [Cell(results[k] if results else number(logs[k]), zero=logs[k] == -np.inf) for k in shown]

        lines = [Line("", [Cell(names[k]) for k in shown])]
        lines.append(Line(_("prior"), [self._prior_cell(k) for k in shown], ruled=True))
        for factor in factors:
            name = "× " + factor.name(self.classes, longest_name)
            lines.append(Line(name, [factor.cell(k) for k in shown]))
        if rest:
            lines.append(Line("× " + name_the_rest(rest), cells(np.sum([factor.log for factor in rest], axis=0))))
        lines.append(Line("= " + _("score"), cells(self.logs, scores(self.logs.tolist())), ruled=True))
        lines.append(Line(_("posterior"), cells(self.log_posterior, posteriors(self.log_posterior.tolist()))))

        notes = [self._blame(k, names[k], factors + rest, longest_name) for k in shown[np.isinf(self.logs[shown])]]
        if len(shown) < len(self.classes):
            notes.append(_("Shown: the top {shown} of {count} classes.", shown=len(shown), count=len(self.classes)))
        if self.left_out:
            notes.append(_("Left out: {reasons}", reasons=shorten(" ".join(self.left_out), max(400, longest_name))))
        winners = [name for name, label in zip(names, self.classes, strict=True) if label in self.winners]
        inks = colours(self.classes)
        return Board(lines, [inks[k] for k in shown], _verdict(winners), notes)

    def latex(self, most_factors: int = 12) -> Source:
        """The worked table, to paste into a LaTeX document. Past `most_factors` lines, the weakest share one."""
        return typeset(self.board(max(most_factors, 2), longest_name=60))

    def _prior_cell(self, k: int) -> Cell:
        if self.sizes is None:
            return Cell(exact(self.prior[k]), zero=self.prior[k] == 0)
        working = Working(str(self.sizes[k]), str(self.sizes.sum()), number(np.log(self.prior[k])))
        return Cell(f"{working.above}/{working.below} = {working.result}", working=working)

    def _blame(self, k: int, label: str, factors: list[Factor], longest_name: int) -> str:
        culprits = [_("its prior")] if self.prior[k] == 0 else []
        culprits += [factor.name(self.classes, longest_name) for factor in factors if factor.log[k] == -np.inf]
        blame = ", ".join(culprits[:3]) + (", …" if len(culprits) > 3 else "")
        return _("{label} scores 0 because of {blame}.", label=label, blame=blame)

    def __repr__(self) -> str:
        return self.board().text()

    def __str__(self) -> str:
        return self.board().text(plain=True)

    def _repr_html_(self) -> str:
        return self.board().html()


def _verdict(winners: list[str]) -> str:
    if not winners:
        return _("No verdict: every class scores 0, so the posterior is 0/0.")
    if len(winners) > 1:
        return _("A tie between {classes}.", classes=", ".join(winners))
    return _("Verdict: {label}", label=winners[0])

"""A sheet with a label and a kind for each column: its model, and how well that does."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.model.arguments import Smoothing
from nbcore.model.classifier import NaiveBayes
from nbcore.model.explaining import explain
from nbcore.model.inputs import one_row
from nbcore.model.leave_one_out import HeldOut
from nbcore.model.training import Rows, train
from nbcore.own_data.guesses import MAX_CLASSES
from nbcore.own_data.search import MOST_SCORED, Choice, Search, search
from nbcore.own_data.sheet import Sheet


class Score(NamedTuple):
    accuracy: float
    log_loss: float
    undecided: float
    confusion: np.ndarray  # rows by [true class, verdict], with a last column for no answer


class Analysis:
    """`chosen` are the kinds that the user set. The others are those of the search, if there was one, or guessed."""

    def __init__(self, sheet: Sheet, label: str, chosen: Mapping[str, str], searched: Search | None = None) -> None:
        self.sheet, self.label, self.chosen, self.searched = sheet, label, dict(chosen), searched
        self.identifiers = [name for name in sheet.identifiers if name != label]
        if len(self.identifiers) == len(sheet.columns) - 1:
            self.identifiers = []  # there would be nothing left to learn from
        self.kinds = self._kinds(searched.found.kinds if searched else {})
        self.used = [name for name, kind in self.kinds.items() if kind != "ignored"]
        self._check()

        self.labelled = sheet.columns[label].codes >= 0
        known = sheet.quick if self.labelled.all() else sheet.quick[self.labelled]
        self.X, self.y = known[list(self.kinds)], known[label]
        training = train(self.X, self.y, self.kinds)
        self.model = NaiveBayes(kinds=self.kinds).use(training.learnt)
        self.learnt = training.learnt
        self.held_out = HeldOut(training, np.random.default_rng(0).permutation(len(self.y))[:MOST_SCORED])
        # Who scores which rows. After a search, a row is judged with what the search chose without it.
        self.judges: list[tuple[HeldOut, Choice | None]] = [] if searched else [(self.held_out, None)]
        for rows, choice in searched.folds if searched else ():
            kinds = self._kinds(choice.kinds)
            counted = training if kinds == self.kinds else train(self.X, self.y, kinds)
            self.judges.append((HeldOut(counted, rows), choice))
        self.scored = sum(len(judge.labels) for judge, _choice in self.judges)
        self.score = lru_cache(maxsize=64)(self._score)
        self.curve = lru_cache(maxsize=64)(self._curve)

    def _kinds(self, tuned: Mapping[str, str]) -> dict[str, str]:
        kinds = self.sheet.guessed | dict.fromkeys(self.identifiers, "ignored") | dict(tuned) | self.chosen
        return {name: kinds[name] for name in self.sheet.columns if name != self.label}

    def after_search(self, tell: Callable[[int, int], None]) -> Analysis:
        fixed = {
            name: kind
            for name, kind in self._kinds({}).items()
            if name in self.chosen or kind in ("ignored", "options")
        }
        return Analysis(self.sheet, self.label, self.chosen, search(self.X, self.y, self.sheet.guessed, fixed, tell))

    def _check(self) -> None:
        classes = len(self.sheet.columns[self.label].values)
        if not 2 <= classes <= MAX_CLASSES:
            limits = {"most": MAX_CLASSES, "name": self.label, "count": classes}
            message = _("A label needs 2 to {most} classes, and {name!r} has {count:,}.", **limits)
            raise ValueError(message + " " + _("Choose another column."))
        if not self.used:
            raise ValueError(_("No feature is left beside the label {name!r}. Keep at least one.", name=self.label))

    def smoothed(self, m: float, p: Any) -> NaiveBayes:
        return self.model.smoothed(*setting(m, p, self.kinds))

    def explain(self, cells: Mapping[str, Any], m: float, p: Any) -> Explanation:
        """With no word on the columns that are not among the `cells`."""
        return explain(one_row(cells, self.learnt.kinds), self.learnt, self.smoothed(m, p).smoothings())

    def is_found(self, m: float, p: Any) -> bool:
        return self.searched is not None and (m, p) == self.searched.found[:2]

    def _score(self, m: float, p: Any) -> Score:
        """The m and p that a search found owe something to every row, so each row takes those found without it."""
        K = len(self.learnt.classes)
        measures, confusion = np.zeros(3), np.zeros((K, K + 1), dtype=int)
        for judge, choice in self.judges:
            m_and_p = choice[:2] if choice and self.is_found(m, p) else (m, p)
            log_scores = judge.log_scores([setting(*m_and_p, judge.learnt.kinds)])
            measures += judge.measure(log_scores)[0] * len(judge.labels)
            confusion += judge.confusion(log_scores)
        _accuracy, log_loss, undecided = measures / self.scored
        return Score(float(np.trace(confusion) / self.scored), log_loss, undecided, confusion)

    def _curve(self, ms: tuple[float, ...], p: Any) -> np.ndarray:
        """The accuracy at each m."""
        right = np.zeros(len(ms))
        for judge, _choice in self.judges:
            batches = judge.in_batches([setting(m, p, judge.learnt.kinds) for m in ms])
            right += np.concatenate([judge.accuracy(log_scores) for log_scores in batches]) * len(judge.labels)
        return right.round() / self.scored

    @cached_property
    def importance(self) -> dict[Any, tuple[float, float]]:
        """On the default m and p: the accuracy with each column alone, and how much is lost without it."""
        accuracy, everything, found = self.held_out.accuracy, self.held_out.log_scores([Smoothing()]), {}
        log_priors, with_all = self.held_out.log_priors, accuracy(everything)[0]
        for name, logs in self.held_out.log_likelihoods([Smoothing()]):
            found[name] = accuracy(log_priors + logs)[0], with_all - accuracy(everything - logs)[0]
        return found

    @cached_property
    def zeros(self) -> tuple[int, int]:
        """How many cells of the count tables are 0, and how many there are."""
        tables = [column.table.counts for column in self.learnt.counted.values()]
        return sum(np.sum(table == 0) for table in tables), sum(table.size for table in tables)

    @cached_property
    def _unlabelled(self) -> Rows:
        return self.model.encode(self.sheet.quick.loc[~self.labelled, list(self.kinds)])

    def predictions(self, m: float, p: Any) -> pd.DataFrame:
        """The verdict and its posterior for each row that has no label, by its number from 1."""
        model, numbers = self.smoothed(m, p), pd.Index(np.flatnonzero(~self.labelled) + 1, name="row")
        posterior = model.predict_proba(self._unlabelled).max(axis=1)
        return pd.DataFrame({"verdict": model.predict(self._unlabelled), "posterior": posterior}, index=numbers)

    def notes(self) -> list[str]:
        """What the owner of the table should know about how it was read."""
        left_out = [name for name in self.identifiers if self.kinds[name] == "ignored"]
        notes = [_("Left out as identifiers: {columns}.", columns="; ".join(left_out))] if left_out else []
        if self.sheet.unticked:
            notes.append(_("A blank means no in: {columns}.", columns="; ".join(self.sheet.unticked)))
        if unlabelled := int((~self.labelled).sum()):
            notes.append(_("Rows with no label: {count:,}. They are classified at the end.", count=unlabelled))
        notes.append(self.held_out.caveat())
        for note in self.sheet.table.attrs.get("notes", ()):
            if not any(repr(name) in note for name in left_out):
                notes.append(note)
        return [note for note in notes if note]


def setting(m: float, p: Any, kinds: Mapping[Any, str]) -> Smoothing:
    """Word counts take no number for p, so those keep the default."""
    if isinstance(p, str) or "counts" not in kinds.values():
        return Smoothing(m, p)
    return Smoothing(m, {name: p for name, kind in kinds.items() if kind not in ("counts", "ignored")})


def interval(accuracy: Any, rows: int) -> tuple[Any, Any]:
    """Wilson's 95% interval for a share of so many rows."""
    z = 1.96
    middle = (accuracy * rows + z**2 / 2) / (rows + z**2)
    half = z * np.sqrt(accuracy * (1 - accuracy) * rows + z**2 / 4) / (rows + z**2)
    return np.maximum(middle - half, 0), np.minimum(middle + half, 1)

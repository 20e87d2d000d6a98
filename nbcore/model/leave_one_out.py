"""Leave-one-out with no refit. `subtraction.py` takes the row out of each kind of column."""

import warnings
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
lazy from tqdm import tqdm

from nbcore.display.messages import _
from nbcore.model.arguments import smoothings
from nbcore.model.column import look_up
from nbcore.model.counts import Training, count_rows
from nbcore.model.estimate import log
from nbcore.model.scores import log_posterior, verdicts
from nbcore.model.subtraction import BY_KIND

MEASURES = ["accuracy", "log_loss", "undecided"]
_BATCH_CELLS = 500_000  # the size of the arrays that one batch of settings may fill


class Setting(NamedTuple):
    """Arguments for NaiveBayes."""

    m: Any = 1
    p: Any = "pooled"
    alpha: Any = None


class HeldOut:
    """Training rows, counted once, each to be scored by the model of all the others. `rows` may name only some."""

    def __init__(self, training: Training, rows: np.ndarray | None = None) -> None:
        self.counts, labels, columns = training
        if len(labels) < 2:
            raise ValueError(_("Leave-one-out needs at least two rows in X."))
        rows = np.arange(len(labels)) if rows is None else rows
        self.labels = labels[rows]
        self.columns = {}  # by name
        for feature in self.counts.features:
            if feature.kind != "ignored":
                self.columns[feature.name] = BY_KIND[feature.kind](feature, columns[feature.name], labels, rows)

    def log_likelihoods(self, settings: Sequence[Setting]) -> Iterator[tuple[Hashable, np.ndarray]]:
        """Each column's name, and its log factors by [row, class, setting]."""
        by_setting = [smoothings(self.counts.features, *setting) for setting in settings]
        for feature, its_smoothings in zip(self.counts.features, zip(*by_setting, strict=True), strict=True):
            if column := self.columns.get(feature.name):
                yield feature.name, look_up(column.log_likelihood(its_smoothings), column.codes)

    def log_priors(self) -> np.ndarray:
        """By [row, class]."""
        sizes = self.counts.sizes
        is_own = self.labels[:, None] == np.arange(len(sizes))
        return log((sizes - is_own) / (sizes.sum() - 1))

    def log_scores(self, settings: Sequence[Setting]) -> np.ndarray:
        """log(prior × likelihood) by [row, class, setting]."""
        log_scores = np.repeat(self.log_priors()[:, :, None], len(settings), axis=2)
        for _name, logs in self.log_likelihoods(settings):
            log_scores += logs
        return log_scores

    def measure(self, log_scores: np.ndarray) -> np.ndarray:
        """Accuracy, log-loss and the undecided share, by [setting, measure]."""
        log_scores = np.asfortranarray(log_scores)  # once, for the functions that want it so
        undecided = np.isinf(log_scores).all(axis=1)
        losses = np.abs(log_posterior(log_scores)[np.arange(len(self.labels)), self.labels])
        losses[undecided] = np.inf
        return np.column_stack([self.accuracy(log_scores), losses.mean(axis=0), undecided.mean(axis=0)])

    def accuracy(self, log_scores: np.ndarray) -> np.ndarray:
        """By setting."""
        return (verdicts(log_scores) == self.labels[:, None]).mean(axis=0)

    def confusion(self, log_scores: np.ndarray) -> np.ndarray:
        """From one setting's scores: the rows by [true class, verdict], with a last column for no answer."""
        classes = len(self.counts.classes)
        table = np.zeros((classes, classes + 1), dtype=int)
        np.add.at(table, (self.labels, verdicts(log_scores)[:, 0]), 1)
        return table

    def in_batches(self, settings: Sequence[Setting]) -> Iterator[np.ndarray]:
        """The log scores of a few settings at a time, so that memory does not grow with them."""
        longest = max([len(self.labels), *(column.longest for column in self.columns.values())])
        step = max(1, _BATCH_CELLS // (longest * len(self.counts.classes)))
        for start in range(0, len(settings), step):
            yield self.log_scores(settings[start : start + step])

    def search(self, settings: Sequence[Setting]) -> pd.DataFrame:
        """The measures for each setting."""
        batches = []
        with tqdm(total=len(settings), desc="leave-one-out", unit=" settings", delay=2, leave=False) as progress:
            for log_scores in self.in_batches(settings):
                batches.append(self.measure(log_scores))
                progress.update(len(batches[-1]))
        return pd.DataFrame(np.concatenate(batches), columns=MEASURES)

    def caveat(self) -> str:
        """Why the log-loss is infinite for every m and p, if it is."""
        lone = self.counts.classes[self.counts.sizes == 1]
        if not len(lone):
            return ""
        return _(
            "Classes with a single row: {classes}. Left out, such a row has no class to go to, so the log-loss is "
            "infinite for every m and p. Compare by accuracy, or drop or merge those classes.",
            classes=", ".join(map(str, lone[:5])) + (", …" if len(lone) > 5 else ""),
        )


def leave_one_out(
    X: Any, y: Any, m: Any = 1, p: Any = "pooled", kinds: Mapping[Any, str] | None = None, alpha: Any = None
) -> pd.DataFrame:
    """Accuracy, log-loss (nats) and the undecided share for every pair from the lists `m` and `p`, or each `alpha`.

    The result equals that of refitting without each row in turn, with the kinds held fixed.
    """
    lists = [[given] if isinstance(given, Mapping | None) or np.isscalar(given) else given for given in (m, p, alpha)]
    settings = [Setting(*setting) for setting in product(*lists)]
    if not settings:
        raise ValueError(_("Each of m, p and alpha needs at least one value."))
    held_out = HeldOut(count_rows(X, y, kinds))
    if caveat := held_out.caveat():
        warnings.warn(caveat, stacklevel=2)
    return pd.DataFrame(settings)[["m", "p"] if alpha is None else ["alpha"]].join(held_out.search(settings))

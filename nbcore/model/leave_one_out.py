"""Leave-one-out with no refit. `subtraction.py` takes the row out of each kind of column."""

import warnings
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
lazy from tqdm import tqdm

from nbcore import bayes
from nbcore.display.messages import _
from nbcore.model import subtraction
from nbcore.model.arguments import Smoothing, smoothings
from nbcore.model.training import PRESENCE, Training, train

MEASURES = ["accuracy", "log_loss", "undecided"]
_BATCH_CELLS = 500_000  # the size of the arrays that one batch of settings may fill


class HeldOut:
    """Training rows, counted once, each to be scored by the model of all the others. `rows` may name only some.

    Its logs go by [class, setting, row].
    """

    def __init__(self, training: Training, rows: np.ndarray | None = None) -> None:
        (self.learnt, cells, x), labels = training
        if len(labels) < 2:
            raise ValueError(_("Leave-one-out needs at least two rows in X."))
        rows = np.arange(len(labels)) if rows is None else rows
        self.labels, K = labels[rows], len(self.learnt.classes)
        self.log_priors = bayes.log(bayes.prior(self.learnt.sizes[:, None] - (np.arange(K)[:, None] == self.labels)))[
            :, None
        ]
        self.counted, self.measured = {}, {}
        for name, column in self.learnt.counted.items():
            way = subtraction.Presence if column.kind in PRESENCE else subtraction.Counts
            self.counted[name] = way(column, cells[name], labels, rows)
        for name, numbers in zip(self.learnt.measured, x, strict=True):
            self.measured[name] = subtraction.measurement_logs(numbers, labels, rows, K)[:, None]

    def log_likelihoods(self, settings: Sequence[Smoothing]) -> Iterator[tuple[Hashable, np.ndarray]]:
        """Each column's name, and its logs."""
        by_setting = [smoothings(self.learnt, *setting) for setting in settings]
        for name, column in self.counted.items():
            logs = column.logs([each[name] for each in by_setting])
            logs = np.concatenate([logs, np.zeros((*logs.shape[:2], 1))], axis=2)[:, :, column.cases]  # -1 is blank
            yield name, logs + self.measured[name] if name in self.measured else logs
        yield from ((name, logs) for name, logs in self.measured.items() if name not in self.counted)

    def log_scores(self, settings: Sequence[Smoothing]) -> np.ndarray:
        total = np.zeros((len(self.labels), len(self.learnt.classes), len(settings))).transpose(1, 2, 0)
        for _name, logs in self.log_likelihoods(settings):
            total += logs
        return np.ascontiguousarray(total) + self.log_priors

    def measure(self, logs: np.ndarray) -> np.ndarray:
        """Accuracy, log-loss and the undecided share, by [setting, measure]."""
        undecided = np.isinf(logs).all(axis=0)
        losses = np.abs(np.take_along_axis(bayes.log_posterior(logs), self.labels[None, None], axis=0)[0])
        losses[undecided] = np.inf
        return np.column_stack([self.accuracy(logs), losses.mean(axis=1), undecided.mean(axis=1)])

    def accuracy(self, logs: np.ndarray) -> np.ndarray:
        """By setting."""
        return (bayes.verdicts(logs) == self.labels).mean(axis=1)

    def confusion(self, logs: np.ndarray) -> np.ndarray:
        """From one setting's scores: the rows by [true class, verdict], with a last column for no answer."""
        K = len(self.learnt.classes)
        return bayes.count_categories(bayes.verdicts(logs)[0] % (K + 1), self.labels, K, K + 1).counts

    def in_batches(self, settings: Sequence[Smoothing]) -> Iterator[np.ndarray]:
        """The log scores of a few settings at a time, so that memory does not grow with them."""
        longest = max([len(self.labels), *(column.longest for column in self.counted.values())])
        step = max(1, _BATCH_CELLS // (longest * len(self.learnt.classes)))
        for start in range(0, len(settings), step):
            yield self.log_scores(settings[start : start + step])

    def search(self, settings: Sequence[Smoothing]) -> pd.DataFrame:
        """The measures for each setting."""
        batches = []
        with tqdm(total=len(settings), desc="leave-one-out", unit=" settings", delay=2, leave=False) as progress:
            for log_scores in self.in_batches(settings):
                batches.append(self.measure(log_scores))
                progress.update(len(batches[-1]))
        return pd.DataFrame(np.concatenate(batches), columns=MEASURES)

    def caveat(self) -> str:
        """Why the log-loss is infinite for every m and p, if it is."""
        lone = self.learnt.classes[self.learnt.sizes == 1]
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
    settings = [Smoothing(*setting) for setting in product(*lists)]
    if not settings:
        raise ValueError(_("Each of m, p and alpha needs at least one value."))
    held_out = HeldOut(train(X, y, kinds))
    if caveat := held_out.caveat():
        warnings.warn(caveat, stacklevel=2)
    return pd.DataFrame(settings)[["m", "p"] if alpha is None else ["alpha"]].join(held_out.search(settings))

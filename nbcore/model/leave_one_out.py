"""Leave-one-out with no refit: subtract the row from the counts."""

import warnings
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from nbcore.messages import _
from nbcore.model.counts import count
from nbcore.model.estimate import log, settings
from nbcore.model.scores import add_column, log_posterior, verdicts
from nbcore.model.words import Words

_BATCH_CELLS = 500_000  # the size of the arrays that one batch of settings may fill


class HeldOut:
    """Training rows, counted once, each to be scored by the model of all the others."""

    def __init__(self, X: Any, y: Any, kinds: Mapping[Any, str] | None = None) -> None:
        self.counts, self.labels, encoded = count(X, y, kinds)
        if len(self.labels) < 2:
            raise ValueError(_("Leave-one-out needs at least two rows in X."))
        classes = len(self.counts.classes)
        self.columns = []
        for codes, values in encoded:  # rows that agree in value and class have the same factor
            pair_codes = np.full(len(codes), -1)
            pair_codes[codes >= 0], pairs = pd.factorize((codes * classes + self.labels)[codes >= 0])
            self.columns.append((pair_codes, values[pairs // classes], pairs % classes))

    def log_scores(self, grid: Sequence[tuple[Any, Any]]) -> np.ndarray:
        """log(prior * likelihood) by [row, class, setting], for a list of (m, p)."""
        _classes, sizes, features = self.counts
        log_priors = log((sizes - np.eye(len(sizes))) / (sizes.sum() - 1))
        log_scores = np.repeat(log_priors[self.labels][..., None], len(grid), axis=2)
        by_feature = zip(*(settings(m, p, [feature.name for feature in features]) for m, p in grid), strict=True)
        for feature, smoothing, (codes, values, own) in zip(features, by_feature, self.columns, strict=True):
            add_column(log_scores, feature.log_likelihood(values, smoothing, own), codes)
        return log_scores

    def measure(self, log_scores: np.ndarray) -> np.ndarray:
        """Accuracy, log-loss and the undecided share, by [setting, measure]."""
        log_scores = np.asfortranarray(log_scores)  # sums over a few classes are far quicker with the rows innermost
        best = verdicts(log_scores)
        losses = np.abs(log_posterior(log_scores)[np.arange(len(self.labels)), self.labels])
        measures = best == self.labels[:, None], np.where(best < 0, np.inf, losses), best < 0
        return np.column_stack([measure.mean(axis=0) for measure in measures])

    def caveat(self) -> str:
        """Why the log-loss is infinite for every m and p, if it is."""
        lone = self.counts.classes[self.counts.sizes == 1]
        if not len(lone):
            return ""
        return _(
            "Classes with a single row: {classes}. Left out, such a row has no class to go to, so the log-loss is "
            "infinite for every m and p. Compare by accuracy, or drop or merge those classes.",
            classes=", ".join(map(str, lone[:5])) + ", …" * (len(lone) > 5),
        )


def leave_one_out(
    X: Any, y: Any, m: Any = 1, p: Any = "pooled", kinds: Mapping[Any, str] | None = None
) -> pd.DataFrame:
    """Accuracy, log-loss (nats) and the undecided share for every pair from the lists `m` and `p`.

    The result equals that of refitting without each row in turn, with the kinds held fixed.
    """
    from tqdm import tqdm

    ms, ps = ([given] if isinstance(given, Mapping) or np.isscalar(given) else given for given in (m, p))
    grid = list(product(ms, ps))
    if not grid:
        raise ValueError(_("m and p each need at least one value."))
    held_out = HeldOut(X, y, kinds)
    classes, _sizes, features = held_out.counts
    if caveat := held_out.caveat():
        warnings.warn(caveat, stacklevel=2)
    longest = max([len(held_out.labels), *(len(feature.counts) for feature in features if isinstance(feature, Words))])
    step = max(1, _BATCH_CELLS // (longest * len(classes)))
    measures = []
    with tqdm(total=len(grid), desc="leave-one-out", unit=" settings", delay=2, leave=False) as progress:
        for start in range(0, len(grid), step):
            measures.append(held_out.measure(held_out.log_scores(grid[start : start + step])))
            progress.update(len(measures[-1]))
    scores = pd.DataFrame(np.concatenate(measures), columns=["accuracy", "log_loss", "undecided"])
    return pd.DataFrame(grid, columns=["m", "p"]).join(scores)

"""Each training row's likelihood under the model of all the other rows: take the row out of the counts.

A column's `logs(smoothings)` tries many settings at once, by [class, setting, case]. Rows that must have the same
factors are one *case*: the t-th of the rows to be scored is case `cases[t]`, or -1 if it is blank.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nbcore import bayes
from nbcore.model.arguments import Smoothing
from nbcore.model.training import Counted, Texts

_AT_A_TIME = 100_000  # numbers. So few stay in the processor's cache


class Counts:
    """Word counts, and categories, which are texts of one word. There is an *entry* for each word of each case."""

    def __init__(self, column: Counted, cells: Any, labels: np.ndarray, rows: np.ndarray) -> None:
        self.table, self.pooled = column.table, column.table.counts.sum(axis=0)
        K, V = column.table.counts.shape
        if isinstance(cells, Texts):
            self.cases, bags, self.labels = _texts(cells, labels, rows)
            entries, self.lengths = bags.tocoo(), bags.sum(axis=1)
            case, value, times = entries.row.astype(np.intp), entries.col.astype(np.intp), entries.data
        else:
            self.cases, pairs = pd.factorize(np.where(cells[rows] >= 0, cells[rows] * K + labels[rows], np.nan))
            value, self.labels = np.divmod(pairs.astype(int), K)
            case, times = np.arange(len(pairs)), np.ones(len(pairs), dtype=int)
            self.lengths = times

        # A value that no other row has leaves the table, and its factor is left out.
        seen = self.pooled[value] > times
        self.V = V - np.bincount(case[~seen], minlength=len(self.labels))
        taken = times * seen
        for alike in column.values.in_any_case.values() if column.kind == "category" else ():
            if len(alike) == 2:  # unless it would then be read as the one value that differs only in letter case
                found = ~seen & np.isin(value, alike)
                value[found], seen[found] = sum(alike) - value[found], True
        self.entries, self.longest = [each[seen] for each in (case, value, times, taken)], len(self.labels)

    def logs(self, smoothings: Sequence[Smoothing]) -> np.ndarray:
        counts, totals = self.table
        logs = np.zeros((len(counts), len(smoothings), len(self.labels)))
        step = _AT_A_TIME // (len(counts) * len(smoothings)) + 1000
        for start in range(0, len(self.entries[0]), step):
            case, value, times, taken = (each[start : start + step] for each in self.entries)
            lengths, V, is_own = self.lengths[case], self.V[case], np.arange(len(counts))[:, None] == self.labels[case]
            pooled_count, pooled_total = self.pooled[value] - taken, totals.sum() - lengths
            m = np.zeros((len(smoothings), len(case)))
            p = np.zeros((_lines_of_p(smoothings), *m.shape))
            for setting, each in enumerate(smoothings):
                m[setting] = each.m if each.alpha is None else each.alpha * V
                by_value = np.ndim(each.p) == 1
                p[:, setting] = each.p[value] if by_value else bayes.guess(each.p, pooled_count, pooled_total, V)
            p[:, :, V == 1] = 1
            count, total = counts[:, value] - taken * is_own, totals - lengths * is_own
            factors = times * bayes.log(bayes.m_estimate(count[:, None], total[:, None], m, p))
            firsts = np.flatnonzero(np.diff(case, prepend=-1))
            logs[:, :, case[firsts]] += np.add.reduceat(factors, firsts, axis=2)
        return logs


class Presence:
    """Words with equal counts in every class have equal factors, so each such *pattern* is smoothed only once."""

    def __init__(self, column: Counted, cells: Texts, labels: np.ndarray, rows: np.ndarray) -> None:
        self.cases, bags, self.labels = _texts(cells, labels, rows)
        counts, self.totals = column.table
        pattern = np.zeros(counts.shape[1], dtype=np.intp)  # for each word
        for by_word in counts:
            pattern = pd.factorize(pattern * (self.totals.max() + 1) + by_word)[0]
        self.every_word = np.bincount(pattern)
        self.counts = np.zeros((len(counts), len(self.every_word)), dtype=int)
        self.counts[:, pattern] = counts
        self.bags = csr_array(
            (np.ones(bags.nnz), pattern[bags.indices], bags.indptr), (len(self.labels), len(self.every_word))
        )
        self.longest = max(self.bags.shape)

    def logs(self, smoothings: Sequence[Smoothing]) -> np.ndarray:
        # A class's factors depend only on whether the row is its own, so two sets of tables serve all the rows.
        is_own = np.arange(len(self.counts))[:, None, None] == self.labels
        return np.where(is_own, self._logs(smoothings, taken=1), self._logs(smoothings, taken=0))

    def _logs(self, smoothings: Sequence[Smoothing], taken: int) -> np.ndarray:
        """For classes that have lost `taken` rows. Whichever class loses the row, the pooled counts do."""
        pooled, texts = self.counts.sum(axis=0), self.totals.sum() - 1
        m = np.array([[each.m] for each in smoothings])

        def guesses(pooled_count: np.ndarray) -> np.ndarray:
            shape = _lines_of_p(smoothings), len(pooled)
            return np.stack([np.full(shape, bayes.guess(each.p, pooled_count, texts, 2)) for each in smoothings], 1)

        def smoothed(counts: np.ndarray, p: np.ndarray, left_out: np.ndarray) -> np.ndarray:
            counts, totals = np.maximum(counts - taken, 0), np.maximum(self.totals - taken, 0)
            logs = np.where(left_out, 0, bayes.log(bayes.m_estimate(counts[:, None], totals[:, None], m, p)))
            return logs.reshape(len(counts) * len(m), len(pooled))  # a sparse table multiplies only flat ones

        present = smoothed(self.counts, guesses(pooled - 1), pooled == 1)  # no other text has the word
        p = np.maximum(1 - guesses(pooled), 0)
        absent = smoothed(self.totals - self.counts, p, (np.maximum(texts - pooled, 0) + m * p == 0).all(axis=0))
        return bayes.score_presence(present, absent, self.bags, self.every_word).reshape(len(self.counts), len(m), -1)


def _lines_of_p(smoothings: Sequence[Smoothing]) -> int:
    """One for all the classes, unless some setting has a p for each."""
    return max(len(each.p) if np.ndim(each.p) == 2 else 1 for each in smoothings)


def _texts(cells: Texts, labels: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, csr_array, np.ndarray]:
    """Each text is a case. Gives `cases`, and the cases' bags and labels."""
    bag_of = np.full(len(labels), -1)
    bag_of[cells.filled] = np.arange(len(cells.filled))
    filled = bag_of[rows] >= 0
    return np.where(filled, np.cumsum(filled) - 1, -1), cells.bags[bag_of[rows][filled]], labels[rows][filled]


def measurement_logs(x: np.ndarray, labels: np.ndarray, rows: np.ndarray, K: int) -> np.ndarray:
    """One column's, by [class, row]. They are the same for every setting."""
    own = np.hstack([_spread_without(x, labels == k, rows) for k in range(K)]).reshape(3, K, len(rows))
    whole = _spread_without(x, np.full(len(x), True), rows)
    return bayes.log_density(x[rows], *bayes.bells(bayes.Spread(*own), bayes.Spread(*whole)))


def _spread_without(x: np.ndarray, group: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The group's size, mean and squares without each of the rows in turn. A row that is not in it changes nothing."""
    size, mean, squares = bayes.spread(x[None, group])
    taken = group[rows] & ~np.isnan(x[rows])
    gap = np.where(taken, x[rows] - mean, 0)
    step = gap / np.maximum(size - 1, 1)
    rest = np.array([size - taken, mean - step, squares - gap * step * size])
    # Where one number held nearly all the spread, subtracting it leaves rounding noise: add up the others afresh.
    for t in np.flatnonzero(rest[2] < 0.01 * squares):
        rest[:, t] = np.ravel(bayes.spread(x[None, group & (np.arange(len(x)) != rows[t])]))
    return rest

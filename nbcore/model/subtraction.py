"""Each training row's likelihood under the model of all the other rows: take the row out of the counts.

There is a class for each kind of column. Its `log_likelihood(smoothings)` tries many settings at once, and gives logs
by [case, class, setting]. The t-th of the `rows` to be scored is case `codes[t]`, or -1 where it is blank.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nbcore.model.categories import Categories
from nbcore.model.column import Encoded, look_up
from nbcore.model.estimate import Smoothing, left_out, log, m_estimate, p_as_number
from nbcore.model.gaussian import Gaussian, Spread, bells, log_density, spread
from nbcore.model.words import WordCounts, WordPresence, sum_over_vocabulary

_WORDS_AT_A_TIME = 30_000  # so few stay in the processor's cache


class Subtraction:
    """Rows that agree in value and class have the same factors, so each such *case* is worked out once."""

    def __init__(self, column: Encoded, labels: np.ndarray, rows: np.ndarray, number_of_classes: int) -> None:
        codes, labels = column.codes[rows], labels[rows]
        filled = codes >= 0
        self.codes = np.full(len(labels), -1)
        self.codes[filled], cases = pd.factorize(codes[filled] * number_of_classes + labels[filled])
        self.values = column.encoded[cases // number_of_classes]
        self.labels = cases % number_of_classes
        self.is_own = self.labels[:, None] == np.arange(number_of_classes)  # by [case, class]
        self.longest = len(cases)  # the most rows of any table that it works on

    def log_likelihood(self, smoothings: Sequence[Smoothing]) -> np.ndarray:
        raise NotImplementedError


class CategorySubtraction(Subtraction):
    def __init__(self, feature: Categories, column: Encoded, labels: np.ndarray, rows: np.ndarray) -> None:
        super().__init__(column, labels, rows, len(feature.totals))
        self.feature = feature
        pooled = feature.counts.sum(axis=1)

        # A value that no other row has leaves the table. It is then read as the one like it in another case, if any.
        stand_in = np.where(pooled > 1, np.arange(len(pooled)), -1)
        for alike in feature.values.in_any_case.values():
            if len(alike) == 2:
                stand_in[alike] = np.where(pooled[alike] > 1, alike, alike[::-1])
        positions = look_up(stand_in, self.values, missing=-1)
        self.seen = positions >= 0
        self.positions, is_own = positions[self.seen], self.is_own[self.seen]
        stays = self.positions == self.values[self.seen]
        self.counts = feature.counts[self.positions] - is_own * stays[:, None]
        self.totals = feature.totals - is_own
        self.number_of_values = np.where(stays, len(pooled), len(pooled) - 1)

    def log_likelihood(self, smoothings: Sequence[Smoothing]) -> np.ndarray:
        pooled, sizes = self.counts.sum(axis=1), self.number_of_values
        m, p = np.zeros((2, len(pooled), 1, len(smoothings)))
        for setting, smoothing in enumerate(smoothings):
            m[:, 0, setting] = smoothing.m if smoothing.alpha is None else smoothing.alpha * sizes
            if isinstance(smoothing.p, Mapping):
                p[:, 0, setting] = self.feature.guesses(smoothing.p)[self.positions]
            else:
                p[:, 0, setting] = p_as_number(smoothing.p, pooled, self.feature.totals.sum() - 1, sizes)
        p[sizes == 1] = 1
        logs = np.zeros((*self.is_own.shape, len(smoothings)))
        logs[self.seen] = log(m_estimate(self.counts[:, :, None], self.totals[:, :, None], m, p))
        return logs


class PresenceSubtraction(Subtraction):
    """Words with equal counts in every class have equal factors, so each such *pattern* is smoothed only once."""

    def __init__(self, feature: WordPresence, column: Encoded, labels: np.ndarray, rows: np.ndarray) -> None:
        super().__init__(column, labels, rows, len(feature.totals))
        pattern = np.zeros(len(feature.counts), dtype=np.intp)  # for each word
        for by_word in feature.counts.T:
            pattern = pd.factorize(pattern * (feature.totals.max() + 1) + by_word)[0]
        self.words_per_line = np.bincount(pattern)[:, None]
        self.counts = np.zeros((len(self.words_per_line), len(feature.totals)), dtype=int)
        self.counts[pattern] = feature.counts
        self.totals = feature.totals
        bags = self.values
        self.bags = csr_array((bags.data, pattern[bags.indices], bags.indptr), (bags.shape[0], len(self.counts)))
        self.longest = max(self.longest, len(self.counts))

    def log_likelihood(self, smoothings: Sequence[Smoothing]) -> np.ndarray:
        # A class's factors depend only on whether the row is its own, so two sets of tables serve all the rows.
        as_own, as_other = self._logs(smoothings, taken=1), self._logs(smoothings, taken=0)
        return np.where(self.is_own[:, :, None], as_own, as_other)

    def _logs(self, smoothings: Sequence[Smoothing], taken: int) -> np.ndarray:
        """The logs for classes that have lost `taken` rows. Whichever class loses the row, the pooled counts do."""
        pooled, texts = self.counts.sum(axis=1), self.totals.sum() - 1
        m = np.array([smoothing.m for smoothing in smoothings])

        def guesses(pooled_count: np.ndarray) -> np.ndarray:
            return np.column_stack([np.full(len(pooled), p_as_number(s.p, pooled_count, texts, 2)) for s in smoothings])

        def logs(counts: np.ndarray, p: np.ndarray) -> np.ndarray:
            counts, totals = np.maximum(counts - taken, 0), np.maximum(self.totals - taken, 0)
            return log(m_estimate(counts[:, :, None], totals[:, None], m, p[:, None, :]))

        present = logs(self.counts, guesses(pooled - 1))
        present[pooled == 1] = 0  # no other text has the word
        p = np.maximum(1 - guesses(pooled), 0)
        absent = logs(self.totals - self.counts, p)
        absent = np.where(left_out(np.maximum(texts - pooled, 0)[:, None], m, p)[:, None, :], 0, absent)

        width = len(self.totals) * len(smoothings)  # a sparse table multiplies only flat ones
        sums = sum_over_vocabulary(
            self.bags, present.reshape(-1, width), absent.reshape(-1, width), self.words_per_line
        )
        return sums.reshape(-1, len(self.totals), len(smoothings))


class CountSubtraction(Subtraction):
    """A text takes its words out of the counts, and out of the vocabulary those that no other text has."""

    def __init__(self, feature: WordCounts, column: Encoded, labels: np.ndarray, rows: np.ndarray) -> None:
        super().__init__(column, labels, rows, len(feature.totals))
        self.feature, self.pooled = feature, feature.counts.sum(axis=1)

    def log_likelihood(self, smoothings: Sequence[Smoothing]) -> np.ndarray:
        logs = np.zeros((*self.is_own.shape, len(smoothings)))
        step = max(_WORDS_AT_A_TIME * len(logs) // max(self.values.nnz, 1), 1)
        for start in range(0, len(logs), step):
            cases = slice(start, start + step)
            logs[cases] = self._logs(self.values[cases], self.is_own[cases], smoothings)
        return logs

    def _logs(self, bags: csr_array, is_own: np.ndarray, smoothings: Sequence[Smoothing]) -> np.ndarray:
        feature, lengths = self.feature, bags.sum(axis=1)
        entries = bags.tocoo()  # one for each word of each case
        seen = self.pooled[entries.col] > entries.data  # in another text too
        case, word, times = entries.row[seen].astype(np.intp), entries.col[seen], entries.data[seen].astype(float)
        lost_words = np.bincount(entries.row[~seen], minlength=len(lengths))
        sizes = feature.number_of_values - lost_words[case]  # of the vocabulary
        pooled, others_length = self.pooled[word] - times, feature.totals.sum() - lengths[case]
        guesses = {p: p_as_number(p, pooled, others_length, sizes) for p in ("pooled", "uniform")}

        logs = np.zeros((*is_own.shape, len(smoothings)))
        for k, loses in enumerate(is_own.T):
            counts = feature.counts[word, k] - times * loses[case]
            totals = (feature.totals[k] - lengths * loses)[case]
            for setting, (m, p, alpha) in enumerate(smoothings):
                estimates = m_estimate(counts, totals, m if alpha is None else alpha * sizes, guesses[str(p)])
                logs[:, k, setting] = np.bincount(case, times * log(estimates), minlength=len(logs))
        return logs


class GaussianSubtraction(Subtraction):
    """Each row is a case, whose own class has the spread of its other numbers."""

    def __init__(self, feature: Gaussian, x: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> None:
        filled = ~np.isnan(x[rows])
        self.codes = np.where(filled, np.cumsum(filled) - 1, -1)
        rows, self.longest = rows[filled], filled.sum()

        whole = np.array(spread(x[None], labels, len(feature.mean)))[:, 0]  # by [size, mean or squares; class]
        size, mean, squares = whole[:, labels[rows]]
        gap = x[rows] - mean
        step = gap / np.maximum(size - 1, 1)
        rest = np.array([size - 1, mean - step, squares - gap * step * size])
        # Where one number held nearly all the spread, subtracting it leaves rounding noise: add up the others afresh.
        for case in np.flatnonzero(rest[2] < 0.01 * squares):
            others = x[(labels == labels[rows[case]]) & (np.arange(len(x)) != rows[case])]
            rest[:, case] = np.ravel(spread(others[None], np.zeros(len(others)), 1))

        is_own = np.arange(len(feature.mean))[:, None] == labels[rows]
        by_class = Spread(*(np.where(is_own, less, full[:, None]).T for less, full in zip(rest, whole, strict=True)))
        self.logs = log_density(x[rows, None], *bells(by_class))

    def log_likelihood(self, smoothings: Sequence[Smoothing]) -> np.ndarray:
        return self.logs[:, :, None]  # the same for every setting


BY_KIND: dict[str, Callable[[Any, Any, np.ndarray, np.ndarray], Subtraction]] = {
    "category": CategorySubtraction,
    "words": PresenceSubtraction,
    "options": PresenceSubtraction,
    "counts": CountSubtraction,
    "gaussian": GaussianSubtraction,
}

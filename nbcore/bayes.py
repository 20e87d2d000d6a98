"""All of naive Bayes, in five steps: count, smooth, score, normalise, decide.

This is the code that runs in every notebook. `nbcore/model/` only turns a table into these arrays, and back.
On a first reading, skip words and measurements, and follow one column of categories:

    count_categories → guess → log_likelihoods → score_categories → log_scores → log_posterior → verdicts

Classes and values are numbered from 0. In the lecture's table, female is class 0 and male is class 1, and the heights
150, 160, 170 and 180 are the values 0 to 3. `labels` holds the class of each training row. "By [class, value]" means
that an array has a line for each class, and an entry in that line for each value. The class always comes first, so
`axis=0` works across the classes. `[:, None]` stands a list upright, so that each of its numbers meets a whole line.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

type Numbers = float | np.ndarray  # arithmetic on an array is done to each of its numbers

# 1. COUNT. Training is nothing more than this, done for each column of the data.


def prior(sizes: np.ndarray) -> np.ndarray:
    """P(class), from the number of rows in each class. It is never smoothed."""
    return sizes / sizes.sum(axis=0)


class Table(NamedTuple):
    """One column's counts. For the height, `counts` is [[3, 6, 1, 0], [0, 2, 5, 3]] and `totals` is [[10], [10]]."""

    counts: np.ndarray  # the lecture's n, by [class, value]
    totals: np.ndarray  # the lecture's N_k, less any blanks. It is upright, so counts / totals divides line by line


def count_categories(values: np.ndarray, labels: np.ndarray, K: int, V: int) -> Table:
    """`values` holds each row's value, or -1 for a blank. There are K classes and V values."""
    # Number the table's cells line by line. A male (1) of 170 cm (2) then falls into cell 1 × 4 + 2 = 6.
    cells = labels * V + values
    counts = np.bincount(cells[values >= 0], minlength=K * V).reshape(K, V)  # how often each cell's number occurs
    return Table(counts, counts.sum(axis=1, keepdims=True))


def count_words(bags: csr_array, labels: np.ndarray, K: int) -> Table:
    """The same table for texts, with words for values: the multinomial model. A class's total is all its words.

    `bags` says how often each word occurs in each text, by [row, word]. It is sparse: its many zeros are not stored.
    """
    counts = np.array([bags[labels == k].sum(axis=0) for k in range(K)])
    return Table(counts, counts.sum(axis=1, keepdims=True))


def count_presence(bags: csr_array, labels: np.ndarray, K: int) -> Table:
    """Or ask only whether a word is there, and count the texts that have it: the Bernoulli model."""
    texts_with_word = count_words(bags.sign(), labels, K).counts  # sign() turns every count above 0 into 1
    return Table(texts_with_word, np.bincount(labels, minlength=K).reshape(K, 1))


def absences(table: Table) -> Table:
    """The other side of a table of presence: the texts that lack each word."""
    return Table(table.totals - table.counts, table.totals)


class Spread(NamedTuple):
    """Measurements hardly repeat, so counting them fails. We keep three numbers instead, enough for a bell curve."""

    size: np.ndarray
    mean: np.ndarray
    squares: np.ndarray  # the sum of the squared distances from the mean

    def variance(self) -> np.ndarray:
        return self.squares / np.maximum(self.size - 1, 1)


def spread(x: np.ndarray) -> Spread:
    """`x` is the data on its side, by [column, row], with NaN for a blank."""
    blank = np.isnan(x)
    size = x.shape[1] - np.count_nonzero(blank, axis=1)
    # A mean is rounded, so we measure from each column's largest number. Equal numbers then have gaps of exactly 0.
    largest = np.fmax.reduce(x, axis=1, initial=-np.inf)  # a max that skips NaN
    gaps = x - largest[:, None]
    gaps[blank] = 0
    mean_gap = gaps.sum(axis=1) / np.maximum(size, 1)
    squared_gaps = np.vecdot(gaps, gaps)  # each column's sum of gap × gap
    squares = squared_gaps - size * mean_gap**2  # what that sum would be, had we measured from the mean
    return Spread(size, np.where(size > 0, largest + mean_gap, 0), squares)


def together(own: Spread) -> Spread:
    """The whole columns' spread, from the classes'. It is the spread within them, plus that between their means."""
    size = own.size.sum(axis=0)
    start = own.mean[own.size.argmax(axis=0), range(len(size))]  # the largest class's mean, to measure from
    mean = start + (own.size * (own.mean - start)).sum(axis=0) / np.maximum(size, 1)
    return Spread(size, mean, (own.squares + own.size * (own.mean - mean) ** 2).sum(axis=0))


# 2. SMOOTH. Turn the counts into likelihoods, P(value | class).


def m_estimate(count: Numbers, total: Numbers, m: Numbers, p: Numbers) -> np.ndarray:
    """`count` of `total` real rows have the value, and so does a share p of m imaginary rows."""
    m = np.where(total == 0, 1.0, m)  # only to avoid 0/0: with no real rows, any m above 0 gives p
    return (count + m * p) / (total + m)


def guess(p: str | Numbers, pooled_count: Numbers, pooled_total: Numbers, V: Numbers) -> Numbers:
    """The number that p stands for. The pooled count and total are those of all the classes together."""
    if not isinstance(p, str):
        return p
    if p == "uniform":
        return 1 / np.maximum(V, 1)
    return pooled_count / np.maximum(pooled_total, 1)  # p is "pooled"


def log(x: Numbers) -> np.ndarray:
    """A product of many factors is too small for a float, so we add their logs. A true zero has the log -inf."""
    with np.errstate(divide="ignore"):  # so that NumPy does not warn of it
        return np.log(np.asarray(x))


def nobody_has(table: Table, m: Numbers, p: Numbers) -> np.ndarray:
    """Whether no row, real or imaginary, has each value. Its factor would wipe out every score, so it is left out."""
    return (table.counts + m * p == 0).all(axis=0)


def log_likelihoods(table: Table, m: Numbers, p: Numbers) -> np.ndarray:
    """log P(value | class), by [class, value]. `p` holds a guess for each value."""
    logs = log(m_estimate(table.counts, table.totals, m, p))
    logs[:, nobody_has(table, m, p)] = 0  # to leave a factor out is to make it 1, whose log is 0
    return logs


class Bells(NamedTuple):
    """A bell curve for each class and each column of measurements, by [class, column]. m and p play no part."""

    mean: np.ndarray
    variance: np.ndarray  # NaN for a column that never varies, which is left out


def bells(own: Spread, whole: Spread) -> Bells:
    """Where a class's own numbers are missing or all equal, it borrows from the whole column. That is its smoothing."""
    borrowed = np.where(whole.variance() > 0, whole.variance(), np.nan)
    variance = np.where(own.variance() > 0, own.variance(), borrowed)
    variance = np.maximum(variance, 1e-9 * borrowed)  # no bell may be as thin as a needle
    return Bells(np.where(own.size > 0, own.mean, whole.mean), variance)


def fit_bells(x: np.ndarray, labels: np.ndarray, K: int) -> Bells:
    by_class = [spread(x[:, labels == k]) for k in range(K)]
    own = Spread(*np.stack(by_class, axis=1))
    return bells(own, together(own))


# 3. SCORE. Each of these gives the log likelihood of each new row's cells, by [class, row].


def score_categories(logs: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Look each row's value up in `log_likelihoods`. A blank, or a value that training never saw, is -1."""
    left_out = np.zeros((len(logs), 1))
    return np.hstack([logs, left_out]).take(values, axis=1)  # -1 takes that added 0, which is log 1


def score_words(logs: np.ndarray, bags: csr_array) -> np.ndarray:
    """Add a word's log once for each time that it occurs. That sum is what the matrix product, @, works out."""
    return logs @ bags.T


def score_presence(present: np.ndarray, absent: np.ndarray, bags: csr_array, every_word: np.ndarray) -> np.ndarray:
    """Each word gives a factor: its log in `present` if the text has it, and in `absent` if not.

    A bag holds 1 for each word that is there. `every_word` is all 1s, unless one entry stands for several words.
    """

    def over_absent_words(by_word: np.ndarray) -> np.ndarray:
        """A text lacks most words, so it is far quicker to add up all of them and subtract those that it has."""
        return by_word @ every_word[:, None] - score_words(by_word, bags)

    fatal = absent == -np.inf  # factors of 0. They are counted apart, because -inf less -inf is NaN
    logs = score_words(present, bags) + over_absent_words(np.where(fatal, 0, absent))
    if fatal.any():
        logs[over_absent_words(fatal) > 0] = -np.inf
    return logs


def log_density(x: Numbers, mean: Numbers, variance: Numbers) -> np.ndarray:
    """The log of the bell curve's height at x, which serves as the factor. A NaN leaves the factor out."""
    logs = -np.log(2 * np.pi * variance) / 2 - (x - mean) ** 2 / (2 * variance)
    return np.where(np.isnan(logs), 0, logs)


def score_measurements(bells: Bells, x: np.ndarray) -> np.ndarray:
    """`log_density`, added up over all the columns of x at once, which is much quicker than one at a time."""
    blank = np.isnan(x)
    peaks = log_density(bells.mean, bells.mean, bells.variance)  # a bell is highest at its mean
    logs = peaks @ ~blank  # for each row, add up the peaks of the columns that are not blank
    weights = np.nan_to_num(1 / (2 * bells.variance))  # then take off gap² / (2 variance) for each of those
    for k, mean in enumerate(bells.mean):
        gaps = x - mean[:, None]
        gaps[blank] = 0
        gaps **= 2
        logs[k] -= weights[k] @ gaps
    return logs


def log_scores(prior: np.ndarray, columns: Iterable[np.ndarray], rows: int) -> np.ndarray:
    """The naive step. Score = prior × one likelihood for each column, as if the columns were independent in a class."""
    scores = np.repeat(log(prior)[:, None], rows, axis=1)  # their logs, here and from here on, by [class, row]
    for log_likelihood in columns:
        scores += log_likelihood
    return scores


# 4. NORMALISE.


def log_posterior(scores: np.ndarray) -> np.ndarray:
    """Divide each score by the sum of the classes' scores. In logs, to divide is to subtract."""
    top = scores.max(axis=0)
    top = np.where(top == -np.inf, np.nan, top)  # where every class scores 0, the posterior is 0/0
    scores = scores - top  # exp(-1000) rounds to 0, so first scale the top score to 1
    return scores - np.log(np.exp(scores).sum(axis=0))


# 5. DECIDE. The highest score has the highest posterior, so this needs only the scores.


def leaders(scores: np.ndarray) -> np.ndarray:
    """Whether each class has the top score. In a tie several do, and where every class scores 0 none does."""
    top = scores.max(axis=0)
    rounding = 1e-9 + 1e-13 * np.abs(top)  # equal sums may differ by this much, if they were added in another order
    return (scores >= top - rounding) & (top > -np.inf)


def verdicts(scores: np.ndarray) -> np.ndarray:
    """Each row's first leading class, or -1 for no verdict."""
    leading = leaders(scores)
    return np.where(leading.any(axis=0), leading.argmax(axis=0), -1)

"""Columns of measurements, with a bell curve for each class. m and p play no part.

All such columns are worked on at once. Their numbers `x` go by [column, row], with NaN for a blank.
"""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbcore.model.estimate import Smoothing
from nbcore.model.feature import Feature

VARIANCE_FLOOR = 1e-9  # as a share of the whole column's variance
_AT_A_TIME = 100_000  # numbers. So few stay in the processor's cache


class Gaussian(Feature):
    kind = "gaussian"

    def __init__(self, name: Hashable, mean: np.ndarray, variance: np.ndarray) -> None:
        self.name, self.mean, self.variance = name, mean, variance  # by class

    def table(self, smoothing: Smoothing, asked: Any) -> pd.DataFrame:
        return pd.DataFrame([self.mean, np.sqrt(self.variance)], index=pd.Index(["mean", "sd"], name=self.name))


def log_density(x: Any, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """The log of the bell curve's height at x. A blank, or a column that never varies, is left out."""
    logs = _log_peak(variance) - (x - mean) ** 2 / (2 * variance)
    return np.where(np.isnan(logs), 0, logs)


def _log_peak(variance: np.ndarray) -> np.ndarray:
    return -0.5 * np.log(2 * np.pi * variance)


def log_densities(features: Sequence[Gaussian], x: np.ndarray) -> np.ndarray:
    """`log_density` summed over the columns, by [row, class]. A matrix product sums each of its two terms."""
    mean = np.array([feature.mean for feature in features])  # by [column, class]
    variance = np.array([feature.variance for feature in features])
    if not (varies := ~np.isnan(variance[:, 0])).all():
        x, mean, variance = x[varies], mean[varies], variance[varies]
    peaks, weights = _log_peak(variance), 1 / (2 * variance)
    sums = np.full((x.shape[1], mean.shape[1]), peaks.sum(axis=0), order="F")
    step = max(_AT_A_TIME // len(features), 64)
    for start in range(0, len(sums), step):
        rows = slice(start, start + step)
        numbers = _laid_out(x[:, rows])
        blank = np.isnan(numbers)
        if has_blanks := blank.any():
            sums[rows] = ~blank.T @ peaks
        for k in range(mean.shape[1]):
            squares = numbers - mean[:, k, None]
            squares **= 2
            if has_blanks:
                squares[blank] = 0
            sums[rows, k] -= weights[:, k] @ squares
    return sums


class Spread(NamedTuple):
    """What bell curves are made from."""

    size: np.ndarray
    mean: np.ndarray
    squares: np.ndarray  # the sum of the squared distances from the mean

    @property
    def variance(self) -> np.ndarray:
        return self.squares / np.maximum(self.size - 1, 1)


def spread(x: np.ndarray, labels: np.ndarray, number_of_classes: int) -> Spread:
    """By [column, class]."""
    size, mean, squares = np.zeros((3, len(x), number_of_classes))
    for k in range(number_of_classes):
        gaps = _laid_out(x[:, np.flatnonzero(labels == k)])
        # Measured from one of their own, equal numbers have no rounding error.
        origin = np.fmax.reduce(gaps, axis=1, initial=-np.inf)
        gaps -= origin[:, None]
        size[:, k] = gaps.shape[1]
        if (blank := np.isnan(gaps)).any():
            gaps[blank] = 0
            size[:, k] -= blank.sum(axis=1)
        shift = gaps.sum(axis=1) / np.maximum(size[:, k], 1)
        mean[:, k] = origin + shift
        squares[:, k] = np.einsum("cr,cr->c", gaps, gaps) - size[:, k] * shift**2
    return Spread(size, np.where(size > 0, mean, 0), squares)


def pooled(by_class: Spread) -> Spread:
    """All the classes as one, by [column, 1]: the spread within the classes, plus that between them."""
    sizes, means, squares = by_class
    size = sizes.sum(axis=1, keepdims=True)
    origin = np.take_along_axis(means, sizes.argmax(axis=1, keepdims=True), axis=1)
    mean = origin + (sizes * (means - origin)).sum(axis=1, keepdims=True) / np.maximum(size, 1)
    return Spread(size, mean, (squares + sizes * (means - mean) ** 2).sum(axis=1, keepdims=True))


def bells(by_class: Spread) -> tuple[np.ndarray, np.ndarray]:
    """Each class's mean and variance. Where a class's own numbers cannot tell, it takes the whole column's."""
    overall = pooled(by_class)
    borrowed = np.where(overall.variance > 0, overall.variance, np.nan)
    mean = np.where(by_class.size > 0, by_class.mean, overall.mean)
    variance = np.where(by_class.variance > 0, by_class.variance, borrowed)
    return mean, np.maximum(variance, VARIANCE_FLOOR * borrowed)


def _laid_out(x: np.ndarray) -> np.ndarray:
    """The same numbers. NumPy is slow if only a few columns lie innermost, so then the rows do."""
    return np.ascontiguousarray(x) if len(x) < 50 else x

"""A column of measurements, with a bell curve for each class. m and p play no part."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbcore.model.column import Column, look_up
from nbcore.model.estimate import Smoothing
from nbcore.model.feature import Feature
from nbcore.model.values import measurements

VARIANCE_FLOOR = 1e-9  # as a share of the whole column's variance


class Gaussian(Feature):
    kind = "gaussian"

    def fit(self, column: Column, labels: np.ndarray, number_of_classes: int) -> np.ndarray:
        numbers = self.encode(column.values)
        x = look_up(numbers, column.codes, missing=np.nan)
        filled = ~np.isnan(x)
        by_class = spread(x[filled], labels[filled], number_of_classes)
        overall = spread(x[filled], np.zeros_like(labels[filled]), 1)
        self.mean, self.variance = bells(by_class, overall)
        return numbers

    def encode(self, values: np.ndarray) -> np.ndarray:
        return measurements(values, self.name)

    def log_likelihood(self, numbers: np.ndarray, smoothing: Smoothing) -> np.ndarray:
        by_class = zip(self.mean, self.variance, strict=True)
        return np.column_stack([log_density(numbers, mean, variance) for mean, variance in by_class])

    def table(self, smoothing: Smoothing, asked: Any) -> pd.DataFrame:
        return pd.DataFrame([self.mean, np.sqrt(self.variance)], index=pd.Index(["mean", "sd"], name=self.name))


def log_density(x: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """The log of the bell curve's height at x."""
    logs = -0.5 * (np.log(2 * np.pi * variance) + (x - mean) ** 2 / variance)
    return np.where(np.isnan(logs), 0, logs)  # a blank, or a column that never varies, is left out


class Spread(NamedTuple):
    """What a bell curve is made from, for each of some groups of numbers."""

    size: np.ndarray
    mean: np.ndarray
    squares: np.ndarray  # the sum of the squared distances from the mean

    @property
    def variance(self) -> np.ndarray:
        return self.squares / np.maximum(self.size - 1, 1)


def spread(x: np.ndarray, groups: np.ndarray, number_of_groups: int) -> Spread:
    def sum_by_group(numbers: np.ndarray) -> np.ndarray:
        if number_of_groups == 1:
            return numbers.sum(keepdims=True)  # the same, and quicker
        return np.bincount(groups, numbers, minlength=number_of_groups)

    size = np.bincount(groups, minlength=number_of_groups)
    origin = np.zeros(number_of_groups)
    origin[groups] = x  # measured from one of its own numbers, a group of equal numbers has no rounding error
    mean = origin + sum_by_group(x - origin[groups]) / np.maximum(size, 1)
    return Spread(size, mean, sum_by_group((x - mean[groups]) ** 2))


def bells(by_class: Spread, overall: Spread) -> tuple[np.ndarray, np.ndarray]:
    """Each class's mean and variance. Where a class's own numbers cannot tell, it takes the whole column's."""
    borrowed = np.where(overall.variance > 0, overall.variance, np.nan)
    mean = np.where(by_class.size > 0, by_class.mean, overall.mean)
    variance = np.where(by_class.variance > 0, by_class.variance, borrowed)
    return mean, np.maximum(variance, VARIANCE_FLOOR * borrowed)

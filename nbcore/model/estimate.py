"""The m-estimate, and the two numbers that it needs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

Numbers = float | np.ndarray
Guess = str | float | Mapping[Any, float]


class Smoothing(NamedTuple):
    """The m and p of one column."""

    m: float
    p: Guess
    alpha: float | None = None  # set if the two stand for "add alpha to every count"


def m_estimate(count: Numbers, total: Numbers, m: Numbers, p: Numbers) -> np.ndarray:
    """(count + m p) / (total + m): `count` of `total` real rows, and a share p of m imaginary ones."""
    m = np.where(total == 0, 1.0, m)  # only to avoid 0/0: with no real rows, any m > 0 gives p
    return (count + m * p) / (total + m)


def p_as_number(p: Any, pooled_count: np.ndarray, pooled_total: Numbers, number_of_values: Numbers) -> Numbers:
    """The number that `p` stands for. "pooled" is the value's share of all the rows, whatever their class."""
    if p == "pooled":
        return pooled_count / np.maximum(pooled_total, 1)
    if p == "uniform":
        return 1 / np.maximum(number_of_values, 1)
    return p


def left_out(pooled_count: np.ndarray, m: Numbers, p: Numbers) -> np.ndarray:
    """Whether no row at all, real or imaginary, has the value.

    Its factor would be 0 in every class and so favour none. It is left out of the product, like an unseen value.
    """
    return pooled_count + m * p == 0


def log(x: Numbers) -> np.ndarray:
    """The natural logarithm, with log 0 = -inf and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(np.asarray(x))

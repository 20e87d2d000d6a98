"""The m-estimate, and the two numbers that it needs."""

import math
from collections.abc import Hashable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from nbcore.messages import _

Numbers = float | np.ndarray
Prior = str | float | Mapping[Any, float]


class Setting(NamedTuple):
    """The m and p of one column."""

    m: float
    p: Prior


def m_estimate(count: Numbers, total: Numbers, m: Numbers, p: Numbers) -> np.ndarray:
    """(count + m p) / (total + m): `count` of `total` real rows, and a share p of m imaginary ones."""
    weight = np.where(total == 0, 1.0, m)  # with no real rows the answer is p, even at m = 0
    return (count + weight * p) / (total + weight)


def log_factors(counts: np.ndarray, totals: np.ndarray, m: np.ndarray, p: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """The log of the m-estimate by [value, class, setting], from counts[value, class] and p[value, setting].

    A factor that is 0 for all `rivals`, the classes that have any rows, favours none: it is left out as log 1.
    """
    estimates = m_estimate(counts[..., None], totals[..., None], m, p[:, None])
    if not estimates.all():
        zero_for_all = ((estimates == 0) | ~rivals[..., None]).all(axis=1, keepdims=True)
        estimates = np.where(zero_for_all, 1.0, estimates)
    return log(estimates)


def log(x: Numbers) -> np.ndarray:
    """The natural logarithm, with log 0 = -inf and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(x)


def settings(m: Any, p: Any, columns: Sequence[Hashable]) -> list[Setting]:
    """Check a model's m and p, and spell them out for each column."""
    ms, ps = by_column("m", m, columns, 1), by_column("p", p, columns, "pooled")
    for weight in ms if isinstance(m, Mapping) else [m]:
        if not (isinstance(weight, Real) and 0 <= float(weight) < math.inf):
            raise ValueError(_("m must be a finite number, 0 or more, not {m!r}.", m=weight))
    for prior in ps if isinstance(p, Mapping) else [p]:
        shares = prior.values() if isinstance(prior, Mapping) else [prior]
        named = isinstance(prior, str) and prior in ("uniform", "pooled")
        if not named and not all(isinstance(share, Real) and 0 <= float(share) <= 1 for share in shares):
            raise ValueError(_('p must be "uniform", "pooled" or a number from 0 to 1, not {p!r}.', p=prior))
    return [Setting(*pair) for pair in zip(ms, ps, strict=True)]


def by_column(argument: str, given: Any, columns: Sequence[Hashable], default: Any) -> list[Any]:
    """One value for each column, from a single value or from a mapping that names some of them."""
    if not isinstance(given, Mapping):
        return [given] * len(columns)
    require_known(argument, list(given), columns)
    return [given.get(column, default) for column in columns]


def require_known(argument: str, names: Sequence[Hashable], columns: Sequence[Hashable]) -> None:
    known = set(columns)
    for name in names:
        if name not in known:
            message = _("{argument} names the unknown column {name!r}.", argument=argument, name=name)
            raise ValueError(message + " " + _("Use only these: {columns}.", columns=list(columns)))

"""Checking m, p, alpha and priors, and spelling them out for each column that is counted."""

import math
from collections.abc import Hashable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbcore import bayes
from nbcore.display.messages import _
from nbcore.model.inputs import TEXTS, by_column
from nbcore.model.training import Counted, Learnt
from nbcore.model.values import Values, is_share


class Smoothing(NamedTuple):
    """As `NaiveBayes` takes them, or as they hold for one column. There, alpha is set if m and p stand for it."""

    m: Any = 1
    p: Any = "pooled"
    alpha: Any = None


def smoothings(learnt: Learnt, m: Any, p: Any, alpha: Any) -> dict[Hashable, Smoothing]:
    if alpha is not None and (m, p) != (1, "pooled"):
        raise ValueError(_("alpha takes the place of m and p. Give either alpha or those."))
    argument, amount = ("m", m) if alpha is None else ("alpha", alpha)
    for each in _each(amount):
        if not (isinstance(each, Real) and 0 <= float(each) < math.inf):
            message = _("{argument} must be a finite number, 0 or more, not {value!r}.", argument=argument, value=each)
            raise ValueError(message)
    for each in _each(p):
        if not (
            is_share(each) or isinstance(each, Mapping) or (isinstance(each, str) and each in ("uniform", "pooled"))
        ):
            raise ValueError(_('p must be "uniform", "pooled" or a number from 0 to 1, not {p!r}.', p=each))

    if isinstance(p, Mapping | pd.Series) and not learnt.kinds.keys() & dict(p).keys():
        p = by_class(learnt, p) if (Values(learnt.classes).positions(list(dict(p))) >= 0).any() else p
    amounts, ps = by_column(argument, amount, learnt.kinds, 1), by_column("p", p, learnt.kinds, "pooled")
    found = {}
    for name, column in learnt.counted.items():
        if alpha is None:
            found[name] = Smoothing(amounts[name], _fitting(ps[name], name, column))
        else:  # adding alpha to each of V counts is alpha V imaginary rows, spread evenly
            found[name] = Smoothing(amounts[name] * column.V, "uniform", amounts[name])
    return found


def by_class(learnt: Learnt, p: Any) -> np.ndarray:
    """{class: number} as an upright array, so that each number meets its class's line of a table."""
    classes, numbers = Values(learnt.classes), np.full((len(learnt.classes), 1), np.nan)
    for label, number in dict(p).items():
        numbers[classes.require(label, "p")] = number if is_share(number) else np.nan
    if np.isnan(numbers).any():
        label = learnt.classes.tolist()[np.isnan(numbers).argmax()]
        raise ValueError(_("p needs a number from 0 to 1 for each class, and has none for {label!r}.", label=label))
    return numbers


def _each(given: Any) -> list[Any]:
    return list(dict(given).values()) if isinstance(given, Mapping | pd.Series) else [given]


def _fitting(p: Any, name: Hashable, column: Counted) -> Any:
    """p, if the column can take it. Guesses that are given by value become an array."""
    if column.kind == "counts" and not isinstance(p, str):
        message = _(
            'p for the word counts in {name!r} must be "uniform" or "pooled": all the words share one table that '
            "sums to 1, so no other single number can be the guess for each.",
            name=name,
        )
        raise ValueError(message)
    if isinstance(p, Mapping) and column.kind in TEXTS:
        raise ValueError(_('p for the texts in {name!r} must be "uniform", "pooled" or a number.', name=name))
    return column.values.shares(p, f"p[{name!r}]") if isinstance(p, Mapping) else p


def guesses(column: Counted, p: Any) -> np.ndarray:
    """Each value's p, for when it is the value asked about. With a p for each class, they go by [class, value]."""
    counts, totals = column.table
    if column.V == 1:  # a lone value has no others to leave 1 - p to
        return np.ones(1)
    return np.ones(counts.shape[1]) * bayes.guess(p, counts.sum(axis=0), totals.sum(), column.V)


def is_for_one_value(column: Counted, p: Any) -> bool:
    """A number, or one for each class, is the guess for the value asked about alone."""
    return column.kind not in TEXTS and column.V > 1 and (isinstance(p, Real) or np.ndim(p) == 2)


def with_the_rest(column: Counted, p: Any, asked: int) -> np.ndarray:
    """p for the value at the position `asked`, and an equal share of 1 - p for each of the others."""
    return np.where(np.arange(column.V) == asked, p, (1 - p) / (column.V - 1))


def prior(learnt: Learnt, priors: Any) -> np.ndarray:
    if priors is None:
        return bayes.prior(learnt.sizes)
    if not isinstance(priors, Mapping | pd.Series):
        raise ValueError(_("priors must map classes to probabilities, as in {example}.", example={"spam": 0.5}))
    return Values(learnt.classes).shares(dict(priors), "priors")

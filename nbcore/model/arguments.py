"""Checking m, p, alpha and priors, and spelling them out for each column."""

import math
from collections.abc import Hashable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.categories import Categories
from nbcore.model.estimate import Smoothing
from nbcore.model.feature import Feature
from nbcore.model.inputs import require_known
from nbcore.model.values import Values, is_share


def smoothings(features: Sequence[Feature], m: Any, p: Any, alpha: Any = None) -> list[Smoothing]:
    """Each column's m and p."""
    names = [feature.name for feature in features]
    if alpha is None:
        ms, ps = _amounts("m", m, names), by_column("p", p, names, "pooled")
        for feature, guess in zip(features, ps, strict=True):
            _check_p(guess, feature)
        return [Smoothing(*pair) for pair in zip(ms, ps, strict=True)]
    if (m, p) != (1, "pooled"):
        raise ValueError(_("alpha takes the place of m and p. Give either alpha or those."))
    # Adding alpha to each of V counts is alpha V imaginary rows, spread evenly.
    pairs = zip(features, _amounts("alpha", alpha, names), strict=True)
    return [Smoothing(added * feature.number_of_values, "uniform", added) for feature, added in pairs]


def priors(given: Any, classes: np.ndarray) -> np.ndarray:
    if not isinstance(given, Mapping | pd.Series):
        raise ValueError(_("priors must map classes to probabilities, as in {example}.", example={"spam": 0.5}))
    return Values(classes).shares(dict(given), "priors")


def by_column(argument: str, given: Any, columns: Sequence[Hashable], default: Any) -> list[Any]:
    """One value for each column, from a single value or from a mapping that names some of them."""
    if not isinstance(given, Mapping | pd.Series):
        return [given] * len(columns)
    given = dict(given)
    require_known(argument, list(given), columns)
    return [given.get(column, default) for column in columns]


def _amounts(argument: str, given: Any, columns: Sequence[Hashable]) -> list[Any]:
    for amount in dict(given).values() if isinstance(given, Mapping | pd.Series) else [given]:
        if not (isinstance(amount, Real) and 0 <= float(amount) < math.inf):
            message = _(
                "{argument} must be a finite number, 0 or more, not {value!r}.", argument=argument, value=amount
            )
            raise ValueError(message)
    return by_column(argument, given, columns, 1)


def _check_p(p: Any, feature: Feature) -> None:
    if isinstance(p, str) and p in ("uniform", "pooled"):
        return
    if not (isinstance(p, Mapping) or is_share(p)):
        raise ValueError(_('p must be "uniform", "pooled" or a number from 0 to 1, not {p!r}.', p=p))
    if feature.kind == "counts":
        message = _(
            'p for the word counts in {name!r} must be "uniform" or "pooled": all the words share one table that '
            "sums to 1, so no other single number can be the guess for each.",
            name=feature.name,
        )
        raise ValueError(message)
    if isinstance(p, Mapping) and feature.kind in ("words", "options"):
        raise ValueError(_('p for the texts in {name!r} must be "uniform", "pooled" or a number.', name=feature.name))
    if isinstance(p, Mapping) and isinstance(feature, Categories):
        feature.guesses(p)  # raises if p names an unknown value, or does not sum to 1

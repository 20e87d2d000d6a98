"""A column of categories."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from nbcore.messages import _
from nbcore.model.estimate import Prior, Setting, log, log_factors, m_estimate
from nbcore.model.feature import Factor, Feature
from nbcore.model.inputs import Column, category


class Categories(Feature):
    kind = "category"

    def count(self, column: Column, labels: np.ndarray) -> np.ndarray:
        tally = self.tally(column, labels)
        seen = dict.fromkeys(map(category, column.values[tally.any(axis=1)]))
        self.values: list[Any] = [value for value in seen if value is not None]
        if not column.categorical:
            self.values.sort(key=lambda value: (0, value) if isinstance(value, Real) else (1, str(value)))
        self.positions = {value: position for position, value in enumerate(self.values)}
        encoded = self.encode(column.values)
        self.counts = np.zeros((len(self.values), len(self.sizes)), dtype=int)
        np.add.at(self.counts, encoded[encoded >= 0], tally[encoded >= 0])
        self.totals = self.counts.sum(axis=0)
        return encoded

    def encode(self, values: np.ndarray) -> np.ndarray:
        return np.array([self.positions.get(category(value), -1) for value in values], dtype=np.intp)

    def priors(self, p: Prior, taken_out: int = 0) -> np.ndarray:
        """Each value's p for when it is the value asked about."""
        size = len(self.values)
        if isinstance(p, Mapping):
            return self._named_priors(p)
        if p == "pooled":
            return (self.counts.sum(axis=1) - taken_out) / max(self.totals.sum() - taken_out, 1)
        if p == "uniform" or size == 1:  # a lone value has no others to leave 1 - p to
            return np.ones(size) / size
        return np.full(size, p, dtype=float)

    def _named_priors(self, named: Mapping[Any, float]) -> np.ndarray:
        rest, others = 1 - sum(named.values()), len(self.values) - len(named)
        if rest < -1e-9 or (others == 0 and rest > 1e-9):
            message = _("p for {name!r} sums to {total:g}.", name=self.name, total=1 - rest)
            raise ValueError(message + " " + _("Give priors that sum to 1, or leave values out to share the rest."))
        priors = np.full(len(self.values), max(rest, 0) / max(others, 1))
        for value, prior in named.items():
            priors[self._position("p", value)] = prior
        return priors

    def _position(self, argument: str, value: Any) -> int:
        if category(value) not in self.positions:
            message = _("{argument} names {value!r}, a value never seen in training.", argument=argument, value=value)
            raise ValueError(message + " " + _("Use only these: {columns}.", columns=self.values[:30]))
        return self.positions[category(value)]

    def log_likelihood(
        self, encoded: np.ndarray, settings: Sequence[Setting], own: np.ndarray | None = None
    ) -> np.ndarray:
        logs = np.zeros((len(encoded), len(self.sizes), len(settings)))
        taken = int(own is not None)
        seen = np.append(self.counts.sum(axis=1), 0)[encoded] > taken
        asked, out = encoded[seen], self.taken_out(None if own is None else own[seen])
        m = np.array([setting.m for setting in settings])
        p = np.array([self.priors(setting.p, taken)[asked] for setting in settings]).T
        logs[seen] = log_factors(self.counts[asked] - out, self.totals - out, m, p, self.sizes > out)
        return logs

    def explain(self, value: Any, setting: Setting) -> tuple[list[Factor], list[str]]:
        value = category(value)
        if value is None:
            return [], [_("{name} is blank.", name=self.name)]
        if value not in self.positions:
            return [], [_("{name} = {value} was never seen in training.", name=self.name, value=value)]
        position = self.positions[value]
        fraction = self.counts[position], self.totals, setting.m, self.priors(setting.p)[position]
        estimates = m_estimate(*fraction)
        if not estimates.any():
            return [], [_("{name} = {value} has probability 0 in every class.", name=self.name, value=value)]
        return [Factor(self.name, value, "category", log(estimates), fraction)], []

    def table(self, setting: Setting, asked: Any) -> pd.DataFrame:
        m, p = setting
        if not isinstance(p, str | Mapping) and len(self.values) > 1:
            if asked is None:
                raise ValueError(_("A number for p is the prior of one value. Say which: table(column, asked=value)."))
            self._position("asked", asked)
            p = {asked: p}
        estimates = m_estimate(self.counts, self.totals, m, self.priors(p)[:, None])
        return pd.DataFrame(estimates, index=pd.Index(self.values, name=self.name, tupleize_cols=False))

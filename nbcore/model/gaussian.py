"""A column of measurements, with a bell curve for each class. m and p play no part."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from nbcore.messages import _
from nbcore.model.estimate import Setting
from nbcore.model.feature import Factor, Feature
from nbcore.model.inputs import Column, category

VARIANCE_FLOOR = 1e-9  # as a share of the column's overall variance


class Gaussian(Feature):
    kind = "gaussian"

    def count(self, column: Column, labels: np.ndarray) -> np.ndarray:
        encoded = self.encode(column.values)
        cells = np.append(encoded, np.nan)[column.codes]
        filled = ~np.isnan(cells)
        self.samples = [cells[filled & (labels == label)] for label in range(len(self.sizes))] + [cells[filled]]
        self.moments = np.array([_moments(sample) for sample in self.samples]).T  # each class, then the whole column
        return encoded

    def encode(self, values: np.ndarray) -> np.ndarray:
        cells = values
        if values.dtype.kind not in "iuf":
            cells = np.array([category(value) if isinstance(value, str) else value for value in values], dtype=object)
        numbers = np.asarray(pd.to_numeric(cells, errors="coerce"), dtype=float)
        if (bad := ~np.isfinite(numbers) & pd.notna(cells)).any():
            message = _("The Gaussian column {name!r} holds {value}.", name=self.name, value=cells[bad][0])
            raise ValueError(message + " " + _("Make that a finite number or a blank, or choose another kind."))
        return numbers

    def log_likelihood(
        self, encoded: np.ndarray, settings: Sequence[Setting], own: np.ndarray | None = None
    ) -> np.ndarray:
        mean, variance = _bells(self.moments if own is None else self._without(encoded, own))
        logs = -0.5 * (np.log(2 * np.pi * variance) + (encoded[:, None] - mean) ** 2 / variance)
        logs[np.isnan(logs)] = 0  # a blank, or a constant column
        return np.broadcast_to(logs[..., None], (*logs.shape, len(settings)))

    def _without(self, x: np.ndarray, own: np.ndarray) -> np.ndarray:
        """The moments for each value, with that value taken out of its class and of the whole column."""
        out = np.column_stack([self.taken_out(own), np.ones_like(own)]) * ~np.isnan(x)[:, None]
        n, mean, squares = self.moments
        gap = np.where(out, x[:, None] - mean, 0)
        step = gap / np.maximum(n - out, 1)
        moments = np.array([n - out, mean - step, squares - gap * step * n])
        # Where one value held nearly all the spread, subtracting it leaves rounding noise: add up the rest afresh.
        for value, sample in np.argwhere(moments[2] < 0.01 * squares):
            rest = np.delete(self.samples[sample], np.argmax(self.samples[sample] == x[value]))
            moments[:, value, sample] = _moments(rest)
        return moments

    def explain(self, value: Any, setting: Setting) -> tuple[list[Factor], list[str]]:
        x = self.encode(np.array([value], dtype=object))
        mean, variance = _bells(self.moments)
        if np.isnan(x[0]):
            return [], [_("{name} is blank.", name=self.name)]
        if np.isnan(variance).all():
            return [], [_("{name} never varies in training.", name=self.name)]
        logs = self.log_likelihood(x, [setting])[0, :, 0]
        return [Factor(self.name, category(value), "density", logs, bell=(mean, np.sqrt(variance)))], []

    def table(self, setting: Setting, asked: Any) -> pd.DataFrame:
        mean, variance = _bells(self.moments)
        return pd.DataFrame([mean, np.sqrt(variance)], index=pd.Index(["mean", "sd"], name=self.name))


def _moments(sample: np.ndarray) -> tuple[float, float, float]:
    """Size, mean and sum of squared deviations, which is exactly 0 for a constant sample."""
    if not len(sample):
        return 0, 0, 0
    mean = sample[0] + (sample - sample[0]).mean()
    return len(sample), mean, ((sample - mean) ** 2).sum()


def _bells(moments: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each class's mean and variance. A class with too few values borrows the column's; a constant column has NaN."""
    n, mean, squares = moments
    variance = squares / np.maximum(n - 1, 1)
    overall = np.where(variance[..., -1:] > 0, variance[..., -1:], np.nan)
    variance = np.maximum(np.where(n > 1, variance, overall), VARIANCE_FLOOR * overall)
    return np.where(n > 0, mean, mean[..., -1:])[..., :-1], variance[..., :-1]

"""Fitting: give each column its kind, and have it count the rows by class."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from nbcore.display.messages import _
from nbcore.model.arguments import by_column
from nbcore.model.categories import Categories
from nbcore.model.cells import as_column, as_numbers
from nbcore.model.column import Encoded
from nbcore.model.feature import Counted, Feature, Ignored
from nbcore.model.gaussian import Gaussian, bells, spread
from nbcore.model.guessing import guess_kind, plainly_measurements
from nbcore.model.inputs import as_table
from nbcore.model.labels import as_labels
from nbcore.model.options import Options
from nbcore.model.words import WordCounts, WordPresence

COUNTED: dict[str, type[Counted]] = {
    "category": Categories,
    "words": WordPresence,
    "counts": WordCounts,
    "options": Options,
}
KINDS = [*COUNTED, "gaussian", "ignored"]


class Counts(NamedTuple):
    """All that the model learns."""

    classes: np.ndarray
    sizes: np.ndarray  # the rows in each class
    features: list[Feature]

    @property
    def kinds(self) -> dict[Any, str]:
        return {feature.name: feature.kind for feature in self.features}


class Training(NamedTuple):
    """The counts, and the rows that they came from, which leave-one-out needs."""

    counts: Counts
    labels: np.ndarray  # the number of each row's class
    columns: dict[Hashable, Any]  # a counted one is Encoded, and a Gaussian one is each row's number


def count_rows(X: Any, y: Any, kinds: Any, texts_as: str = "words") -> Training:
    """`kinds` may name the kind of any column. The others are guessed, and their texts get the kind `texts_as`."""
    table = as_table(X)
    if table.empty:
        raise ValueError(_("X has no rows or no columns. Give at least one of each."))
    classes, labels = as_labels(y, X, len(table))
    names = table.columns.tolist()
    given = by_column("kinds", kinds, names, None)
    plainly = plainly_measurements(table) if None in given else set()

    features: dict[Hashable, Feature] = {}
    columns: dict[Hashable, Any] = {}
    measured = []
    for name, kind in zip(names, given, strict=True):
        if kind not in [None, *KINDS]:
            raise ValueError(_("kinds must map columns to one of {kinds}, not {kind!r}.", kinds=KINDS, kind=kind))
        if kind is None and name in plainly:
            kind = "gaussian"
        if kind not in ("gaussian", "ignored"):
            column = as_column(table[name])
            kind = kind or guess_kind(column, texts_as)
        if kind == "gaussian":
            measured.append(name)
        elif kind == "ignored":
            features[name] = Ignored(name)
        else:
            features[name] = feature = COUNTED[kind](name)
            columns[name] = Encoded(column.codes, feature.fit(column, labels, len(classes)))

    if measured:
        x = as_numbers(table, measured)
        means, variances = bells(spread(x, labels, len(classes)))
        for name, numbers, mean, variance in zip(measured, x, means, variances, strict=True):
            features[name], columns[name] = Gaussian(name, mean, variance), numbers
    return Training(Counts(classes, np.bincount(labels), [features[name] for name in names]), labels, columns)

"""From a table to the arrays that `bayes.py` takes, and to what it learns from them."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nbcore import bayes
from nbcore.display.messages import _
from nbcore.model.cells import Column, as_column, as_numbers, look_up, measurements
from nbcore.model.guessing import guess_kind, plainly_measurements
from nbcore.model.inputs import TEXTS, as_labels, as_table, by_column
from nbcore.model.options import option_splitter
from nbcore.model.tokens import words
from nbcore.model.values import Values, categories_in, category
from nbcore.model.vocabulary import Vocabulary

KINDS = ["category", "words", "counts", "options", "gaussian", "spike", "ignored"]
PRESENCE = ("words", "options")
# A "spike" is two columns in one: a category, for whether it has its usual value, and a measurement where it has not.
MEASURED = ("gaussian", "spike")


class Texts(NamedTuple):
    filled: np.ndarray  # the rows that are not blank
    bags: csr_array  # one for each of those


class Counted(NamedTuple):
    """What is learnt of a column that is counted."""

    kind: str
    values: Any  # the names of the table's entries: Values, or for texts a Vocabulary
    table: bayes.Table

    @property
    def V(self) -> int:
        return 2 if self.kind in PRESENCE else len(self.values)


class Learnt(NamedTuple):
    classes: np.ndarray
    sizes: np.ndarray  # the rows in each class
    kinds: dict[Hashable, str]
    counted: dict[Hashable, Counted]
    measured: list[Hashable]  # the columns of `bells`
    bells: bayes.Bells

    def bell(self, name: Hashable) -> bayes.Bells:
        """One column's, by class."""
        return bayes.Bells(*(each[:, self.measured.index(name)] for each in self.bells))


class Rows(NamedTuple):
    """Rows that have been read once, so that a model and its `smoothed` copies can score them again and again."""

    learnt: Learnt
    counted: dict[Hashable, Any]  # each row's value number, or Texts
    x: np.ndarray  # by [measured column, row]


class Training(NamedTuple):
    rows: Rows
    labels: np.ndarray

    @property
    def learnt(self) -> Learnt:
        return self.rows.learnt


def train(X: Any, y: Any, kinds: Any, earlier: Training | None = None) -> Training:
    """`kinds` may name the kind of any column, and the rest are guessed. `earlier` lends its reading of the texts."""
    table = as_table(X)
    if table.empty:
        message = _("X has 0 feature(s) (shape={shape}) while a minimum of 1 is required.", shape=table.shape)
        raise ValueError(message if len(table) else _("X has no rows. Give at least one."))
    classes, labels = as_labels(y, X, len(table))
    kinds, K = by_column("kinds", kinds, table.columns.tolist(), None), len(classes)
    plainly = plainly_measurements(table) if None in kinds.values() else set()

    counted, cells = {}, {}
    for name, kind in kinds.items():
        if kind not in [None, *KINDS]:
            raise ValueError(_("kinds must map columns to one of {kinds}, not {kind!r}.", kinds=KINDS, kind=kind))
        if kind is None and name in plainly:
            kind = kinds[name] = "gaussian"
        if kind in ("gaussian", "ignored"):
            continue
        if earlier and kind in TEXTS:
            values, cells[name] = earlier.learnt.counted[name].values, earlier.rows.counted[name]
        else:
            column = as_column(table[name])
            kind = kinds[name] = kind or guess_kind(column)
            if kind == "gaussian":
                continue
            values = _values_of(kind, column, name)
            cells[name] = _read(kind, values, column, learn=True)
        counted[name] = Counted(kind, values, _count(kind, cells[name], labels, K, len(values)))

    measured = [name for name, kind in kinds.items() if kind in MEASURED]
    x = _measurements(table, measured, cells)
    bells = bayes.fit_bells(x, labels, K) if measured else bayes.Bells(*np.zeros((2, K, 0)))
    return Training(Rows(Learnt(classes, np.bincount(labels), kinds, counted, measured, bells), cells, x), labels)


def read_rows(table: pd.DataFrame, learnt: Learnt) -> Rows:
    """New rows, in the numbering of the training rows."""
    cells = {name: _read(each.kind, each.values, as_column(table[name])) for name, each in learnt.counted.items()}
    return Rows(learnt, cells, _measurements(table, learnt.measured, cells))


def _values_of(kind: str, column: Column, name: Hashable) -> Values | Vocabulary:
    if kind in TEXTS:
        return Vocabulary(split=option_splitter(column.values) if kind == "options" else words)
    if kind == "category":
        return Values(categories_in(column.values, keep_order=column.categorical))
    numbers = pd.Series(look_up(measurements(column.values, name), column.codes, np.nan))
    usual = category(min(numbers.mode(), key=abs, default=0))
    return Values([usual, f"≠ {usual}"])


def _read(kind: str, values: Any, column: Column, learn: bool = False) -> Any:
    if kind in TEXTS:
        filled = np.flatnonzero(column.codes >= 0)
        bags = values.learn(column.values) if learn else values.occurrences(column.values)
        return Texts(filled, bags[column.codes[filled]])
    positions = values.positions(column.values)
    if kind == "spike":
        positions[(positions != 0) & pd.notna([category(value) for value in column.values])] = 1
    return look_up(positions, column.codes, missing=-1)


def _count(kind: str, cells: Any, labels: np.ndarray, K: int, V: int) -> bayes.Table:
    if kind not in TEXTS:
        return bayes.count_categories(cells, labels, K, V)
    count = bayes.count_presence if kind in PRESENCE else bayes.count_words
    return count(cells.bags, labels[cells.filled], K)


def _measurements(table: pd.DataFrame, measured: list[Hashable], cells: dict[Hashable, Any]) -> np.ndarray:
    x = as_numbers(table, measured) if measured else np.zeros((0, len(table)))
    if spikes := [line for line, name in enumerate(measured) if name in cells]:
        x = x.copy()  # it may be the user's own array
        for line in spikes:
            x[line, cells[measured[line]] == 0] = np.nan
    return x

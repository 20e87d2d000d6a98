"""A lecturer's table, checked, and the words in which the pictures speak of it."""

import math
from collections.abc import Hashable, Mapping
from functools import cached_property, lru_cache
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.glossary import colours, translated, with_its_unit
from nbcore.display.messages import _
from nbcore.display.notation import exact
from nbcore.drawing import font
from nbcore.drawing.axes import round_ticks
from nbcore.drawing.figures import PERSON, TOKEN, Outline
from nbcore.drawing.picture import Span
from nbcore.drawing.plots import Slots
from nbcore.drawing.words import LONGEST_NAME
from nbcore.model.classifier import NaiveBayes
from nbcore.model.inputs import require_known
from nbcore.model.values import Values
from nbcore.own_data.numerals import typed_number
from nbcore.own_data.order import in_natural_order
from nbcore.panels.common.columns import MOST_VALUES, Ranges, as_measurement, is_identifier
from nbcore.panels.common.needs import features_and_label

MOST_FEATURES, MOST_CLASSES, MOST_ROWS = 6, 4, 10_000
MOST_FIGURES = 60  # rows. More are drawn as shares

Row = tuple[Any, ...]  # a value or None for each feature, then the class
Rows = tuple[Row, ...]
Ask = Mapping[Hashable, Any]  # a value, or None for "not known", by feature


class Example:
    """What a model of a table can be asked. `notes` is the table's `attrs`."""

    def __init__(self, model: NaiveBayes, label: Any, notes: Mapping[Any, Any]) -> None:
        self.model, self.label, self.notes = model, label, notes
        self.classes, self.colours = model.classes_.tolist(), colours(model.classes_)
        self.values = {name: column.values for name, column in model.learnt_.counted.items()}
        self.features = [name for name, kind in model.kinds_.items() if kind != "ignored"]
        self.numbers: dict[Hashable, np.ndarray] = {}  # each measurement's, in rising order
        self.ranges: dict[Hashable, Ranges] = {}
        self.rows: Rows = ()
        self._refit = lru_cache(maxsize=2)(self._fit)
        _require(
            2 <= len(self.classes) <= MOST_CLASSES,
            _("The label {name!r} has {count} classes.", name=label, count=len(self.classes)),
        )
        for name, values in self.values.items():
            remedy = _("If it holds numbers, write them all in one unit.") if len(values) else ""
            _require(
                1 <= len(values) <= MOST_VALUES, _("{name!r} has {count} values.", name=name, count=len(values)), remedy
            )

    @classmethod
    def of_table(cls, table: pd.DataFrame, label: Any, bells: bool = False) -> Example:
        """A measurement gets `bells`, or else is counted in ranges."""
        features, label = features_and_label(table, label)
        _require(len(table) <= MOST_ROWS, _("It has {count:,} rows.", count=len(table)))
        if identifiers := [name for name in features if is_identifier(name, table[name])]:
            print(_("Left out, since nearly every row has its own: {names}.", names=", ".join(map(str, identifiers))))
            features = [name for name in features if name not in identifiers]
        _require(1 <= len(features) <= MOST_FEATURES, _("It has {count} features.", count=len(features)))
        table = table[table[label].notna()]
        found = {name: as_measurement(table[name]) for name in features}
        numbers = {name: cells.to_numpy(float, na_value=np.nan) for name, cells in found.items() if cells is not None}
        ranges = {} if bells else {name: Ranges(cells) for name, cells in numbers.items()}
        X, kinds = table[features], dict.fromkeys(features, "category")
        for name, cells in numbers.items():
            X[name], kinds[name] = (cells, "gaussian") if bells else (ranges[name].of(cells), "category")

        example = cls(NaiveBayes(m=0, kinds=kinds).fit(X, table[label]), label, table.attrs)
        example.numbers = {name: np.sort(cells[~np.isnan(cells)]) for name, cells in numbers.items()}
        example.ranges = ranges
        columns = [_spelled_alike(X[name], example.values.get(name)) for name in features]
        example.rows = tuple(zip(*columns, _spelled_alike(table[label], Values(example.classes)), strict=True))
        for name, cells in zip(features, columns, strict=True):
            if X[name].dtype != "category" and all(isinstance(value, str) for value in example.values.get(name, [0])):
                as_they_come = [cell for cell in dict.fromkeys(cells) if cell is not None]
                example.values[name] = Values(in_natural_order(as_they_come))
        return example

    @classmethod
    def of_model(cls, model: NaiveBayes, label: Any, notes: Mapping[Any, Any]) -> Example:
        for name, kind in model.kinds_.items():
            _require(kind in ("category", "ignored"), _("{name!r} is no column of categories.", name=name))
        return cls(model, label, notes)

    def fitted(self, rows: Rows) -> NaiveBayes:
        """The unsmoothed model of these rows."""
        return self.model if rows is self.rows else self._refit(rows)

    def _fit(self, rows: Rows) -> NaiveBayes:
        X = pd.DataFrame([row[:-1] for row in rows], columns=self.features, dtype=object)
        return NaiveBayes(m=0, kinds=self.model.kinds_).fit(X, [row[-1] for row in rows])

    @property
    def measured(self) -> list[Hashable]:
        """The features that have bell curves."""
        return self.model.learnt_.measured

    @cached_property
    def rows_by_class(self) -> dict[Any, list[Row]]:
        return {label: [row for row in self.rows if row[-1] == label] for label in self.classes}

    def ticks(self, feature: Hashable) -> list[float]:
        return round_ticks(self.numbers[feature][0], self.numbers[feature][-1])

    def asked(self, ask: Ask | None, keywords: Mapping[str, Any], panel: str) -> dict[Hashable, Any]:
        """The values that the caller names, or else those that come with the table."""
        if not isinstance(ask, Mapping | pd.Series | None):
            raise ValueError(_("ask must map columns to values, as in {example}.", example=self.first_values()))
        if given := {**({} if ask is None else dict(ask)), **keywords}:
            return self.checked(given)
        usual = self.notes.get("questions", {}).get(panel, {})  # the table may have lost rows or columns since
        known = {
            name: value for name, value in usual.items() if name in self.numbers or value in self.values.get(name, ())
        }
        return self.checked(known)

    def checked(self, ask: Ask) -> dict[Hashable, Any]:
        """With each value spelled as the table has it."""
        require_known("ask", list(ask), self.features)
        return {name: None if pd.isna(cell) else self._value(name, cell) for name, cell in ask.items()}

    def _value(self, name: Hashable, cell: Any) -> Any:
        if name in self.numbers and cell not in self.values.get(name, ()):
            number = typed_number(cell, self.numbers[name]) if isinstance(cell, str) else cell
            if not (isinstance(number, Real) and math.isfinite(number)):
                raise ValueError(
                    _("{name!r} is a measurement, so it takes a number, not {value!r}.", name=name, value=cell)
                )
            if name not in self.ranges:
                return float(number)
            cell = self.ranges[name].of(np.array([number], dtype=float))[0]
        return self.values[name].values[self.values[name].require(cell, f"ask[{name!r}]")]

    def first_values(self) -> dict[Hashable, Any]:
        """For a measurement, that is its middle one."""
        middles = {name: float(self.numbers[name][len(self.numbers[name]) // 2]) for name in self.measured}
        return {name: middles[name] if name in middles else self.values[name].values[0] for name in self.features}

    def meeting_a_zero(self, ask: Ask) -> Ask | None:
        """The question if it meets a zero, or else one that does with one value changed, if there is any.

        The best is a zero that leaves some class standing, and overturns the verdict that smoothing would give.
        """
        changed = [{**ask, name: value} for name, values in self.values.items() for value in values]
        found = [(each, why) for each in [ask, *changed] if np.isinf((why := self.model.explain(each)).logs).any()]
        if not found or found[0][0] is ask:
            return ask if found else None
        laplace = self.model.smoothed(alpha=1)
        return max(
            found, key=lambda each: (bool(each[1].winners), each[1].winners != laplace.explain(each[0]).winners)
        )[0]

    def name(self, name: Any) -> str:
        """A class, a column or a value. A blank is a question mark."""
        return "?" if name is None else exact(name) if isinstance(name, float) else translated(name, self.classes)

    def cell(self, feature: Hashable, value: Any) -> str:
        """ "80 kg", or "wind = weak"."""
        return self.with_unit(feature, value) if self.unit(feature) else f"{self.name(feature)} = {self.name(value)}"

    def names(self, feature: Hashable) -> list[str]:
        """Of the feature's values. No feature at all has one nameless value."""
        return [self.name(value) for value in self.values.get(feature, [""])]

    def slots(self, feature: Hashable, size: Span) -> Slots:
        """An axis of the feature's values. Down the side, numbers rise, and words are read from the top."""
        rising = not any(isinstance(value, str) for value in self.values.get(feature, ()))
        return Slots("" if feature is None else self.heading(feature), self.names(feature), size, rising)

    @cached_property
    def longest_name(self) -> float:
        """Of any feature or value, in pixels at the smallest type."""
        values = [self.with_unit(feature, value) for feature, values in self.values.items() for value in values]
        values += ["8.8 × 10⁻⁸⁸⁸"] if self.measured else []  # a density
        return min(font.widest([*values, *map(self.name, self.features), _("prior")]), LONGEST_NAME)

    @property
    def figure(self) -> Outline:
        """How a row is drawn."""
        return PERSON if self.notes.get("figure") == "person" else TOKEN

    @property
    def outline(self) -> Outline | None:
        """The same, or None if the rows are too many to draw."""
        return self.figure if len(self.rows) <= MOST_FIGURES else None

    def unit(self, feature: Hashable) -> str:
        return str(self.notes.get("units", {}).get(feature, ""))

    def with_unit(self, feature: Hashable, value: Any) -> str:
        return f"{self.name(value)} {self.unit(feature)}".strip() if value is not None else self.name(value)

    def heading(self, feature: Hashable) -> str:
        return with_its_unit(feature, self.classes, self.notes)

    def listed(self, cells: Any) -> str:
        return "(" + ", ".join(map(self.name, cells)) + ")"


def _require(holds: bool, otherwise: str, remedy: str = "") -> None:
    if not holds:
        limits = _(
            "This panel shows a table of up to {rows:,} rows, with 2 to {classes} classes and 1 to {features} "
            "features, each a measurement or of up to {values} categories.",
            rows=MOST_ROWS,
            classes=MOST_CLASSES,
            features=MOST_FEATURES,
            values=MOST_VALUES,
        )
        advice = _("Choose fewer columns or rows, or use panels.own_data(table).")
        raise ValueError(" ".join(filter(None, [limits, otherwise, remedy, advice])))


def _spelled_alike(cells: pd.Series, values: Values | None) -> list[Any]:
    """A measurement has no `values`."""
    if values is None:
        return [None if math.isnan(cell) else cell for cell in cells.tolist()]
    spellings = [*values, None]  # a blank's position is -1
    return [None if pd.isna(cell) else spellings[values.position(cell)] for cell in cells]

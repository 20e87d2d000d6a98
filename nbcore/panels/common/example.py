"""A lecturer's small table, checked, and the words in which the pictures speak of it."""

from collections.abc import Hashable, Mapping
from functools import cached_property, lru_cache
from typing import Any

import pandas as pd

from nbcore.display.glossary import colours, translated, with_its_unit
from nbcore.display.messages import _
from nbcore.drawing import font
from nbcore.drawing.figures import PERSON, TOKEN, Outline
from nbcore.drawing.picture import Span
from nbcore.drawing.plots import Slots
from nbcore.drawing.words import LONGEST_NAME
from nbcore.model.cells import as_column
from nbcore.model.classifier import NaiveBayes
from nbcore.model.inputs import require_known
from nbcore.model.values import Values
from nbcore.own_data.guesses import is_identifier, kind_of
from nbcore.own_data.order import in_natural_order
from nbcore.panels.common.needs import features_and_label

MOST_FEATURES, MOST_VALUES, MOST_CLASSES, MOST_ROWS = 6, 8, 4, 60

Row = tuple[Any, ...]  # a value or None for each feature, then the class
Rows = tuple[Row, ...]
Ask = Mapping[Hashable, Any]  # a value, or None for "not known", by feature


class Example:
    """What a model of a small table can be asked. `notes` is the table's `attrs`."""

    def __init__(self, model: NaiveBayes, label: Any, notes: Mapping[Any, Any]) -> None:
        self.model, self.label, self.notes = model, label, notes
        self.classes, self.colours = model.classes_.tolist(), colours(model.classes_)
        self.values = {name: column.values for name, column in model.learnt_.counted.items()}
        self.features = list(self.values)
        self.rows: Rows = ()
        self.fitted = lru_cache(maxsize=2)(self._fit)

    @classmethod
    def of_table(cls, table: pd.DataFrame, label: Any) -> Example:
        features, label = features_and_label(table, label)
        if identifiers := [name for name in features if _is_identifier(name, table[name])]:
            print(_("Left out, since nearly every row has its own: {names}.", names=", ".join(map(str, identifiers))))
            features = [name for name in features if name not in identifiers]
        _require(1 <= len(features) <= MOST_FEATURES, _("It has {count} features.", count=len(features)))
        _require(len(table) <= MOST_ROWS, _("It has {count:,} rows.", count=len(table)))
        model = NaiveBayes(m=0, kinds=dict.fromkeys(features, "category")).fit(table[features], table[label])
        example = cls.of_model(model, label, table.attrs)
        columns = [_spelled_alike(table[name], example.values[name]) for name in features]
        example.rows = tuple(zip(*columns, _spelled_alike(table[label], Values(example.classes)), strict=True))
        for name, cells in zip(features, columns, strict=True):
            if table[name].dtype != "category" and all(isinstance(value, str) for value in example.values[name]):
                as_they_come = [cell for cell in dict.fromkeys(cells) if cell is not None]
                example.values[name] = Values(in_natural_order(as_they_come))
        return example

    @classmethod
    def of_model(cls, model: NaiveBayes, label: Any, notes: Mapping[Any, Any]) -> Example:
        classes = len(model.prior())
        for name, kind in model.kinds_.items():
            _require(kind in ("category", "ignored"), _("{name!r} is no column of categories.", name=name))
        example = cls(model, label, notes)
        _require(2 <= classes <= MOST_CLASSES, _("The label {name!r} has {count} classes.", name=label, count=classes))
        for name, values in example.values.items():
            _require(1 <= len(values) <= MOST_VALUES, _("{name!r} has {count} values.", name=name, count=len(values)))
        return example

    def _fit(self, rows: Rows) -> NaiveBayes:
        """The unsmoothed model of these rows."""
        if rows == self.rows:
            return self.model
        X = pd.DataFrame([row[:-1] for row in rows], columns=self.features, dtype=object)
        return NaiveBayes(m=0, kinds=dict.fromkeys(self.features, "category")).fit(X, [row[-1] for row in rows])

    def asked(self, ask: Ask | None, keywords: Mapping[str, Any], panel: str) -> dict[Hashable, Any]:
        """The values that the caller names, or else those that come with the table."""
        if not isinstance(ask, Mapping | pd.Series | None):
            raise ValueError(_("ask must map columns to values, as in {example}.", example=self.first_values()))
        if given := {**({} if ask is None else dict(ask)), **keywords}:
            return self.checked(given)
        usual = self.notes.get("questions", {}).get(panel, {})  # the table may have lost rows or columns since
        return {name: value for name, value in usual.items() if value in self.values.get(name, ())}

    def checked(self, ask: Ask) -> dict[Hashable, Any]:
        """With each value spelled as the table has it."""
        require_known("ask", list(ask), self.features)
        checked = {}
        for name, cell in ask.items():
            values = self.values[name]
            checked[name] = None if pd.isna(cell) else values.values[values.require(cell, f"ask[{name!r}]")]
        return checked

    def first_values(self) -> dict[Hashable, Any]:
        return {name: values.values[0] for name, values in self.values.items()}

    def name(self, name: Any) -> str:
        """A class, a column or a value. A blank is a question mark."""
        return "?" if name is None else translated(name, self.classes)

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
        return min(font.widest([*values, *map(self.name, self.features), _("prior")]), LONGEST_NAME)

    @property
    def outline(self) -> Outline:
        """How a row is drawn."""
        return PERSON if self.notes.get("figure") == "person" else TOKEN

    def unit(self, feature: Hashable) -> str:
        return str(self.notes.get("units", {}).get(feature, ""))

    def with_unit(self, feature: Hashable, value: Any) -> str:
        return f"{self.name(value)} {self.unit(feature)}".strip() if value is not None else self.name(value)

    def heading(self, feature: Hashable) -> str:
        return with_its_unit(feature, self.classes, self.notes)

    def listed(self, cells: Any) -> str:
        return "(" + ", ".join(map(self.name, cells)) + ")"


def _is_identifier(name: Hashable, cells: pd.Series) -> bool:
    """In a tiny table, categories that happen to differ in every row stay."""
    column = as_column(cells)
    kind = kind_of(column) if len(column.values) > MOST_VALUES else ""
    return not column.categorical and is_identifier(str(name), column, kind)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        limits = _(
            "This panel shows a table of up to {rows} rows, with 2 to {classes} classes and 1 to {features} features, "
            "each of up to {values} categories.",
            rows=MOST_ROWS,
            classes=MOST_CLASSES,
            features=MOST_FEATURES,
            values=MOST_VALUES,
        )
        raise ValueError(f"{limits} {otherwise} " + _("Choose fewer columns or rows, or use panels.own_data(table)."))


def _spelled_alike(cells: pd.Series, values: Values) -> list[Any]:
    spellings = [*values, None]  # a blank's position is -1
    return [None if pd.isna(cell) else spellings[values.position(cell)] for cell in cells]

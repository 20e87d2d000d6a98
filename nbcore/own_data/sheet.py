"""Someone's table, looked over once: where it came from, and what each column seems to be."""

import pandas as pd

from nbcore.display.messages import _
from nbcore.model.cells import as_column
from nbcore.model.inputs import as_table
from nbcore.own_data import guesses


class Sheet:
    """`source` is the Python that makes `table` again."""

    def __init__(self, table: pd.DataFrame, name: str, source: str) -> None:
        self.name, self.source = name, source
        self.table = as_table(table.rename(columns=str)).reset_index(drop=True)
        for column, cells in self.table.select_dtypes(float).items():
            if cells.round().equals(cells) and not cells.abs().max() > 2**53:
                self.table[column] = cells.astype("Int64")  # a blank has made floats of whole numbers
        self.own_names = dict(zip(self.table, table, strict=True))  # a DataFrame's need not be texts
        self.columns = {name: as_column(cells) for name, cells in self.table.items()}
        self.unticked = {name: no for name, each in self.columns.items() if (no := guesses.unticked(each)) is not None}
        for name, no in self.unticked.items():
            self.table[name] = self.table[name].fillna(no)
            self.columns[name] = as_column(self.table[name])
        self.guessed = {name: guesses.kind_of(column) for name, column in self.columns.items()}
        self.identifiers = [
            name for name, column in self.columns.items() if guesses.is_identifier(name, column, self.guessed[name])
        ]
        unlikely = dict.fromkeys([*self.identifiers, *self.unticked], "ignored")
        self.label = guesses.label_of(self.columns, self.guessed | unlikely)

        # As Categoricals, the categories need not be looked up again whenever the label or a kind changes.
        quick = {}
        for name, column in self.columns.items():
            if self.guessed[name] == "category" and column.values.dtype == object and not column.categorical:
                quick[name] = pd.Categorical.from_codes(column.codes, pd.Index(column.values, dtype=object))
        self.quick = pd.DataFrame({name: quick.get(name, cells) for name, cells in self.table.items()}, copy=False)

    def is_like(self, other: Sheet) -> bool:
        """Whether the two have mostly the same columns, as a file has after an edit."""
        return 2 * len(self.columns.keys() & other.columns.keys()) > min(len(self.columns), len(other.columns))

    def heading(self) -> str:
        rows, columns = self.table.shape
        heading = _("{name}: {rows:,} rows, {columns} columns", name=self.name, rows=rows, columns=columns)
        return f"{heading} ({encoding})" if (encoding := self.table.attrs.get("encoding")) else heading

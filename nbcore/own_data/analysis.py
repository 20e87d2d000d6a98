"""Someone's own table, made ready for notebook 8: a label, a kind for each column, and the model of them."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.classifier import NaiveBayes
from nbcore.model.counts import count_rows
from nbcore.model.guessing import guess_kind
from nbcore.model.inputs import as_column
from nbcore.model.leave_one_out import HeldOut

MAX_CLASSES = 100
_LABEL_NAME = re.compile(r"label|class|target|outcome|y|레이블|라벨|클래스|분류|정답", re.IGNORECASE)
_ID_NAME = re.compile(
    r"(^|[\W_])(id([\W_]|$)|(no|number|name)\W*$)|(?-i:[a-z]I[Dd]$)|번호|학번|이름|성명", re.IGNORECASE
)
_TIMESTAMP = r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\D.{0,6}\d:\d\d.{0,16}$"


class Analysis:
    """`kinds` gives each column's kind, or None to leave it out. What is not given is guessed."""

    def __init__(
        self, table: pd.DataFrame, name: str, label: str | None = None, kinds: Mapping[str, str | None] | None = None
    ) -> None:
        self.table, self.name = table, name
        self.guessed = {column: guess_kind(as_column(cells)) for column, cells in table.items()}
        self.identifiers = [column for column, kind in self.guessed.items() if _is_identifier(table[column], kind)]
        self.label = self._guess_label() if label is None else label
        if set(table) <= {self.label, *self.identifiers}:
            self.identifiers = []  # there would be nothing left to learn from
        self.kinds = {column: None if column in self.identifiers else kind for column, kind in self.guessed.items()}
        self.kinds |= kinds or {}
        used = {column: kind for column, kind in self.kinds.items() if kind and column != self.label}
        labelled = table[table[self.label].notna()]
        self.X, self.y = labelled[list(used)], labelled[self.label]
        if not 2 <= (classes := self.y.nunique()) <= MAX_CLASSES:
            message = _(
                "A label needs 2 to {most} classes, and {name!r} has {count:,}.",
                most=MAX_CLASSES,
                name=self.label,
                count=classes,
            )
            raise ValueError(message + " " + _("Choose another column."))
        if not used:
            raise ValueError(_("No feature is left beside the label {name!r}. Keep at least one.", name=self.label))
        self.model = NaiveBayes(kinds=used).fit(self.X, self.y)
        self.held_out = HeldOut(count_rows(self.X, self.y, used))

    def _guess_label(self) -> str:
        """A column that is named like a label, or else the last well-filled column of repeating categories."""
        distinct, filled = self.table.nunique(), self.table.count()
        possible = [column for column, values in distinct.items() if 2 <= values <= MAX_CLASSES]
        if not possible:
            raise ValueError(_("No column can be the label, which needs 2 to {most} classes.", most=MAX_CLASSES))
        return max(
            reversed(possible),
            key=lambda name: (
                bool(_LABEL_NAME.fullmatch(name)),
                name not in self.identifiers,
                self.guessed[name] == "category",
                2 * distinct[name] <= filled[name],
                2 * filled[name] > len(self.table),
            ),
        )

    def zeros(self) -> tuple[int, int]:
        """How many cells of the count tables are 0, and how many there are."""
        raw = self.model.smoothed(m=0)
        tables = [raw.table(column).to_numpy() for column, kind in raw.kinds_.items() if kind != "gaussian"]
        return sum(np.sum(table == 0) for table in tables), sum(table.size for table in tables)

    def notes(self) -> list[str]:
        """What the owner of the table should know about how it was read."""
        rows, columns = self.table.shape
        encoding = self.table.attrs.get("encoding") or "xlsx"
        notes = [
            _(
                "{name}: {rows:,} rows, {columns} columns ({encoding}).",
                name=self.name,
                rows=rows,
                columns=columns,
                encoding=encoding,
            )
        ]
        if left_out := [column for column in self.identifiers if not self.kinds[column] and column != self.label]:
            notes.append(_("Left out as identifiers: {columns}.", columns=", ".join(left_out)))
        if unlabelled := rows - len(self.y):
            notes.append(_("Rows left out for having no label: {count:,}.", count=unlabelled))
        read = [note for note in self.table.attrs.get("notes", ()) if not any(repr(name) in note for name in left_out)]
        return [note for note in (*notes, self.held_out.caveat(), *read) if note]


def _is_identifier(cells: pd.Series, kind: str) -> bool:
    """A timestamp, or a column in which nearly every row differs and that is no measurement and no free text."""
    filled = cells.dropna()
    if len(filled) < 5 or pd.api.types.is_float_dtype(filled):
        return False
    if filled[:100].astype(str).str.match(_TIMESTAMP).all():
        return True
    if filled.nunique() < 0.9 * len(filled):
        return False
    if _ID_NAME.search(str(cells.name)):
        return True
    if pd.api.types.is_integer_dtype(filled):  # rows numbered in order
        return filled.is_monotonic_increasing and filled.max() - filled.min() < 1.1 * len(filled)
    return kind != "words"

"""Adding rows to a small table and removing them, and saying so under the picture."""

from collections import Counter
from typing import Any

import ipywidgets as widgets
import traitlets

from nbcore.display.colours import GREY
from nbcore.display.messages import _, language, speaking
from nbcore.drawing.picture import Picture
from nbcore.panels.example import MOST_ROWS, Example, Row, Rows
from nbcore.panels.example_controls import Menu, Question


class RowEditor(widgets.HBox):
    """Two menus that act when something is picked. `value` is the rows as they now stand."""

    value = traitlets.Any()

    def __init__(self, example: Example, question: Question) -> None:
        self.example, self.question = example, question
        self.description, self.language = _("the rows"), language()
        self.add = Menu("", [_("Add this row as…"), *map(example.name, example.classes)], [None, *example.classes])
        self.remove = Menu("", [""], [None])
        super().__init__([self.add, self.remove])
        self.add_class("nbcore-group").add_class("nbcore-rows")
        self.value = example.rows
        self.add.observe(self._add, "value")
        self.remove.observe(self._remove, "value")

    @traitlets.observe("value")
    def _offer(self, _change: object) -> None:
        """Any row may go, except the last of its class."""
        sizes = Counter(row[-1] for row in self.value)
        counts = Counter(row for row in self.value if sizes[row[-1]] > 1)
        with speaking(self.language):
            names = [_("Remove a row…")]
            for row, count in counts.items():
                names.append(", ".join(map(self.example.name, row)) + (f" (×{count})" if count > 1 else ""))
        self.remove.choices = [None, *counts]
        self.remove.options = list(zip(names, range(len(names)), strict=True))
        self.add.disabled = len(self.value) >= MOST_ROWS

    def _add(self, change: Any) -> None:
        if change.new:
            row = (*self.question.value.values(), self.add.choice)
            self.add.value = 0
            self.value = (*self.value, row)

    def _remove(self, change: Any) -> None:
        if change.new:
            rows, row = list(reversed(self.value)), self.remove.choice
            rows.remove(row)  # the newest such row
            self.remove.value = 0
            self.value = tuple(reversed(rows))


def added_and_removed(example: Example, rows: Rows) -> tuple[Counter[Row], Counter[Row]]:
    return Counter(rows) - Counter(example.rows), Counter(example.rows) - Counter(rows)


def footnote(picture: Picture, example: Example, rows: Rows) -> None:
    """A line under the picture, if the rows are not those of the table."""
    notes = []
    for sign, changed in zip("+−", added_and_removed(example, rows), strict=True):
        notes += [f"{sign}{count} {example.listed(row)}" for row, count in changed.items()]
    if notes:
        text = _("Rows changed: {changes}", changes="   ".join(notes))
        y = picture.sentence(10, picture.height + 11, text, 18, GREY, "start", picture.width - 20)
        picture.height = round(y + 15)
        picture.summary += f". {text}"

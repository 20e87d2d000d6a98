"""A form with the table's own questions, for classifying someone new."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from nbcore.display.messages import _
from nbcore.display.texts import as_html
from nbcore.own_data import tables
from nbcore.own_data.analysis import Analysis
from nbcore.panels.panel.inputs import close, parts

MOST_QUESTIONS = 40


class Form(widgets.VBox):
    children: Any

    def __init__(self, changed: Callable[[object], None]) -> None:
        super().__init__()
        self.changed = changed
        self.fields: dict[str, Any] = {}
        self.add_class("nbcore-form")

    def ask(self, analysis: Analysis, keep_answers: bool) -> None:
        """Show a field for each column in use: for those that say most, if there are many."""
        before, old_lines = self.answers() if keep_answers else {}, self.children
        telling = sorted(analysis.used, key=analysis.importance.__getitem__, reverse=True)[:MOST_QUESTIONS]
        self.fields = {name: _field(analysis, name, before.get(name)) for name in analysis.used if name in telling}
        lines = [widgets.HBox([widgets.HTML(as_html(name)), field]) for name, field in self.fields.items()]
        if len(telling) < len(analysis.used):
            lines.append(
                widgets.HTML(as_html(_("Only the {count} most telling columns are asked.", count=len(telling))))
            )
        self.children = lines
        for line in old_lines:
            close(line)
        for field in self.fields.values():
            for control in parts(field):
                control.observe(self.changed, "value")

    def answers(self) -> dict[str, Any]:
        """Those that are filled in."""
        found = {}
        for name, field in self.fields.items():
            if isinstance(field, widgets.Box):
                found[name] = [box.description for box in field.children if box.value]
            else:
                found[name] = field.value
        return {name: answer for name, answer in found.items() if answer not in ("", [])}


def _field(analysis: Analysis, name: str, answer: Any) -> Any:
    kind = analysis.kinds[name]
    if kind == "options":
        ticked = answer if isinstance(answer, list) else []
        options = tables.answers(analysis, name)[: tables.MOST_LINES]
        return widgets.HBox(
            [widgets.Checkbox(option in ticked, description=option, indent=False) for option in options]
        )
    if kind == "category" and len(values := tables.answers(analysis, name)) <= tables.MOST_LINES:
        choices = [("–", ""), *((str(value), value) for value in values)]
        return widgets.Dropdown(options=choices, value=answer if answer in values else "")
    return widgets.Text(answer if isinstance(answer, str) else "")

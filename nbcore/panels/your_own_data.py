"""Notebook 8: the controls for someone's own data. `own_data.results` draws it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from nbcore.bundled import DATA
from nbcore.display.messages import _
from nbcore.display.notation import ZERO, as_html, shorten
from nbcore.drawing.picture import Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.own_data.analysis import Analysis
from nbcore.own_data.results import Results
from nbcore.panels.common import decades
from nbcore.panels.panel import Panel
from nbcore.panels.slider import Slider
from nbcore.panels.upload import Upload
from nbcore.reading import Source, load

_kept: dict[str, Any] = {}  # the data and the choices outlive the panel, so that re-running its cell loses nothing


def own_data() -> "OwnData":
    """Upload a table or give its path, and get its tables, zeros, explanations and leave-one-out score."""
    return OwnData(_kept)


class OwnData(Panel):
    def __init__(self, kept: dict[str, Any]) -> None:
        self.kept = kept
        if "results" not in kept:
            kept |= {"results": Results(Analysis(load(DATA / "people.csv"), "people.csv")), "values": {}}
        self.kind_names = {
            "category": _("category"),
            "words": _("words"),
            "gaussian": _("Gaussian"),
            None: _("left out"),
        }
        self.upload = Upload(self.open, self.say)
        self.path = widgets.Text(description=_("or a path"), placeholder=_("then press Enter"), continuous_update=False)
        self.encoding = widgets.Dropdown(
            options=[(_("guess"), None), *((name, name) for name in ("utf-8", "cp949", "cp1252", "utf-16"))],
            description=_("encoding"),
        )
        self.label = widgets.Dropdown(description=_("label"))
        self.column = widgets.Select(rows=6).add_class("nbcore-columns")
        self.kind = widgets.Dropdown(
            options=[(name, kind) for kind, name in self.kind_names.items()], description=_("selected column")
        )
        self.only, self.every = (widgets.Button(description=text) for text in (_("Use only it"), _("Use all")))
        self.status, self.table = widgets.HTML().add_class("nbcore-notes"), widgets.HTML().add_class("nbcore-table")
        controls = {
            "m": Slider("m", 1, [0, *decades(0.01, 1000)]),
            "p": Slider("p", "pooled", ["pooled", "uniform", *decades(0.0001, 0.8)]),
            "row": Slider(_("row"), 1, range(1, len(self.analysis.y) + 1)),
        }
        for name, value in kept["values"].items():
            controls[name].value = value
        self._show_choices(kept.get("column"))
        rows = [
            [self.upload, self.path, self.encoding],
            [self.label, self.kind, self.only, self.every],
            [self.column, self.table],
        ]
        top, *others = map(widgets.HBox, rows)
        super().__init__(self._draw, controls, above=[top, self.status, *others])

        self.path.observe(lambda _change: self._open_path(), "value")
        self.path.on_msg(lambda *_message: self._open_path())  # Enter on the same path reads a mended file again
        self.encoding.observe(lambda _change: self.open(*kept["source"]) if "source" in kept else None, "value")
        self.label.observe(lambda change: self._choose(change.new), "value")
        self.kind.observe(lambda change: self._choose(self.analysis.label, {self.column.value: change.new}), "value")
        self.column.observe(self._select, "value")
        self.only.on_click(lambda _button: self._use([self.column.value]))
        self.every.on_click(
            lambda _button: self._use([c for c in self.analysis.kinds if c not in self.analysis.identifiers])
        )

    @property
    def analysis(self) -> Analysis:
        return self.kept["results"].analysis

    @property
    def model(self) -> NaiveBayes:
        """The classifier as the panel now stands."""
        return self.analysis.model.smoothed(self.values["m"], self.values["p"])

    def open(self, source: Source, name: str) -> None:
        self.kept["source"] = source, name
        self._attempt(lambda: Analysis(load(source, self.encoding.value), name), name + ": ")

    def _open_path(self) -> None:
        if path := self.path.value.strip().strip("\"'"):  # Windows copies a path with quotes round it
            self.open(path, Path(path).name)

    def say(self, problem: str = "") -> None:
        lines = [f'<b style="color:{ZERO}">{as_html(problem)}</b>'] if problem else []
        self.status.value = "<br>".join([*lines, " ".join(map(as_html, self.analysis.notes()))])

    def _choose(self, label: str, kinds: dict[str, str | None] | None = None) -> None:
        if not self._paused:
            self._attempt(
                lambda: Analysis(self.analysis.table, self.analysis.name, label, self.analysis.kinds | (kinds or {}))
            )

    def _use(self, columns: list[str]) -> None:
        kinds, guessed = self.analysis.kinds, self.analysis.guessed
        self._choose(
            self.analysis.label, {name: kinds[name] or guessed[name] if name in columns else None for name in kinds}
        )

    def _select(self, _change: object) -> None:
        if not self._paused:
            with self.paused():
                self.kind.value = self.analysis.kinds[self.column.value]

    def _attempt(self, make: Callable[[], Analysis], subject: str = "") -> None:
        """Switch to a new analysis, or say what is wrong with it and stay with the one before."""
        problem = ""
        with self.paused():
            try:
                self.kept["results"] = Results(make())
            except Exception as error:
                problem = subject + str(error)
            rows = len(self.analysis.y)
            self.controls["row"].set_stops(range(1, rows + 1), min(self.values["row"], rows))
            self._show_choices(self.column.value, problem)

    def _show_choices(self, column: str | None, problem: str = "") -> None:
        analysis = self.analysis
        features = {name: kind for name, kind in analysis.kinds.items() if name != analysis.label}
        self.label.options = [(shorten(name, 40), name) for name in analysis.kinds]
        self.label.value = analysis.label
        self.column.options = [
            (f"{shorten(name, 20)} · {self.kind_names[kind]}", name) for name, kind in features.items()
        ]
        self.column.value = column if column in features else analysis.X.columns[0]
        self.kind.value = features[self.column.value]
        self.say(problem)

    def _draw(self, **values: Any) -> Picture:
        self.kept |= {"values": values, "column": self.column.value}
        picture, self.table.value = self.kept["results"].draw(self.column.value, **values)
        return picture

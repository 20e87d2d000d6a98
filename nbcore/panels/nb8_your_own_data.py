"""Notebook 8: the controls for someone's own data. `nbcore.own_data` works out and writes what they show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from nbcore import datasets
from nbcore.display.messages import _
from nbcore.display.texts import as_html
from nbcore.drawing.picture import Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.model.inputs import require_known
from nbcore.own_data import tables
from nbcore.own_data.analysis import Analysis
from nbcore.own_data.results import score_picture
from nbcore.own_data.script import script
from nbcore.own_data.search import find_best
from nbcore.own_data.sheet import Sheet
from nbcore.panels.common.form import Form
from nbcore.panels.common.sliders import decades, in_order
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Slider
from nbcore.panels.panel.inputs import Button, parts
from nbcore.panels.panel.upload import Upload
from nbcore.reading import load

ENCODINGS = ["utf-8", "cp949", "cp1252", "utf-16", "shift_jis", "gbk", "big5", "cp1250", "cp1251"]
_kept: dict[str, Any] = {}  # the data and the choices outlive the panel, so that re-running its cell loses nothing


def own_data(table: pd.DataFrame | str | Path | None = None, label: Any = None) -> OwnData:
    """Explore naive Bayes on a DataFrame, on the file at a path, or on a file to be uploaded."""
    if table is None:
        sheet = _kept["analysis"].sheet if _kept else Sheet(datasets.people(), "people.csv", "datasets.people()")
    elif isinstance(table, pd.DataFrame):
        sheet = Sheet(table, "DataFrame", "...  # your DataFrame")
    else:
        sheet = _read(table, Path(table).name, "")
    if label is not None:
        require_known("label", [str(label)], list(sheet.columns))
    kept = _kept if table is None else {}
    if not kept or label is not None:
        kept["analysis"] = Analysis(sheet, sheet.label if label is None else str(label), {}, {})
    return OwnData(kept)


def _read(source: bytes | str | Path, name: str, encoding: str) -> Sheet:
    path = name if isinstance(source, bytes) else str(source)
    call = f"read_table({path!r}, encoding={encoding!r})" if encoding else f"read_table({path!r})"
    return Sheet(load(source, encoding or None), name, call)


class OwnData(Panel):
    needs_python = True  # to read a file

    def __init__(self, kept: dict[str, Any]) -> None:
        self.kept, self.analysis = kept, kept["analysis"]
        self.file = kept.get("file")  # the last one tried, which a change of encoding reads again
        self.upload = Upload(self.open, self.say)
        self.path = widgets.Text(description=_("or a path"), placeholder=_("then press Enter"), continuous_update=False)
        encodings = [(_("guess"), ""), *zip(ENCODINGS, ENCODINGS, strict=True)]
        self.encoding = widgets.Dropdown(options=encodings, value=kept.get("encoding", ""), description=_("encoding"))
        self.label = widgets.Dropdown(description=_("label"))
        self.column = widgets.Dropdown(description=_("column"))
        kinds = [(name, kind) for kind, name in tables.kind_names().items()]
        self.kind = widgets.Dropdown(options=kinds, description=_("kind"))
        self.only = Button(_("Use only it"), lambda: self._use([self.column.value]))
        self.every = Button(_("Use all"), lambda: self._use(list(self.analysis.kinds)))
        self.best = Button(_("Find the best"), self._tune)
        self.form = Form(self.refresh)
        names = "status question found confusion importance table row new predictions"
        self.texts = {name: widgets.HTML().add_class(f"nbcore-{name}-text") for name in names.split()}

        values = {"m": 1, "p": "pooled", "row": 1} | kept.get("values", {})
        controls = {
            "m": _m_slider(values["m"]),
            "p": Slider("p", values["p"], ["pooled", "uniform", *decades(0.0001, 0.8)]),
            "row": self._row_slider(values["row"]),
        }
        self._show_choices(kept.get("column"), keep_answers=False)
        self.say()
        super().__init__(self._draw, controls)
        self.widget.add_class("nbcore-page")

        self.path.observe(lambda _change: self._open_path(), "value")
        self.path.on_msg(lambda *_message: self._open_path())  # Enter on the same path reads a mended file again
        self.encoding.observe(lambda _change: None if self._paused else self._read_file(), "value")
        self.label.observe(lambda change: self._choose(change.new, self.analysis.chosen, {}), "value")
        self.kind.observe(lambda change: self._choose_kinds({self.column.value: change.new}), "value")
        self.column.observe(self._select, "value")

    def _row_slider(self, row: int) -> Slider:
        rows = len(self.analysis.sheet.table)
        return Slider(_("row"), min(row, rows), range(1, rows + 1))

    def arrange(self) -> list[Any]:
        def heading(text: str) -> Any:
            return widgets.HTML(f"<h3>{as_html(text)}</h3>")

        texts, inputs = self.texts, self.inputs
        return [
            widgets.HBox([self.upload, self.path, self.encoding]),
            texts["status"],
            widgets.HBox([self.label]),
            texts["question"],
            heading(_("How often is it right?")),
            widgets.HBox([inputs["m"], inputs["p"], self.best]),
            self.view,
            texts["found"],
            texts["confusion"],
            heading(_("Which columns matter?")),
            texts["importance"],
            heading(_("One column's table")),
            widgets.HBox([self.column]),
            widgets.HBox([self.kind, self.only, self.every]),
            texts["table"],
            heading(_("One row, worked out")),
            widgets.HBox([inputs["row"]]),
            texts["row"],
            heading(_("Someone new")),
            self.form,
            texts["new"],
            heading(_("Rows with no label")),
            texts["predictions"],
        ]

    @property
    def model(self) -> NaiveBayes:
        """The classifier as the panel now stands."""
        return self.analysis.smoothed(self.values["m"], self.values["p"])

    @property
    def predictions(self) -> pd.DataFrame:
        """Its verdicts on the rows that have no label."""
        return self.analysis.predictions(self.values["m"], self.values["p"])

    @property
    def script(self) -> str:
        """Python that makes that classifier without the panel."""
        return script(self.analysis, self.values["m"], self.values["p"])

    def open(self, source: bytes | str, name: str) -> None:
        with self.paused():
            if isinstance(source, bytes):
                self.path.value = ""  # Enter arrives before the new path does, and would read the old one
            self.file, self.encoding.value = (source, name), ""
            self._read_file()

    def _open_path(self) -> None:
        if path := self.path.value.strip().strip("\"'"):  # Windows copies a path with quotes round it
            self.open(path, Path(path).name)

    def _read_file(self) -> None:
        if self.file:
            source, name = self.file
            with self._attempt(_("Reading {name}…", name=name), subject=name + ": "):
                sheet, before = _read(source, name, self.encoding.value), self.analysis
                if sheet.is_like(before.sheet) and before.label in sheet.columns:
                    with suppress(ValueError):  # the edit may have spoilt the choices
                        self.analysis = Analysis(sheet, before.label, before.chosen, before.tuned)
                if self.analysis is before:
                    self.analysis = Analysis(sheet, sheet.label, {}, {})
                self.kept |= {"file": self.file, "encoding": self.encoding.value}

    def _choose(self, label: str, chosen: dict[str, str], tuned: dict[str, str]) -> None:
        if not self._paused:
            with self._attempt():
                self.analysis = Analysis(self.analysis.sheet, label, chosen, tuned)

    def _choose_kinds(self, kinds: dict[str, str]) -> None:
        self._choose(self.analysis.label, self.analysis.chosen | kinds, self.analysis.tuned)

    def _use(self, names: list[str]) -> None:
        """Use these columns and no others. An identifier is used only on its own."""
        analysis = self.analysis
        chosen = {name: kind for name, kind in analysis.chosen.items() if kind != "ignored"}
        chosen = {name: kind for name, kind in chosen.items() if name not in analysis.identifiers or [name] == names}
        chosen |= {name: "ignored" for name in analysis.kinds if name not in names}
        if len(names) == 1 and names[0] in analysis.identifiers:
            chosen.setdefault(names[0], analysis.sheet.guessed[names[0]])
        self._choose(analysis.label, chosen, {name: kind for name, kind in analysis.tuned.items() if kind != "ignored"})

    def _select(self, _change: object) -> None:
        if not self._paused:
            with self.paused():
                self.kind.value = self.analysis.kinds[self.column.value]

    def _tune(self) -> None:
        with self._attempt(_("Searching…")):
            found, before = find_best(self.analysis), self.analysis
            self.analysis = Analysis(before.sheet, before.label, before.chosen, found.kinds)
            self.controls["m"] = _m_slider(found.m)
            self.set(m=found.m, p=found.p)
            self.texts["found"].value = "".join(map(tables.paragraph, found.sentences))

    @contextmanager
    def _attempt(self, doing: str = "", subject: str = "") -> Iterator[None]:
        """Switch to a new analysis, or say what is wrong with it and stay with the one before."""
        with self.paused():
            problem, before = "", self.analysis
            self.say(doing)
            self.texts["found"].value = ""
            try:
                yield
            except Exception as error:
                problem = subject + str(error)
            self.controls["row"] = self._row_slider(self.values["row"])
            self.set(row=self.controls["row"].start)
            self._show_choices(self.column.value, self.analysis.sheet.is_like(before.sheet))
            self.watchdog.watch([part for box in self.widget.children[1:-1] for part in parts(box)])
            self.say(problem)

    def say(self, problem: str = "") -> None:
        """The file's name always comes first."""
        showing = _("Showing {file}", file=self.analysis.sheet.heading())
        html = f"<p><b>{as_html(showing)}</b></p>"
        html += tables.paragraph(problem, "nbcore-problem") if problem else ""
        self.texts["status"].value = html + "".join(map(tables.paragraph, self.analysis.notes()))

    def _show_choices(self, column: str | None, keep_answers: bool) -> None:
        analysis = self.analysis
        self.label.options = list(analysis.sheet.columns)
        self.label.value = analysis.label
        self.column.options = list(analysis.kinds)
        self.column.value = column if column in analysis.kinds else analysis.used[0]
        self.kind.value = analysis.kinds[self.column.value]
        self.texts["question"].value = tables.paragraph(_("Predicting: {label}", label=analysis.label))
        self.texts["importance"].value = tables.importance(analysis)
        self.form.ask(analysis, keep_answers)

    def _draw(self, m: float, p: Any, row: int) -> Picture:
        analysis, column = self.analysis, self.column.value
        self.kept |= {"analysis": analysis, "values": {"m": m, "p": p, "row": row}, "column": column}
        sections: dict[str, Callable[[], str]] = {
            "confusion": lambda: tables.confusion(analysis, m, p),
            "table": lambda: tables.column(analysis, column, m, p),
            "row": lambda: tables.worked_row(analysis, row, m, p),
            "new": lambda: tables.someone_new(analysis, self.form.answers(), m, p),
            "predictions": lambda: tables.predictions(analysis, m, p),
        }
        for name, write in sections.items():
            try:
                self.texts[name].value = write()
            except Exception as error:  # such as a word typed for a measurement. The old table must not stay up
                self.texts[name].value = tables.paragraph(str(error), "nbcore-problem")
        return score_picture(analysis, m, p, self.sliders["m"].stops[-1])


def _m_slider(m: float) -> Slider:
    return Slider("m", m, in_order([0, *decades(0.01, max(m, 1000)), m]))

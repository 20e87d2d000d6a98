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
from nbcore.model.training import MEASURED
from nbcore.own_data import tables
from nbcore.own_data.analysis import Analysis
from nbcore.own_data.results import score_picture
from nbcore.own_data.script import reading, script
from nbcore.own_data.search import Search
from nbcore.own_data.sheet import Sheet
from nbcore.panels.common.form import Form
from nbcore.panels.common.sliders import decades, in_order
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Slider
from nbcore.panels.panel.inputs import Button, parts
from nbcore.panels.panel.upload import Upload
from nbcore.reading import load

ENCODINGS = ["utf-8", "cp949", "cp1252", "utf-16", "shift_jis", "gbk", "big5", "cp1250", "cp1251"]
_PEOPLE = "table = datasets.people()"
_kept: dict[str, Any] = {}  # the data and the choices outlive the panel, so that re-running its cell loses nothing


def own_data(table: pd.DataFrame | str | Path | None = None, label: Any = None) -> OwnData:
    """Explore naive Bayes on a DataFrame, on the file at a path, or on a file to be uploaded."""
    if table is None:
        sheet = _kept["analysis"].sheet if _kept else Sheet(datasets.people(), "people.csv", _PEOPLE)
    elif isinstance(table, pd.DataFrame):
        sheet = Sheet(table, "DataFrame", "table = ...  # " + _("your DataFrame"))
    else:
        sheet = _read(table, Path(table).name, "")
    if label is not None:
        require_known("label", [str(label)], list(sheet.columns))
    kept = _kept if table is None else {}
    if not kept or label is not None:
        kept["analysis"] = Analysis(sheet, sheet.label if label is None else str(label), {})
    return OwnData(kept)


def _read(source: bytes | str | Path, name: str, encoding: str) -> Sheet:
    return Sheet(load(source, encoding or None), name, reading(source, name, encoding))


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
        self.best = Button(_("Find the best"), self.find_best)
        self.form = Form(self.refresh)
        names = "status question refusal progress found confusion importance table row new predictions"
        self.texts = {name: widgets.HTML().add_class(f"nbcore-{name}-text") for name in names.split()}

        values = {"m": 1, "p": "pooled", "row": 1} | kept.get("values", {})
        controls = {
            "m": _m_slider(values["m"]),
            "p": Slider("p", values["p"], ["pooled", "uniform", *decades(0.0001, 0.8)]),
            "row": self._row_slider(values["row"]),
        }
        self._show_choices(kept.get("column"), keep_answers=False)
        super().__init__(self._draw, controls)
        self.widget.add_class("nbcore-page")

        self.path.observe(lambda _change: self._open_path(), "value")
        self.path.on_msg(lambda *_message: self._open_path())  # Enter on the same path reads a mended file again
        self.encoding.observe(lambda _change: None if self._paused else self._read_file(), "value")
        self.label.observe(lambda change: self._choose("question", change.new, self.analysis.chosen), "value")
        self.kind.observe(lambda change: self._choose_kind(change.new), "value")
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
            texts["progress"],
            self.view,
            texts["found"],
            texts["confusion"],
            heading(_("Which columns matter?")),
            texts["importance"],
            heading(_("One column's table")),
            widgets.HBox([self.column]),
            widgets.HBox([self.kind, self.only, self.every]),
            texts["refusal"],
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
    def accuracy(self) -> float:
        """The accuracy on show. After `find_best`, it comes from rows that took no part in the search."""
        return self.analysis.score(self.values["m"], self.values["p"]).accuracy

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
        if not self.file:
            return
        source, name = self.file
        with self._attempt("status", subject=name + ": "):
            self.say(_("Reading {name}…", name=name))
            sheet, before = _read(source, name, self.encoding.value), self.analysis
            self.analysis = _with_choices_of(before, sheet)
            self.kept |= {"file": self.file, "encoding": self.encoding.value}

    def _choose(self, section: str, label: str, chosen: dict[str, str], searched: Search | None = None) -> None:
        if not self._paused:
            with self._attempt(section):
                self.analysis = Analysis(self.analysis.sheet, label, chosen, searched)

    def _choose_kind(self, kind: str) -> None:
        analysis = self.analysis
        self._choose("refusal", analysis.label, analysis.chosen | {self.column.value: kind}, analysis.searched)

    def _use(self, names: list[str]) -> None:
        """Use these columns and no others. An identifier is used only on its own."""
        analysis = self.analysis
        chosen = {name: kind for name, kind in analysis.chosen.items() if kind != "ignored"}
        chosen = {name: kind for name, kind in chosen.items() if name not in analysis.identifiers or [name] == names}
        chosen |= {name: "ignored" for name in analysis.kinds if name not in names}
        if len(names) == 1 and names[0] in analysis.identifiers:
            chosen.setdefault(names[0], analysis.sheet.guessed[names[0]])
        self._choose("refusal", analysis.label, chosen)

    def _select(self, _change: object) -> None:
        if not self._paused:
            with self.paused():
                self.kind.value = self.analysis.kinds[self.column.value]

    def find_best(self) -> None:
        """Search for the best m, p and kinds, and take them."""

        def tell(number: int, count: int) -> None:
            self.texts["progress"].value = tables.paragraph(
                _("Search {number} of {count}…", number=number, count=count)
            )

        with self._attempt("progress"):
            self.analysis = self.analysis.after_search(tell)
            assert self.analysis.searched
            m, p, _kinds = self.analysis.searched.found
            self.controls["m"] = _m_slider(m)
            self.set(m=m, p=p)

    @contextmanager
    def _attempt(self, section: str, subject: str = "") -> Iterator[None]:
        """Switch to a new analysis; or stay with the one before, and say why in the section beside the control."""
        with self.paused():
            problem, before = "", self.analysis
            try:
                yield
            except OSError:
                problem = subject + _("No such file can be opened. A path starts from this notebook's folder.")
            except (Exception, KeyboardInterrupt) as error:
                problem = subject + (str(error) or _("Interrupted."))
            if before.is_found(self.values["m"], self.values["p"]) and not self.analysis.searched:
                self.set(m=1, p="pooled")  # the search's m and p go with it
            self.controls["row"] = self._row_slider(self.values["row"])
            self.set(row=self.controls["row"].start)
            self._show_choices(self.column.value, self.analysis.sheet.is_like(before.sheet))
            self.watchdog.watch([part for box in self.widget.children[1:-1] for part in parts(box)])
            if section == "status":
                self.say(problem)
            elif problem:
                self.texts[section].value += tables.paragraph(problem, "nbcore-problem")

    def say(self, problem: str = "") -> None:
        """The file's name always comes first."""
        sheet = self.analysis.sheet
        html = f"<p><b>{as_html(_('Showing {file}', file=sheet.heading()))}</b></p>"
        html += tables.paragraph(problem, "nbcore-problem") if problem else ""
        for note in self.analysis.notes():
            html += tables.paragraph(note, "nbcore-doubt" if note in sheet.table.attrs.get("warnings", ()) else "")
        self.texts["status"].value = html

    def _show_choices(self, column: str | None, keep_answers: bool) -> None:
        analysis = self.analysis
        self.label.options = list(analysis.sheet.columns)
        self.label.value = analysis.label
        self.column.options = list(analysis.kinds)
        self.column.value = column if column in analysis.kinds else analysis.used[0]
        self.kind.value = analysis.kinds[self.column.value]
        self.texts["question"].value = tables.paragraph(_("Predicting: {label}", label=analysis.label))
        self.texts["found"].value = tables.found(analysis)
        self.texts["refusal"].value = self.texts["progress"].value = ""
        self.texts["importance"].value = tables.importance(analysis)
        self.say()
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


def _with_choices_of(before: Analysis, sheet: Sheet) -> Analysis:
    """An edited file keeps its label and kinds; but for measurements, if the edit has spoilt one."""
    if sheet.is_like(before.sheet) and before.label in sheet.columns:
        for chosen in (before.chosen, {name: kind for name, kind in before.chosen.items() if kind not in MEASURED}):
            with suppress(ValueError):
                return Analysis(sheet, before.label, chosen)
    return Analysis(sheet, sheet.label, {})


def _m_slider(m: float) -> Slider:
    return Slider("m", m, in_order([0, *decades(0.01, max(m, 1000)), m]))

"""A notebook for students, built from the parts of a lecturer's that are known to be safe."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbcore.bundled import NOTEBOOKS
from nbcore.course.cells import HIDES_INPUT, Notebook, is_note, is_solution, slide_type, source, tags
from nbcore.course.markup import Part, parts_of, without
from nbcore.course.unanswering import Unanswering, our_exercises
from nbcore.display.messages import _

NOT_A_NOTEBOOK = (ValueError, KeyError, TypeError, AttributeError)
OUR_PAGE, STUDENTS_PAGE = '<meta name="generator" content="nbcore', '<meta name="audience" content="students">'
_CELL_METADATA = {"slideshow", "tags", "jupyter", "editable", "deletable", "nbcore", "translated_from", "number"}


class StudentVersion:
    """`notebook` is the result, and the one that is given does not change."""

    def __init__(self, full: Notebook) -> None:
        self.left_out, self.folds_kept = Counter[str](), Counter[str]()
        self.text = "\n".join(map(source, full["cells"]))
        code = [source(cell) for cell in full["cells"] if cell["cell_type"] == "code"]
        self.unanswering = Unanswering(code, _our_exercises())
        metadata = {name: value for name, value in full["metadata"].items() if name in ("kernelspec", "language_info")}
        if "widgets" in full["metadata"]:
            self.left_out[_("saved outputs")] += 1
        cells = [safe for cell in full["cells"] if (safe := self._cell(cell))]
        self.notebook: Notebook = full | {"cells": cells, "metadata": metadata}

    def report(self) -> str:
        def listed(things: Counter[str]) -> str:
            names = [thing if count == 1 else f"{thing} ({count})" for thing, count in things.items()]
            return ", ".join(names) or _("nothing")

        return _("Left out: {gone}. Folds kept: {kept}.", gone=listed(self.left_out), kept=listed(self.folds_kept))

    def _cell(self, cell: Any) -> dict[str, Any] | None:
        is_code = cell["cell_type"] == "code"
        if slide_type(cell) == "notes":
            self.left_out[_("speaker notes")] += 1
            return None
        if secret := tags(cell) & (
            {"solution", "solutions", "answer", "answers"} | (set() if is_code else HIDES_INPUT)
        ):
            self.left_out[_("cells tagged {tag}", tag=min(secret))] += 1
            return None
        text = self._code(cell) if is_code else self._prose(cell)
        if source(cell) and not text:
            return None

        safe = {name: cell[name] for name in ("cell_type", "id") if name in cell}
        safe["metadata"] = {name: value for name, value in cell["metadata"].items() if name in _CELL_METADATA}
        safe["source"] = cell["source"] if text == source(cell) else text
        pictures = cell.get("attachments", {})
        if shown := {name: data for name, data in pictures.items() if f"attachment:{name}" in unquote(text)}:
            safe["attachments"] = shown
        if len(shown) < len(pictures):
            self.left_out[_("pasted pictures that no text shows")] += len(pictures) - len(shown)
        if is_code:  # a saved output may show anything that the kernel once held, unless it is the one that we ship
            is_ours = (text, _shown(cell)) in _our_cells()
            safe["outputs"] = cell["outputs"] if is_ours else []
            safe["execution_count"] = cell["execution_count"] if is_ours else None
            if cell["outputs"] and not is_ours:
                self.left_out[_("saved outputs")] += 1
        return safe

    def _prose(self, cell: Any) -> str:
        cut: list[Part] = []
        for part in parts_of(source(cell)):
            if part.kind == "notebook-only" or any(outer.start < part.start < outer.end for outer in cut):
                continue
            if part.kind == "fold" and self._is_for_students(part, cell):
                self.folds_kept[f"“{part.title}”"] += 1
            else:
                cut.append(part)
                self.left_out[f"“{part.title}”" if part.kind == "fold" else _("comments and hidden text")] += 1
        return without(source(cell), cut)

    def _is_for_students(self, fold: Part, cell: Any) -> bool:
        """A hint, the answer to a heading such as "Predict first (5A)", or a fold in a cell that is tagged so."""
        if is_note(fold) or is_solution(fold):
            return False
        answer = re.fullmatch(r"\S+ (\d+[A-Z])", fold.title)
        if answer and re.search(rf"^#.*\({answer[1]}\)\s*$", self.text, re.MULTILINE):
            return True
        is_hint = re.match(r"\W*(hint|힌트)(?!.*(answer|답))", fold.title, re.IGNORECASE)
        return bool(is_hint) or "for-students" in tags(cell)

    def _code(self, cell: Any) -> str:
        text = source(cell)
        is_ours = any(text == ours for ours, _outputs in _our_cells())
        unanswered = text if is_ours or "for-students" in tags(cell) else self.unanswering.cell(text)
        if unanswered.strip() != text.strip():
            self.left_out[_("typed answers")] += 1
        return unanswered


def _shown(cell: Any) -> str:
    """A cell's outputs, however their lines were split on saving."""
    outputs = [output.get("data") or {"text": output.get("text", "?")} for output in cell["outputs"]]
    return str([{kind: "".join(data).strip() for kind, data in sorted(output.items())} for output in outputs])


@cache
def _our_cells() -> set[tuple[str, str]]:
    cells = [*json.loads(path.read_bytes())["cells"] for path in NOTEBOOKS.rglob("[0-9]*.ipynb")]
    return {(source(cell), _shown(cell)) for cell in cells if cell["cell_type"] == "code"}


@cache
def _our_exercises() -> dict[str, str]:
    """Each one's cell, unanswered."""
    return {name: text for text, _outputs in _our_cells() if "check(" in text for name in our_exercises(text)}


def refuse_solutions_in(folder: Path, going: set[Path]) -> None:
    """Whatever stays in the folder is handed out with the student copy."""
    found = [path for path in sorted(folder.rglob("*")) if path not in going and _may_hold_solutions(path)]
    if found:
        names = "".join(f"\n  {path}" for path in found)
        message = _("These may hold solutions, notes or saved outputs, so no student copy was made:")
        raise ValueError(f"{message}{names}\n" + _("Nothing was changed. Move them away, or choose a new folder."))


def _may_hold_solutions(path: Path) -> bool:
    if path.suffix == ".html" and path.is_file():
        head = path.read_bytes()[:300].decode(errors="replace")
        return OUR_PAGE in head and STUDENTS_PAGE not in head
    try:
        return path.suffix == ".ipynb" and bool(StudentVersion(json.loads(path.read_bytes())).left_out)
    except NOT_A_NOTEBOOK:
        return True

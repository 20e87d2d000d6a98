"""A notebook's cells as HTML, for a page of the handout or for slides."""

import json
import re
import sys
from html import escape
from pathlib import Path
from typing import Any

from nbcore.course.cells import HIDES_INPUT, HIDES_OUTPUT, hides_code, is_note, is_solution, slide_type, tags
from nbcore.course.markup import parts_of, without
from nbcore.course.web.controls import controls, exercise
from nbcore.course.web.maths import Formulas
from nbcore.course.web.prose import code, markdown, with_pictures
from nbcore.course.web.site import Site
from nbcore.display.messages import _
from nbcore.display.stills import RECORDED

_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class Writer:
    """Writes one notebook's cells, in their order."""

    def __init__(self, path: Path, site: Site) -> None:
        self.path, self.site, self.formulas = path, site, Formulas()
        self.result = ""  # of the last exercise, for its solution

    def shown(self, cell: Any) -> str:
        """What the class sees."""
        if slide_type(cell) == "notes":
            return ""
        return self._html(cell, without(cell.source, filter(is_note, self._folds(cell))))

    def notes(self, cell: Any) -> str:
        """What only the speaker sees."""
        if slide_type(cell) == "notes":
            return self._html(cell, cell.source)
        notes = filter(is_note, self._folds(cell))
        return "".join(self._html(cell, cell.source[fold.start : fold.end]) for fold in notes)

    def _folds(self, cell: Any) -> list[Any]:
        return parts_of(cell.source) if cell.cell_type == "markdown" else []

    def _html(self, cell: Any, source: str) -> str:
        where = f"{self.path}, cell {cell.metadata.number}"
        try:
            if cell.cell_type == "markdown":
                html = markdown(self._with_result(source), cell.get("attachments", {}), self.path.parent, self.formulas)
            else:
                html = self._code_cell(cell) if cell.cell_type == "code" else ""
        except ValueError as error:
            raise ValueError(f"{where}: {error}") from None
        while self.formulas.problems:
            print(f"{where}: {self.formulas.problems.pop(0)}", file=sys.stderr)
        return "" if cell.cell_type == "markdown" and tags(cell) & HIDES_INPUT else html

    def _with_result(self, source: str) -> str:
        """A solution that follows its exercise ends with what its code comes to."""
        result, self.result = self.result, ""
        for fold in filter(is_solution, parts_of(source)):
            if result and "```" in source[fold.start : fold.end]:
                end = source.rindex("<", 0, fold.end)
                return f'{source[:end]}<p class="result">{escape(result)}</p>{source[end:]}'
        return source

    def _code_cell(self, cell: Any) -> str:
        html = "" if hides_code(cell) else _source(cell)
        if cell.outputs and not tags(cell) & HIDES_OUTPUT:
            html += f'<div class="output">{"".join(map(self._output, cell.outputs))}</div>'
        return html

    def _output(self, output: Any) -> str:
        if output.output_type == "stream":
            return _printed(output.text)
        if output.output_type == "error":
            return _printed(f"{output.ename}: {output.evalue}")
        data = output.data
        if RECORDED in data:
            return self._recording(data[RECORDED])
        if html := data.get("text/html"):
            return with_pictures(re.sub(r"<style scoped>.*?</style>", "", html, flags=re.DOTALL), {}, self.path.parent)
        latex = re.sub(r"(?<!\\)\\[][()]", r"\\\g<0>", data.get("text/latex", ""))  # Markdown needs \\[ for \[
        if text := data.get("text/markdown") or latex:
            return markdown(text, {}, self.path.parent, self.formulas)
        if "image/svg+xml" in data:
            return f'<div class="drawing">{data["image/svg+xml"]}</div>'
        for kind in ("image/png", "image/jpeg", "image/gif", "image/webp"):
            if kind in data:
                about = {"alt": data.get("text/plain", "")} | output.metadata.get(kind, {})
                known = "".join(f' {name}="{escape(str(about[name]))}"' for name in ("alt", "width") if name in about)
                return f'<img src="data:{kind};base64,{escape(data[kind].strip())}"{known}>'
        return _printed(data.get("text/plain", ""))

    def _recording(self, recording: dict[str, Any]) -> str:
        self.result = recording.get("result", "")
        if replies := recording.get("exercise"):
            return exercise(recording["options"], self.site.add_data(self.path.stem, {"replies": replies}))
        note = f'<p class="needs-python">{_("This part needs Python, so it works only in the notebook.")}</p>'
        pictures = ""
        for layout, svg in recording.get("stills", {}).items():
            pictures += f'<div class="{layout}">{self.site.use_font(svg)}</div>'
        if not recording.get("dials"):
            return (f"<figure>{pictures}</figure>" if pictures else "") + (note if "needs_python" in recording else "")
        self.site.use_font(recording["characters"])
        plan = {key: recording[key] for key in ("split", "dials", "buttons")}
        plan["files"] = self.site.add_data(self.path.stem, recording["files"])
        plan["lost"] = _("The pictures could not be loaded.")
        return (
            f'<figure class="panel" data-prevent-swipe data-plan="{escape(json.dumps(plan, ensure_ascii=False))}">'
            f'{controls(recording)}{pictures}<p class="spoken" role="status"></p></figure>'
        )


def _printed(text: str) -> str:
    """As a terminal leaves it: a carriage return starts its line again."""
    return f"<pre>{escape(re.sub(r'.*\r(?!\n|$)', '', _TERMINAL_COLOURS.sub('', text)))}</pre>"


def _source(cell: Any) -> str:
    """Without the lines that a form or a picture stands for."""
    recordings = [output.get("data", {}).get(RECORDED, {}) for output in cell.outputs]
    lines = cell.source.splitlines()
    if any("exercise" in recording for recording in recordings):
        lines = (
            [] if "Exercise" in cell.source else [line for line in lines if not re.search(r"^answer =|check\(", line)]
        )
    elif any("stills" in recording for recording in recordings) and len(lines) == 1:
        lines = []
    if not "".join(lines).strip():
        return ""
    if slide_type(cell) == "skip" and not cell.outputs:
        return f'<details class="setup"><summary>{_("Set-up code")}</summary>{code("\n".join(lines))}</details>'
    return code("\n".join(lines))

"""A notebook's cells as HTML, for a page of the handout or for a slide."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from nbconvert.filters import strip_ansi
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from nbcore.course.students import slide_type
from nbcore.course.web.controls import controls, exercise
from nbcore.course.web.prose import markdown, mathml
from nbcore.course.web.site import Site
from nbcore.display.messages import _
from nbcore.display.stills import RECORDED


def cell_html(cell: Any, path: Path, site: Site) -> str:
    """An error names the notebook and the cell."""
    try:
        if cell.cell_type == "markdown":
            return markdown(cell.source, cell.get("attachments", {}), path.parent)
        if cell.cell_type == "code":
            outputs = "".join(_output(output, path, site) for output in cell.outputs)
            return _code(cell) + (f'<div class="output">{outputs}</div>' if outputs else "")
        return ""
    except ValueError as error:
        raise ValueError(f"{path}, cell {cell.metadata.number}: {error}") from None


def _code(cell: Any) -> str:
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
    code = highlight("\n".join(lines), PythonLexer(), HtmlFormatter())
    if slide_type(cell) == "skip":
        return f'<details class="setup"><summary>{_("Set-up code")}</summary>{code}</details>'
    return code


def _output(output: Any, path: Path, site: Site) -> str:
    if output.output_type == "stream":
        return f"<pre>{escape(strip_ansi(output.text))}</pre>"
    if output.output_type == "error":
        return f"<pre>{escape(output.ename)}: {escape(output.evalue)}</pre>"
    data = output.data
    if RECORDED in data:
        return _recording(data[RECORDED], path, site)
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in data:
            words = output.metadata.get(kind, {}).get("alt") or data.get("text/plain", "")
            return f'<img src="data:{kind};base64,{escape(data[kind].strip())}" alt="{escape(words)}">'
    if html := data.get("text/html") or data.get("image/svg+xml"):
        return re.sub(r"<style scoped>.*?</style>", "", html, flags=re.DOTALL)
    if "text/markdown" in data:
        return markdown(data["text/markdown"], {}, path.parent)
    if "text/latex" in data:
        return mathml(data["text/latex"].strip().strip("$"), "block")
    return f"<pre>{escape(data.get('text/plain', ''))}</pre>"


def _recording(recording: dict[str, Any], path: Path, site: Site) -> str:
    if "exercise" in recording:
        return exercise(recording["exercise"])
    note = f'<p class="needs-python">{_("This part needs Python, so it works only in the notebook.")}</p>'
    pictures = ""
    for layout, svg in recording.get("stills", {}).items():
        pictures += f'<div class="{layout}">{site.use_font(svg)}</div>'
    if not recording.get("dials"):
        return (f"<figure>{pictures}</figure>" if pictures else "") + (note if "needs_python" in recording else "")
    plan = {key: recording[key] for key in ("split", "dials", "buttons")}
    plan |= {
        "files": site.add_frames(path.stem, recording["files"], recording["characters"]),
        "lost": _("The pictures could not be loaded."),
    }
    return (
        f'<figure class="panel" data-prevent-swipe data-plan="{escape(json.dumps(plan, ensure_ascii=False))}">'
        f"{controls(recording)}{pictures}</figure>"
    )

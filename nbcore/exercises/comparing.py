"""Notebook 9's last cell: nbcore/bayes.py, step by step, beside the student's own functions."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from nbcore import bayes
from nbcore.display.messages import _


class SideBySide:
    """Takes a list of the student's functions for each of the file's five steps."""

    def __init__(self, *steps: Sequence[Callable[..., Any]]) -> None:
        opening, *ours = re.split(r"(?m)^(?=# \d\. )", inspect.getsource(bayes))
        yours = ["\n\n".join(map(inspect.getsource, functions)) for functions in steps]
        self.lines = [("", opening), *zip(yours, ours, strict=True)]

    def __repr__(self) -> str:
        return _("Your functions, beside the five steps of nbcore/bayes.py.")

    def _repr_html_(self) -> str:
        html = ""
        for yours, ours in self.lines:
            halves = _half(_("your code"), yours, "2 1 300px") + _half("nbcore/bayes.py", ours, "5 1 600px")
            html += f'<div style="display:flex;flex-wrap:wrap;gap:0 16px;border-top:2px solid #999">{halves}</div>'
        return f'<div class="mathjax_ignore" style="color:#222;background:#fff">{html}</div>'


def _half(title: str, code: str, flex: str) -> str:
    formatter = HtmlFormatter(noclasses=True, nowrap=True, style="default")
    coloured = highlight(code, PythonLexer(), formatter)
    look = "white-space:break-spaces;word-break:normal;color:inherit"
    shown = f'<p><b>{title}</b></p><pre style="{look}">{coloured}</pre>'
    return f'<div style="flex:{flex};min-width:0">{shown}</div>' if code else ""

"""The variants as two LaTeX documents: the exam, with one on each page, and its key."""

import re

from nbcore.course.quiz.steps import instructions, worked
from nbcore.course.quiz.variants import Variant
from nbcore.display.latex import column, escape, typeset
from nbcore.display.messages import _

_PREAMBLE = r"""\documentclass[a4paper,11pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[margin=2cm]{geometry}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\raggedright
"""
_BEYOND_LATIN = re.compile("[^\n -~¡-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—€]")  # what pdflatex does not set by itself


def exam(variants: list[Variant], title: str) -> str:
    pages = []
    for number, variant in enumerate(variants, 1):
        questions = [*(step.question for step in variant.steps), _("Which class is the verdict?")]
        marks = [*(step.marks for step in variant.steps), 1]
        items = [
            rf"\item{{}} {escape(text)}\par\hfill[{worth}] \rule{{3cm}}{{0.4pt}}\vfill"
            for text, worth in zip(questions, marks, strict=True)
        ]
        opening = [_heading(title, number), rf"{_('Name')}: \rule{{8cm}}{{0.4pt}}", escape(instructions())]
        steps = "\n".join([r"\begin{enumerate}", *items, r"\end{enumerate}"])
        pages.append("\n\n".join([*opening, _table(variant), escape(variant.setting), steps]))
    return _document("\n\\newpage\n".join(pages))


def key(variants: list[Variant], title: str) -> str:
    parts = []
    for number, variant in enumerate(variants, 1):
        items = [rf"\item{{}} {escape(step.question)} \textbf{{{escape(worked(step))}}}" for step in variant.steps]
        steps = [r"\begin{enumerate}\setlength{\itemsep}{0pt}", *items, r"\end{enumerate}"]
        board = typeset(variant.solution().board(longest_name=60))
        lines = [r"\begin{minipage}{\linewidth}\raggedright", _heading(title, number), *steps, board, r"\end{minipage}"]
        parts.append("\n".join(lines))
    return _document("\n\\par\\vspace{1cm}\n".join(parts))


def _heading(title: str, number: int) -> str:
    return rf"\section*{{{escape(title)}\hfill {escape(_('Variant {number}', number=number))}}}"


def _table(variant: Variant) -> str:
    """Long names wrap."""
    rows = [[str(cell) for cell in row] for row in [variant.columns, *zip(*variant.columns.values(), strict=True)]]
    is_wide = sum(max(map(len, cells)) for cells in zip(*rows, strict=True)) > 45
    columns = (column(1 / len(rows[0])) if is_wide else "l") * len(rows[0])
    head, *body = [" & ".join(rf"\raggedright{{}}{escape(cell)}" for cell in row) + r" \tabularnewline" for row in rows]
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", head, r"\hline", *body, r"\end{tabular}"])


def _document(body: str) -> str:
    body = re.sub(r"(?m)^% .*\n", "", body)  # a worked table's advice on its preamble
    body = _BEYOND_LATIN.sub(lambda sign: _settable(sign[0]), body)
    korean = "\\usepackage{kotex}\n" if _BEYOND_LATIN.search(body) else ""
    return f"{_PREAMBLE}{korean}\\begin{{document}}\n{body}\n\\end{{document}}\n"


def _settable(sign: str) -> str:
    """kotex has what Korean fonts have, Greek and Russian letters too. Any other sign is given by its number."""
    return sign if len(sign.encode("cp949", "ignore")) == 2 else f"{{[U+{ord(sign):04X}]}}"

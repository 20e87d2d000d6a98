"""From Weka's ARFF to a grid of cells."""

import re

import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.cells import Grid
from nbcore.own_data.report import check_size

ARFF_START = re.compile(r"(?:\s|%.*)*+@relation\s", re.IGNORECASE)
QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
NAME = re.compile(rf"(?im)^\s*@attribute\s+({QUOTED}|[^\s{{]+)")
CELL = re.compile(rf" *({QUOTED}|[^,\t%]*) *(?:,\s*|\t+|%.*|$)")  # and what ends it: a comma, a tab or a comment


def read_arff(text: str) -> Grid:
    head, *data = re.split(r"(?im)^ *@data\b.*", text, maxsplit=1)
    names, body = NAME.findall(head), "".join(data)
    check_size(len(names), max(body.count(","), len(names) * body.count("\n")))
    rows = {head.count("\n") + 1: names}
    for number, line in enumerate(body.split("\n"), head.count("\n") + 1):
        if line.lstrip().startswith("{"):
            raise ValueError(_("Line {line} of this ARFF file is a sparse row. Save it as CSV in Weka.", line=number))
        if line.strip():
            rows[number] = CELL.findall(line)[:-1][: len(names) + 1]  # one surplus cell is enough to refuse it
    cells = pd.DataFrame([list(map(_unquoted, row)) for row in rows.values()], list(rows), dtype=object)
    return Grid(cells.fillna(""), pd.Series(map(len, rows.values()), cells.index), named=True)


def _unquoted(cell: str) -> str:
    return re.sub(r"\\(['\"\\%])", r"\1", cell[1:-1]) if re.fullmatch(QUOTED, cell) else cell.strip()

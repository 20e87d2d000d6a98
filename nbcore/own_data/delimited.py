"""From CSV or TSV text to a grid of cells. pandas does the parsing; this finds the separator and checks the quotes."""

import csv
import io
import re
from collections import Counter

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.layout import Grid
from nbcore.own_data.numerals import NUMBER
from nbcore.own_data.report import Report, check_size, no_rows
from nbcore.own_data.spaced import with_tabs

NO_SEPARATOR = "\x1f"
QUOTED = r'"((?:[^"]++|"")*+)"'


def read_delimited(text: str, report: Report) -> tuple[Grid, str]:
    """The cells, and the separator between them."""
    if declared := re.match(r'"?sep=([\t !#-~])"?[,;\t]*\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() - 1 :]
    elif tabbed := with_tabs(text):
        separator, text = "\t", tabbed
        report.note(_("Spaces were read as the separator between cells."))
    else:
        separator = _find_separator(text[:200_000])
    if not text or text.isspace():
        raise no_rows()
    data = text.encode()
    widths = _widths(data, separator)
    if _quotes_are_simple(data, separator):
        outline, literal = text, False
    else:
        outline = _outline(text, separator)
        literal = _quotes_are_literal(text, outline, separator)
    if not literal and outline != text:
        widths = _widths(outline.encode(), separator)
    check_size(widths.max(), widths.max() * len(widths))
    cells = _parse(data, separator, widths.max(), literal)
    lines = np.arange(1, len(widths) + 1)
    if literal:
        cells = cells.astype(object).map(_unquote)
        report.note(_("Unpaired quotes were read as ordinary characters, with one row on each line."))
    elif "\r" in outline:
        breaks = np.array([row.count("\r") for row in outline.removesuffix("\n").split("\n")])
        lines += breaks.cumsum() - breaks
        report.note(_("Quoted cells run over several lines, first on line {line}.", line=lines[breaks > 0][0]))
    cells.index = pd.Index(lines)
    return Grid(cells, pd.Series(widths, lines), merged={}), separator


def _widths(data: bytes, separator: str) -> np.ndarray:
    """How many cells each line has, counted from the separators and line ends alone."""
    others = bytes(byte for byte in range(256) if chr(byte) not in (separator, "\n"))
    cell_ends = data.translate(None, delete=others) + (b"" if data.endswith(b"\n") else b"\n")
    check_size(cells=len(cell_ends))
    line_ends = np.flatnonzero(np.frombuffer(cell_ends, np.uint8) == ord("\n"))
    return np.diff(line_ends, prepend=-1)


def _quotes_are_simple(data: bytes, separator: str) -> bool:
    """Whether every quote is the first or the last character of a cell that has both, as in "word". This is quick."""
    if b'"' not in data:
        return True
    characters = np.frombuffer(b"".join([b"\n", data, b"\n"]), np.uint8)
    is_edge = (characters == ord(separator)) | (characters == ord("\n"))
    edges = np.flatnonzero(is_edge)
    opened, closed = characters[edges[:-1] + 1] == ord('"'), characters[edges[1:] - 1] == ord('"')
    is_whole = opened & closed & (np.diff(edges) > 2)
    return bool(2 * is_whole.sum() == data.count(b'"'))


def _opening_quote(separator: str) -> str:
    """A pattern for a quote that starts a cell, unless that is as simple as "word", with nothing special inside."""
    edge = re.escape(separator) + r"\n"
    return rf'([{edge}]) *+(?="(?![^"{edge}]*+"[{edge}]))'


def _outline(text: str, separator: str) -> str:
    """The text with one row on a line: a well-quoted cell becomes _, and a \\r for each line break inside it."""
    if '"' not in text:
        return text
    quoted_cell = re.compile(rf"{_opening_quote(separator)}{QUOTED} *(?![^{re.escape(separator)}\n])")
    return quoted_cell.sub(lambda cell: cell[1] + "_" + "\r" * cell[2].count("\n"), "\n" + text)[1:]


def _quotes_are_literal(text: str, outline: str, separator: str) -> bool:
    """Tab-separated files are mostly written with no quoting, so a stray quote is just a character, but only there."""
    stray = '"' in outline and re.search(_opening_quote(separator), "\n" + outline)
    if stray and separator != "\t":
        message = _(
            'Line {line} has a quote (") that is not closed at the end of its cell. '
            "Remove it, or quote the whole cell and double the quotes inside.",
            line=len(re.findall("[\r\n]", outline[: stray.start()])) + 1,
        )
        raise ValueError(message)
    if separator == "\t" and "\r" in outline and outline.count("\t") < text.count("\t"):
        # Two stray quotes can look like one long cell. They are not one if every line is a whole row.
        return bool(stray) or len({line.count("\t") for line in text.split("\n")} - {0}) == 1
    return bool(stray)


def _unquote(cell: str) -> str:
    quoted = re.fullmatch(QUOTED, cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _parse(data: bytes, separator: str, width: int, literal: bool) -> pd.DataFrame:
    options = {
        "sep": separator,
        "names": range(width),
        "na_filter": False,
        "skip_blank_lines": False,
        "skipinitialspace": b'"' in data,
        "quoting": csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        "low_memory": bool(width < 100),  # reading in pieces is quicker, unless each piece has many columns to join
    }
    # Columns that repeat their values are much faster to read as categories, and the others much slower.
    top = pd.read_csv(io.BytesIO(data), dtype=object, nrows=100, **options)
    dtypes = {
        position: "category" if len(set(cells)) < 90 else object for position, cells in enumerate(top.to_numpy().T)
    }
    cells = pd.read_csv(io.BytesIO(data), dtype=dtypes, **options)
    if all(isinstance(cell, str) for cell in cells.iloc[0]):
        return cells
    return pd.read_csv(io.BytesIO(data), dtype=object, **options)  # with no name above it, pandas read 007 as 7


def _find_separator(sample: str) -> str:
    """The separator that splits the first lines most evenly, or NO_SEPARATOR for a file of one column."""
    scores = {}
    for separator in "\t;,|":
        lines = _filled_lines(sample, separator)
        split = [line for line in lines if separator in line]
        if split:
            even = max(Counter(line.count(separator) for line in split).values())
            regular = even > 1 and 2 * even > len(lines) - lines.index(split[0])
            if separator in lines[0] or (regular and not all(map(NUMBER.fullmatch, split))):
                scores[separator] = (regular, even + len(split))
    if not scores:
        return NO_SEPARATOR
    best = max(scores, key=lambda separator: scores[separator])
    if best in _filled_lines(sample, best)[0] or best == "\t" or _starts_with_title(sample, best):
        return best
    return NO_SEPARATOR


def _filled_lines(sample: str, separator: str) -> list[str]:
    lines = _outline(sample, separator).split("\n")
    return [line for line in lines if line.replace(separator, "").strip()][:200]


def _starts_with_title(sample: str, separator: str) -> bool:
    """Whether one cell above split lines is a title over a table, and not the name of a column of sentences."""
    lines = _filled_lines(sample, separator)
    header, *body = [line for line in lines if separator in line]
    if re.search(rf"\n[\s{separator}]*\n{re.escape(header)}\n", _outline(sample, separator)):  # set off by a gap
        return True
    rows = [[cell.strip() for cell in line.split(separator)] for line in body if line != header]
    cells = [*row for row in rows]
    if all(any(map(NUMBER.fullmatch, row)) for row in rows):
        return True
    is_prose = separator + " " in header
    is_uneven = len({line.count(separator) for line in lines[1:]}) > 1
    lists_options = any(name.strip() in cells for name in header.split(separator) if name != "_")
    if lists_options or (is_prose and is_uneven):
        return False
    if not is_prose and len(set(cells)) < len(cells):
        return True
    message = _(
        "Line {line} ({value!r}) may be a title, or the name of a single column of text. "
        "Delete it if it is a title; otherwise put each text in quotes, or save as .xlsx.",
        line=sample.removesuffix(sample.lstrip()).count("\n") + 1,
        value=sample.lstrip().partition("\n")[0][:40],
    )
    raise ValueError(message)

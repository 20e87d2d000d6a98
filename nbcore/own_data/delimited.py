"""From CSV or TSV text to a grid of cells. The separator is the one that gives the most even rows."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.cells import Grid
from nbcore.own_data.numerals import NUMBER
from nbcore.own_data.report import Report, check_size, no_rows
from nbcore.own_data.spaced import with_tabs

NO_SEPARATOR = "\x1f"
SAMPLE_ROWS = 200


def read_delimited(text: str, report: Report) -> Grid:
    if declared := re.match(r'"?sep=([\t !#-~])"?[,;\t]*\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() - 1 :]
    elif tabbed := with_tabs(text):
        separator, text = "\t", tabbed
        report.note(_("Spaces were read as the separator between cells."))
    else:
        separator = _find_separator(text[:100_000])
    if not text or text.isspace():
        raise no_rows()
    data = (text if text.endswith("\n") else text + "\n").encode()
    outline = data.translate(None, delete=bytes(set(range(256)) - set(f'{separator}\n"'.encode())))
    cell_ends = np.frombuffer(outline.translate(None, delete=b'"'), np.uint8)
    check_size(cells=len(cell_ends))
    widths = pd.Series(np.diff(np.flatnonzero(cell_ends == ord("\n")), prepend=-1))
    widths.index += 1
    has_quoting = b'"' in outline
    if has_quoting and not _quotes_are_simple(data, outline, separator):
        quoted = _quoted_widths(text, separator, report)
        widths, has_quoting = (widths, False) if quoted is None else (quoted, True)
    check_size(widths.max(), widths.max() * len(widths))
    cells = pd.read_csv(
        io.BytesIO(data),
        sep=separator,
        names=range(widths.max()),
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=has_quoting,
        quoting=csv.QUOTE_MINIMAL if has_quoting else csv.QUOTE_NONE,
        low_memory=bool(widths.max() < 100),  # reading in pieces is quicker, unless each has many columns to join
    )
    if b'"' in outline and not has_quoting:
        cells = cells.map(_unquoted)
        report.note(_("Unpaired quotes were read as ordinary characters, with one row on each line."))
    return Grid(cells.set_axis(widths.index), widths, separator)


def _quotes_are_simple(data: bytes, outline: bytes, separator: str) -> bool:
    """Whether they only stand round whole cells that hold no separator, line end or quote. This is quick to see."""
    characters = np.frombuffer(b"\n" + data, np.uint8)
    is_quote, is_edge = characters == ord('"'), (characters == ord(separator)) | (characters == ord("\n"))
    opening, closing = np.count_nonzero(is_edge[:-1] & is_quote[1:]), np.count_nonzero(is_quote[:-1] & is_edge[1:])
    return 2 * opening == 2 * closing == 2 * outline.count(b'""') == outline.count(b'"')


def _quoted_widths(text: str, separator: str, report: Report) -> pd.Series | None:
    """How many cells each row has, by its first line. pandas tells neither, and lets a stray quote swallow rows.

    Tab-separated files are mostly written with no quoting, so there a stray quote gives None: it is just a character.
    """
    text = re.sub(rf'" +(?=[{re.escape(separator)}\n]|$)', '"', text) if '" ' in text else text
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    widths, line, long_rows = {}, 1, []
    usual_limit = csv.field_size_limit(len(text))
    try:
        for row in reader:
            widths[line] = len(row)
            if reader.line_num > line:
                long_rows.append(line)
            line = reader.line_num + 1
    except csv.Error:
        if separator == "\t":
            return None
        message = _(
            'Line {line} has a quote (") that is not closed at the end of its cell. '
            "Remove it, or quote the whole cell and double the quotes inside.",
            line=line,
        )
        raise ValueError(message) from None
    finally:
        csv.field_size_limit(usual_limit)
    if long_rows and separator == "\t":  # two stray quotes look like one long cell, but each line is a whole row
        tabs = [line.count("\t") for line in text.split("\n") if "\t" in line]
        if len(set(tabs)) == 1 and len(tabs) > sum(width > 1 for width in widths.values()):
            return None
    if long_rows:
        report.note(_("Quoted cells run over several lines, first on line {line}.", line=long_rows[0]))
    return pd.Series(list(widths.values()), list(widths))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*+"', cell) else cell


def _find_separator(sample: str) -> str:
    """In a tie, the first of these. A file of one column has NO_SEPARATOR."""
    separator = max("\t;,|", key=lambda separator: _evenness(_rows(sample, separator)))
    rows = _rows(sample, separator)
    if _evenness(rows) == (False, 0) or not (separator == "\t" or _starts_with_table(rows, separator)):
        return NO_SEPARATOR
    return separator


def _rows(sample: str, separator: str) -> list[list[str]]:
    """The first rows. An empty one has no cells. A stray quote would hide the rest, so it is dropped."""
    lines = sample.split("\n")
    if separator == "\t" or sample.count('"') % 2:
        lines = [line.replace('"', "") if line.count('"') % 2 else line for line in lines]
    lines = [re.sub(rf'(^|{re.escape(separator)}) +"', r'\1"', line) for line in lines[: 10 * SAMPLE_ROWS]]
    rows = islice(csv.reader(lines, delimiter=separator), SAMPLE_ROWS)
    return [row if "".join(row).strip() else [] for row in rows]


def _evenness(rows: list[list[str]]) -> tuple[bool, int]:
    """Whether most rows, from the first that is split, have as many cells as each other; then how well they split."""
    widths = [len(row) for row in rows if row]
    split = [width for width in widths if width > 1]
    if not split:
        return False, 0
    even = max(Counter(split).values())
    is_regular = even > 1 and 2 * even > len(widths) - widths.index(split[0])
    return is_regular, even + len(split) if is_regular or widths[0] > 1 else 0


def _starts_with_table(rows: list[list[str]], separator: str) -> bool:
    """A lone cell above rows that split may be a table's title, or the name of one column of sentences or lists."""
    first, *rest = [row for row in rows if row]
    if len(first) > 1:
        return True
    header, *body = [row for row in rest if len(row) > 1]
    if all(NUMBER.fullmatch(separator.join(row)) for row in [header, *body]):  # 1,5 and 1,75
        return False
    body = [[cell.strip() for cell in row] for row in body if row != header]
    if not rows[rows.index(header) - 1] or all(any(map(NUMBER.fullmatch, row)) for row in body):
        return True  # an empty line sets the title off, or every row has a number
    cells, is_prose = [*row for row in body], any(name.startswith(" ") for name in header)
    if any(name and name.strip() in cells for name in header) or (is_prose and len(set(map(len, rest))) > 1):
        return False  # lists of options, or sentences with differing numbers of commas
    if not is_prose and len(set(cells)) < len(cells):
        return True
    message = _(
        "Line {line} ({value!r}) may be a title, or the name of a single column of text. "
        "Delete it if it is a title; otherwise put each text in quotes, or save as .xlsx.",
        line=rows.index(first) + 1,
        value=first[0][:40],
    )
    raise ValueError(message)

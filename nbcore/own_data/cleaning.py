"""From rows of text to a table: find the header, read the numbers and unify the spellings."""

import math
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

import pandas as pd

from nbcore.display.messages import _

MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_NOTES = 20
MAX_NOTE_LENGTH = 300

MISSING = {"na", "n/a", "n.a.", "nan", "null", "?", ".", "-", "--", "–", "—", "#n/a", "#div/0!", "#value!", "#ref!"}
TOTAL = re.compile(r"(grand )?totals?:?|sum|mean|average|합계|총계|평균", re.IGNORECASE)
REMARK = re.compile(r"#|```|※|(source|notes?|출처|자료) ?:", re.IGNORECASE)
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # Full-width forms, from East Asian keyboards.
GROUPING = " '’\u00a0\u202f"
STYLES = {
    mark: re.compile(
        rf"[-+−]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{group}{GROUPING}]\d{{3}})+)([{mark}]\d*)?([eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}
NUMBER = re.compile("|".join(style.pattern for style in STYLES.values()), re.ASCII)
DIGIT_CODE = re.compile(r"0\d+|[-+]?\d{16,}")


class Row(NamedTuple):
    line: int
    cells: list[str]  # Without the blank ones at the end.
    length: int  # As saved.
    filled: int
    after_gap: bool


class Report:
    """What was done to a file, for the person who gave it."""

    def __init__(self) -> None:
        self._notes: list[str] = []
        self._warnings: list[str] = []
        self.note, self.warn = self._notes.append, self._warnings.append

    def all_notes(self) -> list[str]:
        return _bounded(self._warnings + self._notes)

    def all_warnings(self) -> list[str]:
        return _bounded(self._warnings)


def _bounded(notes: list[str]) -> list[str]:
    if len(notes) > MAX_NOTES:
        notes = [*notes[: MAX_NOTES - 1], _("{count} more notes are not shown.", count=len(notes) - MAX_NOTES + 1)]
    return [note if len(note) <= MAX_NOTE_LENGTH else note[: MAX_NOTE_LENGTH - 1] + "…" for note in notes]


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.replace("\u200b", "").replace("\ufeff", "")).strip()


def _numeral(cell: str) -> str:
    """A cell in narrow characters, with an accountant's (3.5) or 3.5- as -3.5."""
    value = _tidy(cell).translate(NARROW)
    negative = re.fullmatch(r"\((\d[\d.,]*)\)|(\d[\d.,]*)-", value)
    return "-" + (negative[1] or negative[2]) if negative else value


def filled_rows(records: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    after_gap = False
    for line, cells in records:
        filled = [index for index, cell in enumerate(cells) if cell.strip()]
        if filled:
            yield Row(line, [*map(sys.intern, cells[: filled[-1] + 1])], len(cells), len(filled), after_gap)
        after_gap = not filled


def tabulate(rows: list[Row], separator: str | None, report: Report) -> pd.DataFrame:
    """The table in some rows. `separator` is None for a workbook."""
    header, body = _header_and_body(rows, report)
    if separator and (short := [row.line for row in body if row.length < len(header.cells)]):
        report.note(_("Lines with too few cells were padded with missing values: {lines}.", lines=short[:10]))
    columns: dict[str, list[str]] = {}
    for number, (name, *cells) in enumerate(zip_longest(header.cells, *(row.cells for row in body), fillvalue=""), 1):
        name = " ".join(_tidy(name).split())
        if not name and "".join(cells).strip():
            name = _("column {number}", number=number)
            report.note(_("A column with no name was called {name!r}.", name=name))
        if name in columns:
            raise ValueError(_("Two columns are named {name!r}. Rename one of them.", name=name[:40]))
        if name:
            columns[name] = cells
    marks = {name: _decimal_marks(cells) for name, cells in columns.items()}
    shown = {mark for mark in marks.values() if len(mark) == 1}
    lines = [row.line for row in body]
    table = {}
    for name, cells in columns.items():
        if marks[name]:
            mark = marks[name] if len(marks[name]) == 1 else _settle_mark(name, cells, lines, shown, separator, report)
            table[name] = _numbers(name, cells, mark, report)
        else:
            table[name] = _categories(name, cells, lines, report)
    return pd.DataFrame(table)


def _header_and_body(rows: list[Row], report: Report) -> tuple[Row, list[Row]]:
    if len(rows) < 2:
        raise ValueError(_("The file has no data rows. It needs a line of column names and at least one row."))
    start = next((index for index, row in enumerate(rows) if row.filled > 1), 0)
    if start and sum(row.filled > 1 for row in rows) < 2:
        start = 0
    if start and len(rows[start - 1].cells) == len(rows[start].cells) == 2 and not rows[start].after_gap:
        start -= 1  # The header of one column beside an unnamed index.
    # A title block with several cells on a line is narrower than the header, and an empty line sets it off.
    for index in range(start + 1, min(start + 10, len(rows) - 1)):
        if rows[index].after_gap and not rows[index + 1].after_gap:
            if max(len(row.cells) for row in rows[:index]) < rows[index].filled:
                start = index
            break
    header, body = rows[start], rows[start + 1 :]
    names, width = [*map(_tidy, header.cells)], len(header.cells)
    if width > MAX_COLUMNS or width * len(body) > MAX_CELLS:
        raise ValueError(
            _(
                "The table has more than {columns:,} columns or {cells:,} cells. Save a part of it.",
                columns=MAX_COLUMNS,
                cells=MAX_CELLS,
            )
        )
    skipped = rows[:start]
    if header.filled > 1:
        skipped += [row for row in body if row.cells == header.cells]
        body = [row for row in body if row.cells != header.cells]
        if len(body) > 2 and _is_units(body[0], body[1:1000]):
            skipped.append(body.pop(0))
        end = _footer_start(body)
        body, skipped = body[:end], skipped + body[end:]
    for row in skipped:
        report.note(_("Skipped line {line}, which is not a data row: {text!r}.", line=row.line, text=_excerpt(row)))
    _check_body(header, names, body, report)
    return header, body


def _excerpt(row: Row) -> str:
    return " ".join(row.cells).strip()[:40]


def _is_units(row: Row, below: list[Row]) -> bool:
    """Whether a row holds only dashes, and words that stand over columns of numbers."""
    return all(
        cell in ("", "-")
        or not (NUMBER.fullmatch(cell) or cell.casefold() in MISSING)
        and _decimal_marks([other.cells[index] for other in below if index < len(other.cells)])
        for index, cell in enumerate(map(_numeral, row.cells))
    )


def _footer_start(body: list[Row]) -> int:
    """Where the closing remarks begin: lone texts under the table that are not values of their column."""
    end = next((index + 1 for index in reversed(range(len(body))) if body[index].filled > 1), len(body))
    seen = {_tidy(cell).casefold() for row in body[:end] for cell in row.cells[:1]} | MISSING
    start = len(body)
    for index in reversed(range(end, len(body))):
        row, text = body[index], _tidy(body[index].cells[0])
        if not text or text.casefold() in seen or NUMBER.fullmatch(text):
            break
        set_off = row.after_gap and not body[end - 1].after_gap
        if set_off or REMARK.match(text) or NUMBER.fullmatch(body[end - 1].cells[0].strip()):
            start = index
    return start


def _check_body(header: Row, names: list[str], body: list[Row], report: Report) -> None:
    if not body:
        raise ValueError(_("The file has no data rows. It needs a line of column names and at least one row."))
    if long := next((row for row in body if len(row.cells) > len(names)), None):
        raise ValueError(
            _(
                "Line {line} has more cells than the header on line {header}: {value!r} has no column. Name the "
                "column, put quotes around a cell that holds the separator, or delete what is above the real header.",
                line=long.line,
                header=header.line,
                value=long.cells[-1][:40],
            )
        )
    if len(names) == 1:
        report.note(_("Read as one column, named {name!r}.", name=names[0]))
    above, last = body[:-1], body[-1]
    if (
        last.filled > 1
        and TOTAL.fullmatch(last.cells[0].strip())
        and all(row.cells[0] != last.cells[0] for row in above)
    ):
        rest = [cell.strip() for cell in last.cells[1:] if cell.strip()]
        if all(map(NUMBER.fullmatch, rest)):
            raise ValueError(
                _("Line {line} ({text!r}) looks like a row of totals. Delete it.", line=last.line, text=_excerpt(last))
            )
    values = {(index, cell.strip()) for row in body[:1000] if row.filled > 1 for index, cell in enumerate(row.cells)}
    like_data = [(index, name) in values or bool(NUMBER.fullmatch(name)) for index, name in enumerate(names) if name]
    if all(like_data):
        raise ValueError(
            _(
                "Line {line} ({text!r}) looks like data. Add a line of column names above it.",
                line=header.line,
                text=_excerpt(header),
            )
        )
    if 2 * sum(like_data) >= len(like_data):
        report.note(_("Line {line} gave the column names, though some look like data.", line=header.line))
    if last.filled == 1 < header.filled:
        report.note(_("The last line has only {text!r}. It was kept as a row.", text=_excerpt(last)))


def _decimal_marks(cells: list[str]) -> str:
    """The decimal marks with which a whole column reads as numbers: none, "." or "," or both."""
    values = {cell: value for cell in set(cells) if (value := _numeral(cell)) and value.casefold() not in MISSING}
    if all("(" in cell for cell in values) or any(map(DIGIT_CODE.fullmatch, values.values())):
        return ""
    return "".join(mark for mark, style in STYLES.items() if all(map(style.fullmatch, values.values())))


def _settle_mark(
    name: str, cells: list[str], lines: list[int], shown: set[str], separator: str | None, report: Report
) -> str:
    """The decimal mark for a column that fits both, from the marks `shown` by other columns or from the separator."""
    value = next((cell for cell in dict.fromkeys(cells) if re.search(r"\d[.,]\d", _numeral(cell))), None)
    if value is None or ("." in value and separator == "," and "," not in shown):
        return "."
    if not shown and re.search("[가-힣]", name):  # Korean never has a decimal comma.
        shown = {"."}
    if len(shown) == 1 or (not shown and "." in value and separator != ";"):
        mark = min(shown, default=".")
        report.note(_("{name!r}: read {value!r} with {mark!r} as the decimal mark.", name=name, value=value, mark=mark))
        return mark
    raise ValueError(
        _(
            "Line {line}, column {name!r}: {value!r} may be a decimal or a number of thousands. "
            "Remove the thousands separators, add a 0 to one decimal, or save as .xlsx with number cells.",
            line=lines[cells.index(value)],
            name=name[:40],
            value=value,
        )
    )


def _numbers(name: str, cells: list[str], mark: str, report: Report) -> pd.Series:
    plain = str.maketrans(mark + "−", ".-", GROUPING + ".,".replace(mark, ""))
    tidied = {cell: _numeral(cell) for cell in set(cells)}
    if markers := sorted({value for value in tidied.values() if value.casefold() in MISSING}):
        report.note(_("{name!r}: read {markers} as missing.", name=name, markers=markers))
    numbers = {
        cell: float(value.translate(plain)) if value and value not in markers else math.nan
        for cell, value in tidied.items()
    }
    column = pd.Series([numbers[cell] for cell in cells])
    if all(math.isnan(number) or number.is_integer() and abs(number) < 2**53 for number in numbers.values()):
        return column.astype("Int64" if column.hasnans else "int64")
    return column


def _categories(name: str, cells: list[str], lines: list[int], report: Report) -> pd.Series:
    counts = Counter(cells)
    tidied = {cell: value for cell in counts if (value := _tidy(cell))}
    _explain_text(name, tidied, cells, lines, report)
    wordy = sum(len(value.split()) for value in tidied.values()) > 3 * len(tidied)
    if not (wordy or len(tidied) > max(50, len(cells) / 2)):
        tidied = _unify(name, tidied, counts, report)
    return pd.Series([tidied.get(cell) for cell in cells], dtype="str")


def _explain_text(name: str, tidied: dict[str, str], cells: list[str], lines: list[int], report: Report) -> None:
    """Say why a column that is mostly numbers stays text."""
    values = {cell: value for cell, value in tidied.items() if value.casefold() not in MISSING}
    if not values or 2 * sum(bool(NUMBER.match(value.lstrip("$€£₩"))) for value in values.values()) < len(values):
        return
    odd = (cell for cell, value in values.items() if DIGIT_CODE.fullmatch(value) or not NUMBER.fullmatch(value))
    if cell := next(odd, None):
        line = lines[cells.index(cell)]
        report.note(_("{name!r} is text, because of {value!r} on line {line}.", name=name, value=cell[:40], line=line))
        return
    cell = next(cell for cell, value in values.items() if not STYLES["."].fullmatch(value))
    raise ValueError(
        _(
            "Line {line}, column {name!r}: {value!r} has a decimal comma, but others have a point. Use one of the two.",
            line=lines[cells.index(cell)],
            name=name[:40],
            value=cell[:40],
        )
    )


def _unify(name: str, tidied: dict[str, str], counts: Counter[str], report: Report) -> dict[str, str]:
    """Each cell's category: the commonest of the spellings that differ only in case, spacing, width or Unicode form."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for cell, value in tidied.items():
        groups[" ".join(value.translate(NARROW).casefold().split())].append(cell)
    apart, merged = [], defaultdict(list)
    for group in groups.values():
        spellings: Counter[str] = Counter()
        for cell in group:
            spellings[tidied[cell]] += counts[cell]
        if len(spellings) > 1 and any(map(_is_code, spellings)):
            apart.append(list(spellings))
        else:
            tidied.update(dict.fromkeys(group, spellings.most_common(1)[0][0]))
        for cell in group:
            merged[tidied[cell]].append(cell)
    if merges := [f"{group} → {value!r}" for value, group in merged.items() if len(group) > 1]:
        report.warn(_("{name!r}: merged the spellings {merges}.", name=name, merges="; ".join(merges)))
    if apart:
        codes = "; ".join(map(str, apart))
        report.warn(_("{name!r}: kept apart codes that differ only in case: {codes}.", name=name, codes=codes))
    return tidied


def _is_code(value: str) -> bool:
    """Whether case may carry meaning, as in the genotypes Aa and AaBb."""
    if len(value) <= 2:
        return value.casefold() not in ("no", "ok")
    return len(value) <= 4 and value not in (value.lower(), value.upper(), value.title())

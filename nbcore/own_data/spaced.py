"""Tables with spaces between the cells, as R's write.table and many UCI files have them."""

import re

from nbcore.own_data.numerals import is_number, is_number_or_missing
from nbcore.own_data.report import check_size

QUOTED = re.compile(r'"(?:[^"\\]|\\.|"")*+"(?!\S)')
CELL_OR_LINE_END = re.compile(rf"{QUOTED.pattern}|\S+|\n")
OTHER_SEPARATOR = re.compile(r"[;|\t]|(?<!\d),|,(?!\d+(\s|$))|\d[-:/]\d+,")  # any comma but a decimal one
ALIGNED_NUMBERS = re.compile(r" *\S+  +-?\d")
DATE = re.compile(r"\d\d? \D+ (19|20)\d\d")


def with_tabs(text: str) -> str | None:
    """The same table with tabs between its cells, or None if the text is no such table."""
    lines = [line.strip() for line in text[:100_000].split("\n")[:200] if line.strip()]
    if len(lines) < 2 or not _has_only_spaces(lines):
        return None
    first, *rows = [CELL_OR_LINE_END.findall(line) for line in lines]
    is_quoted = all(map(QUOTED.fullmatch, first))
    is_numbered = all(row[0] == str(number) for number, row in enumerate(rows, 1))
    has_row_names = len(rows[0]) == len(first) + 1 and (is_quoted or is_numbered)  # R's header has no cell for them
    if len(first) < 2 or not (is_quoted or _stand_in_columns(rows, len(first) + has_row_names)):
        return None
    check_size(len(first), len(first) * text.count("\n"))
    text = "\t".join(CELL_OR_LINE_END.findall(text)).replace("\t\n", "\n").replace("\n\t", "\n")
    if has_row_names:
        text = text.replace(first[0], "\t" + first[0], 1)
    return text.replace('\\"', '""')


def _has_only_spaces(lines: list[str]) -> bool:
    """Whether nothing else could be the separator. Aligned columns may have a tab too."""
    bare = QUOTED.sub("", "\n".join(lines[:10]))
    if ALIGNED_NUMBERS.match(bare) and "," not in bare:
        bare = bare.replace("\t", " ")
    return not OTHER_SEPARATOR.search(bare)


def _stand_in_columns(rows: list[list[str]], width: int) -> bool:
    """Whether the words do, which those of sentences, names, dates and amounts such as 170 cm do not."""
    even = [row for row in rows if len(row) == width]
    if len(even) < max(2, 0.9 * len(rows)):
        return False
    if all(is_number(line) or DATE.fullmatch(line) for line in map(" ".join, even)):
        return False
    columns = [set(column) for column in zip(*even, strict=True)]
    if width <= 3 and any(len(column) == 1 for column in columns[:2]):  # Room 101, or 18 to 24
        return False
    has_numbers = any(all(map(is_number_or_missing, column)) for column in columns)
    return has_numbers or (width > 2 and all(2 * len(column) <= len(even) for column in columns))

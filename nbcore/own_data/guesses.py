"""What a person would see at a glance in a table: its label, its identifiers, and its tick-all-that-apply questions."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.cells import Column
from nbcore.model.guessing import guess_kind
from nbcore.model.options import option_splitter

MAX_CLASSES = 100
_LABEL_NAME = re.compile(r"label|target|y|outcome|species|survived|diagnosis|레이블|라벨|정답|생존|품종", re.IGNORECASE)
_LIKELY_NAME = re.compile(
    r"class|result|variety|churn(ed)?|pass(ed)?|play|spam|sentiment|클래스|분류|결과", re.IGNORECASE
)
_ID_NAME = re.compile(
    r"(^|[\W_])(id([\W_]|$)|(no|number|(user)?name|e-?mail( address)?)\W*$)|(?-i:[a-z]I[Dd]$)"
    r"|번호|학번|이름|성명|이메일",
    re.IGNORECASE,
)
_COMMENT_NAME = re.compile(r"comment|feedback|remarks|anything else|의견|비고|하고 싶은 말", re.IGNORECASE)
_TIMESTAMP = r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\D.{0,6}\d:\d\d.{0,16}$"


def kind_of(column: Column) -> str:
    return "options" if _are_options(column) else guess_kind(column)


def _are_options(column: Column) -> bool:
    """Lists of differing lengths, most of whose items come up in other lists too."""
    cells = column.values[:500]
    if not len(cells) or not all(isinstance(cell, str) for cell in cells):
        return False
    lists = [set(options) for options in map(option_splitter(cells), cells)]
    lists_with = Counter(*options for options in lists)
    recurring = sum(times for times in lists_with.values() if times > 1)
    return len({len(options) for options in lists}) > 1 and recurring > 0.7 * lists_with.total()


def unticked(column: Column) -> Any:
    """What a blank means in a column of boxes, which has one value where a box is ticked; or else None."""
    if len(column.values) != 1 or column.categorical or (column.codes >= 0).all():
        return None
    [ticked] = column.values.tolist()
    if isinstance(ticked, str):
        return None if ticked.casefold() in ("no", "false", "아니요", "아니오") else _("no")
    return type(ticked)(0) if isinstance(ticked, int) and ticked else None


def is_identifier(name: str, column: Column, kind: str) -> bool:
    """A timestamp, or a column in which nearly every row differs and that is no measurement and no free text."""
    values, rows = column.values, (column.codes >= 0).sum()
    if rows < 5 or values.dtype.kind == "f" or kind == "options":
        return False
    if all(re.match(_TIMESTAMP, str(value).removesuffix(" 00:00:00")) for value in values[:100]):
        return True
    if len(values) < 0.9 * rows:
        return False
    if _ID_NAME.search(re.sub(r"\(.*\)", "", name)):  # without a hint such as "(8 digits)"
        return True
    if pd.api.types.infer_dtype(values) == "integer":  # rows numbered in order
        return bool((np.diff(values) > 0).all() and values[-1] - values[0] < 1.1 * rows)
    return kind == "category"


def label_of(columns: Mapping[str, Column], kinds: Mapping[str, str]) -> str:
    """A column that is named like a label, or else the last well-filled column of repeating categories."""

    def merits(name: str) -> list[bool]:
        """The weightiest first."""
        codes, values = columns[name][:2]
        filled, one_offs = int((codes >= 0).sum()), int((np.bincount(codes + 1)[1:] == 1).sum())
        are_codes = set(values) == {0, 1} or (name == possible[-1] and set(values) <= set(range(10)))
        return [
            kinds[name] not in ("gaussian", "spike"),
            bool(_LABEL_NAME.fullmatch(name)),
            bool(_LIKELY_NAME.fullmatch(name)),
            kinds[name] == "category",
            not _COMMENT_NAME.search(name),
            2 * len(values) <= filled,
            one_offs <= max(filled / 10, 1),
            2 * filled > len(codes),
            isinstance(values[0], str) or are_codes,  # and not a year
        ]

    possible = [name for name, column in columns.items() if 2 <= len(column.values) <= MAX_CLASSES]
    if not possible:
        raise ValueError(_("No column can be the label, which needs 2 to {most} classes.", most=MAX_CLASSES))
    return max(reversed(possible), key=merits)

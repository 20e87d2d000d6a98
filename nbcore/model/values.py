"""When two cells are the same value.

In training, 170, 170.0 and " 170" are one value, and so are True and "TRUE", but "Aa" and "AA" are two. A question
may also differ from a value in letter case, if that leaves no doubt: "yes" finds "Yes", but "aa" finds neither.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.messages import _

_NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]*)(\.[0-9]+)?")  # a code such as 007 is no number
_TRUTHS = {"true": True, "false": False}


def category(value: Any) -> Hashable:
    """One spelling for each value: 170, 170.0 and "170" are all 170, and a blank is None."""
    if isinstance(value, str):
        value = unicodedata.normalize("NFC", value.strip())
        if not _NUMBER.fullmatch(value):
            return value or None
        value = float(value) if "." in value else int(value)
    if isinstance(value, Decimal):
        value = float(value)
    if isinstance(value, float | np.floating):
        if float(value).is_integer():
            return int(value)
        single = np.float32(value)  # 1.6 stays 1.6 if it has been through a float32
        return float(str(single)) if float(single) == float(value) else float(value)
    if isinstance(value, np.datetime64 | np.timedelta64):
        return pd.Series([value])[0]
    return value.item() if isinstance(value, np.generic) else value


def distinct(cells: Iterable[Any]) -> list[Any]:
    """Each value once, as it is first spelled, and no blanks."""
    spellings = defaultdict(list)
    for cell in cells:
        value = category(cell)
        key = _TRUTHS.get(value.casefold(), value) if isinstance(value, str) else value
        spellings[key].append(cell.strip() if isinstance(cell, str) else cell)
    spellings.pop(None, None)
    values: list[Any] = []
    for key, found in spellings.items():
        typed = list(dict.fromkeys(spelling for spelling in found if isinstance(spelling, str)))
        values += typed if isinstance(key, float) and len(typed) > 1 else found[:1]  # "3.1" and "3.10" are codes
    return values


def categories_in(cells: Iterable[Any], keep_order: bool) -> list[Any]:
    """The distinct values, as numbers where they are. Unless the order is kept: numbers in order, then texts."""
    spelled = distinct(cells)
    values = [category(value) for value in spelled]
    if len(set(values)) < len(values):  # some are codes, so all stay as typed
        values = spelled
    if not keep_order:
        values.sort(key=lambda value: (0, value) if isinstance(value, Real) else (1, str(value)))
    return values


class Values:
    """A column's values, or the classes, and a way to find the one that a cell means."""

    def __init__(self, values: Iterable[Any]) -> None:
        self.values = list(values)
        self.as_typed = {value: position for position, value in enumerate(self.values)}

    @cached_property
    def by_value(self) -> dict[Hashable, int]:
        return {category(value): position for position, value in enumerate(self.values)}

    @cached_property
    def in_any_case(self) -> dict[Hashable, list[int]]:
        positions: dict[Hashable, list[int]] = {}
        for position, value in enumerate(self.values):
            positions.setdefault(_caseless(value), []).append(position)
        return positions

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def position(self, cell: Any) -> int:
        """Of the value as typed, or else of the only one that differs just in letter case. -1 if there is none."""
        typed = cell.strip() if isinstance(cell, str) else cell
        if typed in self.as_typed:
            return self.as_typed[typed]
        if category(cell) in self.by_value:
            return self.by_value[category(cell)]
        alike = self.in_any_case.get(_caseless(cell), [])
        return alike[0] if len(alike) == 1 else -1

    def positions(self, cells: Iterable[Any]) -> np.ndarray:
        return np.array([self.position(cell) for cell in cells], dtype=np.intp)

    def require(self, cell: Any, argument: str) -> int:
        if self.position(cell) < 0:
            message = _("{argument} names {value!r}, a value never seen in training.", argument=argument, value=cell)
            known = [category(value) for value in self.values[:30]]
            raise ValueError(message + " " + _("Use only these: {columns}.", columns=known))
        return self.position(cell)

    def shares(self, named: Mapping[Any, float], argument: str) -> np.ndarray:
        """A probability for each value. Those that are not `named` share the rest equally."""
        shares = np.full(len(self), np.nan)
        for cell, share in named.items():
            if not is_share(share):
                message = _("{argument} must hold numbers from 0 to 1, not {value!r}.", argument=argument, value=share)
                raise ValueError(message)
            shares[self.require(cell, argument)] = share
        others, rest = np.isnan(shares), 1 - np.nansum(shares)
        if rest < -1e-6 or (rest > 1e-6 and not others.any()):
            message = _("{argument} sums to {total:g}.", argument=argument, total=1 - rest)
            raise ValueError(message + " " + _("Give priors that sum to 1, or leave values out to share the rest."))
        shares[others] = np.maximum(rest, 0) / np.maximum(others.sum(), 1)
        return shares


def is_share(number: Any) -> bool:
    return isinstance(number, Real) and 0 <= float(number) <= 1


def _caseless(cell: Any) -> Hashable:
    value = category(cell)
    return _TRUTHS.get(value.casefold(), value.casefold()) if isinstance(value, str) else value

"""When two cells are the same value."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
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
        if value.is_integer():
            return int(value)
        single = np.float32(value)  # 1.6 stays 1.6 if it has been through a float32
        return float(str(single)) if float(single) == float(value) else float(value)
    return value.item() if isinstance(value, np.generic) else value


def identity(value: Any) -> Hashable:
    """What makes two training cells one value: their category, with "TRUE" and "true" as True."""
    value = category(value)
    return _TRUTHS.get(value.casefold(), value) if isinstance(value, str) else value


def categories_in(cells: Iterable[Any], keep_order: bool) -> list[Any]:
    """The distinct values, each as it is first spelled: numbers in order, then texts."""
    spellings: dict[Hashable, Any] = {}
    for value in map(category, cells):
        spellings.setdefault(identity(value), value)
    values = [value for value in spellings.values() if value is not None]
    if not keep_order:
        values.sort(key=lambda value: (0, value) if isinstance(value, Real) else (1, str(value)))
    return values


class Values:
    """A column's values, or the classes, and a way to find the one that a cell means."""

    def __init__(self, values: Iterable[Any]) -> None:
        self.values = list(values)
        self.as_spelled = {category(value): position for position, value in enumerate(self.values)}
        in_any_case = [_caseless(value) for value in self.values]
        times = Counter(in_any_case)
        self.in_any_case = {value: position for position, value in enumerate(in_any_case) if times[value] == 1}

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def position(self, cell: Any) -> int:
        """Of the value as typed, or else of the only one that differs just in letter case. -1 if there is none."""
        position = self.as_spelled.get(category(cell))
        return self.in_any_case.get(_caseless(cell), -1) if position is None else position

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
        if rest < -1e-9 or (rest > 1e-9 and not others.any()):
            message = _("{argument} sums to {total:g}.", argument=argument, total=1 - rest)
            raise ValueError(message + " " + _("Give priors that sum to 1, or leave values out to share the rest."))
        shares[others] = max(rest, 0) / max(others.sum(), 1)
        return shares


def is_share(number: Any) -> bool:
    return isinstance(number, Real) and 0 <= float(number) <= 1


def measurements(cells: np.ndarray, column: Hashable) -> np.ndarray:
    """The cells as floats, with NaN for a blank."""
    if cells.dtype.kind not in "iuf":
        cells = np.array([category(cell) if isinstance(cell, str) else cell for cell in cells], dtype=object)
    numbers = np.asarray(pd.to_numeric(cells, errors="coerce"), dtype=float)
    bad = ~np.isfinite(numbers) & pd.notna(cells)
    if bad.any():
        message = _("The Gaussian column {name!r} holds {value}.", name=column, value=cells[bad][0])
        raise ValueError(message + " " + _("Make that a finite number or a blank, or choose another kind."))
    return numbers


def _caseless(cell: Any) -> Hashable:
    value = identity(cell)
    return value.casefold() if isinstance(value, str) else value

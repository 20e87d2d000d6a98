"""Columns of text as categories, with one spelling for each."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.cells import NARROW, SHEET_ERRORS, RawColumn, tidy
from nbcore.own_data.report import Report


def read_categories(column: RawColumn, na_is_missing: bool, report: Report) -> pd.Series:
    values = [tidy(value) for value in column.values]
    filled = [value for value in values if value]
    is_free_text = sum(len(value.split()) for value in filled[:1000]) > 3 * len(filled[:1000])
    is_identifier = len(filled) > max(50, len(column.codes) / 2)
    missing = set()
    if not is_free_text:
        missing = {"?", *SHEET_ERRORS}.intersection(values)
        if na_is_missing and "NA" in values:
            missing.add("NA")
    if missing:
        tell = report.warn if "NA" in missing else report.note
        tell(_("{name!r}: read {markers} as missing.", name=column.name, markers=sorted(missing)))
    if not (is_free_text or is_identifier):
        values = _unify(column, values, report)
    categories = pd.Series([value if value and value not in missing else None for value in values], dtype="str")
    return pd.Series(categories.values.take(column.codes), dtype=categories.dtype, copy=False)


def _unify(column: RawColumn, values: list[str], report: Report) -> list[str]:
    """For each value, the commonest of the spellings that differ only in case, spacing, width or Unicode form."""
    keys = [" ".join(value.translate(NARROW).casefold().split()) for value in values]
    if all(count == 1 for key, count in Counter(keys).items() if key):
        return values
    counts = np.bincount(column.codes)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for code in pd.unique(column.codes):  # in the file's order, so that the first spelling wins a tie
        spellings[keys[code]][values[code]] += counts[code]
    codes = {key: list(group) for key, group in spellings.items() if len(group) > 1 and any(map(_is_code, group))}
    unified = []
    typed_as = defaultdict(list)
    for key, value, typed in zip(keys, values, column.values, strict=True):
        category = value if key in codes or not key else spellings[key].most_common(1)[0][0]
        unified.append(category)
        typed_as[category].append(typed)
    if merges := [f"{typed} → {category!r}" for category, typed in typed_as.items() if category and len(typed) > 1]:
        report.warn(_("{name!r}: merged the spellings {merges}.", name=column.name, merges="; ".join(merges)))
    if codes:
        apart = "; ".join(map(str, codes.values()))
        report.warn(_("{name!r}: kept apart codes that differ only in case: {codes}.", name=column.name, codes=apart))
    return unified


def _is_code(value: str) -> bool:
    """Whether case may carry meaning, as in the genotypes Aa and AaBb."""
    if len(value) <= 2:
        return value.casefold() not in ("no", "ok")
    return len(value) <= 4 and value not in (value.lower(), value.upper(), value.title())

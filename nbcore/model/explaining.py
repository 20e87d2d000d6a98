"""What the model has learnt, as people read it: one row's score taken apart into its factors, or one column's table."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from nbcore import bayes
from nbcore.display.explanation import Explanation
from nbcore.display.factor import Factor, Fraction
from nbcore.display.messages import _
from nbcore.model import arguments
from nbcore.model.arguments import Smoothing, guesses
from nbcore.model.cells import measurements
from nbcore.model.inputs import TEXTS
from nbcore.model.training import PRESENCE, Counted, Learnt
from nbcore.model.values import category

type Parts = Iterator[Factor | str]  # factors, and a sentence on each thing that is left out


def explain(
    row: Mapping[Hashable, Any], learnt: Learnt, smoothings: Mapping[Hashable, Smoothing], priors: Any = None
) -> Explanation:
    """It speaks only of the columns in `row`."""
    parts: list[Factor | str] = []
    if ignored := [name for name in row if learnt.kinds[name] == "ignored"]:
        parts.append(_("The ignored columns: {columns}.", columns=_some(ignored)))
    for name, cell in row.items():
        if learnt.kinds[name] != "ignored":
            parts += _column(name, cell, learnt, smoothings.get(name, Smoothing()))
    factors = [part for part in parts if isinstance(part, Factor)]
    notes = [part for part in parts if isinstance(part, str)]

    prior, sizes = arguments.prior(learnt, priors), learnt.sizes if priors is None else None
    logs = bayes.log_scores(prior, (factor.log[:, None] for factor in factors), rows=1)[:, 0]
    winners = learnt.classes[bayes.leaders(logs)].tolist()
    return Explanation(learnt.classes, prior, sizes, factors, notes, logs, bayes.log_posterior(logs), winners)


class _Side:
    """A column's table, or that of its absent words, smoothed."""

    def __init__(self, column: Counted, smoothing: Smoothing, absent: bool = False) -> None:
        self.table, self.smoothing, self.p = column.table, smoothing, guesses(column, smoothing.p)
        if absent:
            self.table, self.p = bayes.absences(self.table), 1 - self.p
        self.logs = bayes.log_likelihoods(self.table, smoothing.m, self.p)
        self.left_out = bayes.nobody_has(self.table, smoothing.m, self.p)

    def factor(self, name: Hashable, value: Any, kind: Any, at: int, times: int = 1) -> Factor:
        (counts, totals), (m, _p, alpha) = self.table, self.smoothing
        fraction = Fraction(counts[:, at], totals[:, 0], m, self.p.T[at], alpha)
        return Factor(name, value, kind, times * self.logs[:, at], fraction, times=times)


def _column(name: Hashable, cell: Any, learnt: Learnt, smoothing: Smoothing) -> Parts:
    kind = learnt.kinds[name]
    if pd.isna(cell) or (category(cell) is None and kind not in TEXTS):
        yield _("{name} is blank.", name=name)
    elif kind == "gaussian":
        yield _measurement(name, cell, learnt)
    elif kind in TEXTS:
        yield from _text(name, str(cell), learnt.counted[name], smoothing)
    else:
        side, values = _Side(learnt.counted[name], smoothing), learnt.counted[name].values
        at = values.position(cell)
        if kind == "spike" and at != 0:
            yield side.factor(name, values.values[0], "not", 1)
            yield _measurement(name, cell, learnt)
        elif at < 0:
            yield _("{name} = {value} was never seen in training.", name=name, value=category(cell))
        else:
            yield side.factor(name, values.values[at], "category", at)


def _measurement(name: Hashable, cell: Any, learnt: Learnt) -> Factor | str:
    mean, variance = learnt.bell(name)
    logs = bayes.log_density(measurements(np.array([cell], dtype=object), name), mean, variance)
    if np.isnan(variance).all():
        return _("{name} never varies in training.", name=name)
    return Factor(name, category(cell), "density", logs, bell=(mean, np.sqrt(variance)))


def _text(name: Hashable, text: str, column: Counted, smoothing: Smoothing) -> Parts:
    numbers, found = column.values.numbers, Counter(sorted(column.values.split(text)))
    known, present = {word: numbers[word] for word in found if word in numbers}, _Side(column, smoothing)
    if column.kind != "options":
        yield from [] if known else [_("The text has no known word.")]
        for word, at in known.items():
            yield present.factor(name, word, "present", at, times=found[word] if column.kind == "counts" else 1)
    if unknown := [word for word in found if word not in known]:
        yield _("Never seen in training: {words}.", words=_some(unknown))
    if column.kind not in PRESENCE:
        return

    absent, lacking = _Side(column, smoothing, absent=True), np.ones(len(numbers), dtype=bool)
    lacking[list(known.values())] = False
    if column.kind == "options":  # a yes or a no for each
        for option, at in numbers.items():
            side, answer = (absent, _("no")) if lacking[at] else (present, _("yes"))
            if not side.left_out[at]:
                yield side.factor(f"{name} [{option}]", answer, "category", at)
    else:  # one factor for all the absent words, but a word that causes a zero gets its own
        fatal = lacking & np.isinf(absent.logs).any(axis=0)
        yield from (absent.factor(name, word, "absent", numbers[word]) for word in column.values.where(fatal))
        if (others := lacking & ~fatal & ~absent.left_out).any():
            yield Factor(name, int(others.sum()), "other absent", absent.logs.sum(axis=1, where=others))
    if everywhere := column.values.where(lacking & absent.left_out):
        yield _("The factor is 0 in every class for: {words}.", words=_some(everywhere))


def _some(items: Iterable[Any]) -> str:
    names = list(map(str, items))
    shown = ", ".join(names[:6])
    return shown if len(names) <= 6 else _("{items} and {count} more", items=shown, count=len(names) - 6)


def table(name: Hashable, asked: Any, learnt: Learnt, smoothings: Mapping[Hashable, Smoothing]) -> pd.DataFrame:
    """With the values down and the classes across."""
    if learnt.kinds[name] == "ignored":
        raise ValueError(_("The column {name!r} is ignored, so it has no table.", name=name))
    parts = [_likelihoods(name, asked, learnt.counted[name], smoothings[name])] if name in learnt.counted else []
    if name in learnt.measured:
        mean, variance = learnt.bell(name)
        parts.append(pd.DataFrame([mean, np.sqrt(variance)], index=pd.Index(["mean", "sd"], name=name)))
    return pd.concat(parts).set_axis(learnt.classes, axis="columns")


def _likelihoods(name: Hashable, asked: Any, column: Counted, smoothing: Smoothing) -> pd.DataFrame:
    p = smoothing.p
    if arguments.is_for_one_value(column, p):
        if asked is None:
            raise ValueError(_("A number for p is the prior of one value. Say which: table(column, asked=value)."))
        p = arguments.with_the_rest(column, p, column.values.require(asked, "asked"))
    index = pd.Index(list(column.values), name=name, tupleize_cols=False)
    found = pd.DataFrame(bayes.m_estimate(*column.table, smoothing.m, guesses(column, p)).T, index=index)
    if column.kind not in TEXTS:
        return found
    if asked is None:
        return found.sort_index()
    found = found.loc[[word := column.values.require(asked)]]
    if column.kind in PRESENCE:
        return pd.concat([found, 1 - found]).set_axis(pd.Index([_("present"), _("absent")], name=word))
    return found

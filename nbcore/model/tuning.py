"""Choosing the smoothing and the kind of each column, by leave-one-out."""

from collections.abc import Hashable, Mapping
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from nbcore.model.arguments import Smoothing
from nbcore.model.classifier import NaiveBayes
from nbcore.model.inputs import as_table, by_column
from nbcore.model.leave_one_out import HeldOut
from nbcore.model.selection import worthwhile
from nbcore.model.training import MEASURED, Training, train

ALPHAS = [0.001, 0.01, 0.03, 0.1, 0.3, 1, 3]
MS = [1, 0.01, 0.1, 3, 10, 30, 100, 300, 1000]  # the default first, so that it wins an exact tie
RARE_WORD_PS = [0.001, 0.01]
MS_IN_WORDS = [100, 1000, 10_000, 100_000]  # for word counts, m is a number of imaginary words
NEAR_TIE = 0.001  # in accuracy


def tune(X: Any, y: Any, kinds: Mapping[Any, str] | None = None) -> NaiveBayes:
    """A fitted model with the most accurate setting; among near-ties, that with the lowest log-loss.

    A column whose kind is not given may be ignored, a text read as words or as counts, and numbers in another way.
    The model's `search_` has the leave-one-out results of every setting that was tried, the chosen one first.
    """
    guessed = train(X, y, kinds)
    given = by_column("kinds", kinds, guessed.learnt.kinds, None)
    free = {name: kind for name, kind in guessed.learnt.kinds.items() if given[name] is None}

    trials = _trials(guessed)
    if texts := [name for name, kind in free.items() if kind == "words"]:
        trials += _trials(train(X, y, guessed.learnt.kinds | dict.fromkeys(texts, "counts"), guessed))
    best = _best(trials)
    if changes := _other_kinds(X, y, best, free):
        trials += _trials(train(X, y, best.kinds | changes, guessed))
        best = _best(trials)

    model = NaiveBayes(kinds=dict(best.kinds), **best.setting._asdict()).use(best.held_out.learnt)
    trials.sort(key=lambda trial: (trial is not best, -trial.measures["accuracy"]))
    model.search_ = pd.DataFrame([_described(trial) for trial in trials])
    return model


class Tried(NamedTuple):
    kinds: dict[Hashable, str]
    held_out: HeldOut
    setting: Smoothing
    measures: dict[str, float]


def _trials(training: Training) -> list[Tried]:
    held_out, settings = HeldOut(training), _settings(training.learnt.kinds)
    results = held_out.search(settings).to_dict("records")
    return [Tried(training.learnt.kinds, held_out, *tried) for tried in zip(settings, results, strict=True)]


def _best(trials: list[Tried]) -> Tried:
    top = max(trial.measures["accuracy"] for trial in trials)
    near = [trial for trial in trials if trial.measures["accuracy"] >= top - NEAR_TIE]
    return min(near, key=lambda trial: (trial.measures["log_loss"], -trial.measures["accuracy"]))


def _other_kinds(X: Any, y: Any, trial: Tried, free: Mapping[Hashable, str]) -> dict[Hashable, str]:
    """The `free` columns that should be ignored or read in another way, judged at the trial's setting."""
    held_out, table = trial.held_out, as_table(X)
    others: dict[str, list[Hashable]] = {"category": [], "spike": []}
    for name in (name for name, kind in free.items() if kind in MEASURED):
        rows_with = table[name].value_counts(sort=False)
        if 2 * len(rows_with) <= len(table):  # they repeat enough to be counted
            others["category"].append(name)
        if free[name] == "gaussian" and rows_with.max() > len(table) / 5:
            others["spike"].append(name)
    used = [name for name, kind in trial.kinds.items() if kind != "ignored"]
    if len(used) <= 1 and not any(others.values()):
        return {}

    logs = {name: column[:, 0] for name, column in held_out.log_likelihoods([trial.setting])}
    changes = {(name, "ignored"): -logs[name] for name in used if name in free and len(used) > 1}
    for kind, names in others.items():
        only_those = dict.fromkeys(trial.kinds, "ignored") | dict.fromkeys(names, kind)
        for name, column in HeldOut(train(X, y, only_those)).log_likelihoods([trial.setting]) if names else ():
            changes[name, kind] = column[:, 0] - logs[name]
    kinds = worthwhile(sum(logs.values(), held_out.log_priors[:, 0]), held_out.labels, changes)
    if list(kinds.values()) == ["ignored"] * len(used):  # keep the least harmful column, which came last
        kinds.popitem()
    return kinds


def _settings(kinds: Mapping[Any, str]) -> list[Smoothing]:
    used = set(kinds.values()) - {"gaussian", "ignored"}
    if not used:
        return [Smoothing()]  # smoothing plays no part
    settings = [Smoothing(m, "pooled") for m in (MS_IN_WORDS if used == {"counts"} else MS)]
    if "words" in used:
        texts = [name for name, kind in kinds.items() if kind == "words"]
        settings += [
            Smoothing(m, p if used == {"words"} else dict.fromkeys(texts, p)) for m, p in product(MS, RARE_WORD_PS)
        ]
    return settings + [Smoothing(alpha=alpha) for alpha in ALPHAS]


def _described(trial: Tried) -> dict[str, Any]:
    """A line of `search_`."""
    setting = trial.setting if trial.setting.alpha is None else Smoothing(None, None, trial.setting.alpha)
    return {**setting._asdict(), "kinds": trial.kinds, **trial.measures}

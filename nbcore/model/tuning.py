"""Choosing the smoothing and the kind of each column, by leave-one-out."""

from collections.abc import Hashable, Mapping
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbcore.model.arguments import by_column
from nbcore.model.categories import Categories
from nbcore.model.cells import as_column
from nbcore.model.classifier import NaiveBayes
from nbcore.model.column import Column, Encoded, tally
from nbcore.model.counts import Training, count_rows
from nbcore.model.feature import Ignored
from nbcore.model.leave_one_out import HeldOut, Setting
from nbcore.model.selection import worthwhile
from nbcore.model.words import WordCounts, WordPresence

ALPHAS = [0.001, 0.01, 0.03, 0.1, 0.3, 1, 3]
MS = [1, 0.01, 0.1, 3, 10, 30, 100, 300, 1000]  # the default first, so that it wins an exact tie
RARE_WORD_PS = [0.001, 0.01]
MS_IN_WORDS = [100, 1000, 10_000, 100_000]  # for word counts, m is a number of imaginary words
NEAR_TIE = 0.001  # in accuracy


def tune(X: Any, y: Any, kinds: Mapping[Any, str] | None = None) -> NaiveBayes:
    """A fitted model with the most accurate setting; among near-ties, that with the lowest log-loss.

    A column whose kind is not given may be ignored, a text read as words or as counts, and numbers as categories.
    The model's `search_` has the leave-one-out results of every setting that was tried, the chosen one first.
    """
    as_counts = count_rows(X, y, kinds, texts_as="counts")
    names = list(as_counts.counts.kinds)
    free = {name for name, kind in zip(names, by_column("kinds", kinds, names, None), strict=True) if kind is None}
    texts = {name for name, kind in as_counts.counts.kinds.items() if kind == "counts" and name in free}

    trials = _trials(_recast(as_counts, dict.fromkeys(texts, "words"))) if texts else []
    trials += _trials(as_counts)
    best = _best(trials)
    if changes := _other_kinds(best, free):
        trials += _trials(_recast(best.training, changes))
        best = _best(trials)

    model = NaiveBayes(kinds=best.training.counts.kinds, **best.setting._asdict()).use_counts(best.training.counts)
    trials.sort(key=lambda trial: (trial is not best, -trial.measures["accuracy"]))
    model.search_ = pd.DataFrame([_described(trial) for trial in trials])
    return model


class Tried(NamedTuple):
    training: Training
    held_out: HeldOut
    setting: Setting
    measures: dict[str, float]


def _trials(training: Training) -> list[Tried]:
    held_out, settings = HeldOut(training), _settings(training.counts.kinds)
    results = held_out.search(settings).to_dict("records")
    return [Tried(training, held_out, *tried) for tried in zip(settings, results, strict=True)]


def _best(trials: list[Tried]) -> Tried:
    top = max(trial.measures["accuracy"] for trial in trials)
    near = [trial for trial in trials if trial.measures["accuracy"] >= top - NEAR_TIE]
    return min(near, key=lambda trial: (trial.measures["log_loss"], -trial.measures["accuracy"]))


def _other_kinds(trial: Tried, free: set[Hashable]) -> dict[Hashable, str]:
    """The `free` columns that should be ignored or read as categories, judged at the trial's setting."""
    counts, labels, columns = trial.training
    held_out, setting = trial.held_out, [trial.setting]
    repeating = {}  # measurements that repeat enough to be counted
    for name, kind in counts.kinds.items():
        if name in free and kind == "gaussian" and 2 * pd.Series(columns[name]).nunique() <= len(labels):
            repeating[name] = "category"
    if len(held_out.columns) <= 1 and not repeating:
        return {}

    logs = {name: column[:, :, 0] for name, column in held_out.log_likelihoods(setting)}
    changes = {(name, "ignored"): -logs[name] for name in logs if name in free and len(logs) > 1}
    if repeating:
        only_those = _recast(trial.training, dict.fromkeys(logs, "ignored") | repeating)
        for name, as_category in HeldOut(only_those).log_likelihoods(setting):
            changes[name, "category"] = as_category[:, :, 0] - logs[name]
    kinds = worthwhile(sum(logs.values(), held_out.log_priors()), labels, changes)
    if list(kinds.values()) == ["ignored"] * len(logs):  # keep the least harmful column, which came last
        kinds.popitem()
    return kinds


def _recast(training: Training, kinds: Mapping[Hashable, str]) -> Training:
    """The same rows, without reading them again: counts as "words", numbers as "category", or any column "ignored"."""
    counts, labels, classes = training.counts, training.labels, len(training.counts.classes)
    features, columns = {feature.name: feature for feature in counts.features}, dict(training.columns)
    for name, kind in kinds.items():
        if kind == "ignored":
            features[name] = Ignored(name)
        elif isinstance(as_counts := features[name], WordCounts):
            features[name] = as_words = WordPresence(name)
            as_words.vocabulary = as_counts.vocabulary
            codes, occurrences = columns[name]
            rows = tally(Column(codes, np.arange(occurrences.shape[0])), labels, classes)
            columns[name] = Encoded(codes, as_words.count(occurrences, rows))
        else:
            features[name] = as_categories = Categories(name)
            column = as_column(pd.Series(columns[name]))
            columns[name] = Encoded(column.codes, as_categories.fit(column, labels, classes))
    return Training(counts._replace(features=list(features.values())), labels, columns)


def _settings(kinds: Mapping[Any, str]) -> list[Setting]:
    used = set(kinds.values()) - {"gaussian", "ignored"}
    if not used:
        return [Setting()]  # smoothing plays no part
    settings = [Setting(m, "pooled") for m in (MS_IN_WORDS if used == {"counts"} else MS)]
    if "words" in used:
        texts = [name for name, kind in kinds.items() if kind == "words"]
        settings += [
            Setting(m, p if used == {"words"} else dict.fromkeys(texts, p)) for m, p in product(MS, RARE_WORD_PS)
        ]
    return settings + [Setting(alpha=alpha) for alpha in ALPHAS]


def _described(trial: Tried) -> dict[str, Any]:
    """A line of `search_`."""
    setting = trial.setting if trial.setting.alpha is None else Setting(None, None, trial.setting.alpha)
    return {**setting._asdict(), "kinds": trial.training.counts.kinds, **trial.measures}

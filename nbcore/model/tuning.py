"""Choosing the smoothing, the model of each text, and the columns to use, by leave-one-out."""

from collections.abc import Hashable, Mapping
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from nbcore.model.arguments import by_column
from nbcore.model.classifier import NaiveBayes
from nbcore.model.counts import Training, count
from nbcore.model.feature import Ignored
from nbcore.model.inputs import Column
from nbcore.model.leave_one_out import HeldOut, Setting
from nbcore.model.selection import harmful_columns
from nbcore.model.words import WordCounts, Words

ALPHAS = [0.001, 0.01, 0.03, 0.1, 0.3, 1, 3]
MS = [1, 0.01, 0.1, 3, 10, 30, 100, 300, 1000]  # the default first, so that it wins an exact tie
RARE_WORD_PS = [0.001, 0.01]
MS_IN_WORDS = [100, 1000, 10_000, 100_000]  # for word counts, m is a number of imaginary words
NEAR_TIE = 0.001  # in accuracy


def tune(X: Any, y: Any, kinds: Mapping[Any, str] | None = None) -> NaiveBayes:
    """A fitted model with the most accurate setting; among near-ties, that with the lowest log-loss.

    A column whose kind is not given may be read as words or as counts if it is a text, and may be ignored.
    The model's `search_` has the leave-one-out results of every setting that was tried, the chosen one first.
    """
    as_counts = count(X, y, kinds, texts_as="counts")
    names = [feature.name for feature in as_counts.counts.features]
    free = {name for name, kind in zip(names, by_column("kinds", kinds, names, None), strict=True) if kind is None}
    texts = {name for name, kind in _kinds(as_counts).items() if kind == "counts" and name in free}

    trials = _trials(_recast(as_counts, texts, "words")) if texts else []
    trials += _trials(as_counts)
    best = _best(trials)
    if len(names) > 1 and (harmful := harmful_columns(best.held_out, best.setting, free)):
        trials += _trials(_recast(best.training, set(harmful), "ignored"))
        best = _best(trials)

    model = NaiveBayes(kinds=_kinds(best.training), **best.setting._asdict())._use(best.training.counts)
    trials.sort(key=lambda trial: (trial is not best, -trial.measures["accuracy"]))
    model.search_ = pd.DataFrame([_described(trial) for trial in trials])
    return model


class Trial(NamedTuple):
    training: Training
    held_out: HeldOut
    setting: Setting
    measures: dict[str, float]


def _trials(training: Training) -> list[Trial]:
    held_out, settings = HeldOut(training), _settings(_kinds(training))
    results = held_out.search(settings).to_dict("records")
    return [Trial(training, held_out, *tried) for tried in zip(settings, results, strict=True)]


def _best(trials: list[Trial]) -> Trial:
    top = max(trial.measures["accuracy"] for trial in trials)
    near = [trial for trial in trials if trial.measures["accuracy"] >= top - NEAR_TIE]
    return min(near, key=lambda trial: (trial.measures["log_loss"], -trial.measures["accuracy"]))


def _kinds(training: Training) -> dict[Any, str]:
    return {feature.name: feature.kind for feature in training.counts.features}


def _recast(training: Training, names: set[Hashable], kind: str) -> Training:
    """The same rows with some columns as "ignored", or some counts as "words", without reading them again."""
    counts, labels, columns = training
    features, columns = list(counts.features), list(columns)
    for position, (feature, column) in enumerate(zip(counts.features, training.columns, strict=True)):
        if feature.name in names and kind == "words" and isinstance(feature, WordCounts):
            features[position] = presence = Words(feature.name)
            presence.vocabulary = feature.vocabulary
            bags = presence.count(column.values, column.tally(labels, len(counts.classes)))
            columns[position] = Column(column.codes, bags)
        elif feature.name in names:
            features[position] = Ignored(feature.name)
            features[position].fit(Column(column.codes, ()), labels, len(counts.classes))
    return Training(counts._replace(features=features), labels, columns)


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


def _described(trial: Trial) -> dict[str, Any]:
    """A line of `search_`."""
    kinds = _kinds(trial.training)
    setting = trial.setting if trial.setting.alpha is None else Setting(None, None, trial.setting.alpha)
    texts = ", ".join(kind for kind in kinds.values() if kind in ("words", "counts"))
    ignored = [name for name, kind in kinds.items() if kind == "ignored"]
    return {**setting._asdict(), "texts": texts, "ignored": ignored, **trial.measures}

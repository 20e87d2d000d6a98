"""One row's prediction, taken apart into its factors. The logs are those that the columns give in `predict`."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.explanation import Explanation
from nbcore.display.factor import Factor, Fraction
from nbcore.display.messages import _
from nbcore.model.categories import Categories
from nbcore.model.cells import measurements
from nbcore.model.estimate import Smoothing, left_out, log, m_estimate
from nbcore.model.feature import Feature
from nbcore.model.gaussian import Gaussian, log_density
from nbcore.model.options import Options
from nbcore.model.scores import leaders, log_posterior
from nbcore.model.values import category
from nbcore.model.words import Texts, WordPresence

Parts = list[Factor | str]  # factors, and a sentence on each thing that is left out


def explain(
    row: Mapping[Hashable, Any],
    features: Sequence[tuple[Feature, Smoothing]],
    classes: np.ndarray,
    prior: np.ndarray,
    sizes: np.ndarray | None,
) -> Explanation:
    parts: Parts = []
    if ignored := [str(feature.name) for feature, _smoothing in features if feature.kind == "ignored"]:
        parts.append(_("The ignored columns: {columns}.", columns=_some(ignored)))
    for feature, smoothing in features:
        cell = row.get(feature.name)
        if feature.kind == "ignored":
            continue
        if pd.isna(cell) or (category(cell) is None and not isinstance(feature, Texts)):
            parts.append(_("{name} is blank.", name=feature.name))
        elif isinstance(feature, Categories):
            parts += _category(feature, cell, smoothing)
        elif isinstance(feature, Gaussian):
            parts += _measurement(feature, cell)
        elif isinstance(feature, Options):
            parts += _options(feature, str(cell), smoothing)
        elif isinstance(feature, Texts):
            parts += _text(feature, str(cell), smoothing)
    factors = [part for part in parts if isinstance(part, Factor)]
    notes = [part for part in parts if isinstance(part, str)]
    log_scores = sum((factor.log for factor in factors), log(prior))
    winners = classes[leaders(log_scores[None])[0]].tolist()
    return Explanation(classes, prior, sizes, factors, notes, log_scores, log_posterior(log_scores[None])[0], winners)


def _category(feature: Categories, value: Any, smoothing: Smoothing) -> Parts:
    position = feature.values.position(value)
    if position < 0:
        return [_("{name} = {value} was never seen in training.", name=feature.name, value=category(value))]
    p = feature.guesses(smoothing.p)[position]
    fraction = Fraction(feature.counts[position], feature.totals, smoothing.m, p, smoothing.alpha)
    logs = feature.log_likelihood(np.array([position]), smoothing)[0]
    return [Factor(feature.name, feature.values.values[position], "category", logs, fraction)]


def _measurement(feature: Gaussian, cell: Any) -> Parts:
    logs = log_density(measurements(np.array([cell], dtype=object), feature.name), feature.mean, feature.variance)
    if np.isnan(feature.variance).all():
        return [_("{name} never varies in training.", name=feature.name)]
    return [Factor(feature.name, category(cell), "density", logs, bell=(feature.mean, np.sqrt(feature.variance)))]


def _text(feature: Texts, text: str, smoothing: Smoothing) -> Parts:
    numbers, found = feature.vocabulary.numbers, Counter(sorted(feature.vocabulary.split(text)))
    known = {word: numbers[word] for word in found if word in numbers}
    lines, guesses = list(known.values()), feature.guesses(smoothing)
    logs = log(m_estimate(feature.counts[lines], feature.totals, smoothing.m, guesses[lines, None]))
    parts: Parts = [] if known else [_("The text has no known word.")]
    for word, number, word_logs in zip(known, lines, logs, strict=True):
        times = 1 if isinstance(feature, WordPresence) else found[word]
        fraction = Fraction(feature.counts[number], feature.totals, smoothing.m, guesses[number], smoothing.alpha)
        parts.append(Factor(feature.name, word, "present", times * word_logs, fraction, times=times))
    if unknown := [word for word in found if word not in known]:
        parts.append(_("Never seen in training: {words}.", words=_some(unknown)))
    if isinstance(feature, WordPresence):
        parts += _absent_words(feature, lines, smoothing)
    return parts


def _options(feature: Options, text: str, smoothing: Smoothing) -> Parts:
    """A yes or a no for each option."""
    ticked, p = feature.vocabulary.split(text), feature.guesses(smoothing)
    present, absent = log(feature.likelihoods(smoothing)), feature.log_absent(smoothing)
    parts: Parts = []
    for option, number in feature.vocabulary.numbers.items():
        name, counts = f"{feature.name} [{option}]", feature.counts[number]
        if option in ticked:
            fraction = Fraction(counts, feature.totals, smoothing.m, p[number], smoothing.alpha)
            parts.append(Factor(name, _("yes"), "category", present[number], fraction))
        elif left_out((feature.totals - counts).sum(), smoothing.m, 1 - p[number]):
            parts.append(_("The factor is 0 in every class for: {words}.", words=option))
        else:
            fraction = Fraction(feature.totals - counts, feature.totals, smoothing.m, 1 - p[number], smoothing.alpha)
            parts.append(Factor(name, _("no"), "category", absent[number], fraction))
    if unknown := [option for option in ticked if option not in feature.vocabulary.numbers]:
        parts.append(_("Never seen in training: {words}.", words=_some(unknown)))
    return parts


def _absent_words(feature: WordPresence, present: list[int], smoothing: Smoothing) -> Parts:
    """One factor for them all, except that a word which causes a zero gets its own."""
    logs, without, p = feature.log_absent(smoothing), feature.totals - feature.counts, 1 - feature.guesses(smoothing)
    absent = np.ones(len(logs), dtype=bool)
    absent[present] = False
    fatal = absent & np.isinf(logs).any(axis=1)
    void = absent & left_out(without.sum(axis=1), smoothing.m, p)
    others = absent & ~fatal & ~void

    parts: Parts = []
    words = list(feature.vocabulary) if fatal.any() or void.any() else []
    for number in np.flatnonzero(fatal):
        fraction = Fraction(without[number], feature.totals, smoothing.m, p[number], smoothing.alpha)
        parts.append(Factor(feature.name, words[number], "absent", logs[number], fraction))
    if others.any():
        parts.append(Factor(feature.name, int(others.sum()), "other absent", logs.sum(axis=0, where=others[:, None])))
    if void.any():
        everywhere = [words[number] for number in np.flatnonzero(void)]
        parts.append(_("The factor is 0 in every class for: {words}.", words=_some(everywhere)))
    return parts


def _some(items: list[str]) -> str:
    shown = ", ".join(items[:6])
    return shown if len(items) <= 6 else _("{items} and {count} more", items=shown, count=len(items) - 6)

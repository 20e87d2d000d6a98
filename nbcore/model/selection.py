"""Which columns a model does clearly better without.

Naive Bayes counts twice what two columns both say, and no smoothing mends that. Leaving one of them out does.
"""

from collections.abc import Collection, Hashable

import numpy as np

from nbcore.model.leave_one_out import HeldOut, Setting
from nbcore.model.scores import log_posterior, verdicts

PASSES = 3  # over the columns, at most


def harmful_columns(held_out: HeldOut, setting: Setting, candidates: Collection[Hashable]) -> list[Hashable]:
    """Some of the `candidates`; none, unless leaving them out gains more than chance could. Needs m > 0."""
    labels = held_out.labels
    # With the rows innermost, sums over a few classes are far quicker.
    log_scores = np.asfortranarray(held_out.log_scores([setting])[:, :, 0])
    logs = {name: np.asfortranarray(column[:, :, 0]) for name, column in held_out.log_likelihoods([setting])}
    right_at_first = verdicts(log_scores) == labels

    # Drop a column whenever that makes the posteriors better, and remember the most accurate point on the way.
    dropped: list[Hashable] = []
    best, right_at_best = list(dropped), right_at_first
    error = _squared_error(log_scores, labels)
    for _pass in range(PASSES):
        before = len(dropped)
        errors = {name: _squared_error(log_scores - logs[name], labels) for name in logs if name in candidates}
        for name in sorted(errors, key=errors.__getitem__):
            without = log_scores - logs[name]
            if len(logs) > 1 and (error_without := _squared_error(without, labels)) < error:
                log_scores, error = without, error_without
                dropped.append(name)
                del logs[name]
                right = verdicts(log_scores) == labels
                if right.sum() >= right_at_best.sum():
                    best, right_at_best = list(dropped), right
        if len(dropped) == before:
            break

    # If the rows whose verdict changed were coin tosses, the gain would have a standard deviation of their root.
    gain, changed = right_at_best.sum() - right_at_first.sum(), (right_at_best != right_at_first).sum()
    return best if gain > 2 * np.sqrt(changed) else []


def _squared_error(log_scores: np.ndarray, labels: np.ndarray) -> float:
    """The Brier score. Unlike accuracy it notices a small gain, and unlike log-loss no single row can rule it."""
    errors = np.exp(log_posterior(log_scores))
    errors[np.arange(len(labels)), labels] -= 1
    return float((errors**2).sum())

"""Which columns a model does clearly better to ignore, or to read as another kind.

Naive Bayes counts twice what two columns both say, and a bell curve fits some numbers badly. No smoothing mends either.
"""

from collections.abc import Hashable, Mapping

import numpy as np

from nbcore.bayes import log_posterior, verdicts

PASSES = 3  # over the columns, at most
Change = tuple[Hashable, str]  # a column, and the kind that it could take


def worthwhile(log_scores: np.ndarray, labels: np.ndarray, changes: Mapping[Change, np.ndarray]) -> dict[Hashable, str]:
    """The changes to make: none, unless they gain more than chance could.

    `log_scores` are leave-one-out's, by [class, row]. Each change comes with what it adds to them.
    """
    log_scores = np.ascontiguousarray(log_scores)  # with the rows innermost, sums over a few classes are far quicker
    left = {change: np.ascontiguousarray(added) for change, added in changes.items()}
    right_at_first = verdicts(log_scores) == labels

    # Make each change that betters the posteriors, the most promising first, and remember the most accurate point.
    made: dict[Hashable, str] = {}
    best, right_at_best = {}, right_at_first
    error = _squared_error(log_scores, labels)
    for _pass in range(PASSES):
        errors = {change: _squared_error(log_scores + left[change], labels) for change in left if change[0] not in made}
        promising = sorted((change for change in errors if errors[change] < error), key=errors.__getitem__)
        for name, kind in promising:
            changed = log_scores + left[name, kind]
            if name not in made and (new_error := _squared_error(changed, labels)) < error:
                log_scores, error, made[name] = changed, new_error, kind
                right = verdicts(log_scores) == labels
                if right.sum() >= right_at_best.sum():
                    best, right_at_best = dict(made), right
        if not promising:
            break

    # Were the verdicts that changed coin tosses, the gain's standard deviation would be the root of their number.
    gain = right_at_best.sum() - right_at_first.sum()
    return best if gain > 2 * np.sqrt((right_at_best != right_at_first).sum()) else {}


def _squared_error(log_scores: np.ndarray, labels: np.ndarray) -> float:
    """The Brier score. Unlike accuracy it notices a small gain, and unlike log-loss no single row can rule it."""
    errors = np.exp(log_posterior(log_scores))
    errors[labels, np.arange(len(labels))] -= 1
    return float((errors**2).sum())

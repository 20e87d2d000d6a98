"""From log scores to posteriors and verdicts. Rows run along axis 0, and classes along axis 1.

`asfortranarray` changes no number. It lays the rows out innermost, which makes work across a few classes far quicker.
"""

import numpy as np


def log_posterior(log_scores: np.ndarray) -> np.ndarray:
    """Divide each score by the sum of the scores, without leaving the logs. NaN where every class scores 0."""
    log_scores = np.asfortranarray(log_scores)
    top = log_scores.max(axis=1, keepdims=True)
    shifted = log_scores - np.where(top == -np.inf, np.nan, top)  # the top score is now 1, so exp cannot lose it
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def leaders(log_scores: np.ndarray) -> np.ndarray:
    """Which classes share the top score, give or take rounding. None do where every class scores 0."""
    log_scores = np.asfortranarray(log_scores)
    top = log_scores.max(axis=1, keepdims=True)
    rounding = 1e-9 + 1e-13 * np.abs(top)
    return (log_scores >= top - rounding) & (top > -np.inf)


def verdicts(log_scores: np.ndarray) -> np.ndarray:
    """The number of the first leading class, or -1 where there is none."""
    leading = leaders(log_scores)
    return np.where(leading.any(axis=1), leading.argmax(axis=1), -1)

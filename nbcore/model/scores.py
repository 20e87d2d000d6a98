"""From log scores to posteriors and verdicts. Classes run along axis 1."""

import numpy as np


def log_posterior(log_scores: np.ndarray) -> np.ndarray:
    """Normalise without leaving the logs. Where every class scores 0 there is no posterior: NaN."""
    top = _top(log_scores)
    shifted = log_scores - np.where(top == -np.inf, np.nan, top)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def leaders(log_scores: np.ndarray) -> np.ndarray:
    """Which classes share the top score, give or take rounding. None do where every class scores 0."""
    top = _top(log_scores)
    return (log_scores >= top - (1e-9 + 1e-13 * np.abs(top))) & (top > -np.inf)


def verdicts(log_scores: np.ndarray) -> np.ndarray:
    """The number of the first leading class, or -1 where there is none."""
    leading = leaders(log_scores)
    return np.where(leading.any(axis=1), leading.argmax(axis=1), -1)


def _top(log_scores: np.ndarray) -> np.ndarray:
    return log_scores.max(axis=1, keepdims=True)


def add_column(log_scores: np.ndarray, by_value: np.ndarray, codes: np.ndarray) -> None:
    """Add each row's factor in place. The code -1, a blank, picks an extra row of log 1."""
    log_scores += np.concatenate([by_value, np.zeros((1, *by_value.shape[1:]))]).take(codes, axis=0)

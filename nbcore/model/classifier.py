"""The classifier: score = prior × the product of one likelihood for each column, and the top score wins."""

import copy
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.model import arguments
from nbcore.model.cells import as_column, as_numbers
from nbcore.model.column import Encoded, look_up
from nbcore.model.counts import Counts, count_rows
from nbcore.model.estimate import Smoothing, log
from nbcore.model.estimator import Estimator
from nbcore.model.explaining import explain
from nbcore.model.feature import Counted, Feature
from nbcore.model.gaussian import Gaussian, log_densities
from nbcore.model.inputs import matching_columns, one_row, require_known
from nbcore.model.labels import as_labels
from nbcore.model.scores import log_posterior, verdicts
from nbcore.model.values import Values


class Rows(NamedTuple):
    """Rows that a model has read once, so that it and its `smoothed` copies can score them again and again."""

    counts: Counts
    columns: dict[Hashable, Encoded]  # the counted ones
    numbers: np.ndarray  # the Gaussian ones, by [column, row]


class NaiveBayes(Estimator):
    """Naive Bayes with the m-estimate, for any mix of categories, texts and measurements.

    m: the weight of the prior guess, in imaginary rows: a number, or {column: number}.
    p: the prior guess: "pooled", "uniform", a number, or {column: {value: prior}}.
    kinds: {column: "category" | "words" | "counts" | "options" | "gaussian" | "ignored"}; others are guessed.
    alpha: in place of m and p, a number to add to every count.
    priors: {class: probability}, in place of the classes' shares of the rows.
    """

    def __init__(
        self,
        m: Any = 1,
        p: Any = "pooled",
        kinds: Mapping[Any, str] | None = None,
        alpha: Any = None,
        priors: Mapping[Any, float] | None = None,
    ) -> None:
        self.m = m
        self.p = p
        self.kinds = kinds
        self.alpha = alpha
        self.priors = priors

    def fit(self, X: Any, y: Any) -> Self:
        """Count. Smoothing waits until a question is asked."""
        training = count_rows(X, y, self.kinds)
        return self.use_counts(training.counts)

    def prior(self) -> np.ndarray:
        """P(class): each class's share of the training rows, unless `priors` were given."""
        counts = self._fitted()
        if self.priors is None:
            return counts.sizes / counts.sizes.sum()
        return arguments.priors(self.priors, counts.classes)

    def predict_joint_log_proba(self, X: Any) -> np.ndarray:
        """The log of each score by [row, class]. In logs the product is a sum, and a true zero is -inf."""
        counts, columns, numbers = self._read(X)
        log_scores = np.tile(log(self.prior()), (numbers.shape[1], 1))
        for feature, smoothing in self.smoothed_features():
            if isinstance(feature, Counted):
                codes, encoded = columns[feature.name]
                by_value = feature.log_likelihood(encoded, smoothing)  # once for each distinct value
                log_scores += look_up(by_value, codes)  # each row takes its own value's
        if gaussians := [feature for feature in counts.features if isinstance(feature, Gaussian)]:
            log_scores += log_densities(gaussians, numbers)
        return log_scores

    def predict_log_proba(self, X: Any) -> np.ndarray:
        return log_posterior(self.predict_joint_log_proba(X))

    def predict_proba(self, X: Any) -> np.ndarray:
        """The posterior by [row, class]; NaN where every class scores 0."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Any) -> np.ndarray:
        """Each row's class: the first one in a tie, and None where every class scores 0."""
        best = verdicts(self.predict_joint_log_proba(X))
        if (best >= 0).all():
            return self.classes_[best]
        return np.where(best >= 0, self.classes_.astype(object)[best], np.array(None))

    def score(self, X: Any, y: Any) -> float:
        """Accuracy. A row with no verdict counts as wrong."""
        best = verdicts(self.predict_joint_log_proba(X))
        names, labels = as_labels(y, X, len(best))
        truth = Values(self.classes_).positions(names)[labels]
        return float(np.mean((best == truth) & (best >= 0)))

    def table(self, column: Hashable, asked: Any = None) -> pd.DataFrame:
        """P(value | class), with values down and classes across. A number for p belongs to the value `asked`."""
        by_name = {feature.name: (feature, smoothing) for feature, smoothing in self.smoothed_features()}
        require_known("column", [column], list(by_name))
        feature, smoothing = by_name[column]
        return feature.table(smoothing, asked).set_axis(self.classes_, axis="columns")

    def smoothing(self, column: Hashable) -> Smoothing:
        """The m and p of one column."""
        return {feature.name: smoothing for feature, smoothing in self.smoothed_features()}[column]

    def explain(self, row: Any) -> Explanation:
        """The worked calculation for one row: a mapping, a Series, a list of cells, or a lone text."""
        counts = self._fitted()
        sizes = counts.sizes if self.priors is None else None
        return explain(one_row(row, self.kinds_), self.smoothed_features(), counts.classes, self.prior(), sizes)

    def smoothed(self, m: Any = None, p: Any = None, alpha: Any = None, priors: Any = None) -> Self:
        """A new model on the same counts. An argument that is not given stays as it is."""
        model = copy.copy(self)
        if alpha is not None:
            model.set_params(m=1, p="pooled", alpha=alpha)
        elif self.alpha is not None and (m is not None or p is not None):  # spell out what alpha stood for
            each_m = {feature.name: smoothing.m for feature, smoothing in self.smoothed_features()}
            model.set_params(m=each_m, p="uniform", alpha=None)
        given = {"m": m, "p": p, "priors": priors}
        model.set_params(**{name: value for name, value in given.items() if value is not None})
        return model.use_counts(self._fitted())

    def encode(self, X: Any) -> Rows:
        """Read rows once. The `predict` methods and `score` take the result in place of X."""
        rows = self._read(X)
        return rows._replace(numbers=rows.numbers.copy())  # X may change later

    def _read(self, X: Any) -> Rows:
        counts = self._fitted()
        if isinstance(X, Rows):
            if X.counts is not counts:
                raise ValueError(_("X was encoded by a model with other counts. Encode it again."))
            return X
        table, columns = matching_columns(X, self.kinds_), {}
        for feature in counts.features:
            if isinstance(feature, Counted):
                column = as_column(table[feature.name])
                columns[feature.name] = Encoded(column.codes, feature.encode(column.values))
        measured = [name for name, kind in self.kinds_.items() if kind == "gaussian"]
        return Rows(counts, columns, as_numbers(table, measured) if measured else np.zeros((0, len(table))))

    def use_counts(self, counts: Counts) -> Self:
        """Become the model of rows that have been counted already."""
        arguments.smoothings(counts.features, self.m, self.p, self.alpha)  # so that a bad one raises now, not later
        if self.priors is not None:
            arguments.priors(self.priors, counts.classes)
        self.counts_ = counts
        self.classes_ = counts.classes
        self.kinds_ = counts.kinds
        self.n_features_in_ = len(counts.features)
        vars(self).pop("search_", None)  # what `tune` found was for other counts or arguments
        return self

    def smoothed_features(self) -> list[tuple[Feature, Smoothing]]:
        """Each column, with its own m and p."""
        features = self._fitted().features
        return list(zip(features, arguments.smoothings(features, self.m, self.p, self.alpha), strict=True))

    def _fitted(self) -> Counts:
        if not hasattr(self, "counts_"):
            raise ValueError(_("This model has counted nothing yet. Call fit(X, y) first."))
        return self.counts_

"""What each function of the student's own classifier is tried on, and what it should give."""

import numpy as np
import pandas as pd

from nbcore import datasets
from nbcore.display.messages import _
from nbcore.exercises.marking import Cases, Choice, Key
from nbcore.exercises.mistakes import estimate_key, log_score_key
from nbcore.model.classifier import NaiveBayes

Row = tuple[str, ...]


class Data(list[tuple[Row, str]]):
    """A table as the student's functions take it: a list of (x, label). Feedback shows it by its name."""

    def __init__(self, name: str, table: pd.DataFrame, copies: int = 1) -> None:
        self.name, self.copies = name, copies  # each feature is there `copies` times
        self.X, self.y = table.iloc[:, :-1], table.iloc[:, -1]
        super().__init__((tuple(row[:-1]) * copies, row[-1]) for row in table.to_numpy())

    def __repr__(self) -> str:
        return self.name


def step_key(exercise: str) -> Cases | None:
    tennis, commute = Data("tennis", datasets.tennis()), Data("commute", datasets.commute())
    wide = Data("wide_tennis", datasets.tennis(), copies=300)  # its scores are too small for a float
    classes = [(tennis, "no"), (commute, "bike"), (commute, "walk")]
    values = [(tennis, "no", 0, "sunny"), (tennis, "no", 0, "overcast"), (commute, "bus", 1, "wet")]
    day = ("sunny", "cool", "high", "strong")
    questions = [(tennis, "yes", day, 1), (commute, "bike", ("far", "wet", "no"), 0.5), (wide, "no", day * 300, 1)]
    to_judge = [(commute, ("middle", "dry", "yes"), 1), (commute, ("near", "dry", "no"), 0.5), (tennis, day, 1)]
    match exercise:
        case "9.1":
            return [(case, _class_size(*case)) for case in classes]
        case "9.2":
            return [(case, _prior(*case)) for case in classes]
        case "9.3":
            return [(case, _count(*case)) for case in values]
        case "9.4":
            return [((*case, 2), _factor(*case, alpha=2)) for case in values]
        case "9.5":
            return [(case, _log_score(*case)) for case in questions]
        case "9.6":
            return [(case, _posterior(*case)) for case in questions]
        case "9.7":
            return [(case, _verdict(*case)) for case in to_judge]
    return None


def _class_size(data: Data, c: str) -> Key:
    size = int((data.y == c).sum())
    slips: dict[str, float] = {
        _("That counts all the rows. Count only those whose label is c."): len(data),
        _("That is the class's share of the rows. Give their number."): size / len(data),
    }
    return Key(size, slips)


def _prior(data: Data, c: str) -> Key:
    size = (data.y == c).sum()
    slips = {
        _("That is the class's size. Divide it by the number of all rows."): size,
        _("That gives every class the same prior. Use the class's share of the rows."): 1 / data.y.nunique(),
    }
    return Key(size / len(data), slips)


def _count(data: Data, c: str, i: int, value: str) -> Key:
    has_value, in_class = data.X.iloc[:, i] == value, data.y == c
    slips = {
        _("You counted in every class. Count only the rows whose label is c."): has_value.sum(),
        _("A row must have the label and the value. Use `and`, not `or`."): (has_value | in_class).sum(),
        _("That is a share of the class. Give the number of rows."): has_value[in_class].mean(),
    }
    return Key(int((has_value & in_class).sum()), slips)


def _factor(data: Data, c: str, i: int, value: str, alpha: float) -> Key:
    column = data.X.iloc[:, i]
    in_class = column[data.y == c]
    count, size, V = (in_class == value).sum(), len(in_class), column.nunique()
    key = estimate_key(count, size, len(data), alpha * V, 1 / V, alpha)
    for message, values in [
        (_("You took V from this class alone. Count the feature's values in all the rows."), in_class.nunique()),
        (_("You used the number of classes for V. It is the feature's number of values."), data.y.nunique()),
    ]:
        key.slips[message] = (count + alpha) / (size + alpha * values)
    key.slips[_("You added 1. Add alpha, which need not be 1.")] = (count + 1) / (size + V)
    key.slips[_("You added V below the line. Add alpha × V.")] = (count + alpha) / (size + V)
    return key


def _logs(data: Data, x: Row, alpha: float) -> tuple[pd.Series, pd.DataFrame]:
    """The log of each class's prior, and of its factors: features down, classes across."""
    why = NaiveBayes(alpha=alpha).fit(data.X, data.y).explain(x[: data.X.shape[1]])
    factors = pd.DataFrame([factor.log for factor in why.factors] * data.copies, columns=why.classes)
    return pd.Series(np.log(why.prior), index=why.classes), factors


def _log_score(data: Data, c: str, x: Row, alpha: float) -> Key:
    priors, factors = _logs(data, x, alpha)
    key = log_score_key(np.exp(priors[c]), np.exp(factors[c]).tolist())
    key.slips[_("That is the score. Give its log.")] = np.exp(key.right)
    key.slips[_("Only the first feature counts. Is the `return` inside the loop?")] = priors[c] + factors[c][0]
    return key


def _posterior(data: Data, c: str, x: Row, alpha: float) -> Key:
    priors, factors = _logs(data, x, alpha)
    logs = priors + factors.sum()
    scores, scaled = np.exp(logs), np.exp(logs - logs.max())
    unscaled = scores[c] / scores.sum() if scores.any() else np.nan
    slips = {
        _("That is a score, not a posterior. Divide it by the sum of all the classes' scores."): scores[c],
        _("You subtracted the largest log score, but did not divide by the sum."): scaled[c],
        _("You divided logs by their sum. Undo the logs with exp first."): logs[c] / logs.sum(),
        _("With many features every exp underflows to 0. Subtract the largest log score first."): unscaled,
    }
    return Key(scaled[c] / scaled.sum(), slips)


def _verdict(data: Data, x: Row, alpha: float) -> Choice:
    priors, factors = _logs(data, x, alpha)
    logs = priors + factors.sum()
    best = logs.idxmax()
    replies = {c: _("For {given} it gave {gave}, not {right}.", given=x, gave=c, right=best) for c in logs.index}
    replies[logs.idxmin()] += " " + _("That class has the lowest log score. The one nearest 0 is the highest.")
    replies[best] = ""
    return Choice(best, replies)

"""What each function of the student's own classifier is tried on, and what it should give."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from nbcore import datasets
from nbcore.bayes import leaders, log, log_posterior
from nbcore.display.messages import _
from nbcore.exercises.marking import Cases, Choice, Key
from nbcore.exercises.mistakes import estimate_key, log_score_key, prior_key
from nbcore.model.classifier import NaiveBayes
from nbcore.model.tokens import words

Row = tuple[Any, ...]


class Data(list[tuple[Row, str]]):
    """A table as the student's functions take it: a list of (x, label). Feedback shows it by its name."""

    def __init__(self, name: str, table: pd.DataFrame, copies: int = 1) -> None:
        self.name, self.copies = name, copies  # each feature is there `copies` times
        self.X, self.y = table.iloc[:, :-1], table.iloc[:, -1]
        self.model = NaiveBayes().fit(self.X, self.y)
        self.factors = cache(self._factors)
        self.classes = self.model.classes_.tolist()
        super().__init__((tuple(row[:-1]) * copies, row[-1]) for row in table.to_numpy())

    def __repr__(self) -> str:
        return self.name

    def _factors(self, x: Row, alpha: float) -> np.ndarray:
        """Their logs, by [feature, class]."""
        why = self.model.smoothed(alpha=alpha).explain(x[: self.X.shape[1]])
        return np.tile([factor.log for factor in why.factors], (self.copies, 1))


def _mails() -> Data:
    """Its columns share their values, 0 and 1, so a function that looks in the wrong column is found out."""
    mails = datasets.toy_mails()
    columns = {word: [int(word in words(text)) for text in mails["text"]] for word in ("cash", "meeting", "today")}
    return Data("mails", pd.DataFrame(columns).assign(label=mails["label"]))


def step_key(exercise: str) -> Cases | None:
    if exercise not in [f"9.{step}" for step in range(1, 8)]:
        return None
    tennis, commute, mails = Data("tennis", datasets.tennis()), Data("commute", datasets.commute()), _mails()
    wide = Data("wide_tennis", datasets.tennis(), copies=300)  # its scores are too small for a float
    classes = [(tennis, "no"), (commute, "bike"), (commute, "walk"), (commute, "bus"), (mails, "spam")]
    values: list[Any] = [(tennis, "no", 0, "sunny"), (tennis, "no", 0, "overcast"), (commute, "bus", 1, "wet")]
    values += [(mails, "spam", 2, 1), (mails, "good", 1, 0)]
    day, clear_day = ("sunny", "cool", "high", "strong"), ("overcast", "mild", "normal", "weak")
    questions: list[Any] = [(tennis, "yes", day, 1), (commute, "bike", ("far", "wet", "no"), 0.5)]
    questions += [(wide, "no", day * 300, 1)]
    questions += [(mails, "spam", (1, 1, 0), 3), (wide, "yes", clear_day * 300, 0.1)]
    match exercise:
        case "9.1":
            return [(case, _class_size(*case)) for case in classes]
        case "9.2":
            return [(case, _prior(*case)) for case in classes]
        case "9.3":
            return [(case, _count(*case)) for case in values]
        case "9.4":
            smoothed: list[Any] = [(*case, alpha) for alpha in (2, 0.5) for case in values]
            return [(case, _factor(*case)) for case in smoothed]
        case "9.5":
            return [(case, _log_score(*case)) for case in questions]
        case "9.6":
            return [(case, _posterior(*case)) for case in questions]
    # A verdict says little, so it takes many to tell a right classifier from one that is nearly so.
    to_judge: list[Any] = [
        (commute, ("middle", "dry", "yes"), 1),
        (wide, clear_day * 300, 1),
    ]
    for data in (commute, mails, tennis, Data("club", datasets.club())):
        rows = product(*(dict.fromkeys(cells) for _name, cells in data.X.items()))
        to_judge += product([data], rows, [0.1, 1, 8])
    return [(case, choice) for case in to_judge if (choice := _verdict(*case))]


def _class_size(data: Data, c: str) -> Key:
    size = int((data.y == c).sum())
    slips: dict[str, float] = {
        _("That counts all the rows. Count only those whose label is c."): len(data),
        _("That is the class's share of the rows. Give their number."): size / len(data),
    }
    return Key(size, slips)


def _prior(data: Data, c: str) -> Key:
    return prior_key(data.model.learnt_.sizes, data.model.classes_.tolist().index(c))


def _count(data: Data, c: str, i: int, value: str) -> Key:
    has_value, in_class = data.X.iloc[:, i] == value, data.y == c
    anywhere = (value == data.X).any(axis=1)
    slips = {
        _("You counted in every class. Count only the rows whose label is c."): has_value.sum(),
        _("A row must have the label and the value. Use `and`, not `or`."): (has_value | in_class).sum(),
        _("That is a share of the class. Give the number of rows."): has_value[in_class].mean(),
        _("You looked for the value in every feature. Look only at x[i]."): (anywhere & in_class).sum(),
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


def _log_scores(data: Data, x: Row, alpha: float) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Every class's log score, and what each mistake makes of them."""
    priors, factors = np.log(data.model.prior()), data.factors(x, alpha)
    wrong = {
        _("You forgot the prior. Add its log too."): factors.sum(axis=0),
        _("You did not smooth. Add {alpha} to every count.", alpha="alpha"): priors + data.factors(x, 0).sum(axis=0),
        _("You added 1. Add alpha, which need not be 1."): priors + data.factors(x, 1).sum(axis=0),
        _("Only the first feature counts. Is the `return` inside the loop?"): priors + factors[0],
        _("Only the last feature counts. Add each log to the total."): priors + factors[-1],
    }
    return priors + factors.sum(axis=0), wrong


def _log_score(data: Data, c: str, x: Row, alpha: float) -> Key:
    k = data.classes.index(c)
    key = log_score_key(data.model.prior()[k], np.exp(data.factors(x, alpha)[:, k]).tolist())
    key.slips[_("That is the score. Give its log.")] = np.exp(key.right)
    key.slips |= {message: logs[k] for message, logs in _log_scores(data, x, alpha)[1].items()}
    return key


def _posterior(data: Data, c: str, x: Row, alpha: float) -> Key:
    k, (logs, wrong) = data.classes.index(c), _log_scores(data, x, alpha)
    scores, scaled = np.exp(logs), np.exp(logs - logs.max())
    unscaled = scores[k] / scores.sum() if scores.any() else np.nan
    slips = {
        _("That is a score, not a posterior. Divide it by the sum of all the classes' scores."): scores[k],
        _("You subtracted the largest log score, but did not divide by the sum."): scaled[k],
        _("You divided logs by their sum. Undo the logs with exp first."): logs[k] / logs.sum(),
        _("With many features every exp underflows to 0. Subtract the largest log score first."): unscaled,
    }
    slips |= {message: np.exp(log_posterior(each)[k]) for message, each in wrong.items()}
    return Key(scaled[k] / scaled.sum(), slips)


def _verdict(data: Data, x: Row, alpha: float) -> Choice | None:
    """None for a tie, which a right function may break either way."""

    def leading(logs: np.ndarray) -> list[str]:
        return data.model.classes_[leaders(logs)].tolist() or data.classes

    logs, wrong = _log_scores(data, x, alpha)
    wrong[_("That class has the lowest log score. The one nearest 0 is the highest.")] = -logs
    wrong[_("You multiplied first, and the product underflowed to 0. Add up the logs.")] = log(np.exp(logs))
    best, *tied = leading(logs)
    slips = {message: leading(each) for message, each in wrong.items()}
    return None if tied else Choice(best, dict.fromkeys(data.classes, ""), slips)

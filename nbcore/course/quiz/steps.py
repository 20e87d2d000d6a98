"""The steps in which a variant is asked, and whether they can be marked fairly."""

from typing import Any, NamedTuple

import numpy as np

from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.exercises.answers import rounded
from nbcore.exercises.generator import Practice
from nbcore.exercises.marking import Key
from nbcore.exercises.mistakes import factor_key, prior_key

CLEAR = 0.1  # the least lead of the verdict's posterior


class Step(NamedTuple):
    question: str
    working: str
    key: Key
    tolerance: float
    marks: int = 1  # a step of two marks gives one for a slip, unless that leaves the zero


def steps_for(problem: Practice, why: Explanation, label: Any, name: Any) -> list[Step]:
    """They follow the class `label`, whose count is 0 in the column or for the word `name`."""
    k = why.classes.tolist().index(label)
    factor = next(each for each in why.factors if name == (each.value if problem.kind == "counts" else each.column))
    assert factor.fraction and why.sizes is not None
    value, given = f"“{name}”" if problem.texts else f"{name} = {factor.value}", f"{problem.label} = {label}"
    prior, estimate = prior_key(why.sizes, k), factor_key(problem.model, factor, k)
    posterior = problem.key_for(label)
    counted = Key(0, {_("That is smoothed. This step asks for the plain count."): estimate.right})
    scores = [f"{score:.3g}" for score in np.exp(why.logs)]
    questions = [
        _("What is the prior, P({event})?", event=given),
        _("With no smoothing, what is P({event})?", event=f"{value} | {given}"),
        _("What is its m-estimate?"),
        _("With every likelihood smoothed, what is the posterior P({event})?", event=f"{given} | {problem.given}"),
    ]
    return [
        Step(questions[0], f"{why.sizes[k]}/{why.sizes.sum()}", prior, 0.006),
        Step(questions[1], f"0/{factor.fraction.totals[k]}", counted, 0.001),
        Step(questions[2], factor.fraction.written(k), estimate, 0.006, marks=2),
        Step(questions[3], f"{scores[k]} / ({' + '.join(scores)})", posterior, 0.01, marks=2),
    ]


def is_clear(why: Explanation) -> bool:
    second, first = np.sort(np.exp(why.log_posterior))[-2:]
    return bool(first - second > CLEAR + 1e-9)


def objection(steps: list[Step], why: Explanation) -> str:
    """Why they cannot be marked fairly, if they cannot."""
    if any(abs(slip - step.key.right) <= 2 * step.tolerance for step in steps for slip in step.key.slips.values()):
        return _("a usual slip that gives nearly the right answer")
    if _rounding_error(why) > 0.99 * steps[-1].tolerance:
        return _("an answer that rounding would spoil")
    return ""


def _rounding_error(why: Explanation) -> float:
    """The most that a posterior is off, if each factor is rounded to two decimals or two digits, or to three."""
    exactly = np.array([why.prior, *(np.exp(factor.log / factor.times) for factor in why.factors)])
    powers, to_digits = np.array([[1], *([factor.times] for factor in why.factors)]), np.vectorize(rounded)
    results = []
    for factors in (exactly * (1 - 1e-9), exactly * (1 + 1e-9)):  # a half may be rounded either way
        for written in (factors, factors.round(2), factors.round(3), to_digits(factors, 2), to_digits(factors, 3)):
            scores = (written**powers).prod(axis=0)
            results += [each / each.sum() for each in (scores, to_digits(scores, 3))]
    answers = np.array([results, np.round(results, 2), np.round(results, 3)])
    return float(np.abs(answers - np.exp(why.log_posterior)).max())


def instructions() -> str:
    return _("Use naive Bayes on this table. Give each number as a decimal with a point, such as 0.123.")


def worked(step: Step) -> str:
    return f"{step.working} = {step.key.right:.3g}"

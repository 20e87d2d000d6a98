"""The usual mistakes in working out a model's answer, and the number that each leads to."""

from typing import Any

import numpy as np

from nbcore import bayes
from nbcore.bayes import log, log_density, log_posterior, m_estimate
from nbcore.display.factor import Factor
from nbcore.display.messages import _
from nbcore.exercises.marking import Key
from nbcore.model.classifier import NaiveBayes
from nbcore.model.values import Values

Wrong = dict[str, Any]  # what each mistake gives, by the message that names it


def estimate_key(count: int, total: int, rows: int, m: float = 0, p: float = 0, alpha: float | None = None) -> Key:
    """The key for one m-estimate, which may be asked for as adding `alpha`. `rows` is the size of the whole table."""
    wrong = _wrong_total(count, rows, m, p)
    wrong |= _wrong_adding(count, total, alpha, "alpha") if alpha else _wrong_smoothing(count, total, m, p, None)
    return Key(float(m_estimate(count, total, m, p)), {message: float(number) for message, number in wrong.items()})


def prior_key(sizes: np.ndarray, k: int) -> Key:
    slips = {
        _("That is the class's size. Divide it by the number of all rows."): float(sizes[k]),
        _("That gives every class the same prior. Use the class's share of the rows."): 1 / len(sizes),
    }
    return Key(float(bayes.prior(sizes)[k]), slips)


def factor_key(model: NaiveBayes, factor: Factor, k: int) -> Key:
    """The key for class k's estimate in one line of an explanation, before any power."""
    with np.errstate(all="ignore"):
        wrong = _wrong_fractions(factor, model)
    slips = {message: float(np.exp(logs[k] / factor.times)) for message, logs in wrong.items()}
    return Key(float(np.exp(factor.log[k] / factor.times)), slips)


def log_score_key(prior: float, factors: list[float]) -> Key:
    logs = np.log(factors).sum()
    product = prior * np.prod(factors)
    slips = {
        _("You forgot the prior. Add its log too."): logs,
        _("Use the natural logarithm, not base 10."): (np.log(prior) + logs) / np.log(10),
        _("You multiplied first, and the product underflowed to 0. Add up the logs."): float(log(product)),
    }
    return Key(np.log(prior) + logs, slips, probability=False)


def three_class_key(model: NaiveBayes, question: Any, label: Any) -> Key:
    """The key for a posterior, with the mistake of weighing the class against one rival only."""
    key = classifier_key(model, question, label)
    why = model.explain(question)
    scores = dict(zip(why.classes.tolist(), np.exp(why.logs).tolist(), strict=True))
    for rival in [each for each in scores if each != label]:
        message = _("You left {label} out of the sum. Divide by the scores of all the classes.", label=rival)
        key.slips[message] = scores[label] / sum(score for each, score in scores.items() if each != rival)
    return key


def classifier_key(model: NaiveBayes, question: Any, label: Any, posterior: bool = True) -> Key:
    """The key for one class's posterior, or for its score."""
    why = model.explain(question)
    k = Values(why.classes).require(label, "label")
    if posterior and not why.winners:
        raise ValueError(
            _("Every class scores 0, so there is no posterior to ask for. Smooth, or change the question.")
        )
    if not posterior and -np.inf < why.logs[k] < np.log(1e-300):
        raise ValueError(_("This score is too small for a float. Ask for the posterior, or about a shorter text."))

    with np.errstate(all="ignore"):
        wrong = _wrong_scores(model, why.factors)
    if posterior:
        right = why.log_posterior[k]
        logs = {message: log_posterior(scores)[k] for message, scores in wrong.items()}
        logs[_("That is a score, not a posterior. Divide it by the sum of all the classes' scores.")] = why.logs[k]
        for rival, log_share in zip(why.classes, why.log_posterior, strict=True):
            if rival != why.classes[k]:
                named = _("That is the posterior of {label}.", label=rival)
                logs[named if len(why.classes) > 2 else _("That is the other class's posterior.")] = log_share
    else:
        right = why.logs[k]
        logs = {message: scores[k] for message, scores in wrong.items()}
        message = _("That is the posterior. The score is the product before any dividing by the sum.")
        logs[message] = why.log_posterior[k]

    # A mistake is named only if it leads to a number that a float can hold.
    slips = {message: float(np.exp(x)) for message, x in logs.items() if abs(x) < 700 or x == -np.inf}
    densities = [factor.log for factor in why.factors if factor.bell]
    from_rounded_steps = []
    for digits in (2, 3) if densities else ():  # as textbooks print them
        scores = why.logs + sum(_rounding(logs, digits) for logs in densities)
        from_rounded_steps.append(float(np.exp(log_posterior(scores)[k] if posterior else scores[k])))
    return Key(float(np.exp(right)), slips, posterior or not densities, from_rounded_steps)


def _rounding(logs: np.ndarray, digits: int) -> np.ndarray:
    """What it adds to the logs of some numbers, to round those to so many significant digits."""
    leading = 10 ** (logs / np.log(10) % 1)  # from 1 to 10
    return np.log(leading.round(digits - 1) / leading)


def _wrong_scores(model: NaiveBayes, factors: list[Factor]) -> Wrong:
    """The log of every class's score, when one mistake is made in every factor that allows it."""
    sizes, log_prior = model.learnt_.sizes, log(model.prior())
    log_likelihood = sum((factor.log for factor in factors), np.zeros(len(sizes)))
    wrong = {_("You forgot the prior. Multiply by P(class) too."): log_likelihood}
    if model.priors is not None:
        message = _("You took the prior from the rows. Use the priors that are given.")
        wrong[message] = log(sizes / sizes.sum()) + log_likelihood

    # Absent words come as one product, in which a wrong estimate cannot be followed.
    has_absent_words = any("absent" in factor.kind for factor in factors)
    by_factor: list[Wrong] = []
    for factor in factors:
        if "absent" in factor.kind:
            by_factor.append({_("You ignored the absent words. Each one gives a factor 1 − P(word | class)."): 0})
        elif factor.bell:
            by_factor.append(wrong_densities(float(factor.value), *factor.bell, sizes))
        else:
            by_factor.append({} if has_absent_words else _wrong_fractions(factor, model))
        if factor.times > 1:
            message = _("You counted a repeated word once. Each occurrence gives a factor.")
            by_factor[-1][message] = factor.log / factor.times
    for message in {**mistakes for mistakes in by_factor}:
        logs = [mistakes.get(message, factor.log) for factor, mistakes in zip(factors, by_factor, strict=True)]
        log_scores = sum(logs, log_prior)
        if (log_scores < np.inf).all():  # or else the mistake divides by 0
            wrong[message] = log_scores
    return wrong


def _wrong_fractions(factor: Factor, model: NaiveBayes) -> Wrong:
    """In logs."""
    assert factor.fraction
    counts, totals, m, p, alpha = factor.fraction
    sizes = model.learnt_.sizes
    if model.kinds_.get(factor.column) == "counts":
        message = _("You divided by the class's number of texts. Divide by its total of words.")
        wrong = {message: m_estimate(counts, sizes, m, p)}
    else:
        wrong = _wrong_total(counts, sizes.sum(), m, p)
    wrong |= _wrong_smoothing(counts, totals, m, p, alpha)
    return {message: factor.times * log(estimates) for message, estimates in wrong.items()}


def _wrong_total(count: Any, rows: int, m: float, p: float) -> Wrong:
    message = _("You divided by N, the number of all rows. Divide by the size of this class alone.")
    return {message: m_estimate(count, rows, m, p)}


def _wrong_smoothing(count: Any, total: Any, m: float, p: float, alpha: float | None) -> Wrong:
    if alpha:
        return _wrong_adding(count, total, alpha, f"{alpha:g}")
    if m == 0:
        return {}
    return {
        _("You left m out of the denominator. The imaginary rows count there too."): (count + m * p) / total,
        _("You added p to the count. Add m × p, the imaginary rows with this value."): (count + p) / (total + m),
        _("You did not smooth. Add the imaginary rows."): count / total,
    }


def _wrong_adding(count: Any, total: Any, alpha: float, name: str) -> Wrong:
    advice = " " + _("Add {alpha} × V there, where V is the number of possible values or words.", alpha=name)
    return {
        _("You added nothing below the line.") + advice: (count + alpha) / total,
        _("You added only {alpha} below the line.", alpha=name) + advice: (count + alpha) / (total + alpha),
        _("You did not smooth. Add {alpha} to every count.", alpha=name): count / total,
    }


def wrong_densities(x: Any, mean: np.ndarray, sd: np.ndarray, sizes: Any) -> Wrong:
    """In logs."""
    divided_by_n = sd**2 * np.maximum(sizes - 1, 1) / sizes
    return {
        _("The variance divides by n − 1 here, not by n."): log_density(x, mean, divided_by_n),
        _("You used the variance where the standard deviation belongs."): log_density(x, mean, sd**4),
        _("You used the standard deviation where the variance belongs."): log_density(x, mean, sd),
        _("You left out the number in front of the exponential. It depends on σ."): -(((x - mean) / sd) ** 2) / 2,
    }

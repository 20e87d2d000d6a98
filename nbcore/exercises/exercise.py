"""An exercise of one's own, made in a notebook cell."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.exercises.answers import read
from nbcore.exercises.marking import Feedback, Key, mark
from nbcore.exercises.mistakes import classifier_key
from nbcore.model.classifier import NaiveBayes

Mistakes = Mapping[str, Any] | None


class Exercise:
    """A number to find. `check` marks an answer, and names the mistake behind a wrong one.

    answer: the right number. A whole number above 1 must be met exactly.
    mistakes: {what to tell the student: the number that the mistake leads to}.
    percent: False for a number from 0 to 1 that is no probability, so that 55 does not pass for 0.55.
    """

    def __init__(self, answer: Any, mistakes: Mistakes = None, percent: bool = True) -> None:
        right = _number(answer)
        self.key = Key(right, _slips(mistakes), probability=percent and 0 <= right <= 1)
        self._solution: Explanation | float = right

    @classmethod
    def posterior(cls, model: NaiveBayes, question: Any, label: Any, mistakes: Mistakes = None) -> Self:
        """Asks for P(label | question), and knows the usual mistakes. The question is a row, as `explain` takes it."""
        return cls._from_model(model, question, label, mistakes, posterior=True)

    @classmethod
    def score(cls, model: NaiveBayes, question: Any, label: Any, mistakes: Mistakes = None) -> Self:
        """Asks for the class's prior × likelihood."""
        return cls._from_model(model, question, label, mistakes, posterior=False)

    @classmethod
    def _from_model(cls, model: NaiveBayes, question: Any, label: Any, mistakes: Mistakes, posterior: bool) -> Self:
        if not isinstance(model, NaiveBayes):
            raise ValueError(_("Give a fitted NaiveBayes first, then the question, then the class."))
        key = classifier_key(model, question, label, posterior)
        exercise = cls(key.right)
        exercise.key = replace(key, slips=key.slips | _slips(mistakes))
        exercise._solution = model.explain(question)
        return exercise

    def check(self, answer: Any) -> Feedback:
        return mark(answer, self.key)

    def solution(self) -> Explanation | float:
        """The worked calculation, if the exercise comes from a model, or else the number."""
        return self._solution

    def __repr__(self) -> str:
        return _("An exercise. Give your answer to its check(...).")


def _slips(mistakes: Mistakes) -> dict[str, float]:
    if mistakes is None:
        return {}
    if not isinstance(mistakes, Mapping) or not all(isinstance(message, str) for message in mistakes):
        raise ValueError(_('mistakes must map each message to its number, as in {{"You forgot the prior.": 0.5}}.'))
    return {message: _number(number) for message, number in mistakes.items()}


def _number(given: Any) -> float:
    answer = read(given)
    if answer is None or math.isnan(answer.value):
        raise ValueError(_("An exercise needs one number, such as 6 / 11, not {given!r}.", given=given))
    return answer.number

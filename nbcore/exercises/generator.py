"""A fresh small table and a question on it, for any seed."""

from itertools import combinations
from math import isclose
from random import Random
from typing import Any

import pandas as pd

from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.exercises.marking import Feedback, mark
from nbcore.exercises.mistakes import classifier_key
from nbcore.model.classifier import NaiveBayes

APART = 0.018  # the least relative distance between the answer and the mistakes


class Practice:
    """Displays as a table and a question. The same seed always gives the same one."""

    def __init__(self, seed: int) -> None:
        random = Random(seed)
        if not any(self._draw(random) for _attempt in range(500)):
            raise RuntimeError("No table tells the right answer from the mistakes, so the model must be at fault.")

    def _draw(self, random: Random) -> bool:
        """Draw a problem, and say whether it is a fair one: every mistake must lead to a number of its own."""
        sizes = random.sample(range(3, 8), 2)
        rows = [(random.choice("abc"), random.choice("uvw"), label) for label in "A" * sizes[0] + "B" * sizes[1]]
        self.table = pd.DataFrame(rows, columns=["x1", "x2", "c"], index=range(1, len(rows) + 1))
        self.query = {"x1": random.choice(rows)[0], "x2": random.choice(rows)[1]}
        self.m, self.p = random.choice([2, 3, 4, 5]), random.choice([0.2, 0.25, 0.4, 0.5])
        self.model = NaiveBayes(self.m, self.p).fit(self.table[["x1", "x2"]], self.table["c"])
        self.key = classifier_key(self.model, self.query, "A")
        numbers = [self.key.right, *self.key.slips.values()]
        varied = self.table.nunique().min() > 1
        return varied and not any(isclose(a, b, rel_tol=APART) for a, b in combinations(numbers, 2))

    @property
    def question(self) -> str:
        return _("With m = {m} and p = {p}, what is P(c = A | x1 = {x1}, x2 = {x2})?", m=self.m, p=self.p, **self.query)

    def check(self, answer: Any) -> Feedback:
        return mark(answer, self.key)

    def solution(self) -> Explanation:
        """The worked calculation."""
        return self.model.explain(self.query)

    def __repr__(self) -> str:
        return f"{self.table.T}\n{self.question}"

    def _repr_html_(self) -> str:
        return f'{self.table.T.to_html(border=0)}<p style="font-size:18px">{self.question}</p>'

"""A fresh small table and a question on it, for any seed."""

from itertools import combinations
from math import isclose
from random import Random
from typing import Any

import pandas as pd

from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.exercises.marking import Feedback, mark
from nbcore.exercises.mistakes import classifier_key, three_class_key
from nbcore.model.classifier import NaiveBayes

KINDS = ("table", "three classes", "presence", "counts")
VALUES = {"x1": "rst", "x2": "uvw"}
WORDS = ["cash", "free", "lunch", "today"]
APART = 0.018  # the least relative distance between the answer and the mistakes


class Practice:
    """Displays as a table and a question. The same seed and kind always give the same one.

    kind: "table" (two classes), "three classes", or texts judged by word "presence" or by word "counts".
    """

    query: Any

    def __init__(self, seed: int, kind: str = "table") -> None:
        if kind not in KINDS:
            raise ValueError(_("kind must be one of {kinds}, not {kind!r}.", kinds=KINDS, kind=kind))
        self.kind = kind
        random = Random(seed)
        draw = {"presence": self._draw_presence, "counts": self._draw_counts}.get(kind, self._draw_table)
        if not any(draw(random) and self._is_fair() for _attempt in range(2000)):
            raise RuntimeError("No table tells the right answer from the mistakes, so the model must be at fault.")

    def _draw_table(self, random: Random) -> bool:
        """Each way of drawing says whether its table shows every value, without which V would be in doubt."""
        labels = _labels(random.sample(range(3, 7), 2) if self.kind == "table" else random.sample(range(2, 6), 3))
        X = pd.DataFrame({name: random.choices(values, k=len(labels)) for name, values in VALUES.items()})
        if X.nunique().min() < 3:
            return False
        self.table = X.assign(c=labels)
        self.query = {name: random.choice(values) for name, values in VALUES.items()}
        self.m = random.choice([2, 3, 4, 5])
        self.guesses = random.choice([None, random.sample([0.2, 0.3, 0.5], 3)])  # by value; None is uniform
        p: Any = "uniform"
        if self.guesses:
            p = {name: dict(zip(values, self.guesses, strict=True)) for name, values in VALUES.items()}
        self.model = NaiveBayes(self.m, p).fit(X, labels)
        find_key = classifier_key if self.kind == "table" else three_class_key
        self.key = find_key(self.model, self.query, "A")
        return True

    def _draw_presence(self, random: Random) -> bool:
        labels = _labels(random.sample(range(2, 5), 2))
        texts = [random.sample(WORDS, random.randint(1, 3)) for _label in labels]
        X = pd.DataFrame([{word: int(word in text) for word in WORDS} for text in texts])
        if X.nunique().min() < 2:
            return False
        self.table = pd.DataFrame({"text": map(" ".join, texts), "c": labels})
        asked = random.sample(WORDS, 2)
        self.text, self.query = " ".join(asked), {word: int(word in asked) for word in WORDS}
        self.model = NaiveBayes(alpha=1).fit(X, labels)
        self.key = classifier_key(self.model, self.query, "A")
        present_only = NaiveBayes(alpha=1).fit(X[asked], labels).explain([1, 1]).posterior["A"]
        self.key.slips[_("You ignored the absent words. Each one gives a factor 1 − P(word | class).")] = present_only
        return True

    def _draw_counts(self, random: Random) -> bool:
        labels = _labels(random.sample(range(2, 4), 2))
        texts = [random.choices(WORDS, k=random.randint(2, 4)) for _label in labels]
        if set().union(*texts) != set(WORDS):
            return False
        self.table = pd.DataFrame({"text": map(" ".join, texts), "c": labels})
        twice, once = random.sample(WORDS, 2)
        self.text = self.query = f"{twice} {once} {twice}"
        self.model = NaiveBayes(alpha=1, kinds={"text": "counts"}).fit(self.table[["text"]], labels)
        self.key = classifier_key(self.model, self.query, "A")
        return True

    def _is_fair(self) -> bool:
        """Whether every mistake leads to a number of its own."""
        numbers = [self.key.right, *self.key.slips.values()]
        return not any(isclose(a, b, rel_tol=APART) for a, b in combinations(numbers, 2))

    @property
    def question(self) -> str:
        if "text" in self.table:
            setting, given = _("The vocabulary is {words}.", words=", ".join(WORDS)), f"“{self.text}”"
        else:
            setting, given = _("Each feature has V = 3 values."), "x1 = {x1}, x2 = {x2}".format(**self.query)
        return " ".join([setting, self._smoothing(), _("What is P(c = A | {given})?", given=given)])

    def _smoothing(self) -> str:
        if self.kind == "presence":
            return _("Use word presence (Bernoulli) with Laplace smoothing: each word is present or absent, so V = 2.")
        if self.kind == "counts":
            return _("Use word counts (multinomial) with Laplace smoothing: V = {size} words.", size=len(WORDS))
        if self.guesses:
            p = ", ".join(map(str, self.guesses))
            return _("Use m = {m}, and p = {p} for r, s, t and likewise for u, v, w.", m=self.m, p=p)
        if self.m == 3:
            return _("Use Laplace smoothing: m = 3 and p = 1/3.")
        return _("Use m = {m}, and p = 1/3 for every value.", m=self.m)

    def check(self, answer: Any) -> Feedback:
        return mark(answer, self.key)

    def solution(self) -> Explanation:
        """The worked calculation."""
        return self.model.explain(self.query)

    def _shown(self) -> tuple[pd.DataFrame, dict[str, bool]]:
        """The table and how to print it. Short values lie on their side, to fit a slide."""
        return (self.table, {"index": False}) if "text" in self.table else (self.table.T, {"header": False})

    def __repr__(self) -> str:
        table, options = self._shown()
        return f"{table.to_string(**options)}\n{self.question}"

    def _repr_html_(self) -> str:
        table, options = self._shown()
        return f'{table.to_html(border=0, **options)}<p style="font-size:18px">{self.question}</p>'


def _labels(sizes: list[int]) -> list[str]:
    return [label for label, size in zip("ABC", sizes, strict=False) for _row in range(size)]

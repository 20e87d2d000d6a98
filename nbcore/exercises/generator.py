"""A fresh small table and a question on it, for any seed."""

from collections.abc import Sequence
from itertools import combinations
from math import isclose
from random import Random
from typing import Any

import pandas as pd

from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.exercises.marking import Feedback, Key, mark
from nbcore.exercises.mistakes import classifier_key, three_class_key
from nbcore.model.classifier import NaiveBayes

CLASS_SIZES = {"table": range(3, 7), "three classes": range(2, 6), "presence": range(2, 5), "counts": range(2, 4)}
KINDS = tuple(CLASS_SIZES)
VALUES = {"x1": "rst", "x2": "uvw"}
WORDS = ["cash", "free", "lunch", "today"]
APART = 0.018  # the least relative distance between the answer and the mistakes


class Practice:
    """Displays as a table and a question. The same seed and kind always give the same one.

    kind: "table" (two classes), "three classes", or texts judged by word "presence" or by word "counts".
    """

    query: Any
    X: dict[Any, list[Any]]  # what the model is given, by column
    texts: Sequence[list[str]] = ()
    label: Any = "c"  # the name of the classes' column

    def __init__(self, seed: int, kind: str = "table") -> None:
        self.kind = checked(kind)
        random = Random(seed)
        for _attempt in range(2000):
            if self._draw(random):
                self.fit()
                self.key = self.key_for("A")
                if self._is_fair():
                    return
        raise RuntimeError("No table tells the right answer from the mistakes, so the model must be at fault.")

    def _draw(self, random: Random) -> bool:
        """Says whether the table shows every value, without which V would be in doubt."""
        self.labels = [
            label for label, size in zip("ABC", self._draw_sizes(random), strict=False) for _row in range(size)
        ]
        return {"presence": self._draw_presence, "counts": self._draw_counts}.get(self.kind, self._draw_table)(random)

    def _draw_sizes(self, random: Random) -> list[int]:
        return random.sample(CLASS_SIZES[self.kind], 3 if self.kind == "three classes" else 2)

    def _draw_table(self, random: Random) -> bool:
        self.X = {name: random.choices(values, k=len(self.labels)) for name, values in VALUES.items()}
        if any(len(set(cells)) < 3 for cells in self.X.values()):
            return False
        self.query = {name: random.choice(values) for name, values in VALUES.items()}
        self._draw_smoothing(random)
        return True

    def _draw_smoothing(self, random: Random) -> None:
        self.m = random.choice([2, 3, 4, 5])
        self.guesses = random.choice([None, random.sample([0.2, 0.3, 0.5], 3)])  # by value; None is uniform

    def _draw_presence(self, random: Random) -> bool:
        self.texts = [random.sample(WORDS, random.randint(1, 3)) for _label in self.labels]
        self.X = {word: [int(word in text) for text in self.texts] for word in WORDS}
        if any(len(set(cells)) < 2 for cells in self.X.values()):
            return False
        asked = random.sample(WORDS, 2)
        self.text, self.query = " ".join(asked), {word: int(word in asked) for word in WORDS}
        return True

    def _draw_counts(self, random: Random) -> bool:
        self.texts = [random.choices(WORDS, k=random.randint(2, 4)) for _label in self.labels]
        self.X = {"text": [*map(" ".join, self.texts)]}
        if set().union(*self.texts) != set(WORDS):
            return False
        twice, once = random.sample(WORDS, 2)
        self.text = self.query = f"{twice} {once} {twice}"
        return True

    def _model(self) -> NaiveBayes:
        if self.texts:
            return NaiveBayes(alpha=1, kinds=dict.fromkeys(self.X, "counts" if self.kind == "counts" else "category"))
        if not self.guesses:
            return NaiveBayes(self.m, "uniform")
        return NaiveBayes(self.m, {name: self.guesses[VALUES[name].index(value)] for name, value in self.query.items()})

    def fit(self) -> None:
        self.model = self._model().fit(pd.DataFrame(self.X, dtype=object), self.labels)
        self._solution = self.model.explain(self.query)

    def key_for(self, label: Any) -> Key:
        """For that class's posterior."""
        find_key = three_class_key if len(self.model.classes_) > 2 else classifier_key
        key = find_key(self.model, self.query, label)
        if self.kind == "presence":
            present_only = self.model.explain(dict.fromkeys(self.text.split(), 1)).posterior[label]
            key.slips[_("You ignored the absent words. Each one gives a factor 1 − P(word | class).")] = present_only
        return key

    def _is_fair(self) -> bool:
        """Whether every mistake leads to a number of its own."""
        numbers = [self.key.right, *self.key.slips.values()]
        return not any(isclose(a, b, rel_tol=APART) for a, b in combinations(numbers, 2))

    @property
    def columns(self) -> dict[Any, list[Any]]:
        """As a student sees them."""
        cells = {"text": [*map(" ".join, self.texts)]} if self.texts else self.X
        return cells | {self.label: self.labels}

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.columns)

    @property
    def given(self) -> str:
        return f"“{self.text}”" if self.texts else ", ".join(f"{name} = {value}" for name, value in self.query.items())

    @property
    def setting(self) -> str:
        if self.texts:
            return _("The vocabulary is {words}.", words=", ".join(WORDS)) + " " + self._smoothing()
        return _("Each feature has V = 3 values.") + " " + self._smoothing()

    @property
    def question(self) -> str:
        return self.setting + " " + _("What is P(c = A | {given})?", given=self.given)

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
        return self._solution

    def _shown(self) -> tuple[pd.DataFrame, dict[str, bool]]:
        """The table and how to print it. Short values lie on their side, to fit a slide."""
        return (self.table, {"index": False}) if self.texts else (self.table.T, {"header": False})

    def __repr__(self) -> str:
        table, options = self._shown()
        return f"{table.to_string(**options)}\n{self.question}"

    def _repr_html_(self) -> str:
        table, options = self._shown()
        return f'{table.to_html(border=0, **options)}<p style="font-size:18px">{self.question}</p>'


def checked(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(_("kind must be one of {kinds}, not {kind!r}.", kinds=KINDS, kind=kind))
    return kind

"""Practice problems that are fair to mark: each has one zero, the same size, and a clear verdict."""

from collections import Counter
from random import Random
from typing import Any

import pandas as pd
from tqdm import tqdm

from nbcore.course.quiz.steps import Step, is_clear, objection, steps_for
from nbcore.display.messages import _
from nbcore.exercises.generator import Practice, checked
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common.columns import can_be_shown
from nbcore.panels.common.example import MOST_CLASSES, MOST_FEATURES, MOST_ROWS, Example
from nbcore.panels.common.needs import features_and_label

M = 10  # heavy enough for a class to outlive its zero, and easy to reckon with
# The classes' sizes, in any order. A kind always has as many rows, and as many words.
SIZES: dict[str, list[tuple[int, ...]]] = {
    "table": [(3, 7), (4, 6)],
    "three classes": [(3, 4, 5), (3, 3, 6)],
    "presence": [(2, 4)],
    "counts": [(2, 3)],
}
WORDS = {"presence": 12, "counts": 15}
PATIENCE = 5_000  # draws in a row that give no new variant
EFFORT, SOLVING = 220, 30  # what steering may cost for each variant, and what solving one costs, both in draws


class Variant(Practice):
    """It is drawn when it is made, and solved only if it is worth it."""

    steps: list[Step]
    is_whole = True

    def __init__(self, random: Random, kind: str) -> None:
        self.kind = checked(kind)
        while not self._draw(random) or sum(map(len, self.texts)) != WORDS.get(kind, 0):
            pass

    def _draw_sizes(self, random: Random) -> list[int]:
        sizes = random.choice(SIZES[self.kind])
        return random.sample(sizes, len(sizes))

    def _draw_smoothing(self, random: Random) -> None:
        self.m, self.guesses = M, random.sample([0.2, 0.3, 0.5], 3)

    def rows(self) -> tuple[Any, ...]:
        """The same for two tables that differ only in their order."""
        cells = map(sorted, self.texts) if self.texts else zip(*self.X.values(), strict=True)
        return (*self.X, *sorted(map(str, zip(cells, self.labels, strict=True))))

    def zeros(self) -> list[tuple[Any, Any]]:
        """The (class, column or word) of each count of 0 that the question meets."""
        asked = dict.fromkeys(self.text.split(), 1) if self.kind == "counts" else self.query
        X = {word: [word in text for text in self.texts] for word in asked} if self.kind == "counts" else self.X
        found = []
        for name, value in asked.items():
            have_it = {label for label, cell in zip(self.labels, X[name], strict=True) if cell == value}
            found += [(label, name) for label in dict.fromkeys(self.labels) if label not in have_it]
        return found


class FromHerTable(Variant):
    """Some of her rows, in two of her columns. A row may be drawn again, so that a small table gives enough."""

    def __init__(self, random: Random, example: Example) -> None:
        self.kind, self.label, self.example = "table", example.label, example
        names = [example.features[at] for at in sorted(random.sample(range(len(example.features)), 2))]
        self.query = {name: random.choice(example.values[name].values) for name in names}
        # Two rows of each class, and the rest by chance, so that a rare class can win too.
        labels = [*example.classes * 2, *random.choices(example.classes, k=len(example.classes) + 4)]
        labels.sort(key=example.classes.index)
        rows = [random.choice(example.rows_by_class[label]) for label in labels]
        self.X, self.labels = {name: [row[example.features.index(name)] for row in rows] for name in names}, labels
        self.is_whole = all(None not in cells and len(set(cells)) > 1 for cells in self.X.values())

    def _model(self) -> NaiveBayes:
        p = {name: 1 / len(self.example.values[name]) for name in self.X}
        return NaiveBayes(M, p, dict.fromkeys(self.X, "category"))

    @property
    def setting(self) -> str:
        ps = [_("p = 1/{V} for {name}", V=len(self.example.values[name]), name=name) for name in self.X]
        return _("Use m = {m}, with {first} and {second}.", m=M, first=ps[0], second=ps[1])


def draw_variants(count: int, seed: int, kind: str, table: pd.DataFrame | None = None) -> list[Variant]:
    """Each has a table of its own, and each class is the verdict as often as any other, give or take one.

    The zero is put in the largest class, which still wins its share of the time. Then neither the zero nor the prior
    gives the verdict away. That steering stops if it costs too much. Laplace smoothing of texts is too light for it.
    """
    random, example = Random(seed), None if table is None else _example(table)
    classes = example.classes if example else list("ABC" if kind == "three classes" else "AB")
    K, is_steered = len(classes), kind not in WORDS
    wanted = Counter((classes[n % K], n // K % K == 1) for n in range(count))  # a verdict, and whether it has the zero
    found, failures, budget = dict[Any, Variant](), Counter[str](), EFFORT * max(count, 200)
    with tqdm(total=count, unit=" " + _("variants"), leave=False) as progress:
        while len(found) < count:
            variant = FromHerTable(random, example) if example else Variant(random, kind)
            failure = _first_look(variant, is_steered, found)
            budget -= 1 if failure else SOLVING
            if failure := failure or _take(variant, is_steered, wanted):
                failures[failure] += 1
            else:
                found[variant.rows()], failures = variant, Counter()
                progress.update()
            if is_steered and (budget < 0 or failures.total() > PATIENCE):
                is_steered, failures = False, Counter()
            if failures.total() > PATIENCE:
                raise _no_more(len(found), count, failures)
    return random.sample(list(found.values()), count)


def _first_look(variant: Variant, is_steered: bool, found: dict[Any, Variant]) -> str:
    """Why a draw will not do, if that can be seen without solving it."""
    if not variant.is_whole:
        return _("a blank, or a column with a single value")
    zeros, labels = variant.zeros(), variant.labels
    if len(zeros) != 1 or (variant.kind == "presence" and not variant.query[zeros[0][1]]):
        return _("no question with just one count of 0")
    if is_steered and labels.count(zeros[0][0]) < max(map(labels.count, labels)):
        return _("no question with just one count of 0")
    return _("the same rows as an earlier draw") if variant.rows() in found else ""


def _take(variant: Variant, is_steered: bool, wanted: Counter[tuple[Any, bool]]) -> str:
    """Solves it, and strikes its outcome off those that are `wanted`; or says why it will not do."""
    variant.fit()
    why, [(label, name)] = variant.solution(), variant.zeros()
    verdict = why.winners[0]
    outcomes = [(verdict, verdict == label)] if is_steered else [(verdict, False), (verdict, True)]
    outcome = max(outcomes, key=wanted.__getitem__)
    if not wanted[outcome]:
        return _("a verdict that has had its share")
    if not is_clear(why):
        return _("a tie, or nearly one")
    variant.steps = steps_for(variant, why, label, name)
    if not (reason := objection(variant.steps, why)):
        wanted[outcome] -= 1
    return reason


def _example(table: pd.DataFrame) -> Example:
    """A measurement is counted in ranges."""
    features, label = features_and_label(table, None)
    usable = [name for name in features if can_be_shown(name, table[name]) and table[name].nunique() > 1]
    del usable[MOST_FEATURES:]
    if len(usable) < 2 or not 2 <= table[label].nunique() <= MOST_CLASSES:
        message = _(
            "A quiz needs a label of 2 to 4 classes, and two other columns of numbers or of 2 to 8 categories. "
            "The label {label!r} has {classes} classes, and these columns would do: {columns}.",
            label=label,
            classes=table[label].nunique(),
            columns=usable,
        )
        raise ValueError(message + " " + _("The label is the column called label, or else the last."))
    print(_("Drawing on {columns}, to predict {label}.", columns="; ".join(usable), label=label), flush=True)
    return Example.of_table(table[[*usable, label]].sample(min(len(table), MOST_ROWS), random_state=0), label)


def _no_more(found: int, count: int, failures: Counter[str]) -> ValueError:
    message = _(
        "This table gave only {found} fair variants of {count}. The other draws had {reasons}. "
        "Ask for fewer, or bring a table with more rows and more values.",
        found=found,
        count=count,
        reasons="; ".join(f"{reason} ({times:,})" for reason, times in failures.most_common(4)),
    )
    return ValueError(message)

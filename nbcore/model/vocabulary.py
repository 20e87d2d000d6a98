"""From the words of texts to a table of numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, count, repeat
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from nbcore.display.messages import _
from nbcore.model.tokens import words


class Vocabulary:
    """The words seen in training, numbered from 0."""

    def __init__(self, known: Iterable[str] = (), split: Callable[[str], list[str]] = words) -> None:
        self.numbers = {word: number for number, word in enumerate(known)}
        self.split = split

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[str]:
        return iter(self.numbers)

    def learn(self, texts: np.ndarray) -> csr_array:
        """Number the words of the training texts, and return `occurrences(texts)`."""
        numbers: dict[str, int] = defaultdict(count().__next__)  # a new word gets the next number
        found, ends = self._read(texts, lambda words: map(numbers.__getitem__, words))
        self.numbers = dict(numbers)
        return _table(found, ends, len(self))

    def occurrences(self, texts: np.ndarray) -> csr_array:
        """How often each known word occurs, by [text, word]. It is a sparse table: it stores no zeros."""
        unknown = repeat(len(self))  # the default of each `get`: unknown words share one more column, which is cut off
        found, ends = self._read(texts, lambda words: map(self.numbers.get, words, unknown, strict=False))
        return _table(found, ends, len(self) + 1)[:, :-1]

    def _read(self, texts: np.ndarray, number: Callable[[list[str]], Iterable[int]]) -> tuple[list[int], list[int]]:
        """The numbers of all the texts' words in one list, and where in it each text ends."""
        found: list[int] = []
        ends = [0]
        for text in texts:
            found += number(self.split(str(text)))
            ends.append(len(found))
        return found, ends

    def where(self, chosen: np.ndarray) -> list[str]:
        return list(compress(self, chosen)) if chosen.any() else []

    def require(self, asked: Any) -> str:
        word = " ".join(self.split(str(asked)))
        if word not in self.numbers:
            raise ValueError(
                _("{argument} names {value!r}, a value never seen in training.", argument="asked", value=asked)
            )
        return word


def _table(found: list[int], ends: list[int], width: int) -> csr_array:
    """Text t has the words found[ends[t] : ends[t + 1]]."""
    ones = np.ones(len(found), dtype=np.int32)
    table = csr_array(
        (ones, np.fromiter(found, np.int32, len(found)), np.array(ends, dtype=np.int32)), (len(ends) - 1, width)
    )
    table.sum_duplicates()
    return table

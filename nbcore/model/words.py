"""A column of texts, each a binary bag of words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count, repeat
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nbcore.messages import _
from nbcore.model.estimate import Prior, Setting, log, log_factors, m_estimate
from nbcore.model.feature import Factor, Feature
from nbcore.model.inputs import Column
from nbcore.model.tokens import END, word_stream, words

_BATCH = 100  # texts that are split into words together


class Words(Feature):
    """Words with equal counts in every class have equal factors, so each such *pattern* is smoothed only once."""

    kind = "words"

    def count(self, column: Column, labels: np.ndarray) -> csr_array:
        numbering: dict[str, int] = defaultdict(count(1).__next__, {END: -1})
        matrix = _presence(column.values, lambda found: map(numbering.__getitem__, found))
        self.vocabulary = dict(numbering)  # END, then the words from 1 on: 0 stands for any unknown word
        tally = self.tally(column, labels)
        counts = matrix.T @ tally.astype(np.int32)
        self.totals = tally.sum(axis=0)
        self.pattern = np.zeros(len(counts), dtype=np.int64)
        for by_word in counts.T:
            self.pattern = pd.factorize(self.pattern * (len(labels) + 1) + by_word)[0]
        self.words_like = np.bincount(self.pattern)  # how many words share each pattern
        self.counts = np.zeros((len(self.words_like), len(self.sizes)), dtype=int)
        self.counts[self.pattern] = counts
        return self._by_pattern(matrix)

    def encode(self, values: np.ndarray) -> csr_array:
        return self._by_pattern(_presence(values, lambda found: map(self.vocabulary.get, found, repeat(0))))

    def _by_pattern(self, matrix: csr_array) -> csr_array:
        patterns = self.pattern.astype(matrix.indices.dtype)[matrix.indices]
        return csr_array((matrix.data, patterns, matrix.indptr), shape=(matrix.shape[0], len(self.counts)))

    def _sides(self, p: Prior, out: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """(counts, p) of each pattern for a word that is present, and for one that is absent."""
        if isinstance(p, Mapping):
            raise ValueError(_('p for the texts in {name!r} must be "uniform", "pooled" or a number.', name=self.name))
        present, absent = np.maximum(self.counts - out, 0), np.maximum(self.totals - self.counts - out, 0)
        if p == "pooled":
            return [(side, side.sum(axis=1) / max((self.totals - out).sum(), 1)) for side in (present, absent)]
        share = np.full(len(self.counts), 0.5 if p == "uniform" else p, dtype=float)
        return [(present, share), (absent, 1 - share)]

    def log_likelihood(
        self, encoded: csr_array, settings: Sequence[Setting], own: np.ndarray | None = None
    ) -> np.ndarray:
        if own is None:
            return self._log_likelihood(encoded, settings, self.taken_out(None))
        logs = np.zeros((len(own), len(self.sizes), len(settings)))
        for label in np.unique(own):
            logs[own == label] = self._log_likelihood(encoded[own == label], settings, self.taken_out(label))
        return logs

    def _log_likelihood(self, texts: csr_array, settings: Sequence[Setting], out: np.ndarray) -> np.ndarray:
        m = np.array([setting.m for setting in settings])
        sides = zip(*(self._sides(setting.p, out) for setting in settings), strict=True)
        present, absent = (
            log_factors(side[0][0], self.totals - out, m, np.array([p for _counts, p in side]).T, self.sizes > out)
            for side in sides
        )
        present[self.counts.sum(axis=1) <= out.sum()] = 0  # words that no other training row has
        absent[0] = 0  # the pattern of unknown words

        def total(if_present: np.ndarray, if_absent: np.ndarray) -> np.ndarray:
            """Start from the text with no words, and swap in those that are there."""
            swaps = texts @ (if_present - if_absent).reshape(len(if_absent), -1)
            return swaps.reshape(-1, *if_absent.shape[1:]) + np.einsum("w,wks->ks", self.words_like, if_absent)

        # Infinities cannot be swapped out again, so the zeros are counted apart.
        zero_present, zero_absent = np.isinf(present), np.isinf(absent)
        logs = total(np.where(zero_present, 0, present), np.where(zero_absent, 0, absent))
        if zero_present.any() or zero_absent.any():
            logs[total(zero_present.astype(np.int32), zero_absent.astype(np.int32)) > 0] = -np.inf
        return logs

    def explain(self, value: Any, setting: Setting) -> tuple[list[Factor], list[str]]:
        found = {word: self.pattern[self.vocabulary.get(word, 0)] for word in sorted(set(words(str(value))))}
        known = {word: pattern for word, pattern in found.items() if pattern}
        factors, void = [], []
        sides = self._sides(setting.p, self.taken_out(None))
        present, absent = (log(m_estimate(counts, self.totals, setting.m, p[:, None])) for counts, p in sides)

        def add(word: str, pattern: int, is_absent: bool) -> None:
            (counts, p), logs = sides[is_absent], (present, absent)[is_absent][pattern]
            fraction = counts[pattern], self.totals, setting.m, p[pattern]
            if logs.max() == -np.inf:
                void.append(word)
            else:
                factors.append(Factor(self.name, word, "absent" if is_absent else "present", logs, fraction))

        for word, pattern in known.items():
            add(word, pattern, is_absent=False)
        missing = self.words_like - np.bincount(list(known.values()), minlength=len(self.counts))
        missing[0] = 0
        fatal = np.isinf(absent).any(axis=1)  # an absent word that causes a zero gets a line of its own
        if missing[fatal].any():
            for word, number in self.vocabulary.items():
                if word not in known and word != END and self.pattern[number] and fatal[self.pattern[number]]:
                    add(word, self.pattern[number], is_absent=True)
        if others := int(missing[~fatal].sum()):
            factors.append(Factor(self.name, others, "other absent", missing[~fatal] @ absent[~fatal]))

        notes = [] if known else [_("The text has no known word.")]
        if unknown := [word for word in found if word not in known]:
            notes.append(_("Never seen in training: {words}.", words=_some(unknown)))
        if void:
            notes.append(_("The factor is 0 in every class for: {words}.", words=_some(void)))
        return factors, notes

    def table(self, setting: Setting, asked: Any) -> pd.DataFrame:
        sides = self._sides(setting.p, self.taken_out(None))
        present, absent = (m_estimate(counts, self.totals, setting.m, p[:, None]) for counts, p in sides)
        if asked is None:
            patterns = pd.Series(self.pattern, index=pd.Index(list(self.vocabulary), name=self.name))
            patterns = patterns[patterns > 0].sort_index()
            return pd.DataFrame(present[patterns], index=patterns.index)
        word = " ".join(words(str(asked)))
        if not (pattern := self.pattern[self.vocabulary.get(word, 0)]):
            raise ValueError(
                _("{argument} names {value!r}, a value never seen in training.", argument="asked", value=asked)
            )
        return pd.DataFrame([present[pattern], absent[pattern]], index=pd.Index([_("present"), _("absent")], name=word))


def _presence(texts: np.ndarray, number: Callable[[list[str]], Iterable[int]]) -> csr_array:
    """The sparse 0/1 matrix of texts by word numbers. `number` gives -1 for END."""
    columns, lengths = [np.zeros(0, dtype=np.int32)], [np.zeros(1, dtype=int)]
    for start in range(0, len(texts), _BATCH):
        stream = word_stream(batch := texts[start : start + _BATCH])
        numbers = np.fromiter(number(stream), dtype=np.int64, count=len(stream))
        cells = np.sort((np.cumsum(numbers < 0) << 32 | numbers)[numbers >= 0])  # row and word, packed
        cells = cells[np.diff(cells, prepend=-1) > 0]  # a repeated word counts once
        columns.append(cells.astype(np.int32))
        lengths.append(np.bincount(cells >> 32, minlength=len(batch)))
    indices, starts = np.concatenate(columns), np.cumsum(np.concatenate(lengths), dtype=np.int32)
    return csr_array((np.ones(len(indices), dtype=np.int8), indices, starts), (len(texts), indices.max(initial=0) + 1))


def _some(items: list[str]) -> str:
    shown = ", ".join(items[:6])
    return shown if len(items) <= 6 else _("{items} and {count} more", items=shown, count=len(items) - 6)

"""A column of texts. There are two models of a text, and each has a factor for every word that it looks at."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from nbcore.display.messages import _
from nbcore.model.column import Column, tally
from nbcore.model.estimate import Smoothing, left_out, log, m_estimate, p_as_number
from nbcore.model.feature import Counted
from nbcore.model.tokens import words
from nbcore.model.vocabulary import Vocabulary


class Texts(Counted):
    """What the two models share. A text becomes a *bag*: a row of numbers, one for each word of the vocabulary."""

    def fit(self, column: Column, labels: np.ndarray, number_of_classes: int) -> csr_array:
        self.vocabulary = Vocabulary(split=self.splitter(column.values))
        occurrences = self.vocabulary.learn(column.values)
        return self.count(occurrences, tally(column, labels, number_of_classes))

    def splitter(self, texts: np.ndarray) -> Callable[[str], list[str]]:
        return words

    @abstractmethod
    def count(self, occurrences: csr_array, rows: np.ndarray) -> csr_array:
        """Add up the bags in each class, and return them. rows[text, class] is how many training rows have the text."""

    def likelihoods(self, smoothing: Smoothing) -> np.ndarray:
        """P(word | class) by [word, class]."""
        return m_estimate(self.counts, self.totals, smoothing.m, self.guesses(smoothing)[:, None])

    def guesses(self, smoothing: Smoothing) -> np.ndarray:
        """Each word's p."""
        p = p_as_number(smoothing.p, self.counts.sum(axis=1), self.totals.sum(), self.number_of_values)
        return np.full(len(self.counts), p)

    def table(self, smoothing: Smoothing, asked: Any) -> pd.DataFrame:
        table = pd.DataFrame(self.likelihoods(smoothing), index=pd.Index(list(self.vocabulary), name=self.name))
        return table.sort_index() if asked is None else table.loc[[self.vocabulary.require(asked)]]


class WordCounts(Texts):
    """The multinomial model: a text is a run of words, each drawn from the class's table of all words."""

    kind = "counts"

    def count(self, occurrences: csr_array, rows: np.ndarray) -> csr_array:
        self.counts = _add_up(occurrences, rows)  # how often each word occurs in each class
        self.totals = self.counts.sum(axis=0)  # each class's number of words
        self.number_of_values = len(self.vocabulary)
        return occurrences

    def encode(self, values: np.ndarray) -> csr_array:
        return self.vocabulary.occurrences(values)

    def log_likelihood(self, bags: csr_array, smoothing: Smoothing) -> np.ndarray:
        # The matrix product adds up, for each text and class, a word's log once for each time that it occurs.
        return bags @ log(self.likelihoods(smoothing))


class WordPresence(Texts):
    """The Bernoulli model: each word of the vocabulary is a feature with two values, present and absent."""

    kind = "words"
    number_of_values = 2

    def count(self, occurrences: csr_array, rows: np.ndarray) -> csr_array:
        bags = occurrences.sign()  # 1 if the word is there, however often
        self.counts = _add_up(bags, rows)  # the texts of each class that have each word
        self.totals = rows.sum(axis=0)  # each class's number of texts
        return bags

    def encode(self, values: np.ndarray) -> csr_array:
        return self.vocabulary.occurrences(values).sign()

    def log_absent(self, smoothing: Smoothing) -> np.ndarray:
        """log P(word is absent | class) by [word, class]."""
        absent_counts = self.totals - self.counts
        p_absent = 1 - self.guesses(smoothing)
        logs = log(m_estimate(absent_counts, self.totals, smoothing.m, p_absent[:, None]))
        logs[left_out(absent_counts.sum(axis=1), smoothing.m, p_absent)] = 0
        return logs

    def log_likelihood(self, bags: csr_array, smoothing: Smoothing) -> np.ndarray:
        return sum_over_vocabulary(bags, log(self.likelihoods(smoothing)), self.log_absent(smoothing))

    def table(self, smoothing: Smoothing, asked: Any) -> pd.DataFrame:
        table = super().table(smoothing, asked)
        if asked is None:
            return table
        sides = pd.Index([_("present"), _("absent")], name=table.index[0])
        return pd.concat([table, 1 - table]).set_axis(sides)


def _add_up(bags: csr_array, rows: np.ndarray) -> np.ndarray:
    return np.asfortranarray(bags.T @ rows)  # by [word, class], laid out for quick work on a whole class


def sum_over_vocabulary(
    bags: csr_array, present: np.ndarray, absent: np.ndarray, words_per_line: Any = 1
) -> np.ndarray:
    """For each text and class: the logs in `present` for the words that it has, plus those in `absent` for the rest.

    A text has few of the words, so start from the sum for an empty text, and swap in those that are there.
    (Leave-one-out lets a line of the two tables stand for several words, and passes how many.)
    """
    never_absent = np.isinf(absent)  # a log of -inf could not be swapped out again, so it is dealt with last
    absent = np.where(never_absent, 0, absent)

    empty_text = (absent * words_per_line).sum(axis=0)
    logs = empty_text + bags @ (present - absent)

    if never_absent.any():  # a class scores 0 for a text that lacks any such word
        lacks_one = bags @ never_absent < (never_absent * words_per_line).sum(axis=0)
        logs[lacks_one] = -np.inf
    return logs


Words = WordPresence  # its name in format-1 pickles

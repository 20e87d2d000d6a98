"""Answers to "tick all that apply", such as "Python;R". Each option is a word: ticked or not."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from nbcore.model.tokens import BREAK
from nbcore.model.words import WordPresence


class Options(WordPresence):
    kind = "options"

    def splitter(self, texts: np.ndarray) -> Callable[[str], list[str]]:
        return option_splitter(texts)


def option_splitter(cells: Iterable[Any]) -> Callable[[str], list[str]]:
    """Forms part the options with semicolons, or else with commas, which an option may hold too."""
    texts = [str(cell) for cell in cells]
    if any(";" in text for text in texts):
        return partial(_options, ";", set())
    lists = [_options(",", set(), text) for text in texts if BREAK not in text]
    times = Counter(piece for pieces in lists for piece in pieces)
    pairs = Counter(pair for pieces in lists for pair in pairwise(pieces))
    never_apart = {(first, second) for (first, second), n in pairs.items() if 1 < n == times[first] == times[second]}
    return partial(_options, ",", never_apart)


def _options(separator: str, never_apart: set[tuple[str, str]], text: str) -> list[str]:
    pieces = unicodedata.normalize("NFC", text).replace(BREAK, separator).split(separator)
    pieces = [piece.strip() for piece in pieces if piece.strip()]
    options = pieces[:1]
    for before, piece in pairwise(pieces):
        if (before, piece) in never_apart:
            options[-1] += f", {piece}"
        else:
            options.append(piece)
    return options

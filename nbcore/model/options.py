"""Answers to "tick all that apply", such as "Python;R". Each option is a word: ticked or not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any

from nbcore.model.tokens import BREAK


def option_splitter(cells: Iterable[Any]) -> Callable[[str], list[str]]:
    """Forms part the options with semicolons, or else with commas, which an option such as "Yes, often" holds too."""
    texts = [str(cell) for cell in cells]
    if any(";" in text for text in texts):
        return partial(_options, ";", set())
    lists = [_options(",", set(), text) for text in texts]
    times = Counter(*pieces for pieces in lists)
    pairs = Counter(*pairwise(pieces) for pieces in lists)
    has_capitals, halves = any(piece[0].isupper() for piece in times), set()
    for (first, second), together in pairs.items():
        if has_capitals and second[0].islower() and 1 < together == times[first] == times[second]:
            halves.add((first, second))
    return partial(_options, ",", halves)


def _options(separator: str, halves: set[tuple[str, str]], text: str) -> list[str]:
    """A separator between round brackets parts nothing."""
    text = unicodedata.normalize("NFC", text).replace(BREAK, separator)
    pieces = re.findall(rf"(?:\([^()]*\)|[^{separator}])+", text)
    pieces = [piece.strip() for piece in pieces if piece.strip()]
    options = pieces[:1]
    for before, piece in pairwise(pieces):
        if (before, piece) in halves:
            options[-1] += f", {piece}"
        else:
            options.append(piece)
    return options

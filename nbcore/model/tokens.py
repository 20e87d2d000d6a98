"""From texts to words, and from words to a table of numbers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, repeat
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from nbcore.display.messages import _

# Chinese characters and kana. Those scripts have no spaces, so each character is a word.
UNSPACED = re.compile(
    "[\u3005-\u3007\u3041-\u30ff\u31f0-\u31ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_INVISIBLE = re.compile("[\u00ad\u034f\u180b-\u180f\u200c\u200d\u2060\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_PLAIN = "가-힣 a-z0-9ㄱ-ㅣ"  # small letters, digits and Hangul stay as they are
_ALL_PLAIN, _UNUSUAL = re.compile(f"[{_PLAIN}]*+"), re.compile(f"[^{_PLAIN}]+")
BREAK = "\x1f"  # joins the items of a cell that is a list: a space between words, and a break between options
_STRAY_MARKS = re.compile(r" [^\w ]+")


class _Spacing(dict[int, str]):
    """What `str.translate` puts in a character's place. It is worked out when the character first turns up."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if _INVISIBLE.match(character):  # joiners and variation selectors
            self[code] = ""
        elif unicodedata.category(character)[0] not in "LMN":  # no letter, mark or digit
            self[code] = " "
        elif UNSPACED.match(character):
            self[code] = f" {character} "
        else:
            self[code] = character
        return self[code]


_SPACING = _Spacing()
_ASCII_SPACING = bytes(range(128)).decode().translate(_SPACING).lower().encode() + bytes(range(128, 256))


def words(text: str) -> list[str]:
    """A word is a case-folded run of letters, marks and digits that starts with a letter or a digit.

    For English this is `re.findall("[a-z0-9]+", text.lower())`, only quicker.
    """
    # Most texts need only their ASCII signs spaced out and their capitals lowered, and bytes do that fastest.
    spaced = text.encode(errors="replace").translate(_ASCII_SPACING).decode()
    if not spaced.isascii() and not _ALL_PLAIN.fullmatch(spaced):
        spaced = unicodedata.normalize("NFC", spaced.casefold())
        spaced = _UNUSUAL.sub(lambda run: run[0].translate(_SPACING), spaced)
        spaced = _STRAY_MARKS.sub(" ", " " + spaced)
    return spaced.split()


def runs(text: str) -> list[str]:
    """Runs of letters, marks and digits, left uncut: the words of the e-mails' file and of format-1 pickles."""
    text = unicodedata.normalize("NFC", text.casefold())
    return "".join(character if unicodedata.category(character)[0] in "LMN" else " " for character in text).split()


def option_splitter(cells: Iterable[Any]) -> Callable[[str], list[str]]:
    """For answers to "tick all that apply". Forms part the options with semicolons, or else with commas."""
    return partial(_options, ";" if any(";" in str(cell) for cell in cells) else ",")


def _options(separator: str, text: str) -> list[str]:
    pieces = unicodedata.normalize("NFC", text).replace(BREAK, separator).split(separator)
    return [piece.strip() for piece in pieces if piece.strip()]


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
        found, ends = self._read(texts, lambda words: map(self.numbers.get, words, unknown))
        return _table(found, ends, len(self) + 1)[:, :-1]

    def _read(self, texts: np.ndarray, number: Callable[[list[str]], Iterable[int]]) -> tuple[list[int], list[int]]:
        """The numbers of all the texts' words in one list, and where in it each text ends."""
        found: list[int] = []
        ends = [0]
        for text in texts:
            found += number(self.split(str(text)))
            ends.append(len(found))
        return found, ends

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

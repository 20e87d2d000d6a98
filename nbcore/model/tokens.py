"""What counts as a word: a case-folded run of letters, marks and digits, in Unicode NFC."""

import sys
import unicodedata
from collections.abc import Iterable

import numpy as np

END = "END"  # no word has capitals
_UNKNOWN, _IN_WORD, _BETWEEN_WORDS = range(3)
_ROLES = np.zeros(sys.maxunicode + 1, dtype=np.int8)  # by code point, filled in as characters turn up


def words(text: str) -> list[str]:
    return word_stream([text])[:-1]


def word_stream(texts: Iterable[object]) -> list[str]:
    """The words of many texts, each text's followed by END. One pass over them all is far quicker than one each."""
    joined = f" {END} ".join([*(unicodedata.normalize("NFC", str(text).casefold()) for text in texts), ""])
    characters = np.frombuffer(joined.encode("utf-32-le", "replace"), dtype="<u4")
    if not (roles := _ROLES.take(characters)).all():
        for code in np.unique(characters[roles == _UNKNOWN]):
            _ROLES[code] = _IN_WORD if unicodedata.category(chr(code))[0] in "LMN" else _BETWEEN_WORDS
        roles = _ROLES.take(characters)
    return np.where(roles == _IN_WORD, characters, ord(" ")).tobytes().decode("utf-32-le").split()

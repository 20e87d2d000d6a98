"""What counts as a word."""

import unicodedata


class _BlankSeparators(dict[int, int]):
    """A `str.translate` table that keeps letters, marks and digits, and turns all else into a space."""

    def __missing__(self, code: int) -> int:
        self[code] = code if unicodedata.category(chr(code))[0] in "LMN" else ord(" ")
        return self[code]


_TABLE = _BlankSeparators()


def words(text: str) -> list[str]:
    """The case-folded runs of letters, marks and digits in a text, in Unicode NFC."""
    return unicodedata.normalize("NFC", text.casefold()).translate(_TABLE).split()

"""From a text to its words."""

import re
import unicodedata

# Chinese characters and kana. Those scripts have no spaces, so each character is a word.
UNSPACED = re.compile(
    "[\u3005-\u3007\u3041-\u30ff\u31f0-\u31ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
# Nor do Thai, Lao, Burmese and Khmer have spaces. Each of these letters starts a word, and keeps its vowels and marks.
STARTS_A_WORD = re.compile("[\u0e01-\u0e2e\u0e40-\u0e44\u0e81-\u0eae\u0ec0-\u0ec4\u1000-\u102a\u1780-\u17b3]")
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
        elif STARTS_A_WORD.match(character):
            self[code] = f" {character}"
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

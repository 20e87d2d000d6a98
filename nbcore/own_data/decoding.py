"""From bytes to text."""

import io
import re
from itertools import filterfalse, islice

from charset_normalizer import from_bytes

from nbcore.display.messages import _
from nbcore.own_data.report import Report, unreadable

# In order of preference. euc_kr is the everyday part of cp949; the rest of cp949 overlaps cp1252's it’s and °C.
ENCODINGS = {"utf_8": "utf-8", "utf_16": "utf-16le", "euc_kr": "cp949", "cp1252": "cp1252", "cp949": "cp949"}
LOOK_ALIKES = ["cp932", "gb2312", "big5", "cp1251"]  # often valid as those too. It cannot tell these from each other
NOT_A_TABLE = re.compile(r"%PDF|\s*(<\?xml|<!doctype|<html|<table|\[?\s*\{\s*\")", re.IGNORECASE)


def guess_encoding(data: bytes, report: Report) -> str:
    """Of the encodings that charset-normalizer finds possible: UTF-8, or else the one that gives the least mess."""
    if data.isascii():
        return "utf-8"
    telling_lines = islice(filterfalse(bytes.isascii, io.BytesIO(data)), 200)
    sample = data if b"\0" in data else b"".join(telling_lines)  # UTF-16 cannot be cut into lines as bytes
    candidates = [*ENCODINGS, *LOOK_ALIKES]
    matches = from_bytes(sample, cp_isolation=candidates, threshold=100, preemptive_behaviour=False)
    mess = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    possible = [name for name in candidates if name in mess]
    best = min(possible, key=lambda name: (name != "utf_8", mess[name]), default="utf_8")
    if best in LOOK_ALIKES:
        message = _("The file is not UTF-8, CP949 or cp1252. It may be {name}, or damaged.", name=best)
        raise ValueError(message + " " + _("Pass the right encoding=, or save it as CSV UTF-8."))
    encoding = "utf-16be" if data.startswith(b"\xfe\xff") else ENCODINGS[best]
    if not encoding.startswith("utf"):
        text = sample[:10_000].decode(encoding, "ignore")
        examples = re.findall(r".{0,10}[^\x00-\x7f].{0,30}", text)
        message = _(
            "Guessed the encoding {name}, which gives {text!r}. If that is garbled, pass encoding= or save as UTF-8.",
            name=encoding,
            text="".join(examples[:1]).strip(),
        )
        is_plain_korean = best == "euc_kr" and re.sub("[가-힣ㄱ-ㅣ]", "", text).isascii()
        tell = report.note if is_plain_korean else report.warn
        tell(message)
    return encoding


def decode(data: bytes, encoding: str) -> str:
    if data.count(b"\0", 0, 1000) > 1 and not re.search("16|32", encoding):
        raise unreadable()
    try:
        text = data.decode(encoding)
    except (LookupError, UnicodeError) as error:
        message = _("Cannot decode the file as {name}: {error}.", name=encoding, error=error)
        raise ValueError(message + " " + _("Pass the right encoding=, or save it as CSV UTF-8.")) from None
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if NOT_A_TABLE.match(text):
        raise unreadable()
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(_("Line {line} holds a NUL character. Remove it, or export the file again.", line=line))
    return text

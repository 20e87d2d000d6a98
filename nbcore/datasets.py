"""The lecture's data sets. Credits and licences are in data/README.md."""

from functools import cache
from zlib import crc32

import pandas as pd

from nbcore.bundled import DATA
from nbcore.display.messages import _

_PARTS = {"train": [2, 3, 4], "test": [0], "sealed": [1]}
_BODY_UNITS = {"height": "cm", "weight": "kg"}


@cache
def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / name, keep_default_na=False)


def people() -> pd.DataFrame:
    """Twenty made-up people: height (cm), weight (kg), sex."""
    table = _read("people.csv").copy()
    table.attrs["units"] = _BODY_UNITS.copy()
    table.attrs["figure"] = "person"
    table.attrs["questions"] = {  # where each panel starts, if it is not told
        "prior": {"height": 170},
        "joint_tables": {"height": 170, "weight": 50},
        "factors": {"height": 170, "weight": 50},
        "robust": {"height": 160, "weight": 80},
    }
    return table


def club() -> pd.DataFrame:
    """Sixteen of those people, ten women and six men: the exercises need unequal classes."""
    return people().drop([11, 12, 13, 17]).reset_index(drop=True)


def tennis() -> pd.DataFrame:
    """Quinlan's fourteen days, known as PlayTennis: outlook, temperature, humidity, wind, play."""
    table = _read("tennis.csv").copy()
    mitchells = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "wind": "strong"}
    table.attrs["questions"] = {"factors": mitchells, "robust": mitchells}
    return table


def loans() -> pd.DataFrame:
    """Tan, Steinbach and Kumar's ten borrowers: home owner, marital status, income (in thousands), defaulted."""
    table = _read("loans.csv").copy()
    theirs = {"home owner": "no", "marital status": "married", "income": 120}
    table.attrs["questions"] = {"factors": theirs, "robust": theirs}
    return table


def commute() -> pd.DataFrame:
    """Fifteen made-up, model-labelled trips in three classes: distance, weather, late, travel."""
    table = _read("commute.csv").copy()
    question = {"distance": "near", "weather": "dry", "late": "yes"}
    table.attrs["questions"] = {"factors": question, "robust": question}
    return table


def toy_mails() -> pd.DataFrame:
    """A dozen made-up, model-labelled mails: text, label."""
    return _read("toy_mails.csv").copy()


def korean_mails() -> pd.DataFrame:
    """A few made-up, model-labelled Korean messages: text, label."""
    return _read("korean_mails.csv").copy()


def adults(bin_width: int | None = None) -> pd.DataFrame:
    """5,175 real adults from NHANES 2017-2018: height (cm), weight (kg), recorded sex.

    With `bin_width`, both measurements are rounded to its nearest multiple, and are categories.
    """
    table = _read("adults.csv").copy()
    table.attrs["units"] = _BODY_UNITS.copy()
    if bin_width is not None:
        for column in ("height", "weight"):
            table[column] = pd.Categorical((table[column] / bin_width + 0.5).astype(int) * bin_width)
    return table


def emails(part: str | None = None) -> pd.DataFrame:
    """6,046 real e-mails from the SpamAssassin corpus: text (the sorted set of its words), label.

    `part` is "train" (about three fifths), "test" (a fifth), or "sealed": a fifth for one last, honest score.
    """
    table = _read("emails.csv.xz")
    if part is None:
        return table.copy()
    if part not in _PARTS:
        raise ValueError(_("part must be one of {parts}, not {part!r}.", parts=list(_PARTS), part=part))
    return table[_fifths(table).isin(_PARTS[part])].reset_index(drop=True)


def voucher_email() -> str:
    """A spam from the test part, with one word that only good mail has in the training part."""
    texts = emails("test")["text"]
    return str(texts[texts.str.contains("substancial.* voucher")].iloc[0])


def split(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A training part and a test part (about a fifth) of a table with a `text` column."""
    held_out = _fifths(table) == 0
    return table[~held_out], table[held_out]


def _fifths(table: pd.DataFrame) -> pd.Series:
    """The text alone decides a row's fifth, so the parts never change and identical texts stay together."""
    return table["text"].map(lambda text: crc32(text.encode()) % 5)

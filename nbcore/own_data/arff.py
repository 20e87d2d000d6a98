"""From Weka's ARFF to named columns of text. SciPy does the parsing."""

import csv
import io
import re

import pandas as pd
lazy from scipy.io import arff

from nbcore.display.messages import _
from nbcore.own_data.cells import as_text
from nbcore.own_data.report import check_size, no_rows

ARFF_START = re.compile(r"(?:\s|%.*)*+@relation\s", re.IGNORECASE)
QUOTE_OR_COMMENT = re.compile(r"'[^']*'|\"[^\"]*\"|%.*")


def read_arff(text: str) -> pd.DataFrame:
    check_size(len(re.findall("(?i)@attribute", text)), text.count(",") + text.count("\n"))
    try:
        records, attributes = arff.loadarff(io.StringIO(text))
    except (arff.ArffError, ValueError, NotImplementedError, IndexError, StopIteration, csv.Error) as error:
        raise ValueError(_("Cannot read this ARFF file: {error}. Save it as CSV in Weka.", error=error)) from None
    if not len(records):
        raise no_rows()
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip() and line[0] != "%"}
    numbers = list(lines)[-len(records) :]
    for number in numbers:  # SciPy drops a surplus cell without a word
        if QUOTE_OR_COMMENT.sub("", lines[number]).strip().rstrip(",").count(",") >= len(attributes.names()):
            raise ValueError(_("Line {line} has more cells than there are attributes.", line=number))
    return pd.DataFrame(records, index=numbers).astype(object).map(as_text, na_action="ignore").fillna("?")

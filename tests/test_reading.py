import io
import unicodedata
import zipfile
from datetime import datetime
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import Workbook

from nbcore import reading
from nbcore.own_data import cleaning
from nbcore.reading import load, read_table

PLAIN = "height,score,sex\n170,1.5,male\n160,2.25,female\n180,-3.5,male\n"
TABLE = {"height": [170, 160, 180], "score": [1.5, 2.25, -3.5], "sex": ["male", "female", "male"]}
ROWS = [list(TABLE), *map(list, zip(*TABLE.values(), strict=True))]


def values(source):
    frame = load(source.encode() if isinstance(source, str) else source)
    return {name: [None if pd.isna(cell) else cell for cell in frame[name]] for name in frame}


def notes(source):
    return "\n".join(load(source.encode() if isinstance(source, str) else source).attrs["notes"])


def column(*cells, separator=","):
    return f"x{separator}label\n" + "".join(f"{cell}{separator}a\n" for cell in cells)


def xlsx(merge=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(file := io.BytesIO())
    return file.getvalue()


def patched(workbook, old, new):
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(file := io.BytesIO(), "w") as target:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


SAME_TABLE = {
    "plain": PLAIN,
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "tabs": PLAIN.replace(",", "\t"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "title": "People\n" + PLAIN,
    "padded title": "People,,\n,,\n" + PLAIN,
    "title with a comma": "People, 2024\n\n" + PLAIN,
    "empty rows": PLAIN.replace("\n160", "\n\n,,\n160"),
    "empty columns": "".join(f",{line},,\n" for line in PLAIN.splitlines()),
    "trailing separator": PLAIN.replace("male\n", "male,\n"),
    "spaces": PLAIN.replace(",", " , "),
    "space before a quote": PLAIN.replace(",female", ', "female"'),
    "footer": PLAIN + "Measured in May\n",
    "code fence": f"```csv\n{PLAIN}```\n",
    "units": PLAIN.replace("sex\n", "sex\ncm,points,\n"),
    "dashes for units": PLAIN.replace("sex\n", "sex\n-,-,\n"),
    "repeated header": PLAIN.replace("160", "height,score,sex\n160"),
    "full-width digits": PLAIN.replace("1.5", "１．５"),
    "negative in brackets": PLAIN.replace("-3.5", "(3.5)"),
    "trailing minus": PLAIN.replace("-3.5", "3.5-"),
    "xlsx": xlsx(data=ROWS),
    "xlsx with a merged title": xlsx(data=[["People"], [], *ROWS], merge="A1:C1"),
    "xlsx with a wrong size": patched(xlsx(data=ROWS), b'ref="A1:C4"', b'ref="A1:A1"'),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_forms_give_the_same_table(form):
    assert values(SAME_TABLE[form]) == TABLE


@pytest.mark.parametrize(
    ("word", "saved", "shown"),
    [
        ("여자", "cp949", "cp949"),
        ("café", "cp1252", "cp1252"),
        ("여자", "utf-8", "utf-8"),
        ("여자", "utf-8-sig", "utf-8"),
        ("여자", "utf-16", "utf-16le"),
    ],
)
def test_encodings(word, saved, shown):
    frame = load(f"x,y\n1,{word}\n".encode(saved))
    assert frame.to_dict("list") == {"x": [1], "y": [word]}
    assert frame.attrs["encoding"] == shown


def test_encoding_override():
    data = "x,y\n1,°C\n".encode("cp1252")
    assert read_table(data, encoding="cp1252")["y"][0] == "°C"
    for wrong in ("utf-8", "no-such"):
        with pytest.raises(ValueError, match=f"as {wrong}"):
            load(data, wrong)


def test_sources(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "t.csv").write_text(PLAIN)
    for source in ("~/t.csv", Path("~/t.csv"), memoryview(PLAIN.encode())):
        assert read_table(source).to_dict("list") == TABLE


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["170", "NA", "N/A", "?", "-", ""], [170, None, None, None, None, None]),
        (["NA", "EU", ""], ["NA", "EU", None]),
        (["None", "10", "20"], ["None", "10", "20"]),
        (["007", "12"], ["007", "12"]),
        (["12345678901234567", "1"], ["12345678901234567", "1"]),
        (["(1)", "(2)"], ["(1)", "(2)"]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (['"1,234"', '"1,234,567"'], [1234, 1234567]),
        (["1 234", "5"], [1234, 5]),
        (["01/02/2024", "03/04/2024"], ["01/02/2024", "03/04/2024"]),
        (["Win CASH now my friend", "win cash now my friend"], ["Win CASH now my friend", "win cash now my friend"]),
        (['"two\nlines"', "b"], ["two\nlines", "b"]),
    ],
)
def test_cells(cells, expected):
    assert values(column(*cells))["x"] == expected


def test_whole_numbers_with_a_blank_stay_whole():
    heights = load(column("170", "").encode())["x"]
    assert (str(heights.dtype), str(heights[0])) == ("Int64", "170")


def test_other_columns_settle_the_decimal_mark():
    assert values("a;b\n1.234;1,5\n2.000;2,5\n")["a"] == [1234, 2000]
    assert values("a;b\n1.234;1.5\n2.000;2.5\n")["a"] == [1.234, 2]


@pytest.mark.parametrize(
    "cells",
    [
        ["Male", "male ", "MALE", "Male"],
        ["여자", unicodedata.normalize("NFD", "여자")],
        ["No", "no"],
        ["male", " male"],
        ["male", "ｍａｌｅ"],
    ],
)
def test_spellings_are_merged_and_reported(cells):
    with pytest.warns(UserWarning, match="merged") as caught:
        frame = read_table(column(*cells).encode())
    assert set(frame["x"]) == {cells[0]}
    assert [str(warning.message) for warning in caught] == frame.attrs["notes"]


@pytest.mark.parametrize("cells", [["AA", "Aa", "aa"], ["AABB", "AaBb", "aabb"]])
def test_codes_are_kept_apart_and_reported(cells):
    with pytest.warns(UserWarning, match="kept apart"):
        assert list(read_table(column(*cells).encode())["x"]) == cells


@pytest.mark.parametrize("texts", [['"great', "fine", 'a 5" nail'], ['"great', "fine"], ['"Hi" she said', "fine"]])
def test_stray_quotes_in_tab_separated_text(texts):
    assert values(column(*texts, separator="\t"))["x"] == texts


@pytest.mark.parametrize(
    "lines",
    [
        ["text", "win it", "text"],
        ["내용", "무료 쿠폰", "밥 먹자"],
        ["text", "hello, you", "lunch", "one, two, three", "a; b"],
        ["text", "no comma", "none here", "nor here", "hello, you", "bye, you", "so, long", "yes, sir"],
    ],
)
def test_one_column(lines):
    assert values("\n".join(lines)) == {lines[0]: lines[1:]}


def test_one_column_of_decimal_commas():
    assert values("height\n1,5\n1,75\n") == {"height": [1.5, 1.75]}


def test_unlabelled_last_row_is_kept():
    assert values("text,label\nwin,spam\nlunch,good\nhello\n")["text"] == ["win", "lunch", "hello"]


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("People\n" + PLAIN, "Skipped line 1"),
        (PLAIN + "Source: a survey\n", "Skipped line 5"),
        (column("1", "?"), "read ['?'] as missing"),
        (column("1", "2", "3 cm"), "'3 cm' on line 4"),
        (",x\n0,a\n1,b\n", "'column 1'"),
        ("a,b,c\n1,2\n3,4,5\n", "missing values: [2]"),
    ],
)
def test_notes(source, note):
    assert note in notes(source)


def test_notes_are_bounded():
    found = load(("A long title " * 99 + "\n").encode() * 50 + (PLAIN + PLAIN[17:] * 30).encode()).attrs["notes"]
    assert len(found) == cleaning.MAX_NOTES
    assert len(notes(column(*[f"{word}{n}" for word in ("abc", "ABC") for n in range(20)]))) == cleaning.MAX_NOTE_LENGTH


def test_other_sheets_are_reported():
    with pytest.warns(UserWarning, match="'data'.*'cover', 'more'"):
        frame = read_table(xlsx(cover=[["About"]], empty=[], data=ROWS, more=ROWS))
    assert frame.to_dict("list") == TABLE
    assert frame.attrs["encoding"] is None


def test_workbook_cells():
    rows = [["day", "x", "y", "code", "ok"], [datetime(2024, 2, 1), 1.234, "1,5", "007", True]]
    assert values(xlsx(s=rows)) == {"day": ["2024-02-01"], "x": [1.234], "y": [1.5], "code": ["007"], "ok": ["TRUE"]}


def test_formula_gives_its_saved_result():
    workbook = patched(xlsx(s=[["a", "b"], [1, "=A2+1"]]), b"<v />", b"<v>2</v>")
    assert values(workbook) == {"a": [1], "b": [2]}


REFUSED = {
    "Line 3 has more cells.*'x'": "a,b\n1,2\n3,4,x\n",
    "Line 2 has more cells": "a,b\n1,2,3\n4,5,6\n",
    "named 'a'": "a,a\n1,2\n",
    "Line 2 has a quote": 'a,b\n"open,1\nnext,2\n',
    "Line 2, column 'x': '1.234'": column("1.234", "2.345", separator=";"),
    "Line 3, column 'x': '1,234'": column("5", '"1,234"'),
    "Line 3.*'2,5' has a decimal comma": column("1.5", "2,5", separator=";"),
    "Line 1.*may be a title": "text\nhello, you\nbye, now\nso, long\n",
    "'내용'.*may be a title": "내용\n안녕,친구\n밥,먹자\n돈,줘\n",
    "'170'.*looks like data": "170\n160\n",
    "Line 5.*totals": PLAIN + "Total,510,\n",
    "Line 1.*looks like data": PLAIN.partition("\n")[2],
    "Line 2 holds a NUL": "a,b\nx\0y,1\n",
    "no data rows": "",
    "needs a line of column names": "a,b\n",
    "old .xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100),
    "damaged": xlsx(s=ROWS)[:500],
    "formula in B2": xlsx(s=[["a", "b"], [1, "=A2+1"]]),
    "C2:C3 are merged": xlsx(s=ROWS, merge="C2:C3"),
    "1,000 columns": (",".join(f"c{n}" for n in range(1001)) + "\n") + "1," * 1001,
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_cause(message):
    with pytest.raises(ValueError, match=message):
        values(REFUSED[message])


def test_size_limit_counts_a_workbook_unpacked(monkeypatch):
    workbook = xlsx(s=ROWS)
    monkeypatch.setattr(reading, "MAX_BYTES", len(workbook) + 1)
    for data in (workbook, PLAIN.encode() * 1000):
        with pytest.raises(ValueError, match="MB"):
            load(data)

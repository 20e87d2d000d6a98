import csv
import gzip
import io
import subprocess
import sys
import unicodedata
import zipfile
from datetime import datetime
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import Workbook

from nbcore import reading
from nbcore.own_data import report
from nbcore.reading import load, read_table

FILES = Path(__file__).with_name("files")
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


def ods(*rows, above=""):
    """A cell is a text, a text and how it spans, or None where a merged cell covers it."""
    xml = above
    for row in rows:
        xml += "<table:table-row>"
        for cell in row:
            text, span = cell if isinstance(cell, tuple) else (cell, "")
            filled = f'<table:table-cell {span} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
            xml += "<table:covered-table-cell/>" if cell is None else filled
        xml += "</table:table-row>"
    end = "</table:table>"
    old = zipfile.ZipFile(FILES / "people.ods").read("content.xml").decode()
    old_rows = old[old.index("<table:table-row>") : old.index(end)]
    return patched((FILES / "people.ods").read_bytes(), old_rows.encode(), xml.encode())


TWO_DOWN, TWO_ACROSS = 'table:number-rows-spanned="2"', 'table:number-columns-spanned="2"'
EMPTY_ROWS = '<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'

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
    "xls": (FILES / "people.xls").read_bytes(),
    "ods": (FILES / "people.ods").read_bytes(),
    "ods with a merged title": ods([("People", TWO_ACROSS), None], *ROWS),
    "ods with a span of one cell": ods(*ROWS[:3], [180, -3.5, ("male", 'table:number-rows-spanned="1"')]),
    "strict xlsx": patched(
        patched(
            xlsx(data=ROWS), b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
        ),
        b"schemas.openxmlformats.org/officeDocument/2006",
        b"purl.oclc.org/ooxml/officeDocument",
    ),
    "xlsx with a styled cell far away": patched(
        xlsx(data=ROWS), b"</sheetData>", b'<row r="99999"><c r="XFD99999" s="0"/></row></sheetData>'
    ),
    "spaces between cells": PLAIN.replace(",", " "),
    "aligned with spaces": "\n" + "".join(f"{a:>8} {b:>8} {c:>8}\n" for a, b, c in ROWS),
    "spaces and decimal commas": PLAIN.replace(",", " ").replace(".", ","),
    "pipes": PLAIN.replace(",", "|"),
    "totals": PLAIN + "Total,510,\n",
    "totals and a remark": PLAIN + "Total,510,0.25,\nMean,170,0.08,\n\nSource: a survey\n",
    "questions under the names": PLAIN.replace("sex\n", "sex\nHow tall?,How good?,Which sex?\n"),
    "utf-16 with no mark": PLAIN.encode("utf-16le"),
    "space after a quote": PLAIN.replace("160,", '"160" ,'),
    "title with a comma and no gap": "People, 2024\n" + PLAIN,
    "keys and values above": "Course:,Statistics,\nRoom:,North,\n" + PLAIN,
    "utf-16be": ("\ufeff" + PLAIN).encode("utf-16be"),
    "xlsx with a wrong size": patched(xlsx(data=ROWS), b'ref="A1:C4"', b'ref="A1:A1"'),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_forms_give_the_same_table(form):
    assert values(SAME_TABLE[form]) == TABLE


@pytest.mark.parametrize(
    ("word", "saved", "shown"),
    [
        ("여자", "cp949", "cp949"),
        ("Größe", "cp1252", "cp1252"),
        ("word", "ascii", "utf-8"),
        ("여자", "utf-8", "utf-8"),
        ("여자", "utf-8-sig", "utf-8"),
        ("여자", "utf-16", "utf-16"),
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
    for source in ("~/t.csv", Path("~/t.csv"), memoryview(PLAIN.encode()), io.BytesIO(xlsx(s=ROWS))):
        assert read_table(source).to_dict("list") == TABLE
    for mode in ("r", "rb"):
        with open(tmp_path / "t.csv", mode) as file:
            assert read_table(file).to_dict("list") == TABLE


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
        (["1.200", "950.000"], [1.2, 950]),
        (["1.234", "950"], [1.234, 950]),
        (['"1,234"', '"1,234,567"'], [1234, 1234567]),
        (["1 234", "5"], [1234, 5]),
        (["01/02/2024", "03/04/2024"], ["01/02/2024", "03/04/2024"]),
        (["Win CASH now my friend", "win cash now my friend"], ["Win CASH now my friend", "win cash now my friend"]),
        (['"two\nlines"', "b"], ["two\nlines", "b"]),
        (['"1,2"', '"2,3"', '"1,2,4"', "3"], ["1,2", "2,3", "1,2,4", "3"]),
        (['"1,2"', '"2,3"', "3"], ["1,2", "2,3", "3"]),
        (['"1,75"', '"2,5"'], [1.75, 2.5]),
        (["1-", "2-", "2"], ["1-", "2-", "2"]),
        (["3.1", "3.10", "3.2"], ["3.1", "3.10", "3.2"]),
        (["1.5", "1.50"], [1.5, 1.5]),
        (["1", "2", "3 cm"], [1, 2, 3]),
        (["7", "7 hours", "8", "6h", '"6,5"'], [7, 7, 8, 6, 6.5]),
        (["125K", "70k"], [125, 70]),
        (["170", "165", "1.71 m"], ["170", "165", "1.71 m"]),
        (["2WD", "4WD"], ["2WD", "4WD"]),
        (["2", "3", "4"] * 9 + ["5more"] * 2, ["2", "3", "4"] * 9 + ["5more"] * 2),
        (["0", "1", "2"] * 9 + ["3+"], ["0", "1", "2"] * 9 + ["3+"]),
        (["02134", *map(str, range(10001, 10030))], ["02134", *map(str, range(10001, 10030))]),
        (["1 m", "3 cm"], ["1 m", "3 cm"]),
        (["Python;R", "R;SQL;C", "Python;R"], ["Python;R", "R;SQL;C", "Python;R"]),
        (['"Python, Google Sheets"', "R"], ["Python, Google Sheets", "R"]),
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
        ["male", "MALE"],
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


@pytest.mark.parametrize(
    "texts",
    [
        ['"great', "fine", 'a 5" nail'],
        ['"great', "fine"],
        ['"Hi" she said', "fine"],
        ['"great', "fine", 'a nail of 5"'],
    ],
)
def test_stray_quotes_in_tab_separated_text(texts):
    assert values(column(*texts, separator="\t"))["x"] == texts


@pytest.mark.parametrize(
    "lines",
    [
        ["text", "win it", "text"],
        ["내용", "무료 쿠폰", "밥 먹자"],
        ["text", "hello, you", "lunch", "one, two, three", "a; b"],
        ["full name", "Kim Minsu", "Lee Jiho", "Kim Jiho", "Lee Minsu", "Kim Minsu"],
        ["the text here", "win cash now", "lunch at one", "see you soon", "call me back"],
        ["text", "win 100 now", "get 200 today"],
        ["home address", "12 Main Street", "7 High Road"],
        ["your age group", "18 to 24", "25 to 34", "18 to 24"],
        ["room name", "Room 101", "Room 102"],
        ["date of birth", "3 May 2001", "14 June 1999", "9 May 2003"],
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
        (column("1", "2", "3 cm"), "without the unit 'cm'"),
        (column("1", "2", "many"), "'many' on line 4"),
        (",x\n0,a\n1,b\n", "'column 1'"),
        ("a,b,c\n1,2\n3,4,5\n", "missing values: [2]"),
    ],
)
def test_notes(source, note):
    assert note in notes(source)


def test_notes_are_bounded():
    found = load(("A long title " * 99 + "\n").encode() * 50 + (PLAIN + PLAIN[17:] * 30).encode()).attrs["notes"]
    assert len(found) == report.MAX_NOTES
    assert len(notes(column(*[f"{word}{n}" for word in ("abc", "ABC") for n in range(20)]))) == report.MAX_NOTE_LENGTH


def test_other_sheets_are_reported():
    with pytest.warns(UserWarning, match="'data'.*'cover', 'more'"):
        frame = read_table(xlsx(cover=[["About"]], empty=[], data=ROWS, more=ROWS))
    assert frame.to_dict("list") == TABLE
    assert frame.attrs["encoding"] is None


def test_workbook_cells():
    rows = [["day", "x", "y", "code", "ok"], [datetime(2024, 2, 1), 1.234, "1,5", "007", True]]
    assert values(xlsx(s=rows)) == {"day": ["2024-02-01"], "x": [1.234], "y": [1.5], "code": ["007"], "ok": ["TRUE"]}


def test_a_workbook_gives_what_it_stores_and_not_what_it_shows():
    book = Workbook()
    for row in [["n", "pet"], [7, "cat"], [8, "dog"]]:
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.active.row_dimensions[3].hidden = True
    book.save(file := io.BytesIO())
    assert values(file.getvalue()) == {"n": [7, 8], "pet": ["cat", "dog"]}


def test_formula_gives_its_saved_result():
    workbook = patched(xlsx(s=[["a", "b"], [1, "=A2+1"]]), b"<v />", b"<v>2</v>")
    assert values(workbook) == {"a": [1], "b": [2]}


REFUSED = {
    "Line 3 has more cells.*'x'": "a,b\n1,2\n3,4,x\n",
    "Line 2 has more cells": "a,b\n1,2,3\n4,5,6\n",
    "Line 2 has a quote": 'a,b\n"open,1\nnext,2\n',
    "Line 2, column 'x': '1.234'": column("1.234", "2.345", separator=";"),
    "Line 3, column 'x': '1,234'": column("5", '"1,234"'),
    "Line 4, column 'x': '1,234'": column("1.5", "2,5", "1,234", separator=";"),
    "Line 1.*may be a title": "text\nhello, you\nbye, now\nso, long\n",
    "'내용'.*may be a title": "내용\n안녕,친구\n밥,먹자\n돈,줘\n",
    "Line 6.*second table": PLAIN + "\nname,age\nKim,20\nLee,21\n",
    "Line 7.*second table": PLAIN + "\nPets\nname,age\nRex,2\nTom,3\n",
    "Line 5.*second table": PLAIN + "mass,age,pet\n4,2,cat\n9,3,dog\n",
    "'city country'.*second table": "size,pet\nbig,dog\nsmall,cat\nbig,cat\n\ncity,country\nSeoul,KR\nLyon,FR\n",
    "'height score sex'.*second table": "pet,mass\ncat,4\ndog,9\n\n" + PLAIN,
    "Line 4 has more cells": 'a,b\n"two\nlines",1\nx,2,3\n',
    "Line 3 has a quote": 'a,b\nfine,1\n"Hi" she said,2\n',
    "Line 4 of this ARFF.*CSV": "@relation r\n@attribute a real\n@data\n{0 1}\n",
    "spreadsheet file": "<html><table></table></html>",
    "compressed": gzip.compress(PLAIN.encode()),
    "20,000,000 cells": patched(xlsx(s=ROWS), b'<c r="C4"', b'<c r="XFD1048576"'),
    "hold NUL": "a,b\nx\0y,1\n",
    "Line 302 holds a NUL": "a,b\n" + "x,1\n" * 300 + "x\0y,1\n",
    "no data rows": "",
    "needs a line of column names": "a,b\n",
    "password-protected": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100),
    "damaged": xlsx(s=ROWS)[:500],
    "formula in B2": xlsx(s=[["a", "b"], [1, "=A2+1"]]),
    "C2:C3 are merged": xlsx(s=ROWS, merge="C2:C3"),
    "B2:B3 are merged": ods(["a", "b"], [1, ("x", TWO_DOWN)], [2, None]),
    "A6:B6 are merged": ods(["a", "b"], [1, "x"], [(2, TWO_ACROSS), None], [3, "y"], above=EMPTY_ROWS),
    "Line 5 .'city country'": "size,pet\nbig,dog\nsmall,cat\nbig,cat\ncity,country\nSeoul,KR\nLyon,FR\nBusan,KR\n",
    "Line 3, column 'x': '1.200'": column("950", "1.200", "12.345", separator="\t"),
    "Line 2, column 'x': '1.234 €'": column("1.234 €", "2.500 €", "80 €", "780 €"),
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


def test_too_many_cells_are_refused_before_parsing(monkeypatch):
    monkeypatch.delattr(pd, "read_csv")
    with pytest.raises(ValueError, match="20,000,000 cells"):
        load(b"a,b\n" * 11_000_000)


def test_a_file_that_pandas_reads_in_pieces_reads_as_a_short_one_does():
    """Its later pieces have no header to keep 007 a text, and one of them has only short lines."""

    def distinct_rows(times):
        text = "code,mass,note\n" + "007,1.5,x\n07,2,y\n" * times + "8,2\n" * 3 * times + "007,3,z\n"
        return load(text.encode()).drop_duplicates(ignore_index=True)

    pd.testing.assert_frame_equal(long := distinct_rows(200_000), distinct_rows(10))
    assert list(long["code"]) == ["007", "07", "8", "007"]


def test_a_long_cell_changes_no_setting():
    limit, text = csv.field_size_limit(), "word " * 100_000 + "end"
    assert values(column(f'"{text}"', "b"))["x"] == [text, "b"]
    assert csv.field_size_limit() == limit < len(text)


SURVEYS = {
    "cp949": ("이름,성별,좋아하는 음식", ["남자", "여자"], ["김치찌개", "비빔밥", "불고기"]),
    "shift_jis": ("名前,性別,好きな食べ物", ["男性", "女性"], ["ラーメン", "寿司", "うどん"]),
    "gbk": ("姓名,性别,喜欢的食物", ["男", "女"], ["饺子", "面条", "米饭"]),
    "big5": ("姓名,性別,喜歡的食物", ["男", "女"], ["餃子", "麵條", "米飯"]),
    "cp1250": ("jméno,pohlaví,oblíbené jídlo", ["muž", "žena"], ["guláš", "svíčková", "řízek"]),
    "cp1251": ("имя,пол,любимая еда", ["муж", "жен"], ["борщ", "пельмени", "блины"]),
    "cp1252": ("id,label,text", ["ham", "spam"], ["I’ll call you later", "Win £100 now", "see you at the café"]),
}


@pytest.mark.parametrize("rows", [6, 3000])
@pytest.mark.parametrize("saved", SURVEYS)
def test_the_worlds_usual_encodings(saved, rows):
    names, sexes, foods = SURVEYS[saved]
    text = names + "\n" + "".join(f"{n},{sexes[n % 2]},{foods[n % 3]}\n" for n in range(rows))
    assert values(text.encode(saved)) == values(text)


@pytest.mark.parametrize("rows", [0, 30_000])
@pytest.mark.parametrize("word", ["just £5", "é", "ｍａｌｅ", "😀"])
def test_one_special_word_in_utf8_is_read_wherever_it_stands(word, rows):
    filler = "1,good day\n" * rows
    frame = read_table(f"x,y\n{filler}2,{word}\n".encode())
    assert (frame["y"][rows], frame.attrs["encoding"]) == (word, "utf-8")


@pytest.mark.parametrize("rows", [0, 3000])
@pytest.mark.parametrize(
    ("saved", "word"),
    [
        *[("cp1252", word) for word in ("it’s", "Größe", "situação", "just £5", "°C")],
        *[("cp949", word) for word in ("남", "예", "무료 쿠폰", "똠방각하")],
    ],
)
def test_one_special_word_in_another_encoding_is_ambiguous(saved, word, rows):
    filler = "1,good day\n" * rows
    data = f"x,y\n{filler}2,{word}\n{filler}".encode(saved)
    with pytest.warns(UserWarning, match="ambiguous.*encoding=") as caught:
        frame = read_table(data)
    assert frame["y"][rows] in str(caught[0].message)
    assert read_table(data, encoding=saved)["y"][rows] == word


@pytest.mark.parametrize("word", ["무료 쿠폰", "café"])
def test_damaged_utf8_is_never_silent(word):
    with pytest.warns(UserWarning, match="ambiguous.*encoding="):
        read_table(column(*[word] * 5).encode() + b"\xff,a\n")


def test_a_few_strays_among_numbers_are_left_blank_and_named():
    heights = [*map(str, range(155, 185)), "171 cm", "tall", "1.71 m"]
    with pytest.warns(UserWarning, match="(?s)'tall' on line 33.*'1.71 m' on line 34"):
        frame = read_table(column(*heights).encode())
    assert frame["x"].dropna().tolist() == [*range(155, 185), 171] and frame["x"].isna().sum() == 2


@pytest.mark.parametrize("saved", ["\t", ";", "xlsx"])
@pytest.mark.parametrize(
    ("cells", "expected"), [(["1,2", "2", "1,3"], ["1,2", "2", "1,3"]), (["1,5", "2", "2,5"], [1.5, 2, 2.5])]
)
def test_what_may_be_ticked_options_is_never_silent(cells, expected, saved):
    rows = [["x", "label"], *([cell, "a"] for cell in cells)]
    data = xlsx(s=rows) if saved == "xlsx" else column(*cells, separator=saved).encode()
    with pytest.warns(UserWarning, match="line 2 may be ticked options or a decimal"):
        assert read_table(data)["x"].tolist() == expected


def test_the_remedies_for_ticked_options_work():
    assert values(column("1,20", "2", "1,3", separator=";"))["x"] == [1.2, 2, 1.3]
    assert values(column("1, 5", "2", "2,5", separator=";"))["x"] == ["1, 5", "2", "2,5"]


FAR_DOWN = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
FAR_RIGHT = 'table:number-columns-repeated="16000"'
TOO_LARGE = {
    "a far cell in ods": lambda: patched(
        ods(*ROWS, [("", "far"), "x"]),
        b'<table:table-row><table:table-cell far office:value-type="string"><text:p></text:p></table:table-cell>',
        f"{FAR_DOWN}<table:table-row><table:table-cell {FAR_RIGHT}/>".encode(),
    ),
    "a repeated cell in ods": lambda: ods(*ROWS, [("x", FAR_RIGHT)], above=FAR_DOWN),
    "a far cell in xlsx": lambda: patched(xlsx(s=ROWS), b'<c r="C4"', b'<c s="0" r="XFD1048576"'),
    "one long line": lambda: b"a,b\n" * 100_000 + b"," * 100_000,
    "many lines": lambda: b"a,b\n" * 11_000_000,
    "many quoted lines": lambda: b'"a",b\n' * 11_000_000,
    "spaces": lambda: b"a b c\n" + b"1 2 3\n4 5 6\n" * 4_000_000,
    "arff": lambda: b"@relation r\n@attribute a real\n@attribute b real\n@data\n" + b"1,2\n" * 11_000_000,
}
CAPPED = """
import resource, sys
from nbcore.reading import load
resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sys.argv[1:]:
    try:
        load(path)
    except ValueError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps the memory as Linux does")
def test_past_a_limit_every_format_is_refused_within_a_cap_on_memory_and_time(tmp_path):
    for name, make in TOO_LARGE.items():
        (tmp_path / name).write_bytes(make())
    run = subprocess.run([sys.executable, "-c", CAPPED, *TOO_LARGE], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.count("20,000,000 cells") == len(TOO_LARGE), run.stderr


@pytest.mark.parametrize(
    ("cells", "expected", "note"),
    [
        (["12%", "7.5%"], [12, 7.5], "unit '%'"),
        (["$12.50", "-$3.00"], [12.5, -3], "unit '$'"),
        (['"$1,200"', "$300"], [1200, 300], "unit '$'"),
        (['"1,200원"', "300원"], [1200, 300], "unit '원'"),
        (["170 cm", "160cm", ""], [170, 160, None], "unit 'cm'"),
        (["1", "unknown", "3"], [1, None, 3], "['unknown'] as missing"),
        (["1", "#NUM!", "3"], [1, None, 3], "['#NUM!'] as missing"),
        (["6.5", '"6,5"', "7.5"], [6.5, 6.5, 7.5], "both points and commas"),
        (["1", "(3.5)"], [1, -3.5], "as negative"),
        (["club", "?", "equal"], ["club", None, "equal"], "['?'] as missing"),
        (["3.1", "3.10"], ["3.1", "3.10"], "'3.10' on line 3"),
        (['"1,2"', "3"], ["1,2", "3"], "'1,2' on line 2"),
    ],
)
def test_each_guess_at_a_value_has_a_note(cells, expected, note):
    assert values(column(*cells))["x"] == expected
    assert note in notes(column(*cells))


LAYOUTS = {
    "no header": (
        "ok\tsee you soon\nspam\twin a prize\nok\tlunch at one",
        {"column 1": ["ok", "spam", "ok"], "column 2": ["see you soon", "win a prize", "lunch at one"]},
        "Line 1 looks like data",
    ),
    "no header over numbers": (
        PLAIN.partition("\n")[2],
        {f"column {number}": cells for number, cells in enumerate(TABLE.values(), 1)},
        "Line 1 looks like data",
    ),
    "no header over codes": ("007,a\n012,a\n", {"column 1": ["007", "012"], "column 2": ["a", "a"]}, "Line 1"),
    "no header over one column": ("170\n160\n", {"column 1": [170, 160]}, "Line 1 looks like data"),
    "years as names": ("city,2020,2021\nA,1,2\n", {"city": ["A"], "2020": [1], "2021": [2]}, "Line 1 gave"),
    "a name that is a value": (
        "spam,text\nspam,win\nok,hi\n",
        {"spam": ["spam", "ok"], "text": ["win", "hi"]},
        "Line 1 gave",
    ),
    "bounds are not units": (
        "rooms,price\n5+,>1000\n2,600\n3,500\n4,800",
        {"rooms": ["5+", "2", "3", "4"], "price": [">1000", "600", "500", "800"]},
        "'5+' on line 2",
    ),
    "a value under no name": (
        "label,text,,\nok,hello,,\nspam,win,now,",
        {"label": ["ok", "spam"], "text": ["hello", "win"], "column 3": [None, "now"]},
        "'column 3'",
    ),
    "one name twice": ("Why?,Why?\na,b\n", {"Why?": ["a"], "Why? (2)": ["b"]}, "'Why? (2)'"),
    "a header of two rows": (
        "pet,size,\n,mass,length\ncat,4,40\ndog,9,70\n",
        {"pet": ["cat", "dog"], "size mass": [4, 9], "size length": [40, 70]},
        "Lines 1 and 2 were joined",
    ),
    "a merged header of two rows": (
        xlsx(s=[["pet", "size"], [None, "mass", "length"], ["cat", 4, 40], ["dog", 9, 70]], merge="B1:C1"),
        {"pet": ["cat", "dog"], "size mass": [4, 9], "size length": [40, 70]},
        "Lines 1 and 2 were joined",
    ),
    "Qualtrics": (
        'Q1,Q2\nYour age?,A pet?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n20,Yes\n22,No',
        {"Q1": [20, 22], "Q2": ["Yes", "No"]},
        "Skipped line 3",
    ),
    "Qualtrics with no numbers": (
        'Q1,Q2\n1. A drink?,2. A pet?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\ntea,Yes\nmilk,No',
        {"Q1": ["tea", "milk"], "Q2": ["Yes", "No"]},
        "Skipped line 2",
    ),
    "a header of two rows over categories": (
        "n,Pets?,\n,cat,dog\n1,yes,no\n2,yes,no\n3,no,no\n4,no,yes\n",
        {"n": [1, 2, 3, 4], "Pets? cat": ["yes", "yes", "no", "no"], "Pets? dog": ["no", "no", "no", "yes"]},
        "Lines 1 and 2 were joined",
    ),
    "Orange with no numbers": (
        "age\tsex\tlived\nd\td\td\n\t\tclass\n" + "adult\tf\tyes\nchild\tm\tno\n" * 3,
        {"age": ["adult", "child"] * 3, "sex": ["f", "m"] * 3, "lived": ["yes", "no"] * 3},
        "Skipped line 3",
    ),
    "Orange": (
        "mass\tpet\ncontinuous\tdiscrete\n\tclass\n4\tcat\n9\tdog",
        {"mass": [4, 9], "pet": ["cat", "dog"]},
        "Skipped line 3",
    ),
    "a header of three rows": (
        "mass,pet\nHow heavy?,Which animal?\nkilograms,name\n4,cat\n9,dog",
        {"mass": [4, 9], "pet": ["cat", "dog"]},
        "Skipped line 3",
    ),
    "a word among the numbers in the first row": (
        "name,sleep\nKim,seven\nLee,7\nPark,8\n",
        {"name": ["Kim", "Lee", "Park"], "sleep": ["seven", "7", "8"]},
        "'seven' on line 2",
    ),
    "a unit that the question names": (
        "Cups of tea,pet\n2,cat\n1 cup,dog\n",
        {"Cups of tea": [2, 1], "pet": ["cat", "dog"]},
        "unit 'cup'",
    ),
    "arff with spaces, texts and comments": (
        "@relation r\n@attribute 'a b' {x, 여}\n@attribute t string\n"
        "@data\nx , p\n% no row\n여,'it\\'s 5%, no' % why\n",
        {"a b": ["x", "여"], "t": ["p", "it's 5%, no"]},
        "",
    ),
    "totals": ("pet,n\ncat,4\ndog,9\nTotal,13\n", {"pet": ["cat", "dog"], "n": [4, 9]}, "Skipped line 4"),
    "arff": (
        "@relation pets\n@attribute size {big,small}\n@attribute pet {cat,dog}\n@data\nsmall,cat\nbig,dog",
        {"size": ["small", "big"], "pet": ["cat", "dog"]},
        "",
    ),
    "arff with blanks": (
        "% Pets\n@RELATION pets\n@attribute mass real\n@attribute pet {cat, dog}\n@data\n1.234,?\n?,dog\n",
        {"mass": [1.234, None], "pet": [None, "dog"]},
        "['?'] as missing",
    ),
    "as R writes it": (
        "mass,sex\n3,f\n4,m\nNA,NA\n3,f\n5,m",
        {"mass": [3, 4, None, 3, 5], "sex": ["f", "m", None, "f", "m"]},
        "'sex': read ['NA'] as missing",
    ),
    "a line break from Excel": (xlsx(s=[["a", "b"], ["x_x000D_\ny", 1]]), {"a": ["x\ny"], "b": [1]}, "sheet 's'"),
    "an error in a sheet": (xlsx(s=[["a", "b"], [1, 2], ["#NUM!", 3]]), {"a": [1, None], "b": [2, 3]}, "#NUM!"),
    "R's write.table": (
        '"text" "n"\n"1" "hello, you" 4\n"2" "a \\"big\\" win" NA\n"4" "two\nlines" 5\n',
        {"column 1": [1, 2, 4], "text": ["hello, you", 'a "big" win', "two\nlines"], "n": [4, None, 5]},
        "Spaces were read",
    ),
    "write.table without quotes": (
        "size pet\n1 big dog\n2 small cat\n",
        {"column 1": [1, 2], "size": ["big", "small"], "pet": ["dog", "cat"]},
        "Spaces were read",
    ),
    "spaces between categories": (
        "size fur pet\n" + "big long dog\nsmall short cat\n" * 2,
        {"size": ["big", "small"] * 2, "fur": ["long", "short"] * 2, "pet": ["dog", "cat"] * 2},
        "Spaces were read",
    ),
    "spaces, then a tab": (
        '18.0   8\t"ford torino"\n?      4\t"fiat 128"\n15.5   6\t"saab 99"\n',
        {"column 1": [18, None, 15.5], "column 2": [8, 4, 6], "column 3": ["ford torino", "fiat 128", "saab 99"]},
        "Line 1 looks like data",
    ),
    "a title with a word for each column": (
        "My pet survey\n\nsize, fur, pet\n" + "big, long, dog\nsmall, short, cat\n" * 3,
        {"size": ["big", "small"] * 3, "fur": ["long", "short"] * 3, "pet": ["dog", "cat"] * 3},
        "Skipped line 1",
    ),
    "spaces inside comma-separated cells": (
        "3 May 2001,1,2\n4 May 2002,3,4\n5 June 2002,5,6\n",
        {"column 1": ["3 May 2001", "4 May 2002", "5 June 2002"], "column 2": [1, 3, 5], "column 3": [2, 4, 6]},
        "Line 1 looks like data",
    ),
    "spaces inside tab-separated cells": (
        "full name\tage\nKim Minsu\t20\nLee Jiho\t21\n",
        {"full name": ["Kim Minsu", "Lee Jiho"], "age": [20, 21]},
        "",
    ),
    "amounts under a name of two words": ("body height\n170 cm\n160 cm\n", {"body height": [170, 160]}, "unit 'cm'"),
    "spaces for thousands": ("net pay\n1 234\n2 500\n", {"net pay": [1234, 2500]}, "one column"),
    "no header over dates and serial numbers": (
        "2024-01-09,A17,Kim\n2024-01-10,A2,Lee\n",
        {"column 1": ["2024-01-09", "2024-01-10"], "column 2": ["A17", "A2"], "column 3": ["Kim", "Lee"]},
        "Line 1 looks like data",
    ),
    "sorted rows are one table": (
        "name,team\nKim,red\nLee,red\nPark,green\nChoi,blue\nJung,blue\n",
        {"name": ["Kim", "Lee", "Park", "Choi", "Jung"], "team": ["red", "red", "green", "blue", "blue"]},
        "",
    ),
    "one column of ticked options": ("tools\nPython;R\nR;C\nR\n", {"tools": ["Python;R", "R;C", "R"]}, "one column"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    source, expected, note = LAYOUTS[layout]
    assert values(source) == expected
    assert note in notes(source) if note else notes(source) == ""


@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
@pytest.mark.parametrize("time", ["2024/03/04 9:05:0{} AM GMT+9", "3/4/2024 9:05:0{}", "2024. 3. 4 오전 9:05:0{}"])
def test_a_google_form_comes_through_as_typed(time, quoting):
    survey = {
        "Timestamp": [time.format(second) for second in range(3)],
        "Tools (tick all; or none)": ["Python;R;C;SQL", "Python;R;C;Go", "R;C;SQL;Go"],
        "And?": ["Python, Google Sheets", "R", "R, Google Sheets"],
    }
    assert values(pd.DataFrame(survey).to_csv(index=False, quoting=quoting)) == survey


def test_dtypes_and_index():
    frame = load(("People\n" + PLAIN).encode())
    assert list(frame.dtypes) == ["int64", "float64", pd.Series(["a"], dtype="str").dtype]
    assert list(frame.index) == [0, 1, 2]


def test_a_surplus_cell_in_a_weka_file_is_not_dropped():
    file = b"@relation pets\n@attribute size {big,small}\n@attribute pet {cat,dog}\n@data\nsmall,cat\nbig,dog,cat\n"
    with pytest.raises(ValueError, match="Line 6 has more cells"):
        reading.load(file)


def test_average_on_a_scale_is_no_row_of_totals():
    assert values("g,n\ngood,1\npoor,2\ngood,4\naverage,3\n")["g"] == ["good", "poor", "good", "average"]


def test_na_among_numbers_may_have_spaces_round_it():
    assert load(b"a,b\nx,1\ny, NA\nNA,2\n")["a"].isna().tolist() == [False, False, True]

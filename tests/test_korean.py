"""The Korean edition keeps step with the English one."""

import ast
import re
from pathlib import Path
from string import Formatter

import nbformat
import pytest

import nbcore
from nbcore.bundled import edition
from nbcore.display.messages import catalogue
from tests.pictures import has_glyph
from tools.refresh import carry_over, fingerprint

NAMES = sorted(path.name for path in edition("en").glob("*.ipynb"))
HANGUL = re.compile("[가-힣]")


def read(language, name):
    return nbformat.read(edition(language) / name, as_version=4)


def messages():
    found = set()
    for path in Path(nbcore.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_":
                found.add(ast.literal_eval(node.args[0]))
    return found


def fields(message):
    return {field[1:] for field in Formatter().parse(message) if field[1]}


def test_the_catalogue_holds_every_message_and_no_other():
    assert set(catalogue("ko")) == messages()


def test_each_translation_is_korean_and_keeps_its_fields():
    for english, korean in catalogue("ko").items():
        assert HANGUL.search(korean) and fields(korean) == fields(english), english


def test_explanations_gloss_the_lectures_names_and_no_others():
    nbcore.set_language("ko")
    lecture, own = (nbcore.NaiveBayes().fit({"weight": [1, 2]}, y) for y in (["female", "male"], ["bad", "good"]))
    assert "분류: 남성(male)" in repr(lecture.explain([2])) and "몸무게(weight) = 2" in repr(lecture.explain([2]))
    assert "분류: good" in repr(own.explain([2])) and "× weight = 2" in repr(own.explain([2]))


def test_the_font_has_every_glyph_of_the_catalogue():
    characters = {character for pair in catalogue("ko").items() for character in "".join(pair)}
    assert [character for character in characters if not has_glyph(character)] == []


@pytest.mark.parametrize("name", NAMES)
def test_code_and_slides_are_those_of_the_english_edition(name):
    korean = read("ko", name)
    expected = carry_over(read("en", name), korean)
    assert [(c.id, c.source, c.metadata) for c in korean.cells] == [
        (c.id, c.source, c.metadata) for c in expected.cells
    ]
    assert 'set_language("ko")' in next(cell.source for cell in korean.cells if cell.cell_type == "code")


@pytest.mark.parametrize("name", NAMES)
def test_every_paragraph_is_translated_from_todays_english(name):
    for english, korean in zip(read("en", name).cells, read("ko", name).cells, strict=True):
        if english.cell_type == "markdown":
            assert korean.metadata.get("translated_from") == fingerprint(english), f"retranslate {english.id}"
            assert HANGUL.search(korean.source), english.id
            assert korean.source.count("```python") == english.source.count("```python"), english.id

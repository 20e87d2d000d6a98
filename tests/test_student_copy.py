"""`nbcore copy --student`."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nbcore.bundled import edition
from nbcore.course.command import main
from nbcore.course.students import for_students

FOR_THE_LECTURER = re.compile(r"<details><summary>(?!Answer \d|답 \d)")  # every fold but a prediction's answer
FIRST = "01_probability_table.ipynb"


def copy(folder, *options):
    return main(["copy", str(folder), *map(str, options)])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.ipynb")}


def sources(path):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells]


@pytest.fixture
def hers(tmp_path):
    (folder := tmp_path / "hers").mkdir()
    cells = [new_markdown_cell("Question"), new_code_cell("answer = 42", metadata={"tags": ["solution"]})]
    for name in FIRST, "quiz.ipynb":
        nbformat.write(new_notebook(cells=cells), folder / name)
    return folder


@pytest.mark.parametrize("language", ["en", "ko"])
def test_only_notes_and_solutions_go(tmp_path, language):
    copy(tmp_path, "--student", "--language", language)
    for full in edition(language).glob("*.ipynb"):
        student = nbformat.read(edition(language, tmp_path) / full.name, as_version=4)
        nbformat.validate(student)
        cells = nbformat.read(full, as_version=4).cells
        assert student.cells == [cell for cell in cells if not FOR_THE_LECTURER.match(cell.source)]


def test_her_own_ways_of_marking():
    hint = "<details><summary>Hint</summary>Count.</details>"
    solution = "<details open>\n<summary><b>Solution</b></summary><details>1</details>2</details>"
    cells = [
        new_markdown_cell("Secret", metadata={"tags": ["Solution"]}),
        new_code_cell("secret", metadata={"slideshow": {"slide_type": "notes"}}),
        new_markdown_cell(f"One {solution}two {solution}{hint}"),
    ]
    notebook = new_notebook(cells=cells)
    assert [cell.source for cell in for_students(notebook).cells] == [f"One two {hint}"]
    assert len(notebook.cells) == 3 and solution in notebook.cells[2].source


@pytest.mark.parametrize("options", [[], ["--update"], ["--student"]])
def test_a_student_copy_stays_one(tmp_path, capsys, options):
    copy(tmp_path, "--student")
    before = contents(tmp_path)
    (tmp_path / FIRST).unlink()
    copy(tmp_path, *options)
    assert contents(tmp_path) == before and ".ipynb" not in capsys.readouterr().out
    copy(tmp_path, "--language", "ko")
    assert not any(FOR_THE_LECTURER.match(source) for source in sources(tmp_path / "ko" / FIRST))


def test_update_renews_an_older_student_copy_but_not_a_students_work(tmp_path, hers):
    copy(out := tmp_path / "out", "--student", "--notebooks", hers)
    worked = nbformat.read(out / FIRST, as_version=4)
    worked.cells[0].source = "My work"
    nbformat.write(worked, out / FIRST)
    for path in hers.iterdir():
        path.write_text(path.read_text().replace("Question", "Better question"))
    copy(out, "--student", "--notebooks", hers, "--update")
    assert sources(out / FIRST) == ["My work"] and sources(out / "quiz.ipynb") == ["Better question"]


def test_the_bundled_notebooks_never_replace_hers(tmp_path, hers, capsys):
    copy(out := tmp_path / "out", "--student", "--notebooks", hers)
    before = contents(tmp_path)
    copy(out, "--update")
    assert contents(tmp_path) == before and sources(out / FIRST) == ["Question"]
    assert "newer" not in capsys.readouterr().out


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_folder_with_full_notebooks_is_refused(tmp_path, capsys, language):
    copy(tmp_path, "--language", language)
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match="1"):
        copy(tmp_path, "--student", "--update")
    assert contents(tmp_path) == before and "no student copy was made" in capsys.readouterr().err


def test_her_folder_is_not_stripped_in_place(hers):
    before = contents(hers)
    with pytest.raises(SystemExit, match="1"):
        copy(hers, "--student", "--notebooks", hers, "--update")
    assert contents(hers) == before


def test_bad_sources_leave_nothing_behind(tmp_path, hers, capsys):
    (hers / "zz.ipynb").write_text("[]")
    for options, message in [
        (["--student", "--notebooks", hers], "zz.ipynb cannot be read"),
        (["--student", "--notebooks", tmp_path / "nowhere"], "no notebooks in"),
        (["--notebooks", hers], "needs --student"),
    ]:
        with pytest.raises(SystemExit):
            copy(tmp_path / "out", *options)
        assert message in capsys.readouterr().err and not (tmp_path / "out").exists()

"""`nbcore copy --student`."""

import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from nbcore.bundled import edition
from nbcore.course.command import main
from nbcore.course.students import StudentVersion
from tests.release import second_release
from tests.test_web import refused, save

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
    assert [cell["source"] for cell in StudentVersion(notebook).notebook["cells"]] == [f"One two {hint}"]
    assert len(notebook.cells) == 3 and solution in notebook.cells[2].source


def secret_cells():
    """Each holds SECRET where no student may find it, and a KEPT that all must."""
    folds = [
        '<details class="x"><summary class="y">Solution</summary>',
        "<details><summary>**Solution**</summary>",
        "<details><summary>💡 <strong>Worked solution</strong></summary>",
        '<DETAILS title="a<b"\nopen><summary>Lösung</summary>',
        "<details><summary>Hint and solution</summary>",
        "<details><summary>Answer 2A</summary>",
        "<details>",
        "$a<b$ <details><summary>Click</summary>\n\n```html\n</details>\n```\n",
        "<details><summary>Hint</summary>KEPT</details><details><summary>Speaker&nbsp;notes</summary>",
    ]
    prose = [f"{fold} SECRET, as $x<y$ </details> KEPT" for fold in folds]
    prose += [
        "KEPT <details><summary>Solution</summary> never closed SECRET",
        "<details><summary>Hint: the prior</summary>KEPT<details><summary>Solution</summary>SECRET</details></details>",
        "`<details>` KEPT <!-- SECRET --> <!-- and\n\nSECRET",
        '<div style="display: none"><div>a</div>SECRET</div> KEPT <span hidden>SECRET</span>',
        "KEPT\n\n[//]: # (SECRET)\n\n[comment]: <> (SECRET)",
        "KEPT Bayes`s <details><summary>Solution</summary>`SECRET`</details>",
    ]
    cells = [new_markdown_cell(text) for text in prose]
    pictures = "![KEPT](attachment:a.png) <details><summary>Solution</summary>\n\n![](attachment:b.png)</details>"
    attachments = {"a.png": {"image/png": "AAAA"}, "b.png": {"image/png": "SECRET00"}}
    cells.append(new_markdown_cell(pictures, attachments=attachments, metadata={"answer": "SECRET"}))
    cells.append(
        new_markdown_cell("<details><summary>Resolution</summary>KEPT</details>", metadata={"tags": ["for-students"]})
    )
    cells.append(new_markdown_cell("SECRET", metadata={"tags": ["remove-input"]}))
    code = [
        "from nbcore.exercises import Exercise, Practice, check\nproblem = Practice(1)  # KEPT",
        "%config Completer.use_jedi = False\nmine = 'SECRET'\nprint('KEPT')",
        "print('KEPT')\nproblem.check(mine)  # SECRET\nproblem.check('SECRET')",
        "print('KEPT')\nprint('SECRET', problem.solution())",
    ]
    cells += [new_code_cell(text, outputs=[new_output("stream", text="SECRET")]) for text in code]
    return [*cells, new_code_cell("# SECRET\nanswer = 6 / 11\ncheck('2.2', answer)")]


@pytest.mark.parametrize("command", ["copy", "handout"])
def test_no_secret_reaches_a_student_and_the_command_says_what_it_did(tmp_path, capsys, command):
    notebook = new_notebook(cells=secret_cells(), metadata={"widgets": {"state": "SECRET"}})
    nbformat.write(notebook, tmp_path / "a.ipynb")
    main([command, str(out := tmp_path / "out"), "--student", "--notebooks", str(tmp_path)])
    (text,) = [path.read_text() for path in out.glob("a.*")]
    assert "SECRET" not in text and "Right." not in text and "AAAA" in text
    assert text.count("KEPT") >= str(notebook).count("KEPT")
    report = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("a.ipynb: Left out"))
    left_out, kept = report.split("Folds kept: ")
    assert all(thing in left_out for thing in ("“Lösung”", "typed answers (4)", "saved outputs", "comments"))
    assert kept == "“Hint”, “Hint: the prior”, “Resolution”."


@pytest.mark.parametrize("command", ["copy", "handout"])
def test_a_survey_that_was_saved_in_notebook_8_reaches_nobody(tmp_path, command):
    notebook = nbformat.read(edition("en") / "08_your_own_data.ipynb", as_version=4)
    notebook.cells[2].outputs[0].data["text/plain"] = "SECRET.csv, m = 1"
    notebook.cells[4].outputs[0].text = "kinds = {'Do you SECRET?': 'category'}"
    nbformat.write(notebook, tmp_path / "08.ipynb")
    main([command, str(out := tmp_path / "out"), "--student", "--notebooks", str(tmp_path)])
    assert "SECRET" not in next(out.glob("08.*")).read_text()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (['result = check("5.1", 0.178)'], ['answer = ...\ncheck("5.1", answer)']),
        (['for a in [0.178]:\n    print(check(exercise="5.1", answer=a))'], ['answer = ...\ncheck("5.1", answer)']),
        (
            ['# Use a pen.\nanswer = ...  # 0.178\ncheck("5.1", answer)'],
            ['# Use a pen.\nanswer = ...\ncheck("5.1", answer)'],
        ),
        (["def f(x):\n    return 7", "check('hers', f)"], ["def f(x):\n    return ...", "check('hers', f)"]),
        (["# Q1?\nans: float = 0.5  # 1/2\nex.check(ans)"], ["# Q1?\nans: float = ...\nex.check(ans)"]),
        (["a, b = 0.5, 0.3\nex.check(answer=a)"], ["a, b = (..., ...)\nex.check(answer=a)"]),
        (["for a in [0.5]:\n    ex.check(a)"], ["for a in [...]:\n    ex.check(a)"]),
        (["p = 0.25", "ex = Exercise(p * 2)", "ex.check(p)"], ["p = 0.25", "ex = Exercise(p * 2)", "ex.check(...)"]),
        (["def reveal(e): return e.solution()", "ex.solution()"], ["def reveal(e): return e.solution()"]),
    ],
)
def test_answers_go_and_what_students_need_stays(cells, expected):
    notebook = new_notebook(cells=[new_code_cell(code) for code in ["from nbcore.exercises import *", *cells]])
    assert [cell["source"] for cell in StudentVersion(notebook).notebook["cells"][1:]] == expected


def test_a_solution_that_she_tags_later_is_gone_at_the_next_copy(tmp_path, capsys):
    save(tmp_path / "a.ipynb", cell := new_code_cell("SECRET"))
    save(tmp_path / "exam.ipynb")
    copy(out := tmp_path / "out", "--student", "--notebooks", tmp_path)
    cell.metadata.tags = ["solution"]
    save(tmp_path / "a.ipynb", cell)
    (tmp_path / "exam.ipynb").unlink()
    copy(out, "--student", "--notebooks", tmp_path)
    assert sources(out / "a.ipynb") == [] and "exam.ipynb stays" in capsys.readouterr().out


def test_a_released_notebooks_exercises_stay_as_they_were():
    for name, notebook in second_release().items():
        assert "typed answers" not in StudentVersion(notebook).left_out, name


@pytest.mark.parametrize("command", ["copy", "handout", "slides"])
def test_solutions_that_would_stay_in_the_folder_are_named(tmp_path, capsys, command):
    cells = [
        new_markdown_cell(
            "<details><summary>Solution</summary>1</details>", metadata={"slideshow": {"slide_type": "slide"}}
        )
    ]
    save(hers := tmp_path / "hers/a.ipynb", *cells)
    main(["handout", str(out := tmp_path / "out"), "--notebooks", str(hers.parent), "--language", "ko"])
    (out / ".ipynb_checkpoints").mkdir()
    shutil.copy(hers, checkpoint := out / ".ipynb_checkpoints/a-checkpoint.ipynb")
    before = sorted(out.rglob("*"))
    message = refused(capsys, command, out, "--student", "--notebooks", hers.parent)
    assert str(checkpoint) in message and str(out / "ko/a.html") in message and sorted(out.rglob("*")) == before
    checkpoint.unlink()
    for language in ("ko", "en"):
        main(["handout", str(out), "--notebooks", str(hers.parent), "--language", language, "--student"])
    assert not [path for path in out.rglob("*.html") if "Solution" in path.read_text()]


@pytest.mark.parametrize("options", [[], ["--update"], ["--student"]])
def test_a_student_copy_stays_one(tmp_path, capsys, options):
    copy(tmp_path, "--student")
    before = contents(tmp_path)
    (tmp_path / FIRST).unlink()
    copy(tmp_path, *options)
    assert contents(tmp_path) == before and not re.search("Kept|newer|Updated", capsys.readouterr().out)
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

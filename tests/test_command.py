"""`nbcore lecture` and `nbcore copy`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

from nbcore.bundled import edition
from nbcore.course import command as cli
from nbcore.course import copies, folders
from nbcore.course.command import main

FIRST, LAST = "01_probability_table.ipynb", "08_your_own_data.ipynb"


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs `nbcore lecture` as installed from a wheel, and gives the options that JupyterLab would get."""

    def execv(program, command):
        assert program == command[0] == sys.executable and command[1:3] == ["-m", "jupyterlab"]
        raise SystemExit(command[3:])

    def run(*arguments):
        with pytest.raises(SystemExit) as left:
            main(["lecture", *arguments])
        return left.value.code

    monkeypatch.setattr(folders, "IN_CHECKOUT", False)
    monkeypatch.setattr(cli, "os", SimpleNamespace(name="posix", execv=execv))
    monkeypatch.chdir(tmp_path)
    return run


def opens(folder, notebook=FIRST):
    return [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{notebook}"]


def test_lecture_opens_the_chosen_edition_and_leaves_authentication_alone(launch, tmp_path):
    assert launch(".", "--language", "ko", "--no-browser") == [*opens(tmp_path, f"ko/{FIRST}"), "--no-browser"]


def test_on_windows_jupyter_is_a_child_whose_exit_code_is_passed_on(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "os", SimpleNamespace(name="nt"))
    monkeypatch.setattr(subprocess, "call", lambda command: 7 if command[3:] == opens(tmp_path) else 0)
    assert main(["lecture", str(tmp_path)]) == 7


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot replace a process")
def test_the_real_command_becomes_jupyterlab(tmp_path):
    code = "from nbcore.course.command import main; main(); print('still nbcore')"
    output = subprocess.check_output([sys.executable, "-c", code, "lecture", tmp_path, "--version"], text=True)
    assert output.splitlines()[-1].startswith("4.")


@pytest.mark.parametrize(
    ("arguments", "folder", "passed"),
    [
        ("--port 9000", "naive-bayes", ["--port=9000"]),
        ("--port=9000 mine", "mine", ["--port=9000"]),
        ("--no-browser mine --ServerApp.port 9000", "mine", ["--no-browser", "--ServerApp.port=9000"]),
        ("--ip 127.0.0.1 --update mine --allow-root", "mine", ["--ip=127.0.0.1", "--allow-root"]),
    ],
)
def test_an_options_value_is_never_the_folder(launch, tmp_path, arguments, folder, passed):
    assert launch(*arguments.split()) == opens(tmp_path / folder) + passed
    assert [path.name for path in tmp_path.iterdir()] == [folder]


@pytest.mark.parametrize(
    ("languages", "inside", "arguments", "notebook"),
    [
        (["en"], ".", [], FIRST),
        (["en"], "scratch", [], FIRST),
        (["en", "ko"], ".", ["--language", "ko"], f"ko/{FIRST}"),
        (["ko"], ".", [], f"ko/{FIRST}"),
        (["ko"], "ko", [], f"ko/{FIRST}"),
        (["en", "ko"], "ko", [".", "--language", "ko"], f"ko/{FIRST}"),
    ],
)
def test_inside_a_copy_that_copy_opens(launch, tmp_path, monkeypatch, languages, inside, arguments, notebook):
    for language in languages:
        main(["copy", "course", "--language", language])
    (here := tmp_path / "course" / inside).mkdir(exist_ok=True)
    before = sorted(tmp_path.rglob("*"))
    monkeypatch.chdir(here)
    assert launch(*arguments) == opens(tmp_path / "course", notebook)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_stray_download_does_not_make_its_folder_a_copy(launch, tmp_path):
    shutil.copy(edition("en") / FIRST, tmp_path)
    assert launch() == opens(tmp_path / "naive-bayes")


def test_copy_never_overwrites(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    edited, deleted = sorted(tmp_path.iterdir())[:2]
    edited.write_text("my work")
    deleted.unlink()
    main(["copy", str(tmp_path), "--update"])
    assert edited.read_text() == "my work" and deleted.exists()
    assert f"Kept your {edited}" in capsys.readouterr().out


@pytest.mark.parametrize("stamped", [False, True], ids=["version 0.1", "a later version"])
@pytest.mark.parametrize(
    ("edited", "options", "message"),
    [
        (False, [], "which you have not edited. Add --update"),
        (False, ["--update"], "Updated"),
        (True, ["--update"], "There is a newer version: move yours away"),
    ],
)
def test_after_an_upgrade(tmp_path, monkeypatch, capsys, stamped, edited, options, message):
    old = nbformat.read(Path(__file__).parent / "release/v0.1/saved_with_a_panel.json", as_version=4)
    if stamped:
        old.cells[0].source += " Once."
        old.metadata.nbcore = {"issued": copies.sources_digest(old)}
    old.cells[2].outputs = []  # running a notebook is no edit
    old.cells[1].source += " # mine" * edited
    nbformat.write(old, mine := tmp_path / LAST)

    (issued := tmp_path / "issued").mkdir()
    new = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Newer")])
    nbformat.write(new, issued / LAST)
    monkeypatch.setattr(copies, "edition", lambda language, folder=issued: folder)
    main(["copy", str(tmp_path), *options])
    output = capsys.readouterr().out
    assert message in output and ("Kept your" in output) == edited
    assert nbformat.read(mine, as_version=4) == (new if message == "Updated" else old)


def test_a_copy_that_was_only_run_is_not_mentioned(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    notebook = nbformat.read(tmp_path / FIRST, as_version=4)
    notebook.cells[2].execution_count = 99
    nbformat.write(notebook, tmp_path / FIRST)
    main(["copy", str(tmp_path)])
    assert FIRST not in capsys.readouterr().out

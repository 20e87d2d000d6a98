"""`nbcore lecture` and `nbcore copy`."""

import errno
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
from nbcore.course import folders
from nbcore.course.command import main
from nbcore.course.versions import digest, is_edited
from tests.release import RELEASES, second_release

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


def test_a_notebook_that_she_deleted_or_renamed_stays_away(launch, tmp_path, capsys):
    launch("mine")
    first, second, *_others = sorted((tmp_path / "mine").iterdir())
    first.unlink()
    second.rename(second.with_name("week 2.ipynb"))
    before = sorted(tmp_path.rglob("*"))
    assert launch("mine", "--update") == opens(tmp_path / "mine", "03_spam_filter.ipynb")
    assert sorted(tmp_path.rglob("*")) == before and f"There is no mine/{FIRST}" in capsys.readouterr().out


def issued_by(release):
    """Notebook 8, as it was."""
    if release == "0.1":
        return nbformat.read(RELEASES / "v0.1/saved_with_a_panel.json", as_version=4)
    notebook = second_release()[LAST]
    if release == "later":
        notebook.cells[0].source += " Once."
        notebook.metadata.nbcore = {"issued": digest(notebook)}
    return notebook


EDITS = {
    "a word": lambda notebook: notebook.cells[1].update(source="# mine"),
    "a tag": lambda notebook: notebook.cells[1].metadata.update(tags=["hide-input"]),
    "stops": lambda notebook: notebook.cells[2].metadata.update(nbcore={"stops": {"m": [7]}}),
    "a picture": lambda notebook: notebook.cells[0].update(attachments={"a.png": {"image/png": "AAAA"}}),
    "a cell's type": lambda notebook: notebook.cells[0].update(cell_type="raw"),
    "her name": lambda notebook: notebook.metadata.update(authors=[{"name": "A lecturer"}]),
}


@pytest.fixture
def newer(tmp_path_factory, monkeypatch):
    """The only notebook of the next version."""
    new = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Newer")])
    new.metadata.nbcore = {"issued": digest(new)}
    nbformat.write(new, (issued := tmp_path_factory.mktemp("issued")) / LAST)
    monkeypatch.setattr("nbcore.course.copies.edition", lambda language, folder=issued: edition(language, folder))
    return new


@pytest.mark.parametrize("release", ["0.1", "0.2", "later"])
def test_a_notebook_with_no_edits_is_updated_on_request(tmp_path, capsys, newer, release):
    old = issued_by(release)
    old.cells[2].outputs = []  # running a notebook is no edit, nor is a look at a cell's properties
    old.cells[2].metadata |= {"scrolled": True, "editable": True, "tags": []}
    nbformat.write(old, mine := tmp_path / LAST)
    main(["copy", str(tmp_path)])
    assert "which you have not edited. Add --update" in capsys.readouterr().out and nbformat.read(mine, 4) == old
    main(["copy", str(tmp_path), "--update"])
    assert "Updated" in capsys.readouterr().out and nbformat.read(mine, 4) == newer


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("release", ["0.1", "0.2", "later"])
def test_any_edit_is_kept_and_the_newer_version_is_written_beside_it(tmp_path, capsys, newer, release, edit):
    EDITS[edit](old := issued_by(release))
    nbformat.write(old, mine := tmp_path / LAST)
    main(["copy", str(tmp_path), "--update"])
    beside = mine.with_suffix(".new.ipynb")
    assert (nbformat.read(mine, 4), nbformat.read(beside, 4)) == (old, newer) and beside.name in capsys.readouterr().out
    assert folders.notebooks_in(tmp_path) == [mine]
    beside.write_text(work := beside.read_text().replace("Newer", "Mine too"))
    main(["copy", str(tmp_path), "--update"])
    assert beside.read_text() == work


def test_every_notebook_of_the_last_release_is_known():
    assert not [name for name, notebook in second_release().items() if is_edited(notebook)]


def test_a_full_disk_during_an_update_leaves_the_old_notebook(tmp_path, monkeypatch, capsys, newer):
    def fill_up(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    nbformat.write(old := issued_by("0.2"), mine := tmp_path / LAST)
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(SystemExit, match="1"):
        main(["copy", str(tmp_path), "--update"])
    assert (
        list(tmp_path.iterdir()) == [mine]
        and nbformat.read(mine, 4) == old
        and "Updated" not in capsys.readouterr().out
    )


def test_a_copy_that_was_only_run_is_not_mentioned(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    notebook = nbformat.read(tmp_path / FIRST, as_version=4)
    notebook.cells[2].execution_count = 99
    nbformat.write(notebook, tmp_path / FIRST)
    main(["copy", str(tmp_path)])
    assert FIRST not in capsys.readouterr().out

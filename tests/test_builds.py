"""A page shows only what has just been run, and a build owns only the files that it wrote."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from nbcore.course.command import main
from nbcore.course.web.running import Run
from tests.test_web import refused, save, soup, typed


def code(source, *tags, saved="STALE"):
    return new_code_cell(source, metadata={"tags": list(tags)}, outputs=[new_output("stream", text=saved)])


def build(folder, *options):
    main(["handout", str(folder / "site"), "--notebooks", str(folder), *options])
    return folder / "site"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("open('gone.csv')", "raised FileNotFoundError: .*gone.csv"),
        ("while True: pass", "did not end within 10 seconds"),
        ("import os; os._exit(1)", "killed the kernel"),
        ("input()", "raised StdinNotImplementedError"),
        ("from ipywidgets import interact; interact(lambda x: 1 / x, x=0)", "raised ZeroDivisionError"),
    ],
)
def test_a_cell_that_fails_stops_every_notebook_and_leaves_the_last_build(tmp_path, capsys, source, cause):
    save(tmp_path / "a.ipynb", new_markdown_cell("# A"))
    before = contents(site := build(tmp_path))
    save(tmp_path / "a.ipynb", new_markdown_cell("# A"), code(source))
    save(tmp_path / "b.ipynb", *(code("import time; time.sleep(1)") for _cell in range(60)), code("open('end', 'w')"))
    message = refused(capsys, "handout", site, "--notebooks", tmp_path, "--timeout", 10)
    assert re.search(rf"a\.ipynb, cell 2 \(.*\) {cause}.*\nNothing was built", message) and "Traceback" not in message
    assert contents(site) == before and not (tmp_path / "end").exists()


SLOW_TO_ARRIVE = """import time
thread = get_ipython().kernel.iopub_thread
thread.schedule(lambda: time.sleep(6))
print("late", "news")"""
INTERACT = """import matplotlib.pyplot as plt
from ipywidgets import interact
plt.bar([1], [2])
plt.show()

@interact(m=(0, 10))
def draw(m=3):
    print("m is", m)
    plt.plot([0, m])
    plt.show()"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tags")
    (folder / "fig.png").write_bytes(b"fig")
    save(
        folder / "a.ipynb",
        code("1 / 0", "raises-exception"),
        code("skipped()", "skip-execution"),
        code("print('sh' + 'own 1')", "hide-input"),
        code("print('sh' + 'own 2')", "remove_input"),
        code("gone = 'sh' + 'own 3'; print('REM' + 'OVED')", "remove-cell"),
        code("print('REM' 'OVED')", "remove-output"),
        new_markdown_cell("REMOVED", metadata={"tags": ["remove-cell"]}),
        new_markdown_cell("<!-- REMOVED -->```mermaid"),
        new_markdown_cell("```mermaid\ngraph TD; A-->B\n```"),
        code("print(gone)"),
        code("from IPython.display import *\ndisplay(Latex(r'\\[ x^2 \\]'), Image(url='fig.png'))"),
        code(INTERACT),
        code("from nbcore import datasets, panels\npanels.belief(count=0, total=10).set(m=3)"),
        code("from nbcore.exercises import Exercise\nExercise(6 / 11).check(...)"),
        new_markdown_cell("<details><summary>Solution</summary>\n\n```python\nanswer = 12 / 22\n```\n\n</details>"),
        code(SLOW_TO_ARRIVE),
    )
    return soup(build(folder) / "a.html")


def test_the_usual_tags(page):
    assert "ZeroDivisionError: division by zero" in page.text and "skipped()" in page.text
    assert re.findall(r"shown \d", page.text) == ["shown 1", "shown 2", "shown 3"] and "'own" not in page.text
    assert "STALE" not in str(page) and "REMOVED" not in str(page)


def test_output_that_arrives_slowly_is_waited_for(page):
    assert "late news" in page.text


def test_what_needs_the_notebook_says_so(page):
    output = next(output for output in page.select(".output") if "m is 3" in output.text)
    assert len(output.select("img")) == 2 and "needs Python" in output.text and "interactive(" not in page.text
    assert "A-->B" in page.text and "diagram is drawn only in the notebook" in page.text


def test_an_outputs_formulas_and_pictures(page):
    assert page.select(".output .formula msup") and page.select('.output img[src="data:image/png;base64,Zmln"]')


@pytest.mark.parametrize("stops", [[0.05, 1], {"m": 2.5}])
def test_stops_in_a_wrong_form_get_the_right_one(tmp_path, capsys, stops):
    save(tmp_path / "a.ipynb", new_code_cell("1", metadata={"nbcore": {"stops": stops}}))
    assert "cell 1: its metadata must give a list" in refused(capsys, "handout", tmp_path, "--notebooks", tmp_path)


def test_a_cell_that_ends_in_set_is_a_live_panel(page):
    assert "(0 + 3 × 0.25)" in page.select_one("figure.panel:has(form) svg")["aria-label"]


def test_a_solution_gives_its_value(page):
    assert page.select_one("details .result").text == "That comes to 0.5455."


def test_her_files_stay_and_those_of_the_last_build_go(tmp_path):
    save(tmp_path / "a.ipynb", new_markdown_cell("$x$"))
    site = build(tmp_path)
    (old_script,) = site.rglob("replay.js")
    hers = [site / "nbcore-files/logo.png", old_script.with_name("logo.png"), site / "a copy.html"]
    for path in hers:
        shutil.copy(site / "a.html", path)
    (tmp_path / "a.ipynb").unlink()
    save(tmp_path / "b.ipynb", new_markdown_cell(r"$\prod$"))
    build(tmp_path)
    assert all(path.exists() for path in hers) and not old_script.exists() and not (site / "a.html").exists()


def test_a_page_that_she_has_edited_is_hers(tmp_path, capsys):
    save(tmp_path / "a.ipynb", new_markdown_cell("# A"))
    first = build(tmp_path) / "index.html"
    first.write_text(edited := first.read_text() + "Office hours are on Monday.")
    assert "index.html has been edited" in refused(capsys, "handout", first.parent, "--notebooks", tmp_path)
    assert first.read_text() == edited


@pytest.mark.parametrize("kind", ["handout", "slides"])
@pytest.mark.parametrize(
    ("step", "mishap"), [("write_bytes", OSError(errno.ENOSPC, "full")), ("replace", KeyboardInterrupt())]
)
def test_a_mishap_at_any_point_leaves_the_last_build(tmp_path, monkeypatch, kind, step, mishap):
    arguments = [kind, str(site := tmp_path / "site"), "--notebooks", str(tmp_path)]
    monkeypatch.setattr("nbcore.course.web.site._cut", lambda path, characters: str(sorted(characters)).encode())
    save(tmp_path / "a.ipynb", typed(new_markdown_cell("# Old $x$"), "slide"))
    main(arguments)
    before, owner = contents(site), Path if step == "write_bytes" else os
    save(tmp_path / "a.ipynb", typed(new_markdown_cell("# New $y$"), "slide"))
    real = getattr(owner, step)
    for at in count():
        calls = count()

        def step_or_mishap(*given, at=at, calls=calls):
            real(*given)
            if next(calls) == at:
                raise mishap

        monkeypatch.setattr(owner, step, step_or_mishap)
        try:
            main(arguments)
            break
        except SystemExit:
            assert contents(site) == before
    assert at > 8 and "New" in (site / "index.html").read_text()


def test_killed_at_any_point_every_page_has_its_files_and_the_next_build_tidies_up(tmp_path, monkeypatch):
    monkeypatch.setattr("nbcore.course.web.site._cut", lambda path, characters: str(sorted(characters)).encode())
    save(tmp_path / "a.ipynb", new_markdown_cell("# Old $x$"))
    site, states, replace = build(tmp_path), [], os.replace
    save(tmp_path / "a.ipynb", new_markdown_cell("# New $y$"))
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", lambda *paths: (states.append(contents(site)), replace(*paths)))
        finished = contents(build(tmp_path))
    assert len(states) > 8
    for state in states:
        shutil.rmtree(site)
        for name, data in state.items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(data)
        for path in site.glob("*.html"):
            assert all((site / script["src"]).exists() for script in soup(path).select("script"))
        assert contents(build(tmp_path)).keys() == finished.keys()


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_ends_a_build_and_its_kernel(tmp_path):
    save(tmp_path / "a.ipynb", code("import os, pathlib\npathlib.Path('pid').write_text(str(os.getpid()))\nwhile 1: 0"))
    start = (
        "import signal; signal.signal(2, signal.default_int_handler); from nbcore.course.command import main; main()"
    )
    command = [sys.executable, "-c", start, "handout", "site", "--notebooks", "."]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as run:
        while run.poll() is None and not ((tmp_path / "pid").exists() and (pid := (tmp_path / "pid").read_text())):
            time.sleep(0.1)
        run.send_signal(signal.SIGINT)
        message = run.communicate(timeout=60)[1]
    assert run.returncode == 130 and "Traceback" not in message
    assert not psutil.pid_exists(int(pid)) and not (tmp_path / "site").exists()


def test_a_short_timeout_is_for_the_cells_and_not_for_the_kernels_start(tmp_path, monkeypatch):
    tell = Run._tell

    def slowly(run, code):
        if code.startswith("start"):
            code += "; __import__('time').sleep(6)"
        tell(run, code)

    monkeypatch.setattr(Run, "_tell", slowly)
    save(tmp_path / "a.ipynb", code("print('ran')"))
    main(["handout", str(tmp_path / "site"), "--notebooks", str(tmp_path), "--timeout", "5"])
    assert soup(tmp_path / "site/a.html").select_one(".output").text == "ran\n"

"""Laying out someone's own copy of the notebooks, and never over their edits."""

import json
from pathlib import Path

from nbcore.bundled import edition
from nbcore.course.cells import Notebook
from nbcore.course.folders import NEW, notebooks_in
from nbcore.course.saving import write_together
from nbcore.course.settings import read_course
from nbcore.course.students import NOT_A_NOTEBOOK, StudentVersion, refuse_solutions_in
from nbcore.course.versions import digest, is_edited, stamp
from nbcore.display.messages import LANGUAGES, _


def copy(
    folder: Path,
    language: str,
    update: bool = False,
    student: bool = False,
    own: Path | None = None,
    bring_back: bool = True,
) -> None:
    """Lay out an edition's notebooks, or a lecturer's `own`.

    One that is already there stays, unless it has no edits and `update` or `student` is set. A student copy stays one.
    Without `bring_back`, a copy that lacks a notebook is taken to do so on purpose.
    """
    target, sources = edition(language, folder), _sources(language, own)
    present = {path: _read(path) for path in [*notebooks_in(edition(each, folder)) for each in LANGUAGES]}
    issued = [stamp(notebook) for notebook in present.values() if stamp(notebook)]
    for_students = student or 2 * sum("student" in each for each in issued) > len(issued)
    here = [stamp(notebook) for path, notebook in present.items() if path.parent == target]
    if for_students and not own and any(each.get("student") == "own" for each in here):
        print(_("The notebooks in {folder} are a lecturer's own, so they stay as they are.", folder=target), flush=True)
        return

    is_a_copy = any(here) or any(target / source.name in present for source in sources)
    files, news = {}, []
    for source in sources:
        path = target / source.name
        strip = "student" in stamp(present[path]) if path in present else for_students
        fresh, report = _student_version(source, bool(own)) if strip else (source.read_bytes(), "")
        if path not in present and is_a_copy and not bring_back:
            news.append(f"There is no {path}. `nbcore copy` would lay it out again.")
        elif path not in present:
            files[path.name] = fresh
        elif not path.samefile(source) and (strip or not student):
            to, message = _keep_or_update(path, present[path], digest(json.loads(fresh)), update or student)
            files |= {to.name: fresh} if to else {}
            news.append(message)
        if student and path.name in files:
            news.append(f"{source.name}: {report}")
    if student:
        names = {source.name for source in sources}
        news += [
            f"{path} stays, though it is none of these." for path in notebooks_in(target) if path.name not in names
        ]
        refuse_solutions_in(folder, going={target / name for name in files})
    write_together(target, files)
    if own:
        news.append(_("Only notebooks were copied. Add any data files that they read."))
    print(*filter(None, news), f"The notebooks are in {target}", sep="\n", flush=True)


def _sources(language: str, own: Path | None) -> list[Path]:
    folder = edition(language)
    if own:
        folder = own if own.resolve().name == language else edition(language, own)
    if sources := read_course(folder).notebooks if own else notebooks_in(folder):
        return sources
    raise ValueError(_("There are no notebooks in {folder}.", folder=folder))


def _read(path: Path) -> Notebook:
    """A file that is no notebook is somebody's all the same, and counts as an edited one."""
    try:
        digest(notebook := json.loads(path.read_bytes()))
    except NOT_A_NOTEBOOK:
        return {"cells": [], "metadata": {}}
    return notebook


def _student_version(source: Path, own: bool) -> tuple[bytes, str]:
    """And what it leaves out."""
    try:
        version = StudentVersion(json.loads(source.read_bytes()))
    except NOT_A_NOTEBOOK:
        raise ValueError(_("{path} cannot be read as a notebook, so nothing was copied.", path=source)) from None
    notebook = version.notebook
    notebook["metadata"]["nbcore"] = {"issued": digest(notebook), "student": "own" if own else "bundled"}
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(), version.report()


def _keep_or_update(path: Path, mine: Notebook, newest: str, update: bool) -> tuple[Path | None, str]:
    """Where the newest version is to go, if anywhere, and what to say."""
    if digest(mine) == newest:
        return None, ""
    if not is_edited(mine):
        if update:
            return path, f"Updated {path}."
        return None, f"There is a newer version of {path}, which you have not edited. Add --update to get it."
    if stamp(mine).get("issued") == newest:
        return None, f"Kept your {path}. Move it away, and `nbcore copy` lays out a fresh one."
    if not update:
        return None, f"Kept your {path}. Add --update to get the newer version beside it."
    beside = path.with_suffix(NEW)
    if beside.exists() and is_edited(_read(beside)):
        return None, f"Kept your {path} and {beside.name}. Move that away to get the newer version."
    return beside, f"Kept your {path}. The newer version is beside it, as {beside.name}."

"""The notebooks that a build starts from."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat

from nbcore.bundled import edition
from nbcore.course.cells import hides_code
from nbcore.course.folders import notebooks_in
from nbcore.course.settings import Course, read_course
from nbcore.course.students import NOT_A_NOTEBOOK, StudentVersion

_LANGUAGE = re.compile(r"""set_language\(["'](\w+)""")


def find(source: Path, language: str | None) -> tuple[dict[Path, Any], str, Course]:
    """One notebook, or those of a folder or of its part for the language; the language that they are in; the course."""
    folder = source.parent if source.is_file() else source
    if language and source == folder and notebooks_in(edition(language, folder)):
        folder = edition(language, folder)
    course = read_course(folder)
    notebooks = {path: _read(path) for path in ([source] if source.is_file() else course.notebooks)}
    if not notebooks:
        raise ValueError(f"There are no notebooks in {folder}.")
    code = " ".join(
        cell.source for notebook in notebooks.values() for cell in notebook.cells if cell.cell_type == "code"
    )
    spoken = _LANGUAGE.findall(code) or [language or ("ko" if folder.resolve().name == "ko" else "en")]
    found = max(spoken, key=spoken.count)
    if language not in (None, found):
        raise ValueError(f'The notebooks in {folder} are in the language "{found}", not "{language}".')
    return notebooks, found, course


def _read(path: Path) -> Any:
    """Each cell gets its number, for messages."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except (*NOT_A_NOTEBOOK, nbformat.ValidationError) as error:
        raise ValueError(f"{path} cannot be read as a notebook: {error}") from None
    for number, cell in enumerate(notebook.cells, 1):
        cell.metadata["number"] = number
    return notebook


def for_students(path: Path, notebook: Any) -> Any:
    """It is this version that is run, so that no output can come from a solution."""
    version = StudentVersion(notebook)
    print(f"{path.name}: {version.report()}", flush=True)
    return nbformat.from_dict(version.notebook)


def to_download(notebooks: dict[Path, Any]) -> dict[str, bytes]:
    """The students' version of each, with no outputs. One that hides any code from its page is not offered."""
    files = {}
    for path, notebook in notebooks.items():
        safe = nbformat.from_dict(deepcopy(StudentVersion(notebook).notebook))
        for cell in safe.cells:
            cell.metadata.pop("number")
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
        if not any(hides_code(cell) for cell in safe.cells):
            files[path.name] = nbformat.writes(safe).encode()
    return files

"""The notebooks that a build starts from."""

import re
from pathlib import Path
from typing import Any

from nbcore.bundled import edition
from nbcore.course.students import for_students
from nbcore.course.web.running import read, run_all

_LANGUAGE = re.compile(r"""set_language\(["'](\w+)""")


def find(folder: Path, language: str | None) -> tuple[dict[Path, Any], str]:
    """The notebooks in the folder, or in its part for the language, and the language that they are in."""
    if language and any(edition(language, folder).glob("*.ipynb")):
        folder = edition(language, folder)
    notebooks = {path: read(path) for path in sorted(folder.glob("*.ipynb"))}
    if not notebooks:
        raise ValueError(f"There are no notebooks in {folder}.")
    code = " ".join(
        cell.source for notebook in notebooks.values() for cell in notebook.cells if cell.cell_type == "code"
    )
    spoken = _LANGUAGE.findall(code) or [language or ("ko" if folder.resolve().name == "ko" else "en")]
    found = max(spoken, key=spoken.count)
    if language not in (None, found):
        raise ValueError(f'The notebooks in {folder} are in the language "{found}", not "{language}".')
    return notebooks, found


def prepare(notebooks: dict[Path, Any], student: bool, for_phones: bool) -> dict[Path, list[Any]]:
    """Each notebook's cells, freshly run. A cell keeps its number, for error messages."""
    print(f"Running the notebooks in {next(iter(notebooks)).parent.resolve()}:")
    print("  " + ", ".join(path.name for path in notebooks), flush=True)
    cells = {}
    for path, notebook in run_all(notebooks, for_phones).items():
        for number, cell in enumerate(notebook.cells, 1):
            cell.metadata["number"] = number
        cells[path] = (for_students(notebook) if student else notebook)["cells"]
    return cells

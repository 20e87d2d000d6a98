"""Run the notebooks and save their outputs, and carry the English code over to the Korean edition.

uv run python -m tools.refresh [05 06 ...] [--translated]
"""

import argparse
import copy
import hashlib
import re
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from nbcore.bundled import edition
from nbcore.course.versions import digest
from nbcore.display.stills import WIDGET_VIEW, keep_stills

_CODE_BLOCK = re.compile(r"```python\n.*?```", re.DOTALL)


def fingerprint(cell: Any) -> str:
    """Of a cell's prose, which is what a translation depends on."""
    return hashlib.sha256(_CODE_BLOCK.sub("", cell.source).encode()).hexdigest()[:12]


def carry_over(english: Any, korean: Any, translated: bool = False) -> Any:
    """The English notebook with Korean prose, matched by cell id. A new paragraph comes over in English."""
    merged, prose = copy.deepcopy(english), {cell.id: cell for cell in korean.cells}
    for cell in merged.cells:
        if cell.cell_type == "code":
            cell.source = cell.source.replace('set_language("en")', 'set_language("ko")')
        elif cell.id in prose:
            stamp = fingerprint(cell) if translated else prose[cell.id].metadata.get("translated_from", "")
            blocks = iter(_CODE_BLOCK.findall(cell.source))
            cell.source = _CODE_BLOCK.sub(lambda old, blocks=blocks: next(blocks, ""), prose[cell.id].source)  # type: ignore[misc]
            cell.metadata["translated_from"] = stamp
    return merged


def run_and_save(notebook: Any, path: Path) -> None:
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute(cwd=path.parent)
    notebook.metadata.pop("widgets", None)
    keep_stills(notebook)
    for cell in notebook.cells:  # any other widget would reopen as "model not found"
        if any(WIDGET_VIEW in output.get("data", {}) for output in cell.get("outputs", ())):
            cell.outputs = []
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.nbcore = {"issued": digest(notebook)}
    nbformat.write(notebook, path)
    print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("numbers", nargs="*", default=[""], help="only the notebooks whose names start so")
    parser.add_argument("--translated", action="store_true", help="record that the Korean prose is up to date")
    options = parser.parse_args()
    for path in sorted(edition("en").glob("*.ipynb")):
        if path.name.startswith(tuple(options.numbers)):
            english, twin = nbformat.read(path, as_version=4), edition("ko") / path.name
            korean = nbformat.read(twin, as_version=4) if twin.exists() else nbformat.v4.new_notebook()
            run_and_save(english, path)
            run_and_save(carry_over(english, korean, options.translated), twin)


if __name__ == "__main__":
    main()

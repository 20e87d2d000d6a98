"""A notebook without its speaker notes and solutions."""

import re
from copy import deepcopy
from typing import Any

Notebook = dict[str, Any]
_NOTES, _SOLUTIONS = "Speaker notes|발표자 노트", "Solution|풀이"


def slide_type(cell: Any) -> str:
    return cell["metadata"].get("slideshow", {}).get("slide_type", "")


def without_notes(cells: list[Any]) -> list[Any]:
    return _without_folds([cell for cell in cells if slide_type(cell) != "notes"], _NOTES)


def for_students(notebook: Notebook) -> Notebook:
    """The notebook without its speaker notes and solutions. The one that is given does not change."""
    notebook = deepcopy(notebook)
    kept = [cell for cell in notebook["cells"] if "solution" not in map(str.lower, cell["metadata"].get("tags", []))]
    notebook["cells"] = _without_folds(without_notes(kept), _SOLUTIONS)
    return notebook


def _without_folds(cells: list[Any], titles: str) -> list[Any]:
    """Less each <details> block with one of the titles, and any cell that held nothing else."""
    fold = re.compile(
        rf"<details[^>]*>\s*<summary>(\s|<\w+>)*({titles})"
        r"(<details.*?</details>|.)*?"  # the block may hold others
        r"(</details>|\Z)",
        re.DOTALL | re.IGNORECASE,
    )
    kept = []
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown" and fold.search(source):
            cell = deepcopy(cell)
            cell["source"] = fold.sub("", source).strip()
            if not cell["source"]:
                continue
        kept.append(cell)
    return kept

"""Whether someone's notebook is still as it was issued."""

import hashlib
import json
from pathlib import Path

from nbcore.course.cells import Notebook, source

# A notebook's metadata holds its digest as it was issued. Versions 0.1 and 0.2 wrote none of this kind.
_RELEASED = Path(__file__).with_name("released.txt").read_text().split()
_WRITTEN_BY_JUPYTER = {"kernelspec", "language_info", "widgets", "execution", "collapsed", "scrolled", "trusted"}
_AS_IF_UNSET = [("editable", True), ("slideshow", {"slide_type": ""}), ("tags", [])]  # from a look at the inspector


def digest(notebook: Notebook) -> str:
    """Of all that a person can write in a notebook. Running it changes none of that."""
    written = [{name: value for name, value in _chosen(notebook).items() if name != "nbcore"}]
    for cell in notebook["cells"]:
        if source(cell):
            written.append(_chosen(cell) | {cell["cell_type"]: [source(cell), cell.get("attachments") or {}]})
    return hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:12]


def _chosen(part: Notebook) -> dict[str, object]:
    metadata = {name: value for name, value in part["metadata"].items() if name not in _WRITTEN_BY_JUPYTER}
    return {name: value for name, value in metadata.items() if (name, value) not in _AS_IF_UNSET}


def stamp(notebook: Notebook) -> dict[str, str]:
    """What nbcore wrote in its metadata on issuing it."""
    return notebook.get("metadata", {}).get("nbcore", {})


def is_edited(notebook: Notebook) -> bool:
    return digest(notebook) not in [stamp(notebook).get("issued"), *_RELEASED]

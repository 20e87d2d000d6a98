"""Someone's own copy of the notebooks: finding it, laying it out, and telling their edits from an older version."""

import hashlib
import json
from pathlib import Path
from typing import Any

from nbcore.bundled import edition

# A notebook's metadata holds the digest of its cells as they were issued. Those of version 0.1 have none.
_FIRST_RELEASE = json.loads(Path(__file__).with_name("first_release.json").read_text(encoding="utf-8"))


def sources_digest(notebook: dict[str, Any]) -> str:
    """Of what is written in the cells. Running a notebook does not change it."""
    written = []
    for cell in notebook["cells"]:
        if source := "".join(cell["source"]):
            written.append([source, cell["metadata"].get("slideshow", {}).get("slide_type", "")])
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:12]


def holds_lecture(folder: Path) -> bool:
    """Whether most of the notebooks are there. One or two may be stray downloads."""
    names = [path.name for path in edition("en").glob("*.ipynb")]
    return 2 * sum((folder / name).exists() for name in names) > len(names)


def folder_around(here: Path) -> Path | None:
    """The copy of the lecture that `here` is, or lies in."""
    if holds_lecture(edition("ko", here)) and not holds_lecture(here):
        return edition("ko", here)
    return next((folder for folder in [here, *here.parents] if holds_lecture(folder)), None)


def copy(folder: Path, language: str, update: bool = False) -> list[Path]:
    """Lay out an edition's notebooks. One that is already there stays, unless it has no edits and `update` is set."""
    target, notebooks = edition(language, folder), []
    target.mkdir(parents=True, exist_ok=True)
    for source in sorted(edition(language).glob("*.ipynb")):
        notebooks.append(path := target / source.name)
        if not path.exists():
            path.write_bytes(source.read_bytes())
            continue
        if path.samefile(source):
            continue
        edited, older = _compare(path, source, language)
        if edited and older:
            print(f"Kept your {path}. There is a newer version: move yours away to get it.")
        elif edited:
            print(f"Kept your {path}. Move it away to get a fresh copy.")
        elif older and update:
            path.write_bytes(source.read_bytes())
            print(f"Updated {path}.")
        elif older:
            print(f"There is a newer version of {path}, which you have not edited. Add --update to get it.")
    print(f"The notebooks are in {target}", flush=True)
    return notebooks


def _compare(path: Path, source: Path, language: str) -> tuple[bool, bool]:
    """Whether the copy at `path` has edits, and whether it was made from an older version than `source`."""
    newest = sources_digest(json.loads(source.read_bytes()))
    try:
        notebook = json.loads(path.read_bytes())
        digest = sources_digest(notebook)
        issued = notebook["metadata"].get("nbcore", {}).get("issued") or _FIRST_RELEASE[language].get(path.name)
    except (ValueError, KeyError, TypeError):  # not a notebook, but somebody's all the same
        return True, False
    if digest == newest:
        return False, False
    return digest != issued, issued != newest

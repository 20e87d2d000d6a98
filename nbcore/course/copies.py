"""Laying out someone's own copy of the notebooks, and never over their edits."""

import hashlib
import json
from pathlib import Path

from nbcore.bundled import edition
from nbcore.course.students import Notebook, for_students, slide_type
from nbcore.display.messages import LANGUAGES, _

# A notebook's metadata holds the digest of its cells as they were issued. Those of version 0.1 have none.
_FIRST_RELEASE = json.loads(Path(__file__).with_name("first_release.json").read_text())
_NOT_A_NOTEBOOK = (ValueError, KeyError, TypeError, AttributeError)


def sources_digest(notebook: Notebook) -> str:
    """Of what is written in the cells. Running a notebook does not change it."""
    written = []
    for cell in notebook["cells"]:
        if source := "".join(cell["source"]):
            written.append([source, slide_type(cell)])
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:12]


def copy(
    folder: Path, language: str, update: bool = False, student: bool = False, own: Path | None = None
) -> list[Path]:
    """Lay out an edition's notebooks, or a lecturer's `own`.

    One that is already there stays, unless it has no edits and `update` is set. A student copy stays a student copy.
    """
    target, sources = edition(language, folder), _sources(language, own)
    if student:
        _refuse_full_notebooks(folder, [source.name for source in sources])
    stamps = {path: _stamp(path) for path in _notebooks_in(folder)}
    issued = [stamp for stamp in stamps.values() if stamp]
    strip = student or 2 * sum("student" in stamp for stamp in issued) > len(issued)

    owned = [path for path, stamp in stamps.items() if stamp.get("student") == "own" and path.parent == target]
    if strip and owned and not own:  # the bundled notebooks are no newer version of these
        print(_("The notebooks in {folder} are a lecturer's own, so they stay as they are.", folder=target), flush=True)
        return owned

    fresh = {}  # all are read before any is written
    for source in sources:
        path = target / source.name
        stripped = "student" in stamps[path] if path in stamps else strip
        fresh[path] = _student_version(source, bool(own)) if stripped else source.read_bytes()
    target.mkdir(parents=True, exist_ok=True)
    for source, (path, content) in zip(sources, fresh.items(), strict=True):
        if not path.exists():
            path.write_bytes(content)
        elif not path.samefile(source):
            _keep_or_update(path, content, language, update)
    print(f"The notebooks are in {target}", flush=True)
    if student:
        print(_("It is a student copy, with no speaker notes or solutions."), flush=True)
    if own:
        print(_("Only notebooks were copied. Add any data files that they read."))
    return list(fresh)


def _sources(language: str, own: Path | None) -> list[Path]:
    folder = edition(language)
    if own:
        folder = own if own.resolve().name == language else edition(language, own)
    if sources := sorted(folder.glob("*.ipynb")):
        return sources
    raise ValueError(_("There are no notebooks in {folder}.", folder=folder))


def _notebooks_in(folder: Path) -> list[Path]:
    """In every language."""
    return [*sorted(edition(language, folder).glob("*.ipynb")) for language in LANGUAGES]


def _stamp(path: Path) -> dict[str, str]:
    """What nbcore wrote in a notebook's metadata when it issued it."""
    try:
        return dict(json.loads(path.read_bytes())["metadata"]["nbcore"])
    except (OSError, *_NOT_A_NOTEBOOK):
        return {}


def _student_version(source: Path, own: bool) -> bytes:
    try:
        notebook = for_students(json.loads(source.read_bytes()))
        notebook["metadata"]["nbcore"] = {"issued": sources_digest(notebook), "student": "own" if own else "bundled"}
    except _NOT_A_NOTEBOOK:
        raise ValueError(_("{path} cannot be read as a notebook, so nothing was copied.", path=source)) from None
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _refuse_full_notebooks(folder: Path, names: list[str]) -> None:
    """They would stay, and be handed out as if they were a student copy."""
    for path in _notebooks_in(folder):
        try:
            notebook = json.loads(path.read_bytes())
            has_solutions = for_students(notebook) != notebook
        except _NOT_A_NOTEBOOK:
            has_solutions = False
        if has_solutions or (path.name in names and "student" not in _stamp(path)):
            message = _("{path} is not a student's notebook, so no student copy was made.", path=path)
            raise ValueError(message + " " + _("Nothing was changed. Choose a new folder."))


def _keep_or_update(path: Path, fresh: bytes, language: str, update: bool) -> None:
    edited, older = _compare(path, fresh, language)
    if edited and older:
        print(f"Kept your {path}. There is a newer version: move yours away to get it.")
    elif edited:
        print(f"Kept your {path}. Move it away to get a fresh copy.")
    elif older and update:
        path.write_bytes(fresh)
        print(f"Updated {path}.")
    elif older:
        print(f"There is a newer version of {path}, which you have not edited. Add --update to get it.")


def _compare(path: Path, fresh: bytes, language: str) -> tuple[bool, bool]:
    """Whether the copy at `path` has edits, and whether it was made from an older version than `fresh`."""
    newest = sources_digest(json.loads(fresh))
    try:
        notebook = json.loads(path.read_bytes())
        digest = sources_digest(notebook)
        issued = notebook["metadata"].get("nbcore", {}).get("issued") or _FIRST_RELEASE[language].get(path.name)
    except _NOT_A_NOTEBOOK:  # but somebody's all the same
        return True, False
    if digest == newest:
        return False, False
    return digest != issued, issued != newest

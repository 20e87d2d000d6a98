"""The optional course.toml beside the notebooks: a title, an author, and which notebooks appear in what order."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from nbcore.course.folders import notebooks_in

FILE = "course.toml"
EXAMPLES = {"title": '"Naive Bayes"', "author": '"Your name"', "notebooks": '["10_your_own_lecture.ipynb"]'}


class Course(NamedTuple):
    notebooks: list[Path]
    title: str = ""
    author: str = ""


def read_course(folder: Path) -> Course:
    """The Korean edition may have a file of its own, and otherwise shares that of the folder above."""
    places = [folder, folder.resolve().parent] if folder.resolve().name == "ko" else [folder]
    path = next((place / FILE for place in places if (place / FILE).is_file()), None)
    if path is None:
        return Course(notebooks_in(folder))
    try:
        given = tomllib.loads(path.read_text("utf-8-sig"))
    except UnicodeError:
        raise ValueError(f"{path} is not in UTF-8. Save it again in that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        line = error.doc.split("\n")[error.lineno - 1].strip()
        advice = f"Write each key once, with straight quotes, as in title = {EXAMPLES['title']}."
        raise ValueError(f"{path} cannot be read at {line!r}: {error}. {advice}") from None

    for key, value in given.items():
        if key not in EXAMPLES:
            raise ValueError(f"{path} has the unknown key {key!r}. Use only these: {', '.join(EXAMPLES)}.")
        if not (_is_list_of_names(value) if key == "notebooks" else isinstance(value, str)):
            raise ValueError(f"{path}: {key} cannot be {value!r}. Write it as in {key} = {EXAMPLES[key]}.")
    notebooks = _listed(given["notebooks"], folder, path) if "notebooks" in given else notebooks_in(folder)
    return Course(notebooks, given.get("title", "").strip(), given.get("author", "").strip())


def _is_list_of_names(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(name, str) for name in value)


def _listed(names: list[str], folder: Path, path: Path) -> list[Path]:
    there = {normalize("NFC", notebook.stem): notebook for notebook in notebooks_in(folder)}
    found: list[Path] = []
    for name in names:
        notebook = there.get(normalize("NFC", name).removesuffix(".ipynb"))
        if notebook is None:
            raise ValueError(
                f"{path}: notebooks names {name!r}, which is not in {folder}. Use these: {', '.join(there)}."
            )
        if notebook in found:
            raise ValueError(f"{path}: notebooks names {name!r} twice. Keep one.")
        found.append(notebook)
    return found

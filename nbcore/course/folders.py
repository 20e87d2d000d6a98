"""Which folder holds the lecture that a command is about."""

from pathlib import Path

from nbcore.bundled import IN_CHECKOUT, NOTEBOOKS, edition

NEW = ".new.ipynb"  # how the newer version of an edited notebook ends


def notebooks_in(folder: Path) -> list[Path]:
    """Not those that only wait beside an edited one, nor hidden files."""
    return [path for path in sorted(folder.glob("[!.]*.ipynb")) if not path.name.endswith(NEW)]


def holds_lecture(folder: Path) -> bool:
    """Whether most of the notebooks are there. One or two may be stray downloads."""
    names = [path.name for path in notebooks_in(edition("en"))]
    return 2 * sum((folder / name).exists() for name in names) > len(names)


def folder_around(here: Path) -> Path | None:
    """The copy of the lecture that `here` is, or lies in."""
    if holds_lecture(edition("ko", here)) and not holds_lecture(here):
        return edition("ko", here)
    return next((folder for folder in [here, *here.parents] if holds_lecture(folder)), None)


def place(folder: Path | None, language: str | None) -> tuple[Path, str]:
    """The lecture's folder and language. Inside a copy of the notebooks, that copy is the default."""
    folder = folder or folder_around(Path.cwd()) or (NOTEBOOKS if IN_CHECKOUT else Path("naive-bayes"))
    if folder.resolve().name == "ko" and holds_lecture(folder):
        return folder.resolve().parent, language or "ko"
    return folder, language or "en"

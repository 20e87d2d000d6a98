"""Where the data and the notebooks are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
IN_CHECKOUT = not (_PACKAGE / "data").is_dir()
_ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


def edition(language: str, folder: Path = NOTEBOOKS) -> Path:
    """English lies in the folder itself, and another language in a subfolder."""
    return folder if language == "en" else folder / language

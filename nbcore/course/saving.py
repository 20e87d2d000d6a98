"""Writing several files so that an interruption or a full disk leaves the folder as it was."""

import os
import shutil
from pathlib import Path

UNFINISHED = ".nbcore-unfinished"


def write_together(folder: Path, files: dict[str, bytes]) -> None:
    """All are written beside the old ones first. They then take their places in order, which needs no more room."""
    if not files:
        return
    new, old = folder / UNFINISHED / "new", folder / UNFINISHED / "old"
    shutil.rmtree(folder / UNFINISHED, ignore_errors=True)  # left by a run that was killed
    placed = []
    try:
        for name, data in files.items():
            for root in (new, old, folder):
                (root / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
            if (folder / name).exists():
                shutil.copy2(folder / name, old / name)
        for name in files:
            placed.append(name)
            os.replace(new / name, folder / name)
    except BaseException:
        for name in reversed(placed):
            if (old / name).exists():
                os.replace(old / name, folder / name)
            else:
                (folder / name).unlink(missing_ok=True)
        raise
    finally:
        shutil.rmtree(folder / UNFINISHED, ignore_errors=True)

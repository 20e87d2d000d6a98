"""Marked homework that differs for each student: `variants` draws it, and `moodle` and `paper` write it."""

import secrets
from pathlib import Path

from nbcore.course.quiz import moodle, paper
from nbcore.course.quiz.variants import draw_variants
from nbcore.course.saving import write_together
from nbcore.display.messages import _
from nbcore.reading import load


def write_quiz(folder: Path, table: Path | None, kind: str, count: int, seed: int | None) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    print(_("The seed is {seed}. With --seed {seed} you get the same files again.", seed=seed), flush=True)
    hers = load(table) if table else None
    for warning in [] if hers is None else hers.attrs["warnings"]:
        print(warning)
    variants, title = draw_variants(count, seed, kind, hers), _("Naive Bayes homework")
    files = {
        "moodle.xml": moodle.questions(variants, title).encode(),
        "exam.tex": paper.exam(variants, title).encode(),
        "key.tex": paper.key(variants, title).encode(),
    }
    for name, data in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != data:
            message = _("{path} is there already, so nothing was written.", path=folder / name)
            raise ValueError(message + " " + _("Move it away, or choose another folder."))
    write_together(folder, files)
    print(_("Wrote {count} variants to {folder}: {files}.", count=count, folder=folder, files=", ".join(files)))

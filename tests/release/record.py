"""Record what a release promises. Run it in a checkout of that release: python -m tests.release.record FOLDER"""

import json
import pickle
import sys
from pathlib import Path

import nbformat
import pandas as pd

from nbcore import NaiveBayes, datasets
from nbcore.bundled import NOTEBOOKS

MIXED = {
    "size": ["small", "Small", "large", None, "large", "large", "small"],
    "member": [True, True, False, True, False, False, True],
    "floor": [1, 2, 1, 2.5, 2, 1, 1],
    "note": ["win cash ✔️now", "win a prize", "무료 쿠폰", "team lunch", None, "质量很好 lunch", "cash now now"],
    "mass": [3.0, 3.0, 9.5, 7.25, None, 8.0, 3.0],
    "flat": [1.0] * 7,
}
MIXED_KINDS = {"note": "words", "mass": "gaussian", "flat": "gaussian"}
MIXED_QUESTIONS = [["tiny", None, 7, "", 3.5, 2], ["SMALL", "yes", "2", "质量很好 ☎️win", None, None]]


def models():
    """Each model, with the rows to ask it about."""
    people, mails, adults = datasets.people(), datasets.toy_mails(), datasets.adults()[:40]
    rows = [[160, 80], [150, 80], [190, 60], [None, 50]]
    for m, p in [(0, "pooled"), (4, "uniform"), (3, 0.2), ({"height": 2}, {"weight": {80: 0.5}})]:
        yield NaiveBayes(m, p).fit(people[["height", "weight"]], people["sex"]), rows
    for m, p in [(0, "pooled"), (2, 0.1)]:
        yield NaiveBayes(m, p).fit(mails["text"], mails["label"]), [["free cash now"], ["meeting zzz"], [""]]
    yield NaiveBayes().fit(adults[["height", "weight"]], adults["sex"]), [[171.3, 64.2], [None, 90]]
    mixed = [*map(list, zip(*MIXED.values(), strict=True)), *MIXED_QUESTIONS]
    yield NaiveBayes(kinds=MIXED_KINDS).fit(pd.DataFrame(MIXED), [0, 0, 1, 2, 2, 1, 0]), mixed


def main(folder):
    cases = []
    for model, rows in models():
        tables = {name: model.smoothed(p="uniform").table(name).to_dict("split") for name in model.kinds_}
        cases.append((model, rows, model.predict_joint_log_proba(rows).tolist(), tables))
    (folder / "models.pickle").write_bytes(pickle.dumps([*cases, (NaiveBayes(m=5), None, None, None)]))

    code = {}
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        cells = nbformat.read(path, as_version=4).cells
        code[path.stem] = [[c.cell_type, c.source] for c in cells if c.cell_type == "code" or "Solution" in c.source]
    (folder / "notebooks.json").write_text(json.dumps(code, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Record what a release promises. Run it in a checkout of that release: python -m tests.release.record FOLDER"""

import json
import pickle
import re
import sys
from pathlib import Path

import pandas as pd

from nbcore import NaiveBayes, datasets, tune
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
TICKS = {
    "commas": ["Yes, often, Tea", "Yes, often, R (base, tidy)", "Tea", None, "Tea, R (base, tidy)", "Tea"],
    "semicolons": ["Python;R", "R", "Python", "R;C, mostly", "Python", None],
    "tokens": [["a", "b"], ["b"], ["c", "c"], ["a"], [], ["b", "c"]],
    "day": pd.to_datetime(["2024-02-01", "2024-02-02"] * 3),
    "scale": pd.Categorical(["low", "high", "high", "mid", "low", "low"], ["low", "mid", "high"]),
    "id": list("uvwxyz"),
}
TICKS_KINDS = {"commas": "options", "semicolons": "options", "tokens": "counts", "day": "category", "id": "ignored"}
TICKS_QUESTIONS = [
    ["Yes, often", "R;Go", "c c a", pd.Timestamp("2024-02-02"), "MID", "q"],
    ["Tea, R (base, tidy)", "C, mostly", "", None, None, None],
]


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

    X, y = people[["height", "weight"]], people["sex"]
    yield NaiveBayes(alpha={"height": 0.5}, priors={"male": 0.8}).fit(X, y), rows
    yield NaiveBayes(alpha=1).fit(X.to_numpy(), y == "male").smoothed(m=3), rows
    texts = [["free free cash"], ["meeting zzz"], [""], [None]]
    for smoothing in [{"m": 0}, {"m": 50, "p": "pooled"}, {"alpha": 0.3}]:
        yield NaiveBayes(kinds={"text": "counts"}, **smoothing).fit(mails[["text"]], mails["label"]), texts
    for m in (0, 2):
        yield NaiveBayes(m, kinds=TICKS_KINDS).fit(pd.DataFrame(TICKS), list("aabbcc")), TICKS_QUESTIONS
    yield tune(mails[["text"]], mails["label"]), texts
    yield tune(adults[["height", "weight"]], adults["sex"]), [[171.3, 64.2], [None, 90]]


def main(folder):
    folder.mkdir(exist_ok=True)
    cases = []
    for model, rows in models():
        used = [name for name, kind in model.kinds_.items() if kind != "ignored"]
        tables = {name: model.smoothed(p="uniform").table(name).to_dict("split") for name in used}
        cases.append((model, rows, model.predict_joint_log_proba(rows).tolist(), tables))
    (folder / "models.pickle").write_bytes(pickle.dumps([*cases, (NaiveBayes(m=5), None, None, None)]))

    lines = []  # a notebook to a line, whole but for its outputs
    for path in sorted(NOTEBOOKS.rglob("*.ipynb")):
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        lines.append(json.dumps([path.relative_to(NOTEBOOKS).as_posix(), notebook], ensure_ascii=False) + "\n")
    (folder / "notebooks.jsonl").write_text("".join(lines))

    # The examples alone, which pytest runs as doctests.
    for page in sorted(Path("docs").glob("*.md")):
        if examples := re.findall(r"```python\n>>>.*?```\n", page.read_text(), re.DOTALL):
            (folder / page.name).write_text("\n".join(examples))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Python that makes the panel's model without the panel."""

from typing import Any

from nbcore.own_data.analysis import Analysis

_SCRIPT = """from nbcore import NaiveBayes, datasets, read_table

table = {source}
label = {label!r}
kinds = {{
{kinds}}}
known = table[table[label].notna()]
X, y = known.drop(columns=label), known[label]
model = NaiveBayes(m={m!r}, p={p!r}, kinds=kinds).fit(X, y)
print(model.explain(X.iloc[0]))"""


def script(analysis: Analysis, m: float, p: Any) -> str:
    own, p = analysis.sheet.own_names, analysis.setting(m, p).p
    p = {own[name]: value for name, value in p.items()} if isinstance(p, dict) else p
    kinds = "".join(f"    {own[name]!r}: {kind!r},\n" for name, kind in analysis.kinds.items())
    return _SCRIPT.format(source=analysis.sheet.source, label=own[analysis.label], kinds=kinds, m=m, p=p)

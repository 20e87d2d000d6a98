"""Python that makes the panel's model without the panel."""

from pathlib import Path
from typing import Any
from zlib import crc32

from nbcore.display.messages import _
from nbcore.own_data.analysis import Analysis, setting

_SCRIPT = """from nbcore import NaiveBayes, datasets, read_table

{source}
label = {label!r}
kinds = {{
{kinds}}}
known = table[table[label].notna()]
X, y = known.drop(columns=label), known[label]
model = NaiveBayes(m={m!r}, p={p!r}, kinds=kinds).fit(X, y)
print(model.explain(X.iloc[0]))"""

_UPLOAD = """from pathlib import Path
from zlib import crc32

file = Path({name!r})
if not file.exists() or crc32(file.read_bytes()) != {checksum}:
    raise FileNotFoundError({need!r})
"""


def reading(source: bytes | str | Path, name: str, encoding: str) -> str:
    """The lines that read a file. An upload is saved nowhere, so those ask for the very same file."""
    arguments = f", encoding={encoding!r}" if encoding else ""
    if not isinstance(source, bytes):
        return f"table = read_table({str(source)!r}{arguments})"
    need = _("Put the {name} that you uploaded in this folder, unchanged.", name=name)
    return _UPLOAD.format(name=name, checksum=crc32(source), need=need) + f"table = read_table(file{arguments})"


def script(analysis: Analysis, m: float, p: Any) -> str:
    sheet, p = analysis.sheet, setting(m, p, analysis.kinds).p
    own, source = sheet.own_names, sheet.source
    if unticked := {own[name]: no for name, no in sheet.unticked.items()}:
        source += f"\ntable = table.fillna({unticked!r})"
    p = {own[name]: value for name, value in p.items()} if isinstance(p, dict) else p
    kinds = "".join(f"    {own[name]!r}: {kind!r},\n" for name, kind in analysis.kinds.items())
    return _SCRIPT.format(source=source, label=own[analysis.label], kinds=kinds, m=m, p=p)

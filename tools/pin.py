"""Pin the newest versions that fit pyproject.toml's ranges, there and in environment.yml.

uv run python -m tools.pin

The pins live in pyproject.toml, not in uv.lock, because a lock file names the registry that it was made with.
"""

import re
import subprocess
import tomllib
from pathlib import Path

HEADING = "[tool.uv]\n"

project, environment = Path("pyproject.toml"), Path("environment.yml")
ranges = project.read_text().partition(HEADING)[0]
project.write_text(ranges)
subprocess.run(["uv", "lock", "--upgrade"], check=True)
export = ["uv", "export", "--no-hashes", "--no-header", "--no-annotate", "--no-emit-project"]
# One version of each package serves every supported Python: the first listed is that of the oldest.
pins = {
    line.partition("==")[0]: line.partition(" ;")[0]
    for line in subprocess.check_output(export, text=True).splitlines()[::-1]
}
lines = "".join(f'    "{pin}",\n' for pin in reversed(pins.values()))
project.write_text(f"{ranges}{HEADING}# Written by tools/pin.py.\nconstraint-dependencies = [\n{lines}]\n")

direct = [re.split("[<>=]", requirement)[0] for requirement in tomllib.loads(ranges)["project"]["dependencies"]]
lines = "".join(f"      - {pin}\n" for pin in [*(pins[name] for name in direct), "-e ."])
environment.write_text(environment.read_text().partition("  - pip:\n")[0] + "  - pip:\n" + lines)

"""Pin the newest versions that have wheels on every platform, in pyproject.toml and environment.yml.

uv run python -m tools.pin [--check]

The pins live in pyproject.toml, not in uv.lock, because a lock file names the registry that it was made with.
"""

import argparse
import re
import subprocess
import tempfile
import tomllib
from itertools import product
from pathlib import Path

PROJECT, ENVIRONMENT = Path("pyproject.toml"), Path("environment.yml")
HEADING = "# Written by tools/pin.py.\n"
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
PLATFORMS = [
    "x86_64-apple-darwin",  # first, because it has the fewest wheels
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def resolve(pins: dict[str, str]) -> dict[str, str]:
    """`pins`, and a pin for whatever else a platform needs. Fails if any of them would have to be compiled."""
    project = tomllib.loads(PROJECT.read_text())
    wanted = project["project"]["dependencies"] + project["dependency-groups"]["dev"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "wanted.txt").write_text("\n".join(wanted))
        for platform, python in product(PLATFORMS, PYTHONS):
            Path(folder, "pins.txt").write_text("\n".join(pins.values()))
            command = ["uv", "pip", "compile", "wanted.txt", "--constraints=pins.txt", "--only-binary=:all:"]
            command += [f"--python-platform={platform}", f"--python-version={python}", "--no-header", "--no-annotate"]
            found = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            if found.returncode:
                raise SystemExit(f"On {platform} with Python {python}:\n{found.stderr}")
            pins = pins | by_name(found.stdout.split())
    return pins


def by_name(requirements: list[str]) -> dict[str, str]:
    return {re.split("[<>=]", requirement)[0]: requirement for requirement in requirements}


def write(pins: dict[str, str]) -> None:
    ranges = PROJECT.read_text().partition(HEADING)[0]
    lines = "".join(f'    "{pins[name]}",\n' for name in sorted(pins))
    PROJECT.write_text(f"{ranges}{HEADING}constraint-dependencies = [\n{lines}]\n")

    project = tomllib.loads(ranges)
    direct = by_name(project["project"]["dependencies"] + project["dependency-groups"]["dev"])
    lines = "".join(f"      - {pins[name]}\n" for name in direct) + "      - -e .\n"
    ENVIRONMENT.write_text(ENVIRONMENT.read_text().partition("  - pip:\n")[0] + "  - pip:\n" + lines)


def check() -> None:
    pins = by_name(tomllib.loads(PROJECT.read_text())["tool"]["uv"]["constraint-dependencies"])
    if unpinned := resolve(pins).keys() - pins.keys():
        raise SystemExit(f"These have no pin: {', '.join(sorted(unpinned))}.")
    print(f"The pins have wheels on {len(PLATFORMS)} platforms, for Python {PYTHONS[0]} to {PYTHONS[-1]}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="only check that the pins need no compiler")
    if parser.parse_args().check:
        check()
    else:
        write(resolve({}))

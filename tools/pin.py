"""Pin the newest versions in pyproject.toml and environment.yml, and check that they have wheels on every platform.

uv run python -m tools.pin [--check]

The pins live in pyproject.toml, not in uv.lock, because a lock file names the registry that it was made with.
"""

import argparse
import re
import subprocess
import tempfile
import tomllib
from pathlib import Path

PROJECT, ENVIRONMENT = Path("pyproject.toml"), Path("environment.yml")
HEADING = "# Written by tools/pin.py.\n"
PYTHON = Path(".python-version").read_text().strip()
PLATFORMS = [
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def requirements() -> list[str]:
    project = tomllib.loads(PROJECT.read_text())
    return project["project"]["dependencies"] + project["dependency-groups"]["dev"]


def name(requirement: str) -> str:
    return re.split("[<>=]", requirement)[0]


def resolve(pins: list[str], *options: str) -> list[str]:
    """A pin for everything that the requirements need, with a marker if only some platforms do."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "wanted.txt").write_text("\n".join(requirements()))
        Path(folder, "pins.txt").write_text("\n".join(pins))
        command = ["uv", "pip", "compile", "wanted.txt", "--constraints=pins.txt", f"--python-version={PYTHON}"]
        command += ["--no-header", "--no-annotate", *options]
        found = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if found.returncode:
        raise SystemExit(f"With {' '.join(options)}:\n{found.stderr}")
    return found.stdout.splitlines()


def write(pins: list[str]) -> None:
    ranges = PROJECT.read_text().partition(HEADING)[0]
    lines = "".join(f'    "{pin}",\n' for pin in pins)
    PROJECT.write_text(f"{ranges}{HEADING}constraint-dependencies = [\n{lines}]\n")

    direct = set(map(name, requirements()))
    lines = "".join(f"      - {pin}\n" for pin in pins if name(pin) in direct) + "      - -e .\n"
    ENVIRONMENT.write_text(ENVIRONMENT.read_text().partition("  - pip:\n")[0] + "  - pip:\n" + lines)


def check() -> None:
    pins = tomllib.loads(PROJECT.read_text())["tool"]["uv"]["constraint-dependencies"]
    for platform in PLATFORMS:
        needed = resolve(pins, f"--python-platform={platform}", "--only-binary=:all:")
        if unpinned := set(map(name, needed)) - set(map(name, pins)):
            raise SystemExit(f"These have no pin: {', '.join(sorted(unpinned))}.")
    print(f"The pins have wheels on {len(PLATFORMS)} platforms, for Python {PYTHON}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="only check that the pins need no compiler")
    if not parser.parse_args().check:
        write(resolve([], "--universal"))
    check()

"""The `nbcore` command."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from nbcore.bundled import IN_CHECKOUT, NOTEBOOKS, edition
from nbcore.messages import LANGUAGES


def copy(folder: Path, language: str) -> list[Path]:
    """Lay out an edition's notebooks. A file that is already there is never touched."""
    target, notebooks = edition(language, folder), []
    target.mkdir(parents=True, exist_ok=True)
    for source in sorted(edition(language).glob("*.ipynb")):
        notebooks.append(path := target / source.name)
        if not path.exists():
            path.write_bytes(source.read_bytes())
        elif path.read_bytes() != source.read_bytes():
            print(f"Kept your {path}. Move it away to get a fresh copy.")
    print(f"The notebooks are in {target}", flush=True)
    return notebooks


def lecture(folder: Path, language: str, jupyter_options: list[str]) -> int:
    first = copy(folder, language)[0]
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    command += [f"--LabApp.default_url=/lab/tree/{first.relative_to(folder).as_posix()}", *jupyter_options]
    if os.name == "posix":
        os.execv(sys.executable, command)  # Ctrl-C then goes to Jupyter alone
    return subprocess.call(command)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="nbcore", description="The naive Bayes lecture.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, default, purpose in [
        ("lecture", NOTEBOOKS if IN_CHECKOUT else "naive-bayes", "lay out the notebooks and open them in JupyterLab"),
        ("copy", None, "lay out the notebooks"),
        ("handout", "handout", "export the notebooks as static HTML"),
    ]:
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        command.add_argument("folder", type=Path, metavar="DIR", nargs="?" if default else None, default=default)
        command.add_argument("--language", choices=LANGUAGES, default="en", help="ko goes into DIR/ko")
    commands.choices["lecture"].epilog = "Other options, written as --name=value, go to JupyterLab."
    commands.choices["handout"].add_argument("--notebooks", type=Path, default=NOTEBOOKS, help="your own copy of them")
    options, others = parser.parse_known_args(arguments)
    if others and options.command != "lecture":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if options.command == "lecture":
            return lecture(options.folder, options.language, others)
        if options.command == "copy":
            copy(options.folder, options.language)
        else:
            from nbcore.jupyter.handout import export

            print(f"Open {export(options.notebooks, options.folder, options.language)}")
    except (OSError, ValueError) as error:
        parser.exit(1, f"nbcore: {error}\n")
    return 0

"""The `nbcore` command."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

lazy from jupyterlab.labapp import LabApp

from nbcore.bundled import NOTEBOOKS, edition
from nbcore.course import settings
from nbcore.course.copies import copy
from nbcore.course.folders import folder_around, notebooks_in, place
from nbcore.display.messages import LANGUAGES, speaking
lazy from nbcore.course.quiz import write_quiz
lazy from nbcore.course.web import publishing


def lecture(folder: Path, language: str, jupyter_options: list[str], update: bool) -> int:
    with speaking(language):
        copy(folder, language, update, bring_back=False)
    first = notebooks_in(edition(language, folder))[0]
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    command += [f"--LabApp.default_url=/lab/tree/{first.relative_to(folder).as_posix()}", *jupyter_options]
    if os.name == "posix":
        os.execv(sys.executable, command)  # Ctrl-C then goes to Jupyter alone
    return subprocess.call(command)


def publish(options: argparse.Namespace) -> None:
    source, language = options.notebooks, options.language
    if source is None and Path(settings.FILE).exists():
        source = Path()
    if source is None:
        source, language = place(folder_around(Path.cwd()) or NOTEBOOKS, language)
    folder = options.folder or Path(options.command)
    first = publishing.publish(options.command, folder, source, language, options.student, options.timeout)
    print(f"Open {first.resolve()}")


def join_values(arguments: list[str]) -> list[str]:
    """Write `--port 9000` as `--port=9000`, so that an option's value is not taken for the folder."""
    joined: list[str] = []
    for argument in arguments:
        if joined and not argument.startswith("-") and _takes_a_value(joined[-1]):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _takes_a_value(option: str) -> bool:
    if not option.startswith("--") or "=" in option or option in ("--update", "--help"):
        return False
    return option.removeprefix("--") not in LabApp.flags


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nbcore", description="The naive Bayes lecture.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in [
        ("lecture", "lay out the notebooks and open them in JupyterLab"),
        ("copy", "lay out the notebooks"),
        ("handout", "run the notebooks, and build a web edition whose sliders need no Python"),
        ("slides", "run the notebooks, and build slides whose sliders need no Python"),
    ]:
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        command.add_argument("folder", type=Path, metavar="DIR", nargs=None if name == "copy" else "?")
        command.add_argument("--language", choices=LANGUAGES, help="en by default; ko goes into DIR/ko")
        if name in ("handout", "slides"):
            command.add_argument(
                "--notebooks", type=Path, help="your copy, or one notebook; by default, the copy that you are in"
            )
            command.add_argument("--student", action="store_true", help="leave out speaker notes and solutions")
            command.add_argument("--timeout", type=int, default=300, metavar="SECONDS", help="the most for a cell")
        else:
            command.add_argument("--update", action="store_true", help="replace older notebooks that have no edits")
    copying = commands.choices["copy"]
    copying.add_argument("--student", action="store_true", help="leave out speaker notes and solutions")
    copying.add_argument("--notebooks", type=Path, help="with --student: start from your own copy of them")
    commands.choices["lecture"].epilog = "Other options, such as --port 9000, go to JupyterLab."

    purpose = "write homework that differs for each student: moodle.xml, exam.tex and key.tex"
    quiz = commands.add_parser("quiz", help=purpose, description=purpose, allow_abbrev=False)
    quiz.add_argument("folder", type=Path, metavar="DIR")
    source = quiz.add_mutually_exclusive_group()
    source.add_argument("--table", type=Path, metavar="FILE", help="draw each variant's rows from your table")
    source.add_argument("--kind", help='made-up tables: "table" (the default), "three classes", "presence" or "counts"')
    quiz.add_argument("--variants", type=int, default=120, help="120 by default")
    quiz.add_argument("--seed", type=int, help="the same seed gives the same files; by default one is picked")
    quiz.add_argument("--language", choices=LANGUAGES, default="en")
    return parser


def main(arguments: list[str] | None = None) -> int:
    parser, arguments = _parser(), sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["lecture"]:
        options, others = parser.parse_known_args(join_values(arguments))
    else:
        options, others = parser.parse_args(arguments), []
    if options.command == "copy" and options.notebooks and not options.student:
        parser.error("--notebooks needs --student")
    for name in ("timeout", "variants"):
        if getattr(options, name, 1) < 1:
            parser.error(f"--{name} must be 1 or more")
    try:
        if options.command == "lecture":
            return lecture(*place(options.folder, options.language), others, options.update)
        if options.command == "copy":
            folder, language = place(options.folder, options.language)
            with speaking(language):
                copy(folder, language, options.update, options.student, options.notebooks)
        elif options.command == "quiz":
            with speaking(options.language):
                write_quiz(options.folder, options.table, options.kind or "table", options.variants, options.seed)
        else:
            publish(options)
    except (OSError, ValueError) as error:
        parser.exit(1, f"nbcore: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "nbcore: interrupted.\n")
    return 0

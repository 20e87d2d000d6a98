"""A build from start to end: what can be refused is refused first, and nothing is written until all is ready."""

from pathlib import Path

from nbcore.bundled import edition
from nbcore.course.students import refuse_solutions_in
from nbcore.course.web import handout, slides, sources
from nbcore.course.web.running import run_all
from nbcore.course.web.site import Site
from nbcore.display.messages import speaking


def publish(kind: str, folder: Path, source: Path, language: str | None, student: bool, timeout: int) -> Path:
    """Build the "handout" or the "slides" from the notebooks in `source`. Returns the page to open."""
    notebooks, language, course = sources.find(source, language)
    with speaking(language):
        site = Site(edition(language, folder), kind, student, course)
        if student:
            refuse_solutions_in(folder, going={site.folder / name for name in site.earlier_build()})
            notebooks = {path: sources.for_students(path, notebook) for path, notebook in notebooks.items()}
        if kind == "slides":
            notebooks = slides.with_slides(notebooks)
            site.require_room([slides.IN_CLASS, slides.AFTER_CLASS])
        else:
            site.require_room(["index.html", *(f"{path.stem}.html" for path in notebooks)])

        downloads = sources.to_download(notebooks) if kind == "handout" else {}
        print(f"Running the notebooks in {next(iter(notebooks)).parent.resolve()}, at most {timeout} s a cell:")
        print("  " + ", ".join(path.name for path in notebooks), flush=True)
        try:
            run_all(notebooks, kind == "handout", timeout)
        except ValueError as error:
            hint = "\nWith --student, no cell may need one that is left out, such as a solution."
            raise ValueError(f"{error}{hint * student}") from None
        if kind == "handout":
            first = handout.add_pages(notebooks, site, downloads)
        else:
            first = slides.add_pages(notebooks, site, student)
        site.write()
    return site.folder / first

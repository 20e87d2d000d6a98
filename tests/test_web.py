"""The handout and the slides, from a lecturer's edited notebooks."""

import json
import re
from base64 import b64encode

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from nbcore import datasets, panels
from nbcore.bundled import edition
from nbcore.course.command import main
from nbcore.course.web.dials import dials_of
from nbcore.course.web.prose import markdown
from nbcore.course.web.replies import replies
from nbcore.exercises import check
from nbcore.exercises.marking import Key
from nbcore.exercises.problems import key
from tests.test_exercises import MISTAKES
from tests.test_own_example import random_table

HOSTILE = "</script><script>alert(1)</script>\"'<b>"
PICTURE = b"\x89PNG a picture"


def typed(cell, kind, **metadata):
    cell.metadata.update(slideshow={"slide_type": kind}, **metadata)
    return cell


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)


def soup(path):
    return BeautifulSoup(path.read_text(), "html.parser")


def refused(capsys, *arguments):
    with pytest.raises(SystemExit):
        main([str(argument) for argument in arguments])
    return capsys.readouterr().err


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    """Two notebooks that have never been run, on her own CSV file, and both builds of them."""
    folder = tmp_path_factory.mktemp("mine")
    table = datasets.tennis()[["wind", "play"]].replace({"weak": HOSTILE, "no": HOSTILE})
    table.rename(columns={"wind": HOSTILE}).to_csv(folder / "mine.csv", index=False)
    (folder / "my picture.png").write_bytes(PICTURE)
    pictures = new_markdown_cell('![pasted](attachment:a.png) ![linked](my%20picture.png) <img src="./my picture.png">')
    pictures.attachments = {"a.png": {"image/png": b64encode(PICTURE).decode()}}
    save(
        folder / "1 first.ipynb",
        typed(
            new_markdown_cell(
                "# If a < b & `<i>`\n[on](./2.ipynb#The-end) [too](2.ipynb#end) [up](#Here) [gone](3.ipynb)"
            ),
            "slide",
        ),
        typed(new_markdown_cell("a secret"), "notes"),
        new_markdown_cell("## Here\n<details><summary>Speaker notes</summary>a secret</details>"),
        pictures,
        new_code_cell("from nbcore import panels, read_table\ntable = read_table('mine.csv')\ntable"),
        typed(new_code_cell("panels.prior(table)"), "slide", nbcore={"stops": {"prior": ["1/7"]}}),
        new_code_cell("print(*table)"),
        new_code_cell(f"from nbcore.exercises import Exercise\nExercise(6 / 11, {{{HOSTILE!r}: 0.5}}).check(...)"),
        new_markdown_cell("<details><summary>Solution</summary>six elevenths</details>"),
    )
    end = typed(new_markdown_cell('<a id="end"></a>\n\n## The end'), "slide", tags=["after-class"])
    save(folder / "2.ipynb", typed(new_markdown_cell("# Second"), "slide"), end)
    for kind in ("handout", "slides"):
        main([kind, str(folder / kind), "--notebooks", str(folder)])
    return folder


@pytest.mark.parametrize("page", ["handout/1 first.html", "slides/index.html"])
def test_her_table_is_live_her_pictures_show_and_her_text_stays_text(mine, page):
    html = soup(mine / page)
    plan = json.loads(html.select_one("figure.panel")["data-plan"])
    assert HOSTILE in plan["dials"][0]["names"][0] and "1/7" in plan["dials"][1]["names"]
    assert HOSTILE in html.select_one("option").text and HOSTILE in html.select_one(".dataframe").text
    assert HOSTILE in str(json.loads(html.select_one(".exercise")["data-replies"])["known"]).replace("\\'", "'")
    assert not html.select("body script, body i, figure b, .output b") and "6 / 11" not in html.text
    assert [image["src"] for image in html.select("img")] == [
        f"data:image/png;base64,{b64encode(PICTURE).decode()}"
    ] * 3
    assert "If a < b & <i>" in [heading.text for heading in html.select("h1")]


def test_links_lead_to_pages_and_to_slides(mine):
    def targets(page):
        return {link.text: link.get("href") for link in soup(mine / page).select("p a")}

    assert targets("handout/1 first.html") == {"on": "2.html#The-end", "too": "2.html#end", "up": "#Here", "gone": None}
    assert soup(mine / "handout/2.html").select("#The-end") and soup(mine / "slides/self-study.html").find(id="2-1")
    assert (
        targets("slides/index.html").items()
        >= {"on": "self-study.html#/2-1", "too": "self-study.html#/2-1", "up": "#/1%20first"}.items()
    )
    assert [link["href"] for link in soup(mine / "handout/index.html").select("a")] == ["1%20first.html", "2.html"]


def test_notes_reach_only_the_speaker_and_students_get_no_solutions(mine, tmp_path, capsys):
    page = (mine / "handout/1 first.html").read_text()
    assert "six elevenths" in page and "a secret" not in page
    deck = soup(mine / "slides/index.html")
    assert deck.select_one("aside.notes").text.count("a secret") == 2
    assert not [part for part in deck.select(".fit") if "a secret" in part.text]
    for kind in ("handout", "slides"):
        old = tmp_path / kind / "renamed since.html"
        old.parent.mkdir()
        old.write_bytes((mine / kind / "index.html").read_bytes())
        main([kind, str(tmp_path / kind), "--notebooks", str(mine), "--student"])
        pages = " ".join(path.read_text() for path in (tmp_path / kind).glob("*.html"))
        assert "Second" in pages and "six elevenths" not in pages and "a secret" not in pages and not old.exists()
    said = capsys.readouterr()
    assert str(mine) in said.out and "1 first.ipynb, 2.ipynb" in said.out and "100%" in said.err


def test_nothing_but_an_earlier_build_of_the_same_kind_and_language_is_replaced(mine, tmp_path, capsys):
    save(tmp_path / "hers/1.ipynb", new_code_cell('from nbcore import set_language\nset_language("ko")'))
    main(["handout", str(tmp_path / "site"), "--notebooks", str(tmp_path / "hers")])
    assert soup(tmp_path / "site/ko/index.html").html["lang"] == "ko" and not (tmp_path / "site/index.html").exists()
    (tmp_path / "home").mkdir()
    (tmp_path / "home/index.html").write_text("my home page")
    for folder in (tmp_path / "site/ko", tmp_path / "home", mine / "slides"):
        before = {path: path.read_bytes() for path in folder.rglob("*.*")}
        assert "nothing was written" in refused(capsys, "handout", folder, "--notebooks", mine)
        assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before
    assert 'in the language "ko"' in refused(capsys, "handout", "--notebooks", tmp_path / "hers", "--language", "en")


def test_a_notebook_that_fails_here_keeps_its_saved_outputs_or_names_the_cell(tmp_path, capsys):
    cell = new_code_cell("open('gone.csv')")
    save(tmp_path / "a.ipynb", new_markdown_cell("# A"), cell)
    assert "a.ipynb: cell 2 raised FileNotFoundError" in refused(capsys, "handout", tmp_path, "--notebooks", tmp_path)
    cell.outputs = [nbformat.v4.new_output("stream", text="as it was")]
    save(tmp_path / "a.ipynb", new_markdown_cell("# A"), cell)
    main(["handout", str(tmp_path), "--notebooks", str(tmp_path)])
    assert "as it was" in soup(tmp_path / "a.html").text and "shows the saved outputs" in capsys.readouterr().err


def test_a_warning_reaches_the_lecturer_and_no_page(tmp_path, capsys):
    save(tmp_path / "a.ipynb", new_code_cell("import warnings\nwarnings.warn('too ' + 'old')\nprint(6 * 7)"))
    main(["handout", str(tmp_path / "out"), "--notebooks", str(tmp_path)])
    assert soup(tmp_path / "out/a.html").select_one(".output").text == "42\n"
    assert re.search("a.ipynb, cell 1 warned: .*UserWarning: too old", capsys.readouterr().err)


def test_her_own_index_notebook_is_the_first_page(tmp_path):
    save(tmp_path / "index.ipynb", new_markdown_cell("# Welcome\nOffice hours are on Monday."))
    main(["handout", str(tmp_path), "--notebooks", str(tmp_path)])
    assert "Office hours" in soup(tmp_path / "index.html").text


def test_a_latex_typo_names_its_notebook_and_cell(tmp_path, capsys):
    save(tmp_path / "a.ipynb", new_markdown_cell("# A"), new_markdown_cell(r"so $\frca{1}{2}$"))
    error = refused(capsys, "handout", tmp_path / "out", "--notebooks", tmp_path)
    assert re.search(r"a\.ipynb, cell 2: .*unknown command \\frca", error) and not (tmp_path / "out").exists()


@pytest.mark.parametrize("source", [r"$\frac{1}{$", r"$\frac{1}$", "$x^$", r"$$\left( x$$", "![a](gone.png)"])
def test_other_slips_are_refused(source, tmp_path):
    with pytest.raises(ValueError, match="the (formula|picture)"):
        markdown(source, {}, tmp_path)


@pytest.mark.parametrize("form", [r"$$\begin{aligned}X\end{aligned}$$", r"\begin{align}X\end{align}"])
def test_aligned_equations_are_tables_and_their_text_stays_text(form, tmp_path):
    html = BeautifulSoup(markdown(form.replace("X", r"a &= b \\ &< \text{<b>c}"), {}, tmp_path), "html.parser")
    assert [row.text[:3] for row in html.select("mtr")] == ["a=b", "<<b"] and not html.select("b")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_all_the_lectures_prose_converts_and_none_of_it_asks_for_a_kernel(language):
    for path in edition(language).glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        assert set(notebook.metadata) == {"kernelspec", "language_info", "nbcore"}
        for cell in notebook.cells:
            if cell.cell_type == "markdown" and cell.metadata.get("slideshow", {}).get("slide_type") != "notes":
                html = BeautifulSoup(markdown(cell.source, {}, path.parent), "html.parser")
                prose = " ".join(part.text for part in html.select("p, li, summary, h1, h2"))
                assert not re.search(r"\$|\\|\*\*|[Rr]un\w* (the|this|its|All) [Cc]ell|셀을 (다시 )?실행", prose), (
                    cell.id
                )


@pytest.mark.parametrize("name", [name for name in MISTAKES if isinstance(key(name), Key)])
def test_a_page_looks_up_the_reply_that_python_gives(name):
    known = replies(key(name))["known"]
    for number in [key(name).right, *MISTAKES[name].values()]:
        for answer in [float(f"{number:.{digits}g}") for digits in (2, 3, 5, 17) if number == number]:
            found = next(entry for entry in known if entry[0] <= answer <= entry[1] and not entry[2])
            assert found[3:] == [check(name, answer).text, check(name, answer).right], answer
        for quotient in [number * (1 + slip / 3) for slip in (-0.001, 0.0001, 0.002) if 0 < abs(number) < 1e300]:
            found = next((entry for entry in known if entry[0] <= quotient <= entry[1] and entry[2] != "%"), [False])
            assert found[-1] == check(name, quotient).right, quotient


@pytest.mark.parametrize("make", [panels.prior, panels.factors, panels.robust])
@pytest.mark.parametrize("seed", range(6))
def test_any_table_starts_where_its_panel_does_and_has_few_enough_frames(seed, make):
    panel = make(*random_table(seed))
    values, frames = panel.values, 1
    for dial in dials_of(panel, {}):
        dial.apply(values, dial.choices[dial.start])
        frames *= len(dial.choices)
    assert panel.draw(**values).marks == panel.picture.marks and 1 < frames < 10_000

"""The handout and the slides, from a lecturer's edited notebooks."""

import gzip
import json
import re
from base64 import b64decode, b64encode
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from nbcore import datasets, panels
from nbcore.bundled import edition
from nbcore.course.command import main
from nbcore.course.web.dials import dials_of
from nbcore.course.web.maths import Formulas
from nbcore.course.web.prose import markdown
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
    pictures = new_markdown_cell(
        '![pasted](attachment:a (1).png) ![linked](my%20picture.png) <img src="./my picture.png">'
    )
    pictures.attachments = {"a (1).png": {"image/png": b64encode(PICTURE).decode()}}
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
    (replies,) = (mine / page).parent.rglob(unquote(html.select_one(".exercise")["data-file"]) + "*")
    rules = json.loads(gzip.decompress(b64decode(replies.read_text().partition(" = ")[2])))["rules"]
    assert any(HOSTILE in rule[2] for rule in rules["0"])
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
    links = [link["href"] for link in soup(mine / "handout/index.html").select("a")]
    assert links == ["1%20first.html", "1%20first.html", "2.html"]  # "Start reading", and the contents


def test_a_notebook_to_download_has_no_notes_solutions_outputs_or_hidden_code(mine, tmp_path):
    link = soup(mine / "handout/1 first.html").select_one("a[download]")["href"]
    text = (mine / "handout" / unquote(link)).read_text()
    nbformat.validate(notebook := nbformat.reads(text, as_version=4))
    assert "a secret" not in text and "six elevenths" not in text and "number" not in notebook.cells[0].metadata
    assert [cell.outputs for cell in notebook.cells if cell.cell_type == "code"][0] == []

    save(tmp_path / "hiding.ipynb", new_code_cell("key = 'SECRET'", metadata={"tags": ["remove-cell"]}))
    main(["handout", str(tmp_path / "out"), "--notebooks", str(tmp_path)])
    assert not [path for path in (tmp_path / "out").rglob("*.*") if b"SECRET" in path.read_bytes()]
    assert not soup(tmp_path / "out/hiding.html").select("a[download]")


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


def test_a_warning_reaches_the_lecturer_and_no_page(tmp_path, capsys):
    save(tmp_path / "a.ipynb", new_code_cell("import warnings\nwarnings.warn('too ' + 'old')\nprint(6 * 7)"))
    main(["handout", str(tmp_path / "out"), "--notebooks", str(tmp_path)])
    assert soup(tmp_path / "out/a.html").select_one(".output").text == "42\n"
    assert re.search("a.ipynb, cell 1 warned: .*UserWarning: too old", capsys.readouterr().err)


def test_her_own_index_notebook_is_the_first_page(tmp_path):
    save(tmp_path / "index.ipynb", new_markdown_cell("# Welcome\nOffice hours are on Monday."))
    main(["handout", str(tmp_path), "--notebooks", str(tmp_path)])
    assert "Office hours" in soup(tmp_path / "index.html").text


def as_html(*sources):
    formulas = Formulas()
    return BeautifulSoup("".join(markdown(source, {}, Path(), formulas) for source in sources), "html.parser")


@pytest.mark.parametrize("latex", [r"\frca{1}{2}", r"\frac{1}{", r"\frac{1}", "x^", r"\left( <b>x"])
def test_a_latex_typo_shows_as_typed_and_names_its_notebook_and_cell(tmp_path, capsys, latex):
    save(tmp_path / "a.ipynb", new_markdown_cell("# A"), new_markdown_cell(f"so $${latex}$$ and $x$"))
    main(["handout", str(tmp_path / "out"), "--notebooks", str(tmp_path)])
    page = soup(tmp_path / "out/a.html")
    assert page.select_one(".unset").text == latex and page.select("math")
    assert f"a.ipynb, cell 2: the formula {latex} shows as it was typed" in capsys.readouterr().err


def test_a_missing_picture_is_refused():
    with pytest.raises(ValueError, match="the picture gone.png was not found"):
        as_html("![a](gone.png)")


@pytest.mark.parametrize(
    ("source", "signs"),
    [
        (r"$\arg\max_c f(c)$", "argmax𝑐𝑓(𝑐)"),
        (r"$\DeclareMathOperator*{\argmax}{arg\,max} \argmax_c$", "argmax𝑐"),
        (r"$\newcommand{\R}{\mathbb{R}} \Pr(x \in \R)$", "Pr(𝑥∈ℝ)"),
        (r"\begin{equation}\begin{split} a &= b \label{x} \end{split}\end{equation}", "𝑎=𝑏"),
        (r"\begin{eqnarray} a &=& b \nonumber \end{eqnarray}", "𝑎=𝑏"),
        (r"$$a \tag{2}$$", "𝑎(2)"),
        (r"$$\prod_{\substack{i \\ j}} \mbox{a_b} \mathds{1}$$", "∏𝑖𝑗a_b𝟙"),
        (r"$\large \color{#ff0000} 1 \text{ if $x$ is}$", "1if𝑥is"),
        (r"\\(a*b\\) and \\[c*d\\]", "𝑎∗𝑏𝑐∗𝑑"),
        ("| a | b |\n|---|---|\n| $P(x|y)$ | $|z|$ |", "𝑃(𝑥|𝑦)|𝑧|"),
        (r"$$a \label{e} \tag{1}$$ see $\eqref{e}$", "𝑎(1)(1)"),
        (r"$\mathop{\mathrm{argmax}}\limits_c \mathop{x}\limits_i \text{50%}$", "argmax𝑐𝑥𝑖50%"),
        (r"$\pm$10 and $2\times$3", "±2×"),
        (r"$5-$10, \$3 and `$x$` or \\$4", ""),
        ("$5\n\nand $6, ``a `$b$` c``\n\n    $d$\n\n```\n$e$\n```", ""),
    ],
)
def test_latex_as_lecturers_type_it(source, signs):
    html = as_html(source)
    found = "".join("".join(formula.text for formula in html.select("math")).split()).replace("\u2061", "")
    assert normalize("NFKC", found) == normalize("NFKC", signs) and not html.select(".unset") and "@@" not in str(html)


def test_a_command_holds_in_later_cells():
    assert as_html(r"$\newcommand{\P}[1]{\mathrm{Q}(#1)}$", r"$\P{a}$").select("math")[1].text == "Q(a)"


@pytest.mark.parametrize("form", [r"$$\begin{aligned}X\end{aligned}$$", r"\begin{align}X\end{align}"])
def test_aligned_equations_are_tables_and_their_text_stays_text(form):
    html = as_html(form.replace("X", r"a &= b \\ &< \text{<b>c}"))
    assert [row.text[:3] for row in html.select("mtr")] == ["a=b", "<<b"] and not html.select("b")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_all_the_lectures_prose_converts_and_none_of_it_asks_for_a_kernel(language):
    for path in edition(language).glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        assert set(notebook.metadata) == {"kernelspec", "language_info", "nbcore"}
        for cell in notebook.cells:
            if cell.cell_type == "markdown" and cell.metadata.get("slideshow", {}).get("slide_type") != "notes":
                html = as_html(cell.source)
                assert not html.select(".unset"), cell.id
                prose = " ".join(part.text for part in html.select("p, li, summary, h1, h2"))
                assert not re.search(r"\$|\\|\*\*|[Rr]un\w* (the|this|its|All) [Cc]ell|셀을 (다시 )?실행", prose), (
                    cell.id
                )


@pytest.mark.parametrize("make", [panels.prior, panels.factors, panels.robust])
@pytest.mark.parametrize("seed", range(6))
def test_any_table_starts_where_its_panel_does_and_has_few_enough_frames(seed, make):
    panel = make(*random_table(seed))
    values, frames = panel.values, 1
    for dial in dials_of(panel, {}):
        values = panel.after(values, dial.moves[dial.start])
        frames *= len(dial.moves)
    assert panel.draw(**values).marks == panel.picture.marks and 1 < frames < 10_000

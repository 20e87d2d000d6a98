"""A lecturer's own table in the main panel, with the mouse and the keys."""

from playwright.sync_api import expect

from nbcore import datasets
from tests.browser.test_lecture import shows, write
from tools.lab import at, drag, slider, type_in

START = "from nbcore import datasets, panels, read_table\n"


def pick(panel, heading, option):
    menu = panel.locator("select", has_text=heading)
    menu.select_option(label=option)
    expect(menu.locator("option:checked")).to_have_text(heading)


def test_rows_walk_in_and_out(lab, root):
    write(root / "rows.ipynb", [START + "panels.factors(datasets.people(), height=160, weight=80)"])
    with lab.notebook("rows.ipynb") as page:
        panel = page.locator(".nbcore-panel")
        pick(panel, "Add this row as…", "female")
        pick(panel, "Add this row as…", "female")
        shows(panel, r"→ female\. Rows changed: \+2 \(160, 80, female\)$")
        pick(panel, "Remove a row…", "160, 80, female (×2)")
        pick(panel, "Remove a row…", "160, 80, female")
        shows(panel, "female 0, male 1 → male$")
        panel.get_by_label("height").select_option("170")
        panel.get_by_label("weight").select_option("50")
        pick(panel, "Remove a row…", "170, 60, female")
        shows(panel, r"\(170, 50\): female 0, male 1 → male\. Rows changed: −1")
        panel.get_by_role("button", name="Reset").click()
        shows(panel, r"\(160, 80\): female 0, male 1 → male$")
        page.wait_for_timeout(1300)
        expect(panel.locator(".nbcore-watchdog")).to_be_hidden()


def test_her_csv_in_the_main_panel(lab, root):
    names = {"wind": "<b>wind</b> $a$"}
    datasets.tennis().rename(columns=names).to_csv(root / "mine.csv", index=False)
    write(root / "mine.ipynb", [START + "panels.robust(read_table('mine.csv'), temperature='cool')"])
    with lab.notebook("mine.ipynb") as page:
        panel = page.locator(".nbcore-panel")
        panel.get_by_label("wind").select_option("strong")
        expect(panel.locator("b, mjx-container")).to_have_count(0)
        drag(slider(panel, "m"), -0.05)
        expect(panel.locator("svg")).to_contain_text("0.0206")
        panel.get_by_role("button", name="Laplace").click()
        shows(panel, "m = V, p = uniform: no 0.72,")
        drag(slider(panel, "m"), at(4))
        panel.get_by_role("button", name="pooled").click()
        shows(panel, "m = 4, p = pooled")
        drag(slider(panel, "p"), 0.5)
        type_in(panel, "m", "v")
        shows(panel, "m = V, p = 0.5")
        page.wait_for_timeout(1300)
        expect(panel.locator(".nbcore-watchdog")).to_be_hidden()


def test_a_measurement_is_dragged_and_typed_and_each_classs_p_comes_back(lab, root):
    write(root / "loans.ipynb", [START + "panels.robust(datasets.loans(), m=3, p={'no': 2 / 3, 'yes': 1 / 3})"])
    with lab.notebook("loans.ipynb") as page:
        shows(panel := page.locator(".nbcore-panel"), r"120\), m = 3, p = by class: .* → no\. no smoothing")
        drag(slider(panel, "income"), 1.05)
        shows(panel, r"married, 250\)")
        type_in(panel, "income", "90K")
        shows(panel, r"married, 90\).* → yes\. no smoothing")
        type_in(panel, "income", "rich")
        expect(panel).to_contain_text("takes a number")
        drag(slider(panel, "p"), 0.5)
        shows(panel, "p = 0.5:")
        panel.get_by_role("button", name="p by class").click()
        shows(panel, r"married, 90\), m = 3, p = by class")

"""Tables as LaTeX."""

import shutil
import subprocess

import pytest

from pyplanner_app.evaluation.report.exports import latex_document


def latex(*rows, header=("Method", "Difference, points")):
    return latex_document({"Title": [header, *rows]}, ["A note\nof two lines: 饭"])


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("q4_K%&#", r"q4\_K\%\&\#"),
        ("^~\\", r"\textasciicircum{}\textasciitilde{}\textbackslash{}"),
        ("*a", "{*}a"),  # A star or a bracket would be read as an option of the row before.
        ("[a]", "{[}a{]}"),
        ("a---b!`", r"a-{}-{}-b!\textasciigrave{}"),
        ("mode\u0300le €", "modèle €"),
        ("千问-7b", r"\transliterated{千问}{QianWen}-7b"),
    ],
)
def test_a_name_is_set_as_it_is_spelt(name, written):
    if "transliterated" in written:
        pytest.importorskip("anyascii")
    assert f"\n{written} & $-$1.5 to +2.0\\% \\\\\n" in latex((name, "-1.5 to +2.0%"))


def test_figures_are_set_right_under_a_heading_that_is_no_wider():
    text = latex(("a", "b", "+1.0"), header=("First", "Second", "Difference, points"))
    assert r"\begin{tabular}{llr}" in text and r"Difference, \\ points" in text


def test_a_long_table_goes_on_in_another_float():
    text = latex(*((f"m{n}", "1") for n in range(90)))
    assert (text.count(r"\caption{Title, continued.}"), text.count(r" & 1 \\")) == (2, 90)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on PATH")
@pytest.mark.parametrize("packages", ["booktabs", "booktabs,graphicx"])
def test_pdflatex_sets_any_character_and_every_float_fits_its_page(tmp_path, packages):
    letters = [*map(chr, range(0x500)), *"千问😀≥…€\ud800"]
    rows = [(letter * 2, "-1e-05") for letter in letters]
    (tmp_path / "tables.tex").write_text(latex(*rows), encoding="utf-8")
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{{packages}}}"
        r"\begin{document}\input{tables}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, check=False)
    log = (tmp_path / "paper.log").read_text(errors="replace")
    assert done.returncode == 0, log[-2000:]
    assert "Float too large" not in log and "Missing character" not in log

"""Tables as Markdown and LaTeX. A table is its rows of text, the header first."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from pyplanner.transliteration import transliterated
from pyplanner_app.evaluation.episode_log import VERSION

Table = Sequence[Sequence[str]]

_LATEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
    | {"*": "{*}", "'": r"\textquotesingle{}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
)
# Any letter but those of Western Europe stops pdfLaTeX in its default font encoding.
_BEYOND_PDFLATEX = re.compile(r"([^ -~€£¥À-ÏÑ-Ýß-ïñ-ýÿ]+)")
_FIGURE = re.compile(r"n/a|[-+]?\d(?:[-+\d.,%()/e ]|to)*")
_ROWS_A_FLOAT = 40  # A float cannot break across pages.


def printable(text: str) -> str:
    """Text from a file or a model, made unable to steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def markdown(rows: Iterable[Sequence[str]]) -> str:
    cells = [[printable(cell).replace("|", "\\|") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def markdown_document(tables: Mapping[str, Table], notes: Sequence[str]) -> str:
    parts = [f"<!-- PyPlanner tables, version {VERSION} -->", printable(" ".join(notes))]
    parts += [f"## {title}\n\n{markdown(rows)}" for title, rows in tables.items()]
    return "\n\n".join(parts) + "\n"


def latex_document(tables: Mapping[str, Table], notes: Sequence[str]) -> str:
    """Floats for `\\input`, which need booktabs. With graphicx, a wide one shrinks to fit."""
    parts = [f"% PyPlanner tables, version {VERSION}. Needs \\usepackage{{booktabs,graphicx}}."]
    parts += [f"% {printable(note)}" for note in notes]
    parts.append(r"\providecommand{\resizebox}[3]{#3}")
    parts.append(r"\providecommand{\transliterated}[2]{#2} % Make it #1 if your fonts have them.")
    for title, (header, *rows) in tables.items():
        for first in range(0, max(len(rows), 1), _ROWS_A_FLOAT):
            caption = f"{title}, continued" if first else title
            parts += ["", *_float(caption, header, rows[first : first + _ROWS_A_FLOAT])]
    return "\n".join(parts) + "\n"


def _float(caption: str, header: Sequence[str], rows: Table) -> list[str]:
    """Columns of words are set left and those of figures right, under headings no wider."""
    sides, headings = "", []
    for heading, *cells in zip(header, *rows, strict=True):
        side = "r" if all(map(_FIGURE.fullmatch, filter(None, cells))) else "l"
        width = max(map(len, ["Method", *cells]))
        lines = textwrap.wrap(heading, width, break_long_words=False, break_on_hyphens=False)
        stack = r" \\ ".join(map(_latex, lines))
        sides += side
        headings.append(
            rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{stack}\end{{tabular}}"
            if lines[1:]
            else stack
        )
    top, *body = (" & ".join(row) + r" \\" for row in (headings, *(map(_latex, r) for r in rows)))
    return [
        r"\begin{table}",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        rf"\caption{{{_latex(caption)}.}}\smallskip",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{sides}}}",
        *(r"\toprule", top, r"\midrule", *body, r"\bottomrule"),
        r"\end{tabular}}",
        r"\end{table}",
    ]


def _latex(text: str) -> str:
    if _FIGURE.fullmatch(text):
        return text.translate(_LATEX).replace("-", "$-$")
    parts = _BEYOND_PDFLATEX.split(unicodedata.normalize("NFC", printable(text)))
    return "".join(
        rf"\transliterated{{{part}}}{{{_escaped(transliterated(part))}}}"
        if n % 2
        else _escaped(part)
        for n, part in enumerate(parts)
    )


def _escaped(text: str) -> str:
    return re.sub(r"-(?=-)", "-{}", text.translate(_LATEX))

"""Tables as Markdown and LaTeX. A table is its rows of text, the header first."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from pyplanner_app.evaluation.episode_log import VERSION

Table = Sequence[Sequence[str]]

_LATEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
)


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
    for title, rows in tables.items():
        header, *body = (" & ".join(map(_latex, row)) + r" \\" for row in rows)
        parts += [
            "",
            r"\begin{table}",
            r"\centering\small",
            rf"\caption{{{_latex(title)}.}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}",
            *(r"\toprule", header, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}}",
            r"\end{table}",
        ]
    return "\n".join(parts) + "\n"


def _latex(text: str) -> str:
    return printable(text).translate(_LATEX)

"""Building HTML as a tree, so that text can only ever be text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

Node = Element | str


def tag(name: str, /, *children: Node, **attributes: object) -> Element:
    """An element. In attribute names, `_` stands for `-`, and a last one is dropped."""
    spelled = {key.rstrip("_").replace("_", "-"): str(value) for key, value in attributes.items()}
    element = Element(name, spelled)
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element


def table(rows: Iterable[Sequence[Node]], *, kind: str = "figures") -> Element:
    """A table whose first row and first column are headings. It scrolls if it is too wide."""
    header, *body = rows
    head = tag("thead", tag("tr", *(tag("th", cell, scope="col") for cell in header)))
    lines = (
        tag("tr", tag("th", first, scope="row"), *(tag("td", cell) for cell in rest))
        for first, *rest in body
    )
    return tag("div", tag("table", head, tag("tbody", *lines), class_=kind), class_="scroll")

import re
from html.parser import HTMLParser

import pytest

from pyplanner_app.evaluation.report.estimates import estimate
from support.evaluation import APPLE_IN_FRIDGE, evaluate, read_table

MARKUP = '</td><script>alert("x")</script><img src=x onerror=alert(1)>'
FORMULA = '=HYPERLINK("x", "y")'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += f" {data}"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    rows = [
        APPLE_IN_FRIDGE | {"difficulty": "easy"},
        APPLE_IN_FRIDGE | {"id": "other", "instruction": "Open the fridge.", "difficulty": "hard"},
        APPLE_IN_FRIDGE | {"id": "@id", "instruction": MARKUP, "difficulty": MARKUP},
        APPLE_IN_FRIDGE | {"id": "-1+1", "instruction": FORMULA, "+note": "+1\n饭 \ud800"},
    ]
    evaluate(folder, rows)
    return folder / "out"


def test_intervals_agree_with_the_textbook():
    wilson = estimate([True] * 8 + [False] * 2 + [None])
    assert (wilson.mean, wilson.count) == (0.8, 10)
    assert (wilson.low, wilson.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert estimate([1.0, 2.0, 3.0]).high == pytest.approx(2 + 1.96 / 3**0.5, abs=1e-3)
    assert estimate([None]) is None


def test_the_page_has_the_headline_plots_and_causes(out):
    page = Page(out / "report.html")
    assert re.search(r"Verified 25.0% \(1/4\) 4.6% to 69.9% 25.0% \(1/4\)", page.text)
    assert "From the embedded simulator, with full knowledge of the scene." in page.text
    assert "2 The sentence was not understood" in page.text
    assert "1 The goal that was reached is not the label's" in page.text
    assert "svg" in page.tags


def test_in_the_page_text_stays_text_and_nothing_is_loaded(out):
    page = Page(out / "report.html")
    assert MARKUP in page.text
    assert not page.tags & {"script", "img", "link"}
    assert not page.attributes & {"src", "href", "onerror"}


def test_in_the_tables_no_text_is_a_formula(out):
    rows = read_table(out / "episodes.csv")
    assert [row["id"] for row in rows] == ["apple", "other", "'@id", "'-1+1"]
    assert rows[3]["instruction"] == f"'{FORMULA}"
    assert rows[3]["tag_+note"].startswith("'+1\n饭")


def test_the_summary_has_each_method_and_group(out):
    rows = {(row["group"], row["value"]): row for row in read_table(out / "summary.csv")}
    whole, easy = rows["all", ""], rows["difficulty", "easy"]
    assert (whole["episodes"], whole["task_success"], whole["false_success"]) == (
        "4",
        "0.25",
        "0.25",
    )
    assert (easy["task_success"], easy["step_success"], easy["completeness"]) == ("1.0",) * 3

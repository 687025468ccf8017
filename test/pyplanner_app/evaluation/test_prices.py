import pytest

from pyplanner.errors import PlannerError
from pyplanner_app.evaluation.prices import Prices


@pytest.mark.parametrize(
    "table",
    [
        "model,input,output,currency\nbig,2.5,10,EUR\n",
        "model;input;output;currency\nbig;2,5;10,00;EUR\n",
        'Our prices\r\n\r\n"Model";Output;Input;Currency\r\nbig;10;2.5;EUR\r\n;;;\r\n',
    ],
)
def test_prices_may_come_from_a_spreadsheet(tmp_path, table):
    (tmp_path / "p.csv").write_text(table, encoding="utf-8-sig", newline="")
    assert Prices.read(tmp_path / "p.csv") == Prices({"big": {"input": 2.5, "output": 10}}, "EUR")


@pytest.mark.parametrize(
    ("row", "cause"),
    [("big;1,500;2", "big: input .* '1,500'. Write"), (";1;2", "the row names no")],
)
def test_a_doubtful_row_is_refused_with_its_line(tmp_path, row, cause):
    (tmp_path / "p.csv").write_text(f"model;input;output\n{row}\n")
    with pytest.raises(PlannerError, match=f"line 2: {cause}"):
        Prices.read(tmp_path / "p.csv")

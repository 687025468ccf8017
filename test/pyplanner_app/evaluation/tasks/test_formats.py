import gzip
import json

import pytest

from pyplanner.errors import PlannerError
from pyplanner.goals import Condition, Predicate, Thing
from pyplanner_app.evaluation.tasks import formats, load_cases

GOAL = [{"predicate": "in", "object": "Apple", "count": 2, "target": "Fridge"}]
ROWS = [
    {"id": "a", "instruction": "Chill two apples, café style", "scene": "FloorPlan1", "goal": GOAL},
    {"id": "b", "instruction": "Sit down", "scene": "living_room"},
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
CELL = '"' + json.dumps(GOAL).replace('"', '""') + '"'
TABLE = (
    "id,instruction,scene,goal\n"
    f'a,"Chill two apples, café style",FloorPlan1,{CELL}\n'
    "b,Sit down,living_room,\n"
)
SPREADSHEET = (
    "My tasks;;;\n;;;\nID;Instruction;Floor plan;Goal\n"
    f"a;Chill two apples, café style;1.0;{CELL}\n;;;\n"
    "b; Sit down ;living_room;N/A\n"
)
YAML = """\
version: "1"
tasks:
  - id: a
    Task: Chill two apples, café style
    scene: 1
    goal: [{predicate: in, object: apple, count: 2.0, target: fridge}]
  -
  - {id: b, instruction: Sit down, scene: living_room}
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.jsonl", LINES.encode()),
        ("t.jsonl", f"\n{LINES}\n".replace("\n", "\r\n").encode("utf-8-sig")),
        ("t.jsonl", f"```jsonl\n{LINES}```\n".encode()),
        ("T.JSONL.GZ", gzip.compress(LINES.encode())),
        ("t.txt", LINES.encode("utf-16")),
        ("t.json", json.dumps(ROWS, indent=2).encode()),
        ("t.json", json.dumps({"version": 1.0, "tasks": ROWS}).encode()),
        ("t.yaml", YAML.encode()),
        ("t.csv", TABLE.encode()),
        ("t.csv", SPREADSHEET.replace("\n", "\r\n").encode("cp1252")),
        ("t.csv", f"sep=;\n{SPREADSHEET}".encode("utf-8-sig")),
        ("t.tsv", SPREADSHEET.replace(";", "\t").encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_as_people_save_them_give_the_same_rows(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    first, second = load_cases(tmp_path / name)
    assert [(row.id, row.instruction, row.scene) for row in (first, second)] == [
        (row["id"], row["instruction"], row["scene"]) for row in ROWS
    ]
    apples = Thing(("Apple",), count=2)
    assert first.label.goal == (Condition(Predicate.IN, apples, Thing(("Fridge",))),)
    assert second.label is None


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.jsonl", LINES + '{"id": \n', r"t\.jsonl, line \d: not valid JSON.*line 3"),
        ("t.jsonl", LINES + LINES, r"line 3: the id 'a' is taken by .*line 1"),
        ("t.jsonl", '{"task": "x", "task": "y"}', "line 1: the key 'task' is given twice"),
        ("t.jsonl", "[" * 100_000, "line 1: nested too deeply"),
        ("t.jsonl", "\n\n", "has no rows"),
        ("t.json", '[\n{"task": "x"},\n{"id": 2}\n]', "line 3: the row has no instruction"),
        ("t.json", '{"version": 2, "tasks": []}', "format version 2.*Upgrade"),
        ("t.yaml", "- task: x\n- task: y\n  goal:\n    - predicate: inn", "line 4: Unknown pred"),
        ("t.csv", "id,text\n1,Sit", "line 1: found no header row with an 'instruction' column"),
        ("t.csv", "id,task\n1,Sit, please", "line 2: the row has more cells than the header"),
        ("t.csv", 'id,task\n1,"Sit\n2,Stand', "line 2: check the quotation marks"),
        ("t.csv", "task,task\nSit,Stand", "line 1: there are two columns named 'task'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_line(tmp_path, name, text, message):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(PlannerError, match=message):
        load_cases(tmp_path / name)


def test_the_size_limit_holds_for_what_a_gzip_file_unpacks_to(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 2**20)
    (tmp_path / "t.jsonl.gz").write_bytes(gzip.compress(b" " * 2**21))
    with pytest.raises(PlannerError, match="larger than the limit of 1 MiB"):
        load_cases(tmp_path / "t.jsonl.gz")

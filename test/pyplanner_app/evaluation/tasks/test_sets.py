from collections import Counter

import pytest

from pyplanner.errors import PlannerError
from pyplanner_app.evaluation.tasks import load_cases, sample, sets, without_sentences
from support.evaluation import case, write_tasks


def test_the_shipped_sets_are_whole():
    benchmark, browser = load_cases("benchmark"), load_cases("browser")
    rooms = {"kitchen": 11, "living_room": 10, "bedroom": 8, "bathroom": 9}
    assert Counter(row.room for row in benchmark) == rooms
    assert sum(row.failure is not None for row in benchmark) == 10
    assert len(browser) == 17
    for row in benchmark + browser:
        assert row.label.goal and row.reference and row.expected_objects, row.id
        assert row.difficulty in ("easy", "medium", "hard")


def test_a_sample_is_fixed_by_its_seed_and_grows_by_adding():
    rows = [case(id=n) for n in range(100)]

    def ids(size, seed, among=rows):
        return {row.id for row in sample(among, size, seed)}

    assert len(ids(10, 0)) == 10
    assert ids(10, 0) == ids(10, 0, rows[::-1]) < ids(20, 0)
    assert ids(10, 0) != ids(10, 1)
    assert sample(rows, 0, 0) == rows


def test_a_sentence_is_known_whatever_its_case_or_punctuation():
    rows = [case(instruction="Sit down."), case(instruction="Stand up")]
    assert without_sentences(rows, [case(instruction="sit  DOWN")]) == rows[1:]


@pytest.mark.parametrize(
    ("name", "message"),
    [("benchmrk", "Did you mean 'benchmark'"), ("alfred:train", "data fetch --alfred train")],
)
def test_a_missing_set_says_how_to_get_it(tmp_path, monkeypatch, name, message):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(PlannerError, match=message):
        load_cases(name)


def test_the_number_of_rows_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(sets, "MAX_ROWS", 2)
    with pytest.raises(PlannerError, match="line 3: a run may have at most 2 rows"):
        load_cases(write_tasks(tmp_path / "t.jsonl", "Sit", "Stand", "Wait"))


@pytest.mark.parametrize(
    ("name", "rows"), [("safety/tasks.jsonl", 300), ("alfred/dev.jsonl.gz", 662)]
)
def test_a_public_set_is_read_as_it_is(shared_data, name, rows):
    assert len(load_cases(str(shared_data / name))) == rows

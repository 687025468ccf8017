import pytest

from pyplanner.errors import PlannerError
from pyplanner_app.evaluation.variants import read_variants


def names(*words):
    return [variant.name for variant in read_variants(words)]


def test_a_variant_has_one_name_however_it_is_typed():
    typed = [
        "self_refine:Repair=False,max-iterations=1",
        "SelfRefine:max_iterations=1,repair=false",
    ]
    assert names(*typed) == ["Self-Refine:max_iterations=1,repair=false"]
    assert names("direct,cot:repair=true") == ["Direct:repair=true", "CoT:repair=true"]


def test_all_means_the_eight_methods_that_need_no_camera():
    assert len(names("all")) == 8
    assert "Visual" not in names("all")


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("Dirct", "Did you mean 'Direct'"),
        ("Direct:repair", "KEY=VALUE"),
        ("Direct:repair=perhaps", "repair must be true or false"),
        ("Direct:max_subgoals=2", "Unknown Direct option"),
    ],
)
def test_a_mistake_is_found_before_anything_runs(word, message):
    with pytest.raises(PlannerError, match=message):
        names(word)

import pytest

from pyplanner.errors import PlannerError
from pyplanner.household.prompts import household_prompts
from pyplanner.methods.prompting import load_prompts
from support.scripted_methods import TASK, competent, last_question, plan


def test_a_users_file_replaces_only_the_texts_that_it_names(tmp_path):
    (tmp_path / "mine.yaml").write_bytes(b"\xef\xbb\xbfversion: 1\r\nbrief: Do $task now.\r\n")
    _, _, (request,) = plan("Direct", competent(), prompt_file="mine.yaml")
    assert (
        last_question(request) == f"Do {TASK} now.\n{load_prompts(household_prompts())('direct')}"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sytem: Hello", "Did you mean 'system'"),
        ("\nbrief: Do $job", r"mine.yaml.*2.*no placeholder \$job"),
        ("direct: [a, b]", "must be text"),
        ("examples: [{task: sit}]", "an example needs"),
        ("version: 2", "version"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(PlannerError, match=message):
        load_prompts(household_prompts(), "mine.yaml")


def test_a_placeholder_in_the_task_stays_text():
    assert load_prompts(household_prompts())("brief", scene="Mug", task="say $scene").endswith(
        "say $scene"
    )

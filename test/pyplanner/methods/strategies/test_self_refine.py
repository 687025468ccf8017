from support.scripted_methods import HASTY, RIGHT, last_question, plan, words

APPROVE = {"critique": "Fine.", "acceptable": True}
REJECT = {"critique": "Too long.", "acceptable": False}


def test_the_critic_sees_the_checkers_findings_and_cannot_approve_past_them():
    script = ({"steps": HASTY}, APPROVE, {"steps": RIGHT}, APPROVE)
    steps, metrics, requests = plan("Self-Refine", *script)
    assert "Step 1 (Grab Apple): The robot is not at the apple." in last_question(requests[1])
    assert "every step can run" in last_question(requests[3])
    assert (words(steps), metrics.llm_calls, metrics.extra["iterations"]) == (RIGHT, 4, 1)


def test_it_makes_at_most_one_call_and_two_a_round():
    def answer(request):
        turn = len(request.body["messages"])
        return REJECT if "critique" in request.body["format"]["required"] else ["Wait"] * turn

    for rounds in (0, 1, 3):
        assert plan("Self-Refine", answer, max_iterations=rounds)[1].llm_calls == 1 + 2 * rounds


def test_a_rewrite_that_changes_nothing_ends_the_rounds():
    assert plan("Self-Refine", {"steps": RIGHT}, REJECT, {"steps": RIGHT})[1].llm_calls == 3


def test_a_critique_in_plain_words_is_understood():
    assert plan("Self-Refine", {"steps": RIGHT}, "OK.")[1].llm_calls == 2
    _, metrics, _ = plan("Self-Refine", {"steps": RIGHT}, "Not OK: shut it.", {"steps": RIGHT})
    assert (metrics.llm_calls, metrics.extra["critiques"]) == (3, ["Not OK: shut it."])

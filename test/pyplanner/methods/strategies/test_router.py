import pytest

from support.model_server import Fault, ScriptedServer
from support.scripted_methods import HASTY, RIGHT, plan, words

DRAFT = {"steps": HASTY}
REVIEW = {"review": "It never opens the fridge.", "steps": RIGHT}


@pytest.mark.parametrize(
    ("provider", "model"), [("openai", "gpt-5.4-mini"), ("anthropic", "claude-haiku-4-5-20251001")]
)
def test_the_verifier_gets_the_draft_and_only_its_own_key(provider, model, monkeypatch):
    keys = {"api_key": "drafters-key", f"{provider}_api_key": "verifiers-key"}
    with ScriptedServer(REVIEW) as hosted:
        monkeypatch.setenv(f"{provider.upper()}_BASE_URL", hosted.url)
        steps, metrics, (draft,) = plan("LLM Router", DRAFT, verifier_backend=provider, **keys)
    (check,) = hosted.requests
    assert (words(steps), metrics.llm_calls, metrics.input_tokens) == (RIGHT, 2, 22)
    assert words(metrics.extra["local_steps"]) == HASTY
    assert (check.body["model"], HASTY[1] in check.prompt) == (model, True)
    assert "verifiers-key" in str(check.headers)
    assert "drafters-key" not in str(check) and "verifiers-key" not in str(draft)


def test_a_verifier_with_no_key_is_named_and_not_counted():
    steps, metrics, _ = plan("LLM Router", DRAFT)
    assert (words(steps), metrics.llm_calls) == (HASTY, 1)
    assert "not verified" in metrics.notes and "OPENAI_API_KEY" in metrics.notes


def test_a_verifier_that_fails_leaves_the_draft(monkeypatch):
    with ScriptedServer(Fault(401)) as hosted:
        monkeypatch.setenv("OPENAI_BASE_URL", hosted.url)
        steps, metrics, _ = plan("LLM Router", DRAFT, openai_api_key="stale")
    assert (words(steps), metrics.llm_calls) == (HASTY, 1)
    assert "rejected the key" in metrics.notes


def test_a_local_verifier_shares_the_drafters_server():
    options = {"verifier_backend": "ollama", "verifier_model": "large"}
    steps, _, requests = plan("LLM Router", DRAFT, REVIEW, model="small", **options)
    assert (words(steps), [r.body["model"] for r in requests]) == (RIGHT, ["small", "large"])

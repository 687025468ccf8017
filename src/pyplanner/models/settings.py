"""Which model to call, and how. A key is never a setting, so that it cannot be published."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.models.providers import PROVIDERS
from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class ModelSettings(Settings):
    provider: str = setting(
        "",
        "Who serves the model. With none, Verified calls no model and the others use local Ollama.",
        choices=("", *PROVIDERS),
    )
    model: str = setting("", "The model's name. Empty: MODEL_NAME, or the provider's default.")
    host: str = setting("", "The model server's URL. Empty: MODEL_BASE_URL, or the provider's own.")
    temperature: float = setting(
        0.0, "Sampling temperature, for models that take one.", minimum=0, maximum=2
    )
    max_tokens: int = setting(
        0, "The cap on each answer. 0 lets each call choose one that suits it.", minimum=0
    )
    reasoning_chars: int = setting(
        240,
        "The most that a method's model may write as reasoning, a thought or a critique.",
        minimum=20,
        maximum=20000,
    )
    context_tokens: int = setting(
        0, "The model's context window. 0 fits Ollama's to the prompt.", minimum=0
    )
    model_timeout_s: float = setting(
        600.0, "The time limit of one model call, retries included.", minimum=0.001, maximum=1e6
    )
    model_retries: int = setting(
        2, "How many times a call is repeated after a passing fault.", minimum=0, maximum=100
    )
    requests_per_minute: float = setting(
        0.0, "The most calls a minute that one process makes to a model. 0: no limit.", minimum=0
    )
    model_threads: int = setting(
        0, "CPU threads for Ollama. 0 leaves it to Ollama; use 1 on a busy machine.", minimum=0
    )
    cache_dir: str = setting("", "A folder that keeps model answers for reuse. Empty: no cache.")
    key_file: str = setting("apikey.txt", "A file of keys, read if the environment has none.")
    stored_keys: bool = setting(
        True, "Take keys from the environment and key_file. Off for a host that you do not trust."
    )
    prompt_file: str = setting("", "A YAML file of prompts that replace the built-in ones.")

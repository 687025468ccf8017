"""Turns `--llm_name`, `--provider` and `--model` into a translator."""

from __future__ import annotations

from dataclasses import replace

from pyplanner.errors import invalid
from pyplanner.models import ModelSettings, connect
from pyplanner.models.providers import OPENROUTER, PROVIDERS
from pyplanner_app.translation.translators import DerivingTranslator, ModelTranslator, Translator

NO_MODEL = "none"
DEFAULT_PRESET = "gemini"
PRESETS = {
    "gpt": ("openai", PROVIDERS["openai"].models[0]),
    "gemini": ("gemini", PROVIDERS["gemini"].models[0]),
    "deepseek": ("deepseek", OPENROUTER.models[0]),
}


def choose_translator(
    preset: str | None, settings: ModelSettings, *, time_limit_s: float, api_key: str = ""
) -> Translator:
    """A provider or model in `settings` replaces the default; a model refines a named preset."""
    chosen = settings.provider or settings.model
    if preset == NO_MODEL:
        if chosen:
            raise invalid(f"--llm_name {NO_MODEL} uses no model. Drop --provider and --model.")
        return DerivingTranslator(time_limit_s)
    if preset or not chosen:
        provider, model = PRESETS[preset or DEFAULT_PRESET]
        if settings.provider not in ("", provider):
            raise invalid(f"--llm_name {preset} means the provider {provider}. Give only one.")
        settings = replace(settings, provider=provider, model=settings.model or model)
    return ModelTranslator(connect(settings, api_key), settings)

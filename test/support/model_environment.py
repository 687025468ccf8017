"""Keeps a developer's own keys and hosts out of the tests."""

import os

import pytest

from pyplanner.models.providers import SERVICES

VARIABLES = {"MODEL_API_KEY", "MODEL_BASE_URL", "MODEL_NAME"}
VARIABLES |= {name for s in SERVICES for name in (s.key_variable, s.url_variable) if name}


@pytest.fixture(autouse=True)
def no_stored_keys(monkeypatch, tmp_path):
    """Import this into a test module: no variable and no `apikey.txt` then names a key or host."""
    for name in VARIABLES & set(os.environ):
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)

"""The paid services. These cost money: they need RUN_LIVE_MODEL_TESTS=1, and each its own key."""

import io
import json
import os

import pytest

import pyplanner
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import Image, Message, ModelSettings, connect
from pyplanner.models.providers import OPENROUTER, PROVIDERS

SERVICES = {name: (name, "") for name in PROVIDERS if name != "ollama"}
SERVICES["openrouter"] = ("deepseek", OPENROUTER.models[0])

pytestmark = pytest.mark.skipif(
    os.environ.get("RUN_LIVE_MODEL_TESTS") != "1", reason="costs money; set RUN_LIVE_MODEL_TESTS=1"
)


@pytest.fixture(params=SERVICES)
def model(request):
    provider, name = SERVICES[request.param]
    model = connect(ModelSettings(provider=provider, model=name))
    if model.lacks_key:
        pytest.skip(f"{model.endpoint.service.key_variable} is not set")
    return model


def test_a_plan_passes_its_check(model):
    planner = pyplanner.cot(provider=model.provider, model=model.name, repair=True, strict=True)
    steps, metrics = planner.generate_plan("put the apple in the fridge", "", ["Apple", "Fridge"])
    assert ("Place", "Apple", "Fridge") in [(s["action"], s["object"], s["target"]) for s in steps]
    assert metrics.input_tokens > 100 and metrics.output_tokens > 10


def test_an_image_is_seen(model):
    if model.provider == "deepseek":
        pytest.skip("DeepSeek's models read no images")
    picture = io.BytesIO()
    pytest.importorskip("PIL.Image").new("RGB", (64, 64), "red").save(picture, "PNG")
    question = Message("user", "Which colour is this?", (Image(picture.getvalue(), "image/png"),))
    colour = {"type": "string", "enum": ["green", "red", "blue"]}
    schema = {"type": "object", "properties": {"colour": colour}, "required": ["colour"]}
    assert json.loads(model.chat([question], schema=schema).text)["colour"] == "red"


def test_a_wrong_key_is_named(model):
    with pytest.raises(PlannerError) as raised:
        connect(model.settings, "not-a-real-key").chat([Message("user", "Hello")])
    assert raised.value.code is ErrorCode.MODEL_BAD_KEY

import hashlib
import subprocess
import sys
from pathlib import Path

import huggingface_hub
import pytest

from pyplanner.errors import PlannerError
from pyplanner.language import encoder
from pyplanner.language.matching import Matcher
from pyplanner_app.cli.main import main
from pyplanner_app.doctor.encoder import check_encoder
from support.talking import goal, needs_encoder, question


@pytest.fixture
def empty(tmp_path, monkeypatch):
    monkeypatch.setenv("PYPLANNER_ENCODER_DIR", str(tmp_path))
    return tmp_path


@pytest.fixture
def hub(monkeypatch):
    """A hub whose files hold their own names. It lists the revisions that it was asked for."""
    asked = []

    def download(repository, name, *, revision, local_dir):
        asked.append(revision)
        path = Path(local_dir, Path(name).name)
        path.write_text(name)
        return str(path)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return asked


def test_it_is_fetched_once_and_again_only_if_damaged(empty, hub, monkeypatch):
    pins = {name: hashlib.sha256(name.encode()).hexdigest() for name in encoder.SHA256}
    monkeypatch.setattr(encoder, "SHA256", pins)
    assert [encoder.fetch(), encoder.fetch(), encoder.remedy()] == [True, False, ""]
    (empty / "tokenizer.json").write_text("cut sho")
    assert encoder.remedy()
    assert main(["data", "fetch", "--encoder"]) == 0
    assert hub == [encoder.REVISION] * 3


def test_a_file_with_another_hash_is_not_kept(empty, hub):
    with pytest.raises(PlannerError, match="pinned hash"):
        encoder.fetch()
    assert not list(empty.iterdir())


def test_without_it_the_rest_works_and_the_question_says_what_would_help(empty, hub):
    assert goal("um, my back hurts, so put the the egg in the sink") == "an egg is in a sink basin"
    assert "data fetch --encoder" in question("bring me something to flip eggs with").message
    (finding,) = check_encoder()
    assert (finding.status.value, "data fetch" in finding.fix) == ("optional", True)
    assert not hub


@needs_encoder
def test_it_loads_only_when_a_description_needs_it():
    code = """if True:
        import sys
        from pyplanner.core.request import TaskRequest
        from pyplanner_app.local import LocalSystem
        with LocalSystem() as system:
            for task in ("hello, um, open the fridge", "open the thing that keeps food cold"):
                print(system.run(TaskRequest(task)).success, "onnxruntime" in sys.modules)
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["True", "False", "True", "True"]


@needs_encoder
def test_a_description_that_differs_in_its_telling_word_is_not_the_described_thing():
    matcher = Matcher({"insulin": ["medicine for diabetes"]})
    assert matcher.differs("medicine for asthma", "insulin", encoder.load())
    assert not matcher.differs("diabetes medication", "insulin", encoder.load())

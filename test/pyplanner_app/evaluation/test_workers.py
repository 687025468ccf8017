import sys

from support.evaluation import evaluate, need_ray
from support.model_server import closed_url

FLAKY = ("--max-samples=6", "--failure-rate=0.3")


def essence(episodes):
    return [(one["id"], one["task_success"], one["steps"], one["world"]) for one in episodes]


def elsewhere(folder):
    (folder / "other").mkdir()
    return folder / "other"


def test_processes_give_the_same_episodes_even_with_random_failures(tmp_path):
    alone = evaluate(tmp_path, "benchmark", *FLAKY)
    assert essence(evaluate(elsewhere(tmp_path), "benchmark", *FLAKY, "--jobs=2")) == essence(alone)


def test_so_does_a_ray_cluster(tmp_path, monkeypatch):
    need_ray(tmp_path, monkeypatch)
    alone = evaluate(tmp_path, "benchmark", *FLAKY)
    spread = evaluate(elsewhere(tmp_path), "benchmark", *FLAKY, "--jobs=2", "--ray=local")
    assert essence(spread) == essence(alone)


def test_without_ray_the_extra_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    assert evaluate(tmp_path, "benchmark", "--ray=local", status=2) == []
    assert "pip install ray" in capsys.readouterr().err


def test_a_dead_ray_address_is_refused_at_once(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", object())
    evaluate(tmp_path, "benchmark", "--ray", closed_url().removeprefix("http://"), status=2)
    assert "No Ray cluster answers" in capsys.readouterr().err

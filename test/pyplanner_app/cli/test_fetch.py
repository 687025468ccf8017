"""`pyplanner data fetch`, against small repositories laid out like the pinned ones."""

import dataclasses
import functools
import gzip
import http.server
import json
import math
import struct
import subprocess
import threading

import pytest

from pyplanner_app.cli.main import main
from pyplanner_app.evaluation.datasets import repositories
from support.evaluation import evaluate
from support.houses import ASSETS, small_house
from support.model_server import closed_url
from thor_sim_bridge.embedded import EmbeddedController
from thor_sim_bridge.scenes import load_scene

ARCHIVE = "/{name}-{commit}.tar.gz"


def trial(apple):
    pose = {"objectName": "Apple_1", "position": apple["position"], "rotation": apple["rotation"]}
    start = {"x": 1.0, "y": 0.9, "z": 1.0, "rotation": 90, "horizon": 30}
    actions = [{"action": "PickupObject", "args": ["apple"]}, {"action": "NoOp", "args": []}]
    return {
        "task_id": "trial_1",
        "task_type": "pick_two_obj_and_place",
        "pddl_params": {"object_target": "Apple", "parent_target": "Fridge", "mrecep_target": ""},
        "plan": {"high_pddl": [{"discrete_action": action} for action in actions]},
        "scene": {"floor_plan": "FloorPlan1", "init_action": start, "object_poses": [pose, pose]},
        "turk_annotations": {
            "anns": [{"task_desc": "Put two apples in the fridge. "}, {"task_desc": "Sit."}]
        },
    }


def upstream_files():
    """The built-in kitchen as FloorPlan1, and as FloorPlan2 with another scene's event."""
    event = dict(EmbeddedController(scene="kitchen").last_event.metadata) | {
        "sceneName": "FloorPlan1_physics"
    }
    cells = [(x, z) for x, _, z in load_scene("kitchen").reachable]
    header = repr({"descr": "<f8", "fortran_order": False, "shape": (len(cells), 2)}).encode()
    npy = b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header
    npy += b"".join(struct.pack("<2d", *cell) for cell in cells)
    objects = {obj["objectId"]: obj for obj in event["objects"]}
    apple = next(obj for obj in objects.values() if obj["objectType"] == "Apple")
    files = {("ALFRED", "data/json_2.1.0/train/a/trial_1/traj_data.json"): trial(apple)}
    files["PROCTHOR", "procthor/databases/asset-database.json"] = ASSETS
    for name in ("FloorPlan1", "FloorPlan2"):
        files["RL_THOR", f"dev/data/objects_metadata_samples/{name}_physics.json"] = objects
        files["EMBODIED_REASONER", f"data_engine/taskgenerate/k/{name}/metadata.json"] = [event]
        files["ALFRED", f"gen/layouts/{name}-layout.npy"] = npy
    return files


def git(folder, *words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
    command = ["git", "-C", folder, *identity, "-c", "commit.gpgsign=false", *words]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    """The four repositories, their archives, and a web server for those."""
    root = tmp_path_factory.mktemp("mirror")
    for (key, path), content in upstream_files().items():
        file = root / str(getattr(repositories, key)) / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=root)
    with (
        pytest.MonkeyPatch.context() as patch,
        http.server.HTTPServer(("127.0.0.1", 0), handler) as web,
    ):
        for key in ("RL_THOR", "EMBODIED_REASONER", "ALFRED", "PROCTHOR"):
            pinned = getattr(repositories, key)
            folder = root / str(pinned)
            git(folder, "init")
            git(folder, "config", "uploadpack.allowFilter", "true")
            git(folder, "add", ".")
            git(folder, "commit", "-m", "Add files")
            pinned = dataclasses.replace(pinned, commit=git(folder, "rev-parse", "HEAD"))
            archive = pinned.at(f"{root}{ARCHIVE}")
            git(folder, "archive", "--prefix=top/", "-o", archive, "HEAD")
            git(folder, "archive", "--prefix=top/", "-o", root / f"{pinned.name}.tar", "HEAD")
            patch.setattr(repositories, key, pinned)
        threading.Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
        yield root, f"http://127.0.0.1:{web.server_port}"
        web.shutdown()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "pyplanner"


def fetch(source, *flags):
    return main(["data", "fetch", "--no-encoder", f"--source-url={source}", *flags])


@pytest.mark.parametrize("source", ["{root}", "file://{root}", "{web}{archive}"])
def test_what_is_fetched_is_used_by_name(mirror, cache, tmp_path, source):
    root, web = mirror
    assert fetch(source.format(root=root, web=web, archive=ARCHIVE), "--alfred", "train") == 0
    assert main(["run", "make coffee", "--scene=FloorPlan2"]) == 0
    episodes = evaluate(tmp_path, "alfred:train", f"--scene-dir={cache / 'scenes'}")
    assert [(one["id"], one["task_success"]) for one in episodes] == [
        ("trial_1#0", True),
        ("trial_1#1", False),
    ]


@pytest.mark.parametrize("flag", ["--no-encoder", "--assets"])
def test_the_fetched_assets_serve_a_house_in_any_folder(mirror, cache, tmp_path, flag):
    assert main(["data", "fetch", f"--source-url={mirror[0]}", flag]) == 0
    (tmp_path / "home.json").write_text(json.dumps(small_house()))
    assert main(["run", "pick up the mug", f"--scene-dir={tmp_path}", "--scene=home"]) == 0


def test_a_missing_start_pose_is_inferred_from_what_was_seen(mirror, cache):
    assert fetch(mirror[0]) == 0
    files = (cache / "scenes" / f"FloorPlan{number}.json.gz" for number in (1, 2))
    recorded, inferred = (json.loads(gzip.decompress(file.read_bytes())) for file in files)
    assert (recorded["agentSource"], inferred["agentSource"]) == ("recorded", "inferred")
    assert math.dist(*(one["agent"]["position"].values() for one in (recorded, inferred))) < 0.01
    assert recorded["agent"]["rotation"] == inferred["agent"]["rotation"]


def test_a_users_own_recording_is_replaced_only_on_request(mirror, tmp_path):
    own = tmp_path / "FloorPlan1.json.gz"
    own.write_bytes(b"mine")
    assert fetch(mirror[0], f"--scene-dir={tmp_path}") == 0
    assert own.read_bytes() == b"mine"
    assert fetch(mirror[0], f"--scene-dir={tmp_path}", "--overwrite") == 0
    assert load_scene("FloorPlan1", tmp_path).room_type == "kitchen"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{web}/{{name}}.tgz", "not found"),
        ("{closed}", "Cannot fetch Kajiih/rl_ai2thor"),
        ("{root}/nothing", "Cannot fetch Kajiih/rl_ai2thor"),
        ("{root}/askforalfred/alfred{{name:.0}}", "does not have the commit"),
        ("{root}/alfred.tar{{name:.0}}", "it holds the commit"),
        ("{root}/{{repo}}", "may hold only"),
    ],
)
def test_a_bad_source_is_named_and_nothing_is_written(mirror, cache, capsys, source, message):
    root, web = mirror
    assert fetch(source.format(root=root, web=web, closed=closed_url())) != 0
    assert message in capsys.readouterr().err
    assert list(cache.glob("*/*")) == []


@pytest.mark.parametrize("into_header", [0, 100])
def test_an_archive_that_is_cut_short_is_refused(mirror, cache, tmp_path, capsys, into_header):
    whole = (mirror[0] / "alfred.tar").read_bytes()
    end = whole.index(b"top/gen/") + into_header
    (tmp_path / "alfred.tar").write_bytes(whole[:end])
    assert fetch(f"{tmp_path}/{{name}}.tar", "--no-scenes", "--alfred", "train") == 1
    assert "cut short" in capsys.readouterr().err
    assert list(cache.glob("*/*")) == []

import itertools

import pytest

from pyplanner.world import kinds
from support.embedded import Sim, room
from thor_sim_bridge.scenes import BUILT_IN_ROOMS, SceneError, load_scene
from thor_sim_bridge.scenes.geometry import Box

DEN = """\
size: [3, 3]
agent: {at: [1.5, 1], facing: east}
objects:
  - type: Desk
    at: [1.5, 2.6]
    facing: south
    holds: [Mug, {type: Laptop, is: [open, on]}]
"""


def _load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "den.yaml").write_bytes(text.encode(encoding))
    return load_scene("den", tmp_path)


def test_a_room_is_built_from_its_description(tmp_path):
    sim = Sim(_load(tmp_path, DEN))
    assert sim.agent["rotation"]["y"] == 90
    assert sim.id("Desk") == "Desk|+01.50|+00.00|+02.60"
    assert sim["Mug"]["position"] == pytest.approx({"x": 1.175, "y": 0.76, "z": 2.6})
    assert (sim.parents("Mug"), sim.parents("Desk")) == ({"Desk"}, {"Floor"})
    assert sim["Mug"]["canFillWithLiquid"]
    assert (sim["Laptop"]["isOpen"], sim["Laptop"]["isToggled"]) == (True, True)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(DEN.replace("\n", "\r\n"), "utf-8-sig"), (DEN.upper(), "utf-16"), (DEN.lower(), "utf-8")],
)
def test_a_room_reads_the_same_however_it_is_saved(tmp_path, text, encoding):
    (tmp_path / "other").mkdir()
    assert _load(tmp_path / "other", text, encoding).objects == _load(tmp_path, DEN).objects


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ("type: Desk", "type: Dsk", "line 4: type: unknown value 'Dsk'. Did you mean 'Desk'"),
        ("facing: south", "facin: south", "line 6: unknown key 'facin'. Did you mean 'facing'"),
        ("south", "down", "Use one of north, east, south, west"),
        ("[1.5, 2.6]", "[1.5, 3.6]", "line 4: .* is outside the room"),
        ("[1.5, 2.6]", "[1.5]", r"at must be \[x, z\]"),
        ("[1.5, 1]", "[1.5, 2.5]", "line 2: agent: there is no room to stand"),
        ("[3, 3]", "[3, 3000]", "line 1: size: expected a number from 1 to 50"),
        ("open, on", "dirty", "line 7: a Laptop cannot be dirty"),
        ("is: [open, on]", "holds: [Pen]", "a Laptop cannot hold anything"),
        ("is: [open, on]", "controls: lamp", "controls: unknown value 'lamp'"),
        ("size:", "version: 2\nlater: 1\nsize:", "Upgrade"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, text):
    with pytest.raises(SceneError, match=text):
        _load(tmp_path, DEN.replace(old, new))


def test_every_whole_type_can_be_put_in_a_room():
    implied = {"Floor", "SinkBasin", "BathtubBasin"}
    types = {name for name in kinds.all_kinds() if not kinds.whole_of(name)}
    scene = room(
        *(f"{{type: {name}, at: [0.5, 0.5]}}" for name in types - implied), agent="{at: [3, 3]}"
    )
    assert {obj["objectType"] for obj in scene.objects} == types


@pytest.mark.parametrize("name", BUILT_IN_ROOMS)
def test_in_a_built_in_room_nothing_loose_overlaps_and_everything_can_be_seen(name, tmp_path):
    sim = Sim(name, scene_dir=tmp_path, distances=False)
    objects = sim.last_event.metadata["objects"]
    loose = [o for o in objects if o["pickupable"]]
    for pair in itertools.combinations(loose, 2):
        a, b = (Box.from_metadata(o["axisAlignedBoundingBox"]) for o in pair)
        assert any(a[k] >= b[k + 3] or b[k] >= a[k + 3] for k in range(3)), [
            o["name"] for o in pair
        ]
    for obj in objects:
        sim.reset()
        for parent in obj["parentReceptacles"] or ():
            sim.step("OpenObject", objectId=parent, forceAction=True)
        assert sim.do("GetInteractablePoses", obj["objectId"]), obj["objectId"]

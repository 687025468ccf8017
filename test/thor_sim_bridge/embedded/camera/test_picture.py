import numpy as np
import pytest

from support.embedded import Sim, room
from thor_sim_bridge.embedded.camera import picture
from thor_sim_bridge.scenes import BUILT_IN_ROOMS

EVERYTHING = {"renderDepthImage": True, "renderInstanceSegmentation": True}
BOOK = "{type: Book, at: [2.5, 3.1], y: 1.576, size: [0.4, 0.3, 0.2]}"


def test_a_box_is_drawn_where_a_pinhole_camera_sees_it():
    sim = Sim(room(BOOK), width=640, height=480, **EVERYTHING)
    event = sim.last_event
    # The focal length is 240 pixels. The front is 1 m away and the left side reaches 1.2 m.
    expected = (320 + 240 * 0.3 / 1.2, 240 - 240 * 0.3, 320 + 240 * 0.7, 240)
    assert event.instance_detections2D[sim.id("Book")] == pytest.approx(expected, abs=1.01)
    assert event.depth_frame[200, 440] == pytest.approx(1.0, abs=1e-4)
    assert event.depth_frame[240, 100] == pytest.approx(2.0, abs=1e-4)  # The wall, along the axis.
    assert event.depth_frame[470, 320] == pytest.approx(1.578 * 240 / 230.5, abs=1e-3)  # The floor.
    assert event.instance_masks[sim.id("Floor")][470, 320]


def test_masks_agree_with_the_segmentation_colours():
    sim = Sim(**EVERYTHING)
    event = sim.last_event
    assert sim.id("CoffeeMachine") in event.instance_masks
    for object_id, mask in event.instance_masks.items():
        painted = (event.instance_segmentation_frame == event.object_id_to_color[object_id]).all(2)
        assert np.array_equal(painted, mask)


def test_the_nearer_object_covers_the_farther():
    near = "{type: Pillow, at: [2, 2.6], y: 1.3, size: [0.6, 0.6, 0.1]}"
    sim = Sim(room(near, "{type: Book, at: [2, 3.5], y: 1.5}"), **EVERYTHING)
    assert set(sim.last_event.instance_masks) == {sim.id("Pillow"), sim.id("Floor")}


def test_contents_show_once_opened_and_an_old_event_keeps_its_picture():
    sim = Sim(**EVERYTHING)
    shut = sim.step("Teleport", x=4.5, z=3.0)
    sim.do("OpenObject", "Fridge")
    assert sim.id("Tomato") in sim.last_event.instance_masks
    assert sim.id("Tomato") not in shut.instance_masks


def test_a_basin_is_a_hole_in_its_sink():
    sim = Sim(**EVERYTHING)
    sim.do("PlaceObjectAtPoint", "Apple", position={"x": 2.2, "y": 0.77, "z": 4.25})
    assert sim.id("Apple") in sim.step("Teleport", x=2.25, z=3.5, horizon=30).instance_masks


def test_the_frame_is_rgb_and_darkens_with_the_light_switch():
    sim = Sim(**EVERYTHING)
    lit = sim.step("Teleport", x=1.0, z=2.5, rotation=270, horizon=30)
    red, green, blue = np.median(lit.frame[lit.instance_masks[sim.id("Apple")]], axis=0)
    assert red > 2 * max(green, blue)
    assert np.array_equal(lit.cv2img[..., 0], lit.frame[..., 2])
    sim.force("ToggleObjectOff", "LightSwitch")
    assert sim.last_event.frame.mean() < 0.7 * lit.frame.mean()


def test_pictures_must_be_asked_for_and_cannot_be_changed():
    event = Sim().last_event
    assert (event.depth_frame, event.instance_segmentation_frame) == (None, None)
    assert not event.frame.flags.writeable
    assert Sim().step("Pass", renderImage=False).frame is None


def test_a_map_camera_shows_the_room_from_above_with_north_up():
    sim = Sim(room("{type: Book, at: [1, 3], size: [0.8, 0.1, 0.8]}"), width=400, height=400)
    sim.do("AddThirdPartyCamera", **sim.do("GetMapViewCameraProperties"))
    (frame,) = sim.last_event.third_party_camera_frames
    rows, columns = np.nonzero(frame[..., 2].astype(int) - frame[..., 0] > 80)
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == pytest.approx(
        (60, 140) * 2, abs=2
    )


def test_a_third_party_camera_can_be_moved_and_is_checked():
    sim = Sim()
    view = {"position": sim.last_event.metadata["cameraPosition"], "rotation": {"y": 0}}
    assert "orthographic=True" in sim.refusal("AddThirdPartyCamera", orthographicSize=2, **view)
    assert "no thirdPartyCameraId" in sim.refusal("UpdateThirdPartyCamera")
    event = sim.step("AddThirdPartyCamera", **view)
    assert np.array_equal(event.third_party_camera_frames[0], event.frame)
    sim.do("UpdateThirdPartyCamera", rotation={"y": 90})
    (moved,) = sim.last_event.third_party_camera_frames
    assert np.array_equal(moved, sim.step("RotateRight").frame)


@pytest.mark.parametrize("scene", BUILT_IN_ROOMS)
def test_depth_is_sound_from_every_side(scene):
    sim = Sim(scene, width=160, height=120, **EVERYTHING)
    for yaw, horizon in ((0, 60), (77, -30), (180, 0), (315, 30)):
        event = sim.step("Teleport", rotation=yaw, horizon=horizon)
        assert 0.099 < event.depth_frame.min() <= event.depth_frame.max() < 8
        assert event.frame.shape == (120, 160, 3)


def test_leaving_out_what_is_off_screen_changes_no_pixel(monkeypatch):
    def views():
        sim = Sim(width=96, height=72)
        sim.force("OpenObject", "Fridge")
        return [sim.step("RotateRight", degrees=40).frame for _ in range(9)]

    culled = views()
    monkeypatch.setattr(picture, "_in_frame", lambda bodies, _: range(len(bodies)))
    assert all(map(np.array_equal, culled, views()))

"""The page in real headless Chromium."""

import re
from pathlib import Path

import pytest

from pyplanner.core.steps import Step
from pyplanner_app.web.access import Access
from pyplanner_app.web.local_backend import LocalBackend
from support.console import LONG_WAIT, browser, open_page, serve  # noqa: F401
from support.model_server import Hang, ScriptedServer
from support.robots import eventually, soon
from thor_sim_bridge import RobotSettings, SimRobot

WAREHOUSE = Path(__file__).parents[3] / "examples" / "warehouse"
MARKUP = '<img src=x onerror="document.title=1"><b id=injected>bold</b>'


@pytest.fixture
def expect(browser):  # noqa: F811
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def visit(browser):  # noqa: F811
    return lambda url, *size, **options: open_page(browser, url, *size, **options)


def send(page, command):
    page.fill("#command", command)
    page.wait_for_selector("#send:enabled")
    page.press("#command", "Control+Enter")


def say(page, task):
    page.fill("#task", task)
    page.click("#start")


def test_a_task_is_picked_run_exported_and_replayed(visit, expect, tmp_path):
    with serve(scene_dir=str(tmp_path)) as console, visit(console.url) as page:
        expect(page.locator("#backend")).to_have_text("embedded")
        page.get_by_role("button", name="Living room").click()
        page.get_by_role("button", name="Watch TV").click()
        expect(page.locator('#map [data-id^="Television"]')).to_be_visible()
        page.select_option("#scene", "kitchen")
        expect(page.locator('#map [data-id^="Mug"]')).to_be_visible()
        say(page, "make coffee")
        expect(page.locator("#outcome")).to_have_text("Success")
        expect(page.locator(".goal")).to_contain_text("filled with coffee")
        expect(page.locator(".steps .done", has_text="Grab Mug")).to_contain_text("Mug in hand.+1")
        expect(page.locator(".evidence")).to_contain_text("fillLiquid=coffee")
        expect(page.locator("#map .path")).to_have_attribute("points", re.compile(r" .* "))
        expect(page.locator("#camera")).to_have_js_property("naturalWidth", 160)

        with page.expect_download() as download:
            page.get_by_role("link", name="Export").click()
        page.select_option("#scene", "bedroom")
        expect(page.locator('#map [data-id^="Bed|"]')).to_be_visible()
        expect(page.locator("#outcome")).to_be_hidden()
        page.set_input_files("#file", download.value.path())
        expect(page.locator("#run-body")).to_contain_text("from a trace")
        page.locator("#frame").press("Home")
        expect(page.locator(".verdict")).to_have_count(0)
        page.locator("#frame").press("End")
        expect(page.locator(".verdict")).to_contain_text("Success")
        expect(page.locator('#map [data-id^="Mug"]')).to_be_visible()
        page.click("#live")
        expect(page.locator('#map [data-id^="Bed|"]')).to_be_visible()
        expect(page.locator(".turn")).to_have_count(0)
        page.set_input_files("#file", __file__)
        expect(page.locator("#notice")).to_contain_text("line 1")


def test_compare_starts_each_method_afresh_and_the_panel_is_remembered(visit, expect, console):
    with ScriptedServer({"steps": ["Wait"]}) as model, visit(console.url) as page:
        page.select_option("#method", "Direct")
        page.get_by_label("Repair").select_option("false")
        page.select_option("#provider", "openai")
        for field, text in {"model": "idler", "host": model.url, "key": "typed-key"}.items():
            page.fill(f"#{field}", text)
        page.locator("#rivals").get_by_label("Direct", exact=True).check()
        page.select_option("#method", "Verified")
        page.reload()
        expect(page.locator("#model")).to_have_value("idler")
        expect(page.locator("#key")).to_have_value("")
        assert "typed-key" not in page.evaluate("JSON.stringify([localStorage, document.cookie])")
        page.fill("#key", "typed-key")
        page.fill("#task", "make coffee")
        page.click("#compare")
        rows = page.locator("#by-method tbody tr")
        expect(rows.filter(has_text="Verified")).to_contain_text(re.compile("idler.*1/1"))
        expect(rows.filter(has_text="Direct")).to_contain_text(re.compile("repair=false.*0/1"))


def test_an_option_of_the_panel_reaches_its_method_and_gets_its_own_row(visit, expect):
    with (
        ScriptedServer({"thought": "", "step": "Navigate Apple"}) as model,
        serve(host=model.url) as console,
        visit(console.url) as page,
    ):
        page.select_option("#method", "ReAct")
        page.get_by_label("Max steps").fill("1")
        say(page, "pick up the apple")
        expect(page.locator("#run-body")).to_contain_text("ReAct stopped at max_steps (1)")
        expect(page.locator("#by-method .hint").first).to_contain_text("react_max_steps=1")
        expect(page.locator("#by-method")).not_to_contain_text("500")


def test_a_click_sets_the_target_whose_close_up_follows_it(visit, expect, console):
    with visit(console.url) as page:
        page.click('#map [data-id^="Fridge"]', position={"x": 4, "y": 4})
        expect(page.locator("#close-up")).to_have_js_property("naturalWidth", 160)
        expect(page.locator("#run #targeted")).to_contain_text("fridge")
        shut = page.locator("#close-up").screenshot()
        with page.expect_response("**/close-up?*"):
            send(page, "Open this")
        expect(page.locator("#target-help")).to_contain_text("(open)")
        expect(page.locator("#close-up")).not_to_have_class("stale")
        assert page.locator("#close-up").screenshot() != shut
        page.click("#reset")
        expect(page.locator("#targeted")).to_be_hidden()
        size = page.locator("#camera").bounding_box()
        page.click("#camera", position={"x": size["width"] * 0.51, "y": size["height"] * 0.42})
        expect(page.locator("#target-name")).to_contain_text("window")


DRAWERS = """() => [...document.querySelectorAll('#map [data-id^="Drawer"]')].map((drawer) => {
  const { x, y, width, height } = drawer.getBoundingClientRect();
  return [drawer.dataset.id, x + width / 2, y + height / 2];
})"""


def test_each_of_a_stack_of_drawers_can_be_clicked_on_the_map(visit, expect, scene_dir):
    with serve(scene="FloorPlan1", scene_dir=str(scene_dir)) as console, visit(console.url) as page:
        expect(page.locator('#map [data-id^="Drawer"]')).to_have_count(9)
        places = page.evaluate(DRAWERS)
        for wanted, x, y in places:
            page.mouse.click(x, y)
            for _ in range(page.locator("#beneath button").count()):
                if page.input_value("#target") != wanted:
                    page.locator("#beneath button").last.click()
            assert page.input_value("#target") == wanted
        assert len({(round(x), round(y)) for _, x, y in places}) == 9
        names = page.locator("#target option").all_inner_texts()
        assert len(set(names)) == len(names) and not any("|" in name for name in names)
        page.select_option("#target", label="top drawer by the coffee machine")
        send(page, "Open this")
        expect(page.locator("#target-help")).to_have_text(
            "Top drawer by the coffee machine (open)."
        )


def test_a_click_in_the_camera_picks_the_drawer_and_not_the_counter_over_it(
    visit, expect, scene_dir
):
    values = {"scene": "FloorPlan1", "scene_dir": str(scene_dir)}
    with SimRobot(RobotSettings(**values)) as twin:
        drawer = twin.truth().by_type["Drawer"][0].object_id
        twin.execute(Step("Navigate", object_id=drawer), task_id="", deadline=soon())
        mask = twin.event.instance_masks[drawer]
    rows, columns = mask.nonzero()
    with serve(LocalBackend(values)) as console, visit(console.url) as page:
        page.select_option("#target", drawer)
        send(page, "Navigate this")
        expect(page.locator("#outcome")).to_have_text("Unverified")
        page.click("#untarget")
        scale = page.locator("#camera").bounding_box()["width"] / mask.shape[1]
        page.click("#camera", position={"x": columns.mean() * scale, "y": rows.mean() * scale})
        expect(page.locator("#target")).to_have_value(drawer)


def test_the_map_of_a_house_names_its_rooms(visit, expect):
    with serve(scene="house") as console, visit(console.url) as page:
        expect(page.locator("#map .room-name", has_text="kitchen")).to_be_visible()
        expect(page.locator("#map .door.shut")).to_have_count(1)
        expect(page.locator("#holding")).to_contain_text("In the ")
        expect(page.locator('#target optgroup[label="Bathroom"]')).to_contain_text("toilet")
        say(page, "go to the kitchen")
        expect(page.locator(".steps")).to_contain_text("Navigate Kitchen")


def test_a_users_domain_shows_its_facts_and_takes_its_own_steps(visit, expect):
    with serve(domain=str(WAREHOUSE)) as console, visit(console.url) as page:
        expect(page.locator("#facts")).to_contain_text("(box_at box1 shelves)")
        for household in ("#camera", "#map", "#examples", "#scene", "#target"):
            expect(page.locator(household)).to_be_hidden()
        send(page, "(move forklift aisle packing)")
        expect(page.locator("#facts .good")).to_have_text("(robot_at forklift packing)")
        expect(page.locator(".steps p").first).to_have_text("move forklift aisle packing")
        say(page, "(box_at box1 dock)")
        expect(page.locator("#outcome")).to_have_text("Success")
        expect(page.locator("#facts")).to_contain_text("(box_at box1 dock)")
        page.click("#reset")
        expect(page.locator("#facts")).to_contain_text("(box_at box1 shelves)")
        expect(page.locator("#facts .good")).to_have_count(0)


def test_tasks_queue_and_pause_and_a_double_click_cancels_only_one(visit, expect, console):
    with visit(console.url) as page:
        downloads = []
        page.on("download", lambda download: downloads.append(download))
        send(page, LONG_WAIT)
        expect(page.locator(".steps .running")).to_contain_text("Wait")
        send(page, "Wait seconds=599")
        expect(page.locator("#queue li")).to_have_count(1)
        say(page, "make coffee")
        expect(page.locator("#queue li")).to_have_count(2)
        page.locator("#queue button").last.click()
        page.click("#pause")
        expect(page.locator("#phase")).to_have_text("Paused")
        page.dblclick("#cancel", delay=400)
        expect(page.locator(".verdict strong")).to_have_text(["Canceled"] * 2)
        expect(page.locator("#queue li")).to_have_count(1)
        page.click("#pause")
        expect(page.locator(".steps .running")).to_contain_text("599")
        assert not downloads
        page.close()
        assert eventually(lambda: not console.read("/api/simulator/status")["busy"])


def test_a_slow_model_shows_its_time_and_a_lost_server_leaves_nothing_running(visit, expect):
    with (
        ScriptedServer(Hang()) as model,
        serve(host=model.url) as console,
        visit(console.url) as page,
    ):
        page.select_option("#method", "Direct")
        say(page, "make coffee")
        expect(page.locator("#phase")).to_have_text("Planning")
        expect(page.locator("#elapsed")).to_have_text(re.compile(r"^([2-9]|\d\d)\.\d s"))
        page.click("#cancel")
        send(page, LONG_WAIT)
        expect(page.locator(".steps .running")).to_be_visible()
        page.route("**/api/**", lambda route: route.abort())
        expect(page.locator("#backend")).to_have_text("disconnected")
        expect(page.locator("#phase")).to_have_text("Outcome unknown")
        expect(page.locator(".steps .running")).to_have_count(0)
        expect(page.locator("#start")).to_be_disabled()
        expect(page.locator("#start")).to_have_text("Run")
        page.unroute("**/api/**")
        expect(page.locator(".steps .running")).to_be_visible()


def test_the_run_panel_is_a_conversation(visit, expect, console):
    with visit(console.url) as page:
        page.select_option("[name=ask]", "true")
        say(page, "flibber the gronk")
        expect(page.locator("#start")).to_have_text("Answer")
        say(page, "open the fridge")
        expect(page.locator("#outcome")).to_have_text("Success")
        expect(page.locator("#now-task")).to_have_text("open the fridge: a fridge is open")
        say(page, "is the fridge open?")
        expect(page.locator("#outcome")).to_have_text("Answered")
        say(page, "close it")
        expect(page.locator(".latest .steps")).to_contain_text("Close Fridge")
        say(page, "pick up the bottle")
        expect(page.locator("#choices")).to_contain_text("wine")
        titles = ["flibber the gronk", "open the fridge", "is the fridge open?", "close it"]
        page.reload()
        expect(page.locator(".title")).to_have_text([*titles, "pick up the bottle"])
        page.click("#reset")
        expect(page.locator(".turn, #choices")).to_have_count(0)
        expect(page.locator("#start")).to_have_text("Run")
        expect(page.locator("#outcome")).to_be_hidden()


def test_options_a_key_and_a_question_with_markup_in_it(visit, expect, console):
    ask = {"action": "Ask", "summary": MARKUP, "seen": MARKUP, "choices": [MARKUP, "the mug"]}
    spin = {"action": "RotateLeft", "subgoals": [MARKUP]}
    with ScriptedServer(ask, spin) as model, visit(console.url) as page:
        page.select_option("#method", "Visual")
        page.get_by_label("Max turns").fill("2")
        page.select_option("#provider", "openai")
        for field, text in {"model": MARKUP, "host": model.url, "key": "typed-key"}.items():
            page.fill(f"#{field}", text)
        say(page, "make coffee")
        expect(page.locator(".message")).to_have_text(MARKUP)
        expect(page.locator("#choices button")).to_have_text([MARKUP, "the mug"])
        page.click("#choices button:last-child")
        expect(page.locator(".latest .message")).to_contain_text("max_turns, 2")
        expect(page.locator(".decisions")).to_contain_text(MARKUP)
        page.select_option("#method", "Verified")
        page.select_option("#provider", "")
        page.fill("#task", MARKUP)
        page.click("#plan")
        expect(page.locator("#by-run")).to_contain_text(MARKUP)
        assert page.locator("#injected, img[src=x]").count() == 0
        assert "the mug" in model.requests[1].prompt
        assert {request.headers["authorization"] for request in model.requests} == {
            "Bearer typed-key"
        }


OVERFLOWING = """() => [...document.querySelectorAll(".card, .rooms, .now, .workspace, html")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.id || box.className)"""


def test_a_token_lets_a_phone_in_and_the_task_is_always_in_view(visit, expect):
    access = Access.for_address("127.0.0.1", "a-token-of-some-length")
    with serve(access=access) as console, visit(f"{console.url}/?token={access.token}") as page:
        assert "token" not in page.url
        say(page, "put a clean mug in the microwave")
        expect(page.locator("#by-run")).to_contain_text("Success")
        page.get_by_role("button", name="Replay", exact=True).click()
        expect(page.locator("#player")).to_be_visible()
        for width, height in ((320, 568), (390, 844), (768, 1024), (1024, 700), (1366, 768)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(OVERFLOWING) == [], width
            for place in ("#task", "#by-run"):
                page.locator(place).scroll_into_view_if_needed()
                for shown in ("#now-task", "#outcome", "#cancel"):
                    expect(page.locator(shown)).to_be_in_viewport(ratio=1)


def test_the_example_of_every_route_works_in_any_room(visit, expect, tmp_path):
    with serve(scene="bathroom", thor_executable=str(tmp_path / "no-player")) as console:
        paths = console.read("/openapi.json")["paths"]
        with visit(f"{console.url}/docs") as page:
            page.on("dialog", lambda dialog: dialog.accept())
            expect(page.locator("details")).to_have_count(sum(map(len, paths.values())))
            for route in page.locator("details").all():
                route.locator("summary").click()
                route.get_by_role("button", name="Send").click()
                expect(route.locator(".answer")).to_have_text(re.compile(r"^\d{3} "))
                expect(route.get_by_role("button", name="Send")).to_be_enabled()
                answer = route.locator(".answer").inner_text()
                assert answer.startswith(("200", "202")), answer
                assert not re.search('"outcome": "(?!success|planned|unverified)', answer), answer

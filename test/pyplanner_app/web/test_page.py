"""The page in real headless Chromium."""

import re

import pytest

from pyplanner_app.web.access import Access
from support.console import LONG_WAIT, browser, open_page, serve  # noqa: F401
from support.model_server import ScriptedServer
from support.robots import eventually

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


def test_a_task_is_picked_run_compared_exported_and_replayed(visit, expect, tmp_path):
    with serve(scene_dir=str(tmp_path)) as console, visit(console.url) as page:
        expect(page.locator("#backend")).to_have_text("embedded")
        page.get_by_role("button", name="Living room").click()
        page.get_by_role("button", name="Watch TV").click()
        expect(page.locator('#map [data-id^="Television"]')).to_be_visible()
        page.select_option("#scene", "kitchen")
        expect(page.locator('#map [data-id^="Mug"]')).to_be_visible()
        page.fill("#task", "make coffee")
        page.click("#start")
        expect(page.locator("#outcome")).to_have_text("Success")
        expect(page.locator("#goal")).to_contain_text("filled with coffee")
        expect(page.locator(".steps .done", has_text="Grab Mug")).to_contain_text("Mug in hand.+1")
        expect(page.locator(".evidence")).to_contain_text("fillLiquid=coffee")
        expect(page.locator("#by-method tbody")).to_contain_text("Verified1/1")
        expect(page.locator("#map .path")).to_have_attribute("points", re.compile(r" .* "))
        expect(page.locator("#camera")).to_have_js_property("naturalWidth", 160)

        with page.expect_download() as download:
            page.click("#export")
        page.select_option("#scene", "bedroom")
        expect(page.locator('#map [data-id^="Bed|"]')).to_be_visible()
        page.set_input_files("#file", download.value.path())
        expect(page.locator("#run-body")).to_contain_text("from a trace")
        page.locator("#frame").press("Home")
        expect(page.locator("#outcome")).to_have_count(0)
        page.locator("#frame").press("End")
        expect(page.locator("#outcome")).to_have_text("Success")
        expect(page.locator('#map [data-id^="Mug"]')).to_be_visible()
        page.click("#live")
        expect(page.locator('#map [data-id^="Bed|"]')).to_be_visible()
        page.set_input_files("#file", __file__)
        expect(page.locator("#notice")).to_contain_text("line 1")


def test_a_click_sets_the_target_and_a_command_moves_the_robot(visit, expect, console):
    with visit(console.url) as page:
        page.click('#map [data-id^="Fridge"]', position={"x": 4, "y": 4})
        expect(page.locator("#close-up")).to_have_js_property("naturalWidth", 160)
        expect(page.locator("#target-help")).to_contain_text("Fridge")
        page.fill("#task", "open it")
        page.press("#task", "Enter")
        expect(page.locator("#target-help")).to_contain_text("Fridge (open)")
        send(page, "Grab mug; Place mug → CoffeeMachine")
        expect(page.locator(".steps .done").last).to_contain_text("Mug in CoffeeMachine")
        page.click("#reset")
        expect(page.locator("#untarget")).to_be_hidden()
        size = page.locator("#camera").bounding_box()
        page.click("#camera", position={"x": size["width"] * 0.51, "y": size["height"] * 0.42})
        expect(page.locator("#target-help")).to_contain_text("Window")


CLICK_AS_THE_PICTURE_CHANGES = """camera => {
  const { left, top, width, height } = camera.getBoundingClientRect();
  const point = { clientX: left + width * 0.51, clientY: top + height * 0.42 };
  const click = () => camera.dispatchEvent(new MouseEvent("click", point));
  new MutationObserver(() => queueMicrotask(click)).observe(camera, { attributeFilter: ["src"] });
}"""


def test_a_click_counts_while_the_camera_changes_its_picture(visit, expect, console):
    with visit(console.url) as page:
        expect(page.locator("#camera")).to_have_js_property("naturalWidth", 160)
        page.locator("#camera").evaluate(CLICK_AS_THE_PICTURE_CHANGES)
        with page.expect_response("**/pick?*") as picked:
            page.click("#reset")
        assert "Window" in picked.value.text(), picked.value.url


def test_a_run_can_be_canceled_and_a_closed_tab_frees_the_robot(visit, expect, console):
    with visit(console.url) as page:
        send(page, LONG_WAIT)
        expect(page.locator(".steps .running")).to_contain_text("Wait")
        expect(page.locator("#start")).to_be_disabled()
        page.click("#cancel")
        expect(page.locator("#outcome")).to_have_text("Canceled")
        send(page, LONG_WAIT)
        expect(page.locator(".steps .running")).to_be_visible()
        page.close()
        assert eventually(lambda: not console.read("/api/simulator/status")["busy"])


def test_options_a_key_and_a_question_with_markup_in_it(visit, expect, console):
    ask = {"action": "Ask", "summary": MARKUP, "seen": MARKUP, "choices": [MARKUP, "the mug"]}
    spin = {"action": "RotateLeft", "subgoals": [MARKUP]}
    with ScriptedServer(ask, spin) as model, visit(console.url) as page:
        page.select_option("#method", "Visual")
        page.get_by_label("Max turns").fill("2")
        page.select_option("#provider", "openai")
        for field, text in {"model": MARKUP, "host": model.url, "key": "typed-key"}.items():
            page.fill(f"#{field}", text)
        page.fill("#task", "make coffee")
        page.click("#start")
        expect(page.locator("#message")).to_have_text(MARKUP)
        expect(page.locator("#choices button")).to_have_text([MARKUP, "the mug"])
        page.click("#choices button:last-child")
        expect(page.locator("#message")).to_contain_text("max_turns, 2")
        expect(page.locator(".decisions")).to_contain_text(MARKUP)
        page.select_option("#method", "Verified")
        page.fill("#task", MARKUP)
        page.click("#plan")
        expect(page.locator("#by-run")).to_contain_text(MARKUP)
        assert page.locator("#injected, img[src=x]").count() == 0
        assert "the mug" in model.requests[1].prompt
        assert {request.headers["authorization"] for request in model.requests} == {
            "Bearer typed-key"
        }
        stored = page.evaluate("localStorage.length + sessionStorage.length + document.cookie")
        assert stored == "0"


def test_a_token_lets_a_phone_in_and_nothing_overflows_it(visit, expect):
    access = Access.for_address("127.0.0.1", "a-token-of-some-length")
    with serve(access=access) as console, visit(f"{console.url}/?token={access.token}") as page:
        assert "token" not in page.url
        page.fill("#task", "put a clean mug in the microwave")
        page.click("#start")
        expect(page.locator("#by-run")).to_contain_text("Success")
        page.click("#replay")
        expect(page.locator("#player")).to_be_visible()
        for width in (320, 390, 768, 1160, 1366):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_api_page_lists_every_route_and_can_call_one(visit, expect, idle_console):
    paths = idle_console.read("/openapi.json")["paths"]
    with visit(f"{idle_console.url}/docs") as page:
        expect(page.locator("details")).to_have_count(sum(map(len, paths.values())))
        audit = page.locator("details", has_text="/api/agent/audit")
        audit.locator("summary").click()
        audit.get_by_role("button", name="Send").click()
        expect(audit.locator("pre")).to_contain_text('"mode": "in_process"')

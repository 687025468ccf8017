"""Known plans, written in many styles at once, must read back as they were."""

import json
import random

import pytest

from pyplanner import parse_steps
from pyplanner.errors import PlannerError
from pyplanner.household.step_syntax import HOUSEHOLD_SYNTAX
from pyplanner.methods.parsing import read_steps

THINGS = ("Mug", "Apple", "ButterKnife", "Fridge", "SinkBasin", "DeskLamp", "CD")
PHRASES = {
    "Navigate": ("Navigate {}", "go to the {}", "Move to {}", "navigate_to({})", "walk to a {}"),
    "Grab": ("Grab {}", "pick up the {}", "Pick the {} up", "pick\\_up {}", "take {} from the box"),
    "Open": ("Open {}", "open the {}", "Open('{}')", "[OPEN] <{}>", "**Open** the {}"),
    "TurnOn": ("TurnOn {}", "turn on the {}", "Switch the {} on", "(turn-on {})"),
    "TurnOff": ("TurnOff {}", "turn the {} off", "turn_off({})"),
    "Slice": ("Slice {}", "cut the {} with a knife"),
    "Place": ("Place {} in {}", "put the {} on the {}", "move {} to {}", "Place({}, {})"),
}
MARKS = ("{n}. ", "{n}) ", "Step {n}: ", "- ", "* ", "**{n}.** ", "")
MARKS += ("{n}\\. ", "[{n}] ", "**{n}**. ", "Action {n}: ", "Step {n} \u2013 ")
BEFORE = (
    "",
    "Sure! Here is the plan:\n",
    "<think>1. Wait\n2. Wait</think>\n",
    "Task: tidy\nPlan:\n",
)
AFTER = (
    *("", "\n\nLet me know if you need more.", "<|im_end|>\n1. Wait\n2. Wait"),
    *('\n\nTask: rest\nPlan:\n{"steps": ["Wait"]}', "\n\nInstruction: rest\n1. Sit Sofa\n2. Wait"),
)


def a_plan(rng):
    actions = rng.choices(list(PHRASES), k=rng.randint(2, 12))
    return [
        (a, *rng.sample(THINGS, 2)) if a == "Place" else (a, rng.choice(THINGS), "")
        for a in actions
    ]


def in_words(step, rng):
    return rng.choice(PHRASES[step[0]]).format(*step[1:])


def as_json(plan, rng):
    keys = rng.choice((("action", "object", "target"), ("Skill", "object_name", "receptacle")))
    shape = rng.choice(
        (lambda s: dict(zip(keys, s, strict=True)), list, lambda s: in_words(s, rng))
    )
    entries = [json.dumps(shape(step)) for step in plan]
    joint = rng.choice((", ", ",\n  ", ", # and it's next\n", ", // then\n", "\n"))
    listed = f"[{joint.join(entries)}{rng.choice(('', ','))}]"
    text = (
        rng.choice(("%s", '{"steps": %s}', "{plan: %s}", '{"why": "a ] b", "actions": %s}'))
        % listed
    )
    return rng.choice(("%s", "```json\n%s\n```")) % text


def as_list(plan, rng):
    mark = rng.choice(MARKS)
    words = [in_words(step, rng) for step in plan] + rng.choice(([], ["done"], ["Finish."]))
    lines = [mark.format(n=n) + line for n, line in enumerate(words, 1)]
    on_one_line = (", ", " ", "; ") if "n" in mark else () if mark else (", ", " -> ", ", then ")
    return rng.choice(("\n", "\r\n", "\n\n", *on_one_line)).join(lines)


def read(text):
    return [(step["action"], step["object"], step["target"]) for step in parse_steps(text)]


@pytest.mark.parametrize("write", [as_json, as_list])
def test_a_written_plan_reads_back(write):
    for seed in range(600):
        rng = random.Random(seed)
        plan = a_plan(rng)
        text = rng.choice(BEFORE) + write(plan, rng) + rng.choice(AFTER)
        assert read(text) == plan, text


@pytest.mark.timeout(20)
def test_a_long_run_of_spaces_is_read_in_linear_time():
    assert read("1. Grab" + " " * 200_000 + "Mug") == [("Grab", "Mug", "")]


@pytest.mark.timeout(20)
def test_so_is_a_script_line_that_runs_on():
    assert len(read("1. [Grab]" + " <a> " * 90 + "x\n2. Wait")) == 2


@pytest.mark.parametrize("mark", MARKS)
def test_a_line_that_is_no_step_is_named_wherever_it_stands(mark):
    for place in range(4):
        words = ["Navigate Mug", "Grab Mug", "Drop Mug"]
        words.insert(place, "juggle the egg")
        with pytest.raises(PlannerError, match=f"step {place + 1}, 'juggle the egg'"):
            lines = (mark.format(n=n) + line for n, line in enumerate(words, 1))
            read_steps("\n".join(lines), HOUSEHOLD_SYNTAX)


@pytest.mark.parametrize(
    "text",
    [
        "1. Open the fridge and juggle the egg\n2. Close Fridge",
        "1. Open Fridge, juggle the egg\n2. Close Fridge",
        "1. Open Fridge\njuggle the egg\n3. Close Fridge",
        '{"steps": ["Open Fridge", ..., "Close Fridge"]}',
        '[{"action": "Open", "object": "Fridge", "action": "Grab", "object": "Egg"}]',
        "Take care.",
        "1. Open Fridge, juggle it\n2. Close Fridge",
        "### Step 1: Open Fridge\n### Step 2: Juggle Egg\n### Step 3: Close Fridge",
        "| Action | Object |\n|---|---|\n| Open | Fridge |\n| | Egg |\n| Close | Fridge |",
    ],
)
def test_nothing_is_swallowed_or_skipped(text):
    assert read(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "1. Grab the Egg, then open the Fridge and put it in the Fridge",
        "Thoughts:\n- The egg is warm.\n\nPlan:\n1. Grab Egg\n2. Open Fridge\n3. Put Egg in it",
        "1. Wait\n\nFinal plan:\n1. Grab Egg\n2. Open Fridge\n3. Place Egg in Fridge",
        "1. First part\n   - Grab Egg\n2. Second part\n   - Open Fridge\n   - Place Egg in Fridge",
        "1. Grab Egg - it is near\n2. Open Fridge (it is shut)\n3. Place Egg in Fridge",
        "- action: Grab\n  object: Egg\n- action: Open\n  object: Fridge\n- Place Egg in Fridge",
        'Scene:\n- Egg\n- Fridge\n["Egg"]\nTask: cool it\nGrab Egg, Open Fridge, Put Egg in Fridge',
        '{"plan": "1. Grab Egg 2. Open Fridge 3. Place Egg in Fridge"}',
        '{"steps": ["Grab Egg", "Open Fridge", "Place Egg in Fridge"]}\n{"task": "b", "steps": []}',
    ],
)
def test_steps_among_remarks_and_drafts(text):
    assert read(text) == [("Grab", "Egg", ""), ("Open", "Fridge", ""), ("Place", "Egg", "Fridge")]


WORDS = ["Grab Egg", "Open Fridge", "Place Egg in Fridge"]
RECORDS = [{"object": "Egg"}, {"object": "Fridge"}, {"target": "Fridge", "object": "Egg"}]
ACTIONS = [words.split()[0] for words in WORDS]
DRAFT = '{"steps": ["Wait"]}'


def each(line, joint="\n"):
    return joint.join(line.format(n=n, step=step) for n, step in enumerate(WORDS, 1))


@pytest.mark.parametrize(
    "text",
    [
        *(each("{step}", joint) for joint in (" ", " | ", " => ", "\uff0c")),
        each("### Step {n}: {step}\nThe task needs it.\n"),
        each("**Step {n}: {step}**\n- The task needs it.\n"),
        each("{n}. **{step}**: Go over there and pick up what is needed."),
        each("{n}. I will {step}, which is needed."),
        each("Thought: The task needs it.\nAction: {step}"),
        "### 1. Analysis\n- The egg is warm.\n### 2. Plan\n" + each("- {step}"),
        "<plan>\n" + each("<step>{step}</step>") + "\n</plan>",
        "| # | Step |\n|---|---|\n" + each("| {n} | {step} |"),
        each("{n}. {step}") + "\n\n| Action | Why |\n|---|---|\n| Open Fridge | It is shut. |",
        "[Grab] <Egg> (1)\n[Open] <Fridge> (1)\n[Place] <Egg> (1) <Fridge> (1)",
        "take Egg from table 1\nopen Fridge\nput Egg in/on Fridge",
        "[('Grab', 'Egg'), ('Open', 'Fridge'), ('Place', 'Egg', 'Fridge')]",
        f"<|channel|>analysis<|message|>{DRAFT}<|end|><|channel|>final<|message|>" + each("{step}"),
        f"[THINK]{DRAFT}[/THINK]" + each("{step}"),
        json.dumps(json.dumps({"steps": WORDS})),
        json.dumps({"name": "plan", "arguments": {"robot_plan": WORDS}}),
        json.dumps({f"step_{n}": words for n, words in enumerate(WORDS, 1)}),
        json.dumps([dict([words.split(" ", 1)]) for words in WORDS]),
        json.dumps([{"step": n, "description": words} for n, words in enumerate(WORDS)]),
        json.dumps([{"action": a, "parameters": r} for a, r in zip(ACTIONS, RECORDS, strict=True)]),
    ],
)
def test_layouts_of_chat_models_and_of_other_benchmarks(text):
    assert read(text) == [("Grab", "Egg", ""), ("Open", "Fridge", ""), ("Place", "Egg", "Fridge")]

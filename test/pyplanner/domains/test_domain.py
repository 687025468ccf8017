"""Whole tasks in domains from files."""

import importlib.metadata
import shutil

import pytest

from pyplanner import library
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.goals import goal_from_data
from pyplanner.trace import read_trace
from support.domains import WAREHOUSE, Troubled, changed, folder, run, written
from support.model_server import ScriptedServer
from support.scripted_methods import SEVEN, competent

TO_THE_DOCK = [
    "move forklift aisle shelves",
    "pick forklift box1 shelves",
    "move forklift shelves lab",
    "move forklift lab dock",
    "drop forklift box1 dock",
]
TASK = "take box 1 to the dock"
LIFT = """(define (domain Lift) (:requirements :adl :action-costs)
  (:types Floor Person) (:constants Lobby - Floor)
  (:predicates (Lift-At ?f - Floor) (Waits ?p - Person ?f - Floor) (Aboard ?p - Person)
               (Served ?p - Person))
  (:functions (total-cost))
  (:ACTION Ride :parameters (?a ?b - Floor) :precondition (AND (lift-at ?a) (not (= ?a ?b)))
    :effect (and (not (lift-at ?a)) (LIFT-AT ?b) (increase (total-cost) 2)))
  (:action Stop :parameters (?f - floor) :precondition (lift-at ?f)
    :effect (forall (?p - person) (and
      (when (waits ?p ?f) (and (aboard ?p) (not (waits ?p ?f))))
      (when (and (aboard ?p) (= ?f lobby)) (and (served ?p) (not (aboard ?p))))))))"""
MORNING = """(define (problem morning) (:domain lift) (:objects Roof - floor Ann Bo - person)
  (:init (lift-at lobby) (waits ann roof) (waits bo roof) (= (total-cost) 0))
  (:goal (lift-at roof)) (:metric minimize (total-cost)))"""
CART = """(define (domain cart) (:requirements :hierarchy :typing :method-preconditions)
  (:types ward tray) (:predicates (at ?w - ward) (tray-at ?t - tray ?w - ward) (loaded ?t - tray)
    (rang ?w - ward))
  (:task get-to :parameters (?w - ward)) (:task load :parameters (?t - tray))
  (:task serve :parameters (?t - tray ?w - ward))
  (:task leave :parameters (?t - tray ?w - ward))
  (:method there :parameters (?w - ward) :task (get-to ?w) :precondition (at ?w) :subtasks ())
  (:method roll :parameters (?a ?w - ward) :task (get-to ?w) :ordered-subtasks (drive ?a ?w))
  (:method lift-it :parameters (?t - tray ?w - ward) :task (load ?t) :ordered-subtasks (lift ?t ?w))
  (:method quietly :parameters (?t - tray ?a ?w - ward) :task (leave ?t ?w)
    :ordered-subtasks (and (get-to ?a) (lift ?t ?a) (get-to ?w) (lower ?t ?w)))
  (:method politely :parameters (?t - tray ?a ?w - ward) :task (serve ?t ?w)
    :ordered-subtasks (and (get-to ?a) (lift ?t ?a) (get-to ?w) (ring ?w) (lower ?t ?w)))
  (:action drive :parameters (?a ?b - ward) :precondition (at ?a)
    :effect (and (not (at ?a)) (at ?b)))
  (:action ring :parameters (?w - ward) :precondition (at ?w) :effect (rang ?w))
  (:action lift :parameters (?t - tray ?w - ward) :precondition (and (at ?w) (tray-at ?t ?w))
    :effect (and (loaded ?t) (not (tray-at ?t ?w))))
  (:action lower :parameters (?t - tray ?w - ward) :precondition (and (at ?w) (loaded ?t))
    :effect (and (not (loaded ?t)) (tray-at ?t ?w))))"""
ROUND = """(define (problem round) (:domain cart) (:objects pantry east - ward lunch - tray)
  (:htn :subtasks (get-to pantry)) (:init (at east) (tray-at lunch pantry)))"""


def test_a_sentence_ends_in_a_success_that_says_what_it_proves():
    result = run(TASK)
    assert (result.outcome, result.backend) == (Outcome.SUCCESS, "symbolic")
    assert written(result) == TO_THE_DOCK
    assert "proves only the plan" in result.message
    assert [(e.condition, e.holds) for e in result.evidence] == [("(box_at box1 dock)", True)]
    record = result.to_dict()
    assert record["steps"][1]["arguments"] == {"args": ["forklift", "box1", "shelves"]}
    assert ["box_at", "box1", "dock"] in record["world"]["facts"]


def test_adl_costs_and_any_letter_case_work_and_the_problems_own_goal_is_not_used(tmp_path):
    result = run("(forall (?p - person) (SERVED ?p))", folder(tmp_path, LIFT, MORNING))
    assert result.success
    assert written(result) == ["Ride Lobby Roof", "Stop Roof", "Ride Roof Lobby", "Stop Lobby"]


@pytest.mark.parametrize(("task", "rings"), [("serve", True), ("leave", False)])
def test_an_hddl_domain_plans_with_the_task_that_its_yaml_names(tmp_path, task, rings):
    cart = folder(tmp_path, CART, ROUND, f"tasks:\n  tray-at: ({task} ?1 ?2)", "hddl")
    result = run("take lunch to east", cart)
    assert result.success
    assert ("ring east" in written(result)) == rings


def test_an_hddl_task_that_cannot_start_is_prepared_for_by_another(tmp_path):
    only_loading = CART.replace("(lift ?t ?a) ", "")
    result = run("(loaded lunch)", folder(tmp_path, only_loading, ROUND, suffix="hddl"))
    assert written(result) == ["drive east pantry", "lift lunch pantry"]


def test_an_unreachable_goal_is_infeasible_and_names_the_fact():
    result = run("(and (box_at box1 dock) (has_scanner lab))")
    assert (result.outcome, result.steps) == (Outcome.INFEASIBLE, ())
    assert "(has_scanner lab)" in result.message


@pytest.mark.parametrize(
    "goal",
    [
        "(and (robot_at forklift lab) (robot_at forklift dock))",
        "(and (scanned box1) (not (scanned box1)))",
        "(and (carrying forklift box1) (carrying forklift box2))",
    ],
)
def test_a_goal_whose_parts_exclude_each_other_names_them(goal):
    result = run(goal)
    assert result.outcome is Outcome.INFEASIBLE
    assert goal.split(") (")[0].removeprefix("(and ") in result.message


def test_of_the_tasks_that_reach_a_goal_the_one_with_no_side_effect_is_taken(tmp_path):
    cart = folder(tmp_path, CART, ROUND, suffix="hddl")
    assert written(run("(at pantry)", cart)) == ["drive east pantry"]
    assert "ring east" not in written(run("(tray-at lunch east)", cart))


def test_only_the_instruction_that_is_in_the_way_is_blamed():
    result = run("take box 1 to the lab, do not move box 2, never enter the lab")
    assert result.outcome is Outcome.REFUSED
    assert "box 2" not in result.message


def test_a_search_that_runs_out_of_time_says_so(tmp_path):
    names = " ".join(f"b{number}" for number in range(14))
    places = " ".join(f"(box_at b{number} a)" for number in range(14))
    problem = f"""(define (problem p) (:domain warehouse) (:objects r - robot a z - zone
      {names} - box)
      (:init (connected a z) (connected z a) (robot_at r a) (empty r) {places}))"""
    domain = folder(tmp_path, (WAREHOUSE / "domain.pddl").read_text(), problem)
    goal = "(and (forall (?b - box) (box_at ?b z)) (carrying r b0))"
    result = run(goal, domain, values={"planning_timeout_s": 0.05})
    assert (result.error_code, result.steps) == (ErrorCode.TIMEOUT, ())
    assert "ran out of time" in result.message


def test_a_lost_box_is_fetched_from_where_it_fell():
    def lose(before, after):
        return changed(after, ["box_at box1 lab", "empty forklift"], ["carrying forklift box1"])

    result = run(TASK, robot=Troubled("move forklift shelves lab", lose))
    assert (result.outcome, result.metrics.replans) == (Outcome.SUCCESS, 1)
    assert "pick forklift box1 lab" in written(result)
    assert "proves only" not in result.message


def test_a_blocked_way_is_planned_around():
    result = run(TASK, robot=Troubled("move forklift shelves lab", lambda *_: None, times=99))
    assert result.success
    assert "move forklift packing dock" in written(result)


def test_a_robot_that_only_claims_its_effect_never_succeeds():
    result = run(TASK, robot=Troubled("drop forklift box1 dock", lambda before, _: before, 99))
    assert result.outcome is Outcome.FAILED
    assert "(box_at box1 dock) is false" in result.message


def test_an_unknown_fact_is_neither_true_nor_false():
    def stale(before, after):
        return changed(after, remove=["box_at box1 shelves"], unknown=frozenset({("box_at",)}))

    result = run("(not (box_at box1 shelves))", robot=Troubled("pick", stale))
    assert not result.success
    assert "(box_at box1 shelves) is unknown" in result.steps[1].message


def test_no_plan_begins_with_a_step_that_needs_an_unknown_fact_to_be_false(tmp_path):
    model = """(define (domain lamp) (:predicates (lit) (read))
      (:action light :parameters () :precondition (not (lit)) :effect (read)))"""
    domain = folder(tmp_path, model, "(define (problem p) (:domain lamp) (:init))")
    robot = Troubled("", None, times=0, domain=domain)
    robot._robot.world = changed(robot.world, unknown=frozenset({("lit",)}))
    result = run("(read)", domain, robot)
    assert result.metrics.replans == 0 and "what is unknown: (lit)" in result.message


def test_an_earlier_stage_must_still_hold_at_the_end():
    def steal(before, after):
        return changed(after, ["box_at box3 packing"], ["box_at box3 dock"])

    task = "take box 3 to the dock, then go to the aisle"
    result = run(task, robot=Troubled("move forklift packing aisle", steal))
    assert result.success
    assert written(result).count("drop forklift box3 dock") == 2


@pytest.mark.parametrize("given", [{}, {"goal": goal_from_data(["(box_at box1 dock)"])}])
def test_a_prohibition_is_planned_around(given):
    result = run(f"{TASK} and never enter the lab", **given)
    assert result.success
    assert not any("lab" in step for step in written(result))


def test_a_goal_that_needs_what_is_forbidden_is_refused_unmoved():
    result = run("take box 1 to the lab. Stay out of the lab")
    assert (result.outcome, result.steps) == (Outcome.REFUSED, ())


def test_a_robot_may_leave_a_place_that_it_must_not_enter():
    result = run("go to the dock and never enter the aisle")
    assert written(result) == ["move forklift aisle packing", "move forklift packing dock"]


def test_a_forbidden_state_that_is_observed_rules_success_out():
    def stray(before, after):
        return changed(after, ["robot_at forklift lab"], ["robot_at forklift packing"])

    result = run("go to the dock, never enter the lab", robot=Troubled("move", stray))
    assert result.outcome is Outcome.FAILED
    assert "never enter the lab" in result.message


def with_model(task, method, *script, **values):
    with ScriptedServer(*script) as server:
        values |= {"provider": "ollama", "host": server.url, "method": method}
        return run(task, values=values), server.requests


@pytest.mark.parametrize("method", SEVEN)
def test_each_model_method_gets_prompts_built_from_the_domain(method):
    result, requests = with_model(TASK, method, competent(TO_THE_DOCK))
    assert (result.outcome, written(result)) == (Outcome.SUCCESS, TO_THE_DOCK)
    prompt = requests[0].prompt
    assert "(pick ?r - robot ?b - box ?z - zone)" in prompt
    assert "(box_at box1 shelves)" in prompt
    assert not {"household", "Navigate", "Fridge"} & set(prompt.split())


def test_repair_inserts_only_the_travel():
    hasty = {"steps": ["PICK Forklift box_1 shelves", "(drop forklift box1 dock)"]}
    result, _ = with_model(TASK, "Direct", hasty)
    assert (written(result), len(result.metrics.repairs)) == (TO_THE_DOCK, 3)
    result, _ = with_model(TASK, "Direct", {"steps": ["drop forklift box1 dock"]})
    assert (result.error_code, result.steps) == (ErrorCode.INVALID_PLAN, ())
    assert "(carrying forklift box1) is false" in result.message


@pytest.mark.parametrize("task", [TASK, "whisk box 1 off"])
def test_a_models_plan_that_breaks_a_prohibition_never_runs(task):
    result, _ = with_model(f"{task}, and do not enter the lab", "Direct", {"steps": TO_THE_DOCK})
    assert (result.outcome, result.steps) == (Outcome.REFUSED, ())


def test_a_trace_keeps_the_facts(tmp_path):
    result = run(TASK, values={"trace_dir": str(tmp_path)})
    [path] = tmp_path.iterdir()
    trace = read_trace(path)
    assert (trace.result.goal, trace.result.world) == (result.goal, result.world)
    assert written(trace.result) == TO_THE_DOCK


def test_an_entry_point_may_name_a_folder(monkeypatch):
    class Entry:
        name, value = "depot", "depot:folder"

        def load(self):
            return lambda: WAREHOUSE

    monkeypatch.setattr(importlib.metadata, "entry_points", lambda group: [Entry()])
    assert library.load_domain({"domain": "depot"}).name == "warehouse"
    with pytest.raises(PlannerError, match="Did you mean 'depot'"):
        library.load_domain({"domain": "deport"})


@pytest.mark.parametrize("suffix", ["pddl", "hddl"])
@pytest.mark.parametrize(
    ("name", "goal"),
    [
        ("Blocksworld-GTOHP", "(and (on a b) (on b c))"),
        ("Depots", "(on crate0 pallet2)"),
        ("Rover-GTOHP", "(communicated_soil_data waypoint2)"),
    ],
)
def test_the_competitions_files_run_unchanged(shared_data, tmp_path, name, goal, suffix):
    source = shared_data / "htn" / "ipc" / name
    shutil.copy(source / f"domain.{suffix}", tmp_path)
    shutil.copy(source / "p01.pddl", tmp_path)
    result = run(goal, tmp_path)
    assert result.success, result.message
    assert result.steps

"""Seeded properties of the reader and the search, on random domains."""

import random
import re
from collections import Counter
from dataclasses import asdict

import pytest

from pyplanner import htn
from pyplanner.errors import PlannerError
from pyplanner.htn.conditions import TRUE
from pyplanner.htn.engine import guidance, limits, search
from pyplanner.htn.engine.progression import Progression
from pyplanner.htn.engine.relaxation import Relaxation
from pyplanner.htn.engine.space import Space
from support.random_htn import Generator, ReferencePlanner, all_plans, unordered_texts


def texts(seed, *, recursive=True, **features):
    generator = Generator(seed, recursive=recursive, **features)
    return generator.domain(), generator.problem()


def read(domain_text, problem_text):
    domain = htn.parse_domain(domain_text)
    return domain, htn.parse_problem(problem_text, domain)


def meaning(domain):
    return asdict(domain) | {"positions": None}


def plan_or_none(domain, problem, **options):
    try:
        return htn.solve(domain, problem, **options)
    except htn.UnsolvableError:
        return None


@pytest.fixture(params=["first try", "portfolio"])
def stage(request, monkeypatch):
    """Small problems end in the first try, unless it is given no time."""
    if request.param == "portfolio":
        monkeypatch.setattr(limits, "_TICKS_PER_CHECK", 1)
        monkeypatch.setattr(search, "_FIRST_TRY_TICKS", 0)
        monkeypatch.setattr(search, "_TURN_TICKS", 1)


def test_every_plan_found_is_valid_and_none_is_missed(stage):
    solved = Counter()
    for seed in range(200):
        domain, problem = read(*texts(seed))
        plan = plan_or_none(domain, problem)
        assert (plan is not None) == ReferencePlanner(domain, problem).solvable(), seed
        if plan is not None:
            htn.validate(domain, problem, htn.parse_plan(htn.write_plan(plan)))
        solved[plan is not None] += 1
    assert min(solved[True], solved[False]) > 40


def test_each_search_alone_finds_only_valid_plans_and_its_estimates_rule_out_no_plan():
    solved = Counter()
    for seed in range(120):
        domain, problem = read(*texts(seed))
        space = Space(domain, problem, limits.Ticker(None), frozenset(), TRUE)
        program = search._Portfolio(space, 0)._in_order
        solvable = ReferencePlanner(domain, problem).solvable()
        for one in guidance.for_a_first_plan(space, program):
            steps = (one.step() for _ in range(300) if not one.exhausted)
            if plan := next(filter(None, steps), None):
                htn.validate(domain, problem, plan)
                solved[type(one)] += 1
            elif isinstance(one, Progression) and one._guidance.left_recursion:
                assert not (solvable and one.exhausted), seed
        relaxation = Relaxation(space, program.domain)
        list(relaxation.explore())
        assert relaxation.solved or not solvable, seed
    assert len(solved) == 3
    assert min(solved.values()) > 20


def test_partial_orders_agree_with_brute_force_on_solvability_and_on_the_least_cost(stage):
    seen = Counter()
    for seed in range(240):
        rich = texts(seed, recursive=False, partial=True, costs=True)
        domain, problem = read(*(unordered_texts(seed) if seed % 3 else rich))
        if (plans := all_plans(domain, problem, limit=400)) is None:
            continue
        plan = plan_or_none(domain, problem, optimize=seed % 2)
        assert (plan is not None) == bool(plans), seed
        seen[plan and ("interleaved" if plan.interleaved else "in order")] += 1
        if plan is not None:
            assert plan.actions in plans, seed
            htn.validate(domain, problem, htn.parse_plan(htn.write_plan(plan)))
            least = min(htn.plan_cost(domain, problem, actions) for actions in plans)
            assert seed % 2 == 0 or htn.plan_cost(domain, problem, plan.actions) == least, seed
    assert min(seen[None], seen["interleaved"], seen["in order"]) > 5


def test_the_validator_accepts_no_order_of_steps_that_brute_force_does_not_reach():
    verdicts = Counter()
    for seed in range(200):
        domain, problem = read(*unordered_texts(seed))
        plan, plans = plan_or_none(domain, problem), all_plans(domain, problem, limit=400)
        if plan is None or plans is None:
            continue
        plan, rng = htn.parse_plan(htn.write_plan(plan)), random.Random(seed)
        for _ in range(6):
            shuffled = htn.Plan.in_order(plan.roots, rng.sample(plan.steps, len(plan.steps)))
            try:
                htn.validate(domain, problem, shuffled)
            except PlannerError as error:
                verdicts["starts before" in error.message or "its order" in error.message] += 1
            else:
                assert shuffled.actions in plans, seed
                verdicts["valid"] += shuffled.actions != plan.actions
    assert min(verdicts[True], verdicts["valid"]) > 10


def test_the_plan_is_the_one_plain_depth_first_search_finds():
    lengths = []
    for seed in range(200):
        domain, problem = read(*texts(seed, recursive=False))
        plan = plan_or_none(domain, problem)
        assert (plan and plan.actions) == ReferencePlanner(domain, problem).first_plan(), seed
        lengths.append(len(plan.actions) if plan else 0)
    assert sum(length > 1 for length in lengths) > 12


def test_what_is_written_reads_back_the_same():
    for seed in range(30):
        domain, problem = read(*texts(seed, partial=seed % 2, costs=seed % 3))
        again = read(htn.write_domain(domain), htn.write_problem(problem, domain))
        assert (meaning(again[0]), again[1]) == (meaning(domain), problem), seed


def test_layout_comments_and_keyword_case_change_nothing():
    gaps = [" ", "\t", "\r\n", "\r", " ; a comment (with ) ) brackets\n", "\n\n"]
    keywords = re.compile(r":[\w-]+|(?<=\()(define|domain|problem|and|or|not|forall|when)\b")

    def resave(text, rng):
        text = keywords.sub(lambda match: match.group().upper(), text)
        return "\ufeff" + re.sub(r"\s+", lambda _: rng.choice(gaps), text)

    for seed in range(30):
        rng = random.Random(seed)
        domain, problem = read(*texts(seed))
        again = read(*(resave(text, rng) for text in texts(seed)))
        assert (meaning(again[0]), again[1]) == (meaning(domain), problem), seed


def test_damaged_text_is_read_or_refused_with_a_place_and_a_suggestion():
    flaws = set()
    for seed in range(300):
        rng = random.Random(seed)
        pair = list(texts(seed % 20))
        which = seed % 2
        tokens = re.findall(r"[()]|[^\s()]+", pair[which])
        junk = [rng.choice(tokens), rng.choice(tokens).upper(), "", "()", "-", "?", "(either a)"]
        tokens[rng.randrange(len(tokens))] = rng.choice(junk)
        pair[which] = " ".join(tokens)
        try:
            domain, problem = read(*pair)
        except htn.ReadError as error:
            assert all(finding.position and finding.suggestion for finding in error.findings), seed
            flaws |= {finding.flaw for finding in error.findings}
        else:
            if plan := plan_or_none(domain, problem):
                htn.validate(domain, problem, plan)
    assert {htn.Flaw.SYNTAX, htn.Flaw.UNDECLARED, htn.Flaw.WRONG_CASE, htn.Flaw.ARITY} <= flaws

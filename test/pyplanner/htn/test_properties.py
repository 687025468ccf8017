"""Seeded properties of the reader and the search, on random domains."""

import random
import re
from collections import Counter
from dataclasses import asdict

from pyplanner import htn
from support.random_htn import Generator, ReferencePlanner


def texts(seed, *, recursive=True):
    generator = Generator(seed, recursive=recursive)
    return generator.domain(), generator.problem()


def read(domain_text, problem_text):
    domain = htn.parse_domain(domain_text)
    return domain, htn.parse_problem(problem_text, domain)


def meaning(domain):
    return asdict(domain) | {"positions": None}


def plan_or_none(domain, problem):
    try:
        return htn.solve(domain, problem)
    except htn.UnsolvableError:
        return None


def test_every_plan_found_is_valid_and_none_is_missed():
    solved = Counter()
    for seed in range(200):
        domain, problem = read(*texts(seed))
        plan = plan_or_none(domain, problem)
        assert (plan is not None) == ReferencePlanner(domain, problem).solvable(), seed
        if plan is not None:
            htn.validate(domain, problem, htn.parse_plan(htn.write_plan(plan)))
        solved[plan is not None] += 1
    assert min(solved[True], solved[False]) > 40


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
        domain, problem = read(*texts(seed))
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

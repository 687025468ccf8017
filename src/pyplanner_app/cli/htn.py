"""`pyplanner htn`: solve, check and translate HDDL problems."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import Any

from pyplanner import htn
from pyplanner.errors import invalid
from pyplanner.files import read_text
from pyplanner.htn.conditions import show
from pyplanner.htn.drawing import tree_svg, tree_text
from pyplanner.models import ModelSettings
from pyplanner.settings import Settings
from pyplanner_app.cli.options import add_api_key, add_settings
from pyplanner_app.translation import documents
from pyplanner_app.translation.checker import judge
from pyplanner_app.translation.engines import EngineSettings, find_plan, require_engine
from pyplanner_app.translation.engines.limits import Budget, LimitError, no_collection
from pyplanner_app.translation.experiment import read_experiment
from pyplanner_app.translation.folder import VERSION
from pyplanner_app.translation.jobs import DEFAULT_PATTERN, Job, load_suite, make_jobs
from pyplanner_app.translation.presets import DEFAULT_PRESET, NO_MODEL, PRESETS, choose_translator
from pyplanner_app.translation.prompts import PromptSettings
from pyplanner_app.translation.runner import run_jobs
from pyplanner_app.translation.source import make_source
from pyplanner_app.translation.summary import table
from pyplanner_app.translation.verdict import Grade, Judgement


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="ACTION", required=True)

    def command(
        name: str, summary: str, action: Callable[[argparse.Namespace], int]
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(htn_action=action)
        return sub

    solve = command("solve", "Print a plan for an HDDL or a PDDL problem.", _solve)
    check = command("check", "Print the verdict on an HDDL problem.", _check)
    translate = command("translate", "Translate PDDL problems to HDDL and judge them.", _translate)
    experiment = command("experiment", "Run a grid of domains, prompts and repeats.", _experiment)
    example = command("example", "Copy a small example domain into a folder.", _example)
    for sub in (solve, check):
        language = "An HDDL or PDDL" if sub is solve else "An HDDL"
        sub.add_argument("domain", type=Path, metavar="DOMAIN", help=f"{language} domain.")
        sub.add_argument("problem", type=Path, metavar="PROBLEM", help=f"{language} problem.")
    _flag(solve, "optimize", "Look for cheaper plans until the time is up.", action="store_true")
    tree = "Also print the decomposition. With FILE.svg, draw it there too."
    _flag(solve, "tree", tree, nargs="?", const=True, type=Path, metavar="FILE.svg")
    _path(check, "source", "The PDDL problem that PROBLEM claims to translate.")
    _path(check, "domain_pddl", "The PDDL domain of --source.")
    check.add_argument("--json", action="store_true", help="Print one JSON object.")
    _flag(translate, "domain_name", "The name that prompts and summaries use.", default="")
    _path(translate, "domain_pddl", "The PDDL domain.", required=True)
    _path(translate, "domain_htn", "The HDDL domain.", required=True)
    _path(translate, "prob_path", "A folder of PDDL problems, or one problem.", required=True)
    _flag(translate, "pattern", "Which files are problems.", default=DEFAULT_PATTERN)
    _path(translate, "example_htn", "An HDDL problem, shown as an example of the syntax.")
    _path(translate, "example_pddl", "Its PDDL form, which makes it an example of a translation.")
    _settings(translate, PromptSettings)
    experiment.add_argument("file", type=Path, metavar="FILE", help="The experiment, in YAML.")
    for sub in (translate, experiment):
        _path(sub, "out", "Where results go. A run resumes from them.", default="results")
        models = f"A well-known model, or {NO_MODEL} to use no model. Default: {DEFAULT_PRESET}."
        _flag(sub, "llm_name", models, choices=(*PRESETS, NO_MODEL), type=str.lower)
        unused = ("cache_dir", "prompt_file", "reasoning_chars")
        add_settings(sub, "any other model", ModelSettings, skip=unused)
        add_api_key(sub)
    for sub in (solve, check, translate, experiment):
        _settings(sub, EngineSettings)
    example.add_argument("folder", type=Path, metavar="DIR", help="Made if it does not exist.")


def run(args: argparse.Namespace) -> int:
    status: int = args.htn_action(args)
    return status


def _flag(parser: argparse.ArgumentParser, name: str, text: str, **shape: Any) -> None:
    """Add a flag under both its spellings, with underscores and with hyphens."""
    spellings = dict.fromkeys((f"--{name}", f"--{name.replace('_', '-')}"))
    default = f" Default: {shape['default']}." if shape.get("default") else ""
    parser.add_argument(*spellings, help=text + default, **shape)


def _path(parser: argparse.ArgumentParser, name: str, text: str, **shape: Any) -> None:
    _flag(parser, name, text, type=Path, metavar="PATH", **shape)


def _settings(parser: argparse.ArgumentParser, settings: type[Settings]) -> None:
    for spec in settings.describe():
        shape: dict[str, Any] = {"metavar": "|".join(spec.choices) or "VALUE"}
        if isinstance(spec.default, bool):
            shape = {"metavar": "true|false", "nargs": "?", "const": "true"}
        _flag(parser, spec.name, spec.help, default=str(spec.default).lower(), **shape)


def _engine(args: argparse.Namespace) -> EngineSettings:
    settings = EngineSettings.pick(vars(args))
    require_engine(settings)
    return settings


def _say(text: object) -> None:
    print(_printable(text), file=sys.stderr, flush=True)


def _printable(text: object) -> str:
    """Keep what came from a file or a model from steering the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in str(text))


def _solve(args: argparse.Namespace) -> int:
    budget = Budget(_engine(args))
    if args.optimize and budget.settings.engine != "builtin":
        raise invalid("--optimize needs the builtin engine.")
    if isinstance(args.tree, Path) and args.tree.suffix.lower() not in (".svg", ".txt"):
        raise invalid(f"--tree writes a .svg or a .txt file, which {args.tree} is not.")
    try:
        with no_collection():
            domain, problem = documents.read_in_any_case(args.domain, args.problem, budget)
            for warning in problem.content.warnings:
                _say(f"warning: {warning}")
            if problem.content.tasks is None:
                return _solve_classical(domain.content, problem, budget, args)
    except (LimitError, htn.UnsolvableError) as error:
        verdict = Grade.LIMIT if isinstance(error, LimitError) else Grade.UNSOLVABLE
        _say(Judgement(verdict, error.message))
        return 1
    result = find_plan(domain, problem, budget, optimize=args.optimize)
    if result.plan is None:
        _say(result)
        return 1
    if domain.content.has_costs or args.optimize:
        print(f"; cost = {htn.plan_cost(domain.content, problem.content, result.plan.actions):g}")
    print(htn.write_plan(result.plan), end="")
    if args.tree:
        print(f"\n{tree_text(result.plan)}", end="")
    if isinstance(args.tree, Path):
        draw = tree_svg if args.tree.suffix.lower() == ".svg" else tree_text
        args.tree.expanduser().write_text(draw(result.plan), encoding="utf-8")
    return 0


def _solve_classical(
    domain: htn.Domain,
    document: documents.Document[htn.Problem],
    budget: Budget,
    args: argparse.Namespace,
) -> int:
    if domain.tasks or args.tree or budget.settings.engine != "builtin":
        raise invalid(
            f"{document.name} has no task network (:htn). 'pyplanner htn translate' can add one."
        )
    problem = document.content
    actions = htn.solve_classical(domain, problem, deadline=budget, optimize=args.optimize)
    network = replace(problem, tasks=actions)
    htn.validate(
        domain,
        network,
        htn.Plan(tuple(map(htn.Node, actions))),
        deadline=None if args.optimize else budget,
    )
    print(*map(show, actions), f"; cost = {htn.plan_cost(domain, problem, actions):g}", sep="\n")
    return 0


def _check(args: argparse.Namespace) -> int:
    if (args.source is None) != (args.domain_pddl is None):
        raise invalid("--source and --domain_pddl go together: a PDDL problem and its domain.")
    settings = _engine(args)
    domain = documents.read_hddl_domain(args.domain)
    source = None
    if args.source is not None:
        classical = documents.read_pddl_domain(args.domain_pddl)
        original = documents.read_pddl_problem(args.source, classical.content)
        source = make_source(classical, original, domain.content)
    text = read_text(args.problem)
    result = judge(domain, text, name=str(args.problem), source=source, settings=settings)
    if result.verdict is Grade.SOLVED:
        result = replace(result, message=f"{result.message} No --source was given to compare with.")
    print(json.dumps({"version": VERSION, **result.to_dict()}) if args.json else _printable(result))
    return 0 if result.verdict.good else 1


def _translate(args: argparse.Namespace) -> int:
    settings = PromptSettings.pick(vars(args))
    suite = load_suite(
        domain_name=args.domain_name,
        domain_pddl=args.domain_pddl,
        domain_htn=args.domain_htn,
        prob_path=args.prob_path,
        pattern=args.pattern,
        example_htn=args.example_htn,
        example_pddl=args.example_pddl,
    )
    variant = "reduced" if settings.reduced_query else "full"
    return _run(make_jobs(suite, settings, variant=variant), args)


def _experiment(args: argparse.Namespace) -> int:
    return _run(read_experiment(args.file), args)


def _run(jobs: Sequence[Job], args: argparse.Namespace) -> int:
    """Exit 0 when every problem was judged, whatever the verdicts."""
    settings, out = _engine(args), args.out.expanduser()
    model, limit_s = ModelSettings.pick(vars(args)), settings.time_limit_s
    translator = choose_translator(args.llm_name, model, time_limit_s=limit_s, api_key=args.api_key)
    if any(job.settings.reduced_query for job in jobs):
        _say("A reduced query uses a fixed template: it ignores the --add options and examples.")
    rows = run_jobs(jobs, translator, settings, out, report=_say)
    print(f"{table(rows)}\nResults are in {out}: summary.csv, summary.md and a folder a problem.")
    unjudged = [row for row in rows if not Grade(row.verdict).judged]
    if unjudged:
        _say(f"{len(unjudged)} not judged; the same command tries them again. {unjudged[0].reason}")
    return 1 if unjudged else 0


def _example(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser()
    shipped = resources.files("pyplanner_app.translation").joinpath("example")
    files = {folder / file.name: file.read_bytes() for file in shipped.iterdir()}
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise invalid(f"{path} exists and differs from the example. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    print(f"Try: pyplanner htn solve {folder / 'domain.hddl'} {folder / 'example.hddl'}")
    return 0

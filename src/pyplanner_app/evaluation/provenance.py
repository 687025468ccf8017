"""What `run.json` records beside the settings, so that someone else can repeat a run."""

from __future__ import annotations

import json
import platform
import sys
from collections.abc import Collection, Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyplanner
from pyplanner import library
from pyplanner.digest import sha256
from pyplanner.household.language import everyday
from pyplanner.methods.prompting import load_prompts

if TYPE_CHECKING:
    from pyplanner_app.evaluation.tasks import Case
    from pyplanner_app.evaluation.variants import Variant

_CLIENTS = ("ollama", "openai", "anthropic")
_FILE_SETTINGS = ("lexicon", "safety_rules", "domain")


def digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode())[:16]


def files_digest(name: str) -> str:
    """Of a file, or of the models and settings in a domain's folder; nothing if there is none."""
    path = Path(name).expanduser()
    files = [path]
    if name and path.is_dir():
        files = sorted(f for f in path.iterdir() if f.suffix.lower() in (".pddl", ".hddl", ".yaml"))
    contents = [file.read_bytes().hex() for file in files if file.is_file()]
    return digest(contents) if contents else ""


def inputs(
    cases: Sequence[Case], variants: Sequence[Variant], values: Mapping[str, Any]
) -> dict[str, Any]:
    """The product's version, and a hash of each thing that a run reads."""
    of_domain = library.load_domain(values).vocabulary.prompts
    prompts = load_prompts(of_domain, values.get("prompt_file", ""))
    reading = everyday.data("reading")
    hashes = {
        "prompts": digest([prompts.texts, prompts.examples]),
        "reader's prompt": digest([reading["system"], reading["examples"]]),
        "tasks": digest(sorted((case.id, case.digest) for case in cases)),
    }
    hashes |= {f"method {one.method}": one.file.digest for one in variants if one.file}
    hashes |= {n: found for n in _FILE_SETTINGS if (found := files_digest(values.get(n, "")))}
    return {
        "product_version": pyplanner.__version__,
        "python": platform.python_version(),
        "hashes": hashes,
    }


def findings(episodes: Collection[Mapping[str, Any]]) -> dict[str, Any]:
    """What ran, the server's own names for each model, the clients' versions and scenes' hashes."""
    served: dict[str, set[str]] = {}
    scenes = {}
    for episode in episodes:
        for call in episode.get("calls", ()):
            if name := call.get("reply", {}).get("model"):
                served.setdefault(call["model"], set()).add(name)
        if episode.get("scene_digest"):
            scenes[episode["scene"]] = episode["scene_digest"]
    clients = {name: metadata.version(name) for name in _CLIENTS if sys.modules.get(name)}
    return {
        "methods": list(dict.fromkeys(episode["method"] for episode in episodes)),
        "repeats": len({episode.get("repeat", 0) for episode in episodes}),
        "served_models": {name: sorted(names) for name, names in served.items()},
        "clients": clients,
        "scenes": scenes,
    }


def merged(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """A resumed run's record. `changed` names what was not the same for all its episodes."""
    record = {**earlier, **later}
    changed = set(earlier.get("changed", ()))
    if earlier.get("product_version") not in (None, record.get("product_version")):
        changed.add("product_version")
    for key in ("hashes", "clients"):
        before, now = earlier.get(key, {}), later.get(key, {})
        record[key] = before | now
        changed |= {name for name in now if before.get(name, now[name]) != now[name]}
    if "scenes" in record:
        record["hashes"]["scenes"] = digest(record["scenes"])
    return record | {"changed": sorted(changed - {"tasks"})}

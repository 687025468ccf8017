"""Reading chosen files of a pinned public repository, from GitHub or a mirror."""

from __future__ import annotations

import contextlib
import fnmatch
import http.client
import os
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

from pyplanner.errors import ErrorCode, PlannerError, invalid

GITHUB = "https://github.com"

_ARCHIVES = (".tar.gz", ".tgz", ".tar")
_MAX_FILE_BYTES = 64 * 2**20
_SILENCE_S = 60
_DOWNLOAD_S = 3600

Files = Iterator[tuple[str, bytes]]


@dataclass(frozen=True)
class Repository:
    owner: str
    name: str
    commit: str
    licence: str

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}"

    def at(self, source: str) -> str:
        """Its address under `source`: a template, or what stands in for https://github.com."""
        template = source if "{" in source else source.rstrip("/") + "/{owner}/{name}"
        try:
            return template.format(owner=self.owner, name=self.name, commit=self.commit)
        except (LookupError, ValueError, AttributeError):
            raise invalid("A source URL may hold only {owner}, {name} and {commit}.") from None


RL_THOR = Repository("Kajiih", "rl_ai2thor", "5907c98545245efc0f060db55e5d2307de8801d2", "MIT")
EMBODIED_REASONER = Repository(
    "zwq2018", "embodied_reasoner", "885d95b57a8d05fefcc50755027f31b1f98e25d6", "MulanPSL-2.0"
)
ALFRED = Repository("askforalfred", "alfred", "f91f4c0c96c7a29f33d0557f86b0a21035379b3b", "MIT")
PROCTHOR = Repository(
    "allenai", "procthor", "53d5bd4c8c96a699e6a615dc390abb670cc9d353", "Apache-2.0"
)


def files(repository: Repository, source: str, patterns: Sequence[str]) -> Files:
    """The path and content of each file that matches a pattern, in which `*` also matches `/`.

    The address may be a git repository, of which only these files are downloaded, a tar archive
    with one folder at its top as GitHub makes them, or a folder. Nothing is unpacked to disk.
    """
    address = repository.at(source)
    parts = urlsplit(address)
    local = urllib.request.url2pathname(parts.path) if parts.scheme == "file" else address
    folder = Path(local).expanduser()
    found = False
    try:
        if parts.path.lower().endswith(_ARCHIVES):
            url = address if "://" in address else folder.resolve().as_uri()
            listed = _from_archive(url, repository, patterns)
        elif folder.is_dir() and not any((folder / name).exists() for name in (".git", "HEAD")):
            listed = _from_folder(folder, patterns)
        else:
            listed = _from_git(address, folder, repository, patterns)
        for path, content in listed:
            found = True
            yield path, content
        if not found:
            raise OSError(f"it has no file like {patterns[0]}")
    except (OSError, EOFError, ValueError, *_DAMAGE) as error:
        shown = address.replace(parts.netloc, parts.netloc.rpartition("@")[2])
        cause = str(getattr(error, "reason", error)).replace(address, shown).rstrip(".")
        message = f"Cannot fetch {repository} from {shown}: {cause}. --source-url names a mirror."
        raise PlannerError(ErrorCode.MISSING_OBJECT, message) from None


_DAMAGE = (tarfile.TarError, zlib.error, http.client.HTTPException, subprocess.SubprocessError)


def _wanted(path: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch.fnmatchcase(path, pattern) for pattern in patterns)


def _from_folder(folder: Path, patterns: Sequence[str]) -> Files:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if _wanted(name, patterns) and path.is_file():
            yield name, path.read_bytes()


def _from_archive(url: str, repository: Repository, patterns: Sequence[str]) -> Files:
    with urllib.request.urlopen(url, timeout=_SILENCE_S) as response:
        yield from _untar(response, repository, patterns)


def _untar(stream: IO[bytes], repository: Repository, patterns: Sequence[str]) -> Files:
    with tarfile.open(fileobj=stream, mode="r|*") as archive:
        # `git archive` records the commit there.
        commit = archive.pax_headers.get("comment", repository.commit)
        if commit != repository.commit:
            raise OSError(f"it holds the commit {commit[:40]!r}, not {repository.commit}")
        for member in archive:
            path = member.name.removeprefix("./")
            path = path if _wanted(path, patterns) else path.partition("/")[2]
            if member.isfile() and _wanted(path, patterns):
                if member.size > _MAX_FILE_BYTES:
                    raise OSError(f"{path} is larger than {_MAX_FILE_BYTES // 2**20} MiB")
                if file := archive.extractfile(member):
                    yield path, file.read()
        # A stream that ends between two members looks whole to tarfile.
        if not archive.fileobj.read(1):
            raise OSError("the archive was cut short")


def _from_git(address: str, folder: Path, repository: Repository, patterns: Sequence[str]) -> Files:
    if not shutil.which("git"):
        archive = f"{GITHUB}/{{owner}}/{{name}}/archive/{{commit}}.tar.gz"
        raise OSError(f"git is not installed. Install it, or give the source URL '{archive}'")
    with contextlib.ExitStack() as stack:
        if not folder.is_dir():
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pyplanner-")))
            _download(address, folder, repository.commit, patterns)
        blobs = _blobs(folder, repository.commit, patterns)
        pipes = subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL
        command = ["git", "-C", str(folder), "cat-file", "--batch"]
        git = stack.enter_context(subprocess.Popen(command, -1, None, *pipes))
        assert git.stdin and git.stdout
        for path, key in blobs.items():
            git.stdin.write(f"{key}\n".encode())
            git.stdin.flush()
            header = git.stdout.readline().split()
            if len(header) != 3:
                raise OSError(f"it lacks the content of {path}")
            yield path, git.stdout.read(int(header[2]) + 1)[:-1]


def _download(address: str, folder: Path, commit: str, patterns: Sequence[str]) -> None:
    """Fetch one commit without its files, then the wanted files in one request."""
    _git(folder, "init", "--bare", "--quiet")
    _git(folder, "remote", "add", "--", "origin", address)
    fetch = ("fetch", "--quiet", "--no-tags", "--filter=blob:none")
    try:
        _git(folder, *fetch, "--depth=1", "origin", commit)
    except OSError as error:
        # A plain web server can only give everything.
        if "dumb http" not in str(error):
            raise
        _git(folder, "fetch", "--quiet", "origin")
    listed = _git(folder, "rev-list", "--objects", "--missing=print", "--max-count=1", commit)
    missing = {line[1:] for line in listed.splitlines() if line.startswith("?")}
    if keys := missing.intersection(_blobs(folder, commit, patterns).values()):
        no_history = ("-c", "fetch.negotiationAlgorithm=noop")
        _git(folder, *no_history, *fetch, "--stdin", "origin", stdin="\n".join(keys) + "\n")


def _blobs(folder: Path, commit: str, patterns: Sequence[str]) -> dict[str, str]:
    """The id of each wanted file, by its path."""
    try:
        listed = _git(folder, "ls-tree", "-r", "-z", "--full-tree", commit)
    except OSError:
        raise OSError(f"it does not have the commit {commit}") from None
    entries = (entry.partition("\t") for entry in listed.split("\0"))
    return {path: about.split()[2] for about, _, path in entries if _wanted(path, patterns)}


def _git(folder: Path, *words: str, stdin: str = "") -> str:
    patience = {"GIT_HTTP_LOW_SPEED_LIMIT": "1", "GIT_HTTP_LOW_SPEED_TIME": str(_SILENCE_S)}
    done = subprocess.run(
        ["git", "-C", str(folder), *words],
        input=stdin.encode(),
        capture_output=True,
        env={**os.environ, **patience, "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"},
        timeout=_DOWNLOAD_S,
        check=False,
    )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        fatal = [line.removeprefix("fatal: ") for line in lines if line.startswith("fatal: ")]
        raise OSError([*fatal, *lines, "git failed"][0])
    return done.stdout.decode(errors="replace")

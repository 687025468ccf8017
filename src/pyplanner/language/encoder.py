"""The sentence encoder: a small pretrained model on ONNX Runtime, used as it comes.

Only `fetch` touches the network. Nothing heavy is imported until a phrase is encoded.
"""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pyplanner.digest import sha256
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.stopwatch import loading

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
LICENCE = "Apache-2.0"
_MODEL, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
SHA256 = {
    _MODEL: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_PACKAGES = ("onnxruntime", "tokenizers")
_MAX_TOKENS = 64


def folder() -> Path:
    """Where the encoder is kept: `PYPLANNER_ENCODER_DIR`, or else the user's cache."""
    if chosen := os.environ.get("PYPLANNER_ENCODER_DIR"):
        return Path(chosen).expanduser()
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache, "pyplanner", "encoder")


def remedy() -> str:
    """What would make the encoder available, or nothing if it is."""
    if not all(map(importlib.util.find_spec, _PACKAGES)):
        return "Install `pyplanner-ros[encoder]`, then run `pyplanner data fetch --encoder`."
    return "Run `pyplanner data fetch --encoder`." if _lacking(folder()) else ""


def fetch() -> bool:
    """Download whatever is absent or damaged, and return whether anything was.

    Raises `MODEL_UNREACHABLE`. A file is in place only once its hash has been checked.
    """
    home = folder()
    if not (wanted := _lacking(home)):
        return False
    try:
        from huggingface_hub import hf_hub_download

        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            for name in wanted:
                got = Path(hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=scratch))
                if _hash(got) != SHA256[name]:
                    raise ValueError(f"{name} does not have the pinned hash")
                got.replace(home / got.name)
    except Exception as error:  # The hub's client raises its transport's errors, of any class.
        cause = str(error).partition("\n")[0] or type(error).__name__
        message = f"Cannot fetch the sentence encoder {REPOSITORY} into {home}: {cause}"
        raise PlannerError(ErrorCode.MODEL_UNREACHABLE, message) from error
    return True


class Encoder:
    """Turns phrases into unit vectors, whose dot product says how alike their meanings are."""

    def __init__(self, home: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._home = home
        self._session = onnxruntime.InferenceSession(
            str(home / Path(_MODEL).name), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(home / _TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self.encode = functools.lru_cache(maxsize=256)(self._encode)

    def _encode(self, phrase: str) -> Vectors:
        import numpy as np

        ids = np.array([self._tokenizer.encode(phrase).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        unit: Vectors = mean / np.linalg.norm(mean)
        return unit

    @loading()
    def encode_all(self, phrases: Sequence[str]) -> Vectors:
        """One row a phrase, kept on disk for the next process.

        They go one at a time: the model quantizes a batch as a whole, so that in a batch a phrase's
        vector would depend on its neighbours.
        """
        import numpy as np

        key = sha256("\n".join((REVISION, *phrases)).encode())[:24]
        stored = self._home / f"vectors-{key}.npy"
        with contextlib.suppress(OSError, ValueError, EOFError):
            known: Vectors = np.load(stored)
            return known
        vectors = np.stack([self._encode(phrase) for phrase in phrases])
        with contextlib.suppress(OSError):
            with tempfile.NamedTemporaryFile(dir=self._home, delete=False) as file:
                np.save(file, vectors)
            Path(file.name).replace(stored)
        return vectors


@loading()
def load() -> Encoder | None:
    """The process's one encoder, or None while there is a `remedy`."""
    home = folder()
    if home not in _loaded and not remedy():
        _loaded[home] = Encoder(home)
    return _loaded.get(home)


_loaded: dict[Path, Encoder] = {}


def _lacking(home: Path) -> list[str]:
    return [name for name, pinned in SHA256.items() if _hash(home / Path(name).name) != pinned]


def _hash(path: Path) -> str:
    return sha256(path.read_bytes()) if path.is_file() else ""

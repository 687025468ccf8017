"""The check of the sentence encoder."""

from __future__ import annotations

from collections.abc import Iterator

from pyplanner.language import encoder
from pyplanner_app.doctor.finding import Finding, Status, probe_python

_SUBJECT = "Encoder"
_WITHOUT = "Things must be named, not described."
_TRIAL = "from pyplanner.language import encoder; encoder.load().encode('a mug')"


def check_encoder() -> Iterator[Finding]:
    """It is never a problem, since everything else works without it."""
    if fix := encoder.remedy():
        detail = f"The sentence encoder is missing or damaged. {_WITHOUT}"
        yield Finding(_SUBJECT, Status.OPTIONAL, detail, fix)
    elif not (trial := probe_python(_TRIAL)).ok:
        detail = f"The sentence encoder does not run: {trial.text}. {_WITHOUT}"
        yield Finding(_SUBJECT, Status.OPTIONAL, detail, "Reinstall onnxruntime and tokenizers.")
    else:
        yield Finding(_SUBJECT, Status.OK, f"{encoder.REPOSITORY} is in {encoder.folder()}.")

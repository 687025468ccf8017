"""Text for a font that has only ASCII."""

from __future__ import annotations

import contextlib
import re

_UNPRINTABLE = re.compile(r"[^\n -~]+")


def transliterated(words: str) -> str:
    """Chinese becomes pinyin, and so on. Without anyascii, other letters become a question mark."""
    if not words.isascii():
        with contextlib.suppress(ImportError):  # rosdep has no key for it.
            from anyascii import anyascii

            words = anyascii(words)
    return _UNPRINTABLE.sub("?", words.expandtabs(1))

"""Hashes that name or check stored things."""

from __future__ import annotations


def sha256(data: bytes) -> str:
    """In hexadecimal. hashlib is imported late, since OpenSSL adds 4 MB to a process."""
    import hashlib

    return hashlib.sha256(data).hexdigest()

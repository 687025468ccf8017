"""Values as they go into a CSV file that someone will open in a spreadsheet."""

from __future__ import annotations


def csv_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return round(value, 6)
    if isinstance(value, str):
        value = value.replace("\0", "")
        if value.startswith(("\t", "\r")) or value.lstrip().startswith(("=", "+", "-", "@")):
            return f"'{value}"
    return value

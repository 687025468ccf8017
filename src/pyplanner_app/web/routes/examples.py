"""The example of each route, which the API page shows as a command and can send."""

from typing import Any


def example(query: str = "", body: object = None) -> dict[str, Any]:
    """A route's options. The page fills in what stands in braces from the running console."""
    return {"openapi_extra": {"x-example": {"query": query, "body": body}}}

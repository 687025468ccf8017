"""Traces: what one task knew and did, written as it happens. docs/traces.md has the format."""

from pyplanner.trace.reader import Trace, TraceEvent, parse_trace, read_trace
from pyplanner.trace.writer import TRACE_VERSION, TraceWriter

__all__ = ["TRACE_VERSION", "Trace", "TraceEvent", "TraceWriter", "parse_trace", "read_trace"]

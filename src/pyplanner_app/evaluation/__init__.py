"""Benchmarks: task sets, reference plans, episodes, their scores and the report."""

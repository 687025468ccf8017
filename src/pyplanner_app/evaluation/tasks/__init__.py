"""Task sets: the shipped ones, ALFRED's splits and users' files."""

from pyplanner_app.evaluation.tasks.case import Case, Failure, Layout
from pyplanner_app.evaluation.tasks.sets import SHIPPED, load_cases, sample, without_sentences

__all__ = ["SHIPPED", "Case", "Failure", "Layout", "load_cases", "sample", "without_sentences"]

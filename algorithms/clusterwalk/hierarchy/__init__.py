"""CURE, and the other four linkages through the same loop."""

from clusterwalk.hierarchy.algorithm import cure
from clusterwalk.hierarchy.clusters import LINKAGES
from clusterwalk.hierarchy.linkages import five_distances

__all__ = ["LINKAGES", "cure", "five_distances"]

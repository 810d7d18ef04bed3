"""PAM, CLARA, CLARANS, CURE, hierarchical clustering and k-means as generators of steps."""

from clusterwalk.errors import InputError
from clusterwalk.fast.precompile import compile_kernels
from clusterwalk.hierarchy import HierarchicalStep, cure, hierarchical
from clusterwalk.partitioning.clara import ClaraStep, clara
from clusterwalk.partitioning.clarans import ClaransStep, clarans
from clusterwalk.partitioning.kmeans import KMeansStep, kmeans
from clusterwalk.partitioning.pam import pam
from clusterwalk.partitioning.steps import PamStep

__all__ = [
    "ClaraStep",
    "ClaransStep",
    "HierarchicalStep",
    "InputError",
    "KMeansStep",
    "PamStep",
    "clara",
    "clarans",
    "compile_kernels",
    "cure",
    "hierarchical",
    "kmeans",
    "pam",
]

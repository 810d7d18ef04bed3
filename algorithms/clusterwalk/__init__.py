"""PAM, CLARA, CLARANS, CURE and k-means as generators of steps."""

from clusterwalk.errors import InputError
from clusterwalk.hierarchy import cure
from clusterwalk.partitioning.clara import clara
from clusterwalk.partitioning.clarans import clarans
from clusterwalk.partitioning.kmeans import kmeans
from clusterwalk.partitioning.pam import pam

__all__ = ["InputError", "clara", "clarans", "cure", "kmeans", "pam"]

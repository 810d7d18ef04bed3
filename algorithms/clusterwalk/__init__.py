"""PAM, CLARA, CLARANS, CURE and k-means as generators of steps."""

from clusterwalk.errors import InputError
from clusterwalk.partitioning.pam import pam

__all__ = ["InputError", "pam"]

"""What the steps of every algorithm have in common."""

from typing import ClassVar


class Step:
    """The state after one action. A kept step stays valid, and can be read in any order."""

    __slots__ = ()
    kind: ClassVar[str]

    @property
    def nbytes(self) -> int:
        """Roughly the memory that keeping this step adds to keeping the steps before it."""
        return 256

    @property
    def working_nbytes(self) -> int:
        """On a run's first step: roughly the memory that its generator holds, besides, until it ends."""
        return 0

"""The steps that `cure` yields. They name a cluster by its id, which is its lowest row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeVar, cast

from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.hierarchy.records import MergeRecords
from clusterwalk.hierarchy.replay import Bookmark, Change, Pick, Replay, keeps_bookmarks
from clusterwalk.hierarchy.state import QueueRow, State
from clusterwalk.hierarchy.workspace import Checkpoint
from clusterwalk.step import Step

Value = TypeVar("Value")


def remembered(checkpoint: Checkpoint, merge: int | None, work_out: Callable[[], Value]) -> Value:
    """Cache the latest replay of a run, so that reading several attributes of one step replays it once.

    Threads may share the cache, because its one entry is read and written whole.
    """
    for arrays, known, value in checkpoint.setup.recent[:]:
        if arrays is checkpoint.arrays and known == merge:
            return cast(Value, value)
    answer = work_out()
    checkpoint.setup.recent[:] = [(checkpoint.arrays, merge, answer)]
    return answer


def _latest_bookmarks(checkpoint: Checkpoint) -> list[Bookmark]:
    for arrays, _merge, value in checkpoint.setup.recent[:]:
        if arrays is checkpoint.arrays and isinstance(value, Replay):
            return value.bookmarks
    return []


class WithState(Step):
    """A step after which Q and T can be read."""

    __slots__ = ()

    @property
    def state(self) -> State:
        raise NotImplementedError

    @property
    def queue(self) -> tuple[QueueRow, ...]:
        return self.state.queue

    @property
    def tree(self) -> Mapping[int, Floats]:
        return self.state.tree


@dataclass(frozen=True, eq=False)
class AtCheckpoint(WithState):
    """A step that falls exactly on a checkpoint, so that no merge has to be replayed for it."""

    _checkpoint: Checkpoint = field(repr=False)
    clusters_left: int

    @property
    def state(self) -> State:
        return remembered(self._checkpoint, None, lambda: State(self._checkpoint.restore()))

    @property
    def nbytes(self) -> int:
        return self._checkpoint.nbytes + 12 * len(self._checkpoint.rows)


@dataclass(frozen=True, eq=False)
class Preparing(Step):
    """A step that comes before Q and T are built."""

    _working: int = field(repr=False)

    @property
    def working_nbytes(self) -> int:
        return self._working


@dataclass(frozen=True, eq=False)
class Sampled(Preparing):
    """A random sample was drawn, and only its rows will be clustered."""

    kind: ClassVar[Literal["sampled"]] = "sampled"
    rows: Rows

    @property
    def nbytes(self) -> int:
        return 256 + self.rows.nbytes


@dataclass(frozen=True, eq=False)
class Partitioned(Preparing):
    """The rows were split at random into parts, and each part will first be clustered alone."""

    kind: ClassVar[Literal["partitioned"]] = "partitioned"
    parts: tuple[Rows, ...]

    @property
    def nbytes(self) -> int:
        return 256 + sum(part.nbytes + 128 for part in self.parts)


@dataclass(frozen=True, eq=False)
class Started(AtCheckpoint):
    """Q and T were built for one `part`. If that is None, they hold all that is being clustered."""

    kind: ClassVar[Literal["started"]] = "started"
    part: int | None
    target: int  # Merging goes on until Q holds this many clusters.

    @property
    def working_nbytes(self) -> int:
        return self._checkpoint.setup.working_nbytes(len(self._checkpoint.rows))

    @property
    def labels(self) -> Rows:
        return self.state.labels


@dataclass(frozen=True, eq=False)
class Batch:
    """The merges from one checkpoint to the next, whose steps share this record."""

    checkpoint: Checkpoint
    records: MergeRecords
    answers: Floats  # What their searches saved for a replay.
    part: int | None


@dataclass(frozen=True, eq=False, slots=True)
class Merged(WithState):
    """The clusters u and v were merged into w.

    The fields, `centroid` and `scattered` were recorded by the run. Reading Q, T or any detail of the merge
    replays it from a checkpoint.
    """

    kind: ClassVar[Literal["merged"]] = "merged"
    _batch: Batch = field(repr=False)
    _index: int = field(repr=False)
    number: int  # The merges of the whole run are numbered from 1.
    u: int
    v: int
    distance: float
    size: int
    clusters_left: int
    change_count: int

    @property
    def w(self) -> int:
        return min(self.u, self.v)

    @property
    def part(self) -> int | None:
        return self._batch.part

    @property
    def pick_count(self) -> int:
        return min(self.size, int(self._batch.records.picks.shape[1]))

    @property
    def centroid(self) -> Floats:
        return frozen(
            self._batch.checkpoint.setup.origin.restore(self._batch.records.centroids[self._index].copy())
        )

    @property
    def scattered(self) -> Rows:
        """The rows picked to represent w, in order. Only CURE's own linkage picks any."""
        return self._batch.checkpoint.rows[self._batch.records.picks[self._index, : self.pick_count]]

    @property
    def representatives(self) -> Floats:
        setup = self._batch.checkpoint.setup
        if setup.linkage != "cure":
            return self.tree[self.w]
        picked, centroid = setup.points[self.scattered], self._batch.records.centroids[self._index]
        return setup.origin.restore(picked + setup.alpha * (centroid - picked))

    @property
    def replay(self) -> Replay:
        checkpoint, answers = self._batch.checkpoint, self._batch.answers
        bookmarks = _latest_bookmarks(checkpoint)
        return remembered(
            checkpoint, self._index, lambda: Replay(checkpoint, answers, self._index, bookmarks)
        )

    @property
    def state(self) -> State:
        return self.replay.after

    @property
    def labels(self) -> Rows:
        return self.state.labels

    @property
    def picks(self) -> tuple[Pick, ...]:
        return self.replay.picks

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.replay.changes

    @property
    def nbytes(self) -> int:
        if self._index:
            return 288
        batch = self._batch  # The first step of a batch counts what all of them share.
        return 288 + batch.checkpoint.nbytes + batch.answers.nbytes + sum(a.nbytes for a in batch.records)


@dataclass(frozen=True, eq=False)
class OutliersDropped(AtCheckpoint):
    """Small clusters left Q and T, and each of the others found its closest cluster again."""

    kind: ClassVar[Literal["outliers_dropped"]] = "outliers_dropped"
    phase: int  # Phase 1 drops single points, and phase 2 drops small clusters.
    largest: int  # The size up to which a cluster counts as an outlier.
    clusters: Rows  # The clusters that were dropped, smallest first.
    rows: Rows  # The points of those clusters.
    spared: int  # How many more were as small, but had to stay so that k remain.

    @property
    def labels(self) -> Rows:
        return self.state.labels

    @property
    def nbytes(self) -> int:
        return super().nbytes + self.clusters.nbytes + self.rows.nbytes


@dataclass(frozen=True, eq=False)
class Labelled(AtCheckpoint):
    """`count` points outside the clusters each took the cluster of the nearest representative."""

    kind: ClassVar[Literal["labelled"]] = "labelled"
    labels: Rows
    count: int

    @property
    def nbytes(self) -> int:
        return 256  # The last step shares these arrays, and counts them.


@dataclass(frozen=True, eq=False)
class Finished(AtCheckpoint):
    """Q holds k clusters, and every row has a label. `outliers` are the rows that were dropped."""

    kind: ClassVar[Literal["finished"]] = "finished"
    labels: Rows
    outliers: Rows

    @property
    def nbytes(self) -> int:
        workspaces = 2 if keeps_bookmarks(self._checkpoint) else 1
        held = self._checkpoint.setup.held_nbytes(len(self._checkpoint.rows) + len(self.outliers), workspaces)
        return super().nbytes + self.labels.nbytes + self.outliers.nbytes + held


CureStep = Sampled | Partitioned | Started | Merged | OutliersDropped | Labelled | Finished

"""The two tables that describe a result: the clusters, and the clusters against the known labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from markupsafe import Markup

from clusterwalk.arrays import Floats, Rows
from clusterwalk_app.data.dataset import Coded
from clusterwalk_app.frames.object_values import shortened, values_of
from clusterwalk_app.methods.known_groups import agreement_with_known_groups
from clusterwalk_app.methods.method import Clustering
from clusterwalk_app.methods.summary.profiles import Profile, profiles_of
from clusterwalk_app.methods.summary.traits import average_text, nearest_cluster, traits_in_table
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.text import _, listed, ngettext, number
from clusterwalk_app.text.markup import rich, sentences

_MOST_COLUMNS = 8
_MOST_KNOWN_LABELS = 10
_MOST_MEMBERS = 8


@dataclass(frozen=True)
class ClusterTable:
    """A table with a row of cells for each of the clusters that were asked for."""

    title: str
    headings: list[str]
    cells: list[list[str]]
    note: str = ""
    traits: Sequence[Markup] = ()  # what sets each of those clusters apart


class Summary:
    """Describes one result. What takes a pass over all the objects is worked out once."""

    def __init__(self, objects: Objects, found: Clustering) -> None:
        self._objects, self._medoids, self._scaled_centres = objects, found.medoid_rows, found.centres
        self._names = found.cluster_names
        self.labels = found.labels()
        self._sizes = np.bincount(self.labels, minlength=len(self._names))

    @property
    def names(self) -> list[str]:
        """The clusters' names. A numbered medoid is “point 8”, so that it is not read as cluster 8."""
        return [
            ngettext("point {names}", "points {names}", 1, names=name)
            if self._medoids is not None and name.isdecimal()
            else shortened(name)
            for name in self._names
        ]

    def clusters(self, shown: Sequence[int]) -> ClusterTable:
        return self._in_matrix(shown) if self._objects.is_matrix else self._in_table(shown)

    def against_known_labels(self, shown: Sequence[int]) -> ClusterTable | None:
        """Count the objects of each cluster by their known label, if the data set has any."""
        known = self._objects.dataset.known_labels
        if known is None or self._agreement is None:
            return None
        levels, counts = self._known_counts
        headings = [*(shortened(known.levels[level]) for level in levels), _("other labels"), _("no label")]
        used = np.flatnonzero(counts.any(axis=0))
        return ClusterTable(
            _("The clusters against the known label, “{column}”", column=shortened(known.name)),
            [headings[column] for column in used],
            [[number(count) for count in counts[label, used]] for label in shown],
            rich(
                'The <dfn data-term="agreement">agreement</dfn> is {agreement}, where 1 is a perfect match.',
                agreement=round(self._agreement, 2),
            ),
        )

    @cached_property
    def _agreement(self) -> float | None:
        return agreement_with_known_groups(self._objects, self.labels)

    @cached_property
    def _known_counts(self) -> tuple[list[int], Rows]:
        """The commonest labels, and each cluster's counts of those, of all the others, and of none."""
        known = self._objects.dataset.known_labels
        assert isinstance(known, Coded)
        codes = known.codes[self._objects.rows]
        totals = np.bincount(codes[codes >= 0], minlength=len(known.levels))
        levels = np.sort(np.argsort(-totals, kind="stable")[:_MOST_KNOWN_LABELS])
        width = len(levels) + 2
        column_of = np.full(len(known.levels) + 1, width - 2)
        column_of[levels], column_of[-1] = np.arange(len(levels)), width - 1
        counts = np.bincount(self.labels * width + column_of[codes], minlength=len(self._names) * width)
        return levels.tolist(), counts.reshape(-1, width)

    @cached_property
    def _profiles(self) -> list[Profile]:
        return profiles_of(self._objects, self.labels, len(self._names))

    @cached_property
    def _columns(self) -> list[int]:
        """The columns to show. Of many, they are those in which the clusters differ most."""
        weights = [-float(self._sizes @ profile.contrast**2) for profile in self._profiles]
        return sorted(np.argsort(weights, kind="stable")[:_MOST_COLUMNS].tolist())

    @cached_property
    def _centres(self) -> Floats:
        """The centres in the original units. Where the algorithm has none, the means stand for them."""
        centres, scaling = self._scaled_centres, self._objects.scaling
        if centres is None:
            return np.column_stack([profile.inside for profile in self._profiles])
        return scaling.undone(centres) if scaling else centres

    def _typical_values(self, label: int) -> list[str]:
        if (medoids := self._medoids) is not None:
            return values_of(self._objects, int(medoids[label]), self._columns)
        return [
            shortened(profile.commonest[label] or "–")
            if (profile := self._profiles[column]).commonest
            else average_text(self._centres[label, column], profile.spread[label])
            for column in self._columns
        ]

    def _without_rivals(self, label: int) -> Markup | None:
        if not self._sizes[label]:
            return rich("It has no points.")
        return rich("It holds all the points.") if self._sizes[label] == len(self.labels) else None

    def _in_table(self, shown: Sequence[int]) -> ClusterTable:
        if self._medoids is not None:
            title = _("The clusters and their medoids")
        elif self._scaled_centres is not None:
            title = _("The clusters and their centres")
        else:
            title = _("The clusters and their means")
        notes = []
        if len(self._columns) < len(self._profiles):
            notes.append(
                _(
                    "Of the {count} columns, the table has those in which the clusters differ most.",
                    count=len(self._profiles),
                )
            )
        return ClusterTable(
            title,
            [_("points"), *(shortened(self._profiles[column].name) for column in self._columns)],
            [[number(self._sizes[label]), *self._typical_values(label)] for label in shown],
            sentences(*notes),
            [self._without_rivals(label) or traits_in_table(self._profiles, label) for label in shown],
        )

    def _in_matrix(self, shown: Sequence[int]) -> ClusterTable:
        """A matrix has no columns, so describe each cluster by its members and by its distances."""
        objects, medoids = self._objects, self._medoids
        cells, traits = [], []
        for label in shown:
            is_member = self.labels == label
            members, summed = np.flatnonzero(is_member), is_member @ objects.values
            medoid = members[summed[members].argmin()] if medoids is None else medoids[label]
            distances = objects.values[medoid, members]
            named = [shortened(objects.name(medoid))] if medoids is None else []
            cells.append([number(len(members)), *named, number(distances.mean()), number(distances.max())])
            names = listed(map(shortened, objects.names(members)), _MOST_MEMBERS)
            traits.append(
                self._without_rivals(label)
                or sentences(
                    _("It holds {names}.", names=names),
                    nearest_cluster(summed, self.labels, label, self.names),
                )
            )
        headings = [_("points"), *([_("medoid")] if medoids is None else [])]
        headings += [_("mean distance to the medoid"), _("largest distance")]
        return ClusterTable(_("The clusters and their medoids"), headings, cells, traits=traits)

"""CURE as the lecture states it, with no heap and no tree: all pairs, at every merge."""

import math
from itertools import combinations
from statistics import fmean


def centroid(points, members):
    return [fmean(points[row][axis] for row in members) for axis in range(len(points[0]))]


def scattered(points, members, most):
    def farthest(rows, score):
        top = max(map(score, rows))
        return min(row for row in rows if math.isclose(score(row), top, rel_tol=1e-11, abs_tol=1e-13))

    centre = centroid(points, members)
    picks = [farthest(members, lambda row: math.dist(points[row], centre))]
    while len(picks) < min(most, len(members)):
        rest = [row for row in members if row not in picks]
        picks.append(farthest(rest, lambda row: min(math.dist(points[row], points[p]) for p in picks)))
    return picks


def represent(points, members, linkage="cure", representatives=10, alpha=0.3):
    centre = centroid(points, members)
    if linkage == "centroid":
        return [centre]
    if linkage != "cure":
        return [points[row] for row in members]
    return [
        [p + alpha * (c - p) for p, c in zip(points[row], centre, strict=True)]
        for row in scattered(points, members, representatives)
    ]


def distance(a, b, linkage="cure"):
    combine = {"average": fmean, "complete": max}.get(linkage, min)
    return combine(math.dist(p, q) for p in a for q in b)


def all_distances(reps, linkage="cure"):
    """For each cluster, its distance to each other."""
    table = {u: {} for u in reps}
    for u, v in combinations(reps, 2):
        table[u][v] = table[v][u] = distance(reps[u], reps[v], linkage)
    return table


def merges(points, k, clusters=None, linkage="cure", **settings):
    """Yield (u, v, distance, members by id, representatives by id) after each merge."""
    members = {min(rows): sorted(rows) for rows in clusters or [[row] for row in range(len(points))]}
    reps = {u: represent(points, rows, linkage, **settings) for u, rows in members.items()}
    while len(members) > k:
        table = all_distances(reps, linkage)
        least, u, v = min((d, u, v) for u in table for v, d in table[u].items())
        members[u] = sorted(members[u] + members.pop(v))
        del reps[v]
        reps[u] = represent(points, members[u], linkage, **settings)
        yield u, v, least, dict(members), dict(reps)

"""PAM as the rules state it, on a full matrix `d`, with every cost summed afresh."""

import math


def first_lowest(options, value, scale=0):
    values = [value(option) for option in options]
    least = min(values)
    return next(
        option
        for option, found in zip(options, values, strict=True)
        if found - least <= 1e-12 * max(least, scale)
    )


def cost(d, medoids):
    return math.fsum(min(row[medoid] for medoid in medoids) for row in d)


def nearest(d, medoids, ties=None):
    def medoid_of(o):
        preferred = [medoid for medoid in medoids if medoid == (ties or {}).get(o)]
        return o if o in medoids else first_lowest(preferred + sorted(medoids), d[o].__getitem__)

    return [medoid_of(o) for o in range(len(d))]


def after(medoids, leaving, entering):
    return sorted({*medoids, entering} - {leaving})


def pairs(d, medoids):
    return [
        (leaving, entering) for leaving in medoids for entering in range(len(d)) if entering not in medoids
    ]


def build(d, k):
    picks = []
    while len(picks) < k:
        others = [o for o in range(len(d)) if o not in picks]
        picks.append(first_lowest(others, lambda o: cost(d, [*picks, o])))
    return picks


def park_jun_scores(d):
    return [math.fsum(row[j] / math.fsum(row) for row in d if any(row)) for j in range(len(d))]


def park_jun(d, k):
    picks, scores = [], park_jun_scores(d)
    while len(picks) < k:
        picks.append(first_lowest([o for o in range(len(d)) if o not in picks], scores.__getitem__))
    return picks


def pam(d, start):
    """The swaps made, and the final medoids."""
    medoids, swaps = sorted(start), []
    while len(medoids) < len(d):
        costs = {pair: cost(d, after(medoids, *pair)) for pair in pairs(d, medoids)}
        now = cost(d, medoids)
        best = first_lowest(list(costs), costs.get, now)
        if costs[best] > now or math.isclose(costs[best], now, rel_tol=1e-12):
            break
        swaps.append(best)
        medoids = after(medoids, *best)
    return swaps, medoids

"""Chooses few programs that between them reach the combinations that are missed."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import chain

from conformance.runner.identity import program_key
from conformance.tools.coverage.axes import Combination, small_combinations
from conformance.tools.coverage.model import Point

_WHOLE = 10**6  # weights are integers, so that their sum doesn't depend on the order of a set


def points_for(missed: Collection[Combination], points: Sequence[Point]) -> list[Point]:
    """Returns some of the points, which reach all that is missed. Those of one program share its compile."""
    wanted = set(missed)
    reach = {point: wanted.intersection(small_combinations(point.op, point.values)) for point in points}
    programs = defaultdict(list)
    for point in points:
        programs[program_key(point.program())].append(point)
    groups = list(programs.values())
    shared = _cover([set().union(*map(reach.__getitem__, group)) for group in groups])
    candidates = [point for number in shared for point in groups[number]]
    return [candidates[number] for number in _cover([reach[point] for point in candidates])]


def _cover(sets: Sequence[set[Combination]]) -> list[int]:
    """Returns the numbers of few sets that have the union of all: greedily, less those that end up spare."""
    chosen: list[int] = []
    times: Counter[Combination] = Counter()
    # What few sets have counts for more, or it would be left to cost a set of its own.
    weight = {item: _WHOLE // count for item, count in Counter(chain.from_iterable(sets)).items()}
    queue = sorted((-sum(map(weight.__getitem__, items)), number) for number, items in enumerate(sets))
    while queue:
        stale_gain, number = heapq.heappop(queue)
        gain = sum(weight[item] for item in sets[number] if item not in times)
        if 0 < gain < -stale_gain:
            heapq.heappush(queue, (-gain, number))
        elif gain:
            chosen.append(number)
            times.update(sets[number])
    for number in list(chosen):
        if all(times[item] > 1 for item in sets[number]):
            chosen.remove(number)
            times.subtract(sets[number])
    return chosen

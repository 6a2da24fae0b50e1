"""Picks at most one course for each item, for the most gain within every worker's hours and the stock."""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import islice

from gearwear_rules.downtime.courses import Course

Resource = int | str
"""A worker, for their hours, or a stock line."""

_STEPS = 12_000
"""Courses to look at in all. A small problem gets many fresh starts from that, and a large one few."""


def choose(courses: Sequence[Course], budget: Mapping[Resource, float]) -> list[Course]:
    """Best value first, so that what may not fit after all comes last."""
    uses = {course: _use(course, budget) for course in courses}
    prices = {resource: 1 / max(amount, 1e-6) for resource, amount in budget.items()}
    rounds = max(2, _STEPS // max(1, len(courses)))
    trials = []
    for _ in range(min(rounds, 6)):
        pack = _Pack(uses, budget, prices).filled()
        trials.append(pack)
        # What ran out is dearer than it seemed, and what was left over cheaper.
        prices = {
            each: price * (1.6 - 1.5 * min(1, pack.left[each] / max(budget[each], 1e-6)))
            for each, price in prices.items()
        }
    best = max(trials, key=_Pack.gain)
    # Greed passes over a large prize, so each of the largest is tried as a start.
    for first in islice(sorted(courses, key=lambda course: -course.gain), max(0, rounds - 6)):
        best = max(best, _Pack(uses, budget, best.prices).filled(first), key=_Pack.gain)
    return sorted(best.courses(), key=lambda course: -course.gain / max(1e-9, best.price(course)))


def _use(course: Course, budget: Mapping[Resource, float]) -> dict[Resource, float]:
    return {
        course.worker: course.hours,
        **{line: amount for line, amount in course.cost.items() if line in budget},
    }


class _Pack:
    def __init__(
        self,
        uses: Mapping[Course, Mapping[Resource, float]],
        budget: Mapping[Resource, float],
        prices: Mapping[Resource, float],
    ) -> None:
        self.prices = prices
        self.left = dict(budget)
        self._uses = uses
        self._by_item: dict[str, Course] = {}

    def courses(self) -> list[Course]:
        return list(dict.fromkeys(self._by_item.values()))

    def gain(self) -> float:
        return sum(course.gain for course in self.courses())

    def price(self, course: Course) -> float:
        return sum(self.prices[resource] * amount for resource, amount in self._uses[course].items())

    def filled(self, first: Course | None = None) -> "_Pack":
        """Keep taking the course that adds the most for its price, in place of any on the same items."""
        if first:
            self._take(first, self._rivals(first))
        priced = {course: self.price(course) for course in self._uses}
        queue = [
            (-course.gain / max(1e-9, price), order, course)
            for order, (course, price) in enumerate(priced.items())
        ]
        heapify(queue)
        while queue:
            promised, order, course = heappop(queue)
            rivals = self._rivals(course)
            gain = course.gain - sum(rival.gain for rival in rivals)
            if gain <= 1e-9:
                continue
            value = gain / max(1e-9, priced[course] - sum(priced[rival] for rival in rivals))
            if value < -promised - 1e-9:
                heappush(queue, (-value, order, course))
            else:
                self._take(course, rivals)
        return self

    def _rivals(self, course: Course) -> list[Course]:
        return list(
            dict.fromkeys(self._by_item[item] for item in sorted(course.items) if item in self._by_item)
        )

    def _take(self, course: Course, rivals: list[Course]) -> None:
        left = dict(self.left)
        for rival in rivals:
            for resource, amount in self._uses[rival].items():
                left[resource] += amount
        can_start = all(amount <= left[line] + 1e-9 for line, amount in course.needs.items() if line in left)
        for resource, amount in self._uses[course].items():
            left[resource] -= amount
        if not can_start or min(left.values()) < -1e-9:
            return
        self.left = left
        for item in (item for rival in rivals for item in rival.items):
            del self._by_item[item]
        self._by_item |= dict.fromkeys(course.items, course)

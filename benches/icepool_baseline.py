"""Times icepool on one workload, and prints the seconds taken and each mean.

Standard input may give several sizes of it, each as a line of attacks, models and Wounds.
icepool keeps what it has worked out, so each process times them once.
"""

import sys
import time
from collections.abc import Callable
from typing import Any, TypeAlias

import icepool  # type: ignore[import-untyped]

Die: TypeAlias = Any  # icepool ships no type information


def chance(numerator: int, denominator: int) -> Die:
    return icepool.Die({1: numerator, 0: denominator - numerator})


def wounds_lost(unsaved: Die, damage: Die, models: int, each: int) -> Die:
    """The wounds that `models` lose to a random number of unsaved attacks."""

    def take(lost: int, dealt: int) -> int:
        return min(lost + min(dealt, each - lost % each), models * each)

    after: list[Die] = [icepool.Die([0])]
    while len(after) <= unsaved.max_outcome():
        after.append(icepool.map(take, after[-1], damage))
    return unsaved.map(lambda count: after[count])


def horde(attacks: int = 60, models: int = 20, each: int = 1) -> Die:
    ordinary = chance(5, 18)
    attack: Die = icepool.Die(
        [0, 0, ordinary, ordinary, ordinary, ordinary + chance(5, 6)]
    )
    return wounds_lost(attacks @ attack, chance(2, 3), models, each)


def heavy_guns(attacks: int = 20, models: int = 10, each: int = 3) -> Die:
    return wounds_lost(
        attacks @ chance(2, 9), (icepool.d6 + 1) @ chance(2, 3), models, each
    )


WORKLOADS: dict[str, Callable[..., Die]] = {
    "horde": horde,
    "elite": heavy_guns,
    "huge": lambda: heavy_guns(200, 20, 6),
    "1000d6": lambda: 1000 @ icepool.d6,
    "100d100": lambda: 100 @ icepool.d100,
    "100d10kh50": lambda: icepool.d10.highest(100, 50),
    "matching": lambda: icepool.d20.pool(60).largest_count(),
    "straight": lambda: icepool.d20.pool(60).largest_straight(),
    "beats": lambda: icepool.d10.pool(12).sort_pair(">", icepool.d10.pool(12)).size(),
    "hand": lambda: icepool.Deck(range(1, 31), times=8).deal(60).largest_count(),
}


def main(name: str) -> None:
    sys.setrecursionlimit(50_000)
    sizes = [[int(word) for word in line.split()] for line in sys.stdin] or [[]]
    started = time.perf_counter()
    means = [WORKLOADS[name](*size).mean() for size in sizes]
    print(time.perf_counter() - started, *map(float, means))


if __name__ == "__main__":
    main(sys.argv[1])

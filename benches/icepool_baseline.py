"""Times icepool on one workload, and prints its name, the seconds taken and its mean.

icepool keeps what it has worked out, so each process times one workload once.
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


def horde() -> Die:
    ordinary = chance(5, 18)
    attack: Die = icepool.Die(
        [0, 0, ordinary, ordinary, ordinary, ordinary + chance(5, 6)]
    )
    return wounds_lost(60 @ attack, chance(2, 3), 20, 1)


def heavy_guns(attacks: int, models: int, each: int) -> Die:
    return wounds_lost(
        attacks @ chance(2, 9), (icepool.d6 + 1) @ chance(2, 3), models, each
    )


WORKLOADS: dict[str, Callable[[], Die]] = {
    "horde": horde,
    "elite": lambda: heavy_guns(20, 10, 3),
    "huge": lambda: heavy_guns(200, 20, 6),
    "1000d6": lambda: 1000 @ icepool.d6,
    "100d100": lambda: 100 @ icepool.d100,
    "100d10kh50": lambda: icepool.d10.highest(100, 50),
}


def main(name: str) -> None:
    sys.setrecursionlimit(50_000)
    started = time.perf_counter()
    mean = WORKLOADS[name]().mean()
    print(name, time.perf_counter() - started, float(mean), sep="\t")


if __name__ == "__main__":
    main(sys.argv[1])

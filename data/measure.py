#!/usr/bin/env python3
"""usage: data/measure.py BINARY DATA_SET CARDS LIST...

Holds what the data set alone gives the units of some 11th edition lists against what card files give them,
and counts how their abilities were read. data/README.md has the method and the figures.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

INCOMING = [
    "20 @ BS3+ S4 AP-1",
    "4 @ BS3+ S12 AP-3 D3",
    "10 @ WS3+ S6 AP-2 D2",
    "3 mortal wounds",
]
TOLERANCE = 0.05

Figures = dict[str, dict[str, float]]


class Store:
    """The command, with one source of datasheets."""

    def __init__(self, binary: str, folder: Path, source: str) -> None:
        self.binary = binary
        self.environment = {**os.environ, "ODDSMITH_DATA": str(folder)}
        self.run("datasheets", "add", source)

    def run(self, *arguments: str, text: str = "") -> str:
        command = [self.binary, *arguments]
        done = subprocess.run(
            command,
            input=text,
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout

    def figures(self, listed: str) -> Figures:
        """The mean damage that each unit, with its leaders, deals and takes."""
        army = (
            '"'
            + json.loads(self.run("import", listed, "--format", "json"))[
                "name"
            ].replace('"', '""')
            + '"'
        )
        questions = [
            f"{army} vs standard targets",
            f"{army} vs standard targets in melee with charged",
        ]
        questions += [
            f"Incoming {number}: {weapon} vs {army}"
            for number, weapon in enumerate(INCOMING)
        ]
        table = self.run(
            "report",
            "-",
            "--load",
            listed,
            "--format",
            "csv",
            text="\n".join(questions),
        )
        figures: Figures = {}
        for row in csv.DictReader(table.splitlines()):
            unit, other = row["attacker"], row["target"]
            if unit.startswith("Incoming"):
                unit, other = other, unit
            figures.setdefault(unit, {})[f"{other}, {row['phase']}"] = float(
                row["mean_damage"] or 0
            )
        return figures

    def statuses(self, listed: str) -> dict[tuple[str, str], str]:
        """What became of each ability of each unit."""
        statuses = {}
        for unit in json.loads(self.run("import", listed, "--format", "json"))["units"]:
            for ability in unit["abilities"]:
                status = ability["status"]
                if any("[unchecked" in line for line in ability["effects"]):
                    status = "unchecked"
                elif ability["left_out"] and status != "not modelled":
                    status += ", in part"
                statuses[unit["name"].rstrip(" 0123456789"), ability["name"]] = status
        return statuses


def differences(ours: dict[str, float], theirs: dict[str, float]) -> list[str]:
    pairs = {name: (ours.get(name, 0), theirs.get(name, 0)) for name in ours | theirs}
    return [
        f"{name}: {a:.2f} for {b:.2f}"
        for name, (a, b) in pairs.items()
        if abs(a - b) > TOLERANCE * b
    ]


def main() -> None:
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    binary, data_set, cards, *lists = sys.argv[1:]
    agree: Counter[bool] = Counter()
    statuses: dict[tuple[str, str], str] = {}
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = (
            Store(binary, Path(folder, "ours"), data_set),
            Store(binary, Path(folder, "theirs"), cards),
        )
        for listed in lists:
            statuses |= ours.statuses(listed)
            expected = theirs.figures(listed)
            for unit, figures in ours.figures(listed).items():
                found = (
                    differences(figures, expected[unit])
                    if unit in expected
                    else ["the cards lack it"]
                )
                agree[not found] += 1
                if found:
                    print(
                        f"{Path(listed).name}: {unit}: {len(found)} differ, such as {found[0]}"
                    )
    for (unit, name), status in sorted(statuses.items()):
        if status not in ("applied", "option", "no effect"):
            print(f"{unit}: {name}: {status}")
    print(
        f"units within {TOLERANCE:.0%} in every figure: {agree[True]} of {agree.total()}"
    )
    print(
        "abilities:",
        ", ".join(
            f"{count} {status}"
            for status, count in Counter(statuses.values()).most_common()
        ),
    )


if __name__ == "__main__":
    main()
